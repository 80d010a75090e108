import { useState } from 'react';
import { tokenize } from '../../../base/sql-tokens.ts';
import type { ReviewOutline, ReviewRequest } from '../../../explorer/review/outline.ts';
import { Answered, ProblemBanner } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { ExportMenu } from '../../export/export-menu.tsx';
import { Statements } from '../../export/statements.tsx';
import { navigate, useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { useTable } from '../../link/table-context.ts';
import { Banner, Card, Headline, Muted } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { DiffGate, PlanProblem } from './diff-gate.tsx';
import { ForkPicture } from './fork-picture.tsx';
import { PairingMenu } from './pairing-menu.tsx';
import styles from './review.module.css';
import { ReviewFindings } from './review-findings.tsx';
import { useDiff } from './use-diff.ts';
import { WhatHappened } from './what-happened.tsx';

/** A semicolon in quotes or a comment parts nothing. */
function statementsIn(text: string): string[] {
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'comment');
  const statements: string[] = [];
  let first: number | undefined;
  for (const { from, to } of [...tokens, { from: text.length, to: text.length }]) {
    const isEnd = from === text.length || text.slice(from, to) === ';';
    if (isEnd && first !== undefined) statements.push(text.slice(first, from).trim());
    first = isEnd ? undefined : (first ?? from);
  }
  return statements;
}

const VERDICT_TONES = { ready: 'added', doubtful: 'updated', blocked: 'error', published: 'skipped' } as const;

export function ReviewPage({ branch }: { branch: string }) {
  const words = useMessages().diff.review;
  const { table } = useTable();
  const { key } = useFields('frame');
  const { into, ignore, tolerance } = useFields('diff');
  const request = { ...table, branch, into, key, ignore, tolerance };
  const outline = useAsk('reviewOutline', { ...table, branch, into });
  if (outline.data && !outline.stale) return <Review request={request} outline={outline.data} />;
  return (
    <>
      <Headline actions={<Leave />}>{words.reviewOf(branch)}</Headline>
      {outline.problem && <ProblemBanner problem={outline.problem} />}
    </>
  );
}

function Leave() {
  const words = useMessages().diff.review;
  return (
    <Button onClick={() => navigate({ review: undefined, into: undefined, check: undefined })}>{words.leave}</Button>
  );
}

function Review({ request, outline }: { request: ReviewRequest; outline: ReviewOutline }) {
  const { diff: messages } = useMessages();
  const words = messages.review;
  const { refs } = useTable().info;
  const { check = '' } = useFields('diff');
  // SQL that came in a link waits until the user has seen it.
  const [trusted, trust] = useState('');
  const [draft, setDraft] = useState(check);
  const waits = check !== trusted && check !== '';
  const changes = useAsk('reviewedChanges', request);
  const diff = useDiff(changes.data && !changes.stale ? { ...request, ...changes.data } : undefined, undefined);
  const checked = { ...request, checks: waits ? [] : statementsIn(check) };
  const isDiffed = diff.summary.data && !diff.summary.stale && !diff.summary.data.partial;
  const review = useAsk('review', isDiffed ? checked : undefined);
  const found = review.stale || waits ? undefined : review.data;
  const toList = {
    review: undefined,
    tab: undefined,
    where: undefined,
    ...outline.range,
    key: changes.data?.key?.map(String),
  };
  const targets = refs.filter(({ type, name }) => type === 'branch' && name !== outline.branch);
  const actions = (
    <>
      {targets.length > 1 && !outline.isStaged && (
        <label className={styles.into}>
          {words.into}
          <select value={outline.into} onChange={(event) => navigate({ into: event.target.value })}>
            {targets.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      )}
      {diff.outline.data && <PairingMenu outline={diff.outline.data} />}
      {found && <ExportMenu report="review" request={checked} />}
      <Leave />
    </>
  );
  return (
    <div className={styles.review}>
      <Headline detail={found && words.verdict(found)} actions={actions}>
        {words.title(outline)}
      </Headline>
      <ForkPicture outline={outline} />
      {changes.problem && <PlanProblem problem={changes.problem} />}
      <DiffGate diff={diff}>
        {(summary, answered) => (
          <>
            <h2>
              <LinkTo change={{ ...toList, kinds: undefined, column: undefined, rows: undefined }}>
                {messages.headline(summary.changed)}
              </LinkTo>
            </h2>
            <WhatHappened summary={summary} request={answered} toList={toList} />
          </>
        )}
      </DiffGate>
      <div className={styles.columns}>
        <Card title={words.findings}>
          <Answered asked={review}>{(result) => <ReviewFindings review={result} toList={toList} />}</Answered>
        </Card>
        <Card title={words.checks.title}>
          <textarea
            aria-label={words.checks.title}
            rows={3}
            spellCheck={false}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
          <p className={styles.run}>
            <Muted>{words.checks.about}</Muted>
            <Button
              onClick={() => {
                trust(draft);
                navigate({ check: draft });
              }}
            >
              {words.checks.run}
            </Button>
          </p>
          {waits && <Banner tone="notice">{words.checks.waiting}</Banner>}
        </Card>
      </div>
      {found && (
        <Card className={styles.verdict} aria-label={words.verdictLabel} data-tone={VERDICT_TONES[found.verdict]}>
          <h2>{words.verdict(found)}</h2>
          {found.statement && <Statements fix={{ spark: [found.statement] }} />}
          {found.statement && <Muted>{messages.rollback.neverWrites}</Muted>}
        </Card>
      )}
    </div>
  );
}
