import { attempt, type Problem } from '../../../base/problem.ts';
import { readAhead, type Work } from '../../../base/work.ts';
import { CONTENTS } from '../../spec/manifest.ts';
import type { ManifestFile } from '../../spec/manifest-list.ts';
import type { Snapshot } from '../../spec/metadata.ts';
import { MANIFESTS_AHEAD, type Table } from '../../table/table.ts';

export const FILE_KINDS = [...CONTENTS, 'manifest', 'manifest-list', 'statistics'] as const;
export type FileKind = (typeof FILE_KINDS)[number];

/** Every file that any snapshot needs, numbered, and which snapshots need it. */
export class Inventory {
  readonly paths: string[] = [];
  readonly kinds: FileKind[] = [];
  readonly sizes: number[] = [];
  /** The manifests and lists that could not be read. What they refer to is missing from the inventory. */
  readonly unreadable = new Map<number, Problem>();
  readonly #numbers = new Map<string, number>();
  /** A snapshot's list, manifests and statistics. */
  readonly #roots = new Map<Snapshot, Uint32Array>();
  /** A manifest's live files. */
  readonly #contents = new Map<number, Uint32Array>();

  static async of(table: Table, work: Work): Promise<Inventory> {
    const inventory = new Inventory();
    await inventory.#addContents(table, await inventory.#addSnapshots(table, work), work);
    return inventory;
  }

  /** By file, 1 where any of the snapshots needs it. */
  neededBy(snapshots: Iterable<Snapshot>): Uint8Array {
    const needed = new Uint8Array(this.paths.length);
    for (const snapshot of snapshots) {
      for (const root of this.#roots.get(snapshot) ?? []) {
        if (needed[root]) continue;
        needed[root] = 1;
        for (const file of this.#contents.get(root) ?? []) needed[file] = 1;
      }
    }
    return needed;
  }

  /** The snapshots that need any of `files`. */
  needing(files: Set<number>): Set<Snapshot> {
    const tainted = new Set(files);
    for (const [manifest, contents] of this.#contents)
      if (contents.some((file) => files.has(file))) tainted.add(manifest);
    const hit = [...this.#roots].filter(([, roots]) => roots.some((root) => tainted.has(root)));
    return new Set(hit.map(([snapshot]) => snapshot));
  }

  #add(path: string, kind: FileKind, size: number): number {
    const known = this.#numbers.get(path);
    if (known !== undefined) return known;
    this.#numbers.set(path, this.paths.length);
    this.kinds.push(kind);
    this.sizes.push(size);
    return this.paths.push(path) - 1;
  }

  async #addSnapshots(table: Table, work: Work): Promise<Map<number, ManifestFile>> {
    const { snapshots, statistics } = table.metadata;
    const manifests = new Map<number, ManifestFile>();
    const load = async (snapshot: Snapshot) => {
      const { manifestList } = snapshot;
      const size = async () => (manifestList === undefined ? 0 : table.open(manifestList).size());
      return { snapshot, ...(await attempt(() => Promise.all([table.manifestFiles(snapshot), size()]))) };
    };
    for await (const { snapshot, value, problem } of readAhead(snapshots.values(), MANIFESTS_AHEAD, work, load)) {
      const [files = [], size = 0] = value ?? [];
      const { manifestList } = snapshot;
      const roots = files.map((file) => {
        const number = this.#add(file.path, 'manifest', file.length);
        if (!manifests.has(number)) manifests.set(number, file);
        return number;
      });
      const own =
        manifestList === undefined
          ? snapshot.manifests.map((path) => this.#add(path, 'manifest', 0))
          : [this.#add(manifestList, 'manifest-list', size)];
      if (problem) for (const number of own) this.unreadable.set(number, problem);
      for (const file of statistics)
        if (file.snapshotId === snapshot.snapshotId) own.push(this.#add(file.path, 'statistics', file.fileSizeInBytes));
      this.#roots.set(snapshot, Uint32Array.from([...own, ...roots]));
      work.progress('snapshots', this.#roots.size, snapshots.size);
    }
    return manifests;
  }

  async #addContents(table: Table, manifests: Map<number, ManifestFile>, work: Work): Promise<void> {
    const load = async ([number, file]: [number, ManifestFile]) => ({
      number,
      ...(await attempt(() => table.manifest(file))),
    });
    let done = 0;
    for await (const { number, value: manifest, problem } of readAhead(manifests, MANIFESTS_AHEAD, work, load)) {
      work.progress('manifests', ++done, manifests.size);
      if (problem) this.unreadable.set(number, problem);
      if (!manifest) continue;
      const { contents, fileSizes } = manifest.entries;
      const files: number[] = [];
      for (let i = 0; i < manifest.count; i++)
        if (manifest.isLive(i)) files.push(this.#add(manifest.path(i), CONTENTS[contents[i]!]!, fileSizes[i]!));
      this.#contents.set(number, Uint32Array.from(files));
    }
  }
}
