import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { sqlEngine } from '../../explorer/sql/questions.ts';
import { decodeText } from '../../formats/text.ts';
import { en } from '../../messages/en/index.ts';
import { scanLines, sqlReport } from '../../reports/sql.ts';
import { type TableOptions, withLocation } from '../options.ts';
import { openTable, print, printReport, printRows, say } from '../output.ts';
import { runQuery } from '../spark/handoff.ts';
import { type SparkOptions, withSpark } from '../spark/options.ts';

interface Options extends TableOptions<'parquet'>, SparkOptions {
  at?: string;
  explain?: boolean;
  sparkCatalog?: string;
}

export function addSql(program: Command): void {
  const words = en.sql.command;
  const command = program
    .command('sql')
    .description(words.about)
    .argument('<query>', words.query)
    .option('--at <ref>', en.cli.options.at)
    .option('--explain', words.explain)
    .option('--spark-catalog <name>', words.sparkCatalog);
  withLocation(withSpark(command, ['explain']), ['parquet']).action(run);
}

async function run(query: string, location: string | undefined, options: Options, command: Command): Promise<void> {
  if (options.sql === 'trino') command.error(en.sql.command.noTrino);
  const { at, format, sparkCatalog } = options;
  const sql = query === '-' ? decodeText(await buffer(process.stdin)) : query;
  const { request: place, context } = await openTable(location ?? '', options);
  const request = { ...place, at, sql };
  if (options.explain) return printReport('explain', request, context, format);
  if (options.sql || options.spark !== undefined) {
    const handed = await (await sqlEngine()).forSpark({ ...request, sparkCatalog }, context);
    if (options.sql) return print(`${handed.sql}\n`);
    return printRows(
      { fields: handed.fields, batches: await runQuery(handed, options, request.zone, context) },
      format,
      request.zone,
    );
  }
  const report = await sqlReport(request, { ...context, format: 'jsonl', messages: en });
  await printRows(report, format, request.zone);
  if (format === 'table') for (const line of report.scans.flatMap((scan) => scanLines(scan, en))) say(line);
}
