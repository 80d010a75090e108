import { correctedShown } from './release/corrections.ts';
import { shownOn } from './release/links.ts';
import { readRecording } from './release/recordings.ts';
import { type Servers, startServers } from './release/servers.ts';
import { connect } from './support/opening.ts';
import { type App, expect, test } from './support/test.ts';

// Links that were saved from the release, and what it left in a browser's storage.

let servers: Servers;
test.beforeAll(async () => {
  servers = await startServers();
});
test.afterAll(() => servers.close());
test.describe.configure({ mode: 'parallel' });

for (const [link, released] of Object.entries(readRecording('links.json'))) {
  test(`#/${link} shows what it showed`, async ({ app, page }) => {
    await page.goto(`${app.url}#/${servers.withPlaces(link)}`);
    const missing = async () => {
      const today = JSON.parse(servers.withNames(JSON.stringify(await shownOn(page))));
      return Object.entries(correctedShown(link, released)).flatMap(([part, items]) =>
        items
          .filter((item) => !today[part]?.includes(item))
          .map((item) => `${part}: ${item}, not among ${JSON.stringify(today[part])}`),
      );
    };
    await app.settled();
    await expect.poll(missing).toEqual([]);
  });
}

test('the short link of every released lesson step opens that step', async ({ app, page }) => {
  for (const [link, { view, table }] of Object.entries(readRecording('lessons.json'))) {
    await page.goto(`${app.url}#/${link}`);
    const asked = Object.fromEntries(new URLSearchParams(link.split('?')[1]));
    await expect.poll(() => app.fields).toMatchObject({ ...asked, table });
    expect(page.url()).toContain(`#/${view}?`);
  }
});

test.describe('with the release’s storage', () => {
  const STORED = readRecording('storage.json');
  const listed = ({ page }: App, list: string, name: string) =>
    page.getByRole('list', { name: list }).getByRole('link', { name: new RegExp(`^${name}`) });

  test.beforeEach(async ({ app, page }) => {
    await app.open('');
    const items = Object.entries(STORED).map(([key, value]) => [key, servers.withPlaces(value)]);
    await page.evaluate((pairs) => pairs.forEach(([key, value]) => localStorage.setItem(key, value)), items);
  });

  test('the theme, the language and a lesson’s progress are as they were left', async ({ app, page }) => {
    await app.open('lessons');
    await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
    await app.open('lessons', { lang: 'en' });
    await page.getByRole('link', { name: 'Continue at step 3' }).click();
    const { step } = JSON.parse(STORED['bergscope.lesson.commit']);
    await expect.poll(() => app.fields).toMatchObject({ lesson: 'commit', step });
  });

  test('recent tables are listed, and open', async ({ app, page }) => {
    await app.open('', { lang: 'en' });
    const names = JSON.parse(STORED['bergscope.recent']).items.map(({ name }) => name.join('.'));
    await expect(page.getByRole('list', { name: 'Recent tables' }).locator('strong')).toHaveText(names);
    await listed(app, 'Recent tables', names.at(-1)).click();
    await expect(app.headline).toContainText('rows');
    await app.open('', { lang: 'en' });
    await listed(app, 'Recent tables', 'hr.employees').click();
    await expect
      .poll(() => app.fields)
      .toMatchObject({ table: 'hr.employees', catalog: servers.withPlaces('{locked}'), warehouse: 'lake' });
  });

  test('saved connections need only their secrets again', async ({ app, page }) => {
    await app.open('', { lang: 'en' });
    await listed(app, 'Saved connections', 'lake').click();
    await page.getByRole('button', { name: 'Enter credentials' }).click();
    await expect(page.getByLabel('Scope', { exact: true })).toHaveValue('PRINCIPAL_ROLE:analyst');
    await connect(page, { 'Client ID': 'reader', 'Client secret': 'open sesame&=' });
    await page.getByRole('link', { name: 'hr.employees' }).click();
    await expect(app.headline).toContainText('2 data files');

    await app.open('', { lang: 'en' });
    await page.getByRole('list', { name: 'Saved connections' }).getByTitle('gs://bergscope-demo').click();
    await page
      .getByRole('button', { name: /Enter credentials|Check the connection/ })
      .first()
      .click();
    await connect(page, { 'Access token': 'reader' });
    await expect(app.headline).toContainText('53 data files');
  });
});
