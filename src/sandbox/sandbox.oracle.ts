/** The sandbox against live Spark and PyIceberg. With BERGSCOPE_RECORD=1, it also renews the answers that the unit tests use. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CHECKS, health } from '../explorer/health/health.ts';
import { tableOf } from '../explorer/session.ts';
import type { TableMetadata } from '../iceberg/spec/metadata.ts';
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
  'UPDATE demo.t SET price = 1 WHERE id % 2 = 0',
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

describe('random scripts', () => {
  const folder = mkdtempSync(join(tmpdir(), 'bergscope-sandbox-'));
  const scripts = seeds.map((seed) => randomScript(seed, STATEMENTS));
  const ours: {
    steps: Observed[];
    statements: string[];
    metadata: TableMetadata;
    expected: Saved;
    damage: string[];
  }[] = [];
  let theirs: Awaited<ReturnType<typeof ask>>;

  beforeAll(async () => {
    const saved = [];
    for (const [i, script] of scripts.entries()) {
      const { steps, statements } = await observe(script);
      const root = join(folder, String(i));
      const source = { script: scriptOf(statements), root };
      const step = await sandboxOf(context).last(source, context);
      for (const [path, { bytes }] of step.warehouse.storage.filesIn(root)) {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, bytes);
      }
      const request = { address: { table: join(root, 'demo', 't') }, zone: 'UTC' };
      const { metadata } = await tableOf(request, newContext());
      const { findings, failures } = await health({ ...request, checks: CHECKS, allFooters: true }, newContext());
      const snapshots = [...metadata.snapshots.keys()].slice(isShort ? -4 : 0);
      const expected: Saved = {
        snapshots: [],
        spark: [],
        pyiceberg: [],
        pyicebergRows: (await linesOf(step.address(), 'FROM demo.t')).length,
        after: [],
      };
      for (const id of snapshots)
        expected.snapshots.push(
          sorted(await linesOf(step.address(), ourColumns(metadata, `demo.t VERSION AS OF '${id}'`))),
        );
      // Behind a subquery with an OFFSET, no statistic can be used to skip a row.
      for (const where of FILTERS)
        expected.spark.push(
          (
            await valuesOf(step.address(), `SELECT id FROM (FROM demo.t OFFSET 0) WHERE ${where} ORDER BY id`)
          ).flat() as number[],
        );
      const after = await sandboxOf(context).last({ ...source, script: scriptOf([...statements, ...ON_TOP]) }, context);
      expected.after = sorted(await linesOf(after.address(), 'FROM demo.t'));
      const damage = [
        ...findings.map(({ rule }) => rule).filter((rule) => DAMAGE.includes(rule)),
        ...failures.map(({ check }) => check),
      ];
      ours.push({ steps, statements, metadata, expected, damage });
      saved.push({
        warehouse: root,
        table: script.table,
        snapshots: snapshots.map((id) => [String(id), columnsOf(metadata)]),
        filters: FILTERS,
        statements: ON_TOP,
      });
    }
    theirs = await ask({ scripts, saved });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  describe.each(seeds.map((seed, i) => [seed, i]))('seed %i', (_, i) => {
    test('each statement does what it does in Spark', () =>
      expectSameCourse(scripts[i]!, ours[i]!.steps, theirs.scripts[i]!));

    test('Spark reads each snapshot of the saved table', () =>
      expect(theirs.saved[i]!.snapshots.map(sorted)).toEqual(ours[i]!.expected.snapshots));

    test('Spark and PyIceberg lose no row to a filter', () => {
      const { spark, pyiceberg, pyicebergRows } = theirs.saved[i]!;
      const { expected } = ours[i]!;
      expect({ spark, pyiceberg, pyicebergRows }).toEqual({
        spark: expected.spark,
        pyiceberg: expected.spark,
        pyicebergRows: expected.pyicebergRows,
      });
    });

    test('Spark commits on top of it', async () => {
      expect(sorted(theirs.saved[i]!.after)).toEqual(ours[i]!.expected.after);
      const table = join(folder, String(i), 'demo', 't');
      expect(sorted(await linesOf({ table }, 'FROM rows', newContext()))).toEqual(ours[i]!.expected.after);
    });

    test('Health finds no damage', () => expect(ours[i]!.damage).toEqual([]));
  });
});
