import type { Value } from './values.ts';

export const SIMPLE_KINDS = [
  'unknown',
  'boolean',
  'int',
  'long',
  'float',
  'double',
  'date',
  'time',
  'timestamp',
  'timestamptz',
  'timestamp_ns',
  'timestamptz_ns',
  'string',
  'uuid',
  'binary',
  'variant',
] as const;

export type PrimitiveType =
  | { kind: (typeof SIMPLE_KINDS)[number] }
  | { kind: 'decimal'; precision: number; scale: number }
  | { kind: 'fixed'; length: number }
  /** `parameters` is the CRS and edge algorithm as written, or empty for the defaults. */
  | { kind: 'geometry' | 'geography'; parameters: string };

export interface StructType {
  kind: 'struct';
  fields: Field[];
}

export type NestedType = StructType | { kind: 'list'; element: Field } | { kind: 'map'; key: Field; value: Field };
export type Type = PrimitiveType | NestedType;

export interface Field {
  id: number;
  name: string;
  required: boolean;
  type: Type;
  doc?: string;
  initialDefault?: Value;
  writeDefault?: Value;
}

export interface Schema {
  schemaId: number;
  fields: Field[];
  identifierFieldIds: number[];
}

export function isNested(type: Type): type is NestedType {
  return type.kind === 'struct' || type.kind === 'list' || type.kind === 'map';
}

export function isNumeric({ kind }: Type): boolean {
  return kind === 'int' || kind === 'long' || kind === 'float' || kind === 'double' || kind === 'decimal';
}

/** Whether values have an order, and so bounds that can be compared. */
export function isOrdered(type: Type): boolean {
  return !isNested(type) && !['unknown', 'variant', 'geometry', 'geography'].includes(type.kind);
}

export function childrenOf(type: Type): Field[] {
  if (type.kind === 'struct') return type.fields;
  if (type.kind === 'list') return [type.element];
  return type.kind === 'map' ? [type.key, type.value] : [];
}

/** The inverse of `childrenOf`. */
export function withChildren(type: NestedType, children: Field[]): NestedType {
  if (type.kind === 'struct') return { ...type, fields: children };
  return type.kind === 'list'
    ? { ...type, element: children[0]! }
    : { ...type, key: children[0]!, value: children[1]! };
}

export function typeName(type: Type): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision}, ${type.scale})`;
    case 'fixed':
      return `fixed[${type.length}]`;
    case 'geometry':
    case 'geography':
      return type.parameters ? `${type.kind}(${type.parameters})` : type.kind;
    case 'struct':
      return `struct<${type.fields.map((field) => `${field.name}: ${typeName(field.type)}`).join(', ')}>`;
    case 'list':
      return `list<${typeName(type.element.type)}>`;
    case 'map':
      return `map<${typeName(type.key.type)}, ${typeName(type.value.type)}>`;
    default:
      return type.kind;
  }
}

/** A field at any depth. */
export interface FieldPath {
  field: Field;
  /** From the top-level column down to the field itself. */
  path: Field[];
  /** The path's names, joined by dots. */
  name: string;
  /** Inside a list or map, where a row has any number of values. */
  repeated: boolean;
}

const indexes = new WeakMap<Schema, Map<number, FieldPath>>();

/** Every field of a schema by id, parents before their children. */
export function fieldsById(schema: Schema): Map<number, FieldPath> {
  const known = indexes.get(schema);
  if (known) return known;
  const index = new Map<number, FieldPath>();
  const visit = (field: Field, parents: Field[], repeated: boolean): void => {
    const path = [...parents, field];
    index.set(field.id, { field, path, name: path.map(({ name }) => name).join('.'), repeated });
    for (const child of childrenOf(field.type)) visit(child, path, repeated || field.type.kind !== 'struct');
  };
  for (const field of schema.fields) visit(field, [], false);
  indexes.set(schema, index);
  return index;
}

/** The position of each field of a path within its parent struct. */
export function stepsOf({ path }: FieldPath): number[] {
  return path.slice(1).map((field, i) => {
    const { type } = path[i]!;
    return type.kind === 'struct' ? type.fields.indexOf(field) : -1;
  });
}

/** The value that `steps` lead to, or null where a struct on the way is null. */
export function descend(top: Value, steps: number[]): Value {
  let value = top;
  for (const step of steps) value = (value as Value[] | null)?.[step] ?? null;
  return value;
}

const reserved = (id: number, name: string, kind: 'long' | 'string', required: boolean): Field => ({
  id,
  name,
  required,
  type: { kind },
});

/** The spec's reserved fields. */
export const RESERVED = {
  file: reserved(2147483646, '_file', 'string', true),
  pos: reserved(2147483645, '_pos', 'long', true),
  deleteFilePath: reserved(2147483546, 'file_path', 'string', true),
  deletePos: reserved(2147483545, 'pos', 'long', true),
  rowId: reserved(2147483540, '_row_id', 'long', false),
  lastUpdated: reserved(2147483539, '_last_updated_sequence_number', 'long', false),
} as const;

/** The columns that say where a row comes from, in the order that they are shown. */
export const LINEAGE_FIELDS: Field[] = [RESERVED.rowId, RESERVED.lastUpdated, RESERVED.file, RESERVED.pos];

/** Facts of a row's file that Spark, Trino or Athena let a predicate name. Only the first has an id in the spec. */
export const FILE_FACTS = {
  specId: reserved(2147483643, '_spec_id', 'long', true),
  partition: reserved(2147483448, '$partition', 'string', true),
  size: reserved(2147483449, '$file_size', 'long', true),
  modified: { id: 2147483450, name: '$file_modified_time', type: { kind: 'timestamptz' }, required: true } as Field,
};

/** Every column that is not the table's own. */
export const HIDDEN_FIELDS: Field[] = [...LINEAGE_FIELDS, ...Object.values(FILE_FACTS)];
