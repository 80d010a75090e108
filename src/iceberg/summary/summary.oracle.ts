import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { command, outcomeOf } from '../../testing/commands.ts';
import { contextOf } from '../../testing/fixtures.ts';
import { PLANTED_COLUMNS, plantedRows, plantings } from '../../testing/planted.ts';
import { runOnSpark } from '../../testing/spark.ts';

const isShort = process.env.BERGSCOPE_ORACLE === 'short';
const SEED = Number(process.env.BERGSCOPE_SEED ?? 1);
const LAYOUTS = [
  {
    partition: 'PARTITIONED BY (days(at))',
    properties: "'format-version' = '3', 'write.update.mode' = 'merge-on-read'",
  },
  { partition: '', properties: "'format-version' = '3'" },
  { partition: 'PARTITIONED BY (region)', properties: "'format-version' = '2'", key: ['id'] },
].slice(0, isShort ? 1 : 3);

const folder = mkdtempSync(join(tmpdir(), 'bergscope-planted-'));
afterAll(() => rmSync(folder, { recursive: true }));

test.each(LAYOUTS.map((layout, i) => ({ ...layout, seed: SEED + i })))(
  'planted changes, $partition, seed $seed',
  async ({ partition, properties, key, seed }) => {
    const name = `t.s${seed}`;
    const planted = plantings(seed);
    const figures = (table: string, column: string) =>
      `SELECT count(*) - count(${column}) AS nulls, ${/amount|qty|price|weight/.test(column) ? `sum(${column})` : 'NULL'} AS sum FROM ${table}`;
    const setup = [
      `CREATE TABLE ${name} (${PLANTED_COLUMNS}) USING iceberg ${partition} TBLPROPERTIES (${properties})`,
      `INSERT INTO ${name} ${plantedRows(seed, 0, 2400)}`,
    ];
    const steps = planted.flatMap(({ column, update, changes }, i) => [
      `ALTER TABLE ${name} CREATE BRANCH b${i}`,
      `SELECT count(*) AS n FROM ${name} WHERE ${changes}`,
      figures(name, column),
      update(`${name}.branch_b${i}`),
      figures(`${name}.branch_b${i}`, column),
    ]);
    const answers = await runOnSpark(folder, { create: [name] }, [...setup, ...steps]);
    expect(answers.flatMap(({ error }) => error ?? [])).toEqual([]);

    const { connections } = contextOf();
    const ask = async (report: 'summary' | 'diff', options: object) => {
      const { result, problem } = await outcomeOf(
        connections,
        join(folder, 't', `s${seed}`),
        command(report, { from: 'main', key, ...options }),
      );
      expect(problem).toBeUndefined();
      return result!
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    };
    const segments: { sql: string; rows: number }[] = [];
    for (const [i, { column, value, where, pattern, names, changes }] of planted.entries()) {
      const [, count, before, , after] = answers.slice(setup.length + 5 * i).map(({ rows }) => rows[0]);
      const [to, label] = [`b${i}`, `${column} = ${value} WHERE ${where}`];
      const line = (await ask('summary', { to })).find((one) => one.column === column);
      expect.soft(line, label).toMatchObject({ updated: count.n, null_delta: after.nulls - before.nulls });
      if (after.sum !== null) expect.soft(Number(line.sum_delta), label).toBeCloseTo(after.sum - before.sum, 5);
      expect
        .soft(line.patterns, label)
        .toMatchObject(pattern ? [{ ...pattern, rows: count.n, in_segment: count.n }] : []);
      const [found] = line.patterns;
      if (!pattern || !found) continue;
      expect.soft((await ask('diff', { to, where: found.where })).length, label).toBe(count.n);
      expect.soft(found.segment === null, `${label}: ${found.message}`).toBe(names.length === 0);
      if (!found.segment) continue;
      const segment = found.segment.replaceAll('before.', '');
      segments.push(
        { sql: `${changes} AND ${segment}`, rows: count.n },
        { sql: `${column} IS DISTINCT FROM (${value}) AND ${segment}`, rows: count.n },
      );
    }
    // In Spark, each segment holds all the planted rows, and no other row that the statement would have changed.
    const counts = await runOnSpark(
      folder,
      { load: [name] },
      segments.map(({ sql }) => `SELECT count(*) AS n FROM ${name} WHERE ${sql}`),
    );
    expect(segments.map(({ sql }, i) => ({ sql, rows: counts[i]!.error ?? counts[i]!.rows[0].n }))).toEqual(segments);
  },
);
