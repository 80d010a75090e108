// AssemblyScript. Compares packed rows, and fingerprints them by SipHash-1-3's 128-bit output; value-kernel.ts drives it.
//
// Both follow Iceberg's equality: every NaN is the same value, and -0 is not +0. Up to 8 bytes past a value may be
// loaded, but are never used.

export const heap: usize = (__heap_base + 15) & ~15;

enum Kind { Fixed, Float, Double, Sized, List, Struct }

/** A vector of formats/vector.ts, by the addresses of its parts. */
@unmanaged
class Vector {
  kind: Kind;
  /** A value's bytes, or the number of children. */
  width: u32;
  valid: usize;
  bytes: usize;
  offsets: usize;
  children: usize;

  @inline isValid(slot: u32): bool {
    return this.valid == 0 || load<u8>(this.valid + slot) != 0;
  }

  @inline start(slot: u32): u32 {
    return load<u32>(this.offsets + 4 * slot);
  }

  @inline child(index: u32): Vector {
    return changetype<Vector>(load<usize>(this.children + 4 * index));
  }

  @inline float(slot: u32): u64 {
    const value: f64 = this.kind == Kind.Float ? load<f32>(this.bytes + 4 * slot) : load<f64>(this.bytes + 8 * slot);
    return value == value ? reinterpret<u64>(value) : 0x7ff8000000000000;
  }
}

// @ts-ignore: decorator
@inline
function tail(at: usize, length: u32): u64 {
  return load<u64>(at + (length & ~7)) & (((<u64>1) << ((<u64>(length & 7)) << 3)) - 1);
}

function sameBytes(a: usize, b: usize, length: u32): bool {
  for (let at: u32 = 0; at + 8 <= length; at += 8) if (load<u64>(a + at) != load<u64>(b + at)) return false;
  return tail(a, length) == tail(b, length);
}

function same(a: Vector, i: u32, b: Vector, j: u32): bool {
  if (!a.isValid(i) || !b.isValid(j)) return a.isValid(i) == b.isValid(j);
  if (a.kind == Kind.Fixed) return sameBytes(a.bytes + i * a.width, b.bytes + j * a.width, a.width);
  if (a.kind <= Kind.Double) return a.float(i) == b.float(j);
  if (a.kind == Kind.Struct) {
    for (let field: u32 = 0; field < a.width; field++) if (!same(a.child(field), i, b.child(field), j)) return false;
    return true;
  }
  const length = a.start(i + 1) - a.start(i);
  if (length != b.start(j + 1) - b.start(j)) return false;
  if (a.kind == Kind.Sized) return sameBytes(a.bytes + a.start(i), b.bytes + b.start(j), length);
  for (let item: u32 = 0; item < length; item++)
    if (!same(a.child(0), a.start(i) + item, b.child(0), b.start(j) + item)) return false;
  return true;
}

/** For each of `slots`, writes a bit for each field in which two structs differ, in `words` words of 32 bits. */
export function compare(a: Vector, b: Vector, slots: usize, count: u32, masks: usize, words: u32): void {
  memory.fill(masks, 0, 4 * words * count);
  for (let field: u32 = 0; field < a.width; field++) {
    for (let i: u32 = 0; i < count; i++) {
      const slot = load<u32>(slots + 4 * i);
      if (same(a.child(field), slot, b.child(field), slot)) continue;
      const word = masks + 4 * (words * i + (field >> 5));
      store<u32>(word, load<u32>(word) | (1 << (field & 31)));
    }
  }
}

// A row's words are gathered here and hashed in one go, with the state in registers. A long row is hashed in parts.
const MESSAGE_BYTES: usize = 4096;
const message = memory.data(<i32>MESSAGE_BYTES + 8, 8);
const state = memory.data(32, 8);
let cursor: usize = message;

