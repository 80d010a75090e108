import { useMemo } from 'react';
import type { MetaPage } from '../../../explorer/meta/page.ts';
import { dependsOnSnapshot, type MetaName } from '../../../iceberg/inspect/meta/names.ts';
import { Answered } from '../../asking/answered.tsx';
import { Later } from '../../asking/later.tsx';
import { useAsk } from '../../asking/use-ask.ts';
import { usePages } from '../../asking/use-pages.ts';
import { ExportMenu } from '../../export/export-menu.tsx';
import { OpenInSql } from '../../export/open-in-sql.tsx';
import { navigate, useFields } from '../../link/link.ts';
import { useSelection } from '../../link/selection.ts';
import { useTable } from '../../link/table-context.ts';
import { isMistake, PredicateEditor } from '../../predicate/predicate-editor.tsx';
import { Banner, Card, Empty, Headline } from '../../widgets/blocks.tsx';
import { fitWidth, Grid, type GridColumn } from '../../widgets/grid.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { ColumnMenu } from './column-menu.tsx';
import { MetaCell, rowTarget, shownText } from './meta-cell.tsx';
import styles from './metadata.module.css';

export function MetaTableView({ name }: { name: MetaName }) {
  const { metadata: words } = useMessages();
  const { table, state, snapshot, info } = useTable();
  const { filter, sort, cols } = useFields('metadata');
  const selection = useSelection();
  const about = { ...(dependsOnSnapshot(name) ? state : table), name };
  const request = { ...about, where: filter, sort, columns: cols };
  const schema = useAsk('metaColumns', about).data;
  const { first, pageAt, onRange } = usePages('metaPage', request);
  const snapshotIds = useMemo(() => new Set(info.snapshots.map(({ id }) => id)), [info]);
  const own = useMemo(() => ({ field: 'filter' as const, columns: schema?.paths ?? [] }), [schema]);

  const rowAt = (position: number) => {
    const { page, index } = pageAt(position);
    const row = page?.rows[index];
    return page && row && { page, row, target: rowTarget(row, snapshotIds) };
  };
  const page = first.data;
  const actions = (
    <>
      <ColumnMenu all={schema?.columns ?? []} shown={page?.columns ?? []} />
      <OpenInSql request={{ command: 'meta', ...request }} />
      <ExportMenu report="meta" request={request} />
    </>
  );
  return (
    <>
      <div className={styles.head}>
        <Headline actions={actions}>{page && !first.stale ? words.headline(page.total, name) : name}</Headline>
        <p>{words.purposes[name]}</p>
      </div>
      <PredicateEditor problem={first.problem} own={own} />
      <Answered asked={first} problemShown={isMistake(first.problem)}>
        {(shown) => (
          <>
            {shown.isTrimmed && <Banner tone="notice">{words.trimmed}</Banner>}
            <Later>
              <Card fill>
                <Grid
                  key={JSON.stringify([about, filter])}
                  label={name}
                  columns={gridColumns(shown, sort, words.sortBy)}
                  rowCount={shown.total}
                  onRange={onRange}
                  rowAt={(position) => {
                    const found = rowAt(position);
                    if (!found) return undefined;
                    const { row, target } = found;
                    const isHere = target?.at === undefined || target.at === snapshot?.id;
                    return {
                      selected: target !== undefined && target.sel === selection && isHere,
                      values: () => found.page.columns.map((column, i) => ({ ...column, cell: row.cells[i]! })),
                      cells: found.page.columns.map((column, i) => (
                        <MetaCell
                          key={column.id}
                          column={column.name}
                          cell={row.cells[i]!}
                          target={target}
                          snapshotIds={snapshotIds}
                        />
                      )),
                    };
                  }}
                  onSelect={(position) => navigate(rowAt(position)?.target ?? {}, 'replace')}
                />
                {shown.total === 0 && <Empty>{filter ? words.noMatch : words.noRows}</Empty>}
              </Card>
            </Later>
          </>
        )}
      </Answered>
    </>
  );
}

/** A header sorts upward, then downward, then not at all. */
function gridColumns(
  { columns, rows }: MetaPage,
  sort: string | undefined,
  label: (name: string) => string,
): GridColumn[] {
  return columns.map(({ name, type, numeric }, i) => {
    const order = sort === name ? 'ascending' : sort === `-${name}` ? 'descending' : undefined;
    const next = { ascending: `-${name}`, descending: undefined, none: name }[order ?? 'none'];
    return {
      key: name,
      header: (
        <button
          type="button"
          className={styles.sort}
          data-order={order}
          title={`${label(name)} · ${type.replace(/<.*/, '')}`}
          onClick={() => navigate({ sort: next })}
        >
          {name}
        </button>
      ),
      width: Math.max(
        Math.ceil(name.length * 6.9) + 40,
        fitWidth(
          rows.map(({ cells }) => shownText(name, cells[i]!)),
          280,
        ),
      ),
      align: numeric ? 'right' : undefined,
      sort: order,
    };
  });
}
