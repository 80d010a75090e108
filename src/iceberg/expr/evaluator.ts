/**
 * Decides from statistics whether a predicate could match. Java has a ManifestEvaluator, an Evaluator and an
 * InclusiveMetricsEvaluator; here manifests, partitions, files, row groups and pages all give `Stats`, so one serves.
 * The same run that gives a verdict can collect its reasons, so that the two cannot disagree.
 */
import { type Comparator, comparatorOf } from '../spec/values.ts';
import { type Column, type Expression, type Leaf, type Loss, mapLeaves } from './expression.ts';
import { firstFrom, holds, includes, isFloating, sqlOrder } from './order.ts';
import type { Stats } from './stats.ts';

/**
 * In this order, AND takes the least of its operands and OR the greatest. `java-skips` is for what could hold a match
 * though Iceberg Java would skip it: it is kept, and the user is told.
 */
export const OUTCOMES = ['cannot-match', 'java-skips', 'may-match', 'unknown'] as const;
export type Outcome = (typeof OUTCOMES)[number];
export const [CANNOT_MATCH, JAVA_SKIPS, MAY_MATCH, UNKNOWN] = [0, 1, 2, 3] as const;

const REASONS = {
  'all-null': CANNOT_MATCH,
  'no-nulls': CANNOT_MATCH,
  'all-nan': CANNOT_MATCH,
  'no-nans': CANNOT_MATCH,
  /** Every value is above what is wanted. */
  above: CANNOT_MATCH,
  below: CANNOT_MATCH,
  /** The bounds lie between the values of a list. */
  between: CANNOT_MATCH,
  /** Every value is one that is excluded. */
  excluded: CANNOT_MATCH,
  overlaps: MAY_MATCH,
  'no-statistics': UNKNOWN,
  'long-list': UNKNOWN,
} as const;
export type Reason = keyof typeof REASONS;

/** Java does not compare bounds with a longer list. */
export const LONGEST_LIST = 200;

function reasonOf({ op, column, values }: Leaf, order: Comparator, stats: Stats): Reason {
  const { nulls, nans, isExact } = stats;
  const unless = (share: Stats['nulls']) => (share === 'unknown' ? 'no-statistics' : 'overlaps');
  if (op === 'is-null') return nulls === 'none' ? 'no-nulls' : unless(nulls);
  if (op === 'not-nan') return nans === 'all' && nulls !== 'some' ? 'all-nan' : unless(nans);
  if (nulls === 'all') return 'all-null';
  if (op === 'not-null') return unless(nulls);
  if (op === 'is-nan') return nans === 'none' ? 'no-nans' : unless(nans);

  const lower = !isExact && Number.isNaN(stats.lower) ? null : stats.lower;
  const { upper } = stats;
  const first = values[0]!;
  const otherwise = lower === null && upper === null ? 'no-statistics' : 'overlaps';
  if (op === 'not-in' || op === 'not-starts-with') {
    const isPure = (nulls === 'none' || column.required) && (nans === 'none' || !isFloating(column.type));
    if (!isPure || lower === null || upper === null) return otherwise;
    const isExcluded =
      op === 'not-in'
        ? order(lower, upper) === 0 && includes(values, lower, order)
        : (lower as string).startsWith(first as string) && (upper as string).startsWith(first as string);
    return isExcluded ? 'excluded' : 'overlaps';
  }

  if (nans === 'all' && !isExact) return 'all-nan';
  switch (op) {
    case '<':
    case '<=':
      return lower === null ? 'no-statistics' : holds(op, order(lower, first)) ? 'overlaps' : 'above';
    case '>':
    case '>=':
      return upper === null ? 'no-statistics' : holds(op, order(upper, first)) ? 'overlaps' : 'below';
    case 'starts-with':
      if (lower === null) return 'no-statistics';
      if (order(lower, first) > 0 && !(lower as string).startsWith(first as string)) return 'above';
      return upper !== null && order(upper, first) < 0 ? 'below' : 'overlaps';
    case 'in': {
      if (values.length > LONGEST_LIST && !isExact) return 'long-list';
      if (lower === null && values.length > 1) return 'no-statistics';
      const next = lower === null ? first : firstFrom(values, lower, order);
      if (next === undefined) return 'above';
      return upper === null || order(upper, next) >= 0 ? otherwise : next === first ? 'below' : 'between';
    }
  }
}

const flipSigns = (uuid: string) =>
  uuid.replace(/^(.)(.{18})(.)/, (_, a: string, middle: string, b: string) =>
    [a, b].map((digit) => (Number.parseInt(digit, 16) ^ 8).toString(16)).join(middle),
  );

