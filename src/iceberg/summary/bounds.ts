import type { Vector } from '../../formats/vector.ts';
import { sqlOrder } from '../expr/order.ts';
import { isOrdered } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import { literalSql } from '../sql/print.ts';
import { type ChangedRows, getterIn, type Member } from './changed-rows.ts';

/** Keeps the least and greatest values of a few columns, and gives them as a predicate that rules out files. */
export function boundsKeeper(rows: ChangedRows, members: Member[]) {
  const kept = members
    .filter(({ field: { type } }) => isOrdered(type) && !/float|double|boolean/.test(type.kind))
    .slice(0, 6)
    .map((member) => ({
      member,
      order: sqlOrder(member.field.type),
      low: null as Value,
      high: null as Value,
      hasNull: false,
    }));
  return {
    add(vector: Vector) {
      for (const bound of kept) {
        const get = getterIn(vector, bound.member);
        for (let slot = 0; slot < vector.length && !bound.hasNull; slot++) {
          if (vector.valid?.[slot] === 0) continue;
          const value = get(slot);
          if (value === null) bound.hasNull = true;
          else if (bound.low === null) [bound.low, bound.high] = [value, value];
          else if (bound.order(value, bound.low) < 0) bound.low = value;
          else if (bound.order(value, bound.high) > 0) bound.high = value;
        }
      }
    },
    sql: () =>
      kept
        .filter(({ hasNull, low }) => !hasNull && low !== null)
        .map(
          ({ member, low, high }) =>
            `${rows.sql(member)} BETWEEN ${[low, high].map((end) => literalSql(member.field.type, end, rows.zone)).join(' AND ')}`,
        )
        .filter((condition) => condition.length < 1000)
        .join(' AND ') || 'TRUE',
  };
}
