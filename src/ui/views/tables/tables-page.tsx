import { useCallback, useEffect, useState } from 'react';
import { isZone } from '../../../base/calendar.ts';
import { countOf } from '../../../base/count.ts';
import { publicLocation } from '../../../base/secrets.ts';
import type { TableAddress } from '../../../catalog/opened.ts';
import type { Listing } from '../../../explorer/warehouse/listing.ts';
import { Notices, ProblemBanner } from '../../asking/answered.tsx';
import { Busy, useBusy } from '../../asking/busy.tsx';
import { askAgain, useAsk } from '../../asking/use-ask.ts';
import { editConnection } from '../../connect/connections.ts';
import { ExportMenu } from '../../export/export-menu.tsx';
import { lastWarehouse } from '../../link/last-warehouse.ts';
import { navigate, useFields } from '../../link/link.ts';
import { CannotOpen } from '../../opening/cannot-open.tsx';
import { Badge, Card, Empty, Headline, Meter, Muted } from '../../widgets/blocks.tsx';
import { Button } from '../../widgets/controls.tsx';
import { Tabs } from '../../widgets/tabs.tsx';
import { useMessages } from '../../widgets/use-messages.ts';
import { searched, sorted } from './arrange.ts';
import { CheckupTab, useCheckup } from './checkup.tsx';
import { Namespaces } from './namespaces.tsx';
import { Sizes } from './sizes.tsx';
import { TableSearch } from './table-search.tsx';
import styles from './tables.module.css';
import { TablesGrid } from './tables-grid.tsx';
import { type Row, useGlances, useVisit, type Visit } from './use-glances.ts';

/** A longer list is read as it is scrolled, until the user asks for all of it: each table is a request to a catalog. */
const READ_UNASKED = 2500;
const FIRST_ROWS = 24;

/** A warehouse, whose first tables are given, or with an empty `address.table` a catalog. */
export default function TablesPage({ address, first }: { address: TableAddress; first?: Listing }) {
  const { tz = 'UTC' } = useFields('frame');
  const visit = useVisit(address);
  const request = { address, zone: isZone(tz) ? tz : 'UTC', nowMs: visit.nowMs };
  const asked = useAsk('tableList', first ? undefined : { ...request, firstScreen: true });
  const begun = first ?? asked.data;
  useEffect(() => lastWarehouse.set(address.sandbox ? undefined : address.table), [address]);
  if (asked.problem) return <CannotOpen problem={asked.problem} />;
  if (!begun || asked.stale) return <Busy />;
  return <Tables key={visit.nowMs} request={request} visit={visit} begun={begun} />;
}

interface TablesProps {
  request: { address: TableAddress; zone: string; nowMs: number };
  visit: Visit;
  begun: Listing;
}

