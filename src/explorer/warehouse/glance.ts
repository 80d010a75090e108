/** One line of the list of tables, from a table's metadata file and its current manifest list. */
import { attempt, fail, type Problem } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import type { OpenedTable, OpenedView, TableAddress } from '../../catalog/opened.ts';
import { checkMetadata } from '../../iceberg/inspect/health/checks.ts';
import { type Finding, worstFirst } from '../../iceberg/inspect/health/finding.ts';
import { commitOf } from '../../iceberg/profile/commits.ts';
import { overdue, usualGap } from '../../iceberg/profile/unusual.ts';
import { liveFilesCount, type ManifestFile } from '../../iceberg/spec/manifest-list.ts';
import { ancestorsOf, type Snapshot } from '../../iceberg/spec/metadata.ts';
import { fieldsById, type Schema } from '../../iceberg/spec/types.ts';
import { parseViewMetadata } from '../../iceberg/spec/view.ts';
import type { Table } from '../../iceberg/table/table.ts';
import { type Context, tableMemo } from '../session.ts';
import { countTotals } from '../table/totals.ts';
import { tablesRead } from '../table/view.ts';

interface Size {
  /** Before deletes are applied. */
  rows?: number | undefined;
  /** Of live data and delete files. */
  bytes?: number | undefined;
  dataFiles?: number | undefined;
}

/** What is not known is absent. */
export interface Glance extends Size {
  kind?: 'table' | 'view';
  /** Why it did not open. */
  problem?: Problem;
  /** Why its size is only what its writer recorded, and it has no findings. */
  doubt?: Problem | undefined;
  formatVersion?: number;
  lastCommitMs?: number | undefined;
  usualGapMs?: number | undefined;
  isLate?: boolean;
  /** The rows that each of the latest commits added, or below zero deleted; null for a compaction, or where unknown. */
  recent?: (number | null)[];
  findings?: Pick<Finding, 'rule' | 'severity'>[] | undefined;
  columns?: string[];
  /** A view's definition, and the tables that it names. */
  sql?: string | undefined;
  reads?: string[];
}

const RECENT_COMMITS = 24;
/** Where the summary will not do, a table with more manifests than this is not counted for a list. */
const MOST_MANIFESTS = 500;

function recordedSize(snapshot: Snapshot | undefined): Size {
  const figure = (key: string) => {
    const text = snapshot ? snapshot.summary.get(key) : '0';
    return text !== undefined && /^\d+$/.test(text) ? Number(text) : undefined;
  };
  return { rows: figure('total-records'), bytes: figure('total-files-size'), dataFiles: figure('total-data-files') };
}

/** Summaries are optional, and wrong in some real tables. One is believed where the manifest list bears it out. */
async function sizeOf(table: Table, manifests: ManifestFile[], work: Work): Promise<Size> {
  const snapshot = table.metadata.currentSnapshot;
  const recorded = recordedSize(snapshot);
  const sum = (of: (file: ManifestFile) => number | undefined) =>
    manifests.reduce((total, file) => total + (file.content === 'data' ? (of(file) ?? Number.NaN) : 0), 0);
  const rows = sum(({ addedRowsCount: added = Number.NaN, existingRowsCount: kept = Number.NaN }) => added + kept);
  const hasBytes = recorded.bytes !== undefined && (recorded.bytes > 0 || recorded.dataFiles === 0);
  if (hasBytes && recorded.rows === rows && recorded.dataFiles === sum(liveFilesCount)) return recorded;
  if (manifests.length > MOST_MANIFESTS) return {};
  const { storedRows, bytes, dataFiles } = await countTotals(table, snapshot, work);
  return { rows: storedRows, bytes, dataFiles };
}

const namesIn = (schema: Schema | undefined) =>
  schema ? [...fieldsById(schema).values()].map(({ name }) => name) : [];

export const mainLine = (table: Table) =>
  ancestorsOf(table.metadata, table.metadata.currentSnapshot)
    .map((snapshot) => commitOf(table, snapshot))
    .reverse();

async function atTable({ table, sqlName: name }: OpenedTable, nowMs: number, work: Work): Promise<Glance> {
  const { currentSnapshot, currentSchema, formatVersion } = table.metadata;
  const { value, problem: doubt } = await attempt(async () => {
    const manifests = await table.manifestFiles(currentSnapshot);
    const findings = worstFirst(checkMetadata({ table, name, nowMs }, manifests));
    return {
      ...(await sizeOf(table, manifests, work)),
      findings: findings.map(({ rule, severity }) => ({ rule, severity })),
    };
  });
  table.forgetManifestFiles(currentSnapshot);
  const commits = mainLine(table);
  return {
    kind: 'table',
    ...(value ?? recordedSize(currentSnapshot)),
    doubt,
    formatVersion,
    lastCommitMs: currentSnapshot?.timestampMs,
    usualGapMs: usualGap(commits),
    isLate: overdue(commits, nowMs) !== undefined,
    recent: commits
      .slice(-RECENT_COMMITS)
      .map(({ volume, snapshot: { operation } }) =>
        volume === undefined || operation === 'replace' ? null : operation === 'delete' ? -volume : volume,
      ),
    columns: namesIn(currentSchema),
  };
}

function atView({ metadataLocation, json }: OpenedView): Glance {
  const { currentVersion } = parseViewMetadata(metadataLocation, json);
  return {
    kind: 'view',
    lastCommitMs: currentVersion.timestampMs,
    columns: namesIn(currentVersion.schema),
    sql: currentVersion.representations[0]?.sql,
    reads: tablesRead(currentVersion).map((name) => name.join('.')),
  };
}

export async function openListed(address: TableAddress, { connections, work }: Context) {
  const opened = await connections.open(address, work, 1);
  return opened.kind === 'warehouse'
    ? fail({ code: 'no-table', location: address.table, found: 'other-files' })
    : opened;
}

const glances = tableMemo<Glance>(20_000);

/** Never fails but when it is cancelled: a table that cannot be read says why. */
export function glance(
  { address, nowMs }: { address: TableAddress; nowMs: number },
  { connections, work: shared }: Context,
): Promise<Glance> {
  return glances(connections, [JSON.stringify(address), nowMs], shared.withoutProgress(), async (work) => {
    const { value, problem } = await attempt(async () => {
      const opened = await openListed(address, { connections, work });
      return opened.kind === 'table' ? atTable(opened, nowMs, work) : atView(opened);
    });
    // A copy, since a piece of a string can keep the whole metadata file in memory.
    return structuredClone(value ?? { problem: problem! });
  });
}
