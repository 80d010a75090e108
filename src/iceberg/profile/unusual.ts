/**
 * Finds commits that are unlike the earlier ones of their kind. docs/profiles.md gives the method. Every rule compares
 * with medians, or with the commits that were themselves ordinary, so a bad night neither hides the next nor becomes
 * the norm, unless it goes on.
 */

import { DAY_MS } from '../../base/calendar.ts';
import { firstIndex } from '../../base/sorted.ts';
import { type FieldPath, isNumeric } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { Commit } from './commits.ts';
import type { Recorded } from './recorded.ts';

export type Oddity<V = Value> =
  | { kind: 'many-rows' | 'few-rows'; rows: number; usual: number; isDelete: boolean }
  | { kind: 'late'; gapMs: number; usualMs: number }
  | { kind: 'range-jump'; side: 'above' | 'below' | 'short'; value: V; usual: V }
  | { kind: 'null-surge'; share: number; usual: number }
  | { kind: 'constant'; value: V }
  | { kind: 'schema-change'; earlierId: number }
  | { kind: 'new-writer'; engine: string };

export type Unusual = Oddity & { column?: FieldPath };

const WEEK_MS = 7 * DAY_MS;
/** How many earlier commits a rule needs, and how many it looks at. */
export const FEWEST = 7;
const WINDOW = 28;
/** So many oddities in a row are the new normal. */
const RUN = 3;
/** Fewer rows than this say little of a column. */
const FEWEST_ROWS = 20;

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

/** The median absolute deviation, scaled to match a standard deviation. */
function deviation(values: number[]): number {
  const middle = median(values);
  return values.length > 0 ? 1.4826 * median(values.map((value) => Math.abs(value - middle))) : 0;
}

type Report = (commit: Commit, oddity: Oddity) => void;

/** Judges each point by the ordinary ones before it. */
function judge<Point extends { commit: Commit }>(
  points: Point[],
  report: Report,
  rule: (point: Point, earlier: Point[], ordinary: Point[]) => Oddity | undefined,
): void {
  let ordinary: Point[] = [];
  let run: Point[] = [];
  for (const point of points) {
    const oddity = ordinary.length >= FEWEST ? rule(point, ordinary.slice(-WINDOW), ordinary) : undefined;
    if (oddity) report(point.commit, oddity);
    run = oddity ? [...run, point] : [];
    if (!oddity) ordinary.push(point);
    else if (run.length === RUN) [ordinary, run] = [run, []];
  }
}

/** The points that lie whole weeks before this one. */
function weeksBefore<Point extends { commit: Commit }>({ commit }: Point, all: Point[], slackMs: number): Point[] {
  const timeAt = (i: number) => all[i]!.commit.snapshot.timestampMs;
  return [1, 2, 3, 4].flatMap((weeks) => {
    const then = commit.snapshot.timestampMs - weeks * WEEK_MS;
    const index = firstIndex(all.length, (i) => timeAt(i) >= then - slackMs);
    return index < all.length && timeAt(index) <= then + slackMs ? [all[index]!] : [];
  });
}

const gapsOf = (commits: Commit[]) =>
  commits.slice(1).map(({ snapshot }, i) => snapshot.timestampMs - commits[i]!.snapshot.timestampMs);

function volumes(commits: Commit[], report: Report): void {
  const points = commits.flatMap((commit) =>
    commit.volume === undefined || commit.isRewrite
      ? []
      : { commit, log: Math.log(commit.volume + 1), miss: Number.NaN },
  );
  const slack = Math.min(median(gapsOf(commits)), WEEK_MS / 7) / 2;
  judge(points, report, (point, earlier, all) => {
    const logs = earlier.map(({ log }) => log);
    const peers = weeksBefore(point, all, slack).map(({ log }) => log);
    const [overall, weekly] = [median(logs), median(peers)];
    // Weekdays are compared only where they explain the history better than its median does.
    const misses = earlier.map(({ miss }) => miss).filter((miss) => !Number.isNaN(miss));
    const range = Math.max(...logs) - Math.min(...logs);
    const weeklySpread = misses.length >= 3 ? 1.4826 * median(misses.map(Math.abs)) : 0;
    const isWeekly = peers.length > 0 && (misses.length < 3 || weeklySpread < range / 4);
    const expected = isWeekly ? weekly : overall;
    const spread = isWeekly && misses.length >= 3 ? weeklySpread : deviation(logs);
    point.miss = point.log - weekly;
    const miss = point.log - expected;
    if (Math.abs(miss) <= Math.max(4 * spread, Math.log(1.6), 4 / Math.exp(expected / 2))) return undefined;
    // Without a weekday to go by, only what lies beyond all that was seen counts.
    if (!isWeekly && point.log <= Math.max(...logs) + 0.2 && point.log >= Math.min(...logs) - 0.2) return undefined;
    const isDelete = point.commit.snapshot.operation === 'delete';
    if (isDelete && miss < 0) return undefined;
    return {
      kind: miss > 0 ? 'many-rows' : 'few-rows',
      rows: point.commit.volume!,
      usual: Math.round(Math.exp(expected) - 1),
      isDelete,
    };
  });
}

