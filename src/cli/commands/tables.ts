import { statSync } from 'node:fs';
import type { Command } from 'commander';
import { DATABASE_URI } from '../../base/secrets.ts';
import { SQLITE_FILE } from '../../catalog/settings/catalog-type.ts';
import { en } from '../../messages/en/index.ts';
import { type TableOptions, withLocation } from '../options.ts';
import { openTable, printReport } from '../output.ts';

const isCatalog = (location: string) =>
  DATABASE_URI.test(location) ||
  (SQLITE_FILE.test(location) && statSync(location, { throwIfNoEntry: false })?.isFile());

/** Opens a table, a warehouse or a catalog. Only a table takes the options that choose among its states or name it. */
export async function openPlace(
  location: string | undefined,
  options: Omit<TableOptions, 'format'> & { at?: string },
  command: Command,
): ReturnType<typeof openTable> {
  const words = en.warehouse.cli;
  if (!location && !options.catalog && !options.warehouse) command.error(words.needsPlace);
  if (location && !options.catalog && isCatalog(location)) command.error(words.needsOption);
  const opened = await openTable(location ?? '', options);
  const { at, sparkTable, metadata, root } = options;
  const forOne = Object.entries({ at, 'spark-table': sparkTable, metadata, root }).find(([, value]) => value);
  if (opened.isWarehouse && forOne) command.error(words.oneTable(`--${forOne[0]}`));
  return opened;
}

export function addTables(program: Command): void {
  const command = program.command('tables').description(en.warehouse.cli.about);
  withLocation(command).action(async (location: string | undefined, options: TableOptions) => {
    const { request, context } = await openPlace(location, options, command);
    await printReport('tables', { ...request, nowMs: Date.now() }, context, options.format);
  });
}
