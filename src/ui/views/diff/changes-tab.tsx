import type { ReactNode } from 'react';
import { foundOf } from '../../../base/count.ts';
import type { DiffRequest } from '../../../explorer/diff/request.ts';
import type { DiffSummary } from '../../../explorer/diff/summary.ts';
import type { Kind } from '../../../iceberg/diff/side.ts';
import { count } from '../../../messages/figures.ts';
import { useAsk } from '../../asking/use-ask.ts';
import { navigate } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { KIND_MARKS, KINDS } from '../../pictures/change-view.tsx';
import { Banner, Figure } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Hint } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { PagedChanges } from './change-grid.tsx';
import styles from './diff.module.css';
import { DiffGate } from './diff-gate.tsx';
import { FlowPicture } from './flow-picture.tsx';
import type { DiffState } from './use-diff.ts';
import { useListFilters } from './use-listed.ts';
import { WhatHappened } from './what-happened.tsx';

export interface TabProps {
  diff: DiffState;
  request: DiffRequest;
  editor: ReactNode;
}

export function ChangesTab({ diff, request, editor }: TabProps) {
  const words = useMessages().diff;
  const filters = useListFilters();
  const { data: structure, stale } = useAsk(
    'diffStructure',
    diff.outline.data && !diff.outline.problem ? request : undefined,
  );
  const changes = stale ? [] : (structure?.changes ?? []);
  return (
    <div className={styles.changes}>
      <div className={styles.editor}>{editor}</div>
      <DiffGate diff={diff}>
        {(summary, answered) => (
          <>
            <KindCounts summary={summary} chosen={filters.kinds ?? []} />
            {changes.length > 0 && (
              <p className={styles.structure}>
                <LinkTo change={{ tab: 'files' }}>{words.structure.title}</LinkTo>{' '}
                {changes.map(words.structure.change).join(' ')}
              </p>
            )}
            {/* In a compaction, the way that the rows went is all that happened. */}
            {summary.changed === 0 && !request.against && summary.flow.links.length > 0 && (
              <FlowPicture flow={summary.flow} isLinked />
            )}
            <WhatHappened summary={summary} request={answered} />
            {(filters.column ?? filters.rows) && (
              <Banner
                tone="notice"
                action={
                  <Button onClick={() => navigate({ column: undefined, rows: undefined, kinds: undefined })}>
                    {words.grid.showAll}
                  </Button>
                }
              >
                {filters.rows ? words.happened.narrowed : words.grid.columnFilter(filters.column!)}
              </Banner>
            )}
            <div className={styles.last}>
              <PagedChanges request={{ ...answered, ...filters }} counted={summary.columns} />
            </div>
          </>
        )}
      </DiffGate>
    </div>
  );
}

function KindCounts({ summary: { counts }, chosen }: { summary: DiffSummary; chosen: Kind[] }) {
  const words = useMessages().diff;
  const isFound = (kind: Kind) => foundOf(counts[kind]) > 0;
  const sign = (kind: Kind) => (isFound(kind) && typeof counts[kind] === 'number' ? KIND_MARKS[kind].sign : '');
  const isShown = (kind: Kind) =>
    isFound(kind) || chosen.includes(kind) || !['touched', 'undecided', 'aside'].includes(kind);
  const toggle = (kind: Kind) => {
    const kinds = chosen.includes(kind) ? chosen.filter((other) => other !== kind) : [...chosen, kind];
    navigate({ kinds, column: undefined, rows: undefined });
  };
  return (
    <div className={styles.kinds}>
      {[...KINDS, 'aside' as const, 'undecided' as const].filter(isShown).map((kind, i) => (
        <Hint key={kind} text={words.meanings[kind]}>
          <button
            type="button"
            className={styles.count}
            data-tone={KIND_MARKS[kind].tone}
            aria-pressed={chosen.includes(kind)}
            disabled={kind === 'undecided'}
            onClick={() => toggle(kind)}
          >
            <Figure
              tone={isFound(kind) ? KIND_MARKS[kind].tone : 'skipped'}
              value={`${i < 3 ? sign(kind) : ''}${count(counts[kind])}`}
            >
              {words.kinds[kind]}
            </Figure>
          </button>
        </Hint>
      ))}
    </div>
  );
}
