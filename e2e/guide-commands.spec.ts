/**
 * Runs each `console` block of the guides and the READMEs in a shell, and checks the output that it shows. In that, `…`
 * stands for any text, and columns may be narrower. A `sql` block that opens with `-- NAME.sql` is saved as that file.
 */
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND, commandEnv } from './support/command.ts';
import { expect, test } from './support/test.ts';

const PAGES = ['README.md', 'README.ja.md', ...readdirSync('docs/guides').map((name) => `docs/guides/${name}`)];
const END = '--- end of command ---';
// Keeps the status, for a next command that prints it.
const PRELUDE = `exec 2>&1; bergscope() { "$NODE" "$BERGSCOPE" "$@"; }; ended() { s=$?; echo "${END} $s"; return $s; }`;

const blocksOf = (page, language) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map(
    ([, text]) => text,
  );

const narrowed = (text) => text.replace(/ +/g, ' ').replace(/^ | $/gm, '').trim();

function patternOf(shown) {
  const parts = narrowed(shown).split(/\n?…\n?/);
  return new RegExp(`^${parts.map((part) => part.replace(/[^\w\s]/g, (sign) => `\\${sign}`)).join('.*')}$`, 's');
}

for (const page of PAGES) {
  test(`the commands in ${page} print what it shows`, async () => {
    const cwd = test.info().outputPath();
    mkdirSync(cwd, { recursive: true });
    for (const script of blocksOf(page, 'sql')) writeFileSync(join(cwd, /^-- (\S+\.sql)/.exec(script)![1]!), script);
    const steps = blocksOf(page, 'console')
      .flatMap((block) => block.split(/^\$ /m).slice(1))
      .map((step) => /^(?<command>(?:.*\\\n)*.*)\n(?<shown>[^]*)$/.exec(step)!.groups!);
    expect(steps).not.toEqual([]);

    const script = [PRELUDE, ...steps.map(({ command }) => `${command}\nended`), 'true'].join('\n');
    const env = commandEnv({ NODE: process.execPath, BERGSCOPE: COMMAND });
    const { stdout } = await promisify(execFile)('sh', ['-c', script], { cwd, env });
    const printed = stdout.split(new RegExp(`${END} (\\d+)\n`));
    for (const [i, { command, shown }] of steps.entries()) {
      expect(narrowed(printed[2 * i]), command).toMatch(patternOf(shown));
      if (steps[i + 1]?.command !== 'echo $?') expect(printed[2 * i + 1], `the status of ${command}`).toBe('0');
    }
  });
}