const longestUsual = (gaps: number[]): number =>
  median(gaps) + Math.max(6 * deviation(gaps), median(gaps) / 5, 600_000);

function lateness(commits: Commit[], report: Report): void {
  const points = gapsOf(commits).map((gapMs, i) => ({ commit: commits[i + 1]!, gapMs }));
  judge(points, report, (point, earlier, all) => {
    const gaps = earlier.map(({ gapMs }) => gapMs);
    const [usualMs, spread, { gapMs }] = [median(gaps), deviation(gaps), point];
    const isRegular = spread < usualMs / 4 && gaps.filter((gap) => gap > 1.5 * usualMs).length <= gaps.length / 3;
    const isWeekly = weeksBefore(point, all, Math.min(usualMs, WEEK_MS / 7) / 2).some(
      (peer) => gapMs < peer.gapMs + usualMs / 5,
    );
    return isRegular && gapMs > longestUsual(gaps) && !isWeekly ? { kind: 'late', gapMs, usualMs } : undefined;
  });
}

interface Wrote extends Recorded {
  commit: Commit;
  /** The same of the files that it replaced. */
  before: Recorded | undefined;
}

function ranges(wrote: Wrote[], report: Report): void {
  const points = wrote.flatMap((one) => {
    const [low, high] = [Number(one.lower ?? Number.NaN), Number(one.upper ?? Number.NaN)];
    return Number.isFinite(high - low) ? { ...one, low, high } : [];
  });
  judge(points, report, ({ low, high, lower, upper, values = 0, nulls = 0, before, commit }, earlier) => {
    const highest = earlier.reduce((a, b) => (b.high >= a.high ? b : a));
    const lowest = earlier.reduce((a, b) => (b.low < a.low ? b : a));
    const span = highest.high - lowest.low;
    const steps = earlier.slice(1).map((point, i) => point.high - earlier[i]!.high);
    const isRising =
      steps.filter((step) => step >= 0).length >= 0.85 * steps.length && earlier.at(-1)!.high > earlier[0]!.high;
    // A rising column, such as an id or a time, is allowed a longer step after a pause or in a larger load.
    const elapsed = (from: Commit, to: Commit) => to.snapshot.timestampMs - from.snapshot.timestampMs;
    const pause =
      elapsed(earlier.at(-1)!.commit, commit) / Math.max(1, elapsed(earlier[0]!.commit, earlier.at(-1)!.commit));
    const load = values / earlier.reduce((sum, point) => sum + (point.values ?? 0), 1);
    const room = span * (isRising ? 2 * Math.max(1, pause, load) : 2);
    const isNew = (value: Value | undefined, sign: number) =>
      !before || sign * (Number(sign > 0 ? high : low) - Number(value ?? Number.NaN)) > 0;
    if (span === 0) return undefined;
    if (high > highest.high + room && isNew(before?.upper, 1))
      return { kind: 'range-jump', side: 'above', value: upper!, usual: highest.upper! };
    const turnsNegative = !isRising && lowest.low >= 0 && low < -span / 10;
    if ((low < lowest.low - room || turnsNegative) && isNew(before?.lower, -1))
      return { kind: 'range-jump', side: 'below', value: lower!, usual: lowest.lower! };
    const least = earlier.reduce((a, b) => (b.high < a.high ? b : a));
    const isFull = values - nulls >= Math.max(FEWEST_ROWS, median(earlier.map((point) => point.values ?? 0)) / 4);
    const isShort = !isRising && !before && isFull && low < high && lowest.low >= 0 && high < least.high / 10;
    return isShort ? { kind: 'range-jump', side: 'short', value: upper!, usual: least.upper! } : undefined;
  });
}

function nullShares(wrote: Wrote[], report: Report): void {
  const shareOf = (one: Recorded | undefined) =>
    one?.values && one.nulls !== undefined ? one.nulls / one.values : Number.NaN;
  const points = wrote.flatMap((one) =>
    (one.values ?? 0) >= FEWEST_ROWS && shareOf(one) >= 0 ? { ...one, share: shareOf(one) } : [],
  );
  judge(points, report, ({ share, values, before }, earlier) => {
    const shares = [...earlier.map((point) => point.share), ...(shareOf(before) >= 0 ? [shareOf(before)] : [])];
    const [usual, most] = [median(shares), Math.max(...shares)];
    const chance = 4 * Math.sqrt(Math.max(usual * (1 - usual), 1 / values!) / values!);
    const isLarge = share > 2 * usual || 1 - share < (1 - usual) / 3;
    return isLarge && share > Math.max(most + 0.05, usual + chance, usual + 5 * deviation(shares))
      ? { kind: 'null-surge', share, usual }
      : undefined;
  });
}

