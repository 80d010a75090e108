import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY_MS } from '../../base/calendar.ts';
import type { Problem } from '../../base/problem.ts';
import { Work } from '../../base/work.ts';
import { RULES } from '../../iceberg/inspect/health/finding.ts';
import { addOrphan, copyOf, dataFile, FAULTS, FAULTY, healthOf, tableWith } from '../../testing/faulty-tables.ts';
import { answersOf, FIXTURES, openFixture } from '../../testing/fixtures.ts';
import { newContext } from '../../testing/meta-answers.ts';
import { queryMeta } from '../meta/query.ts';
import { expiryPreview } from './expiry.ts';
import { fileHealthOf, health } from './health.ts';
import { storageUsage } from './pictures.ts';

const requestFor = (table: string) => ({ address: { table }, zone: 'UTC' });
const rulesOf = async (table: string, nowMs?: number) =>
  (await healthOf(table, nowMs)).findings.map(({ rule }) => rule);
const snapshotIds = async (table: string) => [...(await openFixture(table)).metadata.snapshots.keys()].map(String);

test('every rule has a table with its fault', () => {
  expect(new Set(FAULTS.map(({ rule }) => rule))).toEqual(new Set(RULES));
});

test('a healthy table has no findings', async () => {
  expect(await healthOf(`${FAULTY}/healthy`)).toEqual({
    findings: [],
    failures: [],
    footers: { read: 16, total: 16, unreadable: [] },
  });
});

test.each(FAULTS)('$rule fires on $table, and its evidence has rows', async (fault) => {
  const folder = await tableWith(fault);
  const before = fault.damage ? await rulesOf(`${FAULTY}/${fault.table}`) : [];
  const { findings, failures } = await healthOf(folder);
  expect(failures).toEqual([]);
  const added = findings.filter(({ rule }) => !before.includes(rule));
  expect(added.map(({ rule }) => rule)).toEqual([fault.rule]);
  const { evidence } = added[0]!;
  // No metadata table holds a file that nothing refers to.
  expect(evidence === undefined).toBe(fault.rule === 'orphan-files');
  if (!evidence) return;
  const { selection } = await queryMeta({ ...requestFor(folder), ...evidence, name: evidence.table }, newContext());
  expect(selection.count).toBeGreaterThan(0);
});

test.each([
  ['small-files', { count: 9, total: 14, threshold: { value: 12_000, property: { isSet: true } } }],
  ['skewed-partitions', { count: 1, total: 5, subject: 'shop=big' }],
  ['unsorted-files', { count: 3, figure: 1, subject: 'id' }],
  ['missing-statistics', { examples: ['note'], figure: 1 }],
  ['piled-deletes', { count: 1, total: 2, figure: 5 }],
  ['piled-vectors', { count: 1, total: 2, figure: 0.3 }],
  ['dangling-deletes', { count: 1, total: 2, examples: [expect.stringContaining('004-position')] }],
  ['old-snapshots', { count: 2, total: 3, threshold: { value: 1000 } }],
  ['old-refs', { fix: { spark: expect.arrayContaining(["ALTER TABLE health.`old-refs` DROP TAG `it's ``old```"]) } }],
  [
    'fine-partitions',
    { count: 100, fix: { spark: [expect.stringContaining('day_day WITH month(`day`)'), expect.anything()] } },
  ],
])('%s has the figures that it was made with', async (table, expected) => {
  expect((await healthOf(`${FAULTY}/${table}`)).findings).toMatchObject([expected]);
});

test('the compaction plan says why each partition is picked or left', async () => {
  const { groups } = (await fileHealthOf(requestFor(`${FAULTY}/small-files`), newContext())).compaction;
  expect(Object.fromEntries(groups.map(({ partition, reason }) => [partition, reason]))).toEqual({
    'shop=many': 'enough-files',
    'shop=enough': 'enough-bytes',
    'shop=few': 'too-few',
    'shop=lone': 'lone-file',
    'shop=right': 'right-size',
  });
});

