import { sqlName } from '../../base/sql-dialects.ts';
import { tableSql } from '../../base/sql-table.ts';
import { isLineage } from '../../iceberg/inspect/engine-queries.ts';
import { ancestorsOf } from '../../iceberg/spec/metadata.ts';
import { fieldsById } from '../../iceberg/spec/types.ts';
import { predicateSql } from '../../iceberg/sql/engine/predicate.ts';
import { askedFilter } from '../predicate.ts';
import { type Context, type StateRequest, sqlNameOf, stateOf } from '../session.ts';

export type RepairDrafts =
  | { branch: string; update: string; delete: string }
  /** The snapshot is on no branch; a column has another name now, or is gone; or Spark would fail on a lineage column. */
  | { refusal: 'no-branch' | 'renamed' | 'lineage' };

/**
 * Spark statements for the rows that match a predicate now, on the branch that the snapshot belongs to. The update sets
 * a column to itself, since only the user knows the right value.
 */
export async function repairDrafts(
  request: StateRequest & { where: string },
  context: Context,
): Promise<RepairDrafts | null> {
  const state = await stateOf(request, context);
  const filter = askedFilter(request, state, context.work);
  if (!filter) return null;
  const { metadata } = state.table;
  const branches = [...metadata.refs.values()]
    .filter(({ type, snapshotId }) => {
      const line = type === 'branch' ? ancestorsOf(metadata, metadata.snapshots.get(snapshotId)) : [];
      return line.some((commit) => commit === state.snapshot);
    })
    .map(({ name }) => name);
  const branch = [request.at, 'main', ...branches].find((name) => name !== undefined && branches.includes(name));
  if (!branch) return { refusal: 'no-branch' };
  if (filter.fields.some(isLineage)) return { refusal: 'lineage' };
  const [named, today] = [[...filter.paths.values()], fieldsById(metadata.currentSchema)];
  if (named.some(({ field, name }) => today.get(field.id)?.name !== name)) return { refusal: 'renamed' };

  const table = tableSql('spark', await sqlNameOf(request, context));
  const target = branch === 'main' ? table : `${table}.${sqlName('spark', `branch_${branch}`)}`;
  const where = `WHERE ${predicateSql('spark', filter)}`;
  const path = named.find(({ repeated }) => !repeated)?.path ?? metadata.currentSchema.fields.slice(0, 1);
  const column = sqlName('spark', ...path.map(({ name }) => name));
  return {
    branch,
    update: `UPDATE ${target}\nSET ${column} = ${column}\n${where}`,
    delete: `DELETE FROM ${target}\n${where}`,
  };
}
