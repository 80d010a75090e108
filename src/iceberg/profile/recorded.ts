/** What the manifests record of every column, over any set of data files, in one pass over their statistics. */
import type { Cursor } from '../../formats/avro/cursor.ts';
import { isFloating, sqlOrder } from '../expr/order.ts';
import type { Manifest } from '../spec/manifest.ts';
import { schemaOf } from '../spec/metadata.ts';
import { countReader, metricVisitor } from '../spec/metrics.ts';
import { decodeEnd } from '../spec/single-value.ts';
import type { End } from '../spec/string-bound.ts';
import { type FieldPath, fieldsById, isOrdered } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { Table } from '../table/table.ts';

/** Each figure is undefined unless every file has it. Bounds are null where there is no value to bound. */
export interface Recorded {
  values: number | undefined;
  nulls: number | undefined;
  bytes: number | undefined;
  lower: Value | undefined;
  upper: Value | undefined;
}

const COUNTS = ['value_counts', 'null_value_counts', 'column_sizes', 'nan_value_counts'] as const;
const ENDS = ['lower', 'upper'] as const;
const [VALUES, NULLS, BYTES, NANS, LOWER] = [0, 1, 2, 3, 4];
const FIGURES = 6;

const [OTHER, FLOAT, INTEGER, TIME] = [0, 1, 2, 3];

function formOf({ field: { type } }: FieldPath): number {
  if (isFloating(type)) return FLOAT;
  return /^(int|long|date)$/.test(type.kind) ? INTEGER : type.kind.startsWith('time') ? TIME : OTHER;
}

/** A bound as a number that is in the same order, though it may tie; NaN where there is none. */
function roughly(form: number, { view, pos }: Cursor, length: number): number {
  if (form === OTHER) return Number.NaN;
  if (length === 8)
    return form === FLOAT
      ? view.getFloat64(pos, true)
      : view.getInt32(pos + 4, true) * 2 ** 32 + view.getUint32(pos, true);
  if (length !== 4 || form === TIME) return Number.NaN;
  return form === FLOAT ? view.getFloat32(pos, true) : view.getInt32(pos, true);
}

/** Compares the `length` bytes at the cursor with `other`. A part of it may end inside a character, and gives NaN. */
function compareAt({ bytes, pos }: Cursor, length: number, other: Uint8Array): number {
  for (let i = 0; i < length && i < other.length; i++)
    if (bytes[pos + i] !== other[i]) return bytes[pos + i]! - other[i]!;
  return length < other.length ? Number.NaN : length - other.length;
}

export class RecordedFigures {
  files = 0;
  rows = 0;
  readonly #table: Table;
  readonly #columns: FieldPath[];
  /** By field id, where the column's figures begin. */
  readonly #places: number[] = [];
  readonly #sums: Float64Array;
  readonly #lacks: Uint8Array;
  readonly #bounds: Value[];
  readonly #rough: Float64Array;
  readonly #forms: Uint8Array;
  /** The stored bytes of each text bound. */
  readonly #texts: (Uint8Array | undefined)[];

  constructor(table: Table, columns: FieldPath[]) {
    this.#table = table;
    this.#columns = columns;
    this.#forms = Uint8Array.from(columns, formOf);
    for (const [i, { field }] of columns.entries()) this.#places[field.id] = FIGURES * i;
    this.#sums = new Float64Array(FIGURES * columns.length);
    this.#lacks = new Uint8Array(FIGURES * columns.length);
    this.#bounds = new Array<Value>(2 * columns.length).fill(null);
    this.#texts = Array.from(this.#bounds, () => undefined);
    this.#rough = new Float64Array(2 * columns.length).fill(Number.NaN);
  }

  async add(manifest: Manifest, entries: number[]): Promise<void> {
    if (entries.length > 0) await this.#table.decode(manifest, (body) => this.#add(body, manifest, entries));
  }

