/** The benchmark's tables, each written once into the cache. */
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type LargeTable, writeLargeTable } from '../fixtures/large-table.ts';
import { CACHE, python, writer } from './processes.ts';

export interface Table {
  folder: string;
  metadata: string;
  /** The metadata file's path from the folder. */
  hosted: string;
}

const TABLES = join(CACHE, 'tables');

export function tableAt(folder: string): Table {
  const hosted = 'metadata/v1.metadata.json';
  return { folder, hosted, metadata: join(folder, hosted) };
}

const run = ([program, ...args]: string[]) => execFileSync(program!, args, { encoding: 'utf8', stdio: 'pipe' });

function cached(name: string, write: (folder: string) => void): Table {
  const folder = join(TABLES, name);
  const done = join(folder, 'complete');
  if (!existsSync(done)) {
    console.error(`Writing ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    write(folder);
    writeFileSync(join(folder, 'metadata', 'version-hint.text'), '1');
    writeFileSync(done, '');
  }
  return tableAt(folder);
}

/** Metadata alone: 20 columns of statistics for each file. */
export function metadataTable(shape: LargeTable): Table {
  const name = Object.entries(shape).flat().join('-');
  return cached(name, (folder) => writeLargeTable(folder, { ...shape, location: folder }));
}

export interface Rewrite {
  operation: 'overwrite' | 'replace';
  files: number;
  rowsPerFile: number;
  removed: number;
  added: number;
}

/** Rows in two snapshots: an append, and then the rewrite. */
export function rewrittenTable({ operation, files, rowsPerFile, removed, added }: Rewrite): Table {
  const shape = [operation, files, rowsPerFile, removed, added].map(String);
  return cached(['rows', ...shape].join('-'), (folder) => {
    const schema = run(python('writers/write_rows.py', folder, ...shape));
    run(writer('Commit', folder, schema, ...shape));
  });
}

/** The same files in another place, so that the two tables share none. `current` holds the data files of the last snapshot. */
export function copiedTable(table: Table, current: string[]): Table {
  return cached(`copy-of-${basename(table.folder)}`, (folder) => {
    for (const part of ['data', 'metadata']) cpSync(join(table.folder, part), join(folder, part), { recursive: true });
    mkdirSync(join(folder, 'current'));
    for (const [i, file] of current.entries())
      linkSync(file, join(folder, 'current', `${String(i).padStart(4, '0')}.parquet`));
  });
}

/** Positions in the first file. The row at position n has the id 2n. */
export interface BigGroups {
  rows: number;
  deleted: number;
  updated: number;
}

/** One file in three snapshots: loaded, a row deleted by a vector, and a row changed by a rewrite. */
export function bigGroupsTable(shape: BigGroups, pageIndex: boolean): Table {
  const sizes = [shape.rows, shape.deleted, shape.updated].map(String);
  return cached([pageIndex ? 'groups' : 'groups-no-index', ...sizes].join('-'), (folder) => {
    if (!pageIndex)
      run(python('writers/drop_index.py', join(bigGroupsTable(shape, true).folder, 'data'), join(folder, 'data')));
    run(writer('BigGroups', folder, ...sizes));
  });
}

/** The key that every twentieth commit of `upsertsTable` writes. */
export const HOT_KEY = 7;
const KEYS_PER_COMMIT = 50;

export const upsertsTable = (commits: number): Table =>
  cached(`upserts-${commits}`, (folder) =>
    run(writer('Upserts', folder, ...[commits, KEYS_PER_COMMIT * commits, HOT_KEY].map(String))),
  );

export interface Replacement {
  kind: 'ordered' | 'shuffled' | 'wide';
  files: number;
  rowsPerFile: number;
  /** Only of a wide table. */
  columns?: number;
}

/** Every file is replaced: with every row changed or, in a wide table, one cell. */
export function replacedTable({ kind, files, rowsPerFile, columns }: Replacement): Table {
  const shape = [kind, files, rowsPerFile, columns ?? []].flat().map(String);
  return cached(shape.join('-'), (folder) => run(writer('Rewritten', folder, ...shape)));
}
