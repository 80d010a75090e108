/** Counts the rows in a page of a repeated column. Its header counts only values, and a row may run over its end. */
import { concatBytes, viewOf } from '../../base/bytes.ts';
import { damaged, withinBounds } from '../../base/damage.ts';
import { collect } from '../../base/streams.ts';
import { decode } from './decode.ts';
import { checkPage, ENCODING, headerStart, PAGE, type Page } from './pages.ts';
import { type ParquetNode, repeatsIn } from './schema.ts';
import { encode } from './thrift.ts';

export interface PageRows {
  /** The rows that begin in the page. */
  rows: number;
  /** Whether its first values belong to a row that began earlier. */
  continues: boolean;
}

export async function countRows(page: Page, leaf: ParquetNode, codec: string): Promise<PageRows> {
  const column = leaf.path.join('.');
  checkPage(page, column);
  const levels =
    page.type === PAGE.dataV2
      ? page.body.subarray(0, page.repetitionBytes)
      : (await decompressed(page, codec, column)).subarray(4);
  const bits = 32 - Math.clz32(repeatsIn(leaf));
  return withinBounds(`a page of ${column}`, () => countZeros(viewOf(levels), bits, page.valueCount));
}

/** Shown to the decoder as a page of one long value, any page comes back decompressed, whatever its codec. */
async function decompressed({ body, size }: Page, codec: string, column: string): Promise<Uint8Array> {
  const { i32, struct } = encode;
  const own = struct({ 1: i32(1), 2: i32(ENCODING.plain), 3: i32(ENCODING.rle), 4: i32(ENCODING.rle) });
  const header = Uint8Array.from(struct({ ...headerStart(PAGE.data, size, body.length), 5: own }).bytes);
  const pages = concatBytes([header, body]);
  const decoding = decode({
    chunks: [
      { column, repetitions: ['required'], physical: 'FIXED_LEN_BYTE_ARRAY', width: size, codec, pages, valueCount: 1 },
    ],
    rows: 1,
    picks: Uint32Array.of(0),
  });
  const [row] = await collect(decoding);
  return row!.children![0]!.bytes!;
}

/** A row begins at each repetition level of 0. They are in Parquet's RLE and bit-packing hybrid, of 8 bits at most. */
function countZeros(levels: DataView, bits: number, count: number): PageRows {
  const counted = { rows: 0, continues: false };
  for (let at = 0, done = 0; done < count; ) {
    let header = 0;
    for (let byte = 0x80, weight = 1; byte >= 0x80; weight *= 128) {
      if (weight > 2 ** 28) damaged('corrupt', "a page's levels are malformed");
      byte = levels.getUint8(at++);
      header += (byte & 0x7f) * weight;
    }
    const length = Math.floor(header / 2);
    const isPacked = header % 2 === 1;
    const end = Math.min(count, done + (isPacked ? 8 * length : length));
    for (let bit = 8 * at; done < end; bit += bits) {
      const [byte, shift] = [Math.floor(bit / 8), bit % 8];
      const word = shift + bits > 8 ? levels.getUint16(byte, true) : levels.getUint8(byte);
      const isZero = ((word >> shift) & (2 ** bits - 1)) === 0;
      const step = isPacked ? 1 : end - done;
      if (done === 0) counted.continues = !isZero;
      if (isZero) counted.rows += step;
      done += step;
    }
    at += isPacked ? length * bits : 1;
  }
  return counted;
}
