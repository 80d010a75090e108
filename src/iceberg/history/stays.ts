/** Most commits leave a given row alone, and that can be told from the few manifests that they add. */
import { Work } from '../../base/work.ts';
import { RowReader } from '../read/reader.ts';
import { planManifests } from '../scan/plan.ts';
import type { FileScanTask } from '../scan/task.ts';
import type { DataFile } from '../spec/manifest.ts';
import type { ManifestFile } from '../spec/manifest-list.ts';
import type { Snapshot } from '../spec/metadata.ts';
import type { Table } from '../table/table.ts';

/**
 * For a row that is live in `known`: its data file as `other` has it, if the row is live there in the same place.
 * The deletes that both snapshots hold are known to spare it, so only the rest are tried.
 */
export async function staysIn(
  table: Table,
  [known, other]: [Snapshot | undefined, Snapshot | undefined],
  row: { file: DataFile; position: number },
  work: Work,
): Promise<DataFile | undefined> {
  const [own, others] = await Promise.all([table.manifestFiles(known, work), table.manifestFiles(other, work)]);
  const shared = new Set(own);
  const added = others.filter((file) => !shared.has(file));
  const home = others.find(({ path }) => path === row.file.manifest.path);
  const manifests = home ? [home, ...added.filter(({ content }) => content === 'deletes')] : added;
  const task = await taskAt(table, manifests, row.file.path, work);
  if (task?.file.sequenceNumber !== row.file.sequenceNumber) return undefined;
  if (task.deletes.length === 0) return task.file;
  const live = await (await new RowReader(table, work).open(task)).liveAmong([row.position]);
  return live.length > 0 ? task.file : undefined;
}

export async function fileAt(table: Table, snapshot: Snapshot | undefined, path: string, work: Work) {
  const manifests = (await table.manifestFiles(snapshot, work)).filter(({ content }) => content === 'data');
  return (await taskAt(table, manifests, path, work))?.file;
}

/** The data file at a path, with the deletes that some of a snapshot's manifests hold for it. */
async function taskAt(
  table: Table,
  manifests: ManifestFile[],
  path: string,
  { signal }: Work,
): Promise<FileScanTask | undefined> {
  // Only some manifests are planned, so a notice about a delete's path could be false. None is passed on.
  const plan = await planManifests(table, manifests, undefined, new Work({ signal }));
  for (const task of plan.tasks()) if (task.file.path === path) return task;
  return undefined;
}
