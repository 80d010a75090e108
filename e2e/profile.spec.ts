import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { bergscope, linesOf } from './support/command.ts';
import { expect, test } from './support/test.ts';

const table = 'sample:shop/sales/orders';
const orders = JSON.parse(gunzipSync(readFileSync('fixtures/shop-rows.json.gz')).toString())['sales.orders'].map(
  (line) => JSON.parse(line),
);
const rowsOf = (some) => `${some.length.toLocaleString('en-US')} rows`;
const scaled = orders.filter(({ amount }) => Number(amount) > 300);

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('from a column to its strange commit, and to the rows', async ({ app, page }) => {
  await app.open('overview', { table });
  await expect(app.inspector).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Unusual commits' }).locator('p')).toHaveText([
    /196 rows/,
    /2 days after/,
    /customer_id is null/,
    /amount reaches 19500.00/,
  ]);
  await expect(page.getByRole('slider')).toContainText('⚠ amount');
  await page.getByRole('row', { name: /^amount ⚠ Sep 20/ }).click();
  expect(app.fields.sel).toBe('column:amount');
  const cents = orders.reduce((sum, { amount }) => sum + Number(amount.replace('.', '')), 0);
  await expect(app.inspector).toContainText(
    `Sum${(cents / 100).toLocaleString('en-US', { minimumFractionDigits: 2 })}`,
  );

  await app.inspector.getByRole('button', { name: 'Sum', exact: true }).click();
  await app.inspector.getByRole('button', { name: /^Read the sums/ }).click();
  await app.inspector.getByRole('link', { name: /^Sep 20 · seq 19: \d{6}\.\d\d$/ }).click();
  await expect(app.headline).toHaveText(
    `${rowsOf(orders.filter(({ ordered_at }) => ordered_at.startsWith('2026-09-19')))} changed`,
  );
  await page.goBack();

  const { x, y, width } = await app.inspector.locator('[data-histogram]').boundingBox();
  await page.mouse.move(x + 0.52 * width, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + width + 5, y + 20);
  await page.mouse.up();
  await expect(app.headline).toHaveText(rowsOf(scaled));
});

test('Overview follows a filter, and a common value opens its rows', async ({ app }) => {
  const web = orders.filter(({ channel }) => channel === 'web');
  await app.open('overview', { table, where: "channel = 'web'", sel: 'column:region' });
  await expect(app.page.locator('main')).toContainText(`Exact, over ${web.length.toLocaleString('en-US')} live rows`);
  await app.inspector.getByRole('link', { name: 'EMEA' }).click();
  await expect(app.headline).toHaveText(rowsOf(web.filter(({ region }) => region === 'EMEA')));
});

test('Rows sorts, arranges and filters by a cell, and the link and the export keep all of it', async ({
  app,
  page,
}) => {
  const choose = async (column, action) => {
    await page.getByRole('columnheader').getByRole('button', { name: column, exact: true }).click();
    await page.getByRole('menuitem', { name: action, exact: true }).click();
    await app.settled();
  };
  await app.open('rows', { table, cols: 'order_id,region,amount,status' });
  await choose('amount', 'Sort descending');
  await choose('amount', 'Pin');
  await choose('status', 'Hide');
  await choose('region', 'Move left');
  const edge = await page.getByRole('columnheader').first().boundingBox();
  await page.mouse.move(edge.x + edge.width - 4, edge.y + 15);
  await page.mouse.down();
  await page.mouse.move(edge.x + 300, edge.y + 15);
  await page.mouse.up();
  await page.reload();
  await expect(page.getByRole('columnheader')).toHaveText(['amount', 'region', 'order_id']);
  expect((await page.getByRole('columnheader').first().boundingBox()).width).toBeCloseTo(300, -1);

  const largest = orders.map(({ amount }) => amount).sort((a, b) => b - a);
  const cells = page.getByRole('gridcell');
  await cells.nth(0).click();
  await cells.nth(4).click({ modifiers: ['Shift'] });
  await page.keyboard.press('ControlOrMeta+c');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(new RegExp(`^${largest[0]}\tAPAC\r?\n${largest[1]}\tAPAC$`));

  await cells.nth(1).click();
  await page.getByRole('button', { name: 'Without this value' }).click();
  await expect(app.headline).toHaveText(rowsOf(orders.filter(({ region }) => region !== 'APAC')));
  const printed = await bergscope([
    'rows',
    table,
    '--columns',
    'amount,region,order_id',
    '--sort=-amount',
    '--where',
    app.fields.where,
    '--format',
    'csv',
  ]);
  expect(await app.exported('CSV, exact')).toBe(printed.stdout);
  expect(linesOf(printed.stdout)[1]).toContain(await cells.nth(2).innerText());
});

test('commits is a gate', async () => {
  expect((await bergscope(['commits', table, '--fail-on', 'warning'])).status).toBe(0);
  expect(await bergscope(['commits', table, '--at', 'seq:27', '--fail-on', 'warning'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('customer_id is null'),
  });
  expect((await bergscope(['commits', table, '--fail-on', 'critical'])).stderr).toContain('this gate cannot fail');
});

test('a surge of nulls leads to its rows, and on to a DELETE that waits on a fork', async ({ app, page }) => {
  const nulls = orders.filter(({ customer_id }) => customer_id === null);
  const thatNight = nulls.filter(({ ordered_at }) => ordered_at.startsWith('2026-09-27'));
  await app.open('overview', { table });
  await page.locator('[data-unusual="27"]').getByRole('link', { name: 'Show these rows' }).click();
  await expect(app.headline).toHaveText(`${rowsOf(thatNight)} changed`);

  await page.getByRole('tab', { name: 'Restore' }).click();
  await expect(page.locator('main')).toContainText(`On main, the predicate now matches ${rowsOf(nulls)}.`);
  await page.getByRole('link', { name: 'Show the rows that match now' }).click();
  await expect(app.headline).toHaveText(rowsOf(nulls));
  await page.goBack();
  await page.getByRole('button', { name: 'Write a DELETE' }).click();
  await expect(page.getByRole('textbox', { name: 'Spark SQL statements' })).toContainText('WHERE customer_id IS NULL');
  await app.settled();
  await expect(app.headline).toHaveText('Forked sales.orders');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(app.headline).toHaveText(`${rowsOf(nulls)} deleted`);
});
