import type { DeleteInfo } from '../../explorer/diff/search.ts';
import { count } from '../figures.ts';
import { counted } from './grammar.ts';

function reach({ reach: verdict, content, sequenceNumber }: DeleteInfo, dataSequenceNumber: number): string {
  const isEquality = content === 'equality';
  return {
    removes: isEquality
      ? `Removes it: it holds this key, and its sequence number ${sequenceNumber} is above the file’s ${dataSequenceNumber}.`
      : 'Removes it: it lists this position.',
    'other-rows': isEquality
      ? 'Applies to this file, but holds other keys.'
      : 'Applies to this file, but lists other positions.',
    'too-old': isEquality
      ? `Holds this key but does not reach it: its sequence number ${sequenceNumber} is not above the file’s ${dataSequenceNumber}.`
      : `Lists this position but does not reach it: its sequence number ${sequenceNumber} is below the file’s ${dataSequenceNumber}.`,
    'other-partition': 'Names this row but does not reach it: it belongs to another partition.',
    superseded: 'Lists this position, but the file’s deletion vector has taken its place.',
  }[verdict];
}

/** One row through time, and the searches for rows. */
export const history = {
  row: {
    kind: 'Row',
    position: (position: number) => `Position ${count(position)}`,
    place: (position: number, snapshot: string) => `Position ${count(position)} of this file, at ${snapshot}`,
    badSelection: 'The link does not name a row.',
    tabs: { history: 'History', values: 'Values', id: 'How its id is found' },
    events: {
      inserted: 'Inserted',
      updated: 'Updated',
      deleted: 'Deleted',
      touched: 'Written again, unchanged',
      moved: 'Moved',
      undecided: 'Changed',
    },
    compacted: 'Moved by compaction',
    later: 'later',
    at: (position: number) => `position ${count(position)}`,
    byDeleteFile: 'Removed by a delete file:',
    byRewrite: 'Its file was dropped, or written again without it.',
    wholeRows: 'This commit has no ids to pair rows by, so an update would look the same.',
    writer: (engine: string, jobId: string | undefined) => (jobId ? `${engine} · ${jobId}` : engine),
    cut: (snapshot: string) =>
      `History is cut short: the row is already in ${snapshot}, and the snapshots before that have expired.`,
    stillLive: (snapshot: string) => `Still live at ${snapshot}.`,
    blame: 'Beside each value is the commit that last set it.',
    notKnown: 'not known',
    needsKey: 'Without a key, an update looks like a new row, so it cannot be told which commit set each value.',
    notSet: 'never set',
    beforeHistory: 'before kept history',
    noLineage: 'This row has no id: its snapshot is from a v1 or v2 table, or from before an upgrade to v3.',
    idStored: (id: string) =>
      `Its id, ${id}, is stored in the data file. The row was copied there from an older file, and kept it.`,
    idInherited: (id: string, first: string, position: number) =>
      `Its id is not stored. It is the file’s first_row_id plus the row’s position: ${first} + ${position} = ${id}.`,
    sequenceStored: (n: string) =>
      `Its sequence number, ${n}, is stored too: the commit that wrote this file did not change the row.`,
    sequenceInherited: (n: string) =>
      `Its sequence number is not stored, so it is the file’s data sequence number, ${n}.`,
    findCopies: 'Find every stored copy of this id',
  },
  bisect: {
    prompt: 'Type a predicate above, to find the first snapshot in which a row matches it.',
    found: (snapshot: string) => `A row first matches at ${snapshot}`,
    foundAtCut: (snapshot: string) => `A row already matches at ${snapshot}, the oldest snapshot that is kept`,
    never: 'No row matches in any snapshot',
    searched: (snapshots: number, last: string) =>
      `Searched ${last} and its ancestors, ${counted(snapshots, 'snapshot')} in all. A row can come and go, so each was tried.`,
    cut: 'Older snapshots have expired.',
    appears: 'Matches from',
    vanishes: 'None matches from',
    stays: (last: string) => `and in every snapshot up to ${last}`,
    showRow: 'Show a matching row',
  },
  copies: {
    prompt: 'Type a key above, such as id = 7, to see each stored copy of it and what the deletes do to it.',
    found: (copies: number, live: number, snapshot: string) =>
      `${counted(copies, 'stored copy', 'stored copies')} at ${snapshot}, ${count(live)} live`,
    none: (snapshot: string) => `No data file of ${snapshot} stores such a row`,
    tryBisect: 'Find the commit that took it away',
    more: 'More rows match than are listed. Narrow the predicate to one key.',
    live: 'live',
    deleted: 'deleted',
    place: (position: number, sequenceNumber: number) =>
      `position ${count(position)} · data sequence number ${sequenceNumber}`,
    history: 'History',
    reach,
    missing: (n: number) => `${counted(n, 'more delete file')} for this file, naming other rows.`,
    unrelated: (n: number) => `${counted(n, 'other delete file')} in the snapshot, for other files or keys.`,
    noDeletes: 'The snapshot has no delete files.',
  },
  audit: {
    about: (snapshot: string) =>
      `The audit reads the id or key of every row at ${snapshot}, and checks that each compaction before it kept its rows’ ids.`,
    run: 'Run the audit',
    repeats: 'Repeated ids and keys',
    nothingToCheck: 'This snapshot has no row ids and no identifier fields. Choose key columns to check those.',
    unique: (key: string[], rows: number) => `${key.join(', ')} is unique among all ${counted(rows, 'row')}.`,
    repeated: (key: string[], repeated: number, rows: number) =>
      `${key.join(', ')} is not unique: ${count(repeated)} of ${counted(rows, 'row')} share theirs with another.`,
    replaces: 'Compactions',
    noReplaces: 'No replace commit has rewritten rows that had ids.',
    kept: (n: number) => `Every row kept its id through ${counted(n, 'replace commit')}.`,
    renumbered: (bad: number, all: number) => `${count(bad)} of ${counted(all, 'replace commit')} gave rows new ids.`,
  },
};
