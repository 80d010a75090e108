/** Follows each guide's steps in the page. `npm run pictures` also saves the pictures that the guides show. */
import { readFileSync } from 'node:fs';
import { en } from '../src/messages/en/index.ts';
import { ja } from '../src/messages/ja/index.ts';
import { shopLines } from '../src/testing/shop.ts';
import { App, expect, test } from './support/test.ts';

const folder = process.env.GUIDE_PICTURES;
const orders = shopLines('sales.orders').map((line) => JSON.parse(line));
const inCents = orders.filter(({ amount }) => Number(amount) > 260);

test.use({ viewport: { width: 1280, height: 810 }, deviceScaleFactor: folder ? 1.5 : 1, timezoneId: 'UTC' });
test.beforeEach(({ page }) => page.clock.setSystemTime('2026-12-31T09:00:00Z'));

async function picture(app, name) {
  await app.settled();
  if (!folder) return;
  await app.page.mouse.move(0, 0);
  await app.page.waitForLoadState('networkidle');
  await app.page.screenshot({ path: `${folder}/${name}.png`, animations: 'disabled' });
}

async function ask(app, question) {
  await app.open('');
  await app.page.getByRole('link', { name: question }).click();
  return app.page.locator('main');
}

const press = (app, name) => app.page.getByRole('button', { name, exact: true }).click();
const shows = (locator, text) => expect(locator).toContainText(text);

