/**
 * Exact figures of one column's values. Numbers and times are gathered in one typed array and sorted, which gives their
 * range, median, distinct count and commonest values in a single walk. Text and bytes are counted in a hash table.
 * A list or map is profiled by its lengths, and a variant also by the paths and types in it.
 */
import { firstIndex } from '../../base/sorted.ts';
import { fixedVector, numbersOf, stringsOf, take, type Vector } from '../../formats/vector.ts';
import { columnOf } from '../read/packing.ts';
import { childrenOf, type FieldPath, isNumeric, type Type } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import { Sum } from './sum.ts';
import { Tally } from './tally.ts';

interface Bin {
  /** The least and the greatest value in it; null where it is empty. */
  lower: Value;
  upper: Value;
  count: number;
}

export interface Profile {
  /** The type of the values below: a list's or map's is that of its lengths. */
  type: Type;
  values: number;
  nulls: number;
  distinct: number;
  /** The values that were seen only once, from which a sample tells how many it missed. */
  singles: number;
  /** Without NaN. */
  lower: Value;
  upper: Value;
  sum: number | bigint | null;
  /** The one or two values in the middle. */
  middle: Value[];
  top: { value: Value; count: number }[];
  bins: Bin[];
  /** Whether the bins are even in the logarithm, for values whose largest would squeeze the rest into one. */
  isLogarithmic: boolean;
  paths: { path: string; count: number }[];
}

export interface Profiler {
  /** `top` is the vector of the top-level column that holds this one. */
  add(top: Vector): void;
  finish(): Profile;
}

const TOP = 10;
const BINS = 24;
const MOST_PATHS = 200;

/** A nested field's values: null wherever a struct above it is, and one for each item of a list or map. */
export function valuesOf({ path }: FieldPath, top: Vector): Vector {
  return path.slice(1).reduce((parent, field, depth) => {
    const { type } = path[depth]!;
    const { length, valid, offsets, children } = parent;
    const place = childrenOf(type).indexOf(field);
    const child = type.kind === 'map' ? children![0]!.children![place]! : children![place]!;
    if (!valid) return child;
    const slots: number[] = [];
    for (let i = 0; i < length; i++) {
      if (!offsets) slots.push(valid[i] ? i : -1);
      else for (let item = offsets[i]!; valid[i] && item < offsets[i + 1]!; item++) slots.push(item);
    }
    return take(child, Int32Array.from(slots));
  }, top);
}

/** Keeps the commonest, and of equals the first by `compare`. */
function offer<T>(top: { value: T; count: number }[], value: T, count: number, compare: (a: T, b: T) => number): void {
  const isAhead = (other: (typeof top)[number]) => (other.count - count || compare(value, other.value)) < 0;
  if (top.length === TOP && !isAhead(top[TOP - 1]!)) return;
  top.splice(
    firstIndex(top.length, (i) => isAhead(top[i]!)),
    0,
    { value, count },
  );
  top.length = Math.min(top.length, TOP);
}

export function profilerOf(column: FieldPath): Profiler {
  const own = column.field.type;
  const isSized = own.kind === 'list' || own.kind === 'map';
  const type: Type = isSized ? { kind: 'int' } : own;
  const collector = /^(struct|unknown)$/.test(type.kind)
    ? undefined
    : /^(string|uuid|fixed|binary|geo|variant)/.test(type.kind)
      ? ofBytes(type)
      : ofNumbers(type);
  let [values, nulls] = [0, 0];
  return {
    add(top) {
      const vector = valuesOf(column, top);
      const { length, valid, offsets } = vector;
      values += length;
      if (own.kind === 'unknown') nulls += length;
      else if (valid) for (let i = 0; i < length; i++) nulls += 1 - valid[i]!;
      collector?.add(
        isSized
          ? fixedVector(
              Int32Array.from({ length }, (_, i) => offsets![i + 1]! - offsets![i]!),
              valid,
            )
          : vector,
      );
    },
    finish: () => ({
      type,
      values,
      nulls,
      distinct: 0,
      singles: 0,
      lower: null,
      upper: null,
      sum: null,
      middle: [],
      top: [],
      bins: [],
      isLogarithmic: false,
      paths: [],
      ...collector?.finish(),
    }),
  };
}

interface Collector {
  add(vector: Vector): void;
  finish(): Partial<Profile>;
}

function ofBytes(type: Type): Collector {
  const tally = new Tally();
  const isVariant = type.kind === 'variant';
  return {
    add: (vector) => tally.add(isVariant ? { ...vector.children![0]!, valid: vector.valid } : vector),
    finish() {
      const top: { value: number; count: number }[] = [];
      const compare = (a: number, b: number) => tally.compare(a, b);
      let [least, greatest, singles] = [0, 0, 0];
      for (let i = 0; i < tally.size; i++) {
        if (compare(i, least) < 0) least = i;
        else if (compare(i, greatest) > 0) greatest = i;
        singles += Number(tally.counts[i] === 1);
        if (top.length < TOP || tally.counts[i]! >= top[TOP - 1]!.count) offer(top, i, tally.counts[i]!, compare);
      }
      const text = stringsOf(tally.values);
      const get = isVariant ? (i: number) => ({ json: text(i), kinds: '' }) : columnOf(type, tally.values).get;
      const hasRange = tally.size > 0 && !isVariant && !type.kind.startsWith('geo');
      return {
        distinct: tally.size,
        singles,
        ...(hasRange && { lower: get(least), upper: get(greatest) }),
        top: top.map(({ value, count }) => ({ value: get(value), count })),
        ...(isVariant && { paths: pathsIn(tally, text) }),
      };
    },
  };
}

