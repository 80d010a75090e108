import { describe, expect, test, vi } from 'vitest';
import { answersOf, edited, FIXTURES, failureOf, openFixture, oracleRows } from '../../testing/fixtures.ts';
import { compareWithJava, matchingRows, planOf, recorded, tasksAsJava } from '../../testing/predicates.ts';
import { rowJson } from '../spec/format.ts';
import { LINEAGE_FIELDS } from '../spec/types.ts';
import { resolveRef } from '../table/refs.ts';
import { Table } from '../table/table.ts';
import { lossesOf } from './diagnose-files.ts';
import { funnelOf } from './funnel.ts';

test.each(FIXTURES)('%s: plans and filtered rows are the oracle’s', async (name) => {
  const answers = answersOf(name);
  const table = await openFixture(name);
  for (const { where, at, files, rows } of answers.queries) {
    const plan = await planOf(table, where, at);
    if (files)
      expect(tasksAsJava(plan), where).toEqual(
        files.map((file) => [file.file_path, ...file.delete_files].join(' ')).sort(),
      );
    if (!where) continue;
    const fields = [...resolveRef(table.metadata, at ?? undefined, 'UTC').schema.fields, ...LINEAGE_FIELDS];
    expect((await matchingRows(plan, fields)).map((row) => rowJson(fields, row)).sort(), where).toEqual(
      oracleRows(answers, rows),
    );
  }
});

test('seeded predicates plan as Java planned them', async () => {
  const { compared, differing, lossy } = await compareWithJava(recorded('plans'));
  expect(differing).toEqual([]);
  expect(compared).toBeGreaterThanOrEqual(2000);
  expect(Object.keys(lossy)).toContain('uuid-order');
});

describe('where Java loses rows', () => {
  const { lossy } = recorded<{ lossy: { where: string; ids: number[]; files: unknown[] }[] }>('rows');
  const LOSSES = ['negative-zero', 'negative-zero', 'uuid-order', 'surrogate-prefix', 'pre-epoch', 'truncate-overflow'];

  test.each(lossy.map((entry, i) => ({ ...entry, loss: LOSSES[i] })))(
    '$where keeps the file, and says $loss',
    async ({ where, ids, files, loss }) => {
      const table = await openFixture('prune-lossy');
      const plan = await planOf(table, where);
      expect((await matchingRows(plan, table.metadata.currentSchema.fields)).map(([id]) => id)).toEqual(ids);
      expect([...plan.tasks()]).toHaveLength(files.length + 1);
      expect([...(await lossesOf(plan))]).toEqual([[loss, 1]]);
    },
  );

  test('bounds from before a date became a timestamp', async () => {
    const before = await openFixture('prune-stages');
    const { currentSchema, schemas } = before.metadata;
    const fields = currentSchema.fields.map((field) =>
      field.name === 'day' ? { ...field, type: { kind: 'timestamp' as const } } : field,
    );
    const promoted = { ...currentSchema, schemaId: 99, fields };
    const metadata = { ...before.metadata, currentSchema: promoted, schemas: new Map([...schemas, [99, promoted]]) };
    const plan = await planOf(new Table(metadata, before.metadataLocation, before.files), "day >= '2025-12-01'");
    const paths = (each: typeof plan) => [...each.tasks()].map(({ file }) => file.path);
    expect(paths(plan)).toEqual(paths(await planOf(before, "day >= '2025-12-01'")));
    expect([...(await lossesOf(plan)).keys()]).toContain('promoted-date');
  });

  test('a null count that leaves out the rows whose struct is null', async () => {
    const table = await openFixture('prune-lossy');
    const counted = table.metrics.bind(table);
    // The last file has two rows, and the struct is null in one. Some writers count only the other.
    vi.spyOn(table, 'metrics').mockImplementation(async (manifest, field) => {
      const metrics = await counted(manifest, field);
      return { ...metrics, valueCounts: metrics.valueCounts.with(5, 1), nullCounts: metrics.nullCounts.with(5, 0) };
    });
    const plan = await planOf(table, 'p.f IS NULL');
    expect([...plan.tasks()]).toHaveLength(6);
    expect([...(await lossesOf(plan))]).toEqual([['nested-null', 1]]);
  });

  test('an equality delete file is not skipped by a column outside its key', async () => {
    const table = await openFixture('equality-wide');
    const plan = await planOf(table, "note = 'old'");
    expect((await matchingRows(plan, table.metadata.currentSchema.fields)).map(([id]) => Number(id))).toEqual([2]);
    expect([...(await lossesOf(plan)).keys()]).toEqual(['delete-non-key']);
  });
});

test('a skipped manifest is never read, and an unreadable one fails only the tasks', async () => {
  const purchases = await openFixture('purchases');
  const where = "purchased_at = '2025-09'";
  const { table, reads } = edited(purchases);
  const plan = await planOf(table, where);
  const wasRead = ({ file }: (typeof plan.manifests)[number]) =>
    reads.some(({ location }) => location === table.files.locate(file.path));
  expect(new Set(plan.manifests.map((planned) => `${planned.skipped === undefined} ${wasRead(planned)}`))).toEqual(
    new Set(['true true', 'false false']),
  );

  const cut = table.files.locate(plan.manifests.find(({ manifest }) => manifest)!.file.path);
  const damaged = await planOf(
    edited(purchases, (location, bytes) => (location === cut ? bytes.slice(0, 50) : bytes)).table,
    where,
  );
  expect((await funnelOf(damaged)).manifests.failed).toBe(1);
  expect(await failureOf((async () => [...damaged.tasks()])())).toMatchObject({ code: 'file-damaged', file: cut });
});
