import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Arena } from '../../base/arena.ts';
import { toHex } from '../../base/bytes.ts';
import { rowsFrom } from '../../base/sorted.ts';
import { take } from '../../formats/vector.ts';
import { pack, structOf } from '../read/packing.ts';
import type { Field, Type } from '../spec/types.ts';
import { type Value, valueKey } from '../spec/values.ts';
import { ValueKernel } from './value-kernel.ts';
import compile from './values.as.ts?compile';

// From `openssl mac -macopt hexkey:000102030405060708090a0b0c0d0e0f -macopt c-rounds:1 -macopt d-rounds:3 SIPHASH`,
// over the bytes 0, 1, 2...
test.each([
  [0, 'e77ebcb22788a5befd62db6add303001'],
  [1, 'fc6f370460d3eda85e0573cc2b2ff063'],
  [7, '1084b923f2aae0c3a62f2ec80848ab77'],
  [8, 'aa12fee1d5e3dab4724f16ab35f9c799'],
  [15, 'c17e5505b2bd526c2921cdec1e7e0109'],
  [63, '4c5800e34efe426f079f6b0aa75260ad'],
  [4088, '74f735dce6a415bffa3c9bba091f7eaa'],
  [9000, '4be1fd88803a01b8e48076c2772f2f1a'],
])('SipHash of %i bytes', async (length, expected) => {
  const kernel = (await WebAssembly.instantiate(await compile())).exports;
  const arena = new Arena(kernel);
  const counting = arena.put(Uint8Array.from(Array(9000).keys()));
  const digest = arena.allocate(16);
  kernel.begin(counting);
  kernel.absorbBytes(counting, length);
  kernel.end(digest);
  expect(toHex(arena.copy(digest, 16))).toBe(expected);
});

const field = (type: Type): Field => ({ id: 0, name: 'f', required: false, type });
const TEXT = field({ kind: 'string' });
const LONG_TEXT = 'x'.repeat(200_000);
const OTHER_NAN = new Float64Array(BigInt64Array.of(-1n).buffer)[0]!;
const MAP: Type = { kind: 'map', key: TEXT, value: field({ kind: 'int' }) };
const [A, B] = [
  ['a', 1],
  ['b', null],
];

// Values that are easily mistaken for each other.
const COLUMNS: [Type, Value[]][] = [
  [TEXT.type, ['', 'a', 'ab', 'b', '\u0161', 'a\u0001', '\u0000', '返品', LONG_TEXT, `${LONG_TEXT}y`]],
  [TEXT.type, ['', 'b', '12345678', '12345678\u0000']],
  [{ kind: 'boolean' }, [false, true]],
  [{ kind: 'int' }, [0, -1, 2 ** 31 - 1]],
  [{ kind: 'long' }, [0n, 1n, -(2n ** 63n)]],
  [{ kind: 'float' }, [0, -0, Number.NaN, OTHER_NAN]],
  [{ kind: 'double' }, [0, -0, Number.NaN, OTHER_NAN]],
  [{ kind: 'decimal', precision: 38, scale: 0 }, [0n, 2n ** 64n, -1n, 2n ** 64n - 1n]],
  [
    { kind: 'variant' },
    [
      { json: '1', kinds: 'i' },
      { json: '1', kinds: 'd' },
    ],
  ],
  [{ kind: 'list', element: TEXT }, [[], [null], [''], ['a', 'b'], ['ab'], ['b', 'a']]],
  [
    { kind: 'struct', fields: [TEXT, TEXT] },
    [
      [null, null],
      ['a', null],
      [null, 'a'],
    ],
  ],
  [MAP, [[], [A], [A, B], [B, A]]],
  [{ kind: 'list', element: field(MAP) }, [[[A, B]], [[B, A]], [[A], [B]]]],
];

test('rows differ, and so do their fingerprints, exactly where their values do', async () => {
  const kernel = await ValueKernel.create();
  const tables = fc.subarray(COLUMNS, { minLength: 1, maxLength: 3 }).chain((few) => {
    const row = fc.tuple(...few.map(([, values]) => fc.constantFrom(null, ...values)));
    return fc.tuple(fc.constant(few), fc.array(row, { minLength: 8 }), fc.nat(40));
  });
  const property = fc.property(tables, ([few, some, padding]) => {
    // Columns before these push their bits into a second word.
    const fields = [...Array(padding).fill(TEXT), ...few.map(([type]) => field(type))];
    const rows = some.map((row) => [...Array(padding).fill(null), ...row]);
    const keys = rows.map((row) => row.map((value, i) => valueKey(fields[i].type, value)));
    const packed = pack(structOf(fields), rows);

    const prints = kernel.fingerprints(fields, packed);
    const firstWith = (texts: string[]) => texts.map((text) => texts.indexOf(text));
    expect(firstWith(rows.map((_, i) => prints.subarray(4 * i, 4 * i + 4).join()))).toEqual(
      firstWith(keys.map(String)),
    );

    const slots = rowsFrom(0, rows.length);
    const masks = kernel.differences(fields, packed, take(packed, slots.toReversed()), slots);
    const words = masks.length / rows.length;
    expect(keys.map((own, row) => own.map((_, i) => ((masks[row * words + (i >> 5)]! >> i) & 1) === 1))).toEqual(
      keys.map((own, row) => own.map((key, i) => key !== keys.at(-1 - row)![i])),
    );
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});
