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
  let certificate = '';
  const close = await launch({
    command(folder) {
      chmodSync(folder, 0o777);
      writeFileSync(`${folder}/password`, PASSWORD, { mode: 0o644 });
      const prepare = (line: string) => {
        const [program, ...args] = [...AS_NOBODY, ...line.split(' ')];
        execFileSync(program!, args, { cwd: folder, stdio: 'pipe' });
      };
      prepare(`${programs}/initdb -D data --pwfile=password -U owner -A scram-sha-256 -E UTF8 --locale=C --no-sync`);
      // For a test that switches TLS on.
      certificate = `${folder}/data/server.crt`;
      const key = '-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout data/server.key';
      prepare(`openssl req -x509 -subj /CN=db -addext subjectAltName=IP:127.0.0.1 ${key} -out data/server.crt`);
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
  return { host: `127.0.0.1:${port}`, certificate, connect, run, close };
}
