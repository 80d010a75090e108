import { writeFile } from 'node:fs/promises';
import { shopLines } from '../src/testing/shop.ts';
import { bergscope, linesOf } from './support/command.ts';
import { expect, test } from './support/test.ts';

const table = 'sample:shop/sales/orders';
const FIX = { table, from: 'main', to: 'fix_amounts' };
const orders = shopLines('sales.orders').map((line) => JSON.parse(line));
const scaled = orders.filter(
  ({ region, ordered_at }) => region === 'APAC' && ordered_at.startsWith('2026-09-19'),
).length;
const listed = (page) => page.getByRole('grid', { name: 'Changed rows' });

test('a sentence says what happened and leads to its rows; a column can be ignored', async ({ app, page }) => {
  await app.open('diff', FIX);
  await expect(page.getByRole('tablist').getByRole('tab')).toHaveText([
    'Changes',
    'Files',
    'Commits',
    'Restore',
    'Lineage',
  ]);
  const sentence = page.locator('[data-kind=scaled]');
  await expect(sentence).toContainText(`amount was divided by 100 in all ${scaled} rows where region = 'APAC'`);
  await sentence.getByRole('link').click();
  await page.reload();
  await expect(listed(page)).toHaveAttribute('aria-rowcount', String(scaled + 1));
  await expect(page.getByRole('status').filter({ hasText: 'one sentence' })).toBeVisible();

  await page.getByRole('link', { name: 'Ignore updated_at' }).click();
  await page.getByRole('link', { name: 'Ignore amount' }).click();
  await expect(app.headline).toHaveText('0 rows changed');
  await page.getByRole('button', { name: `${scaled} set aside` }).click();
  await expect(listed(page)).toContainText('4200.00 → 42.00');
  await page.getByRole('button', { name: 'Stop ignoring amount' }).click();
  await expect(app.headline).toHaveText(`${scaled} rows changed`);
});

test('the copies of a night that was loaded twice can be listed and exported', async ({ app, page }) => {
  const copies = orders.length - new Set(orders.map(({ order_id }) => order_id)).size;
  await app.open('diff', { table, to: 'seq:35' });
  await page.locator('[data-kind=loaded-twice]').getByRole('link').click();
  await app.settled();
  const ids = linesOf(await app.exported('JSON Lines')).map((line) => JSON.parse(line).after.order_id);
  expect([ids.length, new Set(ids).size]).toEqual([copies, copies]);
  // Those rows belong to that commit.
  await page.getByRole('slider').press('ArrowRight');
  await expect.poll(() => app.fields.rows).toBeUndefined();
});

test('another table is chosen by name, and each side has its own snapshot', async ({ app, page }) => {
  await app.open('diff', { table });
  await page.getByRole('button', { name: 'Compare with…' }).click();
  await page.getByRole('combobox', { name: 'Another table' }).fill('staging.orders');
  await page.getByRole('button', { name: 'Compare tables' }).click();
  await expect(page.locator('[data-kind=recased]')).toContainText(
    /channel was put in upper case in all [\d,]+ remaining rows where region = 'EMEA'/,
  );
  await expect(page.getByRole('status').filter({ hasText: 'order_id is not unique in the old table' })).toBeVisible();
  const call = await bergscope(['diff', table, '--against', 'staging.orders', '--format', 'jsonl', '--exit-code']);
  expect(call).toMatchObject({ status: 1, stdout: await app.exported('JSON Lines') });

  await page.getByRole('slider').press('ArrowLeft');
  await expect(page.locator('main')).toContainText('sales.orders at seq 40 → staging.orders at seq 1');
  await app.open('diff', { table: 'sample:shop/staging/orders', against: 'sales.orders', to: 'fix_amounts' });
  await expect(page.locator('main')).toContainText('staging.orders at seq 1 → sales.orders at seq 42');
  await expect(page.locator('main')).not.toContainText('was ignored');
  await app.open('diff', { table, against: 'staging.nope' });
  await expect(page.getByRole('alert')).toContainText('staging.nope');
});

test('--exit-code tells equal from different, and --summary works with it', async () => {
  const status = async (...options: string[]) => (await bergscope(['diff', table, '--exit-code', ...options])).status;
  expect(await status('--against', table)).toBe(0);
  expect(await status('--from', 'main', '--to', 'fix_amounts', '--summary')).toBe(1);
  expect(
    await status('--from', 'main', '--to', 'fix_amounts', '--format', 'csv', '--ignore', 'amount,updated_at'),
  ).toBe(0);
  expect(await status('--against-catalog', 'x')).toBe(2);
});

