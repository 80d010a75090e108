import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { zipSync } from 'fflate';
import { filesOf } from '../src/testing/stand-ins/server.ts';
import { webServer } from '../src/testing/stand-ins/web.ts';
import { startLauncher } from './support/launcher.ts';
import { choose, expect, expectSample, persisted, test, typeLocation } from './support/opening.ts';

/** A table as people copy one: somewhere else, under another name, and with no version hint. */
function copied(path: string, sample = 'employees'): string {
  const folder = test.info().outputPath(path);
  cpSync(`public/samples/${sample}`, folder, { recursive: true });
  rmSync(`${folder}/metadata/version-hint.text`);
  return folder;
}

async function drop(page: Page, path: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    if (type === 'drop') await expect(page.getByText('Drop a table, a warehouse or a zip')).toBeVisible();
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 60,
      y: 400,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
}

const openMenu = (page: Page) => page.getByTitle('Where this table is read from').click();
const metadataFiles = (folder: string) =>
  readdirSync(`${folder}/metadata`)
    .filter((name) => name.endsWith('.json'))
    .sort();

test('each question opens a sample on its answer, and the start screen asks no other host', async ({ app, page }) => {
  const origins = new Set<string>();
  page.context().on('request', (request) => origins.add(new URL(request.url()).origin));
  await app.open('');
  for (const [card, answer] of [
    ['Which load went wrong?', 'amount reaches 19500.00'],
    ['What did last night’s job do?', /[1-9]\d* rows changed/],
    ['Why is my query slow?', /Reads \d+ of 53 files/],
    ['Can I publish this branch?', 'Ready to publish'],
    ['Do two tables match?', 'channel was put in upper case'],
    ['Which tables need care?', 'Unusual commit'],
    ['What does a commit write?', '.avro'],
  ] as const) {
    await page.getByRole('link', { name: card }).click();
    await expect(page.locator('main')).toContainText(answer);
    await page.goBack();
  }
  expect([...origins]).toEqual([new URL(app.url).origin]);
});

test('a dropped copy opens, and after a reload is asked for again with the question kept', async ({ app, page }) => {
  const folder = copied('購買 copy', 'purchases');
  await app.open('');
  await drop(page, folder);
  await expectSample(app, 'purchases');
  await app.open('rows', { table: 'folder:購買 copy', where: 'amount > 1000', at: 'fy2025' });
  await expect(app.headline).toHaveText('Drop “購買 copy” here to go on');
  await choose(page, 'Choose a folder', folder);
  await expect(app.headline).toHaveText(/rows/);
  expect(app.fields).toMatchObject({ where: 'amount > 1000', at: 'fy2025' });
  await openMenu(page);
  await expect(page.getByRole('dialog')).toContainText(
    /It is the newest in its folder.*s3:\/\/bergscope-demo\/sales\/purchases.*This is a copy/,
  );
});

test('with only the metadata folder the tree draws, and rows ask for the parent', async ({ app, page }) => {
  const folder = copied('staff');
  await app.open('');
  await choose(page, 'Choose a folder', `${folder}/metadata`);
  await app.goTo('Tree');
  await expect(page.locator('main')).toContainText('.parquet');
  await app.goTo('Rows');
  await choose(page, 'Choose the parent folder', folder);
  await expect.poll(() => app.fields.table).toBe('folder:staff/metadata');
  await expectSample(app, 'employees');
});

test('a zipped warehouse lists its tables', async ({ app, page }) => {
  const zip = test.info().outputPath('lake.zip');
  const files = [
    ...filesOf('public/samples/employees', 'lake/hr/staff/'),
    ...filesOf('public/samples/purchases', 'lake/sales/orders/'),
  ];
  writeFileSync(zip, zipSync(Object.fromEntries(files)));
  await app.open('');
  await choose(page, 'Choose a zip', zip);
  await expect(app.headline).toHaveText('2 tables');
  await page.getByLabel('Search tables').fill('ＳＴＡＦＦ');
  await expect(app.headline).toHaveText('1 match');
  await page.getByRole('link', { name: 'hr.staff' }).click();
  await expectSample(app, 'employees');
});

test('what holds no table says so', async ({ app, page }) => {
  const folder = test.info().outputPath('photos');
  mkdirSync(folder, { recursive: true });
  await app.open('');
  await drop(page, folder);
  await expect(page.getByRole('dialog')).toContainText('That folder holds no files.');
  await page.keyboard.press('Escape');
  writeFileSync(`${folder}/a.jpg`, '');
  await drop(page, folder);
  await expect(page.getByRole('alert')).toContainText('photos holds no Iceberg metadata file');
  await page.getByRole('link', { name: 'Back to the start screen' }).click();
  await typeLocation(app, 'C:\\data\\orders');
  await expect(page.getByRole('alert')).toContainText('A web page cannot read C:\\data\\orders by its path');
});

