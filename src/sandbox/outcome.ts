/** What the page asks of the sandbox, and what it is told. All of it is plain data. */
import type { Problem } from '../base/problem.ts';
import type { TableAddress } from '../catalog/opened.ts';
import type { SqlPage } from '../explorer/sql/engine.ts';

/** All that decides a warehouse: the same source always gives the same files. */
export interface SandboxSource {
  script: string;
  /** A real table that the warehouse starts with, under its own name unless another is given. */
  fork?: { address: TableAddress; name?: string[] | undefined } | undefined;
  /** When the clock starts. It then gains a second with each statement. */
  startMs?: number | undefined;
}

/** In the order in which a commit writes them. */
export type FileKind =
  | 'data'
  | 'position-deletes'
  | 'deletion-vector'
  | 'equality-deletes'
  | 'manifest'
  | 'manifest-list'
  | 'metadata'
  | 'pointer';

export interface FileNote {
  /** As recorded, and so as the tree names it. */
  path: string;
  kind: FileKind;
  bytes: number;
  /** Of a data or delete file. */
  rows?: number | undefined;
}

/** A count, with the first of the files. */
export interface FileList {
  count: number;
  files: FileNote[];
}

export type RowCommand = 'delete' | 'update' | 'merge';

export type Alteration =
  | 'add-column'
  | 'rename-column'
  | 'drop-column'
  | 'alter-column'
  | 'add-partition-field'
  | 'drop-partition-field'
  | 'replace-partition-field'
  | 'write-order'
  | 'properties'
  | 'upgrade'
  | 'create-branch'
  | 'create-tag'
  | 'drop-branch'
  | 'drop-tag';

/** Why a statement wrote what it did. */
export type Reason =
  | { kind: 'create'; formatVersion: number; rows: number | undefined }
  | { kind: 'drop' }
  | { kind: 'append'; rows: number; partitions: number }
  | { kind: 'overwrite'; rows: number }
  /** Every row of the files matched, so none was read. */
  | { kind: 'metadata-delete'; rows: number }
  /** `copied` rows were unchanged, but shared a file with one that changed. */
  | {
      kind: 'copy-on-write' | 'position-deletes' | 'deletion-vectors';
      command: RowCommand;
      inserted: number;
      updated: number;
      deleted: number;
      copied: number;
    }
  /** `name` is the column, partition field, property or ref. */
  | { kind: 'alter'; change: Alteration; name: string }
  | { kind: 'rewrite-data-files'; strategy: 'binpack' | 'sort'; rewritten: number; added: number }
  | { kind: 'rewrite-position-deletes' | 'rewrite-manifests'; rewritten: number; added: number }
  | { kind: 'expire-snapshots'; snapshots: number }
  | { kind: 'remove-orphans'; files: number }
  /** A ref now names another snapshot, and nothing else was written. */
  | { kind: 'move-ref'; how: 'rollback' | 'fast-forward' | 'cherry-pick'; ref: string }
  | { kind: 'cherry-pick'; sourceSnapshotId: string }
  /** `too-few-files` and `too-recent` are a procedure's defaults at work; `no-effect` is a statement such as USE. */
  | { kind: 'nothing'; why: 'exists' | 'absent' | 'too-few-files' | 'too-recent' | 'unchanged' | 'no-effect' };

/** A table at one moment of a script. */
export interface TableMoment {
  /** Any question takes it. */
  address: TableAddress;
  /** Of the branch that the statement is about; absent while that is empty. */
  snapshotId: string | undefined;
}

export type Conflict = 'file-removed' | 'rows-added' | 'deletes-added' | 'table-changed';

/** A statement after CONCURRENTLY starts from the table as it was before the statement above it. */
export type Race = { startSnapshotId: string | undefined; winnerSnapshotId: string | undefined } & (
  | { outcome: 'retried' }
  | { outcome: 'conflict'; conflict: Conflict; file: string | undefined }
);

export interface Change {
  /** Such as `demo.t`. */
  table: string;
  branch: string;
  /** Absent before CREATE and after DROP. */
  before: TableMoment | undefined;
  after: TableMoment | undefined;
  /** Of the new snapshot, if there is one. */
  operation: string | undefined;
  reason: Reason;
  /** Every file, in the order of writing. The pointer is last, and absent if the commit did not happen. */
  written: FileNote[];
  /** Those of `written` that were deleted again: a lost attempt's, or all after a conflict. */
  discarded: string[];
  /** Manifests, data and delete files that the branch had before and still has. */
  reused: FileList;
  /** Those that it no longer has. They stay in storage for the older snapshots. */
  removed: FileList;
  /** Files that left storage. A forked table's own files are listed, but never touched. */
  erased: FileList;
  race: Race | undefined;
  /** After CRASH, the writer stopped just short of the pointer, and its files are orphans. */
  crashed: boolean;
  /** What of its condition could rule out files, as a predicate for Prune. */
  where?: string | undefined;
}

export interface StatementOutcome {
  /** Without the comments before it and the semicolon after it. */
  text: string;
  /** Where `text` lies in the script. */
  from: number;
  to: number;
  line: number;
  /** The warehouse after it, for `sqlPage` and `open`. */
  warehouse: TableAddress;
  /** Always a `sandbox-statement`, which gives the line and the cause. */
  problem?: Problem | undefined;
  /** The first rows of a SELECT, or what a CALL returns. */
  result?: Pick<SqlPage, 'columns' | 'rows' | 'total'> | undefined;
  /** A SELECT as the SQL view must be given it, to show the same rows. */
  query?: string | undefined;
  /** A conflict has both this and a problem. */
  change?: Change | undefined;
}

export interface SandboxTable extends TableMoment {
  name: string;
}

export interface SandboxRun {
  statements: StatementOutcome[];
  /** As the last statement left them, oldest first. */
  tables: SandboxTable[];
  warehouse: TableAddress;
  /** The forked table before any statement. */
  fork: SandboxTable | undefined;
  /** In memory. */
  bytes: number;
}
