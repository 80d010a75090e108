import { expect, onTestFinished, test } from 'vitest';
import { DAY_MS } from '../../base/calendar.ts';
import { currentLayout, layoutStatements } from '../../iceberg/inspect/layout/table-layout.ts';
import { resolveRef } from '../../iceberg/table/refs.ts';
import { copyOf, FAULTS, FAULTY, healthOf, tableWith } from '../../testing/faulty-tables.ts';
import { openFixture } from '../../testing/fixtures.ts';
import { newContext } from '../../testing/meta-answers.ts';
import { tasksOf } from '../../testing/read-rows.ts';
import { withPython } from '../../testing/spark.ts';
import { startTrino, TRINO_CATALOG } from '../../testing/trino.ts';
import { rollbackCommands } from '../diff/sql.ts';
import { sqlNameOf } from '../session.ts';
import { expiredFiles, expiryPreview } from './expiry.ts';
import { CHECKS, fileHealthOf, health } from './health.ts';

interface Outcome {
  removed: string[];
  rewritten: string[];
  snapshots: string[];
  refs: string[];
}

/** Statements for Spark to run on a copy of a table, and what must then be true. */
interface Job {
  folder: string;
  statements: string[];
  watchLive?: boolean;
  check(outcome: Outcome): Promise<void> | void;
}

const isShort = process.env.BERGSCOPE_ORACLE === 'short';
const some = <T>(all: T[], short: number): T[] => (isShort ? all.slice(0, short) : all);
const requestFor = (table: string) => ({ address: { table }, zone: 'UTC' });

async function* mendingJobs(): AsyncGenerator<Job> {
  for (const fault of some(FAULTS, 1)) {
    const folder = await tableWith(fault);
    const { fix } = (await healthOf(folder)).findings.find(({ rule }) => rule === fault.rule)!;
    // No statement can know which column would spread a skewed partition.
    expect(fix.spark.length === 0).toBe(fault.rule === 'skewed-partitions');
    if (fix.spark.length === 0) continue;
    yield {
      folder,
      statements: fix.spark,
      async check() {
        const { findings, failures } = await healthOf(folder);
        expect.soft(failures).toEqual([]);
        expect
          .soft(
            findings.map(({ rule }) => rule),
            `${fault.table} after ${fix.spark.join('; ')}`,
          )
          .not.toContain(fault.rule);
      },
    };
  }
}

async function* compactionJobs(): AsyncGenerator<Job> {
  const tables = [
    `${FAULTY}/small-files`,
    `${FAULTY}/piled-vectors`,
    'public/samples/purchases',
    'fixtures/tables/partition-evolution',
  ];
  for (const table of some(tables, 0)) {
    const folder = await copyOf(table);
    const picked = (await fileHealthOf(requestFor(folder), newContext())).compaction.groups.filter(
      (group) => group.picked,
    );
    const sizes = new Map(
      (await tasksOf(await openFixture(table))).map(({ file }) => [file.path, file.fileSizeInBytes]),
    );
    const total = (values: number[]) => values.reduce((sum, value) => sum + value, 0);
    yield {
      folder,
      statements: [`CALL system.rewrite_data_files('${folder.split('/').slice(-2).join('.')}')`],
      watchLive: true,
      check({ rewritten }) {
        expect.soft(rewritten.length, table).toBeGreaterThan(0);
        expect.soft(total(picked.map(({ files }) => files)), table).toBe(rewritten.length);
        expect
          .soft(total(picked.map(({ bytes }) => bytes)), table)
          .toBe(total(rewritten.map((path) => sizes.get(path)!)));
      },
    };
  }
}

async function* expiryJobs(): AsyncGenerator<Job> {
  const nowMs = Date.now();
  const cases: [table: string, since: string | undefined, retainLast?: number][] = [
    ['public/samples/purchases', '2026-04-01'],
    ['public/samples/purchases', undefined],
    ['public/samples/purchases', '2026-06-01', 6],
    ['public/samples/employees', 'now', 2],
    [`${FAULTY}/old-refs`, 'now'],
    ...['lineage-rewrites', 'lineage-upgrade', 'mixed-deletes', 'health/old-snapshots', 'v1'].map(
      (name): [string, string] => [`fixtures/tables/${name}`, 'now'],
    ),
  ];
  for (const [table, since, retainLast] of some(cases, 1)) {
    const folder = await copyOf(table);
    const maxAgeMs = since && (since === 'now' ? 0 : Math.round((nowMs - Date.parse(since)) / DAY_MS) * DAY_MS);
    const request = { ...requestFor(folder), nowMs, retainLast, maxAgeMs: maxAgeMs === '' ? undefined : maxAgeMs };
    const { inventory, freed, kept, expiredRefs, subject, travel } = await expiredFiles(request, newContext());
    const refs = [...subject.table.metadata.refs.values()].filter((ref) => !expiredRefs.includes(ref));
    yield {
      folder,
      statements: (await expiryPreview(request, newContext())).fix.spark,
      async check(outcome) {
        const label = `${table} since ${since}`;
        expect.soft(outcome.removed.length, label).toBeGreaterThan(0);
        expect.soft(freed.map((number) => inventory.paths[number]!).sort(), label).toEqual(outcome.removed);
        expect.soft(kept.map(({ snapshotId }) => String(snapshotId)).sort(), label).toEqual(outcome.snapshots);
        expect.soft(refs.map(({ name }) => name).sort(), label).toEqual(outcome.refs);
        expect.soft(travel.afterMs, label).toBe((await openFixture(folder)).metadata.snapshotLog[0]?.timestampMs);
      },
    };
  }
}

