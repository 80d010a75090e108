import { type Writer, writerOf } from '../../iceberg/history/changelog.ts';
import { stagedCommits, wapIdOf } from '../../iceberg/history/publishing.ts';
import { volumeOf } from '../../iceberg/profile/commits.ts';
import { ancestorsOf, type Snapshot, type TableMetadata } from '../../iceberg/spec/metadata.ts';

export interface SnapshotInfo {
  id: string;
  parentId: string | undefined;
  sequenceNumber: number;
  timestampMs: number;
  operation: string | undefined;
}

export function snapshotInfo(snapshot: Snapshot): SnapshotInfo {
  const { sequenceNumber, timestampMs, operation } = snapshot;
  return {
    id: String(snapshot.snapshotId),
    parentId: snapshot.parentId?.toString(),
    sequenceNumber,
    timestampMs,
    operation,
  };
}

export function snapshotInfoById(metadata: TableMetadata, id: bigint | undefined): SnapshotInfo | undefined {
  const snapshot = id === undefined ? undefined : metadata.snapshots.get(id);
  return snapshot && snapshotInfo(snapshot);
}

export interface RefInfo {
  name: string;
  type: 'branch' | 'tag';
  snapshotId: string;
}

/** A row of the timeline: one branch, the branches that found no row of their own, or what no branch leads to. */
export type Lane = { kind: 'branch'; name: string } | { kind: 'branches'; count: number } | { kind: 'detached' };

export interface History {
  /** In commit order. `rolledBack` marks a snapshot that was once current and is no ancestor of today's. */
  snapshots: (SnapshotInfo & Writer & { lane: number; rolledBack: boolean; volume: number | undefined })[];
  lanes: Lane[];
  /** `main`, then other branches, then tags. */
  refs: RefInfo[];
  /** What could be reviewed: branches with commits that main lacks, and staged commits. `name` is for `review=`. */
  pending: { name: string; snapshotId: string; isStaged: boolean }[];
}

const BRANCH_LANES = 3;
const STAGED_SHOWN = 20;

export function historyOf(metadata: TableMetadata): History {
  const rank = ({ name, type }: RefInfo) => (name === 'main' ? 0 : type === 'branch' ? 1 : 2);
  const refs = [...metadata.refs.values()]
    .map(({ name, type, snapshotId }) => ({ name, type, snapshotId: String(snapshotId) }))
    .sort((a, b) => rank(a) - rank(b));

  const lanes: Lane[] = [];
  const laneOf = new Map<Snapshot, number>();
  for (const { name, snapshotId } of refs.filter((ref) => ref.type === 'branch')) {
    const own = ancestorsOf(metadata, metadata.snapshots.get(BigInt(snapshotId))).filter((s) => !laneOf.has(s));
    if (own.length === 0) continue;
    const shared = lanes[BRANCH_LANES - 1];
    if (shared)
      lanes[BRANCH_LANES - 1] = { kind: 'branches', count: shared.kind === 'branches' ? shared.count + 1 : 2 };
    else lanes.push({ kind: 'branch', name });
    for (const snapshot of own) laneOf.set(snapshot, lanes.length - 1);
  }

  const ordered = [...metadata.snapshots.values()].sort(
    (a, b) => a.sequenceNumber - b.sequenceNumber || a.timestampMs - b.timestampMs,
  );
  // What comes before the oldest kept ancestor was cut off from main by expiry, not by a rollback.
  const mainline = ancestorsOf(metadata, metadata.currentSnapshot);
  const oldest = mainline.at(-1);
  if (oldest?.parentId !== undefined) {
    for (const snapshot of ordered.slice(0, ordered.indexOf(oldest)))
      if (!laneOf.has(snapshot)) laneOf.set(snapshot, 0);
  }
  const detached = ordered.some((snapshot) => !laneOf.has(snapshot)) ? lanes.push({ kind: 'detached' }) - 1 : 0;
  const onceCurrent = new Set(metadata.snapshotLog.map((entry) => entry.snapshotId));
  const snapshots = ordered.map((snapshot) => {
    const lane = laneOf.get(snapshot) ?? detached;
    const rolledBack = lane !== 0 && onceCurrent.has(snapshot.snapshotId);
    const volume = snapshot.operation === 'replace' ? undefined : volumeOf(snapshot);
    return { ...snapshotInfo(snapshot), ...writerOf(snapshot), lane, rolledBack, volume };
  });
  const onMain = new Set(mainline.map(({ snapshotId }) => String(snapshotId)));
  const branches = refs.filter(({ type, snapshotId }) => type === 'branch' && !onMain.has(snapshotId));
  const staged = stagedCommits(metadata).filter((snapshot) => !laneOf.get(snapshot));
  const isUnique = (id: string) =>
    !metadata.refs.has(id) && ordered.filter((snapshot) => wapIdOf(snapshot) === id).length === 1;
  const pending = [
    ...branches.map(({ name, snapshotId }) => ({ name, snapshotId, isStaged: false })),
    ...staged.slice(-STAGED_SHOWN).map((snapshot) => {
      const [id, snapshotId] = [wapIdOf(snapshot)!, String(snapshot.snapshotId)];
      return { name: isUnique(id) ? id : snapshotId, snapshotId, isStaged: true };
    }),
  ];
  return { snapshots, lanes, refs, pending };
}
