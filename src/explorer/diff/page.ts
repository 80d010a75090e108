import { type Count, countOf } from '../../base/count.ts';
import type { Work } from '../../base/work.ts';
import type { Diff } from '../../iceberg/diff/diff.ts';
import { type ListOptions, listEntries } from '../../iceberg/diff/select.ts';
import { CHANGE_KINDS, type Kind, type Side } from '../../iceberg/diff/side.ts';
import { ValueReader } from '../../iceberg/diff/values.ts';
import { type Cell, type ColumnInfo, columnInfo, toCell } from '../cell.ts';
import type { Context } from '../session.ts';
import { type CellChange, cellChange } from './cell-change.ts';
import { type ChangesRequest, derived, matchesFor } from './request.ts';
import { entriesAmong, needsValues } from './what-happened.ts';

/** A stored row, as live in one snapshot. */
export interface RowAddress {
  snapshotId: string;
  path: string;
  position: number;
}

export interface ChangeRow {
  kind: Kind;
  rowId: string | undefined;
  /** The commit that wrote this version, or that deleted the row where only one can have. */
  sequenceNumber: number | undefined;
  /** Between two tables it is the row's in the old one, and an insert has none. */
  address: RowAddress | undefined;
  /** The new values, or a deleted row's last. */
  cells: Cell[];
  /** By column, for those that changed. */
  changes: Record<number, CellChange>;
}

export interface ListRequest extends ChangesRequest {
  /** The three kinds of change where absent. */
  kinds?: Kind[] | undefined;
  /** Keeps only the updates that change the column of this name. */
  column?: string | undefined;
  /** Keeps only the rows of one sentence of the summary. Unlike `where`, it leaves the counts and the summary whole. */
  rows?: string | undefined;
}

export interface DiffPage {
  columns: ColumnInfo[];
  lineage: boolean;
  total: Count;
  rows: ChangeRow[];
}

export async function listOptions(
  diff: Pick<Diff, 'plan'>,
  request: ListRequest,
  context: Context,
): Promise<ListOptions> {
  const { kinds = CHANGE_KINDS, column } = request;
  if (needsValues(diff, request)) return { kinds, among: await entriesAmong(request, context) };
  return {
    kinds,
    column: column === undefined ? undefined : diff.plan.fields.findIndex(({ name }) => name === column),
  };
}

export async function diffPage(
  request: ListRequest & { offset: number; limit: number },
  context: Context,
): Promise<DiffPage> {
  const { kinds = CHANGE_KINDS, offset, limit, where, zone } = request;
  const [diff, matches] = await matchesFor(request, context);
  const { fields, lineage } = diff.plan;
  const options = await listOptions(diff, request, context);
  const entries = await derived(
    diff,
    ['list', where, zone, kinds, request.column, request.rows],
    context.work,
    async () => listEntries(diff, matches, options),
  );
  const rows = await changeRows(diff, entries.subarray(offset, offset + limit), zone, context.work);
  return { columns: fields.map(columnInfo), lineage, total: countOf(entries.length, diff.partial), rows };
}

export async function changeRows(diff: Diff, entries: Uint32Array, zone: string, work: Work): Promise<ChangeRow[]> {
  const { fields, range, route, differences } = diff.plan;
  const isOneCommit = route.applied.length === 1 && route.undone.length === 0 && !route.broken;
  const deletedIn = isOneCommit ? range.to.snapshot?.sequenceNumber : undefined;
  const addressOf = (side: Side, ordinal: number): RowAddress => ({
    snapshotId: String((side === diff.after ? range.to : range.from).snapshot!.snapshotId),
    path: side.segmentOf(ordinal).task.file.path,
    position: side.position(ordinal),
  });
  const rows: ChangeRow[] = [];
  for await (const pairs of new ValueReader(diff, work).pairs(entries)) {
    for (const { entry, before, after } of pairs) {
      const [side, ordinal] = diff.latest(entry);
      const changes = diff.changedColumns(entry).map((i) => [i, cellChange(fields[i]!, before![i]!, after![i]!, zone)]);
      rows.push({
        kind: diff.kindOf(entry),
        rowId: diff.rowId(entry)?.toString(),
        sequenceNumber: after ? side.sequence(ordinal) : deletedIn,
        address: differences ? before && addressOf(diff.before, diff.beforeOf(entry)) : addressOf(side, ordinal),
        cells: (after ?? before)!.map((value, i) => toCell(fields[i]!.type, value, zone)),
        changes: Object.fromEntries(changes),
      });
    }
  }
  return rows;
}
