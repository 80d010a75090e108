import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import type { Browser, Page } from 'puppeteer-core';
import { shopLines } from '../../src/testing/shop.ts';
import { answersOf, sparkDiff } from '../support/answers.ts';
import { linesOf } from '../support/command.ts';
import { startLauncher } from '../support/launcher.ts';
import { staticHost } from '../support/static-host.ts';
import { launchFirefox } from './firefox.ts';

let browser: Browser;
let page: Page;
let site: Awaited<ReturnType<typeof staticHost>>;
let tables: typeof site;
let downloads: string;
let errors: string[];

test.beforeAll(async () => {
  downloads = mkdtempSync(join(tmpdir(), 'bergscope-downloads-'));
  site = await staticHost('dist', '/tools/bergscope/');
  tables = await staticHost('public/samples');
  browser = await launchFirefox(downloads);
  console.log(await browser.version());
});

test.afterAll(async () => {
  await browser?.close();
  site.close();
  tables.close();
  rmSync(downloads, { recursive: true });
});

test.beforeEach(async () => {
  errors = [];
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.setDefaultTimeout(90_000);
  await page.goto(site.url);
});

test.afterEach(async () => {
  await page.close();
  expect(errors, 'console errors').toEqual([]);
});

const textsOf = (selector: string) => page.$$eval(selector, (all) => all.map((element) => element.textContent));
const headline = () => expect.poll(async () => (await textsOf('main[aria-busy=false] h1')).join());
const click = (selector: string, text: string) => page.locator(`${selector}::-p-text(${text})`).click();
const count = (n: number) => n.toLocaleString('en-US');

async function typeInto(selector: string, text: string) {
  await page.locator(selector).click();
  await page.keyboard.down('Control');
  await page.keyboard.press('a');
  await page.keyboard.up('Control');
  await page.keyboard.press('Backspace');
  await page.keyboard.type(text);
}

async function exported() {
  // Earlier downloads stay: Firefox puts back, empty, a file that is removed while it is still finishing with it.
  const earlier = readdirSync(downloads);
  await click('main button', 'Export');
  await click('[role=menuitem]', 'JSON Lines');
  // Firefox writes under a random name, and then moves that file over an empty one with the export's name.
  const isExport = (name: string) => /-(plan|diff|rows)-seq.*\.jsonl$/.test(name) && !earlier.includes(name);
  let text = '';
  await expect(() => {
    const saved = readdirSync(downloads).filter(isExport);
    expect(saved).toHaveLength(1);
    text = readFileSync(join(downloads, saved[0]), 'utf8');
    expect(text).toMatch(/\n$/);
  }).toPass({ timeout: 60_000 });
  return linesOf(text).map((line) => JSON.parse(line));
}

const OPENINGS = {
  purchases: ['a sample', () => page.goto(`${site.url}#/overview?table=sample:purchases`)],
  employees: [
    'a URL',
    async () => {
      await typeInto('main form input', `${tables.url}employees`);
      await page.keyboard.press('Enter');
    },
  ],
} as const;

for (const [name, [way, open]] of Object.entries(OPENINGS)) {
  test(`${name}, opened as ${way}: tree, prune, diff and rows agree with Spark`, async () => {
    const oracle = answersOf(name);
    const last = oracle.snapshots.find(({ snapshot_id }) => snapshot_id === oracle.refs.main);
    const parent = oracle.snapshots.find(({ snapshot_id }) => snapshot_id === last.parent_id);
    const dataFiles = oracle.plan('', last.sequence_number).length;
    await open();

    await click('nav a', 'Tree');
    await headline().toContain(`${dataFiles} data files in`);
    await page.locator('[data-node^="file:"]').click();
    await expect.poll(async () => (await textsOf('aside')).join()).toContain('.parquet');

    const { where } = oracle.queries.find(
      ({ at, files }) => at === null && files?.length > 0 && files.length < dataFiles,
    );
    await click('nav a', 'Prune');
    await typeInto('[data-predicate]', where);
    await expect.poll(() => page.evaluate(() => new URLSearchParams(location.hash).get('where'))).toBe(where);
    await headline().toBe(`Reads ${oracle.plan(where).length} of ${dataFiles} files`);
    expect((await exported()).map((file) => file.file_path).sort()).toEqual(oracle.plan(where).sort());
    await typeInto('[data-predicate]', '');
    await headline().toBe(`Reads ${dataFiles} of ${dataFiles} files`);

    const changes = sparkDiff(oracle, parent.sequence_number, last.sequence_number);
    await click('nav a', 'Diff');
    await headline().toBe(`${count(changes.length)} rows changed`);
    expect(await exported()).toEqual(changes);

    const rows = oracle.rows(oracle.current);
    const byId = (a, b) => a._row_id - b._row_id;
    await click('nav a', 'Rows');
    await click('main label', 'Lineage columns');
    await page.waitForSelector('[role=columnheader]::-p-text(_row_id)');
    await headline().toBe(`${count(rows.length)} rows`);
    expect((await exported()).sort(byId)).toEqual(rows.sort(byId));
  });
}