test('a ref with no retention is old after 90 days', async () => {
  const table = 'public/samples/purchases';
  const { refs, snapshots } = (await openFixture(table)).metadata;
  const taggedMs = snapshots.get(refs.get('fy2025')!.snapshotId)!.timestampMs;
  expect(await rulesOf(table, taggedMs + 89 * DAY_MS)).not.toContain('old-refs');
  expect(await rulesOf(table, taggedMs + 91 * DAY_MS)).toContain('old-refs');
});

describe('storage', () => {
  test('the newest whole snapshot is the last before the missing file came', async () => {
    const folder = await copyOf(`${FAULTY}/healthy`);
    const [first, second] = await snapshotIds(folder);
    const wholeWithout = async (start: string) => {
      rmSync(dataFile(folder, start));
      return (await healthOf(folder)).findings[0]!.subject;
    };
    expect([await wholeWithout('017'), await wholeWithout('009'), await wholeWithout('001')]).toEqual([
      second,
      first,
      undefined,
    ]);
  });

  test('a missing manifest list is reported, and its files are not called orphans', async () => {
    const folder = await copyOf(`${FAULTY}/healthy`);
    const { currentSnapshot } = (await openFixture(folder)).metadata;
    rmSync(join(folder, 'metadata', currentSnapshot!.manifestList!.split('/').at(-1)!));
    const { findings, failures } = await healthOf(folder);
    expect(findings).toMatchObject([{ rule: 'missing-files', subject: String(currentSnapshot!.parentId) }]);
    expect(failures.map(({ check }) => check)).toEqual(['metadata', 'files']);
  });

  test('markers are no orphans, and a young orphan is only a note', async () => {
    const folder = await copyOf(`${FAULTY}/healthy`);
    for (const name of ['_SUCCESS', '.001-data.parquet.crc']) addOrphan(folder, name, 10);
    addOrphan(folder, 'being-written.parquet', 0);
    expect((await healthOf(folder)).findings).toMatchObject([
      { rule: 'orphan-files', severity: 'info', count: 1, figure: 11 },
    ]);
  });

  test("later commits' files are not called orphans of an older metadata file", async () => {
    const table = `${FAULTY}/old-snapshots`;
    const older = readdirSync(`${table}/metadata`).filter((name) => name.endsWith('.json'))[0];
    const notices: Problem[] = [];
    const context = { ...newContext(), work: new Work({ onNotice: (notice) => notices.push(notice) }) };
    const { findings } = await health(
      { address: { table, metadata: older }, zone: 'UTC', checks: ['storage'] },
      context,
    );
    expect(findings).toEqual([]);
    expect(notices).toContainEqual({ code: 'orphans-unchecked', why: 'newer-metadata' });
  });

  test('a damaged manifest fails the checks that need it, and the preview', async () => {
    const folder = await copyOf(`${FAULTY}/healthy`);
    const manifest = readdirSync(join(folder, 'metadata')).find((name) => name.endsWith('-m0.avro'))!;
    writeFileSync(join(folder, 'metadata', manifest), 'not Avro');
    expect((await healthOf(folder)).failures).toMatchObject([{ check: 'files' }, { check: 'storage' }]);
    await expect(expiryPreview(requestFor(folder), newContext())).rejects.toThrow(manifest);
  });

  test('the split puts each byte on disk in one part', async () => {
    const table = `${FAULTY}/old-refs`;
    const size = (path: string) => statSync(path).size;
    const metadata = readdirSync(`${table}/metadata`).map((name) => size(`${table}/metadata/${name}`));
    expect(await storageUsage(requestFor(table), newContext())).toEqual({
      live: { files: 1, bytes: size(dataFile(table, '002')) },
      refs: { files: 1, bytes: size(dataFile(table, '001')) },
      history: { files: 0, bytes: 0 },
      metadata: { files: metadata.length, bytes: metadata.reduce((sum, bytes) => sum + bytes) },
    });
  });
});

test.each(FIXTURES)('every check finishes on %s, and finds no file missing', async (name) => {
  const { findings, failures } = await healthOf(answersOf(name).table);
  expect(failures).toEqual([]);
  expect(findings.filter(({ rule }) => rule === 'missing-files' || rule === 'broken-history')).toEqual([]);
});
