import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answersOf } from './support/answers.ts';
import { bergscope } from './support/command.ts';
import { expect, test } from './support/test.ts';

async function expectCommandToRefuse(table: string, sentence: RegExp) {
  const { status, stdout, stderr } = await bergscope(['rows', table, '--format', 'jsonl']);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(sentence);
}

/** A copy of a one-file table, with the first of its files that matches `name` changed. */
function copyWith(name: RegExp, change: (bytes: Buffer) => Buffer | string) {
  const { table: folder, metadata } = answersOf('bug-01');
  const copy = test.info().outputPath('table');
  cpSync(folder, copy, { recursive: true });
  const files = [`metadata/${metadata}`, ...readdirSync(join(copy, 'data')).map((file) => `data/${file}`)];
  const path = join(copy, files.find((file) => name.test(file))!);
  writeFileSync(path, change(readFileSync(path)));
  return { copy, metadata };
}

test('a table of ORC files shows its rows, and those that a delete removes', async ({ app, host, page }) => {
  const { table: folder, metadata, query, current } = answersOf('orc');
  const deleted = query('').files.find(({ delete_files }) => delete_files.length > 0);
  await app.open('rows', {
    table: `${(await host(folder)).url}metadata/${metadata}`,
    sel: `file:${deleted.file_path}`,
  });
  await expect(app.headline).toContainText(`${current.rows.length} rows`);
  await expect(page.getByRole('main').getByRole('gridcell', { name: 'b', exact: true })).toBeVisible();
  await app.inspector.getByRole('tab', { name: 'Rows' }).click();
  await expect(app.inspector.getByRole('link', { name: /\.orc/ })).toHaveCount(deleted.delete_files.length);
  await expect(app.inspector.getByRole('gridcell', { name: '2', exact: true })).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  const { status, stdout } = await bergscope(['rows', folder, '--format', 'jsonl']);
  expect(status).toBe(0);
  expect(stdout.trim().split('\n').sort()).toEqual(['{"id":2,"kind":"a"}', '{"id":3,"kind":"b"}']);
});

test('a table in an unknown file format shows its metadata, and says that its rows cannot be read', async ({
  app,
  host,
  page,
}) => {
  const folder = 'fixtures/tables/unknown-format';
  const metadata = readdirSync(`${folder}/metadata`).find((file) => file.startsWith('00001-'));
  const sentence = /\.parquet is in the UNKNOWN format, and Bergscope cannot read its rows/;
  await app.open('overview', {
    table: `${(await host(folder)).url}metadata/${metadata}`,
    sel: 'file:s3://bergscope-demo/test/unknown_format/data/001-data.parquet',
  });
  await expect(app.headline).toContainText('in 1 data file');
  await app.goTo('Tree');
  await expect(page.getByRole('alert')).toHaveCount(0);
  await app.inspector.getByRole('tab', { name: 'Rows' }).click();
  await expect(app.inspector.getByRole('alert')).toContainText(sentence);
  await expect(app.inspector.getByRole('link', { name: /002-position/ })).toHaveCount(1);
  await app.goTo('Rows');
  await expect(page.getByRole('main').getByRole('alert').first()).toContainText(sentence);
  await expect(app.headline).toHaveText('These rows cannot be read');
  await expect(page.getByRole('button', { name: 'Try again' })).toHaveCount(0);
  await expectCommandToRefuse(folder, sentence);
});

test('an encrypted data file is refused', async ({ app, host, page }) => {
  const { copy, metadata } = copyWith(/\.parquet$/, (bytes) => bytes.fill('PARE', 0, 4).fill('PARE', bytes.length - 4));
  await app.open('rows', { table: `${(await host(copy)).url}metadata/${metadata}` });
  await expect(page.getByRole('alert')).toContainText('001-data.parquet is encrypted');
  await expectCommandToRefuse(copy, /001-data\.parquet is encrypted/);
});

test('an encrypted manifest list is refused', async ({ app, host, page }) => {
  const withKey = (bytes: Buffer) => bytes.toString().replaceAll('"manifest-list"', '"key-id":"k1","manifest-list"');
  const { copy, metadata } = copyWith(/\.json$/, withKey);
  await app.open('overview', { table: `${(await host(copy)).url}metadata/${metadata}` });
  await expect(page.getByRole('alert')).toContainText(/snap-.*\.avro is encrypted/);
  await expectCommandToRefuse(copy, /snap-.*\.avro is encrypted/);
});

test('format version 4 is refused', async ({ app, host, page }) => {
  const folder = 'fixtures/tables/format-v4';
  const sentence = /\.metadata\.json is in Iceberg format version 4\. Bergscope reads versions 1 to 3/;
  const names = readdirSync(`${folder}/metadata`).filter((name) => name.endsWith('.json'));
  await app.open('overview', { table: `${(await host(folder)).url}metadata/${names.sort().at(-1)}` });
  await expect(page.getByRole('alert')).toContainText(sentence);
  await expectCommandToRefuse(folder, sentence);
});
