import { expect, test } from 'vitest';
import { columnList, columnProfiles } from '../explorer/profile/columns.ts';
import { columnSums } from '../explorer/profile/commits.ts';
import { command, outcomeOf } from '../testing/commands.ts';
import { answersOf, oracleRows } from '../testing/fixtures.ts';
import { metaAnswersOf } from '../testing/meta-answers.ts';
import { shopLines } from '../testing/shop.ts';
import { context, SHOP } from '../testing/sql.ts';

const ORDERS = `${SHOP}/sales/orders`;
/** Keeps the digits of long numbers. */
const parsed = (line) => JSON.parse(line.replaceAll(/(?<=[:[,])(-?\d{16,})(?=[,}\]])/g, '"$1"'));

async function linesOf(table, name, options = {}) {
  const { result, problem } = await outcomeOf(context.connections, table, command(name, options));
  expect(problem).toBeUndefined();
  return result.split('\n').filter(Boolean).map(parsed);
}

function valuesAt(values, [step, ...rest]) {
  if (step === undefined) return values;
  const isItem = /^(element|key|value)$/.test(step) && !values.some((value) => value && step in value);
  const inside = (value) =>
    isItem ? ((step === 'element' ? value : value?.[`${step}s`]) ?? []) : [value?.[step] ?? null];
  return valuesAt(values.flatMap(inside), rest);
}

test.each(['purchases', 'prune-stages', 'types', 'nested', 'equality-deletes', 'schema-evolution', 'defaults'])(
  "a scan of %s gives the figures of Spark's rows",
  async (name) => {
    const answers = answersOf(name);
    const rows = oracleRows(answers, answers.current.rows).map(parsed);
    for (const { column, type, nulls, distinct, top, sum, lower, upper, exact } of await linesOf(
      answers.table,
      'columns',
      { scan: true },
    )) {
      const all = valuesAt(rows, column.split('.'));
      const values = all.filter((value) => value !== null).map((value) => (value === 0 ? 0 : value));
      const counts = new Map();
      for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
      expect({ nulls, distinct, exact }, column).toEqual({
        nulls: all.length - values.length,
        distinct: counts.size,
        exact: true,
      });
      expect(
        top.map(({ count }) => count),
        column,
      ).toEqual([...counts.values()].sort((a, b) => b - a).slice(0, 10));
      for (const { value, count } of top) expect(counts.get(value === 0 ? 0 : value), column).toBe(count);
      if (!/^(int|long|decimal)/.test(type) || values.length === 0) continue;
      const unscaled = (value) => BigInt(String(value).replace('.', ''));
      const numbers = values.map(unscaled).sort((a, b) => (a < b ? -1 : 1));
      expect([lower, upper, sum].map(unscaled), column).toEqual([
        numbers[0],
        numbers.at(-1),
        numbers.reduce((a, b) => a + b),
      ]);
    }
  },
);

test("the manifests' figures are those of Spark's data_files", async () => {
  const files = metaAnswersOf('purchases')
    .queries.find(({ name }) => name === 'data_files')
    .rows.map(parsed);
  for (const line of await linesOf('public/samples/purchases', 'columns')) {
    const metrics = files.map((file) => file.readable_metrics[line.column]);
    const total = (key, absent) => metrics.reduce((sum, own, i) => sum + (own[key] ?? absent(files[i])), 0);
    const ends = (key) =>
      metrics
        .flatMap((own) => own[key] ?? [])
        .sort((a, b) => (line.type.startsWith('decimal') ? a - b : a < b ? -1 : 1));
    expect(line).toMatchObject({
      nulls: total('null_value_count', (file) => file.record_count),
      bytes: total('column_size', () => 0),
      lower: ends('lower_bound')[0],
      upper: ends('upper_bound').at(-1),
      exact: false,
    });
  }
});

test('statistics that a file lacks, cut bounds and sketches are told apart', async () => {
  const listOf = async (name, where) =>
    (await columnList({ address: { table: answersOf(name).table }, zone: 'UTC', where }, context)).columns;
  expect(await linesOf('fixtures/tables/health/missing-statistics', 'columns')).toContainEqual(
    expect.objectContaining({ column: 'note', nulls: null, lower: null }),
  );
  // Spark's data_files gives this file the bounds 'apple pie with c' and 'apple pie with d'.
  expect((await listOf('prune-stages', 'id = 73')).filter(({ isCut }) => isCut)).toContainEqual(
    expect.objectContaining({ path: 'name', range: ['apple pie with c', 'apple pie with d'] }),
  );
  expect((await listOf('statistics')).map(({ distinct }) => distinct)).toEqual([8, 2, 1]);
});

