import type { FileChange } from '../../iceberg/diff/files.ts';
import type { Kind } from '../../iceberg/diff/side.ts';
import type { Flow } from '../../iceberg/diff/tally.ts';
import type { FileScanTask } from '../../iceberg/scan/task.ts';
import { isDeletionVector } from '../../iceberg/spec/manifest.ts';

/** One file, or all those that found no room of their own. */
interface FlowNode {
  path: string | undefined;
  files: number;
  /** For a file that stays, what takes rows out of it or once did. */
  deletes: 'vector' | 'files' | undefined;
}

/** `from` and `to` are places in `before` and `after`. */
export interface FlowLink {
  from: number | undefined;
  to: number | undefined;
  kind: Kind;
  rows: number;
}

export interface FlowPicture {
  before: FlowNode[];
  after: FlowNode[];
  links: FlowLink[];
}

const NODES = 5;

/** Keeps the files with most updates and deletes, then the largest, and gathers the rest. */
export function flowPicture(all: Flow[], changed: FileChange[]): FlowPicture {
  const flows = all.filter(({ kind }) => kind !== 'undecided');
  const kept = new Map<FileScanTask, FlowNode['deletes']>();
  for (const { before, after } of changed) {
    if (!before || !after) continue;
    const deletes = [...before.deletes, ...after.deletes].every(isDeletionVector) ? 'vector' : 'files';
    kept.set(before, deletes).set(after, deletes);
  }

  const column = (end: 'from' | 'to') => {
    const weights = new Map<FileScanTask, { changes: number; rows: number }>();
    for (const { [end]: task, kind, rows } of flows) {
      if (!task) continue;
      const { changes, rows: known } = weights.get(task) ?? { changes: 0, rows: 0 };
      weights.set(task, {
        changes: changes + (kind === 'updated' || kind === 'deleted' ? rows : 0),
        rows: known + rows,
      });
    }
    const ranked = [...weights].sort(([, a], [, b]) => b.changes - a.changes || b.rows - a.rows);
    const own = new Set(ranked.slice(0, ranked.length > NODES ? NODES - 1 : NODES).map(([task]) => task));
    const shown = [...weights.keys()].filter((task) => own.has(task));
    const nodes: FlowNode[] = shown.map((task) => ({ path: task.file.path, files: 1, deletes: kept.get(task) }));
    if (ranked.length > own.size) nodes.push({ path: undefined, files: ranked.length - own.size, deletes: undefined });
    return { nodes, place: (task?: FileScanTask) => task && (own.has(task) ? shown.indexOf(task) : shown.length) };
  };
  const [before, after] = [column('from'), column('to')];

  const links = new Map<string, FlowLink>();
  for (const flow of flows) {
    const link = { from: before.place(flow.from), to: after.place(flow.to), kind: flow.kind };
    const key = [link.from, link.to, link.kind].join();
    links.set(key, { ...link, rows: flow.rows + (links.get(key)?.rows ?? 0) });
  }
  return { before: before.nodes, after: after.nodes, links: [...links.values()] };
}
