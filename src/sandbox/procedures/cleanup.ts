/** The two procedures that delete files. Only those in memory ever go. */

import { DAY_MS } from '../../base/calendar.ts';
import { readAhead, type Work } from '../../base/work.ts';
import { ancestorsOf, type Snapshot, type TableMetadata } from '../../iceberg/spec/metadata.ts';
import { MANIFESTS_AHEAD, type Table } from '../../iceberg/table/table.ts';
import { metadataPath } from '../../iceberg/write/commit.ts';
import { flagOf, numberOf } from '../../iceberg/write/properties.ts';
import { withoutSnapshots } from '../../iceberg/write/updates.ts';
import { kindByName, manifestNote, noteOf } from '../change.ts';
import type { FileKind, FileNote } from '../outcome.ts';
import { broken } from '../problems.ts';
import { snapshotWithId } from '../statements/alter.ts';
import { type Arguments, oneRow, type Procedure } from './arguments.ts';

async function reachable(table: Table, snapshots: Iterable<Snapshot>, work: Work): Promise<Map<string, FileNote>> {
  const found = new Map<string, FileNote>();
  for (const snapshot of snapshots) {
    const { manifestList: path } = snapshot;
    if (path !== undefined) found.set(path, { path, kind: 'manifest-list', bytes: 0 });
    const unseen = (await table.manifestFiles(snapshot)).filter((file) => !found.has(file.path));
    for await (const manifest of readAhead(unseen, MANIFESTS_AHEAD, work, (file) => table.manifest(file))) {
      found.set(manifest.file.path, manifestNote(manifest.file));
      for (const file of manifest.liveFiles()) found.set(file.path, noteOf(file));
    }
  }
  return found;
}

function checkCollectable({ properties }: TableMetadata): void {
  if (!flagOf(properties, 'gc.enabled', true)) broken('gc-disabled');
}

/** As Java's RemoveSnapshots decides. */
function afterExpiry(metadata: TableMetadata, args: Arguments, nowMs: number): TableMetadata {
  const { properties, snapshots } = metadata;
  const olderThan =
    args.timeMs('older_than') ?? nowMs - numberOf(properties, 'history.expire.max-snapshot-age-ms', 5 * DAY_MS);
  const fewest =
    (args.get('retain_last') as number | undefined) ?? numberOf(properties, 'history.expire.min-snapshots-to-keep', 1);
  if (fewest < 1) broken('argument-range', 'retain_last');
  const maxRefAgeMs = numberOf(properties, 'history.expire.max-ref-age-ms', Number.POSITIVE_INFINITY);
  const refs = [...metadata.refs.values()].filter((ref) => {
    const age = nowMs - (snapshots.get(ref.snapshotId)?.timestampMs ?? Number.NaN);
    return ref.name === 'main' || age <= Number(ref.maxRefAgeMs ?? maxRefAgeMs);
  });
  const [kept, referenced] = [new Set<Snapshot>(), new Set<Snapshot>()];
  for (const ref of refs) {
    const line = ancestorsOf(metadata, snapshots.get(ref.snapshotId)).slice(0, ref.type === 'tag' ? 1 : undefined);
    const since = ref.maxSnapshotAgeMs === undefined ? olderThan : nowMs - Number(ref.maxSnapshotAgeMs);
    const end = line.findIndex(({ timestampMs }, i) => i >= (ref.minSnapshotsToKeep ?? fewest) && timestampMs < since);
    for (const [i, snapshot] of line.entries()) (end < 0 || i < end ? kept : referenced).add(snapshot);
  }
  const expired = [...snapshots.values()].filter(
    (one) => !kept.has(one) && (referenced.has(one) || one.timestampMs < olderThan),
  );
  for (const id of (args.get('snapshot_ids') ?? []) as bigint[]) {
    const holder = refs.find(({ snapshotId }) => snapshotId === id);
    expired.push(holder ? broken('still-referenced', holder.name) : snapshotWithId(metadata, id));
  }
  const ids = new Set(expired.map(({ snapshotId }) => snapshotId));
  return withoutSnapshots({ ...metadata, refs: new Map(refs.map((ref) => [ref.name, ref])) }, ids);
}

