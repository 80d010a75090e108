import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { EXAMPLE_NAMES } from '../src/ui/views/sandbox/examples.ts';
import { packSource } from '../src/ui/views/sandbox/packing.ts';
import { choose } from './support/opening.ts';
import { asPublicSite, scanCode } from './support/sharing.ts';
import { staticHost } from './support/static-host.ts';
import { App, expect, test } from './support/test.ts';

test.use({ viewport: { width: 1280, height: 720 } });

const CREATE = "CREATE TABLE demo.t (id INT, name STRING) USING iceberg TBLPROPERTIES ('format-version' = '3')";
const INSERT = "INSERT INTO demo.t VALUES (1, '煎茶'), (2, 'b'), (3, 'c')";
const UPDATE = "UPDATE demo.t SET name = 'new' WHERE id = 2";

const editor = (page: Page) => page.getByRole('textbox');
const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const story = (page: Page) => region(page, 'What the statement did');
const log = (page: Page) => page.getByRole('list', { name: 'Statements that have run' }).getByRole('link');
const nodes = (within: Pick<Page, 'locator'>, kind: string, tone: string) =>
  within.locator(`[data-node^="${kind}"][data-tone=${tone}]`);

async function press(app: App, name: string | RegExp) {
  await app.page.getByRole('button', { name, exact: true }).click();
  await app.settled();
}

async function run(app: App, ...statements: string[]) {
  await editor(app.page).fill(statements.join(';\n'));
  await app.page.keyboard.press('Control+Enter');
  await app.settled();
}

async function chooseMore(page: Page, name: string) {
  await page.getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name }).click();
}

test('a statement’s files are told apart, Diff and Prune are a click away, and Undo takes it back', async ({
  app,
  page,
}) => {
  await app.open('');
  await page.getByRole('link', { name: 'in the sandbox' }).click();
  await run(app, CREATE);
  await expect(app.headline).toHaveText('Created demo.t');
  await expect(story(page)).toContainText('1 new0 reused0 removed');
  await run(app, INSERT, "INSERT INTO demo.t VALUES (4, 'd')", UPDATE);
  await expect(app.headline).toHaveText('1 row updated');
  await expect(story(page)).toContainText(/Wrote 1 data file in place of 1, .* copying 2 unchanged rows/);
  await expect(nodes(page, 'file', 'added')).toHaveText([/new\s+3 rows/]);
  await expect(nodes(page, 'file', 'deleted')).toHaveText([/removed\s+3 rows/]);
  await expect(nodes(page, 'file', 'plain')).toHaveText([/reused\s+1 row/]);

  await editor(page).fill('-- not yet run');
  await story(page).getByRole('link', { name: 'Diff' }).click();
  await expect(app.headline).toHaveText('1 row changed');
  await page.reload();
  await expect(app.headline).toHaveText('1 row changed');
  await page.getByRole('link', { name: 'Back to the sandbox' }).click();
  await story(page).getByRole('link', { name: 'Prune' }).click();
  await expect(app.headline).toHaveText('Reads 1 of 2 files');
  await page.keyboard.press('9');
  await expect(editor(page)).toHaveText('-- not yet run');

  await press(app, 'Undo');
  await expect(app.headline).toHaveText('1 row inserted');
  await expect(editor(page)).toHaveText(`${UPDATE};-- not yet run`);
  await run(app, 'SELECT name FROM demo.t ORDER BY id');
  await expect(page.getByRole('gridcell')).toHaveText(['煎茶', 'b', 'c', 'd']);
  await page.reload();
  await expect(page.getByRole('gridcell')).toHaveText(['煎茶', 'b', 'c', 'd']);
  await log(page).nth(1).click();
  await expect(app.headline).toHaveText('3 rows inserted');
  await nodes(page, 'file', 'added').click();
  await expect(app.inspector).toContainText('.parquet');
});

