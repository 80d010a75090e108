import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fail, messageOf } from '../../base/problem.ts';
import { RELAY_PATH } from '../../catalog/gateway/relay.ts';
import { decodePath } from '../../storage/location.ts';
import { AccessGuard } from './access-guard.ts';
import { sendAppFile } from './app-files.ts';
import { confinedStorage } from './confined.ts';
import { type LaunchOptions, prepareLaunch } from './launch.ts';
import { INERT_HEADERS, relay } from './relay.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'port-unusable': { port: number; detail: string };
  }
}

// The same port each time keeps the page's recent tables and settings, which a browser stores by origin.
const USUAL_PORT = 8642;

export interface Launcher {
  /** Opens what the command line named, and carries this run's code. */
  link: string;
  close(): void;
}

/** Serves the app in `appFolder` on loopback, and behind the guard what the options name. */
export async function startLauncher(
  appFolder: string,
  options: LaunchOptions & { port?: number | undefined },
): Promise<Launcher> {
  const { gateway, hash } = await prepareLaunch(options);
  const app = { storage: await confinedStorage(appFolder), folder: appFolder };
  // The other commands share this module's bundle, and need no WebSocket.
  const sockets = (await import('./relay-socket.ts')).relaySockets(gateway);
  const server = await listen(options.port);
  const { port } = server.address() as AddressInfo;
  const guard = new AccessGuard(port);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [target = '', query] = request.url!.split('?');
    const path = decodePath(target).slice(1);
    const isRelay = path.startsWith(RELAY_PATH);
    if (!(isRelay ? guard.admits(request.headers) : guard.knowsHost(request.headers))) {
      return void response.writeHead(403, INERT_HEADERS).end();
    }
    if (isRelay) return relay(path.slice(RELAY_PATH.length), gateway, request, response);
    const code = new URLSearchParams(query).get('code');
    if (code === null) return sendAppFile(app, path, request, response);
    // A browser keeps the fragment across a redirect. With a wrong code the page loads, and says what is amiss.
    const cookie = guard.exchange(code);
    response
      .writeHead(303, { location: '/', 'cache-control': 'no-store', ...(cookie && { 'set-cookie': cookie }) })
      .end();
  }

  server.on('request', (request, response) => void answer(request, response).catch(() => response.destroy()));
  server.on('upgrade', (request, stream, head) =>
    guard.admits(request.headers) ? sockets.accept(request, stream, head) : stream.destroy(),
  );
  return {
    link: `http://127.0.0.1:${port}/?code=${guard.code}${hash}`,
    close() {
      server.close();
      server.closeAllConnections();
      sockets.close();
    },
  };
}

async function listen(chosen: number | undefined): Promise<Server> {
  const at = async (port: number) => {
    const server = createServer().listen(port, '127.0.0.1');
    await once(server, 'listening');
    return server;
  };
  if (chosen === undefined) return at(USUAL_PORT).catch(() => at(0));
  return at(chosen).catch((error: unknown) => fail({ code: 'port-unusable', port: chosen, detail: messageOf(error) }));
}
