/** Each column's figures: from the manifests at once, and from its values on request. */
import { formatDecimal } from '../../base/numbers.ts';
import type { Profile } from '../../iceberg/profile/profile.ts';
import { estimatedDistinct, type Profiles, profileAll, profileSample } from '../../iceberg/profile/read.ts';
import { type Recorded, RecordedFigures } from '../../iceberg/profile/recorded.ts';
import { tasksOf } from '../../iceberg/read/scan.ts';
import { keptEntries } from '../../iceberg/scan/plan.ts';
import { displayValue } from '../../iceberg/spec/format.ts';
import { ancestorsOf } from '../../iceberg/spec/metadata.ts';
import { type FieldPath, fieldsById, isNested, isOrdered, type Type } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { pathSql } from '../../iceberg/sql/names.ts';
import { literalSql } from '../../iceberg/sql/print.ts';
import { conditionIn } from '../../iceberg/sql/select.ts';
import type { ReadCost } from '../budget.ts';
import { type PruneRequest, plannedOf } from '../prune/planned.ts';
import { type Context, tableMemo } from '../session.ts';

export interface ColumnFigures {
  id: number;
  /** Its dotted path. */
  path: string;
  values: number | undefined;
  nulls: number | undefined;
  bytes: number | undefined;
  /** Null where the column has no value, and undefined where the manifests do not say. */
  range: [string, string] | null | undefined;
  /** A bound of text or bytes that is long enough to have been cut. */
  isCut: boolean;
  /** From a Puffin sketch. */
  distinct: number | undefined;
}

export interface ColumnList {
  columns: ColumnFigures[];
  cost: ReadCost;
  /** The figures take in rows that are deleted, or that do not match. */
  isLoose: boolean;
}

/** In text, for the page. Counts of a sample are scaled up to the table. */
export interface ColumnProfile {
  id: number;
  values: number;
  nulls: number;
  distinct: number;
  range: [string, string] | null;
  sum: string | undefined;
  mean: string | undefined;
  median: string | undefined;
  /** `where` selects its rows. */
  top: { text: string; count: number; where: string | undefined }[];
  /** `from` and `to` are conditions that bound its rows. */
  bins: { lower: string; upper: string; count: number; from: string | undefined; to: string | undefined }[];
  isLogarithmic: boolean;
  paths: Profile['paths'];
}

export interface ProfileRequest extends PruneRequest {
  ids: number[];
  /** Reads every matching row, however many. */
  scan?: boolean | undefined;
}

/** So little is read whole unasked. */
const SMALL = { bytes: 4 * 2 ** 20, files: 200, rows: 200_000 };
const DEFAULT_CUT = 16;

const figures = tableMemo<Recorded[]>(2);
const profiles = tableMemo<Profiles>(16);

export async function recordedColumns(request: PruneRequest, context: Context) {
  const planned = await plannedOf(request, context);
  const { plan, schema, key } = planned;
  for (const remark of planned.remarks) context.work.notice(remark);
  const tasks = await tasksOf(plan, context.work);
  const columns = [...fieldsById(schema).values()];
  const recorded = await figures(plan.table, key, context.work, async (work) => {
    const all = new RecordedFigures(plan.table, columns);
    const data = plan.dataManifests();
    for (const [done, own] of data.entries()) {
      await work.pause();
      work.progress('manifests', done, data.length);
      await all.add(own.manifest, [...keptEntries(own)]);
    }
    return columns.map((_, i) => all.of(i));
  });
  return { planned, tasks, columns, recorded };
}

export async function columnList(request: PruneRequest, context: Context): Promise<ColumnList> {
  const { planned, tasks, columns, recorded } = await recordedColumns(request, context);
  const { table, filter, manifests } = planned.plan;
  const { statistics, properties } = table.metadata;
  const sketches = filter
    ? []
    : ancestorsOf(table.metadata, planned.snapshot)
        .slice(0, 1)
        .flatMap(({ snapshotId }) => statistics.filter((file) => file.snapshotId === snapshotId));
  const lengths = [...properties].flatMap(([name, mode]) =>
    name.startsWith('write.metadata.metrics.') ? Number(/\d+/.exec(mode)?.[0] ?? DEFAULT_CUT) : [],
  );
  const cut = Math.min(DEFAULT_CUT, ...lengths);
  const isLong = (bound: Value | undefined) =>
    (typeof bound === 'string' || bound instanceof Uint8Array) && bound.length >= cut - 1;
  const leafBytes = new Map<number, number>();
  for (const [i, { path, field }] of columns.entries())
    for (const { id } of isNested(field.type) ? [] : path)
      leafBytes.set(id, (leafBytes.get(id) ?? 0) + (recorded[i]!.bytes ?? Number.NaN));
  return {
    cost: { files: tasks.length, bytes: tasks.bytes },
    isLoose: filter !== undefined || manifests.some(({ deletes }) => deletes.size > 0),
    columns: columns.map(({ field: { id, type }, name }, i) => {
      const { values, nulls, lower, upper } = recorded[i]!;
      const bytes = leafBytes.get(id);
      const isKnown = lower !== undefined && upper !== undefined && !isNested(type);
      return {
        id,
        path: name,
        values: isNested(type) ? undefined : values,
        nulls: isNested(type) ? undefined : nulls,
        bytes: Number.isNaN(bytes) ? undefined : bytes,
        range: isKnown ? rangeOf(type, lower, upper, request.zone) : undefined,
        isCut: type.kind !== 'uuid' && (isLong(lower) || isLong(upper)),
        distinct: sketches.flatMap(({ distinctCounts }) => distinctCounts.get(id) ?? [])[0],
      };
    }),
  };
}

