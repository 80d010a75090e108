import type { Work } from '../../base/work.ts';
import type { Diff, DiffPlan } from '../diff/diff.ts';
import { DiffJob } from '../diff/job.ts';
import { type DiffOptions, planDiff } from '../diff/plan.ts';
import { commitRange } from '../diff/range.ts';
import type { Snapshot } from '../spec/metadata.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'changelog-broken': object;
  }
}

export interface Commit {
  snapshot: Snapshot;
  /** Whether only `from` has it, so that the range takes it back. */
  undone: boolean;
  /** Whether its parent has expired, so that what it changed cannot be known. */
  orphan: boolean;
}

/** The commits on the way from one side to the other, in the order that they are passed. */
export function commitsOf({ table, route }: DiffPlan): Commit[] {
  const commit = (snapshot: Snapshot, undone: boolean): Commit => ({
    snapshot,
    undone,
    orphan: snapshot.parentId !== undefined && !table.metadata.snapshots.has(snapshot.parentId),
  });
  // Where expiry has cut the history, `from` and its ancestors may be ancestors of `to` too, so none counts as undone.
  const undone = route.broken ? [] : route.undone;
  return [...undone.map((snapshot) => commit(snapshot, true)), ...route.applied.map((s) => commit(s, false))];
}

/** The diff of one commit of a range, in the range's columns. */
export async function commitJob(
  plan: DiffPlan,
  snapshot: Snapshot,
  options: DiffOptions,
  work: Work,
): Promise<DiffJob> {
  const schema = { ...plan.range.to.schema, fields: plan.fields };
  return new DiffJob(await planDiff(plan.table, commitRange(plan.table.metadata, { snapshot, schema }), options, work));
}

export async function commitDiff(plan: DiffPlan, snapshot: Snapshot, options: DiffOptions, work: Work): Promise<Diff> {
  return (await commitJob(plan, snapshot, options, work)).run(work);
}

export interface Writer {
  engine: string | undefined;
  jobId: string | undefined;
}

/** Who made a commit, from what Spark, Flink, Trino and Kafka Connect put in its summary. */
export function writerOf({ summary }: Snapshot): Writer {
  const marks = [
    ['spark.app.id', 'spark'],
    ['flink.job-id', 'flink'],
    ['trino_query_id', 'trino'],
    ['kafka.connect.commit-id', 'kafka-connect'],
  ] as const;
  const [key, implied] = marks.find(([name]) => summary.has(name)) ?? [];
  const name = summary.get('engine-name') ?? implied;
  const version = summary.get('engine-version');
  return { engine: name && version ? `${name} ${version}` : name, jobId: summary.get(key ?? 'app-id') };
}
