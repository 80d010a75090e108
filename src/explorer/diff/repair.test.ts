import { expect, test } from 'vitest';
import { context, run } from '../../testing/sandbox/run.ts';
import { repairDrafts } from './repair.ts';

const { tables } = await run([
  "CREATE TABLE a.t (id INT, old INT, other INT, info STRUCT<score: INT>) USING iceberg TBLPROPERTIES ('format-version' = '3')",
  "INSERT INTO a.t VALUES (1, 1, 1, named_struct('score', 1))",
  'ALTER TABLE a.t CREATE BRANCH `a-b`',
  "INSERT INTO a.t.`branch_a-b` VALUES (2, 2, 2, named_struct('score', 2))",
  'ALTER TABLE a.t CREATE BRANCH gone',
  "INSERT INTO a.t.branch_gone VALUES (3, 3, 3, named_struct('score', 3))",
  'ALTER TABLE a.t DROP BRANCH gone',
  'ALTER TABLE a.t RENAME COLUMN old TO new',
  'ALTER TABLE a.t RENAME COLUMN other TO old',
]);

test.each([
  [
    'seq:1',
    'info.score > 1',
    { branch: 'main', update: 'UPDATE a.t\nSET info.score = info.score\nWHERE info.score > 1' },
  ],
  ['seq:2', 'id = 2', { branch: 'a-b', delete: 'DELETE FROM a.t.`branch_a-b`\nWHERE id = 2' }],
  ['a-b', 'id = 2', { branch: 'a-b' }],
  ['seq:3', 'id = 3', { refusal: 'no-branch' }],
  ['seq:1', 'old = 1', { refusal: 'renamed' }],
  ['main', '_row_id = 0', { refusal: 'lineage' }],
])('a repair at %s of %s', async (at, where, drafts) => {
  expect(await repairDrafts({ address: tables[0]!.address, zone: 'UTC', at, where }, context)).toMatchObject(drafts);
});
