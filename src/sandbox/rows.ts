/** A table's rows as values, through the ordinary scan and within the limits. */
import type { Work } from '../base/work.ts';
import { slicesOf } from '../iceberg/read/batch.ts';
import { scanTasks } from '../iceberg/read/scan.ts';
import { planScan } from '../iceberg/scan/plan.ts';
import type { FileScanTask } from '../iceberg/scan/task.ts';
import type { DataFile } from '../iceberg/spec/manifest.ts';
import type { Snapshot } from '../iceberg/spec/metadata.ts';
import type { Field } from '../iceberg/spec/types.ts';
import type { Value } from '../iceberg/spec/values.ts';
import type { Filter } from '../iceberg/sql/filter.ts';
import type { Table } from '../iceberg/table/table.ts';
import { sumOf } from '../iceberg/write/content-file.ts';
import { checkLimit } from '../iceberg/write/output.ts';

export const VALUE_BYTES = 8;

export function weightOf(value: Value): number {
  if (Array.isArray(value)) return sumOf(value, weightOf);
  return VALUE_BYTES + (typeof value === 'string' || value instanceof Uint8Array ? value.length : 0);
}

export async function tasksAt(table: Table, snapshot: Snapshot | undefined, filter: Filter | undefined, work: Work) {
  return [...(await planScan(table, { snapshot, schema: table.metadata.currentSchema }, filter, work)).tasks()];
}

export async function liveFiles(table: Table, snapshot: Snapshot | undefined, content?: 'data' | 'deletes') {
  const all = (await table.manifestFiles(snapshot)).filter((file) => !content || file.content === content);
  const manifests = await Promise.all(all.map((file) => table.manifest(file)));
  return manifests.flatMap((manifest) => [...manifest.liveFiles()]);
}

/** By the manifests alone, so that a refusal is quick. */
export function checkReadable(files: DataFile[], columns: number): void {
  const rows = sumOf(files, (file) => file.recordCount);
  checkLimit('files', files.length);
  checkLimit('rows', rows);
  checkLimit(
    'rowBytes',
    Math.max(
      rows * columns * VALUE_BYTES,
      sumOf(files, (file) => file.fileSizeInBytes),
    ),
  );
}

export interface ReadRows {
  rows: Value[][];
  /** For each row, its file and its position there. */
  tasks: FileScanTask[];
  positions: number[];
}

export async function readRows(table: Table, tasks: FileScanTask[], fields: Field[], work: Work): Promise<ReadRows> {
  checkReadable(
    tasks.map(({ file }) => file),
    fields.length,
  );
  const read: ReadRows = { rows: [], tasks: [], positions: [] };
  let bytes = 0;
  for await (const batch of scanTasks(table, tasks, { fields }, work)) {
    for (const place of batch.rows) {
      read.tasks.push(batch.task);
      read.positions.push(batch.firstPos + place);
    }
    for (const rows of slicesOf(batch)) {
      checkLimit('rowBytes', (bytes += weightOf(rows)));
      read.rows.push(...rows);
    }
    await work.pause();
  }
  return read;
}
