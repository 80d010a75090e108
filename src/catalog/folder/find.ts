import { fail, problemOf } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import { folderOf, join, nameOf } from '../../storage/location.ts';
import type { Storage, StorageEntry } from '../../storage/storage.ts';
import { isDenial } from './absence.ts';
import { type Choice, MetadataFolder } from './metadata-folder.ts';
import { isJsonName } from './metadata-names.ts';
import { DATABRICKS_FOLDER, holds, type TablesBelow, tablesBelow } from './tables-below.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'no-table': { location: string; found: 'nothing' | 'other-files' | 'delta' | 'hudi' | 'file' };
    'cannot-list': { location: string };
  }
}

export type Found = { kind: 'table'; folder: MetadataFolder; choice: Choice } | ({ kind: 'warehouse' } & TablesBelow);

const OPTIONAL_LISTING_MS = 5000;

/**
 * What lies at a location: a table's metadata file, or a folder of tables. `named` overrides the choice of file, and
 * `enough` ends the search of a warehouse once it has found so many tables.
 */
export async function find(
  storage: Storage,
  location: string,
  named: string | undefined,
  work: Work,
  enough = Infinity,
): Promise<Found> {
  // A bucket may let files be read that it will not list. The refusal matters only if none is found.
  let refusal: unknown;
  const listings = new Map<string, Promise<StorageEntry[] | undefined>>();
  const list = (folder: string, signal = work.signal) => {
    if (!listings.has(folder)) listings.set(folder, listAnew(folder, signal));
    return listings.get(folder)!;
  };
  const listAnew = (folder: string, signal: AbortSignal) =>
    storage.list(folder, signal).catch((error: unknown) => {
      work.signal.throwIfAborted();
      if (signal.aborted) return undefined;
      // Azure tells an anonymous reader that the container does not exist.
      if (!isDenial(error) && problemOf(error).code !== 'file-missing') throw error;
      refusal = error;
      return undefined;
    });
  const folderAt = async (folder: string, signal?: AbortSignal) =>
    new MetadataFolder(storage, folder, await list(folder, signal), work.signal);

  async function choose(folder: MetadataFolder, name: string): Promise<Found> {
    await folder.json(name);
    const pointer = { kind: 'named', source: join(folder.location, name) } as const;
    return { kind: 'table', folder, choice: { name, pointer, notices: await folder.newerThan(name) } };
  }

  const parent = folderOf(location);
  if (parent !== undefined && isJsonName(nameOf(location))) {
    return choose(await briefly(work, (signal) => folderAt(parent, signal)), named ?? nameOf(location));
  }

  async function tableIn(candidate: string): Promise<Found | undefined> {
    const folder = await folderAt(candidate);
    const choice = named !== undefined && folder.names.length > 0 ? undefined : await folder.current();
    if (named !== undefined && (choice || folder.names.length > 0 || !folder.isListed)) return choose(folder, named);
    return choice && { kind: 'table', folder, choice };
  }

  const nested = join(location, 'metadata');
  for (const candidate of nameOf(location) === 'metadata' ? [location, nested] : [nested, location]) {
    const found = await tableIn(candidate);
    if (found) return found;
  }

  const entries = await list(location);
  if (!entries) {
    if (refusal) throw refusal;
    fail({ code: 'cannot-list', location });
  }
  const inDatabricks =
    holds(entries, DATABRICKS_FOLDER) && (await tableIn(join(location, DATABRICKS_FOLDER, 'metadata')));
  if (inDatabricks) return inDatabricks;
  const below = await tablesBelow(storage, location, entries, enough, work);
  if (below.tables.length > 0) return { kind: 'warehouse', ...below };
  const isFile =
    entries.length === 0 &&
    (await storage.size(location, work.signal).then(
      () => true,
      () => false,
    ));
  return fail({ code: 'no-table', location, found: isFile ? 'file' : contentsOf(entries) });
}

/** The table's folder, as far as the name of the one that holds its metadata files tells. */
export function tableFolderOf(folder: string): string {
  return ['metadata', DATABRICKS_FOLDER].reduce((at, name) => (nameOf(at) === name ? folderOf(at)! : at), folder);
}

/** A named file needs no listing but to be told of newer ones, and a neglected table's can take minutes. */
async function briefly<T>(work: Work, run: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const timer = setTimeout(abort, OPTIONAL_LISTING_MS);
  work.signal.addEventListener('abort', abort);
  try {
    return await run(controller.signal);
  } finally {
    clearTimeout(timer);
    work.signal.removeEventListener('abort', abort);
  }
}

function contentsOf(entries: StorageEntry[]) {
  if (holds(entries, '_delta_log')) return 'delta';
  if (holds(entries, '.hoodie')) return 'hudi';
  return entries.length > 0 ? 'other-files' : 'nothing';
}