  of(place: number): Recorded {
    const known = <T>(figure: number, value: T) => (this.#lacks[FIGURES * place + figure] ? undefined : value);
    const sum = (figure: number) => known(figure, this.#sums[FIGURES * place + figure]!);
    const [lower, upper] = [0, 1].map((end) => known(LOWER + end, this.#bounds[2 * place + end] ?? null));
    return { values: sum(VALUES), nulls: sum(NULLS), bytes: sum(BYTES), lower, upper };
  }

  #add(body: Uint8Array, { entries: all }: Manifest, entries: number[]): void {
    const places = this.#places;
    const own = new Float64Array(this.#sums.length);
    const counters = COUNTS.map((name, figure) => countReader(body, all, name, places, own.subarray(figure)));
    const bounders = ENDS.map((end, side) => {
      const each = metricVisitor(body, all, `${end}_bounds`);
      const visit = (id: number, cursor: Cursor) => {
        const at = places[id];
        if (at !== undefined && this.#bound((at / FIGURES) | 0, end, cursor)) own[at + LOWER + side] = 0;
      };
      return (entry: number) => each(entry, visit);
    });
    const readers = [...counters, ...bounders];
    for (const entry of entries) {
      own.fill(-1);
      for (const read of readers) read(entry);
      const rows = Math.max(0, all.recordCounts[entry]!);
      this.files++;
      this.rows += rows;
      for (let at = 0; at < own.length; at += FIGURES) {
        if (own[at + VALUES]! < 0 && own[at + NULLS]! < 0 && this.#isLater(at / FIGURES, all.snapshotIds[entry]!))
          own.set([rows, rows, 0], at);
        const isEmpty =
          rows === 0 ||
          (own[at + VALUES]! >= 0 && own[at + NULLS]! + Math.max(0, own[at + NANS]!) === own[at + VALUES]);
        for (let figure = 0; figure < FIGURES; figure++) {
          if (own[at + figure]! >= 0) this.#sums[at + figure]! += own[at + figure]!;
          else if (!(figure >= LOWER ? isEmpty : rows === 0)) this.#lacks[at + figure] = 1;
        }
      }
    }
  }

  /** Whether a column was added after a snapshot, so that the snapshot's files hold only nulls of it. */
  #isLater(place: number, snapshotId: bigint): boolean {
    const { metadata } = this.#table;
    const [snapshot, { path, field, repeated }] = [metadata.snapshots.get(snapshotId), this.#columns[place]!];
    if (
      snapshot?.schemaId === undefined ||
      repeated ||
      path.some(({ initialDefault }) => (initialDefault ?? null) !== null)
    )
      return false;
    return !fieldsById(schemaOf(metadata, snapshot)).has(field.id);
  }

  /** Widens a column's range by the bound at the cursor. Most bounds lie well inside it, and are never decoded. */
  #bound(place: number, end: End, cursor: Cursor): boolean {
    const sign = end === 'upper' ? 1 : -1;
    const at = 2 * place + Number(sign > 0);
    const length = cursor.number();
    const isWhole = length >= 0 && cursor.pos + length <= cursor.bytes.length;
    const text = this.#texts[at];
    const rough = isWhole && !text ? roughly(this.#forms[place]!, cursor, length) : Number.NaN;
    if (isWhole && text ? sign * compareAt(cursor, length, text) <= 0 : sign * (rough - this.#rough[at]!) < 0)
      return true;
    const { type } = this.#columns[place]!.field;
    const bytes = cursor.fixed(length).slice();
    const value = isOrdered(type) ? decodeEnd(type, bytes, end) : null;
    if (value === null || Number.isNaN(value)) return false;
    const best = this.#bounds[at]!;
    if (best !== null && sign * sqlOrder(type)(value, best) <= 0) return true;
    [this.#bounds[at], this.#rough[at]] = [value, rough];
    if (type.kind === 'string') this.#texts[at] = bytes;
    return true;
  }
}
