/** One statement's use of DuckDB, which it shares with the SQL view. Rows go in and come out as values. */
import { fail, messageOf, type Problem } from '../base/problem.ts';
import type { Work } from '../base/work.ts';
import type { Database } from '../explorer/sql/database.ts';
import { complaintIn } from '../explorer/sql/failure.ts';
import { sqlEngine } from '../explorer/sql/questions.ts';
import { duckType } from '../explorer/sql/types.ts';
import { decodeRows } from '../iceberg/arrow/decode.ts';
import { encodeBatch } from '../iceberg/arrow/encode.ts';
import { pack, structOf } from '../iceberg/read/packing.ts';
import { type Field, isNested } from '../iceberg/spec/types.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { checkLimit, WRITE_LIMITS } from '../iceberg/write/output.ts';
import type { Fault } from './problems.ts';
import { VALUE_BYTES } from './rows.ts';
import type { Relation } from './translate/expressions.ts';
import { FAULT_MARK, LONG, raise, type Typed, unless } from './translate/typed.ts';

const BATCH_ROWS = 2 ** 16;
const SAMPLE_ROWS = 8;
const SAMPLE_MARGIN = 4;
/** Only ending DuckDB stops a query, and starting it again takes longer than this. */
const GRACE_MS = 1000;

let tableCount = 0;

export class Evaluator {
  readonly #work: Work;
  readonly #seed: number;
  readonly #tables: string[] = [];

  /** `seed` is in hex, and decides what `rand()` gives. */
  constructor(seed: string, work: Work) {
    this.#seed = Number.parseInt(seed.slice(0, 8), 16) / 2 ** 32;
    this.#work = work;
  }

  /** Its `sql` can follow FROM, and DuckDB's `rowid` is a row's place among `rows`. */
  async load(fields: Field[], rows: Value[][], qualifier: string[]): Promise<Relation> {
    const table = this.#newTable();
    const held = fields.map((field, i) => ({ ...field, name: `c${i}` }));
    await this.#run(`CREATE TABLE ${table} (${held.map(({ name, type }) => `${name} ${duckType(type)}`).join()})`);
    for (let from = 0; from < rows.length; from += BATCH_ROWS) {
      await this.#work.pause();
      const batch = encodeBatch(held, pack(structOf(held), rows.slice(from, from + BATCH_ROWS)));
      await this.#use((database) => database.insert(table, batch));
    }
    return { sql: table, columns: fields.map(({ name, type }, i) => ({ name, type, qualifier, sql: `c${i}` })) };
  }

  /** Of expressions that name no column. */
  async values(constants: Typed[]): Promise<Value[]> {
    const result = await this.#run(this.#seeded(`SELECT ${listOf(constants)}`));
    return decodeRows(
      result,
      constants.map(({ type }) => type),
    )[0]!;
  }

