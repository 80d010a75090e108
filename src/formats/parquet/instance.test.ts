import * as bindings from 'parquet-wasm-glue?test';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { Instance } from './instance.ts';

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

test('garbage from a retired instance frees nothing in its successor', async () => {
  const instance = new Instance(bindings);
  await instance.run(() => {
    new bindings.WriterPropertiesBuilder();
  });
  instance.retire();
  // The same steps give it the same address as the first.
  const kept = await instance.run(() => new bindings.WriterPropertiesBuilder());
  const before = Buffer.from(new Uint8Array(instance.memory!.buffer).slice());
  for (let round = 0; round < 5; round++) {
    collectGarbage();
    await setImmediate();
  }
  expect(before.equals(new Uint8Array(instance.memory!.buffer))).toBe(true);
  kept.free();
});
