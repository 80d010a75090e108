import { startDuckDb } from '../cli/node/duckdb.ts';
import { startDatabaseWith } from '../explorer/sql/questions.ts';
import { command, outcomeOf } from './commands.ts';
import { newContext } from './meta-answers.ts';

startDatabaseWith(startDuckDb);

export const SHOP = 'public/samples/shop';
export const context = newContext();

/** The `sql` command's JSON lines, or its problem. */
export async function runSql(sql: string, table: string, options: object = {}) {
  const { result = '', ...outcome } = await outcomeOf(context.connections, table, command('sql', { sql, ...options }));
  return { ...outcome, lines: result.split('\n').filter(Boolean) };
}
