import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, connect } from 'node:net';
import { tmpdir } from 'node:os';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { restCatalog } from '../../src/testing/stand-ins/catalog.ts';
import { BUCKET } from '../../src/testing/stand-ins/store.ts';
import { expect, test } from '../support/opening.ts';
import { freePorts } from './processes.ts';
import { startProxy } from './python.ts';
import { objects, startMinio } from './servers.ts';
import { expectRows, failureOf, KEY_PROPERTIES, sets } from './support.ts';

// Still loopback, but not one of the addresses that never go through the environment's proxy.
const AFAR = '127.0.0.2';
const USER = 'staff:open-sesame';

let folder: string;
let minio: Awaited<ReturnType<typeof startMinio>>;
let proxy: Awaited<ReturnType<typeof startProxy>>;

test.beforeAll(async () => {
  folder = mkdtempSync(`${tmpdir()}/bergscope-`);
  const make = (name: string, more: string) => {
    const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`;
    const args = `req -x509 -days 2 -subj /CN=${name} ${key} -out ${name}.pem ${more}`;
    execFileSync('openssl', args.trim().split(' '), { cwd: folder, stdio: 'ignore' });
  };
  make('ca', '');
  make('server', `-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:${AFAR}`);
  make('client', '-CA ca.pem -CAkey ca.key');
  [minio, proxy] = await Promise.all([startMinio({ cors: false }), startProxy(USER)]);
});

test.afterAll(async () => {
  await Promise.all([minio?.close(), proxy?.close()]);
  rmSync(folder, { recursive: true, force: true });
});

/** TLS in front of a server, with a certificate from the private authority. */
async function behindTls(url: string, requestCert = false) {
  const [ca, cert, key] = ['ca.pem', 'server.pem', 'server.key'].map((name) => readFileSync(`${folder}/${name}`));
  const server = createServer({ ca, cert, key, requestCert }, (socket) =>
    pipeline(socket, connect(Number(new URL(url).port), '127.0.0.1'), socket, () => {}),
  ).listen(0, AFAR);
  await once(server, 'listening');
  return { url: `https://${AFAR}:${(server.address() as AddressInfo).port}`, close: () => server.close() };
}

const employees = (endpoint: string, more: Record<string, string> = {}) => [
  `s3://${BUCKET}/hr/employees`,
  ...sets({ ...KEY_PROPERTIES, 's3.endpoint': endpoint, ...more }),
];
const through = (address: string, except = '') => ({
  HTTPS_PROXY: address,
  https_proxy: address,
  NO_PROXY: except,
  no_proxy: except,
});

test('a private authority is trusted once it is named', async ({ keep }) => {
  const { url } = await keep(behindTls(minio.url));
  expect(await failureOf(employees(url))).toMatch(/is not trusted.*\n.*ssl\.cabundle/);
  await expectRows('employees', employees(url), { AWS_CA_BUNDLE: `${folder}/ca.pem` });
  await expectRows('employees', employees(url, { 'ssl.cabundle': `${folder}/ca.pem` }));
  for (const file of ['ca.key', 'absent.pem'])
    expect(await failureOf(employees(url, { 'ssl.cabundle': `${folder}/${file}` }))).toContain(
      `${file} cannot be used`,
    );
});

test('a catalog that wants a client certificate, directly and through the proxy', async ({ keep }) => {
  const { url } = await keep(behindTls((await keep(restCatalog(objects))).url, true));
  const settings = { ...KEY_PROPERTIES, 's3.endpoint': minio.url, 'ssl.cabundle': `${folder}/ca.pem` };
  const table = ['hr.employees', '--catalog', `${url}/api`, ...sets(settings)];
  expect(await failureOf(table)).toContain('wants a client certificate');
  const client = sets({ 'ssl.client.cert': `${folder}/client.pem`, 'ssl.client.key': `${folder}/client.key` });
  await expectRows('employees', [...table, ...client]);
  await expectRows('employees', [...table, ...client], through(`http://${USER}@${proxy.host}`));
});

test('requests go through the proxy, and its failures are told as its own', async ({ keep }) => {
  const table = employees((await keep(behindTls(minio.url))).url, { 'ssl.cabundle': `${folder}/ca.pem` });
  await expectRows('employees', table, through(`http://${USER}@${proxy.host}`));
  await expectRows('employees', table, through(`${USER}@${proxy.host}`));
  await expectRows('employees', employees(minio.url, { 's3.proxy-uri': `http://${USER}@${proxy.host}` }));

  const [wrong, closed] = [`http://staff:mistyped@${proxy.host}`, `127.0.0.1:${(await freePorts(1))[0]}`];
  const said = [
    await failureOf(table, through(wrong)),
    await failureOf(employees(minio.url, { 's3.proxy-uri': wrong })),
    await failureOf(table, through(`http://staff:mistyped@${closed}`)),
    await failureOf(table, through(`socks5://staff:mistyped@${closed}`)),
  ];
  expect(said).toEqual([
    expect.stringContaining(`The proxy http://${proxy.host} answered 407`),
    expect.stringContaining(`The proxy http://${proxy.host} answered 407`),
    expect.stringContaining(`The proxy http://${closed} could not be reached`),
    expect.stringContaining(`The proxy socks5://${closed} is not an http`),
  ]);
  expect(said.join()).not.toContain('mistyped');
  await expectRows('employees', table, through(wrong, AFAR));
  await expectRows('employees', employees(minio.url), { HTTP_PROXY: wrong, NO_PROXY: '', no_proxy: '' });
});
