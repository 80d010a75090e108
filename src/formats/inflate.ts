import { damaged } from '../base/damage.ts';
import instantiate from './inflate.as.ts?instantiate';

// Not DecompressionStream: Chromium's refuses the trailing bytes that PyIceberg writes, and is slow on small blocks.

interface Kernel {
  memory: WebAssembly.Memory;
  heap: WebAssembly.Global;
  reserve(end: number): number;
  inflate(length: number, first: number, limit: number): number;
}

// As in inflate.as.ts.
const TOO_LARGE = -2;

/** A WebAssembly memory never shrinks, so an instance that has grown past this is not used again. */
const KEPT_BYTES = 64 * 2 ** 20;

/** Inflates raw DEFLATE streams, and joins what they hold. Its next call overwrites the result. */
export type Inflater = (streams: readonly Uint8Array[], limit: number) => Uint8Array;

/** Each has a memory of its own, so that one caller does not overwrite what another still holds. */
export function inflater(): Inflater {
  let kept: Kernel | undefined;
  return (streams, limit) => {
    const tooLarge = () => damaged('too-large', `more than ${limit} bytes once decompressed`);
    const longest = streams.reduce((most, { length }) => Math.max(most, length), 0);
    // The kernel's addresses are 31 bits.
    if (longest + limit >= 2 ** 31 - 2 ** 20) tooLarge();
    const kernel = kept ?? (instantiate() as unknown as Kernel);
    kept = undefined;
    const inbox: number = kernel.heap.value;
    const first = inbox + longest;
    kernel.reserve(first);
    let memory = new Uint8Array(kernel.memory.buffer);
    let end = first;
    for (const stream of streams) {
      memory.set(stream, inbox);
      end = kernel.inflate(stream.length, end, first + limit);
      if (end === TOO_LARGE) tooLarge();
      if (end < 0) damaged('corrupt', 'a block does not inflate');
      // Growing detaches the old view.
      if (memory.length === 0) memory = new Uint8Array(kernel.memory.buffer);
    }
    if (memory.length <= KEPT_BYTES) kept = kernel;
    return memory.subarray(first, end);
  };
}

export const inflateAll = inflater();
