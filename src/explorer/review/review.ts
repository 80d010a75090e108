/** Reviews a branch or a staged commit as one would a pull request. */
import { isAbort, type Problem, problemOf } from '../../base/problem.ts';
import type { StructureChange } from '../../iceberg/diff/structure.ts';
import type { Obstacle } from '../../iceberg/history/publishing.ts';
import { SEVERITIES, type Severity } from '../../iceberg/inspect/health/finding.ts';
import { FEWEST } from '../../iceberg/profile/unusual.ts';
import { resolveRef } from '../../iceberg/table/refs.ts';
import { diffStructure } from '../diff/outline.ts';
import { diffFor, planOf } from '../diff/request.ts';
import { commitHistory, type UnusualCommit } from '../profile/commits.ts';
import { type Context, tableMemo, tableOf } from '../session.ts';
import type { SqlPage } from '../sql/engine.ts';
import { sqlEngine } from '../sql/questions.ts';
import { snapshotInfo } from '../table/snapshots.ts';
import { type ReviewOutline, type ReviewRequest, reviewOutline } from './outline.ts';
import { changedByBoth, clashingKeys, type Found, keyOf } from './rows.ts';

export type ReviewFinding = { severity: Severity } & (
  | { rule: 'cannot-fast-forward'; obstacle: Obstacle }
  | ({ rule: 'conflicting-rows'; inserted: number } & Found)
  | ({ rule: 'duplicate-keys'; key: string[]; isGuess: boolean } & Found)
  | ({ rule: 'check-failed'; sql: string; count: number } & Pick<SqlPage, 'columns' | 'rows'>)
  | { rule: 'rows-lost'; count: number }
  | { rule: 'check-broken'; sql: string; problem: Problem }
  | ({ rule: 'unusual-commit' } & UnusualCommit)
  | { rule: 'schema-changed'; changes: StructureChange[] }
);

export interface Review extends ReviewOutline {
  findings: ReviewFinding[];
  /** What was looked at and found in order, or could not be looked at. */
  key: { columns: string[]; isGuess: boolean } | undefined;
  checks: number;
  uncheckedCommits: number;
  /** Whether enough commits came before its own to say what is usual. */
  hasHistory: boolean;
  changes: Awaited<ReturnType<typeof reviewedChanges>>;
  /** `statement` is kept only for the first two. */
  verdict: 'ready' | 'doubtful' | 'blocked' | 'published';
}

export interface CheckedRequest extends ReviewRequest {
  /** Queries that must return no row when the table's name means the branch. */
  checks?: string[] | undefined;
}

const COMMITS_READ = 120;
const CHECK_ROWS = 5;

/** The diff of what the branch changes. Without row ids, a key that was guessed is what tells updates. */
export async function reviewedChanges(request: ReviewRequest, context: Context) {
  const { range } = await reviewOutline(request, context);
  const plan = await planOf({ ...request, ...range }, context);
  const guess = plan.pairing.by === 'rows' ? await keyOf(plan, undefined, context.work) : undefined;
  return { ...range, key: guess?.columns.map(({ name }) => name) ?? request.key, isProposed: guess !== undefined };
}

const reviews = tableMemo<Review>(2);

export async function review(request: CheckedRequest, context: Context): Promise<Review> {
  const { branch, into, key, ignore, tolerance, checks, zone, engineName } = request;
  const asked = JSON.stringify([branch, into, key, ignore, tolerance, checks, zone, engineName]);
  return reviews(await tableOf(request, context), [asked], context.work, (work) =>
    examine(request, { ...context, work }),
  );
}

