import { writeFileSync } from 'node:fs';
import type { Locator, Route } from '@playwright/test';
import { zipSync } from 'fflate';
import { filesOf } from '../src/testing/stand-ins/server.ts';
import { answersOf } from './support/answers.ts';
import { choose } from './support/opening.ts';
import { expect, test } from './support/test.ts';

const table = 'sample:purchases';
const rows = answersOf('purchases').at(20).rows.length.toLocaleString('en-US');
const JAPANESE = /[\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Han}]/u;

/** Types `text` through an input method, and presses `key` while it is still being converted. */
async function compose(field: Locator, text: string, key = 'Enter') {
  const page = field.page();
  const session = await page.context().newCDPSession(page);
  await field.focus();
  await session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await page.keyboard.press(key);
  return { confirm: () => session.send('Input.insertText', { text }) };
}

test.use({ locale: 'ja-JP', viewport: { width: 1280, height: 720 } });

test("the link's language comes first, then the saved choice, then the browser's", async ({ app, page }) => {
  const html = page.locator('html');
  await app.open('');
  await expect(app.headline).toHaveText('Iceberg テーブルの中身を見る');
  await expect(html).toHaveAttribute('lang', 'ja');
  await page.getByRole('button', { name: 'English' }).click();
  await expect(html).toHaveAttribute('lang', 'en');
  await page.reload();
  await expect(app.headline).toHaveText('See inside an Iceberg table');

  await app.open('rows', { table, lang: 'ja' });
  await expect(app.headline).toHaveText(`${rows} 行`);
  await page.keyboard.press('l');
  await expect(app.headline).toHaveText(`${rows} rows`);
  expect(app.fields.lang).toBe('en');

  await app.open('rows', { table, lang: 'klingon' });
  await expect(app.headline).toHaveText(`${rows} rows`);
  await expect(page.locator('main')).toContainText('“klingon”, was ignored');
});

test('the page stays busy and wordless until Japanese has loaded, which English never fetches', async ({
  app,
  page,
}) => {
  const catalogue = /\/assets\/ja-[^/]+\.js$/;
  const held: Route[] = [];
  await page.route(catalogue, (route) => void held.push(route));
  await app.open('rows', { table, lang: 'en' });
  expect(held).toHaveLength(0);

  await page.goto('about:blank');
  await page.goto(app.url, { waitUntil: 'commit' });
  await expect.poll(() => held.length).toBe(1);
  await expect(page.locator('main')).toHaveAttribute('aria-busy', 'true');
  await expect(page.locator('body')).toHaveText('');
  await held[0]!.continue();
  await expect(app.headline).toHaveText(JAPANESE);
});

test('English stands in, with a notice, where Japanese cannot be fetched', async ({ page, site }) => {
  await page.route(/\/assets\/ja-[^/]+\.js$/, (route) => route.abort());
  await page.goto(site.url);
  await expect(page.locator('main')).toContainText('日本語 could not be loaded');
  await expect(page.locator('main')).toHaveAttribute('aria-busy', 'false');
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
});

test('every view and an error are in Japanese, and the header fits in both languages', async ({ app, page }) => {
  const header = page.getByRole('banner');
  const overflowing = () =>
    header.evaluate((bar) =>
      [bar, ...bar.querySelectorAll('strong, span')]
        .filter((part) => part.scrollWidth > part.clientWidth)
        .map((part) => part.textContent),
    );
  await app.open('overview', { table, tz: 'Asia/Tokyo' });
  const views = await page.getByRole('navigation', { name: 'ビュー' }).getByRole('link').allTextContents();
  expect(views).toContain('プルーニング');
  for (const view of views) {
    await header.getByRole('link', { name: view, exact: true }).click();
    await expect(page).toHaveTitle(`purchases · ${view} · Bergscope`);
    await app.settled();
    await expect(app.headline).toHaveText(JAPANESE);
    expect(await overflowing(), view).toEqual([]);
  }
  await page.getByRole('button', { name: 'English' }).click();
  await expect(header).toContainText('Overview');
  expect(await overflowing()).toEqual([]);

  await app.open('prune', { table, where: 'amont > 1', lang: 'ja' });
  await expect(page.locator('main')).toContainText('このテーブルに「amont」という列はありません。');
  await app.open('tree', { table: 'sample:nothing', lang: 'ja' });
  await expect(page.getByRole('alert')).toContainText('「nothing」というサンプルはありません。');
});

test("an input method's keys submit and close nothing on the way to a table", async ({ app, page }) => {
  await app.open('');
  const location = page.getByLabel('テーブルの場所');
  await (await compose(location, '売上')).confirm();
  await expect(location).toHaveValue('売上');
  expect(app.fields).toEqual({});

  await page.getByRole('button', { name: 'カタログに接続' }).click();
  await page.getByLabel('カタログの URL').fill(app.url);
  const warehouse = page.getByLabel('ウェアハウス', { exact: true });
  await (await compose(warehouse, '倉')).confirm();
  await (await compose(warehouse, '庫', 'Escape')).confirm();
  await expect(warehouse).toHaveValue('倉庫');
  await expect(page.getByRole('dialog')).toContainText('「接続」を押すと');
  await page.keyboard.press('Escape');

  const zip = test.info().outputPath('lake.zip');
  const files = ['社員', '顧客'].flatMap((name) => [...filesOf('public/samples/employees', `lake/${name}/`)]);
  writeFileSync(zip, zipSync(Object.fromEntries(files)));
  await choose(page, 'zip を選択', zip);
  const search = await compose(page.getByLabel('テーブルを検索'), '社員');
  expect(app.fields.search).toBeUndefined();
  await search.confirm();
  await expect(page.getByRole('grid').locator('[aria-colindex="1"] a')).toHaveText([/社員/]);
});

test("an input method's Enter submits nothing in a table's fields", async ({ app, page }) => {
  await app.open('rows', { table });
  await page.getByRole('button', { name: /時点/ }).click();
  const snapshot = page.getByRole('textbox', { name: 'スナップショット' });
  await (await compose(snapshot, '監査')).confirm();
  await expect(snapshot).toHaveValue('監査');
  expect(app.fields).toEqual({ table });
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'コマンドとショートカット' }).click();
  await (await compose(page.getByRole('combobox', { name: 'コマンドを入力' }), 'ツリー')).confirm();
  await expect(page.getByRole('option')).toHaveText([/「ツリー」を表示/]);
  await page.keyboard.press('Escape');
  // The dialog hands the focus back a moment after it has gone, which would take it from the editor.
  await expect(page.getByRole('button', { name: 'コマンドとショートカット' })).toBeFocused();

  const predicate = page.locator('main').getByRole('textbox');
  await predicate.fill("product = ''");
  await page.keyboard.press('ArrowLeft');
  await expect(app.headline).toHaveText('0 行');
  const word = await compose(predicate, '急須');
  expect(app.fields.where).toBe("product = ''");
  await word.confirm();
  await expect.poll(() => app.fields.where).toBe("product = '急須'");

  await app.goTo('SQL');
  const query = page.getByRole('textbox', { name: 'SQL クエリ' });
  await query.fill('SELECT 1 AS ');
  await (await compose(query, '件数', 'Control+Enter')).confirm();
  await expect(query).toHaveText('SELECT 1 AS 件数');
  await expect(page.locator('main')).toContainText('このクエリはまだ実行されていません。');
});
