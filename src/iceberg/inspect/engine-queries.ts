import { fail } from '../../base/problem.ts';
import { SPARK_QUOTES_AND_BREAKS, sqlName } from '../../base/sql-dialects.ts';
import { type SqlTable, tableSql } from '../../base/sql-table.ts';
import type { RowOrder } from '../read/sorted.ts';
import { type Snapshot, schemaOf, type TableMetadata } from '../spec/metadata.ts';
import { type Field, LINEAGE_FIELDS } from '../spec/types.ts';
import { predicateSql } from '../sql/engine/predicate.ts';
import { isSameType, projected } from '../sql/engine/values.ts';
import type { Filter } from '../sql/filter.ts';
import type { TableState } from '../table/refs.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sql-no-trino': object;
  }
}

/** A table, and the name that the engine knows it by. */
export interface NamedTable {
  metadata: TableMetadata;
  name: SqlTable;
}

export const spark = (...parts: string[]): string => sqlName('spark', ...parts);
// A line break inside quotes is part of a name.
export const indented = (sql: string): string =>
  `  ${sql.replace(SPARK_QUOTES_AND_BREAKS, (part) => (part === '\n' ? '\n  ' : part))}`;
export const isLineage = ({ id }: Field): boolean => LINEAGE_FIELDS.some((field) => field.id === id);

/** A snapshot's rows as `fields`. Spark reads a snapshot with its own schema, which may name and type them otherwise. */
export function sparkRead(
  { metadata, name }: NamedTable,
  snapshot: Snapshot | undefined,
  fields: Field[],
): { sql: string; isPlain: boolean } {
  const hasLineage = metadata.formatVersion >= 3;
  const lineage = LINEAGE_FIELDS.filter((field) => field.required || hasLineage);
  const stored = snapshot ? [...schemaOf(metadata, snapshot).fields, ...lineage] : [];
  const columns = fields.map((field) => [projected(field, stored), spark(field.name)] as const);
  const list = columns.map(([value, alias]) => (value === alias ? alias : `${value} AS ${alias}`)).join(', ');
  const from = snapshot ? `FROM ${tableSql('spark', name)} VERSION AS OF ${snapshot.snapshotId}` : 'WHERE FALSE';
  return {
    sql: `SELECT ${list}\n${from}`,
    isPlain: snapshot !== undefined && columns.every(([value, alias]) => value === alias),
  };
}

export interface RowsQuestion {
  state: TableState;
  filter: Filter | undefined;
  /** The columns to give, before any lineage. */
  fields: Field[];
  order: RowOrder | undefined;
  lineage: boolean;
  limit?: number | undefined;
}

export function sparkRows(table: NamedTable, question: RowsQuestion): string {
  const { state, filter, fields, order, lineage } = question;
  const shown = [...new Set([...fields, ...(lineage ? LINEAGE_FIELDS : [])])];
  const hidden = [...shown, ...(filter?.fields ?? []), ...(order?.column.path ?? [])].filter(isLineage);
  const read = sparkRead(table, state.snapshot, [...new Set([...state.schema.fields, ...hidden])]);
  const names = shown.map(({ name }) => spark(name)).join(', ');
  const select = read.isPlain
    ? sparkRead(table, state.snapshot, shown).sql
    : `SELECT ${names}\nFROM (\n${indented(read.sql)}\n)`;
  return select + tail('spark', question);
}

function tail(engine: 'spark' | 'trino', { filter, order, limit }: RowsQuestion): string {
  const key = order && sqlName(engine, ...order.column.path.map(({ name }) => name));
  const clauses = [
    filter && `WHERE ${predicateSql(engine, filter)}`,
    order && `ORDER BY ${key} ${order.descending ? 'DESC NULLS LAST' : 'NULLS FIRST'}`,
    limit !== undefined && `LIMIT ${limit}`,
  ];
  return clauses.map((clause) => (clause ? `\n${clause}` : '')).join('');
}

/** Refused where the question needs lineage columns, or a schema other than the snapshot's. */
export function trinoRows({ metadata, name }: NamedTable, question: RowsQuestion): string {
  const { state, filter, fields, order, lineage } = question;
  const { snapshot, schema } = state;
  const isCurrent = snapshot === metadata.currentSnapshot && schema === metadata.currentSchema;
  const isPinned =
    snapshot && isSameType({ kind: 'struct', ...schemaOf(metadata, snapshot) }, { kind: 'struct', ...schema });
  const used = [...fields, ...(filter?.fields ?? []), ...(order?.column.path ?? [])];
  if (lineage || used.some(isLineage) || !(isCurrent || isPinned)) fail({ code: 'sql-no-trino' });
  const version = isPinned ? ` FOR VERSION AS OF ${snapshot.snapshotId}` : '';
  const list = fields === schema.fields ? '*' : fields.map((field) => sqlName('trino', field.name)).join(', ');
  return `SELECT ${list}\nFROM ${tableSql('trino', name)}${version}${tail('trino', question)}`;
}
