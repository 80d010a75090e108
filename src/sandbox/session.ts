/** What one statement runs with, and what it hands back to be committed. */
import { formatDateTime } from '../base/calendar.ts';
import { formatIdentifier } from '../base/identifier.ts';
import type { Work } from '../base/work.ts';
import { META_NAMES } from '../iceberg/inspect/meta/names.ts';
import type { Snapshot, TableMetadata } from '../iceberg/spec/metadata.ts';
import { type Field, LINEAGE_FIELDS, type Type } from '../iceberg/spec/types.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { resolveRef } from '../iceberg/table/refs.ts';
import type { Table } from '../iceberg/table/table.ts';
import { digest, type Output } from '../iceberg/write/output.ts';
import { flagOf } from '../iceberg/write/properties.ts';
import { type SnapshotPlan, SnapshotProducer } from '../iceberg/write/snapshot.ts';
import { unsupported } from '../iceberg/write/unsupported.ts';
import { headOf } from '../iceberg/write/updates.ts';
import { Evaluator } from './evaluator.ts';
import { type DataSource, readDataSource } from './files.ts';
import type { Conflict, FileNote, Reason } from './outcome.ts';
import { broken, isSameName, unknown } from './problems.ts';
import { readRows, tasksAt } from './rows.ts';
import type { Relation } from './translate/expressions.ts';
import { type Tables, Translator } from './translate/queries.ts';
import type { Typed } from './translate/typed.ts';
import { findTable, openEntry, type TableEntry, unknownTable, type Warehouse } from './warehouse.ts';

export const SETTINGS = {
  wapBranch: 'spark.wap.branch',
  wapId: 'spark.wap.id',
  overwriteMode: 'spark.sql.sources.partitionOverwriteMode',
} as const;

/** A table as a statement found it. */
export interface Target {
  entry: TableEntry;
  table: Table;
  branch: string;
  snapshot: Snapshot | undefined;
}

export interface Clash {
  conflict: Conflict;
  file: string | undefined;
}

/** A statement whose data and delete files are written, and whose commit is yet to be made. */
export interface Pending {
  target: Target;
  reason: Reason;
  /** The table after the commit. Absent where there is nothing to commit. */
  apply?: ((base: Table) => Promise<TableMetadata> | TableMetadata) | undefined;
  /** Asked when another writer has committed first. Without it, any such commit is a conflict. */
  validate?: (current: Table) => Promise<Clash | undefined>;
  /** To be deleted from storage once the commit is made. */
  erased?: FileNote[];
  /** What a procedure returns. A number is a count, and a bigint an id. */
  result?: { columns: string[]; rows: (number | bigint | string | null)[][] };
  where?: string | undefined;
}

export const NEVER_CONFLICTS = async () => undefined;

export interface Surroundings {
  warehouse: Warehouse;
  output: Output;
  randomSeed: string;
  /** The statement's words, in lower case. */
  words: Set<string>;
  file(name: string): Promise<DataSource>;
  work: Work;
}

const REF_PART = /^(branch|tag|snapshot_id)_(.+)$/i;

export class Session implements Tables {
  readonly warehouse: Warehouse;
  readonly output: Output;
  readonly work: Work;
  readonly nowMs: number;
  readonly evaluator: Evaluator;
  readonly translator: Translator;
  readonly snapshotCounts: Map<string, number>;
  readonly #given: Surroundings;

