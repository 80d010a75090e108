import { bergscope, linesOf } from './support/command.ts';
import { expect, test } from './support/test.ts';

const table = 'sample:purchases';
const FOLDER = 'public/samples/purchases';

test('a metadata table is filtered, sorted and narrowed, and exports what the command prints', async ({
  app,
  page,
}) => {
  await app.open('metadata', { table });
  await expect(app.headline).toHaveText('20 rows in snapshots');
  await page.getByRole('link', { name: 'files', exact: true }).click();
  await expect(app.headline).toHaveText('58 rows in files');
  expect(await app.exported('JSON Lines')).toBe(
    (await bergscope(['meta', 'files', FOLDER, '--format', 'jsonl'])).stdout,
  );

  await page.locator('[data-predicate]').fill('content = 1');
  await expect(app.headline).toHaveText('5 rows in files');
  await page.getByRole('button', { name: 'record_count' }).click();
  await page.getByRole('button', { name: 'record_count' }).click();
  await page.getByRole('button', { name: 'Columns' }).click();
  await page.getByRole('checkbox', { name: 'readable_metrics' }).uncheck();
  await page.keyboard.press('Escape');
  await page.reload();
  await app.settled();
  expect(app.fields).toMatchObject({ meta: 'files', filter: 'content = 1', sort: '-record_count' });
  await expect(page.getByRole('columnheader', { name: 'readable_metrics' })).toHaveCount(0);
  const options = ['--where', 'content = 1', '--sort=-record_count', '--columns', app.fields.cols!, '--format', 'csv'];
  const printed = (await bergscope(['meta', 'files', FOLDER, ...options])).stdout;
  expect(linesOf(printed)).toHaveLength(6);
  expect(await app.exported('CSV, exact')).toBe(printed);

  await page.getByRole('button', { name: 'Export' }).click();
  await page.getByRole('menuitem', { name: 'SQL for Spark or Trino' }).click();
  await expect(page.getByRole('group', { name: 'Spark' })).toContainText(
    'sales.purchases.files WHERE content = 1 ORDER BY record_count DESC',
  );
  await page.getByRole('tab', { name: 'Trino' }).click();
  await expect(page.getByRole('group', { name: 'Trino' })).toContainText('sales."purchases$files"');
});

test('a file that only history holds leads to a tree that has it, and a bad sort falls back', async ({ app, page }) => {
  await app.open('metadata', { table, meta: 'all_entries', filter: 'status = 2', sort: 'nope' });
  await expect(page.getByText('all_entries has no column “nope”')).toBeVisible();
  await page.getByRole('row').nth(1).getByRole('gridcell').first().click();
  await expect(app.inspector).toContainText('.parquet');

  await app.open('metadata', { table, meta: 'all_data_files' });
  await page.getByRole('grid').getByRole('link').first().click();
  await app.settled();
  expect(page.url()).toContain('#/tree');
  await expect(app.inspector).toContainText('.parquet');
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('meta refuses a name that is no metadata table', async () => {
  expect((await bergscope(['meta', 'file', FOLDER])).status).toBe(2);
});
