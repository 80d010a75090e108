/** The warehouse before any statement: empty, or with a fork of a real table. */
import type { OpenedTable } from '../catalog/opened.ts';
import { commit } from '../iceberg/write/commit.ts';
import { Output } from '../iceberg/write/output.ts';
import { unsupported } from '../iceberg/write/unsupported.ts';
import { join } from '../storage/location.ts';
import { MemoryStorage } from '../storage/memory.ts';
import { cannotHonour } from './statements/properties.ts';
import { isFolderName, type Warehouse } from './warehouse.ts';

export const emptyWarehouse = (root: string): Warehouse => ({
  root,
  storage: new MemoryStorage(),
  tables: [],
  snapshotCounts: new Map(),
  namespace: [],
  settings: new Map(),
});

/** A fork is one new metadata file. It names the real table's snapshots, and has a location of its own for new files. */
export function forkedWarehouse(
  root: string,
  { table }: OpenedTable,
  name: string[],
  seed: string,
  nowMs: number,
): Warehouse {
  const warehouse = emptyWarehouse(root);
  const { metadata } = table;
  if (metadata.properties.has('encryption.key-id')) unsupported('encryption.key-id');
  // The real table may record this very root, as one that was unzipped from a sandbox does.
  const folders = ['forks', ...name.map((part) => (isFolderName(part) ? part : '_'))];
  const output = new Output(warehouse.storage, seed, nowMs);
  const version = commit(output, undefined, {
    ...metadata,
    tableUuid: output.uuid(),
    location: join(root, ...folders),
    properties: new Map([...metadata.properties].filter(([key, value]) => !cannotHonour(key, value))),
  });
  return { ...warehouse, tables: [{ ...version, name, forked: table.files }] };
}
