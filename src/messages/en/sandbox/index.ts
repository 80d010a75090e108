import type { Count } from '../../../base/count.ts';
import type { Amount } from '../../../iceberg/scan/funnel.ts';
import type { FileNote } from '../../../sandbox/outcome.ts';
import { bytes, count } from '../../figures.ts';
import { agreeing, counted } from '../grammar.ts';
import { examples } from './examples.ts';
import { exercises } from './exercises.ts';
import { contentFiles, story } from './story.ts';

type Says = (files: FileNote[], isNewTable: boolean) => string;

const says: Record<'start' | 'files' | 'manifests' | 'list' | 'metadata' | 'pointer', Says> = {
  start: (_, isNewTable) =>
    isNewTable
      ? 'Nothing is written yet, and the catalog has no such table.'
      : 'Nothing is written yet. The writer has read the table that the pointer names.',
  files: (files) =>
    `First it writes ${contentFiles(files)}. No manifest lists ${agreeing(files.length, 'it', 'them')} yet, so no reader can tell.`,
  manifests: (files) =>
    `It writes ${counted(files.length, 'manifest')}. A manifest lists files, with their partitions and statistics.`,
  list: () => 'It writes the manifest list, which names every manifest of the new snapshot, new or reused.',
  metadata: () => 'It writes a metadata file that describes the whole table. Nothing points to it yet.',
  pointer: () => 'Last, the pointer moves to the new metadata file. That one step is the commit.',
};

