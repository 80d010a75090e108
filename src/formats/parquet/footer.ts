/**
 * Parquet's `FileMetaData` as plain data; the numbers are the member ids in parquet.thrift. A false bound would drop
 * rows that match, so a chunk's bounds are kept only where its type and its writer make their order certain.
 */
import type { ByteRange } from '../../base/bytes.ts';
import { damaged } from '../../base/damage.ts';
import { type ParquetNode, type ParquetSchema, parseParquetSchema } from './schema.ts';
import { readStruct, type Struct } from './thrift.ts';

// In the order of parquet.thrift's enums.
export const CODECS = ['UNCOMPRESSED', 'SNAPPY', 'GZIP', 'LZO', 'BROTLI', 'LZ4', 'ZSTD', 'LZ4_RAW'];
const ENCODINGS = [
  'PLAIN',
  'GROUP_VAR_INT',
  'PLAIN_DICTIONARY',
  'RLE',
  'BIT_PACKED',
  'DELTA_BINARY_PACKED',
  'DELTA_LENGTH_BYTE_ARRAY',
  'DELTA_BYTE_ARRAY',
  'RLE_DICTIONARY',
  'BYTE_STREAM_SPLIT',
];

/** A list of a row group's rows takes four bytes for each. */
const GROUP_ROWS = 2 ** 28;

export interface ColumnChunk extends ByteRange {
  codec: string;
  encodings: string[];
  /** Nulls included. */
  valueCount: number;
  uncompressedBytes: number;
  nullCount: number | undefined;
  /** Plain-encoded, and present only where they follow the order of the column's type. */
  min: Uint8Array | undefined;
  max: Uint8Array | undefined;
  hasBloomFilter: boolean;
  hasPageIndex: boolean;
  /** Where the list of its pages lies. */
  offsetIndex: ByteRange | undefined;
}

export interface RowGroup {
  /** The position in the file of its first row. */
  firstPos: number;
  rowCount: number;
  /** One for each leaf of the schema. */
  chunks: ColumnChunk[];
}

export interface ParquetFooter extends ParquetSchema {
  rowCount: number;
  rowGroups: RowGroup[];
  createdBy: string | undefined;
  keyValues: [key: string, value: string][];
  /** Encrypted columns behind a readable footer; there are then no row groups here. */
  encrypted: boolean;
}

export function parseFooter(bytes: Uint8Array): ParquetFooter {
  const { struct } = readStruct(bytes);
  const schema = parseParquetSchema(struct.structs(2));
  const createdBy = struct.text(6);
  const encrypted = struct.has(8);
  const orders = struct.structs(7);
  const trust = schema.leaves.map((leaf, i) => boundsTrust(leaf, orders[i]?.has(1) ?? false, createdBy ?? ''));
  let rowCount = 0;
  const rowGroups = (encrypted ? [] : struct.structs(4)).map((group): RowGroup => {
    const chunks = group.structs(1);
    if (chunks.length !== schema.leaves.length) damaged('corrupt', 'a row group does not match the schema');
    const rows = group.count(3, 'row count');
    if (rows > GROUP_ROWS) damaged('too-large', `a row group has more than ${GROUP_ROWS} rows`);
    const firstPos = rowCount;
    rowCount += rows;
    return { firstPos, rowCount: rows, chunks: chunks.map((chunk, i) => parseChunk(chunk, trust[i]!)) };
  });
  const keyValues = struct.structs(5).map((pair): [string, string] => [pair.text(1) ?? '', pair.text(2) ?? '']);
  return { ...schema, rowCount, rowGroups, createdBy, keyValues, encrypted };
}

/** Which of a chunk's two pairs of bounds can be believed. */
interface BoundsTrust {
  current: boolean;
  /** The deprecated pair was always compared as signed. */
  deprecated: boolean;
}

function boundsTrust({ physical, annotation }: ParquetNode, typeOrdered: boolean, createdBy: string): BoundsTrust {
  const isBytes = physical === 'BYTE_ARRAY' || physical === 'FIXED_LEN_BYTE_ARRAY';
  const kind = annotation?.kind;
  const unordered = physical === 'INT96' || kind === 'INTERVAL' || kind === 'GEOMETRY' || kind === 'GEOGRAPHY';
  // Before version 4, parquet-cpp compared the bytes of decimals wrongly.
  const misordered = isBytes && kind === 'DECIMAL' && /^parquet-cpp\S* version [0-3]\./.test(createdBy);
  if (unordered || misordered) return { current: false, deprecated: false };
  const signed = !isBytes && !(annotation?.kind === 'INT' && !annotation.signed);
  return { current: typeOrdered || signed, deprecated: signed };
}

function parseChunk(chunk: Struct, trust: BoundsTrust): ColumnChunk {
  if (chunk.text(1)) damaged('foreign', 'its columns lie in other files');
  const meta = chunk.struct(3);
  const dataOffset = meta.count(9, 'page offset');
  // Some writers put 0 for an absent dictionary, or for the data page of an empty chunk.
  const dictionaryOffset = meta.number(11) ?? 0;
  const dictionaryFirst = dictionaryOffset > 0 && (dictionaryOffset < dataOffset || dataOffset === 0);
  const statistics = meta.struct(12);
  const bound = (current: number, deprecated: number) =>
    (trust.current ? statistics.bytes(current) : undefined) ??
    (trust.deprecated ? statistics.bytes(deprecated) : undefined);
  const nullCount = statistics.number(3) ?? -1;
  const codec = meta.count(4, 'codec');
  const [indexOffset, indexLength] = [chunk.number(4) ?? 0, chunk.number(5) ?? 0];
  return {
    offset: dictionaryFirst ? dictionaryOffset : dataOffset,
    length: meta.count(7, 'chunk size'),
    codec: CODECS[codec] ?? String(codec),
    encodings: meta.list(2).map((code) => (typeof code === 'number' ? (ENCODINGS[code] ?? String(code)) : '?')),
    valueCount: meta.count(5, 'value count'),
    uncompressedBytes: meta.count(6, 'chunk size'),
    nullCount: nullCount < 0 ? undefined : nullCount,
    min: bound(6, 2),
    max: bound(5, 1),
    hasBloomFilter: meta.has(14),
    hasPageIndex: chunk.has(6),
    offsetIndex: indexOffset > 0 && indexLength > 0 ? { offset: indexOffset, length: indexLength } : undefined,
  };
}
