import type { ColumnInfo } from '../../../explorer/cell.ts';
import { navigate, useFields } from '../../link/link.ts';
import { Button, Toggle } from '../../widgets/controls.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { Flyout } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import styles from './metadata.module.css';

const opener = (label: string) => (
  <Button>
    {label}
    <Icon name="down" size={12} />
  </Button>
);

export function ColumnMenu({ all, shown }: { all: ColumnInfo[]; shown: ColumnInfo[] }) {
  const { metadata: words } = useMessages();
  const { cols } = useFields('metadata');
  const names = all.map(({ name }) => name);
  const chosen = cols?.every((name) => names.includes(name)) ? cols : shown.map(({ name }) => name);
  const choose = (next: string[]) => next.length > 0 && navigate({ cols: next }, 'replace');
  const isSome = chosen.length > 0 && chosen.length < all.length;
  return (
    <Flyout
      trigger={opener(isSome ? words.someColumns(chosen.length, all.length) : words.columns)}
      label={words.columns}
      align="end"
    >
      <div className={styles.columns}>
        {names.map((name) => (
          <Toggle
            key={name}
            on={chosen.includes(name)}
            onChange={(on) => choose(names.filter((one) => (one === name ? on : chosen.includes(one))))}
          >
            {name}
          </Toggle>
        ))}
      </div>
      {isSome && <Button onClick={() => choose(names)}>{words.allColumns}</Button>}
    </Flyout>
  );
}
