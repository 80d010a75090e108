/** The tables and settings between two statements. One never changes once its statement has ended. */
import { encodeUtf8 } from '../base/bytes.ts';
import { formatIdentifier } from '../base/identifier.ts';
import type { TableMetadata } from '../iceberg/spec/metadata.ts';
import { Table, type TableFiles } from '../iceberg/table/table.ts';
import { metadataPath, type Version } from '../iceberg/write/commit.ts';
import { isWithin } from '../storage/location.ts';
import type { MemoryStorage } from '../storage/memory.ts';
import { routed } from '../storage/routed.ts';
import { broken, exists, isSameName, unknown } from './problems.ts';

export interface TableEntry extends Version {
  name: string[];
  /** Of the real table that this is a fork of. */
  forked?: TableFiles | undefined;
}

export interface Warehouse {
  root: string;
  storage: MemoryStorage;
  tables: TableEntry[];
  /** How many snapshots each name has had. */
  snapshotCounts: ReadonlyMap<string, number>;
  namespace: string[];
  settings: ReadonlyMap<string, string>;
}

/** A name is also a folder's, on any file system. */
const FOLDER_NAME = /^[\p{L}\p{N}_](?:[\p{L}\p{N}\p{M}_ -]*[\p{L}\p{N}\p{M}_])?$/u;
const LONGEST_NAME = 200;

export const isFolderName = (part: string): boolean =>
  FOLDER_NAME.test(part) && encodeUtf8(part).length <= LONGEST_NAME;

const startsWith = (name: string[], start: string[]) => start.every((part, i) => isSameName(part, name[i] ?? ''));
const isSamePath = (a: string[], b: string[]) => a.length === b.length && startsWith(a, b);

/** There is one catalog, so the first of three parts is taken for its name. */
export function fullName({ namespace }: Warehouse, path: string[]): string[] {
  return path.length === 1 ? [...namespace, ...path] : path.slice(path.length > 2 ? 1 : 0);
}

export function tableNamed(warehouse: Warehouse, path: string[]): TableEntry | undefined {
  const named = (wanted: string[]) => warehouse.tables.find(({ name }) => isSamePath(name, wanted));
  return named(fullName(warehouse, path)) ?? named(path);
}

/** A name without its namespace will do where only one table has it. */
export function findTable(warehouse: Warehouse, path: string[]): TableEntry | undefined {
  const exact = tableNamed(warehouse, path);
  const [only, other] = warehouse.tables.filter(({ name }) => isSamePath(name.slice(-1), path));
  return exact ?? (other ? broken('ambiguous', formatIdentifier(path)) : only);
}

export const unknownTable = ({ tables }: Warehouse, path: string[]): never =>
  unknown(
    'table',
    formatIdentifier(path),
    tables.map(({ name }) => formatIdentifier(name)),
  );

export function checkNewName({ tables }: Warehouse, name: string[]): void {
  const shown = formatIdentifier(name);
  if (!name.every(isFolderName)) broken('table-name', shown);
  const clash = tables.find((other) => startsWith(other.name, name) || startsWith(name, other.name));
  if (clash?.name.length === name.length) exists('table', shown);
  if (clash) broken('inside-table', formatIdentifier(clash.name));
}

const identities = new WeakMap<object, Map<string, object>>();
const UNFORKED = {};

/**
 * A file's name comes of all the statements before it, so what was decoded of it holds in every later state. Only its
 * partition values are decoded by the table's present schema.
 */
function identityOf({ specs }: TableMetadata, owner: object): object {
  const known = identities.get(owner) ?? identities.set(owner, new Map()).get(owner)!;
  const key = JSON.stringify([...specs.values()]);
  return known.get(key) ?? known.set(key, {}).get(key)!;
}

/** What lies within the table's location is in memory. A fork's older files are read where they lie. */
export function filesOf({ storage }: Warehouse, metadata: TableMetadata, forked: TableFiles | undefined): TableFiles {
  const isOwn = (path: string) => !forked || isWithin(path, metadata.location);
  return {
    storage: routed((location) => (isOwn(location) ? storage : forked!.storage)),
    locate: (path) => (isOwn(path) ? path : forked!.locate(path)),
    identity: identityOf(metadata, forked ?? UNFORKED),
  };
}

export const openEntry = (warehouse: Warehouse, entry: TableEntry): Table =>
  new Table(entry.metadata, metadataPath(entry), filesOf(warehouse, entry.metadata, entry.forked));
