import { expect, test } from 'vitest';
import { command } from '../../testing/commands.ts';
import { PLANTED_COLUMNS, plantedRows, plantings } from '../../testing/planted.ts';
import { context, run } from '../../testing/sandbox/run.ts';

// The oracle holds the same changes against Spark's figures. Here the sandbox plants them, and only their kind is known.
const SEED = Number(process.env.BERGSCOPE_SEED ?? 1);
const CREATE = [
  `CREATE TABLE t (${PLANTED_COLUMNS}) USING iceberg TBLPROPERTIES ('format-version' = '3')`,
  `INSERT INTO t ${plantedRows(SEED, 0, 2400)}`,
];

test.each(plantings(SEED))('$column = $value WHERE $where', async ({ column, update, pattern }) => {
  const { tables } = await run([...CREATE, update('t')]);
  const lines = async (report, options = {}) =>
    (await command(report, options)({ address: tables[0]!.address, zone: 'UTC' }, context))
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const { patterns, updated } = (await lines('summary')).find((line) => line.column === column);
  expect(patterns).toMatchObject(pattern ? [pattern] : []);
  for (const { where } of patterns) expect(await lines('diff', { where })).toHaveLength(updated);
});
