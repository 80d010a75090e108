import { expect, test } from 'vitest';
import { otherTable } from '../../explorer/diff/against.ts';
import { diffStructure } from '../../explorer/diff/outline.ts';
import { diffSummary } from '../../explorer/diff/summary.ts';
import { command, diskWith } from '../../testing/commands.ts';
import { answersOf, contextOf, failureOf } from '../../testing/fixtures.ts';
import { shopLines } from '../../testing/shop.ts';
import { SHOP } from '../../testing/sql.ts';
import { filesOf } from '../../testing/stand-ins/server.ts';
import type { Type } from '../spec/types.ts';
import { converter, matchColumns } from './columns-by-name.ts';

const between = (table: string, against: string, more = {}) => ({
  address: { table },
  against: { table: against },
  zone: 'UTC',
  ...more,
});

test("staging against production is the difference of Spark's rows, by a proposed key whose repeats are not paired", async () => {
  const [old, current] = ['sales.orders', 'staging.orders'].map((name) =>
    shopLines(name).map((line) => JSON.parse(line)),
  );
  const twice = new Set(
    old!
      .filter(({ order_id }, i) => old!.findIndex((row) => row.order_id === order_id) < i)
      .map(({ order_id }) => order_id),
  );
  const isChanged = ({ region }) => region === 'EMEA';
  const request = between(`${SHOP}/sales/orders`, `${SHOP}/staging/orders`);
  const context = contextOf();
  const repeated = current!.filter(({ order_id }) => twice.has(order_id));
  expect(await diffSummary(request, context)).toMatchObject({
    pairing: { by: 'key', reason: 'proposed', key: ['order_id'] },
    warnings: [{ code: 'diff-duplicates', side: 'before', rows: 2 * twice.size }],
    counts: { inserted: repeated.filter(isChanged).length, deleted: twice.size + repeated.filter(isChanged).length },
  });
  const lines = (await command('diff', { kinds: ['updated'] })(request, context))
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  expect(lines.map(({ after }) => after)).toEqual(current!.filter((row) => isChanged(row) && !twice.has(row.order_id)));
  expect(lines.every(({ row_id }) => row_id === null)).toBe(true);
});

test('a name finds the table beside the open one', async () => {
  const request = { address: { table: 'sample:shop/sales/orders' }, zone: 'UTC' };
  expect((await otherTable({ ...request, typed: { table: 'staging.orders' } }, contextOf())).name).toBe(
    'staging.orders',
  );
  expect(await failureOf(otherTable({ ...request, typed: { table: 'staging.nope' } }, contextOf()))).toBeDefined();
});

test('files that both tables lead to are not read, and those of a copy are', async () => {
  const read = new Set<string>();
  const files = new Map(['/a/', '/b/'].flatMap((prefix) => [...filesOf(`${SHOP}/sales/orders`, prefix)]));
  const context = { ...contextOf(), connections: diskWith(files, read) };
  const dataFiles = () => [...read].filter((path) => path.endsWith('.parquet')).length;
  expect(await diffSummary(between('/a', '/a', { to: 'fix_amounts' }), context)).toMatchObject({
    filesRead: 2,
    filesSkipped: 41,
    changed: 67,
  });
  expect(dataFiles()).toBe(2);
  expect(await diffSummary(between('/a', '/b'), context)).toMatchObject({ filesRead: 84, filesSkipped: 0, changed: 0 });
});

test.each(['types', 'types-v3', 'nested', 'equality-deletes', 'position-deletes', 'schema-evolution', 'variant'])(
  '%s equals its twin in Avro files',
  async (name) => {
    const [table, twin] = [answersOf(name), answersOf(`${name}-avro`)];
    const rowsOf = ({ pool, current }) =>
      current.rows
        .map((index) => JSON.stringify(current.fields.map((field) => JSON.parse(pool[index])[field.name])))
        .sort();
    expect(rowsOf(twin)).toEqual(rowsOf(table));
    const request = between(table.table, twin.table);
    expect((await diffStructure(request, contextOf())).changes).toEqual([]);
    expect((await diffSummary(request, contextOf())).counts).toMatchObject({
      inserted: 0,
      updated: 0,
      deleted: 0,
      moved: table.current.rows.length,
    });
  },
);

const schemaOf = (first: number, types: Record<string, Type>) => ({
  schemaId: 0,
  identifierFieldIds: [],
  fields: Object.entries(types).map(([name, type], i) => ({ id: first + i, name, type, required: false })),
});

test('columns match by name in any order, and each difference is listed', () => {
  const { fields, own, differences } = matchColumns(
    schemaOf(1, { a: { kind: 'int' }, B: { kind: 'string' }, c: { kind: 'double' }, gone: { kind: 'date' } }),
    schemaOf(1, {
      added: { kind: 'date' },
      c: { kind: 'string' },
      b: { kind: 'string' },
      a: { kind: 'decimal', precision: 5, scale: 2 },
    }),
  );
  expect(fields.map(({ id, name }) => [name, own.before.get(id)!.id])).toEqual([
    ['b', 2],
    ['a', 1],
  ]);
  expect(differences.map(({ kind, column, as }) => [kind, column, as])).toEqual([
    ['one-sided', 'added', undefined],
    ['incomparable', 'c', undefined],
    ['cast', 'a', 'decimal(12, 2)'],
    ['one-sided', 'gone', undefined],
  ]);
});

test('a time that nanoseconds cannot hold is refused, not wrapped', () => {
  const convert = converter({ kind: 'date' }, { kind: 'timestamp_ns' })!;
  expect(convert(1)).toBe(86_400_000_000_000n);
  expect(() => convert(2_932_896)).toThrow(/diff-value-range.*9999-12-31/);
});
