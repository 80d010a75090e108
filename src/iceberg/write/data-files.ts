/** Rows to Parquet data files: parted by the current spec, sorted, and cut at the target size. */
import { fail } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import { WRITTEN_CODECS, writeParquet } from '../../formats/parquet/write.ts';
import { encodeBatch } from '../arrow/encode.ts';
import { pack, structOf } from '../read/packing.ts';
import type { TableMetadata } from '../spec/metadata.ts';
import type { SortField, SortOrder, Transform } from '../spec/partition.ts';
import { resultType } from '../spec/partition.ts';
import { applyTransform } from '../spec/transform.ts';
import {
  childrenOf,
  descend,
  type Field,
  fieldsById,
  RESERVED,
  type Schema,
  stepsOf,
  typeName,
} from '../spec/types.ts';
import { comparatorOf, type Value } from '../spec/values.ts';
import { type ContentFile, groupBy, newDataPath, placeOf } from './content-file.ts';
import { metricsModes, metricsOf } from './metrics.ts';
import { checkLimit, type Output } from './output.ts';
import { choiceOf, numberOf, targetFileBytes } from './properties.ts';
import { unsupported } from './unsupported.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sandbox-null': { column: string };
  }
}

export const LINEAGE: Field[] = [RESERVED.rowId, RESERVED.lastUpdated];

/** Java looks at a file's size only after so many rows, and so never cuts a smaller one. */
const ROWS_PER_CHECK = 1000;

export interface DataOptions {
  /** Whether each row ends in the values of `LINEAGE`. */
  hasLineage?: boolean;
  /** In place of the table's. */
  order?: SortOrder | undefined;
  targetBytes?: number;
  /** Into how many equal parts the rows are cut, as a compaction's tasks cut them. */
  pieces?: number;
}

export function parquetOf({ properties }: TableMetadata, fields: Field[], rows: Value[][]): Promise<Uint8Array> {
  return writeParquet(encodeBatch(fields, pack(structOf(fields), rows), { zoned: true, stored: true }), {
    codec: choiceOf(properties, 'write.parquet.compression-codec', WRITTEN_CODECS),
    groupBytes: Math.max(1, Math.min(2 ** 30, numberOf(properties, 'write.parquet.row-group-size-bytes', 2 ** 27))),
  });
}

export async function writeDataFiles(
  output: Output,
  metadata: TableMetadata,
  rows: Value[][],
  options: DataOptions,
  work: Work,
): Promise<ContentFile[]> {
  if (rows.length === 0) return [];
  const { currentSchema: schema, defaultSpec: spec, properties } = metadata;
  const { order = metadata.defaultSortOrder, targetBytes = targetFileBytes(properties) } = options;
  const fields = options.hasLineage ? [...schema.fields, ...LINEAGE] : schema.fields;
  checkLimit('rows', rows.length);
  for (const [i, field] of schema.fields.entries())
    checkValues(
      field,
      field.name,
      rows.map((row) => row[i]!),
    );
  const sources = spec.fields.map((field) => transformed(schema, field));
  const placeFor = (row: Value[]) =>
    placeOf(
      spec,
      sources.map(({ get }) => get(row)),
    );
  const groups = sources.length > 0 ? groupBy(rows, (row) => placeFor(row).partition.key) : [rows];
  checkLimit('files', groups.length);

  const modeOf = metricsModes(metadata);
  const files: ContentFile[] = [];
  for (const group of groups) {
    const place = placeFor(group[0]!);
    const ordered = sorted(schema, order.fields, group);
    const whole = await parquetOf(metadata, fields, ordered);
    const fitting = Math.ceil((ordered.length * targetBytes) / whole.length / ROWS_PER_CHECK) * ROWS_PER_CHECK;
    const size = Math.min(Math.max(fitting, ROWS_PER_CHECK), Math.ceil(rows.length / (options.pieces ?? 1)));
    for (let from = 0; from < ordered.length; from += size) {
      await work.pause();
      const part = ordered.slice(from, from + size);
      const bytes = size >= ordered.length ? whole : await parquetOf(metadata, fields, part);
      const path = newDataPath(output, metadata.location, place, '.parquet');
      output.write(path, 'data', bytes, part.length);
      const details = metricsOf(fields, part, bytes, modeOf);
      const sizes = { recordCount: part.length, fileSizeInBytes: bytes.length };
      files.push({ content: 'data', path, format: 'PARQUET', ...place, ...sizes, sortOrderId: order.orderId, details });
      checkLimit('files', files.length);
    }
  }
  return files;
}

function checkValues({ type, required }: Field, column: string, values: Value[]): void {
  if (/^(variant|geo|unknown)/.test(type.kind)) unsupported(`${column} ${typeName(type)}`);
  if (required && values.includes(null)) fail({ code: 'sandbox-null', column });
  const children = childrenOf(type);
  if (children.length === 0) return;
  const present = values.filter((value) => value !== null) as Value[][];
  const items = type.kind === 'struct' ? present : present.flat();
  for (const [i, child] of children.entries())
    checkValues(
      child,
      `${column}.${child.name}`,
      type.kind === 'list' ? items : items.map((item) => (item as Value[])[i]!),
    );
}

function transformed(schema: Schema, { sourceId, transform }: { sourceId: number; transform: Transform }) {
  if (transform.kind === 'unknown') unsupported(transform.name);
  const source = fieldsById(schema).get(sourceId);
  if (!source) return { type: resultType(transform, undefined), get: () => null };
  const [slot, steps, { type }] = [schema.fields.indexOf(source.path[0]!), stepsOf(source), source.field];
  return {
    type: resultType(transform, type),
    get: (row: Value[]) => applyTransform(transform, type, descend(row[slot]!, steps)),
  };
}

function sorted(schema: Schema, order: SortField[], rows: Value[][]): Value[][] {
  if (order.length === 0) return rows;
  const comparisons = order.map((field) => {
    const { type, get } = transformed(schema, field);
    const [keys, compare] = [rows.map(get), comparatorOf(type)];
    const [sign, nullSign] = [field.direction === 'asc' ? 1 : -1, field.nullOrder === 'nulls-first' ? -1 : 1];
    return (a: number, b: number) => {
      const [x, y] = [keys[a]!, keys[b]!];
      return x === null || y === null ? nullSign * (Number(x === null) - Number(y === null)) : sign * compare(x, y);
    };
  });
  const inOrder = (a: number, b: number) => comparisons.reduce((found, compare) => found || compare(a, b), 0);
  return [...rows.keys()].sort(inOrder).map((i) => rows[i]!);
}
