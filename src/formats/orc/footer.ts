/** The end of a file: the stripes' statistics, the footer, the postscript, and one byte for the postscript's length. */
import { decodeUtf8 } from '../../base/bytes.ts';
import { DamageError, damaged, wrongStart } from '../../base/damage.ts';
import { fail } from '../../base/problem.ts';
import type { TailedFile } from '../tail.ts';
import { CODECS, type Compression, EXPANDERS, Input } from './input.ts';
import { Message } from './protobuf.ts';
import { type OrcType, parseSchema } from './schema.ts';

/** The libraries whose timestamps need care, by their ids. Trino's writer began as Presto's, and once had its id. */
const WRITERS: Partial<Record<number, Writer>> = { 0: 'java', 2: 'trino', 4: 'trino' };

export type Writer = 'java' | 'trino' | 'other';

export interface Stripe {
  offset: number;
  indexLength: number;
  dataLength: number;
  footerLength: number;
  firstPos: number;
  rowCount: number;
  /** A `ColumnStatistics` for each column, where the file has them. */
  statistics: Uint8Array | undefined;
}

export interface OrcFooter {
  compression: Compression | undefined;
  root: OrcType;
  columnCount: number;
  rowCount: number;
  /** The rows between entries of the row index; 0 without one. */
  stride: number;
  stripes: Stripe[];
  writer: Writer;
  /** Of the footer and the statistics, decompressed. */
  bytes: number;
}

const MAGIC = 'ORC';
const DEFAULT_BLOCK_SIZE = 2 ** 18;
/** A chunk's header has 23 bits for its length. */
const LARGEST_BLOCK = 2 ** 23;

export async function readFooter(file: TailedFile): Promise<OrcFooter> {
  const postscript = await readPostscript(file);
  const [major = 0, minor] = postscript.counts(4);
  if (major !== 0) damaged('foreign', `expected ORC 0.11 or 0.12, not ${major}.${minor}`);
  const compression = compressionOf(postscript, file.name);

  const [footerLength, metadataLength] = [postscript.count(1), postscript.count(5)];
  const length = metadataLength + footerLength;
  const offset = file.size - 1 - file.tail.at(-1)! - length;
  const stored = await file.read({ offset, length });
  const footerBytes = new Input(stored.subarray(metadataLength), compression).whole();
  const footer = new Message(footerBytes);
  // Without its key, an encrypted column would read as its mask.
  if (footer.has(10)) fail({ code: 'encrypted', file: file.name });
  const metadata = new Input(stored.subarray(0, metadataLength), compression).whole();
  const statistics = new Message(metadata).parts(1);
  // Hive merged some statistics wrongly until the first numbered writer version.
  const isTrusted = postscript.count(6) > 0 && statistics.length === footer.parts(3).length;

  let [rowCount, end] = [0, 0];
  const stripes = footer.map(3, (information, i): Stripe => {
    const stripe = {
      offset: information.count(1),
      indexLength: information.count(2),
      dataLength: information.count(3),
      footerLength: information.count(4),
      firstPos: rowCount,
      rowCount: information.count(5),
      statistics: isTrusted ? statistics[i] : undefined,
    };
    if (stripe.offset < end) damaged('corrupt', 'its stripes overlap');
    end = stripe.offset + stripe.indexLength + stripe.dataLength + stripe.footerLength;
    if (end > offset) damaged('corrupt', 'a stripe runs into its footer');
    if (stripe.rowCount >= 2 ** 31) damaged('too-large', `a stripe has ${stripe.rowCount} rows`);
    rowCount += stripe.rowCount;
    return stripe;
  });
  if (rowCount !== footer.count(6)) damaged('corrupt', 'its stripes and its footer differ in their count of rows');

  const types = footer.parts(4);
  return {
    compression,
    root: parseSchema(types),
    columnCount: types.length,
    rowCount,
    stride: footer.count(8),
    stripes,
    writer: WRITERS[footer.count(9)] ?? 'other',
    bytes: footerBytes.length + metadata.length,
  };
}

async function readPostscript(file: TailedFile): Promise<Message> {
  const postscript = parsed(file.tail.subarray(-1 - file.tail.at(-1)!, -1));
  if (postscript?.text(8000) === MAGIC) return postscript;
  const head = await file.read({ offset: 0, length: Math.min(file.size, 256) });
  if (!MAGIC.startsWith(decodeUtf8(head.subarray(0, MAGIC.length)))) wrongStart(head, `${MAGIC} at both ends`);
  // Hive 0.11 wrote the magic only at the start.
  const isEarly = postscript?.has(1) && postscript.has(2) && !postscript.has(8000);
  return isEarly ? postscript! : damaged('truncated', 'it has no footer');
}

function parsed(bytes: Uint8Array): Message | undefined {
  try {
    return new Message(bytes);
  } catch (error) {
    if (error instanceof DamageError) return undefined;
    throw error;
  }
}

function compressionOf(postscript: Message, file: string): Compression | undefined {
  const codec = CODECS[postscript.count(2)] ?? String(postscript.count(2));
  if (codec === 'NONE') return undefined;
  const expand = EXPANDERS[codec] ?? fail({ code: 'codec-unsupported', file, codec });
  const blockSize = postscript.count(3) || DEFAULT_BLOCK_SIZE;
  if (blockSize > LARGEST_BLOCK) damaged('too-large', `its chunks hold ${blockSize} bytes each`);
  return { expand, blockSize };
}
