/** Names what keeps a predicate from skipping more, from the files that its plan keeps. */
import type { Work } from '../../base/work.ts';
import { LONGEST_LIST } from '../expr/evaluator.ts';
import { type Column, columnsOf, type Leaf, type Loss, leavesOf } from '../expr/expression.ts';
import { firstFrom, sortedSet, sqlOrder } from '../expr/order.ts';
import type { Stats } from '../expr/stats.ts';
import type { TableMetadata } from '../spec/metadata.ts';
import type { PartitionSpec } from '../spec/partition.ts';
import { isOrdered } from '../spec/types.ts';
import type { Filter } from '../sql/filter.ts';
import { prunesPartitions, specSql } from './diagnose.ts';
import { entryExplainer } from './explain.ts';
import { keptEntries, type Plan, VERDICTS } from './plan.ts';
import { fileStats } from './stages.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'java-skips': { loss: Loss; files: number };
  }
}

/** `files` counts kept files. */
export type FileDiagnosis =
  | { kind: 'no-statistics' | 'overlap'; column: string; files: number }
  | { kind: 'truncated-bounds'; column: string; files: number; length: number }
  | { kind: 'long-list'; column: string; values: number; limit: number }
  /** `partitioning` is empty for no partitioning. */
  | { kind: 'older-spec'; partitioning: string; current: string; files: number }
  | { kind: 'java-skips'; loss: Loss; files: number };

const DEFAULT_BOUND_LENGTH = 16;
/** Even in a sorted column, each end of a range cuts through a file or two. */
const LEAST_OVERLAP = 5;

function boundLength({ properties }: TableMetadata, column: Column): number {
  const mode =
    properties.get(`write.metadata.metrics.column.${column.name}`) ?? properties.get('write.metadata.metrics.default');
  return /^full$/i.test(mode ?? '')
    ? Infinity
    : Number(/^truncate\((\d+)\)$/i.exec(mode ?? '')?.[1] ?? DEFAULT_BOUND_LENGTH);
}

/** What, if anything, is the matter with one kept file's statistics for these leaves on one column. */
function troubleOf(
  leaves: Leaf[],
  length: number,
): (stats: Stats) => 'no-statistics' | 'truncated-bounds' | 'overlap' | undefined {
  const order = sqlOrder(leaves[0]!.column.type);
  const telling = leaves.filter(({ op }) => !op.startsWith('not-'));
  const values = sortedSet(
    telling.flatMap((leaf) => leaf.values),
    order,
  );
  const needsBounds = leaves.some((leaf) => leaf.values.length > 0);
  return ({ lower, upper, nulls, nans }) => {
    if (!needsBounds) return nulls === 'unknown' ? 'no-statistics' : undefined;
    if (lower === null) return nulls === 'all' || nans === 'all' ? undefined : 'no-statistics';
    const next = firstFrom(values, lower, order);
    if (next === undefined || upper === null) return undefined;
    if (typeof lower === 'string' && leaves[0]!.column.type.kind === 'string' && lower.length >= length) {
      if (Array.from(lower).length === length && next !== lower && (next as string).startsWith(lower))
        return 'truncated-bounds';
    }
    return order(next, upper) <= 0 && order(lower, upper) < 0 ? 'overlap' : undefined;
  };
}

async function diagnoseColumn(plan: Plan, column: Column, leaves: Leaf[], work: Work): Promise<FileDiagnosis[]> {
  const length = boundLength(plan.table.metadata, column);
  const trouble = troubleOf(leaves, length);
  const counts = { kept: 0, 'no-statistics': 0, 'truncated-bounds': 0, overlap: 0 };
  for (const planned of plan.manifests) {
    const { manifest, file } = planned;
    if (!manifest || file.content !== 'data') continue;
    // A file that is partitioned by this very column needs no statistics for it.
    if (manifest.spec.fields.some(({ sourceId, transform }) => sourceId === column.id && transform.kind === 'identity'))
      continue;
    await work.pause();
    let statsAt: ((index: number) => Stats) | undefined;
    for (const index of keptEntries(planned)) {
      statsAt ??= await fileStats(plan.table, manifest, column);
      const kind = trouble(statsAt(index));
      counts.kept++;
      if (kind) counts[kind]++;
    }
  }
  const { name } = column;
  const longest = Math.max(...leaves.map(({ op, values }) => (op === 'in' ? values.length : 0)));
  const found: FileDiagnosis[] = [
    { kind: 'no-statistics', column: name, files: counts['no-statistics'] },
    { kind: 'truncated-bounds', column: name, files: counts['truncated-bounds'], length },
  ];
  if (longest > LONGEST_LIST) found.push({ kind: 'long-list', column: name, values: longest, limit: LONGEST_LIST });
  else if (counts.overlap >= Math.max(LEAST_OVERLAP, counts.kept / 2))
    found.push({ kind: 'overlap', column: name, files: counts.overlap });
  return found;
}

function olderSpecs({ table: { metadata }, manifests }: Plan, { expression, paths }: Filter): FileDiagnosis[] {
  if (!prunesPartitions(expression, metadata.defaultSpec)) return [];
  const used = (spec: PartitionSpec) =>
    specSql(metadata, { ...spec, fields: spec.fields.filter(({ sourceId }) => paths.has(sourceId)) });
  const counts = new Map<PartitionSpec, number>();
  for (const planned of manifests) {
    const spec = planned.file.content === 'data' ? planned.manifest?.spec : undefined;
    if (spec && used(spec) !== used(metadata.defaultSpec))
      counts.set(spec, (counts.get(spec) ?? 0) + [...keptEntries(planned)].length);
  }
  const current = specSql(metadata, metadata.defaultSpec);
  return [...counts].map(([spec, files]) => ({
    kind: 'older-spec',
    partitioning: specSql(metadata, spec),
    current,
    files,
  }));
}

/** The kept data and delete files that Java would skip, by cause. */
export async function lossesOf({ manifests, stages }: Plan): Promise<Map<Loss, number>> {
  const losses = new Map<Loss, number>();
  const lossy = VERDICTS.indexOf('java-skips');
  for (const { manifest, verdicts } of manifests) {
    if (!manifest || !verdicts.includes(lossy)) continue;
    const explain = await entryExplainer(stages, manifest);
    for (const [index, verdict] of verdicts.entries()) {
      const loss = verdict === lossy ? explain(index).findings.find((finding) => finding.loss)?.loss : undefined;
      if (loss) losses.set(loss, (losses.get(loss) ?? 0) + 1);
    }
  }
  return losses;
}

export async function diagnoseFiles(plan: Plan, filter: Filter, work: Work): Promise<FileDiagnosis[]> {
  const found: FileDiagnosis[] = [...(await lossesOf(plan))].map(([loss, files]) => ({
    kind: 'java-skips',
    loss,
    files,
  }));
  found.push(...olderSpecs(plan, filter));
  for (const column of columnsOf(filter.expression).filter(({ type }) => isOrdered(type))) {
    const leaves = leavesOf(filter.expression).filter((leaf) => leaf.column.id === column.id);
    found.push(...(await diagnoseColumn(plan, column, leaves, work)));
  }
  return found.filter((diagnosis) => !('files' in diagnosis) || diagnosis.files > 0);
}