export const sandbox = {
  title: 'Sandbox',
  about: 'Spark SQL that writes real Iceberg files, in this tab’s memory.',
  position: (statement: number, statements: number) => `Statement ${count(statement)} of ${count(statements)}`,
  forked: (name: string) => `Forked ${name}`,
  forkAbout: 'A fork: new files stay in memory.',
  original: 'Back to the original',
  starting: 'Starting the sandbox…',
  noTable: 'No table yet. Its tree appears here after CREATE TABLE.',
  damaged: 'The script in this link is damaged, perhaps cut short, so it was left out. Copy the whole link again.',
  unknown: (name: string) => `There is no example or exercise called “${name}”.`,
  failedAt: (statement: number) => `Statement ${count(statement)} failed, and the later ones ran without it.`,
  offline: {
    saving: 'Saving the sandbox for use without a network…',
    ready: 'Saved in this browser: the sandbox works without a network.',
    failed: 'The sandbox could not be saved for use without a network. Reload to try again.',
  },
  editor: {
    label: 'Spark SQL statements',
    firstHint: 'Type Spark SQL, such as CREATE TABLE, or drop a CSV or Parquet file',
    hint: 'Type the next statement',
    runAll: (statements: number) => `Run all ${count(statements)}`,
    next: 'Next statement',
    undo: 'Undo',
    undoAbout: 'Takes the last statement back into the editor',
    tooLong: (most: number) =>
      `A script holds at most ${count(most)} characters, so that was not added. Drop a CSV or Parquet file for many rows.`,
  },
  log: { label: 'Statements that have run' },
  tools: {
    examples: 'Examples',
    startFrom: 'Start from an example',
    empty: 'An empty sandbox',
    more: 'More',
    again: 'Start the exercise again',
    addFile: 'Add a CSV or Parquet file',
    zip: 'Download the warehouse as a zip',
    script: 'Download the script',
    failed: 'That did not work',
    tooLong: 'This script is too long for a QR code. Shorten it, or copy the link instead.',
    ownFile: 'This script reads a file that you dropped, and a link cannot carry that file.',
  },
  consent: {
    title: 'This link wants to read a table',
    about:
      'Its script runs on a fork of the table below. The table is only read, with your saved connection if there is one, and new files stay in this tab.',
    parts: {
      table: 'Table',
      catalog: 'Catalog',
      warehouse: 'Warehouse',
      metadata: 'Metadata file',
      root: 'Read from',
      sandbox: 'Script',
    },
    script: 'The script',
    allow: 'Read the table and run the script',
    refuse: 'Open an empty sandbox',
  },
  story,
  steps: {
    label: 'Stages of the commit',
    start: 'Step through the commit',
    leave: 'Stop stepping',
    back: 'Previous stage',
    next: 'Next stage',
    names: {
      start: 'Start',
      files: 'Files',
      manifests: 'Manifests',
      list: 'Manifest list',
      metadata: 'Metadata file',
      pointer: 'Pointer',
    },
    says,
  },
  reader: {
    label: 'A reader',
    noTable: 'A reader finds no table',
    sees: (isNew: boolean, rows: Count) =>
      `A reader ${isNew ? 'now sees the new' : 'still sees the old'} table: ${counted(rows, 'row')}`,
    through: 'through',
    firstRows: (shown: number, total: number) => `The first ${count(shown)} of ${counted(total, 'row')}`,
  },
  race: {
    label: 'Two writers',
    both: 'Both writers',
    first: 'Writer A',
    second: 'Writer B',
    start: (snapshot: string) => `start from ${snapshot}`,
    commit: (snapshot: string | undefined) => (snapshot ? `commits ${snapshot}` : 'commits first'),
    late: 'finds the pointer moved',
    retry: (snapshot: string | undefined) => (snapshot ? `retries, and commits ${snapshot}` : 'retries, and commits'),
    conflict: 'finds a conflict, and fails',
  },
  pane: {
    table: 'Table',
    otherTable: 'Second table',
    beside: 'Side by side',
    branch: (name: string) => `branch ${name}`,
    retold: (statement: number, headline: string, written: number) =>
      `Statement ${count(statement)} · ${headline} · ${bytes(written)} written`,
    pointer: { still: 'pointer', moved: 'pointer · moved', waiting: 'pointer · not moved yet' },
    metadata: 'metadata file',
    list: 'manifest list',
    notYet: 'not yet',
    leaving: 'to be removed',
    fates: { added: 'new', reused: 'reused', removed: 'removed', pending: 'not yet' },
    manifest: (content: 'data' | 'deletes', files: number | undefined, fate: string) =>
      `${files === undefined ? content : counted(files, content === 'data' ? 'file' : 'delete file')} · ${fate}`,
    noLiveFiles: 'Lists no file that is still in the table',
    dropped: 'Only in the earlier manifest list',
  },
  loose: {
    orphans: 'Left behind as orphans',
    discarded: 'Written for the failed attempt, then deleted',
    erased: 'Deleted from storage',
    removed: 'No longer in the table',
    kinds: {
      data: 'data file',
      'position-deletes': 'position deletes',
      'deletion-vector': 'deletion vectors',
      'equality-deletes': 'equality deletes',
      manifest: 'manifest',
      'manifest-list': 'manifest list',
      metadata: 'metadata file',
      pointer: 'pointer',
    },
  },
  compare: {
    label: 'Before and after',
    reads: 'Files read by',
    read: (kept: Amount, files: number) => `${count(kept.files)} of ${count(files)} (${bytes(kept.bytes)})`,
    dataFiles: 'Data files',
    deleteFiles: 'Delete files',
    size: 'Size',
    manifests: 'Manifests',
    snapshots: 'Snapshots',
    findings: 'Health findings',
    mended: (titles: string[]) => `No longer found: ${titles.join('; ')}.`,
    arisen: (titles: string[]) => `Newly found: ${titles.join('; ')}.`,
  },
  exercise: {
    title: (lesson: number) => `Exercise ${lesson}`,
    progress: (met: number, goals: number) => `${met} of ${goals} goals`,
    solved: 'Solved',
    met: 'Met',
    unmet: 'Not met yet',
    hint: 'Hint',
    solution: 'Start again with a solution',
    next: 'Next lesson',
    all: 'All lessons',
  },
  examples,
  exercises,
};
