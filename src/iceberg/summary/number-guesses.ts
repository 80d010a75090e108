/** Guesses at a factor, a step or a rounding. Doubles serve to propose them; their predicates are then exact. */
import { formatDecimal, parseDecimal } from '../../base/numbers.ts';
import { scaleOf } from '../diff/columns-by-name.ts';
import { isFloating } from '../expr/order.ts';
import type { Type } from '../spec/types.ts';
import { type Guess, repeated, type Subject } from './pattern.ts';

export const numberGuesses = (subject: Subject): Guess[] => [
  ...shifts(subject),
  ...roundings(subject),
  ...scalings(subject),
];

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

/** The shortest factor that fits every pair once it is rounded, for one with more digits than any single pair shows. */
function sharedFactor(pairs: [number, number][], unit: number): { value: number; isDivided: boolean }[] {
  const ends = pairs.map(([a, b]) => [(b - 0.501 * unit) / a, (b + 0.501 * unit) / a].sort((x, y) => x - y));
  const [low, high] = [Math.max(...ends.map(([end]) => end!)), Math.min(...ends.map(([, end]) => end!))];
  const isTelling = pairs.length >= 8 && low <= high && (low > 1 || high < 1) && high - low < 1e-3 * Math.abs(low);
  const found = isTelling ? shortest((low + high) / 2, 12, (factor) => factor >= low && factor <= high) : undefined;
  return found ? [{ value: found.value, isDivided: false }] : [];
}

function scalings(subject: Subject): Guess[] {
  const { type, was, is, bare } = subject;
  const pairs = numbersIn(subject).filter(([a, b]) => a !== 0 && b !== 0);
  const decimals = isFloating(type) ? Math.max(0, ...pairs.map(([, b]) => decimalsOf(b, type))) : scaleOf(type);
  const unit = isFloating(type) && decimals > 4 ? 0 : 10 ** -decimals;
  const ratios = (isRounded: boolean) =>
    // Rounding distorts the ratio least in the largest values.
    (isRounded ? pairs.toSorted((x, y) => Math.abs(y[1]) - Math.abs(x[1])).slice(0, 100) : pairs).flatMap(([a, b]) => {
      // A step as small as the rounding fits any factor near 1, and a result as small fits many others.
      if (isRounded && (Math.abs(b - a) < 1.5 * unit || Math.abs(b) < 10 * unit)) return [];
      const slack = Math.abs(b) * noiseOf(type) + (isRounded ? unit : 0);
      const times = shortest(b / a, 10, (factor) => factor !== 1 && Math.abs(a * factor - b) < slack);
      const over = shortest(a / b, 7, (divisor) => divisor !== 1 && Math.abs(a / divisor - b) < slack);
      const isDivided =
        over &&
        Math.abs(over.value) > 1 &&
        over.digits <= (times?.digits ?? 10) - Number(!Number.isInteger(over.value));
      const value = (isDivided ? over : times)?.value;
      return value === undefined ? [] : { value, isDivided: Boolean(isDivided) };
    });
  const key = ({ value, isDivided }: { value: number; isDivided: boolean }) => `${value} ${isDivided}`;
  const found = [
    ...repeated(ratios(false), key, 3),
    ...(unit > 0 ? [...repeated(ratios(true), key, 4), ...sharedFactor(pairs, unit)] : []),
  ];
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

export const plus = (by: string): string => (by.startsWith('-') ? `- ${by.slice(1)}` : `+ ${by}`);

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
