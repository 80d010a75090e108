/** The sandbox against live Spark and PyIceberg. With BERGSCOPE_RECORD=1, it also renews the answers that the unit tests use. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHECKS, health } from '../explorer/health/health.ts';
import { tableOf } from '../explorer/session.ts';
import { newContext } from '../testing/meta-answers.ts';
import {
  columnsOf,
  type Evaluated,
  expectSameCourse,
  type Observed,
  observe,
  ourColumns,
  RECORDING,
  type Recording,
  recording,
  type Script,
} from '../testing/sandbox/compare.ts';
import { ALL_QUERIES } from '../testing/sandbox/expressions.ts';
import { FILTERS, randomScript } from '../testing/sandbox/random-script.ts';
import { context, linesOf, scriptOf, valuesOf } from '../testing/sandbox/run.ts';
import { SCRIPTS } from '../testing/sandbox/scripts.ts';
import { withPython } from '../testing/spark.ts';
import { sandboxOf } from './index.ts';

interface Saved {
  snapshots: string[][];
  spark: number[][];
  pyiceberg: number[][];
  pyicebergRows: number;
  after: string[];
}

const isShort = process.env.BERGSCOPE_ORACLE === 'short';
// Seeds 1 and 2 are recorded. An odd one starts in format version 3.
const seeds =
  process.env.BERGSCOPE_SEEDS?.split(',').map(Number) ?? Array.from({ length: isShort ? 2 : 12 }, (_, i) => 3 + i);
const STATEMENTS = isShort ? 20 : 30;
const DAMAGE = ['missing-files', 'false-statistics', 'missing-statistics', 'broken-history', 'orphan-files'];
const ON_TOP = [
  'UPDATE demo.t SET id = id + 1000000 WHERE id % 2 = 0',
  'DELETE FROM demo.t WHERE id % 3 = 0',
  "CALL system.rewrite_data_files(table => 'demo.t', options => map('rewrite-all', 'true'))",
];

const ask = (job: object) =>
  withPython<{ expressions: Evaluated[]; scripts: Observed[][]; saved: Saved[] }>(['fixtures/sandbox.py'], job);
const sorted = (lines: string[]) => lines.toSorted();

test.runIf(!isShort && !process.env.BERGSCOPE_SEEDS)('the recorded answers are still Spark’s', async () => {
  const scripts = [
    ...Object.entries(SCRIPTS),
    ...[1, 2].map((seed): [string, Script] => [`seed ${seed}`, randomScript(seed, 30)]),
  ];
  const answer = await ask({ expressions: ALL_QUERIES, scripts: scripts.map(([, script]) => script) });
  const fresh: Recording = {
    expressions: ALL_QUERIES.map((query, i) => [query, answer.expressions[i]!]),
    scripts: scripts.map(([name, script], i) => [name, script, answer.scripts[i]!]),
  };
  if (process.env.BERGSCOPE_RECORD) writeFileSync(RECORDING, gzipSync(JSON.stringify(fresh)));
  const recorded = recording();
  const outcomes = ({ expressions }: Recording) => expressions.map(([query, { type, rows }]) => [query, type, rows]);
  expect(outcomes(recorded)).toEqual(outcomes(fresh));
  for (const [i, [, script, steps]] of fresh.scripts.entries())
    expectSameCourse(script, recorded.scripts[i]![2], steps);
});

/** A table that only the sandbox writes, and filters that Spark and PyIceberg both take. */
const OWN: Record<string, { statements: string[]; filters: string[] }> = {
  'every type': {
    statements: SCRIPTS.types!.statements.slice(0, 12),
    filters: [
      'b = true',
      'f < 0',
      'x < 1',
      'd < 0.0000',
      'd1 = 9',
      "day < '1970-01-01'",
      "ts < '1970-01-01T00:00:00+00:00'",
      "wall > '9000-01-01T00:00:00'",
      's.p = 1',
    ],
  },
  'many rows, row groups and deletes': {
    statements: [
      `CREATE TABLE demo.t USING iceberg TBLPROPERTIES ('write.delete.mode' = 'merge-on-read', 'write.parquet.row-group-size-bytes' = '65536')
        AS SELECT id, md5(string(id)) AS name FROM range(70000)`,
      'DELETE FROM demo.t WHERE id % 1000 = 1',
      "ALTER TABLE demo.t SET TBLPROPERTIES ('format-version' = '3')",
      'DELETE FROM demo.t WHERE id % 50 > 1',
    ],
    filters: ['id > 66000', "name >= 'ff'"],
  },
};

