import type { Note } from '../../explorer/profile/commits.ts';
import { bytes, count, duration, percent } from '../figures.ts';
import { counted } from './grammar.ts';

function note(found: Note): string {
  const { column } = found;
  switch (found.kind) {
    case 'many-rows':
    case 'few-rows':
      return `It ${found.isDelete ? 'deleted' : 'added'} ${counted(found.rows, 'row')}, where about ${count(found.usual)} are usual.`;
    case 'late':
      return `It came ${duration(found.gapMs, 'en-US')} after the load before. The usual gap is ${duration(found.usualMs, 'en-US')}.`;
    case 'range-jump':
      return {
        above: `${column} reaches ${found.value}. In recent ordinary commits it did not pass ${found.usual}.`,
        below: `${column} falls to ${found.value}. In recent ordinary commits it did not go below ${found.usual}.`,
        short: `${column} reaches only ${found.value}. In each recent ordinary commit it reached ${found.usual} or more.`,
      }[found.side];
    case 'null-surge':
      return `${column} is null in ${percent(found.share)} of the rows written, where ${percent(found.usual)} is usual.`;
    case 'constant':
      return `${column} has only the value ${found.value}, where it usually varies.`;
    case 'schema-change': {
      const lists = [
        ['added', found.added],
        ['dropped', found.dropped],
        ['changed', found.changed],
      ] as const;
      return `The schema changed: ${lists.flatMap(([verb, names]) => (names.length > 0 ? `${verb} ${names.slice(0, 8).join(', ')}${names.length > 8 ? ', …' : ''}` : [])).join('; ')}.`;
    }
    case 'new-writer':
      return `It was written by ${found.engine}, which wrote no earlier load that the table keeps.`;
  }
}

export const profile = {
  note,
  kinds: {
    'many-rows': 'many rows',
    'few-rows': 'few rows',
    late: 'late',
    'range-jump': 'range',
    'null-surge': 'nulls',
    constant: 'constant',
    'schema-change': 'schema',
    'new-writer': 'new writer',
  } satisfies Record<Note['kind'], string>,
  tabs: { columns: 'Columns', details: 'Layout and properties' },
  usually: (ms: number) => `usually every ${duration(ms, 'en-US')}`,
  unusual: 'Unusual commits',
  seeChanges: 'See what it changed',
  shallow: (read: number) => `Columns were checked in the newest ${counted(read, 'commit')}.`,
  search: 'Find a column',
  headers: {
    column: 'Column',
    type: 'Type',
    nulls: 'Nulls',
    range: 'Range',
    picture: 'Distribution',
    distinct: 'Distinct',
    size: 'Size',
  },
  noStatistics: 'no statistics',
  noValue: 'no value',
  lengths: (range: string) => `lengths ${range}`,
  fold: (name: string) => `Fields of ${name}`,
  sampled: (files: number) => `≈ is from the manifests, or from a sample of ${counted(files, 'file')}`,
  exact: (rows: number) => `Exact, over ${counted(rows, 'live row')}`,
  readAll: (size: number) => `Read all · ${bytes(size)}`,
  column: 'Column',
  unknownColumn: (name: string) => `There is no column “${name}” at this snapshot.`,
  written: 'What each commit wrote',
  measures: { range: 'Range', nulls: 'Nulls', sum: 'Sum' },
  readSums: (size: number) => `Read the sums · ≈ ${bytes(size)}`,
  values: 'Values',
  dragBins: 'Drag to see those rows',
  logarithmic: 'logarithmic',
  commonest: 'Commonest values',
  paths: 'Paths and types',
  figures: { sum: 'Sum', mean: 'Mean', median: 'Median', distinct: 'Distinct', nulls: 'Nulls', id: 'Field id' },
  versions: 'Names and types',
  command: {
    columns: "print each column's nulls, range and size",
    scan: 'read the live rows, for exact figures, distinct counts, sums and the commonest values',
    commits: 'print the commits, and what is unusual in each',
    neverCritical: 'No unusual commit is critical, so this gate cannot fail. Use --fail-on warning.',
    failOn: 'exit with 1 if the latest load is unusual with this severity or worse',
  },
};
