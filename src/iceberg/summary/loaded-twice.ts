/** Finds inserted rows that are copies: of each other, or of rows that the table had. */
import { type Count, countOf } from '../../base/count.ts';
import { take, type Vector } from '../../formats/vector.ts';
import { countedFields } from '../diff/leniency.ts';
import { PrintIndex } from '../diff/print-index.ts';
import { indexesWhere, KIND } from '../diff/side.ts';
import { liveRows } from '../diff/source.ts';
import { ValueKernel } from '../diff/value-kernel.ts';
import { childrenOf, type Field } from '../spec/types.ts';
import { valueKey } from '../spec/values.ts';
import { boundsKeeper } from './bounds.ts';
import { type ChangeBatch, type ChangedRows, getterIn } from './changed-rows.ts';
import { Surroundings } from './surroundings.ts';

export interface LoadedTwice {
  /** The inserted rows that are one too many. Not whole where the rows that could be their originals were too many to read. */
  rows: Count;
  entries: Uint32Array;
  /** How many of them repeat a row that was not inserted. */
  ofOlder: number;
}

/** Other rows are read while they are at most this many, or so many for each inserted one. */
const OTHER_ROWS = { least: 500_000, each: 10 };
const MOST_INSERTED = 20_000_000;

export async function findLoadedTwice(rows: ChangedRows, sample: ChangeBatch): Promise<LoadedTwice | undefined> {
  const { diff, work } = rows;
  const { fields: all, leniency, sources } = diff.plan;
  const inserted = rows.counts[KIND.inserted]!;
  const fields = countedFields(all, leniency);
  const chance = chanceOfEqualRows(rows, sample);
  if (inserted === 0 || inserted > MOST_INSERTED || chance * inserted > 0.1) return undefined;

  const kernel = await ValueKernel.create();
  const index = new PrintIndex(inserted);
  const [entries, numbers, copies] = [new Uint32Array(inserted), new Uint32Array(inserted), new Uint32Array(inserted)];
  const bounds = boundsKeeper(rows, rows.members);
  let seen = 0;
  for await (const batch of rows.batches()) {
    const slots = indexesWhere(batch.kinds.length, (slot) => batch.kinds[slot] === KIND.inserted);
    const own = slots.length === batch.kinds.length ? batch.after : take(batch.after, slots);
    const prints = kernel.fingerprints(fields, narrowed(own, all, fields));
    bounds.add(own);
    for (const [i, slot] of slots.entries()) {
      entries[seen] = batch.entries[slot]!;
      copies[(numbers[seen++] = index.add(prints, i))]!++;
    }
  }

  // Only files whose bounds admit an inserted row are opened, and with rising ids or times there is none.
  const surroundings = new Surroundings(rows, 'after');
  const unchanged = await surroundings.unchanged(bounds.sql());
  const tasks = [...surroundings.tasks, ...(unchanged ?? [])];
  const others = tasks.reduce((sum, { file }) => sum + file.recordCount, 0) - inserted;
  const isRead = others <= Math.max(OTHER_ROWS.least, OTHER_ROWS.each * inserted);
  const live = isRead && others > 0 ? new Uint32Array(inserted) : copies.slice();
  if (isRead && others > 0) {
    for await (const vector of liveRows(sources.after, tasks, fields, work)) {
      const prints = kernel.fingerprints(fields, vector);
      for (let row = 0; row < vector.length; row++) if (index.find(prints, row) >= 0) live[index.find(prints, row)]!++;
    }
  }

  const isOld = live.map((count, number) => Number(count > copies[number]!));
  const isTaken = isOld.slice();
  const extra = indexesWhere(inserted, (i) => isTaken[numbers[i]!]!++ > 0);
  if (extra.length <= 10 * chance * inserted * (inserted + (isRead ? others : 0)) || extra.length === 0)
    return undefined;
  return {
    rows: countOf(extra.length, !isRead || !unchanged),
    entries: extra.map((i) => entries[i]!),
    ofOlder: extra.reduce((sum, i) => sum + isOld[numbers[i]!]!, 0),
  };
}

/** The part of a struct's vector that holds some of its fields, at any depth. */
function narrowed(vector: Vector, all: Field[], kept: Field[]): Vector {
  const children = kept.map(({ id, type }) => {
    const place = all.findIndex((field) => field.id === id);
    return type.kind === 'struct'
      ? narrowed(vector.children![place]!, childrenOf(all[place]!.type), type.fields)
      : vector.children![place]!;
  });
  return { ...vector, children };
}

/** That two different rows are equal by chance, as they often are in a table of a few small columns. */
function chanceOfEqualRows({ members }: ChangedRows, sample: ChangeBatch): number {
  const columns = members
    .filter(({ field }) => field.type.kind !== 'struct')
    .slice(0, 30)
    .map((member) => ({ member, get: getterIn(sample.after, member) }));
  const texts = [...sample.kinds.keys()]
    .filter((slot) => sample.kinds[slot] === KIND.inserted)
    .map((slot) => columns.map(({ member, get }) => valueKey(member.field.type, get(slot))));
  const distinct = [...new Map(texts.map((row) => [row.join(), row])).values()];
  // If a few rows recur many times, the columns can hold few values, and a match by chance is certain.
  if (distinct.length < Math.min(10, texts.length / 5)) return 1;
  if (distinct.length < 2) return 0;
  return columns.reduce((chance, _, i) => {
    const counts = new Map<string, number>();
    for (const row of distinct) counts.set(row[i]!, (counts.get(row[i]!) ?? 0) + 1);
    const pairs = [...counts.values()].reduce((sum, count) => sum + count * (count - 1), 0);
    return (chance * pairs) / distinct.length / (distinct.length - 1);
  }, 1);
}
