/** Trino has an ORC writer of its own. What it writes must read as the same table does in Parquet. */
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Work } from '../../base/work.ts';
import { openFixture } from '../../testing/fixtures.ts';
import { liveRows, tasksOf } from '../../testing/read-rows.ts';
import { startTrino, type Trino } from '../../testing/trino.ts';
import { rowJson } from '../spec/format.ts';
import { RowReader } from './reader.ts';

const ROWS = `
  SELECT n AS id, nullif(n % 3, 0) = 1 AS flag, CAST(n % 1000 - 500 AS INTEGER) AS i,
    IF(n % 101 = 0, 9223372036854775807 - n, -n * n) AS l, CAST(n AS REAL) / 7 AS f, IF(n = 5, nan(), n / 3e0) AS d,
    CAST(n - 9000 AS DECIMAL(9, 2)) AS dec9, CAST(n - 9000 AS DECIMAL(6, 0)) * DECIMAL '1234567890123456789012.0123456789' AS dec38,
    date_add('day', n - 9000, DATE '1970-01-01') AS day, date_add('second', n, TIME '00:00:00.000001') AS t,
    date_add('hour', 7 * n, IF(n % 2 = 0, TIMESTAMP '1960-01-01 00:00:00.000001', TIMESTAMP '1960-01-01 00:00:00.987654')) AS ts,
    date_add('day', 100 * n, IF(n % 2 = 0, TIMESTAMP '0001-01-01 00:00:00.500000 UTC', TIMESTAMP '0001-01-01 00:00:00.000001 UTC')) AS tstz,
    element_at(ARRAY['ice', '氷', '', NULL], n % 4 + 1) AS word, to_hex(md5(to_big_endian_64(n))) AS text,
    CAST(md5(to_big_endian_64(n)) AS UUID) AS u, IF(n % 5 > 0, to_big_endian_64(n)) AS bin,
    IF(n % 7 > 0, repeat(nullif(n % 9, 0), CAST(n % 3 AS INTEGER))) AS list, CAST(NULL AS VARCHAR) AS nothing,
    map(ARRAY['k'], ARRAY[n]) AS map, IF(n % 4 > 0, CAST(ROW(n, ARRAY['a']) AS ROW(x BIGINT, y ARRAY(VARCHAR)))) AS struct
  FROM (SELECT 5000 * a + b AS n FROM UNNEST(sequence(0, 4)) x(a), UNNEST(sequence(0, 4999)) y(b))`;

let trino: Trino;
const folder = mkdtempSync(join(tmpdir(), 'bergscope-orc-'));

beforeAll(async () => {
  trino = await startTrino();
});

afterAll(async () => {
  await trino.close();
  rmSync(folder, { recursive: true });
});

test("Trino's ORC table, with its deletes, reads as its Parquet twin", async () => {
  // The twins are written inside an attached table's location, from where they can be saved.
  const { name, saveTo } = await trino.attach('bug-01');
  const { location } = (await openFixture('bug-01')).metadata;
  for (const format of ['ORC', 'PARQUET']) {
    const table = `${name[0]}.${format}_twin`;
    await trino.query(
      `CREATE TABLE ${table} WITH (format = '${format}', location = '${location}/${format}') AS ${ROWS}`,
    );
    await trino.query(`DELETE FROM ${table} WHERE id % 10 = 3`);
  }
  await saveTo(folder);

  async function read(format: string) {
    const metadata = join(folder, format, 'metadata');
    const newest = readdirSync(metadata)
      .filter((file) => file.endsWith('.metadata.json'))
      .sort()
      .at(-1)!;
    const table = await openFixture(join(metadata, newest));
    const { fields } = table.metadata.currentSchema;
    const tasks = await tasksOf(table);
    expect(new Set(tasks.flatMap(({ file, deletes }) => [file, ...deletes]).map((file) => file.format))).toEqual(
      new Set([format]),
    );
    const file = await new RowReader(table, new Work()).open(tasks[0]!);
    // These are reached through the row index.
    const picked = await file.valuesAt([9999, 10_000, 20_001, 24_999], fields);
    const rows = (await liveRows(table, tasks, fields)).map((row) => rowJson(fields, row)).sort();
    return { picked, rows };
  }
  const [orc, parquet] = [await read('ORC'), await read('PARQUET')];
  expect(orc.rows).toHaveLength(22_500);
  expect(orc.rows.filter((row, i) => row !== parquet.rows[i]).slice(0, 2)).toEqual(
    parquet.rows.filter((row, i) => row !== orc.rows[i]).slice(0, 2),
  );
  expect(orc.picked).toEqual(parquet.picked);
});