test('a failed statement changes nothing, and stays in the editor with those after it', async ({ app, page }) => {
  await app.open('sandbox');
  await run(app, CREATE, INSERT, 'DELETE FROM demo.t WHERE nope = 1', 'DROP TABLE demo.t');
  await expect(page.getByRole('alert')).toContainText('nope');
  await expect(log(page)).toHaveCount(2);
  await expect(editor(page)).toHaveText('DELETE FROM demo.t WHERE nope = 1;DROP TABLE demo.t');
  await expect(page.locator('[data-underline=mistake]')).toHaveText('DELETE FROM demo.t WHERE nope = 1');
  await run(app, 'SELECT id,\n  nope FROM demo.t');
  await expect(page.getByRole('alert')).toContainText('on line 2');
  await run(app, 'GRANT SELECT ON demo.t TO someone');
  await expect(page.getByRole('alert')).toContainText('GRANT');
  await run(app, "SELECT '<img src=x>' AS `<b>`, count(*) FROM demo.t");
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.getByRole('gridcell')).toHaveText(['<img src=x>', '3']);
});

test('a reader sees the old table until the pointer moves', async ({ app, page }) => {
  await app.open('sandbox', { script: [CREATE, INSERT, UPDATE].join(';') });
  await press(app, 'Step through the commit');
  const reader = region(page, 'A reader');
  const written = page.locator('[data-node][data-tone=added]');
  for (const [stage, nodeCount] of [
    ['Start', 0],
    ['Files', 1],
    ['Manifests', 3],
    ['Manifest list', 4],
    ['Metadata file', 6],
  ] as const) {
    await expect(story(page).locator('[aria-current=step]')).toHaveText(stage);
    await expect(written).toHaveCount(nodeCount);
    await expect(reader).toContainText('still sees the old table');
    await expect(reader.getByRole('gridcell')).toHaveText(['1', '煎茶', '2', 'b', '3', 'c']);
    await page.keyboard.press('ArrowRight');
  }
  await expect(reader).toContainText('now sees the new table: 3 rows');
  await expect(reader.getByRole('gridcell', { name: 'new' })).toBeVisible();
  await expect(page.locator('[data-node=pointer]')).toContainText('moved');
});

test('of two writers, the second retries an insert and fails an update', async ({ app, page }) => {
  await app.open('sandbox');
  await page.getByRole('link', { name: 'Two writers at once' }).click();
  await app.settled();
  await press(app, 'Next statement');
  await press(app, 'Next statement');
  await expect(app.headline).toHaveText('1 row inserted, after a retry');
  await expect(page.getByRole('list', { name: 'Two writers' })).toHaveText(
    /start from seq 1.*commits seq 2.*pointer moved.*retries, and commits seq 3/,
  );
  await press(app, 'Run all 2');
  await expect(app.headline).toHaveText('Conflict: nothing committed');
  await expect(nodes(page, '', 'added')).toHaveCount(0);
  await run(app, 'SELECT price FROM demo.teas ORDER BY id');
  await expect(page.getByRole('gridcell')).toHaveText(['550', '400', '900', '800', '600']);
});

test('copy-on-write and merge-on-read lie side by side', async ({ app, page }) => {
  await app.open('sandbox');
  await page.getByRole('link', { name: 'Copy-on-write or merge-on-read' }).click();
  await press(app, 'Run all 2');
  const [cow, mor] = [region(page, 'demo.cow'), region(page, 'demo.mor')];
  await expect(nodes(cow, 'file', 'added')).toHaveText([/3 rows/]);
  await expect(nodes(cow, 'file', 'deleted')).toHaveCount(1);
  await expect(nodes(mor, 'file', 'added')).toHaveText([/1 row/, /1 row/]);
  await expect(mor).toContainText('position deletes');
  await expect(nodes(mor, 'file', 'deleted')).toHaveCount(0);
  expect((await cow.boundingBox())!.y).toBe((await mor.boundingBox())!.y);
  await press(app, 'Side by side');
  await expect(cow).toHaveCount(0);
});

test('a dropped CSV file becomes a table, and is asked for again after a reload', async ({ app, page }) => {
  const drop = async () => {
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['id,name\n1,抹茶\n2,"a,b"\n'], 'teas.csv'));
      return transfer;
    });
    await page.dispatchEvent('main', 'drop', { dataTransfer });
  };
  await app.open('sandbox');
  await drop();
  await expect(app.headline).toHaveText('Created demo.teas with 2 rows');
  await run(app, 'SELECT name FROM demo.teas ORDER BY id');
  await expect(page.getByRole('gridcell')).toHaveText(['抹茶', 'a,b']);
  await page.reload();
  await expect(page.getByRole('alert').first()).toContainText('teas.csv');
  await drop();
  await expect(page.getByRole('gridcell')).toHaveText(['抹茶', 'a,b']);
  await expect(log(page)).toHaveCount(2);
});

