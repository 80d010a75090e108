/**
 * The first rows of a table in the order of one column. Files are visited by their bounds, the most promising first,
 * and only that column is read. The search ends at the first file that can hold nothing better than what was found.
 */
import type { Work } from '../../base/work.ts';
import { isFloating, sqlOrder } from '../expr/order.ts';
import { believed, metricsStats } from '../expr/stats.ts';
import { keptEntries, type Plan } from '../scan/plan.ts';
import { truncatesTimes } from '../scan/stages.ts';
import type { TaskList } from '../scan/task-list.ts';
import { descend, type Field, type FieldPath, stepsOf } from '../spec/types.ts';
import { nullsFirst, type Value } from '../spec/values.ts';
import { RowReader } from './reader.ts';

export interface RowOrder {
  column: FieldPath;
  descending: boolean;
}

/** Where a row lies: a task's index, and a position in its file. `key` is the row's value in the sorted column. */
export interface Place {
  key: Value;
  task: number;
  position: number;
}

/** For each task, a value that none of its rows comes before; undefined where that is not known. */
async function bestKeys(plan: Plan, { column: { field }, descending }: RowOrder): Promise<(Value | undefined)[]> {
  const { table } = plan;
  const keys: (Value | undefined)[] = [];
  const isTrusted = field.type.kind !== 'uuid' && !truncatesTimes(table, field.type);
  for (const planned of plan.dataManifests()) {
    const metrics = await table.metrics(planned.manifest, field);
    for (const entry of keptEntries(planned)) {
      const { lower, upper, nulls, nans } = believed(metricsStats(metrics, entry), field.type);
      const bound = descending ? (isFloating(field.type) && nans !== 'none' ? null : upper) : lower;
      const known = isTrusted && bound !== null && !Number.isNaN(bound) ? bound : undefined;
      keys.push(descending ? (nulls === 'all' ? null : known) : nulls === 'none' ? known : null);
    }
  }
  return keys;
}

/** Nulls are lowest and NaN is highest, as in Spark. Equal keys keep one order, whatever `count` is. */
export async function firstPlaces(tasks: TaskList, order: RowOrder, count: number, work: Work): Promise<Place[]> {
  const { plan } = tasks;
  const { column, descending } = order;
  const ascending = nullsFirst(sqlOrder(column.field.type));
  const compare = descending ? (a: Value, b: Value) => ascending(b, a) : ascending;
  // A null struct's fields are not in the null counts, so any file may hold a null for a nested column.
  const best = (await bestKeys(plan, order)).map((key) => (column.path.length > 1 && !descending ? null : key));
  const turns = [...best.keys()].sort((a, b) => {
    const [x, y] = [best[a], best[b]];
    return x === undefined || y === undefined ? Number(y === undefined) - Number(x === undefined) : compare(x, y);
  });
  const [reader, steps] = [new RowReader(plan.table, work), stepsOf(column)];
  const found: Place[] = [];
  let worst: Place | undefined;
  const trim = () => {
    found.sort((a, b) => compare(a.key, b.key)).splice(count);
    worst = found[count - 1];
  };
  for (const [turn, task] of turns.entries()) {
    if (found.length >= count && (!worst || found.length > count + count / 8)) trim();
    if (count === 0 || (worst && best[task] !== undefined && compare(best[task], worst.key) >= 0)) break;
    work.progress('files', turn, turns.length);
    for await (const { firstPos, rows, columns } of (await reader.open(tasks.at(task))).scan({
      fields: [column.path[0]!],
      filter: plan.filter,
    })) {
      for (let slot = 0; slot < rows.length; slot++) {
        const key = descend(columns[0]!.get(slot), steps);
        if (worst && compare(key, worst.key) >= 0) continue;
        if (found.push({ key, task, position: firstPos + rows[slot]! }) > 2 * count + 4096) trim();
      }
    }
  }
  trim();
  return found;
}

/** The rows at these places, in their order. */
export async function rowsAt(tasks: TaskList, places: Place[], fields: Field[], work: Work): Promise<Value[][]> {
  const reader = new RowReader(tasks.plan.table, work);
  const stored = [...places.keys()].sort(
    (a, b) => places[a]!.task - places[b]!.task || places[a]!.position - places[b]!.position,
  );
  const rows = new Array<Value[]>(places.length);
  for (let from = 0, to = 0; from < stored.length; from = to) {
    const { task } = places[stored[from]!]!;
    while (to < stored.length && places[stored[to]!]!.task === task) to++;
    const own = stored.slice(from, to);
    const values = await (await reader.open(tasks.at(task))).valuesAt(
      own.map((i) => places[i]!.position),
      fields,
    );
    for (const [i, index] of own.entries()) rows[index] = values[i]!;
  }
  return rows;
}
