import { useState } from 'react';
import type { Prune } from '../../../explorer/prune/summary.ts';
import { askVisibly } from '../../asking/activity.ts';
import { Answered, ProblemBanner } from '../../asking/answered.tsx';
import { Later } from '../../asking/later.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { ExportMenu } from '../../export/export-menu.tsx';
import { OpenInSql } from '../../export/open-in-sql.tsx';
import { useFields } from '../../link/link.ts';
import { useTable } from '../../link/table-context.ts';
import { isMistake, PredicateEditor } from '../../predicate/predicate-editor.tsx';
import { Fact, Facts, Headline } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Flyout } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { DiagnosisList } from './diagnosis-list.tsx';
import { Funnel } from './funnel.tsx';
import { LayoutDialog } from './layout-dialog.tsx';
import { Picture } from './picture.tsx';
import { QueryScans } from './query-scans.tsx';

export default function PruneView() {
  const { prune: words } = useMessages();
  const { state } = useTable();
  const { where = '' } = useFields('frame');
  const asked = useAsk('prune', { ...state, where });
  const diagnosed = useAsk('pruneDiagnoses', asked.data?.request);
  // The rows are counted for one answer only, since each count has its cost.
  const [counted, setCounted] = useState<Prune>();
  const current = diagnosed.data?.where === where ? diagnosed.data : undefined;
  // It stays so while the next keystroke is being answered.
  const [isQuery, setQuery] = useState(false);
  const isNowQuery = asked.problem?.code === 'predicate' && asked.problem.mistake.kind === 'not-single-table';
  if (!asked.loading && isNowQuery !== isQuery) setQuery(isNowQuery);
  return (
    <>
      <PredicateEditor problem={isQuery ? undefined : asked.problem} unprunable={current?.unprunable}>
        <>{asked.data && !isQuery && <Readings prune={asked.data} />}</>
      </PredicateEditor>
      {isQuery ? (
        <QueryScans sql={where} />
      ) : (
        <Answered headed asked={asked} problemShown={isMistake(asked.problem)}>
          {(prune) => {
            const failure = prune.manifests.find(({ problem }) => problem)?.problem;
            return (
              <>
                <PruneHeadline prune={prune} />
                {failure && (
                  <ProblemBanner problem={failure}>{words.partial(prune.funnel.manifests.failed)}</ProblemBanner>
                )}
                <Funnel prune={prune} isCounted={counted === prune} onCount={() => setCounted(prune)} />
                <DiagnosisList
                  prune={prune}
                  diagnoses={diagnosed.data?.diagnoses ?? []}
                  isCurrent={current !== undefined}
                />
                <Later>
                  <Picture prune={prune} isCounted={counted === prune} />
                </Later>
              </>
            );
          }}
        </Answered>
      )}
    </>
  );
}

function PruneHeadline({ prune }: { prune: Prune }) {
  const { prune: words, language } = useMessages();
  const [isTrying, setTrying] = useState(false);
  const { funnel, totalFiles, totalBytes, request } = prune;
  const { kept, deletes } = funnel;
  const explained = {
    label: words.exportExplained,
    extension: 'jsonl',
    make: async () =>
      (
        await askVisibly('exportReport', {
          report: 'plan',
          request: { ...request, explain: true },
          format: 'jsonl',
          language,
        })
      ).result,
  };
  const actions = (
    <>
      <Button disabled={totalFiles === 0} onClick={() => setTrying(true)}>
        {words.layout.open}
      </Button>
      <OpenInSql request={{ command: 'rows', ...request }} />
      <ExportMenu report="plan" request={request} others={[explained]} sql={{ command: 'rows', ...request }} />
      {isTrying && <LayoutDialog prune={prune} onClose={() => setTrying(false)} />}
    </>
  );
  const detail = [
    words.bytesRead(kept.bytes + deletes.bytes, totalBytes),
    deletes.files > 0 && words.withDeletes(deletes),
  ];
  return (
    <Headline detail={detail.filter(Boolean).join(' · ')} actions={actions}>
      {words.headline(kept.files, totalFiles)}
    </Headline>
  );
}

/** What the predicate was taken to mean, and what it becomes on each spec's partitions. */
function Readings({ prune: { readings, departures, projections, hasFilter } }: { prune: Prune }) {
  const { prune: words, diagnoses } = useMessages();
  const [newest] = projections;
  const projected = (sql: string | undefined) => (sql === undefined ? words.noProjection : <code>{sql}</code>);
  return (
    <>
      {readings.map(({ written, sql }) => (
        <span key={written} title={written}>
          {words.readAs} <code>{sql}</code>
        </span>
      ))}
      {departures.map(({ written, departure }) => (
        <span key={departure} title={written}>
          {diagnoses.departures[departure]}
        </span>
      ))}
      {newest && newest.sql === undefined && <span>{words.partitionedBy(newest.partitioning)}</span>}
      {newest?.sql !== undefined && (
        <span>
          {words.onPartitions} {projected(newest.sql)}
        </span>
      )}
      {hasFilter && projections.length > 1 && (
        <Flyout
          label={words.onPartitions}
          trigger={<button type="button">{words.moreSpecs(projections.length)}</button>}
        >
          <Facts title={words.onPartitions}>
            {projections.map(({ partitioning, sql }) => (
              <Fact key={partitioning} name={words.bySpec(partitioning)}>
                {projected(sql)}
              </Fact>
            ))}
          </Facts>
        </Flyout>
      )}
    </>
  );
}