test('find a bad load', async ({ app, page }) => {
  const main = await ask(app, 'Which load went wrong?');
  await shows(app.inspector, 'Median');
  await shows(main, 'Exact, over');
  await picture(app, 'bad-load-column');
  await press(app, '日本語');
  await shows(app.inspector, ja.profile.figures.median);
  await picture(app, 'bad-load-column.ja');
  await press(app, 'English');

  await app.inspector.getByRole('link', { name: 'Show these rows' }).click();
  expect([...new Set(inCents.map(({ region }) => region))]).toEqual(['APAC']);
  await shows(main, `${inCents.length} rows were inserted. All of them have region = 'APAC'.`);
  await expect(page.getByRole('grid').getByRole('columnheader').nth(4)).toHaveText('amount');
  await picture(app, 'bad-load-rows');

  await page.getByRole('tab', { name: 'Restore' }).click();
  await shows(main, 'A row first matches at seq 19');
  await press(app, 'Write an UPDATE');
  await page.locator('.cm-line', { hasText: 'SET amount = amount' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type(' / 100');
  await press(app, 'Run');
  await shows(app.headline, `${inCents.length} rows updated`);
  await main.getByRole('link', { name: 'Diff', exact: true }).click();
  await shows(main, `amount was divided by 100 in all ${inCents.length} rows`);
  await picture(app, 'bad-load-repair');
  const trial = await app.exported('Report (HTML)');
  expect(trial).toMatch(/This is a trial in the sandbox.*was divided by/s);
  expect(trial).not.toContain('bergscope diff');

  await page.getByRole('link', { name: 'Back to the sandbox' }).click();
  await page.getByRole('link', { name: 'Back to the original' }).click();
  await shows(main, 'A row first matches at seq 19');
  await shows(main, 'would lose');
  expect(await app.exported('Report (HTML)')).toContain('This is what a rollback would do.');
  await page.getByRole('tab', { name: 'Changes' }).click();
  await shows(main, 'All of them have');
  expect(await app.exported('Report (HTML)')).toMatch(/All of them have.*bergscope diff/s);
});

test('speed up a query', async ({ app, page }) => {
  const main = await ask(app, 'Why is my query slow?');
  await shows(app.headline, 'Reads 53 of 53 files');
  await shows(main, 'Iceberg cannot prune through a function');
  await picture(app, 'slow-query-before');
  await press(app, 'Use this');
  await shows(app.headline, 'Reads 8 of 53 files');
  await picture(app, 'slow-query-after');

  await page.locator('[data-predicate]').fill("customer = 'Noah Cruz'");
  await shows(app.headline, 'Reads 53 of 53 files');
  await press(app, 'Try it');
  await shows(main, /53 of 53 \(273 kB\) → \d{1,2} of \d+/);
  await picture(app, 'slow-query-sorted');
});

test('review a branch', async ({ app, page }) => {
  const main = await ask(app, 'Can I publish this branch?');
  await shows(main, `amount was divided by 100 in all ${inCents.length} rows`);
  await page.getByRole('textbox', { name: 'Your checks' }).fill('SELECT * FROM orders WHERE amount > 500');
  await press(app, 'Run checks');
  await shows(main, 'The check returned no row.');
  await shows(main, 'CALL system.fast_forward');
  await page.setViewportSize({ width: 1280, height: 880 });
  await picture(app, 'review');
});

test('compare two tables', async ({ app, page }) => {
  const main = await ask(app, 'Do two tables match?');
  await shows(main, 'channel was put in upper case');
  await expect(page.getByRole('button', { name: 'Paired by order_id' })).toBeVisible();
  await picture(app, 'compare-all');
  await page.getByRole('link', { name: 'Ignore channel' }).click();
  await shows(main, `${orders.length - new Set(orders.map(({ order_id }) => order_id)).size} rows were deleted`);
  await picture(app, 'compare-rest');
});

test('look after a warehouse', async ({ app, page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  const main = await ask(app, 'Which tables need care?');
  await shows(main, "CALL system.rewrite_data_files(table => 'sales.customers');");
  await picture(app, 'warehouse-checkup');
  await page.getByRole('tab', { name: 'Tables' }).click();
  await shows(main, '1 late');
  await page.setViewportSize({ width: 1280, height: 400 });
  await picture(app, 'warehouse-tables');

  await page.getByRole('tab', { name: 'What to do first' }).click();
  await page.getByRole('listitem').filter({ hasText: 'Small files' }).getByRole('link').click();
  await expect(page.getByRole('button', { name: 'Try it' }).first()).toBeVisible();
  await page.getByRole('banner').getByRole('button', { name: 'customers' }).click();
  await page.getByRole('link', { name: 'All tables' }).click();
  await shows(app.headline, '4 tables and 1 view');
});

for (const [suffix, words] of [
  ['', en],
  ['.ja', ja],
] as const) {
  test.describe(() => {
    test.use({ serviceWorkers: 'allow', locale: words.language });

    test(`run a workshop offline, in ${words.language}`, async ({ app: { page }, host }) => {
      const { sandbox } = await import(`../src/messages/${words.language}/sandbox/index.ts`);
      const { lessons } = await import(`../src/messages/${words.language}/lessons/index.ts`);
      const site = await host('dist');
      const app = new App(page, site.url);
      const main = page.locator('main');
      await app.open('lessons');
      await shows(main, lessons.offline.ready);
      await press(app, lessons.sandbox.save);
      await shows(main, lessons.sandbox.ready);
      site.close();
      await page.context().setOffline(true);
      await page.reload();

      await page.getByRole('link', { name: lessons.lesson(1) }).click();
      await expect(page.getByRole('button', { name: lessons.next })).toBeVisible();
      await app.settled();
      await page.keyboard.press('p');
      await expect.poll(() => app.fields.present).toBe('1');
      for (let step = 0; step < 3; step++) {
        const before = app.fields.step;
        await page.keyboard.press('ArrowRight');
        await expect.poll(() => app.fields.step).not.toBe(before);
        await app.settled();
      }
      await shows(main, '.parquet');
      await picture(app, `workshop-lesson${suffix}`);

      await page.keyboard.press('9');
      const [, script] = /```sql\n([^`]*)```/.exec(readFileSync(`docs/guides/workshop${suffix}.md`, 'utf8'))!;
      await page.getByRole('textbox', { name: sandbox.editor.label }).fill(script!);
      for (const statement of [1, 2, 3]) {
        await press(app, sandbox.editor.next);
        await shows(main, sandbox.position(statement, statement));
      }
      await shows(main, '.puffin');
      expect(app.fields.present).toBe('1');
      await picture(app, `workshop-sandbox${suffix}`);

      await page.setViewportSize({ width: 390, height: 780 });
      await app.open('sandbox', { exercise: 'commit' });
      await shows(main, sandbox.position(2, 2));
      await picture(app, `workshop-phone${suffix}`);
    });
  });
}
