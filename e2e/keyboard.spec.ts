import type { Locator, Page } from '@playwright/test';
import { answersOf, sparkDiff } from './support/answers.ts';
import { expect, test } from './support/test.ts';

const oracle = answersOf('purchases');
const table = 'sample:purchases';
const rowsAt = (sequence: number) => `${oracle.at(sequence).rows.length.toLocaleString('en-US')} rows`;
const focused = (page: Page) => page.locator(':focus');

/** Presses Tab until `target` has the focus. Each stop on the way must be in sight, and look different for it. */
async function tabTo(page: Page, target: Locator, key = 'Tab') {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 120; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press(key);
    const fault = await page.evaluate(() => {
      const stop = document.activeElement;
      if (stop === document.body) return undefined;
      const { top, bottom, left, right } = stop.getBoundingClientRect();
      if (bottom <= 0 || top >= innerHeight || right <= 0 || left >= innerWidth)
        return `out of sight: ${stop.outerHTML}`;
      // A field shows its caret, and a tab draws its ring beside itself.
      const hasRing = [null, '::after'].some((part) => getComputedStyle(stop, part).outlineStyle !== 'none');
      return hasRing || stop.matches('input:read-write, [contenteditable]') ? undefined : `no ring: ${stop.outerHTML}`;
    });
    expect(fault).toBeUndefined();
  }
  throw new Error(`Tab never reaches ${String(target)}`);
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

test('from the start screen through Overview, the timeline, the tree and the inspector', async ({ app, page }) => {
  await app.open('');
  await tabTo(page, page.getByRole('link', { name: /Why is my query slow/ }));
  await press(page, 'Enter');
  await expect(app.headline).toContainText('Reads');
  await press(page, '1');
  await tabTo(page, page.getByRole('tab', { name: 'Columns' }));
  await press(page, 'ArrowRight');
  await tabTo(page, page.locator('main').getByRole('link', { name: 'fy2025' }));
  await press(page, 'Enter');
  await expect(app.headline).toContainText(`${oracle.plan('', 6).length} data files`);

  await tabTo(page, page.getByRole('slider'), 'Shift+Tab');
  await press(page, 'Home');
  await expect(page.getByRole('slider')).toHaveAttribute('aria-valuetext', /^seq 1 /);
  await press(page, 'End', '2');
  await expect(app.headline).toHaveText(/^53 data files/);
  await app.settled();

  const nodes = page.locator('[data-node]');
  await tabTo(page, nodes.first());
  await press(page, 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  await expect(focused(page)).toHaveAttribute('data-node', /^file:/);
  await expect(app.inspector).toContainText('It stores');
  await press(page, 'End');
  await expect(focused(page)).toContainText('dropped');
  await press(page, 'Home');
  await expect(nodes.first()).toBeFocused();
  await press(page, 'Tab');
  await expect(app.inspector.locator(':focus')).toHaveCount(1);

  await press(page, 'i', 'End');
  await expect(app.inspector).toContainText('"file_format": "PARQUET"');
  await press(page, 'Escape');
  await expect(app.inspector).toHaveCount(0);
  await press(page, 'i');
  await expect(app.inspector).toContainText('seq 20 · overwrite');
});

test('Prune: a predicate, a file’s reason, a dialog and an export', async ({ app, page }) => {
  const { where } = oracle.queries.find(({ at, files }) => at === null && files?.length > 0 && files.length < 5);
  await app.open('prune', { table });
  await press(page, '/');
  await page.keyboard.insertText(where);
  await expect(app.headline).toHaveText(`Reads ${oracle.plan(where).length} of 53 files`);
  await app.settled();

  const trial = page.getByRole('button', { name: 'Try another layout' });
  await tabTo(page, trial);
  await press(page, 'Enter');
  await tabTo(page, page.getByRole('dialog').getByRole('button', { name: 'Close' }));
  await press(page, 'Escape');
  await expect(trial).toBeFocused();

  await tabTo(page, page.getByRole('button', { name: 'Export' }));
  await press(page, 'Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Enter')]);
  expect(download.suggestedFilename()).toMatch(/\.csv$/);

  await tabTo(page, page.locator('[data-node]').first());
  await press(page, 'ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
  await expect(app.inspector.getByRole('tabpanel')).toContainText(/match/);
});

