import { type Count, countOf } from '../../base/count.ts';
import type { Problem } from '../../base/problem.ts';
import type { Kind } from '../../iceberg/diff/side.ts';
import { type Counts, type Flow, noCounts, tally } from '../../iceberg/diff/tally.ts';
import { displayPartition } from '../../iceberg/spec/partition.ts';
import { type ColumnInfo, columnInfo } from '../cell.ts';
import type { Context } from '../session.ts';
import { type FlowPicture, flowPicture } from './flows.ts';
import { type DiffOutline, outlineOf } from './outline.ts';
import { type ChangesRequest, matchesFor } from './request.ts';
import { warningsOf } from './warnings.ts';

export type RowCounts = Record<Kind, Count>;

interface PartitionCounts<Of = RowCounts> {
  /** Empty for files with no partition. */
  name: string;
  counts: Of;
}

export interface DiffSummary extends DiffOutline {
  counts: RowCounts;
  changed: Count;
  partial: boolean;
  filesRead: number;
  filesSkipped: number;
  /** Each compared column, with the updates that change it. */
  columns: (ColumnInfo & { changed: Count })[];
  /** Those with most changes, of `partitionCount`. */
  partitions: PartitionCounts[];
  partitionCount: Count;
  flow: FlowPicture;
  warnings: Problem[];
}

const PARTITIONS_SHOWN = 200;

const changesIn = ({ inserted, updated, deleted }: Counts): number => inserted + updated + deleted;

export async function diffSummary(request: ChangesRequest, context: Context): Promise<DiffSummary> {
  const [diff, matches] = await matchesFor(request, context);
  const { plan } = diff;
  const { counts, flows, columns } = await tally(diff, matches, context.work);
  const partitions = partitionsOf(flows);
  const marked = (found: number) => countOf(found, diff.partial);
  const allMarked = ({ inserted, updated, deleted, touched, moved, undecided, aside }: Counts): RowCounts => ({
    inserted: marked(inserted),
    updated: marked(updated),
    deleted: marked(deleted),
    touched: marked(touched),
    moved: marked(moved),
    undecided,
    aside: marked(aside),
  });
  return {
    ...outlineOf(plan),
    counts: allMarked(counts),
    changed: marked(changesIn(counts)),
    partial: diff.partial,
    filesRead: diff.filesRead,
    filesSkipped: plan.files.unchanged,
    columns: plan.fields.map((field, i) => ({ ...columnInfo(field), changed: marked(columns[i]!) })),
    partitions: partitions.slice(0, PARTITIONS_SHOWN).map((each) => ({ ...each, counts: allMarked(each.counts) })),
    partitionCount: marked(partitions.length),
    flow: flowPicture(flows, plan.files.changed),
    warnings: await warningsOf(diff, request.zone, context.work),
  };
}

/** A row that changed partition counts in its new one. */
function partitionsOf(flows: Flow[]): PartitionCounts<Counts>[] {
  const partitions = new Map<string, PartitionCounts<Counts>>();
  for (const { from, to, kind, rows } of flows) {
    const { spec, partition } = (to ?? from)!.file;
    const name = displayPartition(spec, partition.values);
    if (!partitions.has(name)) partitions.set(name, { name, counts: noCounts() });
    partitions.get(name)!.counts[kind] += rows;
  }
  const byChanges = (a: { counts: Counts }, b: { counts: Counts }) => changesIn(b.counts) - changesIn(a.counts);
  return [...partitions.values()].sort((a, b) => byChanges(a, b) || (a.name < b.name ? -1 : 1));
}
