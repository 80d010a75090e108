import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tableFromArrays, tableToIPC } from 'apache-arrow';
import parquet from 'parquet-wasm/node';
import { ROWS_PER_FILE, writeLargeTable } from '../fixtures/large-table.ts';
import { answersOf } from './support/answers.ts';
import { bergscope, COMMAND } from './support/command.ts';
import { expect, test } from './support/test.ts';

// Real Spark runs the SQL in `npm run test:oracle`. Here a shell stands in for it, to fail in each way that it can.
const oracle = answersOf('purchases');
const rowsOn = (command, scratch) => ['rows', oracle.table, '--spark', command, '--scratch', scratch];

test('the page shows the SQL that --sql prints, and a command whose words survive a shell', async ({ app, page }) => {
  const where = `customer = 'O''Neil $(date) "x"' AND purchased_at = '2025-12'`;
  await app.open('rows', { table: 'sample:purchases', where, tz: 'Asia/Tokyo' });
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'SQL for Spark or Trino' }).click();
  for (const [tab, engine] of [
    ['Spark SQL', 'spark'],
    ['Trino', 'trino'],
  ]) {
    await page.getByRole('tab', { name: tab }).click();
    const { stdout } = await bergscope([
      'rows',
      'sample:purchases',
      '--where',
      where,
      '--tz',
      'Asia/Tokyo',
      '--sql',
      engine,
    ]);
    expect(stdout).toContain(`VERSION AS OF ${oracle.at(20).snapshot_id}`);
    expect(stdout).toContain("purchased_at >= TIMESTAMP '2025-11-30 15:00:00 UTC'");
    expect(await page.getByRole('group', { name: tab }).textContent()).toBe(stdout.trimEnd());
  }
  await page.getByRole('tab', { name: 'Run it on Spark' }).click();
  const command = await page.getByRole('group', { name: 'Run it on Spark' }).textContent();
  const words = execFileSync('sh', ['-c', `bergscope() { printf '%s\\n' "$@"; }; ${command}`], {
    encoding: 'utf8',
  }).split('\n');
  expect(words.slice(0, 4)).toEqual(['rows', 'sample:purchases', '--where', where]);
});

test('a large table without its data is soon given up on; with it, an export asks first and offers Spark', async ({
  app,
  page,
  host,
}, { outputDir }) => {
  writeLargeTable(outputDir, { files: 3000, manifests: 3 });
  expect((await bergscope(['rows', outputDir])).stderr).toMatch(
    /warning: This reads up to \d+ MB from 3,000 files.*\n.*--spark/,
  );
  const { url, requests } = await host(outputDir);
  await app.open('rows', { table: url });
  await expect(app.headline).toHaveText('These rows cannot be read');
  expect(new Set(requests.map(({ path }) => path).filter((path) => path.endsWith('.parquet'))).size).toBe(100);

  const ids = tableFromArrays({ id: BigInt64Array.from({ length: ROWS_PER_FILE }, (_, i) => BigInt(i)) });
  const day = join(outputDir, 'data/ts_day=2020-01-01');
  mkdirSync(day, { recursive: true });
  writeFileSync(
    join(day, 'part-0000000.parquet'),
    parquet.writeParquet(parquet.Table.fromIPCStream(tableToIPC(ids, 'stream'))),
  );
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(app.headline).toHaveText('3,000,000 rows');
  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'JSON Lines' }).click();
  await expect(page.getByRole('dialog')).toContainText('3,000 files');
  await page.getByRole('button', { name: 'Hand it to Spark' }).click();
  await expect(page.getByRole('dialog')).toContainText('--scratch');
});

test('a failure, a missing result and a scratch folder inside the table are each refused', async ({ browserName: _ }, {
  outputDir,
}) => {
  const failing = `echo '[TABLE_OR_VIEW_NOT_FOUND] no such table' >&2; echo '\tat org.apache.spark.Frame' >&2; false`;
  for (const [args, status, said] of [
    [rowsOn(failing, outputDir), 1, /status 1: \[TABLE_OR_VIEW_NOT_FOUND\] no such table\n$/],
    [rowsOn('true', outputDir), 1, /no result can be listed/],
    [rowsOn('true', `${oracle.table}/data`), 1, /inside the table/],
    [rowsOn('true', 's3a://bergscope-demo/sales/purchases/tmp'), 1, /inside the table/],
    [['rows', oracle.table, '--spark', 'true'], 2, /--scratch/],
  ] as const) {
    expect(await bergscope([...args])).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(said) });
  }
});

test('Ctrl-C stops Spark and whatever it started', async ({ browserName: _ }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  const pidFile = join(outputDir, 'pid');
  const child = spawn(process.execPath, [
    COMMAND,
    ...rowsOn(`sleep 100 & echo $! >'${pidFile}'; wait; true`, outputDir),
  ]);
  await expect.poll(() => existsSync(pidFile) && readFileSync(pidFile, 'utf8')).toMatch(/^\d+\n$/);
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([1, null]);
  const state = () =>
    execFileSync('sh', ['-c', `ps -o stat= -p ${readFileSync(pidFile, 'utf8').trim()} || true`], { encoding: 'utf8' });
  await expect.poll(state).toMatch(/^(Z.*\n)?$/);
});
