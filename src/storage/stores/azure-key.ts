import { encodeUtf8 } from '../../base/bytes.ts';
import { fail } from '../../base/problem.ts';
import { publicUrl } from '../../base/secrets.ts';
import type { HttpRequest } from '../http/client.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'azure-key-invalid': { account: string };
  }
}

/** Signs a read with an account's key: https://learn.microsoft.com/rest/api/storageservices/authorize-with-shared-key */
export async function signSharedKey(request: HttpRequest, account: string, key: string): Promise<HttpRequest> {
  if (!crypto.subtle) fail({ code: 'insecure-page', url: publicUrl(request.url) });
  if (!/^(?!$)([a-z\d+/]{4})*([a-z\d+/]{2}==|[a-z\d+/]{3}=)?$/i.test(key)) fail({ code: 'azure-key-invalid', account });
  const headers: Record<string, string> = { ...request.headers, 'x-ms-date': new Date().toUTCString() };
  const { pathname, searchParams } = new URL(request.url);
  const lines = (pairs: [string, string][]) => pairs.map((pair) => pair.join(':')).sort();
  const text = [
    request.method ?? 'GET',
    // Ten standard headers that a read does not have.
    ...Array.from({ length: 10 }, () => ''),
    headers.range ?? '',
    ...lines(Object.entries(headers).filter(([name]) => name.startsWith('x-ms-'))),
    `/${account}${pathname}`,
    ...lines([...searchParams]),
  ].join('\n');
  const secret = Uint8Array.from(atob(key), (char) => char.charCodeAt(0));
  const hmac = await crypto.subtle.importKey('raw', secret, { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  const signature = new Uint8Array(await crypto.subtle.sign('HMAC', hmac, new Uint8Array(encodeUtf8(text))));
  const authorization = `SharedKey ${account}:${btoa(String.fromCharCode(...signature))}`;
  return { ...request, headers: { ...headers, authorization } };
}
