import { isAbort } from '../../base/problem.ts';
import { displayValue } from '../spec/format.ts';
import { liveFilesCount } from '../spec/manifest-list.ts';
import { findField, type Snapshot, type TableMetadata } from '../spec/metadata.ts';
import { METADATA_READ, parseTableMetadata, readMetadataJson } from '../spec/metadata-json.ts';
import { type PartitionSpec, type SortOrder, transformSql } from '../spec/partition.ts';
import { type FieldPath, fieldsById, isNested, type Schema, typeName } from '../spec/types.ts';
import type { TableState } from '../table/refs.ts';
import type { Table } from '../table/table.ts';
import type { Range } from './range.ts';

/** A change to a table other than to its rows. `before` and `after` are empty where there was or is nothing. */
export interface StructureChange {
  kind:
    | 'added'
    | 'dropped'
    | 'renamed'
    | 'type'
    | 'required'
    | 'optional'
    | 'default'
    | 'doc'
    | 'order'
    | 'identifier'
    | 'partition-spec'
    | 'sort-order'
    | 'one-sided'
    | 'cast'
    | 'incomparable';
  /** The column, where the change has one. */
  column: string;
  before: string;
  after: string;
  /** Of a `cast` between two tables: the type that both are compared in. */
  as?: string;
}

/** Compares two schemas by field id, at every depth. */
function schemaChanges(from: Schema, to: Schema): StructureChange[] {
  const [old, current] = [fieldsById(from), fieldsById(to)];
  const changes: StructureChange[] = [];
  const note = (kind: StructureChange['kind'], column: string, before: string, after: string) => {
    if (before !== after) changes.push({ kind, column, before, after });
  };
  // A new struct is one change, not one for each of its fields.
  const isOutermost = ({ path }: FieldPath, other: typeof old) => path.length === 1 || other.has(path.at(-2)!.id);
  const writeDefault = ({ field }: FieldPath) =>
    (field.writeDefault ?? null) === null ? '' : displayValue(field.type, field.writeDefault!, 'UTC');

  for (const [id, now] of current) {
    const was = old.get(id);
    if (!was) {
      if (isOutermost(now, old)) note('added', now.name, '', typeName(now.field.type));
      continue;
    }
    if (was.field.name !== now.field.name) note('renamed', now.name, was.name, now.name);
    if (!isNested(now.field.type) || !isNested(was.field.type))
      note('type', now.name, typeName(was.field.type), typeName(now.field.type));
    if (was.field.required !== now.field.required)
      changes.push({ kind: now.field.required ? 'required' : 'optional', column: now.name, before: '', after: '' });
    note('default', now.name, writeDefault(was), writeDefault(now));
    note('doc', now.name, was.field.doc ?? '', now.field.doc ?? '');
  }
  for (const [id, was] of old)
    if (!current.has(id) && isOutermost(was, current)) note('dropped', was.name, typeName(was.field.type), '');

  const names = (ids: number[]) => ids.map((id) => (current.get(id) ?? old.get(id))?.name).join(', ');
  const shared = (ids: Iterable<number>) => [...ids].filter((id) => old.has(id) && current.has(id));
  note('order', '', names(shared(old.keys())), names(shared(current.keys())));
  note('identifier', '', names(from.identifierFieldIds.toSorted()), names(to.identifierFieldIds.toSorted()));
  return changes;
}

interface Layout {
  spec: PartitionSpec | undefined;
  order: SortOrder | undefined;
}

export interface StructureChanges {
  changes: StructureChange[];
  /** Whether an older metadata file is gone, so that spec and order were taken from the newest data file. */
  inferred: boolean;
}

export async function structureChanges(table: Table, { from, to }: Range): Promise<StructureChanges> {
  const { metadata } = table;
  const changes = schemaChanges(from.schema, to.schema);
  if (!from.snapshot || !to.snapshot || metadata.specs.size + metadata.sortOrders.size <= 2)
    return { changes, inferred: false };
  const logged = await Promise.all([from, to].map((state) => loggedLayout(table, state)));
  const inferred = logged.includes(undefined);
  const [old, current] = inferred
    ? await Promise.all([from, to].map((s) => writtenLayout(table, s.snapshot!)))
    : logged;
  const [before, after] = [old!, current!].map((layout) => describe(metadata, layout));
  for (const kind of ['partition-spec', 'sort-order'] as const) {
    const [was, now] = [before![kind], after![kind]];
    if (was !== undefined && now !== undefined && was !== now)
      changes.push({ kind, column: '', before: was, after: now });
  }
  return { changes, inferred };
}

/** A snapshot records neither its spec nor its order; the metadata file that committed it does. */
async function loggedLayout(table: Table, { snapshot }: TableState): Promise<Layout | undefined> {
  let { metadata } = table;
  const { metadataLog } = metadata;
  const entry = metadataLog.find(({ timestampMs }) => timestampMs >= snapshot!.timestampMs);
  try {
    if (entry) {
      const file = table.files.locate(entry.metadataFile);
      const bytes = await table.files.storage.read(file, undefined, undefined, METADATA_READ);
      metadata = parseTableMetadata(file, readMetadataJson(file, bytes));
    }
  } catch (error) {
    if (isAbort(error)) throw error;
    return undefined;
  }
  // A file that has later snapshots too is not the one that made this commit.
  const isNewest = [...metadata.snapshots.values()].every(({ timestampMs }) => timestampMs <= snapshot!.timestampMs);
  if (!isNewest || !metadata.snapshots.has(snapshot!.snapshotId)) return undefined;
  return { spec: metadata.defaultSpec, order: metadata.defaultSortOrder };
}

async function writtenLayout(table: Table, snapshot: Snapshot): Promise<Layout> {
  const written = (await table.manifestFiles(snapshot)).filter((m) => m.content === 'data' && liveFilesCount(m) !== 0);
  const rank = (m: (typeof written)[number]) => 2 * m.sequenceNumber + Number(m.addedFilesCount !== 0);
  const newest = written.toSorted((a, b) => rank(b) - rank(a))[0];
  const files = newest ? [...(await table.manifest(newest)).liveFiles()] : [];
  const file = files.find(({ status }) => status === 'added') ?? files[0];
  return { spec: file?.spec, order: table.metadata.sortOrders.get(file?.sortOrderId ?? -1) };
}

function describe(metadata: TableMetadata, { spec, order }: Layout) {
  const term = ({ transform, sourceId }: Pick<PartitionSpec['fields'][number], 'transform' | 'sourceId'>) =>
    transformSql(transform, findField(metadata, sourceId)?.name ?? String(sourceId));
  const sorted = (field: SortOrder['fields'][number]) =>
    `${term(field)} ${field.direction} ${field.nullOrder.replace('-', ' ')}`;
  return { 'partition-spec': spec?.fields.map(term).join(', '), 'sort-order': order?.fields.map(sorted).join(', ') };
}
