import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { type Problem, problemOf } from '../../../base/problem.ts';
import type { Span } from '../../../base/sql-tokens.ts';
import type { SandboxRun, StatementOutcome } from '../../../sandbox/outcome.ts';
import { askVisibly } from '../../asking/activity.ts';
import { useBusy } from '../../asking/busy.tsx';
import { keepAnswer } from '../../asking/use-ask.ts';
import { navigate } from '../../link/link.ts';
import { causeOf } from './failure.ts';
import { closedAt, statementEnds, textAfter } from './script-text.ts';
import { type Script, scriptChange } from './use-script.ts';

export interface Refusal {
  problem: Problem;
  /** The draft that was refused, and the statement within it. */
  draft: string;
  span?: Span;
}

/** A conflict is what two writers are meant to show, so it joins the script. Any other failure stays in the editor. */
export const isRefused = ({ problem, change }: StatementOutcome): boolean => problem !== undefined && !change;

/** Moves statements from the editor into the script by running them, and back by Undo. */
export function useRunner(script: Script, run: SandboxRun | undefined) {
  const [refusal, setRefusal] = useState<Refusal>();
  const [isRunning, setRunning] = useState(false);
  useBusy(isRunning);
  const latest = useRef(script);
  useLayoutEffect(() => {
    latest.current = script;
  });
  // A run belongs to the script that it began from, and ends when the link leaves that.
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function runText(text: string, { source, draft }: Script, redraft: (rest: string) => string) {
    if (running.current) return;
    const { signal } = (running.current = new AbortController());
    setRunning(true);
    try {
      // A script that was written by hand may lack its last semicolon.
      const done = closedAt(source.script, statementEnds(source.script).at(-1));
      const whole = done + text;
      const answer = await askVisibly('sandboxRun', { ...source, script: whole }, signal);
      if (latest.current.source.script !== source.script) return;
      const fresh = answer.result.statements.filter(({ from }) => from >= done.length);
      const failed = fresh.find(isRefused);
      const end = (failed ? fresh[fresh.indexOf(failed) - 1] : fresh.at(-1))?.to;
      const rest = end === undefined ? text : textAfter(whole, end);
      // What was typed while it ran is kept.
      const next = latest.current.draft === draft ? redraft(rest) : latest.current.draft;
      const reached = { ...source, script: end ? closedAt(whole, end) : done };
      if (!failed) keepAnswer('sandboxRun', reached, answer);
      if (end !== undefined || next !== draft)
        navigate({ ...scriptChange({ source: reached, draft: next }), show: undefined });
      const shift = whole.length - rest.length;
      setRefusal(
        failed && {
          problem: causeOf(failed.problem!, whole.slice(0, shift).split('\n').length),
          draft: next,
          span: { from: failed.from - shift, to: failed.to - shift },
        },
      );
    } catch (error) {
      setRefusal({ problem: problemOf(error), draft });
    } finally {
      running.current = undefined;
      setRunning(false);
    }
  }

  const { source, draft } = script;
  return {
    isRunning,
    refusal: refusal?.draft === draft ? refusal : undefined,
    runAll: () => runText(draft, script, (rest) => rest),
    runNext: () => {
      const [end = 0] = statementEnds(draft);
      const first = draft.slice(0, end);
      return runText(first, script, (rest) => (rest === first ? draft : textAfter(draft, end)));
    },
    /** Runs statements that the page wrote, ahead of whatever waits in the editor. */
    runAhead: (text: string) => runText(text, script, (rest) => [rest, draft].filter(Boolean).join('\n')),
    undo: () => {
      const last = run?.statements.at(-1);
      if (!last || running.current) return;
      const end = run?.statements.at(-2)?.to;
      const taken = closedAt(source.script, last.to);
      const text = end === undefined ? taken : textAfter(taken, end);
      const next = { source: { ...source, script: closedAt(source.script, end) }, draft: text + draft };
      navigate({ ...scriptChange(next), show: undefined });
    },
  };
}

export type Runner = ReturnType<typeof useRunner>;
