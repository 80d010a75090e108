import type { Command } from 'commander';
import { en } from '../../messages/en/index.ts';
import { type TableOptions, withLocation } from '../options.ts';
import { openTable, printReport } from '../output.ts';

export function addTables(program: Command): void {
  const words = en.warehouse.cli;
  const command = program.command('tables').description(words.about);
  withLocation(command).action(async (location: string | undefined, options: TableOptions) => {
    if (!location && !options.catalog) command.error(words.needsPlace);
    const { request, context } = await openTable(location ?? '', options);
    await printReport('tables', { ...request, nowMs: Date.now() }, context, options.format);
  });
}
