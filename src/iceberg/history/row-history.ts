/**
 * What each commit did to one row. The row is followed by its file and position, a commit at a time, both back and
 * forward. Most commits leave it where it is, which `stays.ts` tells cheaply. For any other, that commit's diff gives
 * the change, and the row's place on the other side.
 */
import type { Work } from '../../base/work.ts';
import { type Diff, type DiffPlan, NO_ROW } from '../diff/diff.ts';
import { type FileChange, fileOf } from '../diff/files.ts';
import { DiffJob } from '../diff/job.ts';
import type { Pairing } from '../diff/pairing.ts';
import { type DiffOptions, planDiff } from '../diff/plan.ts';
import { commitRange, stateAt } from '../diff/range.ts';
import type { Kind, Side } from '../diff/side.ts';
import { ValueReader } from '../diff/values.ts';
import type { DataFile } from '../spec/manifest.ts';
import { ancestorsOf, parentOf, type Snapshot, type TableMetadata } from '../spec/metadata.ts';
import type { Field } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { Table } from '../table/table.ts';
import { fileAt, staysIn } from './stays.ts';

/** Where a row is stored. */
export interface Place {
  path: string;
  position: number;
}

/** What one commit did to a row. */
export interface RowEvent {
  snapshot: Snapshot;
  kind: Kind;
  pairing: Pairing;
  rowId: bigint | undefined;
  /** The commit's own columns. */
  fields: Field[];
  changed: number[];
  before: (Place & { values: Value[] }) | undefined;
  after: (Place & { values: Value[] }) | undefined;
  /** For a row that a delete file removed, the delete files that the commit added to its data file. */
  deletedBy: string[];
}

export interface RowHistory {
  /** Newest first. */
  events: RowEvent[];
  /** How many of them came after the snapshot that was asked about. */
  later: number;
  /** The oldest kept snapshot, where the row is older still. */
  cutAt: Snapshot | undefined;
  /** The last snapshot that was looked at. */
  tip: Snapshot;
}

/** The newest snapshot to follow a row to: the head of main or of another branch, if it descends from `snapshot`. */
export function tipOf(metadata: TableMetadata, snapshot: Snapshot, towards?: Snapshot): Snapshot {
  const branches = [...metadata.refs.values()].filter(({ type }) => type === 'branch');
  const heads = [metadata.currentSnapshot, ...branches.map(({ snapshotId }) => metadata.snapshots.get(snapshotId))];
  const via = towards && ancestorsOf(metadata, towards).includes(snapshot) ? towards : snapshot;
  return heads.find((head) => ancestorsOf(metadata, head).includes(via)) ?? via;
}

/** Follows a row back to its insert and on to `tip`, through the diff of each commit that touched its file. */
export async function rowHistory(
  table: Table,
  row: Place & { snapshot: Snapshot; tip: Snapshot },
  options: DiffOptions,
  work: Work,
): Promise<RowHistory> {
  const { metadata } = table;
  const line = ancestorsOf(metadata, row.tip);
  const start = line.indexOf(row.snapshot);
  const quiet = work.withoutProgress();
  let done = 0;

  /** The events of some commits, from the nearest on. `side` is that of each commit where the row is known to be. */
  async function follow(commits: Snapshot[], side: 'before' | 'after') {
    const events: RowEvent[] = [];
    let place: Place | undefined = row;
    let file: DataFile | undefined;
    for (const snapshot of commits) {
      if (!place) break;
      work.progress('snapshots', done++, line.length);
      const parent = parentOf(metadata, snapshot);
      if (!parent && snapshot.parentId !== undefined) return { events, cutAt: snapshot };
      if (side === 'before' && snapshot.operation === 'append') continue;
      const [known, other] = side === 'before' ? [parent, snapshot] : [snapshot, parent];
      file ??= await fileAt(table, known, place.path, quiet);
      file &&= await staysIn(table, [known, other], { file, position: place.position }, quiet);
      if (file) continue;
      const plan = await planDiff(table, commitRange(metadata, stateAt(metadata, snapshot)), options, quiet);
      const event = await eventOf(plan, side, place, quiet);
      if (!event) continue;
      events.push(event);
      place = side === 'before' ? event.after : event.before;
    }
    return { events, cutAt: undefined };
  }

  // Both ways at once, while the files around the start are still at hand.
  const [later, earlier] = await Promise.all([
    follow(line.slice(0, start).reverse(), 'before'),
    follow(line.slice(start), 'after'),
  ]);
  const events = [...later.events.reverse(), ...earlier.events];
  return { events, later: later.events.length, cutAt: earlier.cutAt, tip: row.tip };
}

async function eventOf(plan: DiffPlan, side: 'before' | 'after', place: Place, work: Work) {
  const own = plan.files.changed.find((change) => change[side]?.file.path === place.path);
  if (!own) return undefined;
  let event: RowEvent | undefined;
  for (const changed of searches(plan, own, side === 'before' ? 'after' : 'before')) {
    const diff = await new DiffJob({ ...plan, files: { ...plan.files, changed } }).run(work);
    const ordinal = diff[side].find(place.path, place.position);
    if (ordinal === undefined) return undefined;
    event = await describe(diff, side === 'after' ? ordinal : diff.entryOfBefore(ordinal), own, work);
    if (event.before && event.after) break;
  }
  return event;
}

/** An id has one partner wherever that lies, so its own partition is searched first. Values need the whole commit. */
function searches({ files, pairing }: DiffPlan, own: FileChange, other: 'before' | 'after'): FileChange[][] {
  if (pairing.by !== 'row-id') return [files.changed];
  const all = files.changed.filter((change) => change === own || change[other]);
  const near = all.filter((change) => fileOf(change).partition.key === fileOf(own).partition.key);
  return near.length < all.length ? [near, all] : [all];
}

async function describe(diff: Diff, entry: number, own: FileChange, work: Work): Promise<RowEvent> {
  const { range, pairing, fields } = diff.plan;
  const values = await new ValueReader(diff, work).pair(entry);
  const placed = (side: Side, ordinal: number, row: Value[] | undefined) =>
    ordinal === NO_ROW || !row
      ? undefined
      : { path: side.segmentOf(ordinal).task.file.path, position: side.position(ordinal), values: row };
  const kind = diff.kindOf(entry);
  const older = new Set(own.before?.deletes.map(({ path }) => path));
  const deletes = kind === 'deleted' ? (own.after?.deletes ?? []) : [];
  return {
    snapshot: range.to.snapshot!,
    kind,
    pairing,
    rowId: diff.rowId(entry),
    fields,
    changed: diff.changedColumns(entry),
    before: placed(diff.before, diff.beforeOf(entry), values.before),
    after: placed(diff.after, diff.afterOf(entry), values.after),
    deletedBy: deletes.map(({ path }) => path).filter((path) => !older.has(path)),
  };
}

/** The event that last set a column, as of the snapshot asked about; undefined if none that is kept did. */
export function blame({ events, later }: RowHistory, fieldId: number): RowEvent | undefined {
  return events.slice(later).find(({ kind, fields, changed }) => {
    const index = fields.findIndex(({ id }) => id === fieldId);
    return index >= 0 && (kind === 'inserted' || changed.includes(index));
  });
}
