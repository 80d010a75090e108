import { use, useEffect, useRef, useState } from 'react';
import type { Problem } from '../../../base/problem.ts';
import type { Span } from '../../../base/sql-tokens.ts';
import type { QueryRequest } from '../../../explorer/sql/engine.ts';
import { READY_QUERIES, type ReadyName } from '../../../explorer/sql/ready-queries.ts';
import { Answered, ProblemText } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { usePages } from '../../asking/use-pages.ts';
import type { EditorHandle } from '../../editor/sql-field.tsx';
import { ExportMenu } from '../../export/export-menu.tsx';
import { navigate, useFields } from '../../link/link.ts';
import { TableContext } from '../../link/table-context.ts';
import { trustedQuery } from '../../link/trusted-query.ts';
import { Banner, Card, Empty, Headline } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Menu } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { ResultView } from './result-view.tsx';
import { SchemaList } from './schema-list.tsx';
import styles from './sql.module.css';
import { SqlEditor } from './sql-editor.tsx';
import { history, StoredQueries } from './stored-queries.tsx';
import { usePlace } from './use-place.ts';
import { useSchema } from './use-schema.ts';

interface Run {
  request: QueryRequest;
  /** The editor's whole text, and where in it the query begins. */
  text: string;
  offset: number;
}

/** The link holds the text. What has been run is not in it, so a query that arrives in a link waits for Run. */
export default function SqlView() {
  const { sql: words, common, handoff } = useMessages();
  const place = usePlace();
  const open = use(TableContext);
  const { sql = '' } = useFields('sql');
  const runOf = (text: string, { from, to } = { from: 0, to: text.length }): Run => ({
    request: { ...place, sql: text.slice(from, to), run: Date.now(), anySize: false },
    text,
    offset: from,
  });
  const [last, setLast] = useState(() => (sql && trustedQuery.get() === sql ? runOf(sql) : undefined));
  const [selection, setSelection] = useState<Span>();
  const editor = useRef<EditorHandle>(null);
  const schema = useSchema(place.address, sql);
  const pages = usePages('sqlPage', last?.request);
  const partitions = useAsk('metaColumns', open && { ...open.table, name: 'partitions' });
  const { first } = pages;
  const page = first.stale || first.problem ? undefined : first.data;
  const ran = page && last?.request.sql;
  useEffect(() => {
    if (ran) history.add({ sql: ran });
  }, [ran]);

  const run = () => sql.trim() !== '' && setLast(runOf(sql, selection));
  const start = (text: string) => {
    navigate({ sql: text, chart: undefined, x: undefined, y: undefined, by: undefined });
    setLast(runOf(text));
  };
  const isPartitioned = partitions.data?.columns[0]?.name === 'partition';
  const ready = (open ? (Object.keys(READY_QUERIES) as ReadyName[]) : []).map((name) => ({
    key: name,
    label: words.ready[name],
    onSelect: () => start(READY_QUERIES[name]({ isPartitioned, restoreComment: words.restoreComment })),
  }));
  const isCurrent = last?.text === sql && last.request.at === place.at && last.request.zone === place.zone;
  const span = isCurrent ? spanOf(first.problem) : undefined;
  const actions = (
    <>
      {open && <Menu label={words.readyMade} items={ready} />}
      <StoredQueries sql={sql} onPick={(text) => navigate({ sql: text })} />
      {page && last && <ExportMenu report="sql" request={last.request} />}
      <Button variant="primary" title={words.shortcut} disabled={sql.trim() === ''} onClick={run}>
        {selection ? words.runSelection : words.run}
      </Button>
    </>
  );
  return (
    <div className={styles.view}>
      <SchemaList schema={schema} onInsert={(text) => editor.current?.insert(text)} onQuery={start} />
      <div className={styles.content}>
        <Headline detail={words.about(place.zone)} actions={actions}>
          {page ? common.rows(page.total) : words.invitation}
        </Headline>
        <SqlEditor
          ref={editor}
          value={sql}
          schema={schema}
          mistake={span && { from: span.from + last!.offset, to: span.to + last!.offset }}
          onChange={(text) => navigate({ sql: text }, 'replace')}
          onSelect={setSelection}
          onRun={run}
        />
        {!last ? (
          <Card fill>
            {sql || !open ? (
              <Empty>{sql ? words.waiting : words.hello}</Empty>
            ) : (
              <div className={styles.ready}>
                {ready.map((query) => (
                  <Button key={query.key} onClick={query.onSelect}>
                    {query.label}
                  </Button>
                ))}
              </div>
            )}
          </Card>
        ) : first.problem?.code === 'sql-large' ? (
          <Banner
            tone="notice"
            action={
              <Button onClick={() => setLast({ ...last, request: { ...last.request, anySize: true } })}>
                {handoff.large.anyway}
              </Button>
            }
          >
            <ProblemText problem={first.problem} />
          </Banner>
        ) : first.problem && isMistake(first.problem) ? (
          <Banner tone="error">
            <ProblemText problem={first.problem} />
          </Banner>
        ) : (
          <Answered asked={{ ...first, stale: first.stale || !isCurrent }}>
            {(shown) => <ResultView request={last.request} page={shown} pages={pages} />}
          </Answered>
        )}
      </div>
    </div>
  );
}

/** What is wrong with the query itself, which another try would not mend. */
const isMistake = ({ code }: Problem) => code.startsWith('sql-') && code !== 'sql-unavailable';

const spanOf = (problem: Problem | undefined): Span | undefined =>
  problem?.code === 'sql-not-a-query'
    ? problem
    : problem && isMistake(problem) && 'place' in problem
      ? (problem.place as Span | undefined)
      : undefined;
