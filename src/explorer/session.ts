import { idOf } from '../base/cache.ts';
import { fail } from '../base/problem.ts';
import { publicLocation } from '../base/secrets.ts';
import { renamed, type SqlTable, tableSql } from '../base/sql-table.ts';
import type { Work } from '../base/work.ts';
import type { Connections } from '../catalog/connections.ts';
import type { OpenedTable, TableAddress } from '../catalog/opened.ts';
import { resolveRef, type TableState } from '../iceberg/table/refs.ts';
import { forgetRanges, type Table } from '../iceberg/table/table.ts';
import { Memo } from './memo.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'name-guessed': { name: string };
    'not-a-table': { location: string; found: 'view' | 'warehouse'; tables: string[] };
  }
}

/** Every question names its table, so the worker has no "current" one and can be replaced at any time. */
export interface TableRequest {
  address: TableAddress;
  /** The zone in which instants are read and shown. */
  zone: string;
  /** The parts of the name that engines know the table by, where the user gave it. */
  engineName?: string[] | undefined;
}

export interface StateRequest extends TableRequest {
  /** A REF; the current snapshot where absent. */
  at?: string | undefined;
}

/** What a question runs with. */
export interface Context {
  connections: Connections;
  work: Work;
}

const TABLES_NAMED = 10;

export async function openedTable({ address }: TableRequest, { connections, work }: Context): Promise<OpenedTable> {
  const opened = await connections.open(address, work, TABLES_NAMED);
  if (opened.kind === 'table') return opened;
  const tables =
    opened.kind === 'warehouse' ? opened.tables.slice(0, TABLES_NAMED).map((entry) => entry.address.table) : [];
  return fail({ code: 'not-a-table', location: publicLocation(address.table), found: opened.kind, tables });
}

export async function tableOf(request: TableRequest, context: Context): Promise<Table> {
  return (await openedTable(request, context)).table;
}

/** The one source of the table's name in statements. */
export async function sqlNameOf(request: TableRequest, context: Context): Promise<SqlTable> {
  return renamed((await openedTable(request, context)).sqlName, request.engineName);
}

/** For a command that prints or runs statements. The page marks a guess beside each. */
export async function noteGuessedName(request: TableRequest, context: Context): Promise<void> {
  const name = await sqlNameOf(request, context);
  if (name.isGuess) context.work.notice({ code: 'name-guessed', name: tableSql('spark', name) });
}

export async function stateOf(request: StateRequest, context: Context): Promise<TableState & { table: Table }> {
  const table = await tableOf(request, context);
  return { table, ...resolveRef(table.metadata, request.at, request.zone) };
}

const memos: { clear(): void }[] = [];

/** Makes a function that computes a result once for each table (or all connections) and key, keeping the last `capacity`. */
export function tableMemo<V>(capacity: number) {
  const memo = new Memo<V>(capacity);
  memos.push(memo);
  return (table: Table | Connections, key: unknown[], work: Work, compute: (work: Work) => Promise<V>): Promise<V> => {
    return memo.get(JSON.stringify([idOf(table), ...key.map(String)]), work, compute);
  };
}

/** For "try again": a kept result may be partial, for want of a file that can now be read. */
export async function forgetResults(_request: null, { connections }: Context): Promise<null> {
  connections.forgetListings();
  connections.forgetVersions();
  forgetRanges();
  for (const memo of memos) memo.clear();
  return null;
}
