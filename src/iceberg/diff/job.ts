/**
 * The row-level diff of two states. It runs in four steps, and each spares the next most of its work:
 *
 * 1. `files.ts` finds from manifests alone the files that differ. No other data file is read.
 * 2. `scan.ts` reads from those what identifies each row: its row id, or else its key and a fingerprint of its values.
 * 3. `match.ts` pairs old rows with new ones. Sequence numbers or fingerprints show most pairs to be equal.
 * 4. `compare.ts` reads the values of the pairs that are left, to learn which columns changed.
 *
 * If step 3 shows that the row ids or a proposed key cannot be trusted, the job goes back to step 2 with another way
 * to pair. A *print* in these modules is a 128-bit fingerprint, held as four words.
 */
import { fail, isAbort } from '../../base/problem.ts';
import { readAhead, type Work } from '../../base/work.ts';
import type { Snapshot } from '../spec/metadata.ts';
import type { Table } from '../table/table.ts';
import { compareRows } from './compare.ts';
import { Diff, type DiffPlan } from './diff.ts';
import { duplicatesOf } from './duplicates.ts';
import { type FileChange, ignoringSequence } from './files.ts';
import { matchRows } from './match.ts';
import { assignedBy, defaultPairing } from './pairing.ts';
import { costOf, type DiffOptions, planDiff } from './plan.ts';
import { MOST_REPEATED } from './propose-key.ts';
import type { Range } from './range.ts';
import { type ScannedFile, Scanner } from './scan.ts';
import { KIND, Side } from './side.ts';
import { proposedPairing } from './two-tables.ts';
import { newKey, ValueKernel } from './value-kernel.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'diff-too-large': { rows: number; memoryBytes: number; limitBytes: number };
  }
}

const FILES_AHEAD = 6;
const MEMORY_LIMIT = 3 * 2 ** 30;
/** Past this many unreadable files the rest are taken to be so too. */
const FAILURE_LIMIT = 20;

/** A diff under way. It keeps what it has read, so that a stopped one can be shown as far as it got, or go on. */
export class DiffJob {
  plan: DiffPlan;
  readonly #key = newKey();
  #scanned = new Map<FileChange, ScannedFile>();
  #matched: Diff | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(plan: DiffPlan) {
    this.plan = plan;
  }

  run(work: Work): Promise<Diff> {
    return this.#inTurn(async () => {
      const diff = await this.#pair(work);
      await compareRows(diff, work);
      return diff;
    });
  }

  /** Stops short of comparing, for `readChanges`, which does that as it reads. */
  paired(work: Work): Promise<Diff> {
    return this.#inTurn(() => this.#pair(work));
  }

  /** What is certain from the files read so far. It reads nothing more. */
  partial(work: Work): Promise<Diff> {
    return this.#inTurn(async () => {
      const matched = this.#matched;
      if (matched && !matched.after.kinds.includes(KIND.undecided)) return matched;
      if (matched) {
        const [before, after] = [matched.before, matched.after].map((s) => new Side(s.segments, s.kinds.slice()));
        const copy = new Diff(this.plan, before!, after!);
        const comparedPatterns = matched.comparedPatterns.slice();
        return Object.assign(copy, matched, { before, after, comparedPatterns, partial: true });
      }
      return this.#match(work, true);
    });
  }

  #inTurn(step: () => Promise<Diff>): Promise<Diff> {
    const result = this.#turn.then(step);
    this.#turn = result.catch(() => undefined);
    return result;
  }

  async #pair(work: Work): Promise<Diff> {
    while (!this.#matched) {
      await this.#scan(work);
      const diff = await this.#match(work);
      const renumberedBy = this.plan.pairing.by === 'row-id' ? renumberingCommit(diff) : undefined;
      if (renumberedBy) this.#distrustIds(renumberedBy);
      else if (isDisproved(diff)) this.plan = { ...this.plan, pairing: proposedPairing(this.plan.pairing.others!) };
      else this.#matched = diff;
      this.#scanned = new Map();
    }
    return this.#matched;
  }

  async #scan(work: Work): Promise<void> {
    const { rows, memoryBytes } = costOf(this.plan);
    if (memoryBytes > MEMORY_LIMIT) fail({ code: 'diff-too-large', rows, memoryBytes, limitBytes: MEMORY_LIMIT });
    const { changed } = this.plan.files;
    const scanner = new Scanner(this.plan, await ValueKernel.create(this.#key), work);
    const scanned = this.#scanned;
    const failures: unknown[] = [];
    const scanOne = async (change: FileChange) => {
      try {
        if (!scanned.has(change)) scanned.set(change, await scanner.scan(change));
      } catch (error) {
        // The other files are still read, so that the partial result holds all it can.
        if (isAbort(error) || failures.push(error) === FAILURE_LIMIT) throw error;
      }
      return scanned.size;
    };
    for await (const done of readAhead(changed, FILES_AHEAD, work, scanOne))
      work.progress('files', done, changed.length);
    if (failures.length > 0) throw failures[0];
  }

  async #match(work: Work, partial = false): Promise<Diff> {
    const { changed } = this.plan.files;
    const scanned = new Map(this.#scanned);
    const side = (name: keyof ScannedFile) => new Side(changed.flatMap((change) => scanned.get(change)?.[name] ?? []));
    const covers = (name: keyof ScannedFile) => changed.every((change) => scanned.has(change) || !change[name]);
    const diff = new Diff(this.plan, side('before'), side('after'));
    diff.partial = partial;
    diff.filesRead = scanned.size;
    await matchRows(diff, { before: covers('before'), after: covers('after') }, work);
    return diff;
  }

  #distrustIds(renumberedBy: Snapshot): void {
    const { range, fields, files } = this.plan;
    const pairing = defaultPairing({ ...range.to.schema, fields }, 'renumbered');
    this.plan = { ...this.plan, pairing, files: ignoringSequence(files), renumberedBy };
  }
}

/** Whether a proposed key repeats too often on both sides to be one. */
function isDisproved(diff: Diff): boolean {
  const repeats = diff.plan.pairing.others ? duplicatesOf(diff) : [];
  return (
    repeats.length === 2 &&
    repeats.every(({ side, rows, identities }) => rows - identities > MOST_REPEATED * diff[side].count)
  );
}

/** A `replace` commit adds no row. So if it gave out the id of a row that seems new, the row had another before. */
function renumberingCommit({ plan, before, after }: Diff): Snapshot | undefined {
  if (!before.kinds.includes(KIND.deleted) || !after.kinds.includes(KIND.inserted)) return undefined;
  for (const [side, kind, commits] of [
    [after, KIND.inserted, plan.route.applied],
    [before, KIND.deleted, plan.route.undone],
  ] as const) {
    const replaces = commits.filter(({ operation }) => operation === 'replace');
    for (let ordinal = 0; replaces.length > 0 && ordinal < side.count; ordinal++) {
      if (side.kinds[ordinal] !== kind) continue;
      const rowId = side.rowId(ordinal)!;
      const commit = replaces.find((snapshot) => assignedBy(snapshot, rowId));
      if (commit) return commit;
    }
  }
  return undefined;
}

export async function diffOf(table: Table, range: Range, options: DiffOptions, work: Work): Promise<Diff> {
  return new DiffJob(await planDiff(table, range, options, work)).run(work);
}
