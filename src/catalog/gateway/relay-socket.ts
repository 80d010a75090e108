/**
 * Many calls to the launcher over one WebSocket. The page sends `{ id, call, request }`, or `{ id }` to cancel. A reply
 * is two messages in a row: its head as JSON, and then its bytes.
 */
import type { RelayCall, RelayReply } from './relay.ts';

export type ReplyHead = { id: number } & Omit<RelayReply, 'bytes'>;

export class RelaySocket {
  readonly #connect: () => WebSocket;
  readonly #waiting = new Map<number, { resolve(reply: RelayReply): void; reject(): void }>();
  #socket: WebSocket | undefined;
  #lastId = 0;

  constructor(connect: () => WebSocket) {
    this.#connect = connect;
  }

  get isOpen(): boolean {
    return this.#socket !== undefined && this.#socket.readyState === this.#socket.OPEN;
  }

  /** Connects again after a connection was lost, but not where none could be made. */
  open(): void {
    if (this.#socket) return;
    const socket = this.#connect();
    this.#socket = socket;
    socket.binaryType = 'arraybuffer';
    let head: ReplyHead;
    socket.addEventListener('message', ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (typeof data === 'string') head = JSON.parse(data) as ReplyHead;
      else this.#waiting.get(head.id)?.resolve({ ...head, bytes: new Uint8Array(data) });
    });
    socket.addEventListener('open', () =>
      socket.addEventListener('close', () => {
        this.#socket = undefined;
        for (const call of this.#waiting.values()) call.reject();
      }),
    );
  }

  /** Only while it is open. Fails if the call is cancelled, or the connection lost. */
  async call(call: RelayCall, request: object, signal: AbortSignal | null): Promise<RelayReply> {
    signal?.throwIfAborted();
    const id = ++this.#lastId;
    const send = (message: object) => this.#socket?.send(JSON.stringify({ id, ...message }));
    const cancel = () => {
      send({});
      this.#waiting.get(id)?.reject();
    };
    signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.#waiting.set(id, { resolve, reject });
        send({ call, request });
      });
    } finally {
      this.#waiting.delete(id);
      signal?.removeEventListener('abort', cancel);
    }
  }
}
