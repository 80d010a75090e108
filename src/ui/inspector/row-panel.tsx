import type { EventInfo, HistoryInfo, RowDetail, RowRequest } from '../../explorer/diff/row.ts';
import { Answered } from '../asking/answered.tsx';
import { useAsk } from '../asking/use-ask.ts';
import { useFields } from '../link/link.ts';
import { LinkTo, PathLink } from '../link/links.tsx';
import { parseRowId } from '../link/row-selection.ts';
import { useTable } from '../link/table-context.ts';
import { ChangeView, KIND_MARKS } from '../pictures/change-view.tsx';
import { Badge, Empty, Fact, Facts, Muted } from '../widgets/blocks.tsx';
import { FileName } from '../widgets/file-name.tsx';
import { Term } from '../widgets/overlays.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { ValueList } from '../widgets/value-list.tsx';
import { PanelHead, PanelTabs } from './panel.tsx';
import styles from './row-panel.module.css';

export function RowPanel({ id }: { id: string }) {
  const { history, common } = useMessages();
  const words = history.row;
  const { state } = useTable();
  const address = parseRowId(id);
  const request = address && { ...state, ...address };
  const detail = useAsk('rowDetail', request);
  if (!request) return <Empty>{words.badSelection}</Empty>;
  return (
    <Answered asked={detail}>
      {(row) => (
        <>
          <PanelHead
            kind={words.kind}
            name={row.rowId ? <code>_row_id {row.rowId.value}</code> : words.position(request.position)}
          >
            <PathLink path={request.path} selection={`file:${request.path}`} />
            <br />
            {words.place(request.position, common.snapshot(row.snapshot))}
          </PanelHead>
          <PanelTabs
            tabs={[
              { key: 'history', label: words.tabs.history, content: <History request={request} /> },
              { key: 'values', label: words.tabs.values, content: <Values request={request} row={row} /> },
              { key: 'id', label: words.tabs.id, content: <IdSource position={request.position} row={row} /> },
            ]}
          />
        </>
      )}
    </Answered>
  );
}

function useEvents(request: RowRequest) {
  return useAsk('rowEvents', { ...request, key: useFields('frame').key });
}

/** Opens the diff of one commit, and keeps the row selected. */
function CommitLink({ snapshot }: { snapshot: HistoryInfo['tip'] }) {
  const { common } = useMessages();
  const { zone, snapshot: viewed } = useTable();
  const sel = useFields('frame').sel?.replace(/^row:(\d+):/, `row:$1@${viewed?.id}:`);
  return (
    <LinkTo change={{ view: 'diff', to: snapshot.id, from: undefined, tab: undefined, sel }} title={snapshot.id}>
      {common.snapshot(snapshot)} · {common.day(snapshot.timestampMs, zone)}
    </LinkTo>
  );
}

function History({ request }: { request: RowRequest }) {
  const { history, common } = useMessages();
  return (
    <Answered asked={useEvents(request)}>
      {({ events, cutAt, tip }) => (
        <>
          {events[0]?.kind !== 'deleted' && <Muted>{history.row.stillLive(common.snapshot(tip))}</Muted>}
          <ol className={styles.events}>
            {events.map((event) => (
              <Event key={event.snapshot.id} event={event} />
            ))}
            {cutAt && <li data-tone="skipped">{history.row.cut(common.snapshot(cutAt))}</li>}
          </ol>
        </>
      )}
    </Answered>
  );
}

function Event({ event }: { event: EventInfo }) {
  const words = useMessages().history.row;
  const { kind, snapshot, from, to, changes, deletedBy, pairing, engine } = event;
  const isCompaction = kind === 'moved' && snapshot.operation === 'replace';
  return (
    <li data-tone={KIND_MARKS[kind].tone}>
      <strong>
        {isCompaction ? words.compacted : words.events[kind === 'aside' ? 'updated' : kind]} ·{' '}
        <CommitLink snapshot={snapshot} /> {event.later && <Badge>{words.later}</Badge>}
      </strong>
      {changes.map(({ column, change }) => (
        <p key={column}>
          {column} <ChangeView change={change} separator="line" />
        </p>
      ))}
      {to && (
        <small>
          {from && (
            <>
              <FileName path={from.path} /> →{' '}
            </>
          )}
          <FileName path={to.path} /> {!from && words.at(to.position)}
        </small>
      )}
      {!to && (
        <small>
          {deletedBy.length > 0 ? words.byDeleteFile : words.byRewrite}{' '}
          {deletedBy.slice(0, 3).map((path) => (
            <PathLink key={path} path={path} />
          ))}
        </small>
      )}
      {pairing.by === 'rows' && snapshot.operation === 'overwrite' && !(from && to) && <small>{words.wholeRows}</small>}
      {engine && <small>{words.writer(engine, event.jobId)}</small>}
    </li>
  );
}

function Values({ request, row }: { request: RowRequest; row: RowDetail }) {
  const { history, diff } = useMessages();
  const words = history.row;
  const { data, stale } = useEvents(request);
  const events = stale ? undefined : data;
  const unblamed = events && (events.keys ? words.notKnown : events.cutAt ? words.beforeHistory : words.notSet);
  const values = row.values.map((value) => {
    const commit = events?.blame[value.id];
    return { ...value, aside: commit ? <CommitLink snapshot={commit} /> : unblamed };
  });
  return (
    <>
      <Muted>{events?.keys ? words.needsKey : words.blame}</Muted>
      {events?.keys?.map((key) => (
        <LinkTo key={key.join()} change={{ key }}>
          {diff.pairing.use(key)}
        </LinkTo>
      ))}
      <ValueList values={values} />
    </>
  );
}

function IdSource({ position, row }: { position: number; row: RowDetail }) {
  const { history, terms } = useMessages();
  const words = history.row;
  const { rowId, lastUpdated, firstRowId = '', snapshot } = row;
  if (!rowId || !lastUpdated) return <p>{words.noLineage}</p>;
  const copies = { view: 'diff', tab: 'copies', from: undefined, to: snapshot.id, where: `_row_id = ${rowId.value}` };
  return (
    <>
      <p>{rowId.stored ? words.idStored(rowId.value) : words.idInherited(rowId.value, firstRowId, position)}</p>
      <p>{(lastUpdated.stored ? words.sequenceStored : words.sequenceInherited)(lastUpdated.value)}</p>
      <Facts>
        <Fact name={<Term term={terms.firstRowId} />}>{firstRowId}</Fact>
        <Fact name={<code>_pos</code>}>{position}</Fact>
        <Fact name={<code>_row_id</code>}>{rowId.value}</Fact>
        <Fact name={<Term term={terms.dataSequenceNumber} />}>{row.dataSequenceNumber}</Fact>
        <Fact name={<code>_last_updated_sequence_number</code>}>{lastUpdated.value}</Fact>
      </Facts>
      <LinkTo change={copies}>{words.findCopies}</LinkTo>
    </>
  );
}
