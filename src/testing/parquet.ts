/** Parquet files laid out by hand, so that their headers can lie. */
import { encode } from '../formats/parquet/thrift.ts';
import { uint32, varint } from './varint.ts';

const { i32, i64, list, struct, text } = encode;

// From parquet.thrift's enums.
export const [UNCOMPRESSED, SNAPPY, GZIP, BROTLI, ZSTD, LZ4_RAW] = [0, 1, 2, 4, 6, 7];
export const [PLAIN, RLE, DELTA_LENGTH_BYTE_ARRAY, DELTA_BYTE_ARRAY, RLE_DICTIONARY] = [0, 3, 6, 7, 8];
export const [BOOLEAN, INT32, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY] = [0, 1, 6, 7];
export const [REQUIRED, OPTIONAL, REPEATED] = [0, 1, 2];

export interface Page {
  bytes: Uint8Array;
  /** As its header declares; by default its length. */
  size?: number;
  /** For a dictionary page. */
  entries?: number;
  /** For a data page; by default one for each row of the file, by the dictionary if there is one. */
  values?: number;
  encoding?: number;
}

export interface Column {
  type?: number;
  width?: number;
  repetition?: number;
}

/** A file of one column, with field id 1. Its footer gives the pages' stored size as their decompressed one. */
export function parquetOf(rows: number, codec: number, pages: Page[], column: Column = {}): Buffer {
  const { type = INT32, width, repetition = REQUIRED } = column;
  const usual = pages[0]?.entries === undefined ? PLAIN : RLE_DICTIONARY;
  const chunk = Buffer.concat(
    pages.flatMap(({ bytes, size = bytes.length, entries, values = rows, encoding = usual }) => {
      const own =
        entries === undefined
          ? { 1: i32(0), 5: struct({ 1: i32(values), 2: i32(encoding), 3: i32(RLE), 4: i32(RLE) }) }
          : { 1: i32(2), 7: struct({ 1: i32(entries), 2: i32(PLAIN) }) };
      return [Buffer.from(struct({ ...own, 2: i32(size), 3: i32(bytes.length) }).bytes), bytes];
    }),
  );
  const schema = list([
    struct({ 4: text('root'), 5: i32(1) }),
    struct({ 1: i32(type), 2: width === undefined ? width : i32(width), 3: i32(repetition), 4: text('x'), 9: i32(1) }),
  ]);
  const count = pages.reduce((sum, { entries, values = rows }) => sum + (entries === undefined ? values : 0), 0);
  const meta = struct({ 4: i32(codec), 5: i64(count), 6: i64(chunk.length), 7: i64(chunk.length), 9: i64(4) });
  const footer = Buffer.from(
    struct({ 2: schema, 4: list([struct({ 1: list([struct({ 3: meta })]), 3: i64(rows) })]) }).bytes,
  );
  return Buffer.concat([Buffer.from('PAR1'), chunk, footer, uint32(footer.length), Buffer.from('PAR1')]);
}

/** Bytes after their length, as a plain string is stored, and a version 1 page's levels. */
export const sized = (bytes: Uint8Array): Buffer => Buffer.concat([uint32(bytes.length), bytes]);

/** Runs of one repeated value, of 1 to 8 bits, in the RLE and bit-packing hybrid. */
export const runsOf = (...runs: [length: number, value: number][]): Buffer =>
  Buffer.from(runs.flatMap(([length, value]) => [...varint(2 * length), value]));

/** A Zstandard frame of some bytes and then zeros, by RFC 8878: a raw block, and blocks that repeat one byte. */
export function zstdOf(head: Uint8Array, zeros: number): Buffer {
  const header = (type: number, size: number) => uint32(8 * size + type).subarray(0, 3);
  const parts = [Buffer.from('28b52ffd0038', 'hex'), header(0, head.length), head];
  for (let left = zeros; left > 0; left -= 2 ** 17) parts.push(header(2, Math.min(left, 2 ** 17)), Buffer.of(0));
  return Buffer.concat([...parts, header(1, 0)]);
}
