/** The one way to read a table's rows: in packed batches that are bounded in bytes, in the order of its files. */
import { inTurn } from '../../base/streams.ts';
import type { Work } from '../../base/work.ts';
import { slice } from '../../formats/vector.ts';
import { lossesOf } from '../scan/diagnose-files.ts';
import { type Plan, planScan } from '../scan/plan.ts';
import type { FileScanTask } from '../scan/task.ts';
import { TaskList } from '../scan/task-list.ts';
import type { DataFile } from '../spec/manifest.ts';
import type { Field } from '../spec/types.ts';
import type { TableState } from '../table/refs.ts';
import type { Table } from '../table/table.ts';
import type { RowBatch } from './batch.ts';
import { RowReader } from './reader.ts';
import type { ScanOptions } from './task-reader.ts';

export interface ScanBatch extends RowBatch {
  task: FileScanTask;
}

/** The files under way at once are many if they are small, so that their requests overlap, and few if they are large. */
export function readAheadShare({ fileSizeInBytes, recordCount }: DataFile, fields: Field[]): number {
  const decodedBytes = Math.max(4 * fileSizeInBytes, 8 * recordCount * fields.length);
  return Math.min(1 / 2, Math.max(1 / 16, decodedBytes / (64 * 2 ** 20)));
}

/** The files to read. `work` hears of those that false statistics would have skipped. */
export async function tasksOf(plan: Plan, work: Work) {
  const tasks = new TaskList(plan);
  for (const [loss, files] of await lossesOf(plan))
    if (['false-statistics', 'cut-times', 'narrow-bounds'].includes(loss))
      work.notice({ code: 'java-skips', loss, files });
  return tasks;
}

/** Plans first, so that a bad question fails, and its cost is known, before a row is read. */
export async function scan(table: Table, options: ScanOptions & { state: TableState }, work: Work) {
  const tasks = await tasksOf(await planScan(table, options.state, options.filter, work), work);
  return { tasks, batches: scanTasks(table, tasks, options, work) };
}

export async function* scanTasks(
  table: Table,
  tasks: Iterable<FileScanTask> & { length: number },
  options: ScanOptions,
  work: Work,
): AsyncGenerator<ScanBatch> {
  const reader = new RowReader(table, work);
  let left = options.limit ?? Number.POSITIVE_INFINITY;
  let done = 0;
  const ended = new AbortController();
  async function* batchesOf(task: FileScanTask): AsyncGenerator<ScanBatch> {
    for await (const batch of (await reader.open(task)).scan({ ...options, limit: left, signal: ended.signal }))
      yield { ...batch, task };
    work.progress('files', ++done, tasks.length);
  }
  try {
    for await (const batch of inTurn(
      left > 0 ? tasks : [],
      ({ file }) => readAheadShare(file, options.fields),
      batchesOf,
    )) {
      // A file that was started early may give more than is by now wanted.
      yield batch.rows.length <= left ? batch : firstRows(batch, left);
      left -= batch.rows.length;
      if (left <= 0) return;
    }
  } finally {
    ended.abort();
  }
}

const firstRows = (batch: ScanBatch, count: number): ScanBatch => ({
  ...batch,
  rows: batch.rows.subarray(0, count),
  columns: batch.columns.map(({ get, packed }) => ({
    get,
    packed: packed && (() => slice(packed(batch.rows.length), 0, count)),
  })),
});
