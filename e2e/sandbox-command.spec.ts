import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bergscope, COMMAND, commandEnv, linesOf } from './support/command.ts';
import { expect, test } from './support/test.ts';

async function sandbox(script: string | Buffer, ...options: string[]) {
  const [file, out] = [test.info().outputPath('script.sql'), test.info().outputPath('a warehouse')];
  writeFileSync(file, script);
  return { out, ...(await bergscope(['sandbox', file, '--out', out, ...options])) };
}

const query = async (sql: string, location: string) =>
  linesOf((await bergscope(['sql', sql, location, '--format', 'csv'])).stdout)
    .slice(1)
    .map((line) => line.trim());

const CREATE = 'CREATE TABLE demo.t (id INT, name STRING) USING iceberg;\n';

test('the manual’s script is saved as a Hadoop catalog would have it', async () => {
  const [, script] = /```sql\n([^`]*)```/.exec(readFileSync('docs/sandbox-sql.md', 'utf8'))!;
  const { out, status, stdout, stderr } = await sandbox(script!, '--start', '2026-03-01');
  expect(status, stderr).toBe(0);
  expect(
    linesOf(stdout)
      .slice(2)
      .map((line) => line.trim()),
  ).toEqual(['append', 'overwrite', 'delete', 'replace']);
  const table = join(out, 'demo', 'sales');
  expect(readFileSync(join(table, 'metadata', 'version-hint.text'), 'utf8')).toBe('5');
  expect(JSON.parse(readFileSync(join(table, 'metadata', 'v5.metadata.json'), 'utf8'))).toMatchObject({
    location: table,
    'last-updated-ms': Date.UTC(2026, 2, 1, 0, 0, 5),
  });
  // Days 0 to 60 are left. Their amounts are 1.25 × 1,830, and those of the first five were doubled.
  expect(await query('SELECT count(*), sum(amount) FROM demo.sales', out)).toEqual(['61,2300.00']);
  expect(await bergscope(['health', table, '--fail-on', 'critical'])).toMatchObject({ status: 0 });
});

for (const [statement, words] of [
  ["INSERT INTO demo.t\nVALUES ('x', 'y')", 'id is INT'],
  ['SELECT nosuch FROM demo.t', 'nosuch'],
  ['VACUUM demo.t', 'does not support VACUUM'],
  ["INSERT INTO demo.t SELECT * FROM file('absent.csv')", 'absent.csv'],
])
  test(`a failed statement names its line, and nothing is saved: ${words}`, async () => {
    const { out, status, stderr } = await sandbox(`${CREATE}-- a note; and more\n\n${statement};\n`);
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`line 4: .*${words}`));
    expect(existsSync(out)).toBe(false);
  });

test('a folder that holds anything is left alone, and an empty one is used', async () => {
  mkdirSync(test.info().outputPath('a warehouse'), { recursive: true });
  const { out, status } = await sandbox(CREATE);
  expect(status).toBe(0);
  const again = await sandbox('CREATE TABLE other.t (id INT);');
  expect(again).toMatchObject({ status: 1, stderr: expect.stringContaining('not a new or empty folder') });
  expect(readdirSync(out)).toEqual(['demo']);
  expect(await bergscope(['sandbox', 'script.sql'])).toMatchObject({ status: 2 });
});

test('--out is a local folder, which ~ or a file URL may name', async () => {
  const [file, home] = [test.info().outputPath('script.sql'), test.info().outputPath('home')];
  writeFileSync(file, CREATE);
  const saveIn = (out: string) => bergscope(['sandbox', file, '--out', out], { HOME: home, USERPROFILE: home });
  expect(await saveIn('s3://bucket/w')).toMatchObject({ status: 1, stderr: expect.stringContaining('not a folder') });
  await saveIn('~/a');
  await saveIn(pathToFileURL(join(home, 'b')).href);
  for (const name of ['a', 'b']) expect(readdirSync(join(home, name))).toEqual(['demo']);
});

test('the tables are saved even if the reader of the results has gone', async () => {
  const out = test.info().outputPath('warehouse');
  const child = spawn(process.execPath, [COMMAND, 'sandbox', '-', '--out', out], { env: commandEnv({}) });
  child.stdout.destroy();
  child.stdin.end(`${CREATE}FROM range(50000); SELECT 1; INSERT INTO demo.t VALUES (1, 'a')`);
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await query('FROM demo.t', out)).toEqual(['1,a']);
});

test('a script from Windows, with a CSV file beside it', async () => {
  writeFileSync(test.info().outputPath('teas.csv'), 'id,name\r\n1,煎茶\r\n');
  const script = `\uFEFF${CREATE}INSERT\u3000INTO demo.t SELECT * FROM file('teas.csv');\nINSERT INTO demo.t VALUES (2, '抹茶')`;
  const { out } = await sandbox(Buffer.from(script.replaceAll('\n', '\r\n'), 'utf16le'));
  expect(await query('FROM demo.t ORDER BY id', out)).toEqual(['1,煎茶', '2,抹茶']);
});

test('a script in another encoding is refused, not stored garbled', async () => {
  const { status, stderr } = await sandbox(Buffer.from(`${CREATE}INSERT INTO demo.t VALUES (1, 'thé')`, 'latin1'));
  expect([status, stderr]).toEqual([1, expect.stringContaining('is not UTF-8 text (line 2)')]);
});
