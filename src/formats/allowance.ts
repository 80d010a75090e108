/**
 * How much memory some stored bytes may cost. A few bytes of Parquet or ORC can stand for gigabytes: in a codec, in a
 * run, in a count of deltas or of dictionary entries, or in one long entry that many rows repeat. Every size that a file
 * declares can be false, so the allowance follows from the one that cannot, which is the bytes that were fetched.
 */
import { LIMITS } from '../base/limits.ts';

const LEAST_BYTES = 256 * 2 ** 20;
/** Real pages that are larger than that hold long texts or blobs, which seldom compress this well. */
const MOST_RATIO = 32;

export const allowanceFor = (storedBytes: number): number =>
  Math.min(LIMITS.pageBytes, Math.max(LEAST_BYTES, MOST_RATIO * storedBytes));

/** Thrown by a decoder that has too many rows for its memory. They are then asked for a few at a time. */
export class Outgrown extends Error {}
