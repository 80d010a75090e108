import { expect, test } from '@playwright/test';
import { type Outcome, outcomeOf } from './release/commands.ts';
import { corrected, NOW_READ } from './release/corrections.ts';
import { readRecording } from './release/recordings.ts';
import { type Servers, startServers } from './release/servers.ts';
import { COMMAND, linesOf } from './support/command.ts';

// What a script that was written against the release relies on: statuses, fields and their values.

const RECORDED = Object.entries(readRecording('commands.json.gz'));

/** Numbers stay as they were written, since a double would round an id. */
const parseExactly = (line: string) =>
  JSON.parse(
    line.replaceAll(/"(?:\\.|[^"\\])*"|(-?\d[\d.e+-]*)/gi, (token, number) => (number ? `"#${token}"` : token)),
  );

const flagsIn = (help: string) => help.match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm);

function expectOutput(call: string, released: string, today: string) {
  const soft = (value: unknown) => expect.soft(value, call);
  if (call === '--version') return soft(today).toMatch(/^\d+\.\d+\.\d+\n$/);
  if (call.endsWith('--help')) return soft(flagsIn(today)).toEqual(expect.arrayContaining(flagsIn(released)));
  // A line may gain fields, and a report may gain sections and columns.
  if (/--format (jsonl|parquet)$/.test(call))
    return soft(linesOf(today).map(parseExactly)).toMatchObject(linesOf(released).map(parseExactly));
  if (call.endsWith('--format markdown'))
    return soft(linesOf(released).filter((line) => !today.includes(line))).toEqual([]);
  soft(today).toBe(released);
}

function expectKept(call: string, released: Outcome, today: Outcome) {
  expect.soft(today.status, `${call}\n${today.stderr}`).toBe(NOW_READ.test(call) ? 0 : released.status);
  if (today.status !== 0) expect.soft(today.stderr, call).not.toBe('');
  if (!NOW_READ.test(call)) expectOutput(call, corrected(call, released.stdout), today.stdout);
}

let servers: Servers;
test.beforeAll(async () => {
  servers = await startServers();
});
test.afterAll(() => servers.close());
test.describe.configure({ mode: 'parallel' });

const CALLS_IN_A_TEST = 40;

for (let from = 0; from < RECORDED.length; from += CALLS_IN_A_TEST) {
  const calls = RECORDED.slice(from, from + CALLS_IN_A_TEST);
  test(`released calls ${from + 1} to ${from + calls.length} answer as they did`, async ({ browserName: _ }, info) => {
    for (const [call, released] of calls)
      expectKept(call, released, await outcomeOf(COMMAND, call, servers, info.outputDir));
  });
}
