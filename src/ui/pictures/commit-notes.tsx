import { Fragment } from 'react';
import type { UnusualCommit } from '../../explorer/profile/commits.ts';
import { LinkTo } from '../link/links.tsx';
import { useTable } from '../link/table-context.ts';
import { useMessages } from '../widgets/use-messages.ts';

/** One commit's oddities in sentences, and the way to its rows: the odd ones where they can be told, or else all. */
export function CommitNotes({ snapshot, notes }: UnusualCommit) {
  const { common, diff, profile: words } = useMessages();
  const { zone } = useTable();
  const toDiff = {
    view: 'diff',
    to: snapshot.id,
    from: undefined,
    tab: undefined,
    review: undefined,
    against: undefined,
  };
  const unfiltered = { ...toDiff, kinds: undefined, rows: undefined, column: undefined };
  return (
    <p data-unusual={snapshot.sequenceNumber}>
      <strong>
        {common.day(snapshot.timestampMs, zone)} · {common.snapshot(snapshot)}
      </strong>{' '}
      {notes.map((note, i) => (
        <Fragment key={i}>
          {words.note(note)}{' '}
          {note.where && (
            <>
              <LinkTo change={{ ...unfiltered, where: note.where, sel: undefined }}>{diff.happened.show}</LinkTo>{' '}
            </>
          )}
        </Fragment>
      ))}
      {!notes.at(-1)?.where && <LinkTo change={{ ...unfiltered, where: undefined }}>{words.seeChanges}</LinkTo>}
    </p>
  );
}
