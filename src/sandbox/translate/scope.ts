/** The columns that an expression can name. Each is known to DuckDB by a name of its own, so DuckDB resolves nothing. */
import { broken, isSameName, unknown } from '../problems.ts';
import { memberOf } from './casts.ts';
import type { Typed } from './typed.ts';

export interface Column extends Typed {
  name: string;
  /** The table's name or alias. Any end of it may stand before the column's name. */
  qualifier: string[];
  /** Left out of `*`. A lineage column is, and so is each side's copy of a USING column. */
  isHidden?: boolean;
  /** Such a copy, which `side.*` does show. */
  isShared?: boolean;
}

export interface Scope {
  columns: Column[];
  outer?: Scope | undefined;
  /** Set within a clause that sees one row at a time, such as WHERE. */
  rowClause?: string | undefined;
}

export const NO_COLUMNS: Scope = { columns: [] };

export const hasQualifier = ({ qualifier }: Column, parts: string[]): boolean =>
  // A catalog's name may come before a namespace's.
  parts.length <= qualifier.length + Number(qualifier.length > 1) &&
  qualifier
    .slice(parts.length === 0 ? qualifier.length : -parts.length)
    .every((part, i, own) => isSameName(part, parts.at(i - own.length)!));

/** The column that a path begins with, and the fields within it that follow. */
export function findColumn(
  { columns, outer }: Scope,
  path: string[],
): { column: Column; fields: string[] } | undefined {
  for (let at = path.length - 1; at >= 0; at--) {
    const all = columns.filter((one) => isSameName(one.name, path[at]!) && hasQualifier(one, path.slice(0, at)));
    const shown = all.filter(({ isHidden }) => !isHidden);
    const [column, other] = shown.length > 0 ? shown : all;
    if (other && other.sql !== column!.sql) broken('ambiguous', path.join('.'));
    if (column) return { column, fields: path.slice(at + 1) };
  }
  return outer && findColumn(outer, path);
}

export function fieldOf(value: Typed, name: string): Typed {
  const names = value.type.kind === 'struct' ? value.type.fields.map((field) => field.name) : [];
  const index = names.findIndex((own) => isSameName(own, name));
  return index < 0 ? unknown('column', name, names) : memberOf(value, index);
}

export const unknownColumn = ({ columns }: Scope, path: string[]): never =>
  unknown('column', path.join('.'), new Set(columns.filter(({ isHidden }) => !isHidden).map(({ name }) => name)));

export function resolve(scope: Scope, path: string[]): Typed {
  const { column, fields } = findColumn(scope, path) ?? unknownColumn(scope, path);
  return fields.reduce(fieldOf, { sql: column.sql, type: column.type });
}
