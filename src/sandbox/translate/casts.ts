/** CAST as Spark does it, and the stricter rules for storing a value in a column. */
import { floorDiv, formatDate, formatDateTime, NANOS_PER_DAY, parseInstant } from '../../base/calendar.ts';
import { fail } from '../../base/problem.ts';
import { quoted } from '../../explorer/sql/statement.ts';
import { duckType } from '../../explorer/sql/types.ts';
import { isFloating } from '../../iceberg/expr/order.ts';
import { childrenOf, isNested, isNumeric, type Type } from '../../iceberg/spec/types.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { sparkType } from '../parse/types.ts';
import { isSameName } from '../problems.ts';
import { commonType, isIntegral, isTime, nullOf, raise, type Typed, text, typed, unless } from './typed.ts';

const DAY = String.raw`\d{4}-\d\d?-\d\d?`;
const CLOCK = String.raw`[ T](?:2[0-3]|[01]?\d):\d\d?(?::\d\d?(?:\.\d*)?)?`;
const NUMBER = String.raw`[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`;

/** The texts that Spark and DuckDB read alike. DuckDB takes more, such as '1.5' for an integer. */
const READABLE: Partial<Record<Type['kind'], string>> = {
  int: String.raw`[-+]?\d+`,
  long: String.raw`[-+]?\d+`,
  decimal: NUMBER,
  float: `${NUMBER}|(?i:nan|[-+]?inf(?:inity)?)`,
  double: `${NUMBER}|(?i:nan|[-+]?inf(?:inity)?)`,
  boolean: '(?i:t|true|y|yes|1|f|false|n|no|0)',
  date: `${DAY}(?:[ T].*)?`,
  timestamp: `${DAY}(?:${CLOCK}Z?)?`,
  timestamptz: String.raw`${DAY}(?:${CLOCK}(?:Z|[-+]\d\d:\d\d)?)?`,
  uuid: '[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}',
};

/** Times that Spark reads and the sandbox does not: a word, a bare year, month or clock, or one in a named zone. */
const SPARK_TIMES = String.raw`(?i:epoch|now|today|yesterday|tomorrow)|\d{4}(?:-\d\d?)?|T?\d\d?:.*|${DAY}[ T](?:\d\d?|[\d:.]+ ?[-+A-Z].*)`;

function timeLiteral(literal: string, to: Type): Typed | undefined {
  const [, day, clock = '', zone = ''] = new RegExp(`^(${DAY})(?:(${CLOCK})(.*))?$`).exec(literal.trim()) ?? [];
  const nanos = day && parseInstant(day + clock + (to.kind === 'timestamptz' ? zone : ''), 'UTC');
  if (typeof nanos !== 'bigint') return undefined;
  if (to.kind === 'date') return typed(text(formatDate(Number(floorDiv(nanos, NANOS_PER_DAY)))), to);
  return typed(text(formatDateTime(nanos, 6, ' ')), to);
}

function fromString({ sql, literal }: Typed, to: Type): Typed | undefined {
  if (to.kind === 'binary') return { sql: `encode(${sql})`, type: to };
  const known = literal !== undefined && isTime(to) && timeLiteral(literal, to);
  const pattern = READABLE[to.kind];
  if (known || !pattern) return known || undefined;
  const plain = `trim(${sql}, ' ' || chr(9) || chr(10) || chr(13))`;
  const part = (own: string) => `regexp_extract(${plain}, ${text(own)})`;
  const offset = (unit: string) =>
    `coalesce(TRY_CAST(regexp_replace(${part(String.raw`[-+]\d\d:\d\d$`)}, '(.)(..):(..)', '${unit}') AS INT), 0)`;
  const wall = `TRY_CAST(regexp_replace(${part(`^${DAY}(?:${CLOCK})?`)}, '([ T]\\d+:\\d+)$', '\\1:00') AS TIMESTAMP)`;
  const reads: Partial<Record<Type['kind'], string>> = {
    boolean: `lower(${plain}) IN ('t', 'true', 'y', 'yes', '1')`,
    date: `TRY_CAST(${part(`^${DAY}`)} AS DATE)`,
    timestamp: wall,
    timestamptz: `${wall} - to_minutes(60 * ${offset('\\1\\2')} + ${offset('\\1\\3')})`,
  };
  const value = `CASE WHEN regexp_full_match(${plain}, ${text(pattern)}) THEN ${reads[to.kind] ?? `TRY_CAST(${plain} AS ${duckType(to)})`} END`;
  const isUnread = isTime(to) ? `regexp_full_match(${plain}, ${text(SPARK_TIMES)})` : 'false';
  const fault = (kind: 'cast' | 'unsupported') => raise(kind, `'CAST(''' || ${sql} || ''' AS ${sparkType(to)})'`);
  return typed(
    `CASE WHEN ${sql} IS NOT NULL THEN coalesce(${value}, ${unless(isUnread, fault('unsupported'), fault('cast'))}) END`,
    to,
  );
}

/** A decimal's digits. DuckDB leaves out the 0 before the point where the type has no room for it. */
const digitsOf = (sql: string): string => `regexp_replace(CAST(${sql} AS VARCHAR), '^(-?)\\.', '\\10.')`;

