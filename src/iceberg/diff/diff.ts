import { countBelow } from '../../base/sorted.ts';
import type { Snapshot } from '../spec/metadata.ts';
import type { Field } from '../spec/types.ts';
import type { Table } from '../table/table.ts';
import type { FileChanges } from './files.ts';
import type { Leniency } from './leniency.ts';
import type { Pairing } from './pairing.ts';
import type { Range, Route } from './range.ts';
import { KIND, KINDS, type Kind, type Side } from './side.ts';
import type { Source } from './source.ts';
import type { StructureChange } from './structure.ts';
import type { PairBatch } from './values.ts';
import type { Version } from './versions.ts';

/** What manifests alone say of a diff. */
export interface DiffPlan {
  /** The table of `to`. */
  table: Table;
  sources: Record<Version, Source>;
  /** Present only between two tables: how their schemas differ. */
  differences?: StructureChange[];
  leniency: Leniency;
  range: Range;
  route: Route;
  /** The columns that are compared. */
  fields: Field[];
  files: FileChanges;
  pairing: Pairing;
  /** Whether both sides have row ids, even if they do not pair the rows. */
  lineage: boolean;
  /** Two rows with one id and one sequence number, at most this, are taken to be equal without being read. */
  trustedSequence: number;
  /** The `replace` commit that gave rows new ids, and so changed the pairing. */
  renumberedBy?: Snapshot;
}

export const NO_ROW = -1;

/**
 * The paired rows of a diff, in about ten bytes a row. An *entry* is one line of the result: an ordinal of
 * `after`, or for a row that only `before` has, `after.count` plus its ordinal there.
 */
export class Diff {
  readonly plan: DiffPlan;
  readonly before: Side;
  readonly after: Side;
  /** For each row of `after`, its row in `before`, or NO_ROW. */
  partners: Int32Array;
  /** Entries, ascending, whose values are to be compared, and for each an index into `patterns`. */
  compared: Uint32Array = new Uint32Array();
  comparedPatterns: Uint32Array = new Uint32Array();
  /** Sets of changed columns, as indexes into the plan's fields. */
  patterns: number[][] = [[]];
  readonly #patternIndexes = new Map([['', 0]]);
  /** Rows of each side whose id or key another row of the files read has too. */
  duplicates: [number[], number[]] = [[], []];
  /** Whether it was stopped, so that some rows are undecided or were never seen. */
  partial = false;
  filesRead = 0;
  /** The values of the pairs that were compared, while they are few, so that a summary need not read them again. */
  held: PairBatch[] = [];

  constructor(plan: DiffPlan, before: Side, after: Side) {
    this.plan = plan;
    this.before = before;
    this.after = after;
    this.partners = new Int32Array(after.count).fill(NO_ROW);
  }

  beforeOf(entry: number): number {
    return entry < this.after.count ? this.partners[entry]! : entry - this.after.count;
  }

  afterOf(entry: number): number {
    return entry < this.after.count ? entry : NO_ROW;
  }

  /** The side that shows an entry, which is `after` where it has the row, and the row's ordinal there. */
  latest(entry: number): [Side, number] {
    return entry < this.after.count ? [this.after, entry] : [this.before, entry - this.after.count];
  }

  kindOf(entry: number): Kind {
    const [side, ordinal] = this.latest(entry);
    return KINDS[side.kinds[ordinal]! - 1]!;
  }

  rowId(entry: number): bigint | undefined {
    const [side, ordinal] = this.latest(entry);
    return this.plan.lineage ? side.rowId(ordinal) : undefined;
  }

  /** The entry that holds a row of `before`. */
  entryOfBefore(ordinal: number): number {
    const paired = this.partners.indexOf(ordinal);
    return paired < 0 ? this.after.count + ordinal : paired;
  }

  changedColumns(entry: number): number[] {
    return this.patterns[this.patternIndex(entry)]!;
  }

  patternIndex(entry: number): number {
    const index = countBelow(this.compared, entry);
    return this.compared[index] === entry ? this.comparedPatterns[index]! : 0;
  }

  /** The index in `patterns` of a set of changed columns, which is added if it is new. */
  patternOf(columns: number[]): number {
    const key = columns.join();
    if (!this.#patternIndexes.has(key)) this.#patternIndexes.set(key, this.patterns.push(columns) - 1);
    return this.#patternIndexes.get(key)!;
  }

  /** The kind of a pair whose values are equal. */
  equalKind(old: number, current: number): number {
    return this.plan.lineage && this.before.sequence(old) !== this.after.sequence(current) ? KIND.touched : KIND.moved;
  }

  /** Marks both rows of a pair. */
  mark(after: number, kind: number): void {
    this.after.kinds[after] = kind;
    this.before.kinds[this.partners[after]!] = kind;
  }
}
