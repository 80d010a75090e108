/** Real tables from other writers, in the folder that BERGSCOPE_CORPUS names. docs/contributing/oracles.md gives its layout. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { bergscope, linesOf } from '../support/command.ts';
import { test as base, expect } from '../support/test.ts';

interface Entry {
  name: string;
  metadata: string;
  expected: {
    snapshots: number;
    current_snapshot_id: string | null;
    data_files: number;
    delete_files: number;
    /** Null where the data files are not there. */
    rows: number | null;
  };
}

const corpus = process.env.BERGSCOPE_CORPUS;
const entries: Entry[] = corpus ? JSON.parse(readFileSync(join(corpus, 'index.json'), 'utf8')) : [];
const counted = (n: number, noun: string) => `${n.toLocaleString('en-US')} ${noun}${n === 1 ? '' : 's'}`;

// One tab reads table after table, as a user's would; starting the app afresh for each takes most of the time.
const test = base.extend<object, { tab: Page }>({
  tab: [async ({ browser }, provide) => provide(await browser.newPage({ locale: 'en-US' })), { scope: 'worker' }],
  page: ({ tab }, provide) => provide(tab),
});

test.describe.configure({ mode: 'parallel' });

test('there is a corpus', () => {
  expect(entries.length, 'Set BERGSCOPE_CORPUS to a folder of tables with an index.json').toBeGreaterThan(0);
});

for (const { name, metadata, expected } of entries) {
  test(name, async ({ app, host, page }) => {
    const table = join(corpus!, name, metadata);
    // The whole corpus is served, because some tables keep files in sibling folders.
    const link = new URLSearchParams({ table: `${(await host(corpus!)).url}${name}/${metadata}` });
    await page.goto(`${app.url}#/`);
    await expect(app.inspector).toHaveCount(0);
    const [plan, rows] = await Promise.all([
      bergscope(['plan', table, '--format', 'jsonl']),
      bergscope(['rows', table, '--format', 'jsonl']),
      page.goto(`${app.url}#/overview?${link.toString()}&sel=snapshot`),
    ]);
    expect(plan.status, plan.stderr).toBe(0);
    expect(linesOf(plan.stdout)).toHaveLength(expected.data_files);
    expect(rows.status, rows.stderr).toBe(expected.rows === null ? 1 : 0);
    expect(linesOf(rows.stdout)).toHaveLength(expected.rows ?? 0);

    const main = page.getByRole('main');
    const total = (title: string) =>
      main.locator('section', { has: page.getByRole('heading', { name: title }) }).locator('strong');
    await expect(main).toContainText(` · ${counted(expected.snapshots, 'snapshot')} · `);
    if (expected.current_snapshot_id === null) {
      await expect(app.headline).toHaveText('An empty table');
    } else {
      await expect(app.inspector).toContainText(expected.current_snapshot_id);
      await expect(main.getByRole('grid')).toBeVisible();
      await page.getByRole('tab', { name: 'Layout and properties' }).click();
      await expect(total('Data files')).toHaveText(expected.data_files.toLocaleString('en-US'));
      await expect(total('Delete files')).toHaveText(expected.delete_files.toLocaleString('en-US'));
    }

    await app.goTo('Rows');
    if (expected.rows === null) return expect(app.headline).toHaveText('These rows cannot be read');
    await expect(app.headline).toHaveText(counted(expected.rows, 'row'));
    expect((await app.exported('JSON Lines')) === rows.stdout, 'the page and the command give the same rows').toBe(
      true,
    );
  });
}
