/** `notes` become the comments of the example's statements. */
export const examples = {
  first: {
    title: 'A first table',
    about: 'Create, insert and update, and watch the tree grow.',
    notes: {
      create: 'An empty table is one metadata file.',
      insert: 'The first snapshot.',
      again: 'The second reuses the first one’s files.',
      update: 'Data files never change, so one is replaced.',
      select: 'Reading writes nothing.',
    },
  },
  partitions: {
    title: 'Hidden partitioning',
    about: 'One file a month, a query that skips two, and a delete that reads none.',
    notes: {
      create: 'No column holds the month.',
      insert: 'Three months of rows make three files.',
      select: 'Run this, then open Prune.',
      remove: 'A whole month goes by metadata alone.',
    },
  },
  modes: {
    title: 'Copy-on-write or merge-on-read',
    about: 'The same update in two tables, side by side.',
    notes: { cow: 'Copy-on-write replaces the file.', mor: 'Merge-on-read keeps it, and marks the row.' },
  },
  lineage: {
    title: 'Deletion vectors and row lineage',
    about: 'A MERGE in format version 3, after which an updated row keeps its id.',
    notes: { merge: 'Update one tea and add another.', select: 'Sencha is still row 0.' },
  },
  writers: {
    title: 'Two writers at once',
    about: 'Two inserts that both succeed, and two updates that conflict.',
    notes: {
      insertA: 'Writer A inserts.',
      insertB: 'Writer B began before A committed.',
      updateA: 'Writer A replaces a file.',
      updateB: 'Writer B wants to replace the same file.',
    },
  },
  maintenance: {
    title: 'Compaction and cleaning up',
    about: 'Merge small files, expire snapshots, and remove what a crashed job left.',
    notes: {
      compact: 'Five small files become one.',
      expire: 'Only now do the old files leave storage.',
      crash: 'This writer dies just before it commits.',
      orphans: 'Find and delete what it left.',
    },
  },
  branches: {
    title: 'Write, audit, publish',
    about: 'Load onto a branch, check that main is untouched, then fast-forward.',
    notes: {
      branch: 'A branch is only a name.',
      write: 'Write to the branch.',
      select: 'Main does not have the new row.',
      publish: 'Publish it, with no data copied.',
    },
  },
  evolution: {
    title: 'Changing the schema and partitions',
    about: 'Add and rename columns and start partitioning, with no file rewritten.',
    notes: {
      add: 'Only the metadata changes.',
      rename: 'Files know the column by its id.',
      partition: 'From now on, partition by origin.',
      insert: 'New files follow the new partitioning.',
      select: 'Old and new files read as one table.',
    },
  },
};