  /** `rest` is FROM and what follows it. The query stops as soon as its result passes a limit. */
  async rows(items: Typed[], rest: string): Promise<Value[][]> {
    const table = this.#newTable();
    const query = `SELECT ${listOf(items)} ${rest}`;
    const lengths = items.flatMap(({ type }, i) =>
      isNested(type) || /^(string|binary)$/.test(type.kind) ? `coalesce(strlen(c${i}::VARCHAR), 0)` : [],
    );
    const weight = [VALUE_BYTES * items.length, ...lengths].join(' + ');
    if (/(repeat|pad)\(/.test(query)) await this.#sample(query, weight);
    const isTooLarge = `sum(${weight}) OVER (ROWS UNBOUNDED PRECEDING) > ${WRITE_LIMITS.rowBytes}`;
    const kept = `FROM (${query}) QUALIFY ${unless(isTooLarge, raise('limit'), 'true')} LIMIT ${WRITE_LIMITS.rows + 1}`;
    const count = await this.#run(this.#seeded(`CREATE TABLE ${table} AS ${kept}; SELECT count(*) FROM ${table}`));
    checkLimit('rows', Number(decodeRows(count, [LONG])[0]![0]));
    return decodeRows(
      await this.#run(`FROM ${table}`),
      items.map(({ type }) => type),
    );
  }

  /** DuckDB makes 2,048 rows at once, which is too many where each holds a huge text. A few then speak for all. */
  async #sample(query: string, weight: string): Promise<void> {
    const count = `SELECT count(*) FROM (FROM (${query}) LIMIT ${WRITE_LIMITS.rows})`;
    const estimate = await this.#run(
      `SELECT (min(${weight}) * (${count}))::BIGINT FROM (FROM (${query}) LIMIT ${SAMPLE_ROWS})`,
    );
    checkLimit('rowBytes', Number(decodeRows(estimate, [LONG])[0]![0]) / SAMPLE_MARGIN);
  }

  async close(): Promise<void> {
    if (this.#tables.length === 0) return;
    const drops = this.#tables.map((table) => `DROP TABLE IF EXISTS ${table};`).join('');
    // A DuckDB that was ended has taken the tables with it.
    await (await sqlEngine())
      .database()
      .then((database) => database.run(drops))
      .catch(() => undefined);
  }

  #newTable(): string {
    this.#tables.push(`_sandbox${tableCount++}`);
    return this.#tables.at(-1)!;
  }

  #seeded(sql: string): string {
    return sql.includes('random()') ? `SELECT setseed(${this.#seed}); ${sql}` : sql;
  }

  #run(sql: string): Promise<Uint8Array> {
    return this.#use((database) => database.run(sql));
  }

  async #use<T>(step: (database: Database) => Promise<T>): Promise<T> {
    const { signal } = this.#work;
    const engine = await sqlEngine();
    const database = await engine.database();
    signal.throwIfAborted();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const giveUp = () => (timer = setTimeout(() => engine.discard(database), GRACE_MS));
    signal.addEventListener('abort', giveUp);
    try {
      return await step(database);
    } catch (error) {
      signal.throwIfAborted();
      const complaint = complaintIn(error);
      // After a trap or a lack of memory, that instance cannot be trusted.
      if (!complaint || /^(Out of Memory|FATAL|INTERNAL)/i.test(complaint.exception_type ?? ''))
        engine.discard(database);
      if (/out of memory|allocat/i.test(complaint?.exception_type ?? messageOf(error)))
        checkLimit('rowBytes', Number.POSITIVE_INFINITY);
      if (!complaint) throw error;
      return fail(problemIn(complaint.message));
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    }
  }
}

const listOf = (items: Typed[]) => items.map(({ sql, type }, i) => `CAST(${sql} AS ${duckType(type)}) AS c${i}`).join();

const FAULTS: [RegExp, Fault][] = [
  [/overflow|out of range|to DECIMAL/i, 'overflow'],
  [/^map keys/i, 'map-key'],
  [/convert|conversion/i, 'cast'],
];

function problemIn(message: string): Problem {
  const [, own, said] = new RegExp(`${FAULT_MARK}(\\S+) ([^]*)`).exec(message) ?? [];
  if (own === 'limit') return { code: 'sandbox-limit', unit: 'rowBytes', limit: WRITE_LIMITS.rowBytes };
  if (own === 'unsupported') return { code: 'sandbox-unsupported', what: said! };
  if (own) return { code: 'sandbox-value', fault: own as Fault, detail: said!.slice(0, 200) };
  if (/must appear in the GROUP BY/.test(message)) return { code: 'sandbox-rule', rule: 'not-grouped', name: '' };
  // The names that DuckDB was given mean nothing to the user.
  const detail = message
    .split('\n')[0]!
    .replace(/ when casting from source column \w+/, '')
    .slice(0, 200);
  return { code: 'sandbox-value', fault: FAULTS.find(([pattern]) => pattern.test(detail))?.[1] ?? 'other', detail };
}
