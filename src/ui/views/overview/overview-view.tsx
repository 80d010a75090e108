import { useState } from 'react';
import type { FieldInfo } from '../../../explorer/table/overview.ts';
import { Answered, ProblemBanner } from '../../asking/answered.tsx';
import { type Asked, useAsk } from '../../asking/use-ask.ts';
import { navigate, useFields } from '../../link/link.ts';
import { useTable } from '../../link/table-context.ts';
import { CommitNotes } from '../../pictures/commit-notes.tsx';
import { ReviewLinks } from '../../pictures/review-links.tsx';
import { useColumnsRequest, useUnusual } from '../../pictures/use-profile.ts';
import { isMistake, PredicateEditor } from '../../predicate/predicate-editor.tsx';
import { Headline, Muted } from '../../widgets/blocks.tsx';
import { Tabs } from '../../widgets/tabs.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { ColumnsCard } from './columns-card.tsx';
import { Details } from './details.tsx';
import styles from './overview.module.css';

type Unusual = NonNullable<ReturnType<typeof useUnusual>['data']>;

const COMMITS_SHOWN = 3;

export default function OverviewView() {
  const { common, overview: words, profile, diff } = useMessages();
  const { info, state, snapshot, zone } = useTable();
  const { part } = useFields('overview');
  const asked = useAsk('overview', state);
  const totals = useAsk('totals', state);
  const commits = useUnusual();
  const counted = totals.problem ? undefined : totals.data;
  const { usualGapMs } = commits.data ?? {};
  return (
    <Answered headed asked={{ ...asked, stale: asked.stale || (totals.stale && !totals.problem) }}>
      {(overview) => {
        const columns = overview.fields.filter(({ depth }) => depth === 0).length;
        const detail = words.detail(columns, info.snapshots.length, common.fullDay(overview.lastUpdatedMs, zone));
        const tabs = [
          {
            key: 'columns',
            label: profile.tabs.columns,
            content: !totals.problem && <Columns fields={overview.fields} commits={commits} />,
          },
          { key: 'details', label: profile.tabs.details, content: <Details overview={overview} totals={counted} /> },
        ];
        return (
          <>
            <Headline detail={usualGapMs ? `${detail} · ${profile.usually(usualGapMs)}` : detail}>
              {!snapshot
                ? words.empty
                : counted
                  ? words.headline(counted.dataFiles, counted.storedRows)
                  : info.name.at(-1)}
            </Headline>
            {info.pending.length > 0 && (
              <p className={styles.pending}>
                <Muted>{diff.review.pending}</Muted>
                <ReviewLinks />
              </p>
            )}
            {totals.problem && <ProblemBanner problem={totals.problem} />}
            <Tabs
              fill={!part}
              tabs={tabs}
              value={part}
              onChange={(key) => navigate({ part: key === 'details' ? key : undefined })}
            />
          </>
        );
      }}
    </Answered>
  );
}

function Columns({ fields, commits }: { fields: FieldInfo[]; commits: Asked<Unusual> }) {
  const list = useAsk('columnList', useColumnsRequest().request);
  return (
    <>
      {commits.problem ? (
        <ProblemBanner problem={commits.problem} />
      ) : (
        commits.data && <UnusualList {...commits.data} />
      )}
      <PredicateEditor problem={list.problem} />
      <Answered asked={list} problemShown={isMistake(list.problem)}>
        {(data) => (
          <ColumnsCard fields={fields} list={data} unusual={commits.data?.unusual ?? []} isStale={list.stale} />
        )}
      </Answered>
    </>
  );
}

function UnusualList({ unusual, read, total }: Unusual) {
  const { profile: words, common } = useMessages();
  const [isOpen, setOpen] = useState(false);
  const partly = read < total && <Muted>{words.shallow(read)}</Muted>;
  if (unusual.length === 0) return partly;
  const shown = unusual.slice(0, isOpen || unusual.length === COMMITS_SHOWN + 1 ? 200 : COMMITS_SHOWN);
  return (
    <section className={styles.unusual} aria-label={words.unusual} data-tone="updated">
      {shown.map((commit) => (
        <CommitNotes key={commit.snapshot.id} {...commit} />
      ))}
      {!isOpen && shown.length < unusual.length && (
        <button type="button" onClick={() => setOpen(true)}>
          {common.andMore(unusual.length - shown.length)}
        </button>
      )}
      {partly}
    </section>
  );
}
