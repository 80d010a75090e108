/**
 * Turns what a link or a command says into an opened table, a view or a list of tables. An address leads to a metadata
 * file, through a catalog or by searching a folder (`origin.ts`). The table is then given its storage, and a
 * relocation if it is a copy.
 *
 * An opened table comes with a *pinned* address, which names that metadata file. Later questions use it, so that they
 * all see one state of the table while others commit to it.
 */
import { Cache } from '../base/cache.ts';
import { parseIdentifier } from '../base/identifier.ts';
import { fail } from '../base/problem.ts';
import { sqlTableOf } from '../base/sql-table.ts';
import type { Work } from '../base/work.ts';
import { isJsonObject } from '../formats/json.ts';
import { snapshotInCycle } from '../iceberg/spec/metadata.ts';
import { parseTableMetadata } from '../iceberg/spec/metadata-json.ts';
import { locate, type Relocation, relocatedRoot, relocationTo } from '../iceberg/table/relocation.ts';
import { Table, type TableFiles } from '../iceberg/table/table.ts';
import { coalescing } from '../storage/coalescing.ts';
import { type DroppedFile, DroppedStorage } from '../storage/dropped.ts';
import { folderOf, nameOf, schemeOf, storeOf } from '../storage/location.ts';
import { inAnyForm } from '../storage/normal-forms.ts';
import { ofOneVersion } from '../storage/one-version.ts';
import { routed } from '../storage/routed.ts';
import type { Storage } from '../storage/storage.ts';
import { withArchives } from './archives.ts';
import { DroppedCatalogs } from './dropped-catalogs.ts';
import { tableFolderOf } from './folder/find.ts';
import { guessedName } from './folder/guessed-name.ts';
import type { CatalogAddress, CatalogTable, Connection, Gateway } from './gateway/gateway.ts';
import type { Opened, SandboxFiles, TableAddress } from './opened.ts';
import { originAt, originIn } from './origin.ts';
import type { Platform } from './platform.ts';
import type { NamespaceContents } from './rest/listing.ts';
import { type SampleIndex, type Samples, sampleStorage } from './samples.ts';
import { parseLocation, typedForm } from './typed-location.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'parent-cycle': { file: string; snapshotId: string };
    'sandbox-table-gone': { location: string };
  }
}

const TABLES_KEPT = 16;
const NAMES_KEPT = 1_000_000;

type OpenSandbox = (packed: string, connections: Connections, work: Work) => Promise<SandboxFiles>;
let openSandbox: OpenSandbox | undefined;

/** The sandbox lies above this layer, and is loaded only when it is used. */
export function openSandboxesWith(open: OpenSandbox): void {
  openSandbox = open;
}

export class Connections {
  readonly #platform: Platform;
  readonly #dropped = new DroppedStorage();
  readonly #droppedCatalogs = new DroppedCatalogs(this.#dropped);
  readonly #samples: Samples;
  readonly #pinned = new Cache<Opened>(TABLES_KEPT);
  /** For each address that names no metadata file, the key of the one that it led to last. */
  readonly #current = new Map<string, string>();
  readonly #files = new Map<string, TableFiles>();
  readonly #listings = new Cache<NamespaceContents>(NAMES_KEPT, ({ tables }) => tables.length + 1);
  #holdsVersions = false;
  #connected: ReturnType<Platform['connect']> | undefined;
  #changes: Promise<unknown> = Promise.resolve();

  constructor(platform: Platform) {
    this.#platform = platform;
    this.#samples = sampleStorage(platform.samples);
  }

