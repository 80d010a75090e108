import { expect, test } from 'vitest';
import { command, outcomeOf } from '../../testing/commands.ts';
import { answersOf } from '../../testing/fixtures.ts';
import { shopLines } from '../../testing/shop.ts';
import { context, runSql, SHOP } from '../../testing/sql.ts';
import { sqlQuestions } from './questions.ts';

async function linesOf(sql, table = SHOP, options = {}) {
  const { lines, problem } = await runSql(sql, table, options);
  expect(problem).toBeUndefined();
  return lines.sort();
}
const rowsOf = async (...query) => (await linesOf(...query)).map((line) => JSON.parse(line));
const orders = shopLines('sales.orders').map((line) => JSON.parse(line));

test.each([
  ['sales.orders', 'sales.orders'],
  ['SALES."Orders"', 'sales.orders'],
  ['`staging`.`orders`', 'staging.orders'],
  ['customers', 'sales.customers'],
  ['demo.sales.products', 'sales.products'],
  ["sales.orders VERSION AS OF 'fix_amounts'", "sales.orders VERSION AS OF 'fix_amounts'"],
  ["sales.orders FOR VERSION AS OF 'fix_amounts' AS o", "sales.orders VERSION AS OF 'fix_amounts'"],
  ['sales.orders.branch_fix_amounts', "sales.orders VERSION AS OF 'fix_amounts'"],
  ['sales.daily_revenue', 'sales.daily_revenue'],
])("%s has Spark's rows", async (name, exported) => {
  expect(await linesOf(`SELECT * FROM ${name}`)).toEqual(shopLines(exported).sort());
});

test('a name that two tables have is refused, unless one of them is open', async () => {
  expect((await runSql('FROM orders', SHOP)).problem).toMatchObject({ known: ['sales.orders', 'staging.orders'] });
  const sql = 'SELECT (SELECT count(*) FROM orders) AS own, (SELECT count(*) FROM sales.orders) AS other';
  expect(await rowsOf(sql, `${SHOP}/staging/orders`)).toEqual([
    { own: shopLines('staging.orders').length, other: orders.length },
  ]);
});

test('time travel by time is in the chosen zone, and a snapshot id may be bare', async () => {
  const until = (day) => [{ n: orders.filter(({ ordered_at }) => ordered_at < day).length }];
  const count = (clause, zone) => rowsOf(`SELECT count(*) AS n FROM sales.orders ${clause}`, SHOP, { zone });
  expect(await count("TIMESTAMP AS OF '2026-09-05 03:00'", 'UTC')).toEqual(until('2026-09-05'));
  expect(await count("FOR TIMESTAMP AS OF TIMESTAMP '2026-09-05 03:00'", 'Asia/Tokyo')).toEqual(until('2026-09-04'));
  const [{ id }] = await rowsOf(
    'SELECT snapshot_id::VARCHAR AS id FROM sales.orders.snapshots ORDER BY committed_at LIMIT 1',
  );
  expect(await count(`VERSION AS OF ${id}`, 'UTC')).toEqual(until('2026-09-02'));
});

test.each([
  ['WITH products AS (SELECT * FROM products WHERE price > 40) SELECT count(*) AS n FROM products', 2],
  ['SELECT count(*) AS n FROM (WITH products AS (SELECT 1) FROM products), products', 12],
  [
    'WITH RECURSIVE products(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM products WHERE i < 3) SELECT count(*) AS n FROM products',
    3,
  ],
  ['SELECT count(sales.products.name) AS n FROM (sales.products CROSS JOIN range(2))', 24],
  [
    'SELECT count(*) AS n FROM customers products WHERE extract(year FROM products.joined_on) IS DISTINCT FROM products.customer_id',
    300,
  ],
  ['SELECT count(*) AS n FROM "products$files", sales.products.refs', 1],
  ['SELECT count(*) AS n FROM (PIVOT products ON category USING count(*) GROUP BY name)', 12],
  ['SELECT count(*) AS n FROM (SUMMARIZE products)', 4],
])('%s', async (sql, n) => {
  expect(await rowsOf(sql)).toEqual([{ n }]);
});

test("changes() is the diff between Spark's two reads", async () => {
  const fixed = new Set(shopLines("sales.orders VERSION AS OF 'fix_amounts'"));
  const old = shopLines('sales.orders').filter((line) => !fixed.has(line));
  expect(
    await linesOf("SELECT unnest(before) FROM changes('sales.orders', 'main', 'fix_amounts') WHERE change = 'update'"),
  ).toEqual(old.sort());
  expect(old.length).toBeGreaterThan(50);
});

test.each([
  ["v:user = '花子'", [2, 12]],
  ["t.v.geo.lat::double = 35 AND v['user'] IS NOT NULL", [2, 12]],
  ["try_variant_get(v, '$.clicks', 'int') > 2", [2, 11, 12]],
  ["v:tags[1] = 'b' OR v->>'user' = 'Bo'", [1, 11]],
])('a path into a variant: %s', async (where, ids) => {
  const { table } = answersOf('variant-spark');
  const all = await rowsOf('SELECT id, v FROM rows', table);
  expect(await rowsOf(`WITH t AS (FROM rows) SELECT id, v FROM t WHERE ${where}`, table)).toEqual(
    all.filter(({ id }) => ids.includes(id)),
  );
});

test.each([
  [
    'purchases',
    { command: 'rows', where: "purchased_at = '2025-12' AND (amount > 500 OR region IN ('Osaka'))", lineage: true },
    'WHERE',
  ],
  [
    'purchases',
    { command: 'rows', where: "lower(customer) LIKE '%o''neil' AND system.bucket(2, purchase_id) = 1" },
    'MATCHING',
  ],
  [
    'purchases',
    { command: 'meta', name: 'files', where: 'record_count > 100', sort: '-file_path', columns: ['file_path'] },
    'ORDER BY',
  ],
  [
    'employees',
    { command: 'diff', from: 'seq:1', where: "department = 'Sales'", kinds: ['updated'], key: ['id'] },
    'changes',
  ],
  ['employees', { command: 'diff', to: 'seq:1' }, 'empty'],
])("a view's question %# gives the view's rows", async (name, question, word) => {
  const { table } = answersOf(name);
  const zone = 'Asia/Tokyo';
  const sql = await sqlQuestions.questionSql({ address: { table }, zone, ...question }, context);
  const { result } = await outcomeOf(context.connections, table, command(question.command, { ...question, zone }));
  expect(sql).toContain(word);
  expect(await linesOf(sql, table, { zone })).toEqual(result.trim().split('\n').sort());
});
