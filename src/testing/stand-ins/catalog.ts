import { type Files, type Seen, sendJson, standIn } from './server.ts';
import { BUCKET } from './store.ts';

const PAGE = 1000;
const ROUTES = ['tables', 'tables/{table}', 'tables/{table}/credentials', 'views'];

/** The keys of a table's metadata files, oldest first. */
export function metadataKeys(files: Files, folder: string): string[] {
  return [...files.keys()].filter((key) => key.startsWith(folder) && key.endsWith('.metadata.json'));
}

/** A REST catalog at `/api`, with a prefix, for what the real servers in the tests do not do. */
export async function restCatalog(files: Files) {
  const state = {
    /** From each table's name, its parts joined by 0x1F, to its metadata file. */
    pointers: new Map([
      ['hr\x1femployees', metadataKeys(files, 'hr/employees').at(-1)!],
      ['sales\x1fpurchases', metadataKeys(files, 'sales/purchases').at(-1)!],
    ]),
    /** Accepted bearer tokens; while there are none, it is open. */
    tokens: new Set<string>(),
    client: 'reader:open sesame&=',
    expiresIn: 3600,
    issued: 0,
    overrides: {} as Record<string, string>,
    /** What goes with a table's metadata, and what the credentials route gives. */
    grant: (_request: Seen): object => ({}),
  };

  const server = await standIn((request, response) => {
    const { url, headers, body } = request;
    const refuse = (code: number, message: string) =>
      sendJson(response, { error: { message, type: 'Error', code } }, code);
    if (url.pathname === '/api/v1/oauth/tokens') {
      const form = new URLSearchParams(body);
      if (`${form.get('client_id')}:${form.get('client_secret')}` !== state.client) {
        return sendJson(
          response,
          { error: 'invalid_client', error_description: `Bad secret ${form.get('client_secret')}` },
          401,
        );
      }
      const token = `issued-token-${++state.issued}`;
      state.tokens.add(token);
      return sendJson(response, { access_token: token, token_type: 'bearer', expires_in: state.expiresIn });
    }
    if (state.tokens.size > 0 && !state.tokens.has(headers.authorization?.slice('Bearer '.length) ?? '')) {
      return refuse(401, `Not authorized: ${headers.authorization}`);
    }
    if (url.pathname === '/api/v1/config') {
      const endpoints = ['', ...ROUTES.map((route) => `/{namespace}/${route}`)].map(
        (route) => `GET /v1/{prefix}/namespaces${route}`,
      );
      return sendJson(response, {
        defaults: {},
        overrides: { prefix: 'ws/main%7Clake', ...state.overrides },
        endpoints,
      });
    }

    const route = /^\/api\/v1\/ws\/main%7Clake\/namespaces\/?(.*)$/.exec(url.pathname)?.[1];
    if (route === undefined) return refuse(404, 'No such route');
    const [namespace, kind, table, action] = route.split('/').map(decodeURIComponent);
    const names = [...state.pointers.keys()].map((name) => name.split('\x1f'));
    const sendPage = (key: string, items: unknown[]) => {
      const start = Number(url.searchParams.get('pageToken'));
      const next = start + PAGE < items.length ? String(start + PAGE) : null;
      return sendJson(response, { [key]: items.slice(start, start + PAGE), 'next-page-token': next });
    };
    if (!namespace) {
      const parent = url.searchParams.get('parent')?.split('\x1f') ?? [];
      const below = names.filter(
        (name) => name.length > parent.length + 1 && parent.every((part, i) => part === name[i]),
      );
      const children = new Set(below.map((name) => name[parent.length]));
      return sendPage(
        'namespaces',
        [...children].map((child) => [...parent, child]),
      );
    }
    if (kind === 'views') return table ? refuse(404, 'No such view') : sendPage('identifiers', []);
    if (!table) {
      const members = names.filter((name) => name.slice(0, -1).join('\x1f') === namespace);
      return sendPage(
        'identifiers',
        members.map((name) => ({ namespace: name.slice(0, -1), name: name.at(-1) })),
      );
    }
    const key = state.pointers.get(`${namespace}\x1f${table}`);
    if (!key) return refuse(404, 'No such table');
    if (action === 'credentials') return sendJson(response, state.grant(request));
    if (action === 'sign') {
      const authorization = ['AWS4-HMAC-SHA256 Credential=signed-by-catalog/'];
      return sendJson(response, {
        uri: JSON.parse(body).uri,
        headers: { Authorization: authorization, Host: ['elsewhere'] },
      });
    }
    // The metadata goes in as text, which keeps its ids exact.
    const rest = JSON.stringify({ 'metadata-location': `s3://${BUCKET}/${key}`, ...state.grant(request) });
    return response.end(`{"metadata":${Buffer.from(files.get(key)!).toString()},${rest.slice(1)}`);
  });
  return Object.assign(server, { state, base: `${server.url}/api` });
}
