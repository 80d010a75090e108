import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Work } from '../base/work.ts';
import { CHECKS, health } from '../explorer/health/health.ts';
import { open } from '../explorer/table/open.ts';
import { Output, WRITE_LIMITS } from '../iceberg/write/output.ts';
import { MemoryStorage } from '../storage/memory.ts';
import { command, sentenceOf } from '../testing/commands.ts';
import { newContext } from '../testing/meta-answers.ts';
import { attempt, causeOf, context, linesOf, problemIn, run, scriptOf, valuesOf } from '../testing/sandbox/run.ts';
import { runScript } from './index.ts';
import { sandboxQuestions } from './questions.ts';

const create = (properties = '') => `CREATE TABLE demo.t (id INT, g INT) USING iceberg ${properties}`.trim();
const FILL = 'INSERT INTO demo.t VALUES (1, 1), (2, 1), (3, 2)';
const START = [create('PARTITIONED BY (g)'), FILL];
const IDS = 'SELECT id FROM demo.t ORDER BY id';
const kindsOf = (files: { kind: string }[]) => files.map(({ kind }) => kind);
const last = async (statements: string[]) => (await attempt(statements)).statements.at(-1)!;

describe('what a statement tells', () => {
  test('files come in the order of a commit, and the old table stays readable', async () => {
    const { change } = await last([...START, 'UPDATE demo.t SET id = 9 WHERE id = 1']);
    expect(change).toMatchObject({
      operation: 'overwrite',
      reason: { kind: 'copy-on-write', command: 'update', updated: 1, copied: 1, deleted: 0, inserted: 0 },
      where: '`id` = 1',
    });
    const { written, removed, reused, before, after } = change!;
    expect(kindsOf(written)).toEqual(['data', 'manifest', 'manifest', 'manifest-list', 'metadata', 'pointer']);
    expect(removed.files).toMatchObject([{ kind: 'data', rows: 2 }, { kind: 'manifest' }]);
    expect(reused.files).toMatchObject([{ kind: 'data', rows: 1 }]);
    expect(await valuesOf(before!.address, IDS)).toEqual([[1], [2], [3]]);
    expect(await valuesOf(after!.address, IDS)).toEqual([[2], [3], [9]]);
  });

  test('a delete of whole files writes no data', async () => {
    const { change } = await last([...START, 'DELETE FROM demo.t WHERE g = 1']);
    expect(change!.reason).toEqual({ kind: 'metadata-delete', rows: 2 });
    expect(kindsOf(change!.written)).toEqual(['manifest', 'manifest-list', 'metadata', 'pointer']);
  });

  test.each([
    ['g != 1', [1, 2, 4, 5]],
    ['NOT (g = 1)', [1, 2, 4, 5]],
    ['g NOT IN (1, NULL)', [1, 2, 3, 4, 5]],
    ['NOT (g <=> 1)', [1, 2]],
    ['x < 5', [2, 5]],
    ['NOT (x >= 5)', [2, 5]],
    ['x = 0', [1, 2, 4, 5]],
  ])('null, NaN and -0 go only if SQL says that they match: %s', async (where, left) => {
    const { warehouse } = await run([
      'CREATE TABLE demo.t (id INT, g INT, x DOUBLE) PARTITIONED BY (g)',
      "INSERT INTO demo.t VALUES (1, 1, 1D), (2, 1, double('NaN')), (3, 2, -0.0D), (4, NULL, 2D), (5, NULL, NULL)",
      `DELETE FROM demo.t WHERE ${where}`,
    ]);
    expect((await valuesOf(warehouse, IDS)).flat()).toEqual(left);
  });

  test('deleted rows can be brought back from an earlier time', async () => {
    const restore = "INSERT INTO demo.t SELECT * FROM demo.t TIMESTAMP AS OF '2026-01-01 00:00:02' WHERE g = 2";
    expect(await valuesOf((await run([...START, 'DELETE FROM demo.t', restore])).warehouse, IDS)).toEqual([[3]]);
  });

  test('a delete by the bounds of a double writes no data', async () => {
    const { change } = await last(['CREATE TABLE t AS SELECT 1.5D AS x', 'DELETE FROM t WHERE x < 2']);
    expect(change!.reason).toEqual({ kind: 'metadata-delete', rows: 1 });
  });

  test('expiry takes away the files that only old snapshots had', async () => {
    const { statements } = await run([
      ...START,
      'DELETE FROM demo.t WHERE g = 1',
      "CALL system.expire_snapshots('demo.t', now())",
    ]);
    const { erased, before, after } = statements.at(-1)!.change!;
    expect(kindsOf(erased.files).sort()).toEqual(['data', 'manifest', 'manifest-list']);
    const found = await health({ address: after!.address, zone: 'UTC', checks: CHECKS }, context);
    expect(found.findings.map(({ rule }) => rule).filter((rule) => /files|history/.test(rule))).toEqual([]);
    expect(await valuesOf(before!.address, `SELECT count(*) FROM demo.t VERSION AS OF 'main~1'`)).toEqual([[3]]);
  });

  test('a failed statement changes nothing, and names its line', async () => {
    const clean = await run(START);
    const { statements, bytes, warehouse } = await attempt([
      ...START,
      '\n-- a note\nUPDATE demo.t\nSET id = 6 / (id - 3)',
    ]);
    expect(sentenceOf(statements[2]!.problem!)).toBe('Statement at line 5: Division by zero.');
    expect(bytes).toBe(clean.bytes);
    expect(await valuesOf(warehouse, 'SELECT count(*) FROM demo.t.snapshots')).toEqual([[1]]);
  });

  test('SELECT follows USE and the branch that is being audited', async () => {
    const { statements } = await run([
      create("TBLPROPERTIES ('write.wap.enabled' = 'true')"),
      'CREATE TABLE other.t AS SELECT 7 AS id',
      'USE demo',
      'SET spark.wap.branch = audit',
      FILL,
      'SELECT count(*) FROM t',
      'RESET spark.wap.branch',
      'SELECT count(*) FROM t',
    ]);
    expect(statements.flatMap(({ result }) => result?.rows ?? [])).toEqual([['3'], ['0']]);
  });
});

