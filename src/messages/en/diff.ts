import { type Count, foundOf } from '../../base/count.ts';
import type { PairingInfo } from '../../explorer/diff/outline.ts';
import type { DiffSummary } from '../../explorer/diff/summary.ts';
import type { SnapshotInfo } from '../../explorer/table/snapshots.ts';
import type { DiffCost } from '../../iceberg/diff/plan.ts';
import type { StructureChange } from '../../iceberg/diff/structure.ts';
import { bytes, count, dateTime } from '../figures.ts';
import { agreeing, capitalized, counted } from './grammar.ts';
import { happened } from './happened.ts';
import { review } from './review.ts';

const headline = (n: Count) => `${capitalized(counted(n, 'row'))} changed`;

const GAPS = {
  'no-lineage': 'these snapshots have no row lineage',
  upgrade: 'one side is older than the upgrade to v3, and has no row ids',
  'separate-ids': 'the two sides were given their row ids separately, after the upgrade to v3',
  renumbered: 'a commit between the two sides gave rows new ids',
  'two-tables': 'row ids mean nothing across tables',
  'no-key': 'no columns proved to be a key',
};

function why({ by, reason, key }: PairingInfo): string {
  if (reason === 'lineage') return 'Rows are paired by _row_id, which a row keeps when it is updated or moved.';
  if (reason === 'proposed')
    return `Rows are paired by ${key.join(', ')}, which was proposed because it tells them apart. Name a key if that is not it.`;
  const cause = reason === 'chosen' ? 'as you chose' : `because ${GAPS[reason]}`;
  if (by === 'rows') return `Whole rows are compared, ${cause}. An update shows as a delete and an insert.`;
  return `Rows are paired by the ${by === 'key' ? 'key' : 'identifier fields'} (${key.join(', ')}), ${cause}.`;
}

function structureChange({ kind, column, before, after, as }: StructureChange): string {
  const [was, now] = [before || 'none', after || 'none'];
  return {
    added: `Column ${column} (${after}) was added.`,
    dropped: `Column ${column} (${before}) was dropped.`,
    renamed: `Column ${before} was renamed to ${after}.`,
    type: `Column ${column} changed from ${before} to ${after}.`,
    required: `Column ${column} became required.`,
    optional: `Column ${column} became optional.`,
    default: `The default of ${column} changed from ${was} to ${now}.`,
    doc: `The comment on ${column} changed from “${before}” to “${after}”.`,
    order: `The order of the columns changed to ${after}.`,
    identifier: `The identifier fields changed from ${was} to ${now}.`,
    'partition-spec': `The partition spec changed from ${was} to ${now}.`,
    'sort-order': `The sort order changed from ${was} to ${now}.`,
    'one-sided': `Only the ${before ? 'old' : 'new'} table has ${column} (${before || after}), so it is not compared.`,
    cast: `Column ${column} is ${before} in the old table and ${after} in the new, and is compared as ${as}${as?.includes('tz') && !(before.includes('tz') && after.includes('tz')) ? ', in UTC' : ''}.`,
    incomparable: `Column ${column} is ${before} in the old table and ${after} in the new, so it is not compared.`,
  }[kind];
}

const side = (snapshot: SnapshotInfo | undefined, zone: string) =>
  snapshot ? `snapshot ${snapshot.id}, committed ${dateTime(snapshot.timestampMs, zone)} (${zone})` : 'the empty table';

