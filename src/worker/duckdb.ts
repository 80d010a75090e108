import { AsyncDuckDB, VoidLogger } from '@duckdb/duckdb-wasm';
import workerUrl from '@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url';
import moduleUrl from '@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?path';
import { fail } from '../base/problem.ts';
import type { Database } from '../explorer/sql/database.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'sql-unavailable': { file: string };
  }
}

const WASM = 'application/wasm';

/** Starts the bundled DuckDB in a worker of its own, so that a query can be ended without losing the reader. */
export async function startDuckDb(): Promise<Database> {
  const file = new URL(moduleUrl, location.href).href;
  // Fetched here, because DuckDB's own loader never answers when its fetch fails.
  const response = await fetch(file).catch(() => undefined);
  if (!response?.ok) fail({ code: 'sql-unavailable', file });
  const bytes = await response.arrayBuffer();
  // That loader also insists on a content type that not every static host sends.
  const isTyped = response.headers.get('content-type') === WASM;
  const source = isTyped ? file : URL.createObjectURL(new Blob([bytes], { type: WASM }));

  const worker = new Worker(workerUrl);
  const ended = new AbortController();
  const lost = new Promise<never>((_, reject) => {
    // Whoever else is using it must not wait for ever.
    ended.signal.addEventListener('abort', () => reject(new Error('DuckDB was stopped')));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new Error(event.message || workerUrl));
    });
  });
  const unlessLost = <T>(step: Promise<T>) => Promise.race([step, lost]);
  const duckdb = new AsyncDuckDB(new VoidLogger(), worker);
  await unlessLost(duckdb.instantiate(source)).finally(() => URL.revokeObjectURL(source));
  await unlessLost(duckdb.open({ query: { castBigIntToDouble: false } }));
  const connection = await unlessLost(duckdb.connectInternal());
  return {
    noExtensions: new URL('no-extensions', file).href,
    run: (sql) => unlessLost(duckdb.runQuery(connection, sql)),
    insert: (name, rows) => unlessLost(duckdb.insertArrowFromIPCStream(connection, rows, { name, create: false })),
    end() {
      worker.terminate();
      ended.abort();
    },
  };
}
