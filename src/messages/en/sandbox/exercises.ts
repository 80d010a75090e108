/** One for each lesson. Text in `backticks` is code. */
export const exercises = {
  commit: {
    task: 'Add three more teas to `demo.teas`, in exactly two commits.',
    goals: { rows: 'The table has 6 rows', snapshots: 'It has 3 snapshots', files: 'It has 3 data files' },
    hint: "Each `INSERT INTO demo.teas VALUES (4, 'Assam', 800)` is one commit, however many rows it lists.",
  },
  query: {
    task: '`demo.sales` holds half a year in one file. Copy it to a table `demo.monthly`, from which December can be read alone.',
    goals: {
      rows: '`demo.monthly` has the same rows',
      reads: "`sold >= '2025-12-01'` reads 1 of its 6 files",
    },
    hint: '`CREATE TABLE … PARTITIONED BY (months(…)) AS SELECT …` creates and fills a table at once.',
  },
  layout: {
    task: 'Each file of `demo.sales` holds both small and large amounts. Lay the table out again, so that a search for large ones skips files.',
    goals: { rows: 'The rows are unchanged', reads: '`amount >= 900` reads 1 file of at least 3' },
    hint: "`ADD PARTITION FIELD truncate(250, amount)` guides only new files. `CALL system.rewrite_data_files` with `options => map('rewrite-all', 'true')` rewrites the old.",
  },
  updates: {
    task: 'Raise the price of Sencha to 550, without rewriting the data file that holds it.',
    goals: {
      price: 'Sencha costs 550, and the others are unchanged',
      vector: 'The table has a deletion vector',
      kept: 'The first data file is still in the table',
    },
    hint: "Before the `UPDATE`, use `ALTER TABLE … SET TBLPROPERTIES ('write.update.mode' = 'merge-on-read')`.",
  },
  lineage: {
    task: 'Change Hojicha’s price to 450 so that it keeps its `_row_id`. Then give Matcha a new `_row_id`, with the same values.',
    goals: {
      kept: 'Hojicha costs 450, and is still row 1',
      renewed: 'Matcha has a new `_row_id`',
      rows: 'That price is the only value that changed',
    },
    hint: '`SELECT *, _row_id FROM demo.teas` shows the ids. An `UPDATE` keeps a row’s id; a `DELETE` and an `INSERT` do not.',
  },
  running: {
    task: 'An `UPDATE` without `WHERE` has set every price to 0. Bring the prices back without typing them, then get rid of the bad snapshot.',
    goals: { prices: 'The prices are back', expired: 'Only the first snapshot is left' },
    hint: "`SELECT * FROM demo.teas.snapshots` gives the ids. Then `CALL system.rollback_to_snapshot('demo.teas', ID)`, and `expire_snapshots` with `older_than => now()`.",
  },
  tracing: {
    task: 'One load of `demo.orders` wrote amounts 100 times too large. Find its snapshot, tag that as `bad`, and mend just its rows.',
    goals: { tagged: 'The tag `bad` names that load’s snapshot', mended: 'Every amount is right' },
    hint: 'Choose each insert in the list and open its Diff. `demo.orders.snapshots` has the ids, for `ALTER TABLE … CREATE TAG bad AS OF VERSION ID`.',
  },
};
