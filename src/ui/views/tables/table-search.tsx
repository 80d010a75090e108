import { useState } from 'react';
import { navigate, useFields } from '../../link/link.ts';
import { TextInput } from '../../widgets/controls.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './tables.module.css';

/** The link's `search` field. Text that an input method is still composing is not searched for. */
export function TableSearch() {
  const { opening, warehouse } = useMessages();
  const fields = useFields('tables');
  const [composing, setComposing] = useState<string>();
  const publish = (text: string) => {
    setComposing(undefined);
    navigate({ search: text }, 'replace');
  };
  return (
    <TextInput
      type="search"
      className={styles.search}
      aria-label={opening.list.search}
      placeholder={warehouse.search}
      value={composing ?? fields.search ?? ''}
      onCompositionStart={(event) => setComposing(event.currentTarget.value)}
      onCompositionEnd={(event) => publish(event.currentTarget.value)}
      onChange={(event) => (composing === undefined ? publish : setComposing)(event.target.value)}
    />
  );
}
