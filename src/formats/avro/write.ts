import avsc from 'avsc/etc/browser/avsc-types.js';
import { deflateSync } from 'fflate';
import { concatBytes, encodeUtf8, viewOf } from '../../base/bytes.ts';

type AvscSchema = Parameters<typeof avsc.Type.forSchema>[0];
type AvscType = ReturnType<typeof avsc.Type.forSchema>;

const MAGIC = Uint8Array.of(0x4f, 0x62, 0x6a, 1);
const BLOCK_RECORDS = 500;
const SCHEMAS_KEPT = 64;

const exactLong = avsc.types.LongType.__with({
  fromBuffer: (bytes: Uint8Array) => viewOf(bytes).getBigInt64(0, true),
  toBuffer: (value: bigint | number) => new Uint8Array(BigInt64Array.of(BigInt(value)).buffer),
  isValid: (value: unknown) => typeof value === 'bigint' || Number.isSafeInteger(value),
  fromJSON: BigInt,
  toJSON: Number,
  compare: (a: bigint, b: bigint) => Number(a > b) - Number(a < b),
});

const compiled = new Map<string, AvscType>();

function typeOf(schema: string): AvscType {
  if (compiled.size > SCHEMAS_KEPT) compiled.clear();
  const isLong = (part: unknown) => part === 'long' || (part as { type?: unknown }).type === 'long';
  const type =
    compiled.get(schema) ??
    avsc.Type.forSchema(JSON.parse(schema) as AvscSchema, {
      wrapUnions: 'never',
      typeHook: (part) => (isLong(part) ? exactLong : undefined),
    });
  compiled.set(schema, type);
  return type;
}

/** An Avro container, deflated. A long may be a number or a bigint, and `sync` is any 16 bytes. */
export function writeAvro(
  schema: object,
  records: object[],
  properties: Record<string, string>,
  sync: Uint8Array,
): Uint8Array {
  const text = JSON.stringify(schema);
  const type = typeOf(text);
  const header = Object.entries({ 'avro.schema': text, 'avro.codec': 'deflate', ...properties });
  const parts: Uint8Array[] = [
    MAGIC,
    typeOf('{"type":"map","values":"bytes"}').toBuffer(
      Object.fromEntries(header.map(([key, value]) => [key, encodeUtf8(value)])),
    ),
    sync,
  ];
  for (let from = 0; from < records.length; from += BLOCK_RECORDS) {
    const block = records.slice(from, from + BLOCK_RECORDS);
    const stored = deflateSync(concatBytes(block.map((record) => type.toBuffer(record))));
    parts.push(exactLong.toBuffer(block.length), exactLong.toBuffer(stored.length), stored, sync);
  }
  return concatBytes(parts);
}
