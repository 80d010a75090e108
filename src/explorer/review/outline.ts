/** What the metadata says of a branch or a staged commit: where it left its target, and whether it can be published. */

import { fail } from '../../base/problem.ts';
import { sqlString } from '../../base/sql-dialects.ts';
import { routeOf, stateAt } from '../../iceberg/diff/range.ts';
import {
  type Publishing,
  publishingBranch,
  publishingCommit,
  stagedCommits,
  wapIdOf,
} from '../../iceberg/history/publishing.ts';
import { sparkCall } from '../../iceberg/inspect/health/statements.ts';
import { parentOf, type Snapshot, type TableMetadata } from '../../iceberg/spec/metadata.ts';
import type { DiffRequest } from '../diff/request.ts';
import { type Context, sqlNameOf, type TableRequest, tableOf } from '../session.ts';
import { type SnapshotInfo, snapshotInfo } from '../table/snapshots.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'review-unknown': { name: string; known: string[] };
    'review-ambiguous': { wapId: string; snapshotIds: string[] };
    'review-target': { into: string; cause: 'no-branch' | 'same' | 'staged' };
  }
}

export interface ReviewRequest extends TableRequest, Pick<DiffRequest, 'key' | 'ignore' | 'tolerance'> {
  /** A branch or tag, a `wap.id`, or the id of a snapshot. */
  branch: string;
  into?: string | undefined;
}

export interface ReviewOutline {
  branch: string;
  into: string;
  isStaged: boolean;
  head: SnapshotInfo;
  target: SnapshotInfo | undefined;
  base: SnapshotInfo | undefined;
  /** Whether expired snapshots hide the base. The branch is then compared with its target as that is now. */
  isBaseLost: boolean;
  /** The ids of the commits that only the branch has, and how many only its target has. */
  ahead: string[];
  behind: number;
  publishing: Publishing;
  /** The Spark statement that Iceberg would accept, whatever the review finds. */
  statement: string | undefined;
  /** The ends of the diff of what the branch changes. */
  range: { from: string; to: string };
}

function headOf(metadata: TableMetadata, name: string): Snapshot {
  const staged = [...metadata.snapshots.values()].filter((snapshot) => wapIdOf(snapshot) === name);
  const ref = metadata.refs.get(name);
  if (!ref && staged.length > 1)
    fail({ code: 'review-ambiguous', wapId: name, snapshotIds: staged.map(({ snapshotId }) => String(snapshotId)) });
  const id = ref?.snapshotId ?? staged[0]?.snapshotId ?? (/^-?\d+$/.test(name) ? BigInt(name) : undefined);
  const branches = [...metadata.refs.values()].flatMap((one) =>
    one.type === 'branch' && one.name !== 'main' ? one.name : [],
  );
  const known = [...branches, ...stagedCommits(metadata).map((snapshot) => wapIdOf(snapshot)!)].slice(0, 8);
  return (id === undefined ? undefined : metadata.snapshots.get(id)) ?? fail({ code: 'review-unknown', name, known });
}

export async function reviewOutline(request: ReviewRequest, context: Context): Promise<ReviewOutline> {
  const table = await tableOf(request, context);
  const { metadata } = table;
  const named = (typed: string) => (metadata.refs.has(typed) ? typed : typed.trim());
  const [branch, into] = [named(request.branch), named(request.into ?? 'main')];
  const head = headOf(metadata, branch);
  const isStaged = !metadata.refs.has(branch);
  const ref = metadata.refs.get(into);
  if (into !== 'main' && ref?.type !== 'branch') fail({ code: 'review-target', into, cause: 'no-branch' });
  if (into === branch || (isStaged && into !== 'main'))
    fail({ code: 'review-target', into, cause: isStaged ? 'staged' : 'same' });
  const target = ref && metadata.snapshots.get(ref.snapshotId);
  const route = routeOf(metadata, {
    from: { snapshot: target, schema: metadata.currentSchema },
    to: stateAt(metadata, head),
  });
  const base = isStaged ? parentOf(metadata, head) : route.base;
  const isBaseLost = !base && (isStaged ? head.parentId !== undefined : route.broken && target !== undefined);
  const publishing = isStaged
    ? await publishingCommit(table, head, context.work)
    : publishingBranch(metadata, head, target);

  const subject = { name: await sqlNameOf(request, context) };
  const text = (value: string) => sqlString('spark', value);
  const statement = !isStaged
    ? sparkCall(subject, 'fast_forward', { branch: text(into), to: text(branch) })
    : wapIdOf(head) === branch
      ? sparkCall(subject, 'publish_changes', { wap_id: text(branch) })
      : sparkCall(subject, 'cherrypick_snapshot', { snapshot_id: String(head.snapshotId) });
  return {
    branch,
    into,
    isStaged,
    head: snapshotInfo(head),
    target: target && snapshotInfo(target),
    base: base && snapshotInfo(base),
    isBaseLost,
    ahead: (isStaged ? [head] : route.applied).map(({ snapshotId }) => String(snapshotId)),
    behind: route.undone.length,
    publishing,
    statement: 'by' in publishing ? statement : undefined,
    range: {
      from: String((isBaseLost ? target : base)?.snapshotId ?? 'empty'),
      to: isStaged ? String(head.snapshotId) : branch,
    },
  };
}
