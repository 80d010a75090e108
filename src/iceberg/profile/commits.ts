/** What each commit of a line wrote, from its summary and from the manifests that it added. */
import { collect } from '../../base/streams.ts';
import { readAhead, type Work } from '../../base/work.ts';
import { writerOf } from '../history/changelog.ts';
import type { Manifest } from '../spec/manifest.ts';
import { parentOf, type Snapshot } from '../spec/metadata.ts';
import type { FieldPath } from '../spec/types.ts';
import type { Table } from '../table/table.ts';
import { type Recorded, RecordedFigures } from './recorded.ts';

interface Written {
  rows: number;
  columns: Recorded[];
}

export interface Commit {
  snapshot: Snapshot;
  /** Without its version. */
  engine: string | undefined;
  /** Rows added, or for a delete removed; undefined where the summary does not say. */
  volume: number | undefined;
  /** It removed data files but not all of them, so that what it added may be old rows again. */
  isRewrite: boolean;
  earlierSchemaId: number | undefined;
  /** Present once its manifests have been read. */
  added?: Written;
  removed?: Written;
}

const [ADDED, DELETED] = [1, 2];

export function volumeOf({ summary, operation }: Snapshot): number | undefined {
  const figure = (key: string) => Number(summary.get(key) ?? 0);
  const deletes =
    figure('added-position-deletes') - figure('removed-position-deletes') + figure('added-equality-deletes');
  const volume =
    operation === 'delete' ? figure('deleted-records') - figure('added-records') + deletes : figure('added-records');
  return (summary.has('total-records') || summary.has('added-records')) && volume >= 0 ? volume : undefined;
}

export function commitOf({ metadata }: Table, snapshot: Snapshot): Commit {
  const { summary, operation } = snapshot;
  const isWhole =
    summary.get('added-records') === summary.get('total-records') || summary.get('replace-partitions') === 'true';
  return {
    snapshot,
    engine: writerOf(snapshot).engine?.split(' ')[0],
    volume: volumeOf(snapshot),
    isRewrite: operation !== 'delete' && Number(summary.get('deleted-data-files')) > 0 && !isWhole,
    earlierSchemaId: parentOf(metadata, snapshot)?.schemaId,
  };
}

/** The entries of the data files that a snapshot added, or removed, in the manifests that it wrote. */
export async function* entriesOf(
  table: Table,
  snapshot: Snapshot,
): AsyncGenerator<{ manifest: Manifest; added: number[]; removed: number[] }> {
  for (const file of await table.manifestFiles(snapshot)) {
    if (file.content !== 'data' || (file.addedSnapshotId ?? snapshot.snapshotId) !== snapshot.snapshotId) continue;
    const manifest = await table.manifest(file);
    const { statuses, snapshotIds } = manifest.entries;
    const having = (status: number) =>
      [...statuses.keys()].filter((i) => statuses[i] === status && snapshotIds[i] === snapshot.snapshotId);
    yield { manifest, added: having(ADDED), removed: having(DELETED) };
  }
}

/** Fills in `added` and `removed`. A compaction wrote nothing new, and is not read. */
export async function readWritten(table: Table, commits: Commit[], columns: FieldPath[], work: Work): Promise<void> {
  async function read(commit: Commit): Promise<void> {
    if (commit.snapshot.operation === 'replace') return;
    const sides = { added: new RecordedFigures(table, columns), removed: new RecordedFigures(table, columns) };
    for await (const { manifest, added, removed } of entriesOf(table, commit.snapshot)) {
      await sides.added.add(manifest, added);
      if (commit.isRewrite) await sides.removed.add(manifest, removed);
    }
    for (const side of ['added', 'removed'] as const)
      if (sides[side].files > 0)
        commit[side] = { rows: sides[side].rows, columns: columns.map((_, i) => sides[side].of(i)) };
  }
  let done = 0;
  const step = async (commit: Commit) =>
    work.progress('snapshots', await read(commit).then(() => ++done), commits.length);
  await collect(readAhead(commits, 8, work, step));
}
