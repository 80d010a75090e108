import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { avroFile } from '../src/testing/avro.ts';
import { GZIP, parquetOf } from '../src/testing/parquet.ts';
import { answersOf } from './support/answers.ts';
import { deflateBomb, gzipBomb, ORC_BOMBS, PARQUET_BOMBS, zipBomb } from './support/bombs.ts';
import { bergscope } from './support/command.ts';
import { expect, test } from './support/test.ts';

const oracle = answersOf('bug-01');
const named = (folder: string, name: RegExp) =>
  `${folder}/${readdirSync(join(oracle.table, folder)).find((each) => name.test(each))}`;
const METADATA = `metadata/${oracle.metadata}`;
const LIST = named('metadata', /^snap-/);
const MANIFEST = named('metadata', /-m0\.avro$/);
const DATA = named('data', /\.parquet$/);
const ROWS = oracle.current.rows.length;

const RECORD = '{"type":"record","name":"r","fields":[{"name":"manifest_path","type":"string"}]}';
const TOO_LARGE = /is past the limit/;

function copyWith(path: string, bytes: Uint8Array | string): string {
  const copy = test.info().outputPath('table');
  cpSync(oracle.table, copy, { recursive: true });
  writeFileSync(join(copy, path), bytes);
  return copy;
}

/** A fixture whose one column is of `type`, and whose data files all hold `bytes`. */
function tableWith(fixture: string, type: unknown, bytes: Uint8Array): string {
  const [{ table, metadata }, copy] = [answersOf(fixture), test.info().outputPath('table')];
  cpSync(table, copy, { recursive: true });
  const file = join(copy, 'metadata', metadata);
  // As text, since the ids of snapshots do not fit a double.
  const fields = JSON.stringify([{ id: 1, name: 'f', required: false, type }]);
  writeFileSync(file, readFileSync(file, 'utf8').replace(/(?<="schema-id":0,"fields":)\[.*?\]/, fields));
  for (const name of readdirSync(join(copy, 'data'))) writeFileSync(join(copy, 'data', name), bytes);
  return copy;
}

// The heap's limit does not cover buffers or WebAssembly, so the process also says the most that it held.
const REPORT = 'process.on("exit", () => console.error("MiB " + (process.resourceUsage().maxRSS >> 10)))';
const NODE_OPTIONS = `--max-old-space-size=96 --import=data:text/javascript,${encodeURIComponent(REPORT)}`;

async function expectRefusal(args: string[], file: string, cause: RegExp, mostMiB: number) {
  const { status, stdout, stderr } = await bergscope([...args, '--format', 'jsonl'], { NODE_OPTIONS });
  expect({ status, stdout, stderr }).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(file) });
  expect(stderr).toMatch(cause);
  expect(Number(/^MiB (\d+)$/m.exec(stderr)[1])).toBeLessThan(mostMiB);
}

for (const [what, path, bytes, cause, mostMiB] of [
  ['gzipped metadata of 8 GiB', METADATA, gzipBomb, TOO_LARGE, 1000],
  ['metadata nested a million deep', METADATA, () => `{"a":${'['.repeat(1e6)}`, TOO_LARGE, 300],
  [
    'a manifest list that inflates to 8 GiB',
    LIST,
    () => avroFile(RECORD, [[1, deflateBomb()]], 'deflate'),
    TOO_LARGE,
    1500,
  ],
  [
    'a manifest of a trillion entries',
    MANIFEST,
    () => avroFile(RECORD, [[1e12, Buffer.of(0)]]),
    /more entries than/,
    300,
  ],
] as const) {
  test(`${what} is refused within ${mostMiB} MiB`, () =>
    expectRefusal(['rows', join(copyWith(path, bytes()), METADATA)], basename(path), cause, mostMiB));
}

/** 1 GB. */
const CAP_MIB = 953;

for (const [format, fixture, bombs] of [
  ['Parquet', 'bug-01', PARQUET_BOMBS],
  ['ORC', 'codecs-orc', ORC_BOMBS],
] as const) {
  for (const [what, type, cause, make] of bombs) {
    test(`${format} with ${what} is refused within 1 GB`, async () => {
      const copy = tableWith(fixture, type, make());
      await expectRefusal(['rows', copy], `-data.${format.toLowerCase()}`, cause, CAP_MIB);
    });
  }
}

