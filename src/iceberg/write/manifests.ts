/** Writes manifests and manifest lists, and reads a manifest's entries back whole so that they can be carried over. */
import { writeAvro } from '../../formats/avro/write.ts';
import { stringifyJson } from '../../formats/json.ts';
import { CONTENTS, type DataFile, STATUSES, type Status } from '../spec/manifest.ts';
import type { ManifestFile } from '../spec/manifest-list.ts';
import type { TableMetadata } from '../spec/metadata.ts';
import type { Table } from '../table/table.ts';
import { avroName, avroValue, entrySchema, listSchema } from './avro-schemas.ts';
import { encodeBound } from './bounds.ts';
import { type ContentFile, sumOf } from './content-file.ts';
import { partitionFieldJson, schemaJson } from './metadata-json.ts';
import { extremesOf } from './metrics.ts';
import type { Output } from './output.ts';
import { unsupported } from './unsupported.ts';

/** A sequence number that is absent is inherited from the manifest list, so a retry need not write the manifest again. */
export interface Entry<File = ContentFile> {
  status: Status;
  snapshotId: bigint | undefined;
  sequenceNumber?: number | undefined;
  fileSequenceNumber?: number | undefined;
  file: File;
}

/** The commit that a manifest is written for. */
export interface Committing {
  output: Output;
  metadata: TableMetadata;
  snapshotId: bigint;
  sequenceNumber: number;
}

const V1_BLOCK_SIZE = 64 * 2 ** 20;

/** The live entries, as a later manifest would hold them. */
export async function existingEntries(table: Table, file: ManifestFile): Promise<Entry<ContentFile & DataFile>[]> {
  const manifest = await table.manifest(file);
  // A partition value that may be false would look trustworthy in a manifest that we wrote.
  const [doubted] = manifest.partitions[0]?.doubted ?? [];
  if (doubted !== undefined) unsupported(`${file.path} (${manifest.spec.fields[doubted]!.name})`);
  const detailsOf = await table.details(manifest);
  return Array.from(manifest.liveFiles(), (live) => ({
    status: 'existing',
    snapshotId: live.snapshotId,
    sequenceNumber: live.sequenceNumber,
    fileSequenceNumber: live.fileSequenceNumber,
    file: { ...live, details: detailsOf(live.index) },
  }));
}

const pairs = <T>(map: Map<number, T> | undefined) => (map ? [...map].map(([key, value]) => ({ key, value })) : null);

function entryRecord({ status, snapshotId, sequenceNumber, fileSequenceNumber, file }: Entry): object {
  const { spec, partition, details } = file;
  return {
    status: STATUSES.indexOf(status),
    snapshot_id: snapshotId,
    sequence_number: sequenceNumber,
    file_sequence_number: fileSequenceNumber,
    data_file: {
      content: CONTENTS.indexOf(file.content),
      file_path: file.path,
      file_format: file.format,
      partition: Object.fromEntries(
        spec.fields.map((field, i) => [avroName(field), avroValue(field.type, partition.values[i]!)]),
      ),
      record_count: file.recordCount,
      file_size_in_bytes: file.fileSizeInBytes,
      block_size_in_bytes: V1_BLOCK_SIZE,
      column_sizes: pairs(details.columnSizes),
      value_counts: pairs(details.valueCounts),
      null_value_counts: pairs(details.nullCounts),
      nan_value_counts: pairs(details.nanCounts),
      lower_bounds: pairs(details.lowerBounds),
      upper_bounds: pairs(details.upperBounds),
      key_metadata: details.keyMetadata,
      split_offsets: details.splitOffsets,
      equality_ids: file.equalityIds,
      sort_order_id: file.sortOrderId,
      first_row_id: file.firstRowId,
      referenced_data_file: file.referencedDataFile,
      content_offset: file.contentOffset,
      content_size_in_bytes: file.contentSizeInBytes,
    },
  };
}

/** What the manifest list says of a manifest's entries. */
export function countsOf(entries: Entry<Pick<ContentFile, 'recordCount'>>[]) {
  const [existing, added, deleted] = STATUSES.map((status) => entries.filter((entry) => entry.status === status));
  const rows = (some: typeof entries) => sumOf(some, ({ file }) => file.recordCount);
  return {
    addedFilesCount: added!.length,
    existingFilesCount: existing!.length,
    deletedFilesCount: deleted!.length,
    addedRowsCount: rows(added!),
    existingRowsCount: rows(existing!),
    deletedRowsCount: rows(deleted!),
  };
}

