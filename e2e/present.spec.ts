import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { metadataKeys, restCatalog } from '../src/testing/stand-ins/catalog.ts';
import { objectStore, sampleObjects } from '../src/testing/stand-ins/store.ts';
import { answersOf } from './support/answers.ts';
import { startLauncher } from './support/launcher.ts';
import { asPublicSite, pixelsOf, scanCode } from './support/sharing.ts';
import { App, expect, test } from './support/test.ts';

test.use({ viewport: { width: 1280, height: 720 } });

async function choose(page: Page, name: string) {
  await page.getByRole('button', { name: 'Present and share' }).click();
  await page.getByRole('dialog').getByRole('button', { name }).click();
}

test('presenter mode enlarges the view, and keys walk along the branch', async ({ app, page }) => {
  const { at } = answersOf('purchases');
  await app.open('tree', { table: 'sample:purchases', at: 'seq:15' });
  const plain = (await app.headline.boundingBox())!.height;
  await choose(page, 'Presenter mode');
  expect((await app.headline.boundingBox())!.height).toBeGreaterThan(plain * 1.25);
  // 16 was rolled back.
  await page.keyboard.press('PageDown');
  await expect.poll(() => app.fields.at).toBe(at(17).snapshot_id);
  await page.keyboard.press('ArrowLeft');
  await expect.poll(() => app.fields.at).toBe(at(15).snapshot_id);

  await page.locator(`[data-snapshot="${at(11).snapshot_id}"]`).click();
  await expect.poll(() => app.fields.at).toBe(at(11).snapshot_id);
});

