import type { OpenedTable, OpenedView, TableAddress } from '../../catalog/opened.ts';
import type { Context } from '../session.ts';
import { FIRST_SCREEN, type Listing, listingOf } from '../warehouse/listing.ts';
import { type History, historyOf } from './snapshots.ts';

export interface TableInfo extends Omit<OpenedTable, 'table' | 'notices'>, History {
  formatVersion: number;
  /** As recorded. */
  location: string;
  metadataLocation: string;
}

export type OpenResult = TableInfo | Omit<OpenedView, 'json'> | ({ kind: 'warehouse' } & Listing);

/** Reads one metadata file, and says what the frame needs to draw the header and the timeline. */
export async function open(
  { address }: { address: TableAddress },
  { connections, work }: Context,
): Promise<OpenResult> {
  const opened = await connections.open(address, work, FIRST_SCREEN);
  if (opened.kind === 'warehouse') return { kind: opened.kind, ...listingOf(opened) };
  if (opened.kind === 'view') {
    const { json, ...view } = opened;
    return view;
  }
  const { table, notices, ...origin } = opened;
  for (const notice of notices) work.notice(notice);
  const { formatVersion, location } = table.metadata;
  return { ...origin, ...historyOf(table.metadata), formatVersion, location, metadataLocation: table.metadataLocation };
}

/** For Follow, which asks again and again whether there is a new commit. */
export function newestMetadata({ address }: { address: TableAddress }, { connections, work }: Context) {
  return connections.newestMetadata(address, work);
}

export const sampleIndex = (_request: null, { connections }: Context) => connections.sampleIndex();
