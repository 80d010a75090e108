import { fail, type Problem, ProblemError } from '../../base/problem.ts';
import { tableSql } from '../../base/sql-table.ts';
import { type NamedTable, sparkRows, trinoRows } from '../../iceberg/inspect/engine-queries.ts';
import { hidesDroppedField, sparkDiff } from '../../iceberg/inspect/spark-diff.ts';
import { type Field, LINEAGE_FIELDS } from '../../iceberg/spec/types.ts';
import type { ListRequest } from '../diff/page.ts';
import { filterOf, otherSide, planOf } from '../diff/request.ts';
import { askedFilter } from '../predicate.ts';
import type { RowsRequest } from '../rows/scan.ts';
import { shapeOf } from '../rows/shape.ts';
import { type Context, sqlNameOf, stateOf, type TableRequest, tableOf } from '../session.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sql-dropped-field': object;
    'sql-same-name': { name: string };
  }
}

export interface RowsSqlRequest extends RowsRequest {
  lineage?: boolean | undefined;
  limit?: number | undefined;
}

/** With `withCounts`, the result also has rows that only count, which `DiffTally` takes out. */
export type DiffSqlRequest = ListRequest & { withCounts?: boolean };

/** SQL that means the same, or why there is none. */
type Query = { sql: string } | { refusal: Problem };

/** A question as other engines would be asked it. */
export interface EquivalentSql {
  spark: Query;
  trino: Query;
}

function offered(write: () => string): Query {
  try {
    return { sql: write() };
  } catch (error) {
    if (error instanceof ProblemError) return { refusal: error.problem };
    throw error;
  }
}

async function namedTable(request: TableRequest, context: Context): Promise<NamedTable> {
  const { metadata } = await tableOf(request, context);
  return { metadata, name: await sqlNameOf(request, context) };
}

/** `fields` are the columns of a row of the table, as the queries give them. */
export async function rowsQueries(
  request: RowsSqlRequest,
  context: Context,
): Promise<EquivalentSql & { fields: Field[] }> {
  const state = await stateOf(request, context);
  const { lineage = false, limit } = request;
  const shape = shapeOf(state.schema, request);
  const question = { state, lineage, limit, ...shape, filter: askedFilter(request, state, context.work) };
  const table = await namedTable(request, context);
  const fields = [...new Set([...shape.fields, ...(lineage ? LINEAGE_FIELDS : [])])];
  return { spark: offered(() => sparkRows(table, question)), trino: offered(() => trinoRows(table, question)), fields };
}

export async function diffQueries(
  request: DiffSqlRequest,
  context: Context,
): Promise<EquivalentSql & { fields: Field[] }> {
  const plan = await planOf(request, context);
  if (hidesDroppedField(plan)) fail({ code: 'sql-dropped-field' });
  const { fields } = plan;
  const filter = filterOf(plan, request, context.work);
  const before = await namedTable(request, context);
  const after = request.against ? await namedTable(otherSide(request), context) : before;
  // Two warehouses may each have a table of this name, and Spark would then compare one with itself.
  const name = tableSql('spark', before.name);
  const isAmbiguous =
    plan.sources.before.table.metadataLocation !== plan.table.metadataLocation &&
    name === tableSql('spark', after.name);
  const write = () =>
    isAmbiguous
      ? fail({ code: 'sql-same-name', name })
      : sparkDiff({ before, after }, plan, filter, request.withCounts);
  return { spark: offered(write), trino: { refusal: { code: 'sql-no-trino' } }, fields };
}

export type SqlRequest = ({ command: 'rows' } & RowsSqlRequest) | ({ command: 'diff' } & DiffSqlRequest);

export async function equivalentSql(request: SqlRequest, context: Context): Promise<EquivalentSql> {
  const { spark, trino } = await (request.command === 'rows'
    ? rowsQueries(request, context)
    : diffQueries(request, context));
  return { spark, trino };
}
