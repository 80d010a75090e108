import { describe, expect, test } from 'vitest';
import { commitOf } from '../../iceberg/profile/commits.ts';
import { overdue } from '../../iceberg/profile/unusual.ts';
import { en } from '../../messages/en/index.ts';
import { checkupReport, scriptOf } from '../../reports/checkup.ts';
import { command, diskWith, outcomeOf } from '../../testing/commands.ts';
import { contextOf } from '../../testing/fixtures.ts';
import { run, context as sandbox } from '../../testing/sandbox/run.ts';
import { shopLines } from '../../testing/shop.ts';
import { SHOP } from '../../testing/sql.ts';
import { metadataKeys } from '../../testing/stand-ins/catalog.ts';
import { filesOf } from '../../testing/stand-ins/server.ts';
import { CHECKS } from '../health/health.ts';
import { viewSources } from '../table/view.ts';
import { checkup } from './checkup.ts';
import { tableList } from './listing.ts';

const nowMs = Date.UTC(2030, 0);
const copyOf = (sample, folder) => [...filesOf(`public/samples/${sample}`, `/lake/${folder}/`)];

async function linesOf(files, report, location = '/lake', options = {}) {
  const { result, problem } = await outcomeOf(diskWith(files), location, command(report, options));
  expect(problem).toBeUndefined();
  return result!
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

function edited(files, folder, change) {
  const key = metadataKeys(files, `/lake/${folder}`).at(-1)!;
  return files.set(key, Buffer.from(change(Buffer.from(files.get(key)).toString())));
}

describe('the list of tables', () => {
  test("has Spark's rows and files for the shop, and what its view reads", async () => {
    const lines = await linesOf(filesOf(SHOP, '/lake/'), 'tables');
    const named = Object.fromEntries(lines.map((line) => [line.name, line]));
    for (const name of ['sales.products', 'staging.orders'])
      expect(named[name]).toMatchObject({ rows: shopLines(name).length, error: null, kind: 'table' });
    expect(named['sales.daily_revenue']).toMatchObject({ kind: 'view', reads: 'sales.orders', rows: null });
    expect(named['sales.orders'].late).toBe(true);
    expect(named['sales.products'].late).toBe(false);
  });

  test.each([
    ['wrong', (text) => text.replace(/"total-records" ?: ?"\d+"/g, '"total-records":"7"')],
    ['absent', (text) => text.replace(/"total-/g, '"other-')],
    ['sound', (text) => text],
  ])('a summary that is %s gives the same figures', async (_, change) => {
    const files = edited(new Map(copyOf('purchases', 'sales.db/p')), 'sales.db/p', change);
    const original = new Map(copyOf('purchases', 'p'));
    const java = JSON.parse(String(original.get(metadataKeys(original, '/lake/p').at(-1)!))).snapshots.at(-1).summary;
    expect(await linesOf(files, 'tables')).toMatchObject([
      {
        name: 'sales.p',
        rows: Number(java['total-records']),
        data_files: Number(java['total-data-files']),
        bytes: Number(java['total-files-size']),
      },
    ]);
  });

  test('a table that fails says why, and the rest carry on', async () => {
    const files = new Map(['a', 'b', 'c'].flatMap((name) => copyOf('employees', `hr/${name}`)));
    edited(files, 'hr/a', (text) => text.slice(0, 300));
    for (const path of files.keys()) if (/hr\/b\/metadata\/snap-/.test(path)) files.delete(path);
    const [a, b, c] = await linesOf(files, 'tables');
    expect(a).toMatchObject({ name: 'hr.a', rows: null, error: expect.stringContaining('/lake/hr/a/metadata/') });
    expect(b).toMatchObject({ error: null, findings: null, warning: expect.stringContaining('snap-') });
    expect(c).toMatchObject({ error: null, warning: null, rows: b.rows });
  });

  test('the first screen is found without a look at the other tables', async () => {
    const [metadata] = copyOf('employees', '').filter(([path]) => path.endsWith('.json'));
    const paths = Array.from({ length: 900 }, (_, i) => `/lake/n${i % 30}/t${i}/metadata/v1.metadata.json`);
    const context = { ...contextOf(), connections: diskWith(new Map(paths.map((path) => [path, metadata![1]]))) };
    const request = { address: { table: '/lake' }, zone: 'UTC', nowMs };
    const [first, whole] = [
      await tableList({ ...request, firstScreen: true }, context),
      await tableList(request, context),
    ];
    expect([first.search, whole.search, whole.tables.length]).toEqual(['begun', 'whole', 900]);
    expect(first.tables.length).toBeLessThan(48);
    expect(first.tables.slice(0, 24)).toEqual(whole.tables.slice(0, 24));
  });

  test("a view's tables are found beside it", async () => {
    const address = { table: `${SHOP}/sales/daily_revenue` };
    const [source, ...others] = await viewSources({ address, versionId: 1 }, contextOf());
    expect([source!.name, others]).toEqual([['sales', 'orders'], []]);
    expect(source!.address!.table).toMatch(/sales\/orders$/);
  });
});

describe('a load is overdue', () => {
  const HOUR = 3_600_000;
  const MONDAY = Date.UTC(2026, 5, 1);
  const isLate = (hours: number[], now: number) => {
    const snapshots = hours.map((hour) => ({
      timestampMs: MONDAY + hour * HOUR,
      operation: 'append',
      summary: new Map(),
    }));
    const commits = snapshots.map((snapshot) =>
      commitOf({ metadata: { snapshots: new Map() } } as never, snapshot as never),
    );
    return overdue(commits, MONDAY + now * HOUR) !== undefined;
  };
  const days = (count, keep = (_day: number) => true) =>
    [...Array(count).keys()].filter(keep).map((day) => 24 * day + 2);
  const weekdays = days(26, (day) => day % 7 < 5);

  test.each([
    ['not within the usual gap', days(20), 19 * 24 + 27, false],
    ['after a missed night', days(20), 19 * 24 + 40, true],
    ['not on the Sunday of a table that rests at weekends', weekdays, 27 * 24 + 20, false],
    ['on its Monday afternoon', weekdays, 28 * 24 + 15, true],
    ['never without a rhythm', [0, 5, 90, 91, 300, 340, 800, 805, 1500, 1700], 9000, false],
    ['never after three loads', days(3), 9000, false],
  ])('%s', (_, hours, now, expected) => expect(isLate(hours, now)).toBe(expected));
});

describe('the checkup', () => {
  const files = new Map([
    ...copyOf('purchases', 'a/sound'),
    ...copyOf('purchases', 'b/holed'),
    ...copyOf('employees', 'c/cut'),
  ]);
  files.delete([...files.keys()].find((path) => /holed.*parquet$/.test(path))!);
  edited(files, 'c/cut', (text) => text.slice(0, 300));

  test("has each table's own findings, the damaged first", async () => {
    const report = await checkupReport(
      { address: { table: '/lake' }, zone: 'UTC', nowMs, checks: CHECKS },
      { ...contextOf(), connections: diskWith(files), format: 'jsonl', messages: en },
    );
    expect(
      [...(report.batches as never[][])]
        .flat()
        .slice(0, 2)
        .map(([table, rule]) => [table, rule]),
    ).toEqual([
      ['c.cut', 'cannot-check'],
      ['b.holed', 'missing-files'],
    ]);
    expect(() => report.conclude!()).toThrow(
      expect.objectContaining({ problem: { code: 'tables-unchecked', tables: 1, first: 'c.cut' } }),
    );
    const lines = await linesOf(files, 'checkup', '/lake/a');
    const own = lines.filter(({ table, evidence }) => table === 'sound' && evidence);
    expect(own).toMatchObject(await linesOf(files, 'health', '/lake/a/sound'));
    expect(own).not.toEqual([]);
    const gate = await outcomeOf(diskWith(files), '/lake', command('checkup', { failOn: 'critical' }));
    expect(gate.problem).toMatchObject({ code: 'health-failed' });
  });

  test('its script runs nothing on a damaged table, and nothing that cannot be undone', async () => {
    const request = { address: { table: '/lake' }, zone: 'UTC', nowMs, checks: CHECKS };
    const context = { ...contextOf(), connections: diskWith(files) };
    const script = scriptOf(await checkup(request, context), 'spark', en);
    const live = script.split('\n').filter((line) => line && !line.startsWith('--'));
    expect(live.join()).toMatch(/rewrite_data_files\(table => 'a.sound'/);
    expect(live.join()).not.toMatch(/holed|expire_snapshots/);
    expect(script).toMatch(/^-- CALL system.expire_snapshots\(table => 'a.sound'/m);
    expect(scriptOf(await checkup({ ...request, upTo: 1 }, context), 'spark', en)).toContain(
      'Not every table was checked.',
    );
  });

  test.each([
    ['dev/sales/orders', 'prod/sales/orders'],
    ['sales.db/orders', 'sales/Orders'],
    [`sales/orders-${'0'.repeat(32)}`, `sales/orders-${'1'.repeat(32)}`],
  ])('its script runs nothing under the name that %s shares with %s', async (...folders) => {
    const twins = new Map([...folders, 'a/alone'].flatMap((folder) => copyOf('purchases', folder)));
    const request = { address: { table: '/lake' }, zone: 'UTC', nowMs, checks: CHECKS };
    const context = { ...contextOf(), connections: diskWith(twins) };
    const script = scriptOf(await checkup(request, context), 'spark', en);
    expect(script).toMatch(/^CALL.*a\.alone/m);
    expect(script.match(/^-- CALL system.rewrite_data_files.*orders/gim)).toHaveLength(2);
    for (const text of [script, scriptOf(await checkup({ ...request, upTo: 2 }, context), 'spark', en)])
      expect(text).not.toMatch(/^\w.*orders/im);
  });

  test('a line break in a name stays inside its comment', async () => {
    const odd = new Map(copyOf('purchases', 'a/x\nDROP TABLE y; --'));
    const request = { address: { table: '/lake' }, zone: 'UTC', nowMs, checks: CHECKS };
    const result = await checkup(request, { ...contextOf(), connections: diskWith(odd) });
    const held = scriptOf(result, 'spark', en).split('-- Commented out')[1]!;
    expect(held).toContain('DROP TABLE y');
    expect(
      held
        .split('\n')
        .slice(1)
        .filter((line) => line && !line.startsWith('--')),
    ).toEqual([]);
  });

  test('its script cures the small files that it found', async () => {
    const setup = [
      'CREATE TABLE db.t (id INT) USING iceberg',
      ...Array.from({ length: 8 }, (_, i) => `INSERT INTO db.t VALUES (${i})`),
    ];
    const check = async (statements) => {
      const { address } = (await run(statements)).tables[0]!;
      return checkup({ address, zone: 'UTC', nowMs, checks: ['files'] }, sandbox);
    };
    const before = await check(setup);
    expect(before.concerns.map(({ rule }) => rule)).toContain('small-files');
    const after = await check([...setup, scriptOf(before, 'spark', en).trim().replace(/;$/, '')]);
    expect(after.concerns.map(({ rule }) => rule)).not.toContain('small-files');
  });
});
