/** Scripts in the sandbox, for tests. */
import { type Problem, problemOf } from '../../base/problem.ts';
import type { TableAddress } from '../../catalog/opened.ts';
import type { Context } from '../../explorer/session.ts';
import { runScript } from '../../sandbox/index.ts';
import type { SandboxRun, SandboxSource } from '../../sandbox/outcome.ts';
import { allowSandboxes } from '../../sandbox/questions.ts';
import { command, sentenceOf } from '../commands.ts';
import { context } from '../sql.ts';

allowSandboxes();

export { context };

export const scriptOf = (statements: string[]): string => statements.map((statement) => `${statement};\n`).join('');

export const attempt = (statements: string[], more: Omit<SandboxSource, 'script'> = {}): Promise<SandboxRun> =>
  runScript({ script: scriptOf(statements), ...more }, context);

/** Fails unless every statement succeeds. */
export async function run(statements: string[], more: Omit<SandboxSource, 'script'> = {}): Promise<SandboxRun> {
  const done = await attempt(statements, more);
  const failed = done.statements.find(({ problem }) => problem);
  if (failed) throw new Error(`${sentenceOf(failed.problem!)}\n${failed.text}`);
  return done;
}

export const causeOf = (problem: Problem | undefined): Problem | undefined =>
  problem?.code === 'sandbox-statement' ? problem.cause : problem;

/** A query's rows as JSON texts. */
export async function linesOf(address: TableAddress, sql: string, own: Context = context): Promise<string[]> {
  return (await command('sql', { sql })({ address, zone: 'UTC' }, own)).split('\n').filter(Boolean);
}

export const valuesOf = async (address: TableAddress, sql: string): Promise<unknown[][]> =>
  (await linesOf(address, sql)).map((line) => Object.values(JSON.parse(line) as object));

export const problemIn = (question: Promise<unknown>): Promise<Problem | undefined> =>
  question.then(() => undefined, problemOf);
