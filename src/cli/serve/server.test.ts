import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { request as httpRequest, type IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { running, scratch } from '../../testing/opening.ts';
import { restCatalog } from '../../testing/stand-ins/catalog.ts';
import { filesOf } from '../../testing/stand-ins/server.ts';
import { BUCKET, credentialOf, objectStore, sampleObjects } from '../../testing/stand-ins/store.ts';
import { webServer } from '../../testing/stand-ins/web.ts';
import type { LaunchOptions } from './launch.ts';
import { startLauncher } from './server.ts';

const HINT = `s3://${BUCKET}/hr/employees/metadata/version-hint.text`;

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^(AWS|PYICEBERG)_/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  vi.stubEnv('HOME', scratch());
  return () => void vi.unstubAllEnvs();
});

async function launch(options: Partial<LaunchOptions>) {
  const app = scratch([
    ['app/index.html', '<script>early()</script>'],
    ['beside.txt', 'private'],
  ]);
  const { link } = await running(startLauncher(`${app}/app`, { properties: {}, ...options, port: 0 }));
  const { port, search, hash } = new URL(link);
  // Not fetch, which would tidy the path and refuse to set Host.
  const send = (path: string, headers: IncomingHttpHeaders = {}, body?: object) =>
    new Promise<{ status: number; headers: IncomingHttpHeaders; body: string }>((resolve, reject) => {
      httpRequest({ host: '127.0.0.1', port, path, headers, method: body ? 'POST' : 'GET' }, async (reply) =>
        resolve({ status: reply.statusCode!, headers: reply.headers, body: await text(reply) }),
      )
        .on('error', reject)
        .end(body && JSON.stringify(body));
    });
  const entry = await send(`/${search}`);
  const cookie = entry.headers['set-cookie']![0]!.split(';')[0]!;
  const call = async (name: string, body: object) => (await send(`/relay/${name}`, { cookie }, body)).body;
  return { port, hash, entry, cookie, send, call };
}

describe('the guard', () => {
  test('exchanges the code for a cookie, and admits only the app’s own page with it', async () => {
    const folder = scratch([['a.html', '<script>alert(1)</script>']]);
    const { port, hash, entry, cookie, send } = await launch({ location: folder });
    expect(hash).toBe(`#/overview?table=${folder}`);
    expect([entry.status, entry.headers.location]).toEqual([303, '/']);
    expect(entry.headers['set-cookie']![0]).toMatch(
      new RegExp(`^bergscope-${port}=\\w{48}; Path=/; HttpOnly; SameSite=Strict$`),
    );
    expect((await send('/?code=guess')).headers['set-cookie']).toBeUndefined();

    const read = (headers: IncomingHttpHeaders) => send('/relay/read', headers, { location: `${folder}/a.html` });
    expect(await read({ cookie, 'sec-fetch-site': 'same-origin' })).toMatchObject({
      body: '<script>alert(1)</script>',
      headers: {
        'content-type': 'application/octet-stream',
        'x-content-type-options': 'nosniff',
        'content-security-policy': expect.stringMatching(/^sandbox;/),
      },
    });
    const opensSocket = (headers) => {
      const socket = new WebSocket(`ws://127.0.0.1:${port}/relay/`, { headers });
      return once(socket, 'open').then(
        () => true,
        () => false,
      );
    };
    expect(await opensSocket({ cookie, origin: `http://127.0.0.1:${port}` })).toBe(true);
    for (const headers of [
      {},
      { cookie: `bergscope-${port}=guess` },
      { cookie, host: `other.example:${port}` },
      { cookie, 'sec-fetch-site': 'same-site' },
      { cookie, 'sec-fetch-site': 'cross-site' },
      { cookie, origin: 'http://127.0.0.1:1' },
    ]) {
      expect(await read(headers), JSON.stringify(headers)).toMatchObject({ status: 403, body: '' });
      expect(await opensSocket(headers), JSON.stringify(headers)).toBe(false);
    }
    expect((await send('/relay/constructor', { cookie }, {})).status).toBe(400);
  });

  test('serves the app unframeable, and nothing beside it', async () => {
    const { send, call } = await launch({});
    expect((await send('/')).headers['content-security-policy']).toMatch(
      /script-src 'self' 'wasm-unsafe-eval' 'sha256-[^ ]+';.*frame-ancestors 'none'/,
    );
    for (const path of ['/../beside.txt', '/%2e%2e/beside.txt', '/..%5Cbeside.txt', '/%00'])
      expect((await send(path)).status, path).toBe(404);
    expect(await call('read', { location: scratch() })).toContain('local-path');
  });

  test('follows no .. or symbolic link out of the folder', async () => {
    const top = scratch([
      ['t/metadata/v1.metadata.json', '{}'],
      ['t/data/a', 'inside'],
      ['t2/b', 'private'],
    ]);
    symlinkSync(`${top}/t2`, `${top}/t/out`);
    symlinkSync(`${top}/t/data/a`, `${top}/t/in`);
    const { call } = await launch({ location: `${top}/t/metadata/v1.metadata.json` });
    expect(await call('read', { location: `${top}/t/in` })).toBe('inside');
    for (const path of ['t2/b', 't/../t2/b', 't/out/b', 't/out/absent', 't/out/../t2/b', 't2']) {
      for (const name of ['read', 'size', 'entries'])
        expect(await call(name, { location: `${top}/${path}` }), path).toContain('outside-served');
    }
    expect(await call('entries', { location: `${top}/t` })).not.toContain('"out"');
  });
});

