/** As much of Protocol Buffers as ORC's footers need. A field is asked for by its number in `orc_proto.proto`. */
import { decodeUtf8 } from '../../base/bytes.ts';
import { damaged } from '../../base/damage.ts';

/** A varint, which is a bigint only if a double cannot hold it; or the bytes of a field that has a length. */
type Wire = number | bigint | Uint8Array;

const MOST_VALUES = 2 ** 20;
const FIXED_BYTES: Partial<Record<number, number>> = { 1: 8, 5: 4 };

const broken = (): never => damaged('corrupt', 'a footer or an index does not parse');
const tooMany = (): never => damaged('too-large', `a footer or an index lists more than ${MOST_VALUES} things`);
const asCount = (value: Wire): number => (typeof value === 'number' ? value : broken());
const asBytes = (value: Wire): Uint8Array => (value instanceof Uint8Array ? value : broken());

class Cursor {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get isDone(): boolean {
    return this.#at === this.#bytes.length;
  }

  varint(): number | bigint {
    const start = this.#at;
    let value = 0;
    for (let byte = 0x80, weight = 1; byte >= 0x80; weight *= 128) {
      byte = this.#at - start < 10 ? (this.#bytes[this.#at++] ?? broken()) : broken();
      value += (byte & 0x7f) * weight;
    }
    if (Number.isSafeInteger(value)) return value;
    return this.#bytes.subarray(start, this.#at).reduceRight((sum, byte) => (sum << 7n) | BigInt(byte & 0x7f), 0n);
  }

  take(length: number): Uint8Array {
    if (this.#at + length > this.#bytes.length) broken();
    return this.#bytes.subarray(this.#at, (this.#at += length));
  }
}

export class Message {
  readonly #fields = new Map<number, Wire[]>();

  constructor(bytes: Uint8Array) {
    const cursor = new Cursor(bytes);
    for (let count = 0; !cursor.isDone; count++) {
      if (count === MOST_VALUES) tooMany();
      const tag = asCount(cursor.varint());
      const [field, wireType] = [Math.floor(tag / 8), tag % 8];
      if (field === 0) broken();
      const value =
        wireType === 0
          ? cursor.varint()
          : cursor.take(wireType === 2 ? asCount(cursor.varint()) : (FIXED_BYTES[wireType] ?? broken()));
      const values = this.#fields.get(field);
      if (values) values.push(value);
      else this.#fields.set(field, [value]);
    }
  }

  has(field: number): boolean {
    return this.#fields.has(field);
  }

  /** An unsigned integer, which is 0 if absent. */
  count(field: number): number {
    return asCount(this.#all(field).at(-1) ?? 0);
  }

  /** Repeated unsigned integers, packed or not. */
  counts(field: number): number[] {
    const counts: number[] = [];
    for (const value of this.#all(field)) {
      if (!(value instanceof Uint8Array)) counts.push(asCount(value));
      else
        for (const cursor = new Cursor(value); !cursor.isDone; )
          if (counts.push(asCount(cursor.varint())) > MOST_VALUES) tooMany();
    }
    return counts;
  }

  /** A zigzag integer. */
  signed(field: number): bigint | undefined {
    const value = this.#all(field).at(-1);
    if (value === undefined) return undefined;
    const zigzag = value instanceof Uint8Array ? broken() : BigInt(value);
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  text(field: number): string | undefined {
    return this.texts(field).at(-1);
  }

  texts(field: number): string[] {
    return this.parts(field).map(decodeUtf8);
  }

  message(field: number): Message | undefined {
    const bytes = this.parts(field).at(-1);
    return bytes && new Message(bytes);
  }

  /** Repeated messages, each made into something smaller before the next is parsed. */
  map<T>(field: number, convert: (message: Message, index: number) => T): T[] {
    return this.parts(field).map((bytes, index) => convert(new Message(bytes), index));
  }

  /** Repeated messages, not parsed yet. */
  parts(field: number): Uint8Array[] {
    return this.#all(field).map(asBytes);
  }

  #all(field: number): Wire[] {
    return this.#fields.get(field) ?? [];
  }
}
