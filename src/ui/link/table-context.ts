import { createContext, useContext } from 'react';
import type { StateRequest, TableRequest } from '../../explorer/session.ts';
import type { TableInfo } from '../../explorer/table/open.ts';
import type { ResolvedRefs } from '../../explorer/table/resolve.ts';
import type { SnapshotInfo } from '../../explorer/table/snapshots.ts';

/** The open table, and where in its history the link points. */
export interface OpenTable extends Omit<ResolvedRefs, 'ignored'> {
  info: TableInfo;
  zone: string;
  /** The start of every request. */
  table: TableRequest;
  /** The start of a request about one snapshot: `at`, or in a view of a range `to`. */
  state: StateRequest;
  snapshot: SnapshotInfo | undefined;
  /** Whether the view shows a range, `from` to `to`. */
  ranged: boolean;
  /** Whether the range ends in another table, so that only `from` is of this one. */
  isAgainst?: boolean;
}

export const TableContext = createContext<OpenTable | undefined>(undefined);

export function useTable(): OpenTable {
  const table = useContext(TableContext);
  if (!table) throw new Error('No table is open.');
  return table;
}
