import { describe, expect, test } from 'vitest';
import { rowsFrom } from '../../base/sorted.ts';
import { collect } from '../../base/streams.ts';
import { Work } from '../../base/work.ts';
import { answersOf, FIXTURES, openFixture, oracleRows } from '../../testing/fixtures.ts';
import { liveRows, tasksOf } from '../../testing/read-rows.ts';
import { rowJson } from '../spec/format.ts';
import { type FieldPath, fieldsById, isNested, LINEAGE_FIELDS, type StructType } from '../spec/types.ts';
import { comparatorOf, type Value } from '../spec/values.ts';
import { resolveRef } from '../table/refs.ts';
import { columnOf, vectorOf } from './packing.ts';
import { RowReader } from './reader.ts';

describe.each(FIXTURES)('%s', (name) => {
  test("every snapshot's rows and lineage are the oracle's", async () => {
    const answers = answersOf(name);
    const table = await openFixture(name);
    for (const { snapshot_id, fields: named, rows } of [
      ...answers.snapshots,
      { ...answers.current, snapshot_id: undefined },
    ]) {
      const { schema } = resolveRef(table.metadata, snapshot_id, 'UTC');
      expect(schema.fields.map(({ id, name }) => ({ id, name }))).toEqual(named);
      const fields = [...schema.fields, ...LINEAGE_FIELDS];
      const tasks = await tasksOf(table, snapshot_id);
      const actual = (await liveRows(table, tasks, fields)).map((row) => rowJson(fields, row));
      expect(actual.sort(), `at ${snapshot_id}`).toEqual(oracleRows(answers, rows));
    }
  });

  test('row group statistics and packed columns agree with the values', async () => {
    const table = await openFixture(name);
    const schema = { ...table.metadata.currentSchema };
    schema.fields = [...schema.fields, ...LINEAGE_FIELDS];
    const leaves = [...fieldsById(schema).values()].filter(({ field }) => !isNested(field.type));
    const reader = new RowReader(table, new Work());
    for (const task of await tasksOf(table)) {
      const file = await reader.open(task);
      for (const [index, group] of file.groups.entries()) {
        const length = group.rowCount;
        const [{ columns }] = await collect(file.read(index, schema.fields, rowsFrom(0, length)));
        const valuesOf = ({ get }) => Array.from({ length }, (_, row) => get(row));
        const stored = columns.map(valuesOf);
        const unpacked = schema.fields.map(({ type }, i) => columnOf(type, vectorOf(type, columns[i]!, length)));
        expect(unpacked.map(valuesOf)).toEqual(stored);
        for (const leaf of leaves) {
          const metrics = group.metrics(leaf.field);
          if (leaf.repeated) expect(metrics).toBeUndefined();
          if (!metrics) continue;
          const values = stored[schema.fields.indexOf(leaf.path[0]!)]!.map((value) => descend(leaf, value));
          const nulls = values.filter((value) => value === null).length;
          const nans = values.filter((value) => Number.isNaN(value)).length;
          const compare = comparatorOf(leaf.field.type);
          const { lower, upper } = metrics;
          const outside = values
            .filter((value) => value !== null && !Number.isNaN(value))
            .filter(
              (value) => (lower !== null && compare(value, lower) < 0) || (upper !== null && compare(value, upper) > 0),
            );
          expect(outside, leaf.name).toEqual([]);
          expect([-1, length], leaf.name).toContain(metrics.valueCount);
          expect([-1, nulls], leaf.name).toContain(metrics.nullCount);
          expect([-1, nans], leaf.name).toContain(metrics.nanCount);
        }
      }
    }
  });
});

function descend({ path }: FieldPath, top: Value): Value {
  const step = (value: Value, depth: number) =>
    value && (value as Value[])[(path[depth]!.type as StructType).fields.indexOf(path[depth + 1]!)]!;
  return path.slice(1).reduce<Value>((value, _, depth) => step(value, depth), top);
}
