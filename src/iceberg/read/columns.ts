import { decoding } from '../../base/damage.ts';
import { rowsFrom } from '../../base/sorted.ts';
import type { RowBatch } from './batch.ts';
import type { FieldReader } from './projection.ts';
import type { StoredField, StoredFile, StoredGroup } from './stored.ts';

/** How many rows of a group are listed at once. A few bytes can declare billions. */
export const LISTED_ROWS = 2 ** 23;

export const leavesFor = (readers: FieldReader[]): Set<StoredField> =>
  new Set(readers.flatMap((reader) => reader.leaves));

/** One column for each reader, for `rows` of a group, from the stored columns that they need. */
export async function* readColumns(
  file: StoredFile,
  group: StoredGroup,
  readers: FieldReader[],
  rows: Uint32Array,
  batchBytes?: number,
): AsyncGenerator<RowBatch> {
  let done = 0;
  for await (const data of group.read(leavesFor(readers), rows, batchBytes)) {
    const place = { firstPos: group.firstPos, rows: rows.subarray(done, (done += data.length)) };
    const columns = decoding(file.name, file.format, () => readers.map((reader) => reader.column(data, place)));
    yield { ...place, columns };
  }
}

/** Every row of a file to which no delete applies. */
export async function* readFile(file: StoredFile, readers: FieldReader[]): AsyncGenerator<RowBatch> {
  for (const group of file.groups)
    for (let first = 0; first < group.rowCount; first += LISTED_ROWS)
      yield* readColumns(file, group, readers, rowsFrom(first, Math.min(LISTED_ROWS, group.rowCount - first)));
}
