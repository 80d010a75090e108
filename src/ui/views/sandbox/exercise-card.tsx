import { skipToken, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { problemOf } from '../../../base/problem.ts';
import type { SandboxRun } from '../../../sandbox/outcome.ts';
import { ask } from '../../../worker/client.ts';
import { ProblemBanner } from '../../asking/answered.tsx';
import { useBusy } from '../../asking/busy.tsx';
import { useAttempt } from '../../asking/use-ask.ts';
import { leavingFor, navigate } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { markSolved } from '../../preferences/solved.ts';
import { Badge, Card } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { EXERCISE_NAMES, EXERCISES, type Exercise, type ExerciseName } from './exercises.ts';
import { Marker } from './marker.ts';
import styles from './sandbox.module.css';
import { scriptChange } from './use-script.ts';
import { Marked, useWords } from './words.tsx';

async function goalsMet({ goals }: Exercise, run: SandboxRun): Promise<string[]> {
  const marker = new Marker(run);
  const met: string[] = [];
  for (const [goal, isMet] of Object.entries(goals)) if (await isMet(marker)) met.push(goal);
  return met;
}

/** Goes back to the exercise's start, with a solution waiting in the editor. */
async function showSolution({ setup, solution }: Exercise): Promise<void> {
  const source = { script: setup };
  const draft = await solution(new Marker((await ask('sandboxRun', source)).result));
  navigate(scriptChange({ source, draft }));
}

/** A lesson's exercise, marked again after each statement. */
export function ExerciseCard({ name, run }: { name: ExerciseName; run: SandboxRun | undefined }) {
  const { exercise: words, exercises } = useWords();
  const exercise: Exercise = EXERCISES[name];
  const { task, hint, goals } = exercises[name];
  const marking = useQuery({
    queryKey: ['sandbox exercise', name, run?.warehouse, useAttempt()],
    queryFn: run ? () => goalsMet(exercise, run) : skipToken,
    placeholderData: (before) => before,
  });
  useBusy(marking.isFetching);
  const [error, setError] = useState<unknown>();
  const failure = error ?? marking.error;
  const met = marking.data ?? [];
  const isSolved = met.length === Object.keys(goals).length;
  useEffect(() => {
    if (isSolved) markSolved(name);
  }, [isSolved, name]);
  const number = EXERCISE_NAMES.indexOf(name) + 1;
  const next = EXERCISE_NAMES[number];
  const status = (
    <span role="status">
      <Badge tone={isSolved ? 'added' : 'plain'}>
        {isSolved ? words.solved : words.progress(met.length, Object.keys(goals).length)}
      </Badge>
    </span>
  );
  return (
    <Card title={words.title(number)} actions={status} className={styles.exercise} aria-label={words.title(number)}>
      <p>
        <Marked text={task} />
      </p>
      <ul>
        {Object.entries<string>(goals).map(([goal, text]) => (
          <li key={goal} data-tone={met.includes(goal) ? 'added' : 'skipped'}>
            <span role="img" aria-label={met.includes(goal) ? words.met : words.unmet}>
              <Icon name={met.includes(goal) ? 'check' : 'ring'} />
            </span>
            <span>
              <Marked text={text} />
            </span>
          </li>
        ))}
      </ul>
      {failure ? <ProblemBanner problem={problemOf(failure)} /> : null}
      {isSolved ? (
        <LinkTo change={leavingFor({ view: 'lessons', lesson: next })}>{next ? words.next : words.all} →</LinkTo>
      ) : (
        <details>
          <summary>{words.hint}</summary>
          <p>
            <Marked text={hint} />
          </p>
          <Button onClick={() => void showSolution(exercise).catch(setError)}>{words.solution}</Button>
        </details>
      )}
    </Card>
  );
}
