import type { Count } from '../../base/count.ts';
import { bytes, count, duration } from '../figures.ts';
import { capitalized, counted } from './grammar.ts';

const span = (ms: number) => duration(ms, 'en-US');

export const warehouse = {
  headline: (tables: Count, views: number) =>
    capitalized(counted(tables, 'table')) + (views > 0 ? ` and ${counted(views, 'view')}` : ''),
  totals: (size: number, rows: number, isPartial: boolean) =>
    `${isPartial ? 'at least ' : ''}${bytes(size)} and ${counted(rows, 'stored row')}`,
  tabs: { tables: 'Tables', sizes: 'Sizes', checkup: 'What to do first', namespaces: 'Namespaces' },
  search: 'Search by table or column name',
  listing: 'Looking for more tables…',
  reading: (read: number, total: number) => `Read ${count(read)} of ${count(total)}`,
  readAll: 'Read all',
  unread: 'Sorting, sizes and the search of columns cover only the tables that have been read.',
  failed: (n: number) => `${count(n)} did not open`,
  late: (n: number) => `${count(n)} late`,
  empty: 'No table that you may see is here.',
  columns: {
    name: 'Table',
    rows: 'Stored rows',
    bytes: 'Size',
    files: 'Data files',
    commit: 'Last commit',
    recent: 'Recent commits',
    format: 'Format',
    findings: 'Findings',
  },
  hasColumn: (name: string) => `has ${name}`,
  ago: (ms: number) => (ms < 60_000 ? 'just now' : `${span(ms)} ago`),
  never: 'no commit',
  isLate: 'late',
  recent: (commits: number, most: number) =>
    `The last ${counted(commits, 'commit')}. The largest added or deleted ${counted(most, 'row')}.`,
  noFindings: 'none in its metadata',
  reads: (names: string[]) => (names.length > 0 ? `reads ${names.join(', ')}` : 'reads no table'),
  sources: 'Tables that it reads',
  unverified: 'Not checked, and sized as its writer recorded.',
  sizes: {
    label: 'Tables by size',
    tile: (name: string, size: number, share: string) => `${name}: ${bytes(size)}, ${share}`,
    rest: (n: number) => counted(n, 'other table'),
    none: 'No table that has been read has any file.',
  },
  checkup: {
    run: 'Check all',
    resume: 'Continue',
    about: 'Check all runs Health on every table, and looks for unusual commits among each table’s last ten.',
    storage: 'Check storage too, for missing and orphan files',
    headline: (concerns: number, tables: number, checked: number, total: Count) =>
      `${concerns === 0 ? 'No findings' : `${counted(concerns, 'finding')} in ${counted(tables, 'table')}`}, ` +
      (checked === total
        ? `of ${counted(total, 'table')} checked`
        : `with ${count(checked)} of ${counted(total, 'table')} checked`),
    titles: {
      'cannot-check': 'Could not be checked',
      'load-overdue': 'Late load',
      'unusual-commit': 'Unusual commit',
    },
    overdue: (gapMs: number, usualMs: number) =>
      `The last load was ${span(gapMs)} ago. The usual gap is ${span(usualMs)}.`,
    unusual: (snapshot: string, notes: string[]) => `Snapshot ${snapshot}: ${notes.join(' ')}`,
    advice: {
      'cannot-check': 'Open the table to see the whole error.',
      'load-overdue': 'Look at the job that loads the table.',
      'unusual-commit': 'Diff the commit to see its rows.',
    },
    more: (n: number) => `Show ${count(n)} more`,
    script: 'Script',
    engine: 'Engine',
    save: 'Download the script',
  },
  script: {
    about: (engine: string) => `Statements for ${engine}, the most urgent first. Read them before you run them.`,
    partial: 'Not every table was checked.',
    guessed: 'Some names are guessed from folders. Check them against your catalog.',
    namesakes: 'Commented out: several folders suggest each of these names, so it may be another table’s.',
    held: 'Commented out: these remove history or files for good, change a layout, or are for a damaged table. Decide on each.',
    none: 'There is nothing to run.',
  },
  cli: {
    about: 'list the tables of a warehouse or a catalog, with their sizes and last commits',
    sql: 'for a warehouse: print the statements for this engine as one script',
    needsPlace: 'error: give a location, or a catalog with --catalog',
    needsOption: 'error: that location is a catalog. Give it with --catalog.',
    oneTable: (option: string) => `error: ${option} is for one table, and this is a warehouse`,
    warehouseOnly: 'error: --sql is for a warehouse or a catalog. One table’s findings have their statements.',
  },
};
