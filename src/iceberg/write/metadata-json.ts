/** Table metadata as the JSON of a metadata file. Keys that we do not know, as a real table may have, are kept. */
import type { Json, JsonObject } from '../../formats/json.ts';
import { isJsonObject, parseJson } from '../../formats/json.ts';
import { valueJson } from '../spec/format.ts';
import type { TableMetadata } from '../spec/metadata.ts';
import type { PartitionField, SortOrder, Transform } from '../spec/partition.ts';
import { type Field, fieldsById, isNested, type Schema, type Type, typeName } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';

const FIRST_PARTITION_ID = 1000;

export const transformName = (transform: Transform): string =>
  'width' in transform
    ? `${transform.kind}[${transform.width}]`
    : 'name' in transform
      ? transform.name
      : transform.kind;

function typeJson(type: Type): Json {
  if (!isNested(type)) return typeName(type);
  if (type.kind === 'struct') return { type: 'struct', fields: type.fields.map(fieldJson) };
  const member = (name: string, field: Field) => ({
    [`${name}-id`]: field.id,
    [name]: typeJson(field.type),
    ...(name !== 'key' && { [`${name}-required`]: field.required }),
  });
  if (type.kind === 'list') return { type: 'list', ...member('element', type.element) };
  return { type: 'map', ...member('key', type.key), ...member('value', type.value) };
}

function defaultJson(type: Type, value: Value | undefined): Json | undefined {
  if (value === undefined || value === null) return undefined;
  if (!isNested(type)) return type.kind === 'long' ? (value as bigint) : parseJson(valueJson(type, value));
  const items = value as Value[];
  const each = (field: Field, values: Value[]) => values.map((item) => defaultJson(field.type, item) ?? null);
  if (type.kind === 'list') return each(type.element, items);
  if (type.kind === 'struct')
    return Object.fromEntries(type.fields.map((field, i) => [field.id, defaultJson(field.type, items[i])]));
  const part = (i: number) => items.map((pair) => (pair as Value[])[i]!);
  return { keys: each(type.key, part(0)), values: each(type.value, part(1)) };
}

function fieldJson({ id, name, required, type, doc, initialDefault, writeDefault }: Field): JsonObject {
  const defaults = {
    'initial-default': defaultJson(type, initialDefault),
    'write-default': defaultJson(type, writeDefault),
  };
  return { id, name, required, type: typeJson(type), doc, ...defaults };
}

export const schemaJson = ({ schemaId, fields, identifierFieldIds }: Schema): JsonObject => ({
  type: 'struct',
  'schema-id': schemaId,
  'identifier-field-ids': identifierFieldIds.length > 0 ? identifierFieldIds : undefined,
  fields: fields.map(fieldJson),
});

export const partitionFieldJson = ({ name, transform, sourceId, fieldId }: PartitionField): JsonObject => ({
  name,
  transform: transformName(transform),
  'source-id': sourceId,
  'field-id': fieldId,
});

export const sortOrderJson = ({ orderId, fields }: SortOrder): JsonObject => ({
  'order-id': orderId,
  fields: fields.map(({ transform, sourceId, direction, nullOrder }) => ({
    transform: transformName(transform),
    'source-id': sourceId,
    direction,
    'null-order': nullOrder,
  })),
});

export const lastColumnId = ({ json, schemas }: TableMetadata): number =>
  [...schemas.values()].reduce(
    (last, schema) => Math.max(last, ...fieldsById(schema).keys()),
    Number(json['last-column-id'] ?? 0),
  );

export const lastPartitionId = ({ json, specs }: TableMetadata): number =>
  Math.max(
    Number(json['last-partition-id'] ?? FIRST_PARTITION_ID - 1),
    ...[...specs.values()].flatMap(({ fields }) => fields.map(({ fieldId }) => fieldId)),
  );

export function metadataJson(metadata: TableMetadata): JsonObject {
  const { formatVersion, json, snapshots, currentSchema, defaultSpec } = metadata;
  const statistics = (key: string) => {
    const files = json[key];
    const isKept = (file: Json) => isJsonObject(file) && snapshots.has(BigInt(file['snapshot-id'] as bigint));
    return Array.isArray(files) ? files.filter(isKept) : [];
  };
  const known: JsonObject = {
    'format-version': formatVersion,
    'table-uuid': metadata.tableUuid,
    location: metadata.location,
    'last-sequence-number': formatVersion > 1 ? metadata.lastSequenceNumber : undefined,
    'last-updated-ms': metadata.lastUpdatedMs,
    'last-column-id': lastColumnId(metadata),
    schema: formatVersion === 1 ? schemaJson(currentSchema) : undefined,
    'current-schema-id': currentSchema.schemaId,
    schemas: [...metadata.schemas.values()].map(schemaJson),
    'partition-spec': formatVersion === 1 ? defaultSpec.fields.map(partitionFieldJson) : undefined,
    'default-spec-id': defaultSpec.specId,
    'partition-specs': [...metadata.specs.values()].map(({ specId, fields }) => ({
      'spec-id': specId,
      fields: fields.map(partitionFieldJson),
    })),
    'last-partition-id': lastPartitionId(metadata),
    'default-sort-order-id': metadata.defaultSortOrder.orderId,
    'sort-orders': [...metadata.sortOrders.values()].map(sortOrderJson),
    properties: Object.fromEntries(metadata.properties),
    'current-snapshot-id': metadata.refs.get('main')?.snapshotId ?? (formatVersion > 2 ? null : -1),
    'next-row-id': formatVersion > 2 ? (metadata.nextRowId ?? 0) : undefined,
    refs: Object.fromEntries(
      [...metadata.refs].map(([name, ref]) => [
        name,
        {
          'snapshot-id': ref.snapshotId,
          type: ref.type,
          'min-snapshots-to-keep': ref.minSnapshotsToKeep,
          'max-snapshot-age-ms': ref.maxSnapshotAgeMs,
          'max-ref-age-ms': ref.maxRefAgeMs,
        },
      ]),
    ),
    snapshots: [...snapshots.values()].map((snapshot) => snapshot.json),
    statistics: statistics('statistics'),
    'partition-statistics': statistics('partition-statistics'),
    'snapshot-log': metadata.snapshotLog.map((entry) => ({
      'timestamp-ms': entry.timestampMs,
      'snapshot-id': entry.snapshotId,
    })),
    'metadata-log': metadata.metadataLog.map((entry) => ({
      'timestamp-ms': entry.timestampMs,
      'metadata-file': entry.metadataFile,
    })),
  };
  return { ...known, ...json, ...known };
}