test('the SQL console counts and sums the rows that Spark reads', async () => {
  const oracle = answersOf('employees');
  const salaries = oracle.rows(oracle.current).map(({ salary }) => salary);
  await page.goto(`${site.url}#/metadata?table=sample:employees&meta=sql`);
  await typeInto('main [role=textbox]', 'SELECT count(*), sum(salary) FROM rows');
  await click('main button', 'Run');
  await expect
    .poll(() => textsOf('[role=gridcell]'), { timeout: 90_000 })
    .toEqual([String(salaries.length), String(salaries.reduce((sum, salary) => sum + salary))]);
});

test('the sandbox runs statements, and Diff shows what the last one changed', async () => {
  await page.goto(`${site.url}#/sandbox`);
  const run = async (statement: string) => {
    await typeInto('main [role=textbox]', statement);
    await page.keyboard.down('Control');
    await page.keyboard.press('Enter');
    await page.keyboard.up('Control');
  };
  await run("CREATE TABLE demo.t (id INT, name STRING) USING iceberg TBLPROPERTIES ('format-version' = '3')");
  await headline().toBe('Created demo.t');
  await run("INSERT INTO demo.t VALUES (1, 'Sencha'), (2, 'Matcha')");
  await headline().toBe('2 rows inserted');
  await run("UPDATE demo.t SET name = 'Hojicha' WHERE id = 2");
  await headline().toBe('1 row updated');
  await page.locator('main a[href^="#/diff"]').click();
  await headline().toBe('1 row changed');
  expect(await exported()).toMatchObject([
    { change: 'update', before: { id: 2, name: 'Matcha' }, after: { id: 2, name: 'Hojicha' } },
  ]);
});

test('the warehouse page lists its tables with Spark’s counts, and opens one', async () => {
  await page.goto(`${site.url}#/?table=sample:shop`);
  await headline().toBe('4 tables and 1 view');
  // It was only appended to, so its stored rows are its live ones.
  const products = count(shopLines('sales.products').length);
  const link = 'a[href*="sales/products"]';
  await expect.poll(() => textsOf(`[role=row]:has(${link}) [aria-colindex="2"]`)).toEqual([products]);
  await page.locator(`[role=grid] [aria-colindex="1"] ${link}`).click();
  await headline().toMatch(new RegExp(`^${products} (stored )?rows in 1 data file`));
});

test('through the launcher, a folder’s rows are Spark’s', async () => {
  const oracle = answersOf('employees');
  const launcher = await startLauncher(['public/samples/employees']);
  try {
    await page.goto(launcher.link.replace('#/overview', '#/rows'));
    await headline().toBe(`${count(oracle.rows(oracle.current).length)} rows`);
  } finally {
    launcher.close();
  }
});

test('Diff’s summary says what happened, and its sentence leads to those rows', async () => {
  const scaled = shopLines('sales.orders')
    .map((line) => JSON.parse(line))
    .filter(({ region, ordered_at }) => region === 'APAC' && ordered_at.startsWith('2026-09-19'));
  await page.goto(`${site.url}#/diff?table=sample:shop/sales/orders&from=main&to=fix_amounts`);
  await expect
    .poll(async () => (await textsOf('[data-kind=scaled]')).join())
    .toContain(`amount was divided by 100 in all ${scaled.length} rows where region = 'APAC'`);
  await page.locator('[data-kind=scaled] a').click();
  await page.waitForFunction(() => new URLSearchParams(location.hash).has('rows'));
  await page.waitForSelector('main[aria-busy=false]');
  const idsOf = (rows: { order_id: number }[]) => rows.map(({ order_id }) => order_id).sort();
  expect(idsOf((await exported()).map(({ before }) => before))).toEqual(idsOf(scaled));
});