function toText({ sql, type }: Typed): string | undefined {
  if (type.kind === 'binary') return `decode(${sql})`;
  if (type.kind === 'decimal') return digitsOf(sql);
  if (!isFloating(type))
    return isIntegral(type) || isTime(type) || /^(boolean|uuid)$/.test(type.kind) ? sql : undefined;
  // Outside this range Java writes an exponent, and DuckDB does so elsewhere and otherwise.
  const isPlain = `${sql} = 0 OR (abs(${sql}) >= 0.001 AND abs(${sql}) < 10000000)`;
  const fault = raise('unsupported', `'CAST(' || ${sql} || ' AS STRING)'`);
  return `CASE WHEN isnan(${sql}) THEN 'NaN' WHEN isinf(${sql}) THEN replace(${sql}::VARCHAR, 'inf', 'Infinity') WHEN NOT (${isPlain}) THEN ${fault} ELSE ${sql}::VARCHAR END`;
}

function toNumber({ sql, type }: Typed, to: Type): string | undefined {
  if (type.kind === 'boolean') return `CAST(${sql} AS INTEGER)`;
  if (type.kind === 'timestamptz' && isIntegral(to)) return `floor(epoch_us(${sql}) * 0.000001)`;
  if (!isNumeric(type)) return undefined;
  // DuckDB rounds where Spark cuts off.
  if (isIntegral(to)) return isIntegral(type) ? sql : `trunc(${sql})`;
  // By way of the digits, as Spark goes. DuckDB's arithmetic would be off in the last place.
  if (isFloating(type) && to.kind === 'decimal') return `CAST(CAST(${sql} AS DOUBLE) AS VARCHAR)`;
  return type.kind === 'decimal' && isFloating(to) ? `CAST(${sql} AS VARCHAR)` : sql;
}

/** Converts each member of a nested value. `sources` gives, for each of the target's members, the value's own. */
function nested(
  value: Typed,
  to: Type,
  convert: (member: Typed, to: Type) => Typed,
  sources?: number[],
): Typed | undefined {
  const { sql, type } = value;
  const [own, wanted] = [childrenOf(type), childrenOf(to)];
  if (type.kind !== to.kind || own.length !== wanted.length) return undefined;
  const each = (list: string, i: number) =>
    `list_transform(${list}, lambda item: ${convert({ sql: 'item', type: own[i]!.type }, wanted[i]!.type).sql})`;
  if (to.kind === 'list') return typed(each(sql, 0), to);
  if (to.kind === 'map') return typed(`map(${each(`map_keys(${sql})`, 0)}, ${each(`map_values(${sql})`, 1)})`, to);
  const members = wanted.map(
    (field, i) => `${quoted(field.name)} := ${convert(memberOf(value, sources?.[i] ?? i), field.type).sql}`,
  );
  return typed(`CASE WHEN ${sql} IS NOT NULL THEN struct_pack(${members.join()}) END`, to);
}

export function memberOf({ sql, type }: Typed, index: number): Typed {
  const field = childrenOf(type)[index]!;
  return { sql: `struct_extract(${sql}, ${text(field.name)})`, type: field.type };
}

function converted(value: Typed, to: Type): Typed | undefined {
  const { sql, type: from } = value;
  if (value.unit) return undefined;
  if (sparkType(from) === sparkType(to)) return { sql, type: to };
  if (from.kind === 'unknown') return nullOf(to);
  if (isNested(from)) return nested(value, to, cast);
  if (from.kind === 'string') return fromString(value, to);
  let result: string | undefined;
  if (to.kind === 'string') result = toText(value);
  else if (isNumeric(to)) result = toNumber(value, to);
  else if (to.kind === 'boolean' && isNumeric(from)) result = `${sql} != 0`;
  else if (isTime(to) && isTime(from)) result = sql;
  else if (to.kind === 'timestamptz' && isIntegral(from)) result = `make_timestamp(CAST(${sql} AS BIGINT) * 1000000)`;
  return result === undefined ? undefined : typed(result, to);
}

export function cast(value: Typed, to: Type): Typed {
  return (
    converted(value, to) ?? unsupported(`CAST(${value.unit ? 'INTERVAL' : sparkType(value.type)} AS ${sparkType(to)})`)
  );
}

/** For TINYINT and SMALLINT. */
export function narrowed({ sql, type }: Typed, bits: number): Typed {
  const limit = 2 ** (bits - 1);
  return typed(
    unless(`${sql} NOT BETWEEN -${limit} AND ${limit - 1}`, raise('overflow', `${sql}::VARCHAR`), sql),
    type,
  );
}

/** The operands in the one type that Spark would give them. */
export function unified(operation: string, operands: Typed[], readsStrings = true): Typed[] {
  const type = commonType(operation, operands, readsStrings);
  return operands.map((operand) => cast(operand, type));
}

/** Spark stores a number as any number and anything plain as text, but never text as something else. */
export function assigned(value: Typed, to: Type, column: string, isByName: boolean): Typed {
  const { type: from } = value;
  const refuse = () =>
    fail({ code: 'sandbox-assignment', column, from: value.unit ? 'INTERVAL' : sparkType(from), to: sparkType(to) });
  if (isNested(from) && isNested(to)) {
    const names = childrenOf(from).map(({ name }) => name);
    const sources = childrenOf(to).map(({ name }, i) =>
      isByName ? names.findIndex((own) => isSameName(own, name)) : i,
    );
    if (sources.includes(-1)) refuse();
    if (sparkType(from) === sparkType(to)) return { sql: value.sql, type: to };
    return nested(value, to, (member, type) => assigned(member, type, column, isByName), sources) ?? refuse();
  }
  const isAllowed =
    from.kind === to.kind ||
    from.kind === 'unknown' ||
    (isNumeric(from) && isNumeric(to)) ||
    (isTime(from) && isTime(to)) ||
    (to.kind === 'string' && !isNested(from)) ||
    (to.kind === 'uuid' && from.kind === 'string');
  return (isAllowed && converted(value, to)) || refuse();
}
