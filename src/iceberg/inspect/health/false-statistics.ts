/**
 * Engines skip files by statistics without reading them, so false ones lose rows in silence. Each level is held against
 * the one below it: the manifest list's ranges against the entries, and the entries against Parquet's footers. Each lie
 * comes with a predicate that the file has a row for, and that its statistics rule out.
 */
import type { Problem } from '../../../base/problem.ts';
import { attempt } from '../../../base/problem.ts';
import { spread } from '../../../base/sorted.ts';
import { quoteString } from '../../../base/sql-tokens.ts';
import { readAhead, type Work } from '../../../base/work.ts';
import { sqlOrder } from '../../expr/order.ts';
import { isContradictory, metricsStats, type Stats, summaryStats, valueStats } from '../../expr/stats.ts';
import { openStored } from '../../read/open-file.ts';
import { Projection } from '../../read/projection.ts';
import type { Plan } from '../../scan/plan.ts';
import type { GroupMetrics } from '../../scan/row-groups.ts';
import { truncatesTimes } from '../../scan/stages.ts';
import { TaskList } from '../../scan/task-list.ts';
import type { DataFile, Manifest } from '../../spec/manifest.ts';
import { displayPartition } from '../../spec/partition.ts';
import { type FieldPath, fieldsById, isOrdered, type Type } from '../../spec/types.ts';
import type { Value } from '../../spec/values.ts';
import { pathSql } from '../../sql/names.ts';
import { literalSql } from '../../sql/print.ts';
import type { Table } from '../../table/table.ts';
import { EXAMPLES, type Finding, type Subject } from './finding.ts';
import { NO_FIX, rewriteAll, sparkCall } from './statements.ts';

const SAMPLED_FOOTERS = 32;
const FOOTERS_AHEAD = 8;

/** How many data files were held against their footers, of those that have one. */
export interface Footers {
  read: number;
  total: number;
  /** Why the others that were tried could not be read, unless they are missing, which is another rule's matter. */
  unreadable: Problem[];
}

interface Lie {
  path: string;
  /** `suspected` rests on the writer's known habit alone. */
  level: 'summary' | 'entry' | 'suspected';
  predicate: string;
}

export async function falseStatistics(subject: Subject, plan: Plan, allFooters: boolean, work: Work) {
  const { table } = subject;
  const columns = [...fieldsById(table.metadata.currentSchema).values()].filter(
    // Writers disagree on the order of UUIDs.
    ({ field: { type }, repeated }) => !repeated && isOrdered(type) && type.kind !== 'uuid',
  );
  const manifests = plan.manifests.flatMap(({ file, manifest }) => (file.content === 'data' && manifest) || []);
  const lies: Lie[] = [];
  for (const manifest of manifests) {
    await work.pause();
    const predicate = await summaryLie(table, manifest, columns);
    if (predicate) lies.push({ path: manifest.file.path, level: 'summary', predicate });
  }

  const tasks = new TaskList(plan);
  const parquet = Array.from({ length: tasks.length }, (_, i) => i).filter(
    (i) => tasks.outline(i).format === 'PARQUET',
  );
  const picked = spread(parquet.length, allFooters ? parquet.length : SAMPLED_FOOTERS);
  const footers: Footers = { read: 0, total: parquet.length, unreadable: [] };
  let done = 0;
  const check = (pick: number) => attempt(() => entryLies(table, tasks.at(parquet[pick]!).file, columns, work));
  for await (const { value, problem } of readAhead(picked, FOOTERS_AHEAD, work, check)) {
    work.progress('files', ++done, picked.length);
    footers.read += Number(value !== undefined);
    if (problem && problem.code !== 'file-missing' && footers.unreadable.length < EXAMPLES)
      footers.unreadable.push(problem);
    lies.push(...(value ?? []).slice(0, 1));
  }
  return { findings: findingsOf(subject, lies, manifests.length + footers.read), footers };
}

function findingsOf(subject: Subject, lies: Lie[], total: number): Finding[] {
  const proven = lies.filter(({ level }) => level !== 'suspected');
  const shown = proven.length > 0 ? proven : lies;
  if (shown.length === 0) return [];
  const examples = shown.slice(0, EXAMPLES).map(({ path }) => path);
  const list = examples.map(quoteString).join(', ');
  const isUniForm = subject.table.metadata.properties.has('delta-version');
  const spark = proven.some(({ level }) => level === 'entry') ? [rewriteAll(subject)] : [];
  if (proven.some(({ level }) => level === 'summary')) spark.push(sparkCall(subject, 'rewrite_manifests'));
  return [
    {
      rule: 'false-statistics',
      severity: proven.length > 0 ? 'critical' : 'warning',
      figure: shown.length,
      threshold: { value: 0 },
      count: shown.length,
      total,
      subject: shown[0]!.predicate,
      writer: isUniForm ? 'uniform' : undefined,
      examples,
      evidence:
        shown[0]!.level === 'summary'
          ? { table: 'manifests', where: `path IN (${list})` }
          : { table: 'data_files', where: `file_path IN (${list})` },
      // A commit through Iceberg would part a UniForm table from its Delta log.
      fix: isUniForm ? NO_FIX : { spark, trino: [] },
    },
  ];
}

