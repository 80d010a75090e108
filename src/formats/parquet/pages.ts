/**
 * A column chunk is a row of pages, each a Thrift header and then a body: at most one dictionary, and then data pages
 * of version 1 or 2. This reads the headers, and checks what can be checked before a body is decompressed.
 */
import { crc32 } from '../../base/bytes.ts';
import { damaged } from '../../base/damage.ts';
import type { PieceChunk } from './piece.ts';
import { type Encoded, encode, readStruct, type Struct } from './thrift.ts';

// From parquet.thrift's enums.
export const PAGE = { data: 0, dictionary: 2, dataV2: 3 } as const;
export const ENCODING = { plain: 0, plainDictionary: 2, rle: 3, rleDictionary: 8 } as const;

const CODEC_HEADER_BYTES = 1024;

export interface PageHeader {
  type: number;
  /** Of its body, once decompressed and as stored. */
  size: number;
  storedSize: number;
  crc: number | undefined;
  /** Nulls included; a dictionary's entries. */
  valueCount: number;
  encoding: number | undefined;
  definitionEncoding: number | undefined;
  repetitionEncoding: number | undefined;
  /** Version 2 puts its levels first, and never compresses them. Version 1 has 0 for both. */
  repetitionBytes: number;
  definitionBytes: number;
  isCompressed: boolean;
}

export interface Page extends PageHeader {
  headerBytes: Uint8Array;
  body: Uint8Array;
}

export const isDataPage = ({ type }: PageHeader): boolean => type === PAGE.data || type === PAGE.dataV2;

export function readPageHeader(bytes: Uint8Array, at: number): { header: PageHeader; end: number } {
  const { struct, end } = readStruct(bytes, at);
  const type = struct.count(1, 'page type');
  const isV2 = type === PAGE.dataV2;
  const own: Struct = struct.struct(isV2 ? 8 : type === PAGE.dictionary ? 7 : 5);
  const header: PageHeader = {
    type,
    size: struct.count(2, 'page size'),
    storedSize: struct.count(3, 'page size'),
    crc: struct.number(4),
    valueCount: own.has(1) ? own.count(1, 'value count') : 0,
    encoding: own.number(isV2 ? 4 : 2),
    definitionEncoding: isV2 ? ENCODING.rle : own.number(3),
    repetitionEncoding: isV2 ? ENCODING.rle : own.number(4),
    repetitionBytes: isV2 ? own.count(6, 'length of levels') : 0,
    definitionBytes: isV2 ? own.count(5, 'length of levels') : 0,
    isCompressed: !isV2 || own.flag(7) !== false,
  };
  if (header.repetitionBytes + header.definitionBytes > Math.min(header.size, header.storedSize))
    damaged('corrupt', "a page's levels overrun it");
  return { header, end };
}

export function* pagesOf(chunk: Uint8Array, column = 'a column'): Generator<Page> {
  for (let at = 0; at < chunk.length; ) {
    const { header, end } = readPageHeader(chunk, at);
    const headerBytes = chunk.subarray(at, end);
    at = end + header.storedSize;
    if (at > chunk.length) damaged('corrupt', `a page of ${column} overruns its column chunk`);
    yield Object.assign(header, { headerBytes, body: chunk.subarray(end, at) });
  }
}

/** How a page header begins. */
export const headerStart = (type: number, size: number, storedSize: number): Record<number, Encoded> => ({
  1: encode.i32(type),
  2: encode.i32(size),
  3: encode.i32(storedSize),
});

/** Most codecs have no checksum of their own, so without this a flipped bit would come out as a wrong value. */
export function checkPage({ size, crc, body }: Page, column: string): void {
  // No codec adds this much.
  if (body.length > 2 * size + CODEC_HEADER_BYTES)
    damaged('corrupt', `a page of ${column} holds more bytes than it declares`);
  if (crc !== undefined && crc >>> 0 !== crc32(body)) damaged('corrupt', `a page of ${column} fails its checksum`);
}

export function checkedPages({ pages: bytes, column, valueCount }: PieceChunk): Page[] {
  const pages = [...pagesOf(bytes, column)];
  let values = 0;
  for (const page of pages) {
    checkPage(page, column);
    if (isDataPage(page)) values += page.valueCount;
  }
  if (values !== (valueCount ?? values)) damaged('corrupt', `${column} holds ${values} of ${valueCount} values`);
  return pages;
}