/** Java compares a UUID as two signed longs. */
const signedUuids: Comparator = (a, b) =>
  comparatorOf({ kind: 'uuid' })(flipSigns(a as string), flipSigns(b as string));

/** Pairs each leaf that Java would order wrongly with Java's version of it. */
function withJavaOrders(expression: Expression): Expression {
  return mapLeaves(expression, (sound) => {
    const { column, values } = sound;
    const hasZero = isFloating(column.type) && values.includes(0);
    if (!hasZero && (column.type.kind !== 'uuid' || values.length === 0)) return sound;
    const order = hasZero ? comparatorOf(column.type) : signedUuids;
    return {
      op: 'lossy',
      loss: hasZero ? 'negative-zero' : 'uuid-order',
      sound,
      java: { ...sound, order, values: values.toSorted(order) },
    };
  });
}

/** What one leaf found. */
export interface LeafFinding {
  leaf: Leaf;
  stats: Stats;
  reason: Reason;
  /** Set where the leaf is sound only because Java's answer is not followed. */
  loss?: Loss;
}

/** Gives a column's statistics by the index of what is being tested, such as a manifest's entry. */
export type StatsSource = (column: Column) => (index: number) => Stats;

/** An index into OUTCOMES. Given `findings`, it also adds to them the leaves that decided it. */
export type Evaluator = (index: number, findings?: LeafFinding[]) => number;

export function inclusiveEvaluator(expression: Expression, statsOf: StatsSource): Evaluator {
  return compile(withJavaOrders(expression), statsOf);
}

function compile(expression: Expression, statsOf: StatsSource): Evaluator {
  switch (expression.op) {
    case 'true':
      return () => MAY_MATCH;
    case 'false':
      return () => CANNOT_MATCH;
    case 'opaque':
      return () => UNKNOWN;
    case 'lossy':
      return eitherOf(expression.loss, compile(expression.java, statsOf), compile(expression.sound, statsOf));
    case 'and':
    case 'or':
      return junctionOf(
        expression.op === 'and',
        expression.operands.map((operand) => compile(operand, statsOf)),
      );
    default:
      return leafEvaluator(expression, statsOf(expression.column));
  }
}

function leafEvaluator(leaf: Leaf, statsAt: (index: number) => Stats): Evaluator {
  const order = leaf.order ?? sqlOrder(leaf.column.type);
  // Java writes a manifest's summary of UUIDs in its own order, in which the ends may seem to be swapped.
  const checksEnds = leaf.column.type.kind === 'uuid' && !leaf.order && /^[<>]/.test(leaf.op);
  return (index, findings) => {
    const stats = statsAt(index);
    const isSwapped = checksEnds && stats.lower !== null && stats.upper !== null && order(stats.lower, stats.upper) > 0;
    const reason = isSwapped ? 'overlaps' : reasonOf(leaf, order, stats);
    const { java } = stats;
    const javaSkips = java && REASONS[reasonOf(leaf, order, java.stats)] === CANNOT_MATCH;
    if (javaSkips && REASONS[reason] !== CANNOT_MATCH) {
      findings?.push({ leaf, stats, reason, loss: java.loss });
      return JAVA_SKIPS;
    }
    findings?.push({ leaf, stats, reason });
    return REASONS[reason];
  };
}

function eitherOf(loss: Loss, java: Evaluator, sound: Evaluator): Evaluator {
  return (index, findings) => {
    if (java(index) !== CANNOT_MATCH) return java(index, findings);
    const found: LeafFinding[] | undefined = findings && [];
    const isSkipped = sound(index, found) === CANNOT_MATCH;
    if (isSkipped && loss !== 'uuid-order') return java(index, findings);
    findings?.push(...found!.map((finding) => (isSkipped ? finding : { ...finding, loss })));
    return isSkipped ? CANNOT_MATCH : JAVA_SKIPS;
  };
}

function junctionOf(isAnd: boolean, operands: Evaluator[]): Evaluator {
  return (index, findings) => {
    let outcome: number = isAnd ? UNKNOWN : CANNOT_MATCH;
    for (let i = 0; i < operands.length && outcome !== (isAnd ? CANNOT_MATCH : UNKNOWN); i++) {
      outcome = isAnd ? Math.min(outcome, operands[i]!(index)) : Math.max(outcome, operands[i]!(index));
    }
    if (findings) {
      const deciding = operands.filter((operand) => operand(index) === outcome);
      // One failed operand is enough to explain an AND.
      for (const operand of isAnd && outcome === CANNOT_MATCH ? deciding.slice(0, 1) : deciding)
        operand(index, findings);
    }
    return outcome;
  };
}
