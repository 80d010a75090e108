/** The rows that stand in the way of publishing: those that both sides changed, and keys that would occur twice. */
import type { Work } from '../../base/work.ts';
import type { Vector } from '../../formats/vector.ts';
import { type Diff, type DiffPlan, NO_ROW } from '../../iceberg/diff/diff.ts';
import { holdersOf, isNamedLikeKey, keyCandidates, resolveKey } from '../../iceberg/diff/keys.ts';
import { PrintIndex } from '../../iceberg/diff/print-index.ts';
import { proposeKeys } from '../../iceberg/diff/propose-key.ts';
import { matchEntries } from '../../iceberg/diff/select.ts';
import { CHANGE_KINDS, indexesWhere, KIND, type Side } from '../../iceberg/diff/side.ts';
import { liveRows } from '../../iceberg/diff/source.ts';
import { ValueKernel } from '../../iceberg/diff/value-kernel.ts';
import { ValueReader } from '../../iceberg/diff/values.ts';
import type { Version } from '../../iceberg/diff/versions.ts';
import { planScan } from '../../iceberg/scan/plan.ts';
import { descend, type FieldPath, stepsOf } from '../../iceberg/spec/types.ts';
import { boundsKeeper } from '../../iceberg/summary/bounds.ts';
import { ChangedRows, getterIn, type Member, vectorIn } from '../../iceberg/summary/changed-rows.ts';
import type { TableState } from '../../iceberg/table/refs.ts';
import { keyPredicate } from '../diff/warnings.ts';

export interface ReviewKey {
  columns: FieldPath[];
  isGuess: boolean;
}

/** A count, and a predicate for each of the first few. */
export interface Found {
  count: number;
  examples: string[];
}

const EXAMPLES = 5;

/** The chosen key, the identifier fields, or a column that is named like a key and looks like one. */
export async function keyOf(
  plan: DiffPlan,
  chosen: (string | number)[] | undefined,
  work: Work,
): Promise<ReviewKey | undefined> {
  const { table, range, fields } = plan;
  const schema = { ...range.to.schema, fields };
  const columns = resolveKey(schema, chosen?.length ? chosen : schema.identifierFieldIds);
  if (columns.length > 0) return { columns, isGuess: false };
  const tasks = [...(await planScan(table, range.from.snapshot ? range.from : range.to, undefined, work)).tasks()];
  const guesses = await proposeKeys(
    fields,
    keyCandidates(schema).filter(isNamedLikeKey),
    [{ source: { table }, tasks }],
    work,
  );
  const guess = guesses.find(({ length }) => length === 1);
  return guess && { columns: guess, isGuess: true };
}

/** Both diffs start from the merge base, so a row is known by its place there, whatever pairs it. */
export async function changedByBoth(
  own: Diff,
  theirs: Diff,
  key: ReviewKey | undefined,
  zone: string,
  work: Work,
): Promise<Found> {
  const changedIn = (side: Side) =>
    indexesWhere(side.count, (ordinal) => side.kinds[ordinal] === KIND.updated || side.kinds[ordinal] === KIND.deleted);
  const pathOf = (side: Side, ordinal: number) => side.segmentOf(ordinal).task.file;
  const marks = new Map<string, Uint8Array>();
  for (const ordinal of changedIn(theirs.before)) {
    const { path, recordCount } = pathOf(theirs.before, ordinal);
    if (!marks.has(path)) marks.set(path, new Uint8Array(recordCount));
    marks.get(path)![theirs.before.position(ordinal)] = 1;
  }
  const { before, plan } = own;
  const both = changedIn(before).filter(
    (ordinal) => marks.get(pathOf(before, ordinal).path)?.[before.position(ordinal)] === 1,
  );
  const first = [...both.subarray(0, EXAMPLES)];
  const columns = key?.columns ?? keyCandidates({ ...plan.range.to.schema, fields: plan.fields }).slice(0, 1);
  const holders = holdersOf(columns, plan.fields);
  const rows = await new ValueReader(own, work, holders).rows(before, first);
  const examples = rows.map((row, i) =>
    !key && plan.lineage
      ? `_row_id = ${before.rowId(first[i]!)}`
      : keyPredicate(
          columns,
          columns.map((column) => descend(row[holders.indexOf(column.path[0]!)]!, stepsOf(column))),
          zone,
        ),
  );
  return { count: both.length, examples };
}

