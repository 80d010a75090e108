import type { Problem } from '../../../base/problem.ts';
import type { Conflict } from '../../../sandbox/outcome.ts';
import type { Fault, Named, Rule } from '../../../sandbox/problems.ts';
import { bytes } from '../../figures.ts';
import { counted } from '../grammar.ts';
import type { ProblemWordings, Wording } from './wording.ts';

const NAMED: Record<Named, string> = {
  table: 'table',
  column: 'column',
  branch: 'branch',
  tag: 'tag',
  ref: 'branch or tag',
  snapshot: 'snapshot',
  'partition-field': 'partition field',
  argument: 'argument',
  option: 'option',
};

const RULES: Record<Rule, (name: string) => [message: string, hint?: string]> = {
  ambiguous: (name) => [`${name} could mean more than one thing.`, 'Put its table or namespace before it.'],
  repeated: (name) => [`${name} is named twice.`],
  'table-name': (name) => [
    `${name} cannot be a table’s name, since it is also a folder’s.`,
    'Use letters, digits and _.',
  ],
  'inside-table': (name) => [`The new table and ${name} would lie one inside the other.`],
  'argument-needed': (name) => [`The procedure needs the argument ${name}.`],
  'argument-range': (name) => [`${name} is out of range.`],
  constant: (name) => [`${name} needs a literal here.`],
  transform: (name) => [`${name} is not a transform that this column can have.`],
  'redundant-partition': (name) => [`${name} is redundant: the table is already partitioned by that column’s time.`],
  'column-in-use': (name) => [
    `The table is partitioned, sorted or identified by ${name}.`,
    'Drop the partition field or change the order first.',
  ],
  'last-column': (name) => [`${name} is the only column left there, so it cannot be dropped.`],
  'required-column': (name) => [`${name} cannot be added as NOT NULL, since existing rows have no value for it.`],
  promotion: (name) => [
    `Iceberg cannot change a type this way (${name}).`,
    'It can widen INT to BIGINT, FLOAT to DOUBLE, and a DECIMAL’s precision.',
  ],
  downgrade: (name) => [`The table is in format version ${name}, and cannot go back to an older one.`],
  main: () => ['main is always a branch, and can neither be dropped nor expire.'],
  'not-a-branch': (name) => [`${name} is not a branch, so it cannot be changed.`],
  'no-snapshot': (name) => [`The table has no snapshot yet for ${name} to name.`],
  'not-an-ancestor': (name) => [
    `Snapshot ${name} is not an ancestor of the current one, so the table cannot be rolled back to it.`,
  ],
  diverged: (name) => [
    `${name} has commits that the other branch lacks, so it cannot be fast-forwarded.`,
    'cherrypick_snapshot can bring an append across.',
  ],
  'already-picked': (name) => [`The changes of snapshot ${name} are already on main.`],
  'not-pickable': (name) => [
    `Snapshot ${name} cannot be cherry-picked.`,
    'It must be an append, a dynamic overwrite of partitions that have not changed since, or a child of the current snapshot.',
  ],
  'still-referenced': (name) => [`The snapshot cannot be expired while ${name} names it.`],
  'gc-disabled': () => ['The table has gc.enabled = false, so none of its files may be deleted.'],
  unsorted: () => [
    'The table has no sort order to sort by.',
    'Give sort_order, or set one with ALTER TABLE … WRITE ORDERED BY.',
  ],
  'partial-overwrite': (name) => [
    `Only some rows of ${name} may be in the partition, so the file cannot be overwritten.`,
  ],
  'several-matches': () => [
    'MERGE matched one row of the table with several rows of the source.',
    'Keep one source row for each key.',
  ],
  'unreachable-clause': (name) => [`Only the last ${name} may be without a condition.`],
  'not-grouped': () => ['A column is neither in GROUP BY nor inside an aggregate.'],
  'misplaced-aggregate': (name) => [
    `An aggregate or window function cannot stand in ${name}.`,
    'Put it in a subquery: (SELECT … FROM …).',
  ],
  'map-key': (name) => [`Iceberg cannot change the keys of the map ${name}.`],
  forked: () => [
    'A fork does not include the real table’s orphan files, so remove_orphan_files cannot be tried on it.',
  ],
  'no-race': () => ['CONCURRENTLY needs a statement above it to race with.'],
};

const FAULTS: Record<Fault, string> = {
  'divide-by-zero': 'Division by zero',
  cast: 'A value cannot be converted',
  overflow: 'A value is too large for its type',
  index: 'An array has no such index',
  'map-key': 'A map’s keys must be distinct and not null',
  other: 'The statement cannot be evaluated',
};

const CONFLICTS: Record<Conflict, string> = {
  'file-removed': 'removed a file that this statement changes',
  'rows-added': 'added a file that may hold matching rows',
  'deletes-added': 'deleted rows that this statement may have read',
  'table-changed': 'changed the table that this statement was based on',
};

const BACKTICKS = 'If it is part of a name, put the name in backticks: `…`.';

const CSV_FAULTS = {
  empty: 'has no header line',
  width: 'has a row with more or fewer fields than the header',
  quote: 'has a quote that is not closed, or text after one',
  encoding: 'is not UTF-8 text',
};

