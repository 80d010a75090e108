import type { ByteSource } from '../../base/bytes.ts';
import { damaged, decoding } from '../../base/damage.ts';
import { OrcFile } from '../../formats/orc/file.ts';
import type { Stripe } from '../../formats/orc/footer.ts';
import type { OrcType } from '../../formats/orc/schema.ts';
import { type ColumnStatistics, statisticsOf } from '../../formats/orc/statistics.ts';
import { TAIL_BYTES } from '../../formats/tail.ts';
import { isFloating } from '../expr/order.ts';
import type { GroupMetrics } from '../scan/row-groups.ts';
import type { PrimitiveType } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import { naturalType, orcColumn } from './orc-column.ts';
import type { StoredField, StoredFile, StoredGroup } from './stored.ts';

interface OrcField extends StoredField {
  orc: OrcType;
}

/** What the record of one column or one stripe takes in memory. */
const RECORD_BYTES = 640;

const typeOf = (field: StoredField): OrcType => (field as OrcField).orc;

export async function openOrc(source: ByteSource): Promise<StoredFile> {
  const file = await OrcFile.open(source);
  const { root, columnCount, rowCount, stripes, bytes } = file.footer;
  return {
    name: source.name,
    format: 'orc',
    fields: decoding(source.name, 'orc', () => root.children.map(fieldOf)),
    rowCount,
    bytes: Math.min(file.size, TAIL_BYTES) + bytes + RECORD_BYTES * (columnCount + stripes.length),
    groups: stripes.filter((stripe) => stripe.rowCount > 0).map((stripe) => storedGroup(file, stripe)),
  };
}

function fieldOf(orc: OrcType): OrcField {
  const { name, kind } = orc;
  const text = orc.attribute('iceberg.id');
  if (text !== undefined && !/^-?\d{1,10}$/.test(text)) damaged('corrupt', `the field id of ${name} is not a number`);
  const id = text === undefined ? undefined : Number(text);
  return kind === 'struct' || kind === 'list' || kind === 'map'
    ? { name, id, orc, kind, children: orc.children.map(fieldOf) }
    : { name, id, orc, kind: 'primitive', children: [], type: naturalType(orc) };
}

function storedGroup(file: OrcFile, stripe: Stripe): StoredGroup {
  const { firstPos, rowCount, dataLength } = stripe;
  const statistics = statisticsOf(stripe);
  return {
    firstPos,
    rowCount,
    // The sizes of streams are in the stripe's own footer, which has not been fetched.
    bytes: (leaves) => Math.ceil((dataLength * leaves.size) / Math.max(1, file.footer.columnCount - 1)),
    metrics(leaf, type) {
      const found = statistics(typeOf(leaf));
      return found && stripeMetrics(found, rowCount, type);
    },
    async *read(leaves, rows, batchBytes) {
      for await (const { length, vectors } of file.read(stripe, [...leaves].map(typeOf), rows, batchBytes)) {
        const vectorOf = (field: StoredField) => vectors.get(typeOf(field).column);
        yield {
          length,
          column: (leaf, type) => orcColumn(typeOf(leaf), vectorOf(leaf)!, type),
          valid: (field) => vectorOf(field)?.valid,
          offsets: (field) => vectorOf(field)!.offsets!,
        };
      }
    },
  };
}

function stripeMetrics({ count, min, max }: ColumnStatistics, rowCount: number, type: PrimitiveType): GroupMetrics {
  const isSound = min === undefined || max === undefined || min <= max;
  const bound = (value: bigint | string | undefined): Value => {
    if (value === undefined || !isSound) return null;
    if (typeof value === 'string') return type.kind === 'string' ? value : null;
    if (type.kind === 'int' || type.kind === 'date') return Number(value);
    return type.kind === 'long' || type.kind === 'time' ? value : null;
  };
  return {
    valueCount: rowCount,
    nullCount: count === undefined || count > rowCount ? -1 : rowCount - count,
    nanCount: isFloating(type) ? -1 : 0,
    lower: bound(min),
    upper: bound(max),
  };
}
