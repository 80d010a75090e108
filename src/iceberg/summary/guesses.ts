/**
 * What might explain a column's updates, from a sample of its old and new values. Each guess is a predicate on `before`
 * and `after`, so that one text counts the rows, links to them, and can be typed into the filter.
 */
import { formatDecimal } from '../../base/numbers.ts';
import { isTimestamp } from '../spec/transform.ts';
import { isNumeric, isOrdered, typeName } from '../spec/types.ts';
import { nanosPerUnit, type Value, valueKey, valuesEqual } from '../spec/values.ts';
import { literalSql } from '../sql/print.ts';
import { type ChangeBatch, type ChangedRows, getterIn, type Member } from './changed-rows.ts';
import { numberGuesses, plus } from './number-guesses.ts';
import { commonest, type Guess, type Pair, repeated, type Subject } from './pattern.ts';

/** Where two explain the same rows, the earlier is the better sentence. `slots` are the sample's updates of the member. */
export function guessesFor(
  rows: ChangedRows,
  member: Member,
  sample: ChangeBatch,
  slots: number[],
  changed: Member[],
): Guess[] {
  const { type } = member.field;
  const [old, current] = [getterIn(sample.before, member), getterIn(sample.after, member)];
  const all = slots.map((slot) => [old(slot), current(slot)]);
  const [was, is, bare] = [rows.sql(member, 'before'), rows.sql(member, 'after'), rows.sql(member)];
  const literal = (value: Value) => literalSql(type, value, rows.zone);
  const subject: Subject = {
    type,
    was,
    is,
    bare,
    literal,
    pairs: all.filter((pair): pair is Pair => !pair.includes(null)),
  };

  const [filling, another] = commonest(
    all.filter(([a]) => a === null),
    ([, b]) => valueKey(type, b!),
    2,
  );
  const to = filling && !another && isOrdered(type) ? filling.item[1]! : undefined;
  const nulls: Guess[] = [
    { pattern: { kind: 'nulled' }, where: `${was} IS NOT NULL AND ${is} IS NULL`, eligible: `${bare} IS NOT NULL` },
    {
      pattern: { kind: 'filled', to },
      where: `${was} IS NULL AND ${is} ${to === undefined ? 'IS NOT NULL' : `= ${literal(to)}`}`,
      eligible: `${bare} IS NULL`,
    },
  ];
  if (!isOrdered(type)) return nulls;

  const swaps = changed.flatMap((other): Guess | [] => {
    if (other === member || typeName(other.field.type) !== typeName(type)) return [];
    const theirs = getterIn(sample.before, other);
    if (!slots.some((slot) => valuesEqual(type, theirs(slot), current(slot)))) return [];
    const [theyWere, theyAre] = [rows.sql(other, 'before'), rows.sql(other, 'after')];
    return {
      pattern: { kind: 'swapped', other: other.name },
      where: `${is} <=> ${theyWere} AND ${theyAre} <=> ${was} AND ${is} IS DISTINCT FROM ${was}`,
      eligible: `${bare} IS DISTINCT FROM ${rows.sql(other)}`,
    };
  });
  const own = isNumeric(type)
    ? numberGuesses(subject)
    : type.kind === 'string'
      ? textGuesses(subject)
      : timeGuesses(subject);
  return [...swaps, ...nulls, ...own, ...replacements(subject)];
}

