/** The procedures that move a branch. */
import { fileKey } from '../../iceberg/spec/manifest.ts';
import { ancestorsOf, parentOf, type Snapshot, type TableMetadata } from '../../iceberg/spec/metadata.ts';
import type { Table } from '../../iceberg/table/table.ts';
import type { ContentFile } from '../../iceberg/write/content-file.ts';
import { existingEntries } from '../../iceberg/write/manifests.ts';
import { headOf, withRef } from '../../iceberg/write/updates.ts';
import type { Reason } from '../outcome.ts';
import { broken, unknown } from '../problems.ts';
import { liveFiles } from '../rows.ts';
import type { Pending, Session, Target } from '../session.ts';
import { snapshotWithId } from '../statements/alter.ts';
import { oneRow, type Procedure } from './arguments.ts';

function moved(
  session: Session,
  target: Target,
  { snapshotId }: Snapshot,
  how: (Reason & { kind: 'move-ref' })['how'],
): Pending {
  const { branch, table } = target;
  if (table.metadata.refs.get(branch)?.snapshotId === snapshotId)
    return { target, reason: { kind: 'nothing', why: 'unchanged' } };
  return {
    target,
    reason: { kind: 'move-ref', how, ref: branch },
    apply: (base) => withRef(base.metadata, { name: branch, snapshotId }, session.nowMs),
  };
}

const isAncestor = (metadata: TableMetadata, ancestor: Snapshot, of: Snapshot | undefined) =>
  ancestorsOf(metadata, of).includes(ancestor);

export const rollbackToSnapshot: Procedure = {
  parameters: { snapshot_id: 'long' },
  run(session, target, args) {
    const { metadata } = target.table;
    const snapshot = snapshotWithId(metadata, args.needed('snapshot_id') as bigint);
    if (!isAncestor(metadata, snapshot, target.snapshot)) broken('not-an-ancestor', String(snapshot.snapshotId));
    const result = oneRow({
      previous_snapshot_id: target.snapshot!.snapshotId,
      current_snapshot_id: snapshot.snapshotId,
    });
    return { ...moved(session, target, snapshot, 'rollback'), result };
  },
};

export const fastForward: Procedure = {
  parameters: { branch: 'string', to: 'string' },
  run(session, { entry }, args) {
    const { metadata } = entry;
    const [branch, to] = [args.needed('branch') as string, args.needed('to') as string];
    const [from, end] = [headOf(metadata, branch), headOf(metadata, to) ?? unknown('ref', to, metadata.refs.keys())];
    const target = from ? session.onBranch(entry, branch) : session.on(entry, branch);
    if (from && !isAncestor(metadata, from, end)) broken('diverged', branch);
    const result = oneRow({
      branch_updated: branch,
      previous_ref: from?.snapshotId ?? null,
      updated_ref: end.snapshotId,
    });
    return { ...moved(session, target, end, 'fast-forward'), result };
  },
};

async function addedBy(table: Table, snapshot: Snapshot): Promise<ContentFile[]> {
  const { snapshotId } = snapshot;
  const own = (await table.manifestFiles(snapshot)).filter(
    (file) => file.content === 'data' && file.addedSnapshotId === snapshotId,
  );
  const entries = (await Promise.all(own.map((file) => existingEntries(table, file)))).flat();
  // The rows are given new ids on this branch.
  return entries
    .filter((entry) => entry.snapshotId === snapshotId)
    .map(({ file }) => ({ ...file, firstRowId: undefined }));
}

/** What a dynamic overwrite replaced. Those partitions must be on main just as they were before it. */
async function replacedBy({ table, snapshot }: Target, picked: Snapshot, added: ContentFile[]) {
  const { metadata } = table;
  const parent = parentOf(metadata, picked);
  const keys = new Set(added.map(({ partition }) => partition.key));
  const filesAt = async (at: Snapshot | undefined) =>
    (await liveFiles(table, at, 'data')).filter(({ partition }) => keys.has(partition.key));
  const [then, now] = [await filesAt(parent), await filesAt(snapshot)];
  const isSame = then.map(fileKey).sort().join() === now.map(fileKey).sort().join();
  const isBased = picked.parentId === undefined || (parent && isAncestor(metadata, parent, snapshot));
  return isSame && isBased ? now : broken('not-pickable', String(picked.snapshotId));
}

export const cherrypickSnapshot: Procedure = {
  parameters: { snapshot_id: 'long' },
  async run(session, target, args) {
    const { table, snapshot: current } = target;
    const picked = snapshotWithId(table.metadata, args.needed('snapshot_id') as bigint);
    const id = String(picked.snapshotId);
    const resultOf = (snapshotId: bigint) =>
      oneRow({ source_snapshot_id: picked.snapshotId, current_snapshot_id: snapshotId });
    const wapId = picked.summary.get('wap.id');
    const isPublished = ({ snapshotId, summary }: Snapshot) =>
      snapshotId === picked.snapshotId ||
      summary.get('source-snapshot-id') === id ||
      (wapId !== undefined && [summary.get('wap.id'), summary.get('published-wap-id')].includes(wapId));
    if (ancestorsOf(table.metadata, current).some(isPublished)) broken('already-picked', id);
    if (picked.parentId === current?.snapshotId)
      return { ...moved(session, target, picked, 'cherry-pick'), result: resultOf(picked.snapshotId) };

    const isOverwrite = picked.operation === 'overwrite' && picked.summary.get('replace-partitions') === 'true';
    if (picked.operation !== 'append' && !isOverwrite) broken('not-pickable', id);
    const added = await addedBy(table, picked);
    const removed = isOverwrite ? await replacedBy(target, picked, added) : [];
    const summary = { 'source-snapshot-id': id, ...(wapId !== undefined && { 'published-wap-id': wapId }) };
    const producer = session.producer(target, { operation: isOverwrite ? 'overwrite' : 'append', added, summary });
    const reason = { kind: 'cherry-pick', sourceSnapshotId: id } as const;
    return { target, reason, result: resultOf(producer.snapshotId), apply: (base) => producer.apply(base, removed) };
  },
};
