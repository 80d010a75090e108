import { collect } from '../../base/streams.ts';
import type { Work } from '../../base/work.ts';
import { scanTasks } from '../read/scan.ts';
import { planScan } from '../scan/plan.ts';
import type { FileScanTask } from '../scan/task.ts';
import { fileKey } from '../spec/manifest.ts';
import { ancestorsOf, type Snapshot } from '../spec/metadata.ts';
import type { Filter } from '../sql/filter.ts';
import type { TableState } from '../table/refs.ts';
import type { Table } from '../table/table.ts';
import type { Place } from './row-history.ts';

/** A stretch of consecutive snapshots that each hold a matching row. */
interface Stretch {
  first: Snapshot;
  last: Snapshot;
  /** The next snapshot, which holds none; absent where the stretch reaches the end. */
  endedBy: Snapshot | undefined;
  /** A matching row of the first. */
  example: Place;
}

export interface Bisection {
  stretches: Stretch[];
  searched: number;
  /** The oldest snapshot searched, where still older ones have expired. */
  cutAt: Snapshot | undefined;
}

/**
 * Finds the snapshots, among `state`'s and its ancestors, in which some row matches. Rows come and go, so
 * halving would be wrong and every snapshot is tried; but a file is read only once for each set of deletes.
 */
export async function bisect(table: Table, state: TableState, filter: Filter, work: Work): Promise<Bisection> {
  const line = ancestorsOf(table.metadata, state.snapshot).reverse();
  const quiet = work.withoutProgress();
  const known = new Map<string, Place | undefined>();
  const keyOf = ({ file, deletes }: FileScanTask) =>
    [file.path, file.firstRowId, file.sequenceNumber, ...deletes.map(fileKey).sort()].join('\n');

  const findIn = async (snapshot: Snapshot): Promise<Place | undefined> => {
    const tasks = [...(await planScan(table, { ...state, snapshot }, filter, quiet)).tasks()];
    for (const task of tasks) if (known.get(keyOf(task))) return known.get(keyOf(task));
    const unread = tasks.filter((task) => !known.has(keyOf(task)));
    const [first] = await collect(scanTasks(table, unread, { fields: [], filter, limit: 1 }, quiet));
    const found = first && { path: first.task.file.path, position: first.firstPos + first.rows[0]! };
    for (const task of unread) {
      known.set(keyOf(task), task === first?.task ? found : undefined);
      if (task === first?.task) break;
    }
    return found;
  };

  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const [done, snapshot] of line.entries()) {
    work.progress('snapshots', done, line.length);
    const example = await findIn(snapshot);
    if (example && open) open.last = snapshot;
    else if (example) stretches.push((open = { first: snapshot, last: snapshot, endedBy: undefined, example }));
    else if (open) [open.endedBy, open] = [snapshot, undefined];
  }
  return { stretches, searched: line.length, cutAt: line[0]?.parentId === undefined ? undefined : line[0] };
}
