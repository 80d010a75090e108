import { Cache } from '../../base/cache.ts';
import { fail } from '../../base/problem.ts';
import { basicAuthorization, publicUrl } from '../../base/secrets.ts';
import type { HttpClient, HttpRequest } from '../../storage/http/client.ts';
import { jsonOf } from '../../storage/http/json-reply.ts';
import { queryOf } from '../../storage/http/paging.ts';
import { signV4 } from '../../storage/http/sigv4.ts';
import { isTrue, type OwnSettings, type Properties } from '../settings/properties.ts';
import type { Redactor } from '../settings/redactor.ts';
import { errorText, Token } from './reply.ts';

/** How the user signs in to one catalog. It is given only requests that go to that catalog. */
export interface Auth {
  /** Whether it has any credential to send. */
  readonly signsIn: boolean;
  authorize(request: HttpRequest): Promise<HttpRequest>;
  /** After a 401 for `sent`: whether trying once more could help. */
  renew?(sent: HttpRequest): Promise<boolean>;
}

export function withHeaders(request: HttpRequest, headers: Record<string, string>): HttpRequest {
  return { ...request, headers: { ...request.headers, ...headers } };
}

/** The `header.*` settings. The delegation header is not among them, since it is not for every request. */
export function headersIn(properties: Properties): Record<string, string> {
  return Object.fromEntries(
    Object.entries(properties).flatMap(([name, value]) =>
      /^header\.(?!x-iceberg-access-delegation)/i.test(name) ? [[name.slice(7).toLowerCase(), value]] : [],
    ),
  );
}

export function authFor(catalog: string, own: OwnSettings, http: HttpClient, redactor: Redactor): Auth {
  const { properties } = own;
  const extra = headersIn(properties);
  if (properties['rest.auth.type']?.toLowerCase() === 'basic') {
    const { 'rest.auth.basic.username': user = '', 'rest.auth.basic.password': password = '' } = properties;
    extra.authorization = basicAuthorization(user, password);
    redactor.learn(extra);
  }
  const auth =
    sigV4(catalog, own) ??
    oauth(catalog, own, extra, http, redactor) ??
    vendor(catalog, own) ??
    bearer(properties.token);
  return {
    ...auth,
    signsIn: auth.signsIn || 'authorization' in extra,
    authorize: (request) => auth.authorize(withHeaders(request, extra)),
  };
}

function bearer(token: string | undefined): Auth {
  const headers = token ? { authorization: `Bearer ${token.replace(/^Bearer\s+/i, '')}` } : undefined;
  return { signsIn: Boolean(token), authorize: async (request) => withHeaders(request, headers ?? {}) };
}

function vendor(catalog: string, { properties, token }: OwnSettings): Auth | undefined {
  const provider = (properties['auth.type'] ?? properties['rest.auth.type'])?.toLowerCase();
  if (properties.token || (provider !== 'google' && provider !== 'entra')) return undefined;
  const current = async () =>
    (await token({ provider, purpose: 'catalog' })) ??
    fail({ code: 'sign-in-needed', url: catalog, status: 0, detail: '' });
  return { signsIn: true, authorize: async (request) => bearer(await current()).authorize(request) };
}

function sigV4(catalog: string, { properties, awsKeys }: OwnSettings): Auth | undefined {
  const [, service, region] =
    /^https:\/\/(glue|s3tables)\.([a-z0-9-]+)\.amazonaws\.com(\.cn)?(\/|$)/.exec(catalog) ?? [];
  const asked = properties['rest.sigv4-enabled'] ?? (properties['rest.auth.type'] === 'sigv4' || service ? 'true' : '');
  if (!isTrue(asked)) return undefined;
  return {
    signsIn: true,
    async authorize(request) {
      const keys =
        (await awsKeys('rest', 'client', 's3')) ??
        fail({ code: 'sign-in-needed', url: catalog, status: 0, detail: '' });
      const where =
        properties['rest.signing-region'] ?? region ?? properties['client.region'] ?? properties['s3.region'];
      return signV4(request, keys, properties['rest.signing-name'] ?? service ?? 'execute-api', where ?? 'us-east-1');
    },
  };
}

function oauth(
  catalog: string,
  own: OwnSettings,
  extra: Record<string, string>,
  http: HttpClient,
  redactor: Redactor,
): Auth | undefined {
  // PyIceberg's `auth: oauth2` block sends the client by HTTP Basic, and has no default scope.
  const isBasic = own.properties['oauth2-client-auth'] === 'basic';
  const {
    credential,
    scope = isBasic ? undefined : 'catalog',
    audience,
    resource,
    'oauth2-server-uri': server,
  } = own.properties;
  if (!credential) return undefined;
  const url = server && !server.startsWith('/') ? server : catalog + (server ?? '/v1/oauth/tokens');
  const colon = credential.indexOf(':');
  const client = {
    client_id: credential.slice(0, Math.max(0, colon)) || undefined,
    client_secret: credential.slice(colon + 1),
  };
  const basic: Properties = isBasic
    ? { authorization: basicAuthorization(client.client_id ?? '', client.client_secret) }
    : {};
  redactor.learn(basic);
  const tokens = new Cache<{ header: string; renewAt: number }>(1);

  async function requestToken() {
    const reply = await http.send({
      url,
      method: 'POST',
      headers: {
        ...(url.startsWith(`${new URL(catalog).origin}/`) && extra),
        ...basic,
        'content-type': 'application/x-www-form-urlencoded',
      },
      body: queryOf({ grant_type: 'client_credentials', ...(!isBasic && client), scope, audience, resource }),
    });
    if (reply.status >= 300)
      fail({ code: 'sign-in-refused', url: publicUrl(url), status: reply.status, detail: errorText(reply) });
    const { access_token: token, expires_in: seconds } = jsonOf(Token, reply, url);
    redactor.learn({ token });
    return { header: `Bearer ${token}`, renewAt: Date.now() + (Number(seconds) || Infinity) * 900 };
  }

  /** The token in hand, or a new one if that is stale. Requests that find it stale together renew it once. */
  async function current(isStale: (token: { header: string; renewAt: number }) => boolean) {
    const held = tokens.get('', requestToken);
    if (isStale(await held) && tokens.get('', requestToken) === held) tokens.delete('');
    return tokens.get('', requestToken);
  }

  return {
    signsIn: true,
    authorize: async (request) =>
      withHeaders(request, { authorization: (await current(({ renewAt }) => Date.now() >= renewAt)).header }),
    renew: async (sent) => Boolean(await current(({ header }) => header === sent.headers?.authorization)),
  };
}