for (const [size, cause] of [
  [2 ** 31, /is larger than/],
  [100, /a zip archive/],
] as const) {
  test(`a zip of 8 GiB that declares ${size} bytes is refused`, async () => {
    const zip = join(copyWith('t.zip', zipBomb('t/metadata/v1.metadata.json', size)), 't.zip');
    await expectRefusal(['rows', zip], 't.zip!/t/metadata/v1.metadata.json', cause, 400);
  });
}

test('a file too large to hold is refused unread', async () => {
  const copy = copyWith(MANIFEST, '');
  truncateSync(join(copy, MANIFEST), 2 ** 32);
  await expectRefusal(['plan', copy], basename(MANIFEST), /is larger than/, 300);
  truncateSync(join(copy, MANIFEST), 0);
});

test('links that lead back into the table change nothing that Health finds', async () => {
  const copy = copyWith(METADATA, readFileSync(join(oracle.table, METADATA)));
  const without = await bergscope(['health', copy]);
  for (const name of ['a', 'b']) symlinkSync('.', join(copy, 'data', name));
  expect(await bergscope(['health', copy])).toEqual({ ...without, status: 0 });
});

test('folders that go too deep end the listing, and Health says what it could not check', async () => {
  const copy = copyWith(METADATA, readFileSync(join(oracle.table, METADATA)));
  mkdirSync(join(copy, 'data', 'a/'.repeat(40)), { recursive: true });
  const { status, stderr } = await bergscope(['health', copy]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('were not looked for') });
});

for (const [what, where, cause] of [
  ['long', `id = 1${' '.repeat(100_000)}`, /100,?000/],
  ['deep', `${'('.repeat(20_000)}id = 1${')'.repeat(20_000)}`, /\b100\b/],
  ['deep through NOT', `${'NOT '.repeat(20_000)}id = 1`, /\b100\b/],
  ['deep through a sum', `id${'+1'.repeat(40_000)} = 1`, /\b100\b/],
  ['deep through casts', `id${'::int'.repeat(15_000)} = 1`, /\b100\b/],
] as const) {
  test(`a predicate that is too ${what} is refused`, () =>
    expectRefusal(['rows', oracle.table, '--where', where], 'predicate', cause, 300));
}

test('a decoder that runs out of memory names the file, and the next table reads', async ({ app, page, host }) => {
  // Gzip sends the pages to parquet-wasm, which makes room for all the entries that a dictionary declares.
  const dictionary = { size: 4, bytes: gzipSync(Buffer.alloc(4)), entries: 2 ** 31 - 1 };
  const copy = copyWith(
    DATA,
    parquetOf(ROWS, GZIP, [dictionary, { size: 2, bytes: gzipSync(Buffer.of(0, 2 * ROWS)) }]),
  );
  await expectRefusal(['rows', copy], basename(DATA), /too large for memory/, 400);
  await app.open('rows', { table: (await host(copy)).url + METADATA });
  await expect(page.locator('main').getByRole('alert').first()).toContainText(/\.parquet .* too large for memory/);
  cpSync(join(oracle.table, DATA), join(copy, DATA));
  await page.getByRole('button', { name: 'Try again' }).first().click();
  await expect(app.headline).toHaveText(new RegExp(`^${ROWS} rows?$`));
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('a worker that cannot allocate is replaced', async ({ app, page }) => {
  await app.open('overview', { table: 'sample:employees' });
  const [worker] = page.workers();
  await worker.evaluate(() => {
    // More than Chromium gives to one buffer, so nothing is taken.
    WebAssembly.compile = async () => new ArrayBuffer(2 ** 34);
  });
  await Promise.all([worker.waitForEvent('close'), app.goTo('Diff')]);
  await expect(page.locator('main').getByRole('alert').first()).toContainText('memory');
  await page.getByRole('button', { name: 'Try again' }).first().click();
  await expect(app.headline).toHaveText(/^\d+ rows? changed$/);
});
