/**
 * Scan planning: which files could hold a row that matches. A manifest is tested by its partition ranges, then each of
 * its entries by its partition and by its column statistics, and last each kept data file is given its delete files.
 *
 * Iceberg Java yields only the files that are kept. A plan holds a verdict, in one byte, for each entry of the
 * manifests that it opened, so that the Prune view explains the very plan that a scan reads.
 */
import { fail, isAbort, type Problem, problemOf } from '../../base/problem.ts';
import { readAhead, type Work } from '../../base/work.ts';
import { CANNOT_MATCH, type Evaluator, JAVA_SKIPS } from '../expr/evaluator.ts';
import { TRUE } from '../expr/expression.ts';
import type { DataFile, Manifest } from '../spec/manifest.ts';
import { liveFilesCount, type ManifestFile } from '../spec/manifest-list.ts';
import type { Filter } from '../sql/filter.ts';
import type { TableState } from '../table/refs.ts';
import { MANIFESTS_AHEAD, type Table } from '../table/table.ts';
import { DeleteIndex } from './delete-index.ts';
import { Stages } from './stages.ts';
import type { FileScanTask } from './task.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'deletes-unscoped': { file: string; field: string };
  }
}

/** What became of a manifest entry. The last three keep it, and are in the order of the evaluator's OUTCOMES. */
export const VERDICTS = ['dead', 'partition', 'statistics', 'java-skips', 'may-match', 'unknown'] as const;
export const [DEAD, BY_PARTITION, BY_STATISTICS] = [0, 1, 2] as const;

export const isKept = (verdict: number): boolean => verdict > BY_STATISTICS;

export interface PlannedManifest {
  file: ManifestFile;
  /** Why the manifest list alone rules it out: it has no live files, or its partition ranges cannot match. */
  skipped?: 'empty' | 'ranges';
  /** Absent where it was skipped or could not be read. */
  manifest?: Manifest;
  /** An index into VERDICTS for each entry. */
  verdicts: Uint8Array;
  /** By entry, for the kept data files that have any. */
  deletes: Map<number, DataFile[]>;
  problem?: Problem;
}

export type OpenedManifest = PlannedManifest & { manifest: Manifest };

export function* keptEntries({ verdicts }: PlannedManifest): Generator<number> {
  for (let index = 0; index < verdicts.length; index++) if (isKept(verdicts[index]!)) yield index;
}

export function taskOf({ manifest, deletes }: OpenedManifest, entry: number): FileScanTask {
  return { file: manifest.dataFile(entry), deletes: deletes.get(entry) ?? [] };
}

export class Plan {
  readonly table: Table;
  readonly filter: Filter | undefined;
  /** Data and delete manifests, in the manifest list's order. */
  readonly manifests: PlannedManifest[];
  /** The evaluators that gave the verdicts, for asking why. */
  readonly stages: Stages;

  constructor(table: Table, filter: Filter | undefined, manifests: PlannedManifest[], stages: Stages) {
    this.table = table;
    this.filter = filter;
    this.manifests = manifests;
    this.stages = stages;
  }

  /** The data manifests that were read. Their kept entries, in this order, are the plan's tasks. */
  dataManifests(): OpenedManifest[] {
    return this.manifests.filter((own): own is OpenedManifest => !!own.manifest && own.file.content === 'data');
  }

  /** Fails if any manifest could not be read, since a scan would then be wrong. */
  check(): void {
    for (const { problem } of this.manifests) if (problem) fail(problem);
  }

  /** In the order of the manifest list and then of the entries. It checks the plan before the first. */
  *tasks(): Generator<FileScanTask> {
    this.check();
    for (const planned of this.dataManifests()) for (const entry of keptEntries(planned)) yield taskOf(planned, entry);
  }
}

export async function planScan(table: Table, state: TableState, filter: Filter | undefined, work: Work): Promise<Plan> {
  return planManifests(table, await table.manifestFiles(state.snapshot, work), filter, work);
}