async function examine(request: CheckedRequest, context: Context): Promise<Review> {
  const { work } = context;
  const { address, zone, checks = [] } = request;
  const outline = await reviewOutline(request, context);
  const { publishing, range, target, isBaseLost, behind } = outline;
  const findings: ReviewFinding[] = [];
  if ('obstacle' in publishing) findings.push({ rule: 'cannot-fast-forward', severity: 'critical', ...publishing });

  const changes = await reviewedChanges(request, context);
  const own = await diffFor({ ...request, ...changes }, context);
  const { table } = own.plan;
  const isOpen = !('isPublished' in publishing);
  const hasMoved = isOpen && behind > 0 && !isBaseLost;
  // In the columns that the branch is read with, so that the two sides' keys are alike.
  const theirs = hasMoved
    ? await diffFor({ ...request, ...changes, to: target!.id, columnsOf: range.to }, context)
    : undefined;
  const key = await keyOf(own.plan, request.key, work);
  const isPicked = 'by' in publishing && publishing.by === 'cherry-pick';
  const onto = isPicked
    ? { ...resolveRef(table.metadata, 'main', zone), schema: own.plan.range.to.schema }
    : own.plan.range.from;
  const clashes = key && isOpen ? await clashingKeys(own, theirs, key, onto, zone, work) : undefined;
  const named = key && { columns: key.columns.map(({ name }) => name), isGuess: key.isGuess };
  const byKey: Severity = key?.isGuess ? 'warning' : 'critical';

  if (theirs) {
    const changed = await changedByBoth(own, theirs, key, zone, work);
    const inserted = clashes?.insertedByBoth ?? { count: 0, examples: [] };
    const [count, examples] = [changed.count + inserted.count, [...changed.examples, ...inserted.examples]];
    const severity = changed.count > 0 ? 'critical' : byKey;
    if (count > 0) findings.push({ rule: 'conflicting-rows', severity, count, examples, inserted: inserted.count });
  }
  if (clashes?.duplicated.count)
    findings.push({
      rule: 'duplicate-keys',
      severity: byKey,
      key: named!.columns,
      isGuess: named!.isGuess,
      ...clashes.duplicated,
    });

  for (const sql of checks) {
    try {
      const { total, columns, rows } = await (await sqlEngine()).page(
        { address, zone, at: range.to, sql, offset: 0, limit: CHECK_ROWS },
        context,
      );
      if (total > 0) findings.push({ rule: 'check-failed', severity: 'critical', sql, count: total, columns, rows });
    } catch (error) {
      if (isAbort(error)) throw error;
      findings.push({ rule: 'check-broken', severity: 'critical', sql, problem: problemOf(error) });
    }
  }

  const { commits, read, notesOf } = await commitHistory({ address, zone, at: range.to, depth: COMMITS_READ }, context);
  const ahead = new Set(outline.ahead);
  for (const commit of commits.filter(({ snapshot }) => ahead.has(String(snapshot.snapshotId)))) {
    const notes = notesOf(commit).filter(({ kind }) => kind !== 'schema-change');
    const severity = notes.every(({ kind }) => kind === 'new-writer' || kind === 'late') ? 'info' : 'warning';
    if (notes.length > 0)
      findings.push({ rule: 'unusual-commit', severity, snapshot: snapshotInfo(commit.snapshot), notes });
  }
  const stored = Number(own.plan.range.from.snapshot?.summary.get('total-records'));
  const lost = own.before.count - own.after.count;
  if (isOpen && lost > stored / 2) findings.push({ rule: 'rows-lost', severity: 'warning', count: lost });
  const structure = await diffStructure({ ...request, ...changes }, context);
  if (structure.changes.length > 0)
    findings.push({ rule: 'schema-changed', severity: 'info', changes: structure.changes });

  const has = (severity: Severity) => findings.some((finding) => finding.severity === severity);
  const verdict = !isOpen ? 'published' : has('critical') ? 'blocked' : has('warning') ? 'doubtful' : 'ready';
  return {
    ...outline,
    findings: findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity)),
    key: named,
    checks: checks.length,
    uncheckedCommits: Math.max(0, ahead.size - read),
    hasHistory: commits.length - ahead.size >= FEWEST,
    changes,
    verdict,
    statement: verdict === 'blocked' ? undefined : outline.statement,
  };
}