const idsOf = async (folder) => (await openFixture(folder)).metadata.snapshotLog.map(({ snapshotId }) => snapshotId);

/** The second step goes back to a snapshot that is then no ancestor. */
async function rollbacks(folder) {
  const [earlier, latest] = (await idsOf(folder)).slice(-2);
  return [earlier, latest].map((id) => ({
    id,
    fix: async () => (await rollbackCommands({ ...requestFor(folder), at: String(id) }, newContext())).fix,
  }));
}

async function* rollbackJobs(): AsyncGenerator<Job> {
  for (const at of some(['main~1', 'audit'], 1)) {
    const folder = await copyOf('public/samples/purchases');
    const { snapshot } = resolveRef((await openFixture(folder)).metadata, at, 'UTC');
    yield {
      folder,
      statements: (await rollbackCommands({ ...requestFor(folder), at }, newContext())).fix.spark,
      check: async () =>
        expect.soft((await openFixture(folder)).metadata.currentSnapshot.snapshotId).toBe(snapshot.snapshotId),
    };
  }
}

async function* layoutJobs(): AsyncGenerator<Job> {
  for (const table of some(['sort-orders', 'partition-evolution'], 1)) {
    const folder = await copyOf(`fixtures/tables/${table}`);
    const { metadata } = await openFixture(folder);
    const partition = [{ sourceId: 1, transform: { kind: 'bucket', width: 2 } }];
    const layout = { ...currentLayout(metadata), partition };
    yield {
      folder,
      statements: layoutStatements(metadata, layout, await sqlNameOf(requestFor(folder), newContext())),
      check: async () => expect.soft(currentLayout((await openFixture(folder)).metadata)).toEqual(layout),
    };
  }
}

// One test, so that Spark starts once.
test("Spark's commands clear the findings, and do what the previews say", async () => {
  const jobs: Job[] = [];
  for (const source of [mendingJobs, compactionJobs, expiryJobs, rollbackJobs, layoutJobs])
    for await (const job of source()) jobs.push(job);
  const outcomes = await withPython<Outcome[]>(['-m', 'health', '--jobs'], jobs);
  expect(outcomes).toHaveLength(jobs.length);
  for (const [i, job] of jobs.entries()) await job.check(outcomes[i]!);
});

test("Trino's statements clear the findings, and roll back", async () => {
  const trino = await startTrino();
  onTestFinished(() => trino.close());
  async function run(folder, statements) {
    const { saveTo } = await trino.attach(folder);
    const settings = [];
    for (const sql of statements)
      await trino.query(sql, { settings }).catch((error) => expect.soft(error.message).toBe(''));
    await saveTo(folder);
  }
  let offered = 0;
  for (const fault of some(FAULTS, 1)) {
    const folder = await tableWith(fault);
    const engineName = [TRINO_CATALOG, ...folder.split('/').slice(-2)];
    const { findings } = await health({ ...requestFor(folder), checks: CHECKS, engineName }, newContext());
    const { trino: statements } = findings.find(({ rule }) => rule === fault.rule).fix;
    if (statements.length === 0) continue;
    offered++;
    await run(folder, statements);
    const left = (await healthOf(folder)).findings.map(({ rule }) => rule);
    expect.soft(left, `${fault.table} after ${statements.join('; ')}`).not.toContain(fault.rule);
  }
  expect(offered).toBeGreaterThan(isShort ? 0 : 8);

  const folder = await copyOf(`${FAULTY}/old-snapshots`);
  for (const { id, fix } of await rollbacks(folder)) {
    await run(folder, (await fix()).trino);
    expect((await openFixture(folder)).metadata.currentSnapshot.snapshotId).toBe(id);
  }
});
