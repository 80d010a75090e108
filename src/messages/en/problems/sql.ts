import type { Place } from '../../../explorer/sql/failure.ts';
import { bytes } from '../../figures.ts';
import { counted } from '../grammar.ts';
import { sql } from '../sql.ts';
import type { ProblemWordings } from './wording.ts';

const hintAt = (place: Place, advice?: string | false) =>
  [place && `See “${place.text}” on line ${place.line}.`, advice].filter(Boolean).join(' ') || undefined;

export const sqlProblems = {
  'sql-unavailable': ({ file }) => ({
    message: `The SQL engine could not be loaded from ${file}.`,
    hint: 'It loads on first use, so the app’s own host must be in reach then.',
  }),
  'sql-large': ({ files, bytes: size }) => ({
    message: `This query reads ≈ ${bytes(size)} from ${counted(files, 'file')} into memory.`,
    hint: 'Fewer columns, or a condition on a partition column, would make that less.',
  }),
  'sql-memory': ({ limit, table, columns }) => ({
    message: `The query needs more than the ${bytes(limit)} of memory that it may use.`,
    hint: `${table ? `Filter ${table} by a partition column, or use fewer than ${counted(columns, 'column')} of it. ` : ''}bergscope sql --spark runs a query on your cluster.`,
  }),
  'sql-failed': ({ detail, place, forms, nearest }) => ({
    message: detail,
    hint: hintAt(
      place,
      forms.length > 0
        ? `It takes, for example, ${forms.join('; ')}.`
        : nearest.length > 0 && `The nearest names are ${nearest.join(', ')}.`,
    ),
  }),
  'sql-needs-extension': ({ extension, place }) =>
    extension === 'icu'
      ? {
          message: 'A query here has no collations, and cannot convert between time zones.',
          hint: hintAt(place, 'Its times are TIMESTAMPs in the zone that you choose, on the page or with --tz.'),
        }
      : { message: `This needs DuckDB’s ${extension} extension, and no extension is loaded.`, hint: hintAt(place) },
  'sql-table-unknown': ({ name, place, known }) => ({
    message: `There is no table ${name} here.`,
    hint: hintAt(place, known.length > 0 && `The tables include ${known.join(', ')}.`),
  }),
  'table-not-in-folder': ({ name, warehouse }) => ({
    message: `There is no table “${name}” in ${warehouse}.`,
    hint: '“bergscope tables” lists those that it has.',
  }),
  'sql-table-ambiguous': ({ name, known }) => ({
    message: `More than one table is called ${name}.`,
    hint: `Write ${known.join(' or ')}.`,
  }),
  'sql-catalog-ignored': ({ catalog }) => ({
    message: `${catalog} was taken for the name of the catalog that is open.`,
  }),
  'sql-reads-file': ({ place }) => ({
    message: 'A query reads only Iceberg tables, and no file or address.',
    hint: hintAt(place),
  }),
  'sql-view': ({ view, detail }) => ({
    message: `The view ${view} cannot be run here with the same meaning, because of “${detail}”.`,
    hint: 'Query its tables instead. Views in Spark’s or Trino’s SQL run if they keep to common functions.',
  }),
  'sql-clock': ({ caveat, zone }) => ({ message: sql.caveats[caveat](zone) }),
  'sql-not-a-query': ({ reason, line }) => ({
    message: {
      empty: 'There is no query here.',
      several: `One query runs at a time, and more follows the ; on line ${line}.`,
      writes: 'Only queries run here, such as SELECT and DESCRIBE. No table is changed.',
      unfinished: `The query stops on line ${line} before it is complete.`,
      unopened: `A ) on line ${line} has no ( before it.`,
      'too-long': 'A query can have 100,000 characters, and this one has more.',
    }[reason],
  }),
  'query-scan': ({ scan }) => ({
    message: `${scan.name}: ${sql.scan(scan)}${scan.where && `, where ${scan.where}`}.`,
    hint: scan.joinedOn.length > 0 ? sql.joinOnly(scan.joinedOn) : undefined,
  }),
  'query-no-plan': () => ({
    message: 'The query does not read this table at exactly one snapshot, so it has no single plan.',
    hint: 'bergscope sql --explain gives a line for each scan.',
  }),
} satisfies Partial<ProblemWordings>;
