import type { OtherTable } from '../../../explorer/diff/against.ts';
import type { SnapshotInfo } from '../../../explorer/table/snapshots.ts';
import type { DiffReportRequest } from '../../../reports/diff.ts';
import { askVisibly } from '../../asking/activity.ts';
import { ExportMenu } from '../../export/export-menu.tsx';
import { OpenInSql } from '../../export/open-in-sql.tsx';
import { useTable } from '../../link/table-context.ts';
import { Headline } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { CompareMenu } from './compare-menu.tsx';
import styles from './diff.module.css';
import { PairingMenu } from './pairing-menu.tsx';
import type { DiffState } from './use-diff.ts';

interface Props {
  diff: DiffState;
  /** What an export holds. */
  request: DiffReportRequest;
  other: OtherTable | undefined;
  isChangelog: boolean;
}

export function DiffHeadline({ diff, request, other, isChangelog }: Props) {
  const { diff: words, common, language } = useMessages();
  const table = useTable();
  const { data: summary, stale } = diff.summary;
  const outline = summary && !stale ? summary : diff.outline.data;
  const named = (name: string, snapshot: SnapshotInfo | undefined) =>
    outline ? words.against.side(name, snapshot ? common.snapshot(snapshot) : common.emptyTable) : name;
  const [from, to] = (
    other
      ? [named(table.info.name.join('.'), outline?.from), named(other.name, outline?.to)]
      : [table.from, table.to].map(({ snapshot, ref }, i) => {
          const expired = i === 0 && !ref ? table.to.snapshot?.parentId : undefined;
          return snapshot ? common.snapshot(snapshot) : expired ? common.expired(expired) : common.emptyTable;
        })
  ) as [string, string];

  const report = isChangelog ? 'changelog' : 'diff';
  const parquet = {
    label: words.exports.parquet,
    extension: 'parquet',
    make: async () => (await askVisibly('exportReport', { report, request, format: 'parquet', language })).result,
  };
  // SQL's changes() is of one table, and counts every difference.
  const isPlain = !other && [request.ignore, request.tolerance, request.rows].every((part) => part === undefined);
  const actions = (
    <>
      <CompareMenu other={other} />
      {outline && !diff.outline.problem && (
        <>
          <PairingMenu outline={outline} />
          {!isChangelog && isPlain && <OpenInSql request={{ command: 'diff', ...request }} />}
          <ExportMenu
            report={report}
            request={request}
            others={[parquet]}
            sql={isChangelog ? undefined : { command: 'diff', ...request }}
          />
        </>
      )}
    </>
  );

  const isWorking = diff.outline.loading || diff.summary.loading;
  const title = summary
    ? words.headline(summary.changed)
    : diff.start && outline
      ? words.cost.headline(outline.cost)
      : isWorking
        ? words.comparing
        : words.range(from, to);
  const detail =
    summary &&
    !stale &&
    [diff.request?.where && words.filtered, words.detail(from, to, summary.filesRead, summary.filesSkipped)]
      .filter(Boolean)
      .join(' · ');
  return (
    <div className={styles.head} data-stale={stale && summary !== undefined}>
      <Headline detail={detail} actions={actions}>
        {title}
      </Headline>
    </div>
  );
}
