/**
 * Fetches the values of a diff's rows, from only the pages that hold them. Rows that are asked for in their stored
 * order stream through. Rows in another order, as on the old side of a MERGE, are gathered a large window at a time:
 * each window may touch every page, so the fewer there are the better.
 */
import { countBelow, rowsFrom, rowsWhere } from '../../base/sorted.ts';
import { collect, inTurn } from '../../base/streams.ts';
import type { Work } from '../../base/work.ts';
import { concat, sizeOf, take, type Vector } from '../../formats/vector.ts';
import { BATCH_BYTES, zipVectors } from '../../formats/zip-vectors.ts';
import { sliceRows } from '../read/batch.ts';
import { columnOf, pack, packColumns, structOf } from '../read/packing.ts';
import { RowReader } from '../read/reader.ts';
import { readAheadShare } from '../read/scan.ts';
import type { Field } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import { type Diff, NO_ROW } from './diff.ts';
import type { Side } from './side.ts';
import { readCompared } from './source.ts';

/** One entry with its values. */
export interface RowPair {
  entry: number;
  before: Value[] | undefined;
  after: Value[] | undefined;
}

/** Entries with their rows, each side packed as one struct that is null where the side has no row. */
export interface PairBatch {
  entries: Uint32Array;
  before: Vector;
  after: Vector;
}

/** So many rows in their stored order are worth reading by themselves. */
const STREAMED_ROWS = 2 ** 14;
/** So many are handed on at once, to be used while the next are decoded. */
const ENOUGH_ROWS = 1024;
const WINDOW = { rows: 2 ** 22, bytes: 256 * 2 ** 20 };

export class ValueReader {
  readonly #diff: Diff;
  readonly #fields: Field[];
  readonly #work: Work;
  readonly #windowBytes: number;

  constructor(diff: Diff, work: Work, fields: Field[] = diff.plan.fields, windowBytes = WINDOW.bytes) {
    this.#diff = diff;
    this.#fields = fields;
    this.#work = work;
    this.#windowBytes = windowBytes;
  }

  /** The entries in their order. */
  async *batches(entries: Uint32Array): AsyncGenerator<PairBatch> {
    const diff = this.#diff;
    const [old, current] = [new Int32Array(entries.length), new Int32Array(entries.length)];
    for (let i = 0; i < entries.length; i++) {
      old[i] = diff.beforeOf(entries[i]!);
      current[i] = diff.afterOf(entries[i]!);
    }
    let done = 0;
    const sides = [this.stream(diff.before, old), this.stream(diff.after, current)];
    for await (const { length, children } of zipVectors(sides, entries.length, { enoughRows: ENOUGH_ROWS }))
      yield { entries: entries.subarray(done, (done += length)), before: children![0]!, after: children![1]! };
  }

