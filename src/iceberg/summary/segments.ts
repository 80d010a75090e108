/**
 * Searches a sample for the simplest predicate that selects some rows and leaves the others.
 *
 * "Simplest" is by description length: a condition must save more bits, in saying which rows are meant, than it takes
 * to state. So `region = 'APAC'` goes before a list of its cities and a range of days before the matching range of ids,
 * and three rows do not get a list of their three ids.
 */
import { formatDate, fromWallClock, toWallClock } from '../../base/calendar.ts';
import type { Vector } from '../../formats/vector.ts';
import { sqlOrder } from '../expr/order.ts';
import { isTimestamp } from '../spec/transform.ts';
import { isNumeric, isOrdered } from '../spec/types.ts';
import { type Comparator, nanosPerUnit, type Value } from '../spec/values.ts';
import { literalSql } from '../sql/print.ts';
import { daysOf, startOfDay } from '../sql/units.ts';
import { getterIn, type Member } from './changed-rows.ts';

/** A column of the sample, or a timestamp's day, with each value as its rank. */
export interface Dimension {
  member: Member;
  /** Where it is a day: the zone in which days begin. */
  dayIn?: string;
  levelOf: (value: Value) => Value;
  order: Comparator;
  /** Distinct and ascending, with null first whether or not it occurs. */
  levels: Value[];
  ranks: Int32Array;
}

export type Condition = { dimension: Dimension } & (
  | { values: Value[]; isNegated: boolean }
  /** `below` and `above` are the nearest values of the sample that must stay out. An open end is left unsaid. */
  | { low: Value; high: Value; below?: Value; above?: Value; isOpen: boolean }
);

const MOST = { columns: 120, values: 4, conditions: 3 };
/** The bits that a condition must save beyond its cost: chance does so about once in 2^8 tries. */
const MARGIN = 8;
export const LEAST_RECALL = 0.9;

export function dimensionsOf(members: Member[], sample: Vector, zone: string): Dimension[] {
  return members
    .filter(({ field }) => isOrdered(field.type))
    .slice(0, MOST.columns)
    .flatMap((member) => {
      const { type } = member.field;
      const get = getterIn(sample, member);
      const values = Array.from({ length: sample.length }, (_, slot) => get(slot));
      const zones = !isTimestamp(type) ? [] : type.kind.includes('tz') ? [...new Set([zone, 'UTC'])] : ['UTC'];
      const days = zones.map((dayIn) => ({
        dayIn,
        order: sqlOrder({ kind: 'date' }),
        levelOf: (value: Value) =>
          value === null ? null : daysOf(toWallClock((value as bigint) * nanosPerUnit(type), dayIn)),
      }));
      const plain = { order: sqlOrder(type), levelOf: (value: Value) => value };
      return values.some((value) => value instanceof Uint8Array || Number.isNaN(value))
        ? []
        : [...days, plain].map((kind): Dimension => {
            const own = values.map(kind.levelOf);
            const levels = [null, ...[...new Set(own)].filter((value) => value !== null).sort(kind.order)];
            const rankOf = new Map(levels.map((level, rank) => [level, rank]));
            return { ...kind, member, levels, ranks: Int32Array.from(own, (value) => rankOf.get(value)!) };
          });
    });
}

const hasRanges = ({ member: { field } }: Dimension): boolean =>
  isNumeric(field.type) || /^(date|time)/.test(field.type.kind);

/** The bits that say which `chosen` of `all` rows are meant. */
function bits(chosen: number, all: number): number {
  const term = (part: number) => (part > 0 ? part * Math.log2(all / part) : 0);
  return term(chosen) + term(all - chosen);
}

interface Option {
  condition: Condition;
  has: (rank: number) => boolean;
  /** How many values it names. */
  named: number;
}

export interface Segment {
  conditions: Condition[];
  /** Whether it selects all of the sample's rows that are meant and none of the others. */
  isExact: boolean;
}

/** `meant` and `others` are slots of the sample. `penalty` is in bits, for a column that makes a worse sentence. */
export function findSegment(
  dimensions: Dimension[],
  meant: number[],
  others: number[],
  penalty: (member: Member) => number,
): Segment | undefined {
  const conditions: Condition[] = [];
  let [inside, strays] = [meant, others];
  while (strays.length > 0 && conditions.length < MOST.conditions) {
    let best: (Option & { saved: number }) | undefined;
    for (const dimension of dimensions) {
      const [yes, no] = [inside, strays].map((slots) => countRanks(dimension, slots)) as [Int32Array, Int32Array];
      for (const option of optionsFor(dimension, yes, no, inside.length / strays.length)) {
        let [hits, misses] = [0, 0];
        for (let rank = 0; rank < yes.length; rank++)
          if (option.has(rank)) [hits, misses] = [hits + yes[rank]!, misses + no[rank]!];
        if (hits < LEAST_RECALL * meant.length) continue;
        const all = inside.length + strays.length;
        const cost =
          Math.log2(dimensions.length) + option.named * Math.log2(dimension.levels.length) + penalty(dimension.member);
        const saved =
          bits(inside.length, all) - bits(hits, hits + misses) - bits(inside.length - hits, all - hits - misses) - cost;
        if (saved > (best?.saved ?? MARGIN)) best = { ...option, saved };
      }
    }
    if (!best) break;
    const { condition, has } = best;
    conditions.push(condition);
    [inside, strays] = [inside, strays].map((slots) =>
      slots.filter((slot) => has(condition.dimension.ranks[slot]!)),
    ) as [number[], number[]];
  }
  const isTelling = strays.length <= others.length / 2;
  return isTelling ? { conditions, isExact: inside.length === meant.length && strays.length === 0 } : undefined;
}

