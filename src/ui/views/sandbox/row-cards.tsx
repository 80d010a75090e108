import type { ReactNode } from 'react';
import { countOf } from '../../../base/count.ts';
import type { Cell, ColumnInfo } from '../../../explorer/cell.ts';
import type { Change, StatementOutcome } from '../../../sandbox/outcome.ts';
import { ProblemBanner } from '../../asking/answered.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { Card, Muted } from '../../widgets/blocks.tsx';
import { CellView, cellText } from '../../widgets/cell-view.tsx';
import { FileName } from '../../widgets/file-name.tsx';
import { fitWidth, Grid } from '../../widgets/grid.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { type Stage, stateAt } from './moments.ts';
import styles from './sandbox.module.css';
import { useWords } from './words.tsx';

const READER_ROWS = 100;

interface RowsProps {
  label: string;
  columns: ColumnInfo[];
  rows: Cell[][];
  /** How many rows the card has room for. */
  inSight: number;
  head: ReactNode;
}

function RowsCard({ label, columns, rows, inSight, head }: RowsProps) {
  const shown = columns.map(({ name, type, numeric }, i) => ({
    key: `${i} ${name}`,
    header: <span title={type}>{name}</span>,
    width: fitWidth([name, ...rows.map((row) => cellText(row[i] ?? null))]),
    align: numeric ? ('right' as const) : undefined,
  }));
  const rowAt = (index: number) => ({
    cells: columns.map((_, i) => <CellView key={i} cell={rows[index]?.[i] ?? null} />),
    values: () => columns.map(({ name, type }, i) => ({ name, type, cell: rows[index]?.[i] ?? null })),
  });
  return (
    <Card className={styles.rows} aria-label={label}>
      {head && <div className={styles.paneHead}>{head}</div>}
      {columns.length > 0 && (
        <div className={styles.grid} style={{ height: 36 + 30 * Math.min(inSight, rows.length) }}>
          <Grid label={label} columns={shown} rowCount={rows.length} rowAt={rowAt} />
        </div>
      )}
    </Card>
  );
}

/** What a SELECT or a CALL returned. */
export function ResultCard({ result: { columns, rows, total } }: { result: NonNullable<StatementOutcome['result']> }) {
  const { sql } = useMessages();
  const { reader: words } = useWords();
  const head = rows.length < total && <Muted>{words.firstRows(rows.length, total)}</Muted>;
  return <RowsCard label={sql.result} columns={columns} rows={rows} inSight={5.5} head={head} />;
}

/** A real read, from the metadata file that the pointer names at this stage. */
export function ReaderCard({ change: { before, after, branch }, stage }: { change: Change; stage: Stage }) {
  const { reader: words } = useWords();
  const hasMoved = stage === 'pointer';
  const moment = hasMoved ? after : before;
  const asked = useAsk('rowsPage', moment && { ...stateAt(moment, branch), offset: 0, limit: READER_ROWS });
  const page = asked.stale ? undefined : asked.data;
  if (asked.problem) return <ProblemBanner problem={asked.problem} />;
  const head = (
    <>
      <strong role="status">
        {!moment
          ? words.noTable
          : page
            ? words.sees(hasMoved, countOf(page.total, page.uncountedFiles > 0))
            : words.label}
      </strong>
      {moment?.address.metadata && (
        <Muted>
          {words.through} <FileName path={moment.address.metadata} />
        </Muted>
      )}
      {page && page.rows.length < page.total && <Muted>{words.firstRows(page.rows.length, page.total)}</Muted>}
    </>
  );
  const { columns = [], rows = [] } = asked.data ?? {};
  return <RowsCard label={words.label} columns={columns} rows={rows} inSight={5.5} head={head} />;
}
