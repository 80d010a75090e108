import { viewOf } from '../base/bytes.ts';
import { damaged, withinBounds } from '../base/damage.ts';

const MAGIC = 0x184d2204;
const HAS_BLOCK_CHECKSUMS = 0x10;
const HAS_CONTENT_SIZE = 0x08;
const HAS_DICTIONARY = 0x01;
const STORED_BLOCK = 0x8000_0000;
/** Each further byte of a match's length adds at most this much. */
const BEST_RATIO = 255;

/** One LZ4 frame that states its content size, as Puffin requires. */
export function unlz4(frame: Uint8Array, limit: number): Uint8Array {
  return withinBounds('an LZ4 frame', () => expandFrame(frame, limit));
}

/** One LZ4 block with no frame, and so no stated size. */
export function unlz4Block(block: Uint8Array, limit: number): Uint8Array {
  const output = new Uint8Array(Math.min(limit, BEST_RATIO * block.length));
  return withinBounds('an LZ4 block', () => output.subarray(0, expandBlock(block, output, 0)));
}

function expandFrame(frame: Uint8Array, limit: number): Uint8Array {
  const view = viewOf(frame);
  const flags = view.getUint8(4);
  if (view.getUint32(0, true) !== MAGIC || !(flags & HAS_CONTENT_SIZE) || flags & HAS_DICTIONARY)
    damaged('corrupt', 'expected an LZ4 frame with its content size');
  const size = Number(view.getBigUint64(6, true));
  if (size > limit) damaged('too-large', `more than ${limit} bytes once decompressed`);
  const output = new Uint8Array(size);
  let written = 0;
  let at = 15;
  for (let header = view.getUint32(at, true); header !== 0; header = view.getUint32(at, true)) {
    const block = frame.subarray(at + 4, at + 4 + (header & ~STORED_BLOCK));
    at += 4 + block.length + (flags & HAS_BLOCK_CHECKSUMS ? 4 : 0);
    if (header & STORED_BLOCK) {
      output.set(block, written);
      written += block.length;
    } else {
      written = expandBlock(block, output, written);
    }
  }
  return written === size ? output : damaged('corrupt', 'an LZ4 frame is not of its stated size');
}

function expandBlock(block: Uint8Array, output: Uint8Array, start: number): number {
  const view = viewOf(block);
  let written = start;
  let at = 0;
  const length = (nibble: number) => {
    let total = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; total += more) more = view.getUint8(at++);
    return total;
  };
  while (at < block.length) {
    const token = view.getUint8(at++);
    const literals = length(token >> 4);
    if (at + literals > block.length) damaged('corrupt', 'an LZ4 literal is out of range');
    output.set(block.subarray(at, at + literals), written);
    at += literals;
    written += literals;
    if (at >= block.length) break;
    const distance = view.getUint16(at, true);
    at += 2;
    const end = written + length(token & 15) + 4;
    if (distance === 0 || distance > written || end > output.length) damaged('corrupt', 'an LZ4 match is out of range');
    for (; written < end; written++) output[written] = output[written - distance]!;
  }
  return written;
}
