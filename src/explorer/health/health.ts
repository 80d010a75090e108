import type { Problem } from '../../base/problem.ts';
import { attempt } from '../../base/problem.ts';
import { checkFiles, checkMetadata, type FileHealth } from '../../iceberg/inspect/health/checks.ts';
import type { Footers } from '../../iceberg/inspect/health/false-statistics.ts';
import { type Finding, type Subject, worstFirst } from '../../iceberg/inspect/health/finding.ts';
import { Inventory } from '../../iceberg/inspect/health/inventory.ts';
import { runnable } from '../../iceberg/inspect/health/statements.ts';
import { checkStorage } from '../../iceberg/inspect/health/storage-checks.ts';
import { resolveRef } from '../../iceberg/table/refs.ts';
import type { Table } from '../../iceberg/table/table.ts';
import { type Context, type StateRequest, sqlNameOf, type TableRequest, tableMemo, tableOf } from '../session.ts';

/** Cheapest first: the metadata file and one list, the snapshot's manifests, every snapshot's files in storage. */
export const CHECKS = ['metadata', 'files', 'storage'] as const;
export type Check = (typeof CHECKS)[number];

export interface HealthRequest extends StateRequest {
  checks: readonly Check[];
  /** Holds every data file's statistics against its footer, not only a sample's. */
  allFooters?: boolean | undefined;
  /** The present, where absent. */
  nowMs?: number | undefined;
}

export interface Health {
  findings: Finding[];
  /** The checks that could not be finished, and why. */
  failures: { check: Check; problem: Problem }[];
  footers: Footers | undefined;
}

export async function subjectOf(
  request: TableRequest & { nowMs?: number | undefined },
  context: Context,
): Promise<Subject> {
  const [table, name] = await Promise.all([tableOf(request, context), sqlNameOf(request, context)]);
  return { table, name, nowMs: request.nowMs ?? Date.now() };
}

const fileHealths = tableMemo<FileHealth>(3);
const inventories = tableMemo<Inventory>(1);
const storageFindings = tableMemo<Finding[]>(1);

export function inventoryOf(table: Table, { work }: Context): Promise<Inventory> {
  return inventories(table, [], work, (own) => Inventory.of(table, own));
}

export async function fileHealthOf(request: Omit<HealthRequest, 'checks'>, context: Context): Promise<FileHealth> {
  const subject = await subjectOf(request, context);
  const state = resolveRef(subject.table.metadata, request.at, request.zone);
  const { allFooters = false } = request;
  const key = [state.snapshot?.snapshotId, allFooters, JSON.stringify(subject.name)];
  return fileHealths(subject.table, key, context.work, (work) => checkFiles(subject, state, allFooters, work));
}

/** A check that fails does not stop the others, since a broken table is where they are needed most. */
export async function health(request: HealthRequest, context: Context): Promise<Health> {
  const subject = await subjectOf(request, context);
  const { table } = subject;
  const { snapshot } = resolveRef(table.metadata, request.at, request.zone);
  let footers: Footers | undefined;
  const run: Record<Check, () => Promise<Finding[]>> = {
    metadata: async () => checkMetadata(subject, await table.manifestFiles(snapshot)),
    async files() {
      const result = await fileHealthOf(request, context);
      footers = result.footers;
      return result.findings;
    },
    storage: () =>
      storageFindings(table, [JSON.stringify(subject.name)], context.work, async (work) =>
        checkStorage(subject, await inventoryOf(table, { ...context, work }), work),
      ),
  };
  const findings: Finding[] = [];
  const failures: Health['failures'] = [];
  for (const check of CHECKS.filter((one) => request.checks.includes(one))) {
    const { value = [], problem } = await attempt(run[check]);
    findings.push(...value.map((finding) => ({ ...finding, fix: runnable(subject, finding.fix) })));
    if (problem) failures.push({ check, problem });
  }
  return { findings: worstFirst(findings), failures, footers };
}
