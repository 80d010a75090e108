/**
 * Steps over Avro values without decoding them. Avro records neither offsets nor the sizes of records, so this is the
 * only way to a field. It is also how a block's lengths are checked before avsc, which trusts them, decodes it.
 */
import { damaged } from '../../base/damage.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Cursor } from './cursor.ts';
import { type AvroType, isEmpty, unwrap } from './schema.ts';

export type Skip = (cursor: Cursor) => void;

/** Reads a union's branch, if `type` is one, and says whether a value follows. */
export function presenceOf(type: AvroType): (cursor: Cursor) => boolean {
  if (type.kind !== 'optional' && type.kind !== 'only') return () => type.kind !== 'null';
  const nullBranch = type.kind === 'optional' ? type.nullBranch : -1;
  const valueBranch = nullBranch === 0 ? 1 : 0;
  return (cursor) => {
    const branch = cursor.number();
    if (branch === valueBranch) return true;
    return branch === nullBranch && branch >= 0 ? false : damaged('corrupt', `a union has no branch ${branch}`);
  };
}

/** A function that steps over one value, checking its lengths. */
export function skipperOf(type: AvroType): Skip {
  switch (type.kind) {
    case 'null':
      return () => undefined;
    case 'boolean':
      return (cursor) => cursor.skip(1);
    case 'int':
    case 'long':
    case 'enum':
      return (cursor) => cursor.skipNumber();
    case 'float':
      return (cursor) => cursor.skip(4);
    case 'double':
      return (cursor) => cursor.skip(8);
    case 'fixed':
      return (cursor) => cursor.skip(type.size);
    case 'bytes':
    case 'string':
      return (cursor) => cursor.skip(cursor.number());
    case 'optional':
    case 'only': {
      const present = presenceOf(type);
      const skip = skipperOf(unwrap(type));
      return (cursor) => {
        if (present(cursor)) skip(cursor);
      };
    }
    case 'record':
      return inTurn(type.fields.map((field) => skipperOf(field.type)));
    case 'array':
      if (isEmpty(type.items)) return skipEmptyItems;
      return pairArraySkipper(type.items) ?? blocksOf(skipperOf(type.items));
    case 'map':
      return blocksOf(inTurn([(cursor) => cursor.skip(cursor.number()), skipperOf(type.values)]));
  }
}

function inTurn(skips: Skip[]): Skip {
  return (cursor) => {
    for (const skip of skips) skip(cursor);
  };
}

function blocksOf(skip: Skip): Skip {
  return (cursor) => {
    for (let count = cursor.blockCount(); count > 0; count = cursor.blockCount()) {
      while (count-- > 0) skip(cursor);
    }
  };
}

const emptyItems = new WeakMap<Cursor, number>();

// Their number is not bounded by the bytes that hold them, so a few bytes could stand for billions.
function skipEmptyItems(cursor: Cursor): void {
  for (let count = cursor.number(); count !== 0; count = cursor.number()) {
    if (count < 0) cursor.skipNumber();
    const total = (emptyItems.get(cursor) ?? 0) + Math.abs(count);
    if (total > LIMITS.emptyValues) damaged('too-large', `its arrays hold more than ${LIMITS.emptyValues} empty items`);
    emptyItems.set(cursor, total);
  }
}

// Arrays of (int, long) and (int, bytes) are nine tenths of a manifest, so they get loops of their own.
function pairArraySkipper(items: AvroType): Skip | undefined {
  const shape = items.kind === 'record' ? items.fields.map((field) => field.type.kind).join() : '';
  if (shape === 'int,long') return skipNumberPairs;
  return shape === 'int,bytes' ? skipBytesPairs : undefined;
}

function skipNumberPairs(cursor: Cursor): void {
  const { bytes, view } = cursor;
  for (let count = cursor.blockCount(); count > 0; count = cursor.blockCount()) {
    let pos = cursor.pos;
    let left = count * 2;
    // A number ends at each byte whose top bit is clear; the product adds up four such bits at once.
    for (const last = bytes.length - 4; left >= 4 && pos <= last; pos += 4)
      left -= Math.imul((~view.getInt32(pos, true) >>> 7) & 0x01010101, 0x01010101) >>> 24;
    while (left > 0) if (!(bytes[pos++]! >= 0x80)) left--;
    cursor.pos = pos;
  }
}

function skipBytesPairs(cursor: Cursor): void {
  const { bytes } = cursor;
  for (let count = cursor.blockCount(); count > 0; count = cursor.blockCount()) {
    let pos = cursor.pos;
    while (count-- > 0) {
      while (bytes[pos++]! >= 0x80);
      const length = bytes[pos] ?? 0x80;
      // Nearly every bound is shorter than 64 bytes, so that its length takes one.
      if ((length & 0x81) === 0) pos += 1 + (length >> 1);
      else {
        cursor.pos = pos;
        cursor.skip(cursor.number());
        pos = cursor.pos;
      }
    }
    cursor.pos = pos;
  }
}
