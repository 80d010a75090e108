/**
 * What might explain a column's updates, from a sample of its old and new values. Each guess is a predicate on `before`
 * and `after`, so that one text counts the rows, links to them, and can be typed into the filter.
 */
import { formatDecimal, parseDecimal } from '../../base/numbers.ts';
import { isFloating } from '../expr/order.ts';
import { isTimestamp } from '../spec/transform.ts';
import { isNumeric, isOrdered, type Type, typeName } from '../spec/types.ts';
import { nanosPerUnit, type Value, valueKey, valuesEqual } from '../spec/values.ts';
import { literalSql } from '../sql/print.ts';
import { type ChangeBatch, type ChangedRows, getterIn, type Member } from './changed-rows.ts';

/** `V` is a value of the column. Numbers are decimal numerals. */
export type Pattern<V = Value> =
  | { kind: 'scaled'; factor: string; divisor: string | undefined; isRounded: boolean }
  | { kind: 'shifted'; by: string; unit: 'day' | 'second' | undefined }
  | { kind: 'rounded'; digits: number; isDown: boolean }
  | { kind: 'truncated'; to: number | 'millisecond' | 'second' | 'minute' | 'hour' | 'day' }
  | { kind: 'recased'; to: 'upper' | 'lower' | undefined }
  | { kind: 'nulled' | 'trimmed' }
  | { kind: 'filled'; to: V | undefined }
  | { kind: 'replaced'; from: V; to: V }
  | { kind: 'set'; to: V }
  | { kind: 'swapped'; other: string };

export interface Guess {
  pattern: Pattern;
  where: string;
  /** A predicate on the old row: whether the pattern could show in it at all. */
  eligible?: string;
}

type Pair = [before: NonNullable<Value>, after: NonNullable<Value>];

interface Subject {
  type: Type;
  /** The column in a predicate: its old version, its new one, and bare. */
  was: string;
  is: string;
  bare: string;
  pairs: Pair[];
  literal: (value: Value) => string;
}

/** The few commonest of some items, by a text that stands for each. */
export function commonest<T>(items: T[], keyOf: (item: T) => string, most: number): { item: T; count: number }[] {
  const counts = new Map<string, { item: T; count: number }>();
  for (const item of items) counts.set(keyOf(item), { item, count: 1 + (counts.get(keyOf(item))?.count ?? 0) });
  return [...counts.values()].sort((a, b) => b.count - a.count).slice(0, most);
}

const repeated = <T>(items: T[], keyOf: (item: T) => string, most: number): T[] =>
  commonest(items, keyOf, most).flatMap(({ item, count }) => (count > 1 ? [item] : []));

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
    ? [...shifts(subject), ...roundings(subject), ...scalings(subject)]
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
    // From one or two values, it says more to name them.
    if (commonest(own, ([from]) => key(from), 2).reduce((sum, { count }) => sum + count, 0) >= 0.9 * own.length)
      return [];
    return {
      pattern: { kind: 'set', to },
      where: `${is} = ${literal(to)} AND ${was} IS DISTINCT FROM ${is}`,
      eligible: `${bare} IS DISTINCT FROM ${literal(to)}`,
    };
  });
  return [...replaced, ...set];
}

const scaleOf = (type: Type): number => (type.kind === 'decimal' ? type.scale : 0);
/** A few of the last digits that a type keeps, which engines round differently. */
const noiseOf = (type: Type): number => (type.kind === 'float' ? 1e-6 : 1e-12);

/** Without an exponent, which would make a double of it in a predicate. */
function numeral(value: number): string {
  const { unscaled, scale } = parseDecimal(String(Number(value.toPrecision(15))))!;
  return scale < 0 ? String(unscaled * 10n ** BigInt(-scale)) : formatDecimal(unscaled, scale);
}

function numbersIn({ type, pairs }: Subject): [number, number][] {
  const unit = 10 ** scaleOf(type);
  return pairs
    .map(([a, b]): [number, number] => [Number(a) / unit, Number(b) / unit])
    .filter((pair) => pair.every(Number.isFinite));
}

/** How many decimals a number needs; below 0 where it ends in zeros. */
function decimalsOf(value: number, type: Type): number {
  const [digits = '', exponent] = value.toExponential(type.kind === 'float' ? 6 : 14).split('e');
  return digits.replace(/\D|0+$/g, '').length - 1 - Number(exponent);
}

/** `value` to as few significant digits as still pass a test. */
function shortest(
  value: number,
  most: number,
  test: (rounded: number) => boolean,
): { value: number; digits: number } | undefined {
  for (let digits = 1; digits <= most; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (test(rounded)) return { value: rounded, digits };
  }
  return undefined;
}

