import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { failureOf } from '../../testing/fixtures.ts';
import { connectionsWith, expectWhole, openTable, running, scratch } from '../../testing/opening.ts';
import { restCatalog } from '../../testing/stand-ins/catalog.ts';
import { sendJson, standIn } from '../../testing/stand-ins/server.ts';
import { BUCKET, objectStore, sampleObjects } from '../../testing/stand-ins/store.ts';
import { cloudToken } from './cloud-tokens.ts';

beforeEach(() => {
  for (const name of Object.keys(process.env))
    if (/^(AZURE|GOOGLE|CLOUDSDK)_|_PROXY$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('METADATA_SERVER_DETECTION', 'none');
  vi.stubEnv('HOME', scratch());
  return () => void vi.unstubAllEnvs();
});

const open = (address: Parameters<typeof openTable>[0], properties: Record<string, string>) =>
  openTable(address, connectionsWith(properties, { cloudToken }));

async function lake(token: string) {
  const files = sampleObjects();
  const [catalog, store] = await Promise.all([running(restCatalog(files)), running(objectStore(files, [token]))]);
  catalog.state.tokens.add(token);
  return { store, address: { catalog: catalog.base, table: 'hr.employees' } };
}

test('Google’s application default credentials sign in to a catalog and to storage', async () => {
  const exchange = await running(standIn((_, response) => sendJson(response, { access_token: 'g', expires_in: 3600 })));
  const account = {
    type: 'external_account',
    audience: 'pool',
    subject_token_type: 'urn:ietf:params:oauth:token-type:jwt',
    token_url: exchange.url,
    credential_source: { file: `${scratch([['token', 'subject']])}/token` },
  };
  vi.stubEnv('HOME', scratch([['.config/gcloud/application_default_credentials.json', JSON.stringify(account)]]));
  const { store, address } = await lake('g');
  expect((await open(address, { 'auth.type': 'google' })).name).toEqual(['hr', 'employees']);
  const bucket = `gs://${BUCKET}/hr/employees`;
  await expectWhole(await open(bucket, { 'gcs.service.host': store.url }));
  expect(exchange.seen.map(({ body }) => new URLSearchParams(body).get('subject_token'))).toEqual(['subject']);
  expect(await failureOf(open(bucket, { 'gcs.service.host': store.url, 'gcs.no-auth': 'true' }))).toMatchObject({
    credentials: 'none',
  });
});

test('Google credentials that are missing or damaged are named, and not quoted', async () => {
  const { address } = await lake('g');
  expect(await failureOf(open(address, { 'auth.type': 'google' }))).toMatchObject({
    code: 'cloud-sign-in',
    source: '',
  });
  const source = `${scratch([['key.json', '{"private_key": hidden']])}/key.json`;
  expect(await failureOf(open(address, { 'auth.type': 'google', 'auth.google.credentials_path': source }))).toEqual({
    code: 'cloud-sign-in',
    provider: 'google',
    source,
    detail: 'not JSON',
  });
});

test('Entra signs in to a catalog and to OneLake with the Azure command’s token', async () => {
  const answer = JSON.stringify({ accessToken: 'e', expires_on: Math.round(Date.now() / 1000) + 3600 });
  const folder = scratch([['az', `#!/bin/sh\necho '${answer}'\n`]]);
  chmodSync(`${folder}/az`, 0o755);
  vi.stubEnv('PATH', folder + delimiter + process.env.PATH);
  const { store, address } = await lake('e');
  expect((await open(address, { 'auth.type': 'entra' })).name).toEqual(['hr', 'employees']);
  const location = `abfss://${BUCKET}@onelake.dfs.fabric.microsoft.com/hr/employees`;
  await expectWhole(await open(location, { 'auth.type': 'entra', 'adls.endpoint': store.url }));
  expect(store.seen[0]!.headers['x-ms-version']).toBe('2021-08-06');
});
