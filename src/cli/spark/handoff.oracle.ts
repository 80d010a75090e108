import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Work } from '../../base/work.ts';
import { Connections } from '../../catalog/connections.ts';
import { diffQueries, rowsQueries } from '../../explorer/handoff/queries.ts';
import { diffResultFields, resultFiles, resultRows } from '../../explorer/handoff/result.ts';
import { en } from '../../messages/en/index.ts';
import { formatReport, writeReport } from '../../reports/index.ts';
import { answersOf, openFixture } from '../../testing/fixtures.ts';
import { fileStorage } from '../node/file-storage.ts';
import { nodePlatform } from '../platform.ts';
import { intoFolder, sparkSettings } from './handoff.ts';
import { runSpark } from './process.ts';

const isShort = process.env.BERGSCOPE_ORACLE === 'short';
const TABLES = [
  'purchases',
  'employees',
  'types',
  'nested',
  'schema-evolution',
  'swapped-names',
  'defaults',
  'variant-spark',
  'equality-deletes',
  'lineage-upgrade',
  'lineage-duplicated',
];
const scratch = mkdtempSync(join(tmpdir(), 'bergscope-handoff-'));
const cache = execFileSync('fixtures/setup.sh', { encoding: 'utf8' }).trim();
const home = execFileSync(`${cache}/venv/bin/python`, ['-c', 'import pyspark; print(pyspark.__path__[0])'], {
  encoding: 'utf8',
}).trim();

/** A user's own `spark-sql`, with a catalog that holds the fixtures. */
function sparkSql(master) {
  const java = `-Dbergscope.tables=${scratch}/tables.tsv -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -Dfile.encoding=UTF-8`;
  const settings = {
    'driver.bindAddress': '127.0.0.1',
    'driver.host': '127.0.0.1',
    'ui.enabled': false,
    'sql.catalogImplementation': 'in-memory',
    'sql.shuffle.partitions': 2,
    'sql.iceberg.locality.enabled': false,
    'sql.extensions': 'org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions',
    'hadoop.fs.s3.impl': 'bergscope.MountedFileSystem',
    'sql.catalog.demo': 'org.apache.iceberg.spark.SparkCatalog',
    'sql.catalog.demo.catalog-impl': 'bergscope.PointerCatalog',
    'eventLog.enabled': true,
    'eventLog.compress': false,
    'eventLog.rolling.enabled': false,
    'eventLog.dir': scratch,
    ...Object.fromEntries(
      ['driver', 'executor'].flatMap((role) => [
        [`${role}.extraClassPath`, `${cache}/classes:${cache}/jars/*`],
        [`${role}.extraJavaOptions`, java],
      ]),
    ),
  };
  const confs = Object.entries(settings).map(([name, value]) => `--conf 'spark.${name}=${value}'`);
  const env = `SPARK_HOME=${home} SPARK_LOCAL_IP=127.0.0.1 SPARK_SCALA_VERSION=2.13`;
  return `cd ${scratch} && ${env} ${home}/bin/spark-sql --master '${master}' ${confs.join(' ')}`;
}

const CLUSTER = 'local-cluster[2,1,1024]';
const engineName = (name) => ['demo', 'fixtures', name.replaceAll('-', '_')];
const sorted = (lines) => lines.split('\n').filter(Boolean).sort();

beforeAll(async () => {
  const lines = [];
  for (const name of TABLES) {
    const { metadata, metadataLocation } = await openFixture(name);
    const pointer = `${metadata.location}/metadata/${basename(metadataLocation)}`;
    lines.push(
      [engineName(name).slice(1).join('.'), metadata.location, resolve(answersOf(name).table), pointer].join('\t'),
    );
  }
  writeFileSync(join(scratch, 'tables.tsv'), lines.join('\n'));
});
afterAll(() => rmSync(scratch, { recursive: true }));

async function bergscope(...args) {
  const child = spawn(process.execPath, ['dist/cli/bergscope.js', ...args]);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, status };
}

const onSpark = (master, name = 'demo.fixtures.purchases') => [
  '--spark',
  sparkSql(master),
  '--scratch',
  join(scratch, 'results'),
  '--spark-table',
  name,
];
const COMMANDS = [
  ['diff', 'sample:purchases', '--from', 'fy2025', '--format', 'jsonl'],
  [
    'rows',
    'sample:purchases',
    '--where',
    "purchased_at = '2025-12'",
    '--tz',
    'Asia/Tokyo',
    '--lineage',
    '--format',
    'csv',
  ],
];

test.each(COMMANDS.slice(0, isShort ? 1 : 2))(
  '%s on two executor processes prints what it prints locally',
  async (...args) => {
    const [local, remote] = [await bergscope(...args), await bergscope(...args, ...onSpark(CLUSTER))];
    expect(remote.status, remote.stderr).toBe(0);
    expect(sorted(local.stdout).length).toBeGreaterThan(100);
    expect(sorted(remote.stdout)).toEqual(sorted(local.stdout));
    const log = readdirSync(scratch).findLast((name) => name.startsWith('app-'));
    expect(execFileSync('grep', ['-c', 'SparkListenerExecutorAdded', join(scratch, log)], { encoding: 'utf8' })).toBe(
      '2\n',
    );
  },
);