test('each bin and each common value selects just its rows', async () => {
  const request = {
    address: { table: ORDERS },
    zone: 'Asia/Tokyo',
    where: "SELECT * FROM t WHERE channel = 'web' OR quantity = 4",
    ids: [2, 5, 8],
  };
  const { profiles, sample } = await columnProfiles(request, context);
  expect(sample).toBeUndefined();
  for (const { bins, top } of profiles) {
    const picks = [
      ...bins
        .filter(({ count }) => count > 0)
        .slice(-2)
        .map((bin) => ({ ...bin, where: `${bin.from} AND ${bin.to}` })),
      top[0],
    ];
    for (const { where, count } of picks)
      expect(await linesOf(ORDERS, 'rows', { where, zone: request.zone }), where).toHaveLength(count);
  }
});

test('the four bad nights are the unusual commits, and the gate looks at the latest load', async () => {
  const commits = await linesOf(ORDERS, 'commits');
  expect(
    commits.flatMap(({ sequence_number, unusual }) =>
      unusual.map(({ kind, column }) => `${sequence_number} ${kind} ${column}`),
    ),
  ).toEqual([
    '35 many-rows null',
    '31 many-rows null',
    '31 late null',
    '27 null-surge customer_id',
    '19 range-jump amount',
  ]);
  const gate = async (at) =>
    (await outcomeOf(context.connections, ORDERS, command('commits', { at, failOn: 'warning' }))).problem?.code;
  expect([await gate('seq:19'), await gate('seq:20'), await gate('fix_amounts')]).toEqual([
    'commit-unusual',
    undefined,
    undefined,
  ]);

  const sums = await columnSums({ address: { table: ORDERS }, zone: 'UTC', depth: 50, id: 7 }, context);
  const night = shopLines('sales.orders')
    .map(parsed)
    .filter(({ ordered_at }) => ordered_at.startsWith('2026-09-19'));
  expect(sums[commits.find(({ sequence_number }) => sequence_number === 19).snapshot_id]).toBe(
    String(night.reduce((sum, row) => sum + row.quantity, 0)),
  );
});

test.each([
  ['purchases', 'amount'],
  ['purchases', 'purchased_at'],
  ['purchases', 'coupon'],
  ['prune-stages', 'd'],
  ['prune-stages', 'name'],
  ['prune-stages', 'place.zip'],
])("%s sorted by %s has Spark's rows in Spark's order, whatever the limit", async (name, column) => {
  const answers = answersOf(name);
  const keyOf = (row) => valuesAt([row], column.split('.'))[0];
  const rank = (key) =>
    key === null
      ? [0, 0]
      : key === 'NaN'
        ? [2, 0]
        : [1, /^(amount|d|place.zip)$/.test(column) ? Number(key) + 0 : Buffer.from(key).toString('hex')];
  const keys = oracleRows(answers, answers.current.rows).map((line) => rank(keyOf(parsed(line))));
  keys.sort((a, b) => a[0] - b[0] || Number(a[1] > b[1]) - Number(a[1] < b[1]));
  for (const [sort, expected] of [
    [column, keys],
    [`-${column}`, keys.toReversed()],
  ]) {
    const all = await linesOf(answers.table, 'rows', { sort });
    expect(all.map((row) => rank(keyOf(row)))).toEqual(expected);
    expect(await linesOf(answers.table, 'rows', { sort, limit: 7 })).toEqual(all.slice(0, 7));
  }
});

test('the largest values are found without opening the other files', async () => {
  const opened = new Set();
  const work = context.work.watched((file) => opened.add(file));
  const lines = await command('rows', { sort: '-amount', limit: 5, columns: ['Amount'] })(
    { address: { table: ORDERS }, zone: 'UTC' },
    { ...context, work },
  );
  expect([opened.size, lines.split('\n')[0]]).toEqual([1, '{"amount":"19500.00"}']);
});

test.each([
  [{ columns: ['person.name'] }, 'column-nested'],
  [{ columns: ['nobody'] }, 'column-unknown'],
  [{ sort: '-id,person.name' }, 'sort-several'],
  [{ sort: 'tags.element' }, 'sort-unordered'],
])('rows refuses %j as %s', async (options, code) => {
  const { problem } = await outcomeOf(context.connections, answersOf('nested').table, command('rows', options));
  expect(problem.code).toBe(code);
});
