import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';

export interface Seen {
  method: string;
  /** As sent, with its query. */
  target: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
}

export type Handler = (request: Seen, response: ServerResponse) => unknown;

export interface StandIn {
  url: string;
  seen: Seen[];
  cors: boolean;
  /** How long each answer takes, a preflight's too. */
  delayMs: number;
  /** Sees each request first, and has dealt with it if it returns anything. */
  intercept: Handler | undefined;
  close(): void;
}

/** A server on a free loopback port, which records what it is asked. */
export async function standIn(handle: Handler): Promise<StandIn> {
  const server = createServer(async (message, response) => {
    let body = '';
    for await (const part of message) body += part;
    const { method = 'GET', url: target = '/', headers } = message;
    const request = { method, target, url: new URL(state.url + target), headers, body };
    state.seen.push(request);
    if (state.delayMs > 0) await setTimeout(state.delayMs);
    if (state.cors) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-headers', headers['access-control-request-headers'] ?? '');
    }
    if (method === 'OPTIONS') response.writeHead(state.cors ? 204 : 404).end();
    else if (!state.intercept?.(request, response)) handle(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const state: StandIn = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen: [],
    cors: true,
    delayMs: 0,
    intercept: undefined,
    close: () => server.close().closeAllConnections(),
  };
  return state;
}

export type Files = Map<string, Uint8Array>;

/** A folder's files by path, each after `prefix`. */
export function filesOf(folder: string, prefix = ''): Files {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map(({ parentPath, name }) => join(parentPath, name)).sort();
  return new Map(paths.map((path) => [prefix + relative(folder, path).replaceAll('\\', '/'), readFileSync(path)]));
}

/** The keys directly below `prefix`; a folder's ends in a slash. */
export function keysBelow(files: Files, prefix: string): string[] {
  const below = [...files.keys()].filter((key) => key.startsWith(prefix));
  return [...new Set(below.map((key) => prefix + /^[^/]*\/?/.exec(key.slice(prefix.length))![0]))];
}

export function sendRange({ headers }: Seen, response: ServerResponse, bytes: Uint8Array): ServerResponse {
  const [, first, last] = /^bytes=(\d+)-(\d+)$/.exec(headers.range ?? '') ?? [];
  if (!first) return response.writeHead(200, { 'content-length': bytes.length }).end(bytes);
  const part = bytes.subarray(Number(first), Number(last) + 1);
  if (part.length === 0) return response.writeHead(416, { 'content-range': `bytes */${bytes.length}` }).end();
  const range = `bytes ${first}-${Number(first) + part.length - 1}/${bytes.length}`;
  return response.writeHead(206, { 'content-range': range }).end(part);
}

export function sendJson(response: ServerResponse, body: unknown, status = 200): ServerResponse {
  return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
