/**
 * Reads a SQLite file that another program may be writing. A storage has no locks, so the file's headers are read
 * before and after it is copied, and the copy is used only if they have not changed. SQLite in WebAssembly then
 * queries the copy, until the headers show a newer commit.
 */
import type { Database, SqlJsStatic } from 'sql.js';
import startSqlite from 'sql.js/dist/sql-wasm-browser.js';
import compile from 'sql.js/dist/sql-wasm-browser.wasm?compile';
import { type ByteRange, decodeUtf8, toHex } from '../../base/bytes.ts';
import { Cache } from '../../base/cache.ts';
import { fail, messageOf, problemOf } from '../../base/problem.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Query } from './sql.ts';
import { LOG_HEADER, withLog } from './sqlite-log.ts';

const MAGIC = 'SQLite format 3\0';
const JOURNAL_MAGIC = 'd9d505f920a163d7';
const HEADER = 100;
const TRIES = 20;
const PAUSE_MS = 100;

const VIEWS = `SELECT 1 FROM sqlite_schema
  WHERE lower(name) IN ('iceberg_tables', 'iceberg_namespace_properties') AND lower(type) = 'view'`;

const engines = new Cache<SqlJsStatic>(1);

/** Oldest first. Nothing says when a catalog is no longer used, and the engine keeps each copy until it is closed. */
const copies = new Set<Database>();
const MOST_COPIES = 32;

function close(database: Database): void {
  if (copies.delete(database)) database.close();
}

async function startEngine(): Promise<SqlJsStatic> {
  const module = await compile();
  return new Promise((resolve, reject) => {
    startSqlite({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then(receive, reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

/** Queries a copy of a SQLite file in memory, which is read again after each commit. The file is never locked. */
export function sqliteFile(storage: Storage, file: string): Query {
  const ifThere = <T>(reading: Promise<T>, otherwise: T) =>
    reading.catch((error: unknown) => {
      if (problemOf(error).code === 'file-missing') return otherwise;
      throw error;
    });
  const beside = (suffix: string, range?: ByteRange) => ifThere(storage.read(file + suffix, range), new Uint8Array());

  /** Changes with every commit. Undefined while a writer has the file half changed. */
  async function version(): Promise<string | undefined> {
    const header = await storage.read(file, { offset: 0, length: HEADER });
    if (decodeUtf8(header.subarray(0, MAGIC.length)) !== MAGIC)
      fail({ code: 'database-foreign', database: file, found: header.length > 0 ? 'not-sqlite' : 'no-tables' });
    if (toHex(await beside('-journal', { offset: 0, length: 8 })) === JOURNAL_MAGIC) return undefined;
    // A restarted log is written over in place, so only its index tells of a commit.
    const marks = await Promise.all(
      ['-wal', '-shm'].map((suffix) => beside(suffix, { offset: 0, length: LOG_HEADER })),
    );
    return [header, ...marks].map(toHex).join(' ') + (await ifThere(storage.size(`${file}-wal`), 0));
  }

  let held: { version: string; database: Database } | undefined;
  async function refresh(): Promise<Database> {
    for (let tries = 0; tries < TRIES; tries++) {
      const before = await version();
      if (held && before === held.version && copies.has(held.database)) return held.database;
      const parts = before && ([await storage.read(file), await beside('-wal')] as const);
      if (before && parts && before === (await version())) {
        // As SQLite words it.
        const bytes =
          withLog(...parts) ??
          fail({ code: 'database-error', database: file, detail: 'database disk image is malformed' });
        const engine = await engines.get('', startEngine);
        if (held) close(held.database);
        if (copies.size === MOST_COPIES) close([...copies][0]!);
        held = { version: before, database: new engine.Database(bytes) };
        copies.add(held.database);
        return held.database;
      }
      await new Promise((wake) => setTimeout(wake, PAUSE_MS));
    }
    return fail({ code: 'database-locked', database: file });
  }

  let refreshing: Promise<Database> | undefined;
  return async (sql, values = []) => {
    const database = await (refreshing ??= refresh().finally(() => (refreshing = undefined)));
    try {
      // A view is a query of the file's own, which might never end.
      if (database.exec(VIEWS).length > 0) throw new Error('no such table');
      const [result] = database.exec(sql, values);
      return (result?.values ?? []).map((row) => Object.fromEntries(row.map((cell, i) => [result!.columns[i], cell])));
    } catch (error) {
      const detail = messageOf(error);
      if (detail.startsWith('no such table')) fail({ code: 'database-foreign', database: file, found: 'no-tables' });
      return fail({ code: 'database-error', database: file, detail });
    }
  };
}
