/** Arithmetic and comparison. */

import { isFloating } from '../../iceberg/expr/order.ts';
import { isNested, isNumeric, type Type } from '../../iceberg/spec/types.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { MAX_PRECISION, sparkType } from '../parse/types.ts';
import { cast, unified } from './casts.ts';
import {
  asDecimal,
  BOOLEAN,
  boundedDecimal,
  commonType,
  DATE,
  type Decimal,
  DOUBLE,
  isIntegral,
  isTime,
  LONG,
  mismatch,
  raise,
  TIMESTAMP,
  type Typed,
  typed,
  unless,
} from './typed.ts';

const byNonZero = (divisor: Typed, dividend: Typed, sql: string) =>
  unless(`${divisor.sql} = 0 AND ${dividend.sql} IS NOT NULL`, raise('divide-by-zero'), sql);

const widest = (sql: string, scale: number) => `CAST(${sql} AS DECIMAL(${MAX_PRECISION}, ${scale}))`;

/** DuckDB divides decimals as doubles, so this divides their digits as integers, and rounds half up. */
export function decimalQuotient(a: Typed, b: Typed, result: Decimal): Typed {
  const digits = ({ sql }: Typed, shift: number) =>
    `CAST(replace(CAST(${sql} AS VARCHAR), '.', '') || '${'0'.repeat(Math.max(0, shift))}' AS HUGEINT)`;
  // One more place than is kept, which then decides the rounding.
  const shift = result.scale + 1 - asDecimal(a).scale + asDecimal(b).scale;
  const rounded = `CAST(CAST(${digits(a, shift)} // ${digits(b, -shift)} AS DECIMAL(${MAX_PRECISION}, 0)) * 0.1 AS DECIMAL(${MAX_PRECISION}, 0))`;
  const unit = `CAST('1e-${result.scale}' AS DECIMAL(${MAX_PRECISION}, ${result.scale}))`;
  return typed(byNonZero(b, a, `${rounded} * ${unit}`), result);
}

function decimalArithmetic(sign: string, a: Typed, b: Typed): Typed {
  const [x, y] = [asDecimal(a), asDecimal(b)];
  const scale = Math.max(x.scale, y.scale);
  const wholes = [x.precision - x.scale, y.precision - y.scale] as const;
  const aligned = `${widest(a.sql, scale)} ${sign} ${widest(b.sql, scale)}`;
  if (sign === '*')
    return typed(
      `${widest(a.sql, x.scale)} * ${widest(b.sql, y.scale)}`,
      boundedDecimal(x.precision + y.precision + 1, x.scale + y.scale),
    );
  if (sign === '%') return typed(byNonZero(b, a, aligned), boundedDecimal(Math.min(...wholes) + scale, scale));
  if (sign !== '/') return typed(aligned, boundedDecimal(Math.max(...wholes) + scale + 1, scale));
  const places = Math.max(6, x.scale + y.precision + 1);
  return decimalQuotient(a, b, boundedDecimal(wholes[0] + y.scale + places, places));
}

function withInterval(sign: string, a: Typed, b: Typed): Typed {
  const [span, other] = b.unit ? [b, a] : [a, b];
  if (sign === '*' && !other.unit && isIntegral(other.type)) return { ...span, sql: `(${span.sql} * ${other.sql})` };
  if (sign !== '+' && !(sign === '-' && b.unit)) return mismatch(sign, [a, b]);
  if (other.unit === span.unit) return { ...span, sql: `(${a.sql} ${sign} ${b.sql})` };
  if (!isTime(other.type)) return mismatch(sign, [a, b]);
  const type = other.type.kind === 'date' && span.unit === 'microseconds' ? TIMESTAMP : other.type;
  const amount = span.unit === 'microseconds' ? span.sql : `CAST(${span.sql} AS INTEGER)`;
  return typed(`CAST(${other.sql} AS TIMESTAMP) ${sign} to_${span.unit}(${amount})`, type);
}

export function arithmetic(sign: string, a: Typed, b: Typed): Typed {
  if (a.unit || b.unit) return withInterval(sign, a, b);
  const kinds = `${a.type.kind} ${sign} ${b.type.kind}`;
  if (/^(date [-+] int|int \+ date)$/.test(kinds)) return typed(`${a.sql} ${sign} ${b.sql}`, DATE);
  const common = kinds === `unknown ${sign} unknown` ? DOUBLE : commonType(sign, [a, b]);
  if (!isNumeric(common)) return mismatch(sign, [a, b]);
  const own = (one: Typed) => (isNumeric(one.type) ? one : cast(one, common));
  if (common.kind === 'decimal') return decimalArithmetic(sign, own(a), own(b));
  const type = sign === '/' ? DOUBLE : common;
  const [x, y] = [cast(own(a), type), cast(own(b), type)];
  const sql = `${x.sql} ${sign} ${y.sql}`;
  return typed(sign === '/' || sign === '%' ? byNonZero(y, x, sql) : sql, type);
}

export function integerQuotient(a: Typed, b: Typed): Typed {
  const type = commonType('div', [a, b]);
  if (!isIntegral(type)) return type.kind === 'decimal' ? unsupported('DECIMAL div') : mismatch('div', [a, b]);
  const [x, y] = [cast(a, LONG), cast(b, LONG)];
  return typed(byNonZero(y, x, `${x.sql} // ${y.sql}`), LONG);
}

/** Text counts as a double, as it does for Spark's functions of a number. */
export function numeric(operation: string, value: Typed): Typed {
  if (isNumeric(value.type) && !value.unit) return value;
  return /^(string|unknown)$/.test(value.type.kind) ? cast(value, DOUBLE) : mismatch(operation, [value]);
}

/** The two order the members of nested values differently where one is null. */
export function comparable(operation: string, operands: Typed[]): Typed[] {
  const values = unified(operation, operands);
  const { type } = values[0]!;
  return isNested(type) || /^(variant|geo)/.test(type.kind) ? unsupported(`${sparkType(type)} ${operation}`) : values;
}

export function comparison(sign: string, a: Typed, b: Typed): Typed {
  const [x, y] = comparable(sign, [a, b]);
  return { sql: `(${x!.sql} ${sign === '<=>' ? 'IS NOT DISTINCT FROM' : sign} ${y!.sql})`, type: BOOLEAN };
}

export function condition(operation: string, value: Typed): string {
  return /^(boolean|unknown)$/.test(value.type.kind) ? cast(value, BOOLEAN).sql : mismatch(operation, [value]);
}

/** Half away from zero. A double is rounded by its shortest digits, as Spark does it. */
export function rounded(value: Typed, places: number): Typed {
  const { sql, type } = value;
  if (places < 0 || places > 18) return unsupported(`round(…, ${places})`);
  if (isFloating(type)) {
    const exact: Type = { kind: 'decimal', precision: MAX_PRECISION, scale: places };
    const result = cast(cast(value, exact), type).sql;
    return typed(`CASE WHEN isfinite(${sql}) AND abs(${sql}) < 1e17 THEN ${result} ELSE ${sql} END`, type);
  }
  if (type.kind !== 'decimal') return { sql, type };
  const scale = Math.min(type.scale, places);
  return typed(sql, {
    kind: 'decimal',
    precision: Math.min(MAX_PRECISION, type.precision - type.scale + 1 + scale),
    scale,
  });
}
