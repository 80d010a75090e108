import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Work } from '../../base/work.ts';
import { failureOf } from '../../testing/fixtures.ts';
import { connectionsWith, expectWhole, loopbackClient, openTable, renamed, running } from '../../testing/opening.ts';
import { filesOf, type Handler, standIn } from '../../testing/stand-ins/server.ts';
import { BUCKET, objectStore, sampleObjects } from '../../testing/stand-ins/store.ts';
import { webServer } from '../../testing/stand-ins/web.ts';
import { coalescing } from '../coalescing.ts';
import { HttpClient, retryAfterMs } from '../http/client.ts';
import { linkedEntries, webStorage } from './web.ts';

const hinted = filesOf('public/samples/employees', '社員 a+b%3A/');
const hintless = renamed(hinted, (path) => (path.endsWith('.text') ? undefined : path));
const numbered = renamed(hintless, (path) =>
  path.replace(/0000(\d)-.*\.metadata/, (_, n) => `v${Number(n) + 1}.metadata`),
);
const PATH = '社員 a+b%253A';
const digits = new Map([['f', Uint8Array.from({ length: 200 }, (_, i) => i)]]);

test.each([
  ['index pages', hintless, {}],
  ['a hint and no index pages', hinted, { listings: false }],
  ['numbered files and nothing else', numbered, { listings: false }],
  ['a page for every unknown address', numbered, { listings: false, fallback: true }],
  ['no ranges', hintless, { ranges: false }],
])('a table opens from a server with %s', async (_, files, options) => {
  const { url } = await running(webServer(files, options));
  await expectWhole(await openTable(`${url}/${PATH}/`));
});

test.each([false, true])('with no way to find the metadata file, it must be named (fallback: %s)', async (fallback) => {
  const { url } = await running(webServer(hintless, { listings: false, fallback }));
  expect(await failureOf(openTable(`${url}/${PATH}`))).toMatchObject({ code: 'cannot-list' });
  const name = [...hintless.keys()].findLast((path) => path.endsWith('.json'))!.split('/')[2];
  const opened = await openTable(`${url}/${PATH}/metadata/${name}`);
  await expectWhole(opened);
  expect(opened.otherMetadata).toHaveLength(6);
});

test('a warehouse’s addresses lead back to its tables', async () => {
  const { url } = await running(webServer(hintless));
  const opened = await connectionsWith().open({ table: url }, new Work());
  await expectWhole(await openTable(opened.kind === 'warehouse' ? opened.tables[0]!.address : ''));
});

test('a public bucket is listed through its URL', async () => {
  const { url } = await running(
    objectStore(
      renamed(sampleObjects(), (key) => (key.endsWith('.text') ? undefined : key)),
      [''],
    ),
  );
  await expectWhole(await openTable(`${url}/${BUCKET}/hr/employees`));
});

test('a password and a signature in the URL go with every request, and stay out of links and errors', async () => {
  const server = await running(webServer(hintless));
  const typed = `${server.url.replace('//', '//ann:hunter2@')}/${PATH}?sig=s3cret`;
  await expectWhole(await openTable(typed));
  expect(new Set(server.seen.map(({ url, headers }) => `${url.search} ${headers.authorization}`))).toEqual(
    new Set([`?sig=s3cret Basic ${btoa('ann:hunter2')}`]),
  );
  expect(await connectionsWith().accept(typed)).toBe(`${server.url}/${PATH}`);
  server.intercept = (_, response) => response.destroy();
  expect(JSON.stringify(await failureOf(openTable(typed)))).toMatch(/^(?!.*(hunter2|s3cret)).*unreachable/);
});

