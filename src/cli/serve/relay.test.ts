import type { ServerResponse } from 'node:http';
import { expect, test, vi } from 'vitest';
import { DirectGateway } from '../../catalog/gateway/direct.ts';
import { loopbackClient, relayTo, running } from '../../testing/opening.ts';
import { standIn } from '../../testing/stand-ins/server.ts';

const READS = 14;
const UNHURRIED = { timeout: 60_000 };

/** Starts more reads than a page has connections, from a server that answers none until the test does. */
async function heldReads() {
  const held = new Map<number, ServerResponse>();
  const server = await running(standIn(({ url }, response) => held.set(Number(url.pathname.slice(1)), response)));
  const relay = await relayTo(new DirectGateway({ http: loopbackClient() }));
  const reads = Array.from({ length: READS }, (_, i) => {
    const [controller, versions] = [new AbortController(), [] as unknown[]];
    const options = { onVersion: (version) => versions.push(version) };
    const result = relay.gateway
      .storage()
      .read(`${server.url}/${i}`, { offset: 0, length: 2 }, controller.signal, options)
      .then(
        (bytes) => [...bytes],
        (error) => error.problem?.code ?? error.name,
      );
    return { controller, versions, result };
  });
  await vi.waitFor(() => expect(held.size).toBe(READS), UNHURRIED);
  const answer = (i: number) =>
    held
      .get(i)!
      .writeHead(206, { 'content-range': 'bytes 0-1/9', etag: `"v${i}"` })
      .end(Uint8Array.of(i, 255));
  return { held, reads, answer, ...relay };
}

test('each of many calls gets its own bytes, version or problem, in whatever order they end', async () => {
  const { held, reads, answer } = await heldReads();
  for (const [i, { result, versions }] of [...reads.entries()].reverse()) {
    const isMissing = i % 4 === 0;
    if (isMissing) held.get(i)!.writeHead(404).end();
    else answer(i);
    expect(await result).toEqual(isMissing ? 'file-missing' : [i, 255]);
    if (!isMissing) expect(JSON.stringify(versions)).toContain(`v${i}`);
  }
});

test('a cancelled call ends its own request, and no other', async () => {
  const { held, reads, answer } = await heldReads();
  for (const i of [0, READS - 1]) {
    reads[i]!.controller.abort();
    expect(await reads[i]!.result).toBe('AbortError');
    await vi.waitFor(() => expect(held.get(i)!.destroyed).toBe(true), UNHURRIED);
  }
  answer(READS - 2);
  expect(await reads[READS - 2]!.result).toEqual([READS - 2, 255]);
});

test('a malformed call fails alone', async () => {
  const { reads, answer, gateway } = await heldReads();
  await expect(gateway.storage().read('/a', { offset: -1, length: 1 })).rejects.toMatchObject({
    problem: { code: 'internal' },
  });
  answer(READS - 1);
  expect(await reads[READS - 1]!.result).toEqual([READS - 1, 255]);
});

test('a lost WebSocket is opened again', async () => {
  const { reads, answer, gateway, dropSockets, opened } = await heldReads();
  dropSockets();
  expect(await reads.at(-1)!.result).toBe('launcher-gone');
  answer(0);
  expect(await reads[0]!.result).toEqual([0, 255]);
  await opened();
  await expect(gateway.approve('http://127.0.0.1/')).resolves.toBeUndefined();
});

test('when the launcher ends, every call that waits says so', async () => {
  const { held, reads, close } = await heldReads();
  close();
  expect(await Promise.all(reads.map(({ result }) => result))).toEqual(Array(READS).fill('launcher-gone'));
  await vi.waitFor(() => expect([...held.values()].every(({ destroyed }) => destroyed)).toBe(true), UNHURRIED);
});
