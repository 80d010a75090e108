import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { formatIdentifier, parseIdentifier } from '../../base/identifier.ts';
import { failureOf } from '../../testing/fixtures.ts';
import { connectionsWith, expectWhole, openTable, rowCount, running } from '../../testing/opening.ts';
import { metadataKeys, restCatalog } from '../../testing/stand-ins/catalog.ts';
import { sendJson, standIn } from '../../testing/stand-ins/server.ts';
import { BUCKET, credentialOf, objectStore, sampleObjects } from '../../testing/stand-ins/store.ts';
import type { Properties } from '../settings/properties.ts';

const files = sampleObjects();
const versions = metadataKeys(files, 'hr/employees');
const keys = (id: string) => ({ 's3.access-key-id': id, 's3.secret-access-key': `secret-of-${id}` });

async function lake(credentials = ['']) {
  const [catalog, store] = await Promise.all([running(restCatalog(files)), running(objectStore(files, credentials))]);
  catalog.state.overrides = { 's3.endpoint': store.url };
  const address = { catalog: catalog.base, table: 'hr.employees' };
  const open = (properties: Properties = {}) => openTable(address, connectionsWith(properties));
  const lister = async (properties: Properties = {}) => {
    const { gateway } = await connectionsWith(properties).connected();
    return (...namespace: string[]) => gateway.list(address, namespace);
  };
  return { catalog, store, address, open, lister };
}

function skipAhead(ms: number): void {
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.now() + ms);
}

