import type { ByteRange } from '../base/bytes.ts';
import { fail } from '../base/problem.ts';
import { join } from './location.ts';
import type { Storage, StorageEntry } from './storage.ts';

export interface MemoryFile {
  bytes: Uint8Array;
  modifiedMs: number;
}

/** The only storage that can be written. Its private field keeps any other from passing for it. */
export class MemoryStorage implements Storage {
  readonly #files: Map<string, MemoryFile>;

  /** A copy of `original` shares the bytes of its files, which never change. */
  constructor(original?: MemoryStorage) {
    this.#files = new Map(original ? original.#files : []);
  }

  /** Static, so that an object which merely has the same methods is refused at run time too. */
  static write(storage: MemoryStorage, location: string, file: MemoryFile): void {
    storage.#files.set(location, file);
  }

  static delete(storage: MemoryStorage, location: string): void {
    storage.#files.delete(location);
  }

  get bytes(): number {
    let sum = 0;
    for (const { bytes } of this.#files.values()) sum += bytes.length;
    return sum;
  }

  get count(): number {
    return this.#files.size;
  }

  /** At any depth. */
  filesIn(folder: string): [location: string, file: MemoryFile][] {
    const prefix = join(folder, '');
    return [...this.#files].filter(([location]) => location.startsWith(prefix));
  }

  async read(location: string, range?: ByteRange): Promise<Uint8Array> {
    // A copy, since a reader may hand its buffer to another thread.
    return this.#file(location).bytes.slice(range?.offset, range && range.offset + range.length);
  }

  async size(location: string): Promise<number> {
    return this.#file(location).bytes.length;
  }

  async list(folder: string): Promise<StorageEntry[]> {
    const entries = new Map<string, StorageEntry>();
    for (const [location, { bytes, modifiedMs }] of this.filesIn(folder)) {
      const [name = '', below] = location.slice(join(folder, '').length).split('/');
      entries.set(name, below ? { name, kind: 'folder' } : { name, kind: 'file', size: bytes.length, modifiedMs });
    }
    return [...entries.values()];
  }

  #file(location: string): MemoryFile {
    return this.#files.get(location) ?? fail({ code: 'file-missing', file: location });
  }
}
