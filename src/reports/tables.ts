import { readAhead, Work } from '../base/work.ts';
import { type Glance, glance } from '../explorer/warehouse/glance.ts';
import { type Listed, tableList, type WarehouseRequest } from '../explorer/warehouse/listing.ts';
import { struct } from '../iceberg/inspect/meta/meta-table.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { describe } from '../messages/index.ts';
import type { Report, ReportContext } from './report.ts';

const AT_ONCE = 16;
const { fields: FIELDS } = struct({
  name: 'string',
  rows: 'long',
  bytes: 'long',
  data_files: 'long',
  last_commit: 'timestamptz',
  late: 'boolean',
  format_version: 'int',
  findings: 'long',
  kind: 'string',
  error: 'string',
  warning: 'string',
  reads: 'string',
  sql: 'string',
});

const long = (value: number | undefined) => (value === undefined ? null : BigInt(value));

/** `ids` are the tables to give, in order; all of them where absent. */
export async function tablesReport(
  request: WarehouseRequest & { ids?: string[] | undefined },
  context: ReportContext,
): Promise<Report> {
  const { connections, work, messages } = context;
  const { tables: all } = await tableList(request, context);
  const byId = new Map(all.map((table) => [table.id, table]));
  const tables = request.ids?.flatMap((id) => byId.get(id) ?? []) ?? all;

  // A view's SQL runs to many lines, which would break up a table of text.
  const hasSql = context.format !== 'table';
  const rowOf = ({ id, isView }: Listed, seen: Glance): Value[] => [
    id,
    ...[seen.rows, seen.bytes, seen.dataFiles].map(long),
    seen.lastCommitMs === undefined ? null : BigInt(seen.lastCommitMs) * 1000n,
    seen.isLate ?? null,
    seen.formatVersion ?? null,
    long(seen.findings?.length),
    seen.kind ?? (isView ? 'view' : 'table'),
    seen.problem ? describe(messages, seen.problem).message : null,
    seen.doubt ? `${messages.warehouse.unverified} ${describe(messages, seen.doubt).message}` : null,
    seen.reads?.join(', ') ?? null,
    ...(hasSql ? [seen.sql ?? null] : []),
  ];
  // What one table's manifests get wrong is told on its own page.
  const quietly = { connections, work: new Work({ signal: work.signal }) };
  const load = async (table: Listed) => rowOf(table, await glance({ ...table, nowMs: request.nowMs }, quietly));
  async function* batches() {
    let done = 0;
    for await (const row of readAhead(tables, AT_ONCE, work, load)) {
      work.progress('tables', ++done, tables.length);
      yield [row];
    }
  }
  return { fields: hasSql ? FIELDS : FIELDS.slice(0, -1), batches: batches() };
}
