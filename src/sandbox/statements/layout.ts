/** Partition fields and sort orders. */
import type { TableMetadata } from '../../iceberg/spec/metadata.ts';
import { type PartitionField, resultType, type SortField, transformSql } from '../../iceberg/spec/partition.ts';
import { canTransform } from '../../iceberg/spec/transform.ts';
import type { Schema } from '../../iceberg/spec/types.ts';
import { lastPartitionId, transformName } from '../../iceberg/write/metadata-json.ts';
import { withSortOrder, withSpec } from '../../iceberg/write/updates.ts';
import type { Alter, Direction, Term } from '../parse/syntax.ts';
import { broken, exists, isSameName, unknown } from '../problems.ts';
import { fieldAt, findField } from './columns.ts';

export const termSql = ({ transform, column }: Term): string => transformSql(transform, column.join('.'));

function sourceOf(schema: Schema, term: Term) {
  const source = fieldAt(schema, term.column);
  return !source.repeated && canTransform(term.transform, source.field.type)
    ? source
    : broken('transform', termSql(term));
}

/** Java puts a width in the name of a field that is added later, and not in one that the table is made with. */
function newField(schema: Schema, term: Term, fieldId: number, showsWidth: boolean): PartitionField {
  const { transform } = term;
  const { field, name } = sourceOf(schema, term);
  const ending = transform.kind === 'identity' ? [] : [transform.kind.replace('truncate', 'trunc')];
  const parts = [name, ...ending, ...(showsWidth && 'width' in transform ? [transform.width] : [])];
  return { fieldId, name: parts.join('_'), sourceId: field.id, transform, type: resultType(transform, field.type) };
}

const isAlike = (a: PartitionField, b: PartitionField) =>
  a.sourceId === b.sourceId && transformName(a.transform) === transformName(b.transform);

function checkName(schema: Schema, others: PartitionField[], field: PartitionField): void {
  const column = findField(schema, [field.name])?.field;
  if (column && (column.id !== field.sourceId || field.transform.kind !== 'identity')) exists('column', field.name);
  const twin = others.find((other) => isSameName(other.name, field.name) || isAlike(other, field));
  if (twin) exists('partition-field', twin.name);
}

export function firstSpecFields(metadata: TableMetadata, terms: Term[]): PartitionField[] {
  const fields: PartitionField[] = [];
  const isByTime = ({ transform }: PartitionField) => /^(year|month|day|hour)$/.test(transform.kind);
  for (const term of terms) {
    const field = newField(metadata.currentSchema, term, lastPartitionId(metadata) + 1 + fields.length, false);
    if (isByTime(field) && fields.some((other) => isByTime(other) && other.sourceId === field.sourceId))
      broken('redundant-partition', termSql(term));
    checkName(metadata.currentSchema, fields, field);
    fields.push(field);
  }
  return fields;
}

export function alterPartitioning(
  metadata: TableMetadata,
  { drop, add, name }: Alter & { kind: 'partition-field' },
): TableMetadata {
  const { currentSchema: schema, formatVersion } = metadata;
  let { fields } = metadata.defaultSpec;
  if (drop) {
    const byName =
      drop.transform.kind === 'identity' && fields.find((one) => isSameName(one.name, drop.column.join('.')));
    const byTerm = () =>
      findField(schema, drop.column) && fields.find((one) => isAlike(one, newField(schema, drop, 0, true)));
    const gone =
      byName ||
      byTerm() ||
      unknown(
        'partition-field',
        termSql(drop),
        fields.map((one) => one.name),
      );
    // In version 1 a field is known by its place, so it stays, and holds only nulls.
    const voided = { ...gone, name: `${gone.name}_${gone.fieldId}`, transform: { kind: 'void' } } as const;
    fields = fields.flatMap((one) => (one !== gone ? [one] : formatVersion > 1 ? [] : [voided]));
  }
  if (add) {
    const fresh = newField(schema, add, lastPartitionId(metadata) + 1, true);
    const earlier = formatVersion > 1 ? [...metadata.specs.values()].flatMap((spec) => spec.fields) : [];
    const field = earlier.find((one) => isAlike(one, fresh) && one.name === (name ?? one.name)) ?? {
      ...fresh,
      name: name ?? fresh.name,
    };
    checkName(schema, fields, field);
    fields = [...fields, field];
  }
  return withSpec(metadata, fields);
}

export function sortFields(schema: Schema, order: (Term & Direction)[]): SortField[] {
  return order.map(({ direction, nullOrder, ...term }) => ({
    sourceId: sourceOf(schema, term).field.id,
    transform: term.transform,
    direction,
    nullOrder,
  }));
}

export function alterOrder(
  metadata: TableMetadata,
  { order, distribution }: Alter & { kind: 'write-order' },
): TableMetadata {
  const properties = new Map(metadata.properties);
  if (distribution) properties.set('write.distribution-mode', distribution);
  return withSortOrder({ ...metadata, properties }, sortFields(metadata.currentSchema, order));
}
