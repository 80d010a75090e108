import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { rowsFrom } from '../../base/sorted.ts';
import { collect } from '../../base/streams.ts';
import { sourceOf } from '../../testing/fixtures.ts';
import { byteEdits, editBytes, fuzz, pick, unlessNamed, unlessRefused } from '../../testing/fuzz.ts';
import { message } from '../../testing/orc.ts';
import { valuesOf } from '../../testing/vectors.ts';
import { openTail } from '../tail.ts';
import { OrcFile } from './file.ts';
import { readFooter } from './footer.ts';
import { Input } from './input.ts';
import { Message } from './protobuf.ts';
import { IntegerRuns } from './runs.ts';
import { typesIn } from './schema.ts';
import { statisticsOf } from './statistics.ts';

const fields = fc.array(fc.tuple(fc.integer({ min: 1, max: 3 }), fc.oneof(fc.maxSafeNat(), fc.string())));

fuzz('a Protocol Buffers message gives back its fields', 1000, fc.tuple(fields, byteEdits), ([written, edits]) => {
  // Numbers are in the fields 1 to 3, and texts in 4 to 6.
  const bytes = message(...written.map(([id, value]) => [typeof value === 'string' ? id + 3 : id, value] as never));
  const read = unlessRefused(() => {
    const parsed = new Message(editBytes(bytes, edits));
    return [1, 2, 3].map((id) => [parsed.counts(id), parsed.texts(id + 3)]);
  });
  const of = (id: number, type: string) => written.flatMap(([own, v]) => (own === id && typeof v === type ? [v] : []));
  if (edits.length === 0) expect(read).toEqual([1, 2, 3].map((id) => [of(id, 'number'), of(id, 'string')]));
  return read !== undefined;
});

/** The specification's run-length encodings of integers, read plainly, a bit at a time. It throws at a bad run. */
function integersBySpecification(bytes: Uint8Array, version: number, isSigned: boolean, count: number): bigint[] {
  let at = 0;
  const bits = (width: number) => {
    let value = 0n;
    for (const end = at + width; at < end; at++) {
      if (at >= 8 * bytes.length) throw new Error('ended');
      value = 2n * value + BigInt((bytes[at >> 3]! >> (7 - (at % 8))) & 1);
    }
    return value;
  };
  const small = (width: number) => Number(bits(width));
  const packed = (length: number, width: number) => {
    const values = Array.from({ length }, () => bits(width));
    at = 8 * Math.ceil(at / 8);
    return values;
  };
  const unzigzag = (value: bigint) => (value % 2n ? -(value + 1n) / 2n : value / 2n);
  const own = (value: bigint) => (isSigned ? unzigzag(value) : value);
  const base128 = (): bigint => BigInt.asUintN(64, small(1) ? bits(7) + 128n * base128() : bits(7));
  const widthOf = (code: number) => [26, 28, 30, 32, 40, 48, 56, 64][code - 24] ?? code + 1;
  const stepping = (first: bigint, step: bigint, length: number) =>
    Array.from({ length }, (_, i) => first + BigInt(i) * step);

  const firstVersion = () => {
    const header = small(8);
    if (header >= 128) return Array.from({ length: 256 - header }, () => own(base128()));
    const step = BigInt.asIntN(8, bits(8));
    return stepping(own(base128()), step, header + 3);
  };
  const secondVersion = () => {
    const kind = small(2);
    if (kind === 0) {
      const [size, length] = [small(3) + 1, small(3) + 3];
      return stepping(own(bits(8 * size)), 0n, length);
    }
    const [code, length] = [small(5), small(9) + 1];
    const width = widthOf(code);
    if (kind === 1) return packed(length, width).map(own);
    if (kind === 3) {
      const [first, step] = [own(base128()), unzigzag(base128())];
      if (code === 0) return stepping(first, step, length);
      const run = [first, first + step];
      for (const delta of packed(length - 2, width)) run.push(run.at(-1)! + (step < 0n ? -delta : delta));
      return run;
    }
    const [size, patchWidth, gapWidth, patches] = [small(3) + 1, widthOf(small(5)), small(3) + 1, small(5)];
    const base = (small(1) ? -1n : 1n) * bits(8 * size - 1);
    const run = packed(length, width);
    const entryWidth = Array.from({ length: 32 }, (_, i) => widthOf(i)).find((w) => w >= gapWidth + patchWidth)!;
    let slot = 0;
    for (const entry of packed(patches, entryWidth)) {
      slot += Number(entry >> BigInt(patchWidth));
      run[slot]! |= BigInt.asUintN(patchWidth, entry) << BigInt(width);
    }
    return run.map((value) => base + value);
  };
  const values: bigint[] = [];
  while (values.length < count) values.push(...(version === 1 ? firstVersion() : secondVersion()));
  return values.slice(0, count).map((value) => BigInt.asIntN(64, value));
}

// Small bytes make short runs, so that several fit.
const runs = fc.array(fc.noBias(fc.oneof(fc.nat(255), fc.nat(7))), { maxLength: 200, size: 'max' });

