/**
 * Drives the hash join in `join.as.ts`. Keys are copied into the WebAssembly memory a batch at a time, so no
 * row becomes a JavaScript object. A large join takes several passes over the keys, each for one partition of them,
 * which bounds its memory.
 */
import type { Work } from '../../base/work.ts';
import compile from './join.as.ts?compile';
import type { Packed } from './packed.ts';

/** The keys of `count` rows whose ordinals run from `start`. */
export interface KeyRun {
  start: number;
  count: number;
  keys: Packed;
}

export interface JoinSide {
  runs: KeyRun[];
  /** By ordinal; a row takes part only where this is 0. */
  skip: Uint8Array;
}

export interface JoinOptions {
  onPair(before: number, after: number): void;
  /** If given, rows whose key occurs twice on a side go here. If not, they pair off as multisets do. */
  onAmbiguous?(side: 0 | 1, ordinal: number): void;
  partitionRows?: number;
}

/** Where a kernel takes the keys of some rows, and which of them to skip. */
export interface Inboxes {
  memory: WebAssembly.Memory;
  keysInbox: WebAssembly.Global;
  skipInbox: WebAssembly.Global;
}

interface Kernel extends Inboxes {
  entries: WebAssembly.Global;
  entryCount: WebAssembly.Global;
  begin(partition: number, partitions: number, keys: number): void;
  add(side: number, firstOrdinal: number, count: number, width: number, base: bigint): number;
  pair(unique: boolean): void;
}

// These must equal the constants in the `.as.ts` kernels.
const INBOX_ROWS = 16384;
const AMBIGUOUS = -2;

/** Rows of both sides in one partition, which holds the kernel's memory to about 250 MB. */
const PARTITION_ROWS = 4_000_000;

/** Pairs rows with equal keys, one partition of the keys at a time. */
export async function join(sides: [JoinSide, JoinSide], options: JoinOptions, work: Work): Promise<void> {
  const total = sides.flatMap(({ runs }) => runs).reduce((sum, { count }) => sum + count, 0);
  if (total === 0) return;
  // A new instance each time, since a WebAssembly memory never shrinks.
  const kernel = (await WebAssembly.instantiate(await compile())).exports as unknown as Kernel;
  const partitions = Math.ceil(total / (options.partitionRows ?? PARTITION_ROWS));
  let capacity = partitions === 1 ? total : Math.ceil(total / partitions);
  for (let partition = 0; partition < partitions; ) {
    kernel.begin(partition, partitions, capacity);
    const beforeCount = await add(kernel, 0, sides[0], work);
    const count = beforeCount === undefined ? undefined : await add(kernel, 1, sides[1], work);
    if (beforeCount === undefined || count === undefined) {
      capacity = Math.ceil(capacity * 1.25);
      continue;
    }
    kernel.pair(options.onAmbiguous !== undefined);
    const entries = new Int32Array(kernel.memory.buffer, kernel.entries.value, 2 * count);
    for (let i = 0; i < count; i++) {
      const outcome = entries[2 * i + 1]!;
      if (outcome === AMBIGUOUS) options.onAmbiguous?.(i < beforeCount ? 0 : 1, entries[2 * i]!);
      else if (outcome >= 0 && i >= beforeCount) options.onPair(outcome, entries[2 * i]!);
    }
    partition++;
    if (partitions > 1) work.progress('rows', Math.round((total * partition) / partitions), total);
  }
}

/** The kernel's number of entries afterwards, or undefined if the partition has more keys than it made room for. */
async function add(kernel: Kernel, index: 0 | 1, side: JoinSide, work: Work): Promise<number | undefined> {
  const isAdded = await sendRuns(kernel, side, work, (...rows) => kernel.add(index, ...rows));
  return isAdded ? kernel.entryCount.value : undefined;
}

/** Fills the inboxes with a side's rows, and calls `take` each time, until it returns 0. */
export async function sendRuns(
  kernel: Inboxes,
  { runs, skip }: JoinSide,
  work: Work,
  take: (firstOrdinal: number, count: number, width: number, base: bigint) => number,
): Promise<boolean> {
  for (const { start, count, keys } of runs) {
    await work.pause();
    for (let from = 0; from < count; from += INBOX_ROWS) {
      const to = Math.min(count, from + INBOX_ROWS);
      const { buffer } = kernel.memory;
      new Uint8Array(buffer, kernel.skipInbox.value).set(skip.subarray(start + from, start + to));
      const words = keys.width / 4;
      if (keys.width !== 0)
        new Uint32Array(buffer, kernel.keysInbox.value).set(keys.words.subarray(from * words, to * words));
      const base = keys.width === 0 ? keys.base + BigInt(from) : keys.width === 4 ? keys.base : 0n;
      if (!take(start + from, to - from, keys.width, base)) return false;
    }
  }
  return true;
}
