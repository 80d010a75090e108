/**
 * ORC's run-length encodings: of bytes, of booleans, and both versions for integers. An integer has 64 bits, and is
 * held as two halves of 32, the low one first. That is already the layout of a packed long, and it needs no bigint.
 */
import { damaged } from '../../base/damage.ts';
import type { Input } from './input.ts';

const LONGEST_RUN = 512;
const TWO_32 = 2 ** 32;

const broken = (): never => damaged('corrupt', 'a run of integers does not decode');

export class ByteRuns {
  readonly #input: Input;
  #left = 0;
  /** -1 among literals. */
  #repeated = -1;

  constructor(input: Input) {
    this.#input = input;
  }

  next(): number {
    if (this.#left === 0) {
      const header = this.#input.byte();
      this.#left = header < 128 ? header + 3 : 256 - header;
      this.#repeated = header < 128 ? this.#input.byte() : -1;
    }
    this.#left--;
    return this.#repeated < 0 ? this.#input.byte() : this.#repeated;
  }

  read(count: number): Uint8Array {
    const bytes = new Uint8Array(count);
    for (let i = 0; i < count; i++) bytes[i] = this.next();
    return bytes;
  }
}

export class BooleanRuns {
  readonly #bytes: ByteRuns;
  #byte = 0;
  #bits = 0;

  constructor(bytes: ByteRuns) {
    this.#bytes = bytes;
  }

  /** A byte for each. */
  read(count: number): Uint8Array {
    const flags = new Uint8Array(count);
    for (let i = 0; i < count; i++) {
      if (this.#bits === 0) {
        this.#byte = this.#bytes.next();
        this.#bits = 8;
      }
      flags[i] = (this.#byte >> --this.#bits) & 1;
    }
    return flags;
  }
}

/** The widths, in bits, that five bits can name. */
const WIDTHS = [...Array.from({ length: 24 }, (_, i) => i + 1), 26, 28, 30, 32, 40, 48, 56, 64];

// Shared by all readers, since none is interrupted within a run.
const packed = new Uint8Array(8 * LONGEST_RUN + 8);
const packedView = new DataView(packed.buffer);
const patches = new Int32Array(2 * 32);
const patchLongs = new BigUint64Array(patches.buffer);
const operand = new Int32Array(2);

/** Reads `count` big-endian values of `width` bits into the slots from `first`. */
function unpack(input: Input, width: number, count: number, target: Int32Array, first: number): void {
  input.fill(packed, Math.ceil((width * count) / 8));
  for (let at = 2 * first, bit = 0, end = 2 * (first + count); at < end; at += 2, bit += width) {
    const byte = bit >> 3;
    const word = packedView.getInt32(byte);
    // Widths over 32 are whole bytes.
    if (width > 32) {
      target[at] = packedView.getInt32(byte + (width >> 3) - 4);
      target[at + 1] = word >>> (64 - width);
    } else {
      target[at] = ((word << (bit & 7)) | (packed[byte + 4]! >> (8 - (bit & 7)))) >>> (32 - width);
      target[at + 1] = 0;
    }
  }
}

function unzigzag(values: Int32Array, slot: number): void {
  const low = values[2 * slot]!;
  const high = values[2 * slot + 1]!;
  values[2 * slot] = ((low >>> 1) | (high << 31)) ^ -(low & 1);
  values[2 * slot + 1] = (high >>> 1) ^ -(low & 1);
}

function negate(values: Int32Array, slot: number): void {
  values[2 * slot + 1] = ~values[2 * slot + 1]! + (values[2 * slot] === 0 ? 1 : 0);
  values[2 * slot] = -values[2 * slot]!;
}

/** Sets a slot to the sum of another and the halves given. It wraps, as writers expect. */
function add(values: Int32Array, slot: number, from: number, low: number, high: number): void {
  const sum = (values[2 * from]! >>> 0) + (low >>> 0);
  values[2 * slot] = sum;
  values[2 * slot + 1] = values[2 * from + 1]! + high + (sum >= TWO_32 ? 1 : 0);
}

function readVarint(input: Input, isSigned: boolean, target: Int32Array, slot: number): void {
  let low = 0;
  let high = 0;
  for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
    byte = shift < 64 ? input.byte() : broken();
    const bits = byte & 0x7f;
    if (shift < 32) low |= bits << shift;
    if (shift >= 28) high |= shift === 28 ? bits >> 4 : bits << (shift - 32);
  }
  target[2 * slot] = low;
  target[2 * slot + 1] = high;
  if (isSigned) unzigzag(target, slot);
}

export class IntegerRuns {
  readonly #input: Input;
  readonly #version: 1 | 2;
  readonly #isSigned: boolean;
  readonly #run = new Int32Array(2 * LONGEST_RUN);
  #length = 0;
  #used = 0;