const test = (column: FieldPath, op: string, value: Value) =>
  `${pathSql(column)} ${op} ${literalSql(column.field.type, value, 'UTC')}`;

async function summaryLie(table: Table, manifest: Manifest, columns: FieldPath[]): Promise<string | undefined> {
  const { file, spec, partitions, partitionCodes } = manifest;
  if (file.partitions?.length !== spec.fields.length) return undefined;
  for (const [position, field] of spec.fields.entries()) {
    const column = columns.find((each) => each.field.id === field.sourceId);
    if (!column || field.transform.kind === 'void' || partitions[0]?.doubted.includes(position)) continue;
    const claimed = summaryStats(field.type, file.partitions[position]);
    const isOutside = partitions.map(({ values }) => excludes(claimed, field.type, values[position]!));
    const index = partitionCodes.findIndex((code, entry) => isOutside[code]! && manifest.isLive(entry));
    if (index < 0) continue;
    const { values } = partitions[partitionCodes[index]!]!;
    if (values[position] === null) return `${pathSql(column)} IS NULL`;
    if (field.transform.kind === 'identity') return test(column, '=', values[position]!);
    const source = (await table.metrics(manifest, column.field)).lowerBounds[index] ?? null;
    return source === null ? displayPartition(spec, values) : test(column, '=', source);
  }
  return undefined;
}

function excludes({ lower, upper, nulls }: Stats, type: Type, value: Value): boolean {
  if (value === null) return nulls === 'none';
  if (Number.isNaN(value)) return false;
  const order = sqlOrder(type);
  return nulls === 'all' || (lower !== null && order(value, lower) < 0) || (upper !== null && order(value, upper) > 0);
}

/** The proven ones first. */
async function entryLies(table: Table, file: DataFile, columns: FieldPath[], work: Work): Promise<Lie[]> {
  const [stored, manifest] = await Promise.all([openStored(table, file, work), table.manifest(file.manifest)]);
  const projection = new Projection(stored);
  const lies: Lie[] = [];
  for (const column of columns.filter(({ path }) => projection.stores(path))) {
    const { id, type } = column.field;
    const entry = metricsStats(await table.metrics(manifest, column.field), file.index);
    const identity = file.spec.fields.findIndex((each) => each.sourceId === id && each.transform.kind === 'identity');
    const claims = identity < 0 ? [entry] : [entry, valueStats(file.partition.values[identity]!)];
    const groups = stored.groups.map((group) => projection.metrics(column.path, group));
    const [predicate = isContradictory(entry, type) ? test(column, '>', entry.upper) : undefined] = claims.flatMap(
      (claimed) => groups.flatMap((group) => (group && lostBy(column, claimed, group)) ?? []),
    );
    if (predicate) lies.unshift({ path: file.path, level: 'entry', predicate });
    else if (
      truncatesTimes(table, type) &&
      entry.upper !== null &&
      groups.some((group) => !group || group.upper === null)
    )
      lies.push({ path: file.path, level: 'suspected', predicate: test(column, '>', entry.upper) });
  }
  return lies;
}

function lostBy(column: FieldPath, { lower, upper, nulls }: Stats, group: GroupMetrics): string | undefined {
  const order = sqlOrder(column.field.type);
  // A footer may cut long values, and then raises the last unit of its upper bound.
  const isCutFrom = (bound: Value, footer: Value) => {
    if (typeof footer !== 'string' && !(footer instanceof Uint8Array)) return false;
    const [kept, whole] = [footer, bound as typeof footer].map((units) => Array.from<string | number>(units));
    return whole!.length > kept!.length && kept!.slice(0, -1).every((unit, i) => unit === whole![i]);
  };
  const passes = (bound: Value, footer: Value, sign: number) =>
    bound !== null &&
    footer !== null &&
    sign * order(footer, bound) > 0 &&
    !Number.isNaN(bound) &&
    !isCutFrom(bound, footer);
  if (passes(lower, group.lower, -1)) return test(column, '<', lower);
  if (passes(upper, group.upper, 1)) return test(column, '>', upper);
  // A footer counts a null struct's fields as null, and Iceberg Java's writers do not.
  if (nulls === 'none' && group.nullCount > 0 && column.path.length === 1) return `${pathSql(column)} IS NULL`;
  return nulls === 'all' && group.lower !== null ? `${pathSql(column)} IS NOT NULL` : undefined;
}
