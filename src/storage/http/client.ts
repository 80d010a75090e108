/**
 * HTTP requests that always end. Each waits for a turn at its host, is tried again after a passing failure, and is
 * given up when the server falls silent or sends too much. The limit is on silence and not on total time, so a large
 * file can come over a slow line. A `Transport` does the sending, which is all that differs between a page and Node.
 */
import { concatBytes } from '../../base/bytes.ts';
import { LIMITS } from '../../base/limits.ts';
import { fail, messageOf, ProblemError } from '../../base/problem.ts';
import { publicUrl } from '../../base/secrets.ts';
import { checkReadSize } from '../read-limit.ts';
import { HostTurns, type Turn } from './turns.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    unreachable: { url: string; detail: string };
    'header-invalid': { name: string };
    stalled: { url: string; seconds: number };
  }
}

/** How requests travel. A browser decides all but `stallMs` itself. */
export interface Route {
  proxy?: string | undefined;
  /** Paths of PEM files. */
  caBundle?: string | undefined;
  clientCertificate?: string | undefined;
  clientKey?: string | undefined;
  /** Whether to ask for gzip. Not for files, whose ranges count the stored bytes. */
  compressed?: boolean;
  stallMs?: number | undefined;
}

export interface HttpRequest {
  route?: Route;
  url: string;
  method?: 'GET' | 'HEAD' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  /** A longer reply is refused. */
  maxBytes?: number | undefined;
}

export interface Reply {
  status: number;
  headers: Headers;
  bytes: Uint8Array;
}

/** Sends one request. It throws a problem where trying again cannot help, and anything else where it might. */
export type Transport = (request: HttpRequest, signal: AbortSignal) => Promise<Response>;

export interface Patience {
  /** How long a server may take over its headers, or over the next kilobyte. */
  stallMs: number;
  replyBytes: number;
  attempts: number;
  firstDelayMs: number;
  /** A longer Retry-After is reported, not waited for. */
  longestDelayMs: number;
}

const PATIENCE: Patience = {
  stallMs: 20_000,
  replyBytes: LIMITS.readBytes,
  attempts: 4,
  firstDelayMs: 150,
  longestDelayMs: 30_000,
};
// A server that trickles would otherwise never be given up.
const PROGRESS_BYTES = 1024;
const TRANSIENT = new Set([408, 429, 500, 502, 503, 504]);
// A store that says to slow down, and not for how long, needs many seconds to make room.
const THROTTLED = new Set([429, 503]);

export class HttpClient {
  readonly #transport: Transport;
  readonly #patience: Patience;
  #turns = new HostTurns();

  constructor(transport: Transport, patience: Partial<Patience> = {}) {
    this.#transport = transport;
    this.#patience = { ...PATIENCE, ...patience };
  }

  /** A client whose requests take a route, and count towards the same limit for each host. */
  via(route: Route): HttpClient {
    const client = new HttpClient((request, signal) => this.#transport({ ...request, route }, signal), {
      ...this.#patience,
      stallMs: route.stallMs ?? this.#patience.stallMs,
    });
    client.#turns = this.#turns;
    return client;
  }

  async send(request: HttpRequest, signal?: AbortSignal): Promise<Reply> {
    const { attempts, firstDelayMs, longestDelayMs } = this.#patience;
    if (!/^https?:\/\//i.test(request.url) || !URL.canParse(request.url)) {
      fail({ code: 'location-invalid', location: publicUrl(request.url) });
    }
    // Checked here because the platforms' own errors quote the value.
    for (const [name, value] of Object.entries(request.headers ?? {})) {
      if (!/^[\w.-]+$/.test(name) || /[^\t\x20-\x7e]/.test(value)) fail({ code: 'header-invalid', name });
    }
    for (let attempt = 1; ; attempt++) {
      // The jitter keeps requests that were refused together from coming back together.
      let delay = firstDelayMs * 2 ** (attempt - 1) * (1 + Math.random() / 2);
      try {
        const reply = await this.#turns.take(request.url, (turn) => this.#once(request, turn, signal));
        const asked = retryAfterMs(reply.headers.get('retry-after'), Date.now());
        const isThrottled = asked === undefined && THROTTLED.has(reply.status);
        delay = asked ?? (isThrottled ? delay * 3 : delay);
        const isLast = attempt >= attempts + (isThrottled ? 2 : 0);
        if (!TRANSIENT.has(reply.status) || isLast || delay > longestDelayMs) return reply;
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof ProblemError) throw error;
        if (attempt >= attempts) {
          throw new ProblemError({ code: 'unreachable', url: publicUrl(request.url), detail: messageOf(error) });
        }
      }
      await sleep(delay, signal);
    }
  }

  async #once(request: HttpRequest, turn: Turn, signal: AbortSignal | undefined): Promise<Reply> {
    signal?.throwIfAborted();
    const { stallMs } = this.#patience;
    const replyBytes = Math.min(this.#patience.replyBytes, request.maxBytes ?? Infinity);
    const controller = new AbortController();
    const abort = () => controller.abort();
    const ended = AbortSignal.any(signal ? [signal, controller.signal] : [controller.signal]);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const awaitReply = () => {
      timer = setTimeout(turn.mayBeQueued() ? awaitReply : abort, stallMs);
    };
    awaitReply();
    try {
      const response = await this.#transport(request, ended);
      const url = publicUrl(request.url);
      if (request.method !== 'HEAD') checkReadSize(url, Number(response.headers.get('content-length')), replyBytes);
      const parts: Uint8Array[] = [];
      let size = 0;
      let due = 0;
      const reader = response.body?.getReader();
      for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
        parts.push(part.value);
        size += part.value.length;
        checkReadSize(url, size, replyBytes);
        if (size < due) continue;
        due = size + PROGRESS_BYTES;
        clearTimeout(timer);
        timer = setTimeout(abort, stallMs);
      }
      return { status: response.status, headers: response.headers, bytes: concatBytes(parts) };
    } catch (error) {
      const isStalled = controller.signal.aborted;
      // A reply that was refused must not go on arriving.
      abort();
      if (!isStalled) throw error;
      throw new ProblemError({ code: 'stalled', url: publicUrl(request.url), seconds: stallMs / 1000 });
    } finally {
      clearTimeout(timer);
    }
  }
}

export function retryAfterMs(header: string | null, now: number): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

function sleep(ms: number, shared: AbortSignal | undefined): Promise<void> {
  // Many requests share a question's signal, and Node warns of a leak when one has over ten listeners.
  const signal = shared && AbortSignal.any([shared]);
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener('abort', wake);
  });
}
