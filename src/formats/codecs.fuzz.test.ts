import { deflateRawSync, gunzipSync, gzipSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { snappyUncompress } from 'hyparquet/src/snappy.js';
import { expect } from 'vitest';
import { byteEdits, editBytes, fuzz, littleEndian, unlessFailed, unlessRefused } from '../testing/fuzz.ts';
import { varint } from '../testing/varint.ts';
import { gunzip } from './gzip.ts';
import { inflateAll } from './inflate.ts';
import { unlz4 } from './lz4.ts';
import { unsnappy } from './snappy.ts';
import { unzstd } from './zstd.ts';

const LIMIT = 2 ** 24;
const hex = (bytes: Uint8Array | undefined) => bytes && Buffer.from(bytes).toString('hex');

/** Literals, each followed by a copy of earlier bytes, and the bytes that they stand for. */
const sequences = fc
  .array(
    fc.record({
      literal: fc.uint8Array({ minLength: 1, maxLength: 80, size: 'max' }),
      back: fc.nat(),
      length: fc.integer({ min: 4, max: 64 }),
    }),
    { maxLength: 8 },
  )
  .map((parts) => {
    const content: number[] = [];
    const steps = parts.map(({ literal, back, length }) => {
      const distance = 1 + (back % content.push(...literal));
      for (let i = 0; i < length; i++) content.push(content.at(-distance)!);
      return { literal: [...literal], distance, length };
    });
    return { steps, content: Uint8Array.from(content) };
  });

fuzz('inflate agrees with zlib', 500, fc.tuple(sequences, fc.nat(9), byteEdits), ([{ content }, level, edits]) => {
  const stream = editBytes(deflateRawSync(content, { level }), edits);
  const ours = unlessRefused(() => inflateAll([stream], LIMIT));
  expect(hex(ours)).toBe(hex(unlessFailed(() => inflateRawSync(stream))));
  return ours !== undefined;
});

const members = fc.array(sequences, { minLength: 1, maxLength: 2 });

fuzz('gunzip gives what was zipped, or nothing', 300, fc.tuple(members, byteEdits), ([parts, edits]) => {
  const file = editBytes(Buffer.concat(parts.map(({ content }) => gzipSync(content))), edits);
  const ours = unlessRefused(() => gunzip(file, LIMIT));
  // zlib also refuses flags and codes that leave the content whole, and takes a member cut off at its start for none.
  const sound = [Buffer.concat(parts.map(({ content }) => content)), unlessFailed(() => gunzipSync(file))].map(hex);
  if (ours || edits.length === 0)
    expect([...sound.filter(Boolean), ...(sound.includes('') ? [''] : [])]).toContain(hex(ours));
  return ours !== undefined;
});

fuzz('Snappy agrees with hyparquet', 500, fc.tuple(sequences, byteEdits), ([{ steps, content }, edits]) => {
  const elements = steps.flatMap(({ literal, distance, length }) => {
    const head = literal.length > 60 ? [60 << 2, literal.length - 1] : [(literal.length - 1) << 2];
    const short = [1 | ((length - 4) << 2) | ((distance >> 8) << 5), distance & 255];
    const long = [(2 + (distance % 2)) | ((length - 1) << 2), ...littleEndian(distance, 2 + 2 * (distance % 2))];
    return [...head, ...literal, ...(length < 12 ? short : long)];
  });
  const block = editBytes(Uint8Array.from([...varint(content.length), ...elements]), edits);
  const ours = unlessRefused(() => unsnappy(block, LIMIT));
  if (edits.length === 0) expect(hex(ours)).toBe(hex(content));
  if (!ours) return false;
  // hyparquet does not end on some blocks that are refused here, and refuses some sound ones.
  const theirs = new Uint8Array(ours.length);
  if (unlessFailed(() => snappyUncompress(block, theirs) ?? true)) expect(hex(ours)).toBe(hex(theirs));
  return true;
});

fuzz('LZ4 follows its format', 500, fc.tuple(sequences, byteEdits), ([{ steps, content }, edits]) => {
  const more = (length: number) => (length < 15 ? [] : [length - 15]);
  const block = steps.flatMap(({ literal, distance, length }) => [
    (Math.min(literal.length, 15) << 4) | Math.min(length - 4, 15),
    ...more(literal.length),
    ...literal,
    ...littleEndian(distance, 2),
    ...more(length - 4),
  ]);
  const head = [0x04, 0x22, 0x4d, 0x18, 0x68, 0x40, ...littleEndian(content.length, 8), 0];
  const frame = editBytes(
    Uint8Array.from([...head, ...littleEndian(block.length + 1, 4), ...block, 0, 0, 0, 0, 0]),
    edits,
  );
  const ours = unlessRefused(() => unlz4(frame, LIMIT));
  if (edits.length === 0) expect(hex(ours)).toBe(hex(content));
  if (ours) expect(BigInt(ours.length)).toBe(Buffer.from(frame).readBigUint64LE(6));
  return ours !== undefined;
});

// These lines, compressed by the reference library.
const ZSTD = Buffer.from(
  '28b52ffd0068850200c2040d0dd03ddd00a422a4086130423102d0cb21a789674573314d3c2b9a4b69e259d15c4813cf8ae6329a785634976be259d1402fc7033aa810e86e06e0d710421f1d6b83f6da20b4b57e7273512905',
  'hex',
);
const NUMBERS = Array.from({ length: 60 }, (_, i) => `${i + 1} row\n`).join('');

fuzz('Zstandard ends, and fails only as damage', 250, byteEdits, (edits) => {
  const ours = unlessRefused(() => unzstd(editBytes(ZSTD, edits), LIMIT));
  if (edits.length === 0) expect(Buffer.from(ours!).toString()).toBe(NUMBERS);
  return ours !== undefined;
});
