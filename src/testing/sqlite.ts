/** SQLite catalogs in memory, and write-ahead logs laid out as https://www.sqlite.org/fileformat2.html says. */
import startSqlite from 'sql.js';
import { sqlCatalog } from '../catalog/pointers/sql.ts';
import { sqliteFile } from '../catalog/pointers/sqlite-file.ts';
import { MemoryStorage } from '../storage/memory.ts';

export const PAGE_BYTES = 512;

export const CATALOG_TABLES = `
  CREATE TABLE iceberg_tables (catalog_name, table_namespace, table_name, metadata_location, iceberg_type,
    PRIMARY KEY (catalog_name, table_namespace, table_name));
  CREATE TABLE iceberg_namespace_properties (catalog_name, namespace, property_key, property_value);`;

const { Database } = await startSqlite();

/** The file that SQLite has written after each of `scripts`. */
export function databasesAfter(...scripts: string[]): Buffer[] {
  const database = new Database().run(`PRAGMA page_size = ${PAGE_BYTES}`);
  const files = scripts.map((script) => Buffer.from(database.run(script).export()));
  database.close();
  return files;
}

const words = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer).swap32();

/** A log, without its checksums, whose commits lead from each file to the next. */
export function logBetween(files: Buffer[]): Buffer {
  const salts = [7, 8];
  const frames = files.slice(1).flatMap((file, i) => {
    const pageOf = (bytes: Buffer, page: number) => bytes.subarray((page - 1) * PAGE_BYTES, page * PAGE_BYTES);
    const pages = Array.from({ length: file.length / PAGE_BYTES }, (_, at) => at + 1);
    const changed = pages.filter((page) => !pageOf(file, page).equals(pageOf(files[i]!, page)));
    return changed.flatMap((page) => [
      words(page, page === changed.at(-1) ? pages.length : 0, ...salts, 0, 0),
      pageOf(file, page),
    ]);
  });
  return Buffer.concat([words(0x377f0683, 3_007_000, PAGE_BYTES, 0, ...salts, 0, 0), ...frames]);
}

export function withChecksums(unsigned: Uint8Array): Buffer {
  const log = Buffer.from(unsigned);
  let [first, second] = [0, 0];
  const sign = (at: number, ...parts: Buffer[]) => {
    const bytes = Buffer.concat(parts);
    for (let i = 0; i < bytes.length; i += 8) {
      first = (first + bytes.readUint32BE(i) + second) % 2 ** 32;
      second = (second + bytes.readUint32BE(i + 4) + first) % 2 ** 32;
    }
    log.set(words(first, second), at);
  };
  if (log.length >= 32) sign(24, log.subarray(0, 24));
  for (let at = 32; at + 24 + PAGE_BYTES <= log.length; at += 24 + PAGE_BYTES)
    sign(at + 16, log.subarray(at, at + 8), log.subarray(at + 24, at + 24 + PAGE_BYTES));
  return log;
}

/** The tables of the namespace `n`, each with its metadata file, as the catalog lists them. */
export async function tablesIn(database: Uint8Array, log: Uint8Array = new Uint8Array()): Promise<string[]> {
  const storage = new MemoryStorage();
  MemoryStorage.write(storage, '/c.db', { bytes: Uint8Array.from(database), modifiedMs: 0 });
  MemoryStorage.write(storage, '/c.db-wal', { bytes: Uint8Array.from(log), modifiedMs: 0 });
  const catalog = await sqlCatalog('/c.db', sqliteFile(storage, '/c.db'), {});
  const { tables } = await catalog.list(['n']);
  return Promise.all(tables.map(async (name) => `${name} ${await catalog.pointer(['n', name])}`));
}