fuzz(
  'runs of integers follow the specification',
  1500,
  fc.tuple(runs, fc.constantFrom(1, 2, 2, 2), fc.boolean(), fc.integer({ min: 1, max: 40 })),
  ([numbers, version, isSigned, count]) => {
    const bytes = Uint8Array.from(numbers);
    const halves = unlessRefused(() => new IntegerRuns(new Input(bytes, undefined), version, isSigned).longs(count));
    if (halves)
      expect([...new BigInt64Array(halves.buffer)]).toEqual(integersBySpecification(bytes, version, isSigned, count));
    return halves !== undefined;
  },
);

/** Each leaf's values, or with `isSparse` those of each stripe's last row, which is reached by the row index. */
async function read(bytes: Uint8Array, isSparse: boolean) {
  const file = await OrcFile.open(sourceOf(bytes));
  const { root, stripes } = file.footer;
  const types = typesIn(root);
  const leaves = types.filter(({ children }) => children.length === 0);
  const found = [];
  for (const stripe of stripes.filter(({ rowCount }) => rowCount > 0)) {
    unlessRefused(() => types.map(statisticsOf(stripe)));
    const rows = isSparse ? Uint32Array.of(stripe.rowCount - 1) : rowsFrom(0, Math.min(stripe.rowCount, 300));
    const batches = await collect(file.read(stripe, leaves, rows));
    const values = batches.flatMap(({ vectors }) => valuesOf(vectors.get(0)!));
    expect(values).toHaveLength(rows.length);
    found.push(values);
  }
  return found;
}

const ORIGINALS = [
  'stripes-orc/data/001',
  'stripes-orc/data/002',
  'nested-orc/data/001',
  'types-orc/data/001',
  ...[1, 3, 4, 5].map((n) => `codecs-orc/data/00${n}`),
].map((path) => readFileSync(`fixtures/tables/${path}-data.orc`));
const anyFile = fc.nat(ORIGINALS.length - 1);

fuzz('a damaged ORC file is read, or named', 250, fc.tuple(anyFile, byteEdits, fc.boolean()), async (input) => {
  const [index, edits, isSparse] = input;
  return (await unlessNamed(read(editBytes(ORIGINALS[index]!, edits), isSparse))) !== undefined;
});

/** A file's first stripe as the parts that lie under its codec, and a way to make an uncompressed file of them. */
async function partsOf(original: Uint8Array) {
  const { compression, stripes } = await readFooter(await openTail(sourceOf(original)));
  const plain = (from: number, length: number) =>
    new Input(original.subarray(from, from + length), compression).whole();
  const postscriptAt = original.length - 1 - original.at(-1)!;
  const footerLength = new Message(original.subarray(postscriptAt, -1)).count(1);
  const types = new Message(plain(postscriptAt - footerLength, footerLength)).parts(4);
  const { offset, indexLength, dataLength, footerLength: ownLength, rowCount, statistics } = stripes[0]!;
  const own = new Message(plain(offset + indexLength + dataLength, ownLength));
  let at = offset;
  const streams = own.map(1, (stream) => {
    const bytes = plain(at, stream.count(3));
    at += stream.count(3);
    return { stream, bytes };
  });
  const groups = [streams.map(({ bytes }) => bytes), own.parts(2), types, [statistics ?? new Uint8Array()]];
  const assemble = ([data, encodings, schema, [figures]]: Uint8Array[][]) => {
    const stripeFooter = message(
      ...streams.map(({ stream }, i) => [
        1,
        message([1, stream.count(1)], [2, stream.count(2)], [3, data![i]!.length]),
      ]),
      ...encodings!.map((bytes) => [2, bytes]),
    );
    const [body, metadata] = [Buffer.concat(data!), message([1, figures!])];
    const footer = message(
      [3, message([1, 3], [3, body.length], [4, stripeFooter.length], [5, rowCount])],
      ...schema!.map((bytes) => [4, bytes]),
      [6, rowCount],
    );
    const postscript = message([1, footer.length], [5, metadata.length], [6, 1], [8000, 'ORC']);
    return Buffer.concat([
      Buffer.from('ORC'),
      body,
      stripeFooter,
      metadata,
      footer,
      postscript,
      Buffer.of(postscript.length),
    ]);
  };
  return { groups, assemble, values: (await read(original, false))[0] };
}

const opened = await Promise.all(ORIGINALS.map(partsOf));

// An edit to a compressed file seldom gets past its codec. These are made to one stream, encoding, type or statistic.
fuzz(
  'an ORC file with one odd part is read, or named',
  400,
  fc.tuple(anyFile, fc.constantFrom(0, 0, 0, 1, 2, 3), pick, byteEdits),
  async ([index, group, place, edits]) => {
    const { groups, assemble, values } = opened[index]!;
    const parts = groups[group]!;
    const edited = parts.with(place % parts.length, editBytes(parts[place % parts.length]!, edits));
    const found = await unlessNamed(read(assemble(groups.with(group, edited)), false));
    if (edits.length === 0) expect(found).toEqual([values]);
    return found !== undefined;
  },
);
