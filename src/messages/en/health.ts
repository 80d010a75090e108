import type { Reason } from '../../iceberg/inspect/health/compaction.ts';
import type { Footers } from '../../iceberg/inspect/health/false-statistics.ts';
import type { Severity } from '../../iceberg/inspect/health/finding.ts';
import type { FileKind } from '../../iceberg/inspect/health/inventory.ts';
import { bytes, count } from '../figures.ts';
import { counted } from './grammar.ts';

const reasons: Record<Reason, string> = {
  'enough-files': '5 or more files to merge',
  'enough-bytes': 'Together they pass the target size',
  'too-large': 'Too large, so it is split',
  'many-deleted': '30% or more of a file is deleted',
  'too-few': 'Fewer than 5 files, under the target size',
  'lone-file': 'One file, with nothing to merge into',
  'right-size': 'Every file is near the target size',
};

const kinds: Record<FileKind, (n: number) => string> = {
  data: (n) => counted(n, 'data file'),
  'position-deletes': (n) => counted(n, 'position delete file'),
  'equality-deletes': (n) => counted(n, 'equality delete file'),
  manifest: (n) => counted(n, 'manifest'),
  'manifest-list': (n) => counted(n, 'manifest list'),
  statistics: (n) => counted(n, 'statistics file'),
};

export const health = {
  headline: (n: number) => (n === 0 ? 'No findings' : counted(n, 'finding')),
  tally: ({ critical, warning, info }: Record<Severity, number>) =>
    [
      critical && `${count(critical)} critical`,
      warning && counted(warning, 'warning'),
      info && `${count(info)} for information`,
    ]
      .filter(Boolean)
      .join(' · '),
  clean: 'from the checks that have run',
  notCurrent: 'Files and manifests are those of the chosen snapshot. The statements act on the table as it is now.',
  checks: {
    metadata: 'Metadata',
    files: 'Files',
    storage: 'Storage',
    run: { files: 'Check files', storage: 'Check storage' },
    running: 'Checking…',
    failed: 'Could not finish',
    done: {
      metadata: 'Snapshots, refs and manifests checked',
      files: 'Sizes, deletes and statistics checked',
      storage: 'Compared with every snapshot',
    },
    cost: {
      files: (manifests: number, size: number) => `Reads ${counted(manifests, 'manifest')}, ${bytes(size)}`,
      storage: 'Lists every file',
    },
  },
  footers: {
    sampled: ({ read, total }: Omit<Footers, 'unreadable'>) =>
      `Statistics were held against the footers of ${count(read)} of ${counted(total, 'Parquet file')}.`,
    cost: (files: number) => `All of them take a request each, and up to about ${bytes(files * 2 ** 16)}.`,
    run: 'Check every footer',
  },
  finding: {
    list: 'Findings',
    threshold: (value: string) => `threshold ${value}`,
    fromProperty: (name: string) => `The threshold follows this table’s ${name}.`,
    fromDefault: (name: string) => `The threshold is a default, since the table does not set ${name}.`,
    evidence: (table: string) => `See the evidence in ${table}`,
  },
  sizes: {
    title: 'File sizes',
    describe: (files: number) => `A histogram of the sizes of ${counted(files, 'data file')}`,
    bar: (files: number, from: number, to: number) => `${counted(files, 'file')} of ${bytes(from)} to ${bytes(to)}`,
    target: (size: number) => `target ${bytes(size)}`,
    summary: (files: number, size: number) => `${counted(files, 'file')}, ${bytes(size)}`,
  },
  partitions: {
    title: 'Partitions by size',
    summary: (n: number) => counted(n, 'partition'),
    whole: 'the whole table',
    rest: (n: number) => `${count(n)} more`,
    tile: (label: string, files: number, size: number) => `${label}: ${counted(files, 'file')}, ${bytes(size)}`,
  },
  compaction: {
    title: 'What rewrite_data_files would do',
    summary: (picked: number, groups: number, files: number, size: number) =>
      picked === 0
        ? `Leaves all ${counted(groups, 'group')} as they are`
        : `Rewrites ${count(picked)} of ${counted(groups, 'group')}: ${counted(files, 'file')}, ${bytes(size)}`,
    columns: { partition: 'Partition', files: 'Files', bytes: 'Size', verdict: 'Verdict', reason: 'Why' },
    olderSpecs: 'files of older specs',
    picked: 'rewritten',
    left: 'left',
    reasons,
  },
  history: {
    title: 'Storage and expiry',
    cost: (snapshots: number) => `Reads the manifests of ${counted(snapshots, 'snapshot')}.`,
    run: 'Read the history',
  },
  usage: {
    title: 'Storage',
    parts: { live: 'Live', history: 'Held by history', refs: 'Held by refs', metadata: 'Metadata' },
  },
  expiry: {
    title: 'Expiry preview',
    days: 'Days to keep',
    keep: 'Snapshots to keep, at least',
    frees: (snapshots: number, all: number) => `freed by expiring ${count(snapshots)} of ${counted(all, 'snapshot')}`,
    nothing: 'This retention expires nothing.',
    deleted: 'Deleted',
    kinds,
    lost: 'No longer possible',
    travel: (from: string, was: string) => `Time travel to before ${from}. It now reaches back to ${was}.`,
    refs: (names: string[]) => `Reading ${names.join(', ')}, which would be dropped.`,
    snapshots: 'Reading, rolling back to, or streaming changes from:',
  },
  command: {
    about: 'print what maintenance a table or a warehouse needs, worst first',
    depth: "how far to look: the metadata file and one list, the snapshot's manifests too, or all of storage too",
    allFooters: "hold every data file's statistics against its footer, not only a sample's",
    failOn: 'exit with 1 if a finding is this severe or worse',
  },
};
