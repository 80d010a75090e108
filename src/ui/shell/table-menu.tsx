import { useState } from 'react';
import { askAgain } from '../asking/use-ask.ts';
import { editConnection } from '../connect/connections.ts';
import { lastWarehouse } from '../link/last-warehouse.ts';
import { leavingFor, navigate, useFields } from '../link/link.ts';
import { LinkTo, useGoToSnapshot } from '../link/links.tsx';
import { useTable } from '../link/table-context.ts';
import { useUnpin } from '../link/use-unpin.ts';
import { LocationForm } from '../opening/location-form.tsx';
import { useFork } from '../opening/try-it.tsx';
import { Badge, Label } from '../widgets/blocks.tsx';
import { Button, CopyButton } from '../widgets/controls.tsx';
import { Icon } from '../widgets/icon.tsx';
import { Flyout } from '../widgets/overlays.tsx';
import { useMessages } from '../widgets/use-messages.ts';
import styles from './table-menu.module.css';

const FILES_OFFERED = 2000;

/** The table's name, which opens to say where it was read from and lets the user change that. */
export function TableMenu() {
  const { opening, shell } = useMessages();
  const { menu } = opening;
  const fork = useFork();
  const { name, relocatedTo } = useTable().info;
  const fields = useFields('frame');
  const { catalog, warehouse, table = '' } = fields;
  const listed = lastWarehouse.useValue();
  const folder = listed && table.startsWith(listed.replace(/\/*$/, '/')) ? listed : undefined;
  const [open, setOpen] = useState(false);
  const trigger = (
    <Button className={styles.trigger} title={menu.label}>
      {name.length > 1 && <span className={styles.namespace}>{name.slice(0, -1).join(' › ')} ›</span>}
      <strong>{name.at(-1)}</strong>
      {relocatedTo && <Badge>{menu.isCopy}</Badge>}
      <Icon name="down" size={12} />
    </Button>
  );
  const edit = () => {
    setOpen(false);
    editConnection(fields);
  };
  return (
    <Flyout trigger={trigger} label={menu.label} open={open} onOpenChange={setOpen}>
      <div className={styles.menu}>
        <MetadataChoice />
        {!/^(sample|sandbox):/.test(table) && <Whereabouts />}
        <div className={styles.footer}>
          <LinkTo change={leavingFor({ view: '' })}>{menu.openAnother}</LinkTo>
          {(catalog ?? folder) && (
            <LinkTo change={leavingFor({ view: '', table: folder, catalog, warehouse })}>{menu.browse}</LinkTo>
          )}
          <Button onClick={() => fork()}>
            <Icon name="flask" />
            {shell.sandbox.fork}
          </Button>
          {(catalog ?? (!fields.sandbox && table.includes('://'))) && (
            <Button onClick={edit}>{opening.connection}</Button>
          )}
        </div>
      </div>
    </Flyout>
  );
}

function MetadataChoice() {
  const { opening, common } = useMessages();
  const { menu } = opening;
  const { info, snapshot } = useTable();
  const { pinned, pointer, otherMetadata, metadataLocation } = info;
  const goTo = useGoToSnapshot();
  const { metadata, table = '' } = useFields('frame');
  const [refreshedFrom, setRefreshedFrom] = useState<string>();
  const { unpin, isPinned } = useUnpin();
  const refresh = () => {
    unpin();
    return askAgain().then(() => setRefreshedFrom(metadataLocation));
  };
  const choose = (name: string | undefined) =>
    navigate({ metadata: name, at: undefined, from: undefined, to: undefined, sel: undefined });
  // A dropped folder is a copy of the folder's listing, taken when it was dropped.
  const canRefresh = pointer.kind !== 'named' && !/^(sample|folder|sandbox):/.test(table);
  const hasChanged = refreshedFrom !== undefined && refreshedFrom !== metadataLocation;
  const pinnedTo = hasChanged && isPinned ? snapshot : undefined;
  return (
    <section>
      <Label>{menu.metadataFile}</Label>
      <Path text={pinned.metadata ?? ''} whole={metadataLocation} />
      <p role="status">
        {menu.why[pointer.kind]}{' '}
        {pinnedTo ? menu.pinned(common.snapshot(pinnedTo)) : refreshedFrom && (hasChanged ? menu.moved : menu.upToDate)}
      </p>
      <div className={styles.row}>
        {otherMetadata.length > 0 && (
          <select aria-label={menu.readAnother} value="" onChange={({ target }) => choose(target.value)}>
            <option value="">{menu.readAnother}</option>
            {otherMetadata.slice(0, FILES_OFFERED).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        )}
        {pinnedTo && <Button onClick={() => navigate(goTo(undefined))}>{menu.unpin}</Button>}
        {metadata && <Button onClick={() => choose(undefined)}>{menu.reset}</Button>}
        {canRefresh && <Button onClick={refresh}>{opening.refresh}</Button>}
      </div>
    </section>
  );
}

function Whereabouts() {
  const { menu } = useMessages().opening;
  const { location, relocatedTo } = useTable().info;
  const { root } = useFields('frame');
  return (
    <section>
      <Label>{menu.recorded}</Label>
      <Path text={location} />
      <p>{relocatedTo ? (root ? menu.overridden : menu.relocated) : menu.inPlace}</p>
      {relocatedTo && <Path text={relocatedTo} />}
      <div className={styles.row}>
        <LocationForm
          className={styles.row}
          input={{ 'aria-label': menu.override, placeholder: menu.override }}
          action={menu.apply}
          onAccept={(typed) => navigate({ root: typed })}
        />
        {root && <Button onClick={() => navigate({ root: undefined })}>{menu.automatic}</Button>}
      </div>
    </section>
  );
}

function Path({ text, whole = text }: { text: string; whole?: string }) {
  return (
    <div className={styles.path}>
      <code title={whole}>{text}</code>
      <CopyButton text={whole} />
    </div>
  );
}
