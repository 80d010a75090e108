/** Compares what the snapshots need with what storage holds. */

import { DAY_MS } from '../../../base/calendar.ts';
import { attempt, fail, type Problem } from '../../../base/problem.ts';
import { quoteString } from '../../../base/sql-tokens.ts';
import { readAhead, type Work } from '../../../base/work.ts';
import { nameOf, storeOf } from '../../../storage/location.ts';
import { ancestorsOf, type Snapshot } from '../../spec/metadata.ts';
import { EXAMPLES, type Finding, type Subject } from './finding.ts';
import { type Inventory } from './inventory.ts';
import { type Listed, listAll, placeKey } from './listing.ts';
import { ifCollectable, NO_FIX, sparkCall, sparkTimestamp, trinoAlter, trinoExecute } from './statements.ts';

declare module '../../../base/problem.ts' {
  interface ProblemCodes {
    'orphans-unchecked': { why: 'no-listing' | 'unreadable-metadata' | 'newer-metadata' };
  }
}

const PROBES_AHEAD = 32;
/** The default of `older_than` in `remove_orphan_files`. */
const ORPHAN_GRACE_MS = 3 * DAY_MS;

export async function checkStorage(subject: Subject, inventory: Inventory, work: Work): Promise<Finding[]> {
  const { metadata, files, metadataLocation } = subject.table;
  const { paths } = inventory;
  for (const problem of inventory.unreadable.values()) if (problem.code !== 'file-missing') fail(problem);
  // Credentials that can read often cannot list, and each file can still be looked for.
  const { value: listed } = await attempt(async () =>
    listAll(files.storage, files.locate(metadata.location), paths.length, work),
  );

  const unclaimed = new Map(listed);
  const unlisted: number[] = [];
  for (const [number, path] of paths.entries()) {
    if (number % 4096 === 0) await work.pause();
    const key = placeKey(files.locate(path));
    unclaimed.delete(key);
    if (!listed?.has(key)) unlisted.push(number);
  }
  const missing = new Set<number>();
  const probe = async (number: number) => ({
    number,
    ...(await attempt(() => subject.table.open(paths[number]!, undefined, work.signal).size())),
  });
  let done = 0;
  for await (const { number, problem } of readAhead(unlisted, PROBES_AHEAD, work, probe)) {
    if (problem?.code === 'file-missing') missing.add(number);
    else if (problem) fail(problem);
    work.progress('files', ++done, unlisted.length);
  }

  // Matching by name too keeps a needed file from being called an orphan because its path is spelled another way.
  const otherNames = new Set(
    [
      ...unlisted.map((number) => paths[number]!),
      ...metadata.metadataLog.map(({ metadataFile }) => metadataFile),
      ...metadata.statistics.map(({ path }) => path),
      metadataLocation,
      'version-hint.text',
    ].map(nameOf),
  );
  const orphans = [...unclaimed.values()].filter(
    ({ location, hidden }) => !hidden && !otherNames.has(nameOf(location)),
  );
  const doubt = doubtAbout(subject, inventory, listed && orphans);
  if (doubt) work.notice(doubt);
  return [
    ...missingFindings(subject, inventory, missing),
    ...(doubt ? [] : orphanFindings(subject, orphans, listed!.size)),
  ];
}

function doubtAbout({ table }: Subject, inventory: Inventory, orphans: Listed[] | undefined): Problem | undefined {
  if (!orphans) return { code: 'orphans-unchecked', why: 'no-listing' };
  if (inventory.unreadable.size > 0) return { code: 'orphans-unchecked', why: 'unreadable-metadata' };
  // The files of later commits would all look like orphans.
  const versionOf = (location: string) => Number(/^v?(\d+)[-.].*metadata\.json/.exec(nameOf(location))?.[1]);
  const isNewer = ({ location }: Listed) => versionOf(location) > versionOf(table.metadataLocation);
  return orphans.some(isNewer) ? { code: 'orphans-unchecked', why: 'newer-metadata' } : undefined;
}

