import { type Command, Option } from 'commander';
import { CHECKS, type Check } from '../../explorer/health/health.ts';
import { SEVERITIES, type Severity } from '../../iceberg/inspect/health/finding.ts';
import { en } from '../../messages/en/index.ts';
import { DOCUMENT_FORMATS, type DocumentFormat } from '../../reports/document/blocks.ts';
import { type TableOptions, withTable } from '../options.ts';
import { openTable, printReport } from '../output.ts';
import { concludeReport, isDocument, printDocument, withSample } from './documents.ts';

interface Options extends TableOptions<DocumentFormat> {
  sample?: number;
  at?: string;
  depth: Check;
  allFooters?: boolean;
  failOn?: Severity;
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
    .addOption(new Option('--fail-on <severity>', words.failOn).choices(SEVERITIES));
  withTable(withSample(command), [...DOCUMENT_FORMATS]).action(async (table: string, options: Options) => {
    const { request, context } = await openTable(table, options);
    const { at, depth, allFooters, failOn, format, sample } = options;
    const checks = CHECKS.slice(0, CHECKS.indexOf(depth) + 1);
    const asked = { ...request, at, checks, allFooters, failOn };
    if (!isDocument(format)) return printReport('health', asked, context, format);
    await printDocument({ report: 'health', request: asked }, format, sample, context);
    await concludeReport('health', asked, context);
  });
}
