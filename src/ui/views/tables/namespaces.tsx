import type { CatalogAddress } from '../../../catalog/gateway/gateway.ts';
import { Answered } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { navigate, useFields } from '../../link/link.ts';
import { Badge, Muted } from '../../widgets/blocks.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { indented, TableLink, TableList } from './outline-list.tsx';
import styles from './tables.module.css';

/** A catalog as an outline, empty namespaces included. */
export function Namespaces(address: CatalogAddress) {
  const { list } = useMessages().opening;
  const { open } = useFields('tables');
  const toggled = open?.split('\n') ?? [];
  const toggle = (id: string) => {
    const ids = toggled.includes(id) ? toggled.filter((other) => other !== id) : [...toggled, id];
    navigate({ list: 'namespaces', open: ids.join('\n') }, 'replace');
  };
  return (
    <Answered asked={useAsk('browse', { ...address, toggled })}>
      {(rows) => (
        <TableList rows={rows} empty={list.noNamespace}>
          {({ kind, id, name, holds }) =>
            kind === 'namespace' ? (
              <button
                type="button"
                className={styles.row}
                style={indented(name.length - 1)}
                aria-expanded={holds !== undefined}
                onClick={() => toggle(id)}
              >
                <Icon name={holds === undefined ? 'right' : 'down'} />
                <strong>{name.at(-1)}</strong>
                {holds !== undefined && <Muted>{list.holds(holds)}</Muted>}
              </button>
            ) : (
              <TableLink address={{ table: id, ...address }} name={name.at(-1)!} depth={name.length - 1}>
                {kind === 'view' && <Badge>{list.view}</Badge>}
              </TableLink>
            )
          }
        </TableList>
      )}
    </Answered>
  );
}