  async *pairs(entries: Uint32Array): AsyncGenerator<RowPair[]> {
    for await (const batch of this.batches(entries)) yield* pairsOf(this.#fields, batch);
  }

  async pair(entry: number): Promise<RowPair> {
    return (await collect(this.pairs(Uint32Array.of(entry))))[0]![0]!;
  }

  async rows(side: Side, ordinals: number[]): Promise<Value[][]> {
    return (await collect(this.stream(side, Int32Array.from(ordinals)))).flatMap((vector) => {
      const { get } = columnOf(structOf(this.#fields), vector);
      return Array.from({ length: vector.length }, (_, slot) => get(slot) as Value[]);
    });
  }

  /** The rows of one side in any order, and a null for each NO_ROW. */
  async *stream(side: Side, ordinals: Int32Array): AsyncGenerator<Vector> {
    let windowRows = WINDOW.rows;
    for (let from = 0; from < ordinals.length; ) {
      let end = ascendingEnd(ordinals, from);
      if (end === ordinals.length || end - from >= STREAMED_ROWS) {
        yield* this.#withNulls(side, ordinals.subarray(from, (from = end)));
        continue;
      }
      while (end < Math.min(ordinals.length, from + windowRows)) {
        const next = ascendingEnd(ordinals, end);
        if (next - end >= STREAMED_ROWS) break;
        end = next;
      }
      const window = ordinals.subarray(from, Math.min(end, from + windowRows));
      const fitting = yield* this.#gathered(side, window);
      if (fitting === window.length) from += fitting;
      else windowRows = Math.ceil(0.9 * fitting);
    }
  }

  /** Yields a whole window, or nothing if it is too large. Returns how many rows fit. */
  async *#gathered(side: Side, ordinals: Int32Array): AsyncGenerator<Vector, number> {
    const { sorted, slots } = sortedWithSlots(ordinals);
    const fields = this.#fields.map((): Vector[] => []);
    let [rows, bytes] = [0, 0];
    for await (const vector of this.#ascending(side, sorted)) {
      for (const [i, child] of vector.children!.entries()) fields[i]!.push(child);
      rows += vector.length;
      bytes += sizeOf(vector);
      if (bytes > this.#windowBytes && rows < sorted.length) return rows;
    }
    // A field at a time, so that the window is never held twice.
    const all = { length: rows, children: fields.map((parts) => concat(parts.splice(0))) };
    const step = Math.ceil((rows * BATCH_BYTES) / 4 / (bytes + rows));
    for (let at = 0; at < slots.length; at += step) {
      await this.#work.pause();
      yield take(all, slots.subarray(at, at + step));
    }
    return ordinals.length;
  }

  async *#withNulls(side: Side, ordinals: Int32Array): AsyncGenerator<Vector> {
    if (!ordinals.includes(NO_ROW)) return yield* this.#ascending(side, ordinals);
    const most = Math.ceil(BATCH_BYTES / 32 / (this.#fields.length + 1));
    let at = 0;
    for await (const vector of this.#ascending(
      side,
      ordinals.filter((ordinal) => ordinal !== NO_ROW),
    )) {
      for (let used = 0; used < vector.length; ) {
        const slots = new Int32Array(Math.min(most, ordinals.length - at));
        let count = 0;
        while (count < slots.length && used < vector.length) slots[count++] = ordinals[at++] === NO_ROW ? -1 : used++;
        yield take(vector, slots.subarray(0, count));
      }
    }
    const none = pack(structOf(this.#fields), []);
    for (; at < ordinals.length; at += most) yield take(none, ordinals.subarray(at, at + most));
  }

  #ascending(side: Side, ordinals: Int32Array): AsyncGenerator<Vector> {
    const source = this.#diff.plan.sources[side === this.#diff.before ? 'before' : 'after'];
    const [reader, fields] = [new RowReader(source.table, this.#work), this.#fields];
    return inTurn(
      byGroup(side, ordinals),
      ({ task }) => readAheadShare(task.file, fields),
      async function* ({ task, group, rows }) {
        // The rows are known to be live, so the deletes need not be read again.
        const file = await reader.open({ file: task.file, deletes: [] });
        for await (const batch of readCompared(source, file, group, fields, rows))
          yield packColumns(fields, batch.columns, batch.rows.length);
      },
    );
  }
}

/** The pairs of a batch whose slots pass a test. */
export function pairsWhere(batch: PairBatch, test: (slot: number) => boolean): PairBatch {
  const { entries, before, after } = batch;
  const slots = rowsWhere(rowsFrom(0, entries.length), test);
  if (slots.length === entries.length) return batch;
  return { entries: slots.map((slot) => entries[slot]!), before: take(before, slots), after: take(after, slots) };
}

/** A batch's entries with their values, a few at a time. */
export function* pairsOf(fields: Field[], { entries, before, after }: PairBatch): Generator<RowPair[]> {
  const [old, current] = [before, after].map((side) => columnOf(structOf(fields), side).get);
  const size = sliceRows(2 * fields.length);
  for (let from = 0; from < entries.length; from += size)
    yield Array.from(entries.subarray(from, from + size), (entry, i) => ({
      entry,
      before: (old!(from + i) as Value[] | null) ?? undefined,
      after: (current!(from + i) as Value[] | null) ?? undefined,
    }));
}

/** Where the rows from `from` on stop ascending. */
function ascendingEnd(ordinals: Int32Array, from: number): number {
  let end = from;
  for (let last = NO_ROW; end < ordinals.length && (ordinals[end] === NO_ROW || ordinals[end]! > last); end++)
    last = Math.max(last, ordinals[end]!);
  return end;
}

/** The distinct ordinals, ascending, and the place of each of `ordinals` among them. */
function sortedWithSlots(ordinals: Int32Array): { sorted: Int32Array; slots: Int32Array } {
  const keys = new Float64Array(ordinals.length);
  for (let i = 0; i < keys.length; i++) keys[i] = (ordinals[i]! + 1) * WINDOW.rows + i;
  const [sorted, slots] = [new Int32Array(keys.length), new Int32Array(keys.length)];
  let count = 0;
  for (const key of keys.sort()) {
    const ordinal = Math.floor(key / WINDOW.rows) - 1;
    if (ordinal !== NO_ROW && ordinal !== sorted[count - 1]) sorted[count++] = ordinal;
    slots[key % WINDOW.rows] = count - 1;
  }
  return { sorted: sorted.subarray(0, count), slots };
}

/** Ascending ordinals, as places in the row groups that hold them. */
function* byGroup(side: Side, ordinals: Int32Array) {
  for (let done = 0; done < ordinals.length; ) {
    const { task, group } = side.segmentOf(ordinals[done]!);
    const own = ordinals.subarray(done, (done = countBelow(ordinals, side.groupEnd(ordinals[done]!))));
    const rows = new Uint32Array(own.length);
    for (let i = 0; i < rows.length; i++) rows[i] = side.row(own[i]!);
    yield { task, group, rows };
  }
}
