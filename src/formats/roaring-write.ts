import { concatBytes, viewOf } from '../base/bytes.ts';

const NO_RUNS = 12346;
const LONGEST_ARRAY = 4096;

/** Distinct ascending positions below 2³², as a 64-bit Roaring bitmap in the portable format. */
export function writeRoaring(positions: Iterable<number>): Uint8Array {
  const containers = new Map<number, number[]>();
  for (const position of positions) {
    const key = position >>> 16;
    (containers.get(key) ?? containers.set(key, []).get(key)!).push(position & 0xffff);
  }
  // One 32-bit bitmap, whose key is 0, follows the count of them.
  const start = 12;
  const head = new Uint8Array(start + 8 + 8 * containers.size);
  const view = viewOf(head);
  view.setBigUint64(0, 1n, true);
  view.setUint32(start, NO_RUNS, true);
  view.setUint32(start + 4, containers.size, true);
  let offset = head.length - start;
  const bodies = [...containers].map(([key, values], i) => {
    view.setUint16(start + 8 + 4 * i, key, true);
    view.setUint16(start + 10 + 4 * i, values.length - 1, true);
    view.setUint32(start + 8 + 4 * (containers.size + i), offset, true);
    const body = values.length > LONGEST_ARRAY ? bitsOf(values) : new Uint8Array(Uint16Array.from(values).buffer);
    offset += body.length;
    return body;
  });
  return concatBytes([head, ...bodies]);
}

function bitsOf(values: number[]): Uint8Array {
  const bits = new Uint8Array(2 ** 13);
  for (const value of values) bits[value >> 3]! |= 1 << (value & 7);
  return bits;
}
