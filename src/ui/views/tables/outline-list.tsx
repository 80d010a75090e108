import { type ReactNode, useLayoutEffect } from 'react';
import type { TableAddress } from '../../../catalog/opened.ts';
import { leavingFor } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { Card, Empty } from '../../widgets/blocks.tsx';
import { Icon } from '../../widgets/icon.tsx';
import { useViewport } from '../../widgets/use-viewport.ts';
import styles from './tables.module.css';

const ROW_HEIGHT = 32;
// Enough beyond the window for the Tab key to find a next row.
const SPARE_ROWS = 8;

interface TableListProps<Row> {
  rows: Row[];
  empty: string;
  children: (row: Row) => ReactNode;
}

/** Draws only the rows in sight, so it stays quick however many there are. */
export function TableList<Row>({ rows, empty, children }: TableListProps<Row>) {
  const { attach, element, top, height } = useViewport();
  // Kept with the browser's history, so that Back returns to the same place.
  useLayoutEffect(() => {
    element?.scrollTo({ top: (history.state as { listTop?: number } | null)?.listTop ?? 0 });
  }, [element]);
  const first = Math.max(0, Math.min(Math.floor(top / ROW_HEIGHT), rows.length) - SPARE_ROWS);
  const shown = rows.slice(first, first + Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  return (
    <Card fill>
      <div ref={attach} className={styles.list} onClickCapture={() => history.replaceState({ listTop: top }, '')}>
        {rows.length === 0 && <Empty>{empty}</Empty>}
        <ul style={{ height: rows.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
          {shown.map((row, i) => (
            <li key={first + i} style={{ height: ROW_HEIGHT }} aria-setsize={rows.length} aria-posinset={first + i + 1}>
              {children(row)}
            </li>
          ))}
        </ul>
      </div>
    </Card>
  );
}

export const indented = (depth: number) => ({ paddingLeft: 14 + 20 * depth });

interface TableLinkProps {
  address: TableAddress;
  name: string;
  depth?: number;
  children?: ReactNode;
}

export function TableLink({ address, name, depth = 0, children }: TableLinkProps) {
  return (
    <LinkTo change={leavingFor({ view: 'overview', ...address })} className={styles.row} style={indented(depth)}>
      <Icon name="table" />
      <span>{name}</span>
      {children}
    </LinkTo>
  );
}
