/**
 * Sends requests from Node. A link or a table's metadata can name any host, so redirects are followed here, where each
 * can be checked, and a host's addresses are checked in the very look-up that the socket connects by.
 */
import { type LookupAddress, lookup } from 'node:dns';
import http from 'node:http';
import https from 'node:https';
import type { LookupFunction } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { checkServerIdentity, type PeerCertificate } from 'node:tls';
import { createGunzip } from 'node:zlib';
import { fail, ProblemError } from '../../base/problem.ts';
import { publicUrl } from '../../base/secrets.ts';
import type { HttpRequest, Transport } from '../../storage/http/client.ts';
import { isForbiddenAddress } from './addresses.ts';
import { agentFor, proxyFor } from './agents.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'proxy-unreachable': { proxy: string; detail: string };
    'proxy-refused': { proxy: string; url: string; status: number };
    'client-certificate-needed': { url: string };
    'link-local': { host: string };
    'untrusted-certificate': { url: string; detail: string };
  }
}

const MOST_REDIRECTS = 5;

/** Requests from Node. `checkHost` is asked about any other host that a redirect leads to. */
export function nodeTransport(checkHost: (url: string) => void = () => {}): Transport {
  return async (first, signal) => {
    let request = first;
    for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
      const message = await send(request, signal);
      const { location } = message.headers;
      if (!location || ![301, 302, 303, 307, 308].includes(message.statusCode!)) return responseOf(message, request);
      message.destroy();
      request = redirected(request, location, checkHost);
    }
    return fail({ code: 'redirected', url: publicUrl(first.url) });
  };
}

/** The request that follows a redirect. Nothing but the range goes along to another origin, and a POST never does. */
export function redirected(request: HttpRequest, location: string, checkHost: (url: string) => void): HttpRequest {
  const from = new URL(request.url);
  const to = URL.canParse(location, request.url) ? new URL(location, from) : undefined;
  if (to?.origin === from.origin) return { ...request, url: to.href };
  if (!to || !/^https?:$/.test(to.protocol) || request.method === 'POST') {
    fail({ code: 'redirected', url: publicUrl(request.url) });
  }
  checkAddresses(to.hostname, []);
  checkHost(to.origin);
  const range = request.headers?.range;
  return { ...request, url: to.href, headers: range ? { range } : {} };
}

/** Fails if a host is a forbidden address, or if any of the addresses that it resolved to is. */
export function checkAddresses(host: string, resolved: Pick<LookupAddress, 'address'>[]): void {
  if ([host, ...resolved.map(({ address }) => address)].some(isForbiddenAddress)) fail({ code: 'link-local', host });
}

// The socket connects to what this returns, so a second look-up cannot swap the address after the check.
const checkedLookup: LookupFunction = (host, options, done) => {
  lookup(host, { ...options, all: true }, (error, resolved) => {
    try {
      if (error) throw error;
      checkAddresses(host, resolved);
    } catch (refusal) {
      return done(refusal as Error, '');
    }
    return options.all ? done(null, resolved) : done(null, resolved[0]!.address, resolved[0]!.family);
  });
};

const identityOf = (target: URL) => (_: string, certificate: PeerCertificate) =>
  checkServerIdentity(target.hostname.replace(/^\[|\]$/g, ''), certificate);

async function send(request: HttpRequest, signal: AbortSignal): Promise<http.IncomingMessage> {
  const { url, method = 'GET', headers, body, route = {} } = request;
  const target = new URL(url);
  const proxy = proxyFor(url, route)?.origin;
  // A proxy resolves the name itself, so only an address that is written out can be checked.
  checkAddresses(target.hostname, []);
  const options = {
    method,
    headers: { 'user-agent': 'bergscope', ...(route.compressed && { 'accept-encoding': 'gzip' }), ...headers },
    agent: await agentFor(url, route),
    lookup: checkedLookup,
    // Through a tunnel, Node would check the certificate of a bare IP address against "localhost".
    ...(proxy && { checkServerIdentity: identityOf(target) }),
    signal,
  };
  return new Promise((resolve, reject) => {
    const refuse = (status: number) =>
      reject(new ProblemError({ code: 'proxy-refused', proxy: proxy ?? '', url: publicUrl(url), status }));
    (target.protocol === 'https:' ? https : http)
      .request(target, options, (message) => {
        if (!proxy || message.statusCode !== 407) return resolve(message);
        message.destroy();
        refuse(407);
      })
      // The agent would pass the proxy's refusal of a tunnel off as the server's answer.
      .on('proxyConnect', ({ statusCode }: { statusCode: number }) => statusCode === 200 || refuse(statusCode))
      .on('error', (error) => reject(explained(error, url, proxy)))
      .end(body);
  });
}

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'not-https': { url: string };
  }
}

function explained(error: NodeJS.ErrnoException, url: string, proxy: string | undefined): Error {
  const { code = '', message } = error;
  if (proxy && /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH)$/.test(code))
    return new ProblemError({ code: 'proxy-unreachable', proxy, detail: message.trim() || code });
  if (code.endsWith('ALERT_CERTIFICATE_REQUIRED'))
    return new ProblemError({ code: 'client-certificate-needed', url: publicUrl(url) });
  if (/CERT|SIGNATURE|ISSUER/.test(code)) {
    return new ProblemError({ code: 'untrusted-certificate', url: publicUrl(url), detail: message });
  }
  if (code === 'EPROTO' && /wrong version number|packet length too long/.test(message))
    return new ProblemError({ code: 'not-https', url: publicUrl(url) });
  // These do not pass by themselves. Where every address of a host refuses, the error has only a code.
  const isFinal = ['ECONNREFUSED', 'ENOTFOUND', 'EPROTO'].includes(code);
  return isFinal
    ? new ProblemError({ code: 'unreachable', url: publicUrl(url), detail: message.trim() || code })
    : error;
}

function responseOf(message: http.IncomingMessage, { method }: HttpRequest): Response {
  const status = message.statusCode!;
  const headers = Object.entries(message.headers).map(([name, value]): [string, string] => [name, String(value)]);
  if (method === 'HEAD' || [204, 205, 304].includes(status)) {
    message.resume();
    return new Response(null, { status, headers });
  }
  // A bucket sends a file as it was uploaded, even where gzip was not asked for.
  const body = message.headers['content-encoding'] === 'gzip' ? pipeline(message, createGunzip(), () => {}) : message;
  return new Response(Readable.toWeb(body) as ReadableStream, { status, headers });
}
