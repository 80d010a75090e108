/**
 * Takes one thing that the sample suggests to a statement that holds of all the rows. A claim names its rows by a
 * predicate. It finds a segment in the sample, counts its rows and stretches the segment to them in one pass, and counts
 * what the segment selects in another.
 */

import type { Vector } from '../../formats/vector.ts';
import { pairTest } from '../diff/select.ts';
import { KIND } from '../diff/side.ts';
import type { Version } from '../diff/versions.ts';
import { columnOf } from '../read/packing.ts';
import { partitionFieldsOf } from '../spec/metadata.ts';
import type { Filter } from '../sql/filter.ts';
import { type ChangeBatch, type ChangedRows, getterIn, type Member } from './changed-rows.ts';
import {
  type Condition,
  conditionSql,
  covering,
  type Dimension,
  findSegment,
  LEAST_RECALL,
  stretch,
} from './segments.ts';
import type { Surroundings } from './surroundings.ts';

/** Where a claim's rows lie, and whether it holds for all the rows there. */
export interface Reach {
  /** A predicate; absent where it takes none to select the rows. */
  segment: string | undefined;
  /** What `of` counts in: the whole table, the files that changed, or the updated rows. */
  scope: 'table' | 'files' | 'updated';
  /** The claim's rows that lie in the segment. */
  within: number;
  of: number;
  /** Whether `of` leaves out rows in which the pattern could not show, as nulls cannot be scaled. */
  isOfEligible: boolean;
  /** Whether it leaves out rows that were deleted, and so could not be updated. */
  isOfKept: boolean;
}

/** One side's sample: the changed rows, in their slots, and after them some that did not change. */
export interface Setting {
  rows: ChangedRows;
  side: Version;
  sample: ChangeBatch;
  values: Vector;
  dimensions: Dimension[];
  /** Absent where a filter narrows the diff, or the changed files are too large to count. */
  surroundings: Surroundings | undefined;
  updated: Member[];
}

interface Subject {
  kind: 'inserted' | 'updated' | 'deleted';
  member?: Member;
  where?: string | undefined;
  eligible?: string | undefined;
}

/** With fewer rows, lying in one day or partition may be chance. */
const LEAST_ROWS = 8;

export function rowTest(filter: Filter, rows: ChangedRows, values: Vector): (slot: number) => boolean {
  return filter.rowTest(
    filter.fields.map((field) => columnOf(field.type, values.children![rows.diff.plan.fields.indexOf(field)]!)),
  );
}

export class Claim {
  readonly subject: Subject;
  rows = 0;
  reach: Reach | undefined;
  readonly #setting: Setting;
  readonly #filter: Filter | undefined;
  #conditions: Condition[] | undefined;
  #scope: Reach['scope'] = 'files';
  /** Conditions that all its rows meet, and that may rule out files that did not change. */
  #bounds: Condition[] = [];
  /** The segment, and the segment where the pattern could show. */
  #tests: Filter[] = [];
  #isOfEligible = false;
  readonly #counts = { within: 0, updated: [0, 0], deleted: [0, 0] };

  constructor(setting: Setting, subject: Subject) {
    this.#setting = setting;
    this.subject = subject;
    this.#filter = subject.where === undefined ? undefined : setting.rows.compile(subject.where);
    this.#search();
  }

  /** The slots of a batch that hold its rows. */
  slotsIn(batch: ChangeBatch): number[] {
    const { rows } = this.#setting;
    const { kind, member } = this.subject;
    const updates = member && rows.updatesOf(batch, member);
    if (member && !updates) return [];
    const test = this.#filter && pairTest(this.#filter, rows.diff.plan.fields, batch);
    const slots: number[] = [];
    for (let slot = 0; slot < batch.kinds.length; slot++)
      if ((updates ? updates[slot] : batch.kinds[slot] === KIND[kind]) && (!test || test(slot))) slots.push(slot);
    return slots;
  }

  #search(): void {
    const { rows, side, sample, values, dimensions, surroundings, updated } = this.#setting;
    const { kind, eligible } = this.subject;
    const meant = this.slotsIn(sample);
    if (meant.length === 0) return;
    const [isMeant, isEligible] = [
      new Set(meant),
      eligible ? rowTest(rows.compile(eligible), rows, values) : () => true,
    ];
    const isGone = (slot: number) => kind === 'updated' && sample.kinds[slot] === KIND.deleted;
    const others = Array.from({ length: values.length }, (_, slot) => slot).filter(
      (slot) => !isMeant.has(slot) && sample[side].valid?.[slot] !== 0 && !isGone(slot) && isEligible(slot),
    );
    const penalty = (member: Member) => (updated.includes(member) ? 4 : 0);
    const inFiles = surroundings && findSegment(dimensions, meant, others, penalty);
    const otherUpdates =
      kind === 'updated' && !inFiles?.isExact ? others.filter((slot) => sample.kinds[slot] === KIND.updated) : [];
    const inUpdates = otherUpdates.length > 0 ? findSegment(dimensions, meant, otherUpdates, penalty) : undefined;
    const isOfUpdates = inUpdates && (inUpdates.isExact || !inFiles);
    this.#conditions = (isOfUpdates ? inUpdates : inFiles)?.conditions;
    if (isOfUpdates) this.#scope = 'updated';
    else if (
      surroundings &&
      rows.diff.plan.files.unchanged > 0 &&
      (this.#conditions?.length || meant.length >= LEAST_ROWS)
    )
      this.#bounds = this.#boundsOf(meant);
  }

