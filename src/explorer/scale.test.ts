/** What must stay bounded as a table grows, checked by counting reads. */
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Table as ArrowTable, Field, RecordBatch, Schema, tableToIPC, Utf8, vectorFromArray } from 'apache-arrow';
import * as parquet from 'parquet-wasm/node';
import { afterAll, expect, test } from 'vitest';
import { ROWS_PER_FILE, writeLargeTable } from '../../fixtures/large-table.ts';
import { Work } from '../base/work.ts';
import { planScan } from '../iceberg/scan/plan.ts';
import { TaskList } from '../iceberg/scan/task-list.ts';
import { resolveRef } from '../iceberg/table/refs.ts';
import { Table } from '../iceberg/table/table.ts';
import { edited, openFixture, sourceOf } from '../testing/fixtures.ts';
import { prune } from './prune/summary.ts';
import { rowsPage } from './rows/page.ts';

const folder = mkdtempSync(join(tmpdir(), 'bergscope-scale-'));
const metadata = writeLargeTable(folder, { files: 1000, manifests: 500 });
afterAll(() => rmSync(folder, { recursive: true }));

const request = { address: { table: 'table' }, zone: 'UTC' };
const contextFor = (table) => ({ connections: { open: async () => ({ kind: 'table', table }) }, work: new Work() });

test('planning 500 manifests waits for under a fifth as many round trips', async () => {
  const opened = await openFixture(metadata);
  // Manifests are answered only six at a time, so a planner that asks for fewer at once never ends.
  let roundTrips = 0;
  let reads = 0;
  const { storage } = opened.files;
  const waiting: (() => void)[] = [];
  const read = async (location: string) => {
    await new Promise<void>((resolve) => {
      const isListOrLast = [1, 501].includes(++reads);
      if (waiting.push(resolve) < 6 && !isListOrLast) return;
      roundTrips++;
      for (const answer of waiting.splice(0)) answer();
    });
    return storage.read(location);
  };
  const table = new Table(opened.metadata, opened.metadataLocation, { ...opened.files, storage: { ...storage, read } });
  const plan = await planScan(table, resolveRef(table.metadata, undefined, 'UTC'), undefined, new Work());
  expect([new TaskList(plan).length, reads]).toEqual([1000, 501]);
  expect(roundTrips).toBeLessThan(reads / 5);
});

test('a later predicate reads nothing again, even on a new column', async () => {
  const { table, reads } = edited(await openFixture(metadata));
  const kept = async (where: string) => (await prune({ ...request, where }, contextFor(table))).funnel.kept.files;
  expect([await kept('id < 5000'), reads.length]).toEqual([5, 501]);
  expect([await kept('id < 7000'), await kept('c3 < 0'), reads.length]).toEqual([7, 0, 501]);
});

test('the first screen of rows fetches one footer and one row group', async () => {
  const values = Array.from({ length: ROWS_PER_FILE }, () => randomBytes(1000).toString('hex'));
  const schema = new Schema([new Field('c4', new Utf8(), true, new Map([['PARQUET:field_id', '4']]))]);
  const [batch] = new ArrowTable({ c4: vectorFromArray(values, new Utf8()) }).batches;
  const stream = tableToIPC(new ArrowTable(new RecordBatch(schema, batch!.data)), 'stream');
  const tenGroups = new parquet.WriterPropertiesBuilder().setMaxRowGroupSize(ROWS_PER_FILE / 10).build();
  const file = sourceOf(parquet.writeParquet(parquet.Table.fromIPCStream(stream), tenGroups));

  const opened = await openFixture(metadata);
  const { storage } = opened.files;
  const reads: { location: string; bytes: number }[] = [];
  async function read(location, range) {
    if (!location.endsWith('.parquet')) return storage.read(location, range);
    const bytes = await file.read(range);
    reads.push({ location, bytes: bytes.length });
    return bytes;
  }
  const files = { ...opened.files, storage: { ...storage, read, size: () => file.size() } };
  const table = new Table(opened.metadata, opened.metadataLocation, files);
  const page = await rowsPage({ ...request, offset: 0, limit: 100 }, contextFor(table));
  expect(page.rows.map((row) => JSON.stringify(row[3]).match(/[0-9a-f]{40}/)![0])).toEqual(
    values.slice(0, 100).map((value) => value.slice(0, 40)),
  );
  expect(page.total).toBe(1000 * ROWS_PER_FILE);
  expect(new Set(reads.map(({ location }) => location)).size).toBe(1);
  // A group holds 200 kB. The rest is the file's tail, fetched twice because its recorded size is not its own.
  const fetched = reads.reduce((sum, { bytes }) => sum + bytes, 0);
  expect(fetched).toBeGreaterThan(200_000);
  expect(fetched).toBeLessThan(400_000);
});
