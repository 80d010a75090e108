import type { Mark } from '../../explorer/prune/branch.ts';
import type { Evidence } from '../../explorer/prune/evidence.ts';
import type { LayoutChoices, LayoutTrial } from '../../explorer/prune/layout-trial.ts';
import type { RangeBar, Ranges } from '../../explorer/prune/ranges.ts';
import type { Example } from '../../explorer/prune/suggestions.ts';
import type { PrunedManifest } from '../../explorer/prune/summary.ts';
import type { Amount } from '../../iceberg/scan/funnel.ts';
import { bytes, count } from '../figures.ts';
import { counted } from './grammar.ts';

const stage = (name: string, meaning: string) => ({ name, meaning });
const rowsAndBytes = ({ rows, bytes: size }: Pick<Amount, 'rows' | 'bytes'>) =>
  `${counted(rows, 'row')} · ${bytes(size)}`;

export const predicate = {
  label: 'WHERE',
  placeholder: 'Type a predicate, or paste a SELECT',
  examples: 'Examples',
  exampleKinds: {
    partition: 'One partition',
    statistics: 'By column statistics',
    both: 'Partition, then statistics',
    function: 'A cast that stops pruning',
    or: 'An OR that defeats the partition',
    prefix: 'A prefix',
    null: 'Null counts',
    lineage: 'Rows that this commit wrote',
  } satisfies Record<Example['kind'], string>,
  use: (replacement: string) => `Use ${replacement}`,
  partitionValue: 'partition',
  unprunable: 'Iceberg cannot prune with this',
  zone: (zone: string) => `Times without an offset are in ${zone}`,
};

