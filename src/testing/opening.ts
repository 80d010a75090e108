import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { Work } from '../base/work.ts';
import { Connections } from '../catalog/connections.ts';
import { DirectGateway, type DirectOptions } from '../catalog/gateway/direct.ts';
import type { Gateway } from '../catalog/gateway/gateway.ts';
import { RELAY_PATH, relayGateway } from '../catalog/gateway/relay.ts';
import type { OpenedTable, TableAddress } from '../catalog/opened.ts';
import type { Properties } from '../catalog/settings/properties.ts';
import { fileStorage } from '../cli/node/file-storage.ts';
import { absolutePath } from '../cli/node/paths.ts';
import { nodeTransport } from '../cli/node/transport.ts';
import { nodePlatform } from '../cli/platform.ts';
import { confinedStorage } from '../cli/serve/confined.ts';
import { relay } from '../cli/serve/relay.ts';
import { relaySockets } from '../cli/serve/relay-socket.ts';
import { HttpClient, type Patience } from '../storage/http/client.ts';
import { answersOf } from './fixtures.ts';
import { liveRows, tasksOf } from './read-rows.ts';
import type { Files } from './stand-ins/server.ts';

/** A client that reaches only this test's own servers, whatever a fault might make it ask for. */
export function loopbackClient(patience: Partial<Patience> = {}): HttpClient {
  const transport = nodeTransport();
  return new HttpClient(
    (request, signal) =>
      new URL(request.url).hostname === '127.0.0.1'
        ? transport(request, signal)
        : Promise.reject(new Error('not sent')),
    { firstDelayMs: 1, ...patience },
  );
}

/** Connections with exactly these properties, and nothing from the environment. */
export function connectionsWith(properties: Properties = {}, options: Partial<DirectOptions> = {}): Connections {
  const gateway = new DirectGateway({
    http: loopbackClient(),
    disk: { storage: fileStorage, absolute: absolutePath },
    properties: async () => properties,
    given: async () => properties,
    ...options,
  });
  return new Connections({ ...nodePlatform({}), connect: async () => ({ gateway, isRelay: false }) });
}

/** Connections as a page has them when the launcher serves it and `folder`. */
export async function relayedConnections(folder: string): Promise<Connections> {
  const disk = { storage: await confinedStorage(folder), absolute: absolutePath };
  const { gateway } = await relayTo(new DirectGateway({ http: loopbackClient(), disk }));
  return new Connections({ ...nodePlatform({}), connect: async () => ({ gateway, isRelay: true }) });
}

/** A gateway as a page reaches it through the relay, once its WebSocket is open. */
export async function relayTo(served: Gateway) {
  const server = createServer(
    (request, response) => void relay(request.url!.slice(1 + RELAY_PATH.length), served, request, response),
  );
  const sockets = relaySockets(served);
  await once(server.on('upgrade', sockets.accept).listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close().closeAllConnections();
    sockets.close();
  };
  onTestFinished(close);
  let socket: WebSocket | undefined;
  const gateway = relayGateway(
    `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    (url) => (socket = new WebSocket(url)) as never,
  );
  await gateway.approve('http://127.0.0.1/');
  await once(socket!, 'open');
  return { gateway, close, dropSockets: () => sockets.close(), opened: () => once(socket!, 'open') };
}

export async function openTable(address: TableAddress | string, connections = connectionsWith()): Promise<OpenedTable> {
  const opened = await connections.open(typeof address === 'string' ? { table: address } : address, new Work());
  if (opened.kind !== 'table') throw new Error(`Opened a ${opened.kind}`);
  return opened;
}

export async function rowCount({ table }: OpenedTable): Promise<number> {
  return (await liveRows(table, await tasksOf(table), table.metadata.currentSchema.fields.slice(0, 1))).length;
}

/** Checks that a table is at the state that the oracle read, and that every file of that state can be read. */
export async function expectWhole(opened: OpenedTable, fixture = 'employees'): Promise<void> {
  const { current, snapshots } = answersOf(fixture);
  expect(String(opened.table.metadata.currentSnapshot?.snapshotId)).toBe(snapshots.at(-1)!.snapshot_id);
  expect(await rowCount(opened)).toBe(current.rows.length);
}

/** Closes a server when the test ends. */
export async function running<Server extends { close(): void }>(starting: Promise<Server>): Promise<Server> {
  const server = await starting;
  onTestFinished(() => server.close());
  return server;
}

/** Writes files into a folder that is removed when the test ends. */
export function scratch(files: Iterable<[string, Uint8Array | string]> = []): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bergscope-')));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, bytes] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  return folder;
}

export function renamed(files: Files, rename: (path: string) => string | undefined): Files {
  return new Map([...files].flatMap(([path, bytes]) => (rename(path) === undefined ? [] : [[rename(path)!, bytes]])));
}
