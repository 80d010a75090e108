import { type Command, InvalidArgumentError, Option } from 'commander';
import { parseIdentifier } from '../../base/identifier.ts';
import { isSecretProperty } from '../../base/secrets.ts';
import { otherTable } from '../../explorer/diff/against.ts';
import { CHANGE_NAMES } from '../../explorer/diff/changes.ts';
import { diffOutline, diffStructure } from '../../explorer/diff/outline.ts';
import { otherSide } from '../../explorer/diff/request.ts';
import { diffSummary } from '../../explorer/diff/summary.ts';
import { diffQueries } from '../../explorer/handoff/queries.ts';
import { diffResultFields } from '../../explorer/handoff/result.ts';
import { DiffTally } from '../../explorer/handoff/tally.ts';
import type { Context } from '../../explorer/session.ts';
import type { Kind } from '../../iceberg/diff/side.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { en } from '../../messages/en/index.ts';
import { type DiffReportRequest, engineDiffReport } from '../../reports/diff.ts';
import { DOCUMENT_FORMATS, type DocumentFormat } from '../../reports/document/blocks.ts';
import { propertiesOf, type TableOptions, withTable } from '../options.ts';
import { openTable, printReport, printRows, say } from '../output.ts';
import { printSql, runOnSpark } from '../spark/handoff.ts';
import { type SparkOptions, withSpark } from '../spark/options.ts';
import { type ComparingOptions, withComparing } from './comparing.ts';
import { isDocument, printDocument, withSample } from './documents.ts';

interface Options extends TableOptions<'parquet' | DocumentFormat>, SparkOptions, ComparingOptions {
  from?: string;
  to?: string;
  wholeRows?: boolean;
  verify?: boolean;
  where?: string;
  kinds?: Kind[];
  column?: string;
  rows?: string;
  summary?: boolean;
  exitCode?: boolean;
  sample?: number;
  against?: string;
  againstCatalog?: string;
  againstWarehouse?: string;
  sparkAgainst?: string;
}

const words = en.diff.cli;

/** Takes the output's words, such as `update`, and the page's, such as `updated`. */
function parseKinds(list: string): Kind[] {
  return list.split(',').map((name) => {
    const found = Object.entries(CHANGE_NAMES).find((names) => names.includes(name.trim()));
    if (!found) throw new InvalidArgumentError(words.invalidKinds);
    return found[0] as Kind;
  });
}

export function addDiff(program: Command): void {
  for (const report of ['diff', 'changelog'] as const) {
    const command = withComparing(
      program
        .command(report)
        .description(words[report])
        .option('--from <ref>', words.from)
        .option('--to <ref>', words.to),
    )
      .addOption(new Option('--whole-rows', words.wholeRows).conflicts('key'))
      .option('--verify', words.verify)
      .option('--where <predicate>', words.where)
      .option('--kinds <kinds>', words.kinds, parseKinds)
      .option('--column <name>', words.column);
    if (report === 'diff') {
      command
        .option('--rows <predicate>', words.rows)
        .addOption(new Option('--summary', words.summarize).conflicts(['kinds', 'column', 'rows']))
        .addOption(new Option('--exit-code', words.exitCode).conflicts('sql'))
        .option('--against <table>', words.against)
        .option('--against-catalog <url>', words.againstCatalog)
        .option('--against-warehouse <name>', words.againstWarehouse)
        .option('--spark-against <name>', words.sparkAgainst);
      withSpark(withSample(command), ['kinds', 'column', 'rows', 'summary']);
    }
    withTable(command, report === 'diff' ? ['parquet', ...DOCUMENT_FORMATS] : ['parquet']).action(
      (table: string, options: Options) => run(report, table, options, command),
    );
  }
}

