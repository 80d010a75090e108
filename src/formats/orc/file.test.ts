import { readFileSync } from 'node:fs';
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import type { ByteSource } from '../../base/bytes.ts';
import { rowsFrom } from '../../base/sorted.ts';
import { collect } from '../../base/streams.ts';
import { failureOf, sourceOf } from '../../testing/fixtures.ts';
import { byteEdits, editBytes, fuzz, littleEndian, varint } from '../../testing/fuzz.ts';
import { sizeOf } from '../vector.ts';
import { OrcFile } from './file.ts';
import { typesIn } from './schema.ts';

async function batchesOf(source: ByteSource, batchBytes?: number) {
  const file = await OrcFile.open(source);
  const leaves = typesIn(file.footer.root).filter(({ children }) => children.length === 0);
  const read = file.footer.stripes.map((stripe) => file.read(stripe, leaves, rowsFrom(0, stripe.rowCount), batchBytes));
  return (await Promise.all(read.map((batches) => collect(batches)))).flat();
}

type Fields = [field: number, value: number | string | Uint8Array][];

const message = (...fields: Fields): Buffer =>
  Buffer.concat(
    fields.map(([field, value]) =>
      typeof value === 'number'
        ? Buffer.from([...varint(8 * field), ...varint(value)])
        : Buffer.concat([Buffer.from([...varint(8 * field + 2), ...varint(value.length)]), Buffer.from(value)]),
    ),
  );

const [INT, STRING, TIMESTAMP, LIST, STRUCT, UNION] = [3, 7, 9, 10, 12, 13];
const [DATA, LENGTH, DICTIONARY_DATA, SECONDARY, BLOOM_FILTER] = [1, 2, 3, 5, 7];

interface Parts {
  /** Of column 1, and of any below it. */
  types?: Fields[];
  rows?: number;
  /** Of column 1. */
  streams?: [kind: number, bytes: ArrayLike<number>][];
  encoding?: Fields;
  footer?: Fields;
  postscript?: Fields;
}

/** An uncompressed file of one stripe and one field, as the specification lays it out. */
function orcFile({ types = [[[1, INT]]], rows = 3, streams = [[DATA, [0, 1, 2]]], encoding = [], ...more }: Parts) {
  const data = Buffer.concat(streams.map(([, bytes]) => Uint8Array.from(bytes)));
  const all: Fields[] = [
    [
      [1, STRUCT],
      [2, 1],
      [3, 'f'],
    ],
    ...types,
  ];
  const stripeFooter = message(
    ...streams.map(([kind, { length }]): Fields[0] => [1, message([1, kind], [2, 1], [3, length])]),
    ...all.map((_, column): Fields[0] => [2, message(...(column === 1 ? encoding : []))]),
  );
  const footer = message(
    [3, message([1, 3], [3, data.length], [4, stripeFooter.length], [5, rows])],
    ...all.map((type): Fields[0] => [4, message(...type)]),
    [6, rows],
    ...(more.footer ?? []),
  );
  return ending(Buffer.concat([data, stripeFooter]), footer, more.postscript);
}

function ending(stripes: Uint8Array, footer: Uint8Array, more: Fields = []): Buffer {
  const postscript = message([1, footer.length], [8000, 'ORC'], ...more);
  return Buffer.concat([Buffer.from('ORC'), stripes, footer, postscript, Buffer.of(postscript.length)]);
}

/** One integer, in the first version of the run-length encoding. */
const literal = (value: number) => [0xff, ...varint(value)];
const listOf = (column: number): Fields => [
  [1, LIST],
  [2, column],
];

function zlibChunk(size: number): Buffer {
  const body = deflateRawSync(Buffer.alloc(size));
  return Buffer.concat([Buffer.from(littleEndian(2 * body.length, 3)), body]);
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
  ['a chunk past its block size', { damage: 'too-large' }, ending(Buffer.of(), zlibChunk(2 ** 20), [[2, 1]])],
  [
    'a footer of a gigabyte',
    { damage: 'too-large' },
    ending(Buffer.of(), Buffer.concat(Array(4096).fill(zlibChunk(2 ** 18))), [[2, 1]]),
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

describe.each([
  'stripes-orc/data/001-data.orc',
  'stripes-orc/data/002-data.orc',
  'nested-orc/data/001-data.orc',
  ...[1, 3, 4, 5].map((n) => `codecs-orc/data/00${n}-data.orc`),
])('%s', (path) => {
  const original = readFileSync(`fixtures/tables/${path}`);
  fuzz('edits are read, or refused by name', 200, fc.tuple(byteEdits, fc.boolean()), async ([edits, isSparse]) => {
    const source = sourceOf(editBytes(original, edits));
    const readLast = async () => {
      const file = await OrcFile.open(source);
      const leaves = typesIn(file.footer.root).filter(({ children }) => children.length === 0);
      for (const stripe of file.footer.stripes.filter(({ rowCount }) => rowCount > 0))
        await collect(file.read(stripe, leaves, Uint32Array.of(stripe.rowCount - 1)));
    };
    const problem = await failureOf(isSparse ? readLast() : batchesOf(source));
    if (problem) expect(problem).toMatchObject({ file: 'memory' });
    return !problem;
  });
});
