import { type Files, filesOf, keysBelow, type Seen, sendJson, sendRange, standIn } from './server.ts';

/** Where the samples' metadata says that they are. */
export const BUCKET = 'bergscope-demo';
export const sampleObjects = (): Files =>
  new Map([
    ...filesOf('public/samples/employees', 'hr/employees/'),
    ...filesOf('public/samples/purchases', 'sales/purchases/'),
  ]);

const xmlText = (text: string) => text.replaceAll('&', '&amp;');

/** An access key's id, a bearer token or a SAS token's signature. Signatures are for the real servers to check. */
export function credentialOf({ headers, url }: Seen): string {
  return /(?:Credential=|Bearer )([^/]+)/.exec(headers.authorization ?? '')?.[1] ?? url.searchParams.get('sig') ?? '';
}

/** One bucket in the protocols of S3, Google's JSON API and Azure, with listings in short pages. */
export async function objectStore(files: Files, credentials: string[], pageSize = 7) {
  const accepted = new Set(credentials);
  const server = await standIn((request, response) => {
    const query = request.url.searchParams;
    const refuse = (status: number, code: string) =>
      response.writeHead(status).end(`<Error><Code>${code}</Code></Error>`);
    const credential = credentialOf(request);
    if (!accepted.has(credential)) return credential ? refuse(400, 'ExpiredToken') : refuse(403, 'AccessDenied');
    const [, google, bucket, key] = /^(\/storage\/v1\/b)?\/([^/]*)\/?(.*)$/.exec(request.url.pathname)!;
    if (bucket !== BUCKET) return refuse(404, 'NoSuchBucket');

    const prefix = query.get('prefix');
    if (prefix === null) {
      const bytes = files.get(decodeURIComponent(google ? key!.replace(/^o\/([^/]+)$/, '$1') : key!));
      return bytes && (!google || query.get('alt') === 'media')
        ? sendRange(request, response, bytes)
        : refuse(404, 'NoSuchKey');
    }
    const start = Number(query.get('continuation-token') ?? query.get('pageToken') ?? query.get('marker'));
    const all = keysBelow(files, prefix);
    const page = all.slice(start, start + pageSize);
    const next = start + pageSize < all.length ? String(start + pageSize) : undefined;
    const folders = page.filter((name) => name.endsWith('/'));
    const objects = page.flatMap((name) => (files.has(name) ? { name, size: String(files.get(name)!.length) } : []));
    if (google) return sendJson(response, { items: objects, prefixes: folders, nextPageToken: next });
    const each = <T>(items: T[], write: (item: T) => string) => items.map(write).join('');
    if (query.get('comp') === 'list') {
      return response.end(
        `<EnumerationResults><Blobs>
        ${each(objects, ({ name, size }) => `<Blob><Name>${xmlText(name)}</Name><Properties><Content-Length>${size}</Content-Length></Properties></Blob>`)}
        ${each(folders, (name) => `<BlobPrefix><Name>${xmlText(name)}</Name></BlobPrefix>`)}
        </Blobs>${next ? `<NextMarker>${next}</NextMarker>` : '<NextMarker />'}</EnumerationResults>`,
      );
    }
    return response.end(
      `<ListBucketResult><Prefix>${xmlText(prefix)}</Prefix>
      ${each(objects, ({ name, size }) => `<Contents><Key>${xmlText(name)}</Key><Size>${size}</Size></Contents>`)}
      ${each(folders, (name) => `<CommonPrefixes><Prefix>${xmlText(name)}</Prefix></CommonPrefixes>`)}
      ${next ? `<NextContinuationToken>${next}</NextContinuationToken>` : ''}</ListBucketResult>`,
    );
  });
  return Object.assign(server, { accepted });
}
