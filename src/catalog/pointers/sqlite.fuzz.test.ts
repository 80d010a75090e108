import fc from 'fast-check';
import { expect } from 'vitest';
import { byteEdits, editBytes, fuzz, pick, unlessNamed } from '../../testing/fuzz.ts';
import {
  CATALOG_TABLES,
  databasesAfter,
  logBetween,
  PAGE_BYTES,
  tablesIn,
  withChecksums,
} from '../../testing/sqlite.ts';

const LONG = 'x'.repeat(900);
const files = databasesAfter(
  `${CATALOG_TABLES} INSERT INTO iceberg_tables VALUES ('c', 'n', 'a', '/1', 'TABLE')`,
  `INSERT INTO iceberg_tables VALUES ('c', 'n', 'b', '/${LONG}', 'TABLE')`,
  "UPDATE iceberg_tables SET metadata_location = '/2'; VACUUM",
);
const STATES = [['a /1'], ['a /1', `b /${LONG}`], ['a /2', 'b /2']];
const unsigned = logBetween(files);

fuzz('a damaged SQLite catalog is listed, or named', 200, byteEdits, async (edits) => {
  const tables = await unlessNamed(tablesIn(editBytes(files[1]!, edits)));
  if (edits.length === 0) expect(tables).toEqual(STATES[1]);
  return tables !== undefined;
});

fuzz('a damaged write-ahead log gives the commits before the damage', 150, byteEdits, async (edits) => {
  const sound = withChecksums(unsigned);
  const log = editBytes(sound, edits);
  const isWhole = (commits: number) => {
    const { length } = logBetween(files.slice(0, commits + 1));
    return sound.subarray(0, length).equals(log.subarray(0, length));
  };
  const commits = [1, 2].filter(isWhole).length;
  expect(await tablesIn(files[0]!, log)).toEqual(STATES[commits]);
  return commits === 2;
});

const FRAME_BYTES = 24 + PAGE_BYTES;

fuzz(
  'a write-ahead log whose checksums vouch for odd headers is read, or named',
  150,
  fc.tuple(pick, byteEdits),
  async ([frame, edits]) => {
    const log = Buffer.from(unsigned);
    const at = 32 + FRAME_BYTES * (frame % ((log.length - 32) / FRAME_BYTES));
    // The page's number, and the size of the database after a commit.
    log.set(editBytes(log.subarray(at, at + 8), edits).subarray(0, 8), at);
    return (await unlessNamed(tablesIn(files[0]!, withChecksums(log)))) !== undefined;
  },
);
