import { formatIdentifier } from '../../base/identifier.ts';
import type { OpenedWarehouse, TableAddress } from '../../catalog/opened.ts';
import { walkCatalog } from '../opening/browse.ts';
import { type Context, tableMemo } from '../session.ts';
import { plainName } from '../sql/scope.ts';

/** About as many tables as fill a screen. They are shown before the rest are looked for. */
export const FIRST_SCREEN = 24;

export interface WarehouseRequest {
  /** A warehouse, one table, or with a catalog and an empty `table` the catalog. */
  address: TableAddress;
  zone: string;
  /** The present, for what is late or old. Questions that give the same one share what has been read. */
  nowMs: number;
}

export interface Listed {
  name: string[];
  /** The name as it is typed. */
  id: string;
  address: TableAddress;
  /** Only a catalog tells a view before it is opened. */
  isView: boolean;
}

export interface Listing {
  tables: Listed[];
  search: OpenedWarehouse['search'];
}

const listed = (name: string[], address: TableAddress, isView = false): Listed => ({
  name,
  id: formatIdentifier(name),
  address,
  isView,
});

export function listingOf({ tables, search }: OpenedWarehouse): Listing {
  const names = tables.map(({ name }) => plainName(name));
  const counts = new Map<string, number>();
  for (const id of names.map(formatIdentifier)) counts.set(id, (counts.get(id) ?? 0) + 1);
  // A table that was dropped and made again may have left a second folder, which differs only by its id.
  const nameAt = (i: number) => (counts.get(formatIdentifier(names[i]!))! > 1 ? tables[i]!.name : names[i]!);
  return { tables: tables.map(({ address }, i) => listed(nameAt(i), address)), search };
}

async function inCatalog(
  { catalog = '', warehouse }: TableAddress,
  enough: number,
  context: Context,
): Promise<Listing> {
  const found: Listed[] = [];
  let [search, unlisted]: [Listing['search'], number] = ['whole', 1];
  for await (const { name, namespaces, tables, views, problems } of walkCatalog(
    { catalog, warehouse },
    context,
    () => true,
  )) {
    for (const problem of problems) context.work.notice(problem);
    if (problems.length > 0) search = 'partial';
    for (const [i, member] of [...tables, ...views].entries()) {
      const whole = [...name, member];
      found.push(listed(whole, { table: formatIdentifier(whole), catalog, warehouse }, i >= tables.length));
    }
    unlisted += namespaces.length - 1;
    if (found.length >= enough && unlisted > 0) return { tables: found, search: 'begun' };
  }
  return { tables: found, search: unlisted > 0 ? 'partial' : search };
}

const listings = tableMemo<Listing>(2);

/** The tables and views at an address, by name. With `firstScreen` it may stop early. */
export function tableList(
  { address, nowMs, firstScreen }: WarehouseRequest & { firstScreen?: boolean },
  { connections, work: shared }: Context,
): Promise<Listing> {
  const enough = firstScreen ? FIRST_SCREEN : Infinity;
  return listings(connections, [JSON.stringify(address), nowMs, enough], shared, async (work) => {
    const opened = address.table ? await connections.open(address, work, enough) : undefined;
    const listing = !opened
      ? await inCatalog(address, enough, { connections, work })
      : opened.kind === 'warehouse'
        ? listingOf(opened)
        : { tables: [listed(opened.name, address, opened.kind === 'view')], search: 'whole' as const };
    listing.tables.sort((a, b) => (a.name.join('\0') < b.name.join('\0') ? -1 : 1));
    return listing;
  });
}