describe('a plain SELECT', () => {
  const TEXTS = String.raw`CREATE TABLE demo.t AS SELECT * FROM VALUES (1, 'C:\\x'), (2, 'it\'s'), (3, 's'), (4, 'a\nb') AS v(id, s)`;

  test.each([
    [String.raw`s = 'C:\\x'`, [1]],
    [String.raw`s = r'C:\x'`, [1]],
    [String.raw`s = 'it\'s'`, [2]],
    [String.raw`s = 'a\nb'`, [4]],
    [`s = "it's"`, [2]],
    ['s = "s"', [3]],
    ["s = CAST(x'73' AS STRING)", [3]],
    [String.raw`s LIKE '%\\\\x'`, [1]],
    [String.raw`s || '_' LIKE '_\_'`, [3]],
    ['s IN ("s", "x") OR s LIKE "C%"', [1, 3]],
    ['s BETWEEN "h" AND "j"', [2]],
  ])('finds the rows that DELETE takes: %s', async (where, ids) => {
    const select = `SELECT id FROM demo.t WHERE ${where} ORDER BY id`;
    const { statements } = await run([TEXTS, select, `DELETE FROM demo.t WHERE ${where}`]);
    expect(statements[1]!.result!.rows.flat()).toEqual(ids.map(String));
    expect((await valuesOf(statements[1]!.warehouse, statements[1]!.query!)).flat()).toEqual(ids);
    expect(statements[2]!.change!.reason).toMatchObject({ deleted: ids.length });
  });

  test('still takes names in double quotes', async () => {
    const select = 'SELECT "f"."record_count" AS "n", 1 AS delete FROM demo."t$files" f WHERE 4 = "f"."record_count"';
    expect((await last([TEXTS, select])).result!.rows).toEqual([['4', '1']]);
  });

  test.each(['DESC', 'DESCRIBE TABLE', 'DESC TABLE'])('%s lists the columns', async (words) => {
    const { result } = await last([TEXTS, `${words} spark_catalog.demo.t`]);
    expect(result!.rows.map(([name]) => name)).toEqual(['id', 's']);
  });
});

// In a pattern of Java's DateTimeFormatter, only ASCII's letters and a few of its signs have a meaning.
test('a date is formatted with Japanese words', async () => {
  const { warehouse } = await run(["CREATE TABLE t AS SELECT date_format(DATE '2025-01-31', 'yyyy年MM月dd日') AS d"]);
  expect(await valuesOf(warehouse, 'FROM t')).toEqual([['2025年01月31日']]);
});

