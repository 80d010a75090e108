import { navigate, useFields } from '../../link/link.ts';
import { Button } from '../../widgets/controls.tsx';
import type { Stage, TableAt } from './moments.ts';
import styles from './sandbox.module.css';
import { TablePane } from './table-pane.tsx';
import { useWords } from './words.tsx';

/** The link's pair of tables, or else its one table, or else the one that the statement was about. */
export function useShownTables(tables: TableAt[], meant: TableAt | undefined): TableAt[] {
  const { show, beside } = useFields('sandbox');
  const named = (name: string | undefined) => tables.find((table) => table.name === name);
  const pair = [...new Set(beside)].slice(0, 2).flatMap((name) => named(name) ?? []);
  if (pair.length === 2) return pair;
  const latest = tables.toSorted((a, b) => (b.number ?? 0) - (a.number ?? 0))[0];
  const one = named(show) ?? meant ?? latest;
  return one ? [one] : [];
}

interface PanesProps {
  tables: TableAt[];
  shown: TableAt[];
  /** The number of the statement in sight. */
  chosen: number;
  stage: Stage | undefined;
}

export function TablePanes({ tables, shown, chosen, stage }: PanesProps) {
  const { pane: words } = useWords();
  const isPair = shown.length === 2;
  const names = shown.map(({ name }) => name);
  const choose = (side: number, name: string) => {
    if (!isPair) return navigate({ show: name });
    navigate({ beside: names.includes(name) ? names.toReversed() : names.with(side, name) });
  };
  const other = tables.findLast(({ name }) => !names.includes(name));
  const inOrder = tables.filter((table) => table === other || names.includes(table.name)).map(({ name }) => name);
  const toggle = tables.length > 1 && (
    <Button aria-pressed={isPair} onClick={() => navigate({ beside: isPair ? undefined : inOrder })}>
      {words.beside}
    </Button>
  );
  return (
    <div className={styles.panes}>
      {shown.map((table, side) => (
        <TablePane
          key={side}
          table={table}
          stage={table.number === chosen ? stage : undefined}
          isRetold={isPair || table.number !== chosen}
          actions={side === 0 && toggle}
          name={
            tables.length > 1 ? (
              <select
                aria-label={side === 0 ? words.table : words.otherTable}
                value={table.name}
                onChange={({ target }) => choose(side, target.value)}
              >
                {tables.map(({ name }) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            ) : (
              <strong>{table.name}</strong>
            )
          }
        />
      ))}
    </div>
  );
}
