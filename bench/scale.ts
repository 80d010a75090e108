import type { LargeTable } from '../fixtures/large-table.ts';
import type { BigGroups, Replacement, Rewrite } from './tables.ts';

export interface Scale {
  runs: number;
  files: number;
  manifests: number;
  history: LargeTable;
  update: Rewrite;
  compaction: Rewrite;
  groups: BigGroups;
  /** Numbers of commits, each a multiple of 20. */
  upserts: number[];
  shuffled: Replacement;
  ordered: Replacement;
  wide: Replacement;
  /** In a warehouse. */
  tables: number;
}

export const FULL: Scale = {
  runs: 3,
  files: 100_000,
  manifests: 50,
  history: { files: 10_000, manifests: 500, snapshots: 10_000 },
  update: { operation: 'overwrite', files: 100, rowsPerFile: 100_000, removed: 10, added: 10 },
  compaction: { operation: 'replace', files: 100, rowsPerFile: 500_000, removed: 100, added: 10 },
  groups: { rows: 750_000, deleted: 375_100, updated: 400_100 },
  upserts: [200, 2000],
  shuffled: { kind: 'shuffled', files: 4, rowsPerFile: 500_000 },
  ordered: { kind: 'ordered', files: 10, rowsPerFile: 500_000 },
  wide: { kind: 'wide', files: 1, rowsPerFile: 1000, columns: 5000 },
  tables: 2000,
};

/** Shows that every part runs and agrees. Its figures mean nothing. */
export const SMOKE: Scale = {
  runs: 1,
  files: 1000,
  manifests: 2,
  history: { files: 1000, manifests: 20, snapshots: 200 },
  update: { operation: 'overwrite', files: 10, rowsPerFile: 2000, removed: 2, added: 2 },
  compaction: { operation: 'replace', files: 10, rowsPerFile: 2000, removed: 10, added: 2 },
  groups: { rows: 3000, deleted: 1500, updated: 2100 },
  upserts: [20],
  shuffled: { kind: 'shuffled', files: 2, rowsPerFile: 1000 },
  ordered: { kind: 'ordered', files: 2, rowsPerFile: 1000 },
  wide: { kind: 'wide', files: 1, rowsPerFile: 10, columns: 50 },
  tables: 40,
};
