/**
 * Decodes one piece, in a decoding thread or in the thread that gives out the jobs. Each chunk goes to our own kernel
 * if that can read it, and the rest go to parquet-wasm together. The piece's allowance bounds them both:
 *
 * | What                                | At most           |
 * |-------------------------------------|-------------------|
 * | The pages, once decompressed        | The allowance     |
 * | The kernel's values, for one row    | The allowance     |
 * | The kernel's values, for more rows  | A quarter of it   |
 * | All of parquet-wasm's memory        | Twice as much     |
 *
 * Sound rows can outgrow this together, and `decode.ts` then asks for them in parts. Only a single row is refused.
 */
import { DamageError, damaged } from '../../base/damage.ts';
import { allowanceFor, Outgrown } from '../allowance.ts';
import { buffersOf, sizeOf } from '../vector.ts';
import { decodeFlat, isFlat } from './flat.ts';
import { checkedPages } from './pages.ts';
import type { Decoded, Piece } from './piece.ts';

export async function decodePiece(piece: Piece): Promise<Decoded> {
  try {
    const allowance = allowanceFor(piece.chunks.reduce((sum, { pages }) => sum + pages.length, 0));
    let [pageRoom, valueRoom] = [allowance, piece.picks.length > 1 ? allowance / 4 : allowance];
    const flat = piece.chunks.map((chunk) => {
      const pages = checkedPages(chunk);
      pageRoom -= pages.reduce((sum, { size }) => sum + size, 0);
      if (pageRoom < 0) damaged('too-large', `pages of ${chunk.column} hold more than ${allowance} bytes together`);
      if (!isFlat(chunk, pages)) return undefined;
      const vector = decodeFlat(chunk, pages, piece.picks, { pageRoom, valueRoom });
      valueRoom -= sizeOf(vector);
      return vector;
    });
    const chunks = piece.chunks.filter((_, i) => !flat[i]);
    const others =
      chunks.length > 0 ? await (await import('./parquet-wasm.ts')).decodeAny({ ...piece, chunks }, 2 * allowance) : [];
    return { vectors: flat.map((vector) => vector ?? others.shift()!) };
  } catch (error) {
    if (error instanceof Outgrown) return { isOutgrown: true };
    if (error instanceof DamageError) return { damage: error.damage, detail: error.message };
    throw error;
  }
}

/** The body of a decoding thread. A job that fails outright must take the thread down, so nothing is caught. */
export function answerInTurn(reply: (decoded: Decoded, transfer: ArrayBuffer[]) => void) {
  let turn = Promise.resolve();
  return (job: Piece): Promise<void> =>
    (turn = turn.then(async () => {
      const decoded = await decodePiece(job);
      reply(decoded, 'vectors' in decoded ? buffersOf({ length: 0, children: decoded.vectors }) : []);
    }));
}
