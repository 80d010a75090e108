import type { Damage } from '../../base/problem.ts';
import type { Vector } from '../vector.ts';
import type { ParquetNode, PhysicalType } from './schema.ts';

/** One job for a decoder: pages of some leaves, and the rows wanted of them. It is plain data, to cross threads. */
export interface Piece {
  chunks: PieceChunk[];
  /** The rows that begin in the pages, and one more if the first page carries on an earlier row. */
  rows: number;
  /** Ascending, and at least one. */
  picks: Uint32Array;
}

export interface PieceChunk {
  /** For errors. */
  column: string;
  /** Of each node from the top level down to the leaf. */
  repetitions: ParquetNode['repetition'][];
  physical: PhysicalType;
  width: number;
  codec: string;
  /** The dictionary, if there is one, and then data pages, each with its header. */
  pages: Uint8Array;
  /** Nulls included, where it is known. */
  valueCount: number | undefined;
}

/**
 * For each chunk, the vector of its top-level node: a repeated node is a list, and a group is a struct whose one
 * child leads on to the leaf. Or else what is wrong with the file, or that the rows are too many for one job.
 */
export type Decoded = { vectors: Vector[] } | { damage: Damage; detail: string } | { isOutgrown: true };
