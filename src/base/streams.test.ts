import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { collect, inTurn } from './streams.ts';

function streams(failing?: number) {
  const started = [];
  async function* streamOf(item: number) {
    started.push(item);
    // Later streams are ready first.
    for (let turn = item; turn < 10; turn++) await setImmediate();
    if (item === failing) throw new Error(`item ${item}`);
    yield* [item, item + 0.5];
  }
  return { started, items: inTurn([0, 1, 2, 3, 4, 5, 6, 7], () => 1 / 3, streamOf) };
}

test('streams come in their order, however soon each is ready', async () => {
  expect(await collect(streams().items)).toEqual(Array.from({ length: 16 }, (_, i) => i / 2));
});

test('it starts with one stream, and widens as far as the shares allow', async () => {
  const { started, items } = streams();
  const ahead = [];
  for await (const item of items) if (Number.isInteger(item)) ahead.push(started.length - item);
  expect(ahead).toEqual([1, 2, 3, 3, 3, 3, 2, 1]);
});

test('a failure is raised in its turn', async () => {
  const seen = [];
  const reading = async () => {
    for await (const item of streams(3).items) seen.push(item);
  };
  await expect(reading).rejects.toThrow('item 3');
  expect(seen).toEqual([0, 0.5, 1, 1.5, 2, 2.5]);
});