test('a chosen Parquet file becomes a table, and the warehouse’s zip opens again', async ({ app, page }, info) => {
  await app.open('sandbox', { script: `${CREATE};${INSERT}` });
  const [download] = await Promise.all([page.waitForEvent('download'), chooseMore(page, 'as a zip')]);
  const zip = info.outputPath('warehouse.zip');
  await download.saveAs(zip);
  const files = unzipSync(readFileSync(zip));
  expect(strFromU8(files['warehouse/demo/t/metadata/version-hint.text']!).trim()).toBe('2');

  const [, parquet] = Object.entries(files).find(([name]) => name.endsWith('.parquet'))!;
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), chooseMore(page, 'Add a CSV')]);
  await chooser.setFiles({ name: 'copy.parquet', mimeType: 'application/octet-stream', buffer: Buffer.from(parquet) });
  await expect(app.headline).toHaveText('Created demo.copy with 3 rows');

  await app.open('');
  await choose(page, 'zip', zip);
  await app.goTo('Rows');
  await expect(page.getByRole('gridcell')).toHaveText(['1', '煎茶', '2', 'b', '3', 'c']);
});

test('the QR code starts a room from the presenter’s state', async ({ app, page }) => {
  await app.open('sandbox', { present: '1' });
  await editor(page).fill([CREATE, INSERT, UPDATE].join(';\n'));
  await page.locator('h1').click();
  for (const headline of ['Created demo.t', '3 rows inserted']) {
    await page.keyboard.press('PageDown');
    await expect(app.headline).toHaveText(headline);
  }
  const site = await asPublicSite(page);
  // Playwright cannot answer for DuckDB's worker under that name, and the code needs only the link.
  await page.context().route(`${site}assets/duckdb*.wasm`, () => {});
  await page.goto(page.url().replace(app.url, site));
  await page.getByRole('button', { name: 'QR code' }).click();
  const link = (await scanCode(page)).replace(site, app.url);
  expect(link).not.toContain('present');
  await page.goto(link);
  await expect(app.headline).toHaveText('3 rows inserted');
  await expect(editor(page)).toHaveText(UPDATE);

  await page.goto(link.replace(/(script=.{40})[^&]*/, '$1'));
  await expect(page.getByRole('alert')).toContainText('damaged');
  await expect(log(page)).toHaveCount(0);
});

test('a link’s script reaches nothing outside, and its fork is read only with consent', async ({ app, page, host }) => {
  const store = await host('public/samples');
  for (const script of [
    `SELECT * FROM read_json('${store.url}index.json')`,
    `SELECT * FROM '${store.url}index.json'`,
    `SELECT * FROM file('${store.url}a.csv')`,
  ]) {
    await app.open('sandbox', { script });
    await expect(app.headline).toHaveText('Failed');
  }
  const fork = { address: { table: `${store.url}teas` }, name: ['shop', 'teas'] };
  await app.open('sandbox', { script: packSource({ script: 'DELETE FROM shop.teas WHERE id = 1', fork }) });
  await expect(app.headline).toHaveText('This link wants to read a table');
  await expect(page.locator('main')).toContainText(fork.address.table);
  expect(store.requests).toEqual([]);
  await press(app, 'Read the table and run the script');
  await expect(app.headline).toHaveText('1 row deleted');
  await page.reload();
  await story(page).getByRole('link', { name: 'Diff' }).click();
  await expect(app.headline).toHaveText('1 row changed');

  // The same holds for a link to one of the fork's views.
  await page.evaluate(() => sessionStorage.clear());
  store.requests.length = 0;
  await page.reload();
  await expect(app.headline).toHaveText('This link wants to read a table');
  expect(store.requests).toEqual([]);
});

test('an open table is forked, and stays as it was', async ({ app, page }) => {
  await app.open('rows', { table: 'sample:teas' });
  await page.getByTitle('Where this table is read from').click();
  await page.getByRole('button', { name: 'Fork into the sandbox' }).click();
  await expect(app.headline).toHaveText('Forked shop.teas');
  await run(app, 'DELETE FROM shop.teas WHERE id < 3', 'SELECT count(*) FROM shop.teas');
  await expect(page.getByRole('gridcell')).toHaveText('3');
  await page.getByRole('link', { name: 'Back to the original' }).click();
  await expect(app.headline).toHaveText('5 rows');
});

