/**
 * Loads a table's manifest lists, manifests and statistics, through caches that all tables share. Iceberg never
 * changes a file, so a path is a safe key for as long as the same `TableFiles` serve it. A manifest is kept in two
 * forms: its stored bytes, from which a column's statistics are decoded when they are asked for, and its entries as
 * columns.
 */
import { ByteCache } from '../../base/byte-cache.ts';
import type { ByteSource } from '../../base/bytes.ts';
import { Cache, idOf } from '../../base/cache.ts';
import { damaged, decoding } from '../../base/damage.ts';
import { MiB } from '../../base/limits.ts';
import { fail, type Problem } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import { folderOf, nameOf } from '../../storage/location.ts';
import type { Storage, StorageEntry } from '../../storage/storage.ts';
import { isCutShort, mayBeCut, recordedEntries, shortfall, unlistedKind, wrongFigure } from '../spec/bookkeeping.ts';
import { type DataFile, Manifest } from '../spec/manifest.ts';
import { decodeEntries, type ManifestBody, readManifestBody } from '../spec/manifest-columns.ts';
import { decodeManifestList, type ManifestFile } from '../spec/manifest-list.ts';
import { findField, type Snapshot, type TableMetadata } from '../spec/metadata.ts';
import {
  bytesOfMetrics,
  type ColumnMetrics,
  decodeColumnMetrics,
  decodeEntryDetails,
  type EntryDetails,
} from '../spec/metrics.ts';
import type { PartitionSpec } from '../spec/partition.ts';
import { type Field, typeName } from '../spec/types.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    encrypted: { file: string };
    'no-modified-time': { file: string };
    'list-short': { file: string; listed: number; expected: number };
  }
}

/** Where a table's files are read from. */
export interface TableFiles {
  storage: Storage;
  /** Where a recorded path lies now. Fails with a problem for a path that must not be followed. */
  locate(path: string): string;
  /** Shared by those in which one path always holds the same bytes, so that they share what is cached. */
  identity?: object;
}

/** How many manifests to have under way at once. */
export const MANIFESTS_AHEAD = 16;

// Shared by all tables, so that memory stays bounded however many are opened.
const lists = new Cache<{ files: ManifestFile[]; doubt?: Problem }>(64 * MiB, ({ files }) => 600 * (files.length + 1));
const bodies = new Cache<ManifestBody>(64 * MiB, (body) => body.storedBytes + 4096);
const manifests = new Cache<Manifest>(320 * MiB, ({ entries }) => entries.paths.length + 110 * entries.count + 4096);
const metrics = new Cache<ColumnMetrics>(192 * MiB, bytesOfMetrics);
const listings = new Cache<StorageEntry[]>(200_000, ({ length }) => length + 1);
const ranges = new ByteCache(64 * MiB);

/** For a file that may have been mended since it was read. */
export const forgetRanges = (): void => ranges.clear();

/**
 * A table as one metadata file describes it. Loads are cached and shared between questions, so they take no
 * signal: a cancelled question simply stops asking for more.
 */
export class Table {
  readonly metadata: TableMetadata;
  readonly metadataLocation: string;
  readonly files: TableFiles;
  readonly #owner: number;

  constructor(metadata: TableMetadata, metadataLocation: string, files: TableFiles) {
    this.metadata = metadata;
    this.metadataLocation = metadataLocation;
    this.files = files;
    this.#owner = idOf(files.identity ?? files);
  }

  open(path: string, recordedSize?: number, signal?: AbortSignal): ByteSource {
    const { storage } = this.files;
    const name = this.files.locate(path);
    return {
      name,
      recordedSize,
      size: () => storage.size(name, signal),
      read: (range) => storage.read(name, range, signal),
    };
  }

  /** When storage says that a file was last written, which only a listing of its folder tells. */
  async modifiedMs(path: string): Promise<number> {
    const file = this.files.locate(path);
    const folder = folderOf(file) ?? file;
    const entries = await listings.get(
      `${this.#owner} ${this.metadataLocation} ${this.metadata.currentSnapshot?.manifestList} ${folder}`,
      async () => (await this.files.storage.list(folder)) ?? [],
    );
    return Math.floor(
      entries.find(({ name }) => name === nameOf(file))?.modifiedMs ?? fail({ code: 'no-modified-time', file }),
    );
  }

  /** A data or delete file, whose bytes are kept for a while. */
  openRows({ path, fileSizeInBytes }: DataFile, work: Work): ByteSource {
    const { signal } = work;
    const source = ranges.around(`${this.#owner} ${path}`, this.open(path, fileSizeInBytes, signal), signal);
    const read: ByteSource['read'] = (range) => {
      work.read(path, range ?? { offset: 0, length: fileSizeInBytes });
      return source.read(range);
    };
    return { ...source, read };
  }

