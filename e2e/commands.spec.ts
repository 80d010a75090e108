import { execFileSync, spawnSync } from 'node:child_process';
import { answersOf } from './support/answers.ts';
import { bergscope, COMMAND, linesOf } from './support/command.ts';
import { expect, test } from './support/test.ts';

const oracle = answersOf('purchases');

test("rows prints the oracle's rows, byte for byte", async () => {
  const { where, at, rows } = oracle.queries.find((query) => query.where === '_last_updated_sequence_number > 3');
  const result = await bergscope([
    'rows',
    oracle.table,
    '--where',
    where,
    ...(at ? ['--at', at] : []),
    '--lineage',
    '--format',
    'jsonl',
  ]);
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(linesOf(result.stdout).sort()).toEqual(rows.map((index) => oracle.pool[index]).sort());
});

test('--limit stops at that many rows', async () => {
  for (const limit of [0, 3, 200]) {
    const { stdout } = await bergscope(['rows', oracle.table, '--limit', String(limit), '--format', 'csv']);
    expect(linesOf(stdout)).toHaveLength(limit + 1);
  }
});

test('a reader that stops early is no failure', () => {
  const script = 'set -o pipefail; "$0" "$1" rows sample:purchases --format csv | head -1';
  expect(execFileSync('bash', ['-c', script, process.execPath, COMMAND], { encoding: 'utf8' })).toMatch(
    /^purchase_id,.*\n$/,
  );
});

test("each Export of Rows gives its command's bytes", async ({ app }) => {
  const [where, at, tz] = ["region = 'Osaka' AND amount > 500", 'audit', 'Asia/Tokyo'];
  await app.open('rows', { table: 'sample:purchases', where, at, tz, lineage: '1' });
  const formats = {
    'CSV for spreadsheets': 'excel-csv',
    'CSV, exact': 'csv',
    'JSON Lines': 'jsonl',
    'Plain text': 'table',
  };
  for (const [label, format] of Object.entries(formats)) {
    const { stdout } = await bergscope([
      'rows',
      oracle.table,
      '--where',
      where,
      '--at',
      at,
      '--tz',
      tz,
      '--lineage',
      '--format',
      format,
    ]);
    expect(linesOf(stdout).length).toBeGreaterThan(3);
    expect(stdout.startsWith('\ufeff')).toBe(format === 'excel-csv');
    expect(await app.exported(label)).toBe(stdout);
  }
});

for (const [status, named, ...args] of [
  [2, 'table', 'rows'],
  [2, '--colour', 'rows', oracle.table, '--colour'],
  [2, 'xml', 'rows', oracle.table, '--format', 'xml'],
  [2, 'ten', 'rows', oracle.table, '--limit', 'ten'],
  [2, 'Mars', 'rows', oracle.table, '--tz', 'Mars'],
  [2, 'KEY=VALUE', 'rows', oracle.table, '--set', 'hunter2'],
  [1, 'no-such-table', 'rows', 'no-such-table'],
  [1, 'no-such-tag', 'rows', oracle.table, '--at', 'no-such-tag'],
  [1, 'amuont', 'rows', oracle.table, '--where', 'amuont > 1'],
] as const) {
  test(`${args.join(' ')} exits with ${status}`, async () => {
    const result = await bergscope([...args]);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(named) });
    expect(result.stderr).not.toMatch(/^\s+at |hunter2/m);
  });
}

test('help is a command too', async () => {
  expect(await bergscope(['help', 'diff'])).toEqual(await bergscope(['diff', '--help']));
});

test('output that cannot be written is a failure', () => {
  const script = `"${process.execPath}" "${COMMAND}" rows sample:purchases --format jsonl > /dev/full`;
  expect(spawnSync('sh', ['-c', script], { encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('incomplete'),
  });
});

test('an address without its scheme is not taken for a folder', async () => {
  expect((await bergscope(['rows', '127.0.0.1:9000/lake/orders'])).stderr).toContain('without its scheme');
});

test('a catalog that variables name with an underscore is offered under PyIceberg’s spelling', async () => {
  const result = await bergscope(['tables', '--catalog', 'my_cat'], {
    PYICEBERG_CATALOG__MY_CAT__URI: 'http://127.0.0.1:1',
  });
  expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('use my-cat.') });
});

test('a database’s URI whose host can be read in two ways is refused, and no part of it is shown', async () => {
  const result = await bergscope(['tables', '--catalog', 'postgresql://me:p@127.0.0.2?x=y@127.0.0.1']);
  expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('any other @ as %40') });
  expect(result.stderr).not.toContain('127.0.0');
});
