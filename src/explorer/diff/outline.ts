import type { DiffPlan } from '../../iceberg/diff/diff.ts';
import { type KeySuggestion, keyCandidates, suggestKeys } from '../../iceberg/diff/keys.ts';
import type { Pairing } from '../../iceberg/diff/pairing.ts';
import { costOf, type DiffCost } from '../../iceberg/diff/plan.ts';
import { type StructureChanges, structureChanges } from '../../iceberg/diff/structure.ts';
import { isLarge } from '../budget.ts';
import type { Context } from '../session.ts';
import { type SnapshotInfo, snapshotInfo } from '../table/snapshots.ts';
import { type DiffRequest, planOf } from './request.ts';

export interface PairingInfo extends Pick<Pairing, 'by' | 'reason'> {
  key: string[];
}

export const pairingInfo = ({ by, reason, key }: Pairing): PairingInfo => ({
  by,
  reason,
  key: key.map(({ name }) => name),
});

/** What can be said of a diff before any data file is read. */
export interface DiffOutline {
  from: SnapshotInfo | undefined;
  to: SnapshotInfo | undefined;
  pairing: PairingInfo;
  cost: DiffCost;
  /** Whether it reads so much that the user should be asked first. */
  large: boolean;
  keyColumns: string[];
  suggestions: KeySuggestion[];
  ignored: string[];
  tolerance: string | undefined;
}

export function outlineOf(plan: DiffPlan): DiffOutline {
  const { from, to } = plan.range;
  const cost = costOf(plan);
  const schema = { ...to.schema, fields: plan.fields };
  return {
    from: from.snapshot && snapshotInfo(from.snapshot),
    to: to.snapshot && snapshotInfo(to.snapshot),
    pairing: pairingInfo(plan.pairing),
    cost,
    large: isLarge(cost),
    keyColumns: keyCandidates(schema).map(({ name }) => name),
    suggestions: suggestKeys(schema, plan.files.changed),
    ignored: plan.leniency.ignored.map(({ name }) => name),
    tolerance: plan.leniency.tolerance,
  };
}

export async function diffOutline(request: DiffRequest, context: Context): Promise<DiffOutline> {
  return outlineOf(await planOf(request, context));
}

export async function diffStructure(request: DiffRequest, context: Context): Promise<StructureChanges> {
  const { table, range, differences } = await planOf(request, context);
  return differences ? { changes: differences, inferred: false } : structureChanges(table, range);
}
