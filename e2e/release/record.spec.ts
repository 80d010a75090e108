import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { expect, type Page, test } from '@playwright/test';
import { connect } from '../support/opening.ts';
import { staticHost } from '../support/static-host.ts';
import { App } from '../support/test.ts';
import { releasedBuild } from './build.ts';
import { callsToRecord, type Outcome, outcomeOf } from './commands.ts';
import { LINKS, type Shown, shownOn } from './links.ts';
import { writeRecording } from './recordings.ts';
import { type Servers, startServers } from './servers.ts';

// Writes fixtures/release from the release's own build. It drives that release's page, so it never follows today's.

let dist: string;
let servers: Servers;
let site: Awaited<ReturnType<typeof staticHost>>;

test.beforeAll(async () => {
  dist = releasedBuild();
  [servers, site] = await Promise.all([startServers(), staticHost(dist)]);
});

test.afterAll(() => {
  servers.close();
  site.close();
});

test('commands', async ({ browserName: _ }, { outputDir }) => {
  const outcomes: Record<string, Outcome> = {};
  for (const call of callsToRecord(join(dist, '../fixtures/tables')))
    outcomes[call] = await outcomeOf(join(dist, 'cli/bergscope.js'), call, servers, outputDir);
  writeRecording('commands.json.gz', outcomes);
});

/** Only `main` says when it is busy, so this also waits for the rest to stop changing. */
async function shownAtRest(page: Page): Promise<Shown> {
  for (let last: Shown | undefined; ; await setTimeout(700)) {
    await expect(page.locator('main')).toHaveAttribute('aria-busy', 'false');
    const shown = await shownOn(page);
    if (shown.headline && isDeepStrictEqual(shown, last)) return shown;
    last = shown;
  }
}

/** Only the first of these are kept, since the layout decides how many more are in sight. */
const KEPT = { columns: 8, snapshots: 2, inspected: 1 };

test('links', async ({ page }) => {
  const shown: Record<string, Shown> = {};
  for (const link of LINKS) {
    await page.goto('about:blank');
    await page.goto(`${site.url}#/${servers.withPlaces(link)}`);
    shown[link] = JSON.parse(servers.withNames(JSON.stringify(await shownAtRest(page))));
    for (const [part, most] of Object.entries(KEPT)) shown[link][part]?.splice(most);
  }
  writeRecording('links.json', shown);
  const twins = LINKS.filter((link, i) => LINKS.slice(0, i).some((one) => isDeepStrictEqual(shown[one], shown[link])));
  expect(twins, 'links that show the same as an earlier one').toEqual([]);
});

test('lessons', async ({ page }) => {
  const app = new App(page, site.url);
  const steps = {};
  const onward = page.locator('[data-lesson]').getByRole('button', { name: /^Next( lesson)?$/ });
  await app.open('lessons', { lesson: 'commit' });
  for (let last: string | undefined; ; await onward.click()) {
    const place = () => app.fields.table && `lessons?lesson=${app.fields.lesson}&step=${app.fields.step}`;
    await expect.poll(() => place() && place() !== last).toBe(true);
    await expect(page.locator('[data-lesson]')).toHaveAttribute('aria-busy', 'false');
    last = place();
    steps[last] = { view: /#\/(\w+)/.exec(page.url())[1], table: app.fields.table };
    if ((await onward.count()) === 0) break;
  }
  writeRecording('lessons.json', steps);
});

test('storage', async ({ page }) => {
  const press = (name: string | RegExp) => page.getByRole('button', { name }).click();
  const headline = page.locator('main h1');
  async function start() {
    await page.goto('about:blank');
    await page.goto(site.url);
  }

  await start();
  await page
    .getByLabel('Table location')
    .fill(servers.withPlaces('{web}/v1/metadata/00005-9bb332af-1f14-46a7-91c0-175de77fb512.metadata.json'));
  await page.keyboard.press('Enter');
  await expect(headline).toContainText('rows');

  await start();
  await press('Connect to a catalog');
  await page.getByLabel('Service').selectOption('Apache Polaris');
  await connect(page, {
    'Catalog URL': servers.withPlaces('{locked}'),
    Warehouse: 'lake',
    'Client ID': 'reader',
    'Client secret': 'open sesame&=',
    Scope: 'PRINCIPAL_ROLE:analyst',
  });
  await page.getByRole('link', { name: 'employees' }).click();
  await expect(headline).toContainText('rows');

  await start();
  await press('Connect to a catalog');
  await page.getByLabel('Service').selectOption('No catalog: a private bucket');
  await connect(page, {
    Location: 'gs://bergscope-demo/sales/purchases',
    'Access token': 'reader',
    'Headers and other properties': servers.withPlaces('gcs.service.host={store}'),
  });
  await expect(headline).toContainText('rows');

  await page.goto(`${site.url}#/lessons?lesson=commit`);
  await press('Next');
  await press('Next');
  await shownAtRest(page);

  await start();
  await press(/light and dark/);
  await press('日本語');
  await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
  const stored = await page.evaluate(() => JSON.stringify(Object.fromEntries(Object.entries(localStorage).sort())));
  writeRecording('storage.json', JSON.parse(servers.withNames(stored)));
});
