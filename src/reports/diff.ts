import { fail } from '../base/problem.ts';
import { CHANGE_NAMES, type Changes, changesOf, packedChanges } from '../explorer/diff/changes.ts';
import { type ListRequest, listOptions } from '../explorer/diff/page.ts';
import { filterOf, jobFor, planOf } from '../explorer/diff/request.ts';
import type { Context } from '../explorer/session.ts';
import { take, type Vector } from '../formats/vector.ts';
import { pairsOf, type RowPair } from '../iceberg/diff/values.ts';
import { commitJob, commitsOf, writerOf } from '../iceberg/history/changelog.ts';
import { pack, structOf } from '../iceberg/read/packing.ts';
import { displayValue } from '../iceberg/spec/format.ts';
import type { Field } from '../iceberg/spec/types.ts';
import { type Value, valuesEqual } from '../iceberg/spec/values.ts';
import { type Format, type Report, reportField } from './report.ts';

/** An export is always of the whole diff: a file cannot say that it is partial. */
export type DiffReportRequest = Omit<ListRequest, 'partial' | 'round'>;
type DiffContext = Context & { format: Format };

const text = (name: string) => reportField(name, { kind: 'string' });
const long = (name: string) => reportField(name, { kind: 'long' });

type Versions = Pick<RowPair, 'before' | 'after'>;

/** Lays out a row's two versions: nested in JSON, side by side in CSV, and as `old → new` on a terminal. */
function layout(fields: Field[], format: Format, zone: string) {
  const head = [text('change'), long('row_id')];
  if (format === 'jsonl') {
    return {
      fields: [...head, ...['before', 'after'].map((name) => reportField(name, { kind: 'struct', fields }))],
      cells: ({ before, after }: Versions): Value[] => [before ?? null, after ?? null],
    };
  }
  if (format === 'table') {
    const shown = (row: Value[], i: number) => displayValue(fields[i]!.type, row[i]!, zone);
    return {
      fields: [...head, ...fields.map(({ name }) => text(name))],
      cells: ({ before, after }: Versions, changed: number[]): Value[] =>
        fields.map((_, i) => (changed.includes(i) ? `${shown(before!, i)} → ` : '') + shown((after ?? before)!, i)),
    };
  }
  const both = fields.flatMap(({ name, type }) => [
    reportField(`before.${name}`, type),
    reportField(`after.${name}`, type),
  ]);
  return {
    fields: [...head, ...both],
    cells: ({ before, after }: Versions): Value[] =>
      fields.flatMap((_, i) => [before?.[i] ?? null, after?.[i] ?? null]),
  };
}

/** Changes, and the values that stand before them on every line. */
type Led = Changes & { lead?: Value[] };

function reportOf(
  leading: Field[],
  fields: Field[],
  changes: AsyncIterable<Led>,
  zone: string,
  { format, work }: DiffContext,
): Report {
  const laidOut = layout(fields, format, zone);
  async function* batches(): AsyncGenerator<Value[][]> {
    for await (const { diff, lead = [], batch } of changes) {
      for (const pairs of pairsOf(fields, batch)) {
        await work.pause();
        yield pairs.map((pair) => [
          ...lead,
          CHANGE_NAMES[diff.kindOf(pair.entry)] ?? null,
          diff.rowId(pair.entry) ?? null,
          ...laidOut.cells(pair, format === 'table' ? diff.changedColumns(pair.entry) : []),
        ]);
      }
    }
  }
  async function* packed(): AsyncGenerator<Vector> {
    for await (const { lead = [], ...own } of changes) {
      const { length, children } = packedChanges(own);
      const first = take(pack(structOf(leading), [lead]), new Int32Array(length));
      yield { length, children: [...first.children!, ...children!] };
    }
  }
  return {
    fields: [...leading, ...laidOut.fields],
    batches: batches(),
    ...(format === 'jsonl' && { packed: packed() }),
  };
}

export async function diffReport(request: DiffReportRequest, context: DiffContext): Promise<Report> {
  const { work } = context;
  filterOf(await planOf(request, context), request, work);
  const job = await jobFor(request, context);
  // A diff that cannot be made fails here, before any output.
  await job.paired(work);
  const changes = changesOf(job, request, work, await listOptions(job, request, context));
  return reportOf([], job.plan.fields, changes, request.zone, context);
}

/** Lays out a diff that an engine computed as rows of `change`, `row_id`, `before` and `after`. */
export function engineDiffReport(
  fields: Field[],
  changes: AsyncIterable<Value[][]>,
  format: Format,
  zone: string,
): Report {
  const laidOut = layout(fields, format, zone);
  const lineOf = ([change = null, rowId = null, ...versions]: Value[]): Value[] => {
    const [before, after] = versions.map((row) => (row as Value[] | null) ?? undefined);
    const changed = fields.flatMap(({ type }, i) =>
      before && after && !valuesEqual(type, before[i]!, after[i]!) ? i : [],
    );
    return [change, rowId, ...laidOut.cells({ before, after }, changed)];
  };
  async function* batches(): AsyncGenerator<Value[][]> {
    for await (const rows of changes) yield rows.map(lineOf);
  }
  return { fields: laidOut.fields, batches: batches() };
}

const COMMIT_FIELDS = [
  long('snapshot_id'),
  long('sequence_number'),
  reportField('committed_at', { kind: 'timestamptz' }),
  text('operation'),
  text('engine'),
  text('job_id'),
  reportField('undone', { kind: 'boolean' }),
];

export async function changelogReport(request: DiffReportRequest, context: DiffContext): Promise<Report> {
  const { work } = context;
  const plan = await planOf(request, context);
  if (plan.route.broken) fail({ code: 'changelog-broken' });
  filterOf(plan, request, context.work);
  async function* changes(): AsyncGenerator<Led> {
    for (const { snapshot, undone } of commitsOf(plan)) {
      const { snapshotId, sequenceNumber, timestampMs, operation = null } = snapshot;
      const { engine = null, jobId = null } = writerOf(snapshot);
      const commit = [
        snapshotId,
        BigInt(sequenceNumber),
        BigInt(timestampMs) * 1000n,
        operation,
        engine,
        jobId,
        undone,
      ];
      const job = await commitJob(plan, snapshot, request, work);
      const options = await listOptions(job, { ...request, commit: String(snapshotId) }, context);
      for await (const own of changesOf(job, request, work, options)) yield { ...own, lead: commit };
    }
  }
  return reportOf(COMMIT_FIELDS, plan.fields, changes(), request.zone, context);
}