function orphanFindings(subject: Subject, orphans: Listed[], total: number): Finding[] {
  if (orphans.length === 0) return [];
  const isOld = ({ modifiedMs }: Listed) => modifiedMs !== undefined && subject.nowMs - modifiedMs > ORPHAN_GRACE_MS;
  // Without this, Spark lists through Hadoop, which may have no file system for the store.
  const isInStore = storeOf(subject.table.metadata.location) !== undefined;
  const largest = orphans.toSorted((a, b) => (b.size ?? 0) - (a.size ?? 0));
  return [
    {
      rule: 'orphan-files',
      severity: orphans.some(isOld) ? 'warning' : 'info',
      figure: orphans.reduce((sum, { size = 0 }) => sum + size, 0),
      threshold: { value: 0 },
      count: orphans.length,
      total,
      examples: largest.slice(0, EXAMPLES).map(({ location }) => location),
      fix: ifCollectable(subject, {
        spark: [sparkCall(subject, 'remove_orphan_files', { prefix_listing: isInStore || undefined })],
        trino: [trinoExecute(subject, 'remove_orphan_files', { retention_threshold: "'7d'" })],
      }),
    },
  ];
}

function missingFindings(subject: Subject, inventory: Inventory, missing: Set<number>): Finding[] {
  if (missing.size === 0) return [];
  const { metadata } = subject.table;
  const { currentSnapshot } = metadata;
  const needed = inventory.neededBy(currentSnapshot ? [currentSnapshot] : []);
  // Rows can be read without statistics files.
  const isVital = (number: number) => inventory.kinds[number] !== 'statistics';
  const vital = [...missing].filter(isVital);
  const broken = inventory.needing(new Set(vital));
  const describe = (numbers: number[]) => {
    const examples = numbers.slice(0, EXAMPLES).map((number) => inventory.paths[number]!);
    const list = examples.map(quoteString).join(', ');
    const kind = inventory.kinds[numbers[0]!];
    const evidence: Finding['evidence'] =
      kind === 'manifest-list'
        ? { table: 'snapshots', where: `manifest_list IN (${list})` }
        : kind === 'manifest'
          ? { table: 'all_manifests', where: `path IN (${list})` }
          : { table: 'all_files', where: `file_path IN (${list})` };
    return { figure: numbers.length, threshold: { value: 0 }, examples, evidence };
  };

  const findings: Finding[] = [];
  const current = vital.filter((number) => needed[number]);
  if (current.length > 0) {
    const whole = ancestorsOf(metadata, currentSnapshot).find((snapshot) => !broken.has(snapshot));
    const id = whole && String(whole.snapshotId);
    findings.push({
      rule: 'missing-files',
      severity: 'critical',
      ...describe(current),
      count: current.length,
      total: needed.reduce((sum, one) => sum + one, 0),
      subject: id,
      fix: id
        ? {
            spark: [sparkCall(subject, 'rollback_to_snapshot', { snapshot_id: id })],
            trino: [trinoAlter(subject, `EXECUTE rollback_to_snapshot(${id})`)],
          }
        : NO_FIX,
    });
  }

  const older = vital.filter((number) => !needed[number]);
  if (older.length > 0) {
    const snapshots = [...inventory.needing(new Set(older))];
    const isOfView =
      older.every((number) => inventory.kinds[number] === 'manifest-list') &&
      snapshots.every(({ operation }) => operation === 'delete') &&
      [...metadata.snapshots.values()].some(({ summary }) => summary.has('dependsOnTables'));
    const isHead = ({ snapshotId }: Snapshot) =>
      [...metadata.refs.values()].some((ref) => ref.snapshotId === snapshotId);
    // Spark refuses to expire a ref's snapshot, and fails on a manifest that it cannot read.
    const canExpire = inventory.unreadable.size === 0 && !snapshots.some(isHead);
    const expire = sparkCall(subject, 'expire_snapshots', {
      older_than: sparkTimestamp(0),
      snapshot_ids: `ARRAY(${snapshots.map(({ snapshotId }) => `${snapshotId}L`).join(', ')})`,
    });
    findings.push({
      rule: 'broken-history',
      severity: isOfView ? 'info' : 'warning',
      writer: isOfView ? 'trino' : undefined,
      ...describe(older),
      count: snapshots.length,
      total: metadata.snapshots.size,
      fix: canExpire ? ifCollectable(subject, { spark: [expire], trino: [] }) : NO_FIX,
    });
  }
  return findings;
}
