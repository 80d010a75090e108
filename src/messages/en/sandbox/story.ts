import type { Alteration, Change, Conflict, FileNote, Reason, StatementOutcome } from '../../../sandbox/outcome.ts';
import { count, shortId } from '../../figures.ts';
import { contentCounts, countKind, removedDataFiles } from '../../sandbox-figures.ts';
import { agreeing, counted } from '../grammar.ts';

const NOUNS = {
  data: 'data file',
  'position-deletes': 'position delete file',
  'deletion-vector': 'deletion vector file',
  'equality-deletes': 'equality delete file',
};

/** `1 data file and 2 position delete files`. */
export const contentFiles = (files: FileNote[]): string =>
  contentCounts(files)
    .map(([kind, n]) => counted(n, NOUNS[kind]))
    .join(' and ') || 'no data file';

const ALTERATIONS: Record<Alteration, [headline: string, why: string]> = {
  'add-column': ['Column added', 'old data files lack the new column’s id, and need no rewriting'],
  'rename-column': ['Column renamed', 'data files know a column by its id, not by its name'],
  'drop-column': ['Column dropped', 'its values stay in the data files, where readers now ignore them'],
  'alter-column': ['Column changed', 'readers apply the new schema to the old data files'],
  'add-partition-field': [
    'Partition field added',
    'old files keep their partitioning, and only new ones follow the new',
  ],
  'drop-partition-field': [
    'Partition field dropped',
    'old files keep their partitioning, and only new ones follow the new',
  ],
  'replace-partition-field': [
    'Partition field replaced',
    'old files keep their partitioning, and only new ones follow the new',
  ],
  'write-order': ['Write order set', 'the order applies to later writes, and old files stay as they are'],
  properties: ['Properties changed', 'properties guide later statements, and change no data'],
  upgrade: ['Format version upgraded', 'the new version reads the old files as they are'],
  'create-branch': ['Branch created', 'a branch is just a name for a snapshot, so nothing is copied'],
  'create-tag': ['Tag created', 'a tag is just a name for a snapshot, so nothing is copied'],
  'drop-branch': ['Branch dropped', 'only the name is gone, and its snapshots stay until they expire'],
  'drop-tag': ['Tag dropped', 'only the name is gone, and its snapshot stays until it expires'],
};

const NOTHING: Record<Extract<Reason, { kind: 'nothing' }>['why'], string> = {
  exists: 'it exists already',
  absent: 'there is no such thing',
  'too-few-files':
    "no group of files met the procedure’s thresholds; options => map('rewrite-all', 'true') rewrites them anyway",
  'too-recent': 'everything is either still needed or newer than older_than, which by default lies days back',
  unchanged: 'there was nothing to change',
  'no-effect': 'this statement changes no table',
};

const CONFLICTS: Record<Conflict, string> = {
  'file-removed': 'removed a data file that this one relied on',
  'rows-added': 'added a file that could hold rows which this one should have seen',
  'deletes-added': 'deleted rows from a file that this one changes',
  'table-changed': 'changed the table in a way that this one cannot be applied to',
};

const MOVES = {
  rollback: 'Rolled back',
  'fast-forward': 'Fast-forwarded',
  'cherry-pick': 'Cherry-picked',
};

function headlineOf({ reason, table, removed }: Change): string {
  switch (reason.kind) {
    case 'create':
      return reason.rows === undefined ? `Created ${table}` : `Created ${table} with ${counted(reason.rows, 'row')}`;
    case 'drop':
      return `Dropped ${table}`;
    case 'append':
      return `${counted(reason.rows, 'row')} inserted`;
    case 'overwrite':
      return `Overwritten with ${counted(reason.rows, 'row')}`;
    case 'metadata-delete':
      return removed.count > 0 ? 'Whole files deleted' : 'No row changed';
    case 'copy-on-write':
    case 'position-deletes':
    case 'deletion-vectors': {
      const verbs = (['updated', 'inserted', 'deleted'] as const).filter((verb) => reason[verb] > 0);
      const parts = verbs.map((verb, i) => `${i === 0 ? counted(reason[verb], 'row') : count(reason[verb])} ${verb}`);
      return parts.join(', ') || 'No row changed';
    }
    case 'alter':
      return ALTERATIONS[reason.change][0];
    case 'rewrite-data-files':
      return `${counted(reason.rewritten, 'data file')} rewritten as ${count(reason.added)}`;
    case 'rewrite-position-deletes':
      return `${counted(reason.rewritten, 'delete file')} rewritten as ${count(reason.added)}`;
    case 'rewrite-manifests':
      return `${counted(reason.rewritten, 'manifest')} rewritten as ${count(reason.added)}`;
    case 'expire-snapshots':
      return `${counted(reason.snapshots, 'snapshot')} expired`;
    case 'remove-orphans':
      return `${counted(reason.files, 'orphan file')} removed`;
    case 'move-ref':
      return MOVES[reason.how];
    case 'cherry-pick':
      return MOVES['cherry-pick'];
    case 'nothing':
      return 'Nothing changed';
  }
}

const NO_MATCH = 'Wrote no data file, because no row matched.';

