/**
 * Says what happened to a diff's values.
 *
 * 1. One pass over the changed rows takes each column's exact totals, and a sample (totals.ts).
 * 2. The sample suggests patterns (guesses.ts), of which those are kept that chance would not give (choose.ts).
 * 3. Each becomes a claim, whose rows and segment are then counted over all the rows (claim.ts).
 *
 * So the sample decides only what is looked for, and no figure comes from it.
 */
import type { Work } from '../../base/work.ts';
import { concat } from '../../formats/vector.ts';
import type { Diff } from '../diff/diff.ts';
import { type Matches, pairTest } from '../diff/select.ts';
import { KIND } from '../diff/side.ts';
import type { Version } from '../diff/versions.ts';
import { fieldsById } from '../spec/types.ts';
import { type ChangeBatch, ChangedRows, getterIn, type Member } from './changed-rows.ts';
import { choosePatterns } from './choose.ts';
import { Claim, type Reach, rowTest, type Setting } from './claim.ts';
import { guessesFor } from './guesses.ts';
import { findLoadedTwice, type LoadedTwice } from './loaded-twice.ts';
import type { Pattern } from './pattern.ts';
import { dimensionsOf, findSegment } from './segments.ts';
import { Surroundings } from './surroundings.ts';
import { Totals } from './totals.ts';

/** What is said of some rows, other than of a pattern in their updates. */
export type Remark =
  { kind: 'unexplained'; isAll: boolean; isSearched: boolean } | { kind: 'inserted' | 'deleted' | 'inserted-null' };

export interface Statement {
  about: Pattern | Remark;
  member: Member | undefined;
  rows: number;
  /** With the kind of change and the column, it selects exactly the rows. */
  where: string | undefined;
  reach: Reach | undefined;
}

export interface Summary {
  totals: Totals[];
  statements: Statement[];
  loadedTwice: LoadedTwice | undefined;
}

/** Patterns are sought in this many columns, those with the most updates. */
const SEARCHED_COLUMNS = 60;

export async function summarize(
  diff: Diff,
  matches: Matches,
  options: { zone: string; isFiltered: boolean },
  work: Work,
): Promise<Summary> {
  const rows = new ChangedRows(diff, matches, options.zone, work);
  const totals = rows.members.map((member) => new Totals(member));
  if (rows.counts.every((count) => count === 0)) return { totals, statements: [], loadedTwice: undefined };
  const pass = async (visit: (batch: ChangeBatch) => void) => {
    for await (const batch of rows.batches()) {
      visit(batch);
      await work.pause();
    }
  };

  const sampler = rows.sampler();
  await pass((batch) => {
    sampler.add(batch);
    for (const each of totals) each.add(batch, rows.updatesOf(batch, each.member));
  });
  const sample = sampler.finish();
  for (const each of totals) each.chooseBins(sample, rows.updatesOf(sample, each.member));

  const changed = totals.filter(({ updated }) => updated > 0).sort((a, b) => b.updated - a.updated);
  const updated = changed.map(({ member }) => member);
  async function settingOf(side: Version): Promise<Setting> {
    const around = new Surroundings(rows, side);
    const surroundings = around.isCountable && !options.isFiltered ? around : undefined;
    const values = concat([sample[side], ...((await surroundings?.sample()) ?? [])]);
    return {
      rows,
      side,
      sample,
      values,
      surroundings,
      updated,
      dimensions: dimensionsOf(rows.members, values, rows.zone),
    };
  }
  const has = (kind: keyof typeof KIND) => rows.counts[KIND[kind]]! > 0;
  const old = has('updated') || has('deleted') ? await settingOf('before') : undefined;
  const current = has('inserted') ? await settingOf('after') : undefined;

  const claims = new Map<Claim, Statement['about']>();
  // Patterns are sought in a struct's fields, and not in the struct as a whole.
  for (const member of updated.filter(({ field }) => field.type.kind !== 'struct').slice(0, SEARCHED_COLUMNS)) {
    await work.pause();
    const patterns = patternsOf(old!, member);
    for (const { pattern, ...guess } of patterns)
      claims.set(new Claim(old!, { kind: 'updated', member, where: guess.where, eligible: guess.eligible }), pattern);
    const mayFlip =
      patterns.length === 0 &&
      member.field.type.kind === 'boolean' &&
      !totals.find((each) => each.member === member)!.hasNullUpdates;
    const eligible = mayFlip ? `${rows.sql(member)} IS NOT NULL` : undefined;
    const where = patterns.map((one) => `(${one.where}) IS NOT TRUE`).join(' AND ') || undefined;
    claims.set(new Claim(old!, { kind: 'updated', member, where, eligible }), {
      kind: 'unexplained',
      isAll: !where,
      isSearched: true,
    });
  }
  if (current) claims.set(new Claim(current, { kind: 'inserted' }), { kind: 'inserted' });
  if (has('deleted')) claims.set(new Claim(old!, { kind: 'deleted' }), { kind: 'deleted' });

  await pass((batch) => {
    for (const each of totals) each.count(batch, rows.updatesOf(batch, each.member));
    for (const claim of claims.keys()) claim.count(batch);
  });
  const found = [...claims.keys()].filter((claim) => claim.rows > 0);
  const counted = new Map<Claim, number[]>();
  for (const setting of [old, current]) {
    const own = found.filter(({ subject }) => (subject.kind === 'inserted' ? current : old) === setting);
    const filters = [];
    for (const claim of own) filters.push(await claim.settle());
    const counts = (await setting?.surroundings?.count(filters.flat())) ?? [];
    for (const [i, claim] of own.entries()) counted.set(claim, counts.splice(0, filters[i]!.length));
  }
  const checked = found.filter(({ isChecked }) => isChecked);
  if (checked.length > 0) await pass((batch) => checked.forEach((claim) => claim.check(batch)));

  const statements = found.map((claim): Statement => {
    claim.conclude(counted.get(claim)!);
    const {
      subject: { member, where },
      reach,
    } = claim;
    const about = claims.get(claim)!;
    // Any change of a boolean is a flip, so it is a pattern only if no row of its segment is spared.
    const isFlip =
      about.kind === 'unexplained' && claim.subject.eligible && reach?.within === claim.rows && reach.of === claim.rows;
    const statement = { about, member, rows: claim.rows, where, reach };
    if (!isFlip) return statement;
    const [was, is] = [rows.sql(member!, 'before'), rows.sql(member!, 'after')];
    return { ...statement, about: { kind: 'flipped' }, where: `${is} != ${was}` };
  });
  const told = new Set(statements.map(({ member }) => member));
  for (const { member, updated: count } of changed)
    if (!told.has(member) && member.field.type.kind !== 'struct')
      statements.push({
        about: { kind: 'unexplained', isAll: true, isSearched: false },
        member,
        rows: count,
        where: undefined,
        reach: undefined,
      });
  if (current) statements.push(...(await emptyInInserts(current, old, totals)));
  return { totals, statements, loadedTwice: await findLoadedTwice(rows, sample) };
}

