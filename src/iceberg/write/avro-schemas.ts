/** The Avro schemas of manifests and manifest lists, by format version, as the spec's tables give them. */
import type { PartitionField, PartitionSpec } from '../spec/partition.ts';
import type { Type } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import { decimalBytes, encodeBound } from './bounds.ts';

const required = (id: number, name: string, type: unknown) => ({ name, type, 'field-id': id });
const optional = (id: number, name: string, type: unknown) => ({
  ...required(id, name, ['null', type]),
  default: null,
});
const record = (name: string, fields: (object | false)[]) => ({ type: 'record', name, fields: fields.filter(Boolean) });
const list = (id: number, items: unknown) => ({ type: 'array', items, 'element-id': id });

function byColumn(id: number, name: string, keyId: number, value: string) {
  const pair = record(`k${keyId}_v${keyId + 1}`, [required(keyId, 'key', 'int'), required(keyId + 1, 'value', value)]);
  return optional(id, name, { type: 'array', items: pair, logicalType: 'map' });
}

/** Avro allows only letters, digits and `_`. The rest is spelled as Java spells it. */
export const avroName = ({ name }: PartitionField): string =>
  name.replace(/\W/g, (char) => `_x${char.charCodeAt(0).toString(16).toUpperCase()}`).replace(/^\d|^__proto__$/, '_$&');

const decimalSize = (precision: number): number => decimalBytes(10n ** BigInt(precision) - 1n).length;

function avroType({ type, fieldId }: PartitionField): unknown {
  const fixed = (size: number) => ({ type: 'fixed', name: `fixed_${fieldId}`, size });
  switch (type.kind) {
    case 'decimal':
      return {
        ...fixed(decimalSize(type.precision)),
        logicalType: 'decimal',
        precision: type.precision,
        scale: type.scale,
      };
    case 'uuid':
      return { ...fixed(16), logicalType: 'uuid' };
    case 'fixed':
      return fixed(type.length);
    case 'binary':
      return 'bytes';
    case 'unknown':
      return 'int';
    case 'date':
      return { type: 'int', logicalType: 'date' };
    case 'time':
      return { type: 'long', logicalType: 'time-micros' };
    default: {
      if (!type.kind.startsWith('timestamp')) return type.kind;
      const logicalType = type.kind.endsWith('_ns') ? 'timestamp-nanos' : 'timestamp-micros';
      return { type: 'long', logicalType, 'adjust-to-utc': type.kind.includes('tz') };
    }
  }
}

export function avroValue(type: Type, value: Value): Value {
  if (value === null) return null;
  if (type.kind === 'decimal') return decimalBytes(value as bigint, decimalSize(type.precision));
  return type.kind === 'uuid' ? encodeBound(type, value) : value;
}

export function entrySchema(version: number, spec: PartitionSpec): object {
  const partition = spec.fields.map((field) => optional(field.fieldId, avroName(field), avroType(field)));
  const file = record('r2', [
    version > 1 && required(134, 'content', 'int'),
    required(100, 'file_path', 'string'),
    required(101, 'file_format', 'string'),
    required(102, 'partition', record('r102', partition)),
    required(103, 'record_count', 'long'),
    required(104, 'file_size_in_bytes', 'long'),
    version === 1 && required(105, 'block_size_in_bytes', 'long'),
    byColumn(108, 'column_sizes', 117, 'long'),
    byColumn(109, 'value_counts', 119, 'long'),
    byColumn(110, 'null_value_counts', 121, 'long'),
    byColumn(137, 'nan_value_counts', 138, 'long'),
    byColumn(125, 'lower_bounds', 126, 'bytes'),
    byColumn(128, 'upper_bounds', 129, 'bytes'),
    optional(131, 'key_metadata', 'bytes'),
    optional(132, 'split_offsets', list(133, 'long')),
    version > 1 && optional(135, 'equality_ids', list(136, 'int')),
    optional(140, 'sort_order_id', 'int'),
    version > 2 && optional(142, 'first_row_id', 'long'),
    version > 1 && optional(143, 'referenced_data_file', 'string'),
    version > 2 && optional(144, 'content_offset', 'long'),
    version > 2 && optional(145, 'content_size_in_bytes', 'long'),
  ]);
  return record('manifest_entry', [
    required(0, 'status', 'int'),
    optional(1, 'snapshot_id', 'long'),
    version > 1 && optional(3, 'sequence_number', 'long'),
    version > 1 && optional(4, 'file_sequence_number', 'long'),
    required(2, 'data_file', file),
  ]);
}

export function listSchema(version: number): object {
  const summary = record('r508', [
    required(509, 'contains_null', 'boolean'),
    optional(518, 'contains_nan', 'boolean'),
    optional(510, 'lower_bound', 'bytes'),
    optional(511, 'upper_bound', 'bytes'),
  ]);
  return record('manifest_file', [
    required(500, 'manifest_path', 'string'),
    required(501, 'manifest_length', 'long'),
    required(502, 'partition_spec_id', 'int'),
    version > 1 && required(517, 'content', 'int'),
    version > 1 && required(515, 'sequence_number', 'long'),
    version > 1 && required(516, 'min_sequence_number', 'long'),
    required(503, 'added_snapshot_id', 'long'),
    required(504, 'added_files_count', 'int'),
    required(505, 'existing_files_count', 'int'),
    required(506, 'deleted_files_count', 'int'),
    required(512, 'added_rows_count', 'long'),
    required(513, 'existing_rows_count', 'long'),
    required(514, 'deleted_rows_count', 'long'),
    optional(507, 'partitions', list(508, summary)),
    optional(519, 'key_metadata', 'bytes'),
    version > 2 && optional(520, 'first_row_id', 'long'),
  ]);
}
