import { fail } from '../../base/problem.ts';
import { sorted } from '../rest/listing.ts';
import type { Properties } from '../settings/properties.ts';
import type { PointerCatalog } from './pointers.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'database-foreign': { database: string; found: 'not-sqlite' | 'no-tables' };
    'database-locked': { database: string };
    'database-error': { database: string; detail: string };
    /** `name` is empty where none was asked for. */
    'catalog-choice': { database: string; name: string; known: string[] };
  }
}

/** Runs a SELECT whose parameters are `$1`, `$2` and so on, in that order. */
export type Query = (sql: string, values?: string[]) => Promise<Record<string, unknown>[]>;

/** The two tables that PyIceberg's SQL catalog and Iceberg Java's JDBC catalog share. Dots part a namespace's levels. */
export async function sqlCatalog(database: string, query: Query, settings: Properties): Promise<PointerCatalog> {
  const column = async (sql: string, values?: string[]) => (await query(sql, values)).map(({ name }) => String(name));
  const known = await column(
    'SELECT catalog_name AS name FROM iceberg_tables UNION SELECT catalog_name FROM iceberg_namespace_properties',
  );
  const catalog = chosenCatalog(database, sorted(known), settings);
  // Every column, because older catalogs have no iceberg_type.
  const members = 'SELECT * FROM iceberg_tables WHERE catalog_name = $1 AND table_namespace = $2';

  return {
    async list(namespace) {
      const all = await column(
        `SELECT table_namespace AS name FROM iceberg_tables WHERE catalog_name = $1
         UNION SELECT namespace FROM iceberg_namespace_properties WHERE catalog_name = $1`,
        [catalog],
      );
      const prefix = namespace.map((level) => `${level}.`).join('');
      const below = all.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
      const rows = namespace.length > 0 ? await query(members, [catalog, namespace.join('.')]) : [];
      const named = (isView: boolean) =>
        sorted(rows.filter((row) => (row.iceberg_type === 'VIEW') === isView).map((row) => String(row.table_name)));
      return {
        namespaces: sorted(below.flatMap((name) => name.split('.', 1)[0] || [])),
        tables: named(false),
        views: named(true),
        problems: [],
      };
    },
    async pointer(name) {
      const [row] = await query(`${members} AND table_name = $3`, [catalog, name.slice(0, -1).join('.'), name.at(-1)!]);
      return typeof row?.metadata_location === 'string' ? row.metadata_location : undefined;
    },
  };
}

/** One database can hold several catalogs. As with REST, a warehouse that is no location names one. */
function chosenCatalog(
  database: string,
  known: string[],
  { warehouse = '', 'catalog-name': given }: Properties,
): string {
  const wanted = [/[/\\:]/.test(warehouse) ? '' : warehouse, given].flatMap((name) => name || []);
  const matches = wanted.flatMap((name) =>
    known.includes(name) ? name : known.filter((other) => other.toLowerCase() === name.toLowerCase()),
  );
  if (matches[0] !== undefined) return matches[0];
  if (known.length === 0 || (known.length === 1 && wanted.length === 0)) return known[0] ?? wanted.at(-1) ?? '';
  return fail({ code: 'catalog-choice', database, name: wanted.at(-1) ?? '', known });
}
