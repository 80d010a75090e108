import { decodeUtf8 } from '../../base/bytes.ts';
import { fail } from '../../base/problem.ts';
import type { HttpClient, HttpRequest } from '../http/client.ts';
import { elements, elementText } from '../http/markup.ts';
import { allPages, queryOf } from '../http/paging.ts';
import { accepted, overHttp } from '../http/ranges.ts';
import { authorityOf, encodePath, pathOf } from '../location.ts';
import type { Storage } from '../storage.ts';
import { signSharedKey } from './azure-key.ts';
import { entriesOf, type Listed, prefixOf } from './keys.ts';
import { checkRefusal, type StoreAccess } from './refusal.ts';

/** At most one of these. */
export interface AzureSecret {
  sas?: string;
  key?: string;
  token?: string;
}

export type AzureAccess = StoreAccess & AzureSecret;

const DOMAIN = /core\.(?:windows\.net|chinacloudapi\.cn|usgovcloudapi\.net)|storage\.azure\.net|fabric\.microsoft\.com/;
// After the account may come a DNS zone, as in `ACCOUNT.z12.dfs.storage.azure.net`.
const AUTHORITY = new RegExp(`^([\\w$-]+)@(([a-z0-9-]+)(?:\\.z\\w+)?\\.(?:dfs|blob)\\.(?:${DOMAIN.source}))$`, 'i');
// Bearer tokens need 2017-11-09 or later.
const VERSION = '2021-08-06';

/** The parts of `abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/…`. Only Azure's own domains pass. */
export function azureParts(location: string) {
  const [, container = '', host = '', account = ''] =
    AUTHORITY.exec(authorityOf(location)) ?? fail({ code: 'location-invalid', location });
  return { container, host, account, standardEndpoint: `https://${host.replace(/\.dfs\./i, '.blob.')}` };
}

/** Azure Blob Storage and Data Lake Storage Gen2, both through the Blob API. */
export function azureStorage(http: HttpClient, accessTo: (location: string) => Promise<AzureAccess>): Storage {
  async function send(
    location: string,
    path: string,
    query: string,
    request: Partial<HttpRequest>,
    signal?: AbortSignal,
  ) {
    const access = await accessTo(location);
    const { container, account, standardEndpoint } = azureParts(location);
    const search = [query, access.sas?.replace(/^\?/, '')].filter(Boolean).join('&');
    const url = `${access.endpoint ?? standardEndpoint}/${container}${path}${search && `?${search}`}`;
    const { key, token } = access;
    const headers = {
      ...request.headers,
      ...((key ?? token) && { 'x-ms-version': VERSION }),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const plain = { ...request, url, headers };
    return checkRefusal(
      await http.send(key ? await signSharedKey(plain, account, key) : plain, signal),
      location,
      'azure',
      access,
    );
  }

  return overHttp({
    fetch: (location, request, signal) => send(location, `/${encodePath(pathOf(location))}`, '', request, signal),
    async list(folder, signal) {
      const prefix = prefixOf(pathOf(folder));
      const listed = await allPages<Listed>(folder, async (token) => {
        const query = queryOf({
          restype: 'container',
          comp: 'list',
          delimiter: '/',
          prefix,
          marker: token || undefined,
        });
        const xml = decodeUtf8(accepted(await send(folder, '', query, {}, signal), folder).bytes);
        const items = [...elements(xml, 'Blob'), ...elements(xml, 'BlobPrefix')].map((blob) => ({
          key: elementText(blob, 'Name'),
          size: elementText(blob, 'Content-Length'),
          modified: elementText(blob, 'Last-Modified'),
        }));
        return { items, next: elementText(xml, 'NextMarker') };
      });
      return entriesOf(prefix, listed);
    },
  });
}