  constructor(input: Input, version: 1 | 2, isSigned: boolean) {
    this.#input = input;
    this.#version = version;
    this.#isSigned = isSigned;
  }

  /** Two halves for each value. */
  longs(count: number): Int32Array {
    const values = new Int32Array(2 * count);
    const run = this.#run;
    for (let at = 0; at < values.length; ) {
      if (this.#used === this.#length) {
        this.#length = this.#version === 1 ? this.#decodeV1() : this.#decodeV2();
        this.#used = 0;
      }
      const end = Math.min(this.#length, this.#used + (values.length - at) / 2);
      for (let from = 2 * this.#used; from < 2 * end; ) values[at++] = run[from++]!;
      this.#used = end;
    }
    return values;
  }

  /** Values that must fit in 32 bits with a sign. Those of an unsigned stream are never negative. */
  ints(count: number): Int32Array {
    const halves = this.longs(count);
    const values = new Int32Array(count);
    for (let i = 0; i < count; i++) {
      const low = halves[2 * i]!;
      if (halves[2 * i + 1] !== low >> 31 || (low < 0 && !this.#isSigned))
        damaged('corrupt', 'an integer or a length is out of range');
      values[i] = low;
    }
    return values;
  }

  // Each of these decodes one run, and gives its length.

  #decodeV1(): number {
    const [input, run] = [this.#input, this.#run];
    const header = input.byte();
    if (header >= 128) {
      for (let i = 0; i < 256 - header; i++) readVarint(input, this.#isSigned, run, i);
      return 256 - header;
    }
    const delta = (input.byte() << 24) >> 24;
    readVarint(input, this.#isSigned, run, 0);
    for (let i = 1; i < header + 3; i++) add(run, i, i - 1, delta, delta >> 31);
    return header + 3;
  }

  #decodeV2(): number {
    const header = this.#input.byte();
    const encoding = header >> 6;
    if (encoding === 0) return this.#shortRepeat(8 * ((header >> 3) + 1), (header & 7) + 3);
    const width = WIDTHS[(header >> 1) & 31]!;
    const length = (((header & 1) << 8) | this.#input.byte()) + 1;
    if (encoding === 1) return this.#direct(width, length);
    return encoding === 2 ? this.#patchedBase(width, length) : this.#delta(width, length);
  }

  #shortRepeat(width: number, length: number): number {
    this.#direct(width, 1);
    for (let i = 2; i < 2 * length; i++) this.#run[i] = this.#run[i - 2]!;
    return length;
  }

  #direct(width: number, length: number): number {
    unpack(this.#input, width, length, this.#run, 0);
    if (this.#isSigned) for (let i = 0; i < length; i++) unzigzag(this.#run, i);
    return length;
  }

  #patchedBase(width: number, length: number): number {
    const [input, run] = [this.#input, this.#run];
    const [third, fourth] = [input.byte(), input.byte()];
    const [baseWidth, patchWidth] = [8 * ((third >> 5) + 1), WIDTHS[third & 31]!];
    const [gapWidth, patchCount] = [(fourth >> 5) + 1, fourth & 31];

    // The base's top bit is its sign, and the rest its size.
    unpack(input, baseWidth, 1, operand, 0);
    const [half, sign] = [baseWidth > 32 ? 1 : 0, 1 << ((baseWidth - 1) & 31)];
    if (operand[half]! & sign) {
      operand[half]! ^= sign;
      negate(operand, 0);
    }

    unpack(input, width, length, run, 0);
    unpack(input, WIDTHS.find((each) => each >= gapWidth + patchWidth) ?? broken(), patchCount, patches, 0);
    const longs = new BigUint64Array(run.buffer);
    for (let i = 0, slot = 0; i < patchCount; i++) {
      slot += Number(patchLongs[i]! >> BigInt(patchWidth));
      if (slot >= length) broken();
      longs[slot]! |= BigInt.asUintN(patchWidth, patchLongs[i]!) << BigInt(width);
    }
    for (let i = 0; i < length; i++) add(run, i, i, operand[0]!, operand[1]!);
    return length;
  }

  #delta(width: number, length: number): number {
    const [input, run] = [this.#input, this.#run];
    readVarint(input, this.#isSigned, run, 0);
    readVarint(input, true, operand, 0);
    const [low, high] = [operand[0]!, operand[1]!];
    // Here the code for one bit means none: every delta is the first.
    if (width === 1) {
      for (let i = 1; i < length; i++) add(run, i, i - 1, low, high);
      return length;
    }
    if (length < 2) broken();
    add(run, 1, 0, low, high);
    unpack(input, width, length - 2, run, 2);
    for (let i = 2; i < length; i++) {
      if (high < 0) negate(run, i);
      add(run, i, i - 1, run[2 * i]!, run[2 * i + 1]!);
    }
    return length;
  }
}
