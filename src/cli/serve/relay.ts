import type { IncomingMessage, ServerResponse } from 'node:http';
import * as v from 'valibot';
import { encodeUtf8 } from '../../base/bytes.ts';
import { type Problem, problemOf } from '../../base/problem.ts';
import type { Gateway } from '../../catalog/gateway/gateway.ts';
import { PROBLEM_HEADER, type RelayCall, type RelayReply, VERSIONS_HEADER } from '../../catalog/gateway/relay.ts';
import { type Json, stringifyJson } from '../../formats/json.ts';
import type { FileVersion, ReadOptions } from '../../storage/storage.ts';

export const LONGEST_REQUEST = 2 ** 20;

/** Whatever a file holds, a browser will neither show nor run it. */
export const INERT_HEADERS = {
  'content-type': 'application/octet-stream',
  'x-content-type-options': 'nosniff',
  'content-security-policy': "sandbox; default-src 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
};

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const Names = v.array(v.string());
const catalog = { catalog: v.string(), warehouse: v.optional(v.string()) };
const Table = v.object({ ...catalog, name: v.pipe(Names, v.minLength(2)) });
const place = { location: v.string(), table: v.optional(Table) };
const Place = v.object(place);
const Read = v.object({
  ...place,
  range: v.optional(v.object({ offset: Count, length: Count })),
  maxBytes: v.optional(Count),
});
const Listing = v.object({ ...catalog, namespace: Names });
const Connection = v.object({
  kind: v.picklist(['catalog', 'storage']),
  url: v.string(),
  properties: v.record(v.string(), v.string()),
  restored: v.optional(v.boolean()),
  fromLink: v.optional(v.boolean()),
  trial: v.optional(v.picklist(['try', 'undo'])),
});

type OnVersion = ReadOptions['onVersion'];
type Handler = (
  body: unknown,
  gateway: Gateway,
  signal: AbortSignal,
  onVersion: OnVersion,
) => Promise<unknown> | undefined;

const taking =
  <Schema extends v.GenericSchema>(
    schema: Schema,
    run: (
      request: v.InferOutput<Schema>,
      gateway: Gateway,
      signal: AbortSignal,
      onVersion: OnVersion,
    ) => Promise<unknown>,
  ): Handler =>
  (body, ...rest) => {
    const parsed = v.safeParse(schema, body);
    return parsed.success ? run(parsed.output, ...rest) : undefined;
  };

// The page says what it wants to read, and never which request to send, so nothing that writes can pass.
const CALLS: Record<RelayCall, Handler> = {
  configure: taking(Connection, (connection, gateway) => gateway.configure(connection)),
  approve: taking(Place, ({ location }, gateway) => gateway.approve(location)),
  absolute: taking(Place, ({ location }, gateway) => gateway.absolute(location)),
  list: taking(Listing, ({ namespace, ...address }, gateway, signal) => gateway.list(address, namespace, signal)),
  load: taking(Table, (table, gateway, signal) => gateway.load(table, signal)),
  read: taking(Read, ({ table, location, range, maxBytes }, gateway, signal, onVersion) =>
    gateway.storage(table).read(location, range, signal, { maxBytes, onVersion }),
  ),
  size: taking(Place, ({ table, location }, gateway, signal) => gateway.storage(table).size(location, signal)),
  entries: taking(Place, ({ table, location }, gateway, signal) => gateway.storage(table).list(location, signal)),
};

export const problemReply = (problem: Problem): RelayReply => ({
  isProblem: true,
  versions: [],
  bytes: encodeUtf8(JSON.stringify(problem)),
});

/** Undefined for what is no call of the relay's. */
export async function replyTo(
  name: string,
  body: unknown,
  gateway: Gateway,
  signal: AbortSignal,
): Promise<RelayReply | undefined> {
  const versions: FileVersion[] = [];
  const onVersion = (version: FileVersion) => versions.push(version);
  const answer = Object.hasOwn(CALLS, name) ? CALLS[name as RelayCall](body, gateway, signal, onVersion) : undefined;
  if (!answer) return undefined;
  try {
    const result = await answer;
    const bytes = result instanceof Uint8Array ? result : encodeUtf8(stringifyJson((result ?? null) as Json));
    return { isProblem: false, versions, bytes };
  } catch (error) {
    return problemReply(problemOf(error));
  }
}

/** Answers one POST from a page that the guard has admitted. */
export async function relay(
  name: string,
  gateway: Gateway,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const controller = new AbortController();
  response.on('close', () => controller.abort());
  const reply = request.method === 'POST' && (await replyTo(name, await bodyOf(request), gateway, controller.signal));
  if (!reply) return void response.writeHead(400, INERT_HEADERS).end();
  const headers = reply.isProblem ? { [PROBLEM_HEADER]: '1' } : { [VERSIONS_HEADER]: JSON.stringify(reply.versions) };
  response.writeHead(200, { ...INERT_HEADERS, ...headers }).end(reply.bytes);
}

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  let text = '';
  try {
    for await (const part of request.setEncoding('utf8')) {
      text += part;
      if (text.length > LONGEST_REQUEST) return undefined;
    }
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
