import { useState } from 'react';
import type { Problem } from '../../../base/problem.ts';
import type { TableAddress } from '../../../catalog/opened.ts';
import type { DiffOutline } from '../../../explorer/diff/outline.ts';
import type { ChangesRequest, DiffRequest } from '../../../explorer/diff/request.ts';
import type { DiffSummary } from '../../../explorer/diff/summary.ts';
import { type Asked, useAsk } from '../../asking/use-ask.ts';
import { useFields } from '../../link/link.ts';
import { useTable } from '../../link/table-context.ts';
import { isMistake } from '../../predicate/predicate-editor.tsx';

/** The two sides and the pairing that the link names. Against another table, `to` is a REF of that one. */
export function useDiffRequest(against: TableAddress | undefined): DiffRequest {
  const { table, from, to } = useTable();
  const { key, to: theirs } = useFields('frame');
  const { pair, verify, ignore, tolerance } = useFields('diff');
  return {
    ...table,
    from: from.ref,
    to: against ? theirs : to.ref,
    against,
    key,
    wholeRows: pair === 'rows',
    verify,
    ignore,
    tolerance,
  };
}

export interface DiffState {
  request: ChangesRequest | undefined;
  outline: Asked<DiffOutline>;
  /** Set while a large diff waits to be started. */
  start: (() => void) | undefined;
  /** The whole diff, or after a stop or a failure the part that is certain. */
  summary: Asked<DiffSummary>;
  /** What cut the run short. */
  stopped: Problem | undefined;
  resume: () => void;
  /** The request that `summary` answers, for the questions that page through it; absent until it does. */
  answered: ChangesRequest | undefined;
}

/** Takes a diff from its cost, through its run, to its result. */
export function useDiff(request: DiffRequest | undefined, where: string | undefined): DiffState {
  const question = JSON.stringify(request);
  const [run, setRun] = useState({ question: '', round: 0 });
  const round = run.question === question ? run.round : 0;
  const nextRound = () => setRun({ question, round: round + 1 });

  const outline = useAsk('diffOutline', request);
  const isPlanned = outline.data !== undefined && !outline.stale;
  const waits = isPlanned && outline.data?.large === true && round === 0;
  // The last request stands while a new range is planned, so that its answer stays in sight, dimmed.
  const wanted = request && isPlanned && !waits ? { ...request, where, round } : undefined;
  const [kept, keep] = useState(wanted);
  if (wanted && JSON.stringify(wanted) !== JSON.stringify(kept)) keep(wanted);
  const asked = wanted ?? (outline.loading ? kept : undefined);

  const whole = useAsk('diffSummary', asked);
  const stopped = isMistake(whole.problem) || !wanted ? undefined : whole.problem;
  const rest = wanted && stopped && { ...wanted, partial: true };
  const partial = useAsk('diffSummary', rest);
  const summary = stopped ? partial : { ...whole, stale: whole.stale || !wanted };
  const [answered, setAnswered] = useState<ChangesRequest>();
  const latest = summary.data && !summary.stale ? (rest ?? wanted) : undefined;
  if (latest && JSON.stringify(latest) !== JSON.stringify(answered)) setAnswered(latest);
  return {
    request: request && { ...request, where },
    outline,
    start: waits ? nextRound : undefined,
    summary,
    stopped,
    resume: nextRound,
    answered: summary.data && (latest ?? answered),
  };
}
