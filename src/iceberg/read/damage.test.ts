import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeUtf8 } from '../../base/bytes.ts';
import { problemOf } from '../../base/problem.ts';
import { edited, failureOf, openFixture } from '../../testing/fixtures.ts';
import { liveRows, tasksOf } from '../../testing/read-rows.ts';
import type { DataFile } from '../spec/manifest.ts';

/** A task of a fixture, and ways to read it with one of its files spoiled. */
async function victim(name: string, role: 'data' | DataFile['content']) {
  const table = await openFixture(name);
  const filesOf = (task: { file: DataFile; deletes: DataFile[] }) => [task.file, ...task.deletes];
  const task = (await tasksOf(table)).find((each) => filesOf(each).some(({ content }) => content === role))!;
  const entry = filesOf(task).find(({ content }) => content === role)!;
  const file = table.files.locate(entry.path);
  const { fields } = table.metadata.currentSchema;
  return {
    file,
    entry,
    size: await table.open(entry.path).size(),
    withBytes: (spoil: (bytes: Uint8Array) => Uint8Array) =>
      liveRows(edited(table, (location, bytes) => (location === file ? spoil(bytes) : bytes)).table, [task], fields),
    withEntry: (changes: Partial<DataFile>) => {
      const [data, ...deletes] = filesOf(task).map((each) => (each === entry ? { ...each, ...changes } : each));
      return liveRows(table, [{ file: data!, deletes }], fields);
    },
  };
}

const flip = (at: number, bit: number) => (bytes: Uint8Array) => bytes.with(at, bytes[at]! ^ (1 << bit));

describe.each([
  ['nested', 'data'],
  ['variant-shredded', 'data'],
  ['nested-avro', 'data'],
  ['position-deletes', 'position-deletes'],
  ['position-deletes-avro', 'position-deletes'],
  ['equality-deletes', 'equality-deletes'],
  ['equality-deletes-avro', 'equality-deletes'],
  ['nested-orc', 'data'],
  ['position-deletes-orc', 'position-deletes'],
  ['equality-deletes-orc', 'equality-deletes'],
  ['employees', 'position-deletes'],
] as const)('%s, %s', (name, role) => {
  test('an empty, cut or foreign file is named', async () => {
    const { file, withBytes } = await victim(name, role);
    const page = (bytes: Uint8Array) => encodeUtf8('<!doctype html>'.padEnd(bytes.length));
    for (const spoil of [() => new Uint8Array(), (bytes: Uint8Array) => bytes.subarray(0, 30), page]) {
      expect(await failureOf(withBytes(spoil))).toMatchObject({ code: 'file-damaged', file });
    }
  });

  test('a missing or encrypted file is named, as is one that a wrong count shows to be other than recorded', async () => {
    const { file, entry, withEntry } = await victim(name, role);
    const found = entry.recordCount;
    expect(await failureOf(withEntry({ path: `${entry.path}x` }))).toEqual({ code: 'file-missing', file: `${file}x` });
    expect(await failureOf(withEntry({ encrypted: true }))).toEqual({ code: 'encrypted', file });
    const longer = { recordCount: found + 1, fileSizeInBytes: entry.fileSizeInBytes + 100 };
    // Only Parquet and ORC have an end by which they are known to be whole.
    if (['PARQUET', 'ORC'].includes(entry.format)) expect(await withEntry(longer)).toEqual(await withEntry({}));
    else
      expect(await failureOf(withEntry(longer))).toEqual({
        code: 'row-count-mismatch',
        file,
        recorded: found + 1,
        found,
      });
  });

  // Footers, ORC files and deflated Avro blocks have no checksum, so some flips cannot be noticed.
  test('a flipped bit never fails without naming the file, nor harms the next read', async () => {
    const { file, size, withBytes } = await victim(name, role);
    const rows = await withBytes((bytes) => bytes);
    await fc.assert(
      fc.asyncProperty(fc.noBias(fc.nat(size - 1)), fc.nat(7), async (at, bit) => {
        const problem = await failureOf(withBytes(flip(at, bit)));
        if (problem) expect(problem).toMatchObject({ file });
      }),
      { seed: 3, numRuns: 100 },
    );
    expect(await withBytes((bytes) => bytes)).toEqual(rows);
  });
});

test('no flipped bit in a deletion vector goes unnoticed', async () => {
  const { file, entry, withBytes } = await victim('employees', 'position-deletes');
  for (let at = 0; at < entry.contentSizeInBytes!; at++) {
    const problem = await failureOf(withBytes(flip(entry.contentOffset! + at, at % 8)));
    expect(problem).toMatchObject({ code: 'file-damaged', format: 'deletion-vector', file });
  }
});

test("no flipped bit in a Parquet file's pages gives other rows", async () => {
  const { file, withBytes } = await victim('bug-19', 'data');
  let pagesEnd = 0;
  const rows = await withBytes((bytes) => {
    pagesEnd = bytes.length - 8 - Buffer.from(bytes).readUint32LE(bytes.length - 8);
    return bytes;
  });
  for (let at = 0; at < pagesEnd; at++) {
    const result = await withBytes(flip(at, at % 8)).catch(problemOf);
    expect(result, `byte ${at}`).toEqual(Array.isArray(result) ? rows : expect.objectContaining({ file }));
  }
});

test('a Parquet file with an encrypted footer is refused', async () => {
  const { file, withBytes } = await victim('bug-19', 'data');
  const problem = await failureOf(withBytes((bytes) => bytes.with(3, 0x45).with(-1, 0x45)));
  expect(problem).toEqual({ code: 'encrypted', file });
});

test('an equality delete is refused if its key is unknown, or missing from its file', async () => {
  const { file, withEntry } = await victim('bug-18', 'equality-deletes');
  expect(await failureOf(withEntry({ equalityIds: [99] }))).toEqual({ code: 'equality-ids-invalid', file, ids: [99] });
  expect(await failureOf(withEntry({ equalityIds: undefined }))).toMatchObject({ code: 'equality-ids-invalid', file });
  expect(await failureOf(withEntry({ equalityIds: [2] }))).toMatchObject({
    file,
    detail: 'it lacks its key column text',
  });
});
