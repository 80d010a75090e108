/**
 * Pairs the old and new rows of a diff by their identity: a row id, a key, or all of their values. Identities that are
 * close together are paired by address (`dense-join.ts`), and any others by a hash join (`join.ts`).
 *
 * Damaged tables and careless keys repeat an identity. Among such rows the equal ones pair first, then those that
 * differ only in ignored columns, and then any that are left alone on both sides. A row without a partner was inserted
 * or deleted, unless the diff was stopped before the other side had been read.
 */
import type { Work } from '../../base/work.ts';
import { type Field, RESERVED } from '../spec/types.ts';
import { joinDenseIds } from './dense-join.ts';
import { type Diff, NO_ROW } from './diff.ts';
import { type JoinSide, join, type KeyRun } from './join.ts';
import { holdersOf } from './keys.ts';
import { countedFields } from './leniency.ts';
import { indexesWhere, KIND, type Segment, type Side } from './side.ts';
import { ValueKernel } from './value-kernel.ts';
import { ValueReader } from './values.ts';

/** Which sides have had all their changed files read. A row can be missed only from such a side. */
export type Coverage = Record<'before' | 'after', boolean>;

/** Pairs the scanned rows. Pairs that may differ are left undecided and listed in `diff.compared`. */
export async function matchRows(diff: Diff, read: Coverage, work: Work): Promise<void> {
  const { before, after, partners } = diff;
  const sides = (runs: (side: Side) => KeyRun[]) =>
    [before, after].map((side) => ({ runs: runs(side), skip: side.kinds })) as [JoinSide, JoinSide];
  const run = ({ start, count }: Segment, keys: KeyRun['keys']) => ({ start, count, keys });
  const pairAs = (kind: (old: number, current: number) => number) => (old: number, current: number) => {
    partners[current] = old;
    diff.mark(current, kind(old, current));
  };
  const pairEqual = pairAs((old, current) => diff.equalKind(old, current));

  const { pairing, fields, leniency } = diff.plan;
  const isResolvable = !diff.partial && before.count > 0 && after.count > 0;
  const withId = (some: Field[]) => (pairing.by === 'row-id' ? [RESERVED.rowId, ...some] : some);
  /** Pairs the rows that are left and differ in ignored columns alone. Comparing them then sets them aside. */
  const pairIgnoring = async () => {
    if (!isResolvable || leniency.ignored.length === 0) return;
    const kernel = await ValueKernel.create();
    const counted = withId([...countedFields(fields, leniency), ...holdersOf(pairing.key, fields)]);
    const left = (side: Side) =>
      readPrints(
        diff,
        side,
        indexesWhere(side.count, (i) => side.kinds[i] === KIND.open),
        counted,
        kernel,
        work,
      );
    await join([await left(before), await left(after)], { onPair: pairAs(() => KIND.undecided) }, work);
  };
  const printed = (side: Side) =>
    side.segments.flatMap((s) => (s.prints ? [run(s, { width: 16, words: s.prints })] : []));

  if (pairing.by === 'rows') {
    await join(sides(printed), { onPair: pairEqual }, work);
    await pairIgnoring();
  } else {
    const identities = sides((side) => side.segments.map((s) => run(s, (s.keys ?? s.ids)!)));
    const onPair = pairAs(
      pairing.by === 'row-id'
        ? (old, current) => (isUntouched(diff, old, current) ? KIND.moved : KIND.undecided)
        : (old, current) => (printsEqual(diff, old, current) ? diff.equalKind(old, current) : KIND.undecided),
    );
    const onPairs = (first: number, olds: Int32Array) =>
      (pairing.by === 'row-id' ? pairByIds : pairByKeys)(diff, first, olds);
    if (!(await joinDenseIds(identities, onPairs, work)))
      await join(identities, { onPair, onAmbiguous: (side, ordinal) => diff.duplicates[side].push(ordinal) }, work);
    if (isResolvable && diff.duplicates.some((rows) => rows.length > 0)) {
      // Among rows that share an identity, equal ones pair first. What is left pairs only one to one.
      const kernel = await ValueKernel.create();
      const repeated = async (side: Side, ordinals: number[]): Promise<JoinSide> =>
        pairing.by === 'row-id'
          ? readPrints(diff, side, Uint32Array.from(ordinals).sort(), withId(fields), kernel, work)
          : { skip: allBut(side, ordinals), runs: printed(side) };
      await join(
        [await repeated(before, diff.duplicates[0]), await repeated(after, diff.duplicates[1])],
        { onPair: pairEqual },
        work,
      );
      await pairIgnoring();
      await join(identities, { onPair, onAmbiguous: () => undefined }, work);
    } else if (diff.partial) {
      for (const ordinal of diff.duplicates[0]) before.kinds[ordinal] = KIND.undecided;
      for (const ordinal of diff.duplicates[1]) after.kinds[ordinal] = KIND.undecided;
    } else if (after.segments.some(({ nullKeys }) => nullKeys > 0)) {
      await pairIgnoring();
    }
  }

  // A stopped diff reads no more, so it cannot tell which of the rows that are left differ only in ignored columns.
  const isSure = !diff.partial || leniency.ignored.length === 0 || pairing.by === 'row-id';
  const close = ({ kinds }: Side, kind: number) => {
    const first = kinds.indexOf(KIND.open);
    for (let i = first; first >= 0 && i < kinds.length; i++) if (kinds[i] === KIND.open) kinds[i] = kind;
  };
  close(before, read.after && isSure ? KIND.deleted : KIND.undecided);
  close(after, read.before && isSure ? KIND.inserted : KIND.undecided);
  diff.compared = indexesWhere(after.count, (i) => after.kinds[i] === KIND.undecided && partners[i] !== NO_ROW);
  diff.comparedPatterns = new Uint32Array(diff.compared.length);
}