export const expireSnapshots: Procedure = {
  parameters: {
    older_than: 'timestamp',
    retain_last: 'int',
    max_concurrent_deletes: 'int',
    stream_results: 'boolean',
    snapshot_ids: 'longs',
    clean_expired_metadata: 'refused',
  },
  async run({ nowMs, work }, target, args) {
    const { table } = target;
    const { metadata } = table;
    checkCollectable(metadata);
    const next = afterExpiry(metadata, args, nowMs);
    const expired = [...metadata.snapshots.values()].filter(({ snapshotId }) => !next.snapshots.has(snapshotId));
    const kept = await reachable(table, expired.length > 0 ? next.snapshots.values() : [], work);
    const erased = [...(await reachable(table, expired, work)).values()].filter(({ path }) => !kept.has(path));
    for (const note of erased) if (note.kind === 'manifest-list') note.bytes = await table.open(note.path).size();
    const count = (...kinds: FileKind[]) => erased.filter(({ kind }) => kinds.includes(kind)).length;
    const result = oneRow({
      deleted_data_files_count: count('data'),
      deleted_position_delete_files_count: count('position-deletes', 'deletion-vector'),
      deleted_equality_delete_files_count: count('equality-deletes'),
      deleted_manifest_files_count: count('manifest'),
      deleted_manifest_lists_count: count('manifest-list'),
      deleted_statistics_files_count: metadata.statistics.filter(({ snapshotId }) => !next.snapshots.has(snapshotId))
        .length,
    });
    if (expired.length === 0 && next.refs.size === metadata.refs.size)
      return { target, result, reason: { kind: 'nothing', why: 'too-recent' } };
    return {
      target,
      result,
      erased,
      reason: { kind: 'expire-snapshots', snapshots: expired.length },
      apply: () => next,
    };
  },
};

export const removeOrphanFiles: Procedure = {
  parameters: {
    older_than: 'timestamp',
    location: 'refused',
    dry_run: 'boolean',
    max_concurrent_deletes: 'int',
    file_list_view: 'refused',
    equal_schemes: 'options',
    equal_authorities: 'options',
    prefix_mismatch_mode: 'string',
    prefix_listing: 'boolean',
    stream_results: 'boolean',
  },
  async run({ warehouse, nowMs, work }, target, args) {
    const { table, entry } = target;
    const { metadata } = table;
    checkCollectable(metadata);
    // A fork's folder holds none of the real table's orphans, so to report none would mislead.
    if (entry.forked) broken('forked');
    const used = await reachable(table, metadata.snapshots.values(), work);
    const versions = [metadataPath(entry), ...metadata.metadataLog.map(({ metadataFile }) => metadataFile)];
    const strays = warehouse.storage
      .filesIn(metadata.location)
      .filter(([path]) => !used.has(path) && !versions.includes(path) && kindByName(path) !== 'pointer');
    const olderThan = args.timeMs('older_than') ?? nowMs - 3 * DAY_MS;
    const orphans = strays
      .filter(([, { modifiedMs }]) => modifiedMs < olderThan)
      .map(([path, { bytes }]) => ({ path, kind: kindByName(path), bytes: bytes.length }));
    const result = { columns: ['orphan_file_location'], rows: orphans.map(({ path }) => [path]) };
    if (orphans.length === 0 || args.get('dry_run'))
      return {
        target,
        result,
        reason: {
          kind: 'nothing',
          why: orphans.length < strays.length && orphans.length === 0 ? 'too-recent' : 'unchanged',
        },
      };
    return { target, result, erased: orphans, reason: { kind: 'remove-orphans', files: orphans.length } };
  },
};
