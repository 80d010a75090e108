import { deflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { unpackSource } from './address.ts';

const packed = (length: number) => deflateRawSync(`{"script":"${' '.repeat(length)}"}`).toString('base64url');

test('a small address that unpacks to a vast script is refused', () => {
  expect(unpackSource(packed(2 ** 20)).script).toHaveLength(2 ** 20);
  expect(() => unpackSource(packed(2 ** 26))).toThrow(expect.objectContaining({ problem: { code: 'sandbox-link' } }));
});