function rowChange(change: Change, reason: Extract<Reason, { command: string }>): string {
  const wrote = contentFiles(change.written);
  const { inserted, updated, deleted, copied } = reason;
  if (inserted + updated + deleted + copied === 0) return NO_MATCH;
  if (updated + deleted + copied === 0) return `Wrote ${wrote} and replaced none, because rows were only inserted.`;
  if (reason.kind !== 'copy-on-write') {
    const how = reason.kind === 'deletion-vectors' ? 'in a bitmap' : 'by position';
    return `Wrote ${wrote}, because merge-on-read marks ${counted(updated + deleted, 'old row')} as deleted ${how}, and rewrites no data file.`;
  }
  if (countKind(change.written, 'data') === 0)
    return `Removed ${counted(removedDataFiles(change), 'data file')} and wrote none, because copy-on-write had no row left to copy.`;
  const copies = copied > 0 ? `, which took copying ${counted(copied, 'unchanged row')}` : '';
  return `Wrote ${wrote} in place of ${count(removedDataFiles(change))}, because copy-on-write replaces each file that holds a matching row${copies}.`;
}

function sentence(change: Change): string {
  const { reason, written, erased, race, crashed } = change;
  const wrote = contentFiles(written);
  const files = counted(erased.count, 'file');
  if (race?.outcome === 'conflict')
    return `Nothing was committed, because the other writer got there first and ${CONFLICTS[race.conflict]}.`;
  if (crashed)
    return 'The writer stopped before it moved the pointer, so nothing was committed, and the files that it wrote are orphans.';
  if (race)
    return 'The other writer moved the pointer first, but the changes do not conflict, so this one was applied again on top of it.';
  switch (reason.kind) {
    case 'create':
      return reason.rows === undefined
        ? 'Wrote one metadata file, because an empty table is only a schema and settings, with no snapshot yet.'
        : `Wrote ${wrote} from the query, and committed the new table with its first snapshot.`;
    case 'drop':
      return `Wrote nothing: the catalog forgot the table’s pointer${erased.count > 0 ? `, and ${files} left storage` : ''}.`;
    case 'append': {
      if (reason.rows === 0) return 'Wrote a new snapshot but no data file, because there was no row to insert.';
      const each = reason.partitions > 1 ? ` across ${counted(reason.partitions, 'partition')}` : '';
      return `Wrote ${wrote}${each} and touched no other, because an insert only adds.`;
    }
    case 'overwrite':
      return `Wrote ${wrote} in place of ${count(removedDataFiles(change))}, because an overwrite swaps old files for new in one commit.`;
    case 'metadata-delete':
      if (change.removed.count === 0) return NO_MATCH;
      return `Wrote only metadata, because every row of ${counted(removedDataFiles(change), 'data file')} matched, and a whole file can simply be left out.`;
    case 'copy-on-write':
    case 'position-deletes':
    case 'deletion-vectors':
      return rowChange(change, reason);
    case 'alter':
      return countKind(written, 'manifest-list') > 0
        ? 'Wrote a metadata file and an empty snapshot, because a branch must name one.'
        : `Wrote only a metadata file: ${ALTERATIONS[reason.change][1]}.`;
    case 'rewrite-data-files':
      return `Wrote the live rows of ${counted(reason.rewritten, 'data file')} into ${count(reason.added)}${reason.strategy === 'sort' ? ', sorted' : ''}; no row changed, and the old files stay in storage until their snapshots expire.`;
    case 'rewrite-position-deletes':
      return `Wrote ${counted(reason.added, 'delete file')} in place of ${count(reason.rewritten)}, keeping only the deletes of data files that are still in the table.`;
    case 'rewrite-manifests':
      return `Wrote ${counted(reason.added, 'manifest')} in place of ${count(reason.rewritten)}, which list the same files, so no data was touched.`;
    case 'expire-snapshots':
      return `Wrote a metadata file without ${counted(reason.snapshots, 'snapshot')}, and deleted ${files} that no remaining snapshot needs.`;
    case 'remove-orphans':
      return `Wrote nothing, and deleted ${counted(reason.files, 'file')} that ${agreeing(reason.files, 'was', 'were')} not reachable from the table’s metadata.`;
    case 'move-ref':
      return `Wrote only a metadata file, in which ${reason.ref} names another snapshot, because that snapshot’s files are all there already.`;
    case 'cherry-pick':
      return `Wrote a new snapshot that repeats the change of snapshot ${shortId(reason.sourceSnapshotId)}, and no data, because it lists that snapshot’s own files.`;
    case 'nothing':
      return `Wrote nothing, because ${NOTHING[reason.why]}.`;
  }
}

export const story = {
  label: 'What the statement did',
  headline({ change, problem, result }: Pick<StatementOutcome, 'change' | 'problem' | 'result'>): string {
    if (change?.race?.outcome === 'conflict') return 'Conflict: nothing committed';
    if (problem) return 'Failed';
    if (change?.crashed) return 'Crashed before the commit';
    if (change) return headlineOf(change) + (change.race ? ', after a retry' : '');
    return result ? counted(result.total, 'row') : 'Nothing changed';
  },
  sentence,
  onlyRead: 'Wrote nothing, because this statement changes no table.',
  untouched: 'On a fork, the original’s files are only counted as deleted. None of them was touched.',
  tally: {
    label: 'Files',
    about: 'New counts every file written. Reused and removed count manifests, data files and delete files.',
    added: (n: number) => `${count(n)} new`,
    reused: (n: number) => `${count(n)} reused`,
    removed: (n: number) => `${count(n)} removed`,
    erased: (n: number) => `${count(n)} deleted from storage`,
  },
  diffAbout: 'The rows that this statement changed',
  pruneAbout: 'The files that a predicate reads and skips',
  openInSql: 'Open in SQL',
};
