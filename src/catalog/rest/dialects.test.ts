// Where particular catalogs and clients differ from the protocol, or from each other.
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { failureOf } from '../../testing/fixtures.ts';
import { connectionsWith, expectWhole, openTable, rowCount, running } from '../../testing/opening.ts';
import { restCatalog } from '../../testing/stand-ins/catalog.ts';
import { type Seen, sendJson } from '../../testing/stand-ins/server.ts';
import { credentialOf, objectStore, sampleObjects } from '../../testing/stand-ins/store.ts';
import { withoutAuthBlock } from '../settings/auth-block.ts';
import type { Properties } from '../settings/properties.ts';

const files = sampleObjects();
const keys = (id: string) => ({ 's3.access-key-id': id, 's3.secret-access-key': `secret-of-${id}` });
const delegationOf = ({ headers }: Seen) => headers['x-iceberg-access-delegation'];
const isLoad = ({ url }: Seen) => /\/tables\/\w+$/.test(url.pathname);

async function lake(credentials = ['']) {
  const [catalog, store] = await Promise.all([running(restCatalog(files)), running(objectStore(files, credentials))]);
  catalog.state.overrides = { 's3.endpoint': store.url };
  const address = { catalog: catalog.base, table: 'hr.employees' };
  const open = (properties: Properties = {}) => openTable(address, connectionsWith(properties));
  return { catalog, store, address, open };
}

test('Gravitino, which takes one mechanism, vends, and is asked for both only once', async () => {
  const { catalog, address } = await lake(['vended']);
  catalog.intercept = (request, response) => delegationOf(request)?.includes(',') && response.writeHead(400).end();
  catalog.state.grant = (request) => (delegationOf(request) ? { config: keys('vended') } : {});
  const connections = connectionsWith();
  await expectWhole(await openTable(address, connections));
  await openTable({ ...address, table: 'sales.purchases' }, connections);
  expect(catalog.seen.filter(isLoad).map(delegationOf)).toEqual([
    'vended-credentials,remote-signing',
    'vended-credentials',
    'vended-credentials',
  ]);
});

test('Glue, which vends unless told not to, is told', async () => {
  const { catalog, open } = await lake();
  catalog.intercept = (request, response) =>
    isLoad(request) && delegationOf(request) !== 'none' && response.writeHead(403).end();
  await expectWhole(await open());
});

test.each(['none', '', 'client-managed'])('with the delegation “%s”, the user’s keys win', async (value) => {
  const { catalog, store, open } = await lake(['mine']);
  catalog.state.grant = () => ({ config: keys('vended') });
  await expectWhole(
    await open({ ...keys('mine'), 's3.endpoint': store.url, 'header.X-Iceberg-Access-Delegation': value }),
  );
  expect(catalog.seen.filter(isLoad).map(delegationOf)).toEqual([value || 'none']);
});

test('S3 Tables’ page token is followed, in a reply that is compressed', async () => {
  const { catalog, address } = await lake();
  catalog.intercept = ({ url, headers }, response) => {
    if (!url.pathname.endsWith('/namespaces') || headers['accept-encoding'] !== 'gzip') return false;
    const page = url.searchParams.get('pageToken')
      ? { namespaces: [['b']] }
      : { namespaces: [['a']], nextPageToken: '2' };
    return response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(JSON.stringify(page)));
  };
  expect((await connectionsWith().list(address, [])).namespaces).toEqual(['a', 'b']);
});

test.each([
  { 'required-row-filter': { type: 'eq', term: 'id', value: 1 } },
  { 'required-row-filter': false },
  { 'required-column-projections': [{ 'field-id': 2, action: 'show-last-4' }] },
])('no file is read under the restriction %j', async (restrictions) => {
  const { catalog, store, open } = await lake();
  catalog.state.grant = () => ({ 'read-restrictions': restrictions });
  expect(await failureOf(rowCount(await open()))).toEqual({ code: 'read-restricted', name: 'hr.employees' });
  expect(store.seen).toEqual([]);
  catalog.state.grant = () => ({ 'read-restrictions': { 'required-column-projections': [] } });
  await expectWhole(await open());
});

test('the environment’s endpoint yields to the catalog’s, and holds where that names none', async () => {
  const { catalog, store, open } = await lake(['vended']);
  const other = await running(objectStore(files, ['vended']));
  catalog.state.grant = () => ({ config: keys('vended') });
  await expectWhole(await open({ 's3.default-endpoint': other.url }));
  expect([store.seen.length > 0, other.seen.length]).toEqual([true, 0]);
  catalog.state.overrides = {};
  await expectWhole(await open({ 's3.default-endpoint': other.url }));
  expect(other.seen.length).toBeGreaterThan(0);
});

