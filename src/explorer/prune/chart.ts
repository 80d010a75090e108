import { fail } from '../../base/problem.ts';
import { spread } from '../../base/sorted.ts';
import { readAhead, type Work } from '../../base/work.ts';
import type { Column } from '../../iceberg/expr/expression.ts';
import { sortedSet } from '../../iceberg/expr/order.ts';
import { metricsStats, summaryStats, valueStats } from '../../iceberg/expr/stats.ts';
import { BY_PARTITION, DEAD, isKept, Plan, type PlannedManifest } from '../../iceberg/scan/plan.ts';
import { displayValue } from '../../iceberg/spec/format.ts';
import type { PartitionSpec } from '../../iceberg/spec/partition.ts';
import { fieldsById } from '../../iceberg/spec/types.ts';
import { type Comparator, comparatorOf, type Value } from '../../iceberg/spec/values.ts';
import { columnOf } from '../../iceberg/sql/scalar.ts';
import { MANIFESTS_AHEAD } from '../../iceberg/table/table.ts';
import { type Context, tableMemo } from '../session.ts';
import {
  type AxisKind,
  axisKindOf,
  type Bounds,
  bandsOf,
  boundsOf,
  type Extent,
  placer,
  sourceBounds,
} from './axis.ts';
import { type Planned, type PruneRequest, plannedOf } from './planned.ts';

export interface ChartRequest extends PruneRequest {
  /** One of `Prune.columns`. */
  column: string;
}

export interface Axis {
  kind: AxisKind;
  /** Of every finite bound that is known; undefined where there is none. */
  domain: Extent | undefined;
  /** Of the files that are read. */
  focus: Extent | undefined;
  bands: Extent[] | undefined;
  /** The value at each rank. */
  labels: string[];
}

/** Joins bounds into the least that cover them all. */
export class Hull {
  bounds: Bounds | undefined;
  readonly #compare: Comparator;

  constructor(compare: Comparator) {
    this.#compare = compare;
  }

  add(other: Bounds | undefined): void {
    if (!other) return;
    this.bounds ??= [...other];
    if (this.#compare(other[0], this.bounds[0]) < 0) this.bounds[0] = other[0];
    if (this.#compare(other[1], this.bounds[1]) > 0) this.bounds[1] = other[1];
  }
}

/** One column's bounds throughout a plan. */
export interface Chart {
  axis: Axis;
  compare: Comparator;
  extentOf: (bounds: Bounds | undefined) => Extent | undefined;
  /** From the manifest list's partition ranges. */
  ofManifest: (planned: PlannedManifest) => Bounds | undefined;
  /** For each opened data manifest, an entry's bounds; failing those, its partition's. */
  ofEntries: Map<PlannedManifest, (index: number) => Bounds | undefined>;
}

const MOST_RANKS = 400;
const charts = tableMemo<Chart>(2);

/** With `isWhole`, it also opens the manifests that the plan skips. */
export function chartOf(
  planned: Planned,
  { column: name, zone }: ChartRequest,
  work: Work,
  isWhole = false,
): Promise<Chart> {
  const path =
    [...fieldsById(planned.schema).values()].find((each) => each.name === name) ??
    fail({ code: 'internal', detail: `no column ${name}` });
  return charts(planned.plan.table, [...planned.key, name, isWhole], work, async (own) =>
    makeChart(isWhole ? await withAllOpened(planned.plan, own) : planned.plan, columnOf(path), zone, own),
  );
}

async function withAllOpened({ table, filter, manifests, stages }: Plan, work: Work): Promise<Plan> {
  const open = async (planned: PlannedManifest): Promise<PlannedManifest> => {
    if (planned.skipped !== 'ranges' || planned.file.content !== 'data') return planned;
    const manifest = await table.manifest(planned.file);
    return {
      ...planned,
      manifest,
      verdicts: new Uint8Array(manifest.count).map((_, i) => (manifest.isLive(i) ? BY_PARTITION : DEAD)),
    };
  };
  const all: PlannedManifest[] = [];
  for await (const planned of readAhead(manifests, MANIFESTS_AHEAD, work, open))
    work.progress('manifests', all.push(planned), manifests.length);
  return new Plan(table, filter, all, stages);
}

async function makeChart({ table, manifests, filter }: Plan, column: Column, zone: string, work: Work): Promise<Chart> {
  const { type } = column;
  const compare = comparatorOf(type);
  const fromPartition = (
    spec: PartitionSpec | undefined,
    boundsAt: (position: number, type: Column['type']) => Bounds | undefined,
  ) =>
    spec?.fields
      .map((field, i) => {
        const bounds = field.sourceId === column.id ? boundsAt(i, field.type) : undefined;
        return bounds && sourceBounds(field, type, bounds);
      })
      .findLast(Boolean);
  const ofManifest = ({ file }: PlannedManifest) =>
    fromPartition(table.metadata.specs.get(file.specId), (i, of) => boundsOf(summaryStats(of, file.partitions?.[i])));

  const ofEntries: Chart['ofEntries'] = new Map();
  const [all, kept] = [new Hull(compare), new Hull(compare)];
  const samples: Value[] = [];
  const data = manifests.filter(({ file }) => file.content === 'data');
  for (const planned of data) {
    const { manifest, verdicts } = planned;
    all.add(ofManifest(planned));
    if (!manifest) {
      samples.push(...(ofManifest(planned) ?? []));
      continue;
    }
    await work.pause();
    const metrics = await table.metrics(manifest, column);
    const partitions = manifest.partitions.map(({ values }) =>
      fromPartition(manifest.spec, (i) => boundsOf(valueStats(values[i]!))),
    );
    const boundsAt = (index: number) =>
      boundsOf(metricsStats(metrics, index)) ?? partitions[manifest.partitionCodes[index]!];
    ofEntries.set(planned, boundsAt);
    for (let index = 0; index < verdicts.length; index++) {
      const bounds = verdicts[index] === DEAD ? undefined : boundsAt(index);
      // An infinite end would squeeze every other bar to nothing.
      const finite = typeof bounds?.[0] === 'number' ? bounds.filter(Number.isFinite) : bounds;
      if (!finite?.length) continue;
      all.add([finite[0]!, finite.at(-1)!]);
      if (isKept(verdicts[index]!)) kept.add([finite[0]!, finite.at(-1)!]);
    }
    for (const index of spread(manifest.count, Math.ceil(MOST_RANKS / data.length)))
      samples.push(...(boundsAt(index) ?? []));
  }

  const kind = axisKindOf(type);
  const sorted = kind === 'rank' ? sortedSet(samples, compare) : [];
  const ranks = sortedSet(
    [...spread(sorted.length, MOST_RANKS).map((i) => sorted[i]!), ...(kind === 'rank' ? (all.bounds ?? []) : [])],
    compare,
  );
  const place = placer(type, zone, ranks);
  const extentOf = (bounds: Bounds | undefined) => bounds && ([place(bounds[0]), place(bounds[1])] satisfies Extent);
  const finiteExtent = ({ bounds }: Hull) =>
    extentOf(bounds)?.map((end) => Math.max(-1e300, Math.min(1e300, end))) as Extent | undefined;
  const axis = {
    kind,
    domain: finiteExtent(all),
    focus: finiteExtent(kept),
    bands: filter && bandsOf(filter.expression, column, place),
    labels: ranks.map((value) => displayValue(type, value, zone).slice(0, 24)),
  };
  return { axis, compare, extentOf, ofManifest, ofEntries };
}

export async function pruneAxis(request: ChartRequest, context: Context): Promise<Axis> {
  return (await chartOf(await plannedOf(request, context), request, context.work)).axis;
}
