/**
 * Reads any rows of any columns of a stripe. The row index narrows the fetch to the row groups that hold them, a span
 * at a time. Within a span the streams are decoded in steps, and the wanted rows are picked from each. Nothing says
 * how large a step's values will be, so one that outgrows its allowance is dropped and taken again with fewer rows.
 */
import type { ByteSource } from '../../base/bytes.ts';
import { blame, DamageError, damaged } from '../../base/damage.ts';
import { isExhaustion } from '../../base/problem.ts';
import { countBelow } from '../../base/sorted.ts';
import { Outgrown } from '../allowance.ts';
import { openTail, type TailedFile } from '../tail.ts';
import { concat, sizeOf, take, type Vector } from '../vector.ts';
import { BATCH_BYTES } from '../zip-vectors.ts';
import { type ColumnReader, columnReader, type Decoding, dictionaryReader, SLOT_BYTES } from './columns.ts';
import { type OrcFooter, readFooter, type Stripe } from './footer.ts';
import { Input } from './input.ts';
import { type OrcType, pruned, typesIn } from './schema.ts';
import { readLayout, readRanges, StripeColumns, type StripeLayout } from './stripe.ts';
import { type Clock, clockOf } from './timestamps.ts';

export interface OrcBatch {
  length: number;
  /** By column: each leaf that was asked for, and each type above one. */
  vectors: Map<number, Vector>;
}

/** Roughly the most stored bytes that are held at once, where there is a row index. */
const SPAN_BYTES = 16 * 2 ** 20;
const MOST_ROW_BYTES = 256 * 2 ** 20;
const FIRST_STEP_ROWS = 2 ** 12;
const MOST_STEP_ROWS = 2 ** 16;

export class OrcFile {
  readonly footer: OrcFooter;
  readonly size: number;
  readonly #file: TailedFile;

  private constructor(file: TailedFile, footer: OrcFooter) {
    this.#file = file;
    this.footer = footer;
    this.size = file.size;
  }

  static async open(source: ByteSource): Promise<OrcFile> {
    try {
      const file = await openTail(source);
      return new OrcFile(file, await readFooter(file));
    } catch (error) {
      throw blame(error, source.name, 'orc');
    }
  }

