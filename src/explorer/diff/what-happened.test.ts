import { describe, expect, test } from 'vitest';
import { foundOf } from '../../base/count.ts';
import { en } from '../../messages/en/index.ts';
import { ja } from '../../messages/ja/index.ts';
import { plainText } from '../../messages/phrase.ts';
import { command, outcomeOf } from '../../testing/commands.ts';
import { answersOf, contextOf, FIXTURES } from '../../testing/fixtures.ts';
import { shopLines } from '../../testing/shop.ts';
import { SHOP } from '../../testing/sql.ts';
import { diffPage } from './page.ts';
import { diffSummary } from './summary.ts';
import { whatHappened } from './what-happened.ts';

const context = contextOf();
const ORDERS = { address: { table: `${SHOP}/sales/orders` }, zone: 'UTC' };
const FIX = { ...ORDERS, from: 'main', to: 'fix_amounts' };

const [main, fixed] = ['sales.orders', "sales.orders VERSION AS OF 'fix_amounts'"].map((name) =>
  shopLines(name).map((line) => JSON.parse(line)),
);
const cents = (rows) => rows.reduce((sum, { amount }) => sum + Math.round(100 * amount), 0);
const scaled = main!.filter(({ region, ordered_at }) => region === 'APAC' && ordered_at.startsWith('2026-09-19'));

const linesOf = async (request) =>
  (await command('summary', request)(request, context))
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

describe('the branch that mends a night', () => {
  test("has Spark's figures, and the segment of the statement that made it", async () => {
    expect((await linesOf(FIX)).find(({ column }) => column === 'amount')).toMatchObject({
      updated: scaled.length,
      null_delta: 0,
      sum_delta: ((cents(fixed) - cents(main)) / 100).toFixed(2),
      unexplained: 0,
      patterns: [
        {
          kind: 'scaled',
          factor: 0.01,
          rows: scaled.length,
          scope: 'table',
          segment: "region = 'APAC' AND ordered_at >= '2026-09-19' AND ordered_at < '2026-09-20'",
        },
      ],
    });
  });

  test('in another zone, the segment still selects those rows', async () => {
    const request = { ...FIX, zone: 'Asia/Tokyo' };
    const [{ reach }] = (await whatHappened(request, context)).happenings;
    const rows = await command('rows', { where: reach!.segment })(request, context);
    expect(
      rows
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line).order_id),
    ).toEqual(scaled.map(({ order_id }) => order_id));
  });

  test('opens no file that did not change', async () => {
    const read = new Set<string>();
    const own = contextOf();
    const { filesRead } = await diffSummary(FIX, own);
    await whatHappened(FIX, { ...own, work: own.work.watched((file) => read.add(file)) });
    expect([...read].filter((file) => file.endsWith('.parquet')).length).toBeLessThanOrEqual(filesRead);
  });

  test('ignored columns and a tolerance set pairs aside, and the sum stays exact', async () => {
    const counts = async (options) => (await diffSummary({ ...FIX, ...options }, context)).counts;
    expect(await counts({ ignore: ['UPDATED_AT '] })).toMatchObject({ updated: scaled.length, aside: 0 });
    expect(await counts({ ignore: ['updated_at', 'amount'] })).toMatchObject({ updated: 0, aside: scaled.length });
    expect(await counts({ ignore: ['updated_at', 'amount'], wholeRows: true })).toMatchObject({
      inserted: 0,
      deleted: 0,
      aside: scaled.length,
    });
    // 840.00 became 8.40, which is just within it.
    const small = scaled.filter(({ amount }) => amount <= 840).length;
    for (const tolerance of ['831.6', '８３１．６０', '8.316e2'])
      expect(await counts({ ignore: ['updated_at'], tolerance })).toMatchObject({
        updated: scaled.length - small,
        aside: small,
      });
    expect((await counts({ ignore: ['updated_at'], tolerance: '831.599' })).aside).toBeLessThan(small);
    const lines = await linesOf({ ...FIX, ignore: ['updated_at'], tolerance: '831.6' });
    expect(lines.map(({ column }) => column)).not.toContain('updated_at');
    expect(lines.find(({ column }) => column === 'amount').sum_delta).toBe(
      ((cents(fixed) - cents(main)) / 100).toFixed(2),
    );
  });

  test.each([
    [{ ignore: ['nope'] }, 'diff-ignore-unknown'],
    [{ tolerance: '0,01' }, 'diff-tolerance'],
    [{ tolerance: '-1' }, 'diff-tolerance'],
  ])('%j is refused', async (options, code) => {
    expect(
      (await outcomeOf(context.connections, ORDERS.address.table, command('summary', options))).problem?.code,
    ).toBe(code);
  });
});

test('the night that was loaded twice is noticed, and no other', async () => {
  const copies = main!.length - new Set(main!.map(({ order_id }) => order_id)).size;
  const found = [];
  for (let seq = 1; seq <= 41; seq++)
    for (const { about, rows } of (await whatHappened({ ...ORDERS, to: `seq:${seq}` }, context)).happenings)
      if (about.kind === 'loaded-twice') found.push([seq, rows]);
  expect(found).toEqual([[35, copies]]);
});

const READABLE = FIXTURES.filter((name) => answersOf(name).snapshots?.length > 1);

test.each(READABLE)(
  "in %s, each sentence links to as many rows as it counts, and totals are those of Spark's rows",
  async (name) => {
    const { table, pool, snapshots } = answersOf(name);
    let compared = 0;
    for (let i = Math.max(1, snapshots.length - 6); i < snapshots.length; i++) {
      const [from, to] = [snapshots[i - 1]!, snapshots[i]!];
      const request = { address: { table }, zone: 'UTC', from: from.snapshot_id, to: to.snapshot_id };
      const { columns, happenings } = await whatHappened(request, context);
      for (const happening of happenings) {
        const { total } = await diffPage({ ...request, ...happening.list, offset: 0, limit: 0 }, context);
        expect(total, plainText(en.diff.happened.sentence(happening))).toBe(foundOf(happening.rows));
        expect(plainText(ja.diff.happened.sentence(happening))).not.toMatch(/undefined|\[object/);
      }
      if (JSON.stringify(from.fields) !== JSON.stringify(to.fields)) continue;
      const [old, current] = [from, to].map(({ rows }) => rows.map((index) => JSON.parse(pool[index]!)));
      for (const { name: column, nullDelta, sumDelta } of columns.filter((one) =>
        to.fields.some((field) => field.name === one.name),
      )) {
        const delta = (figure) =>
          current!.reduce((sum, row) => sum + figure(row[column]), 0) -
          old!.reduce((sum, row) => sum + figure(row[column]), 0);
        expect(nullDelta, column).toBe(delta((value) => Number(value === null)));
        const isSmall = [...old!, ...current!].every((row) => Math.abs(Number(row[column])) < 1e9);
        if (sumDelta && isSmall) expect(Number(sumDelta.text), column).toBeCloseTo(delta(Number), 3);
        compared++;
      }
    }
    expect(compared > 0 || snapshots.length < 4).toBe(true);
  },
);
