/**
 * The gateway that holds the credentials and makes the requests. Anyone can write a link or a table's metadata, so it
 * keeps track of who named each catalog: *given* on the command line, *typed* by the user, or only in a *link*. The
 * last is sent none of the user's credentials. Every failure passes through the redactor on its way out.
 */
import { Cache } from '../../base/cache.ts';
import { fail } from '../../base/problem.ts';
import type { HttpClient } from '../../storage/http/client.ts';
import type { AwsKeys } from '../../storage/http/sigv4.ts';
import { hostOf, schemeOf, storeOf } from '../../storage/location.ts';
import { around, routed } from '../../storage/routed.ts';
import type { Storage } from '../../storage/storage.ts';
import type { PointerCatalog } from '../pointers/pointers.ts';
import { type Query, sqlCatalog } from '../pointers/sql.ts';
import { authFor } from '../rest/auth.ts';
import { RestSession } from '../rest/session.ts';
import { catalogTypeOf } from '../settings/catalog-type.ts';
import {
  awsKeysIn,
  catalogUrl,
  layered,
  type OwnSettings,
  type Properties,
  storageProperties,
  type TokenRequest,
} from '../settings/properties.ts';
import { Redactor } from '../settings/redactor.ts';
import { catalogRoute } from '../settings/routes.ts';
import { type Catalog, type CatalogEntry, pointerCatalog, type Reach, restCatalog } from './catalogs.ts';
import type { CatalogAddress, CatalogTable, Connection, Gateway } from './gateway.ts';
import type { HostRules } from './host-rules.ts';
import { remoteStorage } from './stores.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'local-path': { path: string };
    /** Only a link names it, or the page has no launcher to open it with. */
    'catalog-not-given': { catalog: string };
  }
}

interface Disk {
  storage: Storage;
  absolute: (path: string) => string;
}

export interface DirectOptions {
  http: HttpClient;
  /** Absent where there is no disk to read. */
  disk?: Disk | undefined;
  /** Where `disk` is confined: all of it, for the catalog on the command line, and a way to serve one table's folder. */
  wholeDisk?: (Disk & { confinedTo(folder: string): Promise<Storage> }) | undefined;
  /** Absent where any host may be asked. */
  hosts?: HostRules | undefined;
  /** Storage settings from the command line and the environment, for every connection. */
  properties?(): Promise<Properties>;
  /** What the command line gave for a catalog, by its URL or its name. */
  given?(catalog: string): Promise<Properties | undefined>;
  /** The keys to sign with: `keys`, or else a profile's or the environment's; as the role that the settings name. */
  awsKeys?(keys: AwsKeys | undefined, properties: Properties, prefixes: string[]): Promise<AwsKeys | undefined>;
  cloudToken?(request: TokenRequest, properties: Properties): Promise<string | undefined>;
  /** `isGiven` where the environment's password may be sent. */
  postgres?: (uri: string, properties: Properties, isGiven: boolean) => Promise<Query>;
}

const KEPT = 64;
const NO_CREDENTIALS: OwnSettings = { properties: {}, awsKeys: async () => undefined, token: async () => undefined };

export class DirectGateway implements Gateway {
  readonly #options: DirectOptions;
  readonly #redactor = new Redactor();
  /** By catalog URL. */
  readonly #catalogs = new Map<string, Connection>();
  /** By server or bucket, the latest last. */
  readonly #stores = new Map<string, Connection>();
  /** What a trial falls back on. */
  readonly #settled = new Map<string, Connection>();
  readonly #opened = new Cache<Catalog>(KEPT);
  readonly #entries = new Cache<CatalogEntry>(KEPT);
  readonly #plain = new Cache<{ own: OwnSettings; storage: Storage }>(KEPT);

  constructor(options: DirectOptions) {
    this.#options = options;
  }

