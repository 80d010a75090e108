/** Changes whose explanation is known, as Spark SQL, for a table that `plantedRows` fills. */

export const PLANTED_COLUMNS =
  'id BIGINT, at TIMESTAMP, day DATE, region STRING, channel STRING, status STRING, amount DECIMAL(14, 2), price DOUBLE, ' +
  'weight DOUBLE, qty INT, coupon STRING, name STRING, first STRING, last STRING, shipped_at TIMESTAMP, flag BOOLEAN';

/** A number below `below` that depends only on the row and the salt. */
const dice = (salt: number, below: number) =>
  `((((id + ${salt}) * 48271 % 2147483647) * ((id * 7 + ${salt * 31}) % 9973 + 11) % 1000003) % ${below})`;

const pick = (salt: number, values: string[]) =>
  `CASE ${dice(salt, values.length)} ${values.map((value, i) => `WHEN ${i} THEN '${value}'`).join(' ')} END`;

export const plantedRows = (seed: number, from: number, to: number) => `SELECT id,
  timestamp_seconds(1788220800 + id * 432), CAST(timestamp_seconds(1788220800 + id * 432) AS DATE),
  ${pick(seed + 1, ['APAC', 'EMEA', 'AMER', 'LATAM'])}, ${pick(seed + 2, ['web', 'app', 'shop'])},
  ${pick(seed + 3, ['new', 'paid', 'shipped', 'returned'])},
  CASE WHEN ${dice(seed + 4, 20)} > 0 THEN CAST(${dice(seed + 5, 50_000)} / 100 AS DECIMAL(14, 2)) END,
  CAST(${dice(seed + 6, 90_000)} + 100 AS DOUBLE) / 100, CAST(${dice(seed + 7, 1_000_000)} + 1 AS DOUBLE) / 7919,
  CAST(${dice(seed + 8, 9)} + 1 AS INT), CASE WHEN ${dice(seed + 9, 3)} = 0 THEN concat('C', ${dice(seed + 10, 40)}) END,
  concat(CASE WHEN ${dice(seed + 11, 2)} = 0 THEN ' ' ELSE '' END, 'name', ${dice(seed + 12, 700)}),
  concat('f', ${dice(seed + 13, 300)}), concat('l', ${dice(seed + 14, 300)}),
  timestamp_seconds(1788300000 + id * 432 + ${dice(seed + 15, 80_000)}), ${dice(seed + 16, 2)} = 0
FROM range(${from}, ${to})`;

const SEGMENTS = [
  { where: "region = 'APAC'", names: ['region'] },
  { where: "day BETWEEN DATE '2026-09-03' AND DATE '2026-09-06'", names: ['at', 'day'] },
  { where: "region IN ('EMEA', 'AMER') AND channel = 'web'", names: ['region', 'channel'] },
  { where: "channel = 'app' AND day >= DATE '2026-09-08'", names: ['channel', 'at', 'day'] },
  { where: 'TRUE', names: [] },
];

export interface Planting {
  column: string;
  /** Its new value, and where the statement sets more, the rest of the SET clause. */
  value: string;
  also?: string;
  /** What the summary's pattern must contain. Absent for a random change, which must have none. */
  pattern?: object;
}

