import type { ReactNode } from 'react';
import type { ChangesRequest } from '../../../explorer/diff/request.ts';
import type { DiffSummary } from '../../../explorer/diff/summary.ts';
import { Answered, ProblemBanner, ProblemText } from '../../asking/answered.tsx';
import { SqlButton } from '../../export/sql-dialog.tsx';
import { navigate } from '../../link/link.ts';
import { isMistake } from '../../predicate/predicate-editor.tsx';
import { Banner, Card, Muted } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './diff.module.css';
import type { DiffState } from './use-diff.ts';

interface GateProps {
  diff: DiffState;
  children: (summary: DiffSummary, request: ChangesRequest) => ReactNode;
}

/** Shows a diff's cost until it is started, and then its result under whatever qualifies it. */
export function DiffGate({ diff, children }: GateProps) {
  const { diff: words, handoff } = useMessages();
  const { outline, start, summary, stopped, resume, answered } = diff;
  if (outline.problem) return <PlanProblem problem={outline.problem} />;
  if (start && outline.data) {
    return (
      <Card className={styles.prompt}>
        <p>{words.cost.detail(outline.data.cost)}</p>
        <Button variant="primary" onClick={start}>
          {words.cost.start}
        </Button>
        {diff.request && <SqlButton handOff request={{ command: 'diff', ...diff.request }} />}
        {!diff.request?.against && <Muted>{handoff.large.diffAdvice}</Muted>}
      </Card>
    );
  }
  return (
    <>
      {stopped && stopped.code !== 'cancelled' && <ProblemBanner problem={stopped} />}
      <Answered asked={summary} problemShown={isMistake(summary.problem)}>
        {(result) => (
          <>
            {result.partial && (
              <Banner tone="notice" action={<Button onClick={resume}>{words.partial.resume}</Button>}>
                <strong>{words.partial.text(result.filesRead, result.cost.files)}</strong>
              </Banner>
            )}
            {result.warnings.map((warning, i) => (
              <Banner key={i} tone="notice" action={<Remedy warning={warning} />}>
                <ProblemText problem={warning} />
              </Banner>
            ))}
            {answered && children(result, answered)}
          </>
        )}
      </Answered>
    </>
  );
}

function Remedy({ warning }: { warning: DiffSummary['warnings'][number] }) {
  const words = useMessages().diff;
  if (warning.code === 'diff-upserts') {
    const change = { key: warning.key, pair: undefined };
    return <Button onClick={() => navigate(change)}>{words.pairing.use(warning.key)}</Button>;
  }
  if (
    warning.code !== 'diff-duplicates' ||
    warning.isOfTable ||
    warning.side !== 'after' ||
    warning.examples.length === 0
  )
    return null;
  return <Button onClick={() => navigate({ tab: 'copies', where: warning.examples[0] })}>{words.tabs.copies}</Button>;
}

export function PlanProblem({ problem }: { problem: DiffSummary['warnings'][number] }) {
  const words = useMessages().diff;
  const [label, change] =
    problem.code === 'diff-parent-expired'
      ? [words.fromEmpty, { from: 'empty' }]
      : problem.code === 'diff-key-unknown'
        ? [words.pairing.automatic, { key: undefined }]
        : problem.code === 'diff-ignore-unknown' || problem.code === 'diff-tolerance'
          ? [words.happened.strict, { ignore: undefined, tolerance: undefined }]
          : [];
  if (!change) return <ProblemBanner problem={problem} />;
  return (
    <Banner tone="error" action={<Button onClick={() => navigate(change)}>{label}</Button>}>
      <ProblemText problem={problem} />
    </Banner>
  );
}
