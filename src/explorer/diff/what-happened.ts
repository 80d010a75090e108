/** A diff's summary, as plain data for sentences and charts. */
import type { Count } from '../../base/count.ts';
import { fail } from '../../base/problem.ts';
import type { Diff } from '../../iceberg/diff/diff.ts';
import { columnNamed } from '../../iceberg/diff/keys.ts';
import { type Matches, pairTest } from '../../iceberg/diff/select.ts';
import type { Kind } from '../../iceberg/diff/side.ts';
import { displayValue, valueJson } from '../../iceberg/spec/format.ts';
import { type Type, typeName } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { pathSql } from '../../iceberg/sql/names.ts';
import { literalSql } from '../../iceberg/sql/print.ts';
import { ChangedRows } from '../../iceberg/summary/changed-rows.ts';
import type { Reach } from '../../iceberg/summary/claim.ts';
import type { Pattern } from '../../iceberg/summary/pattern.ts';
import { type Remark, type Statement, summarize } from '../../iceberg/summary/summary.ts';
import type { Totals } from '../../iceberg/summary/totals.ts';
import { sumText } from '../profile/columns.ts';
import type { Context } from '../session.ts';
import type { ListRequest } from './page.ts';
import { type ChangesRequest, derived, filterOf, matchesFor } from './request.ts';

/** As a list's `rows`: the copies, which no predicate can tell from their originals. */
const LOADED_TWICE = '#loaded-twice';

interface Literal {
  sql: string;
  json: string;
}

interface SumDelta {
  text: string;
  json: string;
  isDouble: boolean;
}

export interface Happening {
  about: Pattern<Literal> | Remark | { kind: 'loaded-twice'; ofOlder: number };
  column: string | undefined;
  rows: Count;
  reach: Reach | undefined;
  /** Whether a predicate narrows the diff, and so all of its figures. */
  isFiltered: boolean;
  /** The change in its column's sum, on the first sentence about that column. */
  sumDelta: SumDelta | undefined;
  /** For inserts or deletes that no segment selects: a predicate that all of them meet, though other rows may too. */
  shared?: string | undefined;
  /** Set where an earlier sentence says the same. */
  isEcho?: boolean;
  /** What narrows the list of changes to exactly its rows. */
  list: { kinds: Kind[]; column: string | undefined; rows: string | undefined };
}

export interface Shift {
  before: number[];
  after: number[];
  /** A text for each bar; or for bins, the least and the greatest value. */
  labels: string[];
  scale: 'values' | 'even' | 'logarithmic';
}

export interface ColumnChange {
  name: string;
  type: string;
  updated: number;
  nullDelta: number;
  /** Absent unless it is numeric. */
  sumDelta: SumDelta | undefined;
  shift: Shift | undefined;
  /** Whether it has anything to show: an update, a change in a total, or a distribution. */
  hasChanged: boolean;
}

export interface WhatHappened {
  columns: ColumnChange[];
  happenings: Happening[];
}

async function summaryFor(request: ChangesRequest, context: Context) {
  const { where, zone } = request;
  const [diff, matches] = await matchesFor(request, context);
  const isFiltered = filterOf(diff.plan, request, context.work) !== undefined;
  const summary = await derived(diff, ['summary', where, zone], context.work, (work) =>
    summarize(diff, matches, { zone, isFiltered }, work),
  );
  return { ...summary, isFiltered };
}

export async function whatHappened(request: Omit<ChangesRequest, 'partial'>, context: Context): Promise<WhatHappened> {
  const { zone } = request;
  const { totals, statements, loadedTwice, isFiltered } = await summaryFor(request, context);
  const columns = totals.map((each) => columnChange(each, zone));
  const happenings = statements.map((statement, i): Happening => {
    const { about, member, rows, reach, where } = statement;
    const isOfUpdates = !/^(inserted|deleted)/.test(about.kind);
    const isFirst = isOfUpdates && statements[i - 1]?.member !== member;
    const sum = isFirst ? columns[totals.findIndex((each) => each.member === member)]?.sumDelta : undefined;
    return {
      about: inLiterals(statement, zone),
      column: member?.name,
      rows,
      reach,
      isFiltered,
      sumDelta: Number(sum?.text) ? sum : undefined,
      shared: reach ? undefined : sharedValues(statement, totals, zone),
      list: {
        kinds: [isOfUpdates ? 'updated' : about.kind === 'deleted' ? 'deleted' : 'inserted'],
        column: isOfUpdates ? member!.name : undefined,
        rows: where,
      },
    };
  });
  if (loadedTwice) {
    const { rows, ofOlder } = loadedTwice;
    const list: Happening['list'] = { kinds: ['inserted'], column: undefined, rows: LOADED_TWICE };
    happenings.unshift({
      about: { kind: 'loaded-twice', ofOlder },
      column: undefined,
      rows,
      reach: undefined,
      isFiltered,
      sumDelta: undefined,
      list,
    });
  }
  // A swap is found from both of its columns.
  const isEcho = ({ about, column }: Happening, i: number) =>
    about.kind === 'swapped' &&
    happenings
      .slice(0, i)
      .some((one) => one.column === about.other && one.about.kind === 'swapped' && one.about.other === column);
  return { columns, happenings: happenings.map((one, i) => ({ ...one, isEcho: isEcho(one, i) })) };
}

