/** Where a table's bytes go, and how many an expiry would free. */
import { attempt, fail } from '../../../base/problem.ts';
import { readAhead, type Work } from '../../../base/work.ts';
import { CONTENTS } from '../../spec/manifest.ts';
import { MANIFESTS_AHEAD, type Table } from '../../table/table.ts';
import type { Subject } from './finding.ts';
import { type Inventory } from './inventory.ts';
import { type Expiry, expiryOf, type Retention } from './retention.ts';

export interface Amount {
  files: number;
  bytes: number;
}

/** Each file counts once, under the first of these that holds it. */
export type Usage = Record<'live' | 'refs' | 'history' | 'metadata', Amount>;

function requireWhole({ unreadable }: Inventory): void {
  for (const problem of unreadable.values()) fail(problem);
}

export async function usageOf(table: Table, inventory: Inventory, work: Work): Promise<Usage> {
  requireWhole(inventory);
  const { currentSnapshot, refs, snapshots, metadataLog } = table.metadata;
  const live = inventory.neededBy(currentSnapshot ? [currentSnapshot] : []);
  const pinned = inventory.neededBy([...refs.values()].flatMap(({ snapshotId }) => snapshots.get(snapshotId) ?? []));
  const none = () => ({ files: 0, bytes: 0 });
  const usage: Usage = { live: none(), refs: none(), history: none(), metadata: none() };
  const count = (amount: Amount, bytes: number) => {
    amount.files++;
    amount.bytes += bytes;
  };
  for (const [i, kind] of inventory.kinds.entries()) {
    const isContent = CONTENTS.some((content) => content === kind);
    count(usage[isContent ? (live[i] ? 'live' : pinned[i] ? 'refs' : 'history') : 'metadata'], inventory.sizes[i]!);
  }
  // The log may name metadata files that have since been deleted.
  const sizes = [
    () => table.files.storage.size(table.metadataLocation, work.signal),
    ...metadataLog.map((entry) => () => table.open(entry.metadataFile, undefined, work.signal).size()),
  ];
  for await (const { value } of readAhead(sizes, MANIFESTS_AHEAD, work, attempt))
    if (value !== undefined) count(usage.metadata, value);
  return usage;
}

export interface ExpiryPreview extends Expiry {
  /** The files that would be deleted, by their numbers in the inventory. */
  freed: number[];
  /** The earliest time that `TIMESTAMP AS OF` can reach, now and afterwards. */
  travel: { beforeMs: number | undefined; afterMs: number | undefined };
}

export function previewExpiry(subject: Subject, inventory: Inventory, retention: Retention): ExpiryPreview {
  requireWhole(inventory);
  const expiry = expiryOf(subject, retention);
  const [kept, dropped] = [inventory.neededBy(expiry.kept), inventory.neededBy(expiry.expired)];
  const freed: number[] = [];
  for (let i = 0; i < kept.length; i++) if (dropped[i] && !kept[i]) freed.push(i);

  // The log is cut at its last gap, so that no time resolves to a snapshot that was not current then.
  const { snapshotLog } = subject.table.metadata;
  const keptIds = new Set(expiry.kept.map(({ snapshotId }) => snapshotId));
  const start = snapshotLog.findLastIndex(({ snapshotId }) => !keptIds.has(snapshotId)) + 1;
  return {
    ...expiry,
    freed,
    travel: { beforeMs: snapshotLog[0]?.timestampMs, afterMs: snapshotLog[start]?.timestampMs },
  };
}
