import { concatBytes, startsWithBytes } from '../../base/bytes.ts';
import { withUnzstd } from '../zstd.ts';
import { headerStart, pagesOf } from './pages.ts';
import type { PieceChunk } from './piece.ts';
import { encode } from './thrift.ts';

/** These are copied three times on their way. More is left to parquet-wasm, which holds only one page at a time. */
const MOST_BYTES = 64 * 2 ** 20;

/** Takes the Zstandard off as many chunks as fit, since parquet-wasm is slow at it. */
export function unpacked(chunks: PieceChunk[]): PieceChunk[] {
  let room = MOST_BYTES;
  return chunks.map((chunk) => {
    const pages = chunk.codec === 'ZSTD' ? withoutZstd(chunk.pages, room) : undefined;
    room -= pages?.length ?? 0;
    return pages ? { ...chunk, codec: 'UNCOMPRESSED', pages } : chunk;
  });
}

const startOf = (type: number, size: number, storedSize: number) =>
  encode.struct(headerStart(type, size, storedSize)).bytes.slice(0, -1);

/** Zstandard pages as uncompressed ones, or undefined where they are better left as they are. */
export function withoutZstd(pages: Uint8Array, mostBytes = MOST_BYTES): Uint8Array | undefined {
  const parts: Uint8Array[] = [];
  let total = 0;
  for (const { type, size, headerBytes, body, isCompressed, repetitionBytes, definitionBytes } of pagesOf(pages)) {
    const start = startOf(type, size, body.length);
    total += size;
    if (total > mostBytes || !startsWithBytes(headerBytes, start)) return undefined;
    if (!isCompressed) {
      parts.push(headerBytes, body);
      continue;
    }
    const levels = repetitionBytes + definitionBytes;
    parts.push(
      Uint8Array.from(startOf(type, size, size)),
      headerBytes.subarray(start.length),
      body.subarray(0, levels),
    );
    if (size > levels) parts.push(withUnzstd(body.subarray(levels), size - levels, (bytes) => bytes.slice()));
  }
  return concatBytes(parts);
}
