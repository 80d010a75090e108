import { useEffect, useMemo, useState } from 'react';
import type { SandboxRun, SandboxSource } from '../../../sandbox/outcome.ts';
import { Notices, ProblemBanner, ProblemText } from '../../asking/answered.tsx';
import { useBusy } from '../../asking/busy.tsx';
import { useEngineState } from '../../asking/offline.ts';
import { useAsk } from '../../asking/use-ask.ts';
import { useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { backFromFork } from '../../link/sandbox-link.ts';
import { useStepKeys } from '../../present/step-keys.ts';
import { Banner, Card, Empty, Headline } from '../../widgets/blocks.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { BeforeAfter } from './before-after.tsx';
import { Consent, useAllowPinned, useMayRun } from './consent.tsx';
import { ExampleList } from './example-list.tsx';
import { ExerciseCard } from './exercise-card.tsx';
import { causeOf } from './failure.ts';
import { LooseFiles } from './loose-files.tsx';
import { stagesOf, tableNamed, tablesAfter } from './moments.ts';
import { ReaderCard, ResultCard } from './row-cards.tsx';
import styles from './sandbox.module.css';
import { ScriptEditor } from './script-editor.tsx';
import { filterOf } from './script-text.ts';
import { StatementLog } from './statement-log.tsx';
import { Story } from './story.tsx';
import { TablePanes, useShownTables } from './table-panes.tsx';
import { Tools } from './tools.tsx';
import { useArrival } from './use-arrival.ts';
import { useFiles } from './use-files.ts';
import { useRehearsal } from './use-rehearsal.ts';
import { isRefused, useRunner } from './use-runner.ts';
import { useScript } from './use-script.ts';
import { useWords, WithWords } from './words.tsx';

/** The link holds the script, and everything in sight follows from running it. */
export default function SandboxView() {
  const { name } = useMessages().shell.sandbox;
  useEffect(() => {
    document.title = `${name} · Bergscope`;
    return () => {
      document.title = 'Bergscope';
    };
  }, [name]);
  return (
    <WithWords>
      <Guarded />
    </WithWords>
  );
}

function Guarded() {
  const script = useScript();
  return useMayRun(script.source) ? <Sandbox script={script} /> : <Consent source={script.source} />;
}

/** The latest run with the source that it is of. While the next is under way, that is not the link's. */
function useRun(source: SandboxSource) {
  const asked = useAsk('sandboxRun', source);
  const [last, setLast] = useState<{ source: SandboxSource; run: SandboxRun }>();
  const current = asked.stale ? undefined : asked.data;
  if (current && current !== last?.run) setLast({ source, run: current });
  return { ...asked, last: asked.problem ? undefined : last, current };
}

function Sandbox({ script }: { script: ReturnType<typeof useScript> }) {
  const words = useWords();
  const fields = useFields('sandbox');
  const { present } = useFields('frame');
  const { source, draft, exercise } = script;
  const { last, current, problem, notices } = useRun(source);
  useAllowPinned(current);
  useRehearsal(last !== undefined);
  const runner = useRunner(script, current);
  useBusy(useArrival(runner.runAll));
  const takeFiles = useFiles(source.script, runner);
  const offline = useEngineState(last && 'save');

  const run = last?.run;
  const statements = run?.statements ?? [];
  const after = Number(fields.after);
  const chosen = Number.isInteger(after) && after >= 1 ? Math.min(after, statements.length) : statements.length;
  const statement = statements[chosen - 1];
  const change = statement?.change;
  const stage = stagesOf(change).find((each) => each === fields.stage);
  const tables = useMemo(() => (run ? tablesAfter(run, chosen) : []), [run, chosen]);
  const filtered = useMemo(() => statement && filterOf(statement.text)?.table, [statement]);
  const shown = useShownTables(tables, change ? undefined : tableNamed(tables, filtered));
  // Before the first statement there is only a fork, so without `since` no other table is compared.
  const since = Math.max(0, Number(fields.since) || 0);
  const compared = shown.length === 1 && (shown[0]!.number ?? 0) > since ? shown[0] : undefined;
  const baseline = run && compared && tablesAfter(run, since).find(({ name }) => name === compared.name);
  const failed = statements.findIndex(isRefused);
  const step = (by: 1 | -1) => (by > 0 ? void runner.runNext() : runner.undo());
  useStepKeys(present && !stage ? step : undefined, true);

  // A query's rows come first. What a CALL returns repeats the sentence, and so comes last.
  const result = statement?.result && <ResultCard key={chosen} result={statement.result} />;
  const isEmpty = source.script === '' && !source.fork;
  const headline = statement ? words.story.headline(statement) : run?.fork ? words.forked(run.fork.name) : words.title;
  const detail = source.fork ? (
    <>
      {words.forkAbout} <LinkTo change={backFromFork(fields.origin, source.fork.address)}>{words.original}</LinkTo>
    </>
  ) : statement ? (
    words.position(chosen, statements.length)
  ) : (
    words.about
  );
  return (
    <>
      <div aria-live="polite">
        <Headline detail={detail} actions={<Tools source={source} onFiles={takeFiles} />}>
          {headline}
        </Headline>
      </div>
      {script.isDamaged && <Banner tone="error">{words.damaged}</Banner>}
      {script.unknown !== undefined && <Banner tone="notice">{words.unknown(script.unknown)}</Banner>}
      {failed >= 0 && failed !== chosen - 1 && (
        <Banner tone="error">
          {words.failedAt(failed + 1)}
          <ProblemText problem={causeOf(statements[failed]!.problem!, statements[failed]!.line)} />
        </Banner>
      )}
      <div className={styles.view}>
        <div className={styles.script}>
          {exercise && <ExerciseCard key={exercise} name={exercise} run={current} />}
          <StatementLog script={last?.source.script ?? ''} statements={statements} chosen={chosen} />
          {change && stage ? (
            <ReaderCard change={change} stage={stage} />
          ) : (
            <ScriptEditor
              script={script}
              runner={runner}
              shown={shown}
              names={tables.map(({ name }) => name)}
              canUndo={statements.length > 0}
            />
          )}
          {offline !== 'absent' && offline !== 'unavailable' && last && (
            <p className={styles.aside} data-offline={offline}>
              {words.offline[offline]}
            </p>
          )}
        </div>
        <div className={styles.outcome}>
          {problem ? <ProblemBanner problem={problem} /> : <Notices notices={notices} />}
          {statement && (
            <Story statement={statement} tables={tables} stage={stage} isForked={change?.table === run?.fork?.name} />
          )}
          {baseline && !stage && <BeforeAfter before={baseline.moment.address} after={compared.moment.address} />}
          {!change && result}
          {change && !stage && <LooseFiles change={change} />}
          {shown.length > 0 ? (
            <TablePanes tables={tables} shown={shown} chosen={chosen} stage={stage} />
          ) : isEmpty && draft === '' ? (
            <ExampleList />
          ) : (
            !problem && (
              <Card fill>
                <Empty>{run ? words.noTable : words.starting}</Empty>
              </Card>
            )
          )}
          {change && !stage && result}
        </div>
      </div>
    </>
  );
}
