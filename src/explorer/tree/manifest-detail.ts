import { decoding } from '../../base/damage.ts';
import { type Problem, problemOf } from '../../base/problem.ts';
import { readAvroContainer } from '../../formats/avro/container.ts';
import { recordReader } from '../../formats/avro/records.ts';
import { isJsonObject, type Json, parseJson } from '../../formats/json.ts';
import type { ManifestFile } from '../../iceberg/spec/manifest-list.ts';
import { parentOf, type Snapshot } from '../../iceberg/spec/metadata.ts';
import { displayPartitionValue } from '../../iceberg/spec/partition.ts';
import { decodeBound } from '../../iceberg/spec/single-value.ts';
import type { Table } from '../../iceberg/table/table.ts';
import { type Context, type StateRequest, stateOf } from '../session.ts';
import { type SnapshotInfo, snapshotInfoById } from '../table/snapshots.ts';
import { findManifest } from './find.ts';
import { avroJson, type Raw, rawJson } from './raw.ts';

/** A manifest list as it is stored, or for an early v1 snapshot the paths that stand in for one. */
async function readRawList(table: Table, snapshot: Snapshot | undefined) {
  if (snapshot?.manifestList === undefined) return { bytes: undefined, header: {}, entries: snapshot?.manifests ?? [] };
  const source = table.open(snapshot.manifestList);
  const stored = await source.read();
  return decoding(source.name, 'manifest-list', () => {
    const { header, schema, blocks } = readAvroContainer(stored);
    const reader = recordReader(schema);
    const entries = blocks()
      .flatMap((block) => reader.block(block))
      .map((record) => avroJson(schema, record));
    return { bytes: stored.length, header: headerJson(header), entries };
  });
}

function headerJson(header: Map<string, string>): Json {
  const expand = (text: string): Json => {
    try {
      return /^[[{]/.test(text) ? parseJson(text) : text;
    } catch {
      return text;
    }
  };
  return Object.fromEntries(
    [...header].filter(([key]) => !key.endsWith('.schema')).map(([key, text]) => [key, expand(text)]),
  );
}

export interface ManifestListDetail {
  path: string | undefined;
  bytes: number | undefined;
  dataManifests: number;
  deleteManifests: number;
  addedManifests: number;
  manifestBytes: number;
  raw: Raw;
}

export async function manifestListDetail(request: StateRequest, context: Context): Promise<ManifestListDetail> {
  const { table, snapshot } = await stateOf(request, context);
  const files = await table.manifestFiles(snapshot);
  const { bytes, ...raw } = await readRawList(table, snapshot);
  const dataManifests = files.filter(({ content }) => content === 'data').length;
  return {
    path: snapshot?.manifestList,
    bytes,
    dataManifests,
    deleteManifests: files.length - dataManifests,
    addedManifests: files.filter(({ addedSnapshotId }) => addedSnapshotId === snapshot?.snapshotId).length,
    manifestBytes: files.reduce((sum, { length }) => sum + length, 0),
    raw: rawJson(raw),
  };
}

interface PartitionRange {
  name: string;
  /** Undefined where every value is null or NaN. */
  lower: string | undefined;
  upper: string | undefined;
  containsNull: boolean;
  containsNan: boolean;
}

export interface ManifestDetail
  extends Omit<ManifestFile, 'addedSnapshotId' | 'firstRowId' | 'partitions' | 'keyMetadata'> {
  change: 'added' | 'reused' | 'dropped';
  addedSnapshotId: string | undefined;
  addedBy: SnapshotInfo | undefined;
  firstRowId: string | undefined;
  ranges: PartitionRange[];
  /** Why the manifest itself cannot be read; all the rest comes from the manifest list. */
  problem: Problem | undefined;
  raw: Raw;
}

export async function manifestDetail(
  request: StateRequest & { manifest: string },
  context: Context,
): Promise<ManifestDetail> {
  const { table, snapshot } = await stateOf(request, context);
  const file = await findManifest(table, snapshot, request.manifest);
  const { addedSnapshotId, firstRowId, partitions, keyMetadata, ...plain } = file;
  const listed = (await table.manifestFiles(snapshot)).some(({ path }) => path === file.path);
  const { entries } = await readRawList(table, listed ? snapshot : snapshot && parentOf(table.metadata, snapshot));
  const entry = entries.find((item) => isJsonObject(item) && Object.values(item).includes(file.path));
  const problem = await table.manifest(file).then(() => undefined, problemOf);
  const header = problem ? undefined : headerJson((await table.body(file)).header());
  return {
    ...plain,
    change: !listed ? 'dropped' : addedSnapshotId === snapshot?.snapshotId ? 'added' : 'reused',
    addedSnapshotId: addedSnapshotId?.toString(),
    addedBy: snapshotInfoById(table.metadata, addedSnapshotId),
    firstRowId: firstRowId?.toString(),
    ranges: partitionRanges(table, file),
    problem,
    raw: rawJson({ manifest_list_entry: entry, header }),
  };
}

function partitionRanges(table: Table, { specId, partitions }: ManifestFile): PartitionRange[] {
  return (table.metadata.specs.get(specId)?.fields ?? []).flatMap((field, i) => {
    const summary = partitions?.[i];
    if (!summary) return [];
    const show = (bound: Uint8Array | undefined) =>
      bound && displayPartitionValue(field, decodeBound(field.type, bound) ?? bound);
    const { containsNull, containsNan = false } = summary;
    return {
      name: field.name,
      lower: show(summary.lowerBound),
      upper: show(summary.upperBound),
      containsNull,
      containsNan,
    };
  });
}
