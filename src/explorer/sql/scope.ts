/** The tables that a query may name: those of the catalog or the warehouse that it was opened on, and no others. */
import { formatIdentifier } from '../../base/identifier.ts';
import { fail, problemOf } from '../../base/problem.ts';
import { tableFolderOf } from '../../catalog/folder/find.ts';
import { guessedName } from '../../catalog/folder/guessed-name.ts';
import type { OpenedTable, OpenedView, TableAddress } from '../../catalog/opened.ts';
import { typedForm } from '../../catalog/typed-location.ts';
import { fold } from '../../iceberg/sql/names.ts';
import { folderOf, join, nameOf, pathOf, rootOf, schemeOf } from '../../storage/location.ts';
import { walkCatalog } from '../opening/browse.ts';
import type { Context } from '../session.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sql-table-ambiguous': { name: string; known: string[] };
    'sql-catalog-ignored': { catalog: string };
  }
}

export interface Entry {
  name: string[];
  address: TableAddress;
}

export interface Found extends Entry {
  opened: OpenedTable | OpenedView;
}

const ABSENT = ['table-unknown', 'no-table', 'file-missing', 'cannot-list'];

const endsWith = (name: string[], end: string[], isSame: (a: string, b: string) => boolean) =>
  end.length <= name.length && end.every((part, i) => isSame(part, name[name.length - end.length + i]!));
const isAlike = (a: string, b: string) => fold(a) === fold(b);
const folderOfTable = ({ opened }: Found) =>
  tableFolderOf(folderOf(opened.kind === 'table' ? opened.table.metadataLocation : opened.metadataLocation) ?? '');

/** Folders may end in `.db` or in an id. */
export function plainName(folders: string[]): string[] {
  const { namespace, table } = guessedName(folders);
  return [...folders.slice(0, -2), ...(folders.length > 1 ? namespace : []), table];
}

export class Scope {
  /** The table or view that the address itself leads to. */
  open: Found | undefined;
  readonly #address: TableAddress;
  readonly #context: Context;
  readonly #inCatalog: boolean;
  /** By address, so that one query sees one commit of each table. */
  readonly #opened = new Map<string, Promise<Found | undefined>>();
  #listed: Entry[] | undefined;
  #warehouseName: string[] = [];

  private constructor(address: TableAddress, context: Context) {
    this.#address = address;
    this.#context = context;
    this.#inCatalog = Boolean(address.catalog) && !schemeOf(address.table);
  }

  /** With a catalog and no table, the address is the catalog's. */
  static async of(address: TableAddress, context: Context): Promise<Scope> {
    const scope = new Scope(address, context);
    if (!address.table) return scope;
    const opened = await context.connections.open(address, context.work);
    const list = (tables: Entry[]) => tables.map((entry) => ({ ...entry, name: plainName(entry.name) }));
    if (opened.kind === 'warehouse') {
      scope.#listed = list(opened.tables);
      scope.#warehouseName = plainName([nameOf(address.table.replace(/[\\/]+$/, ''))]);
      return scope;
    }
    const name = opened.kind === 'table' ? [...opened.sqlName.namespace, opened.sqlName.table] : opened.name;
    scope.open = { name, address, opened };
    // A sample, a sandbox, or what was dropped, has a top that is cheap to list.
    const folder = folderOfTable(scope.open);
    const [top = '', ...below] = pathOf(folder).split('/');
    if (/^(sample|folder|sandbox)$/.test(schemeOf(folder)) && (below.length > 0 || address.sandbox)) {
      const { sandbox } = address;
      const whole = await context.connections.open(
        { table: sandbox ? rootOf(folder) : join(rootOf(folder), top), sandbox },
        context.work,
      );
      if (whole.kind === 'warehouse') scope.#listed = list(whole.tables);
    }
    return scope;
  }

  /** Every table that can be listed. One that lies beside the open table is found only by its name. */
  async entries(): Promise<Entry[]> {
    if (!this.#inCatalog) return this.#listed ?? (this.open ? [this.open] : []);
    const entries: Entry[] = [];
    for await (const { name, tables, views } of walkCatalog(this.#catalog, this.#context, () => true))
      for (const member of [...tables, ...views]) entries.push(this.#inNamespace([...name, member]));
    return entries;
  }

  async find(parts: string[]): Promise<Found | undefined> {
    const found = await this.#find(parts);
    if (found || parts.length < 3) return found;
    const inCatalog = await this.#find(parts.slice(1));
    if (inCatalog) this.#context.work.notice({ code: 'sql-catalog-ignored', catalog: parts[0]! });
    return inCatalog;
  }

  async load(entry: Entry): Promise<Found | undefined> {
    const { connections, work } = this.#context;
    const { open } = this;
    const { table } = entry.address;
    if (
      open &&
      (this.#inCatalog
        ? table === formatIdentifier(open.name)
        : table === typedForm(folderOfTable(open)) || entry === open)
    )
      return { ...open, name: entry.name };
    const found =
      this.#opened.get(table) ??
      connections
        .open(entry.address, work)
        .then((opened) => (opened.kind === 'warehouse' ? undefined : { ...entry, opened }));
    this.#opened.set(table, found);
    return found;
  }

  get #catalog() {
    return { catalog: this.#address.catalog!, warehouse: this.#address.warehouse };
  }

  #inNamespace(name: string[]): Entry {
    return { name, address: { ...this.#catalog, table: formatIdentifier(name) } };
  }

  async #find(parts: string[]): Promise<Found | undefined> {
    const { open } = this;
    if (open && endsWith(open.name, parts, (a, b) => a === b)) return open;
    for (const entry of this.#guesses(parts)) {
      const found = await this.load(entry).catch((error: unknown) => {
        if (!ABSENT.includes(problemOf(error).code)) throw error;
      });
      if (found) return found;
    }
    const entries = await this.entries();
    const named = (isSame: typeof isAlike) =>
      entries.filter(({ name }) => endsWith([...this.#warehouseName, ...name], parts, isSame));
    const alike = [named((a, b) => a === b), named(isAlike)].find(({ length }) => length > 0) ?? [];
    const whole = alike.filter(({ name }) => name.length === parts.length);
    const [only, ...others] = whole.length > 0 ? whole : alike;
    if (others.length === 0) return only && this.load(only);
    if (open && endsWith(open.name, parts, isAlike)) return open;
    const known = alike.slice(0, 8).map(({ name }) => formatIdentifier(name));
    return fail({ code: 'sql-table-ambiguous', name: parts.join('.'), known });
  }

  /** Where a name would lie, for those places that can be tried without a listing. */
  #guesses(parts: string[]): Entry[] {
    if (this.#inCatalog) {
      const name = parts.length > 1 ? parts : [...(this.open?.name.slice(0, -1) ?? []), ...parts];
      return name.length > 1 ? [this.#inNamespace(name)] : [];
    }
    // A name must not climb out of the warehouse.
    if (!this.open || this.#listed || parts.length > 2 || parts.some((part) => /^\.|[\\/:!]|^$/.test(part))) return [];
    const own = folderOfTable(this.open);
    const above = parts.reduce<string | undefined>((folder) => folder && folderOf(folder), own);
    if (!above || schemeOf(own) === 'sample') return [];
    const paths = parts.length === 1 ? [parts] : [parts, [`${parts[0]}.db`, parts[1]!]];
    return paths.map((path) => ({ name: parts, address: { table: typedForm(join(above, ...path)) } }));
  }
}
