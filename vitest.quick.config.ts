import { defineConfig } from 'vitest/config';
import app from './vite.config.ts';

// These go through every fixture, or through many or large generated inputs.
const SWEEPS = [
  '**/*.{fuzz,property}.test.ts',
  '**/{oracle,damage}.test.ts',
  'src/explorer/diff/what-happened.test.ts',
  'src/explorer/meta/query.test.ts',
  'src/formats/{orc,parquet}/file.test.ts',
  'src/formats/parquet/large-pages.test.ts',
  'src/iceberg/diff/{diff,join,values}.test.ts',
  'src/iceberg/history/history.test.ts',
  'src/iceberg/profile/unusual.test.ts',
  'src/iceberg/scan/plan.test.ts',
  'src/iceberg/summary/planted.test.ts',
  'src/reports/{bookkeeping,columns}.test.ts',
];
const START_DUCKDB = ['src/explorer/sql/**', 'src/sandbox/*.test.ts', 'src/explorer/*/{commits,pasted,repair}.test.ts'];

export default defineConfig((environment) => {
  const whole = app(environment);
  // Without isolation a worker loads each module, and compiles its WebAssembly, only once.
  return { ...whole, test: { ...whole.test, exclude: [...SWEEPS, ...START_DUCKDB], isolate: false } };
});