function replacements({ type, was, is, bare, pairs, literal }: Subject): Guess[] {
  const key = (value: Value) => valueKey(type, value);
  const replaced = repeated(pairs, (pair) => pair.map(key).join(), 10).map(
    ([from, to]): Guess => ({
      pattern: { kind: 'replaced', from, to },
      where: `${was} = ${literal(from)} AND ${is} = ${literal(to)}`,
      eligible: `${bare} = ${literal(from)}`,
    }),
  );
  const set = repeated(pairs, ([, to]) => key(to), 3).flatMap(([, to]): Guess | [] => {
    const own = pairs.filter(([, value]) => valuesEqual(type, value, to));
    // If nearly all of these rows had one of two old values, "A became B" says more than "set to B".
    const named = commonest(own, ([from]) => key(from), 2).filter(({ count }) => count >= 3);
    if (named.reduce((sum, { count }) => sum + count, 0) >= 0.9 * own.length) return [];
    return {
      pattern: { kind: 'set', to },
      where: `${is} = ${literal(to)} AND ${was} IS DISTINCT FROM ${is}`,
      eligible: `${bare} IS DISTINCT FROM ${literal(to)}`,
    };
  });
  return [...replaced, ...set];
}

function timeGuesses({ type, was, is, bare, pairs }: Subject): Guess[] {
  const isDate = type.kind === 'date';
  if (!isDate && !isTimestamp(type)) return [];
  const unit = isDate ? 1n : 1_000_000_000n / nanosPerUnit(type);
  const steps = pairs.map(([a, b]) => BigInt(b as bigint) - BigInt(a as bigint));
  const amounts = steps.map((step) => formatDecimal(step, String(unit).length - 1).replace(/\.0*$|(\.\d*?)0+$/, '$1'));
  // Only amounts that can be written as an INTERVAL in the pattern's predicate.
  const spelt = amounts.filter((by) => /^-?(\d{1,6}(\.\d{1,6})?|\d{7,9})$/.test(by) && (!isDate || by.length < 7));
  const shifted = repeated(spelt, String, 4).map((by): Guess => {
    const amount = isDate ? plus(by) : plus(by).replace(/[\d.]+/, "INTERVAL '$& seconds'");
    return {
      pattern: { kind: 'shifted', by, unit: isDate ? 'day' : 'second' },
      where: `${is} = ${was} ${amount}`,
      eligible: `${bare} IS NOT NULL`,
    };
  });
  const grains = isDate ? [] : (['day', 'hour', 'minute', 'second', 'millisecond'] as const);
  const truncated = grains.map(
    (to): Guess => ({
      pattern: { kind: 'truncated', to },
      where: `${is} = date_trunc('${to}', ${was}) AND ${is} != ${was}`,
      eligible: `${bare} != date_trunc('${to}', ${bare})`,
    }),
  );
  return [...shifted, ...truncated];
}

function textGuesses({ was, is, bare, pairs }: Subject): Guess[] {
  const texts = pairs as [string, string][];
  const differs = `${is} != ${was}`;
  // SQL's trim takes off only plain spaces.
  const blanks = ['\u3000', '\u00a0', '\t'].filter((blank) =>
    texts.some(([a]) => a.startsWith(blank) || a.endsWith(blank)),
  );
  const trimmed = (name: string) =>
    `trim(${blanks.reduce((inner, blank) => `replace(${inner}, '${blank}', ' ')`, name)})`;
  const lengths = texts.flatMap(([a, b]) => (b !== '' && a.startsWith(b) ? Array.from(b).length : []));
  return [
    ...(['upper', 'lower'] as const).map(
      (to): Guess => ({
        pattern: { kind: 'recased', to },
        where: `${is} = ${to}(${was}) AND ${differs}`,
        eligible: `${bare} != ${to}(${bare})`,
      }),
    ),
    {
      pattern: { kind: 'recased', to: undefined },
      where: `lower(${is}) = lower(${was}) AND ${differs}`,
      eligible: `${bare} IS NOT NULL`,
    },
    {
      pattern: { kind: 'trimmed' },
      where: `${trimmed(is)} = ${trimmed(was)} AND length(${is}) < length(${was})`,
      eligible: `length(${trimmed(bare)}) < length(${bare})`,
    },
    ...repeated(lengths, String, 2).map(
      (to): Guess => ({
        pattern: { kind: 'truncated', to },
        where: `${is} = left(${was}, ${to}) AND ${differs}`,
        eligible: `length(${bare}) > ${to}`,
      }),
    ),
  ];
}
