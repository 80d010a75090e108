import type { Stripe } from './footer.ts';
import { Message } from './protobuf.ts';
import type { OrcType } from './schema.ts';

export interface ColumnStatistics {
  /** Values that are not null. */
  count: number | undefined;
  min: bigint | string | undefined;
  max: bigint | string | undefined;
}

/** Writers have ordered text by bytes and by UTF-16, and have cut it; a bound in ASCII holds either way. */
const ascii = (text: string | undefined) => (text !== undefined && /^[ -~]*$/.test(text) ? text : undefined);

/**
 * A stripe's statistics, by column. Bounds are given only for integers, dates and strings. Writers have got those of
 * decimals wrong, let NaN into those of floats, and give a timestamp's in milliseconds of a zone that has varied.
 */
export function statisticsOf(stripe: Stripe): (type: OrcType) => ColumnStatistics | undefined {
  let columns: Uint8Array[] | undefined;
  return ({ column, kind }) => {
    columns ??= stripe.statistics ? new Message(stripe.statistics).parts(1) : [];
    if (!columns[column]) return undefined;
    const statistics = new Message(columns[column]);
    const count = statistics.has(1) ? statistics.count(1) : undefined;
    if (kind === 'string' || kind === 'varchar') {
      const bounds = statistics.message(4);
      return { count, min: ascii(bounds?.text(1)), max: ascii(bounds?.text(2)) };
    }
    const isInteger = kind === 'byte' || kind === 'short' || kind === 'int' || kind === 'long';
    const bounds = isInteger || kind === 'date' ? statistics.message(isInteger ? 2 : 7) : undefined;
    return { count, min: bounds?.signed(1), max: bounds?.signed(2) };
  };
}
