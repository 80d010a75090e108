import { readAhead, type Work } from '../../../base/work.ts';
import { planScan } from '../../scan/plan.ts';
import { liveFilesCount, type ManifestFile } from '../../spec/manifest-list.ts';
import type { TableState } from '../../table/refs.ts';
import { sortCheck, statisticsCheck } from './column-checks.ts';
import { type Compaction, compactionOf, smallFiles } from './compaction.ts';
import { deleteChecks, deleteFactsOf } from './delete-checks.ts';
import { type Footers, falseStatistics } from './false-statistics.ts';
import type { Finding, Subject } from './finding.ts';
import { largeMetadata, oldRefs, oldSnapshots } from './history-checks.ts';
import { overlappingManifests, smallManifests } from './manifest-checks.ts';
import { partitionChecks } from './partition-checks.ts';
import { type Survey, surveyOf } from './survey.ts';

/** What can be told from the metadata file and one manifest list. */
export function checkMetadata(subject: Subject, manifests: ManifestFile[]): Finding[] {
  return [
    ...[largeMetadata, oldSnapshots, oldRefs].flatMap((check) => check(subject)),
    ...[smallManifests, overlappingManifests].flatMap((check) => check(subject, manifests)),
  ];
}

export interface FileHealth {
  findings: Finding[];
  survey: Survey;
  compaction: Compaction;
  footers: Footers;
}

// Each of these holds a decompressed manifest until its statistics have been read.
const STATISTICS_AHEAD = 8;

/** Reads every manifest of one snapshot, and the footers of some or all of its data files. */
export async function checkFiles(
  subject: Subject,
  state: TableState,
  allFooters: boolean,
  work: Work,
): Promise<FileHealth> {
  const { table } = subject;
  const listed = await table.manifestFiles(state.snapshot);
  const data = listed.filter((file) => file.content === 'data' && liveFilesCount(file) !== 0);
  const liveFiles = data.reduce((sum, file) => sum + (liveFilesCount(file) ?? 0), 0);
  const byColumn = [statisticsCheck(subject, liveFiles), sortCheck(subject)].filter((check) => check !== undefined);
  let done = 0;
  const read = async (file: ManifestFile) => {
    const manifest = await table.manifest(file);
    return Promise.all(byColumn.map((check) => check.read(manifest)));
  };
  for await (const counts of readAhead(data, STATISTICS_AHEAD, work, read)) {
    for (const count of counts) count();
    work.progress('manifests', ++done, data.length);
  }

  const plan = await planScan(table, state, undefined, work);
  const survey = await surveyOf(plan, work);
  const deletes = await deleteFactsOf(plan);
  const compaction = await compactionOf(plan, deletes, work);
  const { findings: falseOnes, footers } = await falseStatistics(subject, plan, allFooters, work);
  const findings = [
    ...falseOnes,
    ...smallFiles(subject, compaction, survey.files),
    ...partitionChecks(subject, survey.partitions),
    ...(await deleteChecks(subject, plan, deletes, work)),
    ...byColumn.flatMap((check) => check.findings()),
  ];
  return { findings, survey, compaction, footers };
}