/** Hashes the gathered words, and with an address for the digest ends the message. */
function flush(digest: usize): void {
  let a = load<u64>(state), b = load<u64>(state, 8), c = load<u64>(state, 16), d = load<u64>(state, 24);
  const end = cursor;
  cursor = message;
  // The six rounds after the last word are the finalization's.
  for (let at = message, last = digest ? end + 48 : end; at < last; at += 8) {
    let word: u64 = 0;
    if (at < end) word = load<u64>(at);
    else if (at == end) c ^= 0xee;
    else if (at == end + 24) {
      store<u64>(digest, a ^ b ^ c ^ d);
      b ^= 0xdd;
    }
    d ^= word;
    a += b; b = rotl(b, 13) ^ a; a = rotl(a, 32);
    c += d; d = rotl(d, 16) ^ c;
    a += d; d = rotl(d, 21) ^ a;
    c += b; b = rotl(b, 17) ^ c; c = rotl(c, 32);
    a ^= word;
  }
  if (digest) return store<u64>(digest, a ^ b ^ c ^ d, 8);
  store<u64>(state, a); store<u64>(state, b, 8); store<u64>(state, c, 16); store<u64>(state, d, 24);
}

// @ts-ignore: decorator
@inline
function absorb(word: u64): void {
  store<u64>(cursor, word);
  cursor += 8;
  if (cursor == message + MESSAGE_BYTES) flush(0);
}

// @ts-ignore: decorator
@inline
export function begin(key: usize): void {
  store<u64>(state, load<u64>(key) ^ 0x736f6d6570736575);
  store<u64>(state, load<u64>(key, 8) ^ 0x646f72616e646f6d ^ 0xee, 8);
  store<u64>(state, load<u64>(key) ^ 0x6c7967656e657261, 16);
  store<u64>(state, load<u64>(key, 8) ^ 0x7465646279746573, 24);
}

/** As SipHash takes a message: its last word ends in its length. */
// @ts-ignore: decorator
@inline
export function absorbBytes(at: usize, length: u32): void {
  for (let done: u32 = 0; done + 8 <= length; done += 8) absorb(load<u64>(at + done));
  absorb(tail(at, length) | ((<u64>length) << 56));
}

export function end(digest: usize): void {
  flush(digest);
}

// A value's first word is 0 for a null, and otherwise says how many follow, so only equal rows give the same words.
// @ts-ignore: decorator
@inline
function absorbValue(vector: Vector, slot: u32): void {
  if (!vector.isValid(slot)) {
    absorb(0);
  } else if (vector.kind == Kind.Fixed) {
    const at = vector.bytes + slot * vector.width;
    absorb(vector.width < 8 ? (tail(at, vector.width) << 1) | 1 : 1);
    for (let done: u32 = 0; done + 8 <= vector.width; done += 8) absorb(load<u64>(at + done));
  } else if (vector.kind <= Kind.Double) {
    absorb(1);
    absorb(vector.float(slot));
  } else if (vector.kind == Kind.Sized) {
    const first = vector.start(slot);
    const length = vector.start(slot + 1) - first;
    absorb(<u64>length + 1);
    absorbBytes(vector.bytes + first, length);
  } else {
    absorbNested(vector, slot);
  }
}

function absorbNested(vector: Vector, slot: u32): void {
  const isStruct = vector.kind == Kind.Struct;
  const first = isStruct ? slot : vector.start(slot);
  const count = isStruct ? vector.width : vector.start(slot + 1) - first;
  absorb(<u64>count + 1);
  for (let i: u32 = 0; i < count; i++) absorbValue(vector.child(isStruct ? i : 0), isStruct ? slot : first + i);
}

/** Writes 16 bytes for each row. */
export function fingerprint(key: usize, rows: Vector, count: u32, prints: usize): void {
  for (let slot: u32 = 0; slot < count; slot++) {
    begin(key);
    absorbValue(rows, slot);
    flush(prints + 16 * slot);
  }
}
