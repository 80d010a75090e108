/** ORC files laid out by hand, so that their footers can lie. */
import { deflateRawSync } from 'node:zlib';
import { uint32, varint } from './varint.ts';

export type Fields = [field: number, value: number | string | Uint8Array][];

export const message = (...fields: Fields): Buffer =>
  Buffer.concat(
    fields.map(([field, value]) =>
      typeof value === 'number'
        ? Buffer.from([...varint(8 * field), ...varint(value)])
        : Buffer.concat([Buffer.from([...varint(8 * field + 2), ...varint(value.length)]), Buffer.from(value)]),
    ),
  );

export const [INT, STRING, TIMESTAMP, LIST, STRUCT, UNION] = [3, 7, 9, 10, 12, 13];
export const [DATA, LENGTH, DICTIONARY_DATA, SECONDARY, ROW_INDEX, BLOOM_FILTER] = [1, 2, 3, 5, 6, 7];

/** For a postscript: zlib, in the largest chunks that there can be. */
export const ZLIB: Fields = [
  [2, 1],
  [3, 2 ** 23],
];

export interface Parts {
  /** Of column 1, and of any below it. */
  types?: Fields[];
  rows?: number;
  /** As they are stored, and by default of column 1. */
  streams?: [kind: number, bytes: ArrayLike<number>, column?: number][];
  isZlib?: boolean;
  encoding?: Fields;
  footer?: Fields;
  postscript?: Fields;
}

/** A file of one stripe and one field, as the specification lays it out. */
export function orcFile({
  types = [[[1, INT]]],
  rows = 3,
  streams = [[DATA, [0, 1, 2]]],
  encoding = [],
  ...more
}: Parts) {
  const data = Buffer.concat(streams.map(([, bytes]) => Uint8Array.from(bytes)));
  const all: Fields[] = [
    [
      [1, STRUCT],
      [2, 1],
      [3, 'f'],
    ],
    ...types,
  ];
  const stored = (...fields: Fields) => (more.isZlib ? zlibChunk(message(...fields)) : message(...fields));
  const stripeFooter = stored(
    ...streams.map(([kind, { length }, column = 1]): Fields[0] => [1, message([1, kind], [2, column], [3, length])]),
    ...all.map((_, column): Fields[0] => [2, message(...(column === 1 ? encoding : []))]),
  );
  const footer = stored(
    [3, message([1, 3], [3, data.length], [4, stripeFooter.length], [5, rows])],
    ...all.map((type): Fields[0] => [4, message(...type)]),
    [6, rows],
    ...(more.footer ?? []),
  );
  return ending(Buffer.concat([data, stripeFooter]), footer, more.isZlib ? ZLIB : more.postscript);
}

export function ending(stripes: Uint8Array, footer: Uint8Array, more: Fields = []): Buffer {
  const postscript = message([1, footer.length], [8000, 'ORC'], ...more);
  return Buffer.concat([Buffer.from('ORC'), stripes, footer, postscript, Buffer.of(postscript.length)]);
}

/** One integer, in the first version of the run-length encoding. */
export const literal = (value: number) => [0xff, ...varint(value)];
export const listOf = (column: number): Fields => [
  [1, LIST],
  [2, column],
];

export function zlibChunk(bytes: Uint8Array): Buffer {
  const body = deflateRawSync(bytes);
  return Buffer.concat([uint32(2 * body.length).subarray(0, 3), body]);
}
