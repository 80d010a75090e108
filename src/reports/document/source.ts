import { publicLocation } from '../../base/secrets.ts';
import { type CommandOptions, commandLine } from '../../base/shell-word.ts';
import type { OpenedTable } from '../../catalog/opened.ts';
import type { TableRequest } from '../../explorer/session.ts';
import type { Messages } from '../../messages/index.ts';
import { type Block, section } from './blocks.ts';

export const shown = (location: string | undefined) => location && publicLocation(location);

/** Which tables a report is of, and the command that gives it again. No property is part of either, so no secret is. */
export function sourceOf(
  tables: OpenedTable[],
  { address, zone }: TableRequest,
  command: string,
  options: CommandOptions,
  messages: Messages,
): Block[] {
  const words = messages.diff.document;
  const facts = tables.flatMap(({ name, table }) => [
    words.table(name.join('.')),
    words.metadata(publicLocation(table.metadataLocation)),
  ]);
  const place = {
    catalog: shown(address.catalog),
    warehouse: shown(address.warehouse),
    root: shown(address.root),
    metadata: shown(address.metadata),
  };
  const code = commandLine(command, publicLocation(address.table), {
    ...place,
    ...options,
    tz: zone !== 'UTC' && zone,
  });
  // No command can open a table in a tab's memory.
  return section(words.source, { list: facts.map((fact) => [fact]) }, ...(address.sandbox ? [] : [{ code }]));
}
