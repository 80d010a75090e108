import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export const RELEASE = 'adcca8c';

const CACHE = process.env.BERGSCOPE_CACHE ?? join(homedir(), '.cache/bergscope');

/** The release's `dist`, built once from its own commit and lock file, outside the checkout. */
export function releasedBuild(): string {
  const kept = join(CACHE, `release-${RELEASE}`);
  if (existsSync(kept)) return join(kept, 'dist');
  if (spawnSync('git', ['cat-file', '-e', `${RELEASE}^{commit}`]).status !== 0)
    throw new Error(`This needs commit ${RELEASE}, which the checkout lacks. Run "git fetch --unshallow".`);

  mkdirSync(CACHE, { recursive: true });
  const source = mkdtempSync(`${kept}-`);
  const inSource = (program: string, ...args: string[]) => execFileSync(program, args, { cwd: source });
  try {
    execFileSync('git', ['archive', '--output', join(source, 'source.tar'), RELEASE]);
    inSource('tar', '-xf', 'source.tar');
    inSource('npm', 'ci', '--ignore-scripts', '--no-audit', '--no-fund', '--prefer-offline');
    inSource('npm', 'run', 'build');
    for (const name of ['node_modules', 'source.tar']) rmSync(join(source, name), { recursive: true });
    renameSync(source, kept);
  } finally {
    rmSync(source, { recursive: true, force: true });
  }
  return join(kept, 'dist');
}
