/** A script's course in Spark and in the sandbox, in a form in which the two must be equal. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { tableOf } from '../../explorer/session.ts';
import { type JsonObject, parseJson, stringifyJson } from '../../formats/json.ts';
import type { TableMetadata } from '../../iceberg/spec/metadata.ts';
import { parseTableMetadata } from '../../iceberg/spec/metadata-json.ts';
import { sparkType } from '../../sandbox/parse/types.ts';
import { sentenceOf } from '../commands.ts';
import { attempt, causeOf, context, linesOf } from './run.ts';

/** In a statement, `@N` stands for the id of the table's Nth snapshot. */
export interface Script {
  table: string;
  statements: string[];
}

/** What `fixtures/sandbox.py` says after a statement. `rows` are by branch. */
export interface Observed {
  error?: string;
  metadata?: string;
  rows?: Record<string, string[]>;
}

export interface Evaluated {
  type?: string;
  rows?: string[];
  error?: string;
}

export interface Recording {
  expressions: [query: string, answer: Evaluated][];
  scripts: [name: string, script: Script, steps: Observed[]][];
}

export const RECORDING = 'fixtures/sandbox-answers.json.gz';
export const recording = (): Recording => JSON.parse(gunzipSync(readFileSync(RECORDING)).toString());

export const columnsOf = ({ formatVersion }: Pick<TableMetadata, 'formatVersion'>): string =>
  formatVersion > 2 ? '*, _row_id, _last_updated_sequence_number' : '*';

/** Our `*` takes in the lineage columns that a query names. */
export const ourColumns = (metadata: Pick<TableMetadata, 'formatVersion'>, from: string): string =>
  `SELECT * FROM ${from}${metadata.formatVersion > 2 ? ' WHERE _row_id IS NULL OR _last_updated_sequence_number >= 0' : ''}`;

/** `statements` are as they ran, with their ids. */
export async function observe({
  table,
  statements: given,
}: Script): Promise<{ steps: Observed[]; statements: string[] }> {
  const [ids, statements, steps]: [bigint[], string[], Observed[]] = [[], [], []];
  for (const statement of given) {
    statements.push(statement.replace(/@(\d+)/g, (_, n: string) => String(ids[Number(n) - 1] ?? 1)));
    const done = await attempt(statements);
    const { problem } = done.statements.at(-1)!;
    const step: Observed = problem ? { error: sentenceOf(problem) } : {};
    steps.push(step);
    const address = done.tables.find(({ name }) => name === table)?.address;
    if (!address) continue;
    const { metadata } = await tableOf({ address, zone: 'UTC' }, context);
    ids.push(...[...metadata.snapshots.keys()].filter((id) => !ids.includes(id)));
    step.metadata = stringifyJson(metadata.json);
    step.rows = {};
    for (const { name, type } of metadata.refs.values())
      if (type === 'branch') step.rows[name] = await linesOf(address, ourColumns(metadata, `${table}.branch_${name}`));
  }
  return { steps, statements };
}

/** Sizes differ with the writer, and so does the count of manifests that a rewrite leaves. */
const FIGURES =
  /^(added|deleted|removed|total)-(?!files-size)|^(changed-partition-count|replace-partitions|wap\.id|published-wap-id)$/;

/** Snapshots are named by their order. Row ids may differ, so a row says only whether it kept its own. */
function* comparable(steps: Observed[]) {
  const order: bigint[] = [];
  const earlier = new Map<string, Map<string, unknown>>();
  for (const { error, metadata: text, rows = {} } of steps) {
    const metadata = text === undefined ? undefined : parseTableMetadata('', parseJson(text));
    const snapshots = [...(metadata?.snapshots.values() ?? [])];
    const made = snapshots.filter(({ snapshotId }) => !order.includes(snapshotId));
    order.push(...made.map(({ snapshotId }) => snapshotId));
    const place = (id: bigint | undefined) => order.indexOf(id ?? -1n) + 1;
    const branches = Object.entries(rows).map(([branch, lines]) => {
      const parsed = lines.map((line) => parseJson(line) as JsonObject);
      const before = earlier.get(branch);
      const rowIds = parsed.flatMap((row) => row._row_id ?? []);
      expect(new Set(rowIds).size, 'row ids are unique').toBe(rowIds.length);
      const keyOf = (row: JsonObject) => stringifyJson([row.id ?? null, row._row_id ?? null]);
      earlier.set(branch, new Map(parsed.map((row) => [keyOf(row), true])));
      const told = (row: JsonObject) =>
        typeof row._row_id === 'number' ? (before?.has(keyOf(row)) ? 'kept' : 'new') : row._row_id;
      return [branch, parsed.map((row) => stringifyJson({ ...row, _row_id: told(row) })).sort()] as const;
    });
    yield {
      failed: error !== undefined,
      made: made.map(({ operation, parentId, sequenceNumber, summary }) => ({
        operation,
        parent: place(parentId),
        sequenceNumber,
        ...Object.fromEntries([...summary].filter(([key]) => FIGURES.test(key))),
      })),
      rows: Object.fromEntries(branches),
      ...(metadata && {
        formatVersion: metadata.formatVersion,
        schema: metadata.currentSchema,
        spec: metadata.defaultSpec,
        sortOrder: metadata.defaultSortOrder,
        properties: Object.fromEntries([...metadata.properties].filter(([key]) => key !== 'owner')),
        refs: Object.fromEntries(
          [...metadata.refs].map(([name, ref]) => [name, { ...ref, snapshotId: place(ref.snapshotId) }]),
        ),
        snapshots: snapshots.map(({ snapshotId }) => place(snapshotId)),
        log: metadata.snapshotLog.map(({ snapshotId }) => place(snapshotId)),
      }),
    };
  }
}

export function expectSameCourse({ statements }: Script, ours: Observed[], sparks: Observed[]): void {
  const [own, expected] = [[...comparable(ours)], [...comparable(sparks)]];
  expect(own).toHaveLength(statements.length);
  for (const [i, statement] of statements.entries())
    expect(own[i], `${i + 1}: ${statement}\n${ours[i]!.error ?? ''}\n${sparks[i]!.error ?? ''}\n`).toEqual(expected[i]);
}

/** `isRefused` where the sandbox says that it does not support the query. */
export async function evaluate(query: string): Promise<Evaluated & { isRefused?: boolean }> {
  const { statements, tables } = await attempt([`CREATE TABLE t AS ${query}`]);
  const { problem } = statements[0]!;
  if (problem) return { error: sentenceOf(problem), isRefused: causeOf(problem)?.code === 'sandbox-unsupported' };
  const { address } = tables[0]!;
  const { metadata } = await tableOf({ address, zone: 'UTC' }, context);
  return {
    type: sparkType(metadata.currentSchema.fields[0]!.type).toLowerCase().replaceAll(' ', ''),
    rows: await linesOf(address, 'FROM t'),
  };
}
