import { decodeUtf8 } from '../../base/bytes.ts';
import { fail, type Problem } from '../../base/problem.ts';
import { parseJson } from '../../formats/json.ts';
import type { FileVersion, ReadOptions } from '../../storage/storage.ts';
import type { Gateway } from './gateway.ts';
import { RelaySocket } from './relay-socket.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'launcher-gone': { origin: string };
    'launcher-locked': { origin: string };
  }
}

/** Says whether the launcher serves the app. A static host serves the file of this name in `public`. */
export const LAUNCHER_FILE = 'launcher.json';
export const RELAY_PATH = 'relay/';
/** Marks a reply whose body is a problem. Its status is still 200, since the relay itself did its job. */
export const PROBLEM_HEADER = 'x-bergscope-problem';
/** The versions that a range was read from, as JSON. */
export const VERSIONS_HEADER = 'x-bergscope-versions';

export type RelayCall = Exclude<keyof Gateway, 'storage'> | 'read' | 'size' | 'entries';

export interface RelayReply {
  isProblem: boolean;
  versions: FileVersion[];
  bytes: Uint8Array;
}

/** A browser opens six connections to the launcher, and the app's own files need one too. */
const MOST_POSTS = 5;

/**
 * The launcher's gateway, as a page that it serves calls it. The first call is a POST, whose status says why it was
 * refused. Later ones share a WebSocket, so that none waits for a connection. Ranges of data files may be large, and
 * are POSTs while a connection is free, so that small replies do not queue behind them.
 */
export function relayGateway(baseUrl: string, openSocket: (url: URL) => WebSocket): Gateway {
  const { origin } = new URL(baseUrl);
  const socket = new RelaySocket(() => openSocket(new URL(RELAY_PATH, baseUrl.replace(/^http/, 'ws'))));
  let posts = 0;

  async function post(call: RelayCall, request: object, signal: AbortSignal | null): Promise<RelayReply | undefined> {
    posts++;
    try {
      const response = await fetch(new URL(RELAY_PATH + call, baseUrl), {
        method: 'POST',
        body: JSON.stringify(request),
        signal,
      });
      const bytes = new Uint8Array(await response.arrayBuffer());
      if (!response.ok) return undefined;
      socket.open();
      const versions = JSON.parse(response.headers.get(VERSIONS_HEADER) ?? '[]') as FileVersion[];
      return { isProblem: response.headers.has(PROBLEM_HEADER), versions, bytes };
    } finally {
      posts--;
    }
  }

  async function bytesOf(
    call: RelayCall,
    request: object,
    signal: AbortSignal | null = null,
    onVersion?: ReadOptions['onVersion'],
  ): Promise<Uint8Array> {
    const isPosted = !socket.isOpen || ('range' in request && request.range && posts < MOST_POSTS);
    const replying = isPosted ? post(call, request, signal) : socket.call(call, request, signal);
    const reply = await replying.catch(() => {
      signal?.throwIfAborted();
      return fail({ code: 'launcher-gone', origin });
    });
    const { isProblem, versions, bytes } = reply ?? fail({ code: 'launcher-locked', origin });
    for (const version of versions) onVersion?.(version);
    return isProblem ? fail(JSON.parse(decodeUtf8(bytes)) as Problem) : bytes;
  }

  const ask = async <T>(call: RelayCall, request: object, signal?: AbortSignal) =>
    (parseJson(decodeUtf8(await bytesOf(call, request, signal))) ?? undefined) as T;

  return {
    configure: (connection) => ask('configure', connection),
    approve: (location) => ask('approve', { location }),
    absolute: (location) => ask('absolute', { location }),
    list: (catalog, namespace, signal) => ask('list', { ...catalog, namespace }, signal),
    load: (table, signal) => ask('load', table, signal),
    storage: (table) => ({
      read: (location, range, signal, { maxBytes, onVersion } = {}) =>
        bytesOf('read', { table, location, range, maxBytes }, signal, onVersion),
      size: (location, signal) => ask('size', { table, location }, signal),
      list: (location, signal) => ask('entries', { table, location }, signal),
    }),
  };
}
