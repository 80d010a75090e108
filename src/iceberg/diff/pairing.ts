import type { Snapshot } from '../spec/metadata.ts';
import { type FieldPath, fieldsById, type Schema } from '../spec/types.ts';
import type { FileChanges } from './files.ts';
import type { Range, Route } from './range.ts';

/** Why `_row_id` cannot pair the rows. */
export type LineageGap =
  /** Neither side has row lineage. */
  | 'no-lineage'
  /** One side is older than the upgrade to v3. */
  | 'upgrade'
  /** Each side numbered the older rows in a commit of its own. */
  | 'separate-ids'
  /** A `replace` commit gave rows new ids. */
  | 'renumbered';

export interface Pairing {
  by: 'key' | 'row-id' | 'identifier' | 'rows';
  /** The last three are between two tables: by identifier fields, by a key that the rows suggest, or for want of one. */
  reason: 'chosen' | 'lineage' | LineageGap | 'two-tables' | 'proposed' | 'no-key';
  /** Empty unless rows are paired by key columns or identifier fields. */
  key: FieldPath[];
  /** The keys to try next, should a proposed one prove not to be unique. */
  others?: FieldPath[][];
}

const hasLineage = (snapshot: Snapshot): boolean => snapshot.firstRowId !== undefined;

export function lineageGap({ from, to }: Range, route: Route, files: FileChanges): LineageGap | undefined {
  const sides = [from.snapshot, to.snapshot].filter((snapshot) => snapshot !== undefined);
  if (!sides.some(hasLineage)) return 'no-lineage';
  if (!sides.every(hasLineage)) return 'upgrade';
  const tasks = files.changed.flatMap(({ before, after }) => [before, after]);
  if (tasks.some((task) => task && task.file.firstRowId === undefined)) return 'no-lineage';
  if (files.renumbered !== undefined) return route.base && hasLineage(route.base) ? 'renumbered' : 'separate-ids';
  if (sides.length < 2) return undefined;
  // Rows from before the upgrade to v3 get ids at their branch's next commit, so two branches may number them apart.
  const lastOld = [route.undone, route.applied.toReversed()].map((line) =>
    [...line, ...(route.base ? [route.base] : [])].find((snapshot) => !hasLineage(snapshot)),
  );
  const numbered = lastOld.map((snapshot) => snapshot !== undefined && snapshot.summary.get('total-records') !== '0');
  return (route.broken ? numbered.every(Boolean) : numbered.some(Boolean)) ? 'separate-ids' : undefined;
}

/** The pairing where the user chose none. */
export function defaultPairing(schema: Schema, gap: LineageGap | undefined): Pairing {
  if (!gap) return { by: 'row-id', reason: 'lineage', key: [] };
  const key = schema.identifierFieldIds.flatMap((id) => fieldsById(schema).get(id) ?? []);
  return { by: key.length > 0 ? 'identifier' : 'rows', reason: gap, key };
}

/** Whether a commit gave out a row id. */
export function assignedBy(snapshot: Snapshot, rowId: bigint): boolean {
  const { firstRowId, addedRows, summary } = snapshot;
  const added = summary.get('added-records') ?? '';
  const count = addedRows ?? (/^\d+$/.test(added) ? BigInt(added) : 0n);
  return firstRowId !== undefined && rowId >= firstRowId && rowId < firstRowId + count;
}