function constants(wrote: Wrote[], report: Report): void {
  // A bound this long may have been cut.
  const isConstant = ({ lower, upper }: Recorded) =>
    lower === upper && !(typeof lower === 'string' && lower.length >= 16);
  const points = wrote.filter(
    ({ lower = null, upper = null, values = 0, nulls = 0 }) =>
      lower !== null && upper !== null && values - nulls >= FEWEST_ROWS,
  );
  judge(points, report, (point, earlier) => {
    const isFull = point.values! >= median(earlier.map(({ values }) => values!)) / 4;
    const wasVaried = !earlier.some(isConstant) && !(point.before && isConstant(point.before));
    return isFull && wasVaried && isConstant(point) ? { kind: 'constant', value: point.lower! } : undefined;
  });
}

/** `commits` are of one line, oldest first. `columns` are those that `readWritten` was given. */
export function findUnusual(commits: Commit[], columns: FieldPath[]): Map<Commit, Unusual[]> {
  const found = new Map<Commit, Unusual[]>();
  const reporter =
    (column?: FieldPath): Report =>
    (commit, oddity) =>
      found.set(commit, [...(found.get(commit) ?? []), { ...oddity, ...(column && { column }) }]);
  const loads = commits.filter(({ snapshot }) => snapshot.operation !== 'replace');
  for (const operation of new Set(loads.map(({ snapshot }) => snapshot.operation))) {
    const kind = loads.filter(({ snapshot }) => snapshot.operation === operation);
    volumes(kind, reporter());
    if (operation === 'delete') continue;
    lateness(kind, reporter());
    for (const [i, column] of columns.entries()) {
      const wrote = kind.flatMap((commit) =>
        commit.added ? { ...commit.added.columns[i]!, commit, before: commit.removed?.columns[i] } : [],
      );
      const { type } = column.field;
      if (isNumeric(type) || /^(date|timestamp)/.test(type.kind)) ranges(wrote, reporter(column));
      nullShares(wrote, reporter(column));
      constants(wrote, reporter(column));
    }
  }
  for (const commit of commits) {
    const { earlierSchemaId: earlierId, snapshot } = commit;
    if (earlierId !== undefined && snapshot.schemaId !== undefined && earlierId !== snapshot.schemaId)
      reporter()(commit, { kind: 'schema-change', earlierId });
  }
  const engines = new Set<string | undefined>();
  for (const [i, commit] of loads.entries()) {
    const { engine } = commit;
    if (engine && i >= FEWEST && !engines.has(engine)) reporter()(commit, { kind: 'new-writer', engine });
    engines.add(engine);
  }
  return found;
}

const loadsOf = (commits: Commit[]) => commits.filter(({ snapshot }) => snapshot.operation !== 'replace');

/** The median time between the latest loads, where they come regularly. */
export function usualGap(commits: Commit[]): number | undefined {
  const gaps = gapsOf(loadsOf(commits).slice(-WINDOW));
  return gaps.length >= FEWEST && deviation(gaps) < median(gaps) / 4 ? median(gaps) : undefined;
}

/** How long a table that is loaded regularly has waited for its next load, if that is unusually long. */
export function overdue(commits: Commit[], nowMs: number): { gapMs: number; usualMs: number } | undefined {
  const usualMs = usualGap(commits);
  if (!usualMs) return undefined;
  const loads = loadsOf(commits);
  const gaps = gapsOf(loads.slice(-WINDOW));
  const times = loads.map(({ snapshot }) => snapshot.timestampMs);
  const gapMs = nowMs - times.at(-1)!;
  // A table that rests at night or at weekends had waited as long a day or a week ago, and was then loaded again.
  const isResting = [WEEK_MS / 7, WEEK_MS].some((ago) => {
    const [before, after] = [times.findLast((ms) => ms <= nowMs - ago), times.find((ms) => ms > nowMs - ago)];
    return before !== undefined && after !== undefined && gapMs < after - before + usualMs / 5;
  });
  const isBursts = gaps.filter((gap) => gap > 1.5 * usualMs).length > gaps.length / 3;
  return gapMs > longestUsual(gaps) && !isResting && !isBursts ? { gapMs, usualMs } : undefined;
}
