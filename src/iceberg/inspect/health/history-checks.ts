/** The checks that need only the metadata file. */
import { encodeUtf8 } from '../../../base/bytes.ts';
import { DAY_MS } from '../../../base/calendar.ts';
import { sqlName } from '../../../base/sql-dialects.ts';
import { quoteString } from '../../../base/sql-tokens.ts';
import { type Json, stringifyJson } from '../../../formats/json.ts';
import { EXAMPLES, type Finding, type Subject } from './finding.ts';
import { expiryFix, expiryOf, maxRefAge, maxSnapshotAge } from './retention.ts';
import { NO_FIX, sparkAlter } from './statements.ts';

const MANY_SNAPSHOTS = 100;
const STALE_REF_MS = 90 * DAY_MS;
const LARGE_METADATA_BYTES = 4_000_000;

/** Ages are in whole days once they pass one, so that a report does not change from one second to the next. */
const coarse = (ms: number): number => (ms > DAY_MS ? Math.floor(ms / DAY_MS) * DAY_MS : Math.floor(ms / 1000) * 1000);

export function oldSnapshots(subject: Subject): Finding[] {
  const { table, nowMs } = subject;
  const { expired } = expiryOf(subject, {});
  if (expired.length === 0) return [];
  const oldestMs = expired.reduce((oldest, { timestampMs }) => Math.min(oldest, timestampMs), nowMs);
  const ids = expired.map(({ snapshotId }) => String(snapshotId));
  return [
    {
      rule: 'old-snapshots',
      severity: expired.length >= MANY_SNAPSHOTS ? 'warning' : 'info',
      figure: coarse(nowMs - oldestMs),
      threshold: maxSnapshotAge(table),
      count: expired.length,
      total: table.metadata.snapshots.size,
      examples: ids.slice(0, EXAMPLES),
      evidence: {
        table: 'snapshots',
        where: ids.length <= EXAMPLES ? `snapshot_id IN (${ids.join(', ')})` : undefined,
        sort: 'committed_at',
      },
      fix: expiryFix(subject, {}),
    },
  ];
}

/** Refs past their own retention, and those with none that have not moved for a long time. */
export function oldRefs(subject: Subject): Finding[] {
  const { table, nowMs } = subject;
  const fallback = maxRefAge(table);
  const others = [...table.metadata.refs.values()].filter(({ name }) => name !== 'main');
  const old = others
    .map((ref) => ({
      ref,
      ageMs: nowMs - (table.metadata.snapshots.get(ref.snapshotId)?.timestampMs ?? nowMs),
      threshold:
        ref.maxRefAgeMs === undefined
          ? { ...fallback, value: fallback.property.isSet ? fallback.value : STALE_REF_MS }
          : { value: Number(ref.maxRefAgeMs) },
    }))
    .filter(({ ageMs, threshold }) => ageMs > threshold.value)
    .sort((a, b) => b.ageMs - a.ageMs);
  const [oldest] = old;
  if (!oldest) return [];
  const names = old.slice(0, EXAMPLES).map(({ ref }) => ref.name);
  const drops = old.map(({ ref }) =>
    sparkAlter(subject, `DROP ${ref.type.toUpperCase()} ${sqlName('spark', ref.name)}`),
  );
  return [
    {
      rule: 'old-refs',
      severity: 'info',
      figure: coarse(oldest.ageMs),
      threshold: oldest.threshold,
      count: old.length,
      total: others.length,
      subject: oldest.ref.name,
      examples: names,
      evidence: { table: 'refs', where: `name IN (${names.map(quoteString).join(', ')})` },
      fix: { spark: drops, trino: [] },
    },
  ];
}

const sizeOf = (json: Json | undefined): number => encodeUtf8(stringifyJson(json ?? null)).length;

/** Measured as compact JSON, since that is what every reader parses however the file is stored. */
export function largeMetadata(subject: Subject): Finding[] {
  const { json, snapshots, lastUpdatedMs } = subject.table.metadata;
  const size = sizeOf(json);
  if (size <= LARGE_METADATA_BYTES) return [];
  const sections = Object.keys(json)
    .map((key) => ({ key, bytes: sizeOf(json[key]) }))
    .sort((a, b) => b.bytes - a.bytes);
  const expirable = sections
    .filter(({ key }) => ['snapshots', 'snapshot-log', 'schemas', 'statistics'].includes(key))
    .reduce((sum, { bytes }) => sum + bytes, 0);
  // Aims at half of the room that is left, so that the finding does not come straight back.
  const room = (LARGE_METADATA_BYTES - (size - expirable)) / 2;
  const retainLast = Math.max(1, Math.floor((snapshots.size * room) / expirable));
  const upToLastCommit = { ...subject, nowMs: lastUpdatedMs };
  return [
    {
      rule: 'large-metadata',
      severity: 'warning',
      figure: size,
      threshold: { value: LARGE_METADATA_BYTES },
      count: sections[0]!.bytes,
      total: size,
      subject: sections[0]!.key,
      examples: [],
      evidence: { table: 'snapshots', sort: 'committed_at' },
      fix: room > 0 ? expiryFix(upToLastCommit, { maxAgeMs: 0, retainLast }, true) : NO_FIX,
    },
  ];
}
