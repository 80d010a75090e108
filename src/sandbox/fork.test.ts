/** Forks of tables that Spark and other engines wrote. A fork's rows are held against Spark's answers for the real table. */
import { expect, test } from 'vitest';
import type { TableAddress } from '../catalog/opened.ts';
import { CHECKS, health } from '../explorer/health/health.ts';
import { command, sentenceOf } from '../testing/commands.ts';
import { answersOf, FIXTURES, oracleRows } from '../testing/fixtures.ts';
import { attempt, causeOf, context, run, valuesOf } from '../testing/sandbox/run.ts';

const REWRITE = "CALL system.rewrite_data_files(table => 'demo.t', options => map('rewrite-all', 'true'))";
const MAINTENANCE = [
  "CALL system.rewrite_manifests('demo.t')",
  "CALL system.rewrite_position_delete_files(table => 'demo.t', options => map('rewrite-all', 'true'))",
  REWRITE,
  "CALL system.expire_snapshots('demo.t', now())",
];
/** Their types or transforms cannot be written. */
const UNWRITABLE = /^(variant|geo|unknown-transform|types-v3)/;

const rowsOf = async (address: TableAddress, lineage = false) =>
  (await command('rows', { where: '', lineage })({ address, zone: 'UTC' }, context)).split('\n').filter(Boolean);
const withoutPlace = (lines: string[]) => lines.map((line) => line.replace(/,"_file":.*/, '}')).sort();

test.each(FIXTURES)('maintenance on a fork of %s keeps its rows and their lineage', async (name) => {
  const answers = answersOf(name);
  const fork = { address: { table: answers.table, metadata: answers.metadata }, name: ['demo', 't'] };
  const { statements, tables } = await attempt(MAINTENANCE, { fork });
  const problems = statements.flatMap(({ problem }) => causeOf(problem) ?? []);
  expect(
    problems.filter(({ code }) => !UNWRITABLE.test(name) || code !== 'sandbox-unsupported').map(sentenceOf),
  ).toEqual([]);
  const { address } = tables[0]!;
  expect(withoutPlace(await rowsOf(address, true))).toEqual(withoutPlace(oracleRows(answers, answers.current.rows)));
});

test('rows in a format that cannot be read fail their statement', async () => {
  const { statements } = await attempt([REWRITE], {
    fork: { address: { table: 'fixtures/tables/unknown-format' }, name: ['demo', 't'] },
  });
  expect(causeOf(statements[0]!.problem)).toMatchObject({ code: 'file-format-unsupported', format: 'UNKNOWN' });
});

const purchases = { fork: { address: { table: 'sample:purchases' } }, startMs: Date.UTC(2027, 0) };

test('new files stay in memory, and the real table is as it was', async () => {
  const before = await rowsOf(purchases.fork.address);
  const { fork } = await run([], purchases);
  const { statements, tables } = await run([`DELETE FROM ${fork!.name} WHERE amount > 100`], purchases);
  const { written, reused } = statements[0]!.change!;
  expect(written.every(({ path }) => path.startsWith('sandbox://'))).toBe(true);
  expect(reused.files.every(({ path }) => path.startsWith('s3://'))).toBe(true);
  const kept = before.filter((line) => !(Number(JSON.parse(line).amount) > 100));
  expect(kept.length).toBeLessThan(before.length);
  expect((await rowsOf(tables[0]!.address)).sort()).toEqual(kept.sort());
  expect(await rowsOf(purchases.fork.address)).toEqual(before);
});

test('Health’s advice runs on a fork, and cures what it found', async () => {
  const examine = async (address: TableAddress) =>
    (await health({ address, zone: 'UTC', checks: CHECKS, nowMs: purchases.startMs }, context)).findings;
  const findings = (await examine(purchases.fork.address)).filter(({ fix }) => fix.spark.length > 0);
  expect(findings.map(({ rule }) => rule)).toContain('small-files');
  for (const { rule, fix } of findings) {
    const { tables } = await run(fix.spark, purchases);
    expect((await examine(tables[0]!.address)).map((finding) => finding.rule)).not.toContain(rule);
  }
});

test('a small target size parts a partition into files that do not overlap', async () => {
  const sort =
    "strategy => 'sort', sort_order => 'amount', options => map('rewrite-all', 'true', 'target-file-size-bytes', '8000')";
  const { tables } = await run([`CALL system.rewrite_data_files(table => 'purchases', ${sort})`], purchases);
  const sql = `SELECT count(*) > 2 * count(DISTINCT "partition"), bool_and(below <= low) FROM (SELECT "partition", readable_metrics.amount.lower_bound AS low,
    lag(readable_metrics.amount.upper_bound) OVER (PARTITION BY "partition" ORDER BY low, readable_metrics.amount.upper_bound) AS below FROM data_files)`;
  expect(await valuesOf(tables[0]!.address, sql)).toEqual([[true, true]]);
});
