/**
 * One table of a REST catalog, and the access to its files that the catalog grants: vended credentials, or remote
 * signing. Credentials are renewed shortly before they expire, and after a refusal. Many reads are refused at once, so
 * each says which `generation` it used, and they share one renewal.
 */
import { fail, problemOf } from '../../base/problem.ts';
import { isJsonObject, type JsonObject } from '../../formats/json.ts';
import type { HttpRequest } from '../../storage/http/client.ts';
import { hostOf, pathOf, schemeOf } from '../../storage/location.ts';
import { DELEGATION, layered, type Properties } from '../settings/properties.ts';
import type { Redactor } from '../settings/redactor.ts';
import { Credentials, LoadResult, Signed } from './reply.ts';
import type { RestSession } from './session.ts';

export interface Loaded {
  kind: 'table' | 'view';
  metadataLocation: string;
  json: JsonObject;
  /** The file was found in a copy of the warehouse, and not where the catalog says. */
  isCopy?: boolean;
}

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'table-unknown': { name: string; catalog: string; detail: string };
    'server-planning': { name: string };
    'read-restricted': { name: string };
  }
}

const VENDING = 'vended-credentials';
const RENEW_EARLY_MS = 60_000;
// Credentials that are refused so soon after a renewal have not expired, and renewing again would not help.
const SETTLE_MS = 1000;

export class TableGrant {
  readonly #session: RestSession;
  readonly #name: string[];
  readonly #redactor: Redactor;
  /** What the user asks the catalog for, if they have said. */
  readonly #chosen: string | undefined;
  /** The header's value that the catalog accepted; empty for no header. */
  #accepted: string | undefined;
  #result: LoadResult | undefined;
  #renewal: Promise<unknown> | undefined;
  #renewedAt = 0;
  #receivedAt = 0;
  /** Counts the times that credentials were received. */
  generation = 0;

  constructor(session: RestSession, name: string[], own: Properties, redactor: Redactor) {
    this.#session = session;
    this.#name = name;
    this.#redactor = redactor;
    this.#chosen = own[`header.${DELEGATION}`];
  }

  /** Whether the user asked for no delegation, in Glue's word or Lakekeeper's. Some catalogs grant it all the same. */
  get isDeclined(): boolean {
    return this.#chosen === 'none' || this.#chosen === 'client-managed';
  }

  get catalogUrl(): string {
    return this.#session.url;
  }

  /** Asks the catalog for the table's current state. */
  async load(signal?: AbortSignal): Promise<Loaded> {
    let kind: Loaded['kind'] = 'table';
    const result = await this.#loadTable(signal).catch(async (error: unknown) => {
      const problem = problemOf(error);
      if (problem.code !== 'catalog-error' || problem.status !== 404) throw error;
      kind = 'view';
      const url = this.#session.urlOf('views', this.#name);
      const view =
        this.#session.offers('views/{view}') &&
        (await this.#session.call(LoadResult, { url }, signal).catch(() => undefined));
      signal?.throwIfAborted();
      return (
        view ||
        fail({ code: 'table-unknown', name: this.#name.join('.'), catalog: this.catalogUrl, detail: problem.detail })
      );
    });
    this.#receive(result);
    const metadataLocation = result['metadata-location'] ?? this.#session.urlOf('tables', this.#name);
    return { kind, metadataLocation, json: result.metadata };
  }

  /** Fails where the catalog hides part of the table. Manifests are refused too: their bounds quote hidden rows. */
  async checkReadable(): Promise<void> {
    const { config, 'read-restrictions': restrictions } = await this.#loaded();
    const name = this.#name.join('.');
    if (restricts(restrictions)) fail({ code: 'read-restricted', name });
    const mode = config['scan-planning-mode'] ?? this.#session.named['scan-planning-mode'];
    if (mode?.toLowerCase() === 'server') fail({ code: 'server-planning', name });
  }

  /** The servers and buckets that the catalog names for this table. */
  async hosts(): Promise<string[]> {
    const { metadata, ...result } = await this.#loaded();
    const written = isJsonObject(metadata.properties) ? metadata.properties : {};
    const prefixes = result['storage-credentials'].map(({ prefix }) => prefix);
    return [result['metadata-location'], metadata.location, written['write.data.path'], ...prefixes]
      .filter((location) => typeof location === 'string')
      .map(hostOf);
  }

  /** What the catalog says for one file, with credentials that have time left. */
  async propertiesFor(location: string): Promise<Properties> {
    const properties = this.#select(await this.#loaded(), location);
    const expiry = Math.min(
      ...Object.entries(properties).flatMap(([name, ms]) => (name.includes('expires-at') && Number(ms)) || []),
    );
    const early = Math.min(RENEW_EARLY_MS, (expiry - this.#receivedAt) / 4);
    const renewed = Date.now() > expiry - early && (await this.renewAfter(this.generation));
    return renewed ? this.#select(await this.#loaded(), location) : properties;
  }

  /** Gets credentials newer than `generation`'s, once for all the reads that need them. False if that is futile. */
  async renewAfter(generation: number): Promise<boolean> {
    if (generation === this.generation && !this.#renewal && Date.now() - this.#renewedAt >= SETTLE_MS) {
      this.#renewal = this.#renew().finally(() => {
        this.#renewal = undefined;
        this.#renewedAt = Date.now();
      });
    }
    await this.#renewal;
    return generation !== this.generation;
  }

  /** Has the catalog sign one request to S3. */
  async sign(request: HttpRequest, region: string, signal?: AbortSignal): Promise<HttpRequest> {
    const ask = async () => {
      const { config, 'remote-signing-config': signing } = await this.#loaded();
      const headers = Object.fromEntries(Object.entries(request.headers ?? {}).map(([name, value]) => [name, [value]]));
      const { url: uri, method = 'GET' } = request;
      const call = {
        url: this.#session.reachable(this.#signerUrl({ ...this.#session.named, ...config }, Boolean(signing))),
        method: 'POST' as const,
        headers: { ...joined(signing?.headers ?? {}), 'content-type': 'application/json' },
        body: JSON.stringify({ region, uri, method, headers, properties: signing?.properties }),
        token: config.token,
      };
      return this.#session.call(Signed, call, signal);
    };
    const { generation } = this;
    const signed = await ask().catch(async (error: unknown) => {
      // A table's token expires, and so does the address of Nessie's signer, which then answers 400.
      const problem = problemOf(error);
      const isStale =
        problem.code === 'catalog-error'
          ? problem.status === 400
          : problem.code === 'sign-in-refused' && this.#result?.config.token;
      if (isStale && (await this.renewAfter(generation))) return ask();
      throw error;
    });
    const { host: _, ...headers } = joined(signed.headers);
    return { ...request, url: signed.uri, headers: { ...request.headers, ...headers } };
  }

  #signerUrl(properties: Properties, hasConfig: boolean): string {
    const base = properties['signer.uri'] ?? properties['s3.signer.uri'];
    const endpoint = properties['signer.endpoint'] ?? properties['s3.signer.endpoint'];
    if (endpoint && schemeOf(endpoint)) return endpoint;
    if (!endpoint && (hasConfig || !base)) return `${this.#session.urlOf('tables', this.#name)}/sign`;
    return `${(base ?? this.catalogUrl).replace(/\/+$/, '')}/${(endpoint ?? 'v1/aws/s3/sign').replace(/^\/+/, '')}`;
  }

