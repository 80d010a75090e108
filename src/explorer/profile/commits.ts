/** A line's commits, with what is unusual in each, and what each wrote to a column. */
import { isAbort, problemOf } from '../../base/problem.ts';
import { type Commit, commitOf, entriesOf, readWritten } from '../../iceberg/profile/commits.ts';
import { profilerOf } from '../../iceberg/profile/profile.ts';
import { findUnusual, type Oddity, type Unusual, usualGap } from '../../iceberg/profile/unusual.ts';
import { vectorOf } from '../../iceberg/read/packing.ts';
import { scanTasks } from '../../iceberg/read/scan.ts';
import { displayValue } from '../../iceberg/spec/format.ts';
import { ancestorsOf, schemaOf, type TableMetadata } from '../../iceberg/spec/metadata.ts';
import { type FieldPath, fieldsById, isNested, isNumeric, type Schema, typeName } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { pathSql } from '../../iceberg/sql/names.ts';
import { literalSql } from '../../iceberg/sql/print.ts';
import { type Context, type StateRequest, stateOf, tableMemo } from '../session.ts';
import { type SnapshotInfo, snapshotInfo } from '../table/snapshots.ts';
import { sumText } from './columns.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'commits-shallow': { read: number; total: number };
  }
}

export interface CommitsRequest extends StateRequest {
  /** How many of the newest commits have their manifests read. With none, only the metadata file is used. */
  depth: number;
  /** Follows main where the snapshot is on it, so that later commits are seen too. */
  wholeLine?: boolean | undefined;
}

interface SchemaChanges {
  added: string[];
  dropped: string[];
  changed: string[];
}

export type Note = (
  | Exclude<Oddity<string>, { kind: 'schema-change' }>
  | ({ kind: 'schema-change' } & SchemaChanges)
) & {
  column: string | undefined;
  /** A predicate for the rows that are out of the ordinary, in the names of the commit's own schema. */
  where?: string | undefined;
};

export interface UnusualCommit {
  snapshot: SnapshotInfo;
  notes: Note[];
}

/** A wide table has fewer commits read. */
const MOST_FIGURES = 300_000;

const histories = tableMemo<{ commits: Commit[]; columns: FieldPath[]; found: Map<Commit, Unusual[]>; read: number }>(
  3,
);

export async function commitHistory(request: CommitsRequest, context: Context) {
  const { table, snapshot, schema: own } = await stateOf(request, context);
  const { metadata } = table;
  const main = ancestorsOf(metadata, metadata.currentSnapshot);
  const isMain = request.wholeLine && (!snapshot || main.includes(snapshot));
  const [line, schema] = isMain ? [main, metadata.currentSchema] : [ancestorsOf(metadata, snapshot), own];
  const history = await histories(
    table,
    [line[0]?.snapshotId, schema.schemaId, request.depth],
    context.work,
    async (work) => {
      const commits = line.toReversed().map((one) => commitOf(table, one));
      const leaves = [...fieldsById(schema).values()].filter(
        ({ field, repeated }) => !repeated && !isNested(field.type),
      );
      const read = Math.min(commits.length, request.depth, Math.ceil(MOST_FIGURES / (leaves.length + 1)));
      const columns = read > 0 ? leaves : [];
      await readWritten(table, commits.slice(commits.length - read), columns, work);
      return { commits, columns, read, found: findUnusual(commits, columns) };
    },
  );
  const notesOf = (commit: Commit) =>
    (history.found.get(commit) ?? []).flatMap((one) => noteOf(metadata, commit, one, request.zone));
  return { ...history, table, notesOf };
}

function schemaChanges(before: Schema, after: Schema): SchemaChanges {
  const [old, now] = [fieldsById(before), fieldsById(after)];
  const only = (a: typeof old, b: typeof old) =>
    [...a]
      .filter(([id, { path }]) => !b.has(id) && (path.length < 2 || b.has(path.at(-2)!.id)))
      .map(([, { name }]) => name);
  const changed = [...now].flatMap(([id, { field, name }]) => {
    const was = old.get(id);
    if (was && was.field.name !== field.name) return `${was.name} → ${name}`;
    return was && !isNested(field.type) && typeName(was.field.type) !== typeName(field.type)
      ? `${name}: ${typeName(was.field.type)} → ${typeName(field.type)}`
      : [];
  });
  return { added: only(now, old), dropped: only(old, now), changed };
}

