import { Cache, idOf } from '../../base/cache.ts';
import { MiB } from '../../base/limits.ts';
import type { Work } from '../../base/work.ts';
import { barePath } from '../scan/delete-index.ts';
import type { FileScanTask } from '../scan/task.ts';
import type { DataFile } from '../spec/manifest.ts';
import type { Table } from '../table/table.ts';
import { DeleteKeys, type KeyLookup, type KeyReader } from './delete-keys.ts';
import { EqualityKey, readEqualityDeletes } from './equality-deletes.ts';
import { openStored } from './open-file.ts';
import { type PositionDeletes, readPositionDeletes } from './position-deletes.ts';
import type { StoredFile } from './stored.ts';
import { TaskReader } from './task-reader.ts';

// Shared by all questions, so that memory stays bounded however many are asked.
const footers = new Cache<StoredFile>(48 * MiB, ({ bytes }) => bytes + 2048);
const positions = new Cache<PositionDeletes>(128 * MiB, ({ bytes }) => bytes + 256);
const indexes = new Cache<DeleteKeys>(128 * MiB, ({ bytes }) => bytes);

/** The equality delete files of a task that compare the same columns, and have the same scope. */
export interface Equality {
  key: EqualityKey;
  files: DataFile[];
}

/**
 * Opens data files. The readers of one question, which is known by its signal, share footers and delete files from
 * commit to commit. Another question's do not: they would miss its notices, and fail when it is cancelled.
 */
export class RowReader {
  readonly table: Table;
  readonly work: Work;
  readonly #prefix: string;

  constructor(table: Table, work: Work) {
    this.table = table;
    this.work = work;
    this.#prefix = `${idOf(table)} ${idOf(work.signal)}`;
  }

  /** Reads the file's footer; its delete files are read when first needed. */
  async open(task: FileScanTask): Promise<TaskReader> {
    const { file } = task;
    const key = `${this.#prefix} ${file.path} ${file.recordCount}`;
    return new TaskReader(this, task, await footers.get(key, () => openStored(this.table, file, this.work)));
  }

  /** The positions that some position delete files, none of them a vector, name in one data file. */
  async deletedIn(path: string, files: DataFile[]): Promise<Float64Array[]> {
    const read = (file: DataFile) =>
      positions.get(`${this.#prefix} ${file.path}`, () => readPositionDeletes(this.table, file, this.work));
    const lookup = await this.#among('paths', files, async (file, onKey) => {
      for (const named of (await read(file)).byPath.keys()) onKey(barePath(named));
    });
    const found = await Promise.all(lookup.all(barePath(path)).map(read));
    return found.flatMap((deletes) => deletes.of(path, this.work));
  }

  equalities(deletes: DataFile[]): Equality[] {
    const found: Equality[] = [];
    for (const file of deletes) {
      if (file.content !== 'equality-deletes') continue;
      let at = 0;
      while (at < found.length && !isAlike(found[at]!.files[0]!, file)) at++;
      (found[at] ??= { key: new EqualityKey(this.table, file), files: [] }).files.push(file);
    }
    return found;
  }

  deletedKeys({ key, files }: Equality): Promise<KeyLookup> {
    return this.#among(key.name, files, (file, onKey) => readEqualityDeletes(this.table, file, this.work, onKey));
  }

  /** Each partition has its own indexes, so that they can be let go as a scan moves on. */
  async #among(kind: string, files: DataFile[], read: KeyReader): Promise<KeyLookup> {
    const name = `${this.#prefix} ${kind} ${files[0]!.partition.key}`;
    const index = await indexes.get(name, async () => new DeleteKeys());
    const lookup = await index.among(files, read, this.work);
    indexes.reweigh(name, index);
    return lookup;
  }
}

function isAlike(a: DataFile, b: DataFile): boolean {
  const own = a.equalityIds ?? [];
  if (own.length !== (b.equalityIds?.length ?? 0) || a.partition.key !== b.partition.key) return false;
  for (let i = 0; i < own.length; i++) if (own[i] !== b.equalityIds![i]) return false;
  return true;
}