  /** Partition columns first, then days, then columns that hold one value. */
  #boundsOf(meant: number[]): Condition[] {
    const { rows, dimensions } = this.#setting;
    const sources = partitionFieldsOf(rows.diff.plan.table.metadata).map(({ sourceId }) => sourceId);
    const ranked = dimensions.flatMap((dimension) => {
      const {
        member: { field },
        dayIn,
      } = dimension;
      const condition = field.type.kind.startsWith('timestamp') && !dayIn ? undefined : covering(dimension, meant);
      if (!condition) return [];
      const isSingle = 'values' in condition ? condition.values.length === 1 : condition.low === condition.high;
      const rank = sources.includes(field.id)
        ? 0
        : dayIn || field.type.kind === 'date'
          ? 1
          : isSingle && this.#conditions
            ? 2
            : 3;
      return rank < 3 ? { condition, rank } : [];
    });
    return ranked
      .sort((a, b) => a.rank - b.rank)
      .slice(0, 5)
      .map(({ condition }) => condition);
  }

  /** The first pass. */
  count(batch: ChangeBatch): void {
    const slots = this.slotsIn(batch);
    this.rows += slots.length;
    for (const condition of slots.length > 0 ? [...(this.#conditions ?? []), ...this.#bounds] : []) {
      const get = getterIn(batch[this.#setting.side], condition.dimension.member);
      if ('low' in condition) for (const slot of slots) stretch(condition, get(slot));
    }
  }

  /** Between the passes: sees whether the manifests rule out the other files. Returns the predicates to count in the changed ones. */
  async settle(): Promise<Filter[]> {
    const { rows, surroundings } = this.#setting;
    const { eligible } = this.subject;
    if (this.#scope === 'files' && (this.#conditions || this.#bounds.length > 0)) await this.#narrow(surroundings!);
    if (!this.#conditions || (this.#conditions.length === 0 && this.#scope !== 'table')) return [];
    const segment = this.#sql(this.#conditions);
    this.#tests = [segment, ...(eligible ? [`${segment} AND ${eligible}`] : [])].map((where) => rows.compile(where));
    return this.#scope === 'updated' ? [] : this.#tests;
  }

  async #narrow(surroundings: Surroundings): Promise<void> {
    const { eligible } = this.subject;
    const { unchanged } = this.#setting.rows.diff.plan.files;
    const own = this.#conditions ?? [];
    const left = async (where: string) => (await surroundings.unchanged(where))?.length ?? unchanged;
    const adding = (bounds: Condition[]) => [
      ...own.filter(
        ({ dimension }) => !bounds.some((bound) => bound.dimension.member === dimension.member && 'low' in bound),
      ),
      ...bounds,
    ];
    const singles = this.#bounds.map((bound) => adding([bound]));
    const tries = [
      ...(this.#conditions ? [own] : []),
      ...singles,
      ...(singles.length > 1 ? [adding(this.#bounds.slice(0, 2))] : []),
    ];
    let best: { conditions: Condition[]; files: number } | undefined;
    for (const conditions of tries) {
      const files = await left(this.#sql(conditions));
      if (files < (best?.files ?? Infinity)) best = { conditions, files };
      if (files === 0) break;
    }
    if (best!.files === 0) {
      [this.#conditions, this.#scope] = [best!.conditions, 'table'];
    } else if (this.#conditions && eligible && (await left(`${this.#sql(own)} AND ${eligible}`)) === 0) {
      [this.#scope, this.#isOfEligible] = ['table', true];
    } else if (own.length === 0 && best!.files <= unchanged / 2) {
      this.#conditions = best!.conditions;
    }
  }

  get isChecked(): boolean {
    return this.#tests.length > 0;
  }

  /** The second pass. */
  check(batch: ChangeBatch): void {
    const { rows, side } = this.#setting;
    const tests = this.#tests.map((filter) => rowTest(filter, rows, batch[side]));
    this.#counts.within += this.slotsIn(batch).filter(tests[0]!).length;
    if (this.subject.kind !== 'updated') return;
    const counted = this.#scope === 'updated' ? 'updated' : 'deleted';
    for (const [i, test] of tests.entries())
      for (let slot = 0; slot < batch.kinds.length; slot++)
        if (batch.kinds[slot] === KIND[counted] && test(slot)) this.#counts[counted][i]!++;
  }

  /** `inFiles` are the counts of what `settle` returned. A segment that fails on all the rows is dropped. */
  conclude(inFiles: number[]): void {
    if (!this.isChecked) return;
    const { within, updated, deleted } = this.#counts;
    const counts = this.#tests.map((_, i) => (this.#scope === 'updated' ? updated[i]! : inFiles[i]! - deleted[i]!));
    const [all, eligible] = [counts[0]!, counts.at(-1)!];
    const hasSegment = this.#conditions!.length > 0;
    if (within < LEAST_RECALL * this.rows || (!hasSegment && within < eligible)) return;
    const segment = hasSegment ? this.#sql(this.#conditions!, true) : undefined;
    this.reach = {
      segment,
      scope: this.#scope,
      within,
      of: eligible,
      isOfEligible: this.#isOfEligible || eligible < all,
      isOfKept: deleted[0]! > 0,
    };
  }

  /** In a diff's filter a bare column means either version, so one that was updated is shown with its version. */
  #sql(conditions: Condition[], isShown = false): string {
    const { rows, side, updated } = this.#setting;
    const name = ({ member }: Dimension) => rows.sql(member, isShown && updated.includes(member) ? side : undefined);
    return (
      conditions.map((condition) => conditionSql(condition, name(condition.dimension), rows.zone)).join(' AND ') ||
      'TRUE'
    );
  }
}
