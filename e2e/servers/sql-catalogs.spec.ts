import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { metadataKeys } from '../../src/testing/stand-ins/catalog.ts';
import { BUCKET } from '../../src/testing/stand-ins/store.ts';
import { bergscope, linesOf } from '../support/command.ts';
import { startLauncher } from '../support/launcher.ts';
import { choose, connect, expect, idsOf, persisted, test } from '../support/opening.ts';
import type { App } from '../support/test.ts';
import { PASSWORD, startPostgres } from './postgres.ts';
import { succeeded } from './processes.ts';
import { pythonProgram, writeWithPyIceberg } from './python.ts';
import { objects, startJavaCatalog, startMinio } from './servers.ts';
import { expectRows, failureOf, idsIn, KEY_PROPERTIES, relayOf, sets } from './support.ts';

// Too much for a writer's cache, so it reaches the file before the commit.
const SPILL = 'CREATE TABLE filler AS SELECT zeroblob(2000000);';

let folder: string;
let postgres: Awaited<ReturnType<typeof startPostgres>>;
const sqlite = (name = 'lake') => `sqlite:///${folder}/${name}/catalog.db`;
const postgresUri = (rest = 'postgres') =>
  `postgresql://owner:${encodeURIComponent(PASSWORD)}@${postgres.host}/${rest}`;

test.beforeAll(async () => {
  folder = realpathSync(mkdtempSync(`${tmpdir()}/bergscope-`));
  mkdirSync(`${folder}/lake`);
  postgres = await startPostgres();
  const catalogs = {
    local: { type: 'sql', uri: sqlite(), warehouse: `file://${folder}/lake/warehouse` },
    shared: { uri: postgresUri().replace(':', '+psycopg2:'), warehouse: `file://${folder}/shared` },
  };
  await Promise.all([writeWithPyIceberg('local', catalogs.local), writeWithPyIceberg('shared', catalogs.shared, 10)]);
  writeFileSync(`${folder}/.pyiceberg.yaml`, JSON.stringify({ catalog: catalogs }));
});

test.afterAll(async () => {
  await postgres?.close();
  rmSync(folder, { recursive: true, force: true });
});

async function expectOrders(app: App, ids: number[]): Promise<void> {
  await app.page.getByRole('link', { name: 'sales.orders', exact: true }).click();
  await app.goTo('Rows');
  expect(idsOf(linesOf(await app.exported('JSON Lines')))).toEqual(ids);
}

/** Runs statements on a SQLite file, and holds the connection open. */
async function sqliteWriter(file: string, script: string) {
  const code = `import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript(sys.argv[2])
print(flush=True)
sys.stdin.read()`;
  const child = spawn(pythonProgram('python'), ['-c', code, file, script], { stdio: ['pipe', 'pipe', 'inherit'] });
  await once(child.stdout, 'data');
  return { close: () => void child.kill() };
}

function copyOfLake(name: string): string {
  cpSync(`${folder}/lake`, `${folder}/${name}`, { recursive: true });
  return `${folder}/${name}/catalog.db`;
}

test('PyIceberg’s catalogs are read by name and by URI, after a rename, and left as they were', async () => {
  const before = readFileSync(`${folder}/lake/catalog.db`);
  const env = { PYICEBERG_HOME: folder };
  for (const catalog of ['local', sqlite(), `jdbc:sqlite:${folder}/lake/catalog.db`, `${folder}/lake/catalog.db`])
    expect(await idsIn(['sales.orders', '--catalog', catalog], env), catalog).toEqual([0, 1, 2]);
  expect(await idsIn(["人事.east.o'neil", '--catalog', 'local'], env)).toEqual([7]);
  expect(readFileSync(`${folder}/lake/catalog.db`).equals(before)).toBe(true);

  expect(await idsIn(['sales.orders', '--catalog', 'shared'], env)).toEqual([10, 11, 12]);
  expect(await idsIn(["人事.east.o'neil", '--catalog', postgresUri()])).toEqual([17]);
  const bare = `postgres://${postgres.host}/postgres`;
  expect(await idsIn(['sales.old_orders', '--catalog', bare], { PGUSER: 'owner', PGPASSWORD: PASSWORD })).toEqual([
    110,
  ]);
  expect(await failureOf(['sales.draft', '--catalog', postgresUri()])).toContain(
    `The catalog at postgresql://${postgres.host}/postgres has no table sales.draft`,
  );
});

