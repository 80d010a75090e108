/**
 * One query, from its text to DuckDB's result.
 *
 * Each table that it names becomes a view (binding.ts). The views first stand over empty tables, so that DuckDB can
 * say what the query needs (needs.ts). Our scan reads just that (loads.ts), and the views are laid over what was read.
 * DuckDB always gets the whole query with all its filters, so pruning can only spare work.
 */
import { formatIdentifier } from '../../base/identifier.ts';
import { fail } from '../../base/problem.ts';
import type { TableAddress } from '../../catalog/opened.ts';
import type { Field } from '../../iceberg/spec/types.ts';
import { isLarge, type ReadCost } from '../budget.ts';
import type { Context } from '../session.ts';
import type { Bound, Scan } from './binding.ts';
import { clockFor, hasInstants, onClock, type Shift, setPresent, type ZonedLiteral, zonedLiterals } from './clock.ts';
import { type Database, textsOf } from './database.ts';
import { complaintIn, failureOf } from './failure.ts';
import { columnKey, type Load, type Loads } from './loads.ts';
import { emptyTable, inliningEdits, limitOf, type Need, needsOf, type PlanNode } from './needs.ts';
import type { Reading, Relation } from './relations.ts';
import { type Edit, edited, quoted } from './statement.ts';
import { duckType, MARKED, resultType } from './types.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sql-large': ReadCost;
    'sql-memory': { limit: number; table: string | undefined; columns: number };
  }
}

/** What a query reads of one table. */
export interface ScanSummary {
  name: string;
  kind: Relation['kind'];
  address: TableAddress;
  at: string | undefined;
  where: string;
  columns: string[];
  totalColumns: number;
  files: number | undefined;
  totalFiles: number | undefined;
  bytes: number | undefined;
  /** `planned` has not run, and its bytes are the manifests'. `kept` came from an earlier read. */
  outcome: 'planned' | 'read' | 'kept' | 'stopped';
  /** Columns whose join to a filtered table is all that could have skipped a file. */
  joinedOn: string[];
}

const probeOf = (i: number) => `is ${i} a time?`;
/** As a subquery it cannot change a table, so what is loaded stays true. */
const AS_SUBQUERY = 'FROM (\n';

export class Query {
  readonly bound: Bound;
  /** The zone on whose clock it runs. */
  readonly clock: string;
  readonly shifts: Shift[] = [];
  readonly #database: Database;
  readonly #context: Context;
  readonly #literals: ZonedLiteral[];
  /** Those of them that are known to be times, and those that may yet prove so. */
  readonly #times = new Set<ZonedLiteral>();
  readonly #undecided = new Set<ZonedLiteral>();
  needs: Need[] = [];
  #plan: PlanNode | undefined;

  constructor(bound: Bound, zone: string, database: Database, context: Context) {
    this.bound = bound;
    this.clock = clockFor(bound.lexemes, zone);
    this.#database = database;
    this.#context = context;
    this.#literals = zonedLiterals(bound.lexemes).filter(
      ({ from }) => !bound.edits.some((edit) => edit.from < from && from < edit.to),
    );
    for (const literal of this.#literals) (literal.isTyped ? this.#times : this.#undecided).add(literal);
  }

