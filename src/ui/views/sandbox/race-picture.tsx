import type { Change, Race } from '../../../sandbox/outcome.ts';
import { useAsk } from '../../asking/use-ask.ts';
import type { Tone } from '../../widgets/tone.ts';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './sandbox.module.css';
import { useWords } from './words.tsx';

/** Two writers, in the order that things happened to them. */
export function RacePicture({ change, race }: { change: Change; race: Race }) {
  const { common } = useMessages();
  const { race: words } = useWords();
  const address = (change.after ?? change.before)?.address;
  const opened = useAsk('open', address && { address }).data;
  const nameOf = (id: string | undefined) => {
    if (id === undefined) return common.emptyTable;
    const snapshot = opened?.kind === 'table' ? opened.snapshots.find((each) => each.id === id) : undefined;
    return common.snapshot(snapshot ?? { id, sequenceNumber: 0 });
  };
  const hasWon = race.outcome === 'retried';
  const events: [writer: string, tone: Tone, text: string][] = [
    [words.both, 'read', words.start(nameOf(race.startSnapshotId))],
    [
      words.first,
      'added',
      words.commit(race.winnerSnapshotId === race.startSnapshotId ? undefined : nameOf(race.winnerSnapshotId)),
    ],
    [words.second, 'skipped', words.late],
    [
      words.second,
      hasWon ? 'added' : 'error',
      hasWon ? words.retry(change.operation && nameOf(change.after?.snapshotId)) : words.conflict,
    ],
  ];
  return (
    <ol className={styles.race} aria-label={words.label}>
      {events.map(([writer, tone, text], i) => (
        <li key={i} data-tone={tone}>
          <strong>{writer}</strong> {text}
        </li>
      ))}
    </ol>
  );
}