function patternsOf({ rows, sample, dimensions, updated }: Setting, member: Member) {
  const marks = rows.updatesOf(sample, member);
  const slots = [...sample.kinds.keys()].filter((slot) => marks?.[slot]);
  const tried = guessesFor(rows, member, sample, slots, updated.slice(0, SEARCHED_COLUMNS)).map((guess) => ({
    ...guess,
    slots: new Set(slots.filter(pairTest(rows.compile(guess.where), rows.diff.plan.fields, sample))),
  }));
  const otherColumns = dimensions.filter((dimension) => dimension.member !== member);
  return choosePatterns(tried, {
    type: member.field.type,
    slots,
    was: getterIn(sample.before, member),
    is: getterIn(sample.after, member),
    isMarkedOut({ eligible }, own, others) {
      const rivals = eligible ? others.filter(rowTest(rows.compile(eligible), rows, sample.before)) : others;
      return rivals.length > 0 && findSegment(otherColumns, own, rivals, () => 0)?.isExact === true;
    },
  });
}

/** Columns that every inserted row leaves null, although older rows have values in them. */
async function emptyInInserts(
  { rows, surroundings }: Setting,
  old: Setting | undefined,
  totals: Totals[],
): Promise<Statement[]> {
  const inserted = rows.counts[KIND.inserted]!;
  const { range, differences } = rows.diff.plan;
  const isOld = ({ field }: Member) => differences ?? fieldsById(range.from.schema).has(field.id);
  const empty = totals.filter(
    ({ insertedNulls, member }) =>
      insertedNulls === inserted && inserted >= 8 && member.path.length === 1 && isOld(member),
  );
  const statements: Statement[] = [];
  for (const { member } of empty.slice(0, 10)) {
    const where = `${rows.sql(member)} IS NOT NULL`;
    const hasValue = old && rowTest(rows.compile(where), rows, old.values);
    const isUsed = old
      ? Array.from({ length: old.values.length }, (_, slot) => slot).some(hasValue!)
      : (await surroundings?.unchanged(where))?.length;
    if (isUsed)
      statements.push({ about: { kind: 'inserted-null' }, member, rows: inserted, where: undefined, reach: undefined });
  }
  return statements;
}
