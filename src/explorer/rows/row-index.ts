/**
 * Finds the nth matching row of a scan, reading no further than that takes. It keeps how many rows match in each file
 * and row group that it has counted, and steps over those that lie before the offset. Without a filter, most files'
 * counts come from the manifests, so a jump to the last row opens few files. A file that fails counts as empty, and is
 * listed in `failures`.
 */
import { Cache } from '../../base/cache.ts';
import { isAbort, type Problem, problemOf } from '../../base/problem.ts';
import { concatRows } from '../../base/sorted.ts';
import { Work } from '../../base/work.ts';
import { slicesOf } from '../../iceberg/read/batch.ts';
import { RowReader } from '../../iceberg/read/reader.ts';
import type { TaskReader } from '../../iceberg/read/task-reader.ts';
import type { TaskList } from '../../iceberg/scan/task-list.ts';
import { disputedRows } from '../../iceberg/spec/bookkeeping.ts';
import { isDeletionVector } from '../../iceberg/spec/manifest.ts';
import type { Snapshot } from '../../iceberg/spec/metadata.ts';
import type { Field } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import type { ReadCost } from '../budget.ts';
import { scanCost } from './scan.ts';

// The matching rows of the groups near the page in sight.
const selections = new Cache<Uint32Array>(64 * 2 ** 20, ({ byteLength }) => byteLength + 256);
let indexCount = 0;

// With this many files lost and none read, the data is not there, and a million more requests would not find it.
const MOST_LOST_FILES = 100;

export class RowIndex {
  readonly tasks: TaskList;
  readonly cost: ReadCost;
  readonly notices: Problem[] = [];
  readonly #id = indexCount++;
  /** Each file's matching rows; NaN until that is known. */
  readonly #counts: Float64Array;
  /** For a file that has been opened, the matching rows in each row group that has been counted, from the first on. */
  readonly #groupCounts = new Map<number, number[]>();
  readonly #problems = new Map<number, Problem>();
  #lostFiles = 0;
  #isDistrusting = false;
  readonly #reader: RowReader;

  constructor(tasks: TaskList, snapshot: Snapshot | undefined) {
    const { table, filter } = tasks.plan;
    this.tasks = tasks;
    this.#counts = new Float64Array(tasks.length).fill(Number.NaN);
    let stored = 0;
    for (let i = 0; !filter && i < tasks.length; i++) {
      const outline = tasks.outline(i);
      this.#counts[i] = recordedCount(outline);
      stored += outline.recordCount;
    }
    if (disputedRows(snapshot, stored) !== undefined) this.#counts.fill(Number.NaN);
    this.cost = scanCost(tasks);
    // It outlives each page's question, so a cancel takes effect between batches.
    this.#reader = new RowReader(table, new Work({ onNotice: (notice) => this.notices.push(notice) }));
  }

