/**
 * Which entries of a diff are asked for, by kind and by predicate, and in what order they are listed. A predicate is
 * tested after pairing, on both versions of a row: tested before, it would turn an update that leaves the predicate
 * into a delete.
 */
import type { Work } from '../../base/work.ts';
import { columnOf } from '../read/packing.ts';
import { type Field, RESERVED } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { Filter } from '../sql/filter.ts';
import { type Diff, NO_ROW } from './diff.ts';
import { indexesWhere, KIND, type Kind, type Side } from './side.ts';
import { type PairBatch, ValueReader } from './values.ts';
import { type Version, versionOf } from './versions.ts';

/** By entry: 1 where it is among the rows asked about. */
export type Matches = Uint8Array;

/** Up to this many rows, a screen of the list is quick to read though it jumps between files. */
const SORTED_ROWS = 200_000;

function kindSet(kinds: Kind[]): Uint8Array {
  const set = new Uint8Array(8);
  for (const kind of kinds) set[KIND[kind]] = 1;
  return set;
}

/** The entries of some kinds, and with a predicate those of them whose old or new row matches it. */
export async function matchEntries(
  diff: Diff,
  kinds: Kind[],
  filter: Filter | undefined,
  work: Work,
): Promise<Matches> {
  if (filter?.fields.some(versionOf))
    return matchPairs(diff, await matchEntries(diff, kinds, undefined, work), filter, work);
  const wanted = kindSet(kinds);
  const { before, after, partners } = diff;
  const old = await matchSide(diff, before, wanted, filter, work);
  const matches = new Uint8Array(after.count + before.count);
  matches.set(await matchSide(diff, after, wanted, filter, work));
  matches.set(old, after.count);
  for (let entry = 0; entry < after.count; entry++) {
    const partner = partners[entry]!;
    if (partner === NO_ROW) continue;
    matches[entry]! |= old[partner]!;
    matches[after.count + partner] = 0;
  }
  return matches;
}

/** The top-level fields whose values a predicate on a row's versions needs. */
function fieldsNamed(filter: Filter, all: Field[]): Field[] {
  const named = [...filter.paths.values()].flatMap(({ path: [top, inner] }) =>
    versionOf(top!) ? (all.find(({ name }) => name === inner?.name) ?? []) : top!,
  );
  return [...new Set(named)];
}

/** Tests the slots of a batch that holds `fields`, out of `all` that are compared. A bare column stands for either version. */
export function pairTest(filter: Filter, all: Field[], batch: PairBatch, fields = all): (slot: number) => boolean {
  const named = fieldsNamed(filter, all);
  const columnIn = (version: Version, field: Field) => {
    const { valid, children } = batch[version];
    const { get } = columnOf(field.type, children![fields.indexOf(field)]!);
    return { get: valid ? (slot: number) => (valid[slot] ? get(slot) : null) : get };
  };
  const rowIn = (version: Version) => {
    const columns = named.flatMap((field) =>
      all.includes(field) ? { place: all.indexOf(field), ...columnIn(version, field) } : [],
    );
    const row: Value[] = [];
    let filled = -1;
    return {
      get(slot: number) {
        if (batch[version].valid?.[slot] === 0) return null;
        if (slot !== filled) for (const { place, get } of columns) row[place] = get(slot);
        filled = slot;
        return row;
      },
    };
  };
  const testOf = (bare: Version) =>
    filter.rowTest(filter.fields.map((field) => (versionOf(field) ? rowIn(versionOf(field)!) : columnIn(bare, field))));
  const [old, current] = [testOf('before'), testOf('after')];
  if (filter.fields.every(versionOf)) return old;
  return (slot) =>
    (batch.before.valid?.[slot] !== 0 && old(slot)) || (batch.after.valid?.[slot] !== 0 && current(slot));
}

async function matchPairs(diff: Diff, matches: Matches, filter: Filter, work: Work): Promise<Matches> {
  const fields = [...new Set([...fieldsNamed(filter, diff.plan.fields), RESERVED.pos])];
  const entries = indexesWhere(matches.length, (entry) => matches[entry] === 1);
  let done = 0;
  for await (const batch of new ValueReader(diff, work, fields).batches(entries)) {
    const test = pairTest(filter, diff.plan.fields, batch, fields);
    for (const [slot, entry] of batch.entries.entries()) matches[entry] = Number(test(slot));
    work.progress('rows', (done += batch.entries.length), entries.length);
  }
  return matches;
}

async function matchSide(diff: Diff, side: Side, wanted: Uint8Array, filter: Filter | undefined, work: Work) {
  const matches = new Uint8Array(side.count);
  for (let ordinal = 0; ordinal < side.count; ordinal++) matches[ordinal] = wanted[side.kinds[ordinal]!]!;
  if (!filter) return matches;
  const ordinals = new Int32Array(indexesWhere(side.count, (ordinal) => matches[ordinal] === 1).buffer);
  let done = 0;
  for await (const { length, children } of new ValueReader(diff, work, filter.fields).stream(side, ordinals)) {
    const test = filter.rowTest(filter.fields.map(({ type }, i) => columnOf(type, children![i]!)));
    for (let slot = 0; slot < length; slot++) if (!test(slot)) matches[ordinals[done + slot]!] = 0;
    work.progress('rows', (done += length), ordinals.length);
  }
  return matches;
}

export interface ListOptions {
  kinds: Kind[];
  /** Keeps only the updates that change this column, an index into the plan's fields. */
  column?: number | undefined;
  /** Keeps only these entries. */
  among?: Matches | undefined;
}

/** Entries in the order that they are shown: by row id in a diff of modest size, and otherwise as they are stored. */
export function listEntries(diff: Diff, matches: Matches, { kinds, column, among }: ListOptions): Uint32Array {
  const wanted = kindSet(kinds);
  const { before, after } = diff;
  const entries = indexesWhere(matches.length, (entry) => {
    if (
      !matches[entry] ||
      among?.[entry] === 0 ||
      !wanted[entry < after.count ? after.kinds[entry]! : before.kinds[entry - after.count]!]
    )
      return false;
    return column === undefined || diff.changedColumns(entry).includes(column);
  });
  if (diff.plan.lineage && matches.length <= SORTED_ROWS) {
    const ids = new Map(Array.from(entries, (entry) => [entry, diff.rowId(entry)!]));
    return entries.sort((a, b) => Number(ids.get(a)! - ids.get(b)!) || b - a);
  }
  // Rows that only `before` has come first, as removed lines do in a patch.
  const split = entries.findIndex((entry) => entry >= after.count);
  if (split <= 0) return entries;
  const rotated = new Uint32Array(entries.length);
  rotated.set(entries.subarray(split));
  rotated.set(entries.subarray(0, split), entries.length - split);
  return rotated;
}
