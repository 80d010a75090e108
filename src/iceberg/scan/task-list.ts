import type { DataFile } from '../spec/manifest.ts';
import { keptEntries, type OpenedManifest, type Plan, taskOf } from './plan.ts';
import type { FileScanTask } from './task.ts';

/** A plan's tasks by their place, in eight bytes each. An object for each would take half a kilobyte. */
export class TaskList {
  readonly plan: Plan;
  readonly length: number;
  /** The size of all their data files. */
  readonly bytes: number;
  readonly #manifests: OpenedManifest[];
  /** For each task, its manifest and then its entry. */
  readonly #places: Uint32Array;

  constructor(plan: Plan) {
    plan.check();
    this.plan = plan;
    this.#manifests = plan.dataManifests();
    const places = new Uint32Array(2 * this.#manifests.reduce((sum, { verdicts }) => sum + verdicts.length, 0));
    let length = 0;
    let bytes = 0;
    for (const [m, planned] of this.#manifests.entries()) {
      for (const entry of keptEntries(planned)) {
        places[2 * length] = m;
        places[2 * length++ + 1] = entry;
        bytes += planned.manifest.entries.fileSizes[entry]!;
      }
    }
    this.#places = places.slice(0, 2 * length);
    this.length = length;
    this.bytes = bytes;
  }

  at(index: number): FileScanTask {
    return taskOf(this.#manifests[this.#places[2 * index]!]!, this.#places[2 * index + 1]!);
  }

  /** By the manifests' counts, before deletes. */
  storedRows(): number {
    let rows = 0;
    for (let i = 0; i < this.length; i++) rows += Math.max(0, this.outline(i).recordCount);
    return rows;
  }

  /** What a loop over every task needs of one, without the cost of decoding its path. */
  outline(index: number): Pick<DataFile, 'recordCount' | 'fileSizeInBytes' | 'format'> & { deletes: DataFile[] } {
    const { manifest, deletes } = this.#manifests[this.#places[2 * index]!]!;
    const entry = this.#places[2 * index + 1]!;
    const { recordCounts, fileSizes, formats } = manifest.entries;
    return {
      recordCount: recordCounts[entry]!,
      fileSizeInBytes: fileSizes[entry]!,
      format: formats.values[formats.codes[entry]!]!,
      deletes: deletes.get(entry) ?? [],
    };
  }

  *[Symbol.iterator](): Generator<FileScanTask> {
    for (let index = 0; index < this.length; index++) yield this.at(index);
  }
}
