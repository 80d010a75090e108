import { once, setMaxListeners } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { parseIdentifier } from '../base/identifier.ts';
import { fail, messageOf, type Problem } from '../base/problem.ts';
import { Work } from '../base/work.ts';
import { Connections } from '../catalog/connections.ts';
import type { Context, TableRequest } from '../explorer/session.ts';
import { en } from '../messages/en/index.ts';
import { describe } from '../messages/index.ts';
import { formatReport, type ReportName, type ReportRequest, reportFile } from '../reports/index.ts';
import { writeParquet } from '../reports/parquet.ts';
import type { Format, Report } from '../reports/report.ts';
import { printable } from '../reports/text-table.ts';
import { propertiesOf, type TableOptions } from './options.ts';
import { nodePlatform } from './platform.ts';
import { tableInFolder } from './table-in-folder.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'output-failed': { detail: string };
  }
}

// Every read under way listens for one question's cancellation, and Node would warn of more than ten.
setMaxListeners(0);

const isToFile = fstatSync(process.stdout.fd).isFile();
const CLEAR_LINE = '\r\u001b[K';
const PROGRESS_INTERVAL_MS = 200;

let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write(CLEAR_LINE);
  progressShown = false;
}

export function printProblem(problem: Problem, as: 'error' | 'warning'): void {
  const { message, hint } = describe(en, problem);
  clearProgress();
  process.stderr.write(`${printable(en.cli[as](message))}\n${hint ? `  ${printable(hint)}\n` : ''}`);
}

/** A line for the user, apart from the result. */
export function say(line: string): void {
  clearProgress();
  process.stderr.write(`${printable(line)}\n`);
}

export async function printAll(texts: AsyncIterable<string | Uint8Array>): Promise<void> {
  for await (const text of texts) await print(text);
  clearProgress();
}

export async function print(text: string | Uint8Array): Promise<void> {
  clearProgress();
  // CSV, JSON and SQL are exact in a file or a pipe, but a terminal would obey the control characters in them.
  const shown =
    process.stdout.isTTY && typeof text === 'string' ? text.replace(/[^\r\n\t]+|\r(?!\n)/g, printable) : text;
  if (isToFile) writeWhole(shown);
  else if (!process.stdout.write(shown)) await once(process.stdout, 'drain');
}

/** Node's stream for a file takes a write that a full disk cut short for a whole one. */
function writeWhole(text: string | Uint8Array): void {
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    fail({ code: 'output-failed', detail: messageOf(error) });
  }
}

/** Opens the table that a command names, if any. Notices go to standard error, and so does progress on a terminal. */
export async function openTable(
  table: string,
  options: Omit<TableOptions, 'format'>,
): Promise<{ request: TableRequest; context: Context; isWarehouse: boolean }> {
  let reportedAt = performance.now();
  const work = new Work({
    onNotice: (notice) => printProblem(notice, 'warning'),
    onProgress(progress) {
      if (!process.stderr.isTTY || performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      progressShown = true;
      process.stderr.write(CLEAR_LINE + en.common.progress(progress));
    },
  });
  const connections = new Connections(nodePlatform(propertiesOf(options), (notice) => printProblem(notice, 'warning')));
  const { catalog, warehouse, metadata, root, tz, sparkTable } = options;
  const engineName = sparkTable ? parseIdentifier(sparkTable) : undefined;
  const context = { connections, work };
  const place = warehouse && !catalog ? await tableInFolder(warehouse, table, context) : table;
  const address = { table: place, catalog, warehouse, metadata, root };
  const opened = place ? await connections.open(address, work, 2) : undefined;
  if (opened?.kind === 'table') for (const notice of opened.notices) work.notice(notice);
  return {
    request: { address: opened?.kind === 'table' ? opened.pinned : address, zone: tz, engineName },
    context,
    isWarehouse: !opened || opened.kind === 'warehouse',
  };
}

export async function printReport<Name extends ReportName>(
  name: Name,
  request: ReportRequest<Name>,
  context: Context,
  format: Format | 'parquet',
): Promise<void> {
  await printAll(reportFile(name, request, format, { ...context, messages: en }));
}

/** Prints rows that are at hand, or that another engine gave. */
export async function printRows(report: Report, format: Format | 'parquet', zone: string): Promise<void> {
  await printAll(format === 'parquet' ? writeParquet(report) : formatReport(report, format, zone));
}
