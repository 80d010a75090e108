import type { ScanSummary } from '../../explorer/sql/query.ts';
import type { ReadyName } from '../../explorer/sql/ready-queries.ts';
import { bytes, count } from '../figures.ts';
import { counted } from './grammar.ts';

const ready: Record<ReadyName, string> = {
  restore: 'The snapshot to restore',
  beforeSchemaChange: 'The last snapshot before a schema change',
  writers: 'Which job wrote each snapshot',
  operations: 'The mix of operations over time',
  filesAdded: 'Files added per snapshot',
  totalSize: 'Total size per snapshot',
  perPartition: 'Files and bytes per partition',
  perSpec: 'Partitions per spec',
  smallManifests: 'Manifests below average size',
  manifestRanges: 'Partition ranges per manifest',
  manifestStorage: 'Storage taken by manifests',
  expiringRefs: 'Refs about to expire',
};

function scan({ outcome, files, totalFiles, columns, totalColumns, bytes: size }: ScanSummary): string {
  const parts = [
    files !== undefined &&
      (totalFiles === undefined ? counted(files, 'file') : `${count(files)} of ${counted(totalFiles, 'file')}`),
    `${count(columns.length)} of ${counted(totalColumns, 'column')}`,
    size !== undefined && outcome !== 'kept' && `${outcome === 'planned' ? '≈ ' : ''}${bytes(size)}`,
  ];
  const all = parts.filter(Boolean).join(', ');
  return {
    planned: `reads ${all}`,
    read: `read ${all}`,
    stopped: `read ${all}, up to the LIMIT`,
    kept: `read nothing again: ${all} were in memory`,
  }[outcome];
}

export const sql = {
  open: 'Open in SQL',
  editor: 'SQL query',
  invitation: 'Ask in SQL',
  about: (zone: string) => `DuckDB, in this tab. Times are in ${zone}.`,
  caveats: {
    utc: (zone: string) =>
      `This query’s times, and any that it gives without an offset, are in UTC and not ${zone}. It uses epoch time, or an hour that the clocks repeat.`,
    changes: (zone: string) =>
      `The clocks of ${zone} change within this data. Times in a repeated hour can sort out of order, and a span across a change is off by it. For those, choose UTC.`,
  },
  placeholder: 'Type a query, or pick a table on the left',
  run: 'Run',
  runSelection: 'Run selection',
  shortcut: 'Ctrl+Enter or ⌘+Enter',
  readyMade: 'Examples',
  ready,
  restoreComment: "Put the time of the bad commit in place of the subquery, as in '2026-01-01 09:00:00+09:00'.",
  waiting: 'This query has not run yet. Read it, then press Run.',
  hello: 'Join any tables, at any snapshots. Only the files and columns that a query needs are read.',
  result: 'Query result',
  noRows: 'The query returned no rows.',
  scans: 'What the query reads',
  scan,
  noScan: 'The query reads no table.',
  joinOnly: (columns: string[]) =>
    `Only the join on ${columns.join(', ')} could skip files of this table, in an engine that filters scans at run time.`,
  wholeQuery: (n: number) => `The query scans ${counted(n, 'table')}`,
  noCondition: 'No condition reaches this table.',
  openPlan: 'Open its plan',
  schema: {
    label: 'Tables',
    search: 'Find a table or column',
    preview: (table: string) => `First rows of ${table}`,
    metadata: 'Metadata of this table',
  },
  stored: {
    label: 'Queries',
    name: 'Name this query',
    save: 'Save',
    saved: 'Saved',
    history: 'History',
    none: 'The queries that you run or save are kept here, in this browser.',
    remove: (name: string) => `Remove ${name}`,
  },
  chart: {
    show: 'Show as',
    kinds: { grid: 'Table', line: 'Line', bar: 'Bar', scatter: 'Scatter', histogram: 'Histogram' },
    axes: { x: 'Across', y: 'Up', by: 'Colour' },
    label: (kind: string, columns: string[]) => `${kind} chart of ${columns.join(', ')}`,
    rows: 'rows',
    noNumber: 'This chart needs a column of numbers.',
    firstRows: (shown: number, total: number) =>
      `Only the first ${count(shown)} of ${counted(total, 'row')} are drawn.`,
    save: (format: string) => `Save ${format}`,
  },
  command: {
    about: 'run a query over a table, a warehouse or a catalog',
    query: "a query in DuckDB's SQL, or - to read it from standard input",
    explain: 'print what it would read of each table, without running it',
    noTrino: 'error: A query is translated only for Spark. Use --sql spark.',
    sparkCatalog: "Spark's name for the catalog that holds the tables",
  },
};