/** Pairs rows of one segment of `after`. It is `isUntouched` and `mark` in one loop, as it runs for every row of a diff. */
function pairByIds({ before, after, partners, plan }: Diff, first: number, olds: Int32Array): void {
  partners.set(olds, first);
  const { sequences, start } = after.segmentOf(first);
  let segment: Segment | undefined;
  for (let i = 0; i < olds.length; i++) {
    const old = olds[i]!;
    if (old === NO_ROW) continue;
    if (!segment || old < segment.start || old >= segment.start + segment.count) segment = before.segmentOf(old);
    const was = typeof segment.sequences === 'object' ? segment.sequences[old - segment.start] : segment.sequences;
    const is = typeof sequences === 'object' ? sequences[first + i - start] : sequences;
    before.kinds[old] = after.kinds[first + i] =
      is === was && is! <= plan.trustedSequence ? KIND.moved : KIND.undecided;
  }
}

/** As `pairByIds`, with `printsEqual` in place of `isUntouched`. */
function pairByKeys(diff: Diff, first: number, olds: Int32Array): void {
  const { before, after, partners } = diff;
  partners.set(olds, first);
  const { prints, start } = after.segmentOf(first);
  let segment: Segment | undefined;
  for (let i = 0; i < olds.length; i++) {
    const old = olds[i]!;
    if (old === NO_ROW) continue;
    if (!segment || old < segment.start || old >= segment.start + segment.count) segment = before.segmentOf(old);
    const was = segment.prints!;
    const a = 4 * (old - segment.start);
    const b = 4 * (first + i - start);
    const isEqual =
      was[a] === prints![b] &&
      was[a + 1] === prints![b + 1] &&
      was[a + 2] === prints![b + 2] &&
      was[a + 3] === prints![b + 3];
    before.kinds[old] = after.kinds[first + i] = isEqual ? diff.equalKind(old, first + i) : KIND.undecided;
  }
}

function isUntouched({ before, after, plan }: Diff, old: number, current: number): boolean {
  const sequence = after.sequence(current)!;
  return sequence <= plan.trustedSequence && sequence === before.sequence(old);
}

function printsEqual({ before, after }: Diff, old: number, current: number): boolean {
  const a = before.segmentOf(old);
  const b = after.segmentOf(current);
  for (let word = 0; word < 4; word++)
    if (a.prints![4 * (old - a.start) + word] !== b.prints![4 * (current - b.start) + word]) return false;
  return true;
}

function allBut(side: Side, ordinals: Iterable<number>): Uint8Array {
  const skip = new Uint8Array(side.count).fill(1);
  for (const ordinal of ordinals) skip[ordinal] = 0;
  return skip;
}

/** Reads some rows again, in ascending order, for fingerprints of some of their fields. */
async function readPrints(
  diff: Diff,
  side: Side,
  ordinals: Uint32Array,
  fields: Field[],
  kernel: ValueKernel,
  work: Work,
): Promise<JoinSide> {
  const words = new Map<Segment, Uint32Array>();
  let done = 0;
  const read = [...fields, RESERVED.pos];
  for await (const { length, children } of new ValueReader(diff, work, read).stream(side, Int32Array.from(ordinals))) {
    const prints = kernel.fingerprints(fields, { length, children: children!.slice(0, -1) });
    for (const [i, ordinal] of ordinals.subarray(done, (done += length)).entries()) {
      const segment = side.segmentOf(ordinal);
      if (!words.has(segment)) words.set(segment, new Uint32Array(4 * segment.count));
      words.get(segment)!.set(prints.subarray(4 * i, 4 * i + 4), 4 * (ordinal - segment.start));
    }
  }
  const runs = [...words].map(([{ start, count }, own]): KeyRun => ({ start, count, keys: { width: 16, words: own } }));
  return { skip: allBut(side, ordinals), runs };
}
