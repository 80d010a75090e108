import { isAbort, problemOf } from '../../base/problem.ts';
import { readAhead, type Work } from '../../base/work.ts';
import { join } from '../../storage/location.ts';
import type { Storage, StorageEntry } from '../../storage/storage.ts';
import { isDenial } from './absence.ts';
import { isJsonName, isMetadataName } from './metadata-names.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'warehouse-partial': { location: string; folders: number };
  }
}

export interface TablesBelow {
  /** Each as the folders that lead to it. */
  tables: string[][];
  /** `begun` where the search stopped at enough tables, and `partial` where some folder was out of its reach. */
  search: 'whole' | 'begun' | 'partial';
}

/** Databricks keeps a table's `metadata` folder in this one, beside the data. */
export const DATABRICKS_FOLDER = '_iceberg';

const MOST_FOLDERS = 20_000;
const DEEPEST = 8;
const AT_ONCE = 16;
/** A search for the first tables goes deep first, but not so long that a deep folder of other things hides them. */
const DIVE_FOLDERS = 400;
const DIVE_WIDTH = 6;

export const holds = (entries: StorageEntry[], wanted: string) => entries.some(({ name }) => name === wanted);

const subfolders = (path: string[], within: StorageEntry[]) =>
  within
    .filter(({ name, kind }) => kind === 'folder' && !/^\.|^(__MACOSX|_delta_log|node_modules)$|=/.test(name))
    .map(({ name }) => name)
    .sort()
    .map((name) => [...path, name]);

const isMetadataFolder = (entries: StorageEntry[]) =>
  entries.some(({ name }) => isMetadataName(name)) ||
  (entries.some(({ name }) => isJsonName(name)) && entries.some(({ name }) => name.endsWith('.avro')));

const isClosed = (error: unknown) => isDenial(error) || problemOf(error).code === 'file-unreadable';

/** Finds the tables below a folder, with one listing for most of them, and never looks among a table's data. */
export async function tablesBelow(
  storage: Storage,
  top: string,
  entries: StorageEntry[],
  enough: number,
  work: Work,
): Promise<TablesBelow> {
  const list = async (...path: string[]) => (await storage.list(join(top, ...path), work.signal)) ?? [];
  let search: TablesBelow['search'] = 'whole';

  async function visit(path: string[]): Promise<{ isTable: boolean; inner: string[][] }> {
    const metadata = await list(...path, 'metadata').catch((error: unknown) => {
      if (isAbort(error) || !(isClosed(error) || problemOf(error).code === 'file-missing')) throw error;
      return [];
    });
    if (isMetadataFolder(metadata)) return { isTable: true, inner: [] };
    const within = await list(...path);
    if (holds(within, DATABRICKS_FOLDER) && isMetadataFolder(await list(...path, DATABRICKS_FOLDER, 'metadata')))
      return { isTable: true, inner: [] };
    const isTable = within.some(({ name }) => isMetadataName(name));
    // A metadata file with no manifests or data beside it may be a saved copy, which must not hide a namespace's tables.
    const isWhole = isTable && within.some(({ name }) => name === 'data' || name.endsWith('.avro'));
    return { isTable, inner: isWhole ? [] : subfolders(path, within) };
  }

  /** One team's closed folder must not hide the others' tables. */
  async function attempt(path: string[]) {
    try {
      return { path, ...(await visit(path)) };
    } catch (error) {
      if (!isClosed(error)) throw error;
      work.notice(problemOf(error));
      search = 'partial';
      return { path, isTable: false, inner: [] };
    }
  }

  const tables: string[][] = [];
  let waiting = subfolders([], entries);
  let visited = 0;
  while (waiting.length > 0 && tables.length < enough) {
    const isDiving = enough < Infinity && visited < DIVE_FOLDERS;
    // Until a table is found these may all be namespaces, of which the first few will do.
    const diveWidth = tables.length > 0 ? Math.max(DIVE_WIDTH, enough - tables.length) : DIVE_WIDTH;
    const now = waiting.splice(0, Math.min(isDiving ? diveWidth : Infinity, MOST_FOLDERS - visited));
    if (now.length === 0 || now.some(({ length }) => length > DEEPEST)) {
      work.notice({ code: 'warehouse-partial', location: top, folders: visited });
      [search, waiting] = ['partial', []];
      break;
    }
    const total = visited + now.length + waiting.length;
    const below: string[][][] = [];
    for await (const { path, isTable, inner } of readAhead(now, AT_ONCE, work, attempt)) {
      if (isTable) tables.push(path);
      below.push(isDiving ? inner.filter(({ length }) => length <= DEEPEST) : inner);
      if (inner.length > below.at(-1)!.length) search = 'begun';
      work.progress('folders', ++visited, total);
    }
    waiting = isDiving ? [...below.flat(), ...waiting] : [...waiting, ...below.flat()];
  }
  tables.sort((a, b) => (a.join('/') < b.join('/') ? -1 : 1));
  return { tables, search: waiting.length > 0 ? 'begun' : search };
}
