/** Changes to table metadata. Each gives new metadata, and leaves the old as it was. */
import { stringifyJson } from '../../formats/json.ts';
import type { SnapshotRef, TableMetadata } from '../spec/metadata.ts';
import type { PartitionField, SortField } from '../spec/partition.ts';
import type { Schema } from '../spec/types.ts';
import { partitionFieldJson, schemaJson, sortOrderJson } from './metadata-json.ts';

export function emptyMetadata(
  location: string,
  tableUuid: string,
  formatVersion: number,
  schema: Schema,
): TableMetadata {
  const [spec, order] = [
    { specId: 0, fields: [] },
    { orderId: 0, fields: [] },
  ];
  return {
    formatVersion,
    tableUuid,
    location,
    lastSequenceNumber: 0,
    lastUpdatedMs: 0,
    nextRowId: undefined,
    schemas: new Map([[schema.schemaId, schema]]),
    currentSchema: schema,
    specs: new Map([[0, spec]]),
    defaultSpec: spec,
    sortOrders: new Map([[0, order]]),
    defaultSortOrder: order,
    properties: new Map(),
    snapshots: new Map(),
    currentSnapshot: undefined,
    refs: new Map(),
    snapshotLog: [],
    metadataLog: [],
    statistics: [],
    json: {},
  };
}

/** As in Java, one that the table has had before gets its old id back. */
function idAmong<T>(known: Map<number, T>, describe: (item: T) => unknown, item: T): number {
  const text = (one: T) => stringifyJson(describe(one) as never);
  return [...known].find(([, other]) => text(other) === text(item))?.[0] ?? Math.max(0, ...known.keys()) + 1;
}

export function withSchema(metadata: TableMetadata, changed: Schema): TableMetadata {
  const schemaId = idAmong(metadata.schemas, (schema) => schemaJson({ ...schema, schemaId: 0 }), changed);
  const currentSchema = { ...changed, schemaId };
  return { ...metadata, currentSchema, schemas: new Map(metadata.schemas).set(schemaId, currentSchema) };
}

export function withSpec(metadata: TableMetadata, fields: PartitionField[]): TableMetadata {
  const specId = idAmong(metadata.specs, (spec) => spec.fields.map(partitionFieldJson), { specId: 0, fields });
  const defaultSpec = { specId, fields };
  return { ...metadata, defaultSpec, specs: new Map(metadata.specs).set(specId, defaultSpec) };
}

export function withSortOrder(metadata: TableMetadata, fields: SortField[]): TableMetadata {
  const known = metadata.sortOrders;
  const orderId =
    fields.length > 0 ? idAmong(known, (order) => sortOrderJson(order).fields, { orderId: 0, fields }) : 0;
  const defaultSortOrder = { orderId, fields };
  return { ...metadata, defaultSortOrder, sortOrders: new Map(known).set(orderId, defaultSortOrder) };
}

/** Makes a ref or moves it. What is not given stays as it was, and a new one is a branch. */
export function withRef(
  metadata: TableMetadata,
  ref: Pick<SnapshotRef, 'name' | 'snapshotId'> & Partial<SnapshotRef>,
  nowMs: number,
): TableMetadata {
  const { name, snapshotId } = ref;
  const blank = {
    type: 'branch',
    minSnapshotsToKeep: undefined,
    maxSnapshotAgeMs: undefined,
    maxRefAgeMs: undefined,
  } as const;
  const before = metadata.refs.get(name);
  const refs = new Map(metadata.refs).set(name, { ...blank, ...before, ...ref });
  if (name !== 'main' || before?.snapshotId === snapshotId) return { ...metadata, refs };
  const snapshotLog = [...metadata.snapshotLog, { timestampMs: nowMs, snapshotId }];
  return { ...metadata, refs, snapshotLog, currentSnapshot: metadata.snapshots.get(snapshotId) };
}

export function withoutSnapshots(metadata: TableMetadata, expired: Set<bigint>): TableMetadata {
  // The log must have no gap, or time travel into it would find a snapshot that was not current.
  const lastGone = metadata.snapshotLog.findLastIndex(({ snapshotId }) => expired.has(snapshotId));
  return {
    ...metadata,
    snapshots: new Map([...metadata.snapshots].filter(([id]) => !expired.has(id))),
    snapshotLog: metadata.snapshotLog.slice(lastGone + 1),
  };
}

export function headOf({ refs, snapshots }: TableMetadata, branch: string) {
  const ref = refs.get(branch);
  return ref && snapshots.get(ref.snapshotId);
}