test('Iceberg Java’s JDBC catalogs are read, in both of its layouts', async ({ keep }) => {
  const minio = await keep(startMinio({ cors: false }));
  await postgres.run('CREATE DATABASE java');
  const databases: Record<string, string>[] = [
    { uri: `jdbc:sqlite:${folder}/java.db`, 'jdbc.schema-version': 'V0' },
    { uri: `jdbc:postgresql://${postgres.host}/java?user=owner&password=${encodeURIComponent(PASSWORD)}` },
  ];
  const storage = sets({ ...KEY_PROPERTIES, 's3.endpoint': minio.url });
  for (const database of databases) {
    const java = await keep(startJavaCatalog(minio.url, database));
    const post = (route: string, body: object) =>
      succeeded(fetch(`${java.url}/v1/${route}`, { method: 'POST', body: JSON.stringify(body) }));
    const register = (route: string, name: string, key: string) =>
      post(`namespaces/hr/${route}`, {
        name,
        'metadata-location': `s3://${BUCKET}/${metadataKeys(objects, key).at(-1)}`,
      });
    await post('namespaces', { namespace: ['hr'] });
    await register('register', 'draft', 'hr/employees');
    const named = (name: string) => ({ namespace: ['hr'], name });
    await post('tables/rename', { source: named('draft'), destination: named('staff') });
    const hasViews = !database['jdbc.schema-version'];
    if (hasViews) await register('register-view', 'summary', 'view');

    await expectRows('employees', ['hr.staff', '--catalog', database.uri!, ...storage]);
    const { call, catalog } = await relayOf(await keep(startLauncher(['--catalog', database.uri!, ...storage])));
    expect(await call('list', { catalog, namespace: ['hr'] })).toMatchObject({
      tables: ['staff'],
      views: hasViews ? ['summary'] : [],
    });
    if (hasViews) expect(await call('load', { catalog, name: ['hr', 'summary'] })).toMatchObject({ kind: 'view' });
  }
});

test('the launcher opens the database that it was given, and no secret reaches the page', async ({
  app,
  page,
  keep,
}) => {
  const { link } = await keep(startLauncher(['--catalog', postgresUri()]));
  expect(link).toContain(`catalog=postgresql://${postgres.host}/postgres`);
  await page.goto(link);
  await expectOrders(app, [10, 11, 12]);
  expect(await persisted(page)).not.toMatch(/w0rd|owner/);
});

test('a database can be typed into the launcher’s form', async ({ app, page, keep }) => {
  await page.goto((await keep(startLauncher([`${folder}/shared`]))).link.split('#')[0]!);
  await page.getByRole('button', { name: 'Connect to a catalog' }).click();
  await connect(page, { 'Catalog URL': postgresUri() });
  await expectOrders(app, [10, 11, 12]);
  expect(await persisted(page)).not.toContain('w0rd');
});

test('a link alone opens neither a file nor a database', async ({ keep }) => {
  const env = { PYICEBERG_HOME: folder, PGUSER: 'owner', PGPASSWORD: PASSWORD };
  const { call, catalog } = await relayOf(await keep(startLauncher(['--catalog', sqlite()], env)));
  expect(await call('list', { catalog, namespace: [] })).toMatchObject({ namespaces: ['empty', 'sales', '人事'] });
  expect(await call('list', { catalog, namespace: ['人事'] })).toMatchObject({ namespaces: ['east'], tables: [] });
  for (const other of [copyOfLake('other'), postgresUri(), 'glue://us-east-1'])
    expect(await call('list', { catalog: other, namespace: [] })).toMatchObject({ code: 'catalog-not-given' });
  const table = { catalog, name: ['sales', 'orders'] };
  expect(await call('load', table)).toMatchObject({ kind: 'table' });
  for (const location of [`${folder}/.pyiceberg.yaml`, `${folder}/lake/catalog.db`])
    expect(await call('read', { table, location })).toMatchObject({ code: 'local-path' });
});

