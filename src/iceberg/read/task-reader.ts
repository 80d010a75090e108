/**
 * Reads one data file with its deletes, a row group at a time, in two steps. `select` finds which rows are wanted: it
 * tests the group's statistics, leaves out deleted positions, and reads only the columns of the filter and of equality
 * deletes. `read` then fetches any columns for just those rows. They are apart so that a caller can count rows, or
 * choose among them, without paying for their values.
 *
 * A *position* counts rows from the start of the file, a *place* from the start of a row group, and a *slot* from the
 * start of a batch.
 */
import { concatRows, countBelow, rowsWhere } from '../../base/sorted.ts';
import { collect } from '../../base/streams.ts';
import type { GroupMetrics } from '../scan/row-groups.ts';
import { groupMayMatch } from '../scan/row-groups.ts';
import type { FileScanTask } from '../scan/task.ts';
import { isDeletionVector } from '../spec/manifest.ts';
import { findField } from '../spec/metadata.ts';
import { FILE_FACTS, type Field, HIDDEN_FIELDS } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { Filter } from '../sql/filter.ts';
import { type Column, type RowBatch, slicesOf } from './batch.ts';
import { LISTED_ROWS, leavesFor, readColumns } from './columns.ts';
import type { KeyLookup } from './delete-keys.ts';
import { lineageMetrics, lineageReader, type StampedFile } from './lineage.ts';
import { mergePositions, readDeletionVector } from './position-deletes.ts';
import { type FieldReader, Projection } from './projection.ts';
import type { Equality, RowReader } from './reader.ts';
import type { StoredFile, StoredGroup } from './stored.ts';

/** How many are tested between chances to cancel. */
const TESTED_ROWS = 2 ** 16;

export interface TaskGroup {
  firstPos: number;
  rowCount: number;
  /** What reading these fields would fetch, equality delete keys included. */
  bytes(fields: Field[]): number;
  /** Statistics of a primitive field at any depth, over stored rows. Undefined where none are safe to prune with. */
  metrics(field: Field): GroupMetrics | undefined;
}

export interface ScanOptions {
  /** Top-level fields of any of the table's schemas, or lineage fields. */
  fields: Field[];
  filter?: Filter | undefined;
  limit?: number | undefined;
  batchBytes?: number | undefined;
  /** Ends a search for matching rows that nobody waits for any more, without cancelling the question. */
  signal?: AbortSignal | undefined;
}

export class TaskReader {
  readonly task: FileScanTask;
  readonly groups: TaskGroup[];
  /** Stored rows, deleted ones included. */
  readonly rowCount: number;
  readonly #reader: RowReader;
  readonly #file: StoredFile;
  readonly #projection: Projection;
  readonly #equalities: Equality[];
  readonly #keyFields: Field[];
  #entry: StampedFile;
  #positions: Promise<Float64Array> | undefined;
  #keyLookups: Promise<KeyLookup[]> | undefined;

