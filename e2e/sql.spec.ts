import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { parquetReadObjects } from 'hyparquet';
import { writeLargeTable } from '../fixtures/large-table.ts';
import { restCatalog } from '../src/testing/stand-ins/catalog.ts';
import { objectStore, sampleObjects } from '../src/testing/stand-ins/store.ts';
import { answersOf } from './support/answers.ts';
import { bergscope, COMMAND, linesOf } from './support/command.ts';
import { expect, test } from './support/opening.ts';

const table = 'sample:purchases';
const slow = { timeout: 90_000 };
const orders = JSON.parse(gunzipSync(readFileSync('fixtures/shop-rows.json.gz')).toString())['sales.orders'].map(
  (line) => JSON.parse(line),
);
const editorOf = (page) => page.getByRole('textbox', { name: 'SQL query' });

async function run(page, sql) {
  await editorOf(page).fill(sql);
  await page.keyboard.press('ControlOrMeta+Enter');
}

test('a linked query waits for Run, stays on this host, and can be cancelled', async ({ app, page, context }) => {
  const requests: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  await app.open('metadata', {
    table,
    sql: 'SELECT count(*) AS files, max(file_size_in_bytes) > 0 AS sized FROM data_files',
  });
  await expect(page.getByText('This query has not run yet.')).toBeVisible();
  expect(requests.filter((url) => url.includes('duckdb'))).toEqual([]);
  const run = page.getByRole('button', { name: 'Run', exact: true });
  await run.click();
  await expect(page.getByRole('gridcell')).toHaveText(['53', 'true'], slow);
  expect(await app.exported('JSON Lines')).toBe('{"files":53,"sized":true}\n');

  const editor = page.getByRole('textbox', { name: 'SQL query' });
  await editor.fill("SELECT json_valid('1')");
  await run.click();
  await expect(page.getByRole('alert')).toContainText('no extension is loaded', slow);

  await editor.fill('SELECT sum(hash(range)) FROM range(1000000000000)');
  await run.click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Cancelled.')).toBeVisible();

  await page.getByRole('button', { name: 'Examples' }).click();
  await page.getByRole('menuitem', { name: 'Total size per snapshot' }).click();
  await expect(app.headline).toHaveText('20 rows', slow);
  expect(requests.filter((url) => !url.startsWith(app.url) && !url.startsWith('blob:'))).toEqual([]);
});

test('a large read states its cost first', async ({ app, page, host }, { outputDir }) => {
  writeLargeTable(outputDir, { files: 2001, manifests: 1 });
  const { url, requests } = await host(outputDir);
  const dataRequests = () => requests.filter(({ path }) => path.endsWith('.parquet')).length;
  await app.open('metadata', { table: `${url}metadata/v1.metadata.json`, sql: 'SELECT count(*) FROM rows' });
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.locator('main')).toContainText(/This query reads ≈ .* from 2,001 files/, { timeout: 90_000 });
  expect(dataRequests()).toBe(0);
  await page.getByRole('button', { name: 'Read it here' }).click();
  await expect.poll(dataRequests).toBeGreaterThan(0);
});

test('the start screen leads to a chart of the sample warehouse, which a link keeps and a file saves', async ({
  app,
  page,
}) => {
  await app.open('');
  await page.getByRole('link', { name: /What do the figures say/ }).click();
  const chart = page.getByRole('img', { name: 'Line chart of revenue, day, region' });
  await expect(chart.locator('[aria-label=line] path')).toHaveCount(3, slow);
  await expect(app.headline).toHaveText(
    `${new Set(orders.map((row) => row.ordered_at.slice(0, 10) + row.region)).size} rows`,
  );
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save SVG' }).click(),
  ]);
  expect(await readFile(await download.path(), 'utf8')).toMatch(/APAC[^]*<path/);
  for (const kind of ['Bar', 'Scatter', 'Histogram']) {
    await page.getByRole('button', { name: kind }).click();
    await expect(
      page
        .getByRole('img', { name: new RegExp(`^${kind} chart of revenue`) })
        .locator('svg')
        .last(),
    ).toBeVisible();
  }
  await page.reload();
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByRole('img', { name: 'Histogram chart of revenue' }).locator('rect').first()).toBeVisible(slow);
});

test('a join says what it read, leads to Prune, and exports what the command prints', async ({ app, page }) => {
  const sql =
    "SELECT order_id, name, amount, ordered_at FROM sales.orders JOIN products USING (product_id) WHERE ordered_at::DATE = '2026-09-19' ORDER BY 1";
  const expected = orders.filter(({ ordered_at }) => ordered_at.startsWith('2026-09-19'));
  await app.open('', { table: 'sample:shop' });
  await page.getByRole('button', { name: 'Open in SQL' }).click();
  await run(page, sql);
  await expect(app.headline).toHaveText(`${expected.length} rows`, slow);
  const printed = await bergscope(['sql', sql, 'sample:shop', '--format', 'jsonl']);
  expect(linesOf(printed.stdout).map((line) => JSON.parse(line))).toMatchObject(
    expected.map(({ order_id, amount, ordered_at }) => ({ order_id, amount, ordered_at })),
  );
  expect(await app.exported('JSON Lines')).toBe(printed.stdout);
  await page.getByRole('link', { name: /^read 1 of 42 files, 4 of 10 columns, [\d.]+ kB/ }).click();
  await expect(app.headline).toHaveText('Reads 1 of 42 files');
});

