import type { ComponentProps } from 'react';
import { type Count, foundOf } from '../../../base/count.ts';
import type { ColumnInfo } from '../../../explorer/cell.ts';
import type { ChangeRow, ListRequest } from '../../../explorer/diff/page.ts';
import { Answered } from '../../asking/answered.tsx';
import { usePages } from '../../asking/use-pages.ts';
import { LinkTo } from '../../link/links.tsx';
import { rowSelection } from '../../link/row-selection.ts';
import { select, useSelection } from '../../link/selection.ts';
import { ChangedCell, changeText, KindLabel } from '../../pictures/change-view.tsx';
import { isMistake } from '../../predicate/predicate-editor.tsx';
import { Card, Empty } from '../../widgets/blocks.tsx';
import { CellView, cellText } from '../../widgets/cell-view.tsx';
import { fitWidth, Grid, type GridColumn, type GridRow } from '../../widgets/grid.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { useIsFiltered } from './use-filtered.ts';

type Counted = (ColumnInfo & { changed?: Count })[];

interface ChangeGridProps extends Pick<ComponentProps<typeof Grid>, 'label' | 'onRange'> {
  columns: Counted;
  lineage: boolean;
  total: Count;
  /** The rows that set the columns' widths. */
  sample: ChangeRow[];
  rowAt: (index: number) => ChangeRow | undefined;
  empty: string;
}

export function ChangeGrid({ columns, lineage, total, sample, rowAt, empty, ...grid }: ChangeGridProps) {
  const { grid: words, partial } = useMessages().diff;
  const selection = useSelection();
  const isFiltered = useIsFiltered();
  const own: GridColumn[] = [{ key: 'change', header: words.change, width: 96 }];
  if (lineage) {
    const width = fitWidth(['_row_id', ...sample.map(({ rowId = '' }) => rowId)]);
    own.push({ key: 'id', header: '_row_id', width, align: 'right' });
    own.push({ key: 'sequence', header: words.sequence, width: 64, align: 'right' });
  }
  const values = columns.map(({ id, name, type, numeric, changed: updates = 0 }, i): GridColumn => {
    const changed = foundOf(updates) > 0;
    const title = changed ? words.changed(name, updates) : name;
    const texts = sample.map(({ cells, changes }) =>
      changes[i] ? changeText(changes[i]) : cellText(cells[i] ?? null),
    );
    return {
      key: String(id),
      header: changed ? (
        <LinkTo change={{ column: name, kinds: undefined, rows: undefined }} title={words.onlyColumn(name)}>
          {title}
        </LinkTo>
      ) : (
        <span title={type}>{name}</span>
      ),
      width: Math.max(0.9 * fitWidth([title]), 4 + fitWidth(texts, changed ? 420 : 280)),
      align: numeric ? 'right' : undefined,
    };
  });

  // The first column most often names the row. Changed and filtered ones follow it, so that they are in sight.
  const isChanged = (i: number) => foundOf(columns[i]!.changed ?? 0) > 0 || sample.some(({ changes }) => changes[i]);
  const rank = (i: number) => (i === 0 ? 0 : isChanged(i) ? 1 : isFiltered(columns[i]!.name) ? 2 : 3);
  const order = [...columns.keys()].sort((a, b) => rank(a) - rank(b));

  const gridRow = (index: number): GridRow | undefined => {
    const row = rowAt(index);
    if (!row) return undefined;
    const head = [<KindLabel key="kind" kind={row.kind} />, <code key="id">{row.rowId}</code>, row.sequenceNumber];
    const cells = order.map((i) => {
      const [cell = null, change] = [row.cells[i], row.changes[i]];
      return change ? <ChangedCell key={i} change={change} cell={cell} /> : <CellView key={i} cell={cell} />;
    });
    return {
      cells: [...head.slice(0, own.length), ...cells],
      cellTones: [...own.map(() => undefined), ...order.map((i) => row.changes[i] && ('updated' as const))],
      selected: row.address !== undefined && selection === rowSelection(row.address),
    };
  };
  const onSelect = (index: number) => {
    const row = rowAt(index);
    select(row?.address && rowSelection(row.address));
  };
  return (
    <Card fill>
      {foundOf(total) > 0 ? (
        <Grid
          {...grid}
          columns={[...own, ...order.map((i) => values[i]!)]}
          rowCount={foundOf(total)}
          rowAt={gridRow}
          onSelect={onSelect}
        />
      ) : (
        <Empty>{total === 0 ? empty : partial.noneYet}</Empty>
      )}
    </Card>
  );
}

/** The rows of a diff, fetched a page at a time. `counted` adds to each column's header how often it changed. */
export function PagedChanges({ request, counted }: { request: ListRequest; counted?: Counted }) {
  const words = useMessages().diff.grid;
  const { first, pageAt, onRange } = usePages('diffPage', request);
  const isFiltered = request.where || request.column || request.rows || (request.kinds && !request.commit);
  return (
    <Answered asked={{ ...first, notices: [] }} problemShown={isMistake(first.problem)}>
      {({ columns, lineage, total, rows }) => (
        <ChangeGrid
          key={JSON.stringify(request)}
          label={words.label}
          columns={columns.map((column) => counted?.find(({ id }) => id === column.id) ?? column)}
          lineage={lineage}
          total={total}
          sample={rows}
          rowAt={(position) => pageAt(position).page?.rows[pageAt(position).index]}
          onRange={onRange}
          empty={isFiltered ? words.noMatch : words.none}
        />
      )}
    </Answered>
  );
}
