import { bytes } from '../figures.ts';
import { counted } from './grammar.ts';

export const handoff = {
  button: 'SQL for Spark or Trino…',
  title: 'The same question, for an engine',
  tabs: { spark: 'Spark SQL', trino: 'Trino', command: 'Run it on Spark' },
  name: {
    label: 'The table’s name in statements',
    form: 'namespace.table, or catalog.namespace.table',
    use: 'Use',
    guess: 'a guess',
    guessed: 'It was read off the folder. Check it before you run anything.',
    catalog: 'Put your catalog’s name first if it is not the session’s.',
  },
  inSandbox: 'This table lies only in this tab’s memory. An engine has neither its files nor its new snapshots.',
  unfiltered: 'The choice of kinds or of a column is not part of this SQL.',
  none: 'No statement is offered.',
  trinoVersion: 'None is offered: Trino 476 writes only format versions 1 and 2.',
  command:
    'Run this in a terminal, with your own Spark command and a scratch location that both Spark and this computer can reach. This page never starts a job.',
  large: {
    title: 'This reads a lot',
    detail: (files: number, size: number) => `This reads up to ${bytes(size)} from ${counted(files, 'file')}.`,
    advice: 'Narrow it with a predicate, hand it to Spark, or read it here all the same.',
    diffAdvice: 'A shorter range on the timeline reads less.',
    narrow: 'Narrow it',
    spark: 'Hand it to Spark',
    anyway: 'Read it here',
  },
  cli: {
    sql: 'print the equivalent SQL instead of the result',
    spark: 'run on Spark with this command, such as "spark-sql --master yarn"; it is given -f FILE',
    scratch: 'where Spark writes the result, in a new folder',
    table: "the engine's name for the table",
    together: '--spark and --scratch go together.',
    running: (folder: string) => `Running on Spark. The result goes to ${folder}, and stays there.`,
    localFormat: (format: string) => `--format ${format} is only for a local diff.`,
    diffAdvice: 'Choose a shorter range, or hand it to Spark with --spark.',
    tablesAdvice: 'To compare them on more than one machine, hand it to Spark with --spark.',
    advice: 'Narrow it with --where, or hand it to Spark with --spark.',
  },
};
