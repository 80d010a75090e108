import { brotliCompressSync, constants, deflateRawSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import * as orc from '../../src/testing/orc.ts';
import {
  BOOLEAN,
  BROTLI,
  BYTE_ARRAY,
  DELTA_BYTE_ARRAY,
  DELTA_LENGTH_BYTE_ARRAY,
  FIXED_LEN_BYTE_ARRAY,
  GZIP,
  LZ4_RAW,
  OPTIONAL,
  parquetOf,
  REPEATED,
  runsOf,
  SNAPPY,
  sized,
  UNCOMPRESSED,
  ZSTD,
  zstdOf,
} from '../../src/testing/parquet.ts';
import { uint32, varint } from '../../src/testing/varint.ts';

const MiB = 2 ** 20;
const ZEROS = Buffer.alloc(8 * MiB);
const repeated = (bytes: Buffer, times: number) => Buffer.alloc(bytes.length * times, bytes);

/** Each of these two holds 8 GiB of zeros. */
export const gzipBomb = () => repeated(gzipSync(ZEROS), 1024);
export const deflateBomb = () =>
  Buffer.concat([repeated(deflateRawSync(ZEROS, { finishFlush: constants.Z_FULL_FLUSH }), 1024), Buffer.of(3, 0)]);

/** A zip whose one file is the deflate bomb, and is said to be of `size` bytes. */
export function zipBomb(name: string, size: number): Buffer {
  const zip = Buffer.from(zipSync({ [name]: deflateBomb() }, { level: 0 }));
  // The method and the size, in the local header and in the directory.
  for (const at of [8, zip.lastIndexOf('PK\x01\x02') + 10]) {
    zip.writeUint16LE(8, at);
    zip.writeUint32LE(size, at + 14);
  }
  return zip;
}

const MOST = 2 ** 31 - 1;
const TEXT = { type: BYTE_ARRAY };
const LIST = { type: 'list', 'element-id': 2, 'element-required': false, element: 'int' };
const NOTHING = Buffer.alloc(0);

const gzipped = (bytes: Buffer) => ({ size: bytes.length, bytes: gzipSync(bytes) });
const zstdZeros = (size: number, head = NOTHING) => ({ size, bytes: zstdOf(head, size - head.length) });
/** A page that takes every row from a dictionary's first entry. */
const firstEntry = (rows: number) => Buffer.from([0, ...varint(2 * rows)]);
/** DELTA_BINARY_PACKED: `count` zeros, in one block whose deltas take no bits. */
const deltaZeros = (count: number) => Buffer.from([...varint(2 ** 31), 1, ...varint(count), 0, 0, 0]);
/** One row of `items` zeros, and then a row of one. */
const longList = (items: number) =>
  Buffer.concat([sized(runsOf([1, 0], [items - 1, 1], [1, 0])), sized(runsOf([items + 1, 1])), firstEntry(items + 1)]);

/** Small data files that would fill memory, each with the Iceberg type of its one column and the cause that is given. */
export const PARQUET_BOMBS: [what: string, type: unknown, cause: RegExp, make: () => Buffer][] = [
  [
    'pages that declare 4 GiB',
    'int',
    /past the limit/,
    () => {
      const page = { size: MOST, bytes: Buffer.alloc(4) };
      return parquetOf(2, GZIP, [{ ...page, entries: 1 }, page]);
    },
  ],
  [
    'a gzip page of 8 GiB that declares 12 bytes',
    'int',
    /more bytes than it declares/,
    () => parquetOf(2, GZIP, [{ size: 12, bytes: gzipBomb() }]),
  ],
  [
    'a gzip page of 8 GiB that declares 8 MiB',
    'int',
    /too large for memory/,
    () => parquetOf(2, GZIP, [{ size: 8 * MiB, bytes: gzipBomb() }]),
  ],
  [
    'a gzip page of 8 GiB that declares 250 MiB',
    'int',
    /too large for memory/,
    () => parquetOf(2, GZIP, [{ size: 250 * MiB, bytes: gzipBomb() }]),
  ],
  [
    'a Brotli page of 1 GiB that declares 1 MiB',
    'int',
    /too large for memory/,
    () => {
      const bytes = brotliCompressSync(Buffer.alloc(1024 * MiB), { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });
      return parquetOf(2, BROTLI, [{ size: MiB, bytes }]);
    },
  ],
  [
    'a Snappy block that declares 2 GiB in a page of 8 bytes',
    'int',
    /does not decompress/,
    () => parquetOf(2, SNAPPY, [{ size: 8, bytes: Buffer.from([...varint(MOST - 8), 0, 0]) }]),
  ],
  [
    'an LZ4 page of 2 bytes that declares 2 GiB',
    'int',
    /past the limit/,
    () => parquetOf(2, LZ4_RAW, [{ size: MOST, bytes: Buffer.of(0x10, 0) }]),
  ],
  ['a Zstandard page that does hold 2 GiB', 'int', /past the limit/, () => parquetOf(2, ZSTD, [zstdZeros(MOST)])],
  [
    'a Zstandard page of 250 MiB whose string overruns it',
    'string',
    /malformed/,
    () => parquetOf(2, ZSTD, [zstdZeros(250 * MiB, uint32(MOST))], TEXT),
  ],
  [
    'a Zstandard page of 250 MiB without its levels',
    LIST,
    /repetition levels/,
    () => parquetOf(2, ZSTD, [zstdZeros(250 * MiB)], { repetition: REPEATED }),
  ],
  [
    'a dictionary of a billion booleans',
    'boolean',
    /past the limit/,
    () =>
      parquetOf(
        2,
        ZSTD,
        [
          { ...zstdZeros(128 * MiB), entries: 2 ** 30 },
          { size: 2, bytes: zstdOf(firstEntry(2), 0) },
        ],
        { type: BOOLEAN },
      ),
  ],
  [
    'a dictionary that declares 500 million strings',
    'string',
    /malformed/,
    () =>
      parquetOf(
        2,
        ZSTD,
        [
          { ...zstdZeros(64 * MiB), entries: 5e8 },
          { size: 2, bytes: zstdOf(firstEntry(2), 0) },
        ],
        TEXT,
      ),
  ],
  [
    'a gzip dictionary that declares 500 million entries',
    'int',
    /too large for memory/,
    () => parquetOf(2, GZIP, [{ ...gzipped(Buffer.alloc(4)), entries: 5e8 }, gzipped(firstEntry(2))]),
  ],
  [
    'a null of a gigabyte',
    'binary',
    /past the limit/,
    () =>
      parquetOf(2, UNCOMPRESSED, [{ bytes: sized(runsOf([2, 0])) }], {
        type: FIXED_LEN_BYTE_ARRAY,
        width: 1e9,
        repetition: OPTIONAL,
      }),
  ],
  [
    'deltas that declare 500 million lengths',
    'string',
    /too large for memory/,
    () => parquetOf(2, UNCOMPRESSED, [{ bytes: deltaZeros(5e8), encoding: DELTA_LENGTH_BYTE_ARRAY }], TEXT),
  ],
  [
    'deltas that declare 400 million prefixes',
    'string',
    /too large for memory/,
    () => parquetOf(2, UNCOMPRESSED, [{ bytes: repeated(deltaZeros(4e8), 2), encoding: DELTA_BYTE_ARRAY }], TEXT),
  ],
  [
    'a list of 2 billion items',
    LIST,
    /too large for memory/,
    () =>
      parquetOf(
        2,
        UNCOMPRESSED,
        [
          { bytes: Buffer.alloc(4), entries: 1 },
          { bytes: longList(2e9), values: 2e9 + 1 },
        ],
        { repetition: REPEATED },
      ),
  ],
  [
    'a list that repeats a string of 1 MiB 8,000 times',
    { ...LIST, element: 'string' },
    /too large for memory/,
    () =>
      parquetOf(
        2,
        GZIP,
        [
          { ...gzipped(sized(Buffer.alloc(MiB))), entries: 1 },
          { ...gzipped(longList(8000)), values: 8001 },
        ],
        { ...TEXT, repetition: REPEATED },
      ),
  ],
  [
    'a Zstandard page of 2 GiB that declares 100 MiB',
    LIST,
    /does not decompress/,
    () => parquetOf(2, ZSTD, [{ ...zstdZeros(MOST), size: 100 * MiB }], { repetition: REPEATED }),
  ],
  [
    'a list of 2 billion items in a page of 120 MiB',
    LIST,
    /too large for memory/,
    () =>
      parquetOf(
        2,
        ZSTD,
        [
          { ...zstdZeros(4), entries: 1 },
          { ...zstdZeros(120 * MiB, longList(2e9)), values: 2e9 + 1 },
        ],
        { repetition: REPEATED },
      ),
  ],
  [
    'a list of 2 billion items after 9,999 short ones',
    LIST,
    /too large for memory/,
    () => {
      const values = 9999 + 2e9;
      const levels = [runsOf([10_000, 0], [2e9 - 1, 1]), runsOf([values, 1])].map(sized);
      const page = { bytes: Buffer.concat([...levels, firstEntry(values)]), values };
      return parquetOf(10_000, UNCOMPRESSED, [{ bytes: Buffer.alloc(4), entries: 1 }, page], { repetition: REPEATED });
    },
  ],
];

const fullChunk = () => orc.zlibChunk(ZEROS);
const zlibLiteral = (value: number) => orc.zlibChunk(Buffer.from(orc.literal(value)));
const WIDE = Array.from({ length: 300 }, (_, i) => i + 2);

export const ORC_BOMBS: typeof PARQUET_BOMBS = [
  [
    'a string of 2 GB',
    'string',
    /past the limit/,
    () =>
      orc.orcFile({
        isZlib: true,
        types: [[[1, orc.STRING]]],
        rows: 1,
        streams: [
          [orc.LENGTH, zlibLiteral(2e9)],
          [orc.DATA, repeated(fullChunk(), 256)],
        ],
      }),
  ],
  [
    'a list of 2 billion items',
    LIST,
    /past the limit/,
    () => orc.orcFile({ types: [orc.listOf(2), [[1, orc.INT]]], rows: 1, streams: [[orc.LENGTH, orc.literal(2e9)]] }),
  ],
  [
    'a dictionary of 500 MiB whose one string is too long',
    'string',
    /past the limit/,
    () =>
      orc.orcFile({
        isZlib: true,
        types: [[[1, orc.STRING]]],
        rows: 1,
        encoding: [
          [1, 1],
          [2, 1],
        ],
        streams: [
          [orc.LENGTH, zlibLiteral(500 * MiB)],
          [orc.DICTIONARY_DATA, repeated(fullChunk(), 63)],
          [orc.DATA, zlibLiteral(0)],
        ],
      }),
  ],
  [
    '300 streams that each open with a chunk of 8 MiB',
    { type: 'struct', fields: WIDE.map((id) => ({ id, name: `f${id}`, required: false, type: 'int' })) },
    /past the limit/,
    () => {
      const chunk = fullChunk();
      const struct = WIDE.flatMap(
        (column): orc.Fields => [
          [2, column],
          [3, `f${column}`],
        ],
      );
      return orc.orcFile({
        isZlib: true,
        types: [[[1, orc.STRUCT], ...struct], ...WIDE.map((): orc.Fields => [[1, orc.INT]])],
        rows: 4,
        streams: WIDE.map((column) => [orc.DATA, chunk, column]),
      });
    },
  ],
  [
    'a row index of 56 million positions',
    'int',
    /ends before its last value/,
    () => {
      const entry = orc.zlibChunk(orc.message([1, orc.message([1, Buffer.alloc(1e6)])]));
      // So many rows are read a part at a time, which takes the index.
      return orc.orcFile({
        isZlib: true,
        rows: 1e8,
        footer: [[8, 1e8 / 50]],
        streams: [[orc.ROW_INDEX, repeated(entry, 56)]],
      });
    },
  ],
  [
    'types with 6 million attributes, and a stray one',
    'int',
    /do not form a schema/,
    () => {
      const pairs = Buffer.alloc(8 * 2e5, Buffer.of(0x3a, 6, 0x0a, 4, 0, 0, 0, 0));
      for (let i = 0; i < 2e5; i++) pairs.write(i.toString(36), 8 * i + 4);
      const columns = WIDE.slice(0, 30).map((column) => column - 1);
      const root = orc.message(
        [1, orc.STRUCT],
        ...columns.flatMap(
          (column): orc.Fields => [
            [2, column],
            [3, 'f'],
          ],
        ),
      );
      const types = [orc.zlibChunk(orc.message([4, root])), repeated(orc.zlibChunk(orc.message([4, pairs])), 31)];
      return orc.ending(NOTHING, Buffer.concat(types), orc.ZLIB);
    },
  ],
];