  async plan(isVerbatim = false): Promise<void> {
    const { scans, views, lexemes } = this.bound;
    const schemas = [...scans, ...views].map(({ id }) => `DROP SCHEMA IF EXISTS _${id} CASCADE; CREATE SCHEMA _${id};`);
    const tables = scans.map(
      (scan) =>
        `CREATE OR REPLACE TABLE ${emptyTable(scan)} (${scan.columns.map(({ type }, i) => `c${i} ${duckType(type)}`).join()});`,
    );
    await this.#database.run(setPresent(this.clock) + schemas.join('') + tables.join(''));
    await this.#layEmpty();
    // Planned once before inlining and probing, so that an error points into the text that the user typed.
    await this.#ask('EXPLAIN (FORMAT json) ');
    const explain = async (more: Edit[]) =>
      (await this.#ask('EXPLAIN (FORMAT json) ', [...more, ...inliningEdits(lexemes)]))[0]![1]!;
    if (this.#undecided.size > 0) {
      const probes = [...this.#undecided];
      const text = await explain(probes.map((literal, i) => ({ ...literal, text: `'${probeOf(i)}'` }))).catch(() => '');
      for (const [i, literal] of probes.entries()) {
        if (text.includes(`'${probeOf(i)}' AS TIMESTAMP`)) this.#times.add(literal);
        if (text.includes(`'${probeOf(i)}'`)) this.#undecided.delete(literal);
      }
    }
    // A PIVOT's columns come from the rows, so it has no plan until they are there.
    const isPivot = lexemes.some(({ word }) => word === 'pivot' || word === 'pivot_wider');
    this.#plan = isPivot ? undefined : (JSON.parse(await explain([])) as PlanNode[])[0];
    this.needs = needsOf(this.#plan, this.bound, this.clock, isVerbatim);
  }

  async explain(): Promise<ScanSummary[]> {
    const summaries: ScanSummary[] = [];
    for (const need of this.needs) summaries.push(summaryOf(need, await this.#reading(need)));
    return summaries;
  }

  /** Leaves the rows in the table `_result`. `anySize` is undefined where nobody can be asked, and is only told. */
  async run(loads: Loads, anySize: boolean | undefined): Promise<ScanSummary[]> {
    const summaries = await this.#load(loads, anySize);
    if (await this.#findTimes()) {
      await this.plan();
      await this.#load(loads, true);
    }
    await this.#ask('CREATE OR REPLACE TEMP TABLE _result AS ');
    return summaries;
  }

  /** The result's columns, by DuckDB's own names for their types. It leaves the views over no rows. */
  async fields(ofResult: boolean): Promise<{ field: Field; held: string }[]> {
    const columns = ofResult ? await textsOf(this.#database, 'DESCRIBE temp._result') : await this.#ask('DESCRIBE ');
    const used = this.needs.flatMap(({ scan, columns: own }) => own.map((i) => scan.columns[i]!.type));
    const isMarked =
      used.some((type) => duckType(type, MARKED) !== duckType(type)) || this.needs.length < this.bound.scans.length;
    const marked = isMarked
      ? await this.#lay(
          ({ columns: own }) =>
            `SELECT ${own.map(({ name, type }) => `NULL::${duckType(type, MARKED)} AS ${quoted(name)}`).join()}`,
          MARKED,
        )
          .then(() => this.#ask('DESCRIBE '))
          .catch(() => [])
      : [];
    const hasZoneless = used.some((type) => duckType(type, MARKED).includes('TIMESTAMP_S'));
    const namesInstant =
      this.#times.size > 0 || this.bound.lexemes.some(({ word }) => /^(now|current_timestamp)$/.test(word));
    const areInstants = !hasZoneless && (namesInstant || used.some(hasInstants));
    return columns.map(([name, held], id) => {
      const type = resultType(held!, marked.length === columns.length ? marked[id]![1]! : undefined, areInstants);
      return { field: { id, name: name!, required: false, type }, held: held! };
    });
  }

  #reading({ scan: { relation }, columns, conditions }: Need): Promise<Reading> {
    return relation.plan(
      columns.map((i) => relation.fields[i]!),
      conditions.join(' AND '),
      this.clock,
      this.#context,
    );
  }

  async #load(loads: Loads, anySize: boolean | undefined): Promise<ScanSummary[]> {
    const { needs, clock } = this;
    const { work } = this.#context;
    const limit = this.#undecided.size === 0 ? limitOf(this.#plan, this.bound) : undefined;
    const readings: Reading[] = [];
    for (const need of needs) readings.push(await this.#reading(need));
    const kept = needs.map((need) => loads.find(need, clock));
    const costs = readings.flatMap(({ cost }, i) => (kept[i] ? [] : (cost ?? [])));
    const cost = costs.reduce((a, b) => ({ files: a.files + b.files, bytes: a.bytes + b.bytes }), {
      files: 0,
      bytes: 0,
    });
    if (isLarge(cost) && !anySize && (!limit || limit.isFiltered)) {
      if (anySize === false) fail({ code: 'sql-large', ...cost });
      work.notice({ code: 'sql-large', ...cost });
    }
    await this.#database.run('DROP TABLE IF EXISTS temp._result');
    await loads.trim(kept);

    const loaded = new Map<Scan, Load>();
    const summaries: ScanSummary[] = [];
    for (const [i, need] of needs.entries()) {
      const summary = summaryOf(need, readings[i]!);
      const found = loads.find(need, clock);
      const load = found ?? (await loads.create(need, clock));
      loaded.set(need.scan, load);
      let checkAt = limit ? limit.count + limit.offset : 0;
      const isEnough = async () => {
        if (load.rows < checkAt) return false;
        checkAt = 2 * load.rows;
        await this.#layLoaded(loads, loaded);
        return Number((await this.#ask('SELECT count(*)::VARCHAR '))[0]![0]) >= limit!.count;
      };
      const stop = limit && (limit.isFiltered ? { isEnough } : { limit: checkAt });
      const read = found
        ? undefined
        : await loads.fill(load, need, readings[i]!, { paths: this.bound.paths, ...stop }, work);
      const outcome = !read ? 'kept' : load.isWhole ? 'read' : 'stopped';
      const isTable = summary.kind === 'rows';
      const files = isTable && outcome === 'stopped' ? Math.min(read!.files.size, summary.files!) : summary.files;
      summaries.push({ ...summary, outcome, files, bytes: read ? (isTable ? read.bytes : undefined) : 0 });
    }
    await this.#layLoaded(loads, loaded);
    return summaries;
  }

  /** Each string that the plan did not show is replaced in turn by words, which fail to convert if it is a time. */
  async #findTimes(): Promise<boolean> {
    const { size } = this.#times;
    // Repeated, since a literal's test may be reached only once an earlier literal has been settled.
    for (let known = -1; known < this.#times.size; ) {
      known = this.#times.size;
      for (const literal of this.#undecided) {
        const text = this.#text([{ ...literal, text: `'${probeOf(0)}'` }]);
        const complaint = await this.#database
          .run(`CREATE OR REPLACE TEMP TABLE _result AS ${AS_SUBQUERY}${text}\n)`)
          .then(
            () => '',
            (error: unknown) => complaintIn(error)?.message ?? Promise.reject(error),
          );
        if (!complaint.includes(probeOf(0)) || !/timestamp|INT64/i.test(complaint)) continue;
        this.#times.add(literal);
        this.#undecided.delete(literal);
      }
    }
    this.#undecided.clear();
    return this.#times.size > size;
  }

  #edits(more: Edit[]): Edit[] {
    return [...this.bound.edits, ...[...this.#times].map((literal) => onClock(literal, this.clock)), ...more];
  }

  #text(more: Edit[]): string {
    return edited(this.bound.sql, this.#edits(more));
  }

  async #ask(head: string, more: Edit[] = []): Promise<(string | null)[][]> {
    try {
      const sql = `${head}${AS_SUBQUERY}${this.#text(more)}\n)`;
      return head.startsWith('CREATE')
        ? await this.#database.run(sql).then(() => [])
        : await textsOf(this.#database, sql);
    } catch (error) {
      const complaint = complaintIn(error);
      if (!complaint || /^(Out of Memory|FATAL|INTERNAL)/i.test(complaint.exception_type ?? '')) throw error;
      const problem = failureOf(complaint, this.bound, head + AS_SUBQUERY, this.#edits(more));
      if (problem.code !== 'sql-table-unknown') return fail(problem);
      const entries = await this.bound.scope.entries();
      return fail({ ...problem, known: entries.slice(0, 8).map(({ name }) => formatIdentifier(name)) });
    }
  }

  async #lay(select: (scan: Scan) => string, spellings?: typeof MARKED): Promise<void> {
    const { scans, views } = this.bound;
    if (scans.length > 0)
      await this.#database.run(scans.map((scan) => `CREATE OR REPLACE VIEW ${scan.view} AS ${select(scan)};`).join(''));
    for (const { view, label, fields, sql } of views) {
      const list = fields.map(({ name, type }, i) => `c${i}::${duckType(type, spellings)} AS ${quoted(name)}`);
      const names = fields.map((_, i) => `c${i}`);
      await this.#database
        .run(`CREATE OR REPLACE VIEW ${view} AS SELECT ${list.join()} FROM (\n${sql}\n) _(${names.join()})`)
        .catch((error: unknown) => {
          const detail = complaintIn(error)?.message.split('\n')[0];
          return detail ? fail({ code: 'sql-view', view: label, detail }) : Promise.reject(error);
        });
    }
  }

  /** A scan calls each column by its number, whatever signs its name has. */
  #layEmpty(): Promise<void> {
    return this.#lay((scan) => {
      const names = scan.columns.map(({ name }, i) => `c${i} AS ${quoted(name)}`);
      return `SELECT ${names.join()} FROM ${emptyTable(scan)}`;
    });
  }

  async #layLoaded(loads: Loads, loaded: Map<Scan, Load>): Promise<void> {
    const shifts = new Map<Load, Shift>();
    for (const load of loaded.values()) shifts.set(load, await loads.shift(load, this.clock));
    this.shifts.splice(0, this.shifts.length, ...shifts.values());
    await this.#lay((scan) => {
      const load = loaded.get(scan);
      const list = scan.columns.map((column) => {
        const held = load?.columns.get(columnKey(column));
        return `${held ? shifts.get(load!)!.apply(held) : `NULL::${duckType(column.type)}`} AS ${quoted(column.name)}`;
      });
      return `SELECT ${list.join()} FROM ${load?.columns.size ? load.table : `range(${load?.rows ?? 0})`}`;
    });
  }
}

function summaryOf(
  { scan: { label, relation, reference, totalColumns }, columns, conditions, joinedOn }: Need,
  { cost }: Reading,
): ScanSummary {
  const { kind, opened, at, fields } = relation;
  const skipsNothing = kind === 'rows' && cost!.files > 1 && conditions.length === 0 && !reference.matching;
  return {
    name: label,
    kind,
    address: opened.pinned,
    at,
    where: reference.matching ?? conditions.join(' AND '),
    columns: columns.map((i) => fields[i]!.name),
    totalColumns,
    files: cost?.files,
    totalFiles: cost?.totalFiles,
    bytes: cost?.bytes,
    outcome: 'planned',
    joinedOn: skipsNothing ? joinedOn : [],
  };
}