export const diff = {
  headline,
  happened,
  review,
  detail: (from: string, to: string, read: number, skipped: number) =>
    `${from} → ${to} · read ${counted(read, 'file')}${skipped > 0 ? `, skipped ${count(skipped)} unchanged` : ''}`,
  filtered: 'filtered',
  range: (from: string, to: string) => `${from} → ${to}`,
  comparing: 'Comparing…',
  fromEmpty: 'Compare with the empty table',
  tabs: {
    changes: 'Changes',
    files: 'Files',
    commits: 'Commits',
    restore: 'Restore',
    lineage: 'Lineage',
    methods: 'Methods',
    bisect: 'Find the commit',
    copies: 'Copies',
    repair: 'Repair the rows',
    rollback: 'Or roll back',
    audit: 'Audit',
  },
  tabsAbout: {
    changes: 'What happened, and to which rows?',
    files: 'Which files and partitions changed?',
    restore: 'Which commit brought in a bad row, and how is it undone?',
    lineage: 'Can row ids be trusted, and what would other methods miss?',
    commits: 'What did each commit in the range do?',
    methods: 'What would a lineage query or Spark’s changelog miss?',
    bisect: 'Which commit first brought in a bad row?',
    copies: 'Why does a row show twice, or not at all?',
    repair: 'Change the rows that match, and keep the later commits.',
    rollback: 'What would going back undo, and how is it done?',
    audit: 'Are row ids and keys unique, and did compaction keep them?',
  },
  kinds: {
    inserted: 'inserted',
    updated: 'updated',
    deleted: 'deleted',
    touched: 'touched',
    moved: 'moved',
    undecided: 'undecided',
    aside: 'set aside',
  },
  meanings: {
    inserted: 'Rows that only the new side has.',
    updated: 'Rows that both sides have, with some value that differs.',
    deleted: 'Rows that only the old side has.',
    touched: 'Rows that were written again with the same values. They have a new sequence number, and are no change.',
    moved: 'Rows that went to another file, as in a compaction. They are no change.',
    undecided: 'Rows that were read, but whose other version was not.',
    aside: 'Rows that differ only in ignored columns, or within the tolerance. They are no change.',
  },
  cost: {
    headline: (cost: DiffCost) => `Up to ${bytes(cost.bytes)} to read`,
    detail: ({ files, rows, bytes: size, allColumns }: DiffCost) =>
      `The change lies in ${counted(files, 'file')} of ${bytes(size)}, with ${counted(rows, 'row')}. ` +
      (allColumns
        ? 'Every column of them will be read.'
        : 'The columns that pair the rows are read first, and values only where they hold a change.'),
    start: 'Compare',
  },
  partial: {
    text: (read: number, files: number) =>
      `This result is partial: ${count(read)} of ${counted(files, 'changed file')} ${agreeing(read, 'was', 'were')} read, and not every row was compared.`,
    resume: 'Continue',
    noneYet: 'Not known: none was found in what could be compared.',
  },
  pairing: {
    label: 'Pairing',
    button: ({ by, key }: PairingInfo) =>
      by === 'rows' ? 'Whole rows' : `Paired by ${by === 'row-id' ? '_row_id' : key.join(', ')}`,
    why,
    automatic: 'Automatic',
    byKey: 'Key columns',
    wholeRows: 'Whole rows',
    suggested: 'Likely keys',
    sources: {
      'equality-deletes': 'used by its equality deletes',
      'identifier-fields': 'its identifier fields',
      name: 'by its name',
    },
    use: (key: string[]) => `Pair by ${key.join(', ')}`,
    verify: 'Compare values even where the sequence number is unchanged',
  },
  against: {
    button: 'Compare with…',
    label: 'Another table',
    about: 'A name in this catalog or warehouse, or any location. It is the new side, and this table the old.',
    use: 'Compare tables',
    at: 'Its snapshot',
    current: 'current',
    leave: 'Compare this table’s snapshots',
    side: (table: string, snapshot: string) => `${table} at ${snapshot}`,
    shared: (files: number) =>
      `${counted(files, 'file')} that both tables share ${agreeing(files, 'was', 'were')} not read.`,
  },
  flow: {
    label: 'The flow of rows from old files to new',
    before: 'Files before',
    after: 'Files after',
    others: (files: number) => counted(files, 'other file'),
    deletes: { vector: '+ DV', files: '+ deletes' },
    moved: (rows: number) => `${counted(rows, 'row')} moved, unchanged`,
    deleted: (rows: number) => `${count(rows)} deleted`,
    inserted: (rows: number) => `${count(rows)} new`,
    link: (rows: number, kind: string) => `${counted(rows, 'row')} ${kind}`,
  },
  grid: {
    label: 'Changed rows',
    change: 'Change',
    sequence: 'In seq',
    changed: (name: string, n: Count) => `${name} · ${count(n)} changed`,
    onlyColumn: (name: string) => `Show only the updates of ${name}`,
    columnFilter: (name: string) => `Only updates that change ${name} are listed.`,
    showAll: 'Show all',
    absent: 'absent',
    none: 'No row differs between the two sides.',
    noMatch: 'No row passes the filters.',
  },
  structure: {
    title: 'Schema and layout',
    change: structureChange,
    none: 'The schema, partition spec and sort order are the same on both sides.',
    sameColumns: 'The two tables have the same columns, of the same types.',
    inferred:
      'Older metadata files are gone, so the partition spec and sort order are those of each side’s newest file.',
  },
  breakdown: {
    byPartition: 'Rows by partition',
    partition: 'Partition',
    unpartitioned: 'not partitioned',
    noRows: 'No partition holds a change.',
  },
  commits: {
    label: 'Commits',
    commit: 'Commit',
    time: 'Time',
    operation: 'Operation',
    engine: 'Engine',
    job: 'Job',
    rows: 'Rows',
    undone: 'undone',
    orphan: 'its parent has expired',
    large: (size: number) => `select to read up to ${bytes(size)}`,
    noChange: 'no change',
    none: 'No commit lies between the two sides.',
    pick: 'Select a commit to see its rows.',
    broken: 'Snapshots between the two sides have expired, so their commits are missing here.',
  },
  methods: {
    names: { lineage: 'Lineage query', changelog: 'Spark’s changelog', diff: 'This diff' },
    limits: {
      lineage: 'It sees no deleted row, and no old value.',
      changelog: 'It gives each commit’s rows as deletes and inserts.',
      diff: 'It is net: it leaves out what came and went inside the range. Commits shows that.',
    },
    returns: (rows: number, unchanged: number) =>
      unchanged > 0
        ? `Returns ${counted(rows, 'row')}, of which ${count(unchanged)} did not change.`
        : `Returns ${counted(rows, 'row')}.`,
    refusals: {
      'no-lineage': 'It cannot run, since the new side has no row lineage.',
      'not-ancestor': 'It refuses, since the old side is no ancestor of the new.',
      expired: 'Snapshots in this range have expired, so its commits cannot be followed.',
      'delete-files': 'It refuses, since a snapshot in this range has delete files.',
      unorderable: 'It refuses a table with a map or variant column, unless it is given key columns.',
      'too-many': 'This range has too many changes to compare the methods.',
    },
    misses: (n: number) => `Misses ${counted(n, 'change')}`,
    missesUnknown: 'Not known',
    missedBy: (method: string) => `Rows missed: ${method}`,
    nothingMissed: 'No missed row to show.',
    firstRows: (shown: number, all: number) => `The first ${count(shown)} of ${count(all)} are listed.`,
  },
  repair: {
    prompt: 'Type a predicate above, to start a statement for the rows that match it.',
    reach: (rows: Count, branch: string) => `On ${branch}, the predicate now matches ${counted(rows, 'row')}.`,
    about: 'A repair reaches them all, whichever commit wrote them, so narrow it if some are good.',
    refusals: {
      'no-branch': 'This snapshot is on no branch, so there is nothing to repair.',
      renamed: 'A column in the predicate was renamed or dropped later. Choose the newest snapshot, and use its names.',
      lineage: 'Spark fails on a lineage column in an UPDATE or a DELETE. Describe the rows by their values.',
    },
    inSandbox: 'Opens in the sandbox’s editor, and waits for Run.',
    today: 'Show the rows that match now',
    update: 'Write an UPDATE',
    delete: 'Write a DELETE',
    onFork: 'Opens on a fork in the sandbox, and waits for Run. This table is not changed.',
  },
  rollback: {
    target: 'Roll back to',
    isCurrent: 'That is the current snapshot. Pick an earlier one on the timeline.',
    noTarget: 'A table cannot be rolled back to before its first commit.',
    outcome: (target: string, { deleted, inserted, updated }: DiffSummary['counts']) => {
      const effects = [
        foundOf(deleted) > 0 && `lose ${counted(deleted, 'row')}`,
        foundOf(inserted) > 0 && `bring back ${counted(inserted, 'row')}`,
        foundOf(updated) > 0 && `restore the old values of ${counted(updated, 'row')}`,
      ].filter((effect) => effect !== false);
      const known = `Rolling back to ${target} would ${new Intl.ListFormat('en').format(effects) || 'change no row'}.`;
      if (typeof deleted === 'number') return known;
      return effects.length > 0
        ? `${known} What else it would do is not known.`
        : `What rolling back to ${target} would lose is not known.`;
    },
    choose: 'Choose the snapshot that main is to move to.',
    moves: (current: string, target: string, leaving: number) =>
      `This moves the branch main from ${current} to ${target}${leaving > 0 ? `, and takes ${counted(leaving, 'commit')} off it` : ''}.`,
    elsewhere: (target: string, branches: string[]) =>
      `${target} is not in main’s history${branches.length > 0 ? `, but in that of ${branches.join(', ')}` : ''}.`,
    undo: 'Roll back this commit and all after it',
    preview: 'Preview a rollback',
    neverWrites: 'Bergscope never writes: run the statement yourself.',
  },
  exports: {
    parquet: 'Parquet',
    markdown: 'Report (Markdown)',
    html: 'Report (HTML)',
    bare: 'Report (HTML), without rows',
  },
  document: {
    preview: 'This is what a rollback would do. It has not been done.',
    sandbox: 'This is a trial in the sandbox. Its statements ran in a browser’s memory, and changed no real table.',
    title: (table: string, changed: string) => `${table}: ${changed}`,
    from: (snapshot: SnapshotInfo | undefined, zone: string) => `From ${side(snapshot, zone)}`,
    to: (snapshot: SnapshotInfo | undefined, zone: string) => `To ${side(snapshot, zone)}`,
    where: (predicate: string) => `Only rows where ${predicate}`,
    kinds: (kinds: string[]) => `Only ${kinds.join(', ')} rows are listed.`,
    rows: 'Rows',
    noRows: 'Rows were left out of this report.',
    someColumns: (shown: number, all: number) => `${count(shown)} of the ${count(all)} columns are shown.`,
    source: 'Source',
    table: (location: string) => `Table: ${location}`,
    metadata: (file: string) => `Metadata file: ${file}`,
    snapshot: side,
    unfinished: (findings: number) => `the checks could not be finished; ${counted(findings, 'finding')} so far`,
    fileSizes: 'Data files by size',
    size: 'Size',
    files: 'Files',
  },
  cli: {
    diff: 'print the rows that differ between two snapshots',
    changelog: 'print the rows that each commit between two snapshots changed',
    from: 'the old side, or "empty"; by default the parent of --to',
    to: 'the new side; by default the current snapshot',
    key: 'pair rows by these columns, separated by commas',
    wholeRows: 'compare whole rows, as multisets',
    verify: 'compare values even where the sequence number is unchanged',
    where: 'keep rows whose old or new version matches a SQL predicate',
    kinds: 'the kinds to print, of insert,update,delete,touch,move,aside; by default the first three',
    column: 'keep only the updates that change this column',
    rows: "keep only the rows of one pattern, by the summary's `where`",
    summarize: 'say what happened to each column, in place of the rows',
    ignore: 'differences in these columns, separated by commas, are no change',
    tolerance: 'numbers that differ by no more than this are equal',
    exitCode: 'exit with 1 if any row changed',
    against: 'another table as the new side; --from is then of TABLE and --to of this one, both current by default',
    againstCatalog: 'the catalog of --against, where it is not that of --catalog',
    againstWarehouse: 'the warehouse of --against',
    sparkAgainst: "the engine's name for the table of --against",
    unchecked: (columns: string[]) =>
      `The status is 1, since ${columns.join(', ')} could not be compared. --ignore lets that pass.`,
    needsAgainst: 'This option needs --against.',
    sharedSecrets: 'A secret in --set would go to both catalogs. Name each catalog in .pyiceberg.yaml instead.',
    sample: 'how many rows an html or markdown report shows, up to 1000; 0 for none',
    invalidSample: 'Expected a whole number from 0 to 1000.',
    invalidKinds: 'Expected some of insert, update, delete, touch, move and aside.',
    binary: 'Parquet is binary. Send standard output to a file.',
    summary: ({ changed, counts }: DiffSummary) =>
      `${headline(changed)}: ${count(counts.inserted)} inserted, ${count(counts.updated)} updated, ${count(counts.deleted)} deleted. ` +
      `Unchanged: ${count(counts.touched)} touched, ${count(counts.moved)} moved.`,
  },
};