test('the editor completes, marks a mistake, runs a selection and keeps queries', async ({ app, page }) => {
  await app.open('sql', { table: 'sample:shop/sales/orders' });
  const editor = editorOf(page);
  await expect(page.getByRole('button', { name: 'sales.customers', exact: true })).toBeVisible();
  for (const [typed, offered] of [
    ['SELECT * FROM sales.cu', 'customers'],
    ['FROM products WHERE categ', 'category'],
    ["FROM sales.orders VERSION AS OF 'fi", 'fix_amounts'],
    ['SELECT string_ag', 'string_agg'],
  ]) {
    await editor.fill('');
    await expect(async () => {
      await editor.fill(typed.slice(0, -1));
      await editor.press(typed.at(-1));
      await expect(page.getByRole('option', { name: new RegExp(`^${offered}`) }).first()).toBeVisible({
        timeout: 3000,
      });
    }).toPass(slow);
  }
  await run(page, "SELECT '抹茶', amont FROM sales.orders VERSION AS OF 'main'");
  await expect(page.locator('[data-underline=mistake]')).toHaveText('amont');
  await expect(page.getByRole('alert')).toContainText(/not found.*amount/);

  await editor.fill('SELECT 1;\nSELECT 6 * 7');
  await page.keyboard.press('Shift+Home');
  await page.getByRole('button', { name: 'Run selection' }).click();
  await expect(page.getByRole('gridcell')).toHaveText(['42']);
  await page.getByRole('button', { name: 'Queries', exact: true }).click();
  await page.getByLabel('Name this query').fill('答え');
  await page.keyboard.press('Enter');
  await app.open('sql', { table });
  await page.getByRole('button', { name: 'Queries', exact: true }).click();
  await expect(page.getByRole('region', { name: 'History' })).toContainText('SELECT 6 * 7');
  await page.getByRole('button', { name: /^答え/ }).click();
  await expect(editor).toContainText('SELECT 1;');
});

test('Rows, Diff and Metadata open their question in SQL', async ({ app, page }) => {
  for (const [view, fields] of [
    ['rows', { where: 'amount > 1000' }],
    ['diff', {}],
    ['metadata', { meta: 'refs' }],
  ]) {
    await app.open(view, { table, ...fields });
    const [count] = /^[\d,]+/.exec(await app.headline.innerText());
    await page.getByRole('button', { name: 'Open in SQL' }).click();
    // Rows has the same headline, so wait until the view is SQL.
    await expect(page).toHaveTitle(/ · SQL · /, slow);
    expect(app.fields.sql).toContain('SELECT');
    await expect(app.headline).toHaveText(`${count} rows`, slow);
  }
  await app.goTo('Metadata');
  await expect(app.headline).toContainText('refs');
});

test('Prune plans each table of a whole query', async ({ app, page }) => {
  const where =
    "WITH o AS (SELECT * FROM sales.orders) SELECT sum(amount) FROM o JOIN customers c USING (customer_id) WHERE lower(c.city) = 'osaka'";
  await app.open('prune', { table: 'sample:shop/sales/orders', where });
  await expect(app.headline).toHaveText('The query scans 2 tables', slow);
  await expect(page.getByRole('region', { name: 'sales.orders' })).toContainText(
    /Reads 42 of 42 files.*Only the join on customer_id could/,
  );
  await expect(page.getByRole('region', { name: 'sales.customers' })).toContainText(
    'cannot prune through a function of city',
  );
});

test('the command joins the tables of a catalog, reads standard input, and writes Parquet', async ({ keep }) => {
  const files = sampleObjects();
  const [store, catalog] = [await keep(objectStore(files, ['id'])), await keep(restCatalog(files))];
  catalog.state.grant = () => ({
    config: { 's3.access-key-id': 'id', 's3.secret-access-key': 'secret', 's3.endpoint': store.url },
  });
  const sql = 'SELECT count(*) AS n FROM hr.employees, PURCHASES';
  const n = answersOf('employees').at(6).rows.length * answersOf('purchases').at(20).rows.length;
  expect(await bergscope(['sql', sql, '--catalog', catalog.base, '--warehouse', 'lake', '--format', 'jsonl'])).toEqual({
    status: 0,
    stdout: `{"n":${n}}\n`,
    stderr: '',
  });

  // As Windows PowerShell saves it.
  const input = Buffer.from('\ufeffSELECT count(*) AS 件数\r\nFROM\u3000sales.orders;\r\n', 'utf16le');
  const file = execFileSync(process.execPath, [COMMAND, 'sql', '-', 'sample:shop', '--format', 'parquet'], { input });
  expect(await parquetReadObjects({ file: new Uint8Array(file).buffer })).toEqual([{ 件数: BigInt(orders.length) }]);
  const explained = await bergscope([
    'sql',
    'SELECT amount FROM sales.orders WHERE amount > 1000',
    'sample:shop',
    '--explain',
  ]);
  expect(explained.stdout).toMatch(/^sales.orders: reads 1 of 42 files, 1 of 10 columns, ≈ /);
});

test('a query that is refused before DuckDB has started ends the command with status 1', async () => {
  for (const sql of ['', 'SELECT 1; SELECT 2', 'DELETE FROM products', "FROM products VERSION AS OF 'nope'"]) {
    const { status, stdout } = await bergscope(['sql', sql, 'sample:shop']);
    expect({ status, stdout }, sql).toEqual({ status: 1, stdout: '' });
  }
});
