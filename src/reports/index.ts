import type { TableRequest } from '../explorer/session.ts';
import { rowJson } from '../iceberg/spec/format.ts';
import { checkupReport } from './checkup.ts';
import { columnsReport } from './columns.ts';
import { commitsReport } from './commits.ts';
import { csvField, spreadsheetField } from './csv.ts';
import { changelogReport, diffReport } from './diff.ts';
import { healthReport } from './health.ts';
import { metaReport } from './meta.ts';
import { writeParquet } from './parquet.ts';
import { planReport } from './plan.ts';
import type { Format, Report, ReportContext } from './report.ts';
import { reviewReport } from './review.ts';
import { rowsReport } from './rows.ts';
import { explainReport, sqlReport } from './sql.ts';
import { summaryReport } from './summary.ts';
import { tablesReport } from './tables.ts';
import { textTable } from './text-table.ts';

/** A command and its view's Export run the same report, so they give the same bytes. */
const reports = {
  plan: planReport,
  rows: rowsReport,
  meta: metaReport,
  health: healthReport,
  diff: diffReport,
  changelog: changelogReport,
  summary: summaryReport,
  review: reviewReport,
  columns: columnsReport,
  commits: commitsReport,
  sql: sqlReport,
  explain: explainReport,
  tables: tablesReport,
  checkup: checkupReport,
};

export type ReportName = keyof typeof reports;
export type ReportRequest<Name extends ReportName> = Parameters<(typeof reports)[Name]>[0];

function runReport<Name extends ReportName>(name: Name, request: ReportRequest<Name>, context: ReportContext) {
  return (reports[name] as (request: TableRequest, context: ReportContext) => Promise<Report>)(request, context);
}

export async function* writeReport<Name extends ReportName>(
  name: Name,
  request: ReportRequest<Name>,
  context: ReportContext,
): AsyncGenerator<string> {
  const report = await runReport(name, request, context);
  yield* formatReport(report, context.format, request.zone);
  report.conclude?.();
}

/** As `writeReport`, or the bytes of one Parquet file, which nests values as JSON does. */
export async function* reportFile<Name extends ReportName>(
  name: Name,
  request: ReportRequest<Name>,
  format: Format | 'parquet',
  context: Omit<ReportContext, 'format'>,
): AsyncGenerator<string | Uint8Array> {
  if (format !== 'parquet') return yield* writeReport(name, request, { ...context, format });
  yield* writeParquet(await runReport(name, request, { ...context, format: 'jsonl' }));
}

export async function* formatReport(report: Report, format: Format, zone: string): AsyncGenerator<string> {
  const { fields, batches, prose } = report;
  if (format === 'table') {
    yield* prose === undefined ? textTable(report, zone) : [prose];
  } else if (format === 'jsonl') {
    for await (const rows of batches) yield rows.map((row) => `${rowJson(fields, row)}\n`).join('');
  } else {
    const [start, end] = format === 'csv' ? ['', '\n'] : ['\ufeff', '\r\n'];
    const field: typeof csvField = format === 'csv' ? csvField : (type, value) => spreadsheetField(type, value, zone);
    yield start + fields.map((column) => field({ kind: 'string' }, column.name)).join() + end;
    for await (const rows of batches) {
      yield rows.map((row) => fields.map(({ type }, i) => field(type, row[i] ?? null)).join() + end).join('');
    }
  }
}