  /** Fetches and decodes some leaves for `rows` of a stripe, which ascend, and yields them a batch at a time. */
  async *read(
    stripe: Stripe,
    leaves: OrcType[],
    rows: Uint32Array,
    batchBytes = BATCH_BYTES,
  ): AsyncGenerator<OrcBatch> {
    if (rows.length === 0) return;
    if (leaves.length === 0) {
      yield { length: rows.length, vectors: new Map() };
      return;
    }
    const root = pruned(this.footer.root, new Set(leaves.map(({ column }) => column)));
    try {
      let parts: Vector[] = [];
      let [bytes, left] = [0, rows.length];
      for await (const part of this.#picked(stripe, root, rows, batchBytes)) {
        parts.push(part);
        bytes += sizeOf(part);
        left -= part.length;
        if (left > 0 && bytes < batchBytes / 2) continue;
        const whole = concat(parts);
        [parts, bytes] = [[], 0];
        yield { length: whole.length, vectors: new Map(byColumn(root, whole)) };
      }
    } catch (error) {
      throw error instanceof DamageError || isExhaustion(error) ? blame(error, this.#file.name, 'orc') : error;
    }
  }

  async *#picked(stripe: Stripe, root: OrcType, rows: Uint32Array, batchBytes: number): AsyncGenerator<Vector> {
    const { footer } = this;
    const types = typesIn(root);
    const layout = await readLayout(this.#file, footer, stripe);
    const columns = new StripeColumns(this.#file, footer, layout, types);
    const groups = footer.stride > 0 ? Math.ceil(stripe.rowCount / footer.stride) : 1;
    const isAllAtOnce = groups === 1 || (rows.length === stripe.rowCount && columns.bytes <= SPAN_BYTES);
    const [index, dictionaries] = await Promise.all([
      isAllAtOnce ? undefined : columns.readIndex(groups),
      this.#dictionaries(layout, types),
    ]);
    const stride = index ? footer.stride : stripe.rowCount;
    const groupOf = (row: number) => Math.floor(row / stride);
    const spanRows = stride * Math.ceil((groups * SPAN_BYTES) / (columns.bytes + 1));
    let clock: Clock | undefined;
    const steps = new Steps(batchBytes, types.length);
    const decoding: Omit<Decoding, 'streams'> = {
      columns: layout.columns,
      dictionaries,
      clock: () => (clock ??= clockOf(layout.writerZone, footer.writer)),
      spend: (bytes) => steps.spend(bytes),
    };

    for (let done = 0; done < rows.length; ) {
      const first = groupOf(rows[done]!);
      const end = countBelow(rows, first * stride + spanRows);
      const lastRow = rows[end - 1]!;
      const streamsAt = await columns.fetch(index, first, groupOf(lastRow));
      let reader: ColumnReader | undefined;
      for (let at = 0; done < end; ) {
        const group = groupOf(rows[done]!);
        if (!reader || at < group * stride) {
          reader = columnReader(root, { ...decoding, streams: streamsAt(group) });
          at = group * stride;
        }
        const vector = steps.take(reader, lastRow + 1 - at);
        if (!vector) {
          reader = undefined;
          continue;
        }
        // After a step was dropped, rows that have been given are decoded again, and passed over.
        const from = at;
        at += vector.length;
        const picks = rows.subarray(done, Math.max(done, countBelow(rows, at)));
        done += picks.length;
        if (picks.length === vector.length) yield vector;
        else if (picks.length > 0)
          yield take(
            vector,
            picks.map((row) => row - from),
          );
      }
    }
  }

  async #dictionaries({ columns }: StripeLayout, types: OrcType[]): Promise<Map<OrcType, Vector>> {
    const coded = types.filter(({ column }) => columns[column]!.dictionarySize !== undefined);
    const stray = coded.find(({ kind }) => !['string', 'varchar', 'char', 'binary'].includes(kind));
    if (stray) damaged('corrupt', `${stray.name} has a dictionary, which no ${stray.kind} can`);
    const ranges = coded.flatMap(({ column }) => {
      const { DICTIONARY_DATA, LENGTH } = columns[column]!.streams;
      return [DICTIONARY_DATA, LENGTH];
    });
    const stored = await readRanges(this.#file, ranges);
    // Each is made when its turn comes, so that its last chunk is let go after it.
    const input = (i: number) => new Input(stored[i]!, this.footer.compression);
    const read = dictionaryReader();
    return new Map(coded.map((type, i) => [type, read(columns[type.column]!, input(2 * i), input(2 * i + 1))]));
  }
}

/** Chooses how many rows to decode at once, by what the last step took. */
class Steps {
  readonly #batchBytes: number;
  /** It only falls, so that few steps are ever dropped. */
  #mostRows = MOST_STEP_ROWS;
  #rows: number;
  #spent = 0;

  constructor(batchBytes: number, columns: number) {
    this.#batchBytes = batchBytes;
    this.#rows = Math.min(FIRST_STEP_ROWS, Math.ceil(batchBytes / (SLOT_BYTES * columns)));
  }

  spend(bytes: number): void {
    this.#spent += bytes;
    if (this.#rows > 1 && this.#spent > 2 * this.#batchBytes) throw new Outgrown();
    if (this.#spent > MOST_ROW_BYTES) damaged('too-large', `one row holds more than ${MOST_ROW_BYTES} bytes`);
  }

  /** Undefined if the step was dropped, which leaves the reader of no use. */
  take(read: ColumnReader, most: number): Vector | undefined {
    const rows = (this.#rows = Math.min(this.#rows, most));
    this.#spent = 0;
    try {
      const vector = read(rows);
      this.#rows = Math.min(this.#mostRows, Math.ceil((rows * this.#batchBytes) / this.#spent));
      return vector;
    } catch (error) {
      if (!(error instanceof Outgrown)) throw error;
      this.#rows = this.#mostRows = Math.ceil(rows / 4);
      return undefined;
    }
  }
}

function byColumn(type: OrcType, vector: Vector): [number, Vector][] {
  const { children } = type.kind === 'list' || type.kind === 'map' ? vector.children![0]! : vector;
  return [[type.column, vector], ...type.children.flatMap((child, i) => byColumn(child, children![i]!))];
}
