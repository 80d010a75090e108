/** Health and the unusual commits of every table in a warehouse, as one list of what to do first. */

import type { Problem } from '../../base/problem.ts';
import { attempt } from '../../base/problem.ts';
import { readAhead, Work } from '../../base/work.ts';
import { guessedName } from '../../catalog/folder/guessed-name.ts';
import { type Finding, RULES, SEVERITIES, type Severity, TRAITS } from '../../iceberg/inspect/health/finding.ts';
import { overdue } from '../../iceberg/profile/unusual.ts';
import { type Check, health } from '../health/health.ts';
import { type UnusualCommit, unusualCommits } from '../profile/commits.ts';
import { type Context, tableMemo } from '../session.ts';
import { mainLine, openListed } from './glance.ts';
import { type Listed, type Listing, tableList, type WarehouseRequest } from './listing.ts';

export interface CheckupRequest extends WarehouseRequest {
  checks: readonly Check[];
  allFooters?: boolean | undefined;
  /** Checks only so many of the list's tables: for what a cancelled run had found. */
  upTo?: number | undefined;
}

export type Concern = { severity: Severity } & (
  | { rule: 'cannot-check'; problem: Problem }
  | { rule: 'load-overdue'; gapMs: number; usualMs: number }
  | ({ rule: 'unusual-commit' } & UnusualCommit)
  | Finding
);

export interface Checkup {
  /** What to do first comes first. */
  concerns: (Concern & { table: Listed })[];
  checked: number;
  total: number;
  search: Listing['search'];
  /** Whether any statement calls its table by a name that was guessed from folders. */
  hasGuessedNames: boolean;
  /** The ids of the tables whose guessed name is another's too, so that a statement might run on the wrong one. */
  namesakes: string[];
}

interface Checked {
  concerns: Concern[];
  isView?: boolean;
  isGuess?: boolean;
  bytes?: number;
}

/** Each holds a table's manifests while it is checked. */
const AT_ONCE = 3;
/** An unusual commit is told while it is among the latest few. The commits before them show what is usual. */
const COMMITS = { told: 10, read: 40 };
/** Within a severity, wrong data comes before slow reads. */
const ORDER: Concern['rule'][] = [
  'cannot-check',
  ...RULES.filter((rule) => TRAITS[rule].harmsData),
  'unusual-commit',
  'load-overdue',
  ...RULES.filter((rule) => !TRAITS[rule].harmsData),
];

async function checkTable({ address }: Listed, request: CheckupRequest, context: Context): Promise<Checked> {
  const opened = await openListed(address, context);
  if (opened.kind === 'view') return { concerns: [], isView: true };
  const { zone, nowMs, checks, allFooters } = request;
  const own = { address: opened.pinned, zone };
  const { findings, failures } = await health({ ...own, nowMs, checks, allFooters }, context);
  const depth = checks.includes('files') ? COMMITS.read : 0;
  const commits = await attempt(() => unusualCommits({ ...own, depth }, context));
  const line = mainLine(opened.table);
  const latest = new Set(line.slice(-COMMITS.told).map(({ snapshot }) => String(snapshot.snapshotId)));
  const unusual = (commits.value?.unusual ?? []).flatMap(({ snapshot, notes: all }): Concern | [] => {
    const notes = all.filter(({ kind }) => kind !== 'schema-change' && kind !== 'new-writer');
    return latest.has(snapshot.id) && notes.length > 0
      ? { rule: 'unusual-commit', severity: 'warning', snapshot, notes }
      : [];
  });
  const late = overdue(line, nowMs);
  const isTold = findings.some(({ rule }) => rule === 'missing-files' || rule === 'broken-history');
  const problem = [...failures, commits].find(
    (one) => one.problem && !(isTold && one.problem.code === 'file-missing'),
  )?.problem;
  return {
    concerns: [
      ...(problem ? [{ rule: 'cannot-check', severity: 'critical', problem } as const] : []),
      ...findings,
      ...unusual,
      ...(late ? [{ rule: 'load-overdue', severity: 'warning', ...late } as const] : []),
    ],
    isGuess: opened.sqlName.isGuess && findings.some(({ fix }) => fix.spark.length + fix.trino.length > 0),
    bytes: Number(opened.table.metadata.currentSnapshot?.summary.get('total-files-size')) || 0,
  };
}

/** `dev/sales/orders` and `prod/sales/orders` are both guessed to be `sales.orders`, as is what a dropped table left. */
function namesakesIn(tables: Listed[]): Set<Listed> {
  const guesses = tables.map(({ address }) => JSON.stringify(guessedName(address.table.split('/'))).toLowerCase());
  const counts = new Map<string, number>();
  for (const guess of guesses) counts.set(guess, (counts.get(guess) ?? 0) + 1);
  return new Set(tables.filter((_, i) => counts.get(guesses[i]!)! > 1));
}

const checkedTables = tableMemo<Checked>(20_000);

export async function checkup(request: CheckupRequest, context: Context): Promise<Checkup> {
  const { connections, work } = context;
  const { tables: listed, search } = await tableList(request, context);
  const all = listed.filter(({ isView }) => !isView);
  const tables = all.slice(0, request.upTo);
  async function check(table: Listed) {
    const key = [JSON.stringify(table.address), request.nowMs, request.zone, request.checks, request.allFooters];
    const checked = await checkedTables(connections, key, work.withoutProgress(), async ({ signal }) => {
      // A table's own notices are for its own page: here they would run to thousands.
      const { value, problem } = await attempt(() =>
        checkTable(table, request, { connections, work: new Work({ signal }) }),
      );
      return (
        structuredClone(value) ?? { concerns: [{ rule: 'cannot-check', severity: 'critical', problem: problem! }] }
      );
    });
    return { table, ...checked };
  }
  const results: (Checked & { table: Listed })[] = [];
  work.progress('tables', 0, tables.length);
  for await (const result of readAhead(tables, AT_ONCE, work, check))
    work.progress('tables', results.push(result), tables.length);

  const rank = ({ severity, rule }: Concern) => SEVERITIES.indexOf(severity) * ORDER.length + ORDER.indexOf(rule);
  const concerns = results
    .sort((a, b) => (b.bytes ?? 0) - (a.bytes ?? 0))
    .flatMap(({ table, concerns: own }) => own.map((concern) => ({ ...concern, table })))
    .sort((a, b) => rank(a) - rank(b));
  const hasGuessedNames = results.some(({ isGuess }) => isGuess);
  const alike = namesakesIn(all);
  const namesakes = results.filter(({ table, isGuess }) => isGuess && alike.has(table)).map(({ table }) => table.id);
  const views = results.filter(({ isView }) => isView).length;
  return { concerns, checked: tables.length - views, total: all.length - views, search, hasGuessedNames, namesakes };
}
