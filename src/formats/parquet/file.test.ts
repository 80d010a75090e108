import { readFileSync } from 'node:fs';
import { crc32 as zlibCrc32 } from 'node:zlib';
import { tableFromArrays, tableToIPC } from 'apache-arrow';
import fc from 'fast-check';
import { parquetMetadata } from 'hyparquet';
import { Table, writeParquet } from 'parquet-wasm';
import { expect, test } from 'vitest';
import { crc32 } from '../../base/bytes.ts';
import { messageOf } from '../../base/problem.ts';
import { rowsFrom } from '../../base/sorted.ts';
import { collect } from '../../base/streams.ts';
import { sourceOf } from '../../testing/fixtures.ts';
import { numbersOf, stringsOf } from '../vector.ts';
import { ParquetFile } from './file.ts';
import { decodeAny } from './parquet-wasm.ts';
import { coalesce } from './pieces.ts';

const load = (path: string) => new Uint8Array(readFileSync(`fixtures/tables/${path}`));
const TWO_GROUPS = load('bug-19/data/001-data.parquet');

test.each([1, 2, 3, 4])('footer %i says what hyparquet reads in it', async (number) => {
  const bytes = load(`parquet-pages/data/00${number}-data.parquet`);
  const { footer } = await ParquetFile.open(sourceOf(bytes));
  expect(footer.rowGroups).toMatchObject(
    parquetMetadata(bytes.buffer).row_groups.map((group) => ({
      rowCount: Number(group.num_rows),
      chunks: group.columns.map(({ meta_data: meta }) => ({
        codec: meta!.codec,
        encodings: meta!.encodings,
        offset: Number(meta!.dictionary_page_offset ?? meta!.data_page_offset),
        length: Number(meta!.total_compressed_size),
        nullCount: Number(meta!.statistics!.null_count),
      })),
    })),
  );
});

test.each([undefined, 0, 12, TWO_GROUPS.length - 1, TWO_GROUPS.length + 1, 2 ** 40])(
  'a recorded size of %s does no harm',
  async (size) => {
    const file = await ParquetFile.open(sourceOf(TWO_GROUPS, size));
    expect([file.size, file.footer.rowCount]).toEqual([TWO_GROUPS.length, 4]);
  },
);

test('neighbouring ranges are fetched together, and distant ones apart', () => {
  const ranges = [1_000_000, 110, 0].map((offset) => ({ offset, length: 100 }));
  expect(coalesce(ranges)).toEqual([
    { offset: 0, length: 210, members: [ranges[2], ranges[1]] },
    { offset: 1_000_000, length: 100, members: [ranges[0]] },
  ]);
});

test("page checksums are zlib's", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 70, size: 'max' }), (bytes) => {
      expect(crc32(bytes.subarray(1))).toBe(zlibCrc32(bytes.subarray(1)));
    }),
    { seed: 3 },
  );
});

test('a sound file still reads after more traps than one instance survives', async () => {
  const { footer } = await ParquetFile.open(sourceOf(TWO_GROUPS));
  const [leaf] = footer.leaves;
  const [group] = footer.rowGroups;
  const { offset, length, codec, valueCount } = group!.chunks[0]!;
  const pages = TWO_GROUPS.subarray(offset, offset + length);
  const chunk = {
    column: 'x',
    repetitions: [leaf!.repetition],
    physical: leaf!.physical!,
    width: 4,
    codec,
    valueCount,
  };
  const read = (bytes: Uint8Array) =>
    decodeAny({ chunks: [{ ...chunk, pages: bytes }], rows: 2, picks: Uint32Array.of(1) }, 2 ** 29);
  let trapping: Uint8Array | undefined;
  for (let at = 0; at < length && !trapping; at++) {
    const message = await read(pages.with(at, 1)).then(() => '', messageOf);
    if (message.startsWith('a page is malformed')) trapping = pages.with(at, 1);
  }
  for (let i = 0; i < 1100; i++) await expect(read(trapping!)).rejects.toThrow('a page is malformed');
  expect([...numbersOf(Int32Array, (await read(pages))[0]!)]).toEqual([1]);
});

test('strings are the same in any order of reading', () => {
  const texts = fc.array(fc.oneof(fc.string({ maxLength: 3000, size: 'max' }), fc.constantFrom('', '\ufeff東京')));
  fc.assert(
    fc.property(texts, fc.array(fc.nat()), (strings, jumps) => {
      let end = 0;
      const offsets = Int32Array.of(0, ...strings.map((text) => (end += Buffer.byteLength(text))));
      const get = stringsOf({ length: strings.length, bytes: Buffer.from(strings.join('')), offsets });
      const inOrder = [...strings.keys()];
      const slots = [...inOrder, ...jumps.flatMap((jump) => inOrder.slice(jump % strings.length).slice(0, 3))];
      expect(slots.map(get)).toEqual(slots.map((slot) => strings[slot]));
    }),
    { seed: 3 },
  );
});

test('a row group comes back whole, in batches of the size asked for', async () => {
  const up = Int32Array.from({ length: 600_000 }, (_, i) => i);
  const down = Float64Array.from(up, (i) => -1 - i);
  const written = writeParquet(Table.fromIPCStream(tableToIPC(tableFromArrays({ up, down }), 'stream')));
  const file = await ParquetFile.open(sourceOf(written));
  const { leaves, rowGroups } = file.footer;
  const batches = await collect(file.read(rowGroups[0]!, leaves, rowsFrom(0, up.length), 2 ** 20));
  const joined = (leaf) => Buffer.concat(batches.map(({ vectors }) => vectors.get(leaf)!.bytes!));
  expect([
    joined(leaves[0]).equals(Buffer.from(up.buffer)),
    joined(leaves[1]).equals(Buffer.from(down.buffer)),
  ]).toEqual([true, true]);
  expect(Math.max(...batches.map(({ length }) => 12 * length))).toBeLessThan(2 ** 20);
});
