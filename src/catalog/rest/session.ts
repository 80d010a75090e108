import type * as v from 'valibot';
import { fail, problemOf } from '../../base/problem.ts';
import type { HttpClient, HttpRequest } from '../../storage/http/client.ts';
import { jsonOf } from '../../storage/http/json-reply.ts';
import { queryOf } from '../../storage/http/paging.ts';
import { encodeName } from '../../storage/location.ts';
import { isTrue, type Properties } from '../settings/properties.ts';
import { type Auth, headersIn, withHeaders } from './auth.ts';
import { Config, refuse } from './reply.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'not-a-catalog': { url: string; status: number; warehouse: string; detail: string };
  }
}

export interface Call extends HttpRequest {
  /** A token that the catalog gave for one table, sent in place of the user's credentials. */
  token?: string | undefined;
}

const endpointOf = (route: string) => `GET /v1/{prefix}/namespaces/{namespace}/${route}`;

/** A REST catalog whose configuration has been fetched: where its routes are, and how to call them. */
export class RestSession {
  readonly #http: HttpClient;
  readonly #auth: Auth;
  /** Without `/v1`. */
  url: string;
  /** What the catalog says, for storage too. The user's settings are not in it. */
  named: Properties = {};
  /** What to ask for with a table. It changes once the catalog has refused to be asked for both mechanisms at once. */
  delegation = 'vended-credentials,remote-signing';
  /** The catalog's base URL by its own word, where that has another origin than the user's. */
  #alias: string | undefined;
  #headers: Record<string, string> = {};
  #prefix = '';
  #endpoints: string[] = [];

  private constructor(http: HttpClient, auth: Auth, url: string) {
    this.#http = http;
    this.#auth = auth;
    this.url = url;
  }

  static async start(http: HttpClient, auth: Auth, url: string, own: Properties): Promise<RestSession> {
    const session = new RestSession(http, auth, url);
    const { warehouse } = own;
    const request = { url: `${url}/v1/config${warehouse ? `?${queryOf({ warehouse })}` : ''}` };
    const { defaults, overrides, endpoints } = await session.call(Config, request).catch((error: unknown) => {
      const problem = problemOf(error);
      if (problem.code !== 'catalog-error' || problem.status >= 429) throw error;
      return fail({ ...problem, code: 'not-a-catalog', warehouse: warehouse ?? '' });
    });
    session.named = { ...defaults, ...overrides };
    session.#prefix = (overrides.prefix ?? own.prefix ?? defaults.prefix ?? '').replace(/^\/+|\/+$/g, '');
    const hasViews = isTrue({ ...defaults, ...own, ...overrides }['view-endpoints-supported']);
    session.#endpoints = endpoints?.length ? endpoints : hasViews ? ['views', 'views/{view}'].map(endpointOf) : [];
    session.#headers = headersIn(session.named);
    if (overrides.uri && URL.canParse(overrides.uri)) session.#adopt(overrides.uri.replace(/\/+$/, ''));
    return session;
  }

  /** Behind a port forward or a proxy, a catalog calls itself by another origin. Only its path is taken then. */
  #adopt(uri: string): void {
    if (this.#isOwn(uri)) return void (this.url = uri);
    const path = new URL(uri).pathname;
    const at = `${this.url}/`.indexOf(`${path}/`, new URL(this.url).origin.length);
    if (at < 0) return;
    this.url = this.url.slice(0, at + path.length);
    this.#alias = uri;
  }

  /** A URL that the catalog gave, at the origin that the user reaches it by. */
  reachable(url: string): string {
    return this.#alias && url.startsWith(`${this.#alias}/`) ? this.url + url.slice(this.#alias.length) : url;
  }

  /** Whether the catalog declares a GET route, such as `views`. One that declares none has only the basic ones. */
  offers(route: string): boolean {
    return this.#endpoints.includes(endpointOf(route));
  }

  get namespacesUrl(): string {
    return [this.url, 'v1', this.#prefix, 'namespaces'].filter(Boolean).join('/');
  }

  encodeNamespace(namespace: string[]): string {
    return namespace.map(encodeName).join(this.named['namespace-separator'] ?? '%1F');
  }

  urlOf(kind: 'tables' | 'views', name: string[]): string {
    return `${this.namespacesUrl}/${this.encodeNamespace(name.slice(0, -1))}/${kind}/${encodeName(name.at(-1)!)}`;
  }

  async call<Schema extends v.GenericSchema>(schema: Schema, { token, ...call }: Call, signal?: AbortSignal) {
    const request = this.#isOwn(call.url) ? { ...call, headers: { ...this.#headers, ...call.headers } } : call;
    const auth = token || !this.#isOwn(request.url) ? undefined : this.#auth;
    const authorize = () =>
      auth?.authorize(request) ?? withHeaders(request, token ? { authorization: `Bearer ${token}` } : {});
    const sent = await authorize();
    let reply = await this.#http.send(sent, signal);
    if ((reply.status === 401 || reply.status === 419) && (await auth?.renew?.(sent))) {
      reply = await this.#http.send(await authorize(), signal);
    }
    if (reply.status >= 300) refuse(reply, request.url, auth?.signsIn ?? Boolean(token));
    return jsonOf(schema, reply, request.url);
  }

  #isOwn(url: string): boolean {
    return URL.canParse(url) && new URL(url).origin === new URL(this.url).origin;
  }
}