  /** The rows known so far, and the files that are still to be counted. */
  get known(): { rows: number; uncounted: ReadCost } {
    let rows = 0;
    const uncounted = { files: 0, bytes: 0 };
    for (let i = 0; i < this.#counts.length; i++) {
      const count = this.#counts[i]!;
      if (Number.isNaN(count)) {
        uncounted.files++;
        uncounted.bytes += this.tasks.outline(i).fileSizeInBytes;
      } else rows += count;
    }
    for (const [i, counts] of this.#groupCounts) if (Number.isNaN(this.#counts[i])) rows += sum(counts);
    return { rows, uncounted };
  }

  /** Whether no file can be read: each has failed, or so many have that the rest are not tried. */
  get isUnreadable(): boolean {
    const { size } = this.#problems;
    return (
      size === this.#groupCounts.size &&
      (this.#lostFiles >= MOST_LOST_FILES || (size > 0 && size === this.tasks.length))
    );
  }

  /** In the order of their files. */
  get failures(): Problem[] {
    return [...this.#problems].sort(([a], [b]) => a - b).map(([, problem]) => problem);
  }

  async rows(offset: number, limit: number, fields: Field[], work: Work): Promise<Value[][]> {
    const rows: Value[][] = [];
    let skip = offset;
    for (let i = 0; i < this.#counts.length && rows.length < limit && !this.isUnreadable; i++) {
      if (this.#counts[i]! <= skip) {
        skip -= this.#counts[i]!;
        continue;
      }
      const before = { skip, length: rows.length };
      await this.#eachGroup(i, work, async (reader, group, counted) => {
        const matches =
          counted !== undefined && counted <= skip ? undefined : await this.#matches(i, reader, group, work);
        const count = matches?.length ?? counted!;
        const shown = matches?.subarray(skip, skip + limit - rows.length) ?? new Uint32Array();
        for await (const batch of reader.read(group, fields, shown))
          for (const slice of slicesOf(batch)) rows.push(...slice);
        skip = Math.max(0, skip - count);
        return { count, stop: rows.length >= limit };
      });
      if (this.#problems.has(i)) [skip, rows.length] = [before.skip, before.length];
    }
    return rows;
  }

  async countAll(work: Work): Promise<void> {
    for (let i = 0; i < this.#counts.length && !this.isUnreadable; i++) {
      if (!Number.isNaN(this.#counts[i])) continue;
      await this.#eachGroup(i, work, async (reader, group, counted) => ({
        count: counted ?? (await this.#matches(i, reader, group, work)).length,
        stop: false,
      }));
    }
  }

  async #eachGroup(
    index: number,
    work: Work,
    visit: (
      reader: TaskReader,
      group: number,
      counted: number | undefined,
    ) => Promise<{ count: number; stop: boolean }>,
  ): Promise<void> {
    const groupCounts = this.#groupCounts.get(index) ?? [];
    this.#groupCounts.set(index, groupCounts);
    work.progress('files', index, this.tasks.length);
    try {
      const reader = await this.#reader.open(this.tasks.at(index));
      if (reader.rowCount !== reader.task.file.recordCount) this.#distrustCounts(index);
      for (const group of reader.groups.keys()) {
        await work.pause();
        const { count, stop } = await visit(reader, group, groupCounts[group]);
        groupCounts[group] = count;
        if (stop) break;
      }
      if (groupCounts.length === reader.groups.length) this.#counts[index] = sum(groupCounts);
    } catch (error) {
      if (isAbort(error)) throw error;
      const problem = problemOf(error);
      // Refusing a format costs no request, and files in another may follow.
      if (problem.code !== 'file-format-unsupported') this.#lostFiles++;
      this.#problems.set(index, problem);
      this.#counts[index] = 0;
    }
  }

  /** A writer that miscounts one file miscounts others, so each is then counted from its own footer. */
  #distrustCounts(index: number): void {
    this.#counts[index] = Number.NaN;
    if (this.#isDistrusting) return;
    this.#isDistrusting = true;
    for (const i of this.#counts.keys()) if (!this.#groupCounts.has(i)) this.#counts[i] = Number.NaN;
  }

  async #matches(index: number, reader: TaskReader, group: number, work: Work): Promise<Uint32Array> {
    const key = `${this.#id} ${index} ${group}`;
    const { filter } = this.tasks.plan;
    const parts: Uint32Array[] = [];
    // Only a finished selection is shared: one under way would fail when its own page is cancelled.
    for await (const rows of selections.has(key) ? [] : reader.select(group, { filter })) {
      parts.push(rows);
      await work.pause();
    }
    return selections.get(key, async () => concatRows(parts));
  }
}

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

/** A deletion vector's record count is exact; other deletes overlap and dangle, and must be read. */
function recordedCount({ recordCount, format, deletes }: ReturnType<TaskList['outline']>): number {
  const count = recordCount - sum(deletes.map((file) => file.recordCount));
  return deletes.every(isDeletionVector) && count >= 0 && format !== 'PUFFIN' ? count : Number.NaN;
}
