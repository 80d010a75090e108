import { formatUuid } from '../../base/bytes.ts';
import { floorDiv, NANOS_PER_DAY } from '../../base/calendar.ts';
import { damaged } from '../../base/damage.ts';
import { rescale } from '../../base/numbers.ts';
import type { OrcType } from '../../formats/orc/schema.ts';
import { fixedVector, numbersOf, type Vector } from '../../formats/vector.ts';
import { type PrimitiveType, typeName } from '../spec/types.ts';
import { nanosPerUnit, type Value } from '../spec/values.ts';
import type { Column } from './batch.ts';
import { columnOf } from './packing.ts';

const BYTES = /^(string|fixed|binary|geometry|geography)$/;
const SECONDS_PER_DAY = 86_400;

/** The Iceberg type whose packed layout a column's vector has. Timestamps and unions have none. */
export function naturalType({ kind, precision, scale }: OrcType): PrimitiveType | undefined {
  switch (kind) {
    case 'byte':
    case 'short':
      return { kind: 'int' };
    case 'varchar':
    case 'char':
      return { kind: 'string' };
    case 'decimal':
      return { kind, precision, scale };
    case 'boolean':
    case 'int':
    case 'long':
    case 'float':
    case 'double':
    case 'date':
    case 'string':
    case 'binary':
      return { kind };
    default:
      return undefined;
  }
}

/** A leaf's values as `type`, which may be a promotion of what was written, or the type from before one. */
export function orcColumn(leaf: OrcType, vector: Vector, type: PrimitiveType): Column {
  const written = naturalType(leaf);
  const column = written ? converted(leaf, written, vector, type) : timestampColumn(leaf, vector, type);
  return column ?? damaged('mismatch', `${leaf.name} holds ${leaf.kind}, which cannot be read as ${typeName(type)}`);
}

function converted(leaf: OrcType, written: PrimitiveType, vector: Vector, type: PrimitiveType): Column | undefined {
  const mapped = <T extends Value>(convert: (value: T) => Value): Column => {
    const { get } = columnOf(written, vector);
    return {
      get(slot) {
        const value = get(slot);
        return value === null ? null : convert(value as T);
      },
    };
  };
  if (written.kind === 'decimal' && type.kind === 'decimal' && written.scale !== type.scale)
    return written.scale < type.scale ? mapped((n: bigint) => rescale(n, written.scale, type.scale)!) : undefined;
  // Writers pad a char to its length, and Iceberg Java reads it without the padding.
  if (leaf.kind === 'char' && type.kind === 'string') return mapped(withoutPadding);
  if (written.kind === type.kind || (BYTES.test(written.kind) && BYTES.test(type.kind))) return columnOf(type, vector);
  if (written.kind === 'date' && type.kind.startsWith('timestamp'))
    return mapped((days: number) => (BigInt(days) * NANOS_PER_DAY) / nanosPerUnit(type));
  switch (`${written.kind} as ${type.kind}`) {
    case 'long as time':
      return columnOf(type, vector);
    case 'int as long':
      return mapped<number>(BigInt);
    case 'long as int':
    case 'float as double':
    case 'double as float':
      return mapped(Number);
    case 'binary as uuid': {
      const { offsets, valid, length } = vector;
      for (let slot = 0; slot < length; slot++)
        if (valid?.[slot] !== 0 && offsets![slot + 1]! - offsets![slot]! !== 16) return undefined;
      return mapped(formatUuid);
    }
    case 'string as uuid':
      return mapped((text: string) => text.toLowerCase());
    default:
      return undefined;
  }
}

function withoutPadding(text: string): string {
  let end = text.length;
  while (text[end - 1] === ' ') end--;
  return text.slice(0, end);
}

function timestampColumn(leaf: OrcType, vector: Vector, type: PrimitiveType): Column | undefined {
  const { length, valid } = vector;
  const times = numbersOf(Float64Array, vector);
  if (type.kind === 'date') {
    const dayAt = (slot: number) =>
      Math.floor((times[2 * slot]! + Math.floor(times[2 * slot + 1]! / 1e9)) / SECONDS_PER_DAY);
    return { get: (slot) => (valid?.[slot] === 0 ? null : dayAt(slot)) };
  }
  if (!type.kind.startsWith('timestamp')) return undefined;
  const unit = nanosPerUnit(type);
  const nanosEach = Number(unit);
  const longs = new BigInt64Array(length);
  const halves = new Int32Array(longs.buffer);
  for (let slot = 0; slot < length; slot++) {
    const seconds = times[2 * slot]!;
    const nanos = times[2 * slot + 1]!;
    const near = seconds * (1e9 / nanosEach) + Math.floor(nanos / nanosEach);
    if (Math.abs(near) < 2 ** 52) {
      halves[2 * slot] = near;
      halves[2 * slot + 1] = Math.floor(near / 2 ** 32);
      continue;
    }
    const exact = floorDiv(BigInt(seconds) * 1_000_000_000n + BigInt(nanos), unit);
    longs[slot] = exact;
    if (longs[slot] !== exact) damaged('mismatch', `a value of ${leaf.name} is out of range for ${typeName(type)}`);
  }
  return columnOf(type, fixedVector(longs, valid));
}
