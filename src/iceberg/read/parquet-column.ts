/**
 * Reads a decoded Parquet column as an Iceberg type. The two may differ, after a type promotion or in a file that
 * another system wrote. Each column gets a getter, which converts one value. Where the stored bytes already have the
 * layout of `packing.ts`, they are also passed on whole.
 */
import { decodeUtf8, formatUuid, signedBigEndian, viewOf } from '../../base/bytes.ts';
import { floorDiv, NANOS_PER_DAY } from '../../base/calendar.ts';
import { damaged } from '../../base/damage.ts';
import { rescale } from '../../base/numbers.ts';
import { annotationName, type ParquetNode, type PhysicalType } from '../../formats/parquet/schema.ts';
import { numbersOf, stringsOf, type Vector } from '../../formats/vector.ts';
import { type PrimitiveType, typeName } from '../spec/types.ts';
import { nanosPerUnit, type Value } from '../spec/values.ts';
import type { Column } from './batch.ts';

type Getter<T extends Value = Value> = (slot: number) => T;

const UNIT_NANOS = { MILLIS: 1_000_000n, MICROS: 1000n, NANOS: 1n };
const JULIAN_DAY_OF_EPOCH = 2_440_588;

/** The Iceberg type that a leaf's annotation stands for. */
export function naturalType({ physical, annotation, width }: ParquetNode): PrimitiveType {
  switch (annotation?.kind) {
    case 'DECIMAL':
      return { kind: 'decimal', precision: annotation.precision, scale: annotation.scale };
    case 'TIMESTAMP':
      return { kind: `timestamp${annotation.utc ? 'tz' : ''}${annotation.unit === 'NANOS' ? '_ns' : ''}` };
    case 'TIME':
      return { kind: 'time' };
    case 'DATE':
      return { kind: 'date' };
    case 'FLOAT16':
      return { kind: 'float' };
    case 'UUID':
      return { kind: 'uuid' };
    case 'STRING':
    case 'ENUM':
    case 'JSON':
      return { kind: 'string' };
    case 'INT':
      return { kind: annotation.bits < 32 || (annotation.bits === 32 && annotation.signed) ? 'int' : 'long' };
    default:
      if (physical === 'FIXED_LEN_BYTE_ARRAY') return { kind: 'fixed', length: width };
      return { kind: PLAIN_KINDS[physical ?? 'BYTE_ARRAY'] };
  }
}

const PLAIN_KINDS = {
  BOOLEAN: 'boolean',
  INT32: 'int',
  INT64: 'long',
  INT96: 'timestamptz',
  FLOAT: 'float',
  DOUBLE: 'double',
  BYTE_ARRAY: 'binary',
} as const;

/** A leaf's values as `type`, which may be a promotion of what was written, or the type from before one. */
export function parquetColumn(leaf: ParquetNode, vector: Vector, type: PrimitiveType): Column {
  const stored = getterOf(leaf, vector, type);
  if (!stored) {
    const written = leaf.annotation ? annotationName(leaf.annotation) : leaf.physical;
    damaged('mismatch', `${leaf.path.join('.')} holds ${written}, which cannot be read as ${typeName(type)}`);
  }
  const { valid } = vector;
  const get: Getter = valid ? (slot) => (valid[slot] ? stored(slot) : null) : stored;
  return { get, packed: packerOf(leaf, vector, type) };
}

/** Undefined where stored values must be converted one by one. */
function packerOf(leaf: ParquetNode, vector: Vector, type: PrimitiveType): Column['packed'] {
  const written = naturalType(leaf);
  if (leaf.annotation?.kind === 'UNKNOWN' || isUnsigned(leaf)) return undefined;
  if (type.kind === 'decimal' && written.kind === 'decimal')
    return written.scale === type.scale && leaf.width <= 16 ? () => decimalVector(leaf, vector) : undefined;
  const unit = leaf.annotation && 'unit' in leaf.annotation ? UNIT_NANOS[leaf.annotation.unit] : undefined;
  const isSameUnit = type.kind === 'long' || (unit ?? nanosPerUnit(type)) === nanosPerUnit(type);
  return STORED_AS[leaf.physical!]?.test(type.kind) && isSameUnit ? () => vector : undefined;
}

