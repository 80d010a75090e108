/** What Parquet, ORC and Avro files have in common, so that one projection serves them all. */
import type { FileFormat } from '../../base/problem.ts';
import type { GroupMetrics } from '../scan/row-groups.ts';
import type { PrimitiveType } from '../spec/types.ts';
import type { Column } from './batch.ts';

/** A field as a file's own schema has it. */
export interface StoredField {
  name: string;
  id: number | undefined;
  kind: 'primitive' | 'struct' | 'list' | 'map';
  /** A struct's fields, a list's element, or a map's key and value. */
  children: StoredField[];
  /** What a primitive would be without a table's schema to say otherwise. */
  type?: PrimitiveType | undefined;
}

/** A batch of decoded rows. A struct's children have a slot for each of its own; a list's, one for each item. */
export interface StoredData {
  length: number;
  column(field: StoredField, type: PrimitiveType): Column;
  /** For a nested field, 0 in each slot that is null; undefined where none is. */
  valid(field: StoredField): Uint8Array | undefined;
  /** Where each slot of a list or map begins among its items, and then where the last ends. */
  offsets(field: StoredField): Int32Array;
}

export interface StoredGroup {
  firstPos: number;
  rowCount: number;
  bytes(leaves: ReadonlySet<StoredField>): number;
  metrics(leaf: StoredField, type: PrimitiveType): GroupMetrics | undefined;
  /** `rows` are places in the group, ascending. */
  read(leaves: ReadonlySet<StoredField>, rows: Uint32Array, batchBytes?: number): AsyncIterable<StoredData>;
}

export interface StoredFile {
  name: string;
  format: FileFormat;
  fields: StoredField[];
  rowCount: number;
  /** Roughly what it holds in memory while it is open. */
  bytes: number;
  /** None is empty. */
  groups: StoredGroup[];
}

export function leavesOf(field: StoredField): StoredField[] {
  return field.kind === 'primitive' ? [field] : field.children.flatMap(leavesOf);
}