export const prune = {
  command: {
    about: 'print the data files that a predicate reads',
    summary: 'say how much is read, and what would make it less, in place of the files',
    explain: 'add what is skipped, with the stage and the reason',
  },
  headline: (kept: number, total: number) => `Reads ${count(kept)} of ${counted(total, 'file')}`,
  bytesRead: (read: number, total: number | undefined) =>
    total === undefined ? bytes(read) : `${bytes(read)} of ${bytes(total)}`,
  withDeletes: ({ files }: Amount) => `with ${counted(files, 'delete file')}`,
  partial: (manifests: number) => `This plan is partial: ${counted(manifests, 'manifest')} could not be read.`,
  readAs: 'Read as',
  partitionedBy: (partitioning: string) => (partitioning ? `Partitioned by ${partitioning}` : 'Not partitioned'),
  onPartitions: 'On partitions',
  bySpec: (partitioning: string) => partitioning || 'unpartitioned',
  noProjection: 'says nothing',
  moreSpecs: (specs: number) => `all ${count(specs)} specs`,

  stages: {
    manifests: stage(
      'Manifest ranges',
      'The manifest list gives each manifest’s range of partitions. A manifest outside the predicate is never opened.',
    ),
    partitions: stage(
      'Partition values',
      'The predicate is put through the partition transforms, and compared with each file’s partition.',
    ),
    statistics: stage(
      'Column statistics',
      'Each file’s least and greatest values and its null counts are compared with the predicate.',
    ),
    groups: stage('Row groups', 'A Parquet footer has the same statistics for each group of rows within the file.'),
    matches: stage('Rows that match', 'What the scan is for. A file that is read and holds no match was read in vain.'),
  },
  ofManifests: (total: number) => `of ${counted(total, 'manifest')}`,
  ofFiles: (total: number) => `of ${counted(total, 'file')}`,
  ofGroups: (total: number) => `of ${counted(total, 'group')}`,
  ofRows: (total: number) => `of ${counted(total, 'row')}`,
  left: rowsAndBytes,
  readFooters: (files: number) => `Read ${counted(files, 'footer')}`,
  countRows: 'Count all',
  countCost: (size: number) => `reads ${bytes(size)}`,
  countCostAtMost: (size: number) => `reads up to ${bytes(size)}`,
  wasted: ({ files, bytes: size }: Amount) =>
    files === 0 ? 'every file has a match' : `${counted(files, 'file')} in vain · ${bytes(size)}`,
  stageFailed: 'Could not be read',

  pictures: { label: 'Picture', tree: 'Tree', ranges: 'All ranges' },
  treeLabel: 'What the scan reads and skips',
  minMax: 'min – max of',
  column: 'Column to draw',
  zoom: 'Zoom to files read',
  manifest: ({ content, liveFiles, isOpened, kept }: PrunedManifest) => {
    const held = liveFiles === undefined ? content : counted(liveFiles, content === 'data' ? 'file' : 'delete');
    return `${held} · ${isOpened ? `${count(kept)} kept` : 'never opened'}`;
  },
  mark: (mark: Mark, evidence: Evidence | undefined) =>
    ({
      read: 'read',
      wasted: 'no match',
      unused: 'not needed',
      partition: 'partition',
      statistics: evidence?.facts[0] ? `stats: ${evidence.facts[0].column}` : 'stats',
    })[mark],
  matches: (rows: number) => counted(rows, 'match', 'matches'),
  javaSkips: 'Java skips',
  noStatistics: 'no stats',
  deleteLine: (kind: string, records: number) => `↳ ${kind} · ${counted(records, 'row')}`,
  moreDeletes: (files: number) => `↳ and ${counted(files, 'more delete file')}`,

  ranges: {
    label: (column: string) => `The range of ${column} in each file`,
    overlap: ({ files, overlap }: Ranges) => `${Math.round((100 * overlap) / Math.max(1, files - 1))}% overlap`,
    detail: ({ files, overlap, bars, withoutBounds }: Ranges) =>
      [
        `On average, a file’s range meets those of ${count(Math.round(overlap * 10) / 10)} others, among ${counted(files, 'file')}.`,
        bars.length < files ? `Each bar covers about ${counted(Math.round(files / bars.length), 'file')}.` : '',
        withoutBounds > 0 ? `Left out for want of bounds: ${counted(withoutBounds, 'file')}.` : '',
      ].join(' '),
    bar: ({ files, filesRead, path }: RangeBar) =>
      files === 1 ? path : `${count(filesRead)} of ${counted(files, 'file')} read`,
    none: 'No file has bounds for this column.',
    legend: { read: 'read', skipped: 'skipped', predicate: 'predicate' },
  },

  exportExplained: 'JSON Lines, with reasons',
  layout: {
    open: 'Try another layout',
    presets: 'Start from',
    preset: { current: 'Today’s', sorted: 'Sorted for this query', none: 'No partitioning', hive: 'Hive-style' },
    partitionBy: 'Partition by',
    sortBy: 'Sort by',
    fileSize: 'Target file size',
    size: (size: number) => (size < 2 ** 20 ? `${count(size / 2 ** 10)} KiB` : `${count(size / 2 ** 20)} MiB`),
    add: 'Add',
    remove: (name: string) => `Remove ${name}`,
    transform: (name: string) => `Transform of ${name}`,
    width: (name: string) => `Width for ${name}`,
    hive: 'A Hive table has no file statistics, and its partition is a column of its own. It prunes only when the predicate names that column.',
    start: 'Lay the rows out',
    cost: ({ files, rows }: LayoutChoices['limits']) =>
      `This reads the columns concerned from up to ${counted(files, 'file')}, and keeps about ${counted(rows, 'row')} at most. Nothing is written.`,
    estimate: 'Estimate',
    basis: ({ isWhole, rows, files }: LayoutTrial['sample']) =>
      isWhole
        ? `From all ${counted(rows, 'row')}, laid out again in memory.`
        : `From a sample of ${counted(rows, 'row')} in ${counted(files, 'file')}. Partitions that the sample misses are not counted.`,
    columns: { what: 'Reads', before: 'Today', after: 'With this layout' },
    wholeTable: 'The whole table',
    partitions: (n: number) => counted(n, 'partition'),
    amount: ({ files, bytes: size }: Amount) => `${counted(files, 'file')} · ${bytes(size)}`,
    naming: ({ files, bytes: size }: Amount) =>
      `${counted(files, 'file')} · ${bytes(size)} if it also names the partition column`,
    tiny: (files: number, meanBytes: number) =>
      `This makes ${counted(files, 'tiny file')} of about ${bytes(meanBytes)}. Opening them would cost more than reading them.`,
    statements: 'In Spark SQL, with your catalog’s name',
  },
};
