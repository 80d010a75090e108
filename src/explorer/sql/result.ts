/** The rows that the last query left in DuckDB. */
import { decodeRows } from '../../iceberg/arrow/decode.ts';
import { type Field, isNested } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { offClock } from './clock.ts';
import { type Database, textsOf } from './database.ts';
import type { Query, ScanSummary } from './query.ts';
import { quoted } from './statement.ts';
import { duckType } from './types.ts';
import { WHOLE } from './variants.ts';

/** Why a result's times are not simply those of the chosen zone: they are UTC's, or its clock changes among them. */
export type ClockCaveat = 'utc' | 'changes' | undefined;

export interface Bin {
  from: number;
  to: number;
  count: number;
}

export interface Result {
  caveat: ClockCaveat;
  fields: Field[];
  total: number;
  scans: ScanSummary[];
  rows: (offset: number, limit: number) => Promise<Value[][]>;
  /** A histogram of one column over all the rows. Times count milliseconds on the clock. */
  bins(column: string): Promise<Bin[]>;
}

const BINS = 30;

export async function resultOf(database: Database, query: Query, scans: ScanSummary[], zone: string): Promise<Result> {
  const one = async (list: string) => (await textsOf(database, `SELECT ${list} FROM temp._result`))[0]!;
  const fields: Field[] = [];
  const selects: string[] = [];
  for (const { field, held } of await query.fields(true)) {
    const name = quoted(field.name);
    const isVariant = field.type.kind === 'struct' && field.type.fields[0]!.name === WHOLE;
    // DuckDB sums longs in 128 bits, and the result may not fit in a long.
    const isHuge =
      /^(U?HUGEINT|UBIGINT)$/.test(held) &&
      (await one(`bool_or(${name} IS DISTINCT FROM TRY_CAST(${name} AS BIGINT))::VARCHAR`))[0] === 'true';
    const type = isVariant
      ? ({ kind: 'variant' } as const)
      : isHuge
        ? ({ kind: 'decimal', precision: 38, scale: 0 } as const)
        : field.type;
    fields.push({ ...field, type });
    selects.push(`${name}${isVariant ? `.${quoted(WHOLE)}` : ''}::${duckType(type)}`);
  }
  const total = Number((await one('count(*)::VARCHAR'))[0]);
  const { clock, shifts } = query;
  const repeats = new Set(shifts.flatMap((shift) => shift.repeats));
  const hasRowId = fields.some(({ name }) => name.toLowerCase() === 'rowid');
  return {
    caveat: clock !== zone ? 'utc' : shifts.some(({ isUneven }) => isUneven) ? 'changes' : undefined,
    fields,
    total,
    scans,
    async rows(offset, limit) {
      // OFFSET would scan all that lies before.
      const range = hasRowId
        ? `LIMIT ${limit} OFFSET ${offset}`
        : `WHERE rowid >= ${offset} AND rowid < ${offset + limit}`;
      const page = await database.run(
        `SELECT ${selects.map((select, i) => `${select} AS _${i}`).join()} FROM temp._result ${range}`,
      );
      const rows = decodeRows(
        page,
        fields.map(({ type }) => type),
      );
      return clock === 'UTC'
        ? rows
        : rows.map((row) => row.map((value, i) => offClock(fields[i]!.type, value, clock, repeats)));
    },
    async bins(column) {
      const { name, type } = fields.find((field) => field.name === column) ?? {};
      if (!name || !type || isNested(type)) return [];
      const x = /^(date|timestamp)/.test(type.kind)
        ? `epoch_ms(${quoted(name)})::DOUBLE`
        : `TRY_CAST(${quoted(name)} AS DOUBLE)`;
      const values = `(SELECT ${x} AS x FROM temp._result) WHERE isfinite(x)`;
      const [low, high] = (await textsOf(database, `SELECT min(x)::VARCHAR, max(x)::VARCHAR FROM ${values}`))[0]!.map(
        Number,
      );
      const rough = Math.max((high! - low!) / BINS, type.kind === 'int' || type.kind === 'long' ? 1 : 0) || 1;
      const width = [1, 2, 5, 10]
        .map((step) => step * 10 ** Math.floor(Math.log10(rough)))
        .find((step) => step >= rough)!;
      const counts = await textsOf(
        database,
        `SELECT floor(x / ${width})::VARCHAR, count(*)::VARCHAR FROM ${values} GROUP BY 1`,
      );
      return counts.map(([bin, count]) => ({
        from: Number(bin) * width,
        to: (Number(bin) + 1) * width,
        count: Number(count),
      }));
    },
  };
}
