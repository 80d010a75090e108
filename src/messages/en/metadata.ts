import type { MetaName } from '../../iceberg/inspect/meta/names.ts';
import { count } from '../figures.ts';
import { counted } from './grammar.ts';

const purposes: Record<MetaName, string> = {
  history: 'When each snapshot became current, and whether it was rolled back.',
  snapshots: 'Every snapshot that is kept, with its operation and summary.',
  metadata_log_entries: 'The recent metadata files, and the snapshot current in each.',
  refs: 'Branches and tags, with their retention.',
  manifests: 'This snapshot’s manifests, with their partition ranges.',
  files: 'The live data and delete files, with their statistics.',
  data_files: 'The live data files, with their statistics.',
  delete_files: 'The live delete files and deletion vectors.',
  entries: 'Every manifest entry. Status 0 is existing, 1 added, 2 deleted.',
  partitions: 'Rows, files and bytes by partition, before deletes.',
  position_deletes: 'Each position that a delete file or vector removes.',
  all_manifests: 'Each manifest, once for every snapshot that lists it.',
  all_files: 'The files of any snapshot, once for each manifest that has them.',
  all_data_files: 'The data files of any snapshot. One file may appear several times.',
  all_delete_files: 'The delete files of any snapshot. One file may appear several times.',
  all_entries: 'The entries of every manifest: who added and removed each file.',
};

export const metadata = {
  tables: 'Metadata tables',
  groups: { log: 'Metadata file', snapshot: 'This snapshot', all: 'All snapshots' },
  purposes,
  headline: (rows: number, name: string) => `${counted(rows, 'row')} in ${name}`,
  noRows: 'This table has no rows here.',
  noMatch: 'No row matches the predicate.',
  trimmed: 'Statistics are hidden, because they are slow to show for so many files. Choose them under Columns.',
  sortBy: (column: string) => `Sort by ${column}`,
  columns: 'Columns',
  someColumns: (shown: number, all: number) => `${count(shown)} of ${count(all)} columns`,
  allColumns: 'Show all',
  showInTree: 'Show in the tree',
  elsewhere: {
    absent: 'It has no such table.',
    note: 'Trino and Dremio name some columns differently, so their queries show the whole table as it is now.',
  },
  command: {
    about: "print one of Spark's metadata tables",
    name: 'the metadata table',
    where: "a SQL predicate on the metadata table's columns",
    sort: 'a column to sort by, descending if written as -column',
    columns: 'the columns to print',
  },
};
