/**
 * Gives the one evaluator its statistics at each stage of planning. Manifests and partitions are tested with the
 * predicate's projection on their spec, and files with the predicate itself. Statistics that a known writer gets wrong
 * are corrected here, and what Java would make of them is kept beside them.
 */
import { type Evaluator, inclusiveEvaluator } from '../expr/evaluator.ts';
import { type Column, columnsOf, type Expression } from '../expr/expression.ts';
import { project } from '../expr/project.ts';
import { believed, metricsStats, NO_STATS, type Stats, summaryStats, valueStats } from '../expr/stats.ts';
import type { Manifest } from '../spec/manifest.ts';
import type { ManifestFile } from '../spec/manifest-list.ts';
import type { PartitionSpec } from '../spec/partition.ts';
import { fieldsById, type Type } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import type { Table } from '../table/table.ts';

export type Stage = 'manifest' | 'partition' | 'statistics';

const positionOf = (spec: PartitionSpec, { id }: Column) => spec.fields.findIndex(({ fieldId }) => fieldId === id);

/** Evaluates the tuple that `tupleAt` gives for an index, with an expression already projected on `spec`. */
export function partitionEvaluator(
  projected: Expression,
  spec: PartitionSpec,
  tupleAt: (index: number) => Value[],
  doubted: number[] = [],
): Evaluator {
  return inclusiveEvaluator(projected, (column) => {
    const position = positionOf(spec, column);
    if (doubted.includes(position)) return () => NO_STATS;
    return (index) => valueStats(tupleAt(index)[position] ?? null);
  });
}

/** The evaluator, set up for each stage of planning with one expression. */
export class Stages {
  readonly #table: Table;
  readonly #expression: Expression;
  readonly #projections = new Map<PartitionSpec, Expression>();

  constructor(table: Table, expression: Expression) {
    this.#table = table;
    this.#expression = expression;
  }

  projection(spec: PartitionSpec): Expression {
    const projected = this.#projections.get(spec) ?? project(this.#expression, spec);
    this.#projections.set(spec, projected);
    return projected;
  }

  /** Evaluates the partition ranges in the manifest list. Its index means nothing. */
  manifest(file: ManifestFile): Evaluator {
    const spec = this.#table.metadata.specs.get(file.specId) ?? { specId: file.specId, fields: [] };
    return inclusiveEvaluator(this.projection(spec), (column) => {
      const isWhole = file.partitions?.length === spec.fields.length;
      const stats = believed(
        summaryStats(column.type, isWhole ? file.partitions?.[positionOf(spec, column)] : undefined),
        column.type,
      );
      return () => stats;
    });
  }

  /** By index into `manifest.partitions`. */
  partition({ spec, partitions }: Manifest): Evaluator {
    return partitionEvaluator(this.projection(spec), spec, (code) => partitions[code]!.values, partitions[0]?.doubted);
  }

  /** By entry. */
  async statistics(manifest: Manifest): Promise<Evaluator> {
    const statsOf = async (column: Column) => [column.id, await fileStats(this.#table, manifest, column)] as const;
    const stats = new Map(await Promise.all([...columnsOf(this.#expression)].map(statsOf)));
    return inclusiveEvaluator(this.#expression, ({ id }) => stats.get(id)!);
  }
}

/** Delta Lake keeps statistics to the millisecond, and UniForm copies an upper bound without rounding it up. */
export const truncatesTimes = ({ metadata }: Table, { kind }: Type): boolean =>
  (kind === 'timestamp' || kind === 'timestamptz') && metadata.properties.has('delta-version');

/** One column's statistics for each entry of a manifest. */
export async function fileStats(table: Table, manifest: Manifest, column: Column): Promise<(index: number) => Stats> {
  const metrics = await table.metrics(manifest, column);
  const history = [...table.metadata.schemas.values()].flatMap((schema) => fieldsById(schema).get(column.id) ?? []);
  const wasDate = column.type.kind !== 'date' && history.some(({ field }) => field.type.kind === 'date');
  // Only the bounds that were written before the promotion decode as dates.
  const days = wasDate ? await table.metrics(manifest, { ...column, type: { kind: 'date' } }) : undefined;
  const isInStruct = history.some(({ path }) => path.length > 1);
  const { recordCounts, equalityIds } = manifest.entries;
  const isCut = truncatesTimes(table, column.type);
  return (index) => {
    if (recordCounts[index]! < 0) return NO_STATS;
    const stats = believed(metricsStats(metrics, index), column.type);
    if (stats.java) return stats;
    // Before ClickHouse recorded null counts, its bounds covered only some of a file's rows.
    if (manifest.isEarlyClickHouse && stats.nulls === 'unknown')
      return { ...NO_STATS, java: { loss: 'narrow-bounds', stats } };
    if (isCut && typeof stats.upper === 'bigint' && stats.upper % 1000n === 0n)
      return { ...stats, upper: stats.upper + 999n, java: { loss: 'cut-times', stats } };
    // An equality delete removes rows by key, whatever it says of their other columns.
    if (equalityIds.get(index)?.includes(column.id) === false && manifest.file.content === 'deletes') {
      return { ...NO_STATS, java: { loss: 'delete-non-key', stats } };
    }
    const values = metrics.valueCounts[index]!;
    // Java's writers do not count a nested float at all in the rows where its struct is null.
    if (isInStruct && stats.nulls === 'none' && values >= 0 && values < recordCounts[index]!) {
      return { ...stats, nulls: 'some', java: { loss: 'nested-null', stats } };
    }
    const [lower, upper] = [days?.lowerBounds[index], days?.upperBounds[index]];
    if (typeof lower !== 'number' || typeof upper !== 'number') return stats;
    return {
      ...stats,
      java: { loss: 'promoted-date', stats: { ...stats, lower: BigInt(lower), upper: BigInt(upper) } },
    };
  };
}
