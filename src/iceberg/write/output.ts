/** Where one statement's files go: always to memory, under names that the seed decides. */
import { encodeUtf8, formatUuid, fromHex, toHex } from '../../base/bytes.ts';
import { fail } from '../../base/problem.ts';
import { MemoryStorage } from '../../storage/memory.ts';
import { hashValue } from '../spec/transform.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sandbox-limit': { unit: keyof typeof WRITE_LIMITS; limit: number };
  }
}

export const WRITE_LIMITS = {
  /** That one statement reads of a table, or writes. */
  rows: 1_000_000,
  /** Those rows once decoded, at 8 bytes a value and the length of each text. */
  rowBytes: 128 * 2 ** 20,
  /** That one statement reads of a table, or writes. */
  files: 2000,
  /** Of the whole warehouse in memory. */
  storedBytes: 256 * 2 ** 20,
} as const;

export function checkLimit(unit: keyof typeof WRITE_LIMITS, amount: number): void {
  if (amount > WRITE_LIMITS[unit]) fail({ code: 'sandbox-limit', unit, limit: WRITE_LIMITS[unit] });
}

export interface WrittenFile {
  path: string;
  kind: 'data' | 'position-deletes' | 'deletion-vector' | 'manifest' | 'manifest-list' | 'metadata' | 'pointer';
  bytes: number;
  rows?: number | undefined;
}

/** 128 bits, in hex, that stand for some texts. */
export function digest(...parts: (string | number | Uint8Array)[]): string {
  const text = JSON.stringify(parts.map((part) => (part instanceof Uint8Array ? [part.length, hash(part)] : part)));
  return toHex(new Uint8Array(Int32Array.from([0, 1, 2, 3], (salt) => hash(encodeUtf8(salt + text))).buffer));
}

const hash = (bytes: Uint8Array): number => hashValue({ kind: 'binary' }, bytes);

export class Output {
  readonly written: WrittenFile[] = [];
  readonly nowMs: number;
  /** Shared by the names of one commit's files. */
  readonly commitId: string;
  readonly #storage: MemoryStorage;
  readonly #seed: string;
  readonly #counts = new Map<string, number>();
  #storedBytes: number;

  constructor(storage: MemoryStorage, seed: string, nowMs: number) {
    this.#storage = storage;
    this.#seed = seed;
    this.#storedBytes = storage.bytes;
    this.nowMs = nowMs;
    this.commitId = this.uuid();
  }

  /** 0 the first time that it is asked for a series, then 1, and so on. */
  next(series: string): number {
    const count = this.#counts.get(series) ?? 0;
    this.#counts.set(series, count + 1);
    return count;
  }

  randomBytes(): Uint8Array {
    return fromHex(digest(this.#seed, this.next('random')))!;
  }

  uuid(): string {
    const bytes = this.randomBytes();
    bytes[6] = (bytes[6]! & 0x0f) | 0x40;
    bytes[8] = (bytes[8]! & 0x3f) | 0x80;
    return formatUuid(bytes);
  }

  write(path: string, kind: WrittenFile['kind'], bytes: Uint8Array, rows?: number): void {
    checkLimit('storedBytes', (this.#storedBytes += bytes.length));
    MemoryStorage.write(this.#storage, path, { bytes, modifiedMs: this.nowMs });
    this.written.push({ path, kind, bytes: bytes.length, rows });
  }

  /** Does nothing to a file that is not in memory. */
  delete(path: string): void {
    MemoryStorage.delete(this.#storage, path);
  }
}
