/**
 * As much of Thrift's compact protocol as Parquet's footers and page headers need. It is read without a schema, into
 * members by their ids, so no declared length takes memory before its bytes are seen. The encoder is for the small
 * files that are made up to hand pages to parquet-wasm (`mini-file.ts`).
 */
import { decodeUtf8, encodeUtf8 } from '../../base/bytes.ts';
import { damaged } from '../../base/damage.ts';
import { LIMITS } from '../../base/limits.ts';

/** Typed access to a Thrift struct's members, by the ids of parquet.thrift. A mistyped member counts as absent. */
export class Struct {
  readonly #members: unknown[];

  constructor(members: unknown[]) {
    this.#members = members;
  }

  has(id: number): boolean {
    return this.#get(id) !== undefined;
  }

  number(id: number): number | undefined {
    const value = this.#get(id);
    return typeof value === 'number' ? value : undefined;
  }

  /** A required size, offset or count. */
  count(id: number, what: string): number {
    const value = this.number(id) ?? -1;
    return value >= 0 && Number.isSafeInteger(value) ? value : damaged('corrupt', `its ${what} is invalid`);
  }

  flag(id: number): boolean | undefined {
    const value = this.#get(id);
    return typeof value === 'boolean' ? value : undefined;
  }

  bytes(id: number): Uint8Array | undefined {
    const value = this.#get(id);
    return value instanceof Uint8Array ? value : undefined;
  }

  text(id: number): string | undefined {
    const bytes = this.bytes(id);
    return bytes && decodeUtf8(bytes);
  }

  /** An absent struct is empty. */
  struct(id: number): Struct {
    return asStruct(this.#get(id));
  }

  list(id: number): unknown[] {
    const value = this.#get(id);
    return Array.isArray(value) ? value : [];
  }

  structs(id: number): Struct[] {
    return this.list(id).map(asStruct);
  }

  #get(id: number): unknown {
    return this.#members[id];
  }
}

const EMPTY = new Struct([]);
const asStruct = (value: unknown): Struct => (value instanceof Struct ? value : EMPTY);

// The compact protocol's types.
const [TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, SET, STRUCT] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12];
/** parquet.thrift's ids are far below this, and a larger one would make a sparse array. */
const LAST_ID = 64;

/** Allocates only for bytes that are there, whatever lengths they declare. */
class Reader {
  readonly #bytes: Uint8Array;
  at: number;

  constructor(bytes: Uint8Array, at: number) {
    this.#bytes = bytes;
    this.at = at;
  }

  struct(depth: number): Struct {
    const members: unknown[] = [];
    for (let id = 0, head = this.#byte(); (head & 15) !== 0; head = this.#byte()) {
      id = head >> 4 ? id + (head >> 4) : this.#signed();
      const type = head & 15;
      const value = type === TRUE || type === FALSE ? type === TRUE : this.#value(type, depth + 1);
      if (id >= 0 && id <= LAST_ID) members[id] = value;
    }
    return new Struct(members);
  }

  #value(type: number, depth: number): unknown {
    if (depth > LIMITS.nesting) damaged('too-large', `a footer or header is more than ${LIMITS.nesting} levels deep`);
    switch (type) {
      case TRUE:
      case FALSE:
        return this.#byte() === TRUE;
      case BYTE:
        return (this.#byte() << 24) >> 24;
      case I16:
      case I32:
      case I64:
        return this.#signed();
      case DOUBLE:
        return void this.#take(8);
      case BINARY:
        return this.#take(this.#unsigned());
      case LIST:
      case SET: {
        const head = this.#byte();
        const items: unknown[] = [];
        for (let left = head >> 4 === 15 ? this.#unsigned() : head >> 4; left > 0; left--)
          items.push(this.#value(head & 15, depth + 1));
        return items;
      }
      case STRUCT:
        return this.struct(depth);
      default:
        return damaged('corrupt', `a footer or header holds the unknown type ${type}`);
    }
  }

  #byte(): number {
    return this.#bytes[this.at++] ?? this.#overrun();
  }

  #take(length: number): Uint8Array {
    if (length > this.#bytes.length - this.at) this.#overrun();
    this.at += length;
    return this.#bytes.subarray(this.at - length, this.at);
  }

  #unsigned(): number {
    let value = 0;
    for (let weight = 1; weight < 2 ** 70; weight *= 128) {
      const byte = this.#byte();
      value += (byte & 0x7f) * weight;
      if (byte < 0x80) return value;
    }
    return damaged('corrupt', 'a number is longer than ten bytes');
  }

  /** Exact up to 2^52, far past any size or count. */
  #signed(): number {
    const isNegative = this.#bytes[this.at]! & 1;
    const half = Math.floor(this.#unsigned() / 2);
    return isNegative ? -half - 1 : half;
  }

  #overrun(): never {
    return damaged('corrupt', 'a footer or header runs past its end');
  }
}

export function readStruct(bytes: Uint8Array, offset = 0): { struct: Struct; end: number } {
  const reader = new Reader(bytes, offset);
  return { struct: reader.struct(0), end: reader.at };
}

/** A value in Thrift's compact protocol, ready to be placed in a struct or a list. */
export interface Encoded {
  type: number;
  bytes: number[];
}

function varint(value: number): number[] {
  const bytes: number[] = [];
  let rest = value;
  for (; rest >= 128; rest = Math.floor(rest / 128)) bytes.push((rest % 128) | 128);
  return [...bytes, rest];
}

/** Enough of the protocol to write a footer: no negative numbers, and member ids up to 15. */
export const encode = {
  i32: (value: number): Encoded => ({ type: 5, bytes: varint(value * 2) }),
  i64: (value: number): Encoded => ({ type: 6, bytes: varint(value * 2) }),
  text: (value: string): Encoded => {
    const bytes = encodeUtf8(value);
    return { type: 8, bytes: [...varint(bytes.length), ...bytes] };
  },
  /** Of one item or more. */
  list: (items: Encoded[]): Encoded => {
    const { type } = items[0]!;
    const head = items.length < 15 ? [(items.length << 4) | type] : [0xf0 | type, ...varint(items.length)];
    return { type: 9, bytes: head.concat(...items.map((item) => item.bytes)) };
  },
  struct: (members: Record<number, Encoded | undefined>): Encoded => {
    let bytes: number[] = [];
    let last = 0;
    for (const [id, member] of Object.entries(members)) {
      if (!member) continue;
      bytes = bytes.concat(((Number(id) - last) << 4) | member.type, member.bytes);
      last = Number(id);
    }
    return { type: 12, bytes: bytes.concat(0) };
  },
};