test("a table's paths do not take its password or signature to another host", async () => {
  const files = filesOf('public/samples/employees', 't/');
  const [own, other] = [await running(webServer(files)), await running(webServer(files))];
  const path = [...files.keys()].findLast((each) => each.endsWith('.metadata.json'))!;
  const json = Buffer.from(files.get(path)!).toString();
  const { location } = JSON.parse(json);
  const text = json.replaceAll(`${location}/metadata/snap-`, `${other.url}/t/lists/snap-`);
  files.set(path, Buffer.from(text.replaceAll(location, `${own.url}/t`)));
  for (const [name, bytes] of Array.from(files).filter(([each]) => each.includes('/snap-'))) {
    files.delete(name);
    files.set(name.replace('/metadata/', '/lists/'), bytes);
  }

  const { table } = await openTable(`${own.url.replace('//', '//ann:hunter2@')}/t?sig=s3cret`);
  await table.manifestFiles(table.metadata.currentSnapshot!);
  expect(other.seen.map(({ url, headers }) => [url.search, headers.authorization])).toEqual([['', undefined]]);
});

test('index pages of several servers', () => {
  const page = `<a href="?C=N;O=D">Name</a> <a href="/">Up</a> <A class=x HREF='./a%20b.json'>a</A>
    <a href="/t/data/">d</a> <a title="x" href="&#47;t&#47;x&amp;y">x</a> <a href="https://elsewhere.example/t/z">z</a>`;
  expect(linkedEntries(page, 'http://host.example/t/')).toEqual([
    { name: 'a b.json', kind: 'file' },
    { name: 'data', kind: 'folder' },
    { name: 'x&y', kind: 'folder' },
  ]);
});

test.each([true, false])('ranges are exact, and short past the end (ranges: %s)', async (ranges) => {
  const { url, seen } = await running(webServer(digits, { ranges }));
  const storage = webStorage(loopbackClient());
  const read = async (offset: number, length: number) => [...(await storage.read(`${url}/f`, { offset, length }))];
  expect([await read(5, 2), await read(198, 10), await read(500, 10)]).toEqual([[5, 6], [198, 199], []]);
  expect(await storage.size(`${url}/f`)).toBe(200);
  expect(seen).toHaveLength(ranges ? 4 : 1);
});

test('a range other than the one asked for is an error', async () => {
  const { url } = await running(
    standIn((_, response) => response.writeHead(206, { 'content-range': 'bytes 0-1/9' }).end('ab')),
  );
  expect(await failureOf(webStorage(loopbackClient()).read(`${url}/f`, { offset: 4, length: 2 }))).toMatchObject({
    code: 'wrong-range',
  });
});

test('ranges asked for together make one request', async () => {
  const { url, seen } = await running(webServer(digits));
  const storage = coalescing(webStorage(loopbackClient()));
  const parts = await Promise.all([50, 10, 199, 11].map((offset) => storage.read(`${url}/f`, { offset, length: 2 })));
  expect(parts.map((bytes) => [...bytes])).toEqual([[50, 51], [10, 11], [199], [11, 12]]);
  expect(seen.map(({ headers }) => headers.range)).toEqual(['bytes=10-200']);
});

test('sixteen requests are under way at a host, and no more', async () => {
  let open = 0;
  let most = 0;
  const held: (() => void)[] = [];
  const { url } = await running(
    standIn((_, response) => {
      most = Math.max(most, ++open);
      held.push(() => response.end(String(open--)));
      // None is answered before the sixteenth arrives, and then a seventeenth is given time to show.
      if (most >= 16) for (const answer of held.splice(0)) setTimeout(answer, 20);
    }),
  );
  const storage = webStorage(loopbackClient());
  await Promise.all(Array.from({ length: 40 }, (_, i) => storage.read(`${url}/${i}`)));
  expect(most).toBe(16);
});

test('a request that waits for one of six connections is not taken for stalled', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const connections: Promise<unknown>[] = [];
  let sent = 0;
  const client = new HttpClient(async (_, signal) => {
    const own = sent++ % 6;
    connections[own] = (connections[own] ?? Promise.resolve()).then(
      () => new Promise((end) => setTimeout(end, 15_000)),
    );
    await connections[own];
    signal.throwIfAborted();
    return new Response(null);
  });
  const replies = Promise.all(Array.from({ length: 16 }, () => client.send({ url: 'http://127.0.0.1/f' })));
  await vi.runAllTimersAsync();
  expect((await replies).map(({ status }) => status)).toEqual(Array(16).fill(200));
});

