/** Aggregate and window functions. */
import { MAX_PRECISION } from '../parse/types.ts';
import { cast } from './casts.ts';
import { comparable, decimalQuotient, numeric } from './operators.ts';
import { DOUBLE, INT, isIntegral, LONG, mismatch, type Typed, typed } from './typed.ts';

const RANKS = /^(row_number|rank|dense_rank)$/;

export const isAggregate = (name: string): boolean =>
  /^(count|sum|avg|mean|min|max|lag|lead)$/.test(name) || RANKS.test(name);

/** `count(*)` has no arguments. `over` is the whole OVER clause, or empty. */
export function aggregateCall(name: string, args: Typed[], isDistinct: boolean, over: string): Typed {
  const apply = (own: string, ...values: Typed[]) =>
    `${own}(${isDistinct ? 'DISTINCT ' : ''}${values.map(({ sql }) => sql).join()}) ${over}`;
  const [first, second] = args;
  if (RANKS.test(name)) return first ? mismatch(name, args) : typed(apply(name), INT);
  if (name === 'count' && !second) return typed(apply(name, ...args), LONG);
  if ((name === 'lag' || name === 'lead') && first && args.length <= 2) return typed(apply(name, ...args), first.type);
  if (!first || second) return mismatch(name, args);
  if (name === 'min' || name === 'max') return typed(apply(name, ...comparable(name, args)), first.type);

  const value = numeric(name, first);
  const { type } = value;
  if (type.kind !== 'decimal') {
    const isExact = name === 'sum' && isIntegral(type);
    return isExact ? typed(apply(name, value), LONG) : typed(apply(name, cast(value, DOUBLE)), DOUBLE);
  }
  const wider = (digits: number) => Math.min(MAX_PRECISION, digits);
  const sum = typed(apply('sum', value), { ...type, precision: wider(type.precision + 10) });
  if (name === 'sum') return sum;
  const mean = { ...type, precision: wider(type.precision + 4), scale: wider(type.scale + 4) };
  return decimalQuotient(sum, typed(apply('count', value), LONG), mean);
}
