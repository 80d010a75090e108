/** Chooses the pages that hold some rows of a row group, and fetches them as pieces of a bounded size. */
import { type ByteRange, concatBytes } from '../../base/bytes.ts';
import { concatRows, countBelow } from '../../base/sorted.ts';
import type { TailedFile } from '../tail.ts';
import type { ColumnChunk, RowGroup } from './footer.ts';
import type { PagePlace, PageTable } from './page-table.ts';
import { PAGE, readPageHeader } from './pages.ts';
import type { Piece, PieceChunk } from './piece.ts';
import { lineOf, type ParquetNode, repeatsIn } from './schema.ts';

/** Ranges this close are fetched together: a request costs more than the bytes between them. */
const GAP_BYTES = 1 << 14;
/** Past this, parallel requests are quicker than a longer one. */
const REQUEST_BYTES = 16 << 20;
const LARGE_PART_BYTES = 32 << 20;

/** What a row takes in a chunk once it is decoded, but for what a dictionary adds. */
export const rowBytesOf = ({ width }: ParquetNode, chunk: ColumnChunk, rows: number): number =>
  Math.max(chunk.uncompressedBytes, chunk.length, chunk.valueCount * Math.max(width, 4)) / rows;

/** The whole chunks of some leaves. */
export async function* wholePieces(
  file: TailedFile,
  group: RowGroup,
  leaves: ParquetNode[],
  picks: Uint32Array,
  pieceBytes: number,
): AsyncGenerator<Piece> {
  const stored = leaves.map((leaf) => group.chunks[leaf.column]!);
  const fetched = await readRanges(file, stored);
  const chunks = leaves.map((leaf, i) => {
    const valueCount = repeatsIn(leaf) > 0 ? stored[i]!.valueCount : group.rowCount;
    // A copy, since sending a view to a thread would send all that was fetched with it.
    return chunkOf(leaf, stored[i]!, new Uint8Array(fetched[i]!), valueCount);
  });
  yield* bounded({ chunks, rows: group.rowCount, picks }, group, leaves, pieceBytes);
}

/** Only those pages of one leaf that hold any of `rows`. */
export async function* pagedPieces(
  file: TailedFile,
  group: RowGroup,
  leaf: ParquetNode,
  table: PageTable,
  rows: Uint32Array,
  pieceBytes: number,
): AsyncGenerator<Piece> {
  const chunk = group.chunks[leaf.column]!;
  const growth = (rowBytesOf(leaf, chunk, 1) || 1) / chunk.length;
  let dictionary: Uint8Array | undefined;
  for (let done = 0; done < rows.length; ) {
    const run = new PageRun(table);
    // The dictionary is decoded again for each piece, so it must not be the most of one.
    while (
      done < rows.length &&
      (run.bytes === 0 || run.bytes < Math.max(pieceBytes / growth, table.dictionary.length))
    ) {
      const index = await table.find(rows[done]!, rows.at(-1)!, pieceBytes / growth);
      if (!run.reach(index)) break;
      done += await run.pick(index, rows.subarray(done));
    }
    const fetched = await readRanges(file, dictionary ? run.pages : [table.dictionary, ...run.pages]);
    dictionary ??= fetched.shift()!;
    const pages = concatBytes([dictionary, ...fetched]);
    const chunks = [chunkOf(leaf, chunk, pages, repeatsIn(leaf) > 0 ? undefined : run.rows)];
    yield* bounded({ chunks, rows: run.rows, picks: concatRows(run.picks) }, group, [leaf], pieceBytes);
  }
}

/** Pages that, laid end to end, read as a column chunk of their own. */
class PageRun {
  readonly pages: PagePlace[] = [];
  readonly picks: Uint32Array[] = [];
  bytes = 0;
  rows = 0;
  readonly #table: PageTable;
  #last = -1;

  constructor(table: PageTable) {
    this.#table = table;
  }

