/** The evidence for one node of a plan, from running the evaluator on it again. */
import { type Evaluator, JAVA_SKIPS, type LeafFinding, MAY_MATCH, UNKNOWN } from '../expr/evaluator.ts';
import type { Manifest } from '../spec/manifest.ts';
import type { ManifestFile } from '../spec/manifest-list.ts';
import type { Stage, Stages } from './stages.ts';

export interface Explanation {
  /** An index into OUTCOMES. */
  outcome: number;
  /** The stage that skipped it, or else the last that had something to go on. */
  stage: Stage;
  findings: LeafFinding[];
}

function run(stage: Stage, evaluate: Evaluator, index: number): Explanation {
  const findings: LeafFinding[] = [];
  return { stage, outcome: evaluate(index, findings), findings };
}

export function explainManifest(stages: Stages, file: ManifestFile): Explanation {
  return run('manifest', stages.manifest(file), 0);
}

/** A function from an entry's index to its explanation. */
export async function entryExplainer(stages: Stages, manifest: Manifest): Promise<(index: number) => Explanation> {
  const ranges = explainManifest(stages, manifest.file);
  const [byPartition, byStatistics] = [stages.partition(manifest), await stages.statistics(manifest)];
  return (index) => {
    const partition = run('partition', byPartition, manifest.partitionCodes[index]!);
    const statistics = run('statistics', byStatistics, index);
    const steps = [partition, statistics, ranges];
    const worst = Math.min(...steps.map(({ outcome }) => outcome));
    if (worst <= JAVA_SKIPS) return steps.find(({ outcome }) => outcome === worst)!;
    const hasPassed = partition.outcome === MAY_MATCH && partition.findings.some(({ leaf }) => leaf.values.length > 0);
    return statistics.outcome === UNKNOWN && hasPassed ? partition : statistics;
  };
}