describe('the relay', () => {
  test('asks a host only once it is approved', async () => {
    const server = await running(webServer(filesOf('public/samples/employees')));
    const { call } = await launch({});
    const file = { location: `${server.url}/metadata/version-hint.text` };
    expect(JSON.parse(await call('read', file))).toEqual({ code: 'host-unapproved', host: server.url });
    expect(await call('list', { catalog: server.url, namespace: [] })).toContain('host-unapproved');
    await call('configure', { kind: 'storage', url: server.url, properties: { 'web.query': 'a' }, fromLink: true });
    expect(await call('read', file)).toContain('host-unapproved');
    expect(server.seen).toEqual([]);
    await call('approve', { location: server.url });
    expect(await call('read', file)).toMatch(/^00006-/);
  });

  test('takes a catalog from .pyiceberg.yaml, and keeps every secret from the page', async () => {
    const [catalog, store] = await Promise.all([
      running(restCatalog(sampleObjects())),
      running(objectStore(sampleObjects(), ['vended'])),
    ]);
    catalog.state.tokens.add('yaml-token');
    catalog.state.grant = () => ({
      config: { 's3.endpoint': store.url, 's3.access-key-id': 'vended', 's3.secret-access-key': 'vended-secret' },
    });
    const yaml = `\ufeffcatalog:\r\n  prod:\r\n    uri: ${catalog.base}\r\n    token: yaml-token\r\n    warehouse: 0123\r\n`;
    vi.stubEnv('PYICEBERG_HOME', scratch([['.pyiceberg.yaml', yaml]]));
    const { hash, call } = await launch({ catalog: 'prod', location: 'hr.employees' });
    expect(hash).toBe(`#/overview?table=hr.employees&catalog=${catalog.base}&warehouse=0123`);
    const table = { catalog: catalog.base, name: ['hr', 'employees'] };
    expect(await call('load', table)).toMatch(/^(?!.*(yaml-token|vended)).*"format-version":3/);
    expect(await call('read', { table, location: HINT })).toMatch(/^00006-/);
    expect(await call('read', { table, location: `${store.url}/x` })).toContain('host-unapproved');
    await expect(launch({ catalog: 'test' })).rejects.toThrow('"known":["prod"]');
  });

  test('takes keys from the environment, or from a profile', async () => {
    const store = await running(objectStore(sampleObjects(), ['from-env', 'from-profile']));
    const folder = scratch([
      ['credentials', '[work]\naws_access_key_id = from-profile\naws_secret_access_key = s\n'],
      ['config', `[profile work]\nendpoint_url = ${store.url}\nregion = ap-northeast-3\n`],
    ]);
    vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', `${folder}/credentials`);
    vi.stubEnv('AWS_CONFIG_FILE', `${folder}/config`);
    vi.stubEnv('AWS_ACCESS_KEY_ID', 'from-env');
    vi.stubEnv('AWS_SECRET_ACCESS_KEY', 's');
    for (const properties of [{ 's3.endpoint': store.url }, { 's3.profile-name': 'work' }] as Record<
      string,
      string
    >[]) {
      await (await launch({ properties })).call('read', { location: HINT });
    }
    expect(store.seen.map(credentialOf)).toEqual(['from-env', 'from-profile']);
    expect(store.seen[1]!.headers.authorization).toContain('/ap-northeast-3/s3/');
  });
});
