#!/usr/bin/env node
import { availableParallelism } from 'node:os';
import { Command, CommanderError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { problemOf } from '../base/problem.ts';
import { startDatabaseWith } from '../explorer/sql/questions.ts';
import { decodeInThreads } from '../formats/parquet/decode.ts';
import { en } from '../messages/en/index.ts';
import { COMMANDS } from './commands/index.ts';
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

for (const add of COMMANDS) add(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
    return;
  }
  printProblem(problemOf(error), 'error');
  // DuckDB may still be starting, and its runtime sets the status to 0 when it has.
  process.once('exit', () => (process.exitCode = FAILURE));
});
