/** A new file's column statistics, within what the table's metrics modes ask for. */
import { viewOf } from '../../base/bytes.ts';
import { fail } from '../../base/problem.ts';
import { parseFooter } from '../../formats/parquet/footer.ts';
import { isFloating } from '../expr/order.ts';
import type { TableMetadata } from '../spec/metadata.ts';
import type { EntryDetails } from '../spec/metrics.ts';
import { descend, type Field, type FieldPath, fieldsById, isNested, stepsOf, type Type } from '../spec/types.ts';
import { comparatorOf, type Value } from '../spec/values.ts';
import { encodeBound, truncatedBound } from './bounds.ts';
import { numberOf } from './properties.ts';

/** The length to which bounds are cut, or that there are none. */
export type MetricsMode = 'none' | 'counts' | number;

const DEFAULT_LENGTH = 16;
export const METRICS = 'write.metadata.metrics.';

export function parseMode(key: string, value: string): MetricsMode {
  const text = value.trim().toLowerCase();
  if (text === 'none' || text === 'counts') return text;
  if (text === 'full') return Number.POSITIVE_INFINITY;
  const choices = ['none', 'counts', 'truncate(N)', 'full'];
  return Number(/^truncate\((\d+)\)$/.exec(text)?.[1]) || fail({ code: 'sandbox-setting', key, value, choices });
}

export function metricsModes({ properties, currentSchema, defaultSortOrder }: TableMetadata) {
  const given = (name: string) => {
    const value = properties.get(METRICS + name);
    return value === undefined ? undefined : parseMode(METRICS + name, value);
  };
  const leaves = [...fieldsById(currentSchema).values()].filter(({ field }) => !isNested(field.type));
  const uninferred = new Set(
    leaves
      .sort((a, b) => a.path.length - b.path.length)
      .slice(numberOf(properties, `${METRICS}max-inferred-column-defaults`, 100))
      .map(({ field }) => field.id),
  );
  return ({ field, name }: FieldPath): MetricsMode => {
    const fallback = given('default') ?? (uninferred.has(field.id) ? 'none' : DEFAULT_LENGTH);
    const isSorted = defaultSortOrder.fields.some(({ sourceId }) => sourceId === field.id);
    return given(`column.${name}`) ?? (isSorted && typeof fallback === 'string' ? DEFAULT_LENGTH : fallback);
  };
}

/** The least and greatest leave out null and NaN, and are null where nothing else is left. */
export function extremesOf(type: Type, values: Value[]) {
  const compare = comparatorOf(type);
  const found = { nulls: 0, nans: 0, lower: null as Value, upper: null as Value };
  for (const value of values) {
    if (value === null) found.nulls++;
    else if (Number.isNaN(value)) found.nans++;
    else {
      if (found.lower === null || compare(value, found.lower) < 0) found.lower = value;
      if (found.upper === null || compare(value, found.upper) > 0) found.upper = value;
    }
  }
  return found;
}

export function metricsOf(
  fields: Field[],
  rows: Value[][],
  parquet: Uint8Array,
  modeOf: (field: FieldPath) => MetricsMode,
): Partial<EntryDetails> {
  const footerEnd = parquet.length - 8;
  const { rowGroups } = parseFooter(
    parquet.subarray(footerEnd - viewOf(parquet).getUint32(footerEnd, true), footerEnd),
  );
  const details = {
    columnSizes: new Map<number, number>(),
    valueCounts: new Map<number, number>(),
    nullCounts: new Map<number, number>(),
    nanCounts: new Map<number, number>(),
    lowerBounds: new Map<number, Uint8Array>(),
    upperBounds: new Map<number, Uint8Array>(),
    splitOffsets: rowGroups.map(({ chunks }) => chunks[0]!.offset),
  };
  const all = fieldsById({ schemaId: 0, fields, identifierFieldIds: [] });
  for (const [chunk, leaf] of [...all.values()].filter(({ field }) => !isNested(field.type)).entries()) {
    const { id, type } = leaf.field;
    const mode = modeOf(leaf);
    if (mode === 'none') continue;
    details.columnSizes.set(
      id,
      rowGroups.reduce((sum, { chunks }) => sum + chunks[chunk]!.length, 0),
    );
    if (leaf.repeated) continue;
    const [slot, steps] = [fields.indexOf(leaf.path[0]!), stepsOf(leaf)];
    const found = extremesOf(
      type,
      rows.map((row) => descend(row[slot]!, steps)),
    );
    details.valueCounts.set(id, rows.length);
    details.nullCounts.set(id, found.nulls);
    if (isFloating(type)) details.nanCounts.set(id, found.nans);
    // Java orders UUIDs otherwise than the spec does, so no bounds are true for every reader.
    if (mode === 'counts' || found.lower === null || type.kind === 'uuid') continue;
    for (const end of ['lower', 'upper'] as const) {
      const bound = truncatedBound(type, found[end], mode, end);
      if (bound !== null) details[`${end}Bounds`].set(id, encodeBound(type, bound));
    }
  }
  return details;
}