const rangeOf = (type: Type, lower: Value, upper: Value, zone: string): [string, string] | null =>
  lower === null ? null : [displayValue(type, lower, zone), displayValue(type, upper, zone)];

export async function profilesOf(
  request: ProfileRequest,
  context: Context,
): Promise<Profiles & { columns: FieldPath[] }> {
  const { plan, schema, key } = await plannedOf(request, context);
  const tasks = await tasksOf(plan, context.work);
  const columns = request.ids.flatMap((id) => fieldsById(schema).get(id) ?? []);
  const isAll =
    request.scan || (tasks.bytes <= SMALL.bytes && tasks.length <= SMALL.files && tasks.storedRows() <= SMALL.rows);
  const read = isAll ? profileAll : profileSample;
  const found = await profiles(plan.table, [...key, isAll, request.ids], context.work, (work) =>
    read(tasks, columns, work),
  );
  return { ...found, columns };
}

export const sumText = (type: Type, sum: number | bigint): string =>
  type.kind === 'decimal' ? formatDecimal(sum as bigint, type.scale) : String(sum);

const roughText = (figure: number) => String(Number(figure.toPrecision(10)));

const meanText = (mean: number) => String(Number(Math.abs(mean) < 100 ? mean.toPrecision(4) : mean.toFixed(2)));

export async function columnProfiles(request: ProfileRequest, context: Context) {
  const { profiles: all, columns, sample, rows } = await profilesOf(request, context);
  const { zone } = request;
  const scale = sample?.scale ?? 1;
  const scaled = (count: number) => Math.round(count * scale);
  const outer = conditionIn(request.where ?? '');
  const within = (condition: string) => (outer ? `(${outer}) AND ${condition}` : condition);
  const shown = all.map((profile, i): ColumnProfile => {
    const { type, values, nulls, lower, upper, sum, middle } = profile;
    const column = columns[i]!;
    const text = (value: Value) => displayValue(type, value, zone);
    const term = column.repeated
      ? undefined
      : isNested(column.field.type)
        ? `cardinality(${pathSql(column)})`
        : pathSql(column);
    const test = (op: string, value: Value) =>
      term && value !== null && isOrdered(type) ? `${term} ${op} ${literalSql(type, value, zone)}` : undefined;
    const opening = (op: string, value: Value) => test(op, value) && within(test(op, value)!);
    const unit = type.kind === 'decimal' ? 10 ** type.scale : 1;
    const [low, high] = middle;
    return {
      id: column.field.id,
      values: scaled(values),
      nulls: scaled(nulls),
      distinct: sample ? estimatedDistinct(profile, scale) : profile.distinct,
      range: rangeOf(type, lower, upper, zone),
      sum:
        sum === null
          ? undefined
          : sample
            ? roughText(Number(((Number(sum) * scale) / unit).toPrecision(3)))
            : sumText(type, sum),
      mean: sum === null ? undefined : meanText(Number(sum) / unit / (values - nulls)),
      median:
        low === undefined
          ? undefined
          : low === high || sum === null
            ? text(low)
            : roughText((Number(low) + Number(high)) / 2 / unit),
      top: profile.top.map(({ value, count }) => ({
        text: text(value).slice(0, 200),
        count: scaled(count),
        where: opening('=', value),
      })),
      bins: profile.bins.map((bin) => ({
        lower: text(bin.lower),
        upper: text(bin.upper),
        count: scaled(bin.count),
        from: opening('>=', bin.lower),
        to: test('<=', bin.upper),
      })),
      isLogarithmic: profile.isLogarithmic,
      paths: profile.paths.map(({ path, count }) => ({ path, count: scaled(count) })),
    };
  });
  return { profiles: shown, rows: scaled(rows), sample };
}
