import { restCatalog } from '../src/testing/stand-ins/catalog.ts';
import { BUCKET, objectStore, sampleObjects } from '../src/testing/stand-ins/store.ts';
import { startLauncher } from './support/launcher.ts';
import { test as base, connect, expect, expectSample, failingStep, persisted } from './support/opening.ts';

const files = sampleObjects();
const VENDED = { 's3.access-key-id': 'vended-id', 's3.secret-access-key': 'vended-secret' };

const test = base.extend<{
  store: Awaited<ReturnType<typeof objectStore>>;
  catalog: Awaited<ReturnType<typeof restCatalog>>;
}>({
  store: async ({ keep }, provide) => provide(await keep(objectStore(files, ['vended-id', 'own-id']))),
  async catalog({ keep, store }, provide) {
    const catalog = await keep(restCatalog(files));
    catalog.state.grant = () => ({ config: { ...VENDED, 's3.endpoint': store.url } });
    await provide(catalog);
  },
});

test('from a preset to a tree, with no secret kept, and back in after a reload', async ({ app, page, catalog }) => {
  catalog.state.tokens.add('closed');
  await app.open('');
  await page.getByRole('button', { name: 'Connect to a catalog' }).click();
  await page.getByLabel('Service').selectOption('Apache Polaris');
  await expect(page.getByLabel('Scope', { exact: true })).toHaveValue('PRINCIPAL_ROLE:ALL');
  await connect(page, {
    'Catalog URL': catalog.base,
    Warehouse: 'lake',
    'Client ID': 'reader',
    'Client secret': 'mistyped',
  });
  await expect(failingStep(page)).toContainText(/^Sign in.*401: invalid_client: Bad secret •••/);
  await connect(page, { 'Client secret': 'open sesame&=' });
  await page.getByRole('link', { name: 'employees' }).click();
  await expectSample(app, 'employees');
  expect(app.fields).toMatchObject({ table: 'hr.employees', catalog: catalog.base, warehouse: 'lake' });
  expect(await persisted(page)).toMatch(/^(?!.*(sesame|mistyped|issued-token|vended)).*PRINCIPAL_ROLE/);

  await page.reload();
  await page.getByRole('button', { name: 'Enter credentials' }).click();
  await expect(page.getByLabel('Scope', { exact: true })).toHaveValue('PRINCIPAL_ROLE:ALL');
  await connect(page, { 'Client ID': 'reader', 'Client secret': 'open sesame&=' });
  await expect(app.headline).toHaveText(/rows/);
});

test('a link cannot send held credentials to another catalog', async ({ app, page, catalog, keep }) => {
  const other = await keep(restCatalog(files));
  for (const each of [catalog, other]) each.state.tokens.add('held');
  await app.open('overview', { table: 'hr.employees', catalog: catalog.base });
  await page.getByRole('button', { name: 'Enter credentials' }).click();
  await connect(page, { 'Bearer token': 'held' }, 'Token');
  await expectSample(app, 'employees');
  await page.evaluate((url) => (location.hash = `#/overview?table=hr.employees&catalog=${url}`), other.base);
  await page.getByRole('button', { name: 'Enter credentials' }).click();
  await connect(page, {}, 'Token');
  await expect(failingStep(page)).toContainText('wants you to sign in');
  expect(JSON.stringify(other.seen)).not.toContain('held');
});

test('10,000 tables are browsed and searched with only a screenful drawn', async ({ app, page, catalog }) => {
  const { pointers } = catalog.state;
  for (let i = 0; i < 10_000; i++) pointers.set(`team${i % 8}\x1fraw\x1fevents_${i}`, pointers.get('hr\x1femployees')!);
  await app.open('', { catalog: catalog.base });
  await expect(app.headline).toHaveText('10,002 tables');
  await page.getByRole('tab', { name: 'Namespaces' }).click();
  await page.getByRole('button', { name: 'team3' }).click();
  await expect(page.getByRole('button', { name: 'raw 1,250' })).toBeVisible();
  await page.getByRole('tab', { name: 'Tables' }).click();
  await page.getByLabel('Search tables').pressSequentially('events');
  await expect(app.headline).toHaveText('At least 10,000 matches');
  expect(await page.locator('main').getByRole('link').count()).toBeLessThan(60);
  const listings = () => catalog.seen.filter(({ url }) => !url.pathname.includes('/tables/')).length;
  const asked = listings();
  await page.getByLabel('Search tables').fill('TEAM7 _9999');
  await expect(app.headline).toHaveText('At least 1 match');
  expect(listings()).toBe(asked);
  expect(catalog.seen.length).toBeLessThan(400);
  await page.getByRole('link', { name: 'events_9999' }).click();
  await expectSample(app, 'employees');
});

