/** The spec's binary single-value serialization, and the truncation of bounds. */
import { encodeUtf8, fromHex } from '../../base/bytes.ts';
import type { Type } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';

/** Two's complement, big-endian, in `length` bytes or else as few as will do. */
export function decimalBytes(unscaled: bigint, length = 1): Uint8Array {
  let size = length;
  while (BigInt.asIntN(size * 8, unscaled) !== unscaled) size++;
  return fromHex(
    BigInt.asUintN(size * 8, unscaled)
      .toString(16)
      .padStart(size * 2, '0'),
  )!;
}

export function encodeBound({ kind }: Type, value: Value): Uint8Array {
  if (value instanceof Uint8Array) return value;
  if (typeof value === 'boolean') return Uint8Array.of(Number(value));
  if (typeof value === 'string') return kind === 'uuid' ? fromHex(value.replaceAll('-', ''))! : encodeUtf8(value);
  if (typeof value === 'bigint')
    return kind === 'decimal' ? decimalBytes(value) : new Uint8Array(BigInt64Array.of(value).buffer);
  const Kind = kind === 'float' ? Float32Array : kind === 'double' ? Float64Array : Int32Array;
  return new Uint8Array(new Kind([value as number]).buffer);
}

/** A value of at most `length` characters or bytes that is still such a bound; null where there is none. */
export function truncatedBound({ kind }: Type, value: Value, length: number, end: 'lower' | 'upper'): Value {
  if (kind !== 'string' && kind !== 'binary') return value;
  const isText = typeof value === 'string';
  if ((value as string | Uint8Array).length <= length) return value;
  const units = isText
    ? Array.from(value.slice(0, 2 * length + 2), (char) => char.codePointAt(0)!)
    : [...(value as Uint8Array).subarray(0, length + 1)];
  if (units.length <= length) return value;
  units.length = length;
  if (end === 'upper') {
    while (units.at(-1) === (isText ? 0x10ffff : 0xff)) units.pop();
    const last = units.pop();
    if (last === undefined) return null;
    // Surrogates are not characters.
    units.push(last === 0xd7ff ? 0xe000 : last + 1);
  }
  return isText ? String.fromCodePoint(...units) : Uint8Array.from(units);
}
