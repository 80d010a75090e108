/**
 * Finds a table's fields in one file, by id at every depth, and builds a reader for each. It sees only a `StoredFile`,
 * so Parquet, ORC and Avro share it. A field's value is its identity partition value if there is one, else the stored
 * column, else its initial default, else null.
 */
import { floorDiv, NANOS_PER_DAY } from '../../base/calendar.ts';
import { damaged, decoding } from '../../base/damage.ts';
import { take } from '../../formats/vector.ts';
import type { GroupMetrics } from '../scan/row-groups.ts';
import type { DataFile } from '../spec/manifest.ts';
import { childrenOf, type Field, isNested, isOrdered, type Type, typeName } from '../spec/types.ts';
import { nanosPerUnit, type Value } from '../spec/values.ts';
import type { Column, GroupRows } from './batch.ts';
import { itemType, listsOf, pack, packColumns, vectorOf } from './packing.ts';
import { leavesOf, type StoredData, type StoredField, type StoredFile, type StoredGroup } from './stored.ts';
import { variantColumn } from './variant-column.ts';

/** How one field is read from one file. */
export interface FieldReader {
  /** The stored columns that it needs. */
  leaves: StoredField[];
  column(data: StoredData, place: GroupRows): Column;
}

type Origin = { stored: StoredField } | { constant: Value };

export function constantReader(type: Type, value: Value): FieldReader {
  const packed = (length: number) => take(pack(type, [value]), new Int32Array(length));
  return { leaves: [], column: () => ({ get: () => value, packed }) };
}

export function constantMetrics(type: Type, value: Value, rows: number): GroupMetrics {
  const isNaN = Number.isNaN(value);
  const bound = isNaN || !isOrdered(type) ? null : value;
  return {
    valueCount: rows,
    nullCount: value === null ? rows : 0,
    nanCount: isNaN ? rows : 0,
    lower: bound,
    upper: bound,
  };
}

export class Projection {
  readonly #file: StoredFile;
  readonly #partition = new Map<number, { type: Type; value: Value }>();

  /** Identity partition values come from `entry`, where one is given. */
  constructor(file: StoredFile, entry?: DataFile) {
    this.#file = file;
    for (const [i, { transform, sourceId, type }] of (entry?.spec.fields ?? []).entries()) {
      if (transform.kind === 'identity' && type.kind !== 'unknown' && !entry?.partition.doubted.includes(i))
        this.#partition.set(sourceId, { type, value: entry?.partition.values[i] ?? null });
    }
  }

  reader(field: Field): FieldReader {
    return this.#namingFile(() => this.#member(field, this.#file.fields));
  }

  /** Whether the file has a column for the field at the end of `path`. */
  stores(path: Field[]): boolean {
    const origin = this.#originAt(path);
    return origin !== undefined && 'stored' in origin;
  }

  /** Of the primitive field at the end of `path`, which leads through structs alone. */
  metrics(path: Field[], group: StoredGroup): GroupMetrics | undefined {
    const { type } = path.at(-1)!;
    const origin = this.#originAt(path);
    if (!origin || isNested(type)) return undefined;
    if ('constant' in origin) return constantMetrics(type, origin.constant, group.rowCount);
    return origin.stored.kind === 'primitive' ? this.#namingFile(() => group.metrics(origin.stored, type)) : undefined;
  }

  /** Undefined where a constant stands in a struct, which makes it null in any row where the struct is. */
  #originAt(path: Field[]): Origin | undefined {
    let siblings = this.#file.fields;
    for (const [depth, field] of path.entries()) {
      const origin = this.#origin(field, siblings);
      const isLast = depth === path.length - 1;
      if ('constant' in origin) return origin.constant === null || (isLast && depth === 0) ? origin : undefined;
      if (isLast) return origin;
      siblings = origin.stored.children;
    }
    return undefined;
  }

  #origin(field: Field, siblings: StoredField[]): Origin {
    if (field.type.kind === 'unknown') return { constant: null };
    // As in Iceberg Java, a partition value wins even over a stored column, which then need not be fetched.
    const partition = this.#partition.get(field.id);
    if (partition) return { constant: convert(partition.value, partition.type, field.type) };
    const stored = siblings.find(({ id }) => id === field.id);
    return stored ? { stored } : { constant: field.initialDefault ?? null };
  }

  #member(field: Field, siblings: StoredField[]): FieldReader {
    const origin = this.#origin(field, siblings);
    return 'stored' in origin ? this.#stored(field, origin.stored) : constantReader(field.type, origin.constant);
  }

  #stored(field: Field, stored: StoredField): FieldReader {
    const { type } = field;
    if (type.kind === 'unknown') return constantReader(type, null);
    const expected = isNested(type) ? type.kind : type.kind === 'variant' ? 'struct' : 'primitive';
    if (stored.kind !== expected) damaged('mismatch', `${stored.name} cannot be read as ${typeName(type)}`);
    if (type.kind === 'variant') {
      const column = (data: StoredData): Column => {
        const variants = variantColumn(stored, data);
        return { get: (slot) => this.#namingFile(() => variants.get(slot)) };
      };
      return { leaves: leavesOf(stored), column };
    }
    if (!isNested(type)) return { leaves: [stored], column: (data) => data.column(stored, type) };

    const children = childrenOf(type).map((child, i) => {
      if (type.kind === 'struct') return this.#member(child, stored.children);
      const item = stored.children[i];
      return item ? this.#stored(child, item) : constantReader(child.type, null);
    });
    const leaves = children.flatMap((child) => child.leaves);
    // With no child wanted, one is still read to learn where the field is null.
    if (leaves.length === 0) leaves.push(...leavesOf(stored).slice(0, 1));
    const column = (data: StoredData, place: GroupRows): Column => {
      const valid = data.valid(stored);
      const members = children.map((child) => child.column(data, place));
      if (type.kind === 'struct') return structColumn(type.fields, members, valid);
      const items = type.kind === 'map' ? structColumn(childrenOf(type), members) : members[0]!;
      return listColumn(itemType(type), items, data.offsets(stored), valid);
    };
    return { leaves, column };
  }

  #namingFile<T>(decode: () => T): T {
    return decoding(this.#file.name, this.#file.format, decode);
  }
}

function structColumn(fields: Field[], members: Column[], valid?: Uint8Array): Column {
  return {
    get: (slot) => (valid?.[slot] === 0 ? null : members.map((member) => member.get(slot))),
    packed: (length) => ({ ...packColumns(fields, members, length), valid }),
  };
}

function listColumn(type: Type, items: Column, offsets: Int32Array, valid: Uint8Array | undefined): Column {
  const listAt = listsOf(offsets, items);
  return {
    get: (slot) => (valid?.[slot] === 0 ? null : listAt(slot)),
    packed: (length) => ({ length, valid, offsets, children: [vectorOf(type, items, offsets[length]!)] }),
  };
}

/** A partition value is in its column's newest type; the field asked for may be from before a promotion. */
function convert(value: Value, from: Type, to: Type): Value {
  if (value === null || from.kind === to.kind) return value;
  if (from.kind === 'date') return (BigInt(value as number) * NANOS_PER_DAY) / nanosPerUnit(to);
  if (to.kind === 'date') return Number(floorDiv((value as bigint) * nanosPerUnit(from), NANOS_PER_DAY));
  return to.kind === 'int' ? Number(value) : to.kind === 'long' ? BigInt(value as number) : value;
}
