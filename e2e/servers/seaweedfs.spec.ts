import { parseJson, stringifyJson } from '../../src/formats/json.ts';
import { metadataKeys } from '../../src/testing/stand-ins/catalog.ts';
import { startLauncher } from '../support/launcher.ts';
import { connect, expect, expectSample, failingStep, test } from '../support/opening.ts';
import { succeeded } from './processes.ts';
import { KEYS, objects, signer, startSeaweed } from './servers.ts';
import { expectRows, failureOf, KEY_VARIABLES, sets } from './support.ts';

let seaweed: Awaited<ReturnType<typeof startSeaweed>>;

const post = (route: string, body) =>
  succeeded(
    signer('s3tables').fetch(`${seaweed.catalog}/v1/${route}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: stringifyJson(body),
    }),
  );

// This catalog cannot register a table, so one is created and given the sample's last snapshot.
test.beforeAll(async () => {
  seaweed = await startSeaweed();
  for (const namespace of [['hr'], ['hr', 'east']]) await post('namespaces', { namespace });
  const sample = parseJson(Buffer.from(objects.get(metadataKeys(objects, 'hr/employees').at(-1)!)!).toString());
  const { 'parent-snapshot-id': _, ...snapshot } = sample.snapshots.at(-1);
  await post('namespaces/hr/tables', {
    name: 'employees',
    location: sample.location,
    schema: sample.schemas.at(-1),
    properties: { 'format-version': '3' },
  });
  await post('namespaces/hr/tables/employees', {
    requirements: [],
    updates: [
      { action: 'add-snapshot', snapshot: { ...snapshot, 'timestamp-ms': Date.now() } },
      { action: 'set-snapshot-ref', 'ref-name': 'main', type: 'branch', 'snapshot-id': snapshot['snapshot-id'] },
    ],
  });
});

test.afterAll(() => seaweed?.close());

test('the commands sign their requests to the catalog', async () => {
  const table = ['hr.employees', '--catalog', seaweed.catalog, ...sets({ 's3.endpoint': seaweed.url })];
  const signed = [...table, ...sets({ 'rest.sigv4-enabled': 'true', 'rest.signing-name': 's3tables' })];
  await expectRows('employees', signed, KEY_VARIABLES);
  expect(await failureOf(table, KEY_VARIABLES)).toContain('wants you to sign in');
  expect(await failureOf(signed, { ...KEY_VARIABLES, AWS_SECRET_ACCESS_KEY: 'mistyped' })).toContain('answered 403');
});

test('the page gets in through the launcher, and lists each namespace once', async ({ app, page, keep }) => {
  const fill = async () => {
    await page.getByRole('button', { name: 'Connect to a catalog' }).click();
    const keys = { 'Access key ID': KEYS.accessKeyId, 'Secret key': KEYS.secretAccessKey, 'Signing name': 's3tables' };
    await connect(page, { 'Catalog URL': seaweed.catalog, ...keys, 'S3 endpoint': seaweed.url }, 'AWS keys');
  };
  await app.open('');
  await fill();
  await expect(failingStep(page)).toContainText(/^Be allowed from this page/);

  await page.goto((await keep(startLauncher([]))).link);
  await fill();
  await expect(app.headline).toHaveText('1 table');
  await page.getByRole('tab', { name: 'Namespaces' }).click();
  await expect(page.locator('main').getByRole('listitem')).toHaveText([/^hr/, /^east/, 'employees']);
  await page.getByRole('link', { name: 'employees' }).click();
  await expectSample(app, 'employees');
});
