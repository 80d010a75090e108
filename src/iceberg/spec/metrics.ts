/**
 * The statistics in a manifest's entries. They are most of its bytes, and a question needs those of a few columns, so
 * `manifest-columns.ts` only notes where each entry's maps begin. This walks the maps on demand: for one column across
 * all entries, to prune with, or for all columns of one entry, to show.
 */
import { damaged } from '../../base/damage.ts';
import { Cursor } from '../../formats/avro/cursor.ts';
import { type AvroType, unwrap } from '../../formats/avro/schema.ts';
import { presenceOf, skipperOf } from '../../formats/avro/skip.ts';
import { type EntryColumns, type Located, type MetricName, readNumbers } from './manifest-columns.ts';
import { decodeEnd } from './single-value.ts';
import type { End } from './string-bound.ts';
import type { Field, Type } from './types.ts';
import type { Value } from './values.ts';

/** One column's statistics for every entry of a manifest. An absent count is -1 and an absent bound null. */
export interface ColumnMetrics {
  valueCounts: Float64Array;
  nullCounts: Float64Array;
  nanCounts: Float64Array;
  lowerBounds: ArrayLike<Value>;
  upperBounds: ArrayLike<Value>;
}

export function bytesOfMetrics({ valueCounts, lowerBounds }: ColumnMetrics): number {
  return (Array.isArray(lowerBounds) ? 104 : 40) * valueCounts.length + 1024;
}

/** The types whose bounds are little-endian numbers, as these arrays hold them. */
const PACKED: Partial<Record<Type['kind'], typeof Int32Array | typeof BigInt64Array | typeof Float64Array>> = {
  int: Int32Array,
  date: Int32Array,
  long: BigInt64Array,
  time: BigInt64Array,
  timestamp: BigInt64Array,
  timestamptz: BigInt64Array,
  timestamp_ns: BigInt64Array,
  timestamptz_ns: BigInt64Array,
  double: Float64Array,
};

/** What one entry records beyond its `DataFile`. Maps are by field id, and undefined where the entry has null. */
export interface EntryDetails {
  columnSizes: Map<number, number> | undefined;
  valueCounts: Map<number, number> | undefined;
  nullCounts: Map<number, number> | undefined;
  nanCounts: Map<number, number> | undefined;
  lowerBounds: Map<number, Uint8Array> | undefined;
  upperBounds: Map<number, Uint8Array> | undefined;
  splitOffsets: number[] | undefined;
  keyMetadata: Uint8Array | undefined;
}

/** Steps through a map, calling `wanted` with the cursor at each value. It stops there, and says so, on true. */
type MapWalk = (cursor: Cursor, wanted: (key: number) => boolean) => boolean;

function pairOf(array: AvroType) {
  const pair = array.kind === 'array' ? unwrap(array.items) : undefined;
  const [key, value] = pair?.kind === 'record' && pair.fields.length === 2 ? pair.fields : [];
  if (array.kind !== 'array' || !key || !value || key.name === 'value') {
    return damaged('corrupt', 'statistics are not an array of keys and values');
  }
  return { item: array.items, key: key.type, value: value.type };
}

function mapWalk(array: AvroType): MapWalk {
  const { item, key, value } = pairOf(array);
  const [hasPair, hasKey, hasValue] = [presenceOf(item), presenceOf(key), presenceOf(value)];
  const skipValue = skipperOf(unwrap(value));
  return (cursor, wanted) => {
    for (let count = cursor.blockCount(); count > 0; count = cursor.blockCount()) {
      while (count-- > 0) {
        if (!hasPair(cursor)) continue;
        const id = hasKey(cursor) ? cursor.number() : -1;
        if (!hasValue(cursor)) continue;
        if (wanted(id)) return true;
        skipValue(cursor);
      }
    }
    return false;
  };
}

/** `mapWalk` to one key, for the shape that nearly every writer uses. */
function seekPlain(cursor: Cursor, id: number, holdsBytes: boolean): boolean {
  for (let count = cursor.blockCount(); count > 0; count = cursor.blockCount()) {
    while (count-- > 0) {
      if (cursor.number() === id) return true;
      if (holdsBytes) cursor.skip(cursor.number());
      else cursor.skipNumber();
    }
  }
  return false;
}

const isPlain = ({ item, key, value }: ReturnType<typeof pairOf>) =>
  item.kind === 'record' && key.kind === 'int' && (value.kind === 'bytes' || value.kind === 'long');

/** A function that moves the cursor from the start of a map to the value of `id`, if there is one. */
function seekerOf(array: AvroType, id: number): (cursor: Cursor) => boolean {
  const pair = pairOf(array);
  const holdsBytes = pair.value.kind === 'bytes';
  if (isPlain(pair)) return (cursor) => seekPlain(cursor, id, holdsBytes);
  const walk = mapWalk(array);
  return (cursor) => walk(cursor, (found) => found === id);
}

export function decodeColumnMetrics(body: Uint8Array, entries: EntryColumns, field: Field): ColumnMetrics {
  const cursor = new Cursor(body);
  const counts = (name: MetricName): Float64Array => {
    const values = new Float64Array(entries.count).fill(-1);
    const isAt = finderOf(entries.located[name], cursor, field.id);
    for (let i = 0; i < values.length; i++) if (isAt(i)) values[i] = cursor.number();
    return values;
  };
  const bounds = (end: End): ArrayLike<Value> => {
    const isAt = finderOf(entries.located[`${end}_bounds`], cursor, field.id);
    const packed = packedBounds(field.type, entries.count, cursor, isAt);
    if (packed) return packed;
    const values = new Array<Value>(entries.count).fill(null);
    for (let i = 0; i < values.length; i++) if (isAt(i)) values[i] = decodeEnd(field.type, cursor.binary(), end);
    return values;
  };
  return {
    valueCounts: counts('value_counts'),
    nullCounts: counts('null_value_counts'),
    nanCounts: counts('nan_value_counts'),
    lowerBounds: bounds('lower'),
    upperBounds: bounds('upper'),
  };
}

