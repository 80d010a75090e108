/** What `rewrite_data_files` would do with its default options. */
import type { Work } from '../../../base/work.ts';
import type { Plan } from '../../scan/plan.ts';
import { displayPartition } from '../../spec/partition.ts';
import { DELETE_RATIO, type DeleteFacts } from './delete-checks.ts';
import { EXAMPLES, type Finding, type Subject, targetFileSize } from './finding.ts';
import { sparkCall, trinoExecute } from './statements.ts';
import { eachDataFile, partitionAt } from './survey.ts';

const MIN_INPUT_FILES = 5;
const MAX_GROUP_BYTES = 100 * 2 ** 30;

/** Why a group is rewritten, and then why one is left. */
const PICKED = ['enough-files', 'enough-bytes', 'too-large', 'many-deleted'] as const;
export type Reason = (typeof PICKED)[number] | 'too-few' | 'lone-file' | 'right-size';

/** The files of one partition that would be rewritten together. */
export interface Group {
  /** Empty for an unpartitioned table; undefined for the files of older specs, which are grouped as one. */
  partition: string | undefined;
  /** Those of the wrong size or with too many deleted rows; in a `right-size` group, all. */
  files: number;
  bytes: number;
  smallFiles: number;
  picked: boolean;
  reason: Reason;
}

export interface Compaction {
  sizes: { min: number; target: number; max: number };
  /** Picked groups first, then by their number of small files. */
  groups: Group[];
}

type Bin = Pick<Group, 'files' | 'bytes' | 'smallFiles'> & { manyDeleted: boolean };
const emptyBin = (): Bin => ({ files: 0, bytes: 0, smallFiles: 0, manyDeleted: false });

export async function compactionOf(plan: Plan, facts: DeleteFacts, work: Work): Promise<Compaction> {
  const { defaultSpec } = plan.table.metadata;
  const target = targetFileSize(plan.table).value;
  const sizes = { min: Math.floor(target * 0.75), target, max: Math.floor(target * 1.8) };
  const partitions = new Map<string, { partition: string | undefined; bins: Bin[]; others: Bin }>();

  await eachDataFile(plan, work, (manifest, index, deletes) => {
    const { key, values } = partitionAt(manifest, index);
    const isCurrent = manifest.spec.specId === defaultSpec.specId;
    // Spark files those of other specs under the current spec's partition of all nulls.
    const groupKey = isCurrent && values.some((value) => value !== null) ? key : '';
    if (!partitions.has(groupKey))
      partitions.set(groupKey, { partition: displayPartition(manifest.spec, values), bins: [], others: emptyBin() });
    const entry = partitions.get(groupKey)!;
    if (!isCurrent) entry.partition = undefined;

    const size = manifest.entries.fileSizes[index]!;
    const manyDeleted = facts.deletedShare(manifest.entries.recordCounts[index]!, deletes) >= DELETE_RATIO;
    const isCandidate = size < sizes.min || size > sizes.max || manyDeleted;
    if (isCandidate && (entry.bins.at(-1)?.bytes ?? Number.POSITIVE_INFINITY) + size > MAX_GROUP_BYTES)
      entry.bins.push(emptyBin());
    const bin = isCandidate ? entry.bins.at(-1)! : entry.others;
    bin.files++;
    bin.bytes += size;
    bin.smallFiles += Number(size < sizes.min);
    bin.manyDeleted ||= manyDeleted;
  });

  const reasonFor = ({ files, bytes, manyDeleted }: Bin): Reason => {
    if (files >= MIN_INPUT_FILES) return 'enough-files';
    if (files > 1 && bytes > target) return 'enough-bytes';
    if (bytes > sizes.max) return 'too-large';
    return manyDeleted ? 'many-deleted' : files > 1 ? 'too-few' : 'lone-file';
  };
  const groups = [...partitions.values()].flatMap(({ partition, bins, others }) =>
    (bins.length > 0 ? bins : [others]).map((bin): Group => {
      const reason = bin === others ? 'right-size' : reasonFor(bin);
      const { files, bytes, smallFiles } = bin;
      return { partition, files, bytes, smallFiles, reason, picked: PICKED.some((one) => one === reason) };
    }),
  );
  return { sizes, groups: groups.sort((a, b) => Number(b.picked) - Number(a.picked) || b.smallFiles - a.smallFiles) };
}

export function smallFiles(subject: Subject, { sizes, groups }: Compaction, total: number): Finding[] {
  const merged = groups.filter(({ picked, smallFiles: small }) => picked && small > 1);
  const count = merged.reduce((sum, group) => sum + group.smallFiles, 0);
  if (count === 0) return [];
  return [
    {
      rule: 'small-files',
      severity: 'warning',
      figure: Math.round(merged.reduce((sum, g) => sum + g.bytes, 0) / merged.reduce((sum, g) => sum + g.files, 0)),
      threshold: { ...targetFileSize(subject.table), value: sizes.min },
      count,
      total,
      examples: merged.flatMap(({ partition }) => partition || []).slice(0, EXAMPLES),
      evidence: { table: 'data_files', where: `file_size_in_bytes < ${sizes.min}`, sort: 'file_size_in_bytes' },
      fix: {
        spark: [sparkCall(subject, 'rewrite_data_files')],
        trino: [trinoExecute(subject, 'optimize', { file_size_threshold: `'${sizes.min}B'` })],
      },
    },
  ];
}
