import type { CopyInfo } from '../../../explorer/diff/search.ts';
import type { SnapshotInfo } from '../../../explorer/table/snapshots.ts';
import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { useFields } from '../../link/link.ts';
import { LinkTo, PathLink } from '../../link/links.tsx';
import { rowSelection } from '../../link/row-selection.ts';
import { useTable } from '../../link/table-context.ts';
import { OperationMark } from '../../pictures/operation-mark.tsx';
import { isMistake, PredicateEditor } from '../../predicate/predicate-editor.tsx';
import { Badge, Card, Empty, Muted } from '../../widgets/blocks.tsx';
import { CellView } from '../../widgets/cell-view.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './diff.module.css';

/** Both searches ask about the link's predicate, at the later side. */
function useSearch() {
  const { common } = useMessages();
  const { state, snapshot } = useTable();
  const { where = '' } = useFields('frame');
  return { request: { ...state, where }, at: snapshot ? common.snapshot(snapshot) : common.emptyTable };
}

export function CommitLink({ snapshot, keepsWhere = true }: { snapshot: SnapshotInfo; keepsWhere?: boolean }) {
  const { common } = useMessages();
  const { zone } = useTable();
  return (
    <LinkTo
      className={styles.inline}
      change={{ to: snapshot.id, from: undefined, tab: undefined, ...(!keepsWhere && { where: undefined }) }}
      title={snapshot.id}
    >
      <OperationMark operation={snapshot.operation} />
      {common.snapshot(snapshot)} · {common.fullDay(snapshot.timestampMs, zone)}
    </LinkTo>
  );
}

export function BisectTab() {
  const { history, common, diff } = useMessages();
  const words = history.bisect;
  const { request, at } = useSearch();
  const asked = useAsk('bisectRows', request);
  return (
    <>
      <PredicateEditor problem={asked.problem} />
      <Answered asked={asked} problemShown={isMistake(asked.problem)}>
        {(found) => {
          if (!found) return <Muted>{words.prompt}</Muted>;
          const { stretches, stretchCount, searched, cutAt, readable } = found;
          const first = stretches[0]?.first;
          const finding = first?.id === cutAt?.id ? words.foundAtCut : words.found;
          return (
            <Card>
              <h2 className={styles.finding}>{first ? finding(common.snapshot(first)) : words.never}</h2>
              <Muted>
                {words.searched(searched, at)} {cutAt && words.cut}
              </Muted>
              {stretches.map(({ first: start, endedBy, example }) => (
                <div key={start.id} className={styles.stretch}>
                  <span className={styles.inline}>
                    {words.appears} <CommitLink snapshot={start} keepsWhere={readable.includes(start.id)} />
                  </span>
                  <span className={styles.inline}>
                    {endedBy ? words.vanishes : words.stays(at)}{' '}
                    {endedBy && <CommitLink snapshot={endedBy} keepsWhere={readable.includes(endedBy.id)} />}
                  </span>
                  <LinkTo change={{ sel: rowSelection(example) }}>{words.showRow}</LinkTo>
                  {start.parentId && start.id !== cutAt?.id && (
                    <LinkTo change={{ tab: 'rollback', from: start.parentId, target: start.parentId }}>
                      {diff.rollback.undo}
                    </LinkTo>
                  )}
                </div>
              ))}
              {stretchCount > stretches.length && <Muted>{common.andMore(stretchCount - stretches.length)}</Muted>}
            </Card>
          );
        }}
      </Answered>
    </>
  );
}

export function CopiesTab() {
  const words = useMessages().history.copies;
  const { request, at } = useSearch();
  const asked = useAsk('rowCopies', request);
  return (
    <>
      <PredicateEditor problem={asked.problem} />
      <Answered asked={asked} problemShown={isMistake(asked.problem)}>
        {(found) => {
          if (!found) return <Empty>{words.prompt}</Empty>;
          const { copies, more } = found;
          const live = copies.filter((copy) => copy.live).length;
          return (
            <>
              <h2 className={styles.finding}>
                {copies.length > 0 ? words.found(copies.length, live, at) : words.none(at)}
              </h2>
              {more && <Muted>{words.more}</Muted>}
              {live === 0 && !more && <LinkTo change={{ tab: 'bisect' }}>{words.tryBisect}</LinkTo>}
              {copies.map((copy, i) => (
                <Copy key={i} copy={copy} />
              ))}
            </>
          );
        }}
      </Answered>
    </>
  );
}

function Copy({ copy }: { copy: CopyInfo }) {
  const words = useMessages().history.copies;
  const { address, live, rowId, sequenceNumber, values, deletes, missing, unrelated } = copy;
  return (
    <Card>
      <div className={styles.inline}>
        <Badge tone={live ? 'added' : 'deleted'}>{live ? words.live : words.deleted}</Badge>
        <PathLink path={address.path} selection={`file:${address.path}`} />
        <Muted>{words.place(address.position, sequenceNumber)}</Muted>
        {live && <LinkTo change={{ sel: rowSelection(address) }}>{words.history}</LinkTo>}
      </div>
      <p className={styles.cells}>
        {[...(rowId ? [['_row_id', rowId] as const] : []), ...values].map(([name, cell]) => (
          <span key={name}>
            <Muted>{name}</Muted> <CellView cell={cell} />
          </span>
        ))}
      </p>
      {deletes.map((file) => (
        <p key={file.key} className={styles.reach} data-tone={file.reach === 'removes' ? 'deleted' : 'skipped'}>
          <PathLink path={file.path} selection={`file:${file.key}`} /> {words.reach(file, sequenceNumber)}
        </p>
      ))}
      {missing > 0 && <Muted>{words.missing(missing)}</Muted>}
      {unrelated > 0 && <Muted>{words.unrelated(unrelated)}</Muted>}
      {deletes.length + unrelated === 0 && <Muted>{words.noDeletes}</Muted>}
    </Card>
  );
}
