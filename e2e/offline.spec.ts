import { cpSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { startLauncher } from './support/launcher.ts';
import { App, expect, test } from './support/test.ts';

test.use({ serviceWorkers: 'allow' });

const saved = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');

/** The URLs in each cache. */
const cached = (page: Page) =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return Promise.all(stores.map(async (store) => (await store.keys()).map(({ url }) => url)));
  });

const copyOfApp = (folder: string) =>
  cpSync('dist', folder, { recursive: true, filter: (path) => !/duckdb/i.test(path) });
const edit = (file: string, change: (text: string) => string) =>
  writeFileSync(file, change(readFileSync(file, 'utf8')));

test('served by bergscope, it keeps the app but nothing of the table or the guard', async ({ app: { page } }) => {
  const launcher = await startLauncher(['fixtures/tables/v1']);
  const { origin } = new URL(launcher.link);
  const app = new App(page, `${origin}/`);
  try {
    await page.goto(launcher.link);
    await saved(page);
    // A later run's link must reach the guard through the service worker.
    await page.context().clearCookies();
    await page.goto(launcher.link.replace('#/overview', '#/rows'));
    await expect(app.headline).toHaveText(/^\d+ rows$/);
  } finally {
    launcher.close();
  }
  const built = readdirSync('dist', { recursive: true }).map(
    (path) => `${origin}/${String(path).replaceAll('\\', '/')}`,
  );
  const urls = (await cached(page)).flat().map(decodeURIComponent);
  expect(urls).toContain(`${origin}/samples/index.json`);
  expect(urls.filter((url) => !built.includes(url) || /duckdb.*\.wasm/.test(url))).toEqual([]);

  await page.context().setOffline(true);
  await page.goto(launcher.link.replace(/#.*/, '#/rows?table=sample:ten_hidden'));
  await expect(app.headline).toHaveText('13 rows');
  expect(page.url()).not.toContain('code=');
});

test('a release is used only once all of it is saved, and then replaces the last', async ({
  app: { page },
  host,
}, info) => {
  test.slow();
  const folder = info.outputPath('site');
  copyOfApp(folder);
  cpSync('public/samples/teas', `${folder}/own`, { recursive: true });
  const site = await host(folder);
  const app = new App(page, site.url);
  const hint = `${folder}/samples/teas_mor/metadata/version-hint.text`;
  renameSync(hint, `${hint}.away`);
  await app.open('lessons');
  await expect(page.getByRole('status')).toContainText('could not be saved');
  expect(await page.evaluate(() => navigator.serviceWorker.controller)).toBeNull();

  renameSync(`${hint}.away`, hint);
  await app.open('rows', { table: `${site.url}own` });
  await saved(page);
  await page.reload();
  await expect(app.headline).toHaveText('5 rows');
  expect((await cached(page)).flat().filter((url) => url.includes('/own/'))).toEqual([]);
  const [before] = await page.evaluate(() => caches.keys());

  edit(`${folder}/index.html`, (html) => html.replace('<body>', '<body data-release="next">'));
  edit(`${folder}/sw.js`, (script) => script.replace('"version":"', '"version":"next'));
  // The service worker gives the saved page for a while if the host was slow.
  await expect(async () => {
    await app.open('lessons');
    expect(await page.locator('body').getAttribute('data-release')).toBe('next');
  }).toPass();
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => undefined));
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([before!.replace(/ (\S+)$/, ' next$1')]);

  site.close();
  rmSync(folder, { recursive: true });
  await app.open('rows', { table: 'sample:teas' });
  await expect(app.headline).toHaveText('5 rows');
  await expect(page.locator('body')).toHaveAttribute('data-release', 'next');
});

test('DuckDB is saved on first use', async ({ app: { page }, host }) => {
  test.slow();
  const site = await host('dist');
  const app = new App(page, site.url);
  const hasDuckDb = async () => (await cached(page)).flat().some((url) => /duckdb.*\.wasm$/.test(url));
  const count = async (table: string) => {
    await app.open('metadata', { table, meta: 'sql', sql: 'SELECT count(*) * 1001 AS n FROM snapshots' });
    await page.getByRole('button', { name: 'Run', exact: true }).click();
    return page.getByRole('gridcell');
  };
  await app.open('');
  await saved(page);
  expect(await hasDuckDb()).toBe(false);
  await expect(await count('sample:teas')).toHaveText('2002');
  await expect.poll(hasDuckDb).toBe(true);
  site.close();
  await page.context().setOffline(true);
  await expect(await count('sample:employees')).toHaveText('6006');
});
