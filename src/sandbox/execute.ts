/**
 * Runs one statement on a copy of the warehouse, so that a failure changes nothing.
 *
 * A statement first writes its data and delete files, and only then commits. That split is what lets two writers race:
 * the second does its work on the table as it was before the first, tries to commit, finds that it has lost, and then
 * either commits again on top of the winner or gives up.
 */
import { formatIdentifier } from '../base/identifier.ts';
import type { Problem } from '../base/problem.ts';
import type { Work } from '../base/work.ts';
import { columnInfo } from '../explorer/cell.ts';
import { commit, writeUncommitted } from '../iceberg/write/commit.ts';
import { Output } from '../iceberg/write/output.ts';
import { choiceOf } from '../iceberg/write/properties.ts';
import { unsupported } from '../iceberg/write/unsupported.ts';
import { headOf } from '../iceberg/write/updates.ts';
import { MemoryStorage } from '../storage/memory.ts';
import { compareFiles, kindByName, listOf } from './change.ts';
import type { DataSource } from './files.ts';
import type { Change, Race, StatementOutcome } from './outcome.ts';
import { parseStatement } from './parse/statements.ts';
import type { Statement, StatementOf } from './parse/syntax.ts';
import type { Piece } from './parse/tokens.ts';
import { broken, isSameName } from './problems.ts';
import { callProcedure } from './procedures/call.ts';
import { type Pending, SETTINGS, Session } from './session.ts';
import { alter } from './statements/alter.ts';
import { create } from './statements/create.ts';
import { deleteOrUpdate } from './statements/delete-update.ts';
import { insert } from './statements/insert.ts';
import { merge } from './statements/merge.ts';
import { LONG, STRING } from './translate/typed.ts';
import { findTable, openEntry, type TableEntry, tableNamed, unknownTable, type Warehouse } from './warehouse.ts';

export interface Execution {
  warehouse: Warehouse;
  isQuery?: boolean;
  problem?: Problem | undefined;
  result?: StatementOutcome['result'];
  /** With the table as it was and as it is, for the caller to give their addresses. */
  change?: Omit<Change, 'before' | 'after'> & { before: TableEntry | undefined; after: TableEntry | undefined };
}

export interface Circumstances {
  warehouse: Warehouse;
  /** As it was before the statement above, if there is one. */
  earlier: Warehouse | undefined;
  seed: string;
  randomSeed: string;
  nowMs: number;
  file: (name: string) => Promise<DataSource>;
  work: Work;
}

type Committing = StatementOf<'create' | 'insert' | 'delete' | 'update' | 'merge' | 'alter' | 'call'>;

const NOTHING = listOf([]);
const BLANK = {
  branch: 'main',
  operation: undefined,
  written: [],
  discarded: [],
  reused: NOTHING,
  removed: NOTHING,
  erased: NOTHING,
  race: undefined,
  crashed: false,
};

export async function execute(piece: Piece, given: Circumstances): Promise<Execution> {
  const { warehouse, seed, randomSeed, nowMs, file, work } = given;
  const { statement, manner } = parseStatement(piece);
  if (statement.kind === 'select' || statement.kind === 'create-namespace')
    return { warehouse, isQuery: statement.kind === 'select' };
  if (statement.kind === 'use')
    return {
      warehouse: { ...warehouse, namespace: statement.namespace.slice(statement.namespace.length > 1 ? 1 : 0) },
    };
  if (statement.kind === 'set') return { warehouse: withSetting(warehouse, statement) };
  if (statement.kind === 'drop') return drop(warehouse, statement);

  const storage = new MemoryStorage(warehouse.storage);
  const { tables } = manner === 'CONCURRENTLY' ? (given.earlier ?? broken('no-race')) : warehouse;
  const words = new Set(piece.tokens.map(({ text }) => text.toLowerCase()));
  const output = new Output(storage, seed, nowMs);
  const session = new Session({ warehouse: { ...warehouse, storage, tables }, output, randomSeed, words, file, work });
  try {
    return await conclude(session, await prepare(session, statement), warehouse, manner === 'CRASH');
  } finally {
    await session.evaluator.close();
  }
}

function prepare(session: Session, statement: Committing): Promise<Pending> | Pending {
  switch (statement.kind) {
    case 'create':
      return create(session, statement);
    case 'insert':
      return insert(session, statement);
    case 'merge':
      return merge(session, statement);
    case 'alter':
      return alter(session, statement);
    case 'call':
      return callProcedure(session, statement);
    default:
      return deleteOrUpdate(session, statement);
  }
}