/** Saves a script's warehouse, and says what the other engines should find in it. */
async function save(statements: string[], filters: string[], root: string) {
  const source = { script: scriptOf(statements), root };
  const step = await sandboxOf(context).last(source, context);
  for (const [path, { bytes }] of step.warehouse.storage.filesIn(root)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
  const address = { table: join(root, 'demo', 't') };
  const { metadata } = await tableOf({ address, zone: 'UTC' }, newContext());
  const { findings, failures } = await health({ address, zone: 'UTC', checks: CHECKS, allFooters: true }, newContext());
  const damage = [...findings.map(({ rule }) => rule).filter((rule) => DAMAGE.includes(rule)), ...failures];

  const ids = [...metadata.snapshots.keys()].slice(isShort ? -4 : 0);
  const rowsOf = async (sql: string, at = step) => sorted(await linesOf(at.address(), sql));
  const snapshots: string[][] = [];
  for (const id of ids) snapshots.push(await rowsOf(ourColumns(metadata, `demo.t VERSION AS OF '${id}'`)));
  const matches: unknown[][] = [];
  // Behind an OFFSET, no statistic can be used to skip a row.
  for (const where of filters)
    matches.push(
      (await valuesOf(step.address(), `SELECT id FROM (FROM demo.t OFFSET 0) WHERE ${where} ORDER BY id`)).flat(),
    );
  const after = await sandboxOf(context).last({ ...source, script: scriptOf([...statements, ...ON_TOP]) }, context);
  const asked = ids.map((id) => [String(id), columnsOf(metadata)]);
  return {
    job: { warehouse: root, table: 'demo.t', snapshots: asked, filters, statements: ON_TOP },
    address,
    damage,
    snapshots,
    matches,
    rows: (await rowsOf('FROM demo.t')).length,
    after: await rowsOf('FROM demo.t', after),
  };
}

describe('live', () => {
  const folder = mkdtempSync(join(tmpdir(), 'bergscope-sandbox-'));
  const scripts = seeds.map((seed) => randomScript(seed, STATEMENTS));
  const courses: Observed[][] = [];
  const saved: Awaited<ReturnType<typeof save>>[] = [];
  let theirs: Awaited<ReturnType<typeof ask>>;

  beforeAll(async () => {
    const place = () => join(folder, String(saved.length));
    for (const script of scripts) {
      const { steps, statements } = await observe(script);
      courses.push(steps);
      saved.push(await save(statements, FILTERS, place()));
    }
    for (const { statements, filters } of Object.values(OWN)) saved.push(await save(statements, filters, place()));
    theirs = await ask({ scripts, saved: saved.map(({ job }) => job) });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each(seeds.map((seed, i) => [seed, i]))('each statement of seed %i does what it does in Spark', (_, i) =>
    expectSameCourse(scripts[i]!, courses[i]!, theirs.scripts[i]!),
  );

  const names = [...seeds.map((seed) => `seed ${seed}`), ...Object.keys(OWN)];
  describe.each(names.map((name, i) => [name, i] as const))('the saved table of %s', (_, i) => {
    test('Spark reads each snapshot', () =>
      expect(theirs.saved[i]!.snapshots.map(sorted)).toEqual(saved[i]!.snapshots));

    test('Spark and PyIceberg lose no row to a filter', () => {
      const { matches, rows } = saved[i]!;
      expect(matches.flat()).not.toEqual([]);
      expect(theirs.saved[i]).toMatchObject({ spark: matches, pyiceberg: matches, pyicebergRows: rows });
    });

    test('Spark commits on top of it', async () => {
      const { after, address } = saved[i]!;
      expect(sorted(theirs.saved[i]!.after)).toEqual(after);
      expect(sorted(await linesOf(address, 'FROM rows', newContext()))).toEqual(after);
    });

    test('Health finds no damage', () => expect(saved[i]!.damage).toEqual([]));
  });
});
