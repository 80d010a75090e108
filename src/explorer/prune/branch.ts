import { fail } from '../../base/problem.ts';
import { entryExplainer, explainManifest } from '../../iceberg/scan/explain.ts';
import { appliedDeletes } from '../../iceberg/scan/funnel.ts';
import { isKept, type Plan, type PlannedManifest, VERDICTS } from '../../iceberg/scan/plan.ts';
import type { Context } from '../session.ts';
import { type BranchRow, type Expansion, groupEntries } from '../tree/grouping.ts';
import { type FileNode, fileNode } from '../tree/nodes.ts';
import type { Extent } from './axis.ts';
import { chartOf, Hull } from './chart.ts';
import { EMPTY, type Evidence, evidenceOf } from './evidence.ts';
import { matchCountsOf } from './matching-rows.ts';
import { type Planned, type PruneRequest, plannedOf } from './planned.ts';

/** A `wasted` file is read and holds no match. An `unused` delete file applies to no file that is read. */
export type Mark = 'read' | 'wasted' | 'unused' | 'statistics' | 'partition';

export type PrunedRow = BranchRow<Mark> & {
  extent: Extent | undefined;
  /** For one file. */
  evidence: Evidence | undefined;
  deletes: FileNode[];
  moreDeletes: number;
  matches: number | undefined;
};

export interface PruneBranchRequest extends PruneRequest {
  manifest: string;
  column: string | undefined;
  expansion: Expansion;
  selected: string | undefined;
  /** Whether the rows have been counted. */
  withMatches: boolean;
}

export interface PrunedBranch {
  rows: PrunedRow[];
  /** For a manifest that is skipped. */
  evidence: Evidence | undefined;
  extent: Extent | undefined;
}

const DELETES_SHOWN = 2;

export function plannedManifest({ manifests }: Plan, path: string): PlannedManifest {
  return manifests.find(({ file }) => file.path === path) ?? fail({ code: 'not-in-snapshot', file: path });
}

export function manifestEvidence({ plan }: Planned, { file, skipped }: PlannedManifest, zone: string): Evidence {
  return skipped === 'empty'
    ? EMPTY
    : evidenceOf(explainManifest(plan.stages, file), plan.table.metadata.specs.get(file.specId), zone);
}

/** A function from an entry's index to its evidence. */
export async function entryEvidence({ plan }: Planned, { manifest, verdicts }: PlannedManifest, zone: string) {
  const explain = await entryExplainer(plan.stages, manifest!);
  return (index: number): Evidence => {
    const isEmpty = VERDICTS[verdicts[index]!] === 'statistics' && manifest!.entries.recordCounts[index] === 0;
    return isEmpty ? EMPTY : evidenceOf(explain(index), manifest!.spec, zone);
  };
}

export async function pruneBranch(request: PruneBranchRequest, context: Context): Promise<PrunedBranch> {
  const { column, zone } = request;
  const planned = await plannedOf(request, context);
  const own = plannedManifest(planned.plan, request.manifest);
  const { manifest, verdicts, deletes, file } = own;
  const isData = file.content === 'data';
  const chart =
    column !== undefined && isData ? await chartOf(planned, { ...request, column }, context.work) : undefined;
  if (!manifest)
    return { rows: [], evidence: manifestEvidence(planned, own, zone), extent: chart?.extentOf(chart.ofManifest(own)) };

  const matches = request.withMatches && isData ? (await matchCountsOf(planned, context)).matches : undefined;
  const applied = isData
    ? undefined
    : new Set(
        [...appliedDeletes(planned.plan)].filter((each) => each.manifest.path === file.path).map(({ index }) => index),
      );
  const markOf = (index: number): Mark | undefined => {
    const verdict = VERDICTS[verdicts[index]!];
    if (!isKept(verdicts[index]!)) return verdict === 'partition' || verdict === 'statistics' ? verdict : undefined;
    return applied?.has(index) === false ? 'unused' : matches?.get(manifest.path(index)) === 0 ? 'wasted' : 'read';
  };
  const few = isData ? 1 : 0;
  const marks: [Mark, number][] = [
    ['read', 8 * few],
    ['wasted', 8],
    ['unused', 0],
    ['statistics', 4 * few],
    ['partition', few],
  ];
  const evidenceAt = await entryEvidence(planned, own, zone);
  const boundsAt = chart?.ofEntries.get(own);
  const rows = groupEntries(manifest, { ...request, markOf, marks }).map(({ row, indices }): PrunedRow => {
    const hull = chart && new Hull(chart.compare);
    for (const index of indices) hull?.add(boundsAt?.(index));
    const index = row.kind === 'file' ? indices[0] : undefined;
    const applying = deletes.get(index ?? -1) ?? [];
    return {
      ...row,
      extent: chart?.extentOf(hull?.bounds),
      evidence: index === undefined ? undefined : evidenceAt(index),
      deletes: applying.slice(0, DELETES_SHOWN).map(fileNode),
      moreDeletes: Math.max(0, applying.length - DELETES_SHOWN),
      matches: row.kind === 'file' ? matches?.get(row.file.path) : undefined,
    };
  });
  return { rows, evidence: undefined, extent: undefined };
}
