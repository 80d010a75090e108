import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { answersOf, sparkDiff } from '../support/answers.ts';
import { App, test as base, expect } from '../support/test.ts';
import { releasedBuild } from './build.ts';

const TODAY = resolve('dist');

/** The version and the first script that a build's service worker names. */
const releaseIn = (dist: string): { version: string; entry: string } =>
  JSON.parse(/^const RELEASE = (.*);$/m.exec(readFileSync(`${dist}/sw.js`, 'utf8'))[1]);

const changedSince = (sequence: number) => `${sparkDiff(answersOf('employees'), sequence, 6).length} rows changed`;
const scriptOf = async (page: Page) => basename(await page.locator('script[type=module]').getAttribute('src'));
const savedVersions = async (page: Page) =>
  (await page.evaluate(() => caches.keys())).map((name) => name.split(' ').at(-1));
const workerState = (page: Page, which: 'active' | 'waiting') =>
  page.evaluate(async (key) => (await navigator.serviceWorker.getRegistration())?.[key]?.state, which);

/** A host that had the release, a tab that saved it from there, and then today's build in its place. */
const test = base.extend<{ old: App; unplug: () => Promise<void>; folder: string }>({
  folder: ({ browserName: _ }, provide, info) => provide(info.outputPath('site')),

  async old({ app: { page }, host, folder }, provide, { outputDir }) {
    mkdirSync(outputDir, { recursive: true });
    symlinkSync(releasedBuild(), folder);
    const old = new App(page, (await host(folder)).url);
    await old.open('overview', { table: 'sample:employees' });
    await page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
    // Again, so that the page and its worker come through the service worker, as on any later visit.
    await old.open('overview', { table: 'sample:employees' });
    expect(await savedVersions(page)).toEqual([releaseIn(releasedBuild()).version]);
    rmSync(folder);
    symlinkSync(TODAY, folder);
    await provide(old);
  },

  unplug: ({ context, folder }, provide) =>
    provide(async () => {
      rmSync(folder);
      await context.setOffline(true);
    }),
});

test.use({ serviceWorkers: 'allow' });

/** The service worker gives the saved page for a while if the host was slow, so this may take more than one visit. */
const openToday = (app: App, view: string, fields: Record<string, string>) =>
  expect(async () => {
    await app.open(view, fields);
    expect(await scriptOf(app.page)).toBe(basename(releaseIn(TODAY).entry));
  }).toPass();

async function expectTodayOffline(app: App, unplug: () => Promise<void>) {
  await expect.poll(() => savedVersions(app.page), { timeout: 240_000 }).toEqual([releaseIn(TODAY).version]);
  await expect.poll(() => workerState(app.page, 'active')).toBe('activated');
  await unplug();
  await app.open('diff', { table: 'sample:employees', from: 'seq:2' });
  await expect(app.headline).toHaveText(changedSince(2));
  // The release had neither this page nor this sample.
  await app.open('', { table: 'sample:shop' });
  await expect(app.headline).toHaveText('4 tables and 1 view');
}

test('the next visit shows the new build, which then replaces the saved copy', async ({ old, unplug }) => {
  await openToday(old, 'rows', { table: 'sample:employees' });
  await expect(old.headline).toHaveText('6 rows');
  await expectTodayOffline(old, unplug);
});

test('a tab left open still loads its own views, beside a tab of the new build', async ({ old, context, unplug }) => {
  const today = new App(await context.newPage(), old.url);
  const errors: Error[] = [];
  today.page.on('pageerror', (error) => errors.push(error));
  await openToday(today, 'rows', { table: 'sample:teas' });
  await expect.poll(() => workerState(today.page, 'waiting'), { timeout: 240_000 }).toBe('installed');
  await today.goTo('Tree');
  await expect(today.headline).toHaveText('2 data files in 2 manifests');

  await old.page.bringToFront();
  const loading = old.page.waitForResponse(/assets\/rows-view-.*\.js$/);
  await old.goTo('Rows');
  await expect(old.headline).toHaveText('6 rows');
  expect(existsSync(`${TODAY}/assets/${basename((await loading).url())}`), 'the host still has that part').toBe(false);
  await old.goTo('Diff');
  await expect(old.headline).toHaveText(changedSince(5));

  await old.page.close();
  await openToday(today, 'rows', { table: 'sample:teas' });
  await expectTodayOffline(today, unplug);
  expect(errors).toEqual([]);
});

test('the sandbox, opened on the first visit to the new build, can be saved for offline use', async ({
  old,
  unplug,
}) => {
  await openToday(old, 'sandbox', {});
  await expect(old.page.getByText('the sandbox works without a network')).toBeVisible({ timeout: 240_000 });
  await unplug();
  await old.open('sandbox', { script: 'SELECT 6 * 7' });
  await expect(old.page.getByRole('gridcell')).toHaveText(['42']);
});
