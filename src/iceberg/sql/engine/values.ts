import { toHex } from '../../../base/bytes.ts';
import { sqlName, sqlString } from '../../../base/sql-dialects.ts';
import { displayValue, valueText } from '../../spec/format.ts';
import { childrenOf, type Field, isNested, type Type, typeName } from '../../spec/types.ts';
import type { Value } from '../../spec/values.ts';

export type Engine = 'spark' | 'trino';

const SPARK_TYPES: Partial<Record<Type['kind'], string>> = {
  long: 'bigint',
  timestamp: 'timestamp_ntz',
  timestamp_ns: 'timestamp_ntz',
  timestamptz: 'timestamp_ltz',
  timestamptz_ns: 'timestamp_ltz',
  uuid: 'string',
  fixed: 'binary',
  // Its values are all null, and Parquet has no place for Spark's void.
  unknown: 'string',
};

export function sparkType(type: Type): string {
  const inner = childrenOf(type).map(({ name, type: child }) =>
    type.kind === 'struct' ? `${sqlName('spark', name)}: ${sparkType(child)}` : sparkType(child),
  );
  if (isNested(type)) return `${type.kind === 'list' ? 'array' : type.kind}<${inner.join(', ')}>`;
  return SPARK_TYPES[type.kind] ?? typeName(type);
}

/** A primitive value that means the same in any session, whatever its time zone. */
export function literal(engine: Engine, type: Type, value: NonNullable<Value>): string {
  if (value instanceof Uint8Array) return `X'${toHex(value)}'`;
  const text = displayValue(type, value, 'UTC');
  const isSpark = engine === 'spark';
  switch (type.kind) {
    case 'boolean':
    case 'int':
    case 'long':
      return text;
    case 'decimal':
      return isSpark ? `${text}BD` : `DECIMAL '${text}'`;
    case 'float':
    case 'double':
      return `CAST('${valueText(type, value)}' AS ${type.kind === 'float' && !isSpark ? 'real' : type.kind})`;
    case 'date':
    case 'time':
      return `${type.kind.toUpperCase()} '${text}'`;
    case 'timestamp':
    case 'timestamp_ns':
      return `${isSpark ? 'TIMESTAMP_NTZ' : 'TIMESTAMP'} '${text}'`;
    case 'timestamptz':
    case 'timestamptz_ns':
      return `TIMESTAMP '${text} UTC'`;
    default:
      return `${type.kind === 'uuid' && !isSpark ? 'UUID ' : ''}${sqlString(engine, text)}`;
  }
}

const struct = (fields: Field[], values: string[]): string =>
  `named_struct(${fields.map(({ name }, i) => `${sqlString('spark', name)}, ${values[i]}`).join(', ')})`;

export const tuple = (parts: string[]): string =>
  `named_struct(${parts.map((part, i) => `'f${i}', ${part}`).join(', ')})`;

/** Any value, in exactly its type. */
function sparkValue(type: Type, value: Value): string {
  const cast = (sql: string) => `CAST(${sql} AS ${sparkType(type)})`;
  if (value === null) return cast('NULL');
  if (!isNested(type)) return cast(literal('spark', type, value));
  const items = value as Value[];
  if (type.kind === 'struct')
    return struct(
      type.fields,
      type.fields.map((field, i) => sparkValue(field.type, items[i]!)),
    );
  if (type.kind === 'list')
    return cast(`array(${items.map((item) => sparkValue(type.element.type, item)).join(', ')})`);
  const pairs = (items as Value[][]).map(
    ([key, item]) => `${sparkValue(type.key.type, key!)}, ${sparkValue(type.value.type, item!)}`,
  );
  return cast(`map(${pairs.join(', ')})`);
}

/** Whether Spark's reading of `stored` is already a `wanted`: the same fields, names and types all the way down. */
export function isSameType(stored: Type, wanted: Type): boolean {
  if (stored.kind !== wanted.kind || stored.kind === 'unknown') return false;
  if (!isNested(stored)) return typeName(stored) === typeName(wanted);
  const [had, has] = [childrenOf(stored), childrenOf(wanted)];
  const same = (field: Field, i: number) =>
    field.id === has[i]!.id && field.name === has[i]!.name && isSameType(field.type, has[i]!.type);
  return had.length === has.length && had.every(same);
}

/** Spark SQL for `wanted`, out of sibling fields that another schema names and types otherwise. Ids decide. */
export function projected(wanted: Field, siblings: Field[], parent?: string, depth = 0): string {
  const stored = siblings.find(({ id }) => id === wanted.id);
  if (!stored) return sparkValue(wanted.type, wanted.initialDefault ?? null);
  return converted((parent ? `${parent}.` : '') + sqlName('spark', stored.name), stored.type, wanted.type, depth);
}

function converted(sql: string, stored: Type, wanted: Type, depth: number): string {
  if (isSameType(stored, wanted)) return sql;
  const [key, item] = [`k${depth}`, `v${depth}`];
  const inner = (name: string, from: Field, to: Field) => converted(name, from.type, to.type, depth + 1);
  if (stored.kind === 'struct' && wanted.kind === 'struct') {
    const values = wanted.fields.map((field) => projected(field, stored.fields, sql, depth));
    return `IF(${sql} IS NULL, NULL, ${struct(wanted.fields, values)})`;
  }
  if (stored.kind === 'list' && wanted.kind === 'list')
    return `transform(${sql}, ${item} -> ${inner(item, stored.element, wanted.element)})`;
  if (stored.kind === 'map' && wanted.kind === 'map') {
    const keys = `transform_keys(${sql}, (${key}, ${item}) -> ${inner(key, stored.key, wanted.key)})`;
    return `transform_values(${keys}, (${key}, ${item}) -> ${inner(item, stored.value, wanted.value)})`;
  }
  // A plain cast would read a time without a zone in the session's.
  if (wanted.kind.startsWith('timestamptz') && /^(date|timestamp(_ns)?)$/.test(stored.kind))
    return `CAST(concat(CAST(CAST(${sql} AS timestamp_ntz) AS string), 'Z') AS timestamp_ltz)`;
  return `CAST(${sql} AS ${sparkType(wanted)})`;
}

const isComparable = (type: Type): boolean =>
  !['map', 'variant', 'float', 'double'].includes(type.kind) &&
  childrenOf(type).every((child) => isComparable(child.type));

/** Spark SQL that is equal exactly when the values are. Spark cannot compare maps or variants, and takes -0.0 for 0.0. */
export function comparable(sql: string, type: Type, depth = 0): string {
  if (isComparable(type)) return sql;
  const item = `c${depth}`;
  const inner = (part: string, field: Field) => comparable(part, field.type, depth + 1);
  switch (type.kind) {
    case 'struct':
      return `IF(${sql} IS NULL, NULL, ${tuple(type.fields.map((field) => inner(`${sql}.${sqlName('spark', field.name)}`, field)))})`;
    case 'list':
      return `transform(${sql}, ${item} -> ${inner(item, type.element)})`;
    case 'map':
      return `sort_array(transform(map_entries(${sql}), ${item} -> ${tuple([inner(`${item}.key`, type.key), inner(`${item}.value`, type.value)])}))`;
    case 'variant':
      return `concat(to_json(${sql}), schema_of_variant(${sql}))`;
    default:
      return `CAST(${sql} AS string)`;
  }
}
