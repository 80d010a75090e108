import { stringifyJson } from '../../formats/json.ts';
import type { TableMetadata } from '../../iceberg/spec/metadata.ts';
import { metadataJson } from '../../iceberg/write/metadata-json.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { withRef } from '../../iceberg/write/updates.ts';
import type { Alteration } from '../outcome.ts';
import type { Alter, CreateRef, StatementOf } from '../parse/syntax.ts';
import { broken, exists, unknown } from '../problems.ts';
import { NEVER_CONFLICTS, type Pending, type Session, type Target } from '../session.ts';
import { alterOrder, alterPartitioning, termSql } from './layout.ts';
import { FORMAT_VERSION, withProperties } from './properties.ts';
import { alterSchema } from './schema.ts';

/** Spark does not keep these. It moves main for the first two, and refuses the others. */
const NOT_PROPERTIES = /^(current-snapshot-id|cherry-pick-snapshot-id|sort-order|identifier-fields)$/i;

function altered(metadata: TableMetadata, change: Exclude<Alter, CreateRef>): [TableMetadata, Alteration, string[]] {
  switch (change.kind) {
    case 'add-columns':
      return [
        alterSchema(metadata, change),
        'add-column',
        change.columns.map(({ parent, field }) => [...parent, field.name].join('.')),
      ];
    case 'drop-columns':
      return [alterSchema(metadata, change), 'drop-column', change.columns.map((column) => column.join('.'))];
    case 'rename-column':
    case 'alter-column':
      return [alterSchema(metadata, change), change.kind, [change.column.join('.')]];
    case 'partition-field': {
      const verb = change.add ? (change.drop ? 'replace' : 'add') : 'drop';
      return [alterPartitioning(metadata, change), `${verb}-partition-field`, [termSql((change.add ?? change.drop)!)]];
    }
    case 'write-order':
      return [alterOrder(metadata, change), change.kind, change.order.map(termSql)];
    case 'properties': {
      for (const [key, value] of change.properties)
        if (value !== undefined && NOT_PROPERTIES.test(key)) unsupported(`SET TBLPROPERTIES ('${key}' = …)`);
      const next = withProperties(metadata, change.properties);
      const isUpgrade = next.formatVersion > metadata.formatVersion;
      return isUpgrade
        ? [next, 'upgrade', [change.properties.get(FORMAT_VERSION)!]]
        : [next, 'properties', [...change.properties.keys()]];
    }
    default: {
      const { name, type } = change;
      const refs = new Map(metadata.refs);
      if (name === 'main') broken('main');
      if (refs.get(name)?.type === type) refs.delete(name);
      else if (refs.has(name) || !change.ifExists)
        unknown(
          type,
          name,
          [...refs.values()].filter((ref) => ref.type === type).map((ref) => ref.name),
        );
      return [{ ...metadata, refs }, `drop-${type}`, [name]];
    }
  }
}

export const snapshotWithId = ({ snapshots }: TableMetadata, id: bigint) =>
  snapshots.get(id) ?? unknown('snapshot', String(id), [...snapshots.keys()].reverse().map(String));

function createRef(session: Session, target: Target, { name, type, mode, snapshotId, retention }: CreateRef): Pending {
  const { metadata } = target.table;
  const existing = metadata.refs.get(name);
  if (existing && mode === 'create-if-absent') return { target, reason: { kind: 'nothing', why: 'exists' } };
  if (existing && (mode === 'create' || existing.type !== type)) exists(existing.type, name);
  if (!existing && mode === 'replace') unknown(type, name, metadata.refs.keys());
  if (name === 'main' && (type === 'tag' || retention.maxRefAgeMs)) broken('main');
  const snapshot = snapshotId === undefined ? metadata.currentSnapshot : snapshotWithId(metadata, snapshotId);
  if (!snapshot && (type === 'tag' || existing)) broken('no-snapshot', name);
  // A branch must name a snapshot, so on an empty table Spark makes it one without files.
  const producer = snapshot ? undefined : session.producer({ ...target, branch: name }, { operation: 'append' });
  return {
    target: { ...target, branch: type === 'branch' ? name : 'main' },
    reason: { kind: 'alter', change: `create-${type}`, name },
    async apply(base) {
      const next = (await producer?.apply(base)) ?? base.metadata;
      return withRef(
        next,
        { name, type, snapshotId: (snapshot ?? next.refs.get(name)!).snapshotId, ...retention },
        session.nowMs,
      );
    },
  };
}

export function alter(session: Session, { table, change }: StatementOf<'alter'>): Pending {
  const target = session.whole(table);
  if (change.kind === 'create-ref') return createRef(session, target, change);
  const { metadata } = target.table;
  const [next, alteration, names] = altered(metadata, change);
  if (stringifyJson(metadataJson(next)) === stringifyJson(metadataJson(metadata)))
    return { target, reason: { kind: 'nothing', why: 'unchanged' } };
  return {
    target,
    reason: { kind: 'alter', change: alteration, name: names.join(', ') },
    apply: (base) => altered(base.metadata, change)[0],
    ...(change.kind === 'properties' && { validate: NEVER_CONFLICTS }),
  };
}