test('Health’s and Prune’s advice is tried on a fork, with before and after', async ({ app, page }) => {
  test.slow();
  const figure = (name: string) => region(page, 'Before and after').locator(`dt:has-text("${name}") + dd`);
  await app.open('health', { table: 'sample:purchases', finding: 'small-files' });
  await page.getByRole('button', { name: 'Try it' }).first().click();
  await expect(app.headline).toHaveText(/^\d+ data files rewritten as \d+$/);
  await app.settled();
  const [rewritten, added] = (await app.headline.innerText()).match(/\d+/g)!.map(Number);
  const [before, after] = (await figure('Data files').innerText()).match(/\d+/g)!.map(Number);
  expect(after).toBe(before! - rewritten! + added!);
  expect(after).toBeLessThan(before!);
  await story(page).getByRole('link', { name: 'Diff' }).click();
  await expect(app.headline).toHaveText(/^(0 rows|No rows?) changed/);

  // A table of the sandbox is not forked again: its own script goes on.
  await app.open('sandbox', { example: 'maintenance' });
  await page.getByRole('link', { name: 'Health' }).click();
  await page.getByRole('button', { name: 'Try it' }).first().click();
  await expect(figure('Data files')).toHaveText('5 → 1');
  await expect(log(page)).toHaveCount(7);

  await app.open('prune', { table: 'sample:purchases', where: 'amount = 500' });
  const reads = /\d+ of \d+/.exec(await app.headline.innerText())![0];
  await page.getByRole('button', { name: 'Try it' }).click();
  await expect(figure('Files read')).toHaveText(new RegExp(`^${reads} .* → \\d+ of \\d+`));
  const [was, is] = (await figure('Files read').innerText()).match(/\d+(?= of)/g)!.map(Number);
  expect(is).toBeLessThan(was!);
});

test('none of the sandbox is loaded before it is used', async ({ app, page }) => {
  // Whatever holds the sandbox's words, its view or its writer, however the build names it.
  const marks = ['Step through the commit', 'bergscope.forks', 'deleted_manifest_lists_count'];
  const scripts = readdirSync('dist/assets').filter((name) => name.endsWith('.js'));
  const holders = marks.map((mark) =>
    scripts.filter((name) => readFileSync(`dist/assets/${name}`, 'utf8').includes(mark)),
  );
  const loaded = new Set<string>();
  page.context().on('request', (request) => loaded.add(request.url().replace(/.*\//, '')));
  const isLoaded = () => holders.map((names) => names.some((name) => loaded.has(name)));
  await app.open('');
  await app.open('lessons', { lesson: 'commit', step: 'try' });
  await expect(page.getByRole('link', { name: 'Try it yourself' })).toBeVisible();
  await app.open('health', { table: 'sample:purchases' });
  await app.goTo('Prune');
  expect(isLoaded()).toEqual(marks.map(() => false));
  expect([...loaded].filter((name) => /^sandbox|duckdb/.test(name))).toEqual([]);
  await app.open('sandbox', { script: CREATE });
  expect(isLoaded()).toEqual(marks.map(() => true));
});

test.describe('on a phone, offline, in Japanese', () => {
  test.use({ viewport: { width: 390, height: 740 }, hasTouch: true, serviceWorkers: 'allow' });

  test('every example runs after a first visit that went straight to the sandbox', async ({
    app: { page },
    context,
  }) => {
    test.slow();
    const site = await staticHost('dist', '/talks/');
    const app = new App(page, site.url);
    await app.open('sandbox');
    await expect(page.getByText('the sandbox works without a network')).toBeVisible({ timeout: 90_000 });
    site.close();
    await context.setOffline(true);
    await page.reload();
    for (const example of EXAMPLE_NAMES) {
      await page.goto(`${site.url}#/sandbox?example=${example}&lang=ja`);
      await expect(editor(page)).toContainText(/^-- .*[ぁ-ん]/);
      await app.settled();
      await page.getByRole('button', { name: /すべて実行/ }).tap();
      await expect(page.getByText('次の文を入力')).toBeVisible();
      await app.settled();
      await expect(page.getByRole('alert')).toHaveCount(0);
      await expect(page.getByRole('list', { name: '実行済みの文' })).not.toContainText('変更なし');
      expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
    }
  });
});
