/** Schema evolution. No data file is touched, since columns are found by id. */
import type { TableMetadata } from '../../iceberg/spec/metadata.ts';
import {
  childrenOf,
  type Field,
  type FieldPath,
  fieldsById,
  HIDDEN_FIELDS,
  type Type,
} from '../../iceberg/spec/types.ts';
import { lastColumnId } from '../../iceberg/write/metadata-json.ts';
import { METRICS } from '../../iceberg/write/metrics.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { withSchema } from '../../iceberg/write/updates.ts';
import type { Alter, Position } from '../parse/syntax.ts';
import { sparkType } from '../parse/types.ts';
import { broken, exists, isSameName, unknown } from '../problems.ts';
import { fieldAt, findField, numbered, withChildren } from './columns.ts';

export type SchemaChange = Extract<Alter, { kind: 'add-columns' | 'rename-column' | 'drop-columns' | 'alter-column' }>;

/** Changes the members of the field that `parents` lead to. */
function within(fields: Field[], [parent, ...deeper]: Field[], change: (siblings: Field[]) => Field[]): Field[] {
  if (!parent) return change(fields);
  return fields.map((field) =>
    field.id === parent.id
      ? { ...field, type: withChildren(field.type, within(childrenOf(field.type), deeper, change)) }
      : field,
  );
}

function placed(siblings: Field[], field: Field, position: Position): Field[] {
  const others = siblings.filter(({ id }) => id !== field.id);
  if (others.some(({ name }) => isSameName(name, field.name))) exists('column', field.name);
  const own = siblings.findIndex(({ id }) => id === field.id);
  if (position === 'first' || !position)
    return others.toSpliced(position ? 0 : own < 0 ? others.length : own, 0, field);
  const after = others.findIndex(({ name }) => isSameName(name, position.after));
  return after < 0
    ? unknown(
        'column',
        position.after,
        others.map(({ name }) => name),
      )
    : others.toSpliced(after + 1, 0, field);
}

function canPromote(from: Type, to: Type): boolean {
  if (from.kind === 'decimal' && to.kind === 'decimal')
    return from.scale === to.scale && from.precision <= to.precision;
  return /^(int long|float double)$/.test(`${from.kind} ${to.kind}`);
}

function checkUnused({ defaultSpec, defaultSortOrder, currentSchema }: TableMetadata, dropped: FieldPath): void {
  const fields = [...defaultSpec.fields, ...defaultSortOrder.fields];
  const used = [...fields.map(({ sourceId }) => sourceId), ...currentSchema.identifierFieldIds];
  if (used.some((id) => fieldsById(currentSchema).get(id)?.path.includes(dropped.field)))
    broken('column-in-use', dropped.name);
}

export function alterSchema(metadata: TableMetadata, change: SchemaChange): TableMetadata {
  let schema = metadata.currentSchema;
  const edit = (parents: Field[], make: (siblings: Field[]) => Field[]) => {
    const map = parents.find(({ type }, i) => type.kind === 'map' && type.key.id === parents[i + 1]?.id);
    if (map) broken('map-key', map.name);
    schema = { ...schema, fields: within(schema.fields, parents, make) };
  };
  /** A list's element, and a map's key and value, are not fields that can come and go. */
  const checkStruct = (parents: Field[]) =>
    parents.length === 0 ||
    parents.at(-1)!.type.kind === 'struct' ||
    unsupported(`${parents.map(({ name }) => name).join('.')}.…`);

  if (change.kind === 'add-columns') {
    let lastId = lastColumnId(metadata);
    for (const { parent, field, position } of change.columns) {
      const parents = parent.length > 0 ? fieldAt(schema, parent).path : [];
      checkStruct(parents);
      if (field.required) broken('required-column', field.name);
      edit(parents, (siblings) => placed(siblings, numbered([field], () => ++lastId)[0]!, position));
    }
  } else if (change.kind === 'drop-columns') {
    for (const column of change.columns) {
      if (change.ifExists && !findField(schema, column)) continue;
      const dropped = fieldAt(schema, column);
      checkStruct(dropped.path.slice(0, -1));
      checkUnused({ ...metadata, currentSchema: schema }, dropped);
      edit(dropped.path.slice(0, -1), (siblings) =>
        siblings.length > 1
          ? siblings.filter(({ id }) => id !== dropped.field.id)
          : broken('last-column', dropped.name),
      );
    }
  } else {
    const { field, path, name } = fieldAt(schema, change.column);
    const parents = path.slice(0, -1);
    const next = { ...field };
    if (change.kind === 'rename-column') next.name = change.to;
    else if (change.type && sparkType(change.type) !== sparkType(field.type)) {
      // The spec allows it from version 3 on.
      if (metadata.formatVersion > 2 && field.type.kind === 'date' && change.type.kind === 'timestamp')
        unsupported('DATE → TIMESTAMP_NTZ');
      if (!canPromote(field.type, change.type))
        broken('promotion', `${name}: ${sparkType(field.type)} → ${sparkType(change.type)}`);
      next.type = change.type;
    } else if (change.doc !== undefined) next.doc = change.doc;
    else if (change.isOptional)
      next.required = schema.identifierFieldIds.includes(field.id) && broken('column-in-use', name);
    if (next.type === field.type || field.name === 'key') checkStruct(parents);
    edit(parents, (siblings) => placed(siblings, next, change.kind === 'alter-column' ? change.position : undefined));
  }
  checkNames(metadata, schema.fields);
  return withSchema({ ...metadata, properties: movedProperties(metadata, fieldsById(schema)) }, schema);
}

function checkNames({ currentSchema, defaultSpec }: TableMetadata, fields: Field[]): void {
  for (const { id, name } of fields) {
    if (currentSchema.fields.some((field) => field.id === id && field.name === name)) continue;
    if (HIDDEN_FIELDS.some((hidden) => hidden.name === name)) unsupported(`COLUMN ${name}`);
    if (defaultSpec.fields.some((field) => field.name === name && field.sourceId !== id))
      exists('partition-field', name);
  }
}

/** A column's metrics mode is kept under its name, so that follows a rename and goes with a drop. */
function movedProperties(
  { properties, currentSchema }: TableMetadata,
  after: Map<number, FieldPath>,
): Map<string, string> {
  const keyOf = (name: string) => `${METRICS}column.${name}`;
  const moves = new Map([...fieldsById(currentSchema)].map(([id, { name }]) => [keyOf(name), after.get(id)?.name]));
  return new Map(
    [...properties].flatMap(([key, value]): [string, string][] => {
      const name = moves.get(key);
      return name === undefined && moves.has(key) ? [] : [[name === undefined ? key : keyOf(name), value]];
    }),
  );
}
