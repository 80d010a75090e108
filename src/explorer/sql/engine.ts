/** Answers one query at a time on one DuckDB, which starts on first use, and keeps the last result for paging. */
import { LIMITS } from '../../base/limits.ts';
import { fail, messageOf, ProblemError } from '../../base/problem.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { type Cell, type ColumnInfo, columnInfo, toCell } from '../cell.ts';
import type { Context, StateRequest } from '../session.ts';
import { bind } from './binding.ts';
import { confined, type Database, textsOf } from './database.ts';
import { complaintIn } from './failure.ts';
import { Loads } from './loads.ts';
import { Query, type ScanSummary } from './query.ts';
import { type Bin, type Result, resultOf } from './result.ts';
import { type SparkQuery, type SparkRequest, sparkQuery } from './spark.ts';

/** The address is a table's or a warehouse's, or with no table a catalog's. */
export interface QueryRequest extends StateRequest {
  sql: string;
  /** Tells one press of Run from the next. */
  run?: number;
  /** False to be refused a large read, with its cost; true once the user has heard that. */
  anySize?: boolean;
}

export interface SqlPage extends Pick<Result, 'caveat' | 'total' | 'scans'> {
  columns: ColumnInfo[];
  rows: Cell[][];
}

interface Budget {
  memoryBytes: number;
  /** How much of earlier queries' columns is kept. */
  keptBytes: number;
}

interface Running {
  database: Database;
  loads: Loads;
}

const EXPORT_CELLS = 2 ** 17;

export class SqlEngine {
  readonly #start: () => Promise<Database>;
  readonly #budget: Budget;
  #running: Promise<Running> | undefined;
  #current: Database | undefined;
  #result: (Result & { key: string }) | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    start: () => Promise<Database>,
    { memoryBytes = LIMITS.sqlBytes, keptBytes = memoryBytes / 4 }: Partial<Budget> = {},
  ) {
    this.#start = start;
    this.#budget = { memoryBytes, keptBytes };
  }

  page(request: QueryRequest & { offset: number; limit: number }, context: Context): Promise<SqlPage> {
    return this.#withResult(request, context, async ({ fields, caveat, total, scans, rows }) => ({
      caveat,
      total,
      scans,
      columns: fields.map(columnInfo),
      rows: (await rows(request.offset, request.limit)).map((row) =>
        row.map((value, i) => toCell(fields[i]!.type, value, request.zone)),
      ),
    }));
  }

  bins(request: QueryRequest & { column: string }, context: Context): Promise<Bin[]> {
    return this.#withResult(request, context, (result) => result.bins(request.column));
  }

  /** The whole result, a batch at a time. */
  async scan(request: QueryRequest, context: Context) {
    const { fields, total, scans, caveat } = await this.#withResult(request, context, async (result) => result);
    const size = Math.ceil(EXPORT_CELLS / fields.length);
    const read = (offset: number) => this.#withResult(request, context, (result) => result.rows(offset, size));
    async function* batches(): AsyncGenerator<Value[][]> {
      for (let offset = 0; offset < total; offset += size) yield await read(offset);
    }
    return { fields, scans, caveat, batches: batches() };
  }

  /** What the query would read. `isVerbatim` keeps the conditions that cannot prune, for Prune to diagnose. */
  explain(request: QueryRequest & { isVerbatim?: boolean }, context: Context): Promise<ScanSummary[]> {
    return this.#inTurn(context, () =>
      this.#withQuery(request, context, (query) => query.explain(), request.isVerbatim),
    );
  }

  forSpark(request: QueryRequest & SparkRequest, context: Context): Promise<SparkQuery> {
    return this.#inTurn(context, () =>
      this.#withQuery(request, context, async (query) => {
        const fields = (await query.fields(false)).map(({ field }) => field);
        return sparkQuery(query.bound, fields, request, context.work);
      }),
    );
  }

  /** For completion. Asking also starts DuckDB ahead of the first query. */
  functions(context: Context): Promise<string[]> {
    return this.#inTurn(context, async () => {
      const sql =
        "SELECT DISTINCT function_name FROM duckdb_functions() WHERE function_type IN ('scalar', 'aggregate', 'macro')";
      return (await textsOf((await this.#started()).database, sql))
        .map(([name]) => name!)
        .filter((name) => /^[a-z]\w*$/.test(name));
    });
  }

  /** For the sandbox, whose tables have names of their own. It does not wait its turn, since a query may wait on it. */
  async database(): Promise<Database> {
    return (await this.#started()).database;
  }

  /** Ends a DuckDB that is stuck or broken. The next query starts another. */
  discard(database: Database): void {
    database.end();
    if (this.#current === database) this.#running = this.#result = this.#current = undefined;
  }

  #inTurn<T>({ work }: Context, step: () => Promise<T>): Promise<T> {
    const turn = this.#queue.then(() => {
      work.signal.throwIfAborted();
      return step();
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  #withResult<T>(request: QueryRequest, context: Context, use: (result: Result) => Promise<T>): Promise<T> {
    return this.#inTurn(context, async () => {
      const key = JSON.stringify([request.address, request.at, request.zone, request.sql, request.run]);
      if (this.#result?.key !== key) {
        this.#result = undefined;
        const result = await this.#withQuery(request, context, async (query, { database, loads }) =>
          resultOf(database, query, await query.run(loads, request.anySize), request.zone),
        );
        this.#result = { ...result, key };
      }
      return use(this.#result);
    });
  }

  /** DuckDB does not notice a cancel inside an operator, so it is ended, and the next query starts another. */
  async #withQuery<T>(
    request: QueryRequest,
    context: Context,
    use: (query: Query, running: Running) => Promise<T>,
    isVerbatim?: boolean,
  ): Promise<T> {
    const { signal } = context.work;
    const [bound, running] = await Promise.all([bind(request, context), this.#started()]);
    signal.throwIfAborted();
    const query = new Query(bound, request.zone, running.database, context);
    const finished = new AbortController();
    const stopped = new Promise<never>((_, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason), { signal: finished.signal });
    });
    try {
      return await Promise.race([query.plan(isVerbatim).then(() => use(query, running)), stopped]);
    } catch (error) {
      if (error instanceof ProblemError && !signal.aborted) throw error;
      // After a trap or a lack of memory, that instance cannot be trusted either.
      this.discard(running.database);
      if (signal.aborted) throw error;
      const detail = complaintIn(error)?.message ?? messageOf(error);
      if (!/out of memory|allocat|failed to pin|out of bounds/i.test(messageOf(error)))
        return fail({ code: 'sql-failed', detail: detail.split('\n')[0]!, place: undefined, forms: [], nearest: [] });
      const [widest] = query.needs.toSorted((a, b) => b.columns.length - a.columns.length);
      return fail({
        code: 'sql-memory',
        limit: this.#budget.memoryBytes,
        table: widest?.scan.label,
        columns: widest?.columns.length ?? 0,
      });
    } finally {
      finished.abort();
    }
  }

  #started(): Promise<Running> {
    return (this.#running ??= this.#start()
      .then((database) => confined(database, this.#budget.memoryBytes))
      .then(
        (database) => ({ database: (this.#current = database), loads: new Loads(database, this.#budget.keptBytes) }),
        (error: unknown) => {
          // The next query tries again.
          this.#running = undefined;
          throw error;
        },
      ));
  }
}