test('the check list tells a server that is down from one without CORS, and gives the fix', async ({
  app,
  page,
  catalog,
  store,
}) => {
  const { origin } = new URL(app.url);
  catalog.intercept = (_, response) => response.destroy();
  catalog.cors = false;
  await app.open('');
  await page.getByRole('button', { name: 'Connect to a catalog' }).click();
  await page.getByLabel('Service').selectOption('Lakekeeper');
  await connect(page, { 'Catalog URL': catalog.base, Warehouse: "it's", 'Bearer token': 'a-token' }, 'Token');
  await expect(failingStep(page)).toContainText(/^Reach the server/);

  catalog.intercept = undefined;
  await connect(page, {});
  await expect(failingStep(page)).toContainText(`LAKEKEEPER__ALLOW_ORIGIN=${origin}`);
  await expect(failingStep(page)).toContainText(
    `bergscope --catalog ${catalog.base} --warehouse 'it'\\''s' --set token=…`,
  );

  catalog.cors = true;
  store.cors = false;
  await connect(page, {});
  await expect(failingStep(page)).toContainText(new RegExp(`^Read a file.*"AllowedOrigins": \\["${origin}"\\]`, 's'));
  await page.getByRole('button', { name: 'Browse the catalog anyway' }).click();
  await expect(page.getByRole('link', { name: 'purchases' })).toBeVisible();
});

test('own keys go to the catalog’s endpoint only once the user has made it theirs', async ({
  app,
  page,
  catalog,
  store,
}) => {
  catalog.state.grant = () => ({ config: { 's3.endpoint': store.url } });
  await app.open('tree', { table: 'hr.employees', catalog: catalog.base });
  await page.getByRole('button', { name: 'Check the connection' }).first().click();
  await connect(page, { 'S3 access key ID': 'own-id', 'S3 secret key': 'own-secret' });
  await expect(failingStep(page)).toContainText('Your own go only to an endpoint that you set');
  expect(JSON.stringify(store.seen)).not.toContain('own-id');
  await page.getByRole('button', { name: `Use ${store.url}` }).click();
  await expectSample(app, 'employees');
});

test('Google Cloud Storage and Azure, with no catalog', async ({ app, page, store }) => {
  for (const [root, fields] of [
    [`gs://${BUCKET}`, { 'Access token': 'own-id', 'Headers and other properties': `gcs.service.host=${store.url}` }],
    [
      `abfss://${BUCKET}@acct.dfs.core.windows.net`,
      { 'SAS token': 'sv=1&sig=own-id', 'Headers and other properties': `adls.endpoint=${store.url}` },
    ],
  ] as const) {
    await app.open('');
    await page.getByRole('button', { name: 'Connect to a catalog' }).click();
    await page.getByLabel('Service').selectOption('No catalog: a private bucket');
    await connect(page, { Location: `${root}/hr/employees`, ...fields });
    await expectSample(app, 'employees');
    expect(await persisted(page)).not.toContain('own-id');
  }
});

test('through the launcher CORS does not matter, and its secrets do not reach the page', async ({
  app,
  page,
  catalog,
  store,
  keep,
}) => {
  catalog.cors = store.cors = false;
  catalog.state.tokens.add('given-token');
  const received: Promise<string>[] = [];
  page.context().on('response', (response) => received.push(response.text().catch(() => '')));
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => received.push(Promise.resolve(payload.toString()))),
  );
  const { link } = await keep(startLauncher(['--catalog', catalog.base, '--set', 'token=given-token']));
  await page.goto(link);
  await page.getByRole('link', { name: 'employees' }).click();
  await expectSample(app, 'employees');
  expect(link + (await Promise.all(received)).join()).toMatch(
    /^(?!.*(given-token|vended-secret)).*"metadataLocation":"s3:/s,
  );
});

test('settings that fail their check leave the working ones in place', async ({ app, page, catalog }) => {
  catalog.state.tokens.add('closed');
  await app.open('');
  await page.getByRole('button', { name: 'Connect to a catalog' }).click();
  await page.getByLabel('Catalog URL').fill(catalog.base);
  await page.getByLabel('Service').selectOption('Apache Polaris');
  await expect(page.getByLabel('Catalog URL')).toHaveValue(catalog.base);
  await connect(page, { Warehouse: 'lake', 'Client ID': 'reader', 'Client secret': 'open sesame&=' });
  await page.setViewportSize({ width: 390, height: 740 });
  await page.getByRole('button', { name: 'Connection settings' }).click();
  await connect(page, { 'Client secret': 'mistyped' });
  await expect(failingStep(page)).toBeInViewport();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await page.getByRole('link', { name: 'employees' }).click();
  await expect(app.headline).toHaveText(/rows/);
});

test('the form names a property that has no effect, and a hosted page says what opens a database', async ({
  app,
  page,
}) => {
  await app.open('');
  await page.getByRole('button', { name: 'Connect to a catalog' }).click();
  await connect(page, {
    'Catalog URL': 'postgresql://me:sesame@127.0.0.1:1/lake',
    'Headers and other properties': 'ssl.cabundle=ca.pem',
  });
  await expect(page.getByRole('dialog')).toContainText('These have no effect here: ssl.cabundle.');
  await expect(failingStep(page)).toContainText('postgresql://127.0.0.1:1/lake is opened only by a bergscope command');
  expect(await persisted(page)).not.toContain('sesame');
});
