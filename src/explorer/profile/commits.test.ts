import { expect, test } from 'vitest';
import { command } from '../../testing/commands.ts';
import { context, run } from '../../testing/sandbox/run.ts';
import { whatHappened } from '../diff/what-happened.ts';

const load = (value) => `INSERT INTO t SELECT ${value}, 'x', IF(id % 2 = 0, 'even', 'odd'), id < 5 FROM range(40)`;

test.each([
  { odd: 'IF(id < 8 AND id % 2 = 0, 9000, id)', where: '`unit price` > 39.00' },
  { odd: 'IF(id < 8 AND id % 2 = 0, -50, id)', where: '`unit price` < 0.00' },
])('$where selects an unusual commit’s odd rows, though the column was renamed since', async ({ odd, where }) => {
  const { tables } = await run([
    'CREATE TABLE t (`unit price` DECIMAL(9, 2), source STRING, kind STRING, early BOOLEAN) USING iceberg',
    ...Array.from({ length: 8 }, () => load('id')),
    load(odd),
    'ALTER TABLE t RENAME COLUMN `unit price` TO price',
  ]);
  const lines = async (report, options = {}) =>
    (await command(report, options)({ address: tables[0]!.address, zone: 'UTC' }, context))
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  expect((await lines('commits'))[0].unusual).toMatchObject([{ column: 'price', where }]);
  expect(await lines('diff', { to: 'seq:9', where })).toHaveLength(4);
  const { happenings } = await whatHappened({ address: tables[0]!.address, zone: 'UTC', to: 'seq:9', where }, context);
  expect(happenings.at(-1)).toMatchObject({ rows: 4, shared: "source = 'x' AND kind = 'even'" });
});
