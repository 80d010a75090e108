import { CANNOT_MATCH, inclusiveEvaluator } from '../expr/evaluator.ts';
import { NO_STATS, type Stats, shareOf } from '../expr/stats.ts';
import type { Field } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { Filter } from '../sql/filter.ts';

/** Statistics of one field in one row group. Counts are -1, and bounds null, where they are unknown. */
export interface GroupMetrics {
  valueCount: number;
  nullCount: number;
  nanCount: number;
  lower: Value;
  upper: Value;
}

function groupStats(metrics: GroupMetrics | undefined): Stats {
  if (!metrics) return NO_STATS;
  const { valueCount, nullCount, nanCount, lower, upper } = metrics;
  return { ...NO_STATS, lower, upper, nulls: shareOf(nullCount, valueCount), nans: shareOf(nanCount, valueCount) };
}

/** Whether a row group could hold a matching row, by the statistics that `metricsOf` gives for its fields. */
export function groupMayMatch(
  filter: Filter | undefined,
  metricsOf: (field: Field) => GroupMetrics | undefined,
): boolean {
  if (!filter) return true;
  const evaluate = inclusiveEvaluator(filter.expression, ({ id }) => {
    const stats = groupStats(metricsOf(filter.paths.get(id)!.field));
    return () => stats;
  });
  return evaluate(0) !== CANNOT_MATCH;
}
