import type { OtherTable } from '../../../explorer/diff/against.ts';
import { Notices, ProblemBanner } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { navigate, useFields } from '../../link/link.ts';
import { useTable } from '../../link/table-context.ts';
import { PredicateEditor } from '../../predicate/predicate-editor.tsx';
import { Headline } from '../../widgets/blocks.tsx';
import { Tabs } from '../../widgets/tabs.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { ChangesTab } from './changes-tab.tsx';
import { CommitsTab } from './commits-tab.tsx';
import { CompareMenu } from './compare-menu.tsx';
import styles from './diff.module.css';
import { DiffHeadline } from './diff-headline.tsx';
import { FilesTab } from './files-tab.tsx';
import { LineageTab, RestoreTab, tabOf, useShowsRollback } from './grouped-tabs.tsx';
import { ReviewPage } from './review-page.tsx';
import { useDiff, useDiffRequest } from './use-diff.ts';
import { useCommitRows, useListFilters, useRollback } from './use-listed.ts';

export default function DiffView() {
  const words = useMessages().diff;
  const { table } = useTable();
  const { review, against, againstCatalog: catalog, againstWarehouse: warehouse } = useFields('diff');
  const other = useAsk(
    'otherTable',
    against && !review ? { ...table, typed: { table: against, catalog, warehouse } } : undefined,
  );
  if (review) return <ReviewPage branch={review} />;
  if (against && (!other.data || other.stale)) {
    return (
      <>
        <Headline actions={<CompareMenu other={undefined} />}>
          {other.problem ? words.against.label : words.comparing}
        </Headline>
        {other.problem && <ProblemBanner problem={other.problem} />}
      </>
    );
  }
  return (
    <>
      <Notices notices={other.notices} />
      <Comparison key={against} other={other.data} />
    </>
  );
}

function Comparison({ other }: { other: OtherTable | undefined }) {
  const words = useMessages().diff;
  const { where } = useFields('frame');
  const { tab, commit } = useFields('diff');
  const request = useDiffRequest(other?.address);
  const diff = useDiff(request, where);
  const props = { diff, request, editor: <PredicateEditor problem={diff.summary.problem} /> };
  const contents = {
    changes: <ChangesTab {...props} />,
    files: <FilesTab {...props} />,
    // Two tables have no history in common.
    ...(!other && {
      commits: <CommitsTab {...props} />,
      restore: <RestoreTab request={request} />,
      lineage: <LineageTab {...props} />,
    }),
  };
  const open = Object.keys(contents).find((key) => key === tabOf(tab)) ?? 'changes';
  // An export holds the rows that the open tab lists.
  const [filters, rowsOf, rollback] = [useListFilters(), useCommitRows(request), useRollback(request)];
  const showsRollback = useShowsRollback();
  const own =
    open === 'commits' && commit ? rowsOf(commit) : open === 'restore' && showsRollback ? rollback.rows : undefined;
  const listed = own ?? { ...request, where, ...(open === 'changes' && filters) };
  const tabs = Object.entries(contents).map(([key, content]) => ({
    key,
    content,
    label: words.tabs[key as keyof typeof contents],
    about: words.tabsAbout[key as keyof typeof contents],
  }));
  return (
    <>
      <DiffHeadline diff={diff} request={listed} other={other} isChangelog={open === 'commits' && !commit} />
      <div className={styles.tabs}>
        <Tabs
          fill
          tabs={tabs}
          value={open}
          onChange={(key) => navigate({ tab: key === 'changes' ? undefined : key })}
        />
      </div>
    </>
  );
}