  /**
   * An address that names its metadata file is answered from memory; any other looks for the newest commit. The search
   * of a warehouse may stop at `enough` tables.
   */
  async open(address: TableAddress, work: Work, enough?: number): Promise<Opened> {
    const key = keyOf(address);
    if (this.#pinned.has(key)) return this.#pinned.get(key, () => this.#load(address, work));
    const opened = await this.#load(address, work, enough);
    if (opened.kind !== 'table') return opened;
    const pin = keyOf(opened.pinned);
    // The file that was current until now must not go on saying so.
    for (const stale of [pin, this.#current.get(key) ?? pin]) this.#pinned.delete(stale);
    this.#current.set(key, pin);
    return this.#pinned.get(pin, async () => opened);
  }

  /** The metadata file that an address leads to now. Unlike `open`, it leaves what is cached as it is. */
  async newestMetadata(address: TableAddress, work: Work): Promise<string | undefined> {
    const opened = await this.#load(address, work);
    return opened.kind === 'table' ? opened.table.metadataLocation : undefined;
  }

  sampleIndex(): Promise<SampleIndex> {
    return this.#samples.index();
  }

  /** Makes files that were given to the page readable as `folder:NAME`. */
  drop(files: readonly DroppedFile[]): void {
    this.#dropped.add(files);
    this.#droppedCatalogs.forget();
    this.forgetListings();
    this.#forgetTables();
  }

  /** For "try again": a damaged file may have been mended since a part of it was read. */
  forgetVersions(): void {
    if (this.#holdsVersions) this.#forgetTables();
  }

  /** Whatever is cached of a table's files is keyed by these, and so is forgotten with them. */
  #forgetTables(): void {
    this.#pinned.clear();
    this.#files.clear();
    this.#holdsVersions = false;
  }

  configure(connection: Connection): Promise<void> {
    this.forgetListings();
    return this.#change((gateway) => gateway.configure(connection));
  }

  /** What lies directly in a namespace of a catalog. It is kept, so that a search does not ask again. */
  list({ catalog, warehouse }: CatalogAddress, namespace: string[]): Promise<NamespaceContents> {
    return this.#listings.get(JSON.stringify([catalog, warehouse, namespace]), async () =>
      (await this.connected()).gateway.list({ catalog, warehouse }, namespace),
    );
  }

  forgetListings(): void {
    this.#listings.clear();
  }

  /** Takes a location that the user typed or approved, and returns it fit for a link: clean, and with no secret. */
  async accept(typed: string): Promise<string> {
    const { location, secrets } = parseLocation(typed);
    if (Object.keys(secrets).length > 0) await this.configure({ kind: 'storage', url: location, properties: secrets });
    else if (storeOf(location)) await this.#change((gateway) => gateway.approve(location));
    return typedForm(location);
  }

  /** Takes the secrets in a location that a link or a command names. Unlike `accept`, it approves no host. */
  async hold(typed: string): Promise<string> {
    const { location, secrets } = parseLocation(typed);
    if (Object.keys(secrets).length > 0)
      await this.configure({ kind: 'storage', url: location, properties: secrets, fromLink: true });
    return location;
  }

  /** The gateway, once every change that was asked for before has been made. */
  async connected(): ReturnType<Platform['connect']> {
    await this.#changes;
    return (this.#connected ??= this.#platform
      .connect()
      .then(({ gateway, isRelay }) => ({ gateway: this.#droppedCatalogs.addedTo(gateway), isRelay })));
  }

  #change(make: (gateway: Gateway) => Promise<void>): Promise<void> {
    const change = this.connected().then(({ gateway }) => make(gateway));
    this.#changes = change.catch(() => undefined);
    return change;
  }

  async #load(address: TableAddress, work: Work, enough?: number): Promise<Opened> {
    const { catalog, warehouse } = address;
    const named = address.metadata?.split(/[\\/]/).at(-1) || undefined;
    const isSample = schemeOf(address.table) === 'sample';
    const inCatalog =
      catalog && !schemeOf(address.table) ? { catalog, warehouse, name: parseIdentifier(address.table) } : undefined;
    const sandbox = address.sandbox ? await openSandbox?.(address.sandbox, this, work) : undefined;
    if (sandbox?.root === address.table) {
      const tables = sandbox.tables.map(({ name, location }) => ({
        name,
        address: { table: location, sandbox: address.sandbox },
      }));
      return { kind: 'warehouse', tables, search: 'whole' };
    }
    const inSandbox = sandbox?.tables.find(({ location }) => location === address.table);
    const storage = inSandbox ? sandbox!.storage : this.#storageFor(inCatalog);
    if (!inSandbox && schemeOf(address.table) === 'sandbox')
      fail({ code: 'sandbox-table-gone', location: address.table });
    const origin = inCatalog
      ? await originIn((await this.connected()).gateway, inCatalog, named, work)
      : await originAt(storage, inSandbox?.location ?? (await this.#locationOf(address.table)), named, work, enough);
    if (origin.kind === 'warehouse') return origin;

    const { metadataLocation, json, pointer, notices } = origin;
    const name = isSample ? await this.#samples.identifier(metadataLocation) : (inSandbox?.name ?? origin.name);
    if (json['view-uuid'] !== undefined) return { kind: 'view', name, metadataLocation, json };

    const metadata = parseTableMetadata(metadataLocation, json);
    const looped = snapshotInCycle(metadata);
    if (looped) notices.push({ code: 'parent-cycle', file: metadataLocation, snapshotId: String(looped.snapshotId) });
    if (isJsonObject(json.refs) && 'main' in json.refs && !metadata.refs.has('main'))
      notices.push({ code: 'main-unset', file: metadataLocation });
    const relocation = address.root
      ? relocationTo(metadata, await this.#locationOf(address.root))
      : origin.relocation(metadata);
    const files =
      inSandbox?.files(metadata) ?? this.#filesOf([inCatalog, metadata.tableUuid, relocation], storage, relocation);
    const chosen = nameOf(metadataLocation);
    const others = origin.beside ?? metadata.metadataLog.map(({ metadataFile }) => nameOf(metadataFile)).reverse();
    return {
      kind: 'table',
      name,
      sqlName: inCatalog || isSample || inSandbox ? sqlTableOf(name) : guessedName(foldersOf(metadataLocation, name)),
      table: new Table(metadata, metadataLocation, files),
      pinned: { ...address, metadata: chosen },
      pointer,
      relocatedTo: relocation && !isSample ? relocatedRoot(relocation) : undefined,
      otherMetadata: others.filter((other) => other !== chosen),
      notices,
    };
  }

  async #locationOf(typed: string): Promise<string> {
    const location = await this.hold(typed);
    return schemeOf(location) ? location : (await this.connected()).gateway.absolute(location);
  }

  #storageFor(table: CatalogTable | undefined): Storage {
    const outside = ofOneVersion(
      routed(async () => (await this.connected()).gateway.storage(table)),
      {
        onHeld: () => (this.#holdsVersions = true),
        onReplaced: () => this.#forgetTables(),
      },
    );
    const remote = coalescing(outside);
    const own = new Map([
      ['sample', coalescing(this.#samples)],
      ['folder', this.#dropped],
      ['', inAnyForm(outside)],
    ]);
    return withArchives(routed((location) => own.get(schemeOf(location)) ?? remote));
  }

  // Versions of one table share these, and with them the cached manifests.
  #filesOf(identity: unknown, storage: Storage, relocation: Relocation | undefined): TableFiles {
    const key = JSON.stringify(identity);
    const files = this.#files.get(key) ?? { storage, locate: (path) => locate(relocation, path) };
    this.#files.set(key, files);
    return files;
  }
}

function foldersOf(metadataLocation: string, name: string[]): string[] {
  const above = folderOf(tableFolderOf(folderOf(metadataLocation) ?? ''));
  return above ? [nameOf(above), ...name] : name;
}

function keyOf({ table, catalog, warehouse, metadata, root, sandbox }: TableAddress): string {
  return JSON.stringify([table, catalog || '', warehouse || '', metadata || '', root || '', sandbox || '']);
}