/** Such as `$.tags[]: string`, with the number of rows that have it. */
function pathsIn({ size, counts }: Tally, json: (value: number) => string): Profile['paths'] {
  const found = new Map<string, number>();
  const within = (node: unknown, path: string): string[] => {
    if (typeof node !== 'object' || node === null) return [`${path}: ${node === null ? 'null' : typeof node}`];
    const inner = Object.entries(node).flatMap(([key, child]) =>
      within(child, Array.isArray(node) ? `${path}[]` : `${path}.${key}`),
    );
    return inner.length > 0 ? inner : [`${path}: ${Array.isArray(node) ? 'array' : 'object'}`];
  };
  for (let value = 0; value < size; value++)
    for (const path of new Set(within(JSON.parse(json(value)), '$')))
      if (found.has(path) || found.size < MOST_PATHS) found.set(path, (found.get(path) ?? 0) + counts[value]!);
  return [...found].map(([path, count]) => ({ path, count })).sort((a, b) => b.count - a.count);
}

type Sortable = Uint8Array | Int32Array | Float32Array | Float64Array | BigInt64Array;

const ARRAYS = { boolean: Uint8Array, int: Int32Array, date: Int32Array, float: Float32Array, double: Float64Array };

function ofNumbers(type: Type): Collector {
  const Kind = (type.kind in ARRAYS ? ARRAYS[type.kind as keyof typeof ARRAYS] : BigInt64Array) as typeof Int32Array;
  const wide: bigint[] | undefined = type.kind === 'decimal' && type.precision > 18 ? [] : undefined;
  // A narrow decimal's value lies in the first of its two words.
  const stride = type.kind === 'decimal' ? 2 : 1;
  const parts: Int32Array[] = [];
  return {
    add(vector) {
      const { length, valid } = vector;
      if (wide) {
        const { get } = columnOf(type, vector);
        for (let i = 0; i < length; i++) if (valid?.[i] !== 0) wide.push(get(i) as bigint);
        return;
      }
      const stored = numbersOf(Kind, vector);
      if (!valid && stride === 1) return void parts.push(stored.slice(0, length));
      const part = new Kind(length);
      let count = 0;
      for (let i = 0; i < length; i++) if (valid?.[i] !== 0) part[count++] = stored[stride * i]!;
      parts.push(part.subarray(0, count));
    },
    finish() {
      if (wide)
        return ofSorted(
          type,
          wide.sort((a, b) => (a < b ? -1 : Number(a > b))),
        );
      const all = new Kind(parts.reduce((sum, { length }) => sum + length, 0));
      let at = 0;
      for (const part of parts.splice(0)) {
        all.set(part, at);
        at += part.length;
      }
      return ofSorted(type, (all as Sortable).sort());
    },
  };
}

function ofSorted(type: Type, sorted: ArrayLike<number | bigint>): Partial<Profile> {
  const { length } = sorted;
  // NaN sorts last.
  const real = firstIndex(length, (i) => Number.isNaN(sorted[i]));
  const valueAt = (i: number): Value => (type.kind === 'boolean' ? sorted[i] === 1 : sorted[i]!);
  const top: { value: number; count: number }[] = [];
  const isExact = isNumeric(type) && type.kind !== 'float' && type.kind !== 'double';
  const sum = new Sum();
  let [distinct, singles] = [0, 0];
  for (let from = 0, to = 1; from < length; from = to++) {
    const value = sorted[from]!;
    if (from >= real) to = length;
    else while (to < real && sorted[to] === value) to++;
    const count = to - from;
    distinct++;
    if (count === 1) singles++;
    if (top.length < TOP || count > top[TOP - 1]!.count) offer(top, from, count, (a, b) => a - b);
    if (isNumeric(type)) sum.add(value, count, isExact);
  }
  return {
    distinct,
    singles,
    top: top.map(({ value, count }) => ({ value: valueAt(value), count })),
    sum: isNumeric(type) && length > 0 ? sum.total(isExact) : null,
    ...(real > 0 && { lower: valueAt(0), upper: valueAt(real - 1), middle: [(real - 1) >> 1, real >> 1].map(valueAt) }),
    ...(type.kind !== 'boolean' && binsOf(type, sorted, real)),
  };
}

function binsOf(type: Type, sorted: ArrayLike<number | bigint>, real: number): Pick<Profile, 'bins' | 'isLogarithmic'> {
  const at = (i: number) => Number(sorted[i]);
  const [first, end] = [
    firstIndex(real, (i) => at(i) > Number.NEGATIVE_INFINITY),
    firstIndex(real, (i) => at(i) === Number.POSITIVE_INFINITY),
  ];
  if (first >= end) return { bins: [], isLogarithmic: false };
  const [low, high] = [at(first), at(end - 1)];
  const isLogarithmic = isNumeric(type) && low > 0 && high > 30 * at((first + end) >> 1);
  const scale = isLogarithmic ? Math.log : Number;
  const isWhole = type.kind !== 'float' && type.kind !== 'double' && !isLogarithmic;
  const width = isWhole ? Math.ceil((high - low + 1) / BINS) : scale(high) / BINS - scale(low) / BINS;
  const count = isWhole ? Math.min(BINS, Math.ceil((high - low + 1) / width)) : width > 0 ? BINS : 1;
  const startOf = (bin: number) =>
    bin === count
      ? end
      : bin === 0
        ? first
        : Math.max(
            first,
            firstIndex(end, (i) => scale(at(i)) - scale(low) >= bin * width),
          );
  const bins = Array.from({ length: count }, (_, bin) => {
    const [from, to] = [startOf(bin), startOf(bin + 1)];
    return from < to
      ? { lower: sorted[from]!, upper: sorted[to - 1]!, count: to - from }
      : { lower: null, upper: null, count: 0 };
  });
  return { bins, isLogarithmic };
}
