/** The committed tables and the oracle's answers about them, for tests. docs/contributing/fixtures.md describes both. */
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { ByteRange, ByteSource } from '../base/bytes.ts';
import { type Problem, problemOf } from '../base/problem.ts';
import { Work } from '../base/work.ts';
import { Connections } from '../catalog/connections.ts';
import { nodePlatform } from '../cli/platform.ts';
import { Table } from '../iceberg/table/table.ts';
import type { Storage } from '../storage/storage.ts';

interface Read {
  fields: { id: number; name: string }[];
  /** Indexes into the pool. */
  rows: number[];
}

export interface Answers {
  table: string;
  metadata: string;
  pool: string[];
  snapshots: (Read & { snapshot_id: string })[];
  current: Read;
  queries: {
    where: string;
    at: string | null;
    files: { file_path: string; delete_files: string[] }[] | null;
    rows: number[];
  }[];
}

export const FIXTURES = readdirSync('fixtures/answers').map((file) => file.replace('.json.gz', ''));

export function answersOf(name: string): Answers {
  return JSON.parse(gunzipSync(readFileSync(`fixtures/answers/${name}.json.gz`)).toString());
}

/** Java writes 1E+23 where JavaScript writes 1e+23; nothing else in a row may differ. */
export function oracleRows({ pool }: Answers, rows: number[]): string[] {
  const lowered = (row: string) =>
    row.replaceAll(/"(?:[^"\\]|\\.)*"|E/g, (token) => (token === 'E' ? 'e' : JSON.stringify(JSON.parse(token))));
  return rows.map((index) => lowered(pool[index]!)).sort();
}

/** What an explorer question runs with. */
export const contextOf = () => ({ connections: new Connections(nodePlatform({})), work: new Work() });

/** `source` is a fixture's name, or a path. */
export async function openFixture(source: string): Promise<Table> {
  const path = FIXTURES.includes(source) ? answersOf(source).table : source;
  const opened = await contextOf().connections.open({ table: path }, new Work());
  if (opened.kind !== 'table') throw new Error(`${source} is not a table`);
  return opened.table;
}

const cut = (bytes: Uint8Array, range?: ByteRange) =>
  range ? bytes.slice(range.offset, range.offset + range.length) : bytes.slice();

/** The same table, with each file passed through `edit`, and a log of the reads. */
export function edited(table: Table, edit: (location: string, bytes: Uint8Array) => Uint8Array = (_, bytes) => bytes) {
  const reads: { location: string; bytes: number }[] = [];
  const { storage: original } = table.files;
  const whole = async (location: string) => edit(location, await original.read(location));
  const storage: Storage = {
    list: (folder) => original.list(folder),
    size: async (location) => (await whole(location)).length,
    async read(location, range) {
      const bytes = cut(await whole(location), range);
      reads.push({ location, bytes: bytes.length });
      return bytes;
    },
  };
  return { table: new Table(table.metadata, table.metadataLocation, { ...table.files, storage }), reads };
}

export function sourceOf(bytes: Uint8Array, recordedSize?: number): ByteSource {
  return { name: 'memory', recordedSize, size: async () => bytes.length, read: async (range) => cut(bytes, range) };
}

/** The problem that a step fails with; undefined if it succeeds. */
export function failureOf(step: Promise<unknown>): Promise<Problem | undefined> {
  return step.then(() => undefined, problemOf);
}