test('a copy opens by its pasted URL, whose signature stays out of the link and of storage', async ({
  app,
  page,
  keep,
}) => {
  const server = await keep(webServer(filesOf(copied('t'), '社員 t/'), { ranges: false }));
  await app.open('');
  await typeLocation(app, ` "${server.url}/社員 t/?sig=s3cret" `);
  await expectSample(app, 'employees');
  expect(server.seen.filter(({ method, url }) => method === 'GET' && url.search !== '?sig=s3cret')).toEqual([]);
  expect(await persisted(page)).not.toContain('s3cret');

  await app.open('');
  const recent = page.getByRole('list', { name: 'Recent tables' });
  await recent.getByRole('link', { name: '社員 t' }).click();
  await expectSample(app, 'employees');
  await app.open('');
  await recent.getByRole('button', { name: 'Forget 社員 t' }).click();
  await page.reload();
  await expect(app.headline).toBeVisible();
  await expect(recent).toBeHidden();
});

test('unreadable stored data does not stop the app', async ({ app, page }) => {
  await app.open('');
  const broken = { kind: 'catalog', url: '://', warehouse: '', service: 'constructor', signIn: 'none', properties: {} };
  for (const stored of [
    '{"version',
    'null',
    '{"version":99,"items":[{"name":["x"],"table":"x"}]}',
    JSON.stringify({ version: 1, items: [7, null, broken] }),
  ]) {
    await page.evaluate((text) => {
      for (const key of ['bergscope.recent', 'bergscope.connections']) localStorage.setItem(key, text);
    }, stored);
    await app.open('');
    await expect(page.getByRole('list', { name: 'Recent tables' })).toBeHidden();
    await page.getByRole('link', { name: 'What does a commit write?' }).click();
    await expect(page.locator('main')).toContainText('.avro');
  }
});

test.describe('the launcher', () => {
  test('serves its folder behind the guard, and the table menu refreshes, picks and relocates', async ({
    app,
    page,
    keep,
    browser,
  }) => {
    const folder = copied('lake/staff');
    const [, second, , , , , newest] = metadataFiles(folder);
    renameSync(`${folder}/metadata/${newest}`, `${folder}/later`);
    const { link } = await keep(startLauncher([`${folder}/..`]));
    await page.goto(link);
    expect(page.url()).not.toContain('code=');
    await page.getByRole('link', { name: 'staff' }).click();

    const menu = page.getByRole('dialog');
    await openMenu(page);
    await menu.getByRole('button', { name: 'Refresh' }).click();
    await expect(menu).toContainText('There is no newer commit.');
    renameSync(`${folder}/later`, `${folder}/metadata/${newest}`);
    await menu.getByRole('button', { name: 'Refresh' }).click();
    await expect(menu).toContainText(new RegExp(`${newest}.*Moved to a newer commit`));
    await menu.getByLabel('Read another metadata file').selectOption(second!);
    await expect(page.locator('main')).toContainText(`${newest} is newer than ${second}`);
    await page.goBack();
    await expectSample(app, 'employees');

    await openMenu(page);
    await menu.getByLabel('Read its files from another root').fill(copied('outside'));
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert').first()).toContainText('the folder that bergscope was given');
    await openMenu(page);
    await menu.getByRole('button', { name: 'Automatic' }).click();
    await expectSample(app, 'employees');

    const stranger = await browser.newPage();
    await stranger.goto(page.url());
    await expect(stranger.getByRole('alert')).toContainText('does not know this browser');
    await stranger.close();
  });

  test('reads a host that a link names only after a click, and then without CORS', async ({ app, page, keep }) => {
    const server = await keep(webServer(filesOf(copied('t'), 't/')));
    server.cors = false;
    const { link, close } = await keep(startLauncher([]));
    await page.goto(`${link}overview?table=${server.url}/t`);
    await expect(app.headline).toHaveText('Read from this host?');
    expect(server.seen).toEqual([]);
    await page.getByRole('button', { name: `Allow ${server.url}` }).click();
    await expectSample(app, 'employees');
    await openMenu(page);
    close();
    await page.getByRole('button', { name: 'Refresh' }).click();
    await expect(page.getByRole('alert')).toContainText('no longer answers');
  });
});