function countRanks({ levels, ranks }: Dimension, slots: number[]): Int32Array {
  const counts = new Int32Array(levels.length);
  for (const slot of slots) counts[ranks[slot]!]!++;
  return counts;
}

/** `weight` makes the other rows count as much, in all, as those that are meant. */
function* optionsFor(dimension: Dimension, yes: Int32Array, no: Int32Array, weight: number): Generator<Option> {
  const { levels } = dimension;
  const worth = (rank: number) => yes[rank]! - weight * no[rank]!;
  const all = [...levels.keys()];
  const [present, absent] = [
    all.filter((rank) => yes[rank]! > 0),
    all.filter((rank) => yes[rank] === 0 && no[rank]! > 0),
  ];
  const listed = (ranks: number[], isNegated: boolean): Option => ({
    condition: { dimension, values: ranks.map((rank) => levels[rank]!), isNegated },
    // As in SQL, a null passes no `!=`.
    has: (rank) => (isNegated ? rank > 0 && !ranks.includes(rank) : ranks.includes(rank)),
    named: ranks.length + (isNegated ? 1.5 : 0),
  });
  const isListable = (ranks: number[]) => ranks.length <= (dimension.dayIn ? 0 : MOST.values) && ranks.length > 0;
  for (const ranks of [present, present.filter((rank) => worth(rank) > 0)])
    if (isListable(ranks)) yield listed(ranks, false);
  if (isListable(absent)) yield listed(absent, true);
  if (!hasRanges(dimension)) return;

  const ranged = (low: number, high: number): Option => {
    const [below, above] = [
      all.findLast((rank) => rank > 0 && rank < low && no[rank]! > 0),
      all.find((rank) => rank > high && no[rank]! > 0),
    ];
    return {
      condition: {
        dimension,
        low: levels[low]!,
        high: levels[high]!,
        ...(below && { below: levels[below]! }),
        ...(above && { above: levels[above]! }),
        isOpen: isNumeric(dimension.member.field.type),
      },
      has: (rank) => rank >= low && rank <= high,
      // A date column says the same more briefly.
      named: (low === high ? 1 : 2) + (dimension.dayIn ? 0.1 : 0),
    };
  };
  const values = present.filter((rank) => rank > 0);
  if (values.length > 0) yield ranged(values[0]!, values.at(-1)!);
  // Kadane's algorithm finds the range of values that scores best, which leaves out stray rows that fit by chance.
  let best = { sum: 0, low: 0, high: 0 };
  for (let [rank, low, sum] = [1, 1, 0]; rank < levels.length; rank++) {
    if (sum <= 0) [low, sum] = [rank, 0];
    sum += worth(rank);
    if (sum > best.sum) best = { sum, low, high: rank };
  }
  if (best.sum > 0) yield ranged(best.low, best.high);
}

/** The narrowest condition on a dimension that holds for all of some slots, if there is a plain one. */
export function covering(dimension: Dimension, slots: number[]): Condition | undefined {
  const values = [...new Set(slots.map((slot) => dimension.ranks[slot]!))]
    .sort((a, b) => a - b)
    .map((rank) => dimension.levels[rank]!);
  if (hasRanges(dimension) && values[0] !== null)
    return { dimension, low: values[0]!, high: values.at(-1)!, isOpen: false };
  return values.length <= MOST.values && !dimension.dayIn ? { dimension, values, isNegated: false } : undefined;
}

/** Widens a range to a value that the sample missed, as far as the nearest row that must stay out. */
export function stretch(condition: Condition, value: Value): void {
  if (!('low' in condition) || value === null || Number.isNaN(value)) return;
  const {
    dimension: { order, levelOf },
    below,
    above,
  } = condition;
  const level = levelOf(value);
  if (order(level, condition.low) < 0 && (below === undefined || order(level, below) > 0)) condition.low = level;
  if (order(level, condition.high) > 0 && (above === undefined || order(level, above) < 0)) condition.high = level;
}

export function conditionSql(condition: Condition, name: string, zone: string): string {
  const {
    member: {
      field: { type },
    },
    dayIn,
    order,
  } = condition.dimension;
  const literal = (value: Value) => literalSql(type, value, zone);
  if ('values' in condition) {
    const { values, isNegated } = condition;
    const [list, not] = [values.filter((value) => value !== null).map(literal), isNegated ? 'NOT ' : ''];
    if (list.length === 0) return `${name} IS ${not}NULL`;
    const test =
      list.length === 1 ? `${name} ${isNegated ? '!=' : '='} ${list[0]}` : `${name} ${not}IN (${list.join(', ')})`;
    return values.includes(null) && !isNegated ? `(${test} OR ${name} IS NULL)` : test;
  }
  const { low, high, below, above, isOpen } = condition;
  if (dayIn) {
    const isOwnZone = dayIn === zone || !type.kind.includes('tz');
    const start = (day: number) =>
      isOwnZone ? `'${formatDate(day)}'` : literal(fromWallClock(startOfDay(day), dayIn) / nanosPerUnit(type));
    return `${name} >= ${start(low as number)} AND ${name} < ${start((high as number) + 1)}`;
  }
  if (order(low, high) === 0) return `${name} = ${literal(low)}`;
  if (isOpen && (below === undefined) !== (above === undefined))
    return below === undefined ? `${name} <= ${literal(high)}` : `${name} >= ${literal(low)}`;
  return `${name} BETWEEN ${literal(low)} AND ${literal(high)}`;
}
