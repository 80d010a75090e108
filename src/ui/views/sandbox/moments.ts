import type { StateRequest } from '../../../explorer/session.ts';
import type { Change, FileNote, SandboxRun, TableMoment } from '../../../sandbox/outcome.ts';

/** A table as the last statement about it left it. */
export interface TableAt {
  name: string;
  moment: TableMoment;
  branch: string;
  /** That statement's number, from 1, and what it did. A fork that no statement has touched has neither. */
  number?: number;
  change?: Change;
}

/** The tables after `count` statements, in the order of their creation. */
export function tablesAfter({ fork, statements }: SandboxRun, count: number): TableAt[] {
  const tables = new Map<string, TableAt>();
  if (fork) tables.set(fork.name, { name: fork.name, moment: fork, branch: 'main' });
  for (const [i, { change }] of statements.slice(0, count).entries()) {
    if (!change) continue;
    const { table: name, after, branch } = change;
    if (after) tables.set(name, { name, moment: after, branch, number: i + 1, change });
    else tables.delete(name);
  }
  return [...tables.values()];
}

/** The table that a statement's own spelling of a name means. */
export function tableNamed(tables: TableAt[], typed: string | undefined): TableAt | undefined {
  const spelled = `.${typed?.toLowerCase()}`;
  const found = tables.filter(({ name }) => {
    const own = `.${name.toLowerCase()}`;
    return own.endsWith(spelled) || spelled.endsWith(own);
  });
  return typed !== undefined && found.length === 1 ? found[0] : undefined;
}

/** Main is read without a snapshot's id, which would bring that snapshot's schema in place of the newest. */
export function stateAt({ address, snapshotId }: TableMoment, branch: string): StateRequest {
  return { address, zone: 'UTC', at: branch === 'main' ? undefined : snapshotId };
}

/** The files that a statement wrote and kept. */
export function keptFiles({ written, discarded }: Change): FileNote[] {
  const gone = new Set(discarded);
  return written.filter(({ kind, path }) => kind !== 'pointer' && !gone.has(path));
}

export const STAGES = ['start', 'files', 'manifests', 'list', 'metadata', 'pointer'] as const;
export type Stage = (typeof STAGES)[number];

export function stageOf({ kind }: Pick<FileNote, 'kind'>): Stage {
  if (kind === 'manifest') return 'manifests';
  if (kind === 'manifest-list') return 'list';
  return kind === 'metadata' || kind === 'pointer' ? kind : 'files';
}

/** The stages that a commit went through; none if it never happened. */
export function stagesOf(change: Change | undefined): Stage[] {
  if (!change?.after || !change.written.some(({ kind }) => kind === 'pointer')) return [];
  const reached = new Set(keptFiles(change).map(stageOf));
  return STAGES.filter((stage) => stage === 'start' || stage === 'pointer' || reached.has(stage));
}
