import { concatBytes, crc32, decodeUtf8, startsWithBytes, viewOf } from '../../base/bytes.ts';
import { DamageError, damaged, wrongStart } from '../../base/damage.ts';
import { LIMITS } from '../../base/limits.ts';
import { inflateAll } from '../inflate.ts';
import { parseJson } from '../json.ts';
import { unsnappy } from '../snappy.ts';
import { unzstd } from '../zstd.ts';
import { Cursor } from './cursor.ts';
import { type AvroRecordType, type AvroType, parseAvroSchema } from './schema.ts';

export interface AvroBlock {
  count: number;
  /** The block's records, decompressed on each call. */
  bytes(): Uint8Array;
}

export interface AvroContainer {
  /** The header's key-value pairs, `avro.schema` among them. */
  header: Map<string, string>;
  schema: AvroRecordType;
  /** Of records. */
  count: number;
  blocks: () => AvroBlock[];
  /**
   * The records of all blocks, decompressed and joined. The bytes are only lent: reading any other Avro may
   * overwrite them. Filling fresh memory would take as long as inflating does.
   */
  joined: () => Uint8Array;
}

const MAGIC = [0x4f, 0x62, 0x6a, 0x01];
const SYNC_BYTES = 16;

let lent: { borrower: object; records: Uint8Array } | undefined;
const schemas = new Map<string, AvroType>();
const SCHEMAS_KEPT = 8;

/** Decompresses blocks and joins them. */
type Codec = (blocks: Uint8Array[]) => Uint8Array;

const CODECS = new Map<string, Codec>([
  ['null', oneByOne((bytes) => bytes)],
  ['deflate', (blocks) => inflateAll(blocks, LIMITS.decompressedBytes)],
  ['zstandard', oneByOne(unzstd)],
  ['snappy', oneByOne(unsnappyChecked)],
]);

function oneByOne(decompress: (block: Uint8Array, limit: number) => Uint8Array): Codec {
  return (blocks) => {
    const limit = LIMITS.decompressedBytes;
    let size = 0;
    const parts = blocks.map((block) => {
      const part = decompress(block, limit);
      size += part.length;
      return size <= limit ? part : damaged('too-large', `more than ${limit} bytes once decompressed`);
    });
    return parts.length === 1 ? parts[0]! : concatBytes(parts);
  };
}

function unsnappyChecked(block: Uint8Array, limit: number): Uint8Array {
  const bytes = unsnappy(block.subarray(0, -4), limit);
  return crc32(bytes) === viewOf(block).getUint32(block.length - 4) ? bytes : damaged('corrupt', 'checksum mismatch');
}

/** A table's manifests nearly all have one schema, as do its lists, so they share one parse of it. */
function schemaOf(text: string): AvroType {
  const schema = schemas.get(text) ?? parseAvroSchema(parseJson(text));
  if (schemas.set(text, schema).size > SCHEMAS_KEPT) schemas.delete(schemas.keys().next().value!);
  return schema;
}

export function readAvroContainer(bytes: Uint8Array): AvroContainer {
  if (!startsWithBytes(bytes, MAGIC)) {
    if (bytes.length > 0 && startsWithBytes(Uint8Array.from(MAGIC), bytes)) damaged('truncated', 'no header');
    wrongStart(bytes, 'an Avro header');
  }
  const cursor = new Cursor(bytes, MAGIC.length);
  const header = new Map<string, string>();
  for (let count = cursor.blockCount(); count > 0; count = cursor.blockCount()) {
    while (count-- > 0) header.set(cursor.string(), decodeUtf8(cursor.binary()));
  }
  const sync = cursor.fixed(SYNC_BYTES);
  const codec = header.get('avro.codec') ?? 'null';
  const decompress = CODECS.get(codec) ?? damaged('foreign', `the Avro codec ${codec} is not one that Bergscope reads`);
  const schema = schemaOf(header.get('avro.schema') ?? 'null');
  if (schema.kind !== 'record') damaged('foreign', 'the Avro file does not hold records');

  // Numbers rather than objects, since PyIceberg writes a block for each record.
  const [counts, starts, ends]: [number[], number[], number[]] = [[], [], []];
  while (cursor.pos < bytes.length) {
    const count = cursor.number();
    starts.push(cursor.skip(cursor.number()));
    const end = cursor.skip(SYNC_BYTES);
    let isPlaced = count >= 0;
    for (let i = 0; i < SYNC_BYTES; i++) isPlaced &&= sync[i] === bytes[end + i];
    if (!isPlaced) damaged('corrupt', 'a block is misplaced');
    counts.push(count);
    ends.push(end);
  }
  const stored = (block: number) => bytes.subarray(starts[block], ends[block]);
  const unpack = (blocks: Uint8Array[]) => {
    lent = undefined;
    return decompress(blocks);
  };
  return {
    header,
    schema,
    count: counts.reduce((sum, count) => sum + count, 0),
    blocks: () => counts.map((count, i) => ({ count, bytes: () => new Uint8Array(unpack([stored(i)])) })),
    joined() {
      if (lent?.borrower !== counts) lent = { borrower: counts, records: unpack(counts.map((_, i) => stored(i))) };
      return lent.records;
    },
  };
}

/** Runs `read` over a block, which must use up exactly its bytes: Avro's deflate has no checksum. */
export function readBlock(cursor: Cursor, end: number, read: () => void): void {
  try {
    read();
  } catch (error) {
    // The container was whole, so running out of bytes here is not a file cut short.
    if (!(error instanceof DamageError && error.damage === 'truncated')) throw error;
    cursor.pos = -1;
  }
  if (cursor.pos !== end) damaged('corrupt', "a block's records do not match its length");
}