async function conclude(session: Session, pending: Pending, present: Warehouse, crashes: boolean): Promise<Execution> {
  const { output, snapshotCounts } = session;
  const { target, reason, apply, validate, where } = pending;
  const { entry: start, branch } = target;
  const warehouse = { ...present, storage: session.warehouse.storage, snapshotCounts };
  const before = present.tables.find(({ name }) => isSameName(name.join('/'), start.name.join('/')));
  const idAt = (entry: TableEntry | undefined) => entry && headOf(entry.metadata, branch)?.snapshotId.toString();
  const change = {
    ...BLANK,
    table: formatIdentifier(start.name),
    branch,
    reason,
    where,
    before,
    after: before,
    written: output.written,
  };

  let race: Race | undefined;
  let discarded: string[] = [];
  const isOvertaken = (before?.version ?? 0) !== start.version;
  if (isOvertaken && (apply || pending.erased)) {
    if (apply) writeUncommitted(output, start.version > 0 ? start : undefined, await apply(target.table));
    const isSameTable =
      before !== undefined &&
      before.metadata.tableUuid === start.metadata.tableUuid &&
      before.metadata.formatVersion === start.metadata.formatVersion;
    const clash =
      isSameTable && validate
        ? await validate(openEntry(warehouse, before))
        : ({ conflict: 'table-changed', file: undefined } as const);
    const snapshots = { startSnapshotId: idAt(start), winnerSnapshotId: idAt(before) };
    if (clash) {
      const lost = {
        race: { ...snapshots, outcome: 'conflict', ...clash } as const,
        discarded: output.written.map(({ path }) => path),
      };
      return { warehouse: present, problem: { code: 'sandbox-conflict', ...clash }, change: { ...change, ...lost } };
    }
    race = { ...snapshots, outcome: 'retried' };
    discarded = output.written.filter(({ kind }) => kind !== 'data' && !/delet/.test(kind)).map(({ path }) => path);
  }

  const base = openEntry(warehouse, (apply && before) || start);
  const next = await apply?.(base);
  if (crashes) {
    if (next) writeUncommitted(output, before, next);
    return { warehouse, change: { ...change, crashed: true } };
  }
  const after = next ? { ...start, ...commit(output, before, next) } : before;
  const table = openEntry(warehouse, after ?? start);
  const made = [...table.metadata.snapshots.values()].filter(
    ({ snapshotId }) => next && !base.metadata.snapshots.has(snapshotId),
  );
  // The lost attempt's own manifests were used again.
  const listed = (await Promise.all(made.map((snapshot) => table.manifestFiles(snapshot))))
    .flat()
    .map(({ path }) => path);
  discarded = discarded.filter((path) => !listed.includes(path));
  const sideOf = ({ metadata }: typeof table) => headOf(metadata, branch) ?? metadata.currentSnapshot;
  const files = await compareFiles({ table: base, snapshot: sideOf(base) }, { table, snapshot: sideOf(table) });
  for (const path of [...discarded, ...(pending.erased ?? []).map((note) => note.path)]) output.delete(path);

  const tables = before
    ? present.tables.map((entry) => (entry === before ? after! : entry))
    : [...present.tables, ...(after ? [after] : [])];
  return {
    warehouse: { ...warehouse, tables },
    result: pending.result && resultOf(pending.result),
    change: {
      ...change,
      ...files,
      after,
      operation: made[0]?.operation,
      erased: listOf(pending.erased ?? []),
      race,
      discarded,
    },
  };
}

function resultOf({ columns, rows }: NonNullable<Pending['result']>): Execution['result'] {
  const typeAt = (i: number) => (rows.length === 0 || typeof rows[0]![i] === 'string' ? STRING : LONG);
  return {
    columns: columns.map((name, id) => columnInfo({ id, name, required: false, type: typeAt(id) })),
    rows: rows.map((row) => row.map((value) => value?.toString() ?? null)),
    total: rows.length,
  };
}

/** As in a Hadoop catalog, the table's folder goes with it. */
function drop(warehouse: Warehouse, { table, ifExists }: StatementOf<'drop'>): Execution {
  const entry = (ifExists ? tableNamed : findTable)(warehouse, table);
  const common = { ...BLANK, table: formatIdentifier(entry?.name ?? table), before: entry, after: undefined };
  if (!entry)
    return ifExists
      ? { warehouse, change: { ...common, reason: { kind: 'nothing', why: 'absent' } } }
      : unknownTable(warehouse, table);
  const storage = new MemoryStorage(warehouse.storage);
  const erased = storage
    .filesIn(entry.metadata.location)
    .map(([path, { bytes }]) => ({ path, kind: kindByName(path), bytes: bytes.length }));
  for (const { path } of erased) MemoryStorage.delete(storage, path);
  return {
    warehouse: { ...warehouse, storage, tables: warehouse.tables.filter((other) => other !== entry) },
    change: { ...common, reason: { kind: 'drop' }, erased: listOf(erased) },
  };
}

function withSetting(warehouse: Warehouse, { key: typed, value }: Statement & { kind: 'set' }): Warehouse {
  const key = Object.values(SETTINGS).find((known) => isSameName(known, typed)) ?? unsupported(`SET ${typed}`);
  const settings = new Map(warehouse.settings);
  if (value === undefined) settings.delete(key);
  else
    settings.set(
      key,
      key === SETTINGS.overwriteMode ? choiceOf(new Map([[key, value]]), key, ['static', 'dynamic']) : value,
    );
  if (settings.has(SETTINGS.wapId) && settings.has(SETTINGS.wapBranch))
    unsupported(`${SETTINGS.wapId}, ${SETTINGS.wapBranch}`);
  return { ...warehouse, settings };
}
