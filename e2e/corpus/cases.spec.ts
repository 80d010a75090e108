/** Small tables by other writers, in the folder that BERGSCOPE_CASES names. docs/contributing/oracles.md gives its layout. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { bergscope, linesOf } from '../support/command.ts';

const folder = process.env.BERGSCOPE_CASES;
const names = folder ? readdirSync(folder).filter((name) => existsSync(join(folder, name, 'case.json'))) : [];

test('there are cases', () => {
  expect(names.length, 'Set BERGSCOPE_CASES to a folder of tables that each have a case.json').toBeGreaterThan(0);
});

for (const name of names) {
  test(name, async () => {
    const table = join(folder!, name);
    const { args, expect: rows, finding, lost } = JSON.parse(readFileSync(join(table, 'case.json'), 'utf8'));
    const run = async (words: string[]) => {
      const { status, stdout, stderr } = await bergscope(words.map((word) => (word === 'TABLE' ? table : word)));
      expect(status, stderr).toBe(0);
      return linesOf(stdout).map((line) => JSON.parse(line));
    };
    const inOrder = (lines: { id: number }[]) => lines.toSorted((a, b) => a.id - b.id);
    if (finding) expect((await run(args)).map(({ rule }) => rule)).toContain(finding);
    else expect(inOrder(await run(args))).toEqual(rows);
    if (lost) expect(inOrder(await run(lost.args))).toEqual(lost.rows);
  });
}