/** The types that are packed just as each physical type stores them. */
const STORED_AS: Partial<Record<PhysicalType, RegExp>> = {
  BOOLEAN: /^boolean$/,
  INT32: /^(int|date)$/,
  INT64: /^(long|time.*)$/,
  FLOAT: /^float$/,
  DOUBLE: /^double$/,
  BYTE_ARRAY: /^(string|fixed|binary|geometry|geography)$/,
};

/** Widens two's complement integers to 16 bytes. Numbers are stored little-endian, and byte arrays big-endian. */
function decimalVector({ physical, width }: ParquetNode, { length, valid, bytes, offsets }: Vector): Vector {
  const wide = new Uint8Array(16 * length);
  const isNumber = physical === 'INT32' || physical === 'INT64';
  for (let slot = 0; slot < length; slot++) {
    const start = offsets ? offsets[slot]! : slot * width;
    const size = offsets ? offsets[slot + 1]! - start : width;
    let byte = 0;
    for (let i = 0; i < 16; i++) {
      byte = i < size ? bytes![isNumber ? start + i : start + size - 1 - i]! : byte & 0x80 ? 0xff : 0;
      wide[16 * slot + i] = byte;
    }
  }
  return { length, valid, bytes: wide, width: 16 };
}

const isUnsigned = ({ annotation }: ParquetNode): boolean => annotation?.kind === 'INT' && !annotation.signed;

function getterOf(leaf: ParquetNode, vector: Vector, type: PrimitiveType): Getter | undefined {
  const { physical, annotation } = leaf;
  const values = numbersIn(leaf, vector);
  if (annotation?.kind === 'UNKNOWN') return () => null;
  const bytes = bytesOf(leaf, vector);
  const isDecimal = annotation?.kind === 'DECIMAL';
  const integer = integersOf(leaf, vector) ?? (isDecimal && bytes ? wideIntegersOf(leaf, vector, bytes) : undefined);
  // A decimal without a fraction is as good as an integer; no other reading of one is.
  const isWhole = isDecimal && annotation.scale === 0 && (type.kind === 'int' || type.kind === 'long');
  if (isDecimal && type.kind !== 'decimal' && !isWhole) return undefined;
  switch (type.kind) {
    case 'boolean':
      return physical === 'BOOLEAN' ? (slot) => vector.bytes![slot] !== 0 : undefined;
    case 'int':
      if (values instanceof Int32Array && !isUnsigned(leaf)) return (slot) => values[slot]!;
      return integer && ((slot) => Number(integer(slot)));
    case 'long':
      return integer;
    case 'float':
    case 'double':
      if (annotation?.kind === 'FLOAT16' && leaf.width === 2) return halvesOf(viewOf(vector.bytes!));
      return values instanceof Float64Array || values instanceof Float32Array ? (slot) => values[slot]! : undefined;
    case 'decimal':
      return integer && decimalsOf(leaf, integer, type.scale);
    case 'date': {
      if (values instanceof Int32Array) return (slot) => values[slot]!;
      const days = annotation?.kind === 'TIMESTAMP' ? timesOf(leaf, vector, NANOS_PER_DAY) : undefined;
      return days && ((slot) => Number(days(slot)));
    }
    case 'time':
    case 'timestamp':
    case 'timestamptz':
    case 'timestamp_ns':
    case 'timestamptz_ns':
      return timesOf(leaf, vector, nanosPerUnit(type));
    case 'string':
      if (physical === 'BYTE_ARRAY') return stringsOf(vector);
      return bytes && ((slot) => (annotation?.kind === 'UUID' ? formatUuid : decodeUtf8)(bytes(slot)));
    case 'uuid':
      if (leaf.width === 16) return bytes && ((slot) => formatUuid(bytes(slot)));
      return annotation?.kind === 'STRING' ? bytes && ((slot) => decodeUtf8(bytes(slot)).toLowerCase()) : undefined;
    case 'fixed':
    case 'binary':
    case 'geometry':
    case 'geography':
      // A copy, so that a kept value does not keep its whole batch.
      return bytes && ((slot) => bytes(slot).slice());
    default:
      return undefined;
  }
}

