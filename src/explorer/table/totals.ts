import { readAhead, type Work } from '../../base/work.ts';
import { disputedRows, wrongFigure } from '../../iceberg/spec/bookkeeping.ts';
import { CONTENTS } from '../../iceberg/spec/manifest.ts';
import type { Snapshot } from '../../iceberg/spec/metadata.ts';
import { MANIFESTS_AHEAD, type Table } from '../../iceberg/table/table.ts';

/** What a snapshot's live files hold. Deletes overlap and dangle, so live rows cannot be had by subtracting. */
export interface Totals {
  dataFiles: number;
  deleteFiles: number;
  storedRows: number;
  positionDeletes: number;
  equalityDeletes: number;
  /** Of data and delete files. */
  bytes: number;
}

/** Counted from the manifests, since a summary's totals are optional, and wrong in some real tables. */
export async function countTotals(table: Table, snapshot: Snapshot | undefined, work: Work): Promise<Totals> {
  const totals = { dataFiles: 0, deleteFiles: 0, storedRows: 0, positionDeletes: 0, equalityDeletes: 0, bytes: 0 };
  const rowsOf = {
    data: 'storedRows',
    'position-deletes': 'positionDeletes',
    'equality-deletes': 'equalityDeletes',
  } as const;
  const files = await table.manifestFiles(snapshot, work);
  let done = 0;
  for await (const manifest of readAhead(files, MANIFESTS_AHEAD, work, (file) => table.manifest(file))) {
    const { contents, recordCounts, fileSizes, contentSizes } = manifest.entries;
    for (let i = 0; i < manifest.count; i++) {
      if (!manifest.isLive(i)) continue;
      const content = CONTENTS[contents[i]!]!;
      totals[content === 'data' ? 'dataFiles' : 'deleteFiles']++;
      totals[rowsOf[content]] += Math.max(0, recordCounts[i]!);
      totals.bytes += contentSizes.get(i) ?? fileSizes[i]!;
    }
    for (const notice of table.misrecorded(manifest)) work.notice(notice);
    work.progress('manifests', ++done, files.length);
  }
  const total = disputedRows(snapshot, totals.storedRows);
  if (total !== undefined) work.notice(wrongFigure('total-records', table.metadataLocation, total, totals.storedRows));
  return totals;
}
