import { bytes, count } from '../../figures.ts';
import { counted } from '../grammar.ts';
import type { ProblemWordings } from './wording.ts';

const tableOf = (side: string) => (side === 'before' ? 'old' : 'new');

export const diffProblems = {
  'diff-null-keys': ({ key, side, rows }) => ({
    message: `The key (${key.join(', ')}) has a null in ${counted(rows, 'row')} of the ${tableOf(side)} table.`,
    hint: 'Such a row is paired only with an equal one. Otherwise it counts as deleted or inserted.',
  }),
  'diff-no-shared-column': ({ before, after }) => ({
    message: 'The two tables have no column of one name whose values can be compared.',
    hint: `The old one has ${before.join(', ')}, and the new one ${after.join(', ')}.`,
  }),
  'diff-value-range': ({ value }) => ({
    message: `${value} cannot be compared with the other table’s column, whose type does not reach that far.`,
  }),
  'diff-ignore-unknown': ({ column, known }) => ({
    message: `"${column}" cannot be ignored: no such column is compared, outside lists and maps.`,
    hint: `The columns include ${known.join(', ')}.`,
  }),
  'diff-tolerance': ({ typed }) => ({
    message: `"${typed}" is no tolerance.`,
    hint: 'Give a number that is not negative, with a point for decimals and no commas, such as 0.01 or 1e-9.',
  }),
  'diff-tolerance-unused': () => ({
    message: 'The tolerance is not used, since whole rows are compared.',
    hint: 'Name a key, so that rows are paired and their numbers can be compared.',
  }),
  'sql-same-name': ({ name }) => ({
    message: `Both tables are called ${name}, so Spark would compare one with itself.`,
    hint: 'Give their full names with --spark-table and --spark-against.',
  }),
  'review-unknown': ({ name, known }) => ({
    message: `The table has no branch or staged commit "${name}".`,
    hint:
      known.length > 0
        ? `It has ${known.join(', ')}.`
        : 'It has no branch besides main, and no commit waits with a wap.id.',
  }),
  'review-ambiguous': ({ wapId, snapshotIds }) => ({
    message: `${count(snapshotIds.length)} commits have the wap.id "${wapId}", so Iceberg would refuse to publish it.`,
    hint: `Review one by its snapshot id: ${snapshotIds.slice(0, 5).join(', ')}.`,
  }),
  'review-target': ({ into, cause }) => ({
    message: {
      'no-branch': `The table has no branch "${into}" to publish to.`,
      same: `${into} cannot be reviewed into itself.`,
      staged: `A staged commit can be published only to main, not to ${into}.`,
    }[cause],
  }),
  'review-failed': ({ severity, findings }) => ({
    message: `The review has ${counted(findings, 'finding')} of severity ${severity} or worse.`,
  }),
  'diff-parent-expired': ({ snapshotId, parentId }) => ({
    message: `What snapshot ${snapshotId} changed cannot be known, because its parent ${parentId} has expired.`,
    hint: 'Choose another snapshot to compare it with, or "empty" for the empty table.',
  }),
  'diff-key-unknown': ({ key, known }) => ({
    message: `"${key}" cannot be a key column: the table has no such column outside lists and maps.`,
    hint: `Its columns include ${known.join(', ')}.`,
  }),
  'diff-too-large': ({ rows, memoryBytes, limitBytes }) => ({
    message: `Pairing ${count(rows)} rows would take about ${bytes(memoryBytes)} of memory, and the limit is ${bytes(limitBytes)}.`,
    hint: 'Compare snapshots that lie closer together.',
  }),
  'changelog-broken': () => ({
    message: 'Snapshots between the two sides have expired, so the changelog would lack their commits.',
    hint: 'Start it at a later snapshot. The diff of the two sides is still exact.',
  }),
  'diff-column-unknown': ({ column }) => ({ message: `The table has no column "${column}".` }),
  'diff-duplicates': ({ key, side, rows, examples, isOfTable }) => ({
    message:
      `${key.join(', ')} is not unique ${isOfTable ? `in the ${tableOf(side)} table` : `${side} the change`}: ${count(rows)} rows of the files read share theirs with another` +
      (examples.length > 0 ? `, as where ${examples[0]}.` : '.'),
    hint: 'Equal rows among them are paired. The others count as updates only where one is left on each side.',
  }),
  'diff-renumbered': ({ sequenceNumber }) => ({
    message:
      sequenceNumber === undefined
        ? 'A commit gave new ids to rows that it only rewrote, so rows are paired by their values instead.'
        : `The commit at seq ${sequenceNumber} gave new ids to rows that it only rewrote, so rows are paired by their values instead.`,
    hint: 'Its writer does not keep row lineage. By _row_id, each of those rows would look deleted and inserted.',
  }),
  'diff-upserts': ({ key }) => ({
    message: 'This table is updated by equality deletes, which make each update a delete and an insert.',
    hint: `Pair rows by the key ${key.join(', ')} to see the updates.`,
  }),
  'row-unknown': ({ file, position }) => ({
    message: `This snapshot has no live row at position ${position} of ${file}.`,
  }),
} satisfies Partial<ProblemWordings>;
