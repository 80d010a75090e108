import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import * as v from 'valibot';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Gateway } from '../../catalog/gateway/gateway.ts';
import type { ReplyHead } from '../../catalog/gateway/relay-socket.ts';
import { LONGEST_REQUEST, problemReply, replyTo } from './relay.ts';

const Message = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ id: v.number(), call: v.optional(v.string()), request: v.optional(v.unknown()) }),
);

const MALFORMED = problemReply({ code: 'internal', detail: 'The launcher was sent a malformed call.' });

/** The relay's WebSockets, for pages that the guard has admitted. `RelaySocket` describes the messages. */
export function relaySockets(gateway: Gateway) {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: LONGEST_REQUEST });
  return {
    accept: (request: IncomingMessage, stream: Duplex, head: Buffer) =>
      sockets.handleUpgrade(request, stream, head, (socket) => serve(socket, gateway)),
    close() {
      for (const socket of sockets.clients) socket.terminate();
    },
  };
}

function serve(socket: WebSocket, gateway: Gateway): void {
  const running = new Map<number, AbortController>();
  async function answer(text: string): Promise<void> {
    const { id, call, request } = v.parse(Message, text);
    if (call === undefined) return running.get(id)?.abort();
    const controller = new AbortController();
    running.set(id, controller);
    const reply = (await replyTo(call, request, gateway, controller.signal)) ?? MALFORMED;
    running.delete(id);
    if (controller.signal.aborted) return;
    const { bytes, ...head } = reply;
    socket.send(JSON.stringify({ id, ...head } satisfies ReplyHead));
    socket.send(bytes);
  }
  socket.on('message', (data: Buffer) => void answer(data.toString()).catch(() => socket.terminate()));
  socket.on('error', () => socket.terminate());
  socket.on('close', () => running.forEach((controller) => controller.abort()));
}
