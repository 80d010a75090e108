import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toHex } from '../../base/bytes.ts';
import { RoaringBitmap } from '../../formats/roaring.ts';
import { writeRoaring } from '../../formats/roaring-write.ts';
import { compareStrings } from '../spec/values.ts';
import { decimalBytes, truncatedBound } from './bounds.ts';

const STRING = { kind: 'string' } as const;

test.each([
  [0n, '00'],
  [127n, '7f'],
  [128n, '0080'],
  [-128n, '80'],
  [-129n, 'ff7f'],
])('the unscaled value %d takes the fewest bytes', (unscaled, hex) => expect(toHex(decimalBytes(unscaled))).toBe(hex));

test.each([
  ['abc', 'ac'],
  ['ab', 'ab'],
  ['😀😀😀', '😀😁'],
  ['a\u{10FFFF}c', 'b'],
  ['a\uD7FFc', 'a\uE000'],
  ['\u{10FFFF}\u{10FFFF}c', null],
])('the upper bound of %j in two characters', (value, bound) =>
  expect(truncatedBound(STRING, value, 2, 'upper')).toBe(bound),
);

test('a bound of bytes that cannot be raised is left out', () => {
  expect(truncatedBound({ kind: 'binary' }, Uint8Array.of(1, 255, 3), 2, 'upper')).toEqual(Uint8Array.of(2));
  expect(truncatedBound({ kind: 'binary' }, Uint8Array.of(255, 255, 3), 2, 'upper')).toBeNull();
});

test('truncated bounds still bound their value', () =>
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.integer({ min: 1, max: 6 }), (value, length) => {
      expect(compareStrings(truncatedBound(STRING, value, length, 'lower') as string, value)).toBeLessThanOrEqual(0);
      expect(
        compareStrings((truncatedBound(STRING, value, length, 'upper') as string | null) ?? value, value),
      ).toBeGreaterThanOrEqual(0);
    }),
  ));

test.each([1, 4096, 4097])('a bitmap with %i positions in a container is read back', (count) => {
  const positions = [...Array.from({ length: count }, (_, i) => 3 * i), 65_536, 999_999];
  expect([...new RoaringBitmap(writeRoaring(positions)).below(1_000_000)]).toEqual(positions);
});
