/**
 * Spark's expressions become DuckDB's SQL, one typed piece at a time.
 *
 * The two differ in what they do with mixed types, so Spark's rules (in ANSI mode, its default) choose every type here,
 * and DuckDB is only ever given operands of one type. Where it would still answer otherwise, as for a division by zero,
 * the SQL checks the value and raises a fault of ours.
 */
import { fail } from '../../base/problem.ts';
import { sqlString } from '../../base/sql-dialects.ts';
import { duckType } from '../../explorer/sql/types.ts';
import { isFloating } from '../../iceberg/expr/order.ts';
import { childrenOf, isNested, isNumeric, type Type } from '../../iceberg/spec/types.ts';
import { MAX_PRECISION, sparkType } from '../parse/types.ts';
import type { Fault } from '../problems.ts';

export interface Typed {
  /** Safe as an operand, and of the DuckDB type that holds `type`. */
  sql: string;
  type: Type;
  /** The text of a string or number that was typed as such. */
  literal?: string;
  /** Set for an interval, whose `sql` is a count of these. */
  unit?: 'months' | 'days' | 'microseconds' | undefined;
}

export const VOID: Type = { kind: 'unknown' };
export const BOOLEAN: Type = { kind: 'boolean' };
export const INT: Type = { kind: 'int' };
export const LONG: Type = { kind: 'long' };
export const DOUBLE: Type = { kind: 'double' };
export const STRING: Type = { kind: 'string' };
export const DATE: Type = { kind: 'date' };
export const TIMESTAMP: Type = { kind: 'timestamptz' };

export type Decimal = Extract<Type, { kind: 'decimal' }>;

export const text = (value: string): string =>
  value.includes('\0') ? `(${value.split('\0').map(text).join(' || chr(0) || ')})` : sqlString('duckdb', value);

/** `sql` as `type`, which must be a conversion that loses nothing, or one that DuckDB checks. */
export const typed = (sql: string, type: Type): Typed => ({ sql: `CAST(${sql} AS ${duckType(type)})`, type });
export const nullOf = (type: Type): Typed => typed('NULL', type);

export const FAULT_MARK = 'bergscope fault ';

/** `detail` is SQL for a text. */
export const raise = (fault: Fault | 'unsupported' | 'limit', detail = "''"): string =>
  `error('${FAULT_MARK}${fault} ' || ${detail})`;
export const unless = (isBad: string, fault: string, sql: string): string =>
  `CASE WHEN ${isBad} THEN ${fault} ELSE ${sql} END`;

export const isIntegral = ({ kind }: Type): boolean => kind === 'int' || kind === 'long';
export const isTime = ({ kind }: Type): boolean => kind === 'date' || kind === 'timestamp' || kind === 'timestamptz';

export function mismatch(operation: string, operands: Typed[]): never {
  const types = operands.map(({ type, unit }) => (unit ? 'INTERVAL' : sparkType(type)));
  return fail({ code: 'sandbox-types', operation, types: operands.length > 4 ? [...new Set(types)] : types });
}

/** An integer beside a decimal counts as a decimal, and a literal as the smallest that holds it. */
export function asDecimal({ type, literal }: Pick<Typed, 'type' | 'literal'>): Decimal {
  if (type.kind === 'decimal') return type;
  const precision = literal?.replace('-', '').length ?? (type.kind === 'int' ? 10 : 20);
  return { kind: 'decimal', precision, scale: 0 };
}

/** Past 38 digits, Spark gives up decimal places, but keeps six. */
export function boundedDecimal(precision: number, scale: number): Decimal {
  if (precision <= MAX_PRECISION) return { kind: 'decimal', precision, scale };
  const kept = Math.max(MAX_PRECISION - (precision - scale), Math.min(scale, 6));
  return { kind: 'decimal', precision: MAX_PRECISION, scale: kept };
}

function widerNumber(a: Type, b: Type): Type {
  if (isFloating(a) || isFloating(b)) return a.kind === b.kind ? a : DOUBLE;
  if (isIntegral(a) && isIntegral(b)) return a.kind === b.kind ? a : LONG;
  const [x, y] = [asDecimal({ type: a }), asDecimal({ type: b })];
  const whole = Math.max(x.precision - x.scale, y.precision - y.scale);
  const scale = Math.min(Math.max(x.scale, y.scale), MAX_PRECISION - whole);
  return { kind: 'decimal', precision: whole + scale, scale };
}

/** The type in which Spark brings two values together. A list of VALUES does not read a string as anything else. */
function widerType(a: Type, b: Type, readsStrings = true): Type | undefined {
  if (a.kind === 'unknown' || b.kind === 'unknown') return a.kind === 'unknown' ? b : a;
  if (isNumeric(a) && isNumeric(b)) return widerNumber(a, b);
  if (isNested(a) || isNested(b)) return widerNested(a, b, readsStrings);
  if (a.kind === b.kind) return a;
  if (isTime(a) && isTime(b)) return a.kind === 'timestamptz' || b.kind === 'date' ? a : b;
  const other = a.kind === 'string' ? b : b.kind === 'string' ? a : undefined;
  if (!other || !readsStrings) return undefined;
  return isIntegral(other) ? LONG : isNumeric(other) ? DOUBLE : other.kind === 'uuid' ? STRING : other;
}

function widerNested(a: Type, b: Type, readsStrings: boolean): Type | undefined {
  const [own, others] = [childrenOf(a), childrenOf(b)];
  if (a.kind !== b.kind || own.length !== others.length) return undefined;
  const fields = own.flatMap((field, i) => {
    const isAlike = field.name.toLowerCase() === others[i]!.name.toLowerCase();
    const type = isAlike ? widerType(field.type, others[i]!.type, readsStrings) : undefined;
    return type ? { ...field, type } : [];
  });
  if (fields.length < own.length) return undefined;
  if (a.kind === 'struct') return { kind: 'struct', fields };
  return a.kind === 'list'
    ? { kind: 'list', element: fields[0]! }
    : { kind: 'map', key: fields[0]!, value: fields[1]! };
}

export function commonType(operation: string, operands: Typed[], readsStrings = true): Type {
  if (operands.some(({ unit }) => unit)) mismatch(operation, operands);
  return operands.reduce(
    (type: Type, one) => widerType(type, one.type, readsStrings) ?? mismatch(operation, operands),
    VOID,
  );
}
