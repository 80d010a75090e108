import { expect, test } from 'vitest';
import { MemoryStorage } from '../../storage/memory.ts';
import { failureOf } from '../../testing/fixtures.ts';
import { CATALOG_TABLES, databasesAfter, logBetween, tablesIn, withChecksums } from '../../testing/sqlite.ts';
import { sqliteFile } from './sqlite-file.ts';

const files = databasesAfter(CATALOG_TABLES, "INSERT INTO iceberg_tables VALUES ('c', 'n', 'a', '/1', 'TABLE')");

test('a log whose header fails its checksum holds no commits', async () => {
  const log = withChecksums(logBetween(files));
  expect(await tablesIn(files[0]!, log)).toEqual(['a /1']);
  expect(await tablesIn(files[0]!, log.with(24, ~log[24]!))).toEqual([]);
});

test('a commit that makes the database larger than its pages can is refused', async () => {
  const log = logBetween(files);
  log.writeUint32BE(2 ** 32 - 1, log.length - 512 - 20);
  expect(await failureOf(tablesIn(files[0]!, withChecksums(log)))).toMatchObject({
    code: 'database-error',
    database: '/c.db',
  });
});

test("a view in the place of a catalog's table is not run, since it may never end", async () => {
  const [file] = databasesAfter(`${CATALOG_TABLES} DROP TABLE iceberg_tables;
    CREATE VIEW Iceberg_Tables AS WITH RECURSIVE r (catalog_name) AS (SELECT 1 UNION ALL SELECT 1 FROM r) SELECT * FROM r`);
  expect(await failureOf(tablesIn(file!))).toMatchObject({ code: 'database-foreign', found: 'no-tables' });
});

test('more files are opened than the engine has descriptors for, and the first still answers', async () => {
  const storage = new MemoryStorage();
  MemoryStorage.write(storage, '/c.db', { bytes: Uint8Array.from(files[1]!), modifiedMs: 0 });
  const queries = Array.from({ length: 4200 }, () => sqliteFile(storage, '/c.db'));
  for (const query of [...queries, queries[0]!])
    expect(await query('SELECT table_name FROM iceberg_tables')).toEqual([{ table_name: 'a' }]);
});
