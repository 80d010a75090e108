/** Maintenance statements. Unless the table's name has a catalog, they are for a session that is in it. */
import { DAY_MS, formatDateTime } from '../../../base/calendar.ts';
import { sqlName, sqlString } from '../../../base/sql-dialects.ts';
import { tableSql } from '../../../base/sql-table.ts';
import { type Fix, type Subject } from './finding.ts';

/** Each value is SQL already; an undefined one is left out. */
type Arguments = Record<string, string | number | boolean | undefined>;

const named = (values: Arguments): string[] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : `${name} => ${value}`));

export const NO_FIX: Fix = { spark: [], trino: [] };

export function sparkCall({ name }: Pick<Subject, 'name'>, procedure: string, values: Arguments = {}): string {
  const all = named({ table: sqlString('spark', tableSql('spark', name)), ...values });
  const catalog = name.catalog === undefined ? '' : `${sqlName('spark', name.catalog)}.`;
  return `CALL ${catalog}system.${procedure}(${all.join(', ')})`;
}

export const sparkAlter = ({ name }: Pick<Subject, 'name'>, change: string): string =>
  `ALTER TABLE ${tableSql('spark', name)} ${change}`;

export const trinoAlter = ({ name }: Pick<Subject, 'name'>, change: string): string =>
  `ALTER TABLE ${tableSql('trino', name)} ${change}`;

export function trinoExecute(subject: Subject, procedure: string, values: Arguments = {}): string {
  const all = named(values);
  return trinoAlter(subject, `EXECUTE ${procedure}${all.length > 0 ? `(${all.join(', ')})` : ''}`);
}

export function sparkOptions(options: Arguments): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return `map(${given
    .flat()
    .map((part) => sqlString('spark', String(part)))
    .join(', ')})`;
}

export function sparkTimestamp(ms: number): string {
  return `TIMESTAMP '${formatDateTime(BigInt(ms) * 1_000_000n, 'short', ' ')}+00:00'`;
}

export function trinoDuration(ms: number): string {
  return ms % DAY_MS === 0 ? `'${ms / DAY_MS}d'` : `'${ms}ms'`;
}

export const rewriteAll = (subject: Subject, values: Arguments = {}): string =>
  sparkCall(subject, 'rewrite_data_files', { ...values, options: sparkOptions({ 'rewrite-all': true }) });

/** Trino rewrites only the files below a size, so this one is above any file's. */
export const optimizeAll = (subject: Subject): string =>
  trinoExecute(subject, 'optimize', { file_size_threshold: "'1TB'" });

/** Trino 476 writes only format versions 1 and 2. */
export function runnable({ table }: Pick<Subject, 'table'>, fix: Fix): Fix {
  return table.metadata.formatVersion > 2 ? { ...fix, trino: [] } : fix;
}

/** A table that shares its files with another forbids the procedures that delete any. */
export function ifCollectable({ table }: Subject, fix: Fix): Fix {
  return table.metadata.properties.get('gc.enabled')?.toLowerCase() === 'false' ? NO_FIX : fix;
}
