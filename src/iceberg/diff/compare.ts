/** Decides the pairs whose rows may differ, by reading and comparing their values. */
import { countBelow, rowsFrom, rowsWhere } from '../../base/sorted.ts';
import type { Work } from '../../base/work.ts';
import { sizeOf } from '../../formats/vector.ts';
import type { Column } from '../read/batch.ts';
import { columnOf } from '../read/packing.ts';
import type { Filter } from '../sql/filter.ts';
import type { Diff } from './diff.ts';
import { excuseFor } from './leniency.ts';
import { type ListOptions, listEntries, matchEntries } from './select.ts';
import { KIND, type Kind } from './side.ts';
import { ValueKernel } from './value-kernel.ts';
import { type PairBatch, pairsWhere, ValueReader } from './values.ts';

const HELD_BYTES = 32 * 2 ** 20;

/** After a stop it goes on where it was. */
export async function compareRows(diff: Diff, work: Work): Promise<void> {
  const { compared, after } = diff;
  const open = rowsWhere(compared, (i) => after.kinds[compared[i]!] === KIND.undecided);
  if (open.length === 0) return;
  let done = compared.length - open.length;
  work.progress('rows', done, compared.length);
  let room = done === 0 ? HELD_BYTES : 0;
  const held: PairBatch[] = [];
  for await (const batch of decided(diff, open, work)) {
    room -= sizeOf(batch.before) + sizeOf(batch.after);
    if (room > 0) held.push(batch);
    else held.length = 0;
    work.progress('rows', (done += batch.entries.length), compared.length);
  }
  diff.held = held;
}

/**
 * The entries that a list asks for, in its order and with their values. Pairs that are still undecided are compared
 * as they pass, so that a row is fetched once and not twice.
 */
export async function* readChanges(
  diff: Diff,
  { kinds, column, among }: ListOptions,
  filter: Filter | undefined,
  work: Work,
): AsyncGenerator<PairBatch> {
  const wanted = column === undefined ? kinds : kinds.filter((kind) => kind === 'updated');
  const isOfPairs = wanted.some((kind) => kind !== 'inserted' && kind !== 'deleted');
  const possible: Kind[] = isOfPairs ? [...wanted, 'undecided'] : wanted;
  const listed = listEntries(diff, await matchEntries(diff, possible, filter, work), { kinds: possible, among });
  const isWanted = (entry: number) =>
    wanted.includes(diff.kindOf(entry)) && (column === undefined || diff.changedColumns(entry).includes(column));
  let done = 0;
  for await (const batch of decided(diff, listed, work)) {
    work.progress('rows', (done += batch.entries.length), listed.length);
    const kept = pairsWhere(batch, (slot) => isWanted(batch.entries[slot]!));
    if (kept.entries.length > 0) yield kept;
  }
}

async function* decided(diff: Diff, listed: Uint32Array, work: Work): AsyncGenerator<PairBatch> {
  const { compared, comparedPatterns, after } = diff;
  const { fields } = diff.plan;
  const words = Math.ceil(fields.length / 32);
  const excuses = fields.map((field) => excuseFor(field, diff.plan.leniency));
  const isLenient = excuses.some(Boolean);
  let kernel: ValueKernel | undefined;
  for await (const batch of new ValueReader(diff, work).batches(listed)) {
    const { entries } = batch;
    const slots = rowsWhere(rowsFrom(0, entries.length), (slot) => after.kinds[entries[slot]!] === KIND.undecided);
    if (slots.length > 0) {
      const masks = (kernel ??= await ValueKernel.create()).differences(fields, batch.before, batch.after, slots);
      const getters: Column['get'][][] = [];
      const isExcused = (column: number, slot: number) => {
        const [was, is] = (getters[column] ??= [batch.before, batch.after].map(
          (side) => columnOf(fields[column]!.type, side.children![column]!).get,
        ));
        return excuses[column]?.(was!(slot), is!(slot));
      };
      for (let [i, index, pattern] = [0, -1, 0]; i < slots.length; i++) {
        const entry = entries[slots[i]!]!;
        if (i === 0 || !repeats(masks, i * words, words)) pattern = diff.patternOf(setBits(masks, i * words, words));
        if (compared[++index] !== entry) index = countBelow(compared, entry);
        const counted = isLenient
          ? diff.patternOf(diff.patterns[pattern]!.filter((column) => !isExcused(column, slots[i]!)))
          : pattern;
        // A pair that is set aside keeps its differences, so that they can be shown.
        comparedPatterns[index] = counted || pattern;
        diff.mark(entry, counted ? KIND.updated : pattern ? KIND.aside : diff.equalKind(diff.beforeOf(entry), entry));
      }
    }
    yield batch;
  }
}

function repeats(masks: Uint32Array, at: number, words: number): boolean {
  for (let word = at; word < at + words; word++) if (masks[word] !== masks[word - words]) return false;
  return true;
}

function setBits(masks: Uint32Array, at: number, words: number): number[] {
  const bits: number[] = [];
  for (let word = 0; word < words; word++)
    for (let mask = masks[at + word]!; mask !== 0; mask &= mask - 1)
      bits.push(32 * word + 31 - Math.clz32(mask & -mask));
  return bits;
}