  /** The entries of a snapshot's manifest list; none for the empty table. `work` hears of one that seems cut short. */
  async manifestFiles(snapshot: Snapshot | undefined, work?: Work): Promise<ManifestFile[]> {
    if (!snapshot) return [];
    const path = snapshot.manifestList;
    if (path === undefined)
      return Promise.all(snapshot.manifests.map((manifest) => this.#unlisted(manifest, snapshot)));
    const { files, doubt } = await lists.get(`${this.#owner} ${path}`, async () => {
      const source = this.open(path);
      if (snapshot.keyId !== undefined) fail({ code: 'encrypted', file: source.name });
      const bytes = await source.read();
      return decoding(source.name, 'manifest-list', () => checkedList(source.name, bytes, snapshot));
    });
    if (doubt) work?.notice(doubt);
    return files;
  }

  /** For one who reads thousands of tables' lists, each once. */
  forgetManifestFiles(snapshot: Snapshot | undefined): void {
    lists.delete(`${this.#owner} ${snapshot?.manifestList}`);
  }

  hasRead(file: ManifestFile): boolean {
    return manifests.has(this.#manifestKey(file));
  }

  manifest(file: ManifestFile): Promise<Manifest> {
    return manifests.get(this.#manifestKey(file), () =>
      this.#withBody(file, (body) => {
        const spec =
          this.metadata.specs.get(file.specId) ?? damaged('corrupt', `partition spec ${file.specId} is unknown`);
        const entries = decodeEntries(body);
        if (isCutShort(file, entries.count, body.storedBytes))
          damaged('truncated', `it holds ${entries.count} of ${recordedEntries(file)} entries`);
        return new Manifest(file, spec, entries, body.isEarlyClickHouse ? this.#optional(spec) : undefined);
      }),
    );
  }

  /** What is wrongly recorded of a manifest that is whole. */
  misrecorded({ file, count, spec, partitions, lacking }: Manifest): Problem[] {
    const name = this.files.locate(file.path);
    const isMiscounted = file.addedFilesCount !== undefined && recordedEntries(file) !== count;
    const problems = isMiscounted ? [wrongFigure('files_count', name, recordedEntries(file), count)] : [];
    for (const position of partitions[0]?.doubted ?? []) {
      const topic = lacking.includes(position) ? 'partition-lacking' : 'partition-nulls';
      problems.push({ code: 'partition-doubted', topic, file: name, field: spec.fields[position]!.name });
    }
    return problems;
  }

  #optional({ fields }: PartitionSpec): number[] {
    return [...fields.keys()].filter((i) => !findField(this.metadata, fields[i]!.sourceId)?.field.required);
  }

  /** One column's statistics, with bounds in `field`'s type. Columns asked for together share one decompression. */
  metrics(manifest: Manifest, field: Field): Promise<ColumnMetrics> {
    return metrics.get(`${this.#owner} ${manifest.file.path} ${field.id} ${typeName(field.type)}`, () =>
      this.#withBody(manifest.file, (body) => decodeColumnMetrics(body.bytes(), manifest.entries, field)),
    );
  }

  /** For a decoder of many statistics at once. The bytes are good only during the call. */
  decode<T>(manifest: Manifest, decode: (body: Uint8Array) => T): Promise<T> {
    return this.#withBody(manifest.file, (body) => decode(body.bytes()));
  }

  /** A function from an entry's index to all of its statistics. */
  details(manifest: Manifest): Promise<(index: number) => EntryDetails> {
    return this.#withBody(manifest.file, (body) => {
      const bytes = body.bytes().slice();
      return (index) => decodeEntryDetails(bytes, manifest.entries, index);
    });
  }

  body(file: Pick<ManifestFile, 'path' | 'keyMetadata'> & Partial<ManifestFile>): Promise<ManifestBody> {
    return bodies.get(`${this.#owner} ${file.path}`, async () => {
      const source = this.open(file.path);
      if (file.keyMetadata?.length) fail({ code: 'encrypted', file: source.name });
      const bytes = await source.read();
      const rows = Number(file.addedRowsCount) + Number(file.existingRowsCount) + Number(file.deletedRowsCount);
      return decoding(source.name, 'manifest', () => readManifestBody(bytes, rows));
    });
  }

  // One manifest inherits other row ids on a branch that was given its ids separately, and its partition
  // values follow the schema's promotions.
  #manifestKey({ path, sequenceNumber, addedSnapshotId, firstRowId }: ManifestFile): string {
    return [this.#owner, path, sequenceNumber, addedSnapshotId, firstRowId, this.metadata.currentSchema.schemaId].join(
      ' ',
    );
  }

  async #withBody<T>(file: ManifestFile, decode: (body: ManifestBody) => T): Promise<T> {
    const body = await this.body(file);
    try {
      return decoding(this.files.locate(file.path), 'manifest', () => decode(body));
    } catch (error) {
      // Asking again should read the file again, in case it has been mended.
      bodies.delete(`${this.#owner} ${file.path}`);
      throw error;
    }
  }

  /** What a manifest list would say of a manifest that an early v1 snapshot names directly. */
  async #unlisted(path: string, snapshot: Snapshot): Promise<ManifestFile> {
    const [{ header }, length] = await Promise.all([
      this.body({ path, keyMetadata: undefined }),
      this.open(path).size(),
    ]);
    return {
      path,
      length,
      specId: Number(header().get('partition-spec-id') ?? 0),
      content: 'data',
      sequenceNumber: snapshot.sequenceNumber,
      minSequenceNumber: 0,
      addedSnapshotId: undefined,
      addedFilesCount: undefined,
      existingFilesCount: undefined,
      deletedFilesCount: undefined,
      addedRowsCount: undefined,
      existingRowsCount: undefined,
      deletedRowsCount: undefined,
      partitions: undefined,
      keyMetadata: undefined,
      firstRowId: undefined,
    };
  }
}

function checkedList(file: string, bytes: Uint8Array, snapshot: Snapshot): { files: ManifestFile[]; doubt?: Problem } {
  const files = decodeManifestList(bytes);
  const [short, key] = [shortfall(files, snapshot), unlistedKind(files, snapshot)];
  if (!short && !key) return { files };
  if (!mayBeCut(bytes))
    return { files, ...(short && { doubt: wrongFigure('summary-files', file, short.expected, short.listed) }) };
  if (key) damaged('truncated', `it lists no manifest for the snapshot's ${key} of ${snapshot.summary.get(key)}`);
  // Totals drift in some real tables, so a list that holds only some of the files is not refused.
  return { files, doubt: { code: 'list-short', file, ...short! } };
}