test('the header fits on one line in both languages', async ({ app, page }) => {
  for (const lang of ['en', 'ja']) {
    await app.open('diff', { table: 'sample:ten_by_column', from: 'empty', tz: 'Asia/Tokyo', lang });
    const header = page.getByRole('banner');
    expect(await header.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    expect((await header.boundingBox())!.height).toBeLessThan(60);
  }
});

test('a replay animates the tree through every commit, and stops', async ({ app, page }) => {
  await app.open('overview', { table: 'sample:teas' });
  await page.evaluate(() => {
    const start = document.startViewTransition.bind(document);
    document.startViewTransition = (change) => {
      const transition = start(change);
      void transition.ready.then(() => document.body.append(Object.assign(document.createElement('i'), { id: 'ran' })));
      return transition;
    };
    // A commit stays for over a second. Here such timers wait for an event instead, so that none can be missed.
    const setTimer = window.setTimeout;
    window.setTimeout = ((run: () => void, ms = 0) => {
      if (ms <= 1000) return setTimer(run, ms);
      addEventListener('time-passes', () => run(), { once: true });
      return 0;
    }) as typeof setTimer;
  });
  const afterTime = <T>(read: () => Promise<T>) =>
    expect.poll(async () => {
      await page.evaluate(() => dispatchEvent(new Event('time-passes')));
      return read();
    });
  await choose(page, 'Replay the history');
  await expect(page.getByRole('toolbar')).toContainText('Commit 1 of 2');
  await expect(app.headline).toHaveText('1 data file in 1 manifest');
  await afterTime(() => app.headline.textContent()).toBe('2 data files in 2 manifests');
  await afterTime(() => page.getByRole('toolbar').count()).toBe(0);
  await expect(page.locator('#ran').first()).toBeAttached();
});

test('the QR code holds a link that others can open, or says why there is none', async ({ app, page }) => {
  await app.open('tree', { table: 'sample:teas' });
  await choose(page, 'QR code');
  await expect(page.getByRole('dialog')).toContainText('nobody else can open');

  const site = await asPublicSite(page);
  await new App(page, site).open('rows', { table: 'sample:teas', where: "name = '抹茶'", present: '1' });
  await choose(page, 'QR code');
  expect(decodeURIComponent(await scanCode(page))).toBe(`${site}#/rows?table=sample:teas&where=name = '抹茶'`);
});

test('a picture saves as SVG with its text as text, and as PNG', async ({ app, page }) => {
  const save = async (name: string) => {
    const [download] = await Promise.all([page.waitForEvent('download'), choose(page, name)]);
    await page.keyboard.press('Escape');
    return readFileSync(await download.path());
  };
  const textsOf = (svg: Buffer) =>
    page.evaluate((source) => {
      const parsed = new DOMParser().parseFromString(source, 'image/svg+xml');
      return [...parsed.querySelectorAll('text, parsererror, foreignObject')].map(({ textContent }) => textContent);
    }, svg.toString());

  await app.open('rows', { table: 'sample:employees' });
  const employees = answersOf('employees');
  const names = employees.rows(employees.current).map(({ name }) => name);
  expect(await textsOf(await save('Save as SVG: The whole view'))).toEqual(expect.arrayContaining(names));

  await app.open('tree', { table: 'sample:teas' });
  await expect(page.locator('[data-node^="file:"]')).toHaveCount(2);
  const svg = await save('Save as SVG: Metadata tree');
  expect(await textsOf(svg)).toEqual(expect.arrayContaining(['shop.teas', '.parquet', 'added', 'reused']));
  expect(svg.toString()).not.toMatch(/var\(|color\(|class=/);

  const box = (await page.getByRole('group', { name: 'Metadata tree' }).boundingBox())!;
  const { data, width } = await pixelsOf(page, await save('Save as PNG: Metadata tree'));
  expect(width).toBe(Math.ceil(box.width * 2));
  const isAddedGreen = (i: number) => data[i] === 0x1a && data[i + 1] === 0x9c && data[i + 2] === 0x68;
  expect(data.some((_, i) => i % 4 === 0 && isAddedGreen(i))).toBe(true);
});

test('Follow shows a commit to a folder, and sits out a half-written one', async ({ app, page }, info) => {
  const folder = info.outputPath('teas');
  cpSync('public/samples/teas', folder, { recursive: true });
  rmSync(`${folder}/metadata/version-hint.text`);
  const newest = `${folder}/metadata/${readdirSync(`${folder}/metadata`).find((file) => file.startsWith('00002-'))}`;
  const commit = readFileSync(newest);
  rmSync(newest);
  const launcher = await startLauncher([folder]);
  try {
    const [socket] = await Promise.all([
      page.waitForEvent('websocket'),
      page.goto(launcher.link.replace('#/overview', '#/tree')),
    ]);
    await expect(app.headline).toHaveText('1 data file in 1 manifest');
    await choose(page, 'Follow new commits');
    await page.keyboard.press('Escape');
    writeFileSync(newest, commit.subarray(0, 100));
    const looked = () =>
      socket.waitForEvent('framesent', ({ payload }) => JSON.parse(String(payload)).call === 'entries');
    await looked();
    await looked();
    await expect(app.headline).toHaveText('1 data file in 1 manifest');
    writeFileSync(newest, commit);
    await expect(app.headline).toHaveText('2 data files in 2 manifests');
  } finally {
    launcher.close();
  }
});

test('Follow shows a catalog’s pointer moving, and says when the catalog is gone', async ({ app, page }) => {
  const files = sampleObjects();
  const [store, catalog] = await Promise.all([objectStore(files, ['reader']), restCatalog(files)]);
  const config = { 's3.access-key-id': 'reader', 's3.secret-access-key': 'secret', 's3.endpoint': store.url };
  catalog.state.grant = () => ({ config });
  const employees = answersOf('employees');
  const point = (sequence: number) =>
    catalog.state.pointers.set('hr\x1femployees', metadataKeys(files, 'hr/employees')[sequence]!);
  try {
    point(1);
    await app.open('rows', { table: 'hr.employees', catalog: catalog.base, follow: '1' });
    await expect(app.headline).toHaveText(`${employees.at(1).rows.length} rows`);
    point(2);
    await expect(app.headline).toHaveText(`${employees.at(2).rows.length} rows`);
    catalog.state.pointers.clear();
    await expect(page.getByRole('button', { name: 'Present and share' })).toHaveAttribute('title', /Still trying/);
    await expect(app.headline).toHaveText(`${employees.at(2).rows.length} rows`);
  } finally {
    for (const server of [store, catalog]) server.close();
  }
});
