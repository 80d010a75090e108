import { writeFileSync } from 'node:fs';
import { startLauncher } from '../support/launcher.ts';
import { expect, test } from '../support/opening.ts';
import { succeeded } from './processes.ts';
import { startMoto, writeWithPyIceberg } from './python.ts';
import { KEYS, REGION, signer } from './servers.ts';
import { failureOf, idsIn, KEY_VARIABLES, relayOf, sets } from './support.ts';

let moto: Awaited<ReturnType<typeof startMoto>>;
let settings: Record<string, string>;

test.beforeAll(async () => {
  moto = await startMoto();
  const body = `<CreateBucketConfiguration><LocationConstraint>${REGION}</LocationConstraint></CreateBucketConfiguration>`;
  await succeeded(signer('s3').fetch(`${moto.url}/lake`, { method: 'PUT', body }));
  settings = {
    type: 'glue',
    warehouse: 's3://lake',
    'glue.endpoint': moto.url,
    's3.endpoint': moto.url,
    'client.region': REGION,
    'client.access-key-id': KEYS.accessKeyId,
    'client.secret-access-key': KEYS.secretAccessKey,
  };
  await writeWithPyIceberg('aws', settings);
  await succeeded(
    signer('glue').fetch(moto.url, {
      method: 'POST',
      headers: { 'x-amz-target': 'AWSGlue.CreateTable', 'content-type': 'application/x-amz-json-1.1' },
      body: JSON.stringify({ DatabaseName: 'sales', TableInput: { Name: 'csv' } }),
    }),
  );
});

test.afterAll(() => moto?.close());

function home(more: Record<string, string> = {}) {
  writeFileSync(
    test.info().outputPath('.pyiceberg.yaml'),
    JSON.stringify({ catalog: { aws: { ...settings, ...more } } }),
  );
  return { PYICEBERG_HOME: test.info().outputDir, AWS_ENDPOINT_URL: moto.url };
}

test('a Glue catalog that PyIceberg wrote is read from the same settings', async ({ keep }) => {
  expect(await idsIn(['sales.orders', '--catalog', 'aws'], home())).toEqual([0, 1, 2]);
  expect(await failureOf(['sales.draft', '--catalog', 'aws'], home())).toContain('has no table sales.draft');
  expect(await failureOf(['sales.csv', '--catalog', 'aws'], home())).toContain('is not an Iceberg table');

  const { call, catalog } = await relayOf(await keep(startLauncher(['--catalog', 'aws'], home())));
  expect(catalog).toBe(`glue://${REGION}`);
  expect(await call('list', { catalog, namespace: [] })).toMatchObject({ namespaces: ['empty', 'sales'] });
  expect(await call('list', { catalog, namespace: ['sales'] })).toMatchObject({ tables: ['old_orders', 'orders'] });
  expect(await call('load', { catalog, name: ['sales', 'orders'] })).toMatchObject({ kind: 'table' });
});

test('by its URI, with the environment’s keys or a profile’s services', async () => {
  const table = ['sales.orders', '--catalog', `glue://${REGION}`];
  expect(await idsIn(table, { ...KEY_VARIABLES, AWS_ENDPOINT_URL: moto.url })).toEqual([0, 1, 2]);
  expect(await failureOf(table, { AWS_ENDPOINT_URL: moto.url })).toContain('wants you to sign in');

  // Were the section passed over, the profile's own endpoint would refuse the connection.
  const file = test.info().outputPath('config');
  const services = ['glue', 's3'].map((service) => `${service} =\n  endpoint_url = ${moto.url}\n`).join('');
  writeFileSync(file, `[default]\nservices = local\nendpoint_url = http://127.0.0.1:1\n[services local]\n${services}`);
  expect(await idsIn(table, { ...KEY_VARIABLES, AWS_CONFIG_FILE: file })).toEqual([0, 1, 2]);
});

test('a role is assumed, with keys or with a web identity', async () => {
  // moto keeps accounts apart, so only a role in the account that wrote the catalog finds the table.
  const [own, other] = ['123456789012', '999999999999'].map((account) => `arn:aws:iam::${account}:role/reader`);
  const table = ['sales.orders', '--catalog', `glue://${REGION}`];
  const keys = { ...KEY_VARIABLES, AWS_ENDPOINT_URL: moto.url };
  expect(await idsIn([...table, ...sets({ 'client.role-arn': own! })], keys)).toEqual([0, 1, 2]);
  expect(await failureOf([...table, ...sets({ 'client.role-arn': other! })], keys)).toContain('has no table');

  const config = test.info().outputPath('config');
  const base = `[profile base]\naws_access_key_id = a\naws_secret_access_key = b\n`;
  writeFileSync(config, `[default]\nrole_arn = ${other}\nsource_profile = base\nregion = ${REGION}\n${base}`);
  expect(await failureOf(table, { AWS_ENDPOINT_URL: moto.url, AWS_CONFIG_FILE: config })).toContain('has no table');

  const file = test.info().outputPath('token');
  const identity = { AWS_ENDPOINT_URL: moto.url, AWS_WEB_IDENTITY_TOKEN_FILE: file, AWS_ROLE_ARN: own! };
  expect(await failureOf(table, identity)).toMatch(/role .*reader could not be assumed: .*token/);
  writeFileSync(file, 'a.web.token');
  expect(await idsIn(table, identity)).toEqual([0, 1, 2]);
});

test('settings that have no effect are named', async () => {
  const said = await failureOf(
    ['sales.absent', '--catalog', 'aws', '--set', 's3.endpiont=x'],
    home({ 'py-io-impl': 'y' }),
  );
  expect(said).toMatch(/does not use these settings: s3.endpiont\.\n.*does not use these settings: py-io-impl\./);
});
