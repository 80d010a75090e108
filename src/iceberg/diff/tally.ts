import type { Work } from '../../base/work.ts';
import type { FileScanTask } from '../scan/task.ts';
import { type Diff, NO_ROW } from './diff.ts';
import type { Matches } from './select.ts';
import { KIND, KINDS, type Kind } from './side.ts';

export type Counts = Record<Kind, number>;

/** Rows of one kind that went from one file to another. An insert has no source, and a delete no target. */
export interface Flow {
  from: FileScanTask | undefined;
  to: FileScanTask | undefined;
  kind: Kind;
  rows: number;
}

export interface Tally {
  counts: Counts;
  flows: Flow[];
  /** For each of the plan's fields, the updates that change it. */
  columns: number[];
}

export const noCounts = (): Counts => ({
  inserted: 0,
  updated: 0,
  deleted: 0,
  touched: 0,
  moved: 0,
  undecided: 0,
  aside: 0,
});

export async function tally(diff: Diff, matches: Matches, work: Work): Promise<Tally> {
  const { before, after, partners } = diff;
  const flows = new Map<number, Flow>();
  let last: { key: number; flow: Flow } | undefined;
  const add = (from: number, to: number, kind: number) => {
    const key = ((from + 1) * (after.tasks.length + 1) + to + 1) * 8 + kind;
    if (last?.key !== key) {
      if (!flows.has(key))
        flows.set(key, { from: before.tasks[from], to: after.tasks[to], kind: KINDS[kind - 1]!, rows: 0 });
      last = { key, flow: flows.get(key)! };
    }
    last.flow.rows++;
  };
  for (const { start, count, file } of after.segments) {
    await work.pause();
    for (let entry = start; entry < start + count; entry++) {
      if (!matches[entry]) continue;
      const partner = partners[entry]!;
      add(partner === NO_ROW ? -1 : before.segmentOf(partner).file, file, after.kinds[entry]!);
    }
  }
  for (const { start, count, file } of before.segments) {
    await work.pause();
    for (let i = start; i < start + count; i++) if (matches[after.count + i]) add(file, -1, before.kinds[i]!);
  }

  const counts = noCounts();
  for (const { kind, rows } of flows.values()) counts[kind] += rows;
  const columns = diff.plan.fields.map(() => 0);
  diff.compared.forEach((entry, i) => {
    if (matches[entry] && after.kinds[entry] === KIND.updated)
      for (const column of diff.patterns[diff.comparedPatterns[i]!]!) columns[column]!++;
  });
  return { counts, flows: [...flows.values()], columns };
}