function noteOf(
  metadata: TableMetadata,
  { snapshot }: Commit,
  { column: path, ...oddity }: Unusual,
  zone: string,
): Note[] {
  const column = path?.name;
  const text = (value: Value) => displayValue(path!.field.type, value, zone);
  const rows = (test: string) => {
    const then = fieldsById(schemaOf(metadata, snapshot)).get(path!.field.id);
    return then && `${pathSql(then)} ${test}`;
  };
  if (oddity.kind === 'range-jump') {
    const { side, value, usual } = oddity;
    // Where the values merely stop short, no row stands out.
    const beyond =
      side === 'short'
        ? undefined
        : rows(`${side === 'above' ? '>' : '<'} ${literalSql(path!.field.type, usual, zone)}`);
    return [{ ...oddity, column, value: text(value), usual: text(usual), where: beyond }];
  }
  if (oddity.kind === 'null-surge') return [{ ...oddity, column, where: rows('IS NULL') }];
  if (oddity.kind === 'constant') return [{ ...oddity, column, value: text(oddity.value) }];
  if (oddity.kind !== 'schema-change') return [{ ...oddity, column }];
  const before = metadata.schemas.get(oddity.earlierId);
  const changes = before && schemaChanges(before, schemaOf(metadata, snapshot));
  return changes && Object.values(changes).flat().length > 0 ? [{ kind: oddity.kind, column, ...changes }] : [];
}

export async function unusualCommits(request: CommitsRequest, context: Context) {
  const { commits, read, notesOf } = await commitHistory(request, context);
  const unusual = commits.map(
    (commit): UnusualCommit => ({ snapshot: snapshotInfo(commit.snapshot), notes: notesOf(commit) }),
  );
  return {
    unusual: unusual.filter(({ notes }) => notes.length > 0).reverse(),
    read,
    total: commits.length,
    usualGapMs: usualGap(commits),
  };
}

export interface WrittenPoint {
  snapshot: SnapshotInfo;
  /** For drawing; absent for a column that is no number or time. */
  range: [number, number] | undefined;
  texts: [string, string] | undefined;
  nullShare: number | undefined;
  notes: Note[];
}

/** What each commit wrote to one column, and the column's names and types over time. */
export async function columnHistory(request: CommitsRequest & { id: number }, context: Context) {
  const { table, commits, columns, notesOf } = await commitHistory(request, context);
  const place = columns.findIndex(({ field }) => field.id === request.id);
  const { field, name } = columns[place] ?? {};
  const points = commits.flatMap((commit): WrittenPoint[] => {
    const { values, nulls, lower = null, upper = null } = commit.added?.columns[place] ?? {};
    if (!field || !commit.added) return [];
    const unit = field.type.kind === 'decimal' ? 10 ** field.type.scale : 1;
    const isBounded = lower !== null && upper !== null;
    const isDrawn =
      isBounded &&
      (typeof lower === 'number' || typeof lower === 'bigint') &&
      Number.isFinite(Number(upper) - Number(lower));
    return [
      {
        snapshot: snapshotInfo(commit.snapshot),
        range: isDrawn ? [Number(lower) / unit, Number(upper) / unit] : undefined,
        texts: isBounded
          ? [displayValue(field.type, lower, request.zone), displayValue(field.type, upper, request.zone)]
          : undefined,
        nullShare: values && nulls !== undefined ? nulls / values : undefined,
        notes: notesOf(commit).filter(({ column }) => column === name),
      },
    ];
  });
  const versions = [...table.metadata.schemas.values()]
    .sort((a, b) => a.schemaId - b.schemaId)
    .flatMap((schema) => {
      const own = fieldsById(schema).get(request.id);
      const first = commits.find(({ snapshot }) => snapshot.schemaId === schema.schemaId);
      return own
        ? {
            name: own.name,
            type: isNested(own.field.type) ? own.field.type.kind : typeName(own.field.type),
            since: first && snapshotInfo(first.snapshot),
          }
        : [];
    })
    .filter((version, i, all) => version.name !== all[i - 1]?.name || version.type !== all[i - 1]?.type);
  const bytes = commits.reduce((sum, { added }) => sum + (added?.columns[place]?.bytes ?? 0), 0);
  return { points, versions, isNumeric: field !== undefined && isNumeric(field.type), bytes };
}

/** By snapshot id, the sum of a column over the files that each commit added. One whose files are gone is left out. */
export async function columnSums(request: CommitsRequest & { id: number }, context: Context) {
  const { table, commits, columns } = await commitHistory(request, context);
  const column = columns.find(({ field }) => field.id === request.id)!;
  const [top] = column.path;
  const written = commits.filter(({ added }) => added);
  const sums: Record<string, string> = {};
  for (const [done, { snapshot }] of written.entries()) {
    context.work.progress('snapshots', done, written.length);
    const profiler = profilerOf(column);
    try {
      for await (const { manifest, added } of entriesOf(table, snapshot)) {
        const tasks = added.map((entry) => ({ file: manifest.dataFile(entry), deletes: [] }));
        for await (const batch of scanTasks(table, tasks, { fields: [top!] }, context.work.withoutProgress()))
          profiler.add(vectorOf(top!.type, batch.columns[0]!, batch.rows.length));
      }
      const { sum } = profiler.finish();
      if (sum !== null) sums[String(snapshot.snapshotId)] = sumText(column.field.type, sum);
    } catch (error) {
      if (isAbort(error)) throw error;
      context.work.notice(problemOf(error));
    }
  }
  return sums;
}
