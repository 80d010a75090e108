import { expect, test } from 'vitest';
import { fromHex } from '../../base/bytes.ts';
import { Input } from './input.ts';
import { BooleanRuns, ByteRuns, IntegerRuns } from './runs.ts';

const inputOf = (hex: string) => new Input(fromHex(hex.replaceAll(' ', ''))!, undefined);
const series = (length: number, first: number, step: number) => Array.from({ length }, (_, i) => first + step * i);
const longs = (runs: IntegerRuns, count: number) => [...new BigInt64Array(runs.longs(count).buffer)];
const [MIN, MAX] = [-(2n ** 63n), 2n ** 63n - 1n];

test.each([
  [1, '61 00 07', series(100, 7, 0)],
  [1, '61 ff 64', series(100, 100, -1)],
  [1, 'fb 02 03 06 07 0b', [2, 3, 6, 7, 11]],
  [2, '0a 27 10', series(5, 10_000, 0)],
  [2, '5e 03 5c a1 ab 1e de ad be ef', [23_713, 43_806, 57_005, 48_879]],
  [
    2,
    '8e 13 2b 21 07 d0 1e 00 14 70 28 32 3c 46 50 5a 64 6e 78 82 8c 96 a0 aa b4 be fc e8',
    [2030, 2000, 2020, 1_000_000, ...series(16, 2040, 10)],
  ],
  [2, 'c6 09 02 02 22 42 42 46', [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]],
] as const)("the specification's example of version %i: %s", (version, hex, values) => {
  const runs = new IntegerRuns(inputOf(hex), version, false);
  expect([...runs.ints(2), ...runs.ints(values.length - 2)]).toEqual(values);
  expect(() => runs.ints(1)).toThrow('a stream ends before its last value');
});

test("the specification's examples of bytes and booleans", () => {
  expect([...new ByteRuns(inputOf('61 00 fe 44 45')).read(102)]).toEqual([...series(100, 0, 0), 0x44, 0x45]);
  expect([...new BooleanRuns(new ByteRuns(inputOf('ff 80'))).read(8)]).toEqual([1, 0, 0, 0, 0, 0, 0, 0]);
});

test.each([
  ['literals', 1, 'fe ffffffffffffffffff01 feffffffffffffffff01', [MIN, MAX]],
  ['a run that carries', 1, '00 01 feffffff1f', [2n ** 32n - 1n, 2n ** 32n, 2n ** 32n + 1n]],
  ['direct values', 2, '7e 01 ffffffffffffffff fffffffffffffffe', [MIN, MAX]],
  ['falling deltas', 2, 'f8 02 00 01 0100000000', [0n, -1n, -(2n ** 32n) - 1n]],
  // A base of -5, values of 8 bits, and a patch of 40 bits for the second.
  ['a negative base', 2, '8e 01 1c 01 85 00 07 010100000000', [-5n, 2n ** 40n + 2n]],
] as const)('all 64 bits of %s', (_, version, hex, values) => {
  expect(longs(new IntegerRuns(inputOf(hex), version, true), values.length)).toEqual(values);
});
