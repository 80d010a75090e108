import { type Command, InvalidArgumentError } from 'commander';
import { parseInstant } from '../../base/calendar.ts';
import { en } from '../../messages/en/index.ts';

const words = en.cli.sandbox;

function parseStart(text: string): number {
  const nanos = parseInstant(text, 'UTC');
  if (nanos === undefined || nanos < 0n) throw new InvalidArgumentError(words.invalidStart);
  return Number(nanos / 1_000_000n);
}

export function addSandbox(program: Command): void {
  program
    .command('sandbox')
    .description(words.about)
    .argument('<script>', words.script)
    .requiredOption('--out <folder>', words.out)
    .option('--start <time>', words.start, parseStart)
    .action(async (script: string, options: { out: string; start?: number }) =>
      (await import('../sandbox.ts')).runSandbox(script, options.out, options.start),
    );
}