  async configure(connection: Connection): Promise<void> {
    const { kind, url, restored, trial } = connection;
    const [held, key] = kind === 'catalog' ? [this.#catalogs, catalogUrl(url)] : [this.#stores, hostOf(url)];
    if (restored && held.has(key)) return;
    if (trial === undefined) this.#settled.set(`${kind} ${key}`, connection);
    const next = trial === 'undo' ? this.#settled.get(`${kind} ${key}`) : connection;
    held.delete(key);
    if (next) held.set(key, next);
    if (!connection.fromLink) this.#options.hosts?.approve(key);
    for (const cache of [this.#opened, this.#entries, this.#plain]) cache.clear();
  }

  async approve(location: string): Promise<void> {
    this.#options.hosts?.approve(location);
  }

  async absolute(path: string): Promise<string> {
    return this.#disk(path).absolute(path);
  }

  list(catalog: CatalogAddress, namespace: string[], signal?: AbortSignal) {
    return this.#redactor.guard(async () => {
      const contents = await (await this.#catalog(catalog)).list(namespace, signal);
      return { ...contents, problems: contents.problems.map((problem) => this.#redactor.redact(problem)) };
    });
  }

  load(table: CatalogTable, signal?: AbortSignal) {
    return this.#redactor.guard(async () => (await this.#entry(table)).load(signal));
  }

  storage(table?: CatalogTable): Storage {
    const { hosts, http } = this.#options;
    const storage = routed(async (location) => {
      if (table) return (await this.#entry(table)).storageFor(location);
      if (!schemeOf(location)) return this.#disk(location).storage;
      const { own, storage } = await this.#plain.get(hostOf(location), async () => {
        const own = await this.#own({}, this.#connectionTo(location));
        return { own, storage: remoteStorage(http, own) };
      });
      hosts?.check(location, own.properties, []);
      return storage;
    });
    return around(storage, (_, run) => this.#redactor.guard(run));
  }

  #disk(path: string) {
    return this.#options.disk ?? fail({ code: 'local-path', path });
  }

  /** A table's files may lie in a second bucket of the store that the user has just connected to. */
  #connectionTo(location: string): Connection | undefined {
    const store = storeOf(location);
    const ofStore = [...this.#stores.values()].findLast(({ url, restored }) => !restored && storeOf(url) === store);
    return this.#stores.get(hostOf(location)) ?? (store === 's3' || store === 'gcs' ? ofStore : undefined);
  }

  async #own(given: Properties, typed: Connection | undefined): Promise<OwnSettings> {
    const options = this.#options;
    const started = layered(storageProperties((await options.properties?.()) ?? {}), given);
    const properties = typed?.restored ? layered(typed.properties, started) : layered(started, typed?.properties ?? {});
    this.#redactor.learn(properties);
    return {
      properties,
      async awsKeys(...prefixes) {
        if (options.awsKeys) return options.awsKeys(awsKeysIn(properties, ...prefixes), properties, prefixes);
        return awsKeysIn(properties, ...prefixes);
      },
      token: async (request) => {
        const token = await options.cloudToken?.(request, properties);
        if (token) this.#redactor.learn({ token });
        return token;
      },
    };
  }

  #catalog({ catalog, warehouse }: CatalogAddress): Promise<Catalog> {
    return this.#opened.get(JSON.stringify([catalog, warehouse || '']), async () => {
      const { hosts, wholeDisk } = this.#options;
      const given = await this.#options.given?.(catalog);
      const url = catalogUrl(given?.uri ?? catalog);
      const typed = this.#catalogs.get(url);
      const isChosen = Boolean(given || (typed && !typed.fromLink));
      const isRest = catalogTypeOf(url) === 'rest';
      if (isRest && !given) hosts?.check(url, {}, []);
      const own = await this.#own(given ?? {}, typed);
      const settings = layered(own.properties, { warehouse: warehouse ?? '' });
      const http = this.#options.http.via(catalogRoute(own.properties));
      const reach: Reach = {
        http: this.#options.http,
        own,
        check: (location, named) => hosts?.check(location, own.properties, isRest || isChosen ? named : []),
        disk: async (path, folder) =>
          given && folder && wholeDisk ? wholeDisk.confinedTo(wholeDisk.absolute(folder)) : this.#disk(path).storage,
      };
      if (!isRest) {
        const source = given ? 'given' : isChosen ? 'typed' : 'link';
        return pointerCatalog(await this.#pointers(url, source, { ...own, properties: settings }, http), url, reach);
      }
      // A catalog that only a link names gets nothing of the user's, not even a signature.
      const auth = authFor(url, given || typed ? own : NO_CREDENTIALS, http, this.#redactor);
      const session = await RestSession.start(http, auth, url, settings);
      this.#redactor.learn(session.named);
      return restCatalog(session, this.#redactor, reach);
    });
  }

  async #pointers(
    url: string,
    source: 'given' | 'typed' | 'link',
    own: OwnSettings,
    http: HttpClient,
  ): Promise<PointerCatalog> {
    const { disk, wholeDisk, postgres } = this.#options;
    const { properties } = own;
    const type = catalogTypeOf(url);
    const notGiven = () => fail({ code: 'catalog-not-given', catalog: url });
    if (type === 'sqlite') {
      const { storage, absolute } = (source === 'given' ? (wholeDisk ?? disk) : disk) ?? notGiven();
      const { sqliteCatalog, sqlitePath } = await import('../pointers/sqlite.ts');
      return sqliteCatalog(storage, absolute(sqlitePath(url)), properties);
    }
    if (type !== 'glue' && type !== 'postgresql') fail({ code: 'catalog-type', name: url, type });
    if (source === 'link') notGiven();
    if (type === 'glue') return (await import('../pointers/glue.ts')).glueCatalog(http, url, own);
    // The address leaves out the user, the password and the options.
    const uri = properties.uri && catalogUrl(properties.uri) === url ? properties.uri : url;
    return sqlCatalog(url, await (postgres ?? notGiven)(uri, properties, source === 'given'), properties);
  }

  #entry(table: CatalogTable): Promise<CatalogEntry> {
    return this.#entries.get(JSON.stringify([table.catalog, table.warehouse || '', table.name]), async () =>
      (await this.#catalog(table)).table(table.name),
    );
  }
}