  /** Makes the page at `index` the last. False if the end of a row that it begins with would join a row of another. */
  reach(index: number): boolean {
    const page = this.#table.pages[index]!;
    if (index === this.#last) return true;
    if (page.continues && this.#last >= 0 && index !== this.#last + 1) return false;
    this.rows += page.rows + Number(page.continues && this.#last < 0);
    this.bytes += page.length;
    this.pages.push(page);
    this.#last = index;
    return true;
  }

  /** Takes those of `rows` that begin in the last page, and the pages that they run on to. Returns how many. */
  async pick(index: number, rows: Uint32Array): Promise<number> {
    const page = this.#table.pages[index]!;
    const end = page.firstRow + page.rows;
    const picks = rows.slice(0, countBelow(rows, end));
    let isOpen = picks.at(-1) === end - 1;
    for (let i = 0; i < picks.length; i++) picks[i]! += this.rows - end;
    this.picks.push(picks);
    while (isOpen && (await this.#table.continues(this.#last + 1))) {
      this.reach(this.#last + 1);
      isOpen = this.pages.at(-1)!.rows === 0;
    }
    return picks.length;
  }
}

function chunkOf(leaf: ParquetNode, { codec }: ColumnChunk, pages: Uint8Array, valueCount?: number): PieceChunk {
  const repetitions = lineOf(leaf).map(({ repetition }) => repetition);
  return {
    column: leaf.path.join('.'),
    repetitions,
    physical: leaf.physical!,
    width: leaf.width,
    codec,
    pages,
    valueCount,
  };
}

/** Asks for a piece's rows a part at a time where a few small pages would decode to much, as a dictionary's can. */
function* bounded(piece: Piece, group: RowGroup, leaves: ParquetNode[], pieceBytes: number): Generator<Piece> {
  let [rowBytes, pageBytes] = [0, 0];
  for (const [i, leaf] of leaves.entries()) {
    const chunk = group.chunks[leaf.column]!;
    const { pages } = piece.chunks[i]!;
    const first = leaf.width === 0 && pages.length > 0 ? readPageHeader(pages, 0).header : undefined;
    const entryBytes = first?.type === PAGE.dictionary ? first.size / Math.max(1, first.valueCount) : 0;
    rowBytes += Math.max(rowBytesOf(leaf, chunk, 1), entryBytes * chunk.valueCount) / group.rowCount;
    pageBytes += (pages.length * chunk.uncompressedBytes) / Math.max(1, chunk.length);
  }
  // Each part decompresses its pages again, so it is no smaller than they are, unless it would outgrow its allowance.
  const partBytes = Math.min(2 * pageBytes, Math.max(LARGE_PART_BYTES, pageBytes / 4));
  const span = Math.ceil(Math.max(4 * pieceBytes, partBytes) / rowBytes);
  for (let { picks } = piece; picks.length > 0; ) {
    const count = Math.max(1, countBelow(picks, picks[0]! + span));
    yield { ...piece, picks: picks.slice(0, count) };
    picks = picks.subarray(count);
  }
}

async function readRanges(file: TailedFile, ranges: ByteRange[]): Promise<Uint8Array[]> {
  const parts: Uint8Array[] = [];
  await Promise.all(
    coalesce(ranges.map(({ offset, length }, index) => ({ offset, length, index }))).map(
      async ({ members, ...span }) => {
        const bytes = await file.read(span);
        for (const { offset, length, index } of members)
          parts[index] = bytes.subarray(offset - span.offset, offset - span.offset + length);
      },
    ),
  );
  return parts;
}

export function coalesce<T extends ByteRange>(ranges: T[]): (ByteRange & { members: T[] })[] {
  const requests: (ByteRange & { members: T[] })[] = [];
  for (const range of ranges.toSorted((a, b) => a.offset - b.offset)) {
    const last = requests.at(-1);
    if (last && range.offset <= last.offset + last.length + GAP_BYTES && last.length < REQUEST_BYTES) {
      last.length = Math.max(last.length, range.offset + range.length - last.offset);
      last.members.push(range);
    } else {
      requests.push({ offset: range.offset, length: range.length, members: [range] });
    }
  }
  return requests;
}
