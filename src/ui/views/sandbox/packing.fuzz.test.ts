import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect } from 'vitest';
import { byteEdits, editBytes, fuzz, unlessFailed } from '../../../testing/fuzz.ts';
import { unpack } from './packing.ts';

const script = fc.string({
  unit: fc.constantFrom('SELECT ', '煎茶', '😀', ';\n', '1', 'x'),
  maxLength: 80,
  size: 'max',
});

fuzz(
  "a link's packed script is what zlib unpacks, or is damaged",
  600,
  fc.tuple(script, byteEdits),
  ([text, edits]) => {
    const bytes = editBytes(deflateRawSync(text), edits);
    const ours = unpack(`~${Buffer.from(bytes).toString('base64url')}`);
    if (edits.length === 0) expect(ours).toBe(text);
    // zlib also refuses a table of codes that has gaps, though none of them is met.
    const theirs = unlessFailed(() => inflateRawSync(bytes).toString());
    if (ours !== undefined && theirs !== undefined) expect(ours).toBe(theirs);
    return ours !== undefined;
  },
);
