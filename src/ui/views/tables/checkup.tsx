import { useEffect, useRef, useState } from 'react';
import { countOf } from '../../../base/count.ts';
import { type Problem, problemOf } from '../../../base/problem.ts';
import type { Progress } from '../../../base/work.ts';
import type { Checkup, CheckupRequest } from '../../../explorer/warehouse/checkup.ts';
import type { WarehouseRequest } from '../../../explorer/warehouse/listing.ts';
import { concernText } from '../../../messages/concern-text.ts';
import { ask } from '../../../worker/client.ts';
import { Answered, ProblemBanner } from '../../asking/answered.tsx';
import { useBusy } from '../../asking/busy.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { download } from '../../export/export-menu.tsx';
import type { LinkChange } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { Badge, Card, CodeBlock, Meter, Muted } from '../../widgets/blocks.tsx';
import { Button, Segmented, Toggle } from '../../widgets/controls.tsx';
import { SEVERITY_TONES } from '../../widgets/tone.ts';
import { useMessages } from '../../widgets/use-messages.ts';
import { into } from './into.ts';
import styles from './tables.module.css';
import { rememberCheckup, type Visit } from './use-glances.ts';

const SHOWN_AT_ONCE = 100;

/** The worker keeps each table's result, so a run that was cancelled has something to show, and can go on. */
export function useCheckup(place: WarehouseRequest, visit: Visit) {
  // No link may start a read of a whole warehouse, but a sample is small and the app's own.
  const unasked = place.address.table.startsWith('sample:') ? { hasStorage: true, upTo: undefined } : undefined;
  const [ended, setEnded] = useState(visit.checkup ?? unasked);
  const [hasStorage, setHasStorage] = useState(ended?.hasStorage ?? true);
  const [progress, setProgress] = useState<Progress>();
  const [problem, setProblem] = useState<Problem>();
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  useBusy(progress !== undefined);
  const requestFor = (own: NonNullable<Visit['checkup']>): CheckupRequest => ({
    ...place,
    checks: own.hasStorage ? ['metadata', 'files', 'storage'] : ['metadata', 'files'],
    upTo: own.upTo,
  });

  async function run() {
    const { signal } = (running.current = new AbortController());
    let upTo: number | undefined = 0;
    const onProgress = (latest: Progress) => {
      if (latest.unit === 'tables') upTo = latest.done;
      setProgress(latest);
    };
    setProblem(undefined);
    setProgress({ unit: 'tables', done: 0, total: 0 });
    try {
      await ask('checkup', requestFor({ hasStorage, upTo: undefined }), { signal, onProgress });
      upTo = undefined;
    } catch (error) {
      if (!signal.aborted) setProblem(problemOf(error));
    }
    setProgress(undefined);
    setEnded(rememberCheckup(visit, upTo === 0 ? undefined : { hasStorage, upTo }));
  }
  return {
    request: ended && !progress ? requestFor(ended) : undefined,
    progress,
    problem,
    hasStorage,
    setHasStorage,
    run: () => void run(),
    cancel: () => running.current?.abort(),
  };
}

export function CheckupTab({ checkup }: { checkup: ReturnType<typeof useCheckup> }) {
  const { warehouse, common } = useMessages();
  const words = warehouse.checkup;
  const { request, progress, problem } = checkup;
  const asked = useAsk('checkup', request);
  if (progress) {
    return (
      <Card>
        <div className={styles.tools} role="status">
          <span className={styles.meter}>
            <Meter share={progress.done / (progress.total || 1)} />
          </span>
          {progress.total > 0 && common.progress(progress)}
          <Button onClick={checkup.cancel}>{common.cancel}</Button>
        </div>
      </Card>
    );
  }
  return (
    <>
      {problem && <ProblemBanner problem={problem} />}
      <div className={styles.tools}>
        <Muted>{words.about}</Muted>
        <Toggle on={checkup.hasStorage} onChange={checkup.setHasStorage}>
          {words.storage}
        </Toggle>
        {request?.upTo !== undefined && <Button onClick={checkup.run}>{words.resume}</Button>}
      </div>
      {request && (
        <Answered asked={asked}>
          {(result) => (
            <div className={styles.checkup}>
              <Ranking result={result} />
              <Script request={request} />
            </div>
          )}
        </Answered>
      )}
    </>
  );
}

function linkTo(concern: Checkup['concerns'][number]): LinkChange {
  const { address } = concern.table;
  if ('fix' in concern) return into(address, { view: 'health', finding: concern.rule });
  if (concern.rule === 'unusual-commit') return into(address, { view: 'diff', to: concern.snapshot.id });
  return into(address, { view: concern.rule === 'cannot-check' ? 'health' : 'overview' });
}

function Ranking({ result: { concerns, checked, total, search } }: { result: Checkup }) {
  const messages = useMessages();
  const words = messages.warehouse.checkup;
  const [shown, setShown] = useState(SHOWN_AT_ONCE);
  const tables = new Set(concerns.map(({ table }) => table.id)).size;
  return (
    <Card title={words.headline(concerns.length, tables, checked, countOf(total, search !== 'whole'))}>
      <ol className={styles.ranking}>
        {concerns.slice(0, shown).map((concern, i) => {
          const { title, message } = concernText(messages, concern);
          return (
            <li key={i}>
              <LinkTo change={linkTo(concern)}>{concern.table.name.join('.')}</LinkTo> <strong>{title}</strong>{' '}
              <Badge tone={SEVERITY_TONES[concern.severity]}>{messages.findings.severities[concern.severity]}</Badge>
              <p>{message}</p>
            </li>
          );
        })}
      </ol>
      {shown < concerns.length && (
        <Button onClick={() => setShown(shown + SHOWN_AT_ONCE)}>
          {words.more(Math.min(SHOWN_AT_ONCE, concerns.length - shown))}
        </Button>
      )}
    </Card>
  );
}

const ENGINES = [
  { value: 'spark', label: 'Spark' },
  { value: 'trino', label: 'Trino' },
] as const;

function Script({ request }: { request: CheckupRequest }) {
  const { warehouse, language } = useMessages();
  const words = warehouse.checkup;
  const [engine, setEngine] = useState<'spark' | 'trino'>('spark');
  const asked = useAsk('checkupScript', { ...request, engine, language });
  const actions = (
    <div className={styles.tools}>
      <Segmented label={words.engine} options={[...ENGINES]} value={engine} onChange={setEngine} />
      <Button disabled={asked.loading} onClick={() => download(`${engine}.sql`, new Blob([asked.data ?? '']))}>
        {words.save}
      </Button>
    </div>
  );
  return (
    <Card title={words.script} actions={actions} className={styles.script}>
      <Answered asked={{ ...asked, notices: [] }}>
        {(text) => <CodeBlock text={text} label={words.script} wrap />}
      </Answered>
    </Card>
  );
}