/**
 * The keys that the branch adds a row to, and that would then have more than one in `state`; and those that the other
 * side inserted too. A key with a null in it is none.
 */
export async function clashingKeys(
  own: Diff,
  theirs: Diff | undefined,
  { columns }: ReviewKey,
  state: TableState,
  zone: string,
  work: Work,
): Promise<{ duplicated: Found; insertedByBoth: Found }> {
  const rowsOf = async (diff: Diff) =>
    new ChangedRows(diff, await matchEntries(diff, CHANGE_KINDS, undefined, work), zone, work);
  const rows = await rowsOf(own);
  const { table, fields } = own.plan;
  const within = (all: typeof fields): Member[] =>
    keyCandidates({ ...state.schema, fields: all })
      .filter(({ field }) => columns.some((column) => column.field.id === field.id))
      .map((column) => ({ ...column, place: all.indexOf(column.path[0]!) }));
  const members = within(fields);
  const kernel = await ValueKernel.create();
  const eachKey = (vector: Vector, key: Member[], visit: (prints: Uint32Array, slot: number) => void) => {
    const children = key.map((member) => vectorIn(vector, member));
    const prints = kernel.fingerprints(
      key.map(({ field }) => field),
      { length: vector.length, children },
    );
    for (let slot = 0; slot < vector.length; slot++)
      if (children.every(({ valid }) => valid?.[slot] !== 0)) visit(prints, slot);
  };

  const capacity = rows.counts[KIND.inserted]! + rows.counts[KIND.updated]!;
  const index = new PrintIndex(capacity);
  const [gained, existing, isShared] = [new Int32Array(capacity), new Int32Array(capacity), new Uint8Array(capacity)];
  const count = (counts: Int32Array | Uint8Array, by: number) => (prints: Uint32Array, slot: number) => {
    const number = index.find(prints, slot);
    if (number !== NO_ROW) counts[number]! += by;
  };
  const bounds = boundsKeeper(rows, members);
  const pass = async (version: Version, visit: (vector: Vector) => void) => {
    for await (const batch of rows.batches()) visit(batch[version]);
  };
  await pass('after', (vector) => {
    eachKey(vector, members, (prints, slot) => gained[index.add(prints, slot)]!++);
    bounds.add(vector);
  });
  await pass('before', (vector) => eachKey(vector, members, count(gained, -1)));

  if (gained.some((more) => more > 0)) {
    const holders = holdersOf(members, fields);
    const tasks = [...(await planScan(table, state, rows.compile(bounds.sql()), work)).tasks()];
    for await (const vector of liveRows({ table }, tasks, holders, work))
      eachKey(vector, within(holders), count(existing, 1));
    for await (const { after, kinds } of theirs ? (await rowsOf(theirs)).batches() : [])
      eachKey(after, within(theirs!.plan.fields), (prints, slot) => {
        if (kinds[slot] === KIND.inserted && index.find(prints, slot) !== NO_ROW)
          isShared[index.find(prints, slot)] = 1;
      });
  }

  async function found(test: (number: number) => boolean): Promise<Found> {
    const numbers = indexesWhere(index.size, (number) => gained[number]! > 0 && test(number));
    const wanted = new Set(numbers.subarray(0, EXAMPLES));
    const examples: string[] = [];
    if (wanted.size > 0)
      await pass('after', (vector) =>
        eachKey(vector, members, (prints, slot) => {
          if (wanted.delete(index.find(prints, slot)))
            examples.push(
              keyPredicate(
                members,
                members.map((member) => getterIn(vector, member)(slot)),
                zone,
              ),
            );
        }),
      );
    return { count: numbers.length, examples };
  }
  return {
    duplicated: await found((number) => existing[number]! + gained[number]! > 1),
    insertedByBoth: await found((number) => isShared[number] === 1),
  };
}
