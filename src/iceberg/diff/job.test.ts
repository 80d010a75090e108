import { afterEach, describe, expect, test, vi } from 'vitest';
import { Work } from '../../base/work.ts';
import { changesIn, countsOf } from '../../testing/diff-checks.ts';
import { answersOf, edited, failureOf } from '../../testing/fixtures.ts';
import { Recorded } from '../../testing/recorded.ts';
import { auditLineage } from '../history/audit.ts';
import { TaskReader } from '../read/task-reader.ts';
import { LINEAGE_FIELDS } from '../spec/types.ts';
import { compileFilter } from '../sql/filter.ts';
import { duplicatesOf } from './duplicates.ts';
import { DiffJob, diffOf } from './job.ts';
import { suggestKeys } from './keys.ts';
import { costOf, planDiff } from './plan.ts';
import { resolveRange } from './range.ts';
import { listEntries, matchEntries } from './select.ts';
import { CHANGE_KINDS } from './side.ts';
import { structureChanges } from './structure.ts';

const work = new Work();
const purchases = await Recorded.open('purchases');
const rangeOf = (recorded: Recorded, from: number, to: number) =>
  recorded.range(recorded.bySequence(from), recorded.bySequence(to));
const diffIn = async (name: string, from: number, to: number, options = {}) => {
  const recorded = await Recorded.open(name);
  return diffOf(recorded.table, rangeOf(recorded, from, to), options, work);
};
const nameOf = (path: string) => path.split('/').at(-1)!;

afterEach(() => vi.restoreAllMocks());

describe('what is read', () => {
  const { queries } = answersOf('purchases');
  const javaPlan = (sequence: number) =>
    queries.find(({ where, at }) => !where && at === String(purchases.bySequence(sequence).snapshotId))!.files!;

  test.each([
    [2, 3],
    [11, 20],
    [13, 14],
    [16, 17],
    [9, 10],
  ])('from %i to %i, no file that Java plans alike on both sides is fetched', async (from, to) => {
    const before = new Set(javaPlan(from).map((file) => JSON.stringify(file)));
    const unchanged = javaPlan(to).filter((file) => before.has(JSON.stringify(file)));
    const { table, reads } = edited(purchases.table);
    const diff = await diffOf(table, rangeOf(purchases, from, to), {}, work);
    await changesIn(diff);
    const fetched = new Set(reads.map(({ location }) => nameOf(location)));
    expect(unchanged.length).toBeGreaterThan(3);
    expect(unchanged.filter(({ file_path }) => fetched.has(nameOf(file_path)))).toEqual([]);
    expect(diff.plan.files.unchanged).toBe(unchanged.length);
    expect([...fetched].filter((name) => name.endsWith('.parquet')).length).toBe(costOf(diff.plan).files);
  });

  test('an append reads its own manifest and no other data manifest', async () => {
    const { table, reads } = edited(purchases.table);
    await planDiff(table, rangeOf(purchases, 17, 18), {}, work);
    const data = (await table.manifestFiles(purchases.bySequence(18))).filter(({ content }) => content === 'data');
    const fetched = data.filter(({ path }) => reads.some(({ location }) => nameOf(location) === nameOf(path)));
    expect(data.length).toBeGreaterThan(5);
    expect(fetched.map(({ sequenceNumber }) => sequenceNumber)).toEqual([18]);
  });

  test('values are read only for the rows whose sequence number differs', async () => {
    const recorded = await Recorded.open('fixtures/tables/random/v3-copy-on-write');
    let spared = 0;
    for (const to of recorded.snapshots.slice(1)) {
      const from = recorded.table.metadata.snapshots.get(to.parentId!);
      const [before, after] = [recorded.rows(from, []), recorded.rows(to, [])];
      const differs = (rows: typeof before, others: typeof before) =>
        rows.filter((row) => others.some(({ rowId, sequence }) => rowId === row.rowId && sequence !== row.sequence));
      const wanted = [...differs(before, after), ...differs(after, before)];
      const spy = vi.spyOn(TaskReader.prototype, 'read').mockClear();
      const diff = await diffOf(recorded.table, recorded.range(from, to), {}, work);
      const valueReads = spy.mock.calls.flatMap(([group, fields, rows], i) => {
        const { task, groups } = spy.mock.contexts[i] as TaskReader;
        return fields.every((field) => LINEAGE_FIELDS.includes(field))
          ? []
          : Array.from(rows, (row) => ({ path: task.file.path, position: groups[group]!.firstPos + row }));
      });
      for (const read of valueReads) expect(wanted).toContainEqual(expect.objectContaining(read));
      spared += diff.before.count + diff.after.count - valueReads.length;
    }
    expect(spared).toBeGreaterThan(10);
  });
});

