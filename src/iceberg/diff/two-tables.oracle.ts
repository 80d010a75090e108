import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { diffSummary } from '../../explorer/diff/summary.ts';
import { diffQueries } from '../../explorer/handoff/queries.ts';
import { DiffTally } from '../../explorer/handoff/tally.ts';
import { command } from '../../testing/commands.ts';
import { contextOf } from '../../testing/fixtures.ts';
import { runOnSpark } from '../../testing/spark.ts';

const folder = mkdtempSync(join(tmpdir(), 'bergscope-two-'));
afterAll(() => rmSync(folder, { recursive: true }));

const OLD = `CREATE TABLE two.old USING iceberg AS SELECT * FROM (
  SELECT CASE WHEN id % 50 > 0 THEN CAST(id - 20 AS INT) END AS id, CAST(id / 7 AS DECIMAL(8, 2)) AS amount, CAST(id / 4 AS FLOAT) AS ratio,
    DATE '2026-01-01' + CAST(id AS INT) AS seen, id AS code, named_struct('a', CAST(id AS INT), 'at', id, 'gone', 1) AS info,
    array(named_struct('x', CAST(id AS INT), 'y', 'y')) AS items, 1 AS loaded, X'00' AS odd, 'only' AS old_only
  FROM (SELECT id FROM range(200) UNION ALL SELECT id FROM range(60, 66)))`;
const NEW = `CREATE TABLE two.new USING iceberg PARTITIONED BY (bucket(3, code)) TBLPROPERTIES ('format-version' = '3') AS
  SELECT IF(id % 3 = 0, 2, 1) AS loaded, array(named_struct('y', IF(id = 31, 'z', 'y'), 'x', id)) AS items, 5 AS odd,
    named_struct('at', id + IF(id % 4 = 0, 1, 0), 'a', id + IF(id = 33, 1, 0)) AS info, CAST(id AS STRING) AS code,
    CAST(DATE '2026-01-01' + CAST(id AS INT) AS TIMESTAMP) AS seen, id / 4 + IF(id % 9 = 0, 0.001, 0) AS ratio,
    CAST(CAST(id / 7 AS DECIMAL(8, 2)) + IF(id % 11 = 0, 0.004, 0) + IF(id % 25 = 0, 1, 0) AS DECIMAL(12, 3)) AS Amount,
    CASE WHEN id % 50 > 0 THEN id - 20 END AS id
  FROM (SELECT id FROM range(5, 210) UNION ALL SELECT id FROM range(63, 70))`;

const OPTIONS = [
  { key: ['id'] },
  { wholeRows: true },
  { key: ['id'], ignore: ['loaded', 'info.at'] },
  { wholeRows: true, ignore: ['loaded', 'info.at'] },
  { key: ['id'], tolerance: '0.005' },
  { key: ['id', 'code'], ignore: ['loaded', 'info'], tolerance: '1', where: 'id < 100' },
  { key: ['code'], ignore: ['loaded'], where: 'after.amount > before.amount' },
];

test('two tables differ here as they do in Spark, with every way to pair and to be lenient', async () => {
  const tables = ['two.old', 'two.new'];
  expect((await runOnSpark(folder, { create: tables }, [OLD, NEW])).flatMap(({ error }) => error ?? [])).toEqual([]);
  const context = contextOf();
  const requests = OPTIONS.map((options) => ({
    address: { table: join(folder, 'two/old') },
    against: { table: join(folder, 'two/new') },
    zone: 'UTC',
    ...options,
  }));
  const queries = [];
  for (const request of requests) {
    const { spark } = await diffQueries({ ...request, withCounts: true }, context);
    queries.push('sql' in spark ? spark.sql : JSON.stringify(spark.refusal));
  }
  // Worked out apart from our SQL: the keys that occur once on each side, and differ in the amount.
  const once = (table: string) => `(SELECT id, max(amount) AS amount FROM ${table} GROUP BY id HAVING count(*) = 1)`;
  const changed = `SELECT id FROM ${once('two.old')} a JOIN ${once('two.new')} b USING (id) WHERE a.amount != b.amount ORDER BY id`;
  const [amounts, ...answers] = await runOnSpark(folder, { load: tables }, [
    changed,
    'SET spark.sql.session.timeZone = Asia/Tokyo',
    ...queries,
  ]);

  const sorted = (rows: unknown[]) => rows.map((row) => JSON.stringify(row)).sort();
  const linesOf = async (request: object) =>
    (await command('diff', request)(requests[0]!, context))
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  for (const [i, request] of requests.entries()) {
    const { rows, error } = answers[i + 1]!;
    const label = JSON.stringify(OPTIONS[i]);
    expect(error, label).toBeUndefined();
    const tally = new DiffTally();
    const changes = rows.filter(({ change, row_id }) => tally.take([[change, row_id]]).length > 0);
    expect(changes.length, label).toBeGreaterThan(0);
    expect.soft(sorted(await linesOf({ key: undefined, ...request })), label).toEqual(sorted(changes));
    const { counts, pairing, warnings } = await diffSummary(request, context);
    expect.soft(counts.aside, label).toBe(tally.aside);
    const [local, remote] = [warnings, tally.warnings(pairing.key)].map((all) =>
      all.map(({ code, side, rows }) => `${code} ${side} ${rows}`),
    );
    expect.soft(local, label).toEqual(remote);
    // By the statements above: 6 and 7 ids are there twice, and every fiftieth is null.
    if (pairing.key.includes('id'))
      expect(remote, label).toEqual([
        'diff-duplicates before 12',
        'diff-duplicates after 14',
        'diff-null-keys before 4',
        'diff-null-keys after 4',
      ]);
  }
  const updates = await linesOf({ column: 'Amount', where: 'id NOT BETWEEN 40 AND 49' });
  expect(updates.map(({ after }) => after.id).sort((a, b) => a - b)).toEqual(
    amounts!.rows.map(({ id }) => id).filter((id) => id < 40 || id > 49),
  );
});
