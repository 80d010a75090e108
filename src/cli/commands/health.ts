import { type Command, Option } from 'commander';
import { CHECKS, type Check } from '../../explorer/health/health.ts';
import { checkup } from '../../explorer/warehouse/checkup.ts';
import { SEVERITIES, type Severity } from '../../iceberg/inspect/health/finding.ts';
import { en } from '../../messages/en/index.ts';
import { type Engine, scriptOf } from '../../reports/checkup.ts';
import { DOCUMENT_FORMATS, type DocumentFormat } from '../../reports/document/blocks.ts';
import { type TableOptions, withLocation } from '../options.ts';
import { print, printReport } from '../output.ts';
import { concludeReport, isDocument, printDocument, withSample } from './documents.ts';
import { openPlace } from './tables.ts';

interface Options extends TableOptions<DocumentFormat> {
  sample?: number;
  at?: string;
  depth: Check;
  allFooters?: boolean;
  failOn?: Severity;
  sql?: Engine;
}

export function addHealth(program: Command): void {
  const { command: words } = en.health;
  const command = program
    .command('health')
    .description(words.about)
    .option('--at <ref>', en.cli.options.at)
    .addOption(new Option('--depth <checks>', words.depth).choices(CHECKS).default('storage'))
    .option('--spark-table <name>', en.handoff.cli.table)
    .option('--all-footers', words.allFooters)
    .addOption(new Option('--fail-on <severity>', words.failOn).choices(SEVERITIES))
    .addOption(new Option('--sql <engine>', en.warehouse.cli.sql).choices(['spark', 'trino']).conflicts('format'));
  withLocation(withSample(command), [...DOCUMENT_FORMATS]).action(run);
}

async function run(location: string | undefined, options: Options, command: Command): Promise<void> {
  const { request: place, context, isWarehouse } = await openPlace(location, options, command);
  const { at, depth, allFooters, failOn, format, sample, sql } = options;
  if (!isWarehouse && sql) command.error(en.warehouse.cli.warehouseOnly);

  const checks = CHECKS.slice(0, CHECKS.indexOf(depth) + 1);
  const request = { ...place, at, checks, allFooters, failOn, nowMs: Date.now() };
  const report = isWarehouse ? 'checkup' : 'health';
  if (sql) await print(scriptOf(await checkup(request, context), sql, en));
  else if (isDocument(format)) await printDocument({ report, request }, format, sample, context);
  else return printReport(report, request, context, format);
  await concludeReport(report, request, context);
}
