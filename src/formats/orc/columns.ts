/**
 * Turns a column's streams into vectors. Streams hold nothing for a null, nor for the fields of a null struct, so
 * the values are read first and then spread among the nulls.
 *
 * | ORC type                      | Vector                                       |
 * |-------------------------------|----------------------------------------------|
 * | boolean                       | 1 byte                                       |
 * | byte, short, int, date, float | 4 bytes                                      |
 * | long, double                  | 8 bytes                                      |
 * | decimal; timestamps           | 16 bytes: unscaled; as `timestampsOf` says   |
 * | string, varchar, char, binary | Bytes of varying size                        |
 * | struct                        | Its fields                                   |
 * | list; map                     | A list of structs: of element; key and value |
 */
import { damaged } from '../../base/damage.ts';
import { fixedVector, offsetsOf, take, type Vector } from '../vector.ts';
import { readDecimals } from './decimals.ts';
import type { Input } from './input.ts';
import { BooleanRuns, ByteRuns, IntegerRuns } from './runs.ts';
import { type OrcType, typesIn } from './schema.ts';
import type { ColumnLayout, StreamKind, Streams } from './stripe.ts';
import { type Clock, timestampsOf, UTC } from './timestamps.ts';

/** Reads the next `count` slots. */
export type ColumnReader = (count: number) => Vector;

export interface Decoding {
  columns: ColumnLayout[];
  dictionaries: Map<OrcType, Vector>;
  streams: Streams;
  clock(): Clock;
  /** Told of memory before it is taken, and throws if that is too much. */
  spend: (bytes: number) => void;
}

/** The most that a slot takes, apart from a string's bytes and a list's items. */
export const SLOT_BYTES = 16;

const MOST_DICTIONARY_BYTES = 2 ** 29;

export function columnReader(type: OrcType, decoding: Decoding): ColumnReader {
  const values = valueReader(type, decoding);
  const present = decoding.columns[type.column]!.streams.PRESENT && booleansOf(type, 'PRESENT', decoding);
  const nullBytes = SLOT_BYTES * typesIn(type).length;
  return (count) => {
    decoding.spend(SLOT_BYTES * count);
    const valid = present?.read(count);
    if (!valid?.includes(0)) return values(count);
    const slots = new Int32Array(count);
    let found = 0;
    for (let i = 0; i < count; i++) slots[i] = valid[i] ? found++ : -1;
    decoding.spend((nullBytes - SLOT_BYTES) * (count - found));
    const dense = values(found);
    const { offsets } = dense;
    if (!offsets) return take(dense, slots);
    const sizeAt = (i: number) => (valid[i] ? offsets[slots[i]! + 1]! - offsets[slots[i]!]! : 0);
    return { ...dense, length: count, valid, offsets: offsetsOf(count, sizeAt) };
  };
}

