import type { Command } from 'commander';
import { en } from '../../messages/en/index.ts';

export interface ComparingOptions {
  key?: string[];
  ignore?: string[];
  tolerance?: string;
}

const names = (list: string) => list.split(/[,，、]/);

/** How rows are paired, and which of their differences count. */
export function withComparing(command: Command): Command {
  const words = en.diff.cli;
  return command
    .option('--key <a,b>', words.key, (list) => list.split(','))
    .option('--ignore <a,b>', words.ignore, (list, earlier: string[] | undefined) => [
      ...(earlier ?? []),
      ...names(list),
    ])
    .option('--tolerance <number>', words.tolerance);
}
