/**
 * Keeps the app, its samples and its lessons for use without a network. It answers for and stores only the files
 * that the build lists, so no table, credential or launcher route can enter its cache. It imports nothing, because
 * the build writes it out alone.
 */

// TypeScript's library for workers cannot share a program with the DOM's, so the little that is used is declared here.
interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
  data?: unknown;
  ports?: MessagePort[];
}

interface FetchEvent extends WorkerEvent {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(which: { includeUncontrolled: boolean }): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: 'install' | 'activate' | 'message', listener: (event: WorkerEvent) => void): void;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
};

export interface Release {
  version: string;
  /** The script that `index.html` starts. */
  entry: string;
  /** Subresource integrity by path, or '' for a file that a host may change. */
  files: Record<string, string>;
  /** Too large to fetch for everyone, so kept on first use. */
  onDemand: string[];
}

declare const RELEASE: Release;

const PAGE = 'index.html';
const PATIENCE_MS = 2500;
const RETRY_MS = 30_000;
const DOWNLOADS = 4;

const { scope } = self.registration;
// Several copies of the app may share an origin, and so its caches.
const PREFIX = `bergscope ${scope} `;
const CACHE = PREFIX + RELEASE.version;

/** Assets, and a table's data and metadata files, never change under their names. */
const isImmutable = (path: string) => /^assets\/|\.(parquet|puffin|avro|metadata\.json)$/.test(path);

async function download(path: string): Promise<Response> {
  const cache = isImmutable(path) ? 'default' : 'no-cache';
  const response = await fetch(scope + path, { cache, integrity: RELEASE.files[path]! });
  if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
  if (path !== PAGE) return response;
  // A copy, because some hosts redirect this name and a redirected response cannot answer a navigation.
  const html = await response.text();
  if (!html.includes(RELEASE.entry)) throw new Error(`${path} belongs to another release`);
  return new Response(html, { headers: response.headers });
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const wanted = Object.keys(RELEASE.files).filter((path) => !RELEASE.onDemand.includes(path));
  const drain = async () => {
    for (let path = wanted.pop(); path; path = wanted.pop()) {
      // What an interrupted visit had fetched is kept.
      if (!(await cache.match(scope + path))) await cache.put(scope + path, await download(path));
    }
  };
  await Promise.all(Array.from({ length: DOWNLOADS }, drain));
}

async function activate(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const path of RELEASE.onDemand) {
    const kept = await caches.match(scope + path, { ignoreVary: true });
    if (kept) await cache.put(scope + path, kept);
  }
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** Takes over once the only open page is of this release; an older page would lose the parts it has yet to load. */
async function takeOver(script: unknown): Promise<void> {
  const isOurs = script === scope + RELEASE.entry;
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (isOurs && pages.filter(({ url }) => url.startsWith(scope)).length <= 1) await self.skipWaiting();
}

const stored = (path: string) => caches.match(scope + path, { cacheName: CACHE, ignoreVary: true });

async function cacheFirst(path: string, event: FetchEvent): Promise<Response> {
  const kept = await stored(path);
  if (kept || !RELEASE.onDemand.includes(path)) return kept ?? fetch(event.request);
  const response = await download(path);
  const copy = response.clone();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.put(scope + path, copy)));
  return response;
}

/** Says whether the files that wait for their first use are all kept. With `save` it fetches those that are not. */
async function keepRest(save: boolean): Promise<boolean> {
  const cache = await caches.open(CACHE);
  for (const path of RELEASE.onDemand) {
    if (await stored(path)) continue;
    if (!save) return false;
    await cache.put(scope + path, await download(path));
  }
  return true;
}

function hear({ data, ports: [port] = [] }: WorkerEvent): Promise<void> {
  if (!port) return takeOver(data);
  return keepRest(data === 'save')
    .catch(() => false)
    .then((isKept) => port.postMessage(isKept));
}

let stalledAt = -Infinity;

/** So a new release shows at once. A venue's stalled network is waited for once, and then left alone for a while. */
async function networkFirst(path: string, request: Request): Promise<Response> {
  const kept = await stored(path);
  if (!kept) return fetch(request);
  if (Date.now() - stalledAt < RETRY_MS) return kept;
  const stall = new Promise<'stalled'>((done) => setTimeout(done, PATIENCE_MS, 'stalled'));
  const response = await Promise.race([fetch(request).catch(() => kept), stall]);
  if (response !== 'stalled') return response.status >= 500 ? kept : response;
  stalledAt = Date.now();
  return kept;
}

function answer(event: FetchEvent): Promise<Response> | undefined {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  const path = (origin + pathname).slice(scope.length) || PAGE;
  if (request.method !== 'GET' || !request.url.startsWith(scope) || !Object.hasOwn(RELEASE.files, path)) return;
  if (!search) return isImmutable(path) ? cacheFirst(path, event) : networkFirst(path, request);
  // The launcher's link carries its code, which only the launcher may answer. Without it the samples still open.
  if (request.mode === 'navigate') return fetch(request).catch(() => Response.redirect(origin + pathname));
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('message', (event) => event.waitUntil(hear(event)));
self.addEventListener('fetch', (event) => {
  const response = answer(event);
  if (response) event.respondWith(response);
});