test('2,000 tables are loaded 16 at a time over one pool', async ({ keep }) => {
  await postgres.run('CREATE DATABASE many TEMPLATE postgres', 'template1');
  await postgres.run(
    `INSERT INTO iceberg_tables (catalog_name, table_namespace, table_name, metadata_location)
     SELECT catalog_name, 'many', 't' || n, metadata_location FROM iceberg_tables, generate_series(1, 2000) n
     WHERE table_name = 'orders'`,
    'many',
  );
  const { call, catalog } = await relayOf(await keep(startLauncher(['--catalog', postgresUri('many')])));
  const { tables } = (await call('list', { catalog, namespace: ['many'] })) as { tables: string[] };
  const kinds: unknown[] = [];
  const loader = async () => {
    for (let name = tables.pop(); name; name = tables.pop())
      kinds.push((await call('load', { catalog, name: ['many', name] })).kind);
  };
  await Promise.all(Array.from({ length: 16 }, loader));
  expect(kinds).toEqual(Array.from({ length: 2000 }, () => 'table'));
  const { rows } = await postgres.run("SELECT 1 FROM pg_stat_activity WHERE datname = 'many'");
  expect([1, 2, 3, 4]).toContain(rows.length);
});

test('a SQLite file is dropped with its warehouse, and asked for again after a reload', async ({ app, page }) => {
  copyOfLake('dropped');
  renameSync(`${folder}/dropped/warehouse`, `${folder}/dropped/renamed`);
  writeFileSync(`${folder}/dropped/a.db`, 'another program’s');
  await app.open('');
  await choose(page, 'Choose a folder', `${folder}/dropped`);
  await expectOrders(app, [0, 1, 2]);
  await page.reload();
  await choose(page, 'Choose a folder', `${folder}/dropped`);
  expect(idsOf(linesOf(await app.exported('JSON Lines')))).toEqual([0, 1, 2]);
});

test('a catalog that was moved with its warehouse reads the copy', async () => {
  mkdirSync(`${folder}/first`);
  await writeWithPyIceberg('a', { uri: sqlite('first'), warehouse: `file://${folder}/first` }, 20);
  await writeWithPyIceberg('b', { uri: sqlite('first'), warehouse: `file://${folder}/first/b` }, 30);
  renameSync(`${folder}/first`, `${folder}/moved`);
  const table = ['sales.orders', '--catalog', sqlite('moved')];
  expect(await failureOf(table)).toMatch(/holds several catalogs.\n {2}Choose one of a, b/);
  expect(await failureOf([...table, '--warehouse', 'c'])).toContain('holds no catalog named “c”');
  expect(await idsIn([...table, '--warehouse', 'b'])).toEqual([30, 31, 32]);
});

test('commits in SQLite’s write-ahead log are seen, and unfinished ones are not', async ({ keep }) => {
  const file = copyOfLake('logged');
  const rename = (from: string, to: string) =>
    `UPDATE iceberg_tables SET table_name = '${to}' WHERE table_name = '${from}';`;
  const { call, catalog } = await relayOf(await keep(startLauncher(['--catalog', file])));
  const tables = async () => (await call('list', { catalog, namespace: ['sales'] })).tables;
  expect(await tables()).toEqual(['old_orders', 'orders']);
  await keep(sqliteWriter(file, `PRAGMA journal_mode = WAL; ${rename('orders', 'second')}`));
  expect(await tables()).toEqual(['old_orders', 'second']);
  await keep(sqliteWriter(file, `PRAGMA wal_checkpoint(RESTART); ${rename('second', 'third')}`));
  expect(await tables()).toEqual(['old_orders', 'third']);
  await keep(sqliteWriter(file, `PRAGMA cache_size = 1; BEGIN; ${rename('third', 'unfinished')} ${SPILL}`));
  expect(await tables()).toEqual(['old_orders', 'third']);
});

