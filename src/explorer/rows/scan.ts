import type { Vector } from '../../formats/vector.ts';
import { slicesOf } from '../../iceberg/read/batch.ts';
import { packColumns } from '../../iceberg/read/packing.ts';
import { scan } from '../../iceberg/read/scan.ts';
import { rowsAt } from '../../iceberg/read/sorted.ts';
import type { TaskList } from '../../iceberg/scan/task-list.ts';
import type { Field } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { isLarge, type ReadCost } from '../budget.ts';
import { askedFilter } from '../predicate.ts';
import { type Context, type StateRequest, stateOf } from '../session.ts';
import { type Shape, shapeOf, sortedPlaces } from './shape.ts';

export interface RowsRequest extends StateRequest, Shape {
  where?: string | undefined;
}

/** Sorted rows are scattered over the files, so large batches read each page less often. */
const SORTED_CELLS = 1_000_000;

export const scanCost = ({ length, bytes }: TaskList): ReadCost => ({ files: length, bytes });

/** Every matching row, either as values or packed. The plan is made first, so a bad question fails before any output. */
export async function scanRows(
  request: RowsRequest & { limit?: number | undefined },
  extraFields: Field[],
  context: Context,
) {
  const { table, ...state } = await stateOf(request, context);
  const { work } = context;
  const { limit } = request;
  const { fields: chosen, order } = shapeOf(state.schema, request);
  const fields = [...new Set([...chosen, ...extraFields])];
  const filter = askedFilter(request, { table, ...state }, work);
  const { tasks, batches } = await scan(table, { state, fields, filter, limit }, work);
  if (order) {
    const places = await sortedPlaces(tasks, order, limit ?? Number.POSITIVE_INFINITY, work);
    const size = Math.ceil(SORTED_CELLS / fields.length);
    async function* sorted(): AsyncGenerator<Value[][]> {
      for (let from = 0; from < places.length; from += size)
        yield await rowsAt(tasks, places.slice(from, from + size), fields, work);
    }
    return { fields, batches: sorted() };
  }
  const cost = scanCost(tasks);
  if (limit === undefined && isLarge(cost)) work.notice({ code: 'large-scan', ...cost });

  async function* values(): AsyncGenerator<Value[][]> {
    for await (const batch of batches) {
      for (const slice of slicesOf(batch)) {
        await work.pause();
        yield slice;
      }
    }
  }
  async function* packed(): AsyncGenerator<Vector> {
    for await (const { rows, columns } of batches) yield packColumns(fields, columns, rows.length);
  }
  return { fields, batches: values(), packed: packed() };
}
