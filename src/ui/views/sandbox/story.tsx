import type { Change, StatementOutcome } from '../../../sandbox/outcome.ts';
import { ProblemText } from '../../asking/answered.tsx';
import { navigate, useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { keepingSandbox } from '../../link/sandbox-link.ts';
import { trustedQuery } from '../../link/trusted-query.ts';
import { Badge, Banner, Card } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { causeOf } from './failure.ts';
import { keptFiles, type Stage, stagesOf, stateAt, type TableAt, tableNamed } from './moments.ts';
import { RacePicture } from './race-picture.tsx';
import styles from './sandbox.module.css';
import { filterOf } from './script-text.ts';
import { Stepper } from './stepper.tsx';
import { useWords } from './words.tsx';

interface StoryProps {
  statement: StatementOutcome;
  tables: TableAt[];
  stage: Stage | undefined;
  isForked: boolean;
}

/** What one statement wrote and why, with the ways to look closer. */
export function Story({ statement, tables, stage, isForked }: StoryProps) {
  const { story: words, steps } = useWords();
  const { problem, change } = statement;
  if (problem && !change) {
    return (
      <Banner tone="error">
        <ProblemText problem={causeOf(problem, statement.line)} />
      </Banner>
    );
  }
  const canStep = stagesOf(change).length > 0;
  return (
    <Card className={styles.story} aria-label={words.label}>
      {change && stage ? (
        <Stepper change={change} stage={stage} />
      ) : (
        change && (
          <>
            <p className={styles.sentence}>{words.sentence(change)}</p>
            {isForked && change.erased.count > 0 && <p className={styles.aside}>{words.untouched}</p>}
            {change.race && <RacePicture change={change} race={change.race} />}
          </>
        )
      )}
      <div className={styles.row}>
        {!change && <p className={styles.sentence}>{words.onlyRead}</p>}
        {change && !change.crashed && !problem && <Tally change={change} />}
        <span className={styles.spacer} />
        <Closer statement={statement} tables={tables} />
        {canStep && (
          <Button onClick={() => navigate({ stage: stage ? undefined : 'start', show: undefined })}>
            {stage ? steps.leave : steps.start}
          </Button>
        )}
      </div>
    </Card>
  );
}

function Tally({ change }: { change: Change }) {
  const { tally: words } = useWords().story;
  const { reused, removed, erased } = change;
  const counts = [
    ['added', keptFiles(change).length, 'added'],
    // Files that come back from another snapshot are reused too, and this count would miss them.
    ...(['move-ref', 'cherry-pick'].includes(change.reason.kind) ? [] : [['reused', reused.count, 'plain'] as const]),
    ['removed', removed.count, 'deleted'],
    ...(erased.count > 0 ? [['erased', erased.count, 'deleted'] as const] : []),
  ] as const;
  return (
    <span className={styles.tally} title={words.about}>
      {words.label}{' '}
      {counts.map(([name, count, tone]) => (
        <Badge key={name} tone={count > 0 ? tone : 'plain'}>
          {words[name](count)}
        </Badge>
      ))}
    </span>
  );
}

/** Diff shows the rows that the statement changed, and Prune what its predicate had to read. */
function Closer({
  statement: { text, query, change, result, warehouse },
  tables,
}: Pick<StoryProps, 'statement' | 'tables'>) {
  const { views } = useMessages().shell;
  const { story: words } = useWords();
  const { reads } = useFields('sandbox');
  const filter = filterOf(text);
  const { before, after, branch = 'main' } = change ?? {};
  const where = change?.where ?? filter?.where;
  const planned = change ? (where && before) || after : tableNamed(tables, filter?.table)?.moment;
  const hasMoved =
    change?.reason.kind !== 'alter' && after?.snapshotId !== undefined && after.snapshotId !== before?.snapshotId;
  return (
    <span className={styles.links}>
      {hasMoved && (
        <LinkTo
          title={words.diffAbout}
          change={keepingSandbox({ view: 'diff', ...after.address, from: before?.snapshotId, to: after.snapshotId })}
        >
          {views.diff}
        </LinkTo>
      )}
      {planned?.snapshotId !== undefined && (
        <LinkTo
          title={words.pruneAbout}
          change={keepingSandbox({
            view: 'prune',
            ...planned.address,
            at: stateAt(planned, branch).at,
            where: where ?? reads,
          })}
        >
          {views.prune}
        </LinkTo>
      )}
      {!change && result && query !== undefined && (
        <LinkTo
          change={keepingSandbox({ view: 'sql', ...warehouse, sql: query })}
          onClickCapture={() => trustedQuery.set(query)}
        >
          {words.openInSql}
        </LinkTo>
      )}
    </span>
  );
}
