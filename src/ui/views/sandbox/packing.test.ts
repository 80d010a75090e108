import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, packSource, unpack, unpackSource } from './packing.ts';

test('any text comes back from a field that needs no escaping', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 3000, size: 'max' }), (text) => {
      expect(pack(text)).toMatch(/^~[\w-]+$/);
      expect(unpack(pack(text))).toBe(text);
    }),
  );
});

test('a link that was cut short is damaged, and never a shorter script', () => {
  const field = pack("DELETE FROM demo.teas WHERE name = '煎茶' AND price > 500;\n".repeat(3));
  for (let length = 1; length < field.length - 1; length++) expect(unpack(field.slice(0, length))).toBeUndefined();
});

test('a small field that unpacks to a vast text is refused', () => {
  expect(unpack(pack(' '.repeat(20_000_000)))).toBeUndefined();
});

test('a source keeps its fork and clock, and one of another shape is damaged', () => {
  const source = { script: 'SELECT 1', fork: { address: { table: 'sample:teas' }, name: ['a', 'b'] }, startMs: 5 };
  expect(unpackSource(packSource(source))).toEqual(source);
  expect(unpackSource('SELECT 1')).toEqual({ script: 'SELECT 1' });
  expect(unpackSource(pack('{"script":1}'))).toBeUndefined();
  expect(unpackSource(pack('{"script":"","startMs":-1}'))).toBeUndefined();
});
