/** One column's exact figures over a diff's rows, and the distributions of the values that went and that came. */
import { numbersOf, type Vector } from '../../formats/vector.ts';
import { KIND } from '../diff/side.ts';
import { VERSIONS, type Version } from '../diff/versions.ts';
import { isFloating } from '../expr/order.ts';
import { Sum } from '../profile/sum.ts';
import { columnOf } from '../read/packing.ts';
import { isNumeric, type Type } from '../spec/types.ts';
import { type Value } from '../spec/values.ts';
import { type ChangeBatch, getterIn, type Member, vectorIn } from './changed-rows.ts';

/** Counts of old and of new values: in even bins from `lower` to `upper`, or for each of `values` and then the rest. */
export type Distribution = Record<Version, number[]> &
  ({ lower: Value; upper: Value; isLogarithmic: boolean } | { values: Value[] });

const BINS = 20;
const VALUES = 5;
const ONLY = { before: KIND.deleted, after: KIND.inserted };

export class Totals {
  readonly member: Member;
  updated = 0;
  nullDelta = 0;
  insertedNulls = 0;
  /** Whether an update goes from or to null. */
  hasNullUpdates = false;
  distribution: Distribution | undefined;
  readonly #type: Type;
  readonly #isMeasured: boolean;
  readonly #sum = new Sum();
  #range: { at: number; value: Value }[] = [];
  #binOf: ((vector: Vector) => (slot: number) => number) | undefined;

  constructor(member: Member) {
    this.member = member;
    this.#type = member.field.type;
    this.#isMeasured = isNumeric(this.#type) || /^(date|time)/.test(this.#type.kind);
  }

