import { expect, test } from 'vitest';
import { parseLocation } from '../../catalog/typed-location.ts';
import { failureOf } from '../../testing/fixtures.ts';
import { connectionsWith, expectWhole, openTable, renamed, running } from '../../testing/opening.ts';
import { BUCKET, objectStore, sampleObjects } from '../../testing/stand-ins/store.ts';
import { bucketUrl } from './s3.ts';

const FOLDER = 'R&D 社員+a%3A';
const files = renamed(sampleObjects(), (key) =>
  key.endsWith('.text') ? undefined : key.replace('hr/employees', FOLDER),
);
const s3Keys = { 's3.access-key-id': 'right', 's3.secret-access-key': 'secret' };

test.each([
  [`s3a://${BUCKET}`, 's3.endpoint', s3Keys],
  [`oss://${BUCKET}`, 's3.endpoint', s3Keys],
  [`gs://${BUCKET}`, 'gcs.service.host', { 'gcs.oauth2.token': 'right' }],
  [
    `abfss://${BUCKET}@acct.dfs.core.windows.net`,
    'adls.endpoint',
    { 'adls.sas-token.acct.dfs.core.windows.net': '?sv=1&sig=right' },
  ],
])('%s is listed and read with its credentials, and refused without', async (root, endpoint, credentials) => {
  const { url } = await running(objectStore(files, ['right']));
  await expectWhole(await openTable(`${root}/${FOLDER}`, connectionsWith({ [endpoint]: url, ...credentials })));
  expect(await failureOf(openTable(`${root}/${FOLDER}`, connectionsWith({ [endpoint]: url })))).toMatchObject({
    code: 'storage-refused',
    credentials: 'none',
  });
});

test('a bucket that may be read but not listed opens by its hint', async () => {
  const store = await running(objectStore(sampleObjects(), ['']));
  store.intercept = ({ url }, response) =>
    url.search && response.writeHead(403).end('<Error><Code>AccessDenied</Code></Error>');
  await expectWhole(await openTable(`s3://${BUCKET}/hr/employees`, connectionsWith({ 's3.endpoint': store.url })));
});

test('a region that the store corrects is used from then on, and one that it does not is reported', async () => {
  const store = await running(objectStore(files, ['right']));
  const open = () => openTable(`s3://${BUCKET}/${FOLDER}`, connectionsWith({ 's3.endpoint': store.url, ...s3Keys }));
  const isWrong = ({ headers }: (typeof store.seen)[0]) => !headers.authorization?.includes('/ap-northeast-1/');
  store.intercept = (request, response) =>
    isWrong(request) && response.writeHead(301, { 'x-amz-bucket-region': 'ap-northeast-1' }).end();
  await expectWhole(await open());
  expect(store.seen.filter(isWrong)).toHaveLength(1);
  store.intercept = (_, response) => response.writeHead(301).end('<Error><Code>PermanentRedirect</Code></Error>');
  expect(await failureOf(open())).toMatchObject({ code: 'wrong-region', used: 'us-east-1' });
});

test('a listing that never ends is given up', async () => {
  const store = await running(objectStore(files, ['']));
  store.intercept = (_, response) =>
    response.end('<ListBucketResult><NextContinuationToken>again</NextContinuationToken></ListBucketResult>');
  expect(await failureOf(openTable(`s3://${BUCKET}/t`, connectionsWith({ 's3.endpoint': store.url })))).toMatchObject({
    code: 'endless-paging',
  });
});

test('a named metadata file does not wait for a listing', async () => {
  const store = await running(objectStore(files, ['']));
  store.intercept = ({ url }) => url.searchParams.has('list-type');
  const key = [...files.keys()].findLast((each) => each.startsWith(FOLDER) && each.endsWith('.json'));
  await expectWhole(await openTable(`s3://${BUCKET}/${key}`, connectionsWith({ 's3.endpoint': store.url })));
});

test('bucket addresses', () => {
  const amazon = { endpoint: undefined, pathStyle: false, region: 'ap-northeast-1' };
  expect(bucketUrl('lake', amazon)).toBe('https://lake.s3.ap-northeast-1.amazonaws.com');
  expect(bucketUrl('my.lake', amazon)).toBe('https://s3.ap-northeast-1.amazonaws.com/my.lake');
  expect(bucketUrl('lake', { ...amazon, region: 'cn-north-1' })).toBe('https://lake.s3.cn-north-1.amazonaws.com.cn');
  expect(() => bucketUrl('other.example#', amazon)).toThrow('location-invalid');
  expect(() => bucketUrl('lake', { ...amazon, region: 'other.example/' })).toThrow('wrong-region');
});

test('an Azure URL becomes a location and a SAS token', () => {
  expect(parseLocation('https://acct.blob.core.windows.net/lake/a%20b/?sv=1&sig=x')).toEqual({
    location: 'abfss://lake@acct.dfs.core.windows.net/a b',
    secrets: { 'adls.sas-token.acct': 'sv=1&sig=x' },
  });
});
