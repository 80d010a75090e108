import type { Diff } from './diff.ts';
import { longAt } from './packed.ts';
import { PrintIndex } from './print-index.ts';
import { VERSIONS, type Version } from './versions.ts';

/** Rows of one side that share their id or key with another of that side. */
export interface Duplicates {
  side: Version;
  rows: number;
  /** How many ids or keys they have between them. */
  identities: number;
  /** The ordinal of one row for each of the first few. */
  examples: number[];
}

const EXAMPLES = 5;

export function duplicatesOf(diff: Diff): Duplicates[] {
  return VERSIONS.flatMap((side, place) => {
    // An identity is ambiguous if either side repeats it, so a side's list also holds rows that are alone.
    const ordinals = Uint32Array.from(diff.duplicates[place]!).sort();
    const index = new PrintIndex(ordinals.length);
    const [counts, firsts] = [new Uint32Array(ordinals.length), new Uint32Array(ordinals.length)];
    const long = new BigInt64Array(2);
    const longWords = new Uint32Array(long.buffer);
    for (const ordinal of ordinals) {
      const { keys, ids, start } = diff[side].segmentOf(ordinal);
      if (keys?.width !== 16) long[0] = longAt((keys ?? ids)!, ordinal - start);
      const number = keys?.width === 16 ? index.add(keys.words, ordinal - start) : index.add(longWords, 0);
      if (counts[number]!++ === 0) firsts[number] = ordinal;
    }
    const found: Duplicates = { side, rows: 0, identities: 0, examples: [] };
    for (const [number, count] of counts.entries()) {
      if (count < 2) continue;
      found.rows += count;
      if (found.identities++ < EXAMPLES) found.examples.push(firsts[number]!);
    }
    return found.rows > 0 ? found : [];
  });
}
