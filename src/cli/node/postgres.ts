import { lookup } from 'node:dns/promises';
import { Socket } from 'node:net';
import pg from 'pg';
import { parse, toClientConfig } from 'pg-connection-string';
import { fail, messageOf, type Problem, ProblemError } from '../../base/problem.ts';
import { isHostAmbiguous, publicUrl, withPasswordEscaped } from '../../base/secrets.ts';
import type { Query } from '../../catalog/pointers/sql.ts';
import type { Properties } from '../../catalog/settings/properties.ts';
import { checkAddresses } from './transport.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'database-refused': { database: string; detail: string };
    'database-uri': { database: string };
  }
}

const POOL = { max: 4, connectionTimeoutMillis: 20_000, query_timeout: 60_000, allowExitOnIdle: true };
const LOCK_WAIT = '5s';

/** Queries PostgreSQL by SQLAlchemy's URL or JDBC's. The environment's password is sent only where `isGiven`. */
export async function postgres(uri: string, properties: Properties, isGiven: boolean): Promise<Query> {
  const database = publicUrl(uri);
  const { config, schemas, mayBePlain } = settingsOf(uri, database, properties, isGiven ? process.env : {});
  const host = config.host || 'localhost';
  if (!host.startsWith('/')) checkAddresses(host, await lookup(host, { all: true }).catch(() => []));

  let latest: Socket | undefined;
  const stream = () => (latest = new Socket());
  const poolWith = (more: pg.PoolConfig) =>
    // An idle connection that breaks is replaced by the next query.
    new pg.Pool({ ...config, ...POOL, stream, application_name: 'bergscope', ...more }).on('error', () => {});
  let pool = poolWith({});
  try {
    const first = await pool.connect().catch((error: unknown) => {
      // As in libpq and JDBC, TLS is used where the server has it, unless the URL demands it.
      if (!mayBePlain || !messageOf(error).includes('does not support SSL')) throw error;
      pool = poolWith({ ssl: false });
      return pool.connect();
    });
    first.release();
  } catch (error) {
    // Where it has no password to send, the driver leaves the server waiting for one, and the command with it.
    latest?.destroy();
    fail(problemIn(error, database));
  }

  // One message is one transaction, so these leave nothing behind in a connection that a pooler shares.
  const preamble = [
    'SET TRANSACTION READ ONLY',
    `SET LOCAL lock_timeout = '${LOCK_WAIT}'`,
    ...(schemas ? [`SELECT set_config('search_path', ${pg.escapeLiteral(schemas)}, true)`] : []),
  ];
  return async (sql, values = []) => {
    const select = sql.replace(/\$(\d)/g, (_, n: string) => pg.escapeLiteral(values[Number(n) - 1]!));
    try {
      const results = await pool.query<Record<string, unknown>>([...preamble, select].join(';'));
      return [results].flat().at(-1)!.rows;
    } catch (error) {
      return fail(problemIn(error, database));
    }
  };
}

function settingsOf(uri: string, database: string, properties: Properties, env: NodeJS.ProcessEnv) {
  if (isHostAmbiguous(uri)) fail({ code: 'database-uri', database });
  const [place = '', options] = withPasswordEscaped(uri)
    .replace(/^(jdbc:)?[\w+]+:/i, 'postgresql:')
    .split(/\?(?=[\w.-]+=)(.*)/s);
  // People leave these unescaped in a password, where a URL would end its host at them.
  const escaped = place.replace(/(?<=^postgresql:\/\/[^:/]*:).*(?=@)/s, (password) =>
    password.replace(/[/?#@]/g, encodeURIComponent),
  );
  const query = new URLSearchParams(options);
  const sslMode = query.get('sslmode') ?? (query.get('ssl') === 'true' ? 'verify-full' : (env.PGSSLMODE ?? 'prefer'));
  query.set('sslmode', sslMode === 'allow' ? 'prefer' : sslMode);
  try {
    const config = toClientConfig(parse(`${escaped}?${query}`, { useLibpqCompat: true }));
    const password = properties['jdbc.password'] ?? (String(config.password ?? '') || env.PGPASSWORD);
    return {
      config: {
        ...config,
        user: properties['jdbc.user'] ?? config.user,
        password: () => password || fail({ code: 'database-refused', database, detail: '' }),
      },
      schemas: query.get('currentSchema'),
      mayBePlain: query.get('sslmode') === 'prefer',
    };
  } catch (error) {
    const { path } = error as NodeJS.ErrnoException;
    return fail(path ? { code: 'file-missing', file: path } : { code: 'database-uri', database });
  }
}

function problemIn(error: unknown, database: string): Problem {
  if (error instanceof ProblemError) return error.problem;
  const { code = '' } = error as { code?: string };
  const detail = messageOf(error) || code;
  if (!(error instanceof pg.DatabaseError)) {
    return {
      code: /CERT|SIGNATURE|ISSUER/.test(code) ? 'untrusted-certificate' : 'unreachable',
      url: database,
      detail,
    };
  }
  if (code === '42P01') return { code: 'database-foreign', database, found: 'no-tables' };
  if (code === '55P03') return { code: 'database-locked', database };
  return { code: code.startsWith('28') || code === '42501' ? 'database-refused' : 'database-error', database, detail };
}