test('a database that cannot be read says why, and never with its password', async ({ keep }) => {
  const why = async (catalog: string, env: Record<string, string> = {}) => {
    const said = await failureOf(['sales.orders', '--catalog', catalog], env);
    expect(said).not.toMatch(/w0rd|mistyped/);
    return said;
  };
  const locked = copyOfLake('locked');
  await keep(sqliteWriter(locked, `PRAGMA cache_size = 1; BEGIN; DELETE FROM iceberg_tables; ${SPILL}`));
  expect(await why(locked)).toContain(`${locked} is locked by a write`);
  await keep(sqliteWriter(`${folder}/foreign.db`, 'CREATE TABLE notes (text)'));
  expect(await why(`${folder}/foreign.db`)).toContain('foreign.db is not an Iceberg catalog');
  expect(await why(`sqlite:///${folder}/.pyiceberg.yaml`)).toContain('.pyiceberg.yaml is not a SQLite database');
  expect(await why(`${folder}/absent.db`)).toContain(`${folder}/absent.db`);
  writeFileSync(`${folder}/cut.db`, readFileSync(`${folder}/lake/catalog.db`).subarray(0, 5000));
  expect(await why(`${folder}/cut.db`)).toContain('cut.db could not be read: database disk image is malformed');

  expect(await why(`postgresql://owner:a@mistyped/t#mistyped@${postgres.host}/postgres`)).toContain(
    'refused you: password authentication failed for user "owner"',
  );
  expect(await why(`postgresql://owner@${postgres.host}/postgres`, { PGPASSWORD: '' })).toContain('wants a password');
  expect(await why(postgresUri('absent'))).toContain('database "absent" does not exist');
  expect(await why(postgresUri('postgres?currentSchema=other'))).toContain('is not an Iceberg catalog');
  expect(await why(postgresUri('postgres?sslmode=require'))).toContain('does not support SSL');
  expect(await why('mysql+pymysql://root:mistyped@127.0.0.1:1/lake')).toContain('no driver for mysql');
  expect(await why('thrift://127.0.0.1:1')).toMatch(/Hive metastore.*\n.*REST endpoint/);
  const holder = await postgres.connect();
  await holder.query('BEGIN; LOCK iceberg_tables');
  expect(await why(postgresUri()).finally(() => holder.end())).toContain('is locked by a write');
});

test('PostgreSQL’s TLS is used where it is offered, and verified where the URL says so', async ({ keep }) => {
  const secure = await keep(startPostgres());
  await secure.run('ALTER SYSTEM SET ssl = on');
  await secure.run('SELECT pg_reload_conf()');
  // Such a catalog has a table only for a connection that is encrypted.
  const { rows } = await postgres.run("SELECT metadata_location FROM iceberg_tables WHERE table_name = 'orders'");
  await secure.run(`CREATE TABLE iceberg_namespace_properties (catalog_name text, namespace text);
    CREATE VIEW iceberg_tables AS SELECT 'c' AS catalog_name, 'sales' AS table_namespace, 'orders' AS table_name,
    '${String(rows[0]!.metadata_location)}' AS metadata_location FROM pg_stat_ssl WHERE ssl AND pid = pg_backend_pid()`);
  const table = (query: string) => [
    'sales.orders',
    '--catalog',
    postgresUri(`postgres${query}`).replace(postgres.host, secure.host),
  ];
  expect(await idsIn(table(''))).toEqual([10, 11, 12]);
  expect(await idsIn(table(`?sslmode=verify-full&sslrootcert=${secure.certificate}`))).toEqual([10, 11, 12]);
  expect(await failureOf(table('?sslmode=verify-full'))).toContain('is not trusted');
  expect(await failureOf(table('?sslmode=disable'))).toContain('has no table sales.orders');
});

test('a report names the database without its password', async () => {
  const { stdout } = await bergscope(['health', 'sales.orders', '--catalog', postgresUri(), '--format', 'markdown']);
  expect(stdout).toContain(`postgresql://${postgres.host}/postgres`);
  expect(stdout).not.toContain('w0rd');
});
