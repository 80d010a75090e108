/** Removing files by a filter, without reading them. */
import type { Work } from '../../base/work.ts';
import { BY_PARTITION, planScan } from '../../iceberg/scan/plan.ts';
import { type DataFile, fileKey } from '../../iceberg/spec/manifest.ts';
import type { Table } from '../../iceberg/table/table.ts';
import { headOf } from '../../iceberg/write/updates.ts';
import type { Pushdown } from '../pushdown.ts';
import { liveFiles, tasksAt } from '../rows.ts';

/** The files in which every row matches. `partial` is one in which only some may, if there is any. */
export async function wholeFiles(table: Table, branch: string, { matching, exact }: Pushdown, work: Work) {
  const { metadata } = table;
  const snapshot = headOf(metadata, branch) ?? metadata.currentSnapshot;
  const files = (await tasksAt(table, snapshot, matching, work)).map(({ file }) => file);
  if (!exact) return { removed: [], partial: files[0] };
  const others = await planScan(table, { snapshot, schema: metadata.currentSchema }, exact.others, work);
  const mixed = new Set([...others.tasks()].map(({ file }) => fileKey(file)));
  // The deletes of a partition that matches as a whole go with it.
  const isRuledOut = (file: DataFile) => {
    const { skipped, verdicts } = others.manifests.find((planned) => planned.file.path === file.manifest.path)!;
    return skipped === 'ranges' || verdicts[file.index] === BY_PARTITION;
  };
  const deletes = (await liveFiles(table, snapshot, 'deletes')).filter(isRuledOut);
  return { removed: [...files, ...deletes], partial: files.find((file) => mixed.has(fileKey(file))) };
}