function Tables({ request, visit, begun }: TablesProps) {
  const { warehouse: words, opening, sql } = useMessages();
  const { address } = request;
  const { search = '', order, open, list = open === undefined ? undefined : 'namespaces' } = useFields('tables');
  const [[top, bottom], setRange] = useState([0, FIRST_ROWS - 1]);
  const onRange = useCallback((first: number, last: number) => setRange([first, last]), []);
  const [wantsAll, setWantsAll] = useState(false);
  const checkup = useCheckup(request, visit);

  // The search for the other tables would take the connections that the first screen needs.
  const isShown = visit.glances.size >= Math.min(FIRST_ROWS, begun.tables.length);
  const whole = useAsk('tableList', isShown || search || begun.search !== 'begun' ? request : undefined);
  const listing = whole.data ?? begun;
  const { tables } = listing;
  const rows = tables.map((table): Row => ({ ...table, glance: visit.glances.get(table.address.table) }));
  const shown = sorted(searched(rows, search), order);
  const pending = (list ? [] : shown.slice(top, bottom! + 1)).filter(({ glance }) => !glance);
  const readsAll = (wantsAll || tables.length <= READ_UNASKED) && !checkup.progress;
  useGlances(visit, pending, readsAll ? tables : []);

  const read = rows.flatMap(({ glance }) => glance ?? []);
  const isReading = readsAll && read.length < rows.length;
  const isListing = listing.search === 'begun' && !whole.problem;
  useBusy(isListing || isReading || pending.length > 0);
  const isPartial = listing.search !== 'whole';
  const views = rows.filter(({ isView, glance }) => isView || glance?.kind === 'view').length;
  const sized = read.filter(({ bytes }) => bytes !== undefined);
  const sum = (key: 'bytes' | 'rows') => sized.reduce((total, glance) => total + (glance[key] ?? 0), 0);
  const isUnknown = isPartial || read.length < rows.length;
  const totals =
    sized.length > 0 && words.totals(sum('bytes'), sum('rows'), isPartial || sized.length + views < rows.length);
  const [failed, late] = [read.filter(({ problem }) => problem).length, read.filter(({ isLate }) => isLate).length];
  const catalog = address.table === '' ? { catalog: address.catalog!, warehouse: address.warehouse } : undefined;
  const place = catalog
    ? [publicLocation(catalog.catalog), catalog.warehouse]
    : [address.table.replace(/^folder:/, '')];

  const tools = (
    <div className={styles.tools}>
      <TableSearch />
      {failed > 0 && <Badge tone="error">{words.failed(failed)}</Badge>}
      {late > 0 && <Badge tone="updated">{words.late(late)}</Badge>}
      {isListing && <Muted>{words.listing}</Muted>}
      {!isListing && read.length < rows.length && (
        <>
          <span className={styles.meter}>
            <Meter share={read.length / rows.length} />
          </span>
          <Muted>{words.reading(read.length, rows.length)}</Muted>
          {!isReading && <Button onClick={() => setWantsAll(true)}>{words.readAll}</Button>}
          {(search || order || list) && <Muted>{words.unread}</Muted>}
        </>
      )}
    </div>
  );
  const grid =
    shown.length > 0 ? (
      <TablesGrid rows={shown} nowMs={visit.nowMs} zone={request.zone} onRange={onRange} />
    ) : (
      <Empty>{search ? opening.list.noMatch(countOf(0, isUnknown)) : words.empty}</Empty>
    );
  const withTools = (content: typeof grid) => (
    <>
      {tools}
      <Card fill>{content}</Card>
    </>
  );
  const tabs = [
    { key: 'tables', label: words.tabs.tables, content: withTools(grid) },
    { key: 'sizes', label: words.tabs.sizes, content: withTools(<Sizes rows={shown} />) },
    { key: 'checkup', label: words.tabs.checkup, content: <CheckupTab checkup={checkup} /> },
    ...(catalog ? [{ key: 'namespaces', label: words.tabs.namespaces, content: <Namespaces {...catalog} /> }] : []),
  ];
  const show = (key: string) =>
    navigate({ list: key === 'tables' ? undefined : (key as typeof list), open: undefined });
  const actions = (
    <>
      <Button
        variant="primary"
        disabled={checkup.progress !== undefined}
        onClick={() => {
          checkup.run();
          show('checkup');
        }}
      >
        {words.checkup.run}
      </Button>
      <Button onClick={() => navigate({ view: 'sql' })}>{sql.open}</Button>
      {list === 'checkup' && checkup.request ? (
        <ExportMenu report="checkup" request={checkup.request} />
      ) : (
        <ExportMenu
          report="tables"
          request={{ ...request, ids: search || order ? shown.map(({ id }) => id) : undefined }}
        />
      )}
      <Button onClick={askAgain}>{opening.refresh}</Button>
      {catalog && <Button onClick={() => editConnection(catalog)}>{opening.connection}</Button>}
    </>
  );
  return (
    <>
      <Headline detail={[totals, ...place].filter(Boolean).join(' · ')} actions={actions}>
        {search.trim() && list !== 'checkup' && list !== 'namespaces'
          ? opening.list.found(countOf(shown.length, isUnknown))
          : words.headline(countOf(rows.length - views, isPartial), views)}
      </Headline>
      {whole.problem ? <ProblemBanner problem={whole.problem} /> : <Notices notices={whole.notices} />}
      <Tabs fill tabs={tabs} value={list} onChange={show} />
    </>
  );
}