test('dropped connections and busy answers are tried again', async () => {
  const server = await running(webServer(digits));
  server.intercept = (_, response) => {
    if (server.seen.length === 1) return response.destroy();
    if (server.seen.length === 2)
      return response.writeHead(200, { 'content-length': 200 }).write('cut', () => response.destroy()) || true;
    return server.seen.length === 3 && response.writeHead(429, { 'retry-after': '0' }).end();
  };
  expect(await webStorage(loopbackClient()).read(`${server.url}/f`)).toEqual(digits.get('f'));
  expect(server.seen).toHaveLength(4);
});

test('Retry-After replaces the usual delay, unless it is too long to wait for', async () => {
  expect([retryAfterMs('3', 0), retryAfterMs('Thu, 01 Jan 1970 00:00:05 GMT', 1000), retryAfterMs('soon', 0)]).toEqual([
    3000,
    4000,
    undefined,
  ]);
  const { url, seen } = await running(
    standIn((request, response) => response.writeHead(503, { 'retry-after': request.target.slice(1) }).end()),
  );
  const storage = webStorage(loopbackClient({ firstDelayMs: 1e9 }));
  expect(await failureOf(storage.read(`${url}/0`))).toMatchObject({ code: 'http-status', status: 503 });
  expect(await failureOf(storage.read(`${url}/3600`))).toMatchObject({ code: 'http-status', status: 503 });
  expect(seen.map(({ target }) => target)).toEqual(['/0', '/0', '/0', '/0', '/3600']);
});

test.each(['before the headers', 'in the body'])('a server that stalls %s is given up', async (where) => {
  const { url } = await running(
    standIn((_, response) => where === 'in the body' && response.writeHead(200).write('some')),
  );
  expect(await failureOf(webStorage(loopbackClient({ stallMs: 200 })).read(`${url}/f`))).toMatchObject({
    code: 'stalled',
    url: `${url}/f`,
  });
});

test('cancelling ends a read at once', async () => {
  const controller = new AbortController();
  const { url } = await running(standIn(() => controller.abort()));
  await expect(
    webStorage(loopbackClient({ stallMs: 1e9 })).read(`${url}/f`, undefined, controller.signal),
  ).rejects.toMatchObject({ name: 'AbortError' });
});

test('a server that trickles is given up', async () => {
  const { url } = await running(
    standIn((_, response) => {
      const timer = setInterval(() => response.write('.'), 5);
      response.on('close', () => clearInterval(timer));
    }),
  );
  const read = webStorage(loopbackClient({ stallMs: 300 })).read(`${url}/f`);
  expect(await failureOf(read)).toMatchObject({ code: 'stalled', url: `${url}/f` });
});

test.each<[string, Handler]>([
  [
    'never ends',
    (_, response) =>
      new Readable({
        read() {
          this.push(Buffer.alloc(9999));
        },
      }).pipe(response),
  ],
  ['declares too much', (_, response) => response.writeHead(200, { 'content-length': 2 ** 40 }).write('some')],
  [
    'inflates',
    (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(9e6))),
  ],
])('a reply that %s is refused at the limit', async (_, handler) => {
  const { url, seen } = await running(standIn(handler));
  const read = webStorage(loopbackClient({ replyBytes: 1e6 })).read(`${url}/f`);
  expect(await failureOf(read)).toEqual({ code: 'read-too-large', file: `${url}/f`, limit: 1e6 });
  expect(seen).toHaveLength(1);
});

test('many requests of one question, and their retries, raise no warning of a leak', async () => {
  const warnings: string[] = [];
  const hear = ({ name }: Error) => warnings.push(name);
  process.on('warning', hear);
  onTestFinished(() => void process.off('warning', hear));
  const server = await running(webServer(digits));
  const refused = new Set<string | undefined>();
  server.intercept = ({ headers: { range } }, response) =>
    !refused.has(range) && refused.add(range) && response.writeHead(503).end();
  const storage = webStorage(loopbackClient({ firstDelayMs: 200 }));
  const { signal } = new AbortController();
  const reads = Array.from({ length: 40 }, (_, offset) =>
    storage.read(`${server.url}/f`, { offset, length: 1 }, signal),
  );
  expect((await Promise.all(reads)).map(([byte]) => byte)).toEqual([...reads.keys()]);
  expect(warnings).toEqual([]);
});
