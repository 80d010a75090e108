/** Columns by their names in a statement. */
import {
  childrenOf,
  type Field,
  type FieldPath,
  fieldsById,
  type Schema,
  type Type,
} from '../../iceberg/spec/types.ts';
import { isSameName, unknown } from '../problems.ts';

export function findField(schema: Schema, column: string[]): FieldPath | undefined {
  const isAt = ({ path }: FieldPath) =>
    path.length === column.length && path.every(({ name }, i) => isSameName(name, column[i]!));
  return [...fieldsById(schema).values()].find(isAt);
}

export const fieldAt = (schema: Schema, column: string[]): FieldPath =>
  findField(schema, column) ??
  unknown(
    'column',
    column.join('.'),
    schema.fields.map(({ name }) => name),
  );

/** A nested type with other members. */
export function withChildren(type: Type, children: Field[]): Type {
  if (type.kind === 'struct') return { kind: 'struct', fields: children };
  if (type.kind === 'list') return { kind: 'list', element: children[0]! };
  return type.kind === 'map' ? { kind: 'map', key: children[0]!, value: children[1]! } : type;
}

/** In Java's order: all the fields of one level, and then what lies within each. */
export function numbered(fields: Field[], nextId: () => number): Field[] {
  return fields
    .map((field) => ({ ...field, id: nextId() }))
    .map((field) => ({ ...field, type: withChildren(field.type, numbered(childrenOf(field.type), nextId)) }));
}
