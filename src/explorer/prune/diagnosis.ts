import type { Span } from '../../base/sql-tokens.ts';
import { diagnosePredicate, type PredicateDiagnosis } from '../../iceberg/scan/diagnose.ts';
import { diagnoseFiles, type FileDiagnosis } from '../../iceberg/scan/diagnose-files.ts';
import { type Amount, funnelOf } from '../../iceberg/scan/funnel.ts';
import { planScan } from '../../iceberg/scan/plan.ts';
import { compileFilter } from '../../iceberg/sql/filter.ts';
import { type Rewrite, rewriteOf } from '../../iceberg/sql/suggest.ts';
import type { Remark } from '../../iceberg/sql/terms.ts';
import type { Context } from '../session.ts';
import { clipped, type PruneRequest, plannedOf } from './planned.ts';

export type Diagnosis = (
  | PredicateDiagnosis
  | FileDiagnosis
  | { kind: Exclude<Remark['kind'], 'unused' | 'writes'> }
) & {
  /** The part of the predicate that it is about. */
  quote?: string;
  rewrite?: Rewrite & { before: Amount; after: Amount };
};

export interface Diagnoses {
  where: string;
  diagnoses: Diagnosis[];
  /** The clauses that Iceberg cannot prune with. */
  unprunable: Span[];
}

/** Each rewrite costs a plan. */
const MOST_DIAGNOSES = 8;

export async function pruneDiagnoses(request: PruneRequest, context: Context): Promise<Diagnoses> {
  const { work } = context;
  const planned = await plannedOf(request, context);
  const { plan, schema } = planned;
  const { filter, table } = plan;
  if (!filter) return { where: request.where ?? '', diagnoses: [], unprunable: [] };
  const quote = ({ from, to }: Span) => clipped(filter.text.slice(from, to));
  const before = (await funnelOf(plan)).kept;

  const diagnoses: Diagnosis[] = [];
  const hints: Diagnosis[] = [];
  // HAVING seldom bears on what is read, so it must not hide what does.
  for (const { kind, ...span } of filter.remarks) {
    if (kind === 'unused' || kind === 'writes' || diagnoses.length + hints.length === 2) continue;
    (kind === 'having' ? hints : diagnoses).push({ kind, quote: quote(span) });
  }
  for (const diagnosis of diagnosePredicate(table.metadata, filter).slice(0, MOST_DIAGNOSES)) {
    const clause = 'clause' in diagnosis ? filter.clauses[diagnosis.clause] : undefined;
    const rewrite = clause && rewriteOf(filter, clause);
    const entry = { ...diagnosis, ...(clause && { quote: quote(clause) }) };
    if (rewrite) {
      const after = (await funnelOf(await planScan(table, planned, compileFilter(rewrite.text, schema, filter), work)))
        .kept;
      diagnoses.unshift({ ...entry, rewrite: { ...rewrite, before, after } });
    } else if (diagnosis.kind !== 'no-partition-filter') diagnoses.push(entry);
    // A filter on the partitions is suggested only if over half of the files are still read.
    else if (before.files * 2 > (await funnelOf(plan)).opened.files) hints.push(entry);
  }
  return {
    where: filter.text,
    diagnoses: [...diagnoses, ...(await diagnoseFiles(plan, filter, work)), ...hints],
    unprunable: filter.clauses.filter(({ obstacle }) => obstacle).map(({ from, to }) => ({ from, to })),
  };
}
