/** Which snapshots and refs survive `expire_snapshots`, by the spec's retention policy. */

import { DAY_MS } from '../../../base/calendar.ts';
import { sqlName } from '../../../base/sql-dialects.ts';
import { ancestorsOf, type Snapshot, type SnapshotRef } from '../../spec/metadata.ts';
import type { Table } from '../../table/table.ts';
import { type Fix, type Subject, setting } from './finding.ts';
import { ifCollectable, runnable, sparkCall, sparkTimestamp, trinoDuration, trinoExecute } from './statements.ts';

/** The procedure's arguments. The table's properties stand in for those left out, and a branch's own settings win. */
export interface Retention {
  maxAgeMs?: number | undefined;
  retainLast?: number | undefined;
}

/** The default of Trino's `expire_snapshots_min_retention`, below which it refuses. */
const TRINO_LEAST_RETENTION_MS = 7 * DAY_MS;

export const maxSnapshotAge = (table: Table) => setting(table, 'history.expire.max-snapshot-age-ms', 5 * DAY_MS);
export const minSnapshotsToKeep = (table: Table) => setting(table, 'history.expire.min-snapshots-to-keep', 1);
export const maxRefAge = (table: Table) => setting(table, 'history.expire.max-ref-age-ms', Number.POSITIVE_INFINITY);

export interface Expiry {
  kept: Snapshot[];
  expired: Snapshot[];
  expiredRefs: SnapshotRef[];
}

export function expiryOf({ table, nowMs }: Subject, retention: Retention): Expiry {
  const { metadata } = table;
  const { maxAgeMs = maxSnapshotAge(table).value, retainLast = minSnapshotsToKeep(table).value } = retention;
  const ageOf = (snapshot: Snapshot) => nowMs - snapshot.timestampMs;
  const expiredRefs: SnapshotRef[] = [];
  const referenced = new Set<Snapshot>();
  const kept = new Set<Snapshot>();
  for (const ref of metadata.refs.values()) {
    const head = metadata.snapshots.get(ref.snapshotId);
    if (!head || (ref.name !== 'main' && ageOf(head) > Number(ref.maxRefAgeMs ?? maxRefAge(table).value))) {
      expiredRefs.push(ref);
      continue;
    }
    const line = ref.type === 'branch' ? ancestorsOf(metadata, head) : [head];
    const least = Math.max(1, ref.minSnapshotsToKeep ?? retainLast);
    const end = line.findIndex((one, i) => i >= least && ageOf(one) > Number(ref.maxSnapshotAgeMs ?? maxAgeMs));
    for (const [i, snapshot] of line.entries()) {
      referenced.add(snapshot);
      if (end < 0 || i < end) kept.add(snapshot);
    }
  }
  const survives = (one: Snapshot) => kept.has(one) || (!referenced.has(one) && ageOf(one) <= maxAgeMs);
  const all = [...metadata.snapshots.values()];
  return { kept: all.filter(survives), expired: all.filter((one) => !survives(one)), expiredRefs };
}

export function expiryFix(subject: Subject, { maxAgeMs, retainLast }: Retention, cleanMetadata?: true): Fix {
  const shared = { retain_last: retainLast, clean_expired_metadata: cleanMetadata };
  const older = maxAgeMs === undefined ? undefined : sparkTimestamp(subject.nowMs - maxAgeMs);
  const ageMs = maxAgeMs ?? maxSnapshotAge(subject.table).value;
  const threshold = trinoDuration(ageMs);
  const catalog = sqlName('trino', subject.name.catalog ?? 'iceberg');
  const trino = [
    ...(ageMs < TRINO_LEAST_RETENTION_MS
      ? [`SET SESSION ${catalog}.expire_snapshots_min_retention = ${threshold}`]
      : []),
    trinoExecute(subject, 'expire_snapshots', { retention_threshold: threshold }),
  ];
  const fix = {
    spark: [sparkCall(subject, 'expire_snapshots', { older_than: older, ...shared })],
    // Trino 476 cannot be told how many snapshots to keep, and would keep fewer.
    trino: retainLast === undefined ? trino : [],
  };
  return runnable(subject, ifCollectable(subject, fix));
}