  constructor(given: Surroundings) {
    ({ warehouse: this.warehouse, output: this.output, work: this.work } = this.#given = given);
    this.nowMs = given.output.nowMs;
    this.snapshotCounts = new Map(given.warehouse.snapshotCounts);
    this.evaluator = new Evaluator(given.randomSeed, given.work);
    this.translator = new Translator(this);
  }

  /** For ALTER and CALL, which are about the table as a whole. */
  whole(path: string[]): Target {
    return this.on(findTable(this.warehouse, path) ?? unknownTable(this.warehouse, path), 'main');
  }

  on(entry: TableEntry, branch: string): Target {
    const { metadata } = entry;
    const snapshot = headOf(metadata, branch) ?? metadata.currentSnapshot;
    return { entry, table: openEntry(this.warehouse, entry), branch, snapshot };
  }

  /** A branch that must exist. */
  onBranch(entry: TableEntry, branch: string): Target {
    const { refs } = entry.metadata;
    if (refs.get(branch)?.type === 'tag') broken('not-a-branch', branch);
    return branch === 'main' || refs.has(branch) ? this.on(entry, branch) : unknown('branch', branch, refs.keys());
  }

  /** The table and branch whose rows a statement changes. */
  target(path: string[]): Target {
    const { entry, kind, ref } = this.#locate(path);
    if (ref === undefined) return this.on(entry, wapSetting(this.warehouse, entry, 'wapBranch') ?? 'main');
    return kind === 'branch' ? this.onBranch(entry, ref) : broken('not-a-branch', ref);
  }

  /** A snapshot's id depends on nothing but its table's name and its place, so one typed in a CALL outlives an edit. */
  producer({ entry, branch }: Target, plan: Omit<SnapshotPlan, 'branch'>, canStage = false): SnapshotProducer {
    const name = formatIdentifier(entry.name);
    let snapshotId: bigint;
    do {
      const count = (this.snapshotCounts.get(name) ?? 0) + 1;
      this.snapshotCounts.set(name, count);
      snapshotId = BigInt(`0x${digest(name, count).slice(0, 16)}`) >> 1n;
    } while (entry.metadata.snapshots.has(snapshotId));
    const wapId = canStage ? wapSetting(this.warehouse, entry, 'wapId') : undefined;
    const staging = wapId !== undefined && { isStaged: true, summary: { ...plan.summary, 'wap.id': wapId } };
    return new SnapshotProducer(this.output, snapshotId, { ...plan, branch, ...staging });
  }

  /** The lineage columns that the statement names. */
  hiddenFields({ currentSchema }: TableMetadata): Field[] {
    const isOwn = (name: string) => currentSchema.fields.some((field) => field.name === name);
    return LINEAGE_FIELDS.filter(({ name }) => this.#given.words.has(name) && !isOwn(name));
  }

  /** Puts rows in DuckDB. Any of `fields` past the `shown` first are left out of `*`. */
  async load({ name }: TableEntry, fields: Field[], shown: number, rows: Value[][]): Promise<Relation> {
    const { sql, columns } = await this.evaluator.load(fields, rows, name);
    return { sql, columns: columns.map((column, i) => ({ ...column, isHidden: i >= shown })) };
  }

  async table(path: string[], at: { type: Type; value: Value } | undefined): Promise<Relation> {
    const { entry, ref } = this.#locate(path);
    const table = openEntry(this.warehouse, entry);
    const travel =
      typeof at?.value === 'bigint' ? formatDateTime(at.value * 1000n, 6, ' ') : (at?.value as string | undefined);
    const { snapshot, schema } = resolveRef(entry.metadata, travel ?? ref ?? readBranch(this.warehouse, entry), 'UTC');
    const fields = [...schema.fields, ...this.hiddenFields(entry.metadata)];
    const { rows } = await readRows(table, await tasksAt(table, snapshot, undefined, this.work), fields, this.work);
    return this.load(entry, fields, schema.fields.length, rows);
  }

  async file(name: string): Promise<Relation> {
    const { fields, rows } = await readDataSource(await this.#given.file(name), this.work);
    return this.evaluator.load(fields, rows, []);
  }

  values(constants: Typed[]): Promise<Value[]> {
    return this.evaluator.values(constants);
  }

  #locate(path: string[]): { entry: TableEntry; kind?: string | undefined; ref?: string | undefined } {
    const [, kind, ref] = REF_PART.exec(path.at(-1)!) ?? [];
    const owner = path.length > 1 ? findTable(this.warehouse, path.slice(0, -1)) : undefined;
    if (owner && ref) return { entry: owner, kind: kind!.toLowerCase(), ref };
    const entry = findTable(this.warehouse, path);
    if (!entry && owner && [...META_NAMES, 'changes'].some((name) => isSameName(name, path.at(-1)!)))
      unsupported(formatIdentifier(path));
    return { entry: entry ?? unknownTable(this.warehouse, path) };
  }
}

/** As in Spark, these hold only for a table that has write-audit-publish switched on. */
function wapSetting(
  { settings }: Warehouse,
  { metadata }: TableEntry,
  name: 'wapBranch' | 'wapId',
): string | undefined {
  const value = settings.get(SETTINGS[name]);
  return value !== undefined && flagOf(metadata.properties, 'write.wap.enabled') ? value : undefined;
}

/** The branch that the table's bare name reads, where that is not main. */
export function readBranch(warehouse: Warehouse, entry: TableEntry): string | undefined {
  const branch = wapSetting(warehouse, entry, 'wapBranch');
  return branch !== undefined && entry.metadata.refs.has(branch) ? branch : undefined;
}
