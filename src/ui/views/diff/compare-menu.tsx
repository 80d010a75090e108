import { useId, useState } from 'react';
import { publicLocation } from '../../../base/secrets.ts';
import type { OtherTable } from '../../../explorer/diff/against.ts';
import { useAsk } from '../../asking/use-ask.ts';
import { type LinkChange, navigate, useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { useTable } from '../../link/table-context.ts';
import { ReviewLinks } from '../../pictures/review-links.tsx';
import { Label, Muted } from '../../widgets/blocks.tsx';
import { Button, TextInput } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { Flyout } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './diff.module.css';

/** These were chosen for the comparison that is being left. */
const AFRESH: LinkChange = {
  from: undefined,
  to: undefined,
  key: undefined,
  tab: undefined,
  column: undefined,
  rows: undefined,
  sel: undefined,
  againstCatalog: undefined,
  againstWarehouse: undefined,
};

/** Offers what else the table can be compared with: another table, or for a review one of its branches. */
export function CompareMenu({ other }: { other: OtherTable | undefined }) {
  const {
    diff: { against: words, review },
    common,
  } = useMessages();
  const { table, info } = useTable();
  const { against } = useFields('diff');
  const { to } = useFields('frame');
  const [isOpen, setOpen] = useState(false);
  const [typed, setTyped] = useState(against ?? '');
  const beside = useAsk('tablesBeside', isOpen ? table : undefined);
  const listId = useId();
  const trigger = (
    <Button>
      {words.button}
      <Icon name="down" size={12} />
    </Button>
  );
  const refs = other && [
    ...other.refs.map(({ name }) => [name, name]),
    ...other.snapshots.map((snapshot) => [snapshot.id, common.snapshot(snapshot)]),
  ];
  return (
    <Flyout trigger={trigger} label={words.button} align="end" open={isOpen} onOpenChange={setOpen}>
      <div className={styles.against}>
        <Label>{words.label}</Label>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            setOpen(false);
            navigate({ ...AFRESH, against: publicLocation(typed.trim()) });
          }}
        >
          <TextInput
            aria-label={words.label}
            list={listId}
            placeholder={beside.data?.[0]}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
          />
          <datalist id={listId}>
            {beside.data?.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </datalist>
          <Button type="submit" variant="primary" disabled={!typed.trim()}>
            {words.use}
          </Button>
        </form>
        <Muted>{words.about}</Muted>
        {refs && (
          <label className={styles.inline}>
            {words.at}
            <select value={to ?? ''} onChange={(event) => navigate({ to: event.target.value })}>
              {[['', words.current], ...refs, ...(to && !refs.some(([ref]) => ref === to) ? [[to, to]] : [])].map(
                ([ref, label]) => (
                  <option key={ref} value={ref}>
                    {label}
                  </option>
                ),
              )}
            </select>
          </label>
        )}
        {against && <LinkTo change={{ ...AFRESH, against: undefined, ignore: undefined }}>{words.leave}</LinkTo>}
        {info.pending.length > 0 && <Label>{review.menu}</Label>}
        <ReviewLinks />
      </div>
    </Flyout>
  );
}
