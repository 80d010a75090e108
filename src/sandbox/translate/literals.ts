import { formatDecimal, parseDecimal } from '../../base/numbers.ts';
import { fail } from '../../base/problem.ts';
import { valueText } from '../../iceberg/spec/format.ts';
import { type Field, isNested, type Type } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { MAX_PRECISION } from '../parse/types.ts';
import { DOUBLE, INT, LONG, nullOf, type Typed, text, typed } from './typed.ts';

const UNITS: Record<string, [Typed['unit'], bigint]> = {
  year: ['months', 12n],
  quarter: ['months', 3n],
  month: ['months', 1n],
  week: ['days', 7n],
  day: ['days', 1n],
  hour: ['microseconds', 3_600_000_000n],
  minute: ['microseconds', 60_000_000n],
  second: ['microseconds', 1_000_000n],
  millisecond: ['microseconds', 1000n],
  microsecond: ['microseconds', 1n],
};

/** `amount` is SQL for an integer. */
export function interval(amount: string, name: string): Typed {
  const [unit, factor] = Object.hasOwn(UNITS, name) ? UNITS[name]! : unsupported(name.toUpperCase());
  return { sql: `(CAST(${amount} AS BIGINT) * ${factor})`, type: LONG, unit };
}

export function numberLiteral(source: string): Typed {
  const [, digits = '', suffix = ''] = /^(.*?)(BD|[LDFSY])?$/.exec(source.toUpperCase())!;
  const overflow = () => fail({ code: 'sandbox-value', fault: 'overflow', detail: source });
  if (suffix === 'F' || suffix === 'D' || (digits.includes('E') && suffix !== 'BD'))
    return Number.isFinite(Number(digits))
      ? typed(text(digits), suffix === 'F' ? { kind: 'float' } : DOUBLE)
      : overflow();
  const parsed = parseDecimal(digits.replace(/\.$/, '')) ?? overflow();
  const scale = Math.max(0, parsed.scale);
  const unscaled =
    scale - parsed.scale > MAX_PRECISION ? overflow() : parsed.unscaled * 10n ** BigInt(scale - parsed.scale);
  const fits = (bits: number) => BigInt.asIntN(bits, unscaled) === unscaled;
  if (!digits.includes('.') && suffix !== 'BD' && fits(64))
    return { ...typed(text(String(unscaled)), suffix !== 'L' && fits(32) ? INT : LONG), literal: String(unscaled) };
  const precision = Math.max(scale, String(unscaled).replace('-', '').length);
  if (precision > MAX_PRECISION || /^[LSY]$/.test(suffix)) overflow();
  return typed(text(formatDecimal(unscaled, scale)), { kind: 'decimal', precision, scale });
}

export function binaryLiteral(hex: string): Typed {
  if (!/^[\da-f]*$/i.test(hex)) fail({ code: 'sandbox-value', fault: 'cast', detail: `X'${hex}'` });
  return { sql: `unhex('${hex.length % 2 === 1 ? '0' : ''}${hex}')`, type: { kind: 'binary' } };
}

export function valueLiteral(type: Type, value: Value): Typed {
  if (value === null) return nullOf(type);
  if (value instanceof Uint8Array) return { ...binaryLiteral(valueText(type, value)), type };
  return typed(text(valueText(type, value).replace(type.kind.startsWith('timestamptz') ? '+00:00' : '', '')), type);
}

/** For a column that a statement gives no value. */
export function defaultOf({ name, type, writeDefault = null }: Field): Typed {
  return writeDefault !== null && isNested(type) ? unsupported(`${name} DEFAULT`) : valueLiteral(type, writeDefault);
}
