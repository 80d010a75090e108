import { DATABASE_URI } from '../../base/secrets.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'catalog-type': { name: string; type: string };
  }
}

export const SQLITE_FILE = /\.(db|sqlite3?)$/i;

const ALIASES = new Map([
  ['postgres', 'postgresql'],
  ['thrift', 'hive'],
]);

/** `rest`, `sqlite`, `postgresql` or `glue`; or the name of something that is not read, such as `hive` or `mysql`. */
export function catalogTypeOf(uri: string): string {
  if (/^(folder|file):|^[/~]|^\.\.?[\\/]|^[a-z]:[\\/]/i.test(uri)) return 'sqlite';
  if (!DATABASE_URI.test(uri)) return !uri.includes(':') && SQLITE_FILE.test(uri) ? 'sqlite' : 'rest';
  const scheme = /^\W*(?:jdbc:)?([a-z0-9]*)/i.exec(uri)![1]!.toLowerCase();
  return ALIASES.get(scheme) ?? scheme;
}
