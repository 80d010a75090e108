/** Profiles of all the matching rows, or of a sample whose cost does not grow with the table. */
import { LIMITS } from '../../base/limits.ts';
import { fail } from '../../base/problem.ts';
import { spread } from '../../base/sorted.ts';
import type { Work } from '../../base/work.ts';
import { take } from '../../formats/vector.ts';
import type { Column } from '../read/batch.ts';
import { vectorOf } from '../read/packing.ts';
import { RowReader } from '../read/reader.ts';
import { scanTasks } from '../read/scan.ts';
import type { TaskList } from '../scan/task-list.ts';
import type { FieldPath } from '../spec/types.ts';
import { type Profile, profilerOf } from './profile.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'profile-too-large': { rows: number; limit: number };
  }
}

export interface Profiles {
  profiles: Profile[];
  /** The live rows that match, or of a sample those that were looked at. */
  rows: number;
  /** Absent where every row was read. `scale` is how many of the table's rows one of the sample's stands for. */
  sample?: { files: number; scale: number };
}

/** Columns are read in as many passes as keep this many values in memory. */
const HELD_VALUES = 12_000_000;
const SAMPLE = { files: 12, rows: 24_000, bytes: 24 * 2 ** 20, pageBytes: 2 * 2 ** 20 };

function profiling(columns: FieldPath[]) {
  const fields = [...new Set(columns.map(({ path }) => path[0]!))];
  const profilers = columns.map(profilerOf);
  return {
    fields,
    add: (batch: Column[], length: number, slots?: Uint32Array) => {
      const vectors = fields
        .map(({ type }, i) => vectorOf(type, batch[i]!, length))
        .map((vector) => (slots ? take(vector, slots) : vector));
      for (const [i, { path }] of columns.entries()) profilers[i]!.add(vectors[fields.indexOf(path[0]!)]!);
    },
    finish: () => profilers.map((profiler) => profiler.finish()),
  };
}

export async function profileAll(tasks: TaskList, columns: FieldPath[], work: Work): Promise<Profiles> {
  const { table, filter } = tasks.plan;
  const stored = tasks.storedRows();
  if (stored > LIMITS.profileRows) fail({ code: 'profile-too-large', rows: stored, limit: LIMITS.profileRows });
  const each = Math.max(1, Math.floor(HELD_VALUES / (stored + 1)));
  const result: Profiles = { profiles: [], rows: 0 };
  for (let from = 0; from < columns.length; from += each) {
    const { fields, add, finish } = profiling(columns.slice(from, from + each));
    result.rows = 0;
    for await (const { rows, columns: batch } of scanTasks(table, tasks, { fields, filter }, work.withoutProgress())) {
      add(batch, rows.length);
      result.rows += rows.length;
      work.progress(
        'rows',
        Math.round((from * stored + Math.min(each, columns.length - from) * result.rows) / columns.length),
        stored,
      );
    }
    result.profiles.push(...finish());
  }
  return result;
}

/** A run of rows from each of a few files, so that about one page of each column is fetched there. */
export async function profileSample(tasks: TaskList, columns: FieldPath[], work: Work): Promise<Profiles> {
  const { table, filter } = tasks.plan;
  const { fields, add, finish } = profiling(columns);
  const read = [...fields, ...(filter?.fields ?? [])];
  const reader = new RowReader(table, work);
  const open = (index: number) => reader.open(tasks.at(index));
  const [first] = spread(tasks.length, 1);
  const group = first === undefined ? undefined : (await open(first)).groups[0];
  const cost = read.reduce((sum, field) => sum + Math.min(SAMPLE.pageBytes, group?.bytes([field]) ?? 0), 1);
  const picked = spread(tasks.length, Math.max(1, Math.min(SAMPLE.files, Math.floor(SAMPLE.bytes / cost))));
  const share = Math.ceil(SAMPLE.rows / picked.length);
  let [seen, rows] = [0, 0];
  for (const [nth, file] of (await Promise.all(picked.map(open))).entries()) {
    const along = (nth * 0.618) % 1;
    const index = Math.floor(along * file.groups.length);
    if (file.groups.length === 0) continue;
    const { firstPos, rowCount } = file.groups[index]!;
    const start = firstPos + Math.floor(along * Math.max(0, rowCount - share));
    const stored = Array.from({ length: Math.min(share, rowCount) }, (_, i) => start + i);
    seen += stored.length;
    const live = Uint32Array.from(await file.liveAmong(stored), (position) => position - firstPos);
    for await (const batch of live.length > 0 ? file.read(index, read, live) : []) {
      const matches = filter?.rowTest(batch.columns.slice(fields.length));
      const slots = matches && Uint32Array.from(batch.rows.keys()).filter(matches);
      add(batch.columns, batch.rows.length, slots);
      rows += (slots ?? batch.rows).length;
    }
    work.progress('files', nth + 1, picked.length);
  }
  return { profiles: finish(), rows, sample: { files: picked.length, scale: tasks.storedRows() / Math.max(1, seen) } };
}

/** Haas and Stokes's first-order jackknife, as PostgreSQL's ANALYZE uses. */
export function estimatedDistinct({ values, nulls, distinct, singles }: Profile, scale: number): number {
  const seen = values - nulls;
  return seen === 0 ? 0 : Math.round((seen * distinct) / (seen - singles + singles / Math.max(1, scale)));
}
