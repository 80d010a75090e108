/**
 * Reads any rows of any columns in memory that does not grow with the row group. Each large column chunk is a lane:
 * its page table says which pages hold the rows, those are fetched as pieces, and each piece is decoded, on another
 * thread if one is free. Pages end at different rows in each column, so the lanes are then lined up into batches.
 */
import { type ByteSource, decodeUtf8, viewOf } from '../../base/bytes.ts';
import { blame, DamageError, damaged, wrongStart } from '../../base/damage.ts';
import { fail, isExhaustion } from '../../base/problem.ts';
import { eager } from '../../base/streams.ts';
import { openTail, type TailedFile } from '../tail.ts';
import type { Vector } from '../vector.ts';
import { BATCH_BYTES, zipVectors } from '../zip-vectors.ts';
import { decode } from './decode.ts';
import { CODECS, type ColumnChunk, type ParquetFooter, parseFooter, type RowGroup } from './footer.ts';
import { PageTable, SMALL_CHUNK_BYTES } from './page-table.ts';
import type { Piece } from './piece.ts';
import { pagedPieces, rowBytesOf, wholePieces } from './pieces.ts';
import { lineOf, type ParquetNode } from './schema.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'codec-unsupported': { file: string; codec: string };
  }
}

const MOST_SHARING = 256;

export interface ParquetBatch {
  length: number;
  /** For each leaf that was asked for, and each group above one. A repeated node's is a list. */
  vectors: Map<ParquetNode, Vector>;
}

export class ParquetFile {
  readonly footer: ParquetFooter;
  readonly size: number;
  readonly #file: TailedFile;
  readonly #tables = new Map<ColumnChunk, PageTable>();

  private constructor(file: TailedFile, footer: ParquetFooter) {
    this.#file = file;
    this.footer = footer;
    this.size = file.size;
  }

  static async open(source: ByteSource): Promise<ParquetFile> {
    try {
      const file = await openTail(source);
      const { tail, size } = file;
      const magic = decodeUtf8(tail.subarray(-4));
      if (magic === 'PARE') fail({ code: 'encrypted', file: file.name });
      if (magic !== 'PAR1' || size < 12) {
        const head = await file.read({ offset: 0, length: Math.min(size, 256) });
        if ('PAR1'.startsWith(decodeUtf8(head.subarray(0, 4)))) damaged('truncated', 'it has no footer');
        wrongStart(head, 'PAR1 at both ends');
      }
      const length = viewOf(tail).getUint32(tail.length - 8, true);
      const footer = parseFooter(await file.read({ offset: size - 8 - length, length }));
      if (footer.encrypted) fail({ code: 'encrypted', file: file.name });
      return new ParquetFile(file, footer);
    } catch (error) {
      throw blame(error, source.name, 'parquet');
    }
  }

  /** Fetches and decodes some leaves for `rows` of a row group, which ascend, and yields them a batch at a time. */
  async *read(
    group: RowGroup,
    leaves: ParquetNode[],
    rows: Uint32Array,
    batchBytes = BATCH_BYTES,
  ): AsyncGenerator<ParquetBatch> {
    if (rows.length === 0) return;
    const { name } = this.#file;
    const codecs = leaves.map((leaf) => group.chunks[leaf.column]!.codec);
    const refused = codecs.find((codec) => codec === 'LZO' || !CODECS.includes(codec));
    if (refused) fail({ code: 'codec-unsupported', file: name, codec: refused });

    const lanes = lanesOf(group, leaves, batchBytes / 4);
    const pieceBytes = batchBytes / Math.max(4, lanes.length);
    const streams = lanes.map(({ members, isWhole }) =>
      decoded(
        isWhole
          ? wholePieces(this.#file, group, members, rows, pieceBytes)
          : pagedPieces(this.#file, group, members[0]!, this.#tableOf(group, members[0]!), rows, pieceBytes),
      ),
    );
    try {
      for await (const { length, children } of zipVectors(streams, rows.length, { batchBytes })) {
        const vectors = new Map<ParquetNode, Vector>();
        for (const [lane, { members }] of lanes.entries())
          for (const [i, leaf] of members.entries()) addLine(vectors, leaf, children![lane]!.children![i]!);
        yield { length, vectors };
      }
    } catch (error) {
      throw error instanceof DamageError || isExhaustion(error) ? blame(error, name, 'parquet') : error;
    }
  }

  #tableOf(group: RowGroup, leaf: ParquetNode): PageTable {
    const chunk = group.chunks[leaf.column]!;
    if (!this.#tables.has(chunk)) this.#tables.set(chunk, new PageTable(this.#file, leaf, chunk, group.rowCount));
    return this.#tables.get(chunk)!;
  }
}

interface Lane {
  members: ParquetNode[];
  isWhole: boolean;
}

/** A large chunk has a lane to itself. Small ones share, or a wide table would cost a job for every column. */
function lanesOf(group: RowGroup, leaves: ParquetNode[], sharedBytes: number): Lane[] {
  const lanes: Lane[] = [];
  let shared: (Lane & { bytes: number }) | undefined;
  for (const leaf of leaves.toSorted((a, b) => a.column - b.column)) {
    const chunk = group.chunks[leaf.column]!;
    const bytes = rowBytesOf(leaf, chunk, 1);
    if (chunk.length > SMALL_CHUNK_BYTES || bytes > sharedBytes) {
      lanes.push({ members: [leaf], isWhole: false });
      continue;
    }
    if (!shared || shared.bytes + bytes > sharedBytes || shared.members.length === MOST_SHARING) {
      shared = { members: [], isWhole: true, bytes: 0 };
      lanes.push(shared);
    }
    shared.members.push(leaf);
    shared.bytes += bytes;
  }
  return lanes;
}

async function* decoded(pieces: AsyncIterable<Piece>): AsyncGenerator<Vector> {
  for await (const piece of eager(pieces)) yield* decode(piece);
}

/** Files each vector on the way from the top level to a leaf under its node. */
function addLine(vectors: Map<ParquetNode, Vector>, leaf: ParquetNode, top: Vector): void {
  let vector = top;
  for (const node of lineOf(leaf)) {
    if (vectors.get(node)?.offsets?.some((offset, i) => offset !== vector.offsets![i]))
      damaged('corrupt', `the columns of ${node.path.join('.')} differ in the lengths of its lists`);
    vectors.set(node, vector);
    if (node !== leaf) vector = itemsOf(node, vector).children![0]!;
  }
}

/** A node's own slots: those of its lists' items, if it is repeated. */
export const itemsOf = ({ repetition }: ParquetNode, vector: Vector): Vector =>
  repetition === 'repeated' ? vector.children![0]! : vector;
