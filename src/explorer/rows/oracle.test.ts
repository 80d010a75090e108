import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { type JsonObject, parseJson, stringifyJson } from '../../formats/json.ts';
import { rowJson } from '../../iceberg/spec/format.ts';
import { LINEAGE_FIELDS } from '../../iceberg/spec/types.ts';
import { answersOf, contextOf, FIXTURES, openFixture, oracleRows } from '../../testing/fixtures.ts';
import { liveRows, tasksOf } from '../../testing/read-rows.ts';
import { fileDetail } from '../tree/file-detail.ts';
import { scanRows } from './scan.ts';

const context = contextOf();

async function filteredRows(table: string, where: string, at?: string): Promise<string[]> {
  const { fields, batches } = await scanRows({ address: { table }, zone: 'UTC', where, at }, LINEAGE_FIELDS, context);
  const rows: string[] = [];
  for await (const batch of batches) for (const row of batch) rows.push(rowJson(fields, row));
  return rows.sort();
}

const filtered = (name: string) => answersOf(name).queries.filter(({ where }) => where);

test.each(FIXTURES.filter((name) => filtered(name).length > 0))(
  "filtered reads of %s are the oracle's",
  async (name) => {
    const answers = answersOf(name);
    for (const { where, at, rows } of filtered(name)) {
      expect.soft(await filteredRows(answers.table, where, at ?? undefined), where).toEqual(oracleRows(answers, rows));
    }
  },
);

interface ReaderCase {
  case: number;
  title: string;
  table: string;
  where: string;
  rows: JsonObject[];
  select?: string[];
  bounds?: Record<string, { lower_bound: number; upper_bound: number }>;
}

const CASES = parseJson(readFileSync('fixtures/reader-cases.json', 'utf8')) as unknown as ReaderCase[];

test('every one of the 29 reader cases is there', () => {
  expect([...new Set(CASES.map((each) => each.case))]).toEqual(Array.from({ length: 29 }, (_, i) => i + 1));
});

test.each(CASES)('case $case: $title', async ({ table: path, where, rows, select, bounds }) => {
  const names = Object.keys(rows[0] ?? {});
  const narrowed = (texts: string[]) =>
    texts.map((text) => stringifyJson(names.map((name) => (parseJson(text) as JsonObject)[name] ?? null))).sort();
  const expected = narrowed(rows.map((row) => stringifyJson(row)));
  expect(narrowed(await filteredRows(path, where))).toEqual(expected);

  const table = await openFixture(path);
  if (select) {
    const fields = table.metadata.currentSchema.fields.filter(({ name }) => select.includes(name));
    const selected = await liveRows(table, await tasksOf(table), fields);
    expect(narrowed(selected.map((row) => rowJson(fields, row)))).toEqual(expected);
  }
  for (const [name, { lower_bound, upper_bound }] of Object.entries(bounds ?? {})) {
    const [task] = await tasksOf(table);
    const { columns } = await fileDetail({ address: { table: path }, zone: 'UTC', file: task!.file.path }, context);
    expect(columns).toMatchObject([{ name, lower: String(lower_bound), upper: String(upper_bound) }]);
  }
});

test('a filter on another column does not bring back rows that an equality delete removed', async () => {
  const rows = await filteredRows(answersOf('equality-wide').table, "note = 'old'");
  expect(rows.map((row) => Object.values(JSON.parse(row))[0])).toEqual([2]);
});