test.runIf(!isShort)("Spark's own error is passed on", async () => {
  const result = await bergscope('rows', 'sample:purchases', ...onSpark('local[1]', 'demo.fixtures.absent'));
  expect(result).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('TABLE_OR_VIEW_NOT_FOUND') });
});

test.runIf(!isShort)('two tables on Spark are warned of for their repeated and null keys', async () => {
  const { pool, current } = answersOf('purchases');
  const coupons = current.rows.map((index) => JSON.parse(pool[index]).coupon ?? null);
  const nulls = coupons.filter((coupon) => coupon === null).length;
  const repeated = coupons.filter((coupon) => coupon !== null && coupons.indexOf(coupon) < coupons.lastIndexOf(coupon));
  const sides = ['sample:purchases', '--against', 'sample:purchases', '--spark-against', 'demo.fixtures.purchases'];
  const result = await bergscope('diff', ...sides, '--key', 'coupon', '--format', 'jsonl', ...onSpark('local[1]'));
  expect(result).toMatchObject({ status: 0, stdout: '' });
  for (const side of ['old', 'new']) {
    expect(result.stderr).toContain(`has a null in ${nulls.toLocaleString('en')} rows of the ${side} table`);
    expect(result.stderr).toContain(`not unique in the ${side} table: ${repeated.length.toLocaleString('en')} rows`);
  }
});

const PREDICATES = [
  "year(purchased_at) = 2026 AND month(purchased_at) = 2 AND NOT (lower(region) = 'osaka' OR amount * quantity < 900)",
  `customer LIKE '%O''Neil' AND "status" <> "paid" AND substr(product, 2, 3) NOT BETWEEN 'a' AND 'f'`,
  "CAST(purchased_at AS date) = DATE '2026-03-01' - INTERVAL '2' DAY OR length(customer) + -quantity IN (0, 1)",
  "product ILIKE '%ea_%' AND purchased_at + INTERVAL 3 days < '2025-10-01' AND coupon <=> NULL",
  "region = '${spark.master}; --\\' OR _row_id < 3",
];

function questions() {
  const asked = PREDICATES.map((where) => ['rows', 'purchases', { where }]);
  for (const name of TABLES) {
    const { snapshots, queries, refs } = answersOf(name);
    const ids = snapshots.map(({ snapshot_id }) => snapshot_id);
    const filtered = queries.filter(({ where }) => where).slice(0, 12);
    asked.push(...filtered.map(({ where, at }) => ['rows', name, { where, at: at ?? undefined }]));
    asked.push(...Object.keys(refs).map((at) => ['rows', name, { at, lineage: true }]));
    asked.push(
      ['diff', name, { to: ids[0] }],
      ['diff', name, { from: ids[0] }],
      ['diff', name, { from: ids.at(-2), wholeRows: true }],
    );
  }
  asked.push(['diff', 'purchases', { from: 'audit', key: ['purchase_id'], where: "status = 'flagged'" }]);
  asked.push(
    ['diff', 'purchases', { from: 'seq:13', to: 'seq:14' }],
    ['diff', 'employees', { from: 'seq:6', to: 'seq:1', key: ['department'] }],
  );
  return asked;
}

test.runIf(!isShort)('the equivalent SQL gives the local result, over every type and kind of evolution', async () => {
  const context = { connections: new Connections(nodePlatform({})), work: new Work() };
  const cases = [];
  for (const [command, name, own] of questions()) {
    const request = { address: { table: answersOf(name).table }, zone: 'UTC', engineName: engineName(name), ...own };
    const { spark, fields } = await (command === 'rows' ? rowsQueries : diffQueries)(request, context);
    expect(spark.refusal, JSON.stringify(own)).toBeUndefined();
    const folder = join(scratch, `case-${cases.length}`);
    cases.push({
      command,
      request,
      folder,
      sql: spark.sql,
      fields: command === 'rows' ? fields : diffResultFields(fields),
    });
  }
  await runSpark(
    sparkSql('local[2]'),
    sparkSettings('UTC') + cases.map(({ folder, sql }) => intoFolder(folder, sql)).join(''),
    context.work,
  );
  for (const { command, request, folder, sql, fields } of cases) {
    const batches = resultRows(fileStorage, await resultFiles(fileStorage, folder), fields, context.work);
    const remote = await text(formatReport({ fields, batches }, 'jsonl', 'UTC'));
    const local = await text(writeReport(command, request, { ...context, format: 'jsonl', messages: en }));
    expect.soft(sorted(remote), sql).toEqual(sorted(local));
  }
});
