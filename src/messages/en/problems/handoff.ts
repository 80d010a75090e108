import { handoff } from '../handoff.ts';
import type { ProblemWordings } from './wording.ts';

export const handoffProblems = {
  'large-scan': ({ files, bytes }) => ({ message: handoff.large.detail(files, bytes), hint: handoff.cli.advice }),
  'sql-no-trino': () => ({
    message: 'Bergscope has no Trino SQL for a diff, for lineage columns, or for an older snapshot in a newer schema.',
  }),
  'sql-dropped-field': () => ({
    message: 'This diff compares a column that was dropped before its From snapshot, where Spark cannot read it.',
    hint: 'Swap From and To.',
  }),
  'sql-untranslatable': ({ clause, engine }) => ({
    message: `Bergscope has no SQL for ${engine === 'spark' ? 'Spark' : 'Trino'} that means the same as “${clause}”.`,
    hint: 'Leave that condition out, and add it there in the engine’s own words.',
  }),
  'name-guessed': ({ name }) => ({
    message: `The name ${name} is a guess from the table’s folder.`,
    hint: 'Check it before you run a statement, or give the engine’s name with --spark-table.',
  }),
  'names-guessed': () => ({
    message: 'The names in the statements are guesses from the tables’ folders.',
    hint: 'Check them before you run a statement, or open the warehouse through its catalog.',
  }),
  'tables-unchecked': ({ tables, first }) => ({
    message: `${first}${tables > 1 ? ` and ${tables - 1} more` : ''} could not be checked in full.`,
    hint: 'The findings called cannot-check say why.',
  }),
  'scratch-in-table': ({ scratch }) => ({
    message: `The scratch location ${scratch} lies inside the table.`,
    hint: 'Name one outside it: Bergscope never writes to a table.',
  }),
  'spark-name': ({ name }) => ({
    message: `spark-sql would take part of the name ${name} for SQL, so nothing was run.`,
    hint: 'Leave out --spark to read the table here.',
  }),
  'spark-failed': ({ exit, said }) => ({ message: `Spark ended with status ${exit}${said ? `: ${said}` : '.'}` }),
  'spark-interrupted': () => ({ message: 'Interrupted. Spark was stopped.' }),
  'spark-no-result': ({ folder }) => ({
    message: `Spark ended well, but no result can be listed in ${folder}.`,
    hint: 'The scratch location must be one that every executor and this computer can reach, with the credentials given by --set.',
  }),
} satisfies Partial<ProblemWordings>;