/** The entries are at least one, of one spec, and all of data or all of deletes. */
export function writeManifest(
  { output, metadata, snapshotId, sequenceNumber }: Committing,
  entries: Entry[],
): ManifestFile {
  const { spec, content: first } = entries[0]!.file;
  const content = first === 'data' ? 'data' : 'deletes';
  const { formatVersion, currentSchema } = metadata;
  const header = {
    schema: stringifyJson(schemaJson(currentSchema)),
    'schema-id': String(currentSchema.schemaId),
    'partition-spec': stringifyJson(spec.fields.map(partitionFieldJson)),
    'partition-spec-id': String(spec.specId),
    'format-version': String(formatVersion),
    ...(formatVersion > 1 && { content }),
  };
  const bytes = writeAvro(entrySchema(formatVersion, spec), entries.map(entryRecord), header, output.randomBytes());
  const path = `${metadata.location}/metadata/${output.commitId}-m${output.next('manifest')}.avro`;
  output.write(path, 'manifest', bytes);
  return {
    path,
    length: bytes.length,
    specId: spec.specId,
    content,
    sequenceNumber,
    minSequenceNumber: entries.reduce(
      (least, entry) => (entry.status === 'deleted' ? least : Math.min(least, entry.sequenceNumber ?? least)),
      sequenceNumber,
    ),
    addedSnapshotId: snapshotId,
    ...countsOf(entries),
    partitions: spec.fields.map(({ type }, i) => {
      const { nulls, nans, lower, upper } = extremesOf(
        type,
        entries.map(({ file }) => file.partition.values[i]!),
      );
      const bound = (value: typeof lower) => (value === null ? undefined : encodeBound(type, value));
      return { containsNull: nulls > 0, containsNan: nans > 0, lowerBound: bound(lower), upperBound: bound(upper) };
    }),
    keyMetadata: undefined,
    firstRowId: undefined,
  };
}

/** In version 3 it gives row ids to each data manifest that has none, and `addedRows` is how many that took. */
export function writeManifestList(commit: Committing, parentId: bigint | undefined, manifests: ManifestFile[]) {
  const { output, metadata, snapshotId, sequenceNumber } = commit;
  const { formatVersion, nextRowId = 0n } = metadata;
  let addedRows = 0;
  const records = manifests.map((manifest) => {
    let { firstRowId } = manifest;
    if (formatVersion > 2 && manifest.content === 'data' && firstRowId === undefined) {
      firstRowId = nextRowId + BigInt(addedRows);
      addedRows += manifest.addedRowsCount! + manifest.existingRowsCount!;
    }
    return {
      manifest_path: manifest.path,
      manifest_length: manifest.length,
      partition_spec_id: manifest.specId,
      content: Number(manifest.content === 'deletes'),
      sequence_number: manifest.sequenceNumber,
      min_sequence_number: manifest.minSequenceNumber,
      added_snapshot_id: manifest.addedSnapshotId ?? parentId,
      added_files_count: manifest.addedFilesCount,
      existing_files_count: manifest.existingFilesCount,
      deleted_files_count: manifest.deletedFilesCount,
      added_rows_count: manifest.addedRowsCount,
      existing_rows_count: manifest.existingRowsCount,
      deleted_rows_count: manifest.deletedRowsCount,
      partitions: manifest.partitions?.map((summary) => ({
        contains_null: summary.containsNull,
        contains_nan: summary.containsNan,
        lower_bound: summary.lowerBound,
        upper_bound: summary.upperBound,
      })),
      key_metadata: manifest.keyMetadata,
      first_row_id: firstRowId,
    };
  });
  const header = {
    'snapshot-id': String(snapshotId),
    'parent-snapshot-id': String(parentId ?? null),
    ...(formatVersion > 1 && { 'sequence-number': String(sequenceNumber) }),
    ...(formatVersion > 2 && { 'first-row-id': String(nextRowId) }),
    'format-version': String(formatVersion),
  };
  const path = `${metadata.location}/metadata/snap-${snapshotId}-${output.next('attempt') + 1}-${output.commitId}.avro`;
  output.write(path, 'manifest-list', writeAvro(listSchema(formatVersion), records, header, output.randomBytes()));
  return { path, addedRows };
}
