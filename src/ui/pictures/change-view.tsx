import { Fragment } from 'react';
import type { Cell } from '../../explorer/cell.ts';
import type { CellChange } from '../../explorer/diff/cell-change.ts';
import type { Kind } from '../../iceberg/diff/side.ts';
import { CellParts, CellView, cellText } from '../widgets/cell-view.tsx';
import { Flyout } from '../widgets/overlays.tsx';
import type { Tone } from '../widgets/tone.ts';
import { useMessages } from '../widgets/use-messages.ts';
import styles from './change-view.module.css';

export const KINDS: Kind[] = ['inserted', 'updated', 'deleted', 'touched', 'moved'];

export const KIND_MARKS: Record<Kind, { tone: Tone; sign: string }> = {
  inserted: { tone: 'added', sign: '+' },
  updated: { tone: 'updated', sign: '~' },
  deleted: { tone: 'deleted', sign: '−' },
  touched: { tone: 'skipped', sign: '=' },
  moved: { tone: 'moved', sign: '→' },
  undecided: { tone: 'skipped', sign: '?' },
  aside: { tone: 'skipped', sign: '=' },
};

export function KindLabel({ kind, children }: { kind: Kind; children?: string }) {
  const { tone, sign } = KIND_MARKS[kind];
  const { kinds } = useMessages().diff;
  return (
    <span className={styles.kind} data-tone={tone} title={children && kinds[kind]}>
      {sign}
      {children ?? ` ${kinds[kind]}`}
    </span>
  );
}

/** A change as plain text, for measuring it. */
export function changeText({ differences }: CellChange): string {
  const text = (cell: Cell | undefined) => (cell === undefined ? 'absent' : cellText(cell));
  return differences.map(({ path, before, after }) => `${path.join('.')} ${text(before)} → ${text(after)}`).join('; ');
}

/** Old → new. Inside a nested value, each place that differs is named. */
export function ChangeView({ change: { differences, more }, separator }: { change: CellChange; separator?: 'line' }) {
  const { common, diff } = useMessages();
  const side = (cell: Cell | undefined) => {
    if (cell === undefined) return <i>{diff.grid.absent}</i>;
    return typeof cell === 'object' && cell !== null ? <code>{cell.text}</code> : <CellView cell={cell} />;
  };
  return (
    <span className={styles.change}>
      {differences.map(({ path, before, after }, i) => (
        <Fragment key={i}>
          {i > 0 && (separator ? <br /> : '; ')}
          {path.length > 0 && <code className={styles.path}>.{path.join('.')} </code>}
          <del>{side(before)}</del> → <ins>{side(after)}</ins>
        </Fragment>
      ))}
      {more > 0 && ` ${common.andMore(more)}`}
    </span>
  );
}

/** A changed cell of a grid. A nested one opens into all its changes, and then its whole new value. */
export function ChangedCell({ change, cell }: { change: CellChange; cell: Cell }) {
  const { common } = useMessages();
  if (typeof cell !== 'object' || cell === null) return <ChangeView change={change} />;
  const trigger = (
    <button type="button" className={styles.opener} title={common.expand}>
      <ChangeView change={change} />
    </button>
  );
  return (
    <Flyout trigger={trigger} label={common.expand}>
      <p className={styles.all}>
        <ChangeView change={change} separator="line" />
      </p>
      <CellParts parts={cell.parts} />
    </Flyout>
  );
}