describe('a diff that does not finish', () => {
  const range = rangeOf(purchases, 17, 20);
  const texts = async (diff: Awaited<ReturnType<typeof diffOf>>) =>
    (await changesIn(diff)).map((c) => JSON.stringify(c));

  test.each([{}, { key: ['purchase_id'] }, { wholeRows: true }])(
    'shows only true changes wherever it is stopped, and then goes on: %j',
    async (options) => {
      const whole = await texts(await diffOf(purchases.table, range, options, work));
      const plan = await planDiff(purchases.table, range, options, work);
      let undecided = 0;
      for (const stopAt of [1, plan.files.changed.length - 1, plan.files.changed.length + 1]) {
        const job = new DiffJob(plan);
        const controller = new AbortController();
        let steps = 0;
        const onProgress = () => ++steps === stopAt && controller.abort();
        const ending = await job.run(new Work({ signal: controller.signal, onProgress })).then(
          () => 'whole',
          (error: Error) => error.name,
        );
        const partial = await job.partial(work);
        expect(partial.partial).toBe(ending === 'AbortError');
        expect((await texts(partial)).filter((change) => !whole.includes(change))).toEqual([]);
        undecided += (await countsOf(partial)).undecided;
        expect(await texts(await job.run(work))).toEqual(whole);
      }
      expect(undecided).toBeGreaterThan(0);
    },
  );

  test('fails on an unreadable file, names it, and calls no row deleted that the file might hold', async () => {
    const { files } = await planDiff(purchases.table, rangeOf(purchases, 13, 14), {}, work);
    const lost = nameOf(files.changed.find(({ before }) => !before)!.after!.file.path);
    const { table } = edited(purchases.table, (location, bytes) =>
      location.endsWith(lost) ? bytes.subarray(0, 99) : bytes,
    );
    const job = new DiffJob(await planDiff(table, rangeOf(purchases, 13, 14), {}, work));
    expect(await failureOf(job.run(work))).toMatchObject({ code: 'file-damaged', file: expect.stringContaining(lost) });
    const counts = await countsOf(await job.partial(work));
    expect(counts).toMatchObject({ inserted: 0, deleted: 0 });
    expect(counts.undecided).toBeGreaterThan(0);
  });
});

