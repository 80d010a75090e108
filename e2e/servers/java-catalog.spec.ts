import { writeFileSync } from 'node:fs';
import { metadataKeys } from '../../src/testing/stand-ins/catalog.ts';
import { BUCKET } from '../../src/testing/stand-ins/store.ts';
import { bergscope } from '../support/command.ts';
import { startLauncher } from '../support/launcher.ts';
import { connect, expect, expectSample, failingStep, test } from '../support/opening.ts';
import { succeeded } from './processes.ts';
import { objects, startJavaCatalog, startMinio } from './servers.ts';
import { expectRows, failureOf } from './support.ts';

let minio: Awaited<ReturnType<typeof startMinio>>;
let catalog: Awaited<ReturnType<typeof startJavaCatalog>>;

const post = (route: string, body: object) =>
  succeeded(
    fetch(`${catalog.url}/v1/${route}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    }),
  );

test.beforeAll(async () => {
  minio = await startMinio({ cors: false });
  catalog = await startJavaCatalog(minio.url);
  for (const namespace of [['sales'], ['人事'], ['人事', 'east']]) await post('namespaces', { namespace });
  for (const [route, name, folder] of [
    ['sales/register', 'purchases', 'sales/purchases'],
    ['人事%2Eeast/register', 'all staff', 'hr/employees'],
    ['sales/register-view', 'summary', 'view'],
  ] as const) {
    await post(`namespaces/${route}`, {
      name,
      'metadata-location': `s3://${BUCKET}/${metadataKeys(objects, folder).at(-1)}`,
    });
  }
});

test.afterAll(async () => {
  await catalog?.close();
  await minio?.close();
});

test('the commands read Spark’s v3 tables with vended credentials, and answer as for the files on disk', async () => {
  const through = ['--catalog', catalog.url];
  await expectRows('employees', ['人事.east.all staff', ...through, '--set', 'credential=reader:secret']);
  for (const [command, ...options] of [
    ['plan', '--where', 'amount > 1000'],
    ['diff', '--from', 'fy2025'],
    ['rows', '--lineage'],
  ]) {
    const run = (...table: string[]) => bergscope([command!, ...table, ...options, '--format', 'jsonl']);
    const [remote, local] = await Promise.all([run('sales.purchases', ...through), run('sample:purchases')]);
    expect([remote.status, remote.stdout === ''], remote.stderr).toEqual([0, false]);
    expect(remote.stdout).toBe(local.stdout);
  }
  expect(await failureOf(['sales.absent', ...through])).toContain('has no table sales.absent');
  expect(await failureOf(['sales.summary', ...through])).toContain('is an Iceberg view');
});

test('a catalog is found by its name in .pyiceberg.yaml', async () => {
  writeFileSync(test.info().outputPath('.pyiceberg.yaml'), `catalog:\n  lake:\n    uri: ${catalog.url}\n`);
  await expectRows('purchases', ['sales.purchases', '--catalog', 'lake'], { PYICEBERG_HOME: test.info().outputDir });
});

test('a static page is stopped by CORS, and says which command to run', async ({ app, page }) => {
  await app.open('tree', { table: 'sales.purchases', catalog: catalog.url });
  await expect(failingStep(page)).toContainText(`bergscope --catalog ${catalog.url} sales.purchases`);
});

test('from the launcher’s start screen to a tree, and on to a new commit', async ({ app, page, keep }) => {
  await page.goto((await keep(startLauncher([]))).link);
  await page.getByRole('button', { name: 'Connect to a catalog' }).click();
  await connect(page, { 'Catalog URL': catalog.url.replace('http://', '') });
  await expect(app.headline).toHaveText('2 tables and 1 view');
  await page.getByRole('tab', { name: 'Namespaces' }).click();
  await expect(page.locator('main').getByRole('link')).toHaveText(['purchases', 'summaryview', 'all staff']);
  await page.getByRole('link', { name: 'all staff' }).click();
  await expectSample(app, 'employees');

  await post('namespaces/人事%2Eeast/tables/all%20staff', {
    requirements: [],
    updates: [{ action: 'set-properties', updates: { reviewed: 'today' } }],
  });
  await app.goTo('Overview');
  await page.getByRole('tab', { name: 'Layout and properties' }).click();
  await page.getByTitle('Where this table is read from').click();
  await page.getByRole('button', { name: 'Refresh' }).click();
  await expect(page.getByRole('dialog')).toContainText(/00007-.*The catalog points to it. Moved to a newer commit/);
  await expect(page.locator('main')).toContainText('reviewed');
});
