/** Packed rows to Arrow's stream format, which DuckDB and the Parquet writer take. */
import * as arrow from 'apache-arrow';
import { fromHex } from '../../base/bytes.ts';
import { numbersOf, type Vector } from '../../formats/vector.ts';
import { columnOf, pack, structOf } from '../read/packing.ts';
import { valueText } from '../spec/format.ts';
import type { Field, Type } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';

export interface EncodeOptions {
  /** Whether instants say that they are UTC. DuckDB has no zones without its ICU extension. */
  zoned?: boolean;
  /** For a table's data file: fields have their ids and may be required, and uuids and fixed bytes have their size. */
  stored?: boolean;
}

const TEXT = { kind: 'string' } as const;
const strictDecoder = new TextDecoder('utf-8', { fatal: true });

/** `rows` is a struct of `fields`. Variants go as JSON, and uuids and geometries as their text. */
export function encodeBatch(fields: Field[], rows: Vector, options: EncodeOptions = {}): Uint8Array {
  const data = structData(fields, rows, options);
  const batch = new arrow.RecordBatch(new arrow.Schema(data.type.children), data);
  return arrow.tableToIPC(new arrow.Table(batch), 'stream');
}

/** A source's rows, packed. One that has them so spares making its values. */
export async function* packedRows(source: {
  fields: Field[];
  batches: AsyncIterable<Value[][]> | Iterable<Value[][]>;
  packed?: AsyncIterable<Vector> | undefined;
}): AsyncGenerator<Vector> {
  if (source.packed) return yield* source.packed;
  for await (const rows of source.batches) yield pack(structOf(source.fields), rows);
}

export const noRows = (fields: Field[]): Vector => pack(structOf(fields), []);

function bitsOf(flags: Uint8Array): Uint8Array {
  const bitmap = new Uint8Array((flags.length + 7) >> 3);
  // A null's byte may hold anything, which must not spill into the bits beside it.
  for (let i = 0; i < flags.length; i++) if (flags[i] !== 0) bitmap[i >> 3]! |= 1 << (i & 7);
  return bitmap;
}

// Arrow's builders need `eval`, which the page forbids, and round 64-bit times, so the buffers come ready made.
function dataOf<T extends arrow.DataType>(type: T, vector: Vector, values?: ArrayBufferView, children?: arrow.Data[]) {
  const { length, valid, offsets } = vector;
  return new arrow.Data(type, 0, length, valid ? -1 : 0, [offsets, values, valid && bitsOf(valid)] as never, children);
}

function arrowField({ id, name, required }: Field, { type }: arrow.Data, { stored }: EncodeOptions, isKey = false) {
  if (!stored) return new arrow.Field(name, type, !isKey);
  return new arrow.Field(name, type, !required, new Map([['PARQUET:field_id', String(id)]]));
}

function sizedData(type: Type, size: number, vector: Vector): arrow.Data {
  const { get } = columnOf(type, vector);
  const bytes = new Uint8Array(size * vector.length);
  for (let slot = 0; slot < vector.length; slot++) {
    const value = get(slot) as string | Uint8Array | null;
    if (value) bytes.set(typeof value === 'string' ? fromHex(value.replaceAll('-', ''))! : value, size * slot);
  }
  return dataOf(new arrow.FixedSizeBinary(size), { ...vector, offsets: undefined }, bytes);
}

function structData(
  fields: Field[],
  vector: Vector,
  options: EncodeOptions,
  isEntry = false,
): arrow.Data<arrow.Struct> {
  const children = fields.map(({ type }, i) => arrowData(type, vector.children![i]!, options));
  const named = fields.map((field, i) => arrowField(field, children[i]!, options, isEntry && i === 0));
  return dataOf(new arrow.Struct(named), vector, undefined, children);
}

function arrowData(type: Type, vector: Vector, options: EncodeOptions): arrow.Data {
  const ints = (as: arrow.DataType) => dataOf(as, vector, numbersOf(Int32Array, vector));
  const longs = (as: arrow.DataType) => dataOf(as, vector, numbersOf(BigInt64Array, vector));
  const zone = options.zoned && type.kind.startsWith('timestamptz') ? 'UTC' : undefined;
  if (options.stored && type.kind === 'uuid') return sizedData(type, 16, vector);
  if (options.stored && type.kind === 'fixed') return sizedData(type, type.length, vector);
  switch (type.kind) {
    case 'boolean':
      return dataOf(new arrow.Bool(), vector, bitsOf(vector.bytes!));
    case 'int':
      return ints(new arrow.Int32());
    case 'date':
      return ints(new arrow.DateDay());
    case 'float':
      return dataOf(new arrow.Float32(), vector, numbersOf(Float32Array, vector));
    case 'double':
      return dataOf(new arrow.Float64(), vector, numbersOf(Float64Array, vector));
    case 'long':
      return longs(new arrow.Int64());
    case 'time':
      return longs(new arrow.TimeMicrosecond());
    case 'timestamp':
    case 'timestamptz':
      return longs(new arrow.TimestampMicrosecond(zone));
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return longs(new arrow.TimestampNanosecond(zone));
    case 'decimal':
      return dataOf(new arrow.Decimal(type.scale, type.precision, 128), vector, numbersOf(Uint32Array, vector));
    case 'fixed':
    case 'binary':
      return dataOf(new arrow.Binary(), vector, vector.bytes);
    case 'list': {
      const items = arrowData(type.element.type, vector.children![0]!, options);
      return dataOf(
        new arrow.List(arrowField({ ...type.element, name: 'element' }, items, options)),
        vector,
        undefined,
        [items],
      );
    }
    case 'map': {
      const items = structData([type.key, type.value], vector.children![0]!, options, true);
      return dataOf(new arrow.Map_(new arrow.Field('key_value', items.type, false)), vector, undefined, [items]);
    }
    default: {
      // Neither DuckDB nor Parquet has a struct without fields, so that too goes as text.
      if (type.kind === 'struct' && type.fields.length > 0) return structData(type.fields, vector, options);
      const text = (type.kind === 'string' || type.kind === 'uuid') && isUtf8(vector) ? vector : textsOf(type, vector);
      return dataOf(new arrow.Utf8(), text, text.bytes);
    }
  }
}

/** Both readers refuse a whole batch for one string that is not UTF-8. */
function isUtf8({ bytes, offsets }: Vector): boolean {
  for (const start of offsets!) if (start < bytes!.length && (bytes![start]! & 0xc0) === 0x80) return false;
  try {
    strictDecoder.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

function textsOf(type: Type, vector: Vector): Vector {
  const { get } = columnOf(type, vector);
  const values = Array.from({ length: vector.length }, (_, slot) => get(slot));
  return pack(
    TEXT,
    values.map((value) => (value === null ? null : valueText(type, value))),
  );
}