describe('pairing', () => {
  test.each([
    ['lineage-upgrade', 1, 2, 'rows', 'no-lineage'],
    ['lineage-upgrade', 2, 3, 'rows', 'upgrade'],
    ['lineage-upgrade', 4, 3, 'rows', 'separate-ids'],
    ['lineage-upgrade', 5, 7, 'rows', 'separate-ids'],
    ['lineage-upgrade', 3, 7, 'row-id', 'lineage'],
    ['fixtures/tables/random/v2-copy-on-write', 1, 3, 'identifier', 'no-lineage'],
    ['lineage-renumbered', 1, 2, 'rows', 'renumbered'],
    ['lineage-renumbered', 3, 1, 'rows', 'renumbered'],
    ['lineage-renumbered', 2, 3, 'row-id', 'lineage'],
  ])('%s from %i to %i is by %s: %s', async (name, from, to, by, reason) => {
    expect((await diffIn(name, from, to)).plan.pairing).toMatchObject({ by, reason });
  });

  test('a compaction that gave new ids has no changes, and the audit names it', async () => {
    const diff = await diffIn('lineage-renumbered', 1, 2);
    expect(await changesIn(diff)).toEqual([]);
    expect(diff.plan.renumberedBy?.sequenceNumber).toBe(2);
    const { table } = diff.plan;
    const audit = await auditLineage(table, resolveRange(table.metadata, {}, 'UTC').to, [], work);
    expect(audit.renumbering.map(({ sequenceNumber }) => sequenceNumber)).toEqual([2]);
  });

  test('the audit finds repeated ids and keys, and none where there are none', async () => {
    const auditOf = async (name: string, key: string[]) => {
      const { table } = await Recorded.open(name);
      return auditLineage(table, resolveRange(table.metadata, {}, 'UTC').to, key, work);
    };
    const { diff, duplicates } = await auditOf('lineage-duplicated', []);
    expect(duplicates).toMatchObject({ rows: 4, identities: 2 });
    expect(duplicates?.examples.map((row) => String(diff.after.rowId(row))).sort()).toEqual(['0', '1']);
    expect((await auditOf('lineage-upserts', ['id'])).duplicates?.rows).toBe(2);
    expect(await auditOf('employees', [])).toMatchObject({ duplicates: undefined, replaces: 1, renumbering: [] });
  });

  test('upserts suggest their key, by which they are updates; a key that repeats is reported', async () => {
    const byId = await diffIn('lineage-upserts', 1, 2);
    expect(await countsOf(byId)).toMatchObject({ inserted: 1, deleted: 1, updated: 0 });
    expect(suggestKeys(byId.plan.range.to.schema, byId.plan.files.changed)[0]).toEqual({
      columns: ['id'],
      source: 'equality-deletes',
    });
    expect(await countsOf(await diffIn('lineage-upserts', 1, 2, { key: ['ID'] }))).toMatchObject({
      inserted: 0,
      deleted: 0,
      updated: 1,
    });
    expect(duplicatesOf(await diffIn('lineage-upserts', 2, 3, { key: ['id'] }))).toMatchObject([
      { side: 'after', rows: 2 },
    ]);
    expect(await failureOf(diffIn('lineage-upserts', 1, 2, { key: ['nope'] }))).toMatchObject({
      code: 'diff-key-unknown',
    });
  });

  test('an update that kept its sequence number is found once values are verified', async () => {
    const [change, ...others] = await changesIn(await diffIn('lineage-stale', 2, 3, { verify: true }));
    expect([change?.[0], JSON.parse(change![2]!).note, others]).toEqual(['updated', 'unannounced', []]);
  });
});

test('an expired parent is an error, and not the empty table', async () => {
  const { table, snapshots } = await Recorded.open('expired');
  const to = String(snapshots[0]!.snapshotId);
  expect(() => resolveRange(table.metadata, { to }, 'UTC')).toThrow('diff-parent-expired');
  expect(resolveRange(table.metadata, { from: 'empty', to }, 'UTC').from.snapshot).toBeUndefined();
});

test('a predicate keeps an update whose old or new row matches it', async () => {
  const diff = await diffIn('employees', 2, 6);
  const kept = async (where: string, column?: number) => {
    const filter = compileFilter(where, diff.plan.range.to.schema, { zone: 'UTC' });
    const entries = listEntries(diff, await matchEntries(diff, CHANGE_KINDS, filter, work), {
      kinds: CHANGE_KINDS,
      column,
    });
    return Array.from(entries, (entry) => `${diff.kindOf(entry)} ${diff.rowId(entry)}`);
  };
  expect(await kept("department = 'Sales'")).toEqual(['updated 1', 'deleted 6']);
  expect(await kept("department = 'Marketing'")).toEqual(['updated 1']);
  expect(await kept('', 3)).toEqual(['updated 1', 'updated 2']);
  expect(await kept('', 2)).toEqual(['updated 1']);
});

test('changes of schema, partition spec and sort order are reported apart from the rows', async () => {
  expect((await structureChanges(purchases.table, rangeOf(purchases, 6, 11))).changes).toEqual([
    { kind: 'renamed', column: 'region', before: 'area', after: 'region' },
    { kind: 'added', column: 'coupon', before: '', after: 'string' },
  ]);
  const { table } = await Recorded.open('fixtures/tables/random/v2-mixed');
  const { changes } = await structureChanges(table, resolveRange(table.metadata, { from: 'seq:1' }, 'UTC'));
  expect(changes.filter(({ column }) => !column)).toEqual([
    { kind: 'partition-spec', column: '', before: '', after: 'truncate(32, id)' },
    { kind: 'sort-order', column: '', before: '', after: 'id asc nulls first' },
  ]);
});