  constructor(reader: RowReader, task: FileScanTask, file: StoredFile) {
    this.task = task;
    this.#entry = task.file;
    this.rowCount = file.rowCount;
    this.#reader = reader;
    this.#file = file;
    this.#projection = new Projection(file, task.file);
    this.#equalities = reader.equalities(task.deletes);
    this.#keyFields = this.#equalities.flatMap(({ key }) => key.fields);
    this.groups = file.groups.map((group) => ({
      firstPos: group.firstPos,
      rowCount: group.rowCount,
      bytes: (fields) => group.bytes(leavesFor(this.#readersFor([...fields, ...this.#keyFields]))),
      metrics: (field) => this.#metrics(field, group),
    }));
  }

  /** The file's live rows that match. The filter's columns are read first, and the others only where a row passes. */
  async *scan({ fields, limit = Number.POSITIVE_INFINITY, ...options }: ScanOptions): AsyncGenerator<RowBatch> {
    let left = limit;
    for (let group = 0; group < this.groups.length && left > 0; group++) {
      for await (const rows of this.select(group, { ...options, limit: left })) {
        yield* this.read(group, fields, rows.subarray(0, left), options.batchBytes);
        left -= rows.length;
        if (left <= 0) return;
      }
    }
  }

  /** The places of a group's live rows that match, in parts that are not empty. `limit` only spares work. */
  async *select(
    index: number,
    { filter, limit, batchBytes, signal }: Omit<ScanOptions, 'fields'> = {},
  ): AsyncGenerator<Uint32Array> {
    const group = this.#file.groups[index]!;
    await this.#loadModifiedTime(filter?.fields ?? []);
    if (!groupMayMatch(filter, (field) => this.#metrics(field, group))) return;
    const [positions, keyLookups] = await Promise.all([this.deletedPositions(), this.#deletedKeys()]);
    const isDecided = !filter && keyLookups.length === 0;
    const most = Math.min(LISTED_ROWS, (isDecided && limit) || LISTED_ROWS);
    for (const rows of rowsWithout(positions, group, most)) {
      if (isDecided) yield rows;
      else
        for await (const batch of this.read(index, [...this.#keyFields, ...(filter?.fields ?? [])], rows, batchBytes)) {
          signal?.throwIfAborted();
          const passing = await this.#passing(batch, keyLookups, filter);
          if (passing.length > 0) yield passing;
        }
    }
  }

  /** All that `select` gives, in one list. */
  async selected(group: number, filter?: Filter): Promise<Uint32Array> {
    return concatRows(await collect(this.select(group, { filter })));
  }

  /** The values of some places in a group, ascending, whether or not they are live. */
  async *read(group: number, fields: Field[], rows: Uint32Array, batchBytes?: number): AsyncGenerator<RowBatch> {
    const { work } = this.#reader;
    await work.pause();
    await this.#loadModifiedTime(fields);
    for await (const batch of readColumns(
      this.#file,
      this.#file.groups[group]!,
      this.#readersFor(fields),
      rows,
      batchBytes,
    )) {
      yield batch;
      await work.pause();
    }
  }

  /** The rows at a few positions of the file, ascending, whether or not they are live. */
  async valuesAt(positions: ArrayLike<number>, fields: Field[]): Promise<Value[][]> {
    const values: Value[][] = [];
    for (const [group, { firstPos, rowCount }] of this.groups.entries()) {
      const from = values.length;
      const length = countBelow(positions, firstPos + rowCount) - from;
      const rows = Uint32Array.from({ length }, (_, i) => positions[from + i]! - firstPos);
      if (length > 0)
        for await (const batch of this.read(group, fields, rows))
          for (const slice of slicesOf(batch)) values.push(...slice);
    }
    return values;
  }

  /** Those of a few positions, ascending, that no delete removes. */
  async liveAmong(positions: number[]): Promise<number[]> {
    const deleted = await this.deletedPositions();
    const kept = positions.filter((at) => at < this.rowCount && deleted[countBelow(deleted, at)] !== at);
    if (kept.length === 0 || this.#equalities.length === 0) return kept;
    const [keys, keyLookups] = await Promise.all([this.valuesAt(kept, this.#keyFields), this.#deletedKeys()]);
    const columns = this.#keyFields.map((_, i) => ({ get: (slot: number) => keys[slot]![i]! }));
    const isDeleted = this.#deletedByKey(columns, keyLookups);
    return kept.filter((_, slot) => !isDeleted(slot));
  }

  /** The distinct positions, ascending, that position deletes and deletion vectors remove. */
  deletedPositions(): Promise<Float64Array> {
    return (this.#positions ??= this.#loadPositions());
  }

  async #loadModifiedTime(fields: Field[]): Promise<void> {
    if (fields.includes(FILE_FACTS.modified) && this.#entry.modifiedMicros === undefined)
      this.#entry = {
        ...this.#entry,
        modifiedMicros: 1000n * BigInt(await this.#reader.table.modifiedMs(this.#entry.path)),
      };
  }

  #deletedKeys(): Promise<KeyLookup[]> {
    return (this.#keyLookups ??= Promise.all(this.#equalities.map((equality) => this.#reader.deletedKeys(equality))));
  }

  /** Whether an equality delete removes the row in a slot. `columns` begin with those of the keys. */
  #deletedByKey(columns: Column[], keyLookups: KeyLookup[]): (slot: number) => boolean {
    let used = 0;
    const keys = this.#equalities.map(({ key }) => key.reader(columns.slice(used, (used += key.fields.length))));
    return (slot) => keyLookups.some((lookup, i) => lookup.any(keys[i]!(slot)));
  }

  async #passing(
    { rows, columns }: RowBatch,
    keyLookups: KeyLookup[],
    filter: Filter | undefined,
  ): Promise<Uint32Array> {
    const isDeleted = keyLookups.length > 0 ? this.#deletedByKey(columns, keyLookups) : undefined;
    const matches = filter?.rowTest(columns.slice(this.#keyFields.length));
    const parts: Uint32Array[] = [];
    for (let from = 0; from < rows.length; from += TESTED_ROWS) {
      if (from > 0) await this.#reader.work.pause();
      const passes = (i: number) => !isDeleted?.(from + i) && (!matches || matches(from + i));
      parts.push(rowsWhere(rows.subarray(from, from + TESTED_ROWS), passes));
    }
    return concatRows(parts);
  }

  #readersFor(fields: Field[]): FieldReader[] {
    return fields.map((field) => lineageReader(field, this.#entry, this.#projection) ?? this.#projection.reader(field));
  }

  #metrics(field: Field, group: StoredGroup): GroupMetrics | undefined {
    if (HIDDEN_FIELDS.some(({ id }) => id === field.id))
      return lineageMetrics(field, this.#entry, this.#projection, group);
    const found = findField(this.#reader.table.metadata, field.id);
    return found && !found.repeated ? this.#projection.metrics([...found.path.slice(0, -1), field], group) : undefined;
  }

  async #loadPositions(): Promise<Float64Array> {
    const { table, work } = this.#reader;
    const files = this.task.deletes.filter(({ content }) => content === 'position-deletes');
    const [vectors, others] = [files.filter(isDeletionVector), files.filter((file) => !isDeletionVector(file))];
    const lists = await Promise.all(vectors.map((file) => readDeletionVector(table, file, this.rowCount, work)));
    if (lists.length === 1 && others.length === 0) return lists[0]!;
    if (others.length > 0) lists.push(...(await this.#reader.deletedIn(this.task.file.path, others)));
    return mergePositions(lists, this.rowCount);
  }
}

/** A group's rows, less those at the sorted `positions`, up to `most` at a time. */
function* rowsWithout(
  positions: Float64Array,
  { firstPos, rowCount }: StoredGroup,
  most: number,
): Generator<Uint32Array> {
  let next = countBelow(positions, firstPos);
  let row = 0;
  for (let left = rowCount - (countBelow(positions, firstPos + rowCount) - next); left > 0; left -= most) {
    const live = new Uint32Array(Math.min(left, most));
    for (let count = 0; count < live.length; ) {
      const deleted = next < positions.length ? positions[next]! - firstPos : rowCount;
      for (const stop = Math.min(deleted, row + live.length - count); row < stop; ) live[count++] = row++;
      if (row === deleted) [row, next] = [row + 1, next + 1];
    }
    yield live;
  }
}
