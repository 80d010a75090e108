import { damaged } from '../../base/damage.ts';
import { rescale } from '../../base/numbers.ts';
import { fixedVector, type Vector } from '../vector.ts';
import type { Input } from './input.ts';
import type { OrcType } from './schema.ts';

/** Seven bytes of a varint hold 49 bits, which a double keeps exactly. */
const EXACT_WEIGHT = 2 ** 49;
/** 38 digits and a sign take 19 bytes. */
const MOST_BITS = 7n * 19n;

/** Each value is a zigzag varint of any length, with a scale of its own. They come out in 16 bytes, at the type's. */
export function readDecimals(input: Input, scales: Int32Array, type: OrcType): Vector {
  const { length } = scales;
  const words = new Int32Array(4 * length);
  const halves = new BigInt64Array(words.buffer);
  const unfit = () => damaged('corrupt', `a value of ${type.name} does not fit decimal(38, ${type.scale})`);
  for (let i = 0; i < length; i++) {
    let zigzag = 0;
    let byte = 0x80;
    for (let weight = 1; byte >= 0x80 && weight < EXACT_WEIGHT; weight *= 128) {
      byte = input.byte();
      zigzag += (byte & 0x7f) * weight;
    }
    const missing = type.scale - scales[i]!;
    if (byte < 0x80 && missing >= 0 && missing <= 15) {
      const small = (zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2) * 10 ** missing;
      if (Number.isSafeInteger(small)) {
        words[4 * i] = small;
        words[4 * i + 1] = Math.floor(small / 2 ** 32);
        words[4 * i + 2] = words[4 * i + 3] = small < 0 ? -1 : 0;
        continue;
      }
    }
    let wide = BigInt(zigzag);
    for (let shift = 49n; byte >= 0x80; shift += 7n) {
      byte = shift < MOST_BITS ? input.byte() : unfit();
      wide |= BigInt(byte & 0x7f) << shift;
    }
    if (Math.abs(missing) > 76) unfit();
    const value = rescale((wide >> 1n) ^ -(wide & 1n), scales[i]!, type.scale) ?? unfit();
    if (BigInt.asIntN(128, value) !== value) unfit();
    halves[2 * i] = value;
    halves[2 * i + 1] = value >> 64n;
  }
  return { ...fixedVector(words), length, width: 16 };
}
