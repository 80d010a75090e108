import type { Problem } from '../../base/problem.ts';
import { type Plan, planScan } from '../../iceberg/scan/plan.ts';
import type { TableState } from '../../iceberg/table/refs.ts';
import { askedFilter } from '../predicate.ts';
import { type Context, type StateRequest, stateOf, tableMemo } from '../session.ts';

export interface PruneRequest extends StateRequest {
  where?: string | undefined;
}

export interface Planned extends TableState {
  plan: Plan;
  /** Notices about parts of the predicate, for a question that does not show them as diagnoses. */
  remarks: Problem[];
  /** Tells this plan from the table's others, for keeping what is derived from it. */
  key: unknown[];
}

const plans = tableMemo<Planned>(4);

export async function plannedOf(request: PruneRequest, context: Context): Promise<Planned> {
  const { table, ...state } = await stateOf(request, context);
  const { where = '', zone } = request;
  const key = [state.snapshot?.snapshotId, state.schema.schemaId, zone, where];
  return plans(table, key, context.work, async (work) => {
    const remarks: Problem[] = [];
    const filter = askedFilter(request, { table, ...state }, { notice: (remark) => remarks.push(remark) });
    const plan = await planScan(table, state, filter, work);
    return { ...state, plan, key, remarks };
  });
}

const LONGEST_TEXT = 240;

/** A thousand-value list would fill the screen. */
export const clipped = (text: string): string =>
  text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
