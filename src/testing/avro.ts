import { varint } from './varint.ts';

const SYNC = Buffer.alloc(16, 'sync');

export const avroLong = (value: number): Buffer => Buffer.from(varint(value < 0 ? -2 * value - 1 : 2 * value));
const sized = (bytes: Uint8Array) => Buffer.concat([avroLong(bytes.length), bytes]);

/** An object container file, as the Avro specification lays it out. Each block is compressed already. */
export function avroFile(
  schema: string,
  blocks: [count: number, bytes: Uint8Array][],
  codec = 'null',
  more: [string, string][] = [],
): Buffer {
  const header = ['avro.schema', schema, 'avro.codec', codec, ...more.flat()].map((text) => sized(Buffer.from(text)));
  const body = blocks.flatMap(([count, bytes]) => [avroLong(count), sized(bytes), SYNC]);
  return Buffer.concat([Buffer.from('Obj\x01'), avroLong(header.length / 2), ...header, avroLong(0), SYNC, ...body]);
}
