import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Work } from '../../base/work.ts';
import { answersOf, openFixture, oracleRows } from '../../testing/fixtures.ts';
import { liveRows, tasksOf } from '../../testing/read-rows.ts';
import { rowJson } from '../spec/format.ts';
import { LINEAGE_FIELDS } from '../spec/types.ts';
import { slicesOf } from './batch.ts';
import { RowReader } from './reader.ts';

async function rowsOf(source: string): Promise<string[]> {
  const table = await openFixture(source);
  const { fields } = table.metadata.currentSchema;
  return (await liveRows(table, await tasksOf(table), fields)).map((row) => rowJson(fields, row)).sort();
}

test.each(['types', 'types-v3', 'nested', 'equality-deletes', 'position-deletes', 'schema-evolution', 'variant'])(
  '%s reads the same in ORC as in Parquet',
  async (name) => {
    // Java's writer stores the last second before 1970 as the first of it, and Java reads it so.
    const expected = (await rowsOf(name)).map((row) =>
      name === 'variant' ? row : row.replaceAll('1969-12-31T23:59:59.9', '1970-01-01T00:00:00.9'),
    );
    expect(await rowsOf(`fixtures/tables/${name}-orc`)).toEqual(expected);
  },
);

async function stripes() {
  const table = await openFixture('stripes-orc');
  const reader = new RowReader(table, new Work());
  const files = await Promise.all((await tasksOf(table)).map((task) => reader.open(task)));
  return { files, fields: [...table.metadata.currentSchema.fields, ...LINEAGE_FIELDS] };
}

test("any rows of a stripe, in batches of any size, are the oracle's", async () => {
  const answers = answersOf('stripes-orc');
  const expected = oracleRows(answers, answers.current.rows).map((row) => [JSON.parse(row), row] as const);
  const { files, fields } = await stripes();
  for (const file of files) {
    expect(file.groups.map(({ rowCount }) => rowCount)).toEqual([1100, 100]);
    const byPos = new Map(
      expected.filter(([row]) => row._file === file.task.file.path).map(([row, text]) => [row._pos, text]),
    );
    const places = fc.uniqueArray(fc.oneof(fc.nat(1099), fc.integer({ min: 995, max: 1099 })), { minLength: 1 });
    const property = fc.asyncProperty(places, fc.constantFrom(300, 5000, undefined), async (some, batchBytes) => {
      const rows = Uint32Array.from(some).sort();
      const found: string[] = [];
      for await (const batch of file.read(0, fields, rows, batchBytes))
        for (const slice of slicesOf(batch)) found.push(...slice.map((row) => rowJson(fields, row)));
      expect(found).toEqual(Array.from(rows, (row) => byPos.get(row)));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  }
});

test("a stripe's statistics bound its integers and strings, and count its nulls", async () => {
  const { files, fields } = await stripes();
  const [first, last] = [files[0]!.groups[0]!, files[1]!.groups[1]!];
  const named = (name: string) => fields.find((field) => field.name === name)!;
  expect(last.metrics(named('id'))).toMatchObject({ lower: 2300, upper: 2399, nullCount: 0 });
  expect(last.metrics(named('word'))).toMatchObject({ lower: 'late', upper: 'late' });
  expect(first.metrics(named('spiky'))).toMatchObject({ upper: 2n ** 60n + 1067n, nullCount: 1 });
});
