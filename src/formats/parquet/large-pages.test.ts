import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { rowsFrom } from '../../base/sorted.ts';
import { sourceOf } from '../../testing/fixtures.ts';
import { BYTE_ARRAY, GZIP, parquetOf, runsOf, sized, UNCOMPRESSED, ZSTD, zstdOf } from '../../testing/parquet.ts';
import { uint32 } from '../../testing/varint.ts';
import { ParquetFile } from './file.ts';

const MiB = 2 ** 20;

/** The length and the last byte of each value of a file's one column. */
async function endsIn(bytes: Uint8Array) {
  const file = await ParquetFile.open(sourceOf(bytes));
  const { leaves, rowGroups, rowCount } = file.footer;
  const ends: number[][] = [];
  for await (const { length, vectors } of file.read(rowGroups[0]!, leaves, rowsFrom(0, rowCount))) {
    const { offsets, bytes: values } = vectors.get(leaves[0]!)!;
    for (let i = 1; i <= length; i++) ends.push([offsets![i]! - offsets![i - 1]!, values![offsets![i]! - 1]!]);
  }
  return ends;
}

test('a page of 300 MiB is read, where it does not compress as a bomb does', async () => {
  // As a gzip member each, with a sixteenth that does not compress.
  const member = gzipSync(sized(Buffer.concat([randomBytes((4 * MiB) / 16), Buffer.alloc((4 * MiB * 15) / 16, 7)])));
  const page = { size: 75 * (4 + 4 * MiB), bytes: Buffer.alloc(75 * member.length, member) };
  expect(await endsIn(parquetOf(75, GZIP, [page], { type: BYTE_ARRAY }))).toEqual(Array(75).fill([4 * MiB, 7]));
});

test('one value of 100 MiB is read, however well it compresses', async () => {
  const page = { size: 4 + 100 * MiB, bytes: zstdOf(uint32(100 * MiB), 100 * MiB) };
  expect(await endsIn(parquetOf(1, ZSTD, [page], { type: BYTE_ARRAY }))).toEqual([[100 * MiB, 0]]);
});

test.each([
  ['the kernel', UNCOMPRESSED, (bytes: Buffer) => bytes],
  ['parquet-wasm', GZIP, gzipSync],
])("rows that repeat a dictionary's one long entry are read in parts by %s", async (_, codec, compress) => {
  // The short entries make the average one small, so all 600 MiB are asked for at once.
  const entries = Buffer.concat([sized(Buffer.alloc(MiB, 7)), ...Array(999).fill(sized(Buffer.of(9)))]);
  const codes = Buffer.concat([Buffer.of(8), runsOf([600, 0], [1, 1])]);
  const pageOf = (bytes: Buffer) => ({ size: bytes.length, bytes: compress(bytes) });
  const file = parquetOf(601, codec, [{ ...pageOf(entries), entries: 1000 }, pageOf(codes)], { type: BYTE_ARRAY });
  expect(await endsIn(file)).toEqual([...Array(600).fill([MiB, 7]), [1, 9]]);
});
