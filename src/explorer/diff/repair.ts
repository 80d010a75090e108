import { sqlName } from '../../base/sql-dialects.ts';
import { tableSql } from '../../base/sql-table.ts';
import { predicateSql } from '../../iceberg/sql/engine/predicate.ts';
import { askedFilter } from '../predicate.ts';
import { type Context, type StateRequest, sqlNameOf, stateOf } from '../session.ts';

/**
 * Spark statements for the rows that match a predicate. The update sets a column to itself, since only the user knows
 * the right value.
 */
export async function repairDrafts(request: StateRequest & { where: string }, context: Context) {
  const state = await stateOf(request, context);
  const filter = askedFilter(request, state, context.work);
  if (!filter) return null;
  const name = tableSql('spark', await sqlNameOf(request, context));
  const where = `WHERE ${predicateSql('spark', filter)}`;
  const { fields } = state.schema;
  const field = filter.fields.find((named) => fields.some(({ id }) => id === named.id)) ?? fields[0]!;
  const column = sqlName('spark', field.name);
  return { update: `UPDATE ${name}\nSET ${column} = ${column}\n${where}`, delete: `DELETE FROM ${name}\n${where}` };
}
