/**
 * Which delete files apply to a data file, by the spec's rules for scan planning:
 *
 * - An equality delete applies to older data in its partition, or in any if it is unpartitioned.
 * - A position delete applies to data that is no newer: the one file that it names, or else all in its partition.
 * - A deletion vector takes the place of all other position deletes for its file.
 *
 * An equality delete is also left out where the bounds of its keys miss the data file's. Deletes that contradict each
 * other or their data file fail the read, since a guess could bring deleted rows back.
 */
import { fail } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import { type DataFile, isDeletionVector, type Manifest } from '../spec/manifest.ts';
import { findField } from '../spec/metadata.ts';
import type { ColumnMetrics } from '../spec/metrics.ts';
import { isUnpartitioned } from '../spec/partition.ts';
import { type Field, isOrdered, RESERVED } from '../spec/types.ts';
import type { Table } from '../table/table.ts';
import { type KeyRange, keyRange, keysMayOverlap } from './key-overlap.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'delete-conflict': { file: string; dataFile: string; conflict: 'second-vector' | 'older' | 'other-partition' };
    'delete-path-respelled': { referenced: string; recorded: string };
  }
}

interface EqualityDelete {
  file: DataFile;
  keys: { id: number; range: KeyRange }[];
}

interface ScopedDelete {
  file: DataFile;
  referenced: string;
}

const GLOBAL = '';

/** A path without its scheme and host, which a copied table may spell in two ways. */
export function barePath(path: string): string {
  return path.replace(/^[a-z][a-z0-9+.-]*:(\/\/[^/]*)?/i, '');
}

function append<T>(map: Map<string, T[]>, key: string, item: T): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

export class DeleteIndex {
  readonly #table: Table;
  readonly #work: Work;
  /** By partition key, or GLOBAL. */
  readonly #equality = new Map<string, EqualityDelete[]>();
  readonly #byPartition = new Map<string, DataFile[]>();
  readonly #byBarePath = new Map<string, ScopedDelete[]>();
  readonly #keyFields = new Map<number, Field>();
  readonly #dataManifests: Manifest[];
  #livePaths: Set<string> | undefined;

  constructor(table: Table, dataManifests: Manifest[], work: Work) {
    this.#table = table;
    this.#dataManifests = dataManifests;
    this.#work = work;
  }

  get isEmpty(): boolean {
    return this.#equality.size + this.#byPartition.size + this.#byBarePath.size === 0;
  }

  async add(manifest: Manifest, indexes: Iterable<number>): Promise<void> {
    let paths: ColumnMetrics | undefined;
    for (const index of indexes) {
      const file = manifest.dataFile(index);
      if (file.content === 'equality-deletes') {
        const keys = await this.#keysOf(manifest, file);
        append(this.#equality, isUnpartitioned(file.spec) ? GLOBAL : file.partition.key, { file, keys });
        continue;
      }
      let referenced = file.referencedDataFile;
      if (referenced === undefined && !manifest.isEarlyClickHouse) {
        paths ??= await this.#table.metrics(manifest, RESERVED.deleteFilePath);
        const lower = paths.lowerBounds[index];
        if (typeof lower === 'string' && lower === paths.upperBounds[index]) referenced = lower;
      }
      if (referenced === undefined) append(this.#byPartition, file.partition.key, file);
      else append(this.#byBarePath, barePath(referenced), { file, referenced });
    }
  }

  /** A function from the index of an entry in a data manifest to its deletes. */
  async lookup(manifest: Manifest): Promise<(index: number) => DataFile[]> {
    const fields = [...this.#keyFields.values()];
    const metrics = await Promise.all(fields.map((field) => this.#table.metrics(manifest, field)));
    return (index) => {
      const sequenceNumber = manifest.entries.sequenceNumbers[index]!;
      const partition = manifest.partitions[manifest.partitionCodes[index]!]!.key;
      const ranges = new Map(fields.map((field, i) => [field.id, keyRange(field, metrics[i]!, index)]));
      const overlaps = ({ id, range }: EqualityDelete['keys'][number]) => keysMayOverlap(ranges.get(id)!, range);
      const equality: DataFile[] = [];
      for (const scope of [GLOBAL, partition])
        for (const { file, keys } of this.#equality.get(scope) ?? [])
          if (file.sequenceNumber > sequenceNumber && keys.every(overlaps)) equality.push(file);
      return equality.concat(this.#positionDeletes(manifest, index, partition));
    };
  }

  async #keysOf(manifest: Manifest, file: DataFile): Promise<EqualityDelete['keys']> {
    const keys: EqualityDelete['keys'] = [];
    for (const id of file.equalityIds ?? []) {
      const found = findField(this.#table.metadata, id);
      if (!found || !isOrdered(found.field.type)) continue;
      // A required field of an optional struct can still be null.
      const field = { ...found.field, required: found.path.every(({ required }) => required) };
      this.#keyFields.set(id, field);
      keys.push({ id, range: keyRange(field, await this.#table.metrics(manifest, field), file.index) });
    }
    return keys;
  }

  #positionDeletes(manifest: Manifest, index: number, partition: string): DataFile[] {
    const sequenceNumber = manifest.entries.sequenceNumbers[index]!;
    const isNewer = (file: DataFile) => file.sequenceNumber >= sequenceNumber;
    const scoped = this.#byBarePath.size > 0 ? this.#scopedTo(manifest.path(index)) : [];
    const refuse = (file: DataFile, conflict: 'second-vector' | 'older' | 'other-partition') =>
      fail({ code: 'delete-conflict', file: file.path, dataFile: manifest.path(index), conflict });

    const [vector, second] = scoped.filter(isDeletionVector);
    if (second) refuse(second, 'second-vector');
    if (vector && !isNewer(vector)) refuse(vector, 'older');
    const own = vector ? [vector] : scoped.filter(isNewer);
    for (const file of own) if (file.partition.key !== partition) refuse(file, 'other-partition');
    return vector ? own : (this.#byPartition.get(partition) ?? []).filter(isNewer).concat(own);
  }

  #scopedTo(path: string): DataFile[] {
    const files: DataFile[] = [];
    for (const { file, referenced } of this.#byBarePath.get(barePath(path)) ?? []) {
      if (referenced !== path) {
        // Two buckets may hold the same key, and then the delete belongs to the other file.
        if (this.#isLive(referenced)) continue;
        const prefix = (whole: string) => whole.slice(0, whole.length - barePath(whole).length);
        this.#work.notice({ code: 'delete-path-respelled', referenced: prefix(referenced), recorded: prefix(path) });
      }
      files.push(file);
    }
    return files;
  }

  #isLive(path: string): boolean {
    this.#livePaths ??= new Set(
      this.#dataManifests.flatMap((manifest) =>
        Array.from(manifest.liveFiles(), (file) => file.path).filter((live) => this.#byBarePath.has(barePath(live))),
      ),
    );
    return this.#livePaths.has(path);
  }
}
