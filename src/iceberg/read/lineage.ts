/** The columns that say where a row comes from. Stored values win; the rest are inherited from the manifest entry. */
import { isUnbroken } from '../../base/sorted.ts';
import { fixedVector, numbersOf, type Vector } from '../../formats/vector.ts';
import type { GroupMetrics } from '../scan/row-groups.ts';
import type { DataFile } from '../spec/manifest.ts';
import { displayPartitionValue } from '../spec/partition.ts';
import { FILE_FACTS, type Field, RESERVED } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import { vectorOf } from './packing.ts';
import { constantMetrics, constantReader, type FieldReader, type Projection } from './projection.ts';
import type { StoredGroup } from './stored.ts';

/** A constant, or a long that is `first + step * position` in rows that do not store their own. */
type Inheritance = { constant: Value } | { first: bigint; step: 0n | 1n };

/** With the time at which storage says that it was written, once that has been asked for. */
export type StampedFile = DataFile & { modifiedMicros?: bigint };

const partitionPath = ({ spec, partition }: DataFile): string =>
  spec.fields
    .map((field, i) =>
      new URLSearchParams([[field.name, displayPartitionValue(field, partition.values[i]!)]]).toString(),
    )
    .join('/');

function inheritanceOf({ id }: Field, file: StampedFile): Inheritance | undefined {
  const { path, firstRowId, sequenceNumber } = file;
  if (id === FILE_FACTS.specId.id) return { constant: BigInt(file.spec.specId) };
  if (id === FILE_FACTS.size.id) return { constant: BigInt(file.fileSizeInBytes) };
  if (id === FILE_FACTS.partition.id) return { constant: partitionPath(file) };
  if (id === FILE_FACTS.modified.id) return { constant: file.modifiedMicros ?? null };
  if (id === RESERVED.file.id) return { constant: path };
  if (id === RESERVED.pos.id) return { first: 0n, step: 1n };
  if (id !== RESERVED.rowId.id && id !== RESERVED.lastUpdated.id) return undefined;
  if (firstRowId === undefined) return { constant: null };
  return id === RESERVED.rowId.id ? { first: firstRowId, step: 1n } : { first: BigInt(sequenceNumber), step: 0n };
}

const isStored = (field: Field, projection: Projection) => field.id !== RESERVED.pos.id && projection.stores([field]);

/** Undefined for any other field. */
export function lineageReader(field: Field, file: StampedFile, projection: Projection): FieldReader | undefined {
  const rule = inheritanceOf(field, file);
  if (!rule) return undefined;
  if ('constant' in rule) return constantReader(field.type, rule.constant);
  const reader = isStored(field, projection) ? projection.reader(field) : undefined;
  return {
    leaves: reader?.leaves ?? [],
    column(data, { firstPos, rows }) {
      const first = rule.first + rule.step * BigInt(firstPos);
      const stored = reader?.column(data, { firstPos, rows });
      const isSeries = !stored && (rule.step === 0n || isUnbroken(rows));
      return {
        get: (slot) => stored?.get(slot) ?? first + rule.step * BigInt(rows[slot]!),
        packed: () => inherit(first, Number(rule.step), rows, stored && vectorOf(field.type, stored, rows.length)),
        series: isSeries ? { first: first + rule.step * BigInt(rows[0]!), step: rule.step } : undefined,
      };
    },
  };
}

/** Counts in 32-bit halves, which makes no bigint for each row. */
function inherit(first: bigint, step: number, rows: Uint32Array, stored: Vector | undefined): Vector {
  if (stored && !stored.valid) return stored;
  const halves = stored ? numbersOf(Uint32Array, stored).slice() : new Uint32Array(2 * rows.length);
  const [low, high] = [Number(BigInt.asUintN(32, first)), Number(BigInt.asUintN(32, first >> 32n))];
  const valid = stored?.valid;
  for (let slot = 0; slot < rows.length; slot++) {
    if (valid?.[slot]) continue;
    const sum = low + step * rows[slot]!;
    halves[2 * slot] = sum;
    halves[2 * slot + 1] = sum < 2 ** 32 ? high : high + 1;
  }
  return fixedVector(new BigInt64Array(halves.buffer));
}

/** Stored bounds leave out inherited values, so the two are joined. */
export function lineageMetrics(field: Field, file: StampedFile, projection: Projection, group: StoredGroup) {
  const rule = inheritanceOf(field, file);
  const rows = group.rowCount;
  if (!rule) return undefined;
  if ('constant' in rule) return constantMetrics(field.type, rule.constant, rows);
  const lower = rule.first + rule.step * BigInt(group.firstPos);
  const upper = lower + rule.step * BigInt(rows - 1);
  const inherited: GroupMetrics = { valueCount: rows, nullCount: 0, nanCount: 0, lower, upper };
  if (!isStored(field, projection)) return inherited;
  const stored = projection.metrics([field], group);
  if (stored?.nullCount === rows) return inherited;
  if (stored?.nullCount === 0) return stored;
  if (typeof stored?.lower !== 'bigint' || typeof stored.upper !== 'bigint') return undefined;
  return {
    ...inherited,
    lower: stored.lower < lower ? stored.lower : lower,
    upper: stored.upper > upper ? stored.upper : upper,
  };
}
