import { collect } from '../../base/streams.ts';
import type { Work } from '../../base/work.ts';
import { slicesOf } from '../read/batch.ts';
import { RowReader } from '../read/reader.ts';
import { planScan } from '../scan/plan.ts';
import type { FileScanTask } from '../scan/task.ts';
import { type DataFile, fileKey, isDeletionVector } from '../spec/manifest.ts';
import { isUnpartitioned } from '../spec/partition.ts';
import { RESERVED } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { Filter } from '../sql/filter.ts';
import type { TableState } from '../table/refs.ts';
import type { Table } from '../table/table.ts';

export type Reach =
  | 'removes'
  /** It applies to the data file, but lists other positions or keys. */
  | 'other-rows'
  /** It names the row, but its sequence number is too low. */
  | 'too-old'
  /** It names the row, but belongs to another partition. */
  | 'other-partition'
  /** It names the row, but a deletion vector has taken its place. */
  | 'superseded';

/** One stored row, whether or not it is live. */
interface Copy {
  file: DataFile;
  position: number;
  rowId: Value;
  values: Value[];
  live: boolean;
  /** The delete files that apply to its data file or name it. */
  deletes: { file: DataFile; reach: Reach }[];
}

export interface Copies {
  copies: Copy[];
  /** Whether more rows match than were listed. */
  more: boolean;
  /** The snapshot's delete files, of which each copy lists only those that come near it. */
  deleteFiles: number;
}

const MOST_COPIES = 20;

/** Every stored row of a snapshot's data files that matches, and what each delete file does to it. */
export async function findCopies(table: Table, state: TableState, filter: Filter, work: Work): Promise<Copies> {
  const candidates = new Set([...(await planScan(table, state, filter, work)).tasks()].map(({ file }) => file.path));
  // Planned again without the filter, which would prune the delete files that apply but remove other rows.
  const tasks = [...(await planScan(table, state, undefined, work)).tasks()].filter((t) => candidates.has(t.file.path));
  const deleteFiles: DataFile[] = [];
  for (const file of await table.manifestFiles(state.snapshot))
    if (file.content === 'deletes') for (const live of (await table.manifest(file)).liveFiles()) deleteFiles.push(live);

  const reader = new RowReader(table, work);
  const result: Copies = { copies: [], more: false, deleteFiles: deleteFiles.length };
  for (const [done, task] of tasks.entries()) {
    work.progress('files', done, tasks.length);
    const stored = await reader.open({ file: task.file, deletes: [] });
    const room = MOST_COPIES - result.copies.length;
    const found = await collect(
      stored.scan({ fields: [RESERVED.rowId, ...state.schema.fields], filter, limit: room + 1 }),
    );
    const positions = found.flatMap(({ firstPos, rows }) => Array.from(rows, (row) => firstPos + row));
    const rows = found.flatMap((batch) => [...slicesOf(batch)].flat());
    for (const [i, deletes] of (await reachesOf(reader, task, deleteFiles, positions.slice(0, room))).entries()) {
      const [rowId = null, ...values] = rows[i]!;
      const live = !deletes.some(({ reach }) => reach === 'removes');
      result.copies.push({ file: task.file, position: positions[i]!, rowId, values, live, deletes });
    }
    if (positions.length > room) return { ...result, more: true };
  }
  return result;
}

/** Tries each delete file alone on the rows, whether or not it applies, to learn which of them it names. */
async function reachesOf(reader: RowReader, task: FileScanTask, all: DataFile[], rows: number[]) {
  const applied = new Set(task.deletes.map(fileKey));
  const reaches = rows.map((): Copy['deletes'] => []);
  for (const file of rows.length > 0 ? all : []) {
    const applies = applied.has(fileKey(file));
    const isElsewhere = isDeletionVector(file) || (file.referencedDataFile ?? task.file.path) !== task.file.path;
    if (!applies && isElsewhere) continue;
    const live = await (await reader.open({ file: task.file, deletes: [file] })).liveAmong(rows);
    for (const [i, row] of rows.entries()) {
      const names = !live.includes(row);
      if (applies) reaches[i]!.push({ file, reach: names ? 'removes' : 'other-rows' });
      else if (names) reaches[i]!.push({ file, reach: whyNot(file, task) });
    }
  }
  return reaches;
}

function whyNot(file: DataFile, { file: data }: FileScanTask): Reach {
  const isEquality = file.content === 'equality-deletes';
  if (file.sequenceNumber < data.sequenceNumber + Number(isEquality)) return 'too-old';
  const isGlobal = isEquality && isUnpartitioned(file.spec);
  return !isGlobal && file.partition.key !== data.partition.key ? 'other-partition' : 'superseded';
}
