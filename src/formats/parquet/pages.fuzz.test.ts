import {
  Table as ArrowTable,
  Bool,
  Field,
  Float64,
  Int32,
  List,
  tableToIPC,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';
import fc from 'fast-check';
import {
  Compression,
  readParquet,
  Table,
  WriterPropertiesBuilder,
  WriterVersion,
  writeParquet,
} from 'parquet-wasm/node';
import { expect } from 'vitest';
import { collect } from '../../base/streams.ts';
import { sourceOf } from '../../testing/fixtures.ts';
import { byteEdits, editBytes, fuzz, pick, unlessFailed, unlessNamed, unlessRefused } from '../../testing/fuzz.ts';
import { filesOf } from '../../testing/stand-ins/server.ts';
import { valuesOf } from '../../testing/vectors.ts';
import { unzstd, withUnzstd } from '../zstd.ts';
import { vectorsOf } from './arrow.ts';
import { ParquetFile } from './file.ts';
import { decodeFlat, isFlat } from './flat.ts';
import { miniFile } from './mini-file.ts';
import { checkedPages, headerStart, isDataPage, pagesOf } from './pages.ts';
import { decodeAny } from './parquet-wasm.ts';
import { repeatsIn } from './schema.ts';
import { encode } from './thrift.ts';

const hex = (view: ArrayBufferView) => Buffer.from(view.buffer).toString('hex');
const int = (value: number) => hex(Int32Array.of(value));
const LIST = new List(new Field('item', new Int32(), true));

/** Each type, with a value for a number and what a vector holds for it. */
const TYPES = {
  int: [new Int32(), (n) => n, int],
  double: [new Float64(), (n) => n / 4, (n) => hex(Float64Array.of(n / 4))],
  text: [new Utf8(), (n) => `${n}`.repeat(n % 9), (n) => Buffer.from(`${n}`.repeat(n % 9)).toString('hex')],
  flag: [new Bool(), (n) => n % 3 === 0, (n) => (n % 3 === 0 ? '01' : '00')],
  list: [LIST, (n) => Array(n % 5).fill(n), (n) => [Array(n % 5).fill([int(n)])]],
};

/** One column as the Arrow project's writer stores it, in pages of about `pageBytes`. */
async function written(type: keyof typeof TYPES, numbers: (number | null)[], isV2, isCoded, pageBytes: number) {
  const [arrowType, valueOf, storedOf] = TYPES[type];
  const values = vectorFromArray(
    numbers.map((n) => (n === null ? n : valueOf(n))),
    arrowType,
  );
  const properties = new WriterPropertiesBuilder()
    .setCompression(Compression.UNCOMPRESSED)
    .setWriterVersion(isV2 ? WriterVersion.V2 : WriterVersion.V1)
    .setDictionaryEnabled(isCoded)
    .setWriteBatchSize(40)
    .setDataPageSizeLimit(pageBytes);
  const stream = tableToIPC(new ArrowTable({ values }), 'stream');
  const bytes = writeParquet(Table.fromIPCStream(stream), properties.build());
  const { leaves, rowGroups } = (await ParquetFile.open(sourceOf(bytes))).footer;
  const chunk = rowGroups[0]!.chunks[0]!;
  return { bytes, leaf: leaves[0]!, chunk, expected: numbers.map((n) => (n === null ? n : storedOf(n))) };
}

/** With runs of one number, and of nulls. */
const numbersOf = (length: number) =>
  Array.from({ length }, (_, i) => (i % 11 === 3 || i % 97 > 80 ? null : i % 61 > 40 ? 7 : (i * i) % 1013));
const WAYS = [true, false].flatMap((isV2) => [true, false].map((isCoded) => [isV2, isCoded] as const));
const rowsAmong = (picks: number[], count: number) => Uint32Array.from(new Set(picks.map((n) => n % count))).sort();
const somePicks = fc.array(pick, { minLength: 1, maxLength: 30, size: 'max' });

const small = await Promise.all(
  (['int', 'double', 'text', 'flag'] as const).flatMap((type) =>
    WAYS.map((way) => written(type, numbersOf(120), ...way, 200)),
  ),
);

fuzz(
  'the kernel for flat pages agrees with parquet-wasm',
  600,
  fc.tuple(pick, somePicks, byteEdits),
  async ([index, numbers, edits]) => {
    const { bytes, leaf, chunk: stored, expected } = small[index % small.length]!;
    // Edits that keep the length leave the next page's header in its place.
    const overwrites = edits.filter(({ remove, insert }) => remove === insert.length);
    const edited = editBytes(bytes.subarray(stored.offset, stored.offset + stored.length), overwrites);
    const { physical, width, repetition } = leaf;
    const chunk = { ...stored, column: 'x', repetitions: [repetition], physical, width, pages: edited };
    const picks = rowsAmong(numbers, expected.length);
    const ours = unlessRefused(() => {
      const pages = checkedPages(chunk);
      return isFlat(chunk, pages) && decodeFlat(chunk, pages, picks, { pageRoom: 2 ** 24, valueRoom: 2 ** 24 });
    });
    if (overwrites.length === 0 && ours !== false)
      expect(valuesOf(ours!)).toEqual([...picks].map((row) => expected[row]));
    if (!ours) return false;
    // parquet-wasm also decodes the rows between, and so refuses more.
    const [theirs] = await decodeAny({ chunks: [chunk], rows: expected.length, picks }, 2 ** 26).catch(() => []);
    if (theirs) expect(valuesOf(ours)).toEqual(valuesOf(theirs));
    return true;
  },
);

const { i32, struct } = encode;
const zstdFiles = ['types', 'nested']
  .flatMap((name) => [...filesOf(`fixtures/tables/${name}`)])
  .filter(([path]) => path.endsWith('.parquet'))
  .slice(0, 4);
const zstdPages = await Promise.all(
  zstdFiles.map(async ([, bytes]) => {
    const { chunks } = (await ParquetFile.open(sourceOf(bytes))).footer.rowGroups[0]!;
    return chunks.flatMap(({ offset, length }) => [...pagesOf(bytes.subarray(offset, offset + length))]);
  }),
).then((pages) => pages.flat().filter(({ size }) => size > 100));

fuzz(
  "Zstandard, whole or as a stream, agrees with parquet-wasm's",
  100,
  fc.tuple(pick, byteEdits),
  async ([index, edits]) => {
    const { body, size } = zstdPages[index % zstdPages.length]!;
    const frame = editBytes(body, edits);
    const ours = unlessRefused(() => withUnzstd(frame, size, (bytes) => Buffer.from(bytes).toString('hex')));
    const streamed = unlessRefused(() => unzstd(frame, size));
    if (edits.length === 0) expect([ours, streamed]).not.toContain(undefined);
    if (!ours) return false;
    if (streamed) expect(Buffer.from(streamed).toString('hex')).toBe(ours);
    // As a page of one value that is as long as the page.
    const own = struct({ 1: i32(1), 2: i32(0), 3: i32(3), 4: i32(3) });
    const pages = Buffer.concat([Buffer.from(struct({ ...headerStart(0, size, frame.length), 5: own }).bytes), frame]);
    const chunk = { repetitions: ['required'], physical: 'FIXED_LEN_BYTE_ARRAY', width: size, codec: 'ZSTD', pages };
    const theirs = unlessFailed(() => vectorsOf(readParquet(miniFile([chunk], 1)).intoIPCStream(), 1));
    expect(theirs && valuesOf(theirs[0]!)).toEqual([ours]);
    return true;
  },
);

// Each chunk is large enough to be read by its pages.
const large = await Promise.all([
  written('double', numbersOf(25_000), false, false, 9000),
  written('text', numbersOf(15_000), false, false, 9000),
  written('list', numbersOf(22_000), false, false, 9000),
]);

fuzz(
  'a table of pages leads to the right rows, or the file is named',
  250,
  fc.tuple(
    pick,
    fc.array(pick, { minLength: 1, maxLength: 3 }),
    fc.constantFrom('index', 'header', 'header without an index'),
    pick,
    byteEdits,
  ),
  async ([index, numbers, part, place, edits]) => {
    const { bytes, leaf, chunk, expected } = large[index % large.length]!;
    const file = bytes.slice();
    const within = (range) => file.subarray(range.offset, range.offset + range.length);
    const pages = [...pagesOf(within(chunk))].filter(isDataPage);
    const [offsets, { headerBytes }] = [within(chunk.offsetIndex!), pages[place % pages.length]!];
    const target = part === 'index' ? offsets : headerBytes;
    target.set(editBytes(target, edits).subarray(0, target.length));
    if (part === 'header without an index') offsets.fill(0);

    const picks = rowsAmong(
      numbers.map((n) => n * 11),
      expected.length,
    );
    const read = async () => {
      const opened = await ParquetFile.open(sourceOf(file));
      const { fields, leaves, rowGroups } = opened.footer;
      const batches = await collect(opened.read(rowGroups[0]!, leaves, picks));
      return batches.flatMap(({ vectors }) => valuesOf(vectors.get(fields[0]!)!));
    };
    const values = await unlessNamed(read());
    // Nothing has a checksum. Only a false index of a flat column can be seen through, since headers repeat its counts.
    if (edits.length === 0 || (values && part === 'index' && repeatsIn(leaf) === 0))
      expect(values).toEqual([...picks].map((row) => expected[row]));
    else if (values) expect(values).toHaveLength(picks.length);
    return values !== undefined;
  },
);
