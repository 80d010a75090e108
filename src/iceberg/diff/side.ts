import type { FileScanTask } from '../scan/task.ts';
import { longAt, type Packed, type Sequences } from './packed.ts';

/** What became of a row. A pair's kind is marked on both of its rows. One that is set `aside` differs only as allowed. */
export const KIND = {
  open: 0,
  inserted: 1,
  updated: 2,
  deleted: 3,
  touched: 4,
  moved: 5,
  undecided: 6,
  aside: 7,
} as const;
export type Kind = Exclude<keyof typeof KIND, 'open'>;
export const KINDS: Kind[] = ['inserted', 'updated', 'deleted', 'touched', 'moved', 'undecided', 'aside'];
export const CHANGE_KINDS: Kind[] = ['inserted', 'updated', 'deleted'];

/** One batch of the rows of a row group that are live on one side and not, in that very place, on the other. */
export interface ScannedGroup {
  task: FileScanTask;
  group: number;
  firstPos: number;
  count: number;
  /** Their places in the group, or the first one's where the others follow it without a gap. */
  rows: Uint32Array | number;
  ids: Packed | undefined;
  sequences: Sequences | undefined;
  /** Where values pair the rows: the key, as itself if it is one integer and else as a fingerprint, and the whole row's. */
  keys: Packed | undefined;
  prints: Uint32Array | undefined;
  /** Between two tables, how many of the rows have a null in their key. */
  nullKeys: number;
}

export interface Segment extends ScannedGroup {
  /** The ordinal of its first row. */
  start: number;
  /** Its place in `Side.tasks`. */
  file: number;
}

/** One side's rows, numbered from 0 in file order. A row is its ordinal; values are read again when needed. */
export class Side {
  readonly segments: Segment[] = [];
  readonly tasks: FileScanTask[] = [];
  readonly count: number;
  readonly kinds: Uint8Array;
  #last = 0;

  constructor(groups: ScannedGroup[], kinds?: Uint8Array) {
    let start = 0;
    for (const group of groups) {
      if (this.tasks.at(-1) !== group.task) this.tasks.push(group.task);
      this.segments.push({ ...group, start, file: this.tasks.length - 1 });
      start += group.count;
    }
    this.count = start;
    this.kinds = kinds ?? new Uint8Array(start);
  }

  segmentOf(ordinal: number): Segment {
    const last = this.segments[this.#last]!;
    if (ordinal >= last.start && ordinal < last.start + last.count) return last;
    let low = 0;
    for (let high = this.segments.length - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.segments[middle]!.start <= ordinal) low = middle;
      else high = middle - 1;
    }
    this.#last = low;
    return this.segments[low]!;
  }

  rowId(ordinal: number): bigint | undefined {
    const { ids, start } = this.segmentOf(ordinal);
    return ids && longAt(ids, ordinal - start);
  }

  sequence(ordinal: number): number | undefined {
    const { sequences, start } = this.segmentOf(ordinal);
    return typeof sequences === 'object' ? sequences[ordinal - start] : sequences;
  }

  /** The row's place in its row group. */
  row(ordinal: number): number {
    const { rows, start } = this.segmentOf(ordinal);
    return typeof rows === 'number' ? rows + ordinal - start : rows[ordinal - start]!;
  }

  /** The ordinal after the last of the row's own row group. */
  groupEnd(ordinal: number): number {
    const { task, group } = this.segmentOf(ordinal);
    let next = this.#last + 1;
    while (this.segments[next]?.task === task && this.segments[next]!.group === group) next++;
    return this.segments[next]?.start ?? this.count;
  }

  position(ordinal: number): number {
    return this.segmentOf(ordinal).firstPos + this.row(ordinal);
  }

  /** The ordinal of the row at a position of a file, if the diff holds it. */
  find(path: string, position: number): number | undefined {
    for (const { task, firstPos, rows, count, start } of this.segments) {
      if (task.file.path !== path || position < firstPos) continue;
      const index = typeof rows === 'number' ? position - firstPos - rows : rows.indexOf(position - firstPos);
      if (index >= 0 && index < count) return start + index;
    }
    return undefined;
  }
}

/** The indexes from 0 to `count` that pass a test. */
export function indexesWhere(count: number, test: (index: number) => boolean): Uint32Array {
  let found = new Uint32Array(1024);
  let length = 0;
  for (let index = 0; index < count; index++) {
    if (!test(index)) continue;
    if (length === found.length) {
      const larger = new Uint32Array(Math.min(count, 2 * length));
      larger.set(found);
      found = larger;
    }
    found[length++] = index;
  }
  return found.slice(0, length);
}
