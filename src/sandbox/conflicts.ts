/** Whether a commit can be made after another writer's, by the checks that Spark asks of Iceberg. */
import type { Work } from '../base/work.ts';
import { keptEntries, planScan } from '../iceberg/scan/plan.ts';
import type { FileScanTask } from '../iceberg/scan/task.ts';
import { type DataFile, fileKey, isDeletionVector } from '../iceberg/spec/manifest.ts';
import { ancestorsOf } from '../iceberg/spec/metadata.ts';
import type { Filter } from '../iceberg/sql/filter.ts';
import type { Table } from '../iceberg/table/table.ts';
import { headOf } from '../iceberg/write/updates.ts';
import { tasksAt } from './rows.ts';
import type { Clash, Target } from './session.ts';

export interface Demands {
  /** The files that the commit replaces or marks rows in. They must still be there. */
  files: FileScanTask[];
  /** Which new deletes conflict: any of those files', only their vectors, or any that the filter may match. */
  deletes: 'own' | 'vectors' | 'matching';
  /** Serializable isolation: no new file may hold a row that the filter may match. */
  isSerializable: boolean;
  filter?: Filter | undefined;
}

export async function clashOf(
  target: Target,
  current: Table,
  demands: Demands,
  work: Work,
): Promise<Clash | undefined> {
  const { metadata } = current;
  const head = headOf(metadata, target.branch) ?? metadata.currentSnapshot;
  const line = ancestorsOf(metadata, head).map(({ snapshotId }) => snapshotId);
  const start = target.snapshot ? line.indexOf(target.snapshot.snapshotId) : line.length;
  // After a rollback, what has changed since the start cannot be told.
  if (start < 0) return { conflict: 'table-changed', file: undefined };
  const isNew = ({ snapshotId = -1n }: DataFile) =>
    line.slice(0, start).includes(snapshotId) && metadata.snapshots.get(snapshotId)!.operation !== 'replace';

  const tasks = new Map((await tasksAt(current, head, undefined, work)).map((task) => [fileKey(task.file), task]));
  for (const { file } of demands.files) {
    const deletes = tasks.get(fileKey(file))?.deletes.filter(isNew);
    if (!deletes) return { conflict: 'file-removed', file: file.path };
    if (deletes.some((one) => demands.deletes !== 'vectors' || isDeletionVector(one)))
      return { conflict: 'deletes-added', file: file.path };
  }
  const { manifests } = await planScan(
    current,
    { snapshot: head, schema: metadata.currentSchema },
    demands.filter,
    work,
  );
  const added = manifests
    .flatMap((one) => [...keptEntries(one)].map((index) => one.manifest!.dataFile(index)))
    .filter(isNew);
  const rows = demands.isSerializable ? added.find(({ content }) => content === 'data') : undefined;
  if (rows) return { conflict: 'rows-added', file: rows.path };
  const deletes = demands.deletes === 'matching' ? added.find(({ content }) => content !== 'data') : undefined;
  return deletes && { conflict: 'deletes-added', file: deletes.path };
}
