import type { Work } from '../../base/work.ts';
import { fileKey } from '../spec/manifest.ts';
import type { Table } from '../table/table.ts';
import type { DiffPlan } from './diff.ts';
import { compareFiles, deleteFilesOf, fileOf, ignoringSequence } from './files.ts';
import { resolveKey } from './keys.ts';
import { type LeniencyOptions, resolveLeniency } from './leniency.ts';
import { assignedBy, defaultPairing, lineageGap, type Pairing } from './pairing.ts';
import { comparedFields, type Range, routeOf, seesDroppedField } from './range.ts';
import { isIntegerKey, readsWholeRows } from './scan.ts';

export interface DiffOptions extends LeniencyOptions {
  /** Key columns to pair by: their names, or their field ids. */
  key?: (string | number)[] | undefined;
  /** Whether the key is our guess, not the user's choice. */
  isProposed?: boolean | undefined;
  /** Pair whole rows, whatever else would apply. */
  wholeRows?: boolean | undefined;
  /** Compare the values of every pair, instead of trusting an unchanged sequence number. */
  verify?: boolean | undefined;
}

/** Reads manifests, and no data file, to find what must be read and how its rows will be paired. */
export async function planDiff(table: Table, range: Range, options: DiffOptions, work: Work): Promise<DiffPlan> {
  const fields = comparedFields(range);
  const schema = { ...range.to.schema, fields };
  const key = resolveKey(schema, options.key ?? []);
  const leniency = resolveLeniency(schema, options);
  const route = routeOf(table.metadata, range);
  const files = await compareFiles(table, range, work);
  const gap = lineageGap(range, route, files);
  const chosen: Pairing = {
    by: key.length > 0 ? 'key' : 'rows',
    reason: options.isProposed ? 'proposed' : 'chosen',
    key,
  };
  const pairing = key.length > 0 || options.wholeRows ? chosen : defaultPairing(schema, gap);
  // A sequence number names one version of a row only if the commit that wrote it is in both sides' past.
  const isTrusting = !options.verify && !seesDroppedField(table.metadata, range);
  const renumberedBy = [...route.undone, ...route.applied].find(
    (snapshot) => gap === 'renumbered' && assignedBy(snapshot, files.renumbered!),
  );
  return {
    table,
    sources: { before: { table }, after: { table } },
    leniency,
    range,
    route,
    fields,
    files: pairing.by === 'row-id' ? files : ignoringSequence(files),
    pairing,
    lineage: gap !== 'no-lineage' && gap !== 'upgrade',
    trustedSequence: isTrusting && route.base ? route.base.sequenceNumber : -1,
    ...(renumberedBy && { renumberedBy }),
  };
}

export interface DiffCost {
  files: number;
  /** Stored rows in those files. */
  rows: number;
  /** The size of those files and their deletes, which is all that one reading of them can fetch. */
  bytes: number;
  /** Whether every column is sure to be read. If not, lineage or key columns come first and values where needed. */
  allColumns: boolean;
  /** What the pairing holds in memory, at most. */
  memoryBytes: number;
}

export function costOf(plan: DiffPlan): DiffCost {
  const { changed } = plan.files;
  const deletes = new Map(
    deleteFilesOf(changed).map((file) => [fileKey(file), file.contentSizeInBytes ?? file.fileSizeInBytes]),
  );
  let rows = 0;
  let bytes = 0;
  let held = 0;
  for (const change of changed) {
    const { recordCount, fileSizeInBytes } = fileOf(change);
    rows += recordCount;
    bytes += fileSizeInBytes;
    // Of a file that both sides hold, the diff keeps in memory only the rows that a delete removes.
    let deleted = change.before && change.after ? 0 : recordCount;
    for (const task of [change.before, change.after])
      for (let i = 0; task && i < task.deletes.length && deleted < recordCount; i++)
        deleted += task.deletes[i]!.recordCount;
    held += Math.min(recordCount, deleted);
  }
  for (const size of deletes.values()) bytes += size;
  const allColumns = readsWholeRows(plan);
  const { key } = plan.pairing;
  const rowBytes =
    5 + (plan.lineage ? 6 : 0) + (allColumns ? 16 : 0) + (key.length === 0 ? 0 : isIntegerKey(key) ? 8 : 16);
  return { files: changed.length, rows, bytes, allColumns, memoryBytes: held * rowBytes };
}