  /** The new side's sum less the old's. */
  get sumDelta(): number | bigint | null {
    return isNumeric(this.#type) ? this.#sum.total(!isFloating(this.#type)) : null;
  }

  add(batch: ChangeBatch, updates: Uint8Array | undefined): void {
    const { kinds } = batch;
    const [old, current] = VERSIONS.map((side) => vectorIn(batch[side], this.member)) as [Vector, Vector];
    const isUnknown = this.#type.kind === 'unknown';
    for (let slot = 0; slot < kinds.length; slot++) {
      const isNull = kinds[slot] !== KIND.deleted && (isUnknown || current.valid?.[slot] === 0);
      const wasNull = kinds[slot] !== KIND.inserted && (isUnknown || old.valid?.[slot] === 0);
      this.nullDelta += Number(isNull) - Number(wasNull);
      if (isNull && kinds[slot] === KIND.inserted) this.insertedNulls++;
      if (!updates?.[slot]) continue;
      this.updated++;
      this.hasNullUpdates ||= isNull || wasNull;
    }
    if (isFloating(this.#type)) this.#addFloats(old, current);
    else if (isNumeric(this.#type)) this.#sum.add(exactSum(current) - exactSum(old), 1, true);
    if (!this.#isMeasured) return;
    this.#eachValue(batch, updates, (_, vector) => {
      const [numberAt, { get }] = [approximately(this.#type, vector), columnOf(this.#type, vector)];
      return (slot) => {
        const at = numberAt(slot);
        if (!Number.isFinite(at)) return;
        if (at < (this.#range[0]?.at ?? Infinity)) this.#range[0] = { at, value: get(slot) };
        if (at > (this.#range[1]?.at ?? -Infinity)) this.#range[1] = { at, value: get(slot) };
      };
    });
  }

  /** After the first pass: settles on bins or values, for `count` to fill in the second. */
  chooseBins(sample: ChangeBatch, updates: Uint8Array | undefined): void {
    const type = this.#type;
    const [lower, upper] = this.#range;
    const zeros = (length: number) => ({
      before: new Array<number>(length).fill(0),
      after: new Array<number>(length).fill(0),
    });
    if (lower && upper) {
      const isLogarithmic = isNumeric(type) && lower.at > 0 && upper.at > 200 * lower.at;
      const scale = isLogarithmic ? Math.log : Number;
      const isWhole = !isFloating(type) && !isLogarithmic;
      const width = isWhole
        ? Math.ceil((upper.at - lower.at + 1) / BINS)
        : scale(upper.at) / BINS - scale(lower.at) / BINS;
      const bins = isWhole ? Math.min(BINS, Math.ceil((upper.at - lower.at + 1) / width)) : width > 0 ? BINS : 1;
      this.distribution = { ...zeros(bins), lower: lower.value, upper: upper.value, isLogarithmic };
      this.#binOf = (vector) => {
        const numberAt = approximately(type, vector);
        return (slot) => {
          const at = numberAt(slot);
          return Number.isFinite(at) ? Math.min(bins - 1, Math.floor((scale(at) - scale(lower.at)) / width) || 0) : -1;
        };
      };
    } else if (/^(string|boolean)$/.test(type.kind)) {
      const seen = new Map<Value, number>();
      this.#eachValue(sample, updates, (side) => {
        const get = getterIn(sample[side], this.member);
        return (slot) => void seen.set(get(slot), (seen.get(get(slot)) ?? 0) + 1);
      });
      const top = [...seen].sort((a, b) => b[1] - a[1]).slice(0, VALUES);
      const total = (some: Iterable<[Value, number]>) => [...some].reduce((sum, [, count]) => sum + count, 0);
      if (total(top) <= total(seen) / 4) return;
      const values = top.map(([value]) => value);
      this.distribution = { ...zeros(values.length + Number(seen.size > VALUES)), values };
      this.#binOf = (vector) => {
        const { get } = columnOf(type, vector);
        return (slot) => (values.indexOf(get(slot)) + 1 || values.length + 1) - 1;
      };
    }
  }

  count(batch: ChangeBatch, updates: Uint8Array | undefined): void {
    if (!this.#binOf) return;
    this.#eachValue(batch, updates, (side, vector) => {
      const [binOf, counts] = [this.#binOf!(vector), this.distribution![side]];
      return (slot) => {
        const bin = binOf(slot);
        if (bin >= 0) counts[bin] = (counts[bin] ?? 0) + 1;
      };
    });
  }

  /** Visits the values, other than nulls, that were deleted, inserted or changed. */
  #eachValue(
    batch: ChangeBatch,
    updates: Uint8Array | undefined,
    visitor: (side: Version, vector: Vector) => (slot: number) => void,
  ): void {
    for (const side of VERSIONS) {
      if (!updates && !batch.kinds.includes(ONLY[side])) continue;
      const vector = vectorIn(batch[side], this.member);
      const visit = visitor(side, vector);
      for (let slot = 0; slot < batch.kinds.length; slot++)
        if ((updates?.[slot] || batch.kinds[slot] === ONLY[side]) && vector.valid?.[slot] !== 0) visit(slot);
    }
  }

  /** Equal pairs are left out, so that a NaN that stayed does not spoil the sum. */
  #addFloats(old: Vector, current: Vector): void {
    const [was, is] = [old, current].map((vector) => columnOf(this.#type, vector).get);
    for (let slot = 0; slot < old.length; slot++) {
      const [a, b] = [(was!(slot) ?? 0) as number, (is!(slot) ?? 0) as number];
      if (Object.is(a, b)) continue;
      this.#sum.add(b, 1, false);
      this.#sum.add(-a, 1, false);
    }
  }
}

/** Sums each 32-bit word of the values by itself, which doubles do exactly for up to 2^21 of them. */
function exactSum(vector: Vector): bigint {
  const { length, valid } = vector;
  const [words, count] = [numbersOf(Int32Array, vector), vector.width! / 4];
  let total = 0n;
  for (let from = 0; from < length; from += 2 ** 20) {
    for (let word = 0; word < count; word++) {
      let sum = 0;
      for (let slot = from; slot < Math.min(length, from + 2 ** 20); slot++)
        if (valid?.[slot] !== 0)
          sum += word === count - 1 ? words[slot * count + word]! : words[slot * count + word]! >>> 0;
      total += BigInt(sum) << BigInt(32 * word);
    }
  }
  return total;
}

/** Near enough to choose a bin, without making a bigint of each value. */
function approximately(type: Type, vector: Vector): (slot: number) => number {
  if (isFloating(type)) return columnOf(type, vector).get as (slot: number) => number;
  const [words, count] = [numbersOf(Int32Array, vector), vector.width! / 4];
  return (slot) => {
    let value = words[slot * count + count - 1]!;
    for (let word = count - 2; word >= 0; word--) value = value * 2 ** 32 + (words[slot * count + word]! >>> 0);
    return value;
  };
}