function scalings(subject: Subject): Guess[] {
  const { type, was, is, bare } = subject;
  const pairs = numbersIn(subject).filter(([a, b]) => a !== 0 && b !== 0);
  const decimals = isFloating(type) ? Math.max(0, ...pairs.map(([, b]) => decimalsOf(b, type))) : scaleOf(type);
  const unit = isFloating(type) && decimals > 4 ? 0 : 10 ** -decimals;
  const ratios = (isRounded: boolean) =>
    // The largest values tell a rounded factor best.
    (isRounded ? pairs.toSorted((x, y) => Math.abs(y[1]) - Math.abs(x[1])).slice(0, 100) : pairs).flatMap(([a, b]) => {
      // A step as small as the rounding fits any factor near 1.
      if (isRounded && Math.abs(b - a) < 1.5 * unit) return [];
      const slack = Math.abs(b) * noiseOf(type) + (isRounded ? unit : 0);
      const times = shortest(b / a, 7, (factor) => factor !== 1 && Math.abs(a * factor - b) < slack);
      const over = shortest(a / b, 7, (divisor) => divisor !== 1 && Math.abs(a / divisor - b) < slack);
      const isDivided =
        over && Math.abs(over.value) > 1 && over.digits <= (times?.digits ?? 7) - Number(!Number.isInteger(over.value));
      const value = (isDivided ? over : times)?.value;
      return value === undefined ? [] : { value, isDivided: Boolean(isDivided) };
    });
  const key = ({ value, isDivided }: { value: number; isDivided: boolean }) => `${value} ${isDivided}`;
  const found = [...repeated(ratios(false), key, 3), ...(unit > 0 ? repeated(ratios(true), key, 4) : [])];
  return [...new Map(found.map((one) => [key(one), one])).values()].map(({ value, isDivided }) => {
    const factor = isDivided ? 1 / value : value;
    const within = (slack: number) =>
      pairs.filter(([a, b]) => Math.abs(a * factor - b) < slack + Math.abs(b) * noiseOf(type)).length;
    const isRounded = within(unit) > 1.1 * within(0);
    const expected = `${was} ${isDivided ? '/' : '*'} ${numeral(value)}`;
    const near = isRounded
      ? `< ${numeral(unit)}`
      : isFloating(type) && `<= abs(${is}) * ${noiseOf(type).toExponential()}`;
    return {
      pattern: { kind: 'scaled', factor: numeral(factor), divisor: isDivided ? numeral(value) : undefined, isRounded },
      where: `${near ? `abs(${is} - ${expected}) ${near}` : `${is} = ${expected}`} AND ${is} != ${was}`,
      eligible: `${bare} != 0`,
    };
  });
}

const plus = (by: string): string => (by.startsWith('-') ? `- ${by.slice(1)}` : `+ ${by}`);

function shifts(subject: Subject): Guess[] {
  const { type, was, is, bare, pairs } = subject;
  const steps = isFloating(type)
    ? numbersIn(subject).flatMap(([a, b]) => {
        const step = shortest(
          b - a,
          9,
          (by) => by !== 0 && Math.abs(a + by - b) <= (Math.abs(a) + Math.abs(b)) * noiseOf(type),
        );
        return step ? numeral(step.value) : [];
      })
    : pairs.map(([a, b]) => formatDecimal(BigInt(b as bigint) - BigInt(a as bigint), scaleOf(type)));
  return repeated(steps, String, 4).map((by) => ({
    pattern: { kind: 'shifted', by, unit: undefined },
    where: isFloating(type)
      ? `abs(${was} ${plus(by)} - ${is}) <= (abs(${was}) + abs(${is})) * ${noiseOf(type).toExponential()} AND ${is} != ${was}`
      : `${is} = ${was} ${plus(by)}`,
    eligible: `${bare} IS NOT NULL`,
  }));
}

function roundings(subject: Subject): Guess[] {
  const { type, was, is, bare } = subject;
  const shortened = numbersIn(subject).flatMap(([a, b]) => {
    const digits = decimalsOf(b, type);
    return b !== 0 && digits < decimalsOf(a, type) && Math.abs(digits) < 16 && Math.abs(a - b) < 10 ** -digits
      ? digits
      : [];
  });
  return repeated(shortened, String, 2).flatMap((digits) => {
    const isRound = (name: string) =>
      type.kind === 'float' ? `${name} = float(round(${name}, ${digits}))` : `${name} = round(${name}, ${digits})`;
    // Engines differ on which way a half goes, and a float's half is not exact.
    const half = numeral((isFloating(type) ? 0.501 : 0.5) * 10 ** -digits);
    return [false, true].map(
      (isDown): Guess => ({
        pattern: { kind: 'rounded', digits, isDown },
        where: `${isRound(is)} AND ${is} ${isDown ? '<' : '!='} ${was} AND abs(${is} - ${was}) ${isDown ? `< ${numeral(10 ** -digits)}` : `<= ${half}`}`,
        eligible: `NOT ${isRound(bare)}`,
      }),
    );
  });
}

function timeGuesses({ type, was, is, bare, pairs }: Subject): Guess[] {
  const isDate = type.kind === 'date';
  if (!isDate && !isTimestamp(type)) return [];
  const unit = isDate ? 1n : 1_000_000_000n / nanosPerUnit(type);
  const steps = pairs.map(([a, b]) => BigInt(b as bigint) - BigInt(a as bigint));
  const whole = steps.filter((step) => step % unit === 0n && Math.abs(Number(step / unit)) < (isDate ? 1e6 : 1e9));
  const shifted = repeated(whole, String, 4).map((step): Guess => {
    const by = String(step / unit);
    const amount = isDate ? plus(by) : plus(by).replace(/\d+/, "INTERVAL '$& seconds'");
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
