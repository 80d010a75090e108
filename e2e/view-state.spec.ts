/** What one view leaves behind must not change another, and an export is what the screen shows. */
import { answersOf } from './support/answers.ts';
import { linesOf } from './support/command.ts';
import { expect, test } from './support/test.ts';

const table = 'sample:purchases';
const changesIn = (text) => linesOf(text).map((line) => JSON.parse(line).change);

test('Prune’s column is not Diff’s', async ({ app }) => {
  await app.open('prune', { table, column: 'amount', picture: 'ranges' });
  await app.goTo('Diff');
  expect(app.fields.column).toBeUndefined();
  expect(linesOf(await app.exported('JSON Lines')).length).toBeGreaterThan(0);
});

test('an export holds the rows of the tab that is open', async ({ app, page }) => {
  await app.open('diff', { table: 'sample:employees', from: 'seq:2', kinds: 'deleted' });
  expect(changesIn(await app.exported('JSON Lines'))).toEqual(['delete', 'delete']);
  await page.getByRole('tab', { name: 'Commits' }).click();
  expect(changesIn(await app.exported('JSON Lines'))).toContain('update');
  await page.getByRole('tab', { name: 'Restore' }).click();
  await expect(page.locator('main')).toContainText('would lose 1 row');
  expect(changesIn(await app.exported('JSON Lines')).sort()).toEqual([
    'delete',
    'insert',
    'insert',
    'update',
    'update',
  ]);
});

test('a spreadsheet has the times on the screen, and files are named for their snapshots', async ({ app, page }) => {
  const names = [];
  page.on('download', (download) => names.push(download.suggestedFilename()));
  await app.open('rows', { table, where: 'purchase_id = 100001', tz: 'Asia/Tokyo' });
  const [shown] = /\d{4}-\d\d-\d\d \d\d:\d\d/.exec(await page.getByRole('grid').innerText());
  expect(await app.exported('CSV for spreadsheets')).toContain(shown.replace(' ', 'T'));
  await app.open('rows', { table, where: 'purchase_id = 100001', at: 'fy2025' });
  await app.exported('CSV for spreadsheets');
  expect(new Set(names).size).toBe(2);
});

test('a snapshot that does not exist is an error in the picker', async ({ app, page }) => {
  await app.open('rows', { table });
  await page.getByRole('button', { name: /^at main/ }).click();
  for (const typed of ['fy2026', '2001-01-01']) {
    await page.getByRole('textbox', { name: 'Snapshot' }).fill(typed);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('dialog').getByRole('alert')).toContainText(typed);
  }
  expect(app.fields).toEqual({ table });
});

test('a selected row outlives a change of snapshot without an error', async ({ app, page }) => {
  await app.open('rows', { table: 'sample:employees', at: 'seq:2' });
  await page.getByText('Grace Green').click();
  await expect(app.inspector).toContainText('Inserted');
  await page.keyboard.press('[');
  await expect(app.headline).not.toHaveText('7 rows');
  await app.settled();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('[ stays on the branch', async ({ app, page }) => {
  await app.open('rows', { table, at: 'seq:17' });
  await page.keyboard.press('[');
  await expect(page.getByRole('button', { name: /^at / })).not.toContainText(/seq 1[67]/);
});

test('every cell of a row is not blamed on one commit where that cannot be known', async ({ app, page }) => {
  await app.open('rows', { table: 'sample:teas_cow' });
  await page.getByText('Matcha').click();
  await app.inspector.getByRole('tab', { name: 'Values' }).click();
  await expect(app.inspector).toContainText('Matcha');
  await expect(app.inspector).not.toContainText(/nameseq 2/);
});

test.describe('values', () => {
  test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

  test('a nested value is copied as JSON', async ({ app, page, host }) => {
    await app.open('rows', {
      table: `${(await host('fixtures/tables')).url}nested/metadata/${answersOf('nested').metadata}`,
    });
    const [first] = linesOf(await app.exported('JSON Lines')).map((line) => JSON.parse(line));
    const [name, value] = Object.entries(first).find(([, item]) => Array.isArray(item) && item.length > 0);
    await page.getByRole('gridcell').first().click();
    await app.inspector.getByRole('tab', { name: 'Values' }).click();
    await app.inspector.getByRole('button', { name: new RegExp(`^Copy.* ${name}$`) }).click();
    expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(value);
  });

  test('ids are whole at 1280 px', async ({ app, page }) => {
    await page.setViewportSize({ width: 1280, height: 720 });
    await app.open('metadata', { table, meta: 'snapshots' });
    const cut = await page
      .getByRole('gridcell', { name: /^\d{19}$/ })
      .evaluateAll((cells) => cells.map((cell) => cell.scrollWidth > cell.clientWidth));
    expect(new Set(cut)).toEqual(new Set([false]));
  });
});
