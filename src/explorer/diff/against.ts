import { formatIdentifier, identifierParts } from '../../base/identifier.ts';
import { isAbort } from '../../base/problem.ts';
import type { TableAddress } from '../../catalog/opened.ts';
import { type Context, openedTable, type TableRequest } from '../session.ts';
import { Scope } from '../sql/scope.ts';
import { historyOf, type RefInfo, type SnapshotInfo } from '../table/snapshots.ts';

export interface OtherTable {
  address: TableAddress;
  name: string;
  refs: RefInfo[];
  /** The newest few, the newest first. */
  snapshots: SnapshotInfo[];
}

/** Finds the table to compare with. A name is looked up in the open table's catalog or warehouse, unless another is given. */
export async function otherTable(
  request: TableRequest & { typed: TableAddress },
  context: Context,
): Promise<OtherTable> {
  const { address, typed } = request;
  const parts = /[\\/:]/.test(typed.table) ? undefined : identifierParts(typed.table.trim());
  const { catalog, warehouse } = address;
  const meant =
    parts && !typed.catalog ? { table: typed.table, catalog, warehouse: typed.warehouse ?? warehouse } : typed;
  const { pinned, name, table, notices } = await openedTable({ ...request, address: meant }, context).catch(
    async (error: unknown) => {
      const beside =
        parts && !meant.catalog && !isAbort(error) ? await (await Scope.of(address, context)).find(parts) : undefined;
      if (beside?.opened.kind === 'table') return beside.opened;
      throw error;
    },
  );
  for (const notice of notices) context.work.notice(notice);
  const { refs, snapshots } = historyOf(table.metadata);
  return { address: pinned, name: name.join('.'), refs, snapshots: snapshots.slice(-30).reverse() };
}

/** The other tables of the open one's catalog or warehouse, those of the same name first. */
export async function tablesBeside({ address }: TableRequest, context: Context): Promise<string[]> {
  const scope = await Scope.of(address, context);
  const own = scope.open?.name ?? [];
  const names = (await scope.entries()).map(({ name }) => name).filter((name) => name.join() !== own.join());
  const rank = (name: string[]) => Number(name.at(-1) !== own.at(-1));
  return names
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, 500)
    .map(formatIdentifier);
}