function numbersIn({ physical }: ParquetNode, vector: Vector) {
  if (physical === 'INT32') return numbersOf(Int32Array, vector);
  if (physical === 'INT64') return numbersOf(BigInt64Array, vector);
  if (physical === 'FLOAT') return numbersOf(Float32Array, vector);
  return physical === 'DOUBLE' ? numbersOf(Float64Array, vector) : undefined;
}

/** IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction. */
const halvesOf = (view: DataView) => (slot: number) => {
  const bits = view.getUint16(2 * slot, true);
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const finite = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  const size = exponent < 31 ? finite : fraction === 0 ? Number.POSITIVE_INFINITY : Number.NaN;
  return bits >> 15 ? -size : size;
};

function integersOf(leaf: ParquetNode, vector: Vector): Getter<bigint> | undefined {
  const values = numbersIn(leaf, vector);
  const unsigned = isUnsigned(leaf);
  if (values instanceof BigInt64Array)
    return unsigned ? (slot) => BigInt.asUintN(64, values[slot]!) : (slot) => values[slot]!;
  if (values instanceof Int32Array) return (slot) => BigInt(unsigned ? values[slot]! >>> 0 : values[slot]!);
  return undefined;
}

function bytesOf({ physical, width }: ParquetNode, vector: Vector): Getter<Uint8Array> | undefined {
  const [bytes, offsets] = [vector.bytes!, vector.offsets];
  if (physical === 'BYTE_ARRAY') return (slot) => bytes.subarray(offsets![slot], offsets![slot + 1]);
  return physical === 'FIXED_LEN_BYTE_ARRAY' ? (slot) => bytes.subarray(slot * width, (slot + 1) * width) : undefined;
}

/** Big-endian integers. Most wide decimals hold small numbers, and those are read in one step. */
function wideIntegersOf({ width }: ParquetNode, vector: Vector, bytes: Getter<Uint8Array>): Getter<bigint> {
  const view = viewOf(vector.bytes!);
  if (width < 8) return (slot) => signedBigEndian(bytes(slot));
  return (slot) => {
    const low = (slot + 1) * width - 8;
    const sign = view.getInt8(low) >> 7;
    for (let at = slot * width; at < low; at++) if (view.getInt8(at) !== sign) return signedBigEndian(bytes(slot));
    return view.getBigInt64(low);
  };
}

function decimalsOf({ annotation }: ParquetNode, unscaled: Getter<bigint>, scale: number): Getter | undefined {
  // A bare integer may or may not be unscaled, unless there is no scale.
  if (annotation?.kind !== 'DECIMAL') return scale === 0 ? unscaled : undefined;
  if (annotation.scale === scale) return unscaled;
  return annotation.scale < scale ? (slot) => rescale(unscaled(slot), annotation.scale, scale)! : undefined;
}

/** Times, in units of `unit` nanoseconds. */
function timesOf(leaf: ParquetNode, vector: Vector, unit: bigint): Getter<bigint> | undefined {
  const { physical, annotation } = leaf;
  if (physical === 'INT96') {
    const view = viewOf(vector.bytes!);
    const midnight = (slot: number) => BigInt(view.getInt32(12 * slot + 8, true) - JULIAN_DAY_OF_EPOCH) * NANOS_PER_DAY;
    const time = (slot: number) => floorDiv(midnight(slot) + view.getBigInt64(12 * slot, true), unit);
    // Spark's microseconds overflow on their way to a Julian day after the year 287,000, and wrapping undoes that.
    return unit === 1000n ? (slot) => BigInt.asIntN(64, time(slot)) : time;
  }
  const integer = integersOf(leaf, vector);
  const written =
    annotation && 'unit' in annotation ? UNIT_NANOS[annotation.unit] : physical === 'INT32' ? NANOS_PER_DAY : unit;
  return written === unit ? integer : integer && ((slot) => floorDiv(integer(slot) * written, unit));
}
