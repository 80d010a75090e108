import { compareMethods, type Method, type Methods, type Refusal } from '../../iceberg/history/methods.ts';
import { type ColumnInfo, columnInfo } from '../cell.ts';
import { type Context, sqlNameOf } from '../session.ts';
import { type ChangeRow, changeRows } from './page.ts';
import { type DiffRequest, diffFor } from './request.ts';
import { changelogSql, lineageSql } from './sql.ts';

interface MethodInfo {
  refusal: Refusal | undefined;
  /** The rows that it returns, and how many of those did not change. */
  returned: number;
  unchanged: number;
  missed: number;
  /** The first of the rows that it misses. */
  rows: ChangeRow[];
  sql: string | undefined;
}

export interface MethodsInfo extends Record<keyof Methods, MethodInfo> {
  columns: ColumnInfo[];
  hasLineage: boolean;
}

const ROWS_SHOWN = 200;

export async function diffMethods(request: DiffRequest, context: Context): Promise<MethodsInfo> {
  const diff = await diffFor(request, context);
  const methods = await compareMethods(diff, context.work);
  const name = await sqlNameOf(request, context);
  const describe = async (method: Method, sql?: string): Promise<MethodInfo> => {
    const rows: ChangeRow[] = [];
    for (const part of method.missed) {
      rows.push(
        ...(await changeRows(
          part.diff,
          part.entries.subarray(0, ROWS_SHOWN - rows.length),
          request.zone,
          context.work,
        )),
      );
    }
    const missed = method.missed.reduce((sum, { entries }) => sum + entries.length, 0);
    return { refusal: undefined, returned: 0, unchanged: 0, ...method, missed, rows, sql };
  };
  return {
    lineage: await describe(methods.lineage, lineageSql(diff.plan, name)),
    changelog: await describe(methods.changelog, changelogSql(diff.plan, name)),
    diff: await describe(methods.diff),
    columns: diff.plan.fields.map(columnInfo),
    hasLineage: diff.plan.lineage,
  };
}