async function requestOf(table: string, options: Options, command: Command): Promise<[DiffReportRequest, Context]> {
  const { from, to, key, ignore, tolerance, wholeRows, verify, where, kinds, column, rows } = options;
  const { against, againstCatalog: catalog, againstWarehouse: warehouse, sparkAgainst } = options;
  if (against === undefined && (catalog ?? warehouse ?? sparkAgainst) !== undefined) command.error(words.needsAgainst);
  const isTwoCatalogs = catalog && options.catalog && catalog !== options.catalog;
  if (isTwoCatalogs && Object.keys(propertiesOf(options)).some(isSecretProperty)) command.error(words.sharedSecrets);
  const { request: named, context } = await openTable(table, options);
  const other =
    against === undefined
      ? undefined
      : await otherTable({ ...named, typed: { table: against, catalog, warehouse } }, context);
  const sides = {
    from,
    to,
    against: other?.address,
    againstName: sparkAgainst ? parseIdentifier(sparkAgainst) : undefined,
  };
  return [{ ...named, ...sides, key, ignore, tolerance, wholeRows, verify, where, kinds, column, rows }, context];
}

async function run(report: 'diff' | 'changelog', table: string, options: Options, command: Command) {
  const { format } = options;
  const [request, context] = await requestOf(table, options, command);
  const isListed = request.against && !isDocument(format);
  const differences = request.against ? (await diffStructure(request, context)).changes : [];
  for (const change of isListed ? differences : []) say(en.diff.structure.change(change));
  const ignoring = request.ignore?.map((name) => name.trim().toLowerCase()) ?? [];
  const isIgnored = (column: string) => ignoring.some((name) => `${column.toLowerCase()}.`.startsWith(`${name}.`));
  const unchecked = differences.filter(({ kind, column }) => kind === 'incomparable' && !isIgnored(column));
  if (options.exitCode && unchecked.length > 0) {
    say(words.unchecked(unchecked.map(({ column }) => column)));
    process.exitCode = 1;
  }
  if (options.sql || options.spark !== undefined) return handOff(request, context, options, command);

  const { large, cost, ignored, tolerance } = await diffOutline(request, context);
  if (large)
    say(`${en.diff.cost.detail(cost)} ${request.against ? en.handoff.cli.tablesAdvice : en.handoff.cli.diffAdvice}`);
  if (isDocument(format)) await printDocument({ report: 'diff', request }, format, options.sample, context);
  else if (options.summary) await printReport('summary', request, context, format);
  else await printReport(report, request, context, format);

  const isLenient = ignored.length > 0 || tolerance !== undefined;
  if (report !== 'diff' || !(format === 'table' || isListed || isLenient || options.exitCode)) return;
  const summary = await diffSummary(request, context);
  if (format === 'table') say(words.summary(summary));
  if (isLenient) say(en.diff.happened.aside(summary.counts.aside, summary));
  if (format === 'table' || isListed) say(en.diff.pairing.why(summary.pairing));
  if (isListed && summary.filesSkipped > 0) say(en.diff.against.shared(summary.filesSkipped));
  if (options.exitCode && summary.changed !== 0) process.exitCode = 1;
}

async function handOff(request: DiffReportRequest, context: Context, options: Options, command: Command) {
  const { format } = options;
  if (format === 'parquet' || isDocument(format)) command.error(en.handoff.cli.localFormat(format));
  const { fields, ...queries } = await diffQueries({ ...request, withCounts: !options.sql }, context);
  const outline = await diffOutline(request, context);
  if (request.against) say(en.diff.pairing.why(outline.pairing));
  if (options.sql) return printSql(queries, options.sql, request, context);
  const result = await runOnSpark(
    queries,
    diffResultFields(fields),
    options,
    request,
    context,
    request.against && otherSide(request),
  );
  const counts = new DiffTally();
  async function* changes(): AsyncGenerator<Value[][]> {
    for await (const rows of result) yield counts.take(rows);
  }
  await printRows(engineDiffReport(fields, changes(), format, request.zone), format, request.zone);
  for (const warning of counts.warnings(outline.pairing.key)) context.work.notice(warning);
  if (outline.ignored.length > 0 || outline.tolerance !== undefined) say(en.diff.happened.aside(counts.aside, outline));
  if (options.exitCode && counts.changed > 0) process.exitCode = 1;
}