describe('a script decides its warehouse', () => {
  const script = [create(), 'INSERT INTO demo.t SELECT id, rand() * 1000000 FROM range(5)'];

  test('another worker opens its address, and finds the same files and rows', async () => {
    const { address } = (await run(script)).tables[0]!;
    const sql = 'SELECT *, _file FROM demo.t, (SELECT snapshot_id, committed_at FROM demo.t.snapshots)';
    const lines = await linesOf(address, sql);
    expect(new Set(lines.map((line) => JSON.parse(line).g)).size).toBe(5);
    expect(await linesOf(address, sql, newContext())).toEqual(lines);
    expect(await sandboxQuestions.sandboxSource({ sandbox: address.sandbox! })).toEqual({ script: scriptOf(script) });
  });

  test('a snapshot keeps its id when a statement before it is edited', async () => {
    const [one, other] = [await run(START), await run([create(), 'SELECT 1', 'INSERT INTO demo.t VALUES (5, 5)'])];
    expect(other.tables[0]!.snapshotId).toBe(one.tables[0]!.snapshotId);
    expect(await valuesOf(one.warehouse, IDS)).toEqual([[1], [2], [3]]);
    expect(await valuesOf(other.warehouse, IDS)).toEqual([[5]]);
  });

  test('what was decoded under one schema is not used after an undo to another', async () => {
    await run([...START, 'ALTER TABLE demo.t ALTER COLUMN g TYPE BIGINT', 'DELETE FROM demo.t WHERE id = 1']);
    const { warehouse } = await run([
      ...START,
      'ALTER TABLE demo.t ADD COLUMN x INT',
      'DELETE FROM demo.t WHERE id = 1',
    ]);
    expect(await valuesOf(warehouse, 'SELECT id FROM demo.t WHERE g = 1')).toEqual([[2]]);
  });

  test('a cancelled run leaves nothing half done', async () => {
    const controller = new AbortController();
    const source = { script: scriptOf([create(), 'INSERT INTO demo.t SELECT id, 0 FROM range(200000)']) };
    // It is cancelled half way, by the count of the pauses that a like statement makes.
    await run([create()]);
    const pause = vi.spyOn(Work.prototype, 'pause');
    onTestFinished(() => pause.mockRestore());
    await run([create(), 'INSERT INTO demo.t SELECT id, 1 FROM range(200000)']);
    const cancelAt = Math.ceil(1.5 * pause.mock.calls.length);
    pause.mockImplementation(async function (this: Work) {
      if (pause.mock.calls.length === cancelAt) controller.abort();
      this.signal.throwIfAborted();
    });
    await expect(runScript(source, { ...context, work: new Work({ signal: controller.signal }) })).rejects.toThrow(
      /abort/i,
    );
    expect(await valuesOf((await runScript(source, context)).warehouse, 'SELECT count(*) FROM demo.t')).toEqual([
      [200_000],
    ]);
  });

  test('a link that was cut short says so', async () => {
    const { address } = (await run(START)).tables[0]!;
    expect(await problemIn(open({ address: { ...address, sandbox: address.sandbox!.slice(0, 30) } }, context))).toEqual(
      { code: 'sandbox-link' },
    );
    expect(await problemIn(open({ address: { table: address.table } }, context))).toMatchObject({
      code: 'sandbox-table-gone',
    });
  });

  test('the zip opens as a warehouse with the same rows', async () => {
    const zip = await sandboxQuestions.sandboxZip({ script: scriptOf(script) }, context);
    expect(Object.keys(unzipSync(new Uint8Array(await zip.arrayBuffer())))).toContain(
      'warehouse/demo/t/metadata/version-hint.text',
    );
    const other = newContext();
    other.connections.drop([{ path: 'w.zip', file: new File([zip], 'w.zip') }]);
    expect(await linesOf({ table: 'folder:w.zip' }, 'FROM t', other)).toEqual(
      await linesOf((await run(script)).warehouse, 'FROM t'),
    );
  });
});

