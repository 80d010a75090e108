import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import type { ByteSource } from '../../base/bytes.ts';
import { rowsFrom } from '../../base/sorted.ts';
import { collect } from '../../base/streams.ts';
import { failureOf, sourceOf } from '../../testing/fixtures.ts';
import {
  BLOOM_FILTER,
  DATA,
  DICTIONARY_DATA,
  ending,
  LENGTH,
  listOf,
  literal,
  message,
  orcFile,
  type Parts,
  SECONDARY,
  STRING,
  STRUCT,
  TIMESTAMP,
  UNION,
  zlibChunk,
} from '../../testing/orc.ts';
import { sizeOf } from '../vector.ts';
import { OrcFile } from './file.ts';
import { typesIn } from './schema.ts';

async function batchesOf(source: ByteSource, batchBytes?: number) {
  const file = await OrcFile.open(source);
  const leaves = typesIn(file.footer.root).filter(({ children }) => children.length === 0);
  const read = file.footer.stripes.map((stripe) => file.read(stripe, leaves, rowsFrom(0, stripe.rowCount), batchBytes));
  return (await Promise.all(read.map((batches) => collect(batches)))).flat();
}

test('a file made by the specification is read', async () => {
  const [batch] = await batchesOf(sourceOf(orcFile({})));
  expect([...new Int32Array(batch!.vectors.get(1)!.bytes!.buffer)]).toEqual([1, 2, 3]);
});

test.each<[string, object, Parts | Buffer]>([
  ['LZO', { code: 'codec-unsupported', codec: 'LZO' }, { postscript: [[2, 3]] }],
  ['encrypted columns', { code: 'encrypted' }, { footer: [[10, message()]] }],
  [
    'a later version',
    { damage: 'foreign' },
    {
      postscript: [
        [4, 2],
        [4, 0],
      ],
    },
  ],
  ['a union', { damage: 'mismatch' }, { types: [[[1, UNION]]] }],
  ['a Parquet file', { damage: 'foreign' }, readFileSync('fixtures/tables/types/data/001-data.parquet')],
  ['a cut file', { damage: 'truncated' }, orcFile({}).subarray(0, -9)],
  ['a type inside itself', { damage: 'corrupt' }, { types: [listOf(1)] }],
  ['deep types', { damage: 'too-large' }, { types: Array.from({ length: 5000 }, (_, i) => listOf(i + 2)) }],
  ['more rows than values', { damage: 'corrupt' }, { rows: 4 }],
  ['two counts of rows', { damage: 'corrupt' }, { footer: [[6, 4]] }],
  ['a trillion rows', { damage: 'too-large' }, { rows: 1e12 }],
  ['an int of 40 bits', { damage: 'corrupt' }, { rows: 1, streams: [[DATA, literal(2 ** 40)]] }],
  ['a huge string', { damage: 'too-large' }, { types: [[[1, STRING]]], rows: 1, streams: [[LENGTH, literal(2e9)]] }],
  [
    'a huge list of empty structs',
    { damage: 'too-large' },
    { types: [listOf(2), [[1, STRUCT]]], rows: 1, streams: [[LENGTH, literal(1e8)]] },
  ],
  [
    'a huge dictionary',
    { damage: 'too-large' },
    {
      types: [[[1, STRING]]],
      encoding: [
        [1, 1],
        [2, 2e9],
      ],
    },
  ],
  ['a value outside its dictionary', { damage: 'corrupt' }, { types: [[[1, STRING]]], encoding: [[1, 1]] }],
  [
    'a chunk past its block size',
    { damage: 'too-large' },
    ending(Buffer.of(), zlibChunk(Buffer.alloc(2 ** 20)), [[2, 1]]),
  ],
  [
    'a footer of a gigabyte',
    { damage: 'too-large' },
    ending(Buffer.of(), Buffer.concat(Array(4096).fill(zlibChunk(Buffer.alloc(2 ** 18)))), [[2, 1]]),
  ],
])('%s is refused by name', async (_, problem, parts) => {
  const bytes = Buffer.isBuffer(parts) ? parts : orcFile(parts);
  expect(await failureOf(batchesOf(sourceOf(bytes)))).toMatchObject({ file: 'memory', ...problem });
});

// Each stores 1960-01-01 00:00:00.000001 in its own way.
test.each([
  ['Java', 0, 0],
  ['Trino', 4, 1],
])("a timestamp from before 1970 is read as %s's writer meant it", async (_, writer, added) => {
  const seconds = Date.UTC(1960, 0) / 1000;
  const stored = seconds + added - Date.UTC(2015, 0) / 1000;
  const streams: Parts['streams'] = [
    [DATA, literal(-2 * stored - 1)],
    [SECONDARY, literal(0x0a)],
  ];
  const [batch] = await batchesOf(
    sourceOf(orcFile({ types: [[[1, TIMESTAMP]]], rows: 1, streams, footer: [[9, writer]] })),
  );
  expect([...new Float64Array(batch!.vectors.get(1)!.bytes!.buffer)]).toEqual([seconds, 1000]);
});

test('a stream that is not needed is not fetched', async () => {
  const streams: Parts['streams'] = [
    [DATA, [0, 1, 2]],
    [BLOOM_FILTER, Buffer.alloc(2 ** 20)],
  ];
  const source = sourceOf(orcFile({ streams }));
  const read = vi.spyOn(source, 'read');
  await batchesOf(source);
  expect(read.mock.calls.slice(1)).toEqual([[{ offset: 3, length: 3 }]]);
});

test('batches stay small where a dictionary makes a small file large', async () => {
  const [rows, size, batchBytes] = [1300, 50_000, 2 ** 20];
  const bytes = orcFile({
    types: [[[1, STRING]]],
    rows,
    encoding: [
      [1, 1],
      [2, 1],
    ],
    streams: [
      [
        DATA,
        Array(rows / 130)
          .fill([127, 0, 0])
          .flat(),
      ],
      [LENGTH, literal(size)],
      [DICTIONARY_DATA, Buffer.alloc(size, 'x')],
    ],
  });
  const vectors = (await batchesOf(sourceOf(bytes), batchBytes)).map((batch) => batch.vectors.get(1)!);
  expect(vectors.reduce((sum, vector) => sum + vector.bytes!.length, 0)).toBe(rows * size);
  expect(Math.max(...vectors.map(sizeOf))).toBeLessThan(3 * batchBytes);
});
