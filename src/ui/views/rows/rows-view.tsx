import { useState } from 'react';
import { countOf } from '../../../base/count.ts';
import type { RowsPage } from '../../../explorer/rows/page.ts';
import { Answered, ProblemBanner } from '../../asking/answered.tsx';
import { useAsk, useAttempt } from '../../asking/use-ask.ts';
import { usePages } from '../../asking/use-pages.ts';
import { ExportMenu } from '../../export/export-menu.tsx';
import { useLargeRead } from '../../export/large-read.tsx';
import { OpenInSql } from '../../export/open-in-sql.tsx';
import { SqlButton } from '../../export/sql-dialog.tsx';
import { navigate, useFields } from '../../link/link.ts';
import { LinkTo } from '../../link/links.tsx';
import { select, useSelection } from '../../link/selection.ts';
import { useTable } from '../../link/table-context.ts';
import { isMistake, PredicateEditor } from '../../predicate/predicate-editor.tsx';
import { Card, Empty, Headline } from '../../widgets/blocks.tsx';
import { CellView, cellText } from '../../widgets/cell-view.tsx';
import { Button, Toggle } from '../../widgets/controls.tsx';
import { FileName } from '../../widgets/file-name.tsx';
import { type CellRange, fitWidth, Grid, type GridColumn, type GridRow } from '../../widgets/grid.tsx';
import { Hint } from '../../widgets/overlays.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { CellActions, copyCells } from './cell-actions.tsx';
import { ColumnChooser, ColumnHeader } from './column-controls.tsx';
import { type Layout, useLayout } from './use-layout.ts';

// Rows past those counted so far: scrolling to them makes the scan go on.
const ROWS_BEYOND = 100;

export default function RowsView() {
  const { rows: words, terms } = useMessages();
  const { state, zone } = useTable();
  const { where } = useFields('frame');
  const selection = useSelection();
  const { lineage, cols, pin } = useFields('rows');
  const schema = useAsk('overview', (cols ?? pin) ? state : undefined);
  const [seen, setSeen] = useState<string[]>();
  const all = schema.data?.fields.filter(({ depth }) => depth === 0).map(({ name }) => name) ?? seen;
  const layout = useLayout(all);
  const request = { ...state, where, sort: layout.sort, columns: layout.columns };
  const question = JSON.stringify(request);

  const [counting, setCounting] = useState<string>();
  const attempt = `${useAttempt()} ${question}`;
  const [furthest, setFurthest] = useState<{ attempt: string; page: RowsPage }>();
  const known = furthest?.attempt === attempt ? furthest.page : undefined;
  const asking = { ...request, countAll: counting === question, failuresSeen: known?.failures ?? 0 };
  const { first, later, pageAt, onRange } = usePages('rowsPage', schema.loading ? undefined : asking);
  if (first.data && first.data.allColumns.join() !== seen?.join()) setSeen(first.data.allColumns);
  const [marked, setMarked] = useState<{ question: string; cells: CellRange }>();
  const cells = marked?.question === question ? marked.cells : undefined;
  // Later pages know more than the first, so the totals come from whichever has seen most.
  const newer = [first, ...later].find(({ data, stale }) => data && !stale && (!known || knowsMore(data, known)))?.data;
  if (newer) setFurthest({ attempt, page: newer });

  const sqlRequest = { command: 'rows', ...request, lineage } as const;
  const { guard, dialog } = useLargeRead(first.data?.large, sqlRequest);

  const rowAt = (position: number): GridRow | undefined => {
    const { page, index } = pageAt(position);
    const row = page?.rows[index];
    if (!row) return undefined;
    const shown = row.map((cell, i) => {
      if (i !== row.length - 2) return <CellView key={i} cell={cell} />;
      return (
        <LinkTo key={i} change={{ sel: `file:${cellText(cell)}` }}>
          <FileName path={cellText(cell)} />
        </LinkTo>
      );
    });
    return { cells: shown, selected: selection === selectionOf(row) };
  };

  return (
    <>
      <PredicateEditor problem={first.problem} />
      <Answered headed asked={first} problemShown={isMistake(first.problem)}>
        {(page) => {
          const { total, files, uncountedFiles, failures, firstFailures, unreadable } = known ?? page;
          const matching = countOf(total, uncountedFiles > 0 || failures > 0);
          if (unreadable) {
            return (
              <>
                <Headline actions={<SqlButton request={sqlRequest} />}>{words.headlineUnreadable}</Headline>
                <ProblemBanner problem={firstFailures[0]!} />
              </>
            );
          }
          const actions = (
            <>
              {uncountedFiles > 0 && (
                <Button onClick={() => guard(() => setCounting(question))}>{words.countAll}</Button>
              )}
              <Toggle on={lineage} onChange={(on) => navigate({ lineage: on })}>
                <Hint text={terms.lineage.meaning}>
                  <span>{terms.lineage.name}</span>
                </Hint>
              </Toggle>
              <ColumnChooser all={page.allColumns} layout={layout} />
              <OpenInSql request={sqlRequest} />
              <ExportMenu report="rows" request={{ ...request, lineage }} guard={guard} sql={sqlRequest} />
            </>
          );
          return (
            <>
              <Headline
                detail={uncountedFiles > 0 ? words.searched(files - uncountedFiles, files) : words.detail(files, zone)}
                actions={actions}
              >
                {words.headline(matching)}
              </Headline>
              {firstFailures.map((problem, i) => (
                <ProblemBanner key={i} problem={problem}>
                  {i === 0 && <strong>{words.unreadable(failures)}</strong>}
                </ProblemBanner>
              ))}
              <Card fill>
                <Grid
                  key={question}
                  label={words.label}
                  columns={gridColumns(page, lineage, layout)}
                  pinned={Math.min(layout.pinned.length, page.columns.length)}
                  widths={layout.widths}
                  onResize={layout.resize}
                  cells={cells}
                  onCells={(range) => setMarked({ question, cells: range })}
                  onCopy={() => cells && copyCells(request, cells)}
                  rowCount={total + (uncountedFiles > 0 ? ROWS_BEYOND : 0)}
                  rowAt={rowAt}
                  onRange={onRange}
                  onSelect={(position) => {
                    const { page: holder, index } = pageAt(position);
                    const row = holder?.rows[index];
                    if (row) select(selectionOf(row));
                  }}
                />
                {cells && <CellActions request={request} cells={cells} />}
                {matching === 0 && <Empty>{where ? words.noMatch : words.noRows}</Empty>}
              </Card>
            </>
          );
        }}
      </Answered>
      {dialog}
    </>
  );
}

function knowsMore(page: RowsPage, than: RowsPage): boolean {
  return (page.failures - than.failures || than.uncountedFiles - page.uncountedFiles || page.total - than.total) > 0;
}

/** A row is known by its position and its file, the last two lineage cells. */
const selectionOf = (row: RowsPage['rows'][number]): string => `row:${cellText(row.at(-1)!)}:${cellText(row.at(-2)!)}`;

function gridColumns({ columns, lineageColumns, rows }: RowsPage, lineage: boolean, layout: Layout): GridColumn[] {
  return [...columns, ...(lineage ? lineageColumns : [])].map(({ name, numeric }, i, all) => ({
    key: name,
    header: <ColumnHeader column={all[i]!} layout={layout} isOwn={i < columns.length} />,
    sort: layout.sort === name ? 'ascending' : layout.sort === `-${name}` ? 'descending' : undefined,
    width: i === columns.length + 2 ? 210 : fitWidth([`${name} `, ...rows.map((row) => cellText(row[i] ?? null))]),
    align: numeric ? 'right' : undefined,
  }));
}
