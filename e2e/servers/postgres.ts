import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, writeFileSync } from 'node:fs';
import pg from 'pg';
import { freePorts, installed, launch } from './processes.ts';

export const PASSWORD = 'p@ss/w0rd#1';

// PostgreSQL refuses to run as root.
const AS_NOBODY = process.getuid?.() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];

/** Debian's PostgreSQL, whose user `owner` has `PASSWORD`. */
export async function startPostgres() {
  installed();
  const programs = `/usr/lib/postgresql/${readdirSync('/usr/lib/postgresql').at(-1)}/bin`;
  const [port] = await freePorts(1);
  async function connect(database = 'postgres') {
    const client = new pg.Client({ host: '127.0.0.1', port, user: 'owner', password: PASSWORD, database, ssl: false });
    await client.connect();
    return client;
  }
  async function run(sql: string, database?: string) {
    const client = await connect(database);
    return client.query<Record<string, unknown>>(sql).finally(() => client.end());
  }
  const close = await launch({
    command(folder) {
      chmodSync(folder, 0o777);
      writeFileSync(`${folder}/password`, PASSWORD, { mode: 0o644 });
      const [program, ...args] = [...AS_NOBODY, `${programs}/initdb`, '-D', 'data', '--pwfile=password'];
      execFileSync(program, [...args, ...'-U owner -A scram-sha-256 -E UTF8 --locale=C --no-sync'.split(' ')], {
        cwd: folder,
      });
      return [
        ...AS_NOBODY,
        `${programs}/postgres`,
        '-D',
        'data',
        '-h',
        '127.0.0.1',
        '-p',
        String(port),
        '-k',
        '',
        '-F',
      ];
    },
    ready: () => run('SELECT 1'),
  });
  return { host: `127.0.0.1:${port}`, connect, run, close };
}
