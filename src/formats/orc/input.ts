/** A stream's bytes. In a compressed file they lie in chunks, each of which is expanded only when it is reached. */
import { concatBytes } from '../../base/bytes.ts';
import { damaged } from '../../base/damage.ts';
import { allowanceFor } from '../allowance.ts';
import { inflater } from '../inflate.ts';
import { unlz4Block } from '../lz4.ts';
import { unsnappy } from '../snappy.ts';
import { unzstd } from '../zstd.ts';

export interface Compression {
  expand(chunk: Uint8Array, limit: number): Uint8Array;
  /** The most that a chunk holds. */
  blockSize: number;
}

/** In the order of `CompressionKind`. */
export const CODECS = ['NONE', 'ZLIB', 'SNAPPY', 'LZO', 'LZ4', 'ZSTD', 'BROTLI'];

const inflate = inflater();

export const EXPANDERS: Partial<Record<string, Compression['expand']>> = {
  ZLIB: (chunk, limit) => inflate([chunk], limit).slice(),
  SNAPPY: unsnappy,
  LZ4: unlz4Block,
  ZSTD: unzstd,
};

export const CHUNK_HEADER_BYTES = 3;

/** Of a footer, a row index or the stripes' statistics. */
const MOST_WHOLE_BYTES = 64 * 2 ** 20;

const ended = (): never => damaged('corrupt', 'a stream ends before its last value');

/** Streams that are read side by side each hold one expanded chunk, and a few stored bytes can make that 8 MiB. */
export class HeldChunks {
  readonly #mostBytes: number;
  #bytes = 0;

  constructor(storedBytes: number) {
    this.#mostBytes = allowanceFor(storedBytes);
  }

  change(bytes: number): void {
    if ((this.#bytes += bytes) > this.#mostBytes)
      damaged('too-large', `the streams of a stripe hold more than ${this.#mostBytes} bytes at once`);
  }
}

export class Input {
  readonly #stored: Uint8Array;
  readonly #compression: Compression | undefined;
  readonly #held: HeldChunks | undefined;
  #nextChunk = 0;
  #chunk: Uint8Array = new Uint8Array();
  #at = 0;

  constructor(stored: Uint8Array, compression: Compression | undefined, held?: HeldChunks) {
    this.#held = held;
    this.#stored = stored;
    this.#compression = compression;
  }

  byte(): number {
    while (this.#at === this.#chunk.length) if (!this.#advance()) ended();
    return this.#chunk[this.#at++]!;
  }

  /** A copy of the next bytes. */
  take(length: number): Uint8Array {
    const bytes = new Uint8Array(length);
    this.fill(bytes, length);
    return bytes;
  }

  /** Copies the next bytes to the start of `target`. */
  fill(target: Uint8Array, length: number): void {
    for (let done = 0; done < length; ) {
      if (this.#at === this.#chunk.length && !this.#advance()) ended();
      const part = this.#chunk.subarray(this.#at, this.#at + length - done);
      target.set(part, done);
      done += part.length;
      this.#at += part.length;
    }
  }

  /** Moves to a place in the first chunk. */
  seek(offset: number): this {
    if (offset > 0 && (!this.#advance() || offset > this.#chunk.length)) ended();
    this.#at = offset;
    return this;
  }

  whole(): Uint8Array {
    const parts: Uint8Array[] = [];
    for (let size = 0; this.#advance(); parts.push(this.#chunk))
      if ((size += this.#chunk.length) > MOST_WHOLE_BYTES)
        damaged('too-large', `a footer or an index holds more than ${MOST_WHOLE_BYTES} bytes`);
    return concatBytes(parts);
  }

  #advance(): boolean {
    const [stored, compression, at] = [this.#stored, this.#compression, this.#nextChunk];
    if (at >= stored.length) return false;
    this.#at = 0;
    if (!compression) {
      [this.#chunk, this.#nextChunk] = [stored, stored.length];
      return true;
    }
    const header = stored[at]! | (stored[at + 1]! << 8) | (stored[at + 2]! << 16);
    this.#nextChunk = at + CHUNK_HEADER_BYTES + (header >> 1);
    if (this.#nextChunk > stored.length) damaged('corrupt', 'a chunk runs past the end of its stream');
    const body = stored.subarray(at + CHUNK_HEADER_BYTES, this.#nextChunk);
    const isOriginal = header & 1;
    const chunk = isOriginal ? body : compression.expand(body, compression.blockSize);
    this.#held?.change(chunk.length - this.#chunk.length);
    this.#chunk = chunk;
    return true;
  }
}
