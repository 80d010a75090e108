/**
 * Makes a snapshot, much as Java's MergingSnapshotProducer does.
 *
 * New files get new manifests. A manifest of the parent is written again only if it holds a removed file, or if small
 * ones are due to be merged; the rest are reused. One producer may be applied to a newer table after it has lost a
 * race: its own manifests inherit their sequence number, so only what depends on the parent is written again.
 */
import { type DataFile, fileKey, isDeletionVector } from '../spec/manifest.ts';
import { liveFilesCount, type ManifestFile } from '../spec/manifest-list.ts';
import type { Snapshot, TableMetadata } from '../spec/metadata.ts';
import type { Table } from '../table/table.ts';
import { binsOf, type ContentFile, groupBy } from './content-file.ts';
import {
  type Committing,
  countsOf,
  type Entry,
  existingEntries,
  writeManifest,
  writeManifestList,
} from './manifests.ts';
import type { Output } from './output.ts';
import { flagOf, numberOf, targetManifestBytes } from './properties.ts';
import { summaryOf } from './summary.ts';
import { headOf, withRef } from './updates.ts';

export interface SnapshotPlan {
  operation: 'append' | 'overwrite' | 'delete' | 'replace';
  branch: string;
  added?: ContentFile[];
  /** For a compaction, whose files stay as old as the rows in them. */
  sequenceNumberOf?: (file: ContentFile) => number;
  summary?: Record<string, string>;
  /** No ref is moved to a staged snapshot. */
  isStaged?: boolean;
}

/** A manifest of the coming snapshot: one that exists, or entries that are yet to be written. */
export type Listed = ManifestFile | Entry[];

export class SnapshotProducer {
  readonly #output: Output;
  readonly snapshotId: bigint;
  readonly #plan: SnapshotPlan;
  readonly #own: Entry[][];
  readonly #written = new Map<Entry[], ManifestFile>();

  constructor(output: Output, snapshotId: bigint, plan: SnapshotPlan) {
    this.#output = output;
    this.snapshotId = snapshotId;
    this.#plan = plan;
    const entries = (plan.added ?? []).map(
      (file): Entry => ({ status: 'added', snapshotId, sequenceNumber: plan.sequenceNumberOf?.(file), file }),
    );
    this.#own = groupBy(entries, ({ file }) => `${file.content === 'data'} ${file.spec.specId}`);
  }

  /** A branch that does not exist yet starts from main. */
  #parent(metadata: TableMetadata): Snapshot | undefined {
    return headOf(metadata, this.#plan.branch) ?? metadata.currentSnapshot;
  }