/** `all` words the cause of a statement's failure, which may be any problem. */
export const sandboxProblems = (all: () => ProblemWordings) =>
  ({
    'sandbox-statement': ({ line, cause }): Wording => {
      const { message, hint } = (all()[cause.code] as (problem: Problem) => Wording)(cause);
      return { message: `Statement at line ${line}: ${message}`, hint };
    },
    'sandbox-syntax': ({ found, expected, line }) => ({
      message: found === undefined ? 'It ends too soon.' : `“${found}” on line ${line} is not expected there.`,
      hint:
        found === '-'
          ? BACKTICKS
          : expected === ';'
            ? 'Is a semicolon or a comma missing before it?'
            : expected
              ? `Expected ${expected.replaceAll(' | ', ' or ')}`
              : undefined,
    }),
    'sandbox-unclosed': ({ opener, line }) => ({ message: `The ${opener} on line ${line} is never closed.` }),
    'sandbox-character': ({ character, plain, line }) => ({
      message: `SQL cannot have the character ${character} (U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}) outside quotes, as on line ${line}.`,
      hint: plain ? `Type a plain ${plain} in place of this curly or full-width form.` : BACKTICKS,
    }),
    'sandbox-unsupported': ({ what }) => ({ message: `The sandbox does not support ${what}.` }),
    'sandbox-unknown': ({ what, name, known }) => ({
      message: `There is no ${NAMED[what]} ${name}.`,
      hint: known.length > 0 ? `Known: ${known.join(', ')}.` : undefined,
    }),
    'sandbox-exists': ({ what, name }) => ({ message: `The ${NAMED[what]} ${name} already exists.` }),
    'sandbox-rule': ({ rule, name }) => {
      const [message, hint] = RULES[rule](name);
      return { message, hint };
    },
    'sandbox-types': ({ operation, types }) => ({
      message: `${operation} cannot take ${types.length > 0 ? types.join(' and ') : 'no arguments'}.`,
      hint: 'CAST(… AS …) changes a value’s type.',
    }),
    'sandbox-assignment': ({ column, from, to }) => ({
      message: `${column} is ${to}, and Spark does not store ${from} in it without a cast.`,
      hint: from === 'STRING' && /^(DATE|TIMESTAMP)/.test(to) ? `Write ${to} '…'.` : `Write CAST(… AS ${to}).`,
    }),
    'sandbox-width': ({ expected, found }) => ({
      message: `Expected ${counted(expected, 'column')}, but found ${found}.`,
    }),
    'sandbox-null': ({ column }) => ({ message: `${column} is NOT NULL, but would be given a null.` }),
    'sandbox-value': ({ fault, detail }) => ({
      message: `${FAULTS[fault]}${detail ? `: ${detail.replace(/[.!]$/, '')}` : ''}.`,
    }),
    'sandbox-setting': ({ key, value, choices }) => ({
      message: `${key} cannot be '${value}'.`,
      hint: `It takes ${choices.length > 0 ? choices.join(' or ') : 'a whole number'}.`,
    }),
    'sandbox-limit': ({ unit, limit }) => ({
      message: {
        rows: `A statement may read or write at most ${counted(limit, 'row')}. This one is over that limit.`,
        files: `A statement may read or write at most ${counted(limit, 'file')}. This one is over that limit.`,
        rowBytes: `A statement may read or write at most ${bytes(limit)} of rows. This one is over that limit.`,
        storedBytes: `The sandbox holds at most ${bytes(limit)}. This statement would take it over that limit.`,
      }[unit],
      hint:
        unit === 'storedBytes'
          ? 'Drop a table, or expire its snapshots.'
          : 'Use fewer rows, or a condition that keeps to a few partitions.',
    }),
    'sandbox-conflict': ({ conflict, file }) => ({
      message: `The commit conflicts with the other writer’s, which ${CONFLICTS[conflict]}${file ? ` (${file.split('/').at(-1)})` : ''}.`,
      hint: 'Nothing was changed. Without CONCURRENTLY, it starts from the new snapshot.',
    }),
    'sandbox-file-needed': ({ file }) => ({
      message: `The file ${file} is not here: a link cannot carry it.`,
      hint: 'Drop it on the sandbox again.',
    }),
    'sandbox-csv': ({ file, line, fault }) => ({
      message: `${file} ${CSV_FAULTS[fault]} (its line ${line}).`,
      hint:
        fault === 'encoding'
          ? 'Save it as CSV in UTF-8, or as Parquet.'
          : fault === 'quote'
            ? undefined
            : 'The first line must name the columns, with no title above it.',
    }),
    'sandbox-link': () => ({
      message: 'The sandbox’s script in this link is damaged.',
      hint: 'The link may have been cut short.',
    }),
    'sandbox-table-gone': ({ location }) => ({
      message: `${location} is a sandbox’s table, but no script here makes it.`,
      hint: 'Such a table exists only in a whole link from the sandbox.',
    }),
    'sandbox-folder': ({ folder, reason }) => ({
      message: reason ? `Nothing could be saved in ${folder}: ${reason}` : `${folder} is not a new or empty folder.`,
      hint: reason ? undefined : 'Bergscope never writes among existing files. Give --out another folder.',
    }),
    'sandbox-not-local': ({ location }) => ({
      message: `${location} is not a folder on this computer.`,
      hint: 'The sandbox never writes to a bucket or a server. Give --out a new or empty local folder.',
    }),
    'sandbox-script': ({ file, fault, line }) =>
      fault === 'empty'
        ? { message: `${file} holds no statement.` }
        : { message: `${file} is not UTF-8 text (line ${line}).`, hint: 'Save it in UTF-8.' },
  }) satisfies Partial<ProblemWordings>;
