import { useState } from 'react';
import type { DiffOutline } from '../../../explorer/diff/outline.ts';
import { navigate, useFields } from '../../link/link.ts';
import { Label, Muted } from '../../widgets/blocks.tsx';
import { Button, Segmented, TextInput, Toggle } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { Flyout } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './diff.module.css';

/** Says how rows are paired and why, and offers the other ways. */
export function PairingMenu({ outline }: { outline: DiffOutline }) {
  const {
    diff: { pairing: words, happened },
    handoff,
  } = useMessages();
  const fields = useFields('diff');
  const { pairing, suggestions, keyColumns } = outline;
  const { key = [] } = useFields('frame');
  const [isChoosing, setChoosing] = useState(false);
  const [tolerance, setTolerance] = useState(fields.tolerance ?? '');
  const mode = key.length > 0 || isChoosing ? 'key' : fields.pair === 'rows' ? 'rows' : 'auto';
  const setKey = (columns: string[]) => navigate({ key: columns, pair: undefined });
  const setMode = (next: typeof mode) => {
    setChoosing(next === 'key');
    if (next !== 'key') navigate({ key: undefined, pair: next === 'rows' ? next : undefined });
  };
  const trigger = (
    <Button className={styles.pairingButton}>
      <span>{words.button(pairing)}</span>
      <Icon name="down" size={12} />
    </Button>
  );
  const options = [
    { value: 'auto', label: words.automatic },
    { value: 'key', label: words.byKey },
    { value: 'rows', label: words.wholeRows },
  ] as const;
  return (
    <Flyout trigger={trigger} label={words.label} align="end">
      <div className={styles.pairing}>
        <p>{words.why(pairing)}</p>
        <Segmented label={words.label} options={[...options]} value={mode} onChange={setMode} />
        {mode === 'key' && (
          <div className={styles.keyColumns}>
            {keyColumns.map((name) => (
              <Toggle
                key={name}
                on={key.includes(name)}
                onChange={(on) => setKey(on ? [...key, name] : key.filter((k) => k !== name))}
              >
                {name}
              </Toggle>
            ))}
          </div>
        )}
        {suggestions.length > 0 && <Label>{words.suggested}</Label>}
        {suggestions.map(({ columns, source }) => (
          <p key={columns.join()}>
            <Button onClick={() => setKey(columns)}>{words.use(columns)}</Button> <Muted>{words.sources[source]}</Muted>
          </p>
        ))}
        <form
          className={styles.inline}
          onSubmit={(event) => {
            event.preventDefault();
            navigate({ tolerance: tolerance.trim(), rows: undefined });
          }}
        >
          <label className={styles.inline}>
            {happened.tolerance}
            <TextInput
              size={7}
              inputMode="decimal"
              placeholder="0"
              value={tolerance}
              onChange={(event) => setTolerance(event.target.value)}
            />
          </label>
          <Button type="submit">{handoff.name.use}</Button>
        </form>
        {pairing.by === 'row-id' && (
          <Toggle on={fields.verify} onChange={(on) => navigate({ verify: on })}>
            {words.verify}
          </Toggle>
        )}
      </div>
    </Flyout>
  );
}
