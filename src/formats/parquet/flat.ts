/**
 * The short way for the commonest pages: a top-level column, in Zstandard or uncompressed, plain or by dictionary.
 * parquet-wasm decodes every value up to the last that is wanted, and copies them several times on their way out.
 */
import { Arena } from '../../base/arena.ts';
import { viewOf } from '../../base/bytes.ts';
import { damaged } from '../../base/damage.ts';
import { countBelow } from '../../base/sorted.ts';
import { Outgrown } from '../allowance.ts';
import { checkOffset, type Vector } from '../vector.ts';
import { withUnzstd } from '../zstd.ts';
import instantiate from './flat.as.ts?instantiate';
import { ENCODING, isDataPage, PAGE, type Page } from './pages.ts';
import type { PieceChunk } from './piece.ts';

interface Kernel {
  memory: WebAssembly.Memory;
  heap: WebAssembly.Global;
  renumber(slots: number, count: number, first: number, fromZero: boolean): void;
  skipNulls(levels: number, end: number, slots: number, count: number): number;
  locate(values: number, end: number, width: number, slots: number, count: number): number;
  lookUp(codes: number, end: number, entries: number, entryCount: number, slots: number, count: number): number;
  markValid(slots: number, count: number, valid: number): number;
  measure(slots: number, count: number, offsets: number): number;
  gather(slots: number, count: number, width: number, target: number): void;
}

// As in flat.as.ts.
const BITS = -1;
/** A WebAssembly memory never shrinks, so an instance that has grown past this is not used again. */
const KEPT_BYTES = 64 * 2 ** 20;
const ENCODINGS: (number | undefined)[] = [ENCODING.plain, ENCODING.plainDictionary, ENCODING.rleDictionary];

const malformed = ({ column }: PieceChunk) => damaged('corrupt', `a page of ${column} is malformed`);

let kept: Kernel | undefined;

export function isFlat({ repetitions, codec, physical, width }: PieceChunk, pages: Page[]): boolean {
  const [repetition] = repetitions;
  if (repetitions.length > 1 || repetition === 'repeated' || (width === 0 && physical !== 'BYTE_ARRAY')) return false;
  const isPlain = (page: Page) =>
    isDataPage(page)
      ? repetition === 'required' || page.definitionEncoding === ENCODING.rle
      : page.type === PAGE.dictionary && page === pages[0];
  return (
    (codec === 'ZSTD' || codec === 'UNCOMPRESSED') &&
    pages.every((page) => ENCODINGS.includes(page.encoding) && isPlain(page))
  );
}

/** What is left of a piece's allowance: beside its pages, and for its values. */
interface Room {
  pageRoom: number;
  valueRoom: number;
}

export function decodeFlat(chunk: PieceChunk, pages: Page[], picks: Uint32Array, room: Room): Vector {
  const tooLarge = (what: string) => damaged('too-large', `${what} of ${chunk.column} is too large for memory`);
  const kernel = kept ?? (instantiate() as unknown as Kernel);
  kept = undefined;
  const arena = new Arena(kernel);
  const slots = arena.put(picks);
  const [first] = pages;
  if (first?.type === PAGE.dictionary) {
    const leastBytes = chunk.physical === 'BOOLEAN' ? 1 / 8 : chunk.width || 4;
    if (first.valueCount * leastBytes > first.size) malformed(chunk);
    if (4 * first.valueCount > room.pageRoom) tooLarge('the dictionary');
  }
  locateValues(kernel, arena, chunk, pages, picks, slots);

  const { length } = picks;
  const marks = arena.allocate(length);
  const valid = kernel.markValid(slots, length, marks) > 0 ? arena.copy(marks, length) : undefined;
  const { width } = chunk;
  const starts = arena.allocate(width ? 0 : 4 * (length + 1));
  const size = width ? length * width : kernel.measure(slots, length, starts);
  if (size > room.valueRoom) {
    if (length > 1) throw new Outgrown();
    tooLarge('a value');
  }
  checkOffset(size);
  const target = arena.allocate(size);
  kernel.gather(slots, length, width, target);
  const shape = width ? { width } : { offsets: new Int32Array(arena.copy(starts, 4 * (length + 1)).buffer) };
  if (kernel.memory.buffer.byteLength <= KEPT_BYTES) kept = kernel;
  return { length, valid, bytes: arena.copy(target, size), ...shape };
}

/** Turns each slot from a row into the address of its value. */
function locateValues(
  kernel: Kernel,
  arena: Arena,
  chunk: PieceChunk,
  pages: Page[],
  picks: Uint32Array,
  slots: number,
) {
  const must = (isSound: number | boolean) => isSound || malformed(chunk);
  const width = chunk.physical === 'BOOLEAN' ? BITS : chunk.width;
  const isOptional = chunk.repetitions[0] === 'optional';
  const load = ({ body, size, isCompressed, repetitionBytes, definitionBytes }: Page): [number, number] => {
    const levels = repetitionBytes + definitionBytes;
    const isPacked = chunk.codec === 'ZSTD' && isCompressed && size > levels;
    const stored = isPacked ? body.subarray(levels) : body.subarray(0, size);
    const start = isPacked
      ? withUnzstd(stored, size - levels, (bytes) => arena.put(bytes))
      : arena.put(stored) + levels;
    return [start, start + (isPacked ? size : stored.length) - levels];
  };

  let [entries, entryCount] = [0, 0];
  let [row, done] = [0, 0];
  for (const page of pages) {
    if (page.type === PAGE.dictionary) {
      const [start, end] = load(page);
      entryCount = page.valueCount;
      entries = arena.allocate(4 * entryCount);
      kernel.renumber(entries, entryCount, 0, true);
      must(kernel.locate(start, end, width, entries, entryCount));
      continue;
    }
    const [own, count] = [slots + 4 * done, countBelow(picks, row + page.valueCount) - done];
    kernel.renumber(own, count, row, false);
    row += page.valueCount;
    done += count;
    if (count === 0) continue;
    let [start, end] = load(page);
    if (isOptional && page.type === PAGE.dataV2) {
      const levels = arena.put(page.body.subarray(page.repetitionBytes, page.repetitionBytes + page.definitionBytes));
      must(kernel.skipNulls(levels, levels + page.definitionBytes, own, count));
    } else if (isOptional) {
      const levelsEnd = start + 4 + viewOf(arena.at(start, 4)).getUint32(0, true);
      must(levelsEnd <= end && kernel.skipNulls(start + 4, levelsEnd, own, count));
      start = levelsEnd;
    }
    if (page.encoding === ENCODING.plain) must(kernel.locate(start, end, width, own, count));
    else must(kernel.lookUp(start, end, entries, entryCount, own, count));
  }
  must(done === picks.length);
}
