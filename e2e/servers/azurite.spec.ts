import { createHmac, randomBytes } from 'node:crypto';
import { expect, test } from '../support/opening.ts';
import { freePorts, installed, launch, succeeded } from './processes.ts';
import { ODD_KEY, objects } from './servers.ts';
import { expectRows, failureOf, sets } from './support.ts';

const ACCOUNT = 'lakeaccount';
const KEY = randomBytes(64).toString('base64');
const TABLE = `abfss://lake@${ACCOUNT}.dfs.core.windows.net/${ODD_KEY}`;

let endpoint: string;
let close: () => Promise<void>;

test.beforeAll(async () => {
  const [port] = await freePorts(1);
  endpoint = `http://127.0.0.1:${port}/${ACCOUNT}`;
  const azurite = `${installed()}/azurite/node_modules/azurite`;
  close = await launch({
    command: () => [
      process.execPath,
      `${azurite}/dist/src/blob/main.js`,
      ...`--blobHost 127.0.0.1 --blobPort ${port} --inMemoryPersistence --disableTelemetry --silent`.split(' '),
    ],
    env: { AZURITE_ACCOUNTS: `${ACCOUNT}:${KEY}` },
    ready: () => fetch(endpoint),
  });
  await put('lake?restype=container');
  for (const [key, bytes] of objects)
    if (key.startsWith(ODD_KEY)) await put(`lake/${key.split('/').map(encodeURIComponent).join('/')}`, bytes);
});

test.afterAll(() => close?.());

/** An account's SAS token: https://learn.microsoft.com/rest/api/storageservices/create-account-sas */
function sasFor(sp: string): string {
  const [sv, se] = ['2021-08-06', `${new Date(Date.now() + 3600_000).toISOString().slice(0, 19)}Z`];
  const text = [ACCOUNT, sp, 'b', 'sco', '', se, '', '', sv, '', ''].join('\n');
  const sig = createHmac('sha256', Buffer.from(KEY, 'base64')).update(text).digest('base64');
  return new URLSearchParams({ sv, ss: 'b', srt: 'sco', sp, se, sig }).toString();
}

function put(path: string, bytes?: Uint8Array): Promise<string> {
  const url = `${endpoint}/${path}${path.includes('?') ? '&' : '?'}${sasFor('cw')}`;
  const blob = bytes && { headers: { 'x-ms-blob-type': 'BlockBlob' }, body: Buffer.from(bytes) };
  return succeeded(fetch(url, { method: 'PUT', ...blob }));
}

const table = (properties: Record<string, string>) => [TABLE, ...sets({ 'adls.endpoint': endpoint, ...properties })];

test('a table is read with a SAS token, an account key, Java’s shared key or a connection string', async () => {
  await expectRows('employees', table({ 'adls.sas-token': sasFor('rl') }));
  await expectRows('employees', table({ 'adls.account-key': KEY }));
  await expectRows(
    'employees',
    table({ 'adls.auth.shared-key.account.name': ACCOUNT, 'adls.auth.shared-key.account.key': KEY }),
  );
  const connection = `DefaultEndpointsProtocol=http;AccountName=${ACCOUNT};AccountKey=${KEY};BlobEndpoint=${endpoint};`;
  await expectRows('employees', table({ 'adls.connection-string': connection }));
});

test('a missing, wrong or cut key is named as the cause', async () => {
  const wrong = randomBytes(64).toString('base64');
  expect(await failureOf(table({}))).toMatch(/cannot be read without credentials.*\n.*adls\.account-key/);
  expect(await failureOf(table({ 'adls.account-key': wrong }))).toContain('was refused with your credentials (403');
  const cut = await failureOf(table({ 'adls.account-key': KEY.slice(0, -2) }));
  expect(cut).toContain(`The key for the Azure account ${ACCOUNT} is not Base64`);
  expect(cut).not.toContain(KEY.slice(0, 20));
});