// The outcomes are those of the validations that Spark's SparkWrite and SparkPositionDeltaWrite ask for.
describe('two writers', () => {
  const mode = (value: string) =>
    `ALTER TABLE demo.t SET TBLPROPERTIES (${['delete', 'update'].map((one) => `'write.${one}.${value}'`).join()})`;
  const MERGE_ON_READ = mode("mode' = 'merge-on-read");
  const V3 = "ALTER TABLE demo.t SET TBLPROPERTIES ('format-version' = '3')";
  const COMPACT = "CALL system.rewrite_data_files(table => 'demo.t', options => map('rewrite-all', 'true'))";
  const update = (id: number) => `UPDATE demo.t SET id = id * 10 WHERE id = ${id}`;
  const remove = (id: number) => `DELETE FROM demo.t WHERE id = ${id}`;
  const add = (id: number, g = 1) => `INSERT INTO demo.t VALUES (${id}, ${g})`;

  test.each<[string, string[], string, number[] | string]>([
    ['two appends', [add(4)], add(5), [1, 2, 3, 4, 5]],
    ['two appends in version 3', [V3, add(4)], add(5), [1, 2, 3, 4, 5]],
    ['updates of two files', [update(3)], update(1), [2, 10, 30]],
    ['updates of one file', [update(2)], update(1), 'file-removed'],
    ['an update after a matching append', [add(1)], update(1), 'rows-added'],
    ['the same under snapshot isolation', [mode("isolation-level' = 'snapshot"), add(1)], update(1), [1, 2, 3, 10]],
    ['an update after another append', [add(7)], update(1), [2, 3, 7, 10]],
    ['position deletes in one file', [MERGE_ON_READ, remove(1)], remove(2), [3]],
    ['deletion vectors for one file', [V3, MERGE_ON_READ, remove(1)], remove(2), 'deletes-added'],
    ['an update of a row that was just deleted', [MERGE_ON_READ, remove(1)], update(1), 'deletes-added'],
    ['a compaction after an append', [add(4)], COMPACT, [1, 2, 3, 4]],
    ['a compaction after a delete', [MERGE_ON_READ, remove(1)], COMPACT, 'deletes-added'],
    ['a delete after a compaction', [MERGE_ON_READ, COMPACT], remove(1), 'file-removed'],
    ['a partition dropped after an append to it', [add(4)], 'DELETE FROM demo.t WHERE g = 1', [3]],
    ['a schema change after an append', [add(4)], 'ALTER TABLE demo.t ADD COLUMN x INT', 'table-changed'],
    ['an append after a schema change', ['ALTER TABLE demo.t ADD COLUMN x INT'], add(4), [1, 2, 3, 4]],
    ['an append after a drop', ['DROP TABLE demo.t'], add(4), 'table-changed'],
  ])('%s', async (_, first, second, outcome) => {
    const before = await run([...START, ...first]);
    const { statements, warehouse, bytes, tables } = await attempt([...START, ...first, `CONCURRENTLY ${second}`]);
    const { change, problem } = statements.at(-1)!;
    if (typeof outcome === 'string') {
      expect(causeOf(problem)).toMatchObject({ code: 'sandbox-conflict', conflict: outcome });
      expect([change!.race!.outcome, bytes]).toEqual(['conflict', before.bytes]);
      return;
    }
    expect([problem, change!.race!.outcome]).toEqual([undefined, 'retried']);
    expect((await valuesOf(warehouse, IDS)).flat()).toEqual(outcome);
    const { findings } = await health(
      { address: tables[0]!.address, zone: 'UTC', checks: CHECKS, nowMs: Date.UTC(2030, 0) },
      context,
    );
    expect(findings.filter(({ rule }) => /^(missing|orphan)-files/.test(rule))).toEqual([]);
  });

  test('a retry writes only the manifest list and the metadata file again', async () => {
    const { change, warehouse } = await last([...START, V3, add(4), `CONCURRENTLY ${add(5)}`]);
    const { written, discarded } = change!;
    expect(kindsOf(written)).toEqual([
      'data',
      'manifest',
      'manifest-list',
      'metadata',
      'manifest-list',
      'metadata',
      'pointer',
    ]);
    expect(discarded).toEqual([written[2]!.path, written[3]!.path]);
    const lineage = 'SELECT count(DISTINCT _row_id), max(_last_updated_sequence_number) FROM demo.t';
    expect(await valuesOf(warehouse, lineage)).toEqual([[5, 3]]);
  });

  test('a writer that crashes leaves orphans, which are removed only when old enough', async () => {
    const orphans = (more: string) => `CALL system.remove_orphan_files(table => 'demo.t'${more})`;
    const { statements, warehouse, bytes } = await run([
      ...START,
      `CRASH ${add(4)}`,
      orphans(''),
      orphans(', older_than => now()'),
    ]);
    const [crash, early, removal] = statements.slice(2).map(({ change }) => change!);
    expect(kindsOf(crash!.written)).toEqual(['data', 'manifest', 'manifest-list', 'metadata']);
    expect(early!.reason).toEqual({ kind: 'nothing', why: 'too-recent' });
    expect(removal!.erased.files).toEqual(crash!.written.map(({ rows: _, ...file }) => file));
    expect([bytes, await valuesOf(warehouse, IDS)]).toEqual([(await run(START)).bytes, [[1], [2], [3]]]);
  });
});

