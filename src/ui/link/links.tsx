import type { ComponentProps, MouseEvent } from 'react';
import type { SnapshotInfo } from '../../explorer/table/snapshots.ts';
import { CopyButton } from '../widgets/controls.tsx';
import { FileName } from '../widgets/file-name.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import { changedLink, type LinkChange, navigate, useLink } from './link.ts';
import { useTable } from './table-context.ts';

/** A link to the present question with some of its fields changed. */
export function LinkTo({ change, children, ...props }: { change: LinkChange } & ComponentProps<'a'>) {
  // Navigating at once, rather than on the later hashchange, marks the view busy before the click returns.
  const follow = (event: MouseEvent) => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    navigate(change);
  };
  return (
    <a {...props} href={changedLink(useLink(), change)} onClick={follow}>
      {children}
    </a>
  );
}

/** The change that moves the view to a snapshot; a view of a range then shows that one commit. */
export function useGoToSnapshot(): (ref: string | undefined) => LinkChange {
  const { ranged, isAgainst } = useTable();
  return (ref) => (isAgainst ? { from: ref } : ranged ? { to: ref, from: undefined, review: undefined } : { at: ref });
}

/** `seq 7 · Dec 21`. With only an id, the snapshot has expired. */
export function SnapshotLink({ snapshot, id }: { snapshot: SnapshotInfo | undefined; id?: string | undefined }) {
  const { common } = useMessages();
  const { zone } = useTable();
  const goTo = useGoToSnapshot();
  if (!snapshot) return <span title={id}>{id === undefined ? common.unknown : common.expired(id)}</span>;
  return (
    <LinkTo change={{ ...goTo(snapshot.id), sel: 'snapshot' }} title={snapshot.id}>
      {common.snapshot(snapshot)} · {common.day(snapshot.timestampMs, zone)}
    </LinkTo>
  );
}

/** A short name that selects its file and copies whole. Without `selection` it only copies. */
export function PathLink({ path, selection }: { path: string; selection?: string }) {
  const { common, inspector } = useMessages();
  const name = <FileName path={path} />;
  return (
    <span style={{ display: 'inline-flex', alignItems: 'center', gap: 3 }}>
      {selection ? <LinkTo change={{ sel: selection }}>{name}</LinkTo> : name}
      <CopyButton text={path} label={common.copyWhole(inspector.path)} />
    </span>
  );
}
