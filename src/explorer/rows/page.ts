/**
 * One screen of the Rows view. Without a sort, a `RowIndex` finds the rows at an offset. With one, the places of the
 * first rows are found from the sorted column alone, and only those on the screen are read whole. Both are kept
 * between screens. Values become text last, in `toCell`.
 */
import { LIMITS } from '../../base/limits.ts';
import type { Problem } from '../../base/problem.ts';
import { quoteName } from '../../base/sql-tokens.ts';
import { tasksOf } from '../../iceberg/read/scan.ts';
import { type Place, rowsAt } from '../../iceberg/read/sorted.ts';
import { planScan } from '../../iceberg/scan/plan.ts';
import { isOrdered, LINEAGE_FIELDS } from '../../iceberg/spec/types.ts';
import { literalSql } from '../../iceberg/sql/print.ts';
import { conditionIn } from '../../iceberg/sql/select.ts';
import { isLarge, type ReadCost } from '../budget.ts';
import { type Cell, type ColumnInfo, columnInfo, toCell } from '../cell.ts';
import { askedFilter } from '../predicate.ts';
import { type Context, stateOf, tableMemo } from '../session.ts';
import { RowIndex } from './row-index.ts';
import type { RowsRequest } from './scan.ts';
import { shapeOf, sortedPlaces } from './shape.ts';

export interface RowsPageRequest extends RowsRequest {
  offset: number;
  limit: number;
  /** Counts every matching row, however much that reads. */
  countAll?: boolean;
  /** The failures that the caller knows of. A new one moves the rows after it, so earlier pages must be asked again. */
  failuresSeen?: number;
}

export interface RowsPage {
  columns: ColumnInfo[];
  allColumns: string[];
  lineageColumns: ColumnInfo[];
  /** Each row's cells, then its lineage cells. */
  rows: Cell[][];
  /** Exact once `uncountedFiles` is 0, and at least this until then. */
  total: number;
  files: number;
  uncountedFiles: number;
  /** What reading all of it takes, where that is much. */
  large: ReadCost | undefined;
  unreadable: boolean;
  failures: number;
  firstFailures: Problem[];
}

// A scan this small is counted unasked.
const SMALL_SCAN = { bytes: 16 * 2 ** 20, files: 300 };

const indexes = tableMemo<RowIndex>(4);

const orders = tableMemo<Place[]>(2);

/** Some rows as values, each ending in its lineage. */
export async function rowValues(request: RowsPageRequest, context: Context) {
  const { table, ...state } = await stateOf(request, context);
  const { where = '', zone, offset, limit } = request;
  const { fields: chosen, order } = shapeOf(state.schema, request);
  const own = chosen.filter((field) => !LINEAGE_FIELDS.includes(field));
  const fields = [...own, ...LINEAGE_FIELDS];
  const filter = askedFilter(request, { table, ...state }, context.work);
  const key = [state.snapshot?.snapshotId, state.schema.schemaId, where, zone];
  const index = await indexes(table, key, context.work, async (work) => {
    const tasks = await tasksOf(await planScan(table, state, filter, work), work);
    return new RowIndex(tasks, state.snapshot);
  });
  const common = { index, own, fields, schema: state.schema };
  if (!order) return { ...common, sorted: undefined, rows: await index.rows(offset, limit, fields, context.work) };
  // More rows are sorted than are asked for, up to the next power of 4, so that scrolling seldom sorts again.
  const count = Math.max(
    offset + limit,
    Math.min(LIMITS.sortedRows, 4 ** Math.ceil(Math.log2(Math.max(256, offset + limit)) / 2)),
  );
  const places = await orders(table, [...key, request.sort, count], context.work, (work) =>
    sortedPlaces(index.tasks, order, count, work),
  );
  const rows = await rowsAt(index.tasks, places.slice(offset, offset + limit), fields, context.work);
  return { ...common, sorted: { rows: places.length, isAll: places.length < count }, rows };
}

/** The link's predicate, narrowed to the value of one cell or to every other. */
export async function cellConditions(request: RowsPageRequest & { column: number }, context: Context) {
  const { rows, fields } = await rowValues(request, context);
  const [{ name, type }, value] = [fields[request.column]!, rows[0]?.[request.column] ?? null];
  if (value !== null && !isOrdered(type)) return null;
  const [term, literal] = [quoteName(name), literalSql(type, value, request.zone)];
  const outer = conditionIn(request.where ?? '');
  const conditions =
    value === null
      ? [`${term} IS NULL`, `${term} IS NOT NULL`]
      : [`${term} = ${literal}`, `${term} IS DISTINCT FROM ${literal}`];
  const [only, without] = conditions.map((condition) =>
    outer ? `${/\bor\b/i.test(outer) ? `(${outer})` : outer} AND ${condition}` : condition,
  );
  return { only, without };
}

export async function rowsPage(request: RowsPageRequest, context: Context): Promise<RowsPage> {
  const { index, own, fields, schema, sorted, rows } = await rowValues(request, context);
  const { zone } = request;
  const { uncounted: left } = index.known;
  if (request.countAll || (left.files <= SMALL_SCAN.files && left.bytes <= SMALL_SCAN.bytes))
    await index.countAll(context.work);

  for (const notice of index.notices) context.work.notice(notice);
  const { failures } = index;
  const { rows: total, uncounted } = index.known;
  return {
    columns: own.map(columnInfo),
    allColumns: schema.fields.map(({ name }) => name),
    lineageColumns: LINEAGE_FIELDS.map(columnInfo),
    rows: rows.map((row) => row.map((value, i) => toCell(fields[i]!.type, value, zone))),
    total: Math.max(total, sorted?.rows ?? 0),
    files: index.cost.files,
    uncountedFiles: sorted?.isAll ? 0 : uncounted.files,
    large: isLarge(index.cost) ? index.cost : undefined,
    unreadable: index.isUnreadable,
    failures: failures.length,
    firstFailures: failures.slice(0, 3),
  };
}