function valueReader(type: OrcType, decoding: Decoding): ColumnReader {
  const plain = () => decoding.streams(type, 'DATA').input;
  const integers = (kind: StreamKind, isSigned: boolean) => {
    const { input, skips } = decoding.streams(type, kind);
    const runs = new IntegerRuns(input, decoding.columns[type.column]!.version, isSigned);
    runs.longs(skips[0] ?? 0);
    return runs;
  };
  switch (type.kind) {
    case 'boolean': {
      const data = booleansOf(type, 'DATA', decoding);
      return (count) => fixedVector(data.read(count));
    }
    case 'byte': {
      const { input, skips } = decoding.streams(type, 'DATA');
      const data = bytesOf(input, skips);
      return (count) => fixedVector(new Int32Array(new Int8Array(data.read(count).buffer)));
    }
    case 'short':
    case 'int':
    case 'date': {
      const data = integers('DATA', true);
      return (count) => fixedVector(data.ints(count));
    }
    case 'long': {
      const data = integers('DATA', true);
      return (count) => fixedVector(new BigInt64Array(data.longs(count).buffer));
    }
    case 'float':
    case 'double': {
      const [data, width] = [plain(), type.kind === 'float' ? 4 : 8];
      return (length) => ({ length, bytes: data.take(width * length), width });
    }
    case 'decimal': {
      const [data, scales] = [plain(), integers('SECONDARY', true)];
      return (count) => readDecimals(data, scales.ints(count), type);
    }
    case 'timestamp':
    case 'timestamp_instant': {
      const [seconds, nanos] = [integers('DATA', true), integers('SECONDARY', false)];
      const clock = type.kind === 'timestamp' ? decoding.clock() : UTC;
      return (count) => timestampsOf(seconds.longs(count), nanos.longs(count), clock);
    }
    case 'string':
    case 'varchar':
    case 'char':
    case 'binary': {
      const dictionary = decoding.dictionaries.get(type);
      if (dictionary) return lookups(dictionary, integers('DATA', false), decoding.spend);
      return sizedValues(plain(), integers('LENGTH', false), decoding.spend);
    }
    case 'struct':
      return fieldsOf(type, decoding);
    case 'list':
    case 'map': {
      const [lengths, items] = [integers('LENGTH', false), fieldsOf(type, decoding)];
      return (length) => {
        const sizes = lengths.ints(length);
        decoding.spend(sum(sizes));
        const offsets = offsetsOf(length, (i) => sizes[i]!);
        return { length, offsets, children: [items(offsets[length]!)] };
      };
    }
    case 'union':
      return damaged('mismatch', `${type.name} is a union, for which Iceberg has no type`);
  }
}

function sum(values: Int32Array): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i]!;
  return total;
}

function fieldsOf(type: OrcType, decoding: Decoding): ColumnReader {
  const readers = type.children.map((child) => columnReader(child, decoding));
  return (length) => ({ length, children: readers.map((read) => read(length)) });
}

function bytesOf(input: Input, [skipped = 0]: number[]): ByteRuns {
  const runs = new ByteRuns(input);
  runs.read(skipped);
  return runs;
}

function booleansOf(type: OrcType, kind: StreamKind, { streams }: Decoding): BooleanRuns {
  const { input, skips } = streams(type, kind);
  const runs = new BooleanRuns(bytesOf(input, skips));
  runs.read(skips[1] ?? 0);
  return runs;
}

function sizedValues(data: Input, lengths: IntegerRuns, spend: Decoding['spend']): ColumnReader {
  return (length) => {
    const sizes = lengths.ints(length);
    spend(sum(sizes));
    const offsets = offsetsOf(length, (i) => sizes[i]!);
    return { length, offsets, bytes: data.take(offsets[length]!) };
  };
}

function lookups(dictionary: Vector, indexes: IntegerRuns, spend: Decoding['spend']): ColumnReader {
  const offsets = dictionary.offsets!;
  return (count) => {
    const slots = indexes.ints(count);
    let bytes = 0;
    for (let i = 0; i < count; i++) {
      if (slots[i]! >= dictionary.length) damaged('corrupt', 'a value is not in its dictionary');
      bytes += offsets[slots[i]! + 1]! - offsets[slots[i]!]!;
    }
    spend(bytes);
    return take(dictionary, slots);
  };
}

/** Gives a reader of dictionaries that refuses more than their limit in all. */
export function dictionaryReader(): (layout: ColumnLayout, data: Input, lengths: Input) => Vector {
  let total = 0;
  const spend = (bytes: number) => {
    if ((total += bytes) > MOST_DICTIONARY_BYTES)
      damaged('too-large', `the dictionaries of a stripe hold more than ${MOST_DICTIONARY_BYTES} bytes`);
  };
  return ({ version, dictionarySize = 0 }, data, lengths) => {
    spend(SLOT_BYTES * dictionarySize);
    return sizedValues(data, new IntegerRuns(lengths, version, false), spend)(dictionarySize);
  };
}