/** Bounds without an object for each, where every entry has one of the type's own width. */
function packedBounds(type: Type, count: number, cursor: Cursor, isAt: (entry: number) => boolean) {
  const Packed = PACKED[type.kind];
  if (!Packed) return undefined;
  const width = Packed.BYTES_PER_ELEMENT;
  const words = new Int32Array((count * width) / 4);
  for (let entry = 0, word = 0; entry < count; entry++) {
    if (!isAt(entry) || cursor.number() !== width) return undefined;
    for (let at = cursor.skip(width); at < cursor.pos; at += 4) words[word++] = cursor.view.getInt32(at, true);
  }
  return new Packed(words.buffer);
}

/** A function that moves the cursor to an entry's statistic for `id`, and says whether it has one. */
function finderOf(located: Located | undefined, cursor: Cursor, id: number): (entry: number) => boolean {
  if (!located) return () => false;
  const seek = seekerOf(located.type, id);
  return (entry) => {
    cursor.pos = located.offsets[entry]!;
    return cursor.pos !== 0 && seek(cursor);
  };
}

function visitPlainBytes(cursor: Cursor, visit: (id: number, cursor: Cursor) => void): void {
  for (let count = cursor.blockCount(); count > 0; count = cursor.blockCount()) {
    while (count-- > 0) {
      const id = cursor.number();
      const { pos } = cursor;
      visit(id, cursor);
      cursor.pos = pos;
      cursor.skip(cursor.number());
    }
  }
}

/** A function that calls `visit` for each column of one entry's statistic, with the cursor at its value. */
export function metricVisitor(body: Uint8Array, { located }: EntryColumns, name: MetricName) {
  const [own, cursor] = [located[name], new Cursor(body)];
  const walk = own && mapWalk(own.type);
  const isPlainBytes = own && isPlain(pairOf(own.type)) && pairOf(own.type).value.kind === 'bytes';
  return (entry: number, visit: (id: number, cursor: Cursor) => void): void => {
    cursor.pos = own?.offsets[entry] ?? 0;
    if (cursor.pos === 0) return;
    if (isPlainBytes) return visitPlainBytes(cursor, visit);
    walk!(cursor, (id) => {
      const { pos } = cursor;
      visit(id, cursor);
      cursor.pos = pos;
      return false;
    });
  };
}

/** `metricVisitor` for a count, which it writes to `into` at the column's `places[id]`, where that is set. */
export function countReader(
  body: Uint8Array,
  entries: EntryColumns,
  name: MetricName,
  places: number[],
  into: Float64Array,
) {
  const [own, cursor] = [entries.located[name], new Cursor(body)];
  const each = metricVisitor(body, entries, name);
  if (!own || !isPlain(pairOf(own.type)))
    return (entry: number) => each(entry, (id, at) => places[id] !== undefined && (into[places[id]] = at.number()));
  return (entry: number): void => {
    cursor.pos = own.offsets[entry]!;
    if (cursor.pos === 0) return;
    for (let count = cursor.blockCount(); count > 0; count = cursor.blockCount()) {
      while (count-- > 0) {
        const place = places[cursor.number()];
        const figure = cursor.number();
        if (place !== undefined) into[place] = figure;
      }
    }
  };
}

/** For each entry, the bytes of these columns together; -1 where it records no column's size. */
export function decodeColumnSizes(body: Uint8Array, entries: EntryColumns, ids: Set<number>): Float64Array {
  const sizes = new Float64Array(entries.count).fill(-1);
  const each = metricVisitor(body, entries, 'column_sizes');
  for (let entry = 0; entry < sizes.length; entry++)
    each(entry, (id, cursor) => (sizes[entry] = Math.max(sizes[entry]!, 0) + (ids.has(id) ? cursor.number() : 0)));
  return sizes;
}

export function decodeEntryDetails(body: Uint8Array, { located }: EntryColumns, entry: number): EntryDetails {
  const at = <T>(field: Located | undefined, read: (cursor: Cursor, type: AvroType) => T): T | undefined => {
    const offset = field?.offsets[entry];
    return field && offset ? read(new Cursor(body, offset), field.type) : undefined;
  };
  const mapOf = <T>(name: MetricName, read: (cursor: Cursor) => T) =>
    at(located[name], (cursor, type) => {
      const map = new Map<number, T>();
      mapWalk(type)(cursor, (id) => {
        const start = cursor.pos;
        map.set(id, read(cursor));
        cursor.pos = start;
        return false;
      });
      return map;
    });
  const count = (cursor: Cursor) => cursor.number();
  const bytes = (cursor: Cursor) => cursor.binary().slice();
  return {
    columnSizes: mapOf('column_sizes', count),
    valueCounts: mapOf('value_counts', count),
    nullCounts: mapOf('null_value_counts', count),
    nanCounts: mapOf('nan_value_counts', count),
    lowerBounds: mapOf('lower_bounds', bytes),
    upperBounds: mapOf('upper_bounds', bytes),
    splitOffsets: at(located.split_offsets, readNumbers),
    keyMetadata: at(located.key_metadata, bytes),
  };
}