describe('refusals', () => {
  test.each([
    ['CREATE VIEW v AS SELECT 1', 'does not support CREATE VIEW'],
    ['CREATE OR REPLACE TABLE demo.t AS SELECT 1', 'does not support CREATE OR REPLACE TABLE.'],
    ['TRUNCATE TABLE demo.t', 'does not support TRUNCATE TABLE'],
    ['GRANT ALL ON demo.t TO me', 'does not support GRANT'],
    ['ALTER TABLE demo.t RENAME TO u', 'does not support ALTER TABLE … RENAME TO'],
    ["CALL demo.system.migrate('demo.t')", 'does not support CALL migrate'],
    ["CALL system.rewrite_data_files('demo.t', 'sort', 'zorder(id, g)')", 'does not support zorder'],
    ['CREATE TABLE demo.u (id INT) USING parquet', 'does not support USING PARQUET'],
    ["CREATE TABLE demo.u (id INT) LOCATION '/elsewhere'", 'does not support LOCATION'],
    ["CREATE TABLE demo.u (id INT) TBLPROPERTIES ('write.data.path' = '/elsewhere')", "'write.data.path'"],
    ["CREATE TABLE demo.u (id INT) TBLPROPERTIES ('format-version' = '1')", "'format-version' = '1'"],
    ['CREATE TABLE demo.u (v VARIANT)', 'does not support VARIANT'],
    ['CREATE TABLE demo.`../u` (id INT)', 'cannot be a table’s name'],
    ['CREATE TABLE demo (id INT)', 'one inside the other'],
    ["ALTER TABLE demo.t SET TBLPROPERTIES ('write.delete.mode' = 'mor')", "cannot be 'mor'"],
    ["INSERT INTO demo.t SELECT * FROM read_csv('x.csv')", 'does not support read_csv'],
    ['INSERT INTO demo.t SELECT * FROM nosuch', 'There is no table nosuch'],
    ['UPDATE demo.t SET nosuch = 1', 'There is no column nosuch'],
    ['INSERT INTO demo.t VALUES (1, 2)\nINSERT INTO demo.t VALUES (3, 4)', '“INSERT” on line 4'],
    ['INSERT INTO demo.t\nVALUES (1，2)', 'character ， (U+FF0C) outside quotes, as on line 4'],
    ['DELETE FROM demo.t WHERE id = ‘1’', 'character ‘'],
    ["DELETE FROM demo.t WHERE id = '1", "The ' on line 3 is never closed"],
    ['UPDATE demo.t SET', 'ends too soon'],
    [`DELETE FROM demo.t WHERE ${'('.repeat(5000)}true`, 'does not support ((('],
    ['WITH s AS (SELECT 1, 2) INSERT INTO demo.t SELECT * FROM s', 'does not support WITH … INSERT'],
    ['WITH s AS (SELECT 1) UPDATE demo.t SET id = 1', 'does not support WITH … UPDATE'],
    ['SELECT * FROM demo.t\nDELETE FROM demo.t', '“DELETE” on line 4'],
    ['DESCRIBE', 'ends too soon'],
    ['DESCRIBE TABLE EXTENDED demo.t', 'does not support DESCRIBE EXTENDED'],
    ['MERGE WITH SCHEMA EVOLUTION INTO demo.t', 'does not support MERGE WITH SCHEMA EVOLUTION'],
    ['MERGE demo.t USING demo.t s', '“demo” on line 3'],
    ['ALTER TABLE demo.t ADD x INT', '“x” on line 3'],
    ['ALTER TABLE demo.t ALTER COLUMN id BIGINT', '“BIGINT” on line 3'],
    ['ALTER TABLE demo.t ADD COLUMN IF NOT EXISTS x INT', 'does not support ADD COLUMN IF NOT EXISTS'],
    ["ALTER TABLE demo.t SET TBLPROPERTIES ('current-snapshot-id' = '1')", "TBLPROPERTIES ('current-snapshot-id'"],
    ['CREATE TABLE demo.u (id INT) PARTITIONED BY (g STRING)', 'does not support PARTITIONED BY (column TYPE)'],
    ['CREATE TABLE demo.u (id INT) CLUSTER BY (id)', 'does not support CLUSTER BY'],
    ['CREATE TABLE demo.u AS SELECT * EXCEPT (g) FROM demo.t', 'does not support * EXCEPT'],
    ['CREATE TABLE demo.u AS SELECT * FROM demo.t.changes', 'does not support demo.t.changes'],
    ['CREATE TABLE demo.u AS SELECT now() + INTERVAL 1 DAY 2 HOURS', 'does not support INTERVAL 1 DAY 2 HOURS'],
    ["INSERT OVERWRITE DIRECTORY '/elsewhere' SELECT 1", 'does not support INSERT OVERWRITE DIRECTORY'],
    [
      "CALL system.rewrite_data_files('demo.t', options => map('partial-progress.enabled', 'true'))",
      "does not support options => map('partial-progress.enabled'",
    ],
    ['DELETE FROM demo.t WHERE g = rank() OVER (ORDER BY 1)', 'cannot stand in WHERE … rank(…)'],
    ['DELETE FROM demo.t WHERE id = max(id)', 'cannot stand in WHERE … max(…)'],
    ['UPDATE demo.t SET id = max(id)', 'cannot stand in SET … max(…)'],
    ['SELECT nosuch FROM demo.t', 'Statement at line 3: Referenced column "nosuch"'],
  ])('%s', async (statement, words) =>
    expect(sentenceOf((await last([...START, statement])).problem!)).toContain(words),
  );

  test.each([
    ['rows', 'INSERT INTO demo.t SELECT 1, 1 FROM range(100000000000)'],
    ['rows', 'INSERT INTO demo.t SELECT 1, 1 FROM range(1000000), range(1000000)'],
    ['rowBytes', "CREATE TABLE demo.u AS SELECT repeat('x', 1000000) || id AS s FROM range(1000000)"],
    ['rowBytes', "CREATE TABLE demo.u AS SELECT repeat('x', CAST(id % 2000 AS INT)) AS s FROM range(1000000)"],
    ['files', 'INSERT INTO demo.t SELECT id, id FROM range(2001)'],
  ] as const)('past the limit on %s: %s', async (unit, statement) => {
    await run(START);
    const before = process.cpuUsage();
    expect(causeOf((await last([...START, statement])).problem)).toEqual({
      code: 'sandbox-limit',
      unit,
      limit: WRITE_LIMITS[unit],
    });
    const { user, system } = process.cpuUsage(before);
    expect((user + system) / 1e6, 'CPU seconds').toBeLessThan(10);
  });

  // Java's SchemaUpdate refuses each of these, and Iceberg's Spark manual says that only a map's values can change.
  test.each([
    'ADD COLUMN m.key.c INT',
    'DROP COLUMN m.key.a',
    'RENAME COLUMN m.key.a TO c',
    'ALTER m.key.a TYPE BIGINT',
  ])('the keys of a map: %s', async (change) => {
    const table = 'CREATE TABLE t (m MAP<STRUCT<a: INT, b: INT>, STRUCT<a: INT, b: INT>>)';
    await run([table, `ALTER TABLE t ${change.replace('key', 'value')}`]);
    const { problem } = await last([table, `ALTER TABLE t ${change}`]);
    expect(causeOf(problem)).toEqual({ code: 'sandbox-rule', rule: 'map-key', name: 'm' });
  });

  test('the writer takes no storage but the one in memory', () => {
    const other = Object.assign(Object.create(MemoryStorage.prototype) as MemoryStorage, { write: expect.unreachable });
    Object.defineProperty(other, 'bytes', { value: 0 });
    expect(() => new Output(other, '', 0).write('/x', 'data', new Uint8Array(1))).toThrow(TypeError);
  });

  test('a script saved with a byte order mark, CRLF and full-width spaces makes the same rows', async () => {
    const script = `\uFEFF${scriptOf(['CREATE\u3000TABLE demo.t (s STRING) -- ;', '', "INSERT INTO demo.t VALUES\u00A0('a\nb;')"]).replace('-- ;;', '-- ;\n;').replaceAll('\n', '\r\n')}`;
    const { warehouse, statements } = await runScript({ script }, context);
    expect(statements.map(({ line, problem }) => [line, problem])).toEqual([
      [1, undefined],
      [4, undefined],
    ]);
    expect(await valuesOf(warehouse, 'FROM demo.t')).toEqual([['a\nb;']]);
  });
});

