import type { Work } from '../../base/work.ts';
import type { Diff } from '../diff/diff.ts';
import { type Duplicates, duplicatesOf } from '../diff/duplicates.ts';
import { diffOf } from '../diff/job.ts';
import { commitRange, stateAt } from '../diff/range.ts';
import { ancestorsOf, parentOf, type Snapshot } from '../spec/metadata.ts';
import type { TableState } from '../table/refs.ts';
import type { Table } from '../table/table.ts';

export interface Audit {
  /** The whole snapshot against the empty table, which is where `duplicates` point. */
  diff: Diff;
  duplicates: Duplicates | undefined;
  replaces: number;
  /** The `replace` commits that gave rows new ids. */
  renumbering: Snapshot[];
}

/** Checks every row of a snapshot for a repeated id or key, and every `replace` before it for new ids. */
export async function auditLineage(table: Table, state: TableState, key: string[], work: Work): Promise<Audit> {
  const { metadata } = table;
  const diff = await diffOf(table, { from: { ...state, snapshot: undefined }, to: state }, { key }, work);
  const replaces = ancestorsOf(metadata, state.snapshot).filter(
    (snapshot) => snapshot.operation === 'replace' && parentOf(metadata, snapshot)?.firstRowId !== undefined,
  );
  const renumbering: Snapshot[] = [];
  for (const [done, snapshot] of replaces.entries()) {
    work.progress('snapshots', done, replaces.length);
    const { plan } = await diffOf(
      table,
      commitRange(metadata, stateAt(metadata, snapshot)),
      {},
      work.withoutProgress(),
    );
    if (plan.pairing.reason === 'renumbered') renumbering.push(snapshot);
  }
  return { diff, duplicates: duplicatesOf(diff)[0], replaces: replaces.length, renumbering };
}
