/** A diff's rows in bulk, for its exports and for SQL. */
import type { Work } from '../../base/work.ts';
import { fixedVector, take, type Vector } from '../../formats/vector.ts';
import { readChanges } from '../../iceberg/diff/compare.ts';
import type { Diff } from '../../iceberg/diff/diff.ts';
import type { DiffJob } from '../../iceberg/diff/job.ts';
import type { ListOptions } from '../../iceberg/diff/select.ts';
import { CHANGE_KINDS, KINDS, type Kind } from '../../iceberg/diff/side.ts';
import type { PairBatch } from '../../iceberg/diff/values.ts';
import { pack } from '../../iceberg/read/packing.ts';
import { type ChangesRequest, filterOf } from './request.ts';
import { warningsOf } from './warnings.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'diff-column-unknown': { column: string };
  }
}

export const CHANGE_NAMES: Partial<Record<Kind, string>> = {
  inserted: 'insert',
  updated: 'update',
  deleted: 'delete',
  touched: 'touch',
  moved: 'move',
  aside: 'aside',
};

export interface Changes {
  diff: Diff;
  batch: PairBatch;
}

export async function* changesOf(
  job: DiffJob,
  request: ChangesRequest,
  work: Work,
  options: ListOptions = { kinds: CHANGE_KINDS },
): AsyncGenerator<Changes> {
  const { zone } = request;
  const diff = await job.paired(work);
  for (const warning of await warningsOf(diff, zone, work)) work.notice(warning);
  for await (const batch of readChanges(diff, options, filterOf(diff.plan, request, work), work)) yield { diff, batch };
}

/** As the columns `change`, `row_id`, `before` and `after`. */
export function packedChanges({ diff, batch: { entries, before, after } }: Changes): Vector {
  const { length } = entries;
  const names = pack(
    { kind: 'string' },
    KINDS.map((kind) => CHANGE_NAMES[kind] ?? null),
  );
  const ids = new BigInt64Array(length);
  for (let i = 0; diff.plan.lineage && i < length; i++) ids[i] = diff.rowId(entries[i]!)!;
  const change = take(
    names,
    entries.map((entry) => KINDS.indexOf(diff.kindOf(entry))),
  );
  return {
    length,
    children: [change, fixedVector(ids, diff.plan.lineage ? undefined : new Uint8Array(length)), before, after],
  };
}
