import type { ListRequest } from '../../../explorer/diff/page.ts';
import type { DiffRequest } from '../../../explorer/diff/request.ts';
import { useFields } from '../../link/link.ts';
import { useTable } from '../../link/table-context.ts';
import { KINDS } from '../../pictures/change-view.tsx';

/** The link's `kinds`, `column` and `rows`. */
export function useListFilters(): Pick<ListRequest, 'kinds' | 'column' | 'rows'> {
  const fields = useFields('diff');
  const kinds = [...KINDS, 'aside' as const].filter((kind) => fields.kinds?.includes(kind));
  return { kinds: kinds.length > 0 ? kinds : undefined, column: fields.column, rows: fields.rows };
}

/** The rows of one commit of the range. */
export function useCommitRows(request: DiffRequest): (commit: string) => ListRequest {
  const { snapshots } = useTable().info;
  const { where } = useFields('frame');
  return (commit) => {
    // A compaction has nothing else to show; in any other commit, moved rows would bury the changes.
    const isCompaction = snapshots.find(({ id }) => id === commit)?.operation === 'replace';
    return { ...request, where, commit, kinds: KINDS.filter((kind) => kind !== 'moved' || isCompaction) };
  };
}

/** Where a rollback could go, and the diff from today's table to there. It undoes the range unless told otherwise. */
export function useRollback(request: DiffRequest) {
  const { info, from, to } = useTable();
  const { target: named } = useFields('diff');
  const current = info.refs.find(({ name }) => name === 'main')?.snapshotId;
  const targets = [from.snapshot, to.snapshot].flatMap((end) => (end && end.id !== current ? [end] : []));
  const target = targets.find(({ id }) => id === named) ?? (from.snapshot?.id === current ? undefined : targets[0]);
  const rows = target && { ...request, from: current ?? 'empty', to: target.id, currentSchema: true };
  return { targets, target, rows };
}
