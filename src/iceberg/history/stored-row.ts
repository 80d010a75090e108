import { fail } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import { RowReader } from '../read/reader.ts';
import { planScan } from '../scan/plan.ts';
import type { FileScanTask } from '../scan/task.ts';
import type { DataFile } from '../spec/manifest.ts';
import { type Field, RESERVED } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { TableState } from '../table/refs.ts';
import type { Table } from '../table/table.ts';
import type { Place } from './row-history.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'row-unknown': { file: string; position: number };
  }
}

/** A lineage value, and whether the data file holds it or its manifest entry gives it. */
export interface Sourced {
  value: bigint;
  stored: boolean;
}

export interface StoredRow {
  file: DataFile;
  values: Value[];
  rowId: Sourced | undefined;
  lastUpdated: Sourced | undefined;
}

/** One live row of a snapshot, with where its lineage comes from. */
export async function readStoredRow(table: Table, state: TableState, place: Place, work: Work): Promise<StoredRow> {
  const unknown = () => fail({ code: 'row-unknown', file: place.path, position: place.position });
  let task: FileScanTask | undefined;
  for (const candidate of (await planScan(table, state, undefined, work)).tasks()) {
    task = candidate.file.path === place.path ? candidate : undefined;
    if (task) break;
  }
  const { file } = task ?? unknown();
  const reader = new RowReader(table, work);
  const read = async (from: FileScanTask, fields: Field[]) => {
    const opened = await reader.open(from);
    const [row] = await opened.valuesAt(await opened.liveAmong([place.position]), fields);
    return row ?? unknown();
  };
  const lineage = [RESERVED.rowId, RESERVED.lastUpdated];
  const [rowId, lastUpdated, ...values] = await read(task!, [...lineage, ...state.schema.fields]);
  if (file.firstRowId === undefined) return { file, values, rowId: undefined, lastUpdated: undefined };

  // To tell inherited lineage from stored, the row is read again under a shifted entry: only inherited values move.
  const shifted = { ...file, firstRowId: file.firstRowId + 1n, sequenceNumber: file.sequenceNumber + 1 };
  const [otherId, otherUpdated] = await read({ file: shifted, deletes: [] }, lineage);
  return {
    file,
    values,
    rowId: { value: rowId as bigint, stored: rowId === otherId },
    lastUpdated: { value: lastUpdated as bigint, stored: lastUpdated === otherUpdated },
  };
}