test('Nessie behind a port forward: its path is taken, and its signer is reached and renewed', async () => {
  const { catalog, store, address } = await lake(['signed-by-catalog']);
  // The test's client sends nothing to this name.
  const inside = 'http://nessie:19120/api';
  let loads = 0;
  catalog.state.tokens.add('mine');
  catalog.state.grant = () => ({
    config: {
      's3.remote-signing-enabled': 'true',
      's3.signer.uri': `${inside}/`,
      's3.signer.endpoint': `v1/ws/main%7Clake/namespaces/hr/tables/employees/sign?load=${++loads}`,
    },
  });
  const overrides = { uri: `${inside}/`, prefix: 'ws/main%7Clake', 's3.endpoint': store.url };
  catalog.intercept = ({ target }, response) =>
    (target === '/api/main/v1/config' && sendJson(response, { overrides })) ||
    (target.endsWith('sign?load=1') && response.writeHead(400).end());
  await expectWhole(
    await openTable({ ...address, catalog: `${catalog.base}/main` }, connectionsWith({ token: 'mine' })),
  );
  expect(loads).toBe(2);
});

test('PyIceberg’s oauth2 block signs in by HTTP Basic, with no scope; Java’s basic type is sent too', async () => {
  const { catalog, open } = await lake();
  const basic = `Basic ${btoa('reader:sesame')}`;
  catalog.state.tokens.add('issued');
  catalog.intercept = ({ target, headers }, response) =>
    target === '/token' && sendJson(response, { access_token: 'issued' }, headers.authorization === basic ? 200 : 401);
  const block = { client_id: 'reader', client_secret: 'sesame', token_url: `${catalog.url}/token` };
  const properties = Object.fromEntries(Object.entries(block).map(([key, value]) => [`auth.oauth2.${key}`, value]));
  await expectWhole(await open(withoutAuthBlock({ 'auth.type': 'oauth2', ...properties })));
  expect(catalog.seen[0]!.body).toBe('grant_type=client_credentials');

  const java = {
    'rest.auth.type': 'basic',
    'rest.auth.basic.username': 'reader',
    'rest.auth.basic.password': 'sesame',
  };
  expect(await failureOf(open(java))).toMatchObject({ code: 'sign-in-refused', detail: 'Not authorized: •••' });
  expect(catalog.seen.at(-1)!.headers.authorization).toBe(basic);
});

test('an older catalog’s headers and views are taken from its configuration', async () => {
  const { catalog, address } = await lake();
  const defaults = { prefix: 'ws/main%7Clake', 'header.X-Tenant': 'east', 'view-endpoints-supported': 'true' };
  catalog.intercept = ({ url }, response) =>
    (url.pathname.endsWith('/config') && sendJson(response, { defaults })) ||
    (url.pathname.endsWith('/views') && sendJson(response, { identifiers: [{ name: 'summary' }] }));
  expect((await connectionsWith().list(address, ['hr'])).views).toEqual(['summary']);
  expect(catalog.seen.at(-1)!.headers['x-tenant']).toBe('east');
});

test('the catalog is signed with the general keys before storage’s', async () => {
  const { catalog, open } = await lake();
  const general = { 'client.access-key-id': 'general', 'client.secret-access-key': 's' };
  await open({ ...keys('storage'), ...general, 'rest.sigv4-enabled': 'true' });
  expect(credentialOf(catalog.seen[0]!)).toBe('general');
});

test('a store that says to slow down is tried six times; a customer’s key and the payer are sent', async () => {
  const { store, open } = await lake();
  store.intercept = (_, response) => store.seen.length <= 5 && response.writeHead(503).end();
  const encryption = { 's3.sse.type': 'custom', 's3.sse.key': 'a2V5', 's3.sse.md5': 'bWQ1' };
  await expectWhole(await open({ 's3.endpoint': store.url, 's3.requester-pays': 'true', ...encryption }));
  expect(store.seen[0]!.headers).toMatchObject({
    'x-amz-request-payer': 'requester',
    'x-amz-server-side-encryption-customer-key': 'a2V5',
  });
});

test('the catalog’s timeout is the user’s', async () => {
  const { catalog, open } = await lake();
  catalog.intercept = () => true;
  expect(await failureOf(open({ 'rest.client.socket-timeout-ms': '50' }))).toMatchObject({
    code: 'stalled',
    seconds: 0.05,
  });
});
