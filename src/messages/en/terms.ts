const term = (name: string, meaning: string) => ({ name, meaning });

/** The spec's words, each with the line that explains it on hover and focus. */
export const terms = {
  pointer: term('Catalog pointer', 'Names the current metadata file. Switching it is what makes a commit atomic.'),
  metadataFile: term('Metadata file', "A JSON file with the table's schemas, partition specs and snapshots."),
  snapshot: term('Snapshot', 'The whole table as one commit left it.'),
  manifestList: term('Manifest list', "Lists one snapshot's manifests, each with the range of its partitions."),
  manifest: term('Manifest', 'Lists data or delete files, with their partition values and column statistics.'),
  dataFile: term('Data file', 'Holds rows. It never changes once it is written.'),
  deleteFile: term('Delete file', 'Marks rows of data files as deleted, without rewriting those files.'),
  positionDeletes: term('Position delete file', 'Deletes rows by data file and position.'),
  equalityDeletes: term('Equality delete file', 'Deletes every older row whose key columns match one of its rows.'),
  deletionVector: term('Deletion vector', 'A bitmap of the deleted positions in one data file, kept in a Puffin file.'),
  schema: term('Schema', 'The columns. Each has an id that stays the same when it is renamed or moved.'),
  fieldId: term('Id', 'Files refer to a column by this id, not by its name.'),
  partitionSpec: term('Partition spec', 'How rows are grouped into files, as transforms of their columns.'),
  sortOrder: term('Sort order', 'The order in which writers should put rows within a file.'),
  refs: term('Branches and tags', 'Names for snapshots. A branch moves with each commit to it; a tag stays put.'),
  properties: term('Properties', 'Settings that engines read when they write or maintain the table.'),
  operation: term(
    'Operation',
    'append adds rows, delete removes them, overwrite does both, replace only rewrites files.',
  ),
  sequenceNumber: term('Sequence number', "The commit's place in the table's order, counted across all branches."),
  dataSequenceNumber: term('Data sequence number', "The age of a file's contents. It decides which deletes apply."),
  fileSequenceNumber: term(
    'File sequence number',
    'The commit that wrote the file. After a compaction it is newer than the data.',
  ),
  storedRows: term('Stored rows', 'Rows in the data files, including those that delete files remove.'),
  rowIds: term('Row ids', 'The ids set aside for this file. A row that was copied here keeps its older id instead.'),
  firstRowId: term('First row id', 'Where the ids that are handed to new rows begin.'),
  nextRowId: term('Next row id', 'The id that the next new row will get.'),
  lineage: term('Lineage columns', "A row's lasting id, the commit that last changed it, and where it is stored."),
  partitionRanges: term('Partition ranges', "The least and greatest partition value of the manifest's files."),
  bounds: term('Bounds', 'No value lies outside them. Long strings are cut short, so a bound need not be a value.'),
  summary: term('Summary', 'What the writer says of its commit.'),
};