test('Overview and the timeline lead to a review, which a failing check blocks', async ({ app, page }) => {
  await app.open('overview', { table });
  await expect(
    page.getByRole('region', { name: 'Snapshots' }).getByRole('link', { name: /Review fix_amounts/ }),
  ).toBeVisible();
  await page.locator('main').getByRole('link', { name: 'Review fix_amounts' }).click();
  const verdict = page.getByRole('region', { name: 'Verdict' });
  await expect(verdict).toContainText(
    "Ready to publishSparkCALL system.fast_forward(table => 'sales.orders', branch => 'main', to => 'fix_amounts');",
  );
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', /fix_amounts/);

  const check =
    "SELECT * FROM orders WHERE amount > 500; -- passes; really\nSELECT order_id FROM orders WHERE customer_id IS NULL AND channel != ';'";
  await page.getByRole('textbox', { name: 'Your checks' }).fill(check);
  await page.getByRole('button', { name: 'Run checks' }).click();
  const guests = orders.filter(({ customer_id }) => customer_id === null).length;
  await expect(page.locator('[data-rule=check-failed]')).toContainText(`The check returned ${guests} rows`);
  await expect(verdict).toHaveText('Not ready to publish: 1 critical finding');

  // SQL that arrives in a link waits, and so does the verdict.
  await page.reload();
  await app.settled();
  await expect(page.getByRole('status').filter({ hasText: 'came with the link' })).toBeVisible();
  await expect(verdict).toHaveCount(0);
});

test('review is a gate in CI', async () => {
  const run = (...options: string[]) =>
    bergscope(['review', table, '--branch', 'fix_amounts', '--format', 'jsonl', ...options]);
  expect(await run('--fail-on', 'warning', '--check', 'SELECT * FROM orders WHERE amount > 500')).toMatchObject({
    status: 0,
    stdout: '',
  });
  const failed = await run('--fail-on', 'critical', '--check', 'SELECT 1');
  expect([failed.status, JSON.parse(failed.stdout)]).toMatchObject([
    1,
    { rule: 'check-failed', severity: 'critical', evidence: { count: 1 } },
  ]);
  expect(failed.stderr).not.toContain('fast_forward');
  expect((await run('--check', 'SELECT nope FROM orders')).status).toBe(1);
  expect((await bergscope(['review', table, '--branch', 'nope'])).stderr).toContain('It has fix_amounts.');
});

for (const [view, fields, call] of [
  ['diff', FIX, ['diff', table, '--from', 'main', '--to', 'fix_amounts']],
  ['diff', { table, review: 'fix_amounts' }, ['review', table, '--branch', 'fix_amounts']],
  ['health', { table }, ['health', table]],
] as const) {
  test(`the report of ${call[0]} stands alone, and its command gives it again`, async ({ app, page }, info) => {
    await app.open(view, fields);
    const exported = await app.exported('Report (HTML)');
    const { stdout, status } = await bergscope([...call, '--format', 'html']);
    const titleOf = (html: string) => /<title>(.*)<\/title>/.exec(html)![1];
    expect([status, titleOf(stdout)]).toEqual([0, titleOf(exported)]);

    await writeFile(info.outputPath('report.html'), stdout);
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(`file://${info.outputPath('report.html')}`);
    await expect(page.locator('svg').first()).toBeVisible();
    expect(requests).toHaveLength(1);
    const command = (await page.locator('pre').last().textContent())!.replaceAll('\\\n', '').split(/\s+/).slice(1);
    expect(titleOf((await bergscope([...command, '--format', 'html'])).stdout)).toBe(titleOf(stdout));
  });
}

test('a report can leave its rows out', async ({ app }) => {
  await app.open('diff', FIX);
  const [whole, bare] = [await app.exported('Report (HTML)'), await app.exported('Report (HTML), without rows')];
  expect([whole.includes('502110'), bare.includes('502110'), bare.includes('was divided by')]).toEqual([
    true,
    false,
    true,
  ]);
});

test('Restore leads from a bad row to the statement that undoes its commit', async ({ app, page }) => {
  await app.open('diff', { table, tab: 'restore', where: 'amount > 1000' });
  await expect(page.locator('main')).not.toContainText('rollback_to_snapshot');
  await page.getByRole('link', { name: 'Roll back this commit and all after it' }).click();
  await expect(page.locator('main')).toContainText(
    'This moves the branch main from seq 41 to seq 18, and takes 23 commits off it.',
  );
});

test('the commands take the names that the page and `tables` use', async () => {
  const inShop = (...args) => bergscope([...args, '--warehouse', 'sample:shop', '--format', 'jsonl']);
  const fix = ['diff', 'sales.orders', '--from', 'main', '--to', 'fix_amounts', '--kinds'];
  expect(linesOf((await inShop(...fix, 'updated')).stdout)).toHaveLength(scaled);
  expect(linesOf((await inShop(...fix, 'inserted,delete')).stdout)).toEqual([]);
  expect((await inShop('sql', 'SELECT count(*) AS n FROM sales.orders')).stdout).toBe(`{"n":${orders.length}}\n`);
  expect((await inShop('tables')).stdout).toContain('"name":"sales.orders"');
  expect(await inShop('rows', 'sales.order')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('There is no table “sales.order” in sample:shop.'),
  });
  expect((await inShop('rows', 'orders')).stderr).toMatch(/sales\.orders.*staging\.orders/s);
  expect(await inShop('sql', 'SELECT 1', '--sql', 'trino')).toMatchObject({ status: 2 });
});
