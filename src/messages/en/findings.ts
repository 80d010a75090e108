import type { Finding, Rule } from '../../iceberg/inspect/health/finding.ts';
import { bytes, count } from '../figures.ts';
import { counted } from './grammar.ts';

/** A finding's figure and threshold in their unit, and what they measure. */
interface Measure {
  what: string;
  figure: string;
  threshold: string;
}

interface RuleWords {
  title: string;
  message(finding: Finding): string;
  measure(finding: Finding): Measure;
  advice: string;
}

const percent = (share: number): string => `${Math.round(share * 100)}%`;

function duration(ms: number): string {
  const units = [
    [86_400_000, 'day'],
    [3_600_000, 'hour'],
    [60_000, 'minute'],
  ] as const;
  const [size, name] = units.find(([unit]) => ms >= unit) ?? [1000, 'second'];
  return counted(Math.round((ms / size) * 10) / 10, name);
}

const measured =
  (what: string, format: (value: number) => string) =>
  ({ figure, threshold }: Finding): Measure => ({ what, figure: format(figure), threshold: format(threshold.value) });

const share = ({ count: n, total }: Finding, noun: string): string => `${count(n)} of ${counted(total, noun)}`;
const verb = ({ count: n }: Finding, one: string, many: string): string => (n === 1 ? one : many);

