/**
 * Gets a piece decoded: a large one by the pool of threads, and a small one on the spot. `decoder.ts` does the work
 * either way, and answers with plain data, since an error's class does not survive the way back from a thread.
 */
import { damaged } from '../../base/damage.ts';
import { Pool, type StartThread } from '../../base/pool.ts';
import type { Vector } from '../vector.ts';
import { decodePiece } from './decoder.ts';
import type { Decoded, Piece } from './piece.ts';

export type StartDecodingThread = StartThread<Piece, Decoded>;

/** Less is decoded in about the time that it takes to send to a thread. */
const THREADED = { bytes: 2 ** 16, values: 50_000 };
/** The thread that uses the results cannot keep up with more than this. */
const MOST_THREADS = 4;

/** Of a piece that has outgrown its allowance. */
const PARTS = 8;

let pool: Pool<Piece, Decoded> | undefined;

/** Lets pages be decoded beside the caller's thread. */
export function decodeInThreads(start: StartDecodingThread, cores: number): void {
  pool = cores > 1 ? new Pool(start, Math.min(MOST_THREADS, cores - 1), decodePiece) : undefined;
}

/**
 * The wanted rows in order, as structs with a child for each chunk: all at once, unless they outgrow the piece's
 * allowance. Only a `DamageError` from here is the file's fault.
 */
export async function* decode(piece: Piece): AsyncGenerator<Vector> {
  const { chunks, picks } = piece;
  const bytes = chunks.reduce((sum, { pages }) => sum + pages.length, 0);
  const isLarge = bytes >= THREADED.bytes || picks.length * chunks.length >= THREADED.values;
  const decoded = await (pool && isLarge ? pool.run(piece) : decodePiece(piece));
  if ('damage' in decoded) damaged(decoded.damage, decoded.detail);
  if ('vectors' in decoded) return yield { length: picks.length, children: decoded.vectors };
  // The first row goes alone, so that a page which no row can get past is refused at the second try.
  for (let at = 0, count = 1; at < picks.length; at += count, count = Math.ceil(picks.length / PARTS))
    yield* decode({ ...piece, picks: picks.slice(at, at + count) });
}
