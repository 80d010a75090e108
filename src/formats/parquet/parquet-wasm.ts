/** Decodes pages of any codec, encoding and nesting. It is heavy, so it is imported on first use. */
import * as bindings from 'parquet-wasm-glue';
import { damaged } from '../../base/damage.ts';
import { isExhaustion, messageOf } from '../../base/problem.ts';
import { Outgrown } from '../allowance.ts';
import { take, type Vector } from '../vector.ts';
import { vectorsOf } from './arrow.ts';
import { Instance } from './instance.ts';
import { miniFile } from './mini-file.ts';
import type { Piece } from './piece.ts';
import { unpacked } from './zstd-pages.ts';

/** WebAssembly memory never shrinks, so an instance that grew past this is let go. */
const KEPT_BYTES = 128 * 2 ** 20;

const instance = new Instance(bindings);

export async function decodeAny({ chunks, rows, picks }: Piece, mostBytes: number): Promise<Vector[]> {
  const offset = picks[0]!;
  const limit = picks.at(-1)! + 1 - offset;
  const file = miniFile(unpacked(chunks), rows);
  const stream = await instance.run(() => {
    try {
      const decoded = bindings.readParquet(file, { offset, limit, batchSize: limit }).intoIPCStream();
      if (instance.memory!.buffer.byteLength > KEPT_BYTES) instance.retire();
      return decoded;
    } catch (error) {
      // A trap leaks stack and heap until sound files fail too.
      const trapped = error instanceof WebAssembly.RuntimeError;
      const isSpent = trapped || isExhaustion(error);
      if (isSpent || error instanceof RangeError) instance.retire();
      // A failed allocation traps just as a malformed page does.
      if (trapped && picks.length > 1) throw new Outgrown();
      if (isSpent) damaged('corrupt', 'a page is malformed, or too large for memory');
      // The codecs' own messages are cut out of this build, or mean nothing to a user.
      const message = messageOf(error);
      return damaged('corrupt', message.includes('External: ') ? 'a page does not decompress' : message);
    }
  }, mostBytes);
  const vectors = vectorsOf(stream, limit);
  if (limit === picks.length) return vectors;
  const slots = picks.map((row) => row - offset);
  return vectors.map((vector) => take(vector, slots));
}