  async apply(base: Table, removed: DataFile[] = []): Promise<TableMetadata> {
    const { metadata } = base;
    const all = (await base.manifestFiles(this.#parent(metadata))).filter((file) => liveFilesCount(file) !== 0);
    const keys = new Set(removed.map(fileKey));
    const gone: DataFile[] = [];
    const filtered = async (content: ManifestFile['content'], isGone: (file: DataFile) => boolean) => {
      const listed: Listed[] = [];
      for (const file of all.filter((one) => one.content === content)) {
        const found = keys.size > 0 ? [...(await base.manifest(file)).liveFiles()].filter(isGone) : [];
        for (const one of found) gone.push(one);
        const deleted = (entry: Entry): Entry => ({ ...entry, status: 'deleted', snapshotId: this.snapshotId });
        const entries = found.length > 0 ? await existingEntries(base, file) : undefined;
        listed.push(entries?.map((entry) => (isGone(entry.file) ? deleted(entry) : entry)) ?? file);
      }
      return listed;
    };
    const data = await filtered('data', (file) => keys.has(fileKey(file)));
    // Deletes that are older than every data file apply to none, and nor does a vector whose file has gone.
    const oldest = data.reduce((least, listed) => Math.min(least, oldestIn(listed)), metadata.lastSequenceNumber);
    const deletes = await filtered(
      'deletes',
      (file) =>
        keys.has(fileKey(file)) ||
        (file.sequenceNumber > 0 && file.sequenceNumber < oldest) ||
        (isDeletionVector(file) && keys.has(file.referencedDataFile!)),
    );
    const own = (isData: boolean) => this.#own.filter(([first]) => (first!.file.content === 'data') === isData);
    const manifests = [
      ...(await merged(base, [...own(true), ...data])),
      ...(await merged(base, [...own(false), ...deletes])),
    ];
    return this.applyManifests(base, manifests, gone);
  }

  async applyManifests(base: Table, listed: Listed[], removed: DataFile[] = []): Promise<TableMetadata> {
    const { metadata } = base;
    const { formatVersion, nextRowId = 0n } = metadata;
    const { operation, branch, added = [], isStaged } = this.#plan;
    const [output, snapshotId, parent] = [this.#output, this.snapshotId, this.#parent(metadata)];
    const sequenceNumber = formatVersion > 1 ? metadata.lastSequenceNumber + 1 : 0;
    const commit = { output, metadata, snapshotId, sequenceNumber };
    const manifests: ManifestFile[] = [];
    for (const one of listed) manifests.push(Array.isArray(one) ? this.#write(commit, one) : await counted(base, one));
    const list = writeManifestList(commit, parent?.snapshotId, manifests);

    const created = listed.filter((one) => Array.isArray(one)).length;
    const before = (await base.manifestFiles(parent)).filter((file) => liveFilesCount(file) !== 0);
    const summary = {
      ...this.#plan.summary,
      'manifests-created': String(created),
      'manifests-kept': String(listed.length - created),
      'manifests-replaced': String(before.filter((file) => !listed.includes(file)).length),
      ...summaryOf(parent, added, removed),
      'engine-name': 'bergscope',
    };
    const lineage = formatVersion > 2 ? { firstRowId: nextRowId, addedRows: BigInt(list.addedRows) } : undefined;
    const snapshot: Snapshot = {
      snapshotId,
      parentId: parent?.snapshotId,
      sequenceNumber,
      timestampMs: output.nowMs,
      operation,
      summary: new Map(Object.entries(summary)),
      manifestList: list.path,
      manifests: [],
      schemaId: metadata.currentSchema.schemaId,
      firstRowId: lineage?.firstRowId,
      addedRows: lineage?.addedRows,
      keyId: undefined,
      json: {
        'sequence-number': formatVersion > 1 ? sequenceNumber : undefined,
        'snapshot-id': snapshotId,
        'parent-snapshot-id': parent?.snapshotId,
        'timestamp-ms': output.nowMs,
        summary: { operation, ...summary },
        'manifest-list': list.path,
        'schema-id': metadata.currentSchema.schemaId,
        'first-row-id': lineage?.firstRowId,
        'added-rows': lineage?.addedRows,
      },
    };
    const next = {
      ...metadata,
      lastSequenceNumber: sequenceNumber,
      nextRowId: lineage && lineage.firstRowId + lineage.addedRows,
      snapshots: new Map(metadata.snapshots).set(snapshotId, snapshot),
    };
    return isStaged ? next : withRef(next, { name: branch, snapshotId }, output.nowMs);
  }

  #write(commit: Committing, entries: Entry[]): ManifestFile {
    const { sequenceNumber } = commit;
    const file = this.#written.get(entries) ?? writeManifest(commit, entries);
    this.#written.set(entries, file);
    return { ...file, sequenceNumber, minSequenceNumber: Math.min(sequenceNumber, oldestIn(entries)) };
  }
}

function oldestIn(listed: Listed): number {
  if (!Array.isArray(listed)) return listed.minSequenceNumber;
  return listed.reduce(
    (least, { status, sequenceNumber }) => (status === 'deleted' ? least : Math.min(least, sequenceNumber ?? least)),
    Number.POSITIVE_INFINITY,
  );
}

/** An early manifest list may lack the counts that row ids are reckoned from. */
async function counted(base: Table, file: ManifestFile): Promise<ManifestFile> {
  const counts = [file.addedRowsCount, file.existingRowsCount, file.deletedRowsCount, file.deletedFilesCount];
  if (liveFilesCount(file) !== undefined && !counts.includes(undefined)) return file;
  const manifest = await base.manifest(file);
  const files = Array.from({ length: manifest.count }, (_, index) => manifest.dataFile(index));
  return { ...file, ...countsOf(files.map((one) => ({ ...one, file: one }))) };
}

/** Java merges the manifests beside the newest once they are many, and those of other specs at once. */
async function merged(base: Table, all: Listed[]): Promise<Listed[]> {
  const { properties } = base.metadata;
  if (!flagOf(properties, 'commit.manifest-merge.enabled', true)) return all;
  const fewest = numberOf(properties, 'commit.manifest.min-count-to-merge', 100);
  const specOf = (listed: Listed) => (Array.isArray(listed) ? listed[0]!.file.spec.specId : listed.specId);
  const result: Listed[] = [];
  for (const group of groupBy(all, specOf).sort((a, b) => specOf(b[0]!) - specOf(a[0]!))) {
    const weigh = (listed: Listed) => (Array.isArray(listed) ? ENTRY_BYTES * listed.length : listed.length);
    for (const reversed of binsOf(group.reverse(), targetManifestBytes(properties), weigh).reverse()) {
      const bin = reversed.reverse();
      if (bin.length === 1 || (bin.includes(all[0]!) && bin.length < fewest)) result.push(...bin);
      else {
        const parts = await Promise.all(
          bin.map(async (one) => (Array.isArray(one) ? one : existingEntries(base, one))),
        );
        if (parts.some(({ length }) => length > 0)) result.push(parts.flat());
      }
    }
  }
  return result;
}

/** Roughly what an entry takes in a manifest. */
const ENTRY_BYTES = 100;
