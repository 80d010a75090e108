/** What a name in a query stands for: a table's rows, one of its metadata tables, or a diff. */
import type { Work } from '../../base/work.ts';
import type { OpenedTable, TableAddress } from '../../catalog/opened.ts';
import type { Vector } from '../../formats/vector.ts';
import { packedRows } from '../../iceberg/arrow/encode.ts';
import { costOf } from '../../iceberg/diff/plan.ts';
import { struct } from '../../iceberg/inspect/meta/meta-table.ts';
import { META_NAMES } from '../../iceberg/inspect/meta/names.ts';
import { pack, packColumns, structOf } from '../../iceberg/read/packing.ts';
import { scanTasks, tasksOf } from '../../iceberg/read/scan.ts';
import { columnBytes } from '../../iceberg/scan/column-bytes.ts';
import { funnelOf } from '../../iceberg/scan/funnel.ts';
import { planScan } from '../../iceberg/scan/plan.ts';
import { type Field, LINEAGE_FIELDS, type Schema } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { resolveRef, type TableState } from '../../iceberg/table/refs.ts';
import type { ReadCost } from '../budget.ts';
import { changesOf, packedChanges } from '../diff/changes.ts';
import { jobFor, planOf } from '../diff/request.ts';
import { diffResultFields } from '../handoff/result.ts';
import { metaSchema, scanMeta } from '../meta/query.ts';
import { askedFilter } from '../predicate.ts';
import type { Context } from '../session.ts';

/** A read that has been planned. */
export interface Reading {
  /** Absent where no data file is read. */
  cost?: ReadCost & { totalFiles?: number };
  batches(limit: number | undefined, work: Work): AsyncIterable<Vector>;
}

export interface Relation {
  kind: 'rows' | 'metadata' | 'changes';
  /** With the same key come the same rows. */
  key: string;
  opened: OpenedTable;
  at: string | undefined;
  state?: TableState;
  fields: Field[];
  /** What a filter is bound to; absent where none is taken. */
  schema?: Schema;
  plan(fields: Field[], where: string, zone: string, context: Context): Promise<Reading>;
}

const OWN_TABLES = ['rows', 'properties', 'snapshot_schemas'];
export const isPartName = (name: string): boolean => [...META_NAMES, ...OWN_TABLES].includes(name);

const keyOf = (pinned: TableAddress, { table }: OpenedTable, ...more: unknown[]) =>
  JSON.stringify([
    pinned.catalog,
    pinned.root,
    pinned.sandbox,
    table.metadataLocation,
    table.metadata.tableUuid,
    ...more.map(String),
  ]);

interface Naming {
  at: string | undefined;
  zone: string;
  /** The names in the query. DuckDB has no hidden columns, so a lineage column is there only if it is used. */
  named: Set<string>;
  matching: string | undefined;
}

export async function relationOf(
  opened: OpenedTable,
  part: string,
  { at, zone, named, matching = '' }: Naming,
  context: Context,
): Promise<Relation> {
  const { table, pinned: address } = opened;
  const { metadata } = table;
  const state = resolveRef(metadata, at, zone);
  const common = {
    opened,
    at,
    state,
    key: keyOf(address, opened, part, state.snapshot?.snapshotId, state.schema.schemaId, matching && [zone, matching]),
  };
  // With a predicate of its own, a table takes no other: that one may be a whole SELECT, and has its own zone.
  const takes = (schema: Schema) => (matching ? {} : { schema });
  const metaName = META_NAMES.find((one) => one === part);
  if (metaName) {
    const request = { address, at, zone, name: metaName };
    const { schema } = await metaSchema(request, context);
    const plan: Relation['plan'] = async (fields, where, clock, { connections }) => ({
      async *batches(limit, work) {
        const columns = fields.map(({ name }) => name);
        yield* packedRows(
          await scanMeta(
            { ...request, zone: matching ? zone : clock, where: matching || where, columns, limit },
            { connections, work },
          ),
        );
      },
    });
    return { ...common, kind: 'metadata', fields: schema.fields, ...takes(schema), plan };
  }
  if (part !== 'rows') {
    const isProperties = part === 'properties';
    const { fields: all } = struct(
      isProperties ? { key: 'string', value: 'string' } : { snapshot_id: 'long', schema_id: 'int' },
    );
    const rows: Value[][] = isProperties
      ? [...metadata.properties]
      : [...metadata.snapshots.values()].map(({ snapshotId, schemaId }) => [snapshotId, schemaId ?? null]);
    const plan: Relation['plan'] = async (fields) => ({
      async *batches() {
        yield only(pack(structOf(all), rows), all, fields);
      },
    });
    return { ...common, kind: 'metadata', fields: all, plan };
  }
  const { schema } = state;
  const isHidden = ({ name }: Field) =>
    named.has(name) && !schema.fields.some((own) => own.name.toLowerCase() === name);
  return {
    ...common,
    kind: 'rows',
    fields: [...schema.fields, ...LINEAGE_FIELDS.filter(isHidden)],
    ...takes(schema),
    async plan(fields, where, clock, { work }) {
      const filter = askedFilter(
        matching ? { where: matching, zone } : { where, zone: clock },
        { table, schema },
        work,
      );
      const plan = await planScan(table, state, filter, work);
      const tasks = await tasksOf(plan, work);
      const { opened: listed, unopened } = await funnelOf(plan);
      const bytes = await columnBytes(plan, [...fields, ...(filter?.fields ?? [])]);
      return {
        cost: { files: tasks.length, totalFiles: listed.files + unopened.files, bytes },
        async *batches(limit, own) {
          for await (const { rows, columns } of scanTasks(table, tasks, { fields, filter, limit }, own))
            yield packColumns(fields, columns, rows.length);
        },
      };
    },
  };
}

const only = ({ length, children }: Vector, all: Field[], fields: Field[]): Vector => ({
  length,
  children: fields.map((field) => children![all.indexOf(field)]!),
});

/** `ends` are the REFs `from` and `to`, and then any key columns, or `*` to pair whole rows. */
export async function changesRelation(
  opened: OpenedTable,
  ends: string[],
  { zone, matching }: Naming,
  context: Context,
): Promise<Relation> {
  const [from, to, ...key] = ends;
  const pairing = key.join() === '*' ? { wholeRows: true } : key.length > 0 && { key };
  const request = {
    address: opened.pinned,
    zone,
    where: matching,
    from: from || undefined,
    to: to || undefined,
    ...pairing,
  };
  const plan = await planOf(request, context);
  const all = diffResultFields(plan.fields);
  return {
    kind: 'changes',
    key: keyOf(opened.pinned, opened, 'changes', zone, matching, JSON.stringify(ends)),
    opened,
    at: request.to,
    fields: all,
    plan: async (fields) => ({
      cost: costOf(plan),
      async *batches(_, work) {
        const job = await jobFor(request, { ...context, work });
        for await (const changes of changesOf(job, request, work)) yield only(packedChanges(changes), all, fields);
      },
    }),
  };
}
