/**
 * The rows around a diff's changes, on one side. Those in the changed files are sampled and counted. Files that did not
 * change are known only by what their manifests say.
 */
import { concatRows, rowsFrom, rowsWhere, spread, without } from '../../base/sorted.ts';
import type { Vector } from '../../formats/vector.ts';
import { KIND } from '../diff/side.ts';
import { liveRows, readCompared } from '../diff/source.ts';
import type { Version } from '../diff/versions.ts';
import { columnOf, packColumns } from '../read/packing.ts';
import { RowReader } from '../read/reader.ts';
import { planScan } from '../scan/plan.ts';
import type { FileScanTask } from '../scan/task.ts';
import type { Filter } from '../sql/filter.ts';
import type { ChangedRows } from './changed-rows.ts';

const SAMPLE = { rows: 6000, cells: 400_000, files: 40, largeFiles: 3, runs: 4, smallRows: 300_000 };
/** With more rows than this in the changed files, they are not counted. */
const MOST_ROWS = 20_000_000;

export class Surroundings {
  readonly tasks: FileScanTask[];
  readonly isCountable: boolean;
  readonly #rows: ChangedRows;
  readonly #side: Version;
  readonly #stored: number;

  constructor(rows: ChangedRows, side: Version) {
    this.#rows = rows;
    this.#side = side;
    this.tasks = rows.diff.plan.files.changed.flatMap((change) => change[side] ?? []);
    this.#stored = this.tasks.reduce((sum, { file }) => sum + file.recordCount, 0);
    this.isCountable = this.#stored <= MOST_ROWS;
  }

  /** Live rows of the changed files that are no change. In large files they come in a few runs, so that few pages are read. */
  async sample(): Promise<Vector[]> {
    const { diff, work } = this.#rows;
    const { fields, sources } = diff.plan;
    const [source, side] = [sources[this.#side], diff[this.#side]];
    const changes = new Map<FileScanTask, number>();
    for (const { task, start, count } of side.segments) {
      let own = changes.get(task) ?? 0;
      for (let ordinal = start; ordinal < start + count; ordinal++) if (side.kinds[ordinal]! <= KIND.deleted) own++;
      changes.set(task, own);
    }
    const mixed = this.tasks.filter((task) => task.file.recordCount > (changes.get(task) ?? 0));
    const isSmall = this.#stored <= SAMPLE.smallRows;
    const tasks = spread(mixed.length, isSmall ? SAMPLE.files : SAMPLE.largeFiles).map((i) => mixed[i]!);
    const share = Math.ceil(Math.min(SAMPLE.rows, SAMPLE.cells / fields.length) / tasks.length);
    const reader = new RowReader(source.table, work);
    const parts = tasks.map(async (task, nth) => {
      const file = await reader.open(task);
      const vectors: Vector[] = [];
      const groups = isSmall ? [...file.groups.keys()] : [nth % file.groups.length];
      for (const group of groups) {
        const changed = side.segments
          .filter((segment) => segment.task === task && segment.group === group)
          .map(({ start, count, rows }) =>
            rowsWhere(
              typeof rows === 'number' ? rowsFrom(rows, count) : rows,
              (i) => side.kinds[start + i]! <= KIND.deleted,
            ),
          );
        const others = without(await file.selected(group), concatRows(changed));
        const run = isSmall ? 1 : Math.ceil(share / SAMPLE.runs);
        const starts = spread(Math.ceil(others.length / run), Math.ceil(share / groups.length / run));
        const chosen = concatRows(starts.map((at) => others.subarray(at * run, (at + 1) * run)));
        if (chosen.length > 0)
          for await (const { columns, rows } of readCompared(source, file, group, fields, chosen))
            vectors.push(packColumns(fields, columns, rows.length));
      }
      return vectors;
    });
    return (await Promise.all(parts)).flat();
  }

  /** For each predicate, the live rows of the changed files that match it. */
  async count(filters: Filter[]): Promise<number[]> {
    const { diff, work } = this.#rows;
    const fields = [...new Set(filters.flatMap((filter) => filter.fields))];
    const counts = filters.map(() => 0);
    if (filters.length === 0) return counts;
    for await (const { length, children } of liveRows(diff.plan.sources[this.#side], this.tasks, fields, work)) {
      for (const [i, filter] of filters.entries()) {
        const test = filter.rowTest(
          filter.fields.map((field) => columnOf(field.type, children![fields.indexOf(field)]!)),
        );
        for (let slot = 0; slot < length; slot++) if (test(slot)) counts[i]!++;
      }
    }
    return counts;
  }

  /** The files that did not change and may hold a match. Between two tables they are never looked at, and it is undefined. */
  async unchanged(where: string): Promise<FileScanTask[] | undefined> {
    const { diff, work } = this.#rows;
    const { table, range, files, differences } = diff.plan;
    if (files.unchanged === 0) return [];
    if (differences) return undefined;
    const plan = await planScan(
      table,
      this.#side === 'before' ? range.from : range.to,
      this.#rows.compile(where),
      work,
    );
    const changed = new Set(this.tasks.map(({ file }) => file.path));
    return [...plan.tasks()].filter(({ file }) => !changed.has(file.path));
  }
}
