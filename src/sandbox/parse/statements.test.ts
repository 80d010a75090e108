import { expect, test } from 'vitest';
import { attempt, causeOf, run, valuesOf } from '../../testing/sandbox/run.ts';

test.each([
  ['SELECT 1', ' + 1'],
  ['SELECT 1', '::int'],
  ['SELECT array(1)', '[0]'],
  ['SELECT struct(1)', '.a'],
  ['SELECT 1', ' UNION SELECT 1'],
  ['SELECT 1', ' INTERSECT SELECT 1'],
  ['SELECT 1 FROM range(1)', ' JOIN range(1)'],
  ['SELECT 1 FROM range(1)', ', range(1)'],
])('%s with a chain of 5,000 times "%s" is refused', async (start, link) => {
  const { statements } = await attempt([`CREATE TABLE t AS ${start}${link.repeat(5000)}`]);
  expect(causeOf(statements[0]!.problem)).toMatchObject({ code: 'sandbox-unsupported' });
});

test('a union of 200 queries is run', async () => {
  const { warehouse } = await run([`CREATE TABLE demo.t AS SELECT 1 AS n${' UNION ALL SELECT 1'.repeat(199)}`]);
  expect(await valuesOf(warehouse, 'SELECT count(*) FROM demo.t')).toEqual([[200]]);
});
