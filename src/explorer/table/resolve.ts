import { type Problem, problemOf } from '../../base/problem.ts';
import { isEmptyRef } from '../../iceberg/diff/range.ts';
import { replacedBy } from '../../iceberg/spec/metadata.ts';
import { resolveRef } from '../../iceberg/table/refs.ts';
import { reviewOutline } from '../review/outline.ts';
import { type Context, type TableRequest, tableOf } from '../session.ts';
import { type SnapshotInfo, snapshotInfo, snapshotInfoById } from './snapshots.ts';

export interface ResolvedRef {
  /** What to put in requests: the link's REF, or nothing where it has none or a bad one. */
  ref: string | undefined;
  snapshot: SnapshotInfo | undefined;
}

export interface ResolvedRefs {
  at: ResolvedRef;
  from: ResolvedRef;
  to: ResolvedRef;
  /** The link's fields that fell back on their defaults, and why. */
  ignored: { field: 'at' | 'from' | 'to'; problem: Problem }[];
}

type Request = TableRequest & Partial<Record<'at' | 'from' | 'to' | 'review' | 'into', string | undefined>>;

export async function resolveRefs(asked: Request, context: Context): Promise<ResolvedRefs> {
  // The review itself says what is wrong with its branch.
  const reviewed = asked.review
    ? await reviewOutline({ ...asked, branch: asked.review }, context).catch(() => undefined)
    : undefined;
  const request = { ...asked, ...reviewed?.range };
  const { metadata } = await tableOf(request, context);
  const ignored: ResolvedRefs['ignored'] = [];
  const resolve = (field: 'at' | 'from' | 'to', fallback: SnapshotInfo | undefined): ResolvedRef => {
    const ref = request[field];
    if (field === 'from' && isEmptyRef(metadata, ref)) return { ref, snapshot: undefined };
    try {
      if (ref)
        return {
          ref,
          snapshot: snapshotInfoById(metadata, resolveRef(metadata, ref, request.zone).snapshot?.snapshotId),
        };
    } catch (error) {
      ignored.push({ field, problem: problemOf(error) });
    }
    return { ref: undefined, snapshot: fallback };
  };
  const current = metadata.currentSnapshot && snapshotInfo(metadata.currentSnapshot);
  const at = resolve('at', current);
  const to = resolve('to', current);
  const later = to.snapshot && metadata.snapshots.get(BigInt(to.snapshot.id));
  const from = resolve('from', snapshotInfoById(metadata, later?.parentId ?? replacedBy(metadata, later)));
  return { at, from, to, ignored };
}