/** A longer one would drown its sentence. */
const LONGEST_TEST = 80;

function sharedValues({ about, rows }: Statement, totals: Totals[], zone: string): string | undefined {
  if (about.kind !== 'inserted' && about.kind !== 'deleted') return undefined;
  const tests = totals.flatMap(({ member, updated, distribution }) => {
    // A distribution is exact, but also counts the values of the column's updates.
    if (updated > 0 || !distribution || !('values' in distribution)) return [];
    const value = distribution.values[distribution[about.kind === 'inserted' ? 'after' : 'before'].indexOf(rows)];
    return value === undefined ? [] : `${pathSql(member)} = ${literalSql(member.field.type, value, zone)}`;
  });
  return (
    tests
      .filter(({ length }) => length <= LONGEST_TEST)
      .slice(0, 3)
      .join(' AND ') || undefined
  );
}

function inLiterals({ about, member }: Statement, zone: string): Happening['about'] {
  const literal = (value: Value): Literal => ({
    sql: literalSql(member!.field.type, value, zone),
    json: valueJson(member!.field.type, value),
  });
  if (about.kind === 'replaced') return { ...about, from: literal(about.from), to: literal(about.to) };
  if (about.kind === 'set') return { ...about, to: literal(about.to) };
  return about.kind === 'filled' ? { ...about, to: about.to === undefined ? undefined : literal(about.to) } : about;
}

function columnChange({ member, updated, nullDelta, sumDelta, distribution }: Totals, zone: string): ColumnChange {
  const { type } = member.field;
  const wide: Type = type.kind === 'int' ? { kind: 'long' } : type.kind === 'float' ? { kind: 'double' } : type;
  const text = (value: Value) => displayValue(type, value, zone);
  const length = Math.max(distribution?.before.length ?? 0, distribution?.after.length ?? 0);
  const padded = (counts: number[]) => Array.from({ length }, (_, i) => counts[i] ?? 0);
  return {
    name: member.name,
    type: typeName(type),
    updated,
    nullDelta,
    hasChanged: updated > 0 || nullDelta !== 0 || distribution !== undefined || Number(sumDelta) !== 0,
    sumDelta:
      sumDelta === null
        ? undefined
        : { text: sumText(type, sumDelta), json: valueJson(wide, sumDelta), isDouble: wide.kind === 'double' },
    shift: distribution && {
      before: padded(distribution.before),
      after: padded(distribution.after),
      ...('values' in distribution
        ? { labels: distribution.values.map(text), scale: 'values' }
        : {
            labels: [distribution.lower, distribution.upper].map(text),
            scale: distribution.isLogarithmic ? 'logarithmic' : 'even',
          }),
    },
  };
}

/** Whether a list is narrowed by more than the diff itself knows: by a sentence's rows, or by a field of a struct. */
export const needsValues = ({ plan }: Pick<Diff, 'plan'>, { rows, column }: ListRequest): boolean =>
  rows !== undefined || (column !== undefined && !plan.fields.some(({ name }) => name === column));

/** The entries of such a list, by the same tests that counted them for the summary. */
export async function entriesAmong(request: ListRequest, context: Context): Promise<Matches> {
  const { rows: where, column, zone } = request;
  const [diff, matches] = await matchesFor(request, context);
  const among = new Uint8Array(matches.length);
  if (where === LOADED_TWICE) {
    for (const entry of (await summaryFor(request, context)).loadedTwice?.entries ?? []) among[entry] = 1;
    return among;
  }
  return derived(diff, ['among', request.where, where, column, zone], context.work, async (work) => {
    const rows = new ChangedRows(diff, matches, zone, work);
    const member =
      column === undefined
        ? undefined
        : (columnNamed(rows.members, column) ?? fail({ code: 'diff-column-unknown', column }));
    const filter = filterOf(diff.plan, { ...request, where }, work);
    for await (const batch of rows.batches()) {
      const updates = member && rows.updatesOf(batch, member);
      const test = filter && pairTest(filter, diff.plan.fields, batch);
      for (const [slot, entry] of batch.entries.entries())
        among[entry] = Number((!member || updates?.[slot] === 1) && (!test || test(slot)));
    }
    return among;
  });
}
