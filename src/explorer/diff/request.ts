/**
 * From a request to its diff. The view asks many questions of one diff, and each names it in full, so every stage is
 * kept for the next: the plan, the job that reads and pairs, and the entries that a predicate keeps.
 */
import { fail } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import type { TableAddress } from '../../catalog/opened.ts';
import type { Diff, DiffPlan } from '../../iceberg/diff/diff.ts';
import { DiffJob } from '../../iceberg/diff/job.ts';
import { costOf, type DiffOptions, planDiff } from '../../iceberg/diff/plan.ts';
import { commitRange, comparedFields, isEmptyRef, type Range, resolveRange } from '../../iceberg/diff/range.ts';
import { type Matches, matchEntries } from '../../iceberg/diff/select.ts';
import { KINDS } from '../../iceberg/diff/side.ts';
import { planTwoTables } from '../../iceberg/diff/two-tables.ts';
import { withVersions } from '../../iceberg/diff/versions.ts';
import type { Snapshot, TableMetadata } from '../../iceberg/spec/metadata.ts';
import type { Filter } from '../../iceberg/sql/filter.ts';
import { resolveRef } from '../../iceberg/table/refs.ts';
import type { Table } from '../../iceberg/table/table.ts';
import { Memo } from '../memo.ts';
import { askedFilter } from '../predicate.ts';
import { type Context, openedTable, type TableRequest, tableMemo, tableOf } from '../session.ts';

export interface DiffRequest extends TableRequest, DiffOptions {
  from?: string | undefined;
  to?: string | undefined;
  /** Another table as the new side. `to` is then a REF of that one, and both sides are current by default. */
  against?: TableAddress | undefined;
  /** The name that engines know that table by, where the user gave it. */
  againstName?: string[] | undefined;
  /** A snapshot id: asks about that one commit, in the columns of the range. */
  commit?: string | undefined;
  /** Reads `to` in today's columns, as the table would be read after a rollback to it. */
  currentSchema?: boolean | undefined;
  /** Reads `to` in the columns of this REF. */
  columnsOf?: string | undefined;
}

export interface ChangesRequest extends DiffRequest {
  /** Applied after pairing: a row is kept if its old or its new version matches. */
  where?: string | undefined;
  /** Counts the runs asked for. A stopped run goes on when it is asked for again. */
  round?: number | undefined;
  /** Asks for what the stopped run of this round got to. */
  partial?: boolean | undefined;
}

export function snapshotById(metadata: TableMetadata, id: string): Snapshot {
  const snapshot = /^-?\d+$/.test(id) ? metadata.snapshots.get(BigInt(id)) : undefined;
  return snapshot ?? fail({ code: 'ref-unknown', ref: id, known: [] });
}

function rangeOf(metadata: TableMetadata, request: DiffRequest): Range {
  const range = resolveRange(metadata, request, request.zone);
  if (request.currentSchema) return { ...range, to: { ...range.to, schema: metadata.currentSchema } };
  if (request.columnsOf)
    return { ...range, to: { ...range.to, schema: resolveRef(metadata, request.columnsOf, request.zone).schema } };
  if (request.commit === undefined) return range;
  const schema = { ...range.to.schema, fields: comparedFields(range) };
  return commitRange(metadata, { snapshot: snapshotById(metadata, request.commit), schema });
}

/** Between two tables, the start of a request about the new side's. */
export const otherSide = ({ against, againstName, zone }: DiffRequest): TableRequest => ({
  address: against!,
  engineName: againstName,
  zone,
});

function statesOf(tables: [Table, Table], request: DiffRequest): Range {
  const stateOf = ({ metadata }: Table, ref: string | undefined) =>
    isEmptyRef(metadata, ref)
      ? { snapshot: undefined, schema: metadata.currentSchema }
      : resolveRef(metadata, ref, request.zone);
  return { from: stateOf(tables[0], request.from), to: stateOf(tables[1], request.to) };
}

const plans = tableMemo<DiffPlan>(16);
// A large diff holds much of the memory that there is, so only one is kept.
const jobs = { small: tableMemo<DiffJob>(8), large: tableMemo<DiffJob>(1) };
const LARGE_BYTES = 32 * 2 ** 20;

async function planned(request: DiffRequest, context: Context) {
  const table = await tableOf(request, context);
  const other = request.against && (await openedTable(otherSide(request), context));
  const range = other ? statesOf([table, other.table], request) : rangeOf(table.metadata, request);
  const sides = [range.from, range.to].flatMap(({ snapshot, schema }) => [snapshot?.snapshotId, schema.schemaId]);
  const key = [
    ...sides,
    request.commit && request.from,
    JSON.stringify(request.key ?? []),
    !request.wholeRows,
    !request.verify,
    JSON.stringify([request.ignore ?? [], request.tolerance, request.isProposed, other?.pinned]),
  ];
  const plan = await plans(table, key, context.work, (work) =>
    other ? planTwoTables([table, other.table], range, request, work) : planDiff(table, range, request, work),
  );
  return { plan, key };
}

export async function planOf(request: DiffRequest, context: Context): Promise<DiffPlan> {
  return (await planned(request, context)).plan;
}

const results = new WeakMap<object, Memo<unknown>>();

/** Keeps the last few things worked out from `owner`, and no longer than it is kept itself. */
export function derived<V>(owner: object, key: unknown[], work: Work, compute: (work: Work) => Promise<V>): Promise<V> {
  if (!results.has(owner)) results.set(owner, new Memo(8));
  return results.get(owner)!.get(JSON.stringify(key), work, compute) as Promise<V>;
}

export async function jobFor(request: DiffRequest, context: Context): Promise<DiffJob> {
  const { plan, key } = await planned(request, context);
  const kept = costOf(plan).memoryBytes > LARGE_BYTES ? jobs.large : jobs.small;
  return kept(plan.sources.before.table, key, context.work, async () => new DiffJob(plan));
}

export async function diffFor(request: ChangesRequest, context: Context): Promise<Diff> {
  const job = await jobFor(request, context);
  return request.partial
    ? derived(job, ['partial', request.round], context.work, (work) => job.partial(work))
    : derived(job, ['whole'], context.work, (work) => job.run(work));
}

export function filterOf({ table, range, fields }: DiffPlan, request: ChangesRequest, work: Work): Filter | undefined {
  return askedFilter(
    request,
    { table, schema: withVersions({ ...range.to.schema, fields }, request.where ?? '') },
    work,
  );
}

/** The diff, and which of its entries the predicate keeps. */
export async function matchesFor(request: ChangesRequest, context: Context): Promise<[Diff, Matches]> {
  // A mistake in the predicate is found before anything is read.
  const filter = filterOf(await planOf(request, context), request, context.work);
  const diff = await diffFor(request, context);
  const key = ['matches', request.where, request.zone];
  return [diff, await derived(diff, key, context.work, (work) => matchEntries(diff, KINDS, filter, work))];
}