/** Plans some of a snapshot's data manifests. All of its delete manifests must be among `files`. */
export async function planManifests(table: Table, files: ManifestFile[], filter: Filter | undefined, work: Work) {
  const stages = new Stages(table, filter?.expression ?? TRUE);
  const planOne = async (file: ManifestFile): Promise<PlannedManifest> => {
    const planned: PlannedManifest = { file, verdicts: new Uint8Array(), deletes: new Map() };
    if (liveFilesCount(file) === 0) return { ...planned, skipped: 'empty' };
    const outcome = stages.manifest(file)(0);
    if (outcome === CANNOT_MATCH) return { ...planned, skipped: 'ranges' };
    await recordFailure(planned, async () => {
      const manifest = await table.manifest(file);
      planned.verdicts = await evaluateEntries(manifest, stages, outcome, skipsEmptyFiles(filter));
      planned.manifest = manifest;
    });
    return planned;
  };
  const manifests: PlannedManifest[] = [];
  for await (const planned of readAhead(files, MANIFESTS_AHEAD, work, planOne)) {
    for (const notice of planned.manifest ? table.misrecorded(planned.manifest) : []) work.notice(notice);
    work.progress('manifests', manifests.push(planned), files.length);
  }
  await attachDeletes(table, manifests, work);
  return new Plan(table, filter, manifests, stages);
}

/** Java looks at record counts only when it has a filter. */
function skipsEmptyFiles(filter: Filter | undefined): boolean {
  return filter !== undefined && filter.fields.length > 0;
}

async function evaluateEntries(
  manifest: Manifest,
  stages: Stages,
  manifestOutcome: number,
  skipsEmpty: boolean,
): Promise<Uint8Array> {
  const byPartition = stages.partition(manifest);
  const partitions = Uint8Array.from(manifest.partitions, (_, code) => byPartition(code));
  const verdicts = new Uint8Array(manifest.count);
  let byStatistics: Evaluator | undefined;
  for (let index = 0; index < manifest.count; index++) {
    if (!manifest.isLive(index)) continue;
    const partition = partitions[manifest.partitionCodes[index]!]!;
    if (partition === CANNOT_MATCH) {
      verdicts[index] = BY_PARTITION;
      continue;
    }
    byStatistics ??= await stages.statistics(manifest);
    const outcome = skipsEmpty && manifest.entries.recordCounts[index] === 0 ? CANNOT_MATCH : byStatistics(index);
    const javaSkips = manifestOutcome === JAVA_SKIPS || partition === JAVA_SKIPS;
    verdicts[index] = BY_STATISTICS + (javaSkips ? Math.min(outcome, JAVA_SKIPS) : outcome);
  }
  return verdicts;
}

async function attachDeletes(table: Table, manifests: PlannedManifest[], work: Work): Promise<void> {
  const data = manifests.filter(({ file }) => file.content === 'data');
  const deleteIndex = new DeleteIndex(
    table,
    data.flatMap(({ manifest }) => manifest ?? []),
    work,
  );
  for (const planned of manifests) {
    const { file, manifest } = planned;
    await work.pause();
    if (manifest && file.content === 'deletes')
      await recordFailure(planned, () => deleteIndex.add(manifest, keptEntries(planned)));
  }
  if (deleteIndex.isEmpty) return;
  const isAnyLacking = manifests.some(({ manifest }) => manifest?.lacking.length);
  for (const planned of data) {
    const { manifest } = planned;
    if (!manifest || !planned.verdicts.some(isKept)) continue;
    await work.pause();
    await recordFailure(planned, async () => {
      if (isAnyLacking) refuseUnscoped(table, manifest, manifests);
      const deletesOf = await deleteIndex.lookup(manifest);
      for (const index of keptEntries(planned)) {
        const deletes = deletesOf(index);
        if (deletes.length > 0) planned.deletes.set(index, deletes);
      }
    });
  }
}

/** A delete reaches the files of its partition, which cannot be told where only one side records a field. */
function refuseUnscoped(table: Table, data: Manifest, all: PlannedManifest[]): void {
  for (const { manifest } of all) {
    if (manifest?.file.content !== 'deletes' || manifest.spec !== data.spec || manifest.count === 0) continue;
    if (manifest.lacking.length === data.lacking.length) continue;
    const { file, lacking } = manifest.lacking.length > data.lacking.length ? manifest : data;
    const field = data.spec.fields[lacking[0]!]!.name;
    fail({ code: 'deletes-unscoped', file: table.files.locate(file.path), field });
  }
}

/** A failure is kept with its manifest, so that the rest of the plan still loads and can be shown. */
async function recordFailure(planned: PlannedManifest, step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (error) {
    if (isAbort(error)) throw error;
    planned.problem = problemOf(error);
  }
}
