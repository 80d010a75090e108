import { concatRows, rowsWhere, spread } from '../../base/sorted.ts';
import type { Work } from '../../base/work.ts';
import { concat, sizeOf, type Vector } from '../../formats/vector.ts';
import type { Diff } from '../diff/diff.ts';
import { keyCandidates } from '../diff/keys.ts';
import { excuseFor, isIgnored } from '../diff/leniency.ts';
import type { Matches } from '../diff/select.ts';
import { indexesWhere, KIND } from '../diff/side.ts';
import { type PairBatch, pairsWhere, ValueReader } from '../diff/values.ts';
import { type Version, versionName, withVersions } from '../diff/versions.ts';
import { valuesOf } from '../profile/profile.ts';
import { columnOf } from '../read/packing.ts';
import type { FieldPath, Schema } from '../spec/types.ts';
import { type Value, valuesEqual } from '../spec/values.ts';
import { compileFilter, type Filter } from '../sql/filter.ts';
import { pathSql } from '../sql/names.ts';

/** A column or a field of a struct: whatever has one value a row. */
export interface Member extends FieldPath {
  /** The place of its top-level column among the compared fields. */
  place: number;
}

export interface ChangeBatch extends PairBatch {
  kinds: Uint8Array;
  /** For each slot, an index into the diff's sets of changed columns. */
  patterns: Uint32Array;
}

const HELD_BYTES = 192 * 2 ** 20;
const SAMPLE = { ofKind: 1500, ofColumn: 1000, cells: 400_000 };

export const vectorIn = (rows: Vector, member: Member): Vector => valuesOf(member, rows.children![member.place]!);
export const getterIn = (rows: Vector, member: Member): ((slot: number) => Value) =>
  columnOf(member.field.type, vectorIn(rows, member)).get;

/** The rows that a summary is of. It passes over them a few times, from memory unless they are many. */
export class ChangedRows {
  readonly diff: Diff;
  readonly zone: string;
  readonly work: Work;
  /** Without those that are ignored. */
  readonly members: Member[];
  readonly counts = new Float64Array(8);
  readonly #entries: Uint32Array;
  readonly #matches: Matches;
  readonly #schema: Schema;
  #held: ChangeBatch[] | undefined;

  constructor(diff: Diff, matches: Matches, zone: string, work: Work) {
    const { range, fields, leniency } = diff.plan;
    const schema = { ...range.to.schema, fields };
    const places = new Map(fields.map((field, place) => [field, place]));
    this.diff = diff;
    this.zone = zone;
    this.work = work;
    this.members = keyCandidates(schema)
      .filter(({ path }) => !path.some((field) => isIgnored(leniency, field)))
      .map((member) => ({ ...member, place: places.get(member.path[0]!)! }));
    this.#matches = matches;
    this.#schema = withVersions(schema, 'before after');
    this.#entries = indexesWhere(matches.length, (entry) => this.#has(entry));
    for (const entry of this.#entries) this.counts[this.#kind(entry)]!++;
  }

  /** A member's name in a predicate, of one version or bare. */
  sql(member: FieldPath, version?: Version): string {
    return (version ? `${versionName(version, this.diff.plan.fields)}.` : '') + pathSql(member);
  }

  compile(where: string): Filter {
    return compileFilter(where, this.#schema, { zone: this.zone })!;
  }

  async *batches(): AsyncGenerator<ChangeBatch> {
    if (this.#held) return yield* this.#held;
    const { diff, work } = this;
    const held = diff.held.map((batch) => this.#labelled(pairsWhere(batch, (slot) => this.#has(batch.entries[slot]!))));
    yield* held;
    const isUnread = (entry: number) => held.length === 0 || diff.changedColumns(entry).length === 0;
    const unread = rowsWhere(this.#entries, (i) => isUnread(this.#entries[i]!));
    let [room, done] = [HELD_BYTES, 0];
    for await (const read of new ValueReader(diff, work).batches(unread)) {
      const batch = this.#labelled(read);
      room -= sizeOf(batch.before) + sizeOf(batch.after);
      if (room > 0) held.push(batch);
      else held.length = 0;
      work.progress('rows', (done += batch.entries.length), unread.length);
      yield batch;
    }
    if (room > 0) this.#held = held;
  }

  /** Marks the slots whose update changes a member. Undefined where none does. */
  updatesOf(batch: ChangeBatch, member: Member): Uint8Array | undefined {
    const { kinds, patterns } = batch;
    const changes = this.diff.patterns.map((columns) => columns.includes(member.place));
    if (!changes.includes(true)) return undefined;
    const marks = kinds.map((kind, slot) => Number(kind === KIND.updated && changes[patterns[slot]!]));
    if (member.path.length > 1) {
      const [was, is] = [getterIn(batch.before, member), getterIn(batch.after, member)];
      const excuse = excuseFor(member.field, this.diff.plan.leniency);
      for (let slot = 0; slot < marks.length; slot++)
        if (marks[slot] && (valuesEqual(member.field.type, was(slot), is(slot)) || excuse?.(was(slot), is(slot))))
          marks[slot] = 0;
    }
    return marks.includes(1) ? marks : undefined;
  }

  /** Gathers, from the batches of one pass, some rows of each kind and some updates of each column, however rare. */
  sampler(): { add(batch: ChangeBatch): void; finish(): ChangeBatch } {
    const { diff } = this;
    const scale = Math.min(1, SAMPLE.cells / SAMPLE.ofKind / diff.plan.fields.length);
    const chosen = new Set<number>();
    const choose = (entries: Uint32Array, count: number) => {
      for (const i of spread(entries.length, Math.ceil(count * scale))) chosen.add(entries[i]!);
    };
    for (const kind of [KIND.inserted, KIND.updated, KIND.deleted])
      choose(
        rowsWhere(this.#entries, (i) => this.#kind(this.#entries[i]!) === kind),
        SAMPLE.ofKind,
      );
    const changed = [...new Set(diff.patterns.flat())];
    for (const place of changed.slice(0, 100)) {
      const changes = diff.patterns.map((columns) => columns.includes(place));
      const own = rowsWhere(diff.compared, (i) => changes[diff.comparedPatterns[i]!]! && this.#has(diff.compared[i]!));
      choose(own, SAMPLE.ofColumn / Math.ceil(changed.length / 20));
    }
    const parts: PairBatch[] = [];
    return {
      add: (batch) => void parts.push(pairsWhere(batch, (slot) => chosen.has(batch.entries[slot]!))),
      finish: () =>
        this.#labelled({
          entries: concatRows(parts.map(({ entries }) => entries)),
          before: concat(parts.map(({ before }) => before)),
          after: concat(parts.map(({ after }) => after)),
        }),
    };
  }

  #kind(entry: number): number {
    const { before, after } = this.diff;
    return entry < after.count ? after.kinds[entry]! : before.kinds[entry - after.count]!;
  }

  /** Pairs that were set aside are no change, but their small differences belong in an exact sum. */
  #has(entry: number): boolean {
    const kind = this.#matches[entry] ? this.#kind(entry) : KIND.moved;
    return kind <= KIND.deleted || (kind === KIND.aside && this.diff.plan.leniency.tolerance !== undefined);
  }

  #labelled(batch: PairBatch): ChangeBatch {
    const { entries } = batch;
    return {
      ...batch,
      kinds: Uint8Array.from(entries, (entry) => this.#kind(entry)),
      patterns: entries.map((entry) => this.diff.patternIndex(entry)),
    };
  }
}
