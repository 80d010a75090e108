/** Whether Iceberg would publish a branch or a staged commit, by the rules of Java's fast-forward and cherry-pick. */
import type { Work } from '../../base/work.ts';
import { compareFiles } from '../diff/files.ts';
import { commitRange, routeOf, stateAt } from '../diff/range.ts';
import { planScan } from '../scan/plan.ts';
import { ancestorsOf, type Snapshot, type TableMetadata } from '../spec/metadata.ts';
import type { Table } from '../table/table.ts';

export type Obstacle =
  /** The target has commits that the branch lacks. */
  | 'diverged'
  /** Only an append or a dynamic overwrite can be applied to a target that has moved. */
  | 'not-pickable'
  | 'partition-changed';

export type Publishing = { by: 'fast-forward' | 'cherry-pick' } | { obstacle: Obstacle } | { isPublished: true };

export const wapIdOf = ({ summary }: Snapshot): string | undefined => summary.get('wap.id') || undefined;

/** What main holds already, of commits and of their `wap.id`s. */
function publishedOn(metadata: TableMetadata) {
  const line = ancestorsOf(metadata, metadata.currentSnapshot);
  const ids = new Set(
    line.flatMap(({ snapshotId, summary }) => [String(snapshotId), summary.get('source-snapshot-id')]),
  );
  const wapIds = new Set(
    line.flatMap(({ summary }) => [summary.get('wap.id') || [], summary.get('published-wap-id') || []].flat()),
  );
  return {
    line,
    has: (snapshot: Snapshot) => ids.has(String(snapshot.snapshotId)) || wapIds.has(wapIdOf(snapshot) ?? ''),
  };
}

/** The commits that were staged with a `wap.id`, and are not on main. */
export function stagedCommits(metadata: TableMetadata): Snapshot[] {
  const staged = [...metadata.snapshots.values()].filter(wapIdOf);
  const main = staged.length > 0 ? publishedOn(metadata) : undefined;
  return staged.filter((snapshot) => !main!.has(snapshot));
}

export function publishingBranch(metadata: TableMetadata, head: Snapshot, into: Snapshot | undefined): Publishing {
  if (ancestorsOf(metadata, into).includes(head)) return { isPublished: true };
  return !into || ancestorsOf(metadata, head).includes(into) ? { by: 'fast-forward' } : { obstacle: 'diverged' };
}

/** Onto main, which is the only branch that a cherry-pick writes to. */
export async function publishingCommit(table: Table, staged: Snapshot, work: Work): Promise<Publishing> {
  const { metadata } = table;
  const { currentSnapshot: main } = metadata;
  const published = publishedOn(metadata);
  if (published.has(staged)) return { isPublished: true };
  if (staged.parentId === main?.snapshotId) return { by: 'fast-forward' };
  if (staged.operation === 'append') return { by: 'cherry-pick' };
  const isDynamic =
    staged.operation === 'overwrite' && staged.summary.get('replace-partitions')?.toLowerCase() === 'true';
  const isOnMain =
    staged.parentId === undefined || published.line.some(({ snapshotId }) => snapshotId === staged.parentId);
  if (!isDynamic || !isOnMain) return { obstacle: 'not-pickable' };

  const changesOf = async (snapshot: Snapshot) =>
    (await compareFiles(table, commitRange(metadata, stateAt(metadata, snapshot)), work)).changed;
  const own = await changesOf(staged);
  const replaced = new Set(own.flatMap(({ before, after }) => (after && !before ? after.file.partition.key : [])));
  const current = { snapshot: main, schema: metadata.currentSchema };
  const live = new Set([...(await planScan(table, current, undefined, work)).tasks()].map(({ file }) => file.path));
  if (own.some(({ before, after }) => before && !after && !live.has(before.file.path)))
    return { obstacle: 'partition-changed' };
  for (const later of routeOf(metadata, { from: stateAt(metadata, staged), to: current }).applied)
    if (
      (await changesOf(later)).some(({ before, after }) => after && !before && replaced.has(after.file.partition.key))
    )
      return { obstacle: 'partition-changed' };
  return { by: 'cherry-pick' };
}