describe('dropped files', () => {
  async function dropped(name: string, content: BlobPart) {
    const { statements } = await sandboxQuestions.sandboxDrop({ files: [new File([content], name)] }, context);
    const done = await runScript({ script: statements[0]! }, context);
    return { problem: causeOf(done.statements[0]!.problem), table: done.tables[0]! };
  }
  const CSV =
    'id,zip,price,day,at,ok,note\n1,00123,1.5,2025-01-31,2025-01-31 09:00:00+09:00,true,"a, ""b""\nc"\n2,,-20.25,,,FALSE,""\n';
  const ROWS = [
    [1, '00123', '1.50', '2025-01-31', '2025-01-31T00:00:00.000000+00:00', true, 'a, "b"\nc'],
    [2, null, '-20.25', null, null, false, ''],
  ];

  test.each([
    ['plain', CSV],
    ['CRLF, a byte order mark and empty lines', `\uFEFF${CSV}\n\n`.replaceAll('\n', '\r\n')],
    ['a line of spaces', CSV.replace('\n', '\n  \n')],
    ['dates with slashes', CSV.replace('2025-01-31,2025-01-31 09:00:00+09:00', '2025/1/31,2025/1/31 0:00')],
    ['semicolons', CSV.replace(/,(?! )/g, ';')],
    ['UTF-16 and tabs', Buffer.from(`\uFEFF${CSV.replace(/,(?! )/g, '\t')}`, 'utf16le')],
  ])('a CSV file: %s', async (_, content) => {
    const { table } = await dropped('売上 2025.csv', content);
    expect(table.name).toBe('demo.売上_2025');
    expect(await valuesOf(table.address, 'FROM rows')).toEqual(ROWS);
  });

  test.each([
    ['a,b\n1,2\n3\n', 'width', 3],
    ['a,b\n1,"2\n', 'quote', 2],
    ['\n', 'empty', 1],
    ['Sales,,\na,b,c\n1,2,3\n', 'empty', 1],
    [Uint8Array.of(0x61, 0x0a, 0x93, 0xfa), 'encoding', 2],
  ])('a bad CSV file: %j', async (content, fault, line) =>
    expect((await dropped('bad.csv', content)).problem).toEqual({ code: 'sandbox-csv', file: 'bad.csv', fault, line }),
  );

  test('a Parquet file that Spark wrote', async () => {
    const request = { address: { table: 'sample:employees' }, zone: 'UTC' };
    const [[path]] = (await valuesOf(request.address, "SELECT file_path FROM files VERSION AS OF 'seq:1'")) as [
      [string],
    ];
    const { table } = await dropped('e.parquet', readFileSync(path.replace(/.*\/hr\//, 'public/samples/')));
    const expected = await command('rows', { at: 'seq:1', where: '' })(request, context);
    expect(await linesOf(table.address, 'FROM rows')).toEqual(expected.trim().split('\n'));
    expect((await dropped('cut.parquet', 'PAR1 and no more')).problem).toMatchObject({ code: 'file-damaged' });
  });

  test('a link cannot carry one', async () =>
    expect(causeOf((await last(["CREATE TABLE t AS SELECT * FROM file('absent.csv')"])).problem)).toEqual({
      code: 'sandbox-file-needed',
      file: 'absent.csv',
    }));
});
