import type { Vector } from '../formats/vector.ts';

/** A vector's slots as plain data, with bytes in hex. It throws if the vector's parts do not fit each other. */
export function valuesOf({ length, valid, bytes, width = 1, offsets, children }: Vector): unknown[] {
  const inner = children?.map(valuesOf) ?? [];
  const end = offsets ? offsets[length]! : length;
  if (offsets?.some((offset, i) => offset < (offsets[i - 1] ?? 0)) || (valid && valid.length !== length))
    throw new Error('A vector has offsets or nulls that do not fit it.');
  if ((bytes && bytes.length !== end * width) || inner.some((child) => child.length !== end))
    throw new Error('A vector has more or fewer values than slots.');
  const buffer = bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return Array.from({ length }, (_, i) => {
    if (valid?.[i] === 0) return null;
    const [from, to] = offsets ? [offsets[i]!, offsets[i + 1]!] : [i, i + 1];
    if (buffer) return buffer.toString('hex', from * width, to * width);
    return offsets ? inner[0]!.slice(from, to) : inner.map((child) => child[i]);
  });
}