const PLANTINGS: Planting[] = [
  { column: 'amount', value: 'amount * 100', pattern: { kind: 'scaled', factor: 100 } },
  {
    column: 'amount',
    value: 'CAST(amount * 1.08 AS DECIMAL(14, 2))',
    pattern: { kind: 'scaled', factor: 1.08, rounded: true },
  },
  { column: 'amount', value: 'amount - 2.5', pattern: { kind: 'shifted', by: -2.5 } },
  { column: 'amount', value: 'round(amount, 0)', pattern: { kind: 'rounded', digits: 0 } },
  { column: 'price', value: 'price + 0.1', pattern: { kind: 'shifted', by: 0.1 } },
  { column: 'price', value: 'price / 1000', pattern: { kind: 'scaled', factor: 0.001 } },
  { column: 'weight', value: 'weight * 2.20462', pattern: { kind: 'scaled', factor: 2.20462 } },
  { column: 'weight', value: 'round(weight, 2)', pattern: { kind: 'rounded', digits: 2 } },
  { column: 'qty', value: 'qty + 1', pattern: { kind: 'shifted', by: 1 } },
  { column: 'qty', value: '-qty', pattern: { kind: 'scaled', factor: -1 } },
  {
    column: 'shipped_at',
    value: 'shipped_at - INTERVAL 9 HOURS',
    pattern: { kind: 'shifted', by: -32_400, unit: 'second' },
  },
  { column: 'shipped_at', value: "date_trunc('HOUR', shipped_at)", pattern: { kind: 'truncated', to: 'hour' } },
  { column: 'coupon', value: 'CAST(NULL AS STRING)', pattern: { kind: 'nulled' } },
  { column: 'coupon', value: "coalesce(coupon, 'none')", pattern: { kind: 'filled', to: 'none' } },
  {
    column: 'status',
    value: "CASE WHEN status = 'shipped' THEN 'it''s here' ELSE status END",
    pattern: { kind: 'replaced', from: 'shipped', to: "it's here" },
  },
  { column: 'name', value: "'?'", pattern: { kind: 'set', to: '?' } },
  { column: 'name', value: 'trim(name)', pattern: { kind: 'trimmed' } },
  { column: 'name', value: 'upper(name)', pattern: { kind: 'recased', to: 'upper' } },
  { column: 'flag', value: 'NOT flag', pattern: { kind: 'flipped' } },
  { column: 'shipped_at', value: 'shipped_at + INTERVAL 500 MILLISECONDS', pattern: { kind: 'shifted', by: 0.5 } },
  { column: 'first', value: 'last', also: ', last = first', pattern: { kind: 'swapped', with: 'last' } },
];

const random = (salt: number): Planting[] => [
  { column: 'amount', value: `CAST(${dice(salt, 50_000)} / 100 AS DECIMAL(14, 2))` },
  { column: 'amount', value: `CAST(amount * (950 + ${dice(salt, 100)}) / 1000 AS DECIMAL(14, 2))` },
  { column: 'price', value: `price + (${dice(salt, 200)} - 100) / 100` },
  { column: 'qty', value: `CAST(${dice(salt, 9)} + 1 AS INT)` },
  { column: 'qty', value: `CAST(qty + ${dice(salt, 3)} + 1 AS INT)` },
  { column: 'qty', value: `CAST(CASE WHEN ${dice(salt, 5)} < 2 THEN 0 ELSE ${dice(salt + 1, 9)} + 1 END AS INT)` },
  { column: 'status', value: pick(salt, ['new', 'paid', 'shipped', 'returned']) },
  { column: 'coupon', value: `CASE WHEN ${dice(salt, 3)} = 0 THEN concat('C', ${dice(salt + 1, 40)}) END` },
  { column: 'shipped_at', value: `timestamp_seconds(1788300000 + ${dice(salt, 900_000)})` },
  { column: 'flag', value: `${dice(salt, 2)} = 0` },
];

/** Every kind of change once, each in a segment that the seed picks. Random ones fall on random rows, few or many. */
export function plantings(seed: number) {
  return [
    ...PLANTINGS.map((planting, i) => ({ ...planting, ...SEGMENTS[(i + seed) % SEGMENTS.length]! })),
    ...random(seed + 100).map((planting, i) => ({
      ...planting,
      where: `${dice(seed + 200 + i, 1000)} < ${[15, 60, 300, 1000][(i + seed) % 4]}`,
      names: [],
    })),
  ].map((planting) => ({
    ...planting,
    update: (table: string) =>
      `UPDATE ${table} SET ${planting.column} = ${planting.value}${planting.also ?? ''} WHERE ${planting.where}`,
    changes: `(${planting.where}) AND ${planting.column} IS DISTINCT FROM (${planting.value})`,
  }));
}
