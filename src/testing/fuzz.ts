import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DamageError } from '../base/damage.ts';
import { ProblemError } from '../base/problem.ts';

/** How long each fuzzer runs from a fresh seed. Without it, each makes a few runs from a fixed one. */
const SECONDS = Number(process.env.BERGSCOPE_FUZZ ?? 0);

/**
 * Declares a fuzzer. `check` says whether the parser took the input. Both answers must come up, since input that is
 * always refused at its first byte tests nothing.
 */
export function fuzz<T>(
  name: string,
  runs: number,
  input: fc.Arbitrary<T>,
  check: (value: T) => boolean | Promise<boolean>,
): void {
  test(name, { timeout: 600_000 + 2000 * SECONDS }, async () => {
    const seen = { taken: 0, refused: 0 };
    const property = fc.asyncProperty(input, async (value) => {
      seen[(await check(value)) ? 'taken' : 'refused']++;
    });
    if (SECONDS === 0) await fc.assert(property, { seed: 1, numRuns: runs });
    for (const end = Date.now() + 1000 * SECONDS; Date.now() < end; ) await fc.assert(property, { numRuns: runs });
    if (SECONDS > 0) process.stdout.write(`${name}: ${seen.taken} taken, ${seen.refused} refused\n`);
    expect(Math.min(seen.taken, seen.refused), JSON.stringify(seen)).toBeGreaterThan(runs / 50);
  });
}

/** What a decoder gives, or undefined if it refuses. Any other error is a fault in the decoder. */
export function unlessRefused<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof DamageError) return undefined;
    throw error;
  }
}

/**
 * What a reader gives, or undefined if it refuses with a problem. An error of the language's own is a fault in the
 * reader, also where it has been given a file's name on its way out.
 */
export async function unlessNamed<T>(reading: Promise<T> | (() => T)): Promise<T | undefined> {
  try {
    return await (typeof reading === 'function' ? reading() : reading);
  } catch (error) {
    if (!(error instanceof ProblemError) || /^(internal|out-of-memory)$/.test(error.problem.code)) throw error;
    if (error.cause instanceof TypeError || error.cause instanceof RangeError) throw error.cause;
    return undefined;
  }
}

/** What another implementation gives, or undefined if it fails in any way. */
export function unlessFailed<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch {
    return undefined;
  }
}

export interface Edit<Unit> {
  /** Where, as a share of the length. */
  place: number;
  remove: number;
  insert: readonly Unit[];
}

/** A number to choose by, modulo however many things there are. */
export const pick = fc.noBias(fc.nat(9999));

const place = fc.noBias(fc.nat(2 ** 20 - 1)).map((at) => at / 2 ** 20);

/** Up to three edits that put in `pieces`, and sometimes none. */
export function editsOf<Unit>(pieces: fc.Arbitrary<readonly Unit[]>): fc.Arbitrary<Edit<Unit>[]> {
  const overwrite = fc.tuple(place, pieces).map(([at, insert]) => ({ place: at, remove: insert.length, insert }));
  const splice = fc.record({ place, remove: fc.nat(4), insert: fc.oneof(pieces, fc.constant([])) });
  const cut = place.map((at) => ({ place: at, remove: Number.POSITIVE_INFINITY, insert: [] }));
  const edit = fc.oneof({ arbitrary: overwrite, weight: 10 }, { arbitrary: splice, weight: 4 }, cut);
  return fc.array(edit, { maxLength: 3 });
}

export function applyEdits<Unit>(original: Iterable<Unit>, edits: Edit<Unit>[]): Unit[] {
  const units = [...original];
  for (const edit of edits) units.splice(Math.floor(edit.place * units.length), edit.remove, ...edit.insert);
  return units;
}

// The largest and the negative lengths, as varints and in four bytes.
const EDGES = ['00', '01', '7f', '80', 'ff', 'ffff', 'ffffff7f', 'fbffffff', 'feffffff0f', 'ffffffffffffffffff01'];

export const byteEdits = editsOf<number>(
  fc.oneof(
    fc.noBias(fc.nat(255)).map((byte) => [byte]),
    fc.nat(16).map((byte) => [byte]),
    fc.constantFrom(...EDGES.map((hex) => [...Buffer.from(hex, 'hex')])),
  ),
);

export const editBytes = (bytes: Uint8Array, edits: Edit<number>[]): Uint8Array =>
  Uint8Array.from(applyEdits(bytes, edits));

/** Edits that put in one of `pieces`, for a text that is split into characters or words. */
export const textEdits = (pieces: string[]): fc.Arbitrary<Edit<string>[]> =>
  editsOf(fc.noBias(fc.constantFrom(...pieces)).map((piece) => [piece]));

export const littleEndian = (value: number, size: number): number[] =>
  Array.from({ length: size }, (_, i) => Math.floor(value / 256 ** i) % 256);
