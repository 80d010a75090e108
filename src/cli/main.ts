#!/usr/bin/env node
import { availableParallelism } from 'node:os';
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { problemOf } from '../base/problem.ts';
import { startDatabaseWith } from '../explorer/sql/questions.ts';
import { decodeInThreads } from '../formats/parquet/decode.ts';
import { en } from '../messages/en/index.ts';
import { addDiff } from './commands/diff.ts';
import { addHealth } from './commands/health.ts';
import { addMeta } from './commands/meta.ts';
import { addPlan } from './commands/plan.ts';
import { addProfile } from './commands/profile.ts';
import { addReview } from './commands/review.ts';
import { addRows } from './commands/rows.ts';
import { addSandbox } from './commands/sandbox.ts';
import { addServe } from './commands/serve.ts';
import { addSql } from './commands/sql.ts';
import { addTables } from './commands/tables.ts';
import { startDecodingThread } from './node/threads.ts';
import { printProblem } from './output.ts';

const FAILURE = 1;
const WRONG_CALL = 2;

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') printProblem({ code: 'output-failed', detail: error.message }, 'error');
  process.exit(error.code === 'EPIPE' ? 0 : FAILURE);
});

decodeInThreads(startDecodingThread, availableParallelism());
startDatabaseWith(async () => (await import('./node/duckdb.ts')).startDuckDb());

const program = new Command('bergscope')
  .description(en.cli.about)
  .version(manifest.version)
  .helpCommand(true)
  .enablePositionalOptions()
  .showHelpAfterError(en.cli.helpHint)
  .exitOverride();

addServe(program);
addPlan(program);
addRows(program);
addMeta(program);
addHealth(program);
addTables(program);
addDiff(program);
addReview(program);
addSql(program);
addProfile(program);
addSandbox(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
    return;
  }
  printProblem(problemOf(error), 'error');
  // DuckDB may still be starting, and its runtime sets the status to 0 when it has.
  process.once('exit', () => (process.exitCode = FAILURE));
});
