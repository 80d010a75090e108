import { isUnbroken, without } from '../../base/sorted.ts';
import type { Work } from '../../base/work.ts';
import { numbersOf, type Vector } from '../../formats/vector.ts';
import type { Column, RowBatch } from '../read/batch.ts';
import { packColumns, vectorOf } from '../read/packing.ts';
import { RowReader } from '../read/reader.ts';
import type { FileScanTask } from '../scan/task.ts';
import { type Field, type FieldPath, RESERVED } from '../spec/types.ts';
import type { DiffPlan } from './diff.ts';
import type { FileChange } from './files.ts';
import { holdersOf, keyColumns } from './keys.ts';
import { type Packed, packLongs, packSequences } from './packed.ts';
import type { ScannedGroup } from './side.ts';
import { readCompared } from './source.ts';
import type { ValueKernel } from './value-kernel.ts';
import { VERSIONS, type Version } from './versions.ts';

export type ScannedFile = Record<'before' | 'after', ScannedGroup[]>;

/** Reads from changed files what pairs their rows: lineage columns, or fingerprints of keys and rows. */
export class Scanner {
  readonly #plan: DiffPlan;
  readonly #readers: Record<Version, RowReader>;
  readonly #kernel: ValueKernel;
  readonly #work: Work;
  readonly #wholeRows: boolean;
  readonly #fields: Field[];

  constructor(plan: DiffPlan, kernel: ValueKernel, work: Work) {
    const { before, after } = plan.sources;
    this.#plan = plan;
    this.#readers = { before: new RowReader(before.table, work), after: new RowReader(after.table, work) };
    this.#kernel = kernel;
    this.#work = work;
    this.#wholeRows = readsWholeRows(plan);
    this.#fields = scannedFields(plan);
  }

  async scan(change: FileChange): Promise<ScannedFile> {
    const [old, current] = await Promise.all(
      VERSIONS.map(async (side) => change[side] && this.#readers[side].open(change[side])),
    );
    const scanned: ScannedFile = { before: [], after: [] };
    for (let group = 0; group < (old ?? current)!.groups.length; group++) {
      await this.#work.pause();
      const [was, is] = await Promise.all([old?.selected(group), current?.selected(group)]);
      // In a file that both sides hold, only the rows that one side's deletes remove can matter.
      for (const [side, file, rows] of [
        ['before', old, was && is ? without(was, is) : was],
        ['after', current, was && is ? without(is, was) : is],
      ] as const) {
        if (!file || !rows?.length) continue;
        for await (const batch of readCompared(this.#plan.sources[side], file, group, this.#fields, rows))
          scanned[side].push(this.#pack(file.task, group, batch));
      }
    }
    return scanned;
  }

  #pack(task: FileScanTask, group: number, { columns, firstPos, rows }: RowBatch): ScannedGroup {
    const { pairing, fields, differences } = this.#plan;
    const lineage = task.file.firstRowId !== undefined && !differences;
    const count = rows.length;
    const [ids, sequences] = columns.slice(-2) as [Column, Column];
    const longs = (column: Column) => numbersOf(BigInt64Array, vectorOf(RESERVED.rowId.type, column, count));
    const packedIds = (): Packed => (ids.series ? { width: 0, base: ids.series.first } : packLongs(longs(ids)));
    const packedSequences = () => (sequences.series ? Number(sequences.series.first) : packSequences(longs(sequences)));
    const prints = this.#wholeRows ? this.#kernel.fingerprints(fields, packColumns(fields, columns, count)) : undefined;
    return {
      task,
      group,
      firstPos,
      count,
      rows: isUnbroken(rows) ? rows[0]! : rows.slice(),
      ids: lineage ? packedIds() : undefined,
      sequences: lineage ? packedSequences() : undefined,
      prints,
      ...(pairing.key.length > 0 ? this.#keys(columns, count, prints) : { keys: undefined, nullKeys: 0 }),
    };
  }

  #keys(columns: Column[], count: number, prints: Uint32Array | undefined): Pick<ScannedGroup, 'keys' | 'nullKeys'> {
    const { pairing, differences } = this.#plan;
    const fields = pairing.key.map(({ field }) => field);
    const key = packColumns(fields, keyColumns(pairing.key, this.#fields, columns), count);
    const gaps = key.children!.flatMap(({ valid }) => (valid?.includes(0) ? [valid] : []));
    const integers = isIntegerKey(pairing.key) ? longsOf(key.children![0]!) : undefined;
    if (integers && gaps.length === 0) return { keys: packLongs(integers), nullKeys: 0 };
    const words = this.#kernel.fingerprints(fields, key);
    const halves = new BigInt64Array(words.buffer);
    let nullKeys = 0;
    for (let row = 0; gaps.length > 0 && row < count; row++) {
      if (gaps.every((valid) => valid[row])) {
        // An integer key is stored as itself, so that it equals the same key in a batch that has no null.
        if (integers) halves.set([integers[row]!, 0n], 2 * row);
      } else if (differences) {
        // A null names no row of another table, so only an equal row can be its partner.
        nullKeys++;
        if (prints) words.set(prints.subarray(4 * row, 4 * row + 4), 4 * row);
      }
    }
    return { keys: { width: 16, words }, nullKeys };
  }
}

export const isIntegerKey = ([first, second]: FieldPath[]): boolean =>
  !second && /^(int|long)$/.test(first?.field.type.kind ?? '');

function longsOf(vector: Vector): BigInt64Array {
  if (vector.width === 8) return numbersOf(BigInt64Array, vector).subarray(0, vector.length);
  const [narrow, words] = [numbersOf(Int32Array, vector), new Int32Array(2 * vector.length)];
  for (let i = 0; i < vector.length; i++) words[2 * i + 1] = (words[2 * i] = narrow[i]!) >> 31;
  return new BigInt64Array(words.buffer);
}

/** With rows on one side only there is nothing to compare, and so no need of their values. */
export function readsWholeRows({ pairing, files }: DiffPlan): boolean {
  const { changed } = files;
  return pairing.by !== 'row-id' && changed.some(({ before }) => before) && changed.some(({ after }) => after);
}

/** The columns that are read from every changed file, with the two of lineage last. */
function scannedFields(plan: DiffPlan): Field[] {
  const values = readsWholeRows(plan) ? plan.fields : holdersOf(plan.pairing.key, plan.fields);
  return plan.differences ? values : [...values, RESERVED.rowId, RESERVED.lastUpdated];
}