test('Diff and Rows: a range, the tabs, and a row’s history', async ({ app, page }) => {
  await app.open('diff', { table });
  await tabTo(page, page.getByRole('button', { name: /→ main/ }));
  await press(page, 'Enter');
  await page.keyboard.type('seq:17\n');
  await expect(app.headline).toHaveText(`${sparkDiff(oracle, 17, 20).length} rows changed`);
  await app.settled();
  await tabTo(page, page.getByRole('grid'));
  await press(page, 'ArrowDown', 'Enter');
  await expect(app.inspector).toContainText('Inserted · seq');
  await tabTo(page, page.getByRole('tab', { name: 'Changes' }), 'Shift+Tab');
  await press(page, 'End');
  await tabTo(page, page.getByRole('button', { name: 'Audit', exact: true }));
  await press(page, 'Enter');
  await tabTo(page, page.getByRole('button', { name: 'Run the audit' }));
  await press(page, 'Enter');
  await expect(page.locator('main')).toContainText(`unique among all ${rowsAt(20)}`);

  await press(page, 'Escape', '5', '[');
  await expect(app.headline).toHaveText(rowsAt(19));
  await tabTo(page, page.getByRole('grid'));
  await press(page, 'End');
  const last = page.locator(`[aria-rowindex="${oracle.at(19).rows.length + 1}"]`);
  await expect(last).toContainText(/202\d-/);
  await press(page, 'Enter');
  await expect(last).toHaveAttribute('aria-selected', 'true');
});

test('Metadata and Health: Tab leaves a grid of links by its active row', async ({ app, page }) => {
  await app.open('metadata', { table, sel: 'snapshot' });
  await tabTo(page, page.getByRole('link', { name: 'all_files', exact: true }));
  await press(page, 'Enter');
  await expect(app.headline).toContainText('rows in all_files');
  await app.settled();
  await tabTo(page, page.getByRole('grid'));
  await press(page, 'ArrowDown', 'ArrowDown');
  await tabTo(page, page.locator('[aria-rowindex="3"]').getByRole('link').first());
  await tabTo(page, app.inspector.getByRole('tab', { selected: true }));

  await press(page, '7');
  await tabTo(page, page.getByRole('button', { name: 'Check storage' }));
  await press(page, 'Enter');
  await expect.poll(() => app.fields.checks).toBe('storage');
  await app.settled();
  await tabTo(page, app.inspector.getByRole('tab', { selected: true }));
});

test('a lesson is chosen, stepped through and closed', async ({ app, page }) => {
  await app.open('lessons');
  await tabTo(page, page.getByRole('link', { name: 'What a commit does' }));
  await press(page, 'Enter');
  await expect(page.locator('[data-lesson]')).toContainText('An empty table');
  await press(page, 'ArrowRight');
  await expect(page.locator('[data-lesson]')).toContainText('First, the data');
  await app.settled();
  await tabTo(page, page.getByRole('button', { name: 'Close the lesson' }));
  await press(page, 'Enter');
  await expect(page.locator('[data-lesson]')).toHaveCount(0);
});

test('every screen has the palette and the help', async ({ app, page }) => {
  const views = ['overview', 'tree', 'prune', 'diff', 'rows', 'metadata', 'health'];
  const screens: [string, Record<string, string>][] = [
    ['', {}],
    ['lessons', {}],
    ['tree', { table: 'sample:teas', lesson: 'commit', step: 'second' }],
    ['overview', { table: 'sample:nothing' }],
    ...views.map((view): [string, Record<string, string>] => [view, { table: 'sample:teas' }]),
  ];
  const palette = page.getByRole('dialog', { name: 'Commands and shortcuts' });
  for (const [view, fields] of screens) {
    await app.open(view, fields);
    await press(page, '?');
    await expect(palette).toContainText('Arrow keys');
    await press(page, 'Escape');
    await expect(palette).toHaveCount(0);
    await press(page, 'ControlOrMeta+k');
    await expect(palette.getByRole('combobox')).toBeFocused();
    await page.keyboard.type('lessons\n');
    await expect(app.headline).toHaveText('How Iceberg works');
  }
});
