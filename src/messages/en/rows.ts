import type { Count } from '../../base/count.ts';
import { count } from '../figures.ts';
import { capitalized, counted } from './grammar.ts';

export const rows = {
  label: 'Rows',
  headline: (n: Count) => capitalized(counted(n, 'row')),
  headlineUnreadable: 'These rows cannot be read',
  detail: (files: number, zone: string) => `from ${counted(files, 'data file')}, after deletes · times in ${zone}`,
  searched: (done: number, files: number) => `${count(done)} of ${counted(files, 'file')} searched so far`,
  countAll: 'Count all',
  columns: 'Columns',
  allColumns: 'Show all',
  header: {
    ascending: 'Sort ascending',
    descending: 'Sort descending',
    unsorted: 'Do not sort',
    pin: 'Pin',
    unpin: 'Unpin',
    left: 'Move left',
    right: 'Move right',
    hide: 'Hide',
    profile: 'Show its profile',
  },
  cell: {
    only: 'Only this value',
    without: 'Without this value',
    copy: 'Copy cells',
    tooMany: (most: number) => `At most ${count(most)} rows can be copied. Export has no limit.`,
  },
  noRows: 'The table has no rows at this snapshot.',
  noMatch: 'No row matches the predicate.',
  unreadable: (files: number) => `This result is partial: ${counted(files, 'file')} could not be read.`,
};