  #select({ config, 'storage-credentials': credentials }: LoadResult, location: string): Properties {
    const spelled = (place: string) => (place.includes('://') ? `${hostOf(place)}/${pathOf(place)}` : place);
    const [longest] = credentials
      .filter(({ prefix }) => location.startsWith(prefix) || `${spelled(location)}/`.startsWith(spelled(prefix)))
      .sort((a, b) => b.prefix.length - a.prefix.length);
    return layered(this.#session.named, config, longest?.config ?? {});
  }

  /**
   * Asks for less after each refusal, since the user's own keys may still do. Gravitino takes one mechanism only, a
   * catalog that may not vend refuses the header, a CORS rule may not allow it, and Glue vends unless told `none`.
   */
  async #loadTable(signal?: AbortSignal): Promise<LoadResult> {
    const url = this.#session.urlOf('tables', this.#name);
    const usual = this.#chosen ? [this.#chosen, ''] : [this.#session.delegation, VENDING, '', 'none'];
    const values = new Set(this.#accepted === undefined ? usual : [this.#accepted]);
    const refusals: unknown[] = [];
    for (const value of values) {
      try {
        const result = await this.#session.call(LoadResult, { url, headers: headerOf(value) }, signal);
        if (value === VENDING && !this.#chosen) this.#session.delegation = value;
        this.#accepted = value;
        return result;
      } catch (error) {
        const problem = problemOf(error);
        if (problem.code === 'cors-blocked') for (const other of [VENDING, 'none']) values.delete(other);
        else if (!('status' in problem) || ![400, 403].includes(problem.status)) throw error;
        // The answer to the plainest request is the one that tells why.
        if (value) refusals.push(error);
        else refusals.unshift(error);
      }
    }
    throw refusals[0];
  }

  async #loaded(): Promise<LoadResult> {
    if (!this.#result) await (this.#renewal ??= this.load().finally(() => (this.#renewal = undefined)));
    return this.#result!;
  }

  async #renew(): Promise<void> {
    const held = await this.#loaded();
    if (held['storage-credentials'].length > 0 && this.#session.offers('tables/{table}/credentials')) {
      const call = {
        url: `${this.#session.urlOf('tables', this.#name)}/credentials`,
        headers: headerOf(this.#accepted),
      };
      const fresh = await this.#session.call(Credentials, { ...call, token: held.config.token }).catch(() => undefined);
      if (fresh?.['storage-credentials'].length) return this.#receive({ ...held, ...fresh });
    }
    await this.load();
  }

  #receive(result: LoadResult): void {
    for (const { config } of [result, ...result['storage-credentials']]) this.#redactor.learn(config);
    // The rest of the metadata can be large, and the caller keeps it.
    const { location, properties } = result.metadata;
    this.#result = { ...result, metadata: { location, properties } };
    this.#receivedAt = Date.now();
    this.generation++;
  }
}

const headerOf = (value: string | undefined): Record<string, string> => (value ? { [DELEGATION]: value } : {});

/** Whether `read-restrictions` holds anything. A kind that is not known counts, and a filter of `true` does not. */
function restricts(value: unknown): boolean {
  if (value === undefined || value === null || value === true) return false;
  if (typeof value !== 'object') return true;
  const isEmpty = (part: unknown) => part === null || part === true || (Array.isArray(part) && part.length === 0);
  return !Object.values(value).every(isEmpty);
}

function joined(headers: Record<string, string[]>): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, values]) => [name.toLowerCase(), values.join(',')]));
}