describe('tables and namespaces', () => {
  test('a table is read from the catalog’s pointer, and moves with it', async () => {
    const { catalog, address } = await lake();
    const connections = connectionsWith();
    catalog.state.pointers.set('hr\x1femployees', versions[2]!);
    const before = await openTable(
      { ...address, catalog: `${catalog.base}/v1/config/`, warehouse: 'a b' },
      connections,
    );
    expect([before.table.metadata.snapshots.size, before.pointer.kind]).toEqual([2, 'catalog']);
    expect(catalog.seen[0]!.target).toBe('/api/v1/config?warehouse=a%20b');
    catalog.state.pointers.set('hr\x1femployees', versions[6]!);
    await expectWhole(await openTable(address, connections));
    const again = await openTable(before.pinned);
    expect([again.table.metadata.snapshots.size, again.notices[0]?.code]).toEqual([2, 'newer-metadata']);
  });

  test('odd names, nesting and paging', async () => {
    const { catalog, address, lister } = await lake();
    for (let i = 0; i < 2500; i++) catalog.state.pointers.set(`a.b\x1f営業/部\x1ft ${i}`, versions[6]!);
    const list = await lister();
    expect((await list()).namespaces).toEqual(['a.b', 'hr', 'sales']);
    expect((await list('a.b')).namespaces).toEqual(['営業/部']);
    expect((await list('a.b', '営業/部')).tables).toEqual(Array.from({ length: 2500 }, (_, i) => `t ${i}`));
    await expectWhole(await openTable({ ...address, table: '`a.b`."営業/部".t 7' }));
    expect(await failureOf(openTable({ ...address, table: 'hr.nobody' }))).toMatchObject({ code: 'table-unknown' });
  });

  test('tables are listed where views fail and nesting is refused', async () => {
    const { catalog, lister } = await lake();
    catalog.intercept = ({ target }, response) =>
      (target.includes('/views') && response.writeHead(500).end()) ||
      (target.includes('parent=') && response.writeHead(400).end());
    expect(await (await lister())('hr')).toMatchObject({
      tables: ['employees'],
      problems: [{ code: 'catalog-error', status: 500 }],
    });
  });

  test.each([
    ['the same token', () => 'again'],
    ['ever new tokens', (count: number) => `page ${count}`],
  ])('paging with %s ends', async (_, tokenAfter) => {
    const { catalog, lister } = await lake();
    catalog.intercept = ({ url }, response) =>
      url.pathname.endsWith('/namespaces') &&
      sendJson(response, { namespaces: [], 'next-page-token': tokenAfter(catalog.seen.length) });
    expect(await failureOf((await lister())())).toMatchObject({ code: 'endless-paging' });
  });

  test('what is not a catalog says so', async () => {
    const { catalog, address } = await lake();
    expect(await failureOf(openTable({ ...address, catalog: catalog.url }))).toMatchObject({
      code: 'not-a-catalog',
      status: 404,
    });
    catalog.intercept = (_, response) => response.end('<html>Console</html>');
    expect(await failureOf(openTable(address))).toMatchObject({ code: 'odd-reply', webPage: true });
  });

  test('a table that only the server may plan shows its metadata, and its files are refused', async () => {
    const { catalog, open } = await lake();
    catalog.state.grant = () => ({ config: { 'scan-planning-mode': 'server' } });
    const opened = await open();
    expect(opened.table.metadata.snapshots.size).toBeGreaterThan(0);
    expect(await failureOf(rowCount(opened))).toMatchObject({ code: 'server-planning' });
  });

  test('any name survives being written in a link', () => {
    const names = fc.array(fc.string({ minLength: 1, unit: fc.constantFrom('a', '.', '`', '"', "'", ' ', '表') }), {
      minLength: 2,
      maxLength: 4,
    });
    fc.assert(
      fc.property(names, (name) => {
        expect(parseIdentifier(formatIdentifier(name))).toEqual(name);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe('signing in', () => {
  test('with a token and extra headers, neither of which reaches storage', async () => {
    const { catalog, store, open } = await lake();
    catalog.state.tokens.add('right');
    expect(await failureOf(open())).toMatchObject({ code: 'sign-in-needed' });
    await expectWhole(await open({ token: 'right', 'header.Polaris-Realm': 'east' }));
    expect(catalog.seen.at(-1)!.headers['polaris-realm']).toBe('east');
    expect(JSON.stringify(store.seen)).not.toMatch(/right|east/);
  });

  test('an OAuth2 token is renewed before it expires, and once when it is refused', async () => {
    const { catalog, lister } = await lake();
    const list = await lister({ credential: catalog.state.client, scope: 'PRINCIPAL_ROLE:ALL' });
    await list('hr');
    expect(Object.fromEntries(new URLSearchParams(catalog.seen[0]!.body))).toMatchObject({
      grant_type: 'client_credentials',
      scope: 'PRINCIPAL_ROLE:ALL',
    });
    expect(catalog.state.issued).toBe(1);
    skipAhead(3500_000);
    await list('hr');
    expect(catalog.state.issued).toBe(2);
    catalog.state.tokens.delete('issued-token-2');
    expect(await list('hr')).toMatchObject({ tables: ['employees'], problems: [] });
    expect(catalog.state.issued).toBe(3);
  });

  test.each([
    { token: 'wrong-secret' },
    { credential: 'reader:wrong-secret' },
    { token: 'wrong-secret\n' },
    { token: 'ｗ-wrong-secret' },
  ])('no error repeats the secret of %o', async (properties) => {
    const { catalog, open } = await lake();
    catalog.state.tokens.add('right');
    expect(JSON.stringify(await failureOf(open(properties as Properties)))).toMatch(
      /^(?!.*wrong-secret).*(sign-in-refused|header-invalid)/,
    );
  });

  test('a catalog cannot send the user’s token to another host', async () => {
    const { catalog, store, open } = await lake();
    const other = await running(standIn((_, response) => sendJson(response, {}, 401)));
    catalog.state.overrides = { uri: other.url, 'oauth2-server-uri': other.url, 's3.endpoint': store.url };
    catalog.state.grant = () => ({ config: { 's3.remote-signing-enabled': 'true', 's3.signer.uri': other.url } });
    expect(await failureOf(rowCount(await open({ credential: catalog.state.client })))).toMatchObject({
      code: 'sign-in-needed',
    });
    expect(other.seen.map(({ target, headers }) => [target, headers.authorization])).toEqual([
      ['/v1/aws/s3/sign', undefined],
    ]);
  });

  test('a catalog that only a link names gets none of the credentials that are held', async () => {
    const [{ catalog }, linked] = await Promise.all([lake(), lake()]);
    const connections = connectionsWith({ ...keys('mine'), token: 'everywhere' }, { given: async () => undefined });
    await connections.configure({ kind: 'catalog', url: catalog.base, properties: { token: 'typed' } });
    await expectWhole(await openTable(linked.address, connections));
    expect([...linked.catalog.seen, ...linked.store.seen].filter(({ headers }) => headers.authorization)).toEqual([]);
  });
});

describe('access to the files', () => {
  test('the user’s keys go to the user’s endpoint, and never to one that only the catalog names', async () => {
    const { store, open } = await lake(['mine']);
    expect(await failureOf(rowCount(await open(keys('mine'))))).toMatchObject({
      code: 'storage-refused',
      credentials: 'withheld',
      endpoint: store.url,
    });
    expect(store.seen.map(credentialOf)).toEqual(['']);
    await expectWhole(await open({ ...keys('mine'), 's3.endpoint': store.url }));
  });

  test('the longest prefix’s credentials win over the table’s', async () => {
    const { catalog, open } = await lake(['longest']);
    const at = (prefix: string, id: string) => ({ prefix, config: keys(id) });
    const vended = [
      at('s3', 'short'),
      at(`s3://${BUCKET}/hr/employees`, 'longest'),
      at(`s3://${BUCKET}/sales/purchases/data`, 'other'),
    ];
    catalog.state.grant = ({ headers }) =>
      headers['x-iceberg-access-delegation']?.includes('vended-credentials')
        ? { config: keys('config'), 'storage-credentials': vended }
        : {};
    await expectWhole(await open(keys('mine')));
  });

  test.each(['by their expiry', 'when refused'])('vended credentials are renewed %s', async (when) => {
    const { catalog, store, open } = await lake();
    let issued = 0;
    catalog.state.grant = () => {
      store.accepted.add(`key-${++issued}`);
      const expiry = when === 'by their expiry' && { 's3.session-token-expires-at-ms': String(Date.now() + 3600_000) };
      return { 'storage-credentials': [{ prefix: 's3', config: { ...keys(`key-${issued}`), ...expiry } }] };
    };
    const opened = await open();
    store.accepted.delete('key-1');
    skipAhead(3590_000);
    await expectWhole(opened);
    expect(catalog.seen.filter(({ target }) => target.endsWith('/credentials'))).toHaveLength(1);
    expect(store.seen.some((request) => credentialOf(request) === 'key-1')).toBe(when === 'when refused');
  });

  test('remote signing, with the table’s own token', async () => {
    const { catalog, open } = await lake(['signed-by-catalog']);
    catalog.state.tokens = new Set(['mine', 'for-table']);
    catalog.state.grant = () => ({
      config: { 's3.remote-signing-enabled': 'true', token: 'for-table', 'client.region': 'eu-west-1' },
      'remote-signing-config': { properties: { id: '7' }, headers: { 'X-Signer': ['a'] } },
    });
    await expectWhole(await open({ token: 'mine' }));
    const { headers, body } = catalog.seen.at(-1)!;
    expect([headers.authorization, headers['x-signer']]).toEqual(['Bearer for-table', 'a']);
    expect(JSON.parse(body)).toMatchObject({ region: 'eu-west-1', method: 'GET', properties: { id: '7' } });
  });

  test('a catalog that refuses to vend is asked again without', async () => {
    const { catalog, open } = await lake();
    catalog.intercept = ({ headers }, response) =>
      headers['x-iceberg-access-delegation'] && response.writeHead(403).end();
    await expectWhole(await open());
  });

  test('an endpoint inside a container network is named, and can be overridden', async () => {
    const { catalog, store, open } = await lake(['vended']);
    // The test's client sends nothing to this name.
    catalog.state.grant = () => ({ config: { ...keys('vended'), 's3.endpoint': 'http://minio:9000' } });
    expect(await failureOf(rowCount(await open()))).toMatchObject({
      code: 'endpoint-unreachable',
      internal: true,
      suggestion: 'http://127.0.0.1:9000',
    });
    await expectWhole(await open({ 's3.endpoint': store.url }));
  });
});