const rules: Record<Rule, RuleWords> = {
  'missing-files': {
    title: 'Missing files',
    message: (f) =>
      `The current snapshot needs ${counted(f.count, 'file')} that storage does not have. ${
        f.subject ? `The newest whole snapshot is ${f.subject}.` : 'None of its ancestors is whole.'
      }`,
    measure: measured('missing', count),
    advice: 'Restore the files from a backup if you can. Rolling back to a whole snapshot discards every later commit.',
  },
  'false-statistics': {
    title: 'False statistics',
    message: (f) =>
      (f.severity === 'critical'
        ? `The statistics of ${counted(f.count, 'file')} are false. An engine that prunes by them loses rows under ${f.subject}.`
        : `The statistics of ${counted(f.count, 'file')} may be false. An engine could lose rows under ${f.subject}.`) +
      (f.writer ? ' Delta Lake’s UniForm wrote this table, and is known to cut timestamp bounds to milliseconds.' : ''),
    measure: measured('affected', count),
    advice:
      'Mend or upgrade the writer, then have those files written again. Until then, filtered queries can be wrong.',
  },
  'broken-history': {
    title: 'Broken history',
    message: (f) =>
      `${share(f, 'snapshot')} cannot be read, for want of ${counted(f.figure, 'file')}.` +
      (f.writer
        ? ' Trino records such a snapshot when it refreshes a materialized view. Nothing was lost, and the view reads well.'
        : ''),
    measure: measured('missing', count),
    advice:
      'Restore the files if they were lost, or expire those snapshots. A branch or tag on one of them must be dropped first.',
  },
  'piled-deletes': {
    title: 'Deletes piling up',
    message: (f) => `${share(f, 'data file')} ${verb(f, 'carries', 'carry')} deletes that every read must apply again.`,
    measure: (f) =>
      f.subject === 'deletes'
        ? measured('delete files on one data file', count)(f)
        : measured(f.subject === 'rows' ? 'of one file’s rows deleted' : 'of data files have deletes', percent)(f),
    advice: 'Rewrite those data files with their deletes applied.',
  },
  'small-files': {
    title: 'Small files',
    message: (f) => `${share(f, 'data file')} are small, and would be merged by a compaction.`,
    measure: measured('average size', bytes),
    advice: 'Compact them. Every file costs a request and a manifest entry, however little it holds.',
  },
  'fine-partitions': {
    title: 'Over-fine partitions',
    message: (f) => `${share(f, 'partition')} hold too little ever to fill a file.`,
    measure: measured('median partition', bytes),
    advice: 'Partition more coarsely, then rewrite. Compaction alone never merges across partitions.',
  },
  'skewed-partitions': {
    title: 'Skewed partitions',
    message: (f) =>
      `${share(f, 'partition')} ${verb(f, 'holds', 'hold')} far more than the rest. The largest is ${f.subject}.`,
    measure: measured('the median partition', (ratio) => `${count(Math.round(ratio))}×`),
    advice:
      'Add a partition field that divides the large ones, such as a bucket of a column that queries filter on, then rewrite them.',
  },
  'unsorted-files': {
    title: 'Sort order not followed',
    message: (f) =>
      `The table sorts by ${f.subject}, but ${share(f, 'data file')} overlap another in their partition, so filters on it skip little.`,
    measure: measured('of files overlap', percent),
    advice: 'Rewrite the files in the table’s sort order.',
  },
  'large-metadata': {
    title: 'Swollen metadata file',
    message: (f) =>
      `Every reader parses ${bytes(f.figure)} of metadata, of which “${f.subject}” takes ${bytes(f.count)}.`,
    measure: measured('of JSON', bytes),
    advice: 'Keep fewer snapshots, schemas and properties. Expired snapshots cannot be brought back.',
  },
  'small-manifests': {
    title: 'Small manifests',
    message: (f) => `${share(f, 'manifest')} are under a quarter of their target size, and planning fetches each one.`,
    measure: measured('small manifests', count),
    advice: 'Merge the manifests. No data file is rewritten.',
  },
  'overlapping-manifests': {
    title: 'Overlapping manifests',
    message: (f) => `${share(f, 'manifest')} overlap another on ${f.subject}, so planning can skip few of them.`,
    measure: measured('of manifests overlap', percent),
    advice: 'Regroup the manifests by partition. No data file is rewritten.',
  },
  'dangling-deletes': {
    title: 'Dangling deletes',
    message: (f) => `${share(f, 'delete file')} ${verb(f, 'applies', 'apply')} to no live data file.`,
    measure: measured('dangling', count),
    advice:
      'Drop them. Position delete files go cheaply, but the other kinds go only when the data files are rewritten.',
  },
  'missing-statistics': {
    title: 'Columns without statistics',
    message: (f) =>
      `${share(f, 'column')} ${verb(f, 'lacks', 'lack')} bounds in data files, which a filter then cannot skip: ${f.examples.slice(0, 5).join(', ')}${f.count > 5 ? ', …' : '.'}` +
      (f.writer
        ? ' Their statistics are on, but the writer left them out, as Trino does for a column that holds NaN.'
        : ''),
    measure: measured('of files lack bounds', percent),
    advice: 'If queries filter on them, have the files written again with statistics. Otherwise leave them.',
  },
  'old-snapshots': {
    title: 'Old snapshots',
    message: (f) => `${share(f, 'snapshot')} ${verb(f, 'is', 'are')} past the table’s retention.`,
    measure: measured('age of the oldest', duration),
    advice: 'Expire them to free their files. Time travel to them ends for good, so look at the expiry preview first.',
  },
  'old-refs': {
    title: 'Old branches and tags',
    message: (f) =>
      `${counted(f.count, 'ref')} ${verb(f, 'keeps an old snapshot', 'keep old snapshots')} from expiring. The oldest is ${f.subject}.`,
    measure: measured('age of its snapshot', duration),
    advice: 'Drop those that are no longer needed. Give the others a retention of their own.',
  },
  'orphan-files': {
    title: 'Orphan candidates',
    message: (f) =>
      `Nothing refers to ${share(f, 'stored file')}. These are only candidates, since a write may be under way.`,
    measure: measured('unreferenced', bytes),
    advice:
      'Make sure that no other table shares this folder, then remove them. The statements spare recent files: 3 days in Spark, 7 in Trino. Leave prefix_listing out before Iceberg 1.10.',
  },
};

export const findings = {
  rules,
  severities: { critical: 'Critical', warning: 'Warning', info: 'Info' },
  comparison: ({ what, figure, threshold }: Measure) => `${figure} ${what}; threshold ${threshold}`,
};
