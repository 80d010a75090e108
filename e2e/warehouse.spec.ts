import { readFileSync } from 'node:fs';
import { restCatalog } from '../src/testing/stand-ins/catalog.ts';
import { BUCKET, objectStore, sampleObjects } from '../src/testing/stand-ins/store.ts';
import { bergscope } from './support/command.ts';
import { startLauncher } from './support/launcher.ts';
import { expect, test } from './support/opening.ts';

const names = (page) => page.getByRole('grid').locator('[aria-colindex="1"] a');

test('a warehouse is sorted, searched by column, drawn and exported as its command prints it', async ({
  app,
  page,
}) => {
  await app.open('', { table: 'sample:shop' });
  await expect(app.headline).toHaveText('4 tables and 1 view');
  await expect(page.getByRole('row', { name: /daily_revenue/ })).toContainText('reads sales.orders');

  await page.getByRole('button', { name: 'Export' }).click();
  const saving = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'JSON Lines' }).click();
  const { stdout } = await bergscope(['tables', 'sample:shop', '--format', 'jsonl']);
  expect(readFileSync(await (await saving).path(), 'utf8')).toBe(stdout);

  await page.getByRole('button', { name: 'Stored rows' }).click();
  await expect(names(page)).toHaveText([
    'sales.orders',
    'staging.orders',
    'sales.customers',
    'sales.products',
    'sales.daily_revenue',
  ]);
  await page.getByLabel('Search tables').fill('staging ＡＭＯＵＮＴ');
  await expect(names(page)).toHaveText(['staging.orders']);
  await page.getByLabel('Search tables').fill('');
  await page.getByRole('tab', { name: 'Sizes' }).click();
  await page.getByRole('link', { name: /^sales.orders: / }).click();
  await expect.poll(() => app.fields.table).toBe('sample:shop/sales/orders');

  await app.open('overview', { table: 'sample:shop/sales/daily_revenue' });
  await page.getByRole('link', { name: 'sales.orders' }).click();
  await expect.poll(() => app.fields.table).toBe('sample:shop/sales/orders');
});

test('Check all can be cancelled and taken up again, and a table that fails stops no other', async ({
  app,
  page,
  keep,
}) => {
  const files = sampleObjects();
  const [store, catalog] = [await keep(objectStore(files, ['id'])), await keep(restCatalog(files))];
  const { pointers } = catalog.state;
  catalog.state.grant = () => ({
    config: { 's3.access-key-id': 'id', 's3.secret-access-key': 's', 's3.endpoint': store.url },
  });
  pointers.set('hr\x1flocked', pointers.get('hr\x1femployees')!);
  let isStalled = false;
  catalog.intercept = ({ url }, response) =>
    url.pathname.endsWith('/locked')
      ? response.writeHead(400).end('{"error":{"message":"Not for analysts"}}')
      : isStalled && url.pathname.endsWith('/purchases');
  await app.open('', { catalog: catalog.base });
  await expect(page.getByRole('row', { name: /locked/ })).toContainText('Not for analysts');
  await expect(page.getByRole('row', { name: /purchases/ })).toContainText('Old snapshots');

  isStalled = true;
  await page.getByRole('button', { name: 'Check all' }).click();
  await page.getByRole('status').filter({ hasText: '2 of 3 tables' }).getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('heading', { name: /with 2 of 3 tables checked/ })).toBeVisible();
  await expect(page.getByRole('group', { name: 'Script' })).toContainText('Not every table was checked.');

  isStalled = false;
  await page.getByRole('button', { name: 'Continue' }).click();
  await expect(page.getByRole('heading', { name: /, of 3 tables checked/ })).toBeVisible();
  await expect(page.locator('main').getByRole('listitem').first()).toContainText('hr.locked Could not be checked');
  const { stdout } = await bergscope(['health', '--catalog', catalog.base, '--sql', 'spark']);
  expect(stdout).toContain("rewrite_data_files(table => 'sales.purchases'");
  expect(await page.getByRole('group', { name: 'Script' }).textContent()).toBe(stdout);

  await page
    .getByRole('listitem')
    .filter({ hasText: 'Small files' })
    .getByRole('link', { name: 'sales.purchases' })
    .click();
  await expect(page.getByRole('button', { name: /Small files/, expanded: true })).toBeVisible();
});

test('through the launcher, more tables are read at once than a browser has connections', async ({ page, keep }) => {
  const sample = [...sampleObjects()].filter(([key]) => key.startsWith('hr/employees/metadata/'));
  const tables = Array.from({ length: 10 }, (_, i) => `lake/hr/t${i}`);
  const files = new Map(
    tables.flatMap((table) => sample.map(([key, bytes]) => [key.replace('hr/employees', table), bytes])),
  );
  const store = await keep(objectStore(files, [''], 1000));
  // No metadata file is sent until every table's has been asked for.
  const held = [];
  store.intercept = (request, response) => {
    if (!request.url.pathname.endsWith('.metadata.json')) return undefined;
    held.push(() => response.end(files.get(request.url.pathname.slice(BUCKET.length + 2))));
    if (held.length >= tables.length) for (const send of held.splice(0)) send();
    return true;
  };
  const settings = ['--set', `s3.endpoint=${store.url}`, '--set', 's3.anonymous=true'];
  await page.goto((await keep(startLauncher([`s3://${BUCKET}/lake`, ...settings]))).link);
  const [, newest] = sample.findLast(([key]) => key.endsWith('.metadata.json'));
  const { summary } = JSON.parse(newest.toString()).snapshots.at(-1);
  await expect(page.getByRole('gridcell').and(page.locator('[aria-colindex="2"]'))).toHaveText(
    tables.map(() => Number(summary['total-records']).toLocaleString('en')),
  );
});

test('the commands refuse what is for one table, or has no place', async () => {
  expect(await bergscope(['health', 'sample:shop', '--at', 'main'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--at is for one table'),
  });
  for (const [args, why] of [
    [['tables', 'sample:shop', '--root', '.'], '--root is for one table'],
    [['tables', 'sqlite:///c.db'], 'Give it with --catalog'],
    [['health', 'sample:shop', '--sql', 'spark', '--format', 'jsonl'], 'cannot be used with'],
  ] as const)
    expect(await bergscope([...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(why) });
  expect(await bergscope(['tables'])).toMatchObject({ status: 2, stderr: expect.stringContaining('give a location') });
  expect(await bergscope(['health', 'sample:shop', '--fail-on', 'warning'])).toMatchObject({ status: 1 });
  const { stdout } = await bergscope(['health', 'sample:shop', '--format', 'html']);
  expect(stdout).toContain('of 4 tables checked');
});
