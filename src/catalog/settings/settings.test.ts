// Nothing here sends a request.
import { expect, test } from 'vitest';
import { publicLocation, publicUrl } from '../../base/secrets.ts';
import { unusedSettings } from '../../base/settings.ts';
import { azurePlan, s3Plan } from '../gateway/access.ts';
import { sqlitePath } from '../pointers/sqlite.ts';
import { catalogTypeOf } from './catalog-type.ts';
import { catalogUrl } from './properties.ts';

test.each([
  ['postgresql+psycopg2://me:pw@db:5432/lake', 'postgresql+psycopg2://db:5432/lake', 'postgresql'],
  ['postgres://me:p/w?#@x@db/lake?sslmode=require', 'postgres://db/lake', 'postgresql'],
  ['postgresql://me:pw?a=b@db/lake', 'postgresql://db/lake', 'postgresql'],
  ['postgresql://me:p@ss;a=b@db:5432/lake', 'postgresql://db:5432/lake', 'postgresql'],
  ['postgresql://me:p@ss?x=y@db', 'postgresql://', 'postgresql'],
  ['postgresql://me:pw@db?password=a;b@c', 'postgresql://', 'postgresql'],
  ['postgresql://me:pw@db/lake?application_name=me@laptop', 'postgresql://db/lake', 'postgresql'],
  ['postgresql://db:5432?token=se@cret', 'postgresql://db:5432', 'postgresql'],
  ['jdbc:sqlserver://db:1433;uid=me;pwd=se@cret', 'jdbc:sqlserver://db:1433', 'sqlserver'],
  ['jdbc:postgresql://db:5432?ssl=true&user=me@corp', 'jdbc:postgresql://db:5432', 'postgresql'],
  ['postgresql://me:123?a=b@db/lake', 'postgresql://db/lake', 'postgresql'],
  ['postgresql://me:pw@db/lake?sslrootcert=/home/me@corp/ca.pem', 'postgresql://db/lake', 'postgresql'],
  ['jdbc:postgresql://db:5432?ssl=true&password=p@w/x', 'jdbc:postgresql://db:5432', 'postgresql'],
  ['jdbc:postgresql://[::1]:5432/lake?user=me&password=p@w', 'jdbc:postgresql://[::1]:5432/lake', 'postgresql'],
  ['jdbc:sqlserver://db;user=me;password=pw', 'jdbc:sqlserver://db', 'sqlserver'],
  ['jdbc:oracle:thin:me/pw@db:1521', 'jdbc:oracle:db:1521', 'oracle'],
  ['sqlite:////home/a@b/c.db?mode=ro', 'sqlite:////home/a@b/c.db', 'sqlite'],
  ['folder:a@b #2/c.db', 'folder:a@b #2/c.db', 'sqlite'],
  ['thrift://metastore:9083', 'thrift://metastore:9083', 'hive'],
  ['https://me:pw@lake.example/a.db', 'https://lake.example/a.db', 'rest'],
])('the catalog %s is shown as %s', (uri, shown, type) => {
  expect([publicUrl(uri), publicLocation(uri), catalogUrl(uri), catalogTypeOf(uri)]).toEqual([
    shown,
    shown,
    shown,
    type,
  ]);
});

test('a SQLite file is named as SQLAlchemy and JDBC name it', () => {
  const uris = ['sqlite:///c.db', 'sqlite+pysqlite:////a/c.db', 'sqlite:///C:\\c.db', 'jdbc:sqlite:file:/a%20b/c.db'];
  expect(uris.map(sqlitePath)).toEqual(['c.db', '/a/c.db', 'C:\\c.db', '/a b/c.db']);
});

test('settings without an effect are named, by where they are given', () => {
  const properties = { 's3.region': 'x', 'ssl.cabundle': 'x', 'auth.type': 'custom', 'auth.impl': 'x' };
  expect(unusedSettings(properties, 'node')).toEqual(['auth.type=custom', 'auth.impl']);
  expect(unusedSettings(properties, 'page')).toEqual(['ssl.cabundle', 'auth.type', 'auth.impl']);
});

test('a catalog’s endpoint has virtual hosts where its name can, and the user’s has paths', () => {
  const endpoints = ['https://oss.example.com', 'http://minio:9000', 'http://10.0.0.1', 'http://s3.cluster.local'];
  expect(endpoints.map((each) => s3Plan({}, { 's3.endpoint': each }).pathStyle)).toEqual([false, true, true, true]);
  expect(s3Plan({ 's3.endpoint': endpoints[0]! }, {}).pathStyle).toBe(true);
});

test('an Azure key is for its own account, and a vended one wins', () => {
  const own = { 'adls.connection-string': 'AccountName=mine;AccountKey=a2V5;BlobEndpoint=http://store.example/mine' };
  const at = (account: string) => `abfss://c@${account}.z7.dfs.storage.azure.net/t`;
  expect(azurePlan(own, {}, at('mine'))).toMatchObject({ key: 'a2V5', endpoint: 'http://store.example/mine' });
  expect(azurePlan(own, {}, at('theirs'))).toEqual({ endpoint: undefined, isCatalogs: false, credentials: 'none' });
  const vended = { 'adls.auth.shared-key.account.name': 'mine', 'adls.auth.shared-key.account.key': 'dg==' };
  expect(azurePlan(own, vended, at('mine'))).toMatchObject({ key: 'dg==', credentials: 'vended' });
});
