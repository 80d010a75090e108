/**
 * Streaming writers leave thousands of small delete files, and nearly all of them apply to every older data file. So
 * what they name goes into one index, which says for each key which files name it: the values of an equality delete,
 * or the data file of a position delete. It does not depend on the snapshot, since each question to it brings the
 * files that apply.
 */
import { collect } from '../../base/streams.ts';
import { readAhead, type Work } from '../../base/work.ts';
import type { DataFile } from '../spec/manifest.ts';
import type { Key } from './equality-deletes.ts';

const FILES_AHEAD = 16;
/** One `Map` holds at most 2^24 keys. */
const MAP_KEYS = 2 ** 23;
const NONE = -1;

export type KeyReader = (file: DataFile, onKey: (key: Key) => void) => Promise<void>;

/** Asks of some delete files whether any of them names a key, or which do. */
export interface KeyLookup {
  any(key: Key): boolean;
  all(key: Key): DataFile[];
}

interface Member {
  number: number;
  reading: Promise<void> | undefined;
  isRead: boolean;
}

export class DeleteKeys {
  /** Roughly, in memory. */
  bytes = 1024;
  readonly #members = new Map<string, Member>();
  /** For each key, its newest mention. */
  readonly #newest = [new Map<Key, number>()];
  /** For each mention of a key: the file's number, and the mention before it. */
  readonly #files: number[] = [];
  readonly #earlier: number[] = [];

  /** Reads those of `files` that are new to it, and gives a way to ask which of `files` name a key. */
  async among(files: DataFile[], read: KeyReader, work: Work): Promise<KeyLookup> {
    const members = files.map(({ path }) => this.#memberAt(path));
    const unread = files.filter((_, i) => !members[i]!.isRead);
    await collect(readAhead(unread, FILES_AHEAD, work, (file) => this.#read(file, read)));
    // By a file's number, its place in `files` counted from 1.
    const places = new Uint32Array(this.#members.size);
    for (let i = 0; i < members.length; i++) places[members[i]!.number] = i + 1;
    const find = (key: Key, isEnough: (place: number) => boolean): boolean => {
      for (const newest of this.#newest) {
        for (let at = newest.get(key) ?? NONE; at !== NONE; at = this.#earlier[at]!) {
          const place = places[this.#files[at]!];
          if (place && isEnough(place)) return true;
        }
      }
      return false;
    };
    return {
      any: (key) => find(key, Boolean),
      all(key) {
        const found = new Set<DataFile>();
        find(key, (place) => !found.add(files[place - 1]!));
        return [...found];
      },
    };
  }

  #memberAt(path: string): Member {
    let member = this.#members.get(path);
    if (!member) this.#members.set(path, (member = { number: this.#members.size, reading: undefined, isRead: false }));
    return member;
  }

  #read(file: DataFile, read: KeyReader): Promise<void> {
    const member = this.#memberAt(file.path);
    return (member.reading ??= read(file, (key) => this.#add(key, member.number)).then(() => {
      member.isRead = true;
      this.bytes += 256;
    }));
  }

  #add(key: Key, file: number): void {
    if (this.#newest.at(-1)!.size >= MAP_KEYS) this.#newest.push(new Map());
    const newest = this.#newest.at(-1)!;
    const earlier = newest.get(key) ?? NONE;
    newest.set(key, this.#files.push(file) - 1);
    this.#earlier.push(earlier);
    this.bytes += 16 + (earlier === NONE ? 64 + (typeof key === 'string' ? 2 * key.length : 0) : 0);
  }
}
