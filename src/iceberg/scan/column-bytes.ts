import { decodeColumnSizes } from '../spec/metrics.ts';
import { childrenOf, type Field } from '../spec/types.ts';
import { keptEntries, type Plan } from './plan.ts';

const idsOf = ({ id, type }: Field): number[] => [id, ...childrenOf(type).flatMap(idsOf)];

/** What these columns take in a plan's data files, by the manifests. A file that records no sizes counts whole. */
export async function columnBytes(plan: Plan, fields: Field[]): Promise<number> {
  const ids = new Set(fields.flatMap(idsOf));
  let total = 0;
  for (const planned of plan.dataManifests()) {
    const { manifest } = planned;
    const kept = [...keptEntries(planned)];
    if (kept.length === 0) continue;
    const sizes = await plan.table.decode(manifest, (body) => decodeColumnSizes(body, manifest.entries, ids));
    for (const entry of kept) total += sizes[entry]! < 0 ? manifest.entries.fileSizes[entry]! : sizes[entry]!;
  }
  return total;
}
