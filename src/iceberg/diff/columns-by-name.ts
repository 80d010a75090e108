/**
 * Two tables number their fields apart, so their columns are matched by name. The result is one list of compared fields,
 * with the new side's ids and a type that holds the values of both, and for each side its own field behind each.
 */
import { NANOS_PER_DAY } from '../../base/calendar.ts';
import { formatDecimal, rescale } from '../../base/numbers.ts';
import { fail } from '../../base/problem.ts';
import { valueText } from '../spec/format.ts';
import { isTimestamp } from '../spec/transform.ts';
import { childrenOf, type Field, isNested, isNumeric, type Schema, type Type, typeName } from '../spec/types.ts';
import { nanosPerUnit, type Value } from '../spec/values.ts';
import type { StructureChange } from './structure.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'diff-no-shared-column': { before: string[]; after: string[] };
    'diff-value-range': { value: string };
  }
}

export interface MatchedColumns {
  fields: Field[];
  /** By the id of a compared field at any depth. */
  own: Record<'before' | 'after', Map<number, Field>>;
  differences: StructureChange[];
}

export function matchColumns(from: Schema, to: Schema): MatchedColumns {
  const own = { before: new Map<number, Field>(), after: new Map<number, Field>() };
  const differences: StructureChange[] = [];

  function matchOne(old: Field, current: Field, column: string): Field | undefined {
    const [before, after] = [typeName(old.type), typeName(current.type)];
    const type =
      isNested(old.type) || isNested(current.type)
        ? nested(old.type, current.type, column)
        : commonType(old.type, current.type);
    if (!type) return void differences.push({ kind: 'incomparable', column, before, after });
    if (!isNested(type) && before !== after)
      differences.push({ kind: 'cast', column, before, after, as: typeName(type) });
    if (old.required !== current.required)
      differences.push({ kind: current.required ? 'required' : 'optional', column, before: '', after: '' });
    own.before.set(current.id, old);
    own.after.set(current.id, current);
    return { id: current.id, name: current.name, required: old.required && current.required, type };
  }

  function nested(old: Type, current: Type, column: string): Type | undefined {
    if (old.kind !== current.kind) return undefined;
    if (current.kind === 'struct') {
      const fields = matchAll(childrenOf(old), current.fields, `${column}.`);
      return fields.length > 0 ? { kind: 'struct', fields } : undefined;
    }
    const [first, second] = childrenOf(current).map((child, i) =>
      matchOne(childrenOf(old)[i]!, child, `${column}.${child.name}`),
    );
    if (current.kind === 'list') return first && { kind: 'list', element: first };
    return first && second && { kind: 'map', key: first, value: second };
  }

  function matchAll(old: Field[], current: Field[], prefix: string): Field[] {
    const left = new Map(old.map((field) => [field.name, field]));
    const exact = new Set(current.map(({ name }) => name));
    const fields = current.flatMap((field) => {
      // Hive and Glue lower the case of names, so a copy's may differ in nothing else.
      const alike = () =>
        [...left.values()].find(({ name }) => !exact.has(name) && name.toLowerCase() === field.name.toLowerCase());
      const twin = left.get(field.name) ?? alike();
      if (twin) left.delete(twin.name);
      else
        differences.push({ kind: 'one-sided', column: prefix + field.name, before: '', after: typeName(field.type) });
      return (twin && matchOne(twin, field, prefix + field.name)) ?? [];
    });
    for (const { name, type } of left.values())
      differences.push({ kind: 'one-sided', column: prefix + name, before: typeName(type), after: '' });
    return fields;
  }

  const fields = matchAll(from.fields, to.fields, '');
  const names = (schema: Schema) => schema.fields.slice(0, 8).map(({ name }) => name);
  if (fields.length === 0) fail({ code: 'diff-no-shared-column', before: names(from), after: names(to) });
  return { fields, own, differences };
}

const MOST_DIGITS = 38;
export const scaleOf = (type: Type): number => (type.kind === 'decimal' ? type.scale : 0);
const wholeDigits = (type: Type): number =>
  type.kind === 'decimal' ? type.precision - type.scale : type.kind === 'int' ? 10 : 19;

function commonType(a: Type, b: Type): Type | undefined {
  if (typeName(a) === typeName(b) || b.kind === 'unknown') return a;
  if (a.kind === 'unknown') return b;
  const kinds = [a.kind, b.kind];
  const areAll = (pattern: RegExp) => kinds.every((kind) => pattern.test(kind));
  if (areAll(/^(int|long)$/)) return { kind: 'long' };
  if (areAll(/^(int|long|decimal)$/)) {
    const scale = Math.max(scaleOf(a), scaleOf(b));
    const precision = Math.max(wholeDigits(a), wholeDigits(b)) + scale;
    return { kind: 'decimal', precision: Math.min(precision, MOST_DIGITS), scale };
  }
  if (isNumeric(a) && isNumeric(b)) return { kind: 'double' };
  if (areAll(/^(date|timestamp)/)) {
    const has = (part: string) => kinds.some((kind) => kind.includes(part));
    return { kind: `timestamp${has('tz') ? 'tz' : ''}${has('_ns') ? '_ns' : ''}` };
  }
  if (areAll(/^(fixed|binary)$/)) return { kind: 'binary' };
  // A column is compared with a string column only if every engine prints its type alike.
  return kinds.includes('string') && areAll(/^(string|uuid|int|long|decimal|boolean|date)$/)
    ? { kind: 'string' }
    : undefined;
}

/** Makes a side's own values into compared ones; undefined where they are packed alike already. */
export function converter(from: Type, to: Type): ((value: Value) => Value) | undefined {
  const convert = presentConverter(from, to);
  return convert && ((value) => (value === null ? null : convert(value)));
}

function presentConverter(from: Type, to: Type): ((value: NonNullable<Value>) => Value) | undefined {
  if (from.kind === 'unknown') return to.kind === 'unknown' ? undefined : () => null;
  if (isNested(to)) {
    const inner = childrenOf(to).map((child, i) => converter(childrenOf(from)[i]!.type, child.type));
    if (!inner.some(Boolean)) return undefined;
    const each = (items: Value) => (items as Value[]).map((item, i) => inner[i]?.(item) ?? item);
    return to.kind === 'struct' ? each : (items) => (items as Value[]).map(to.kind === 'map' ? each : inner[0]!);
  }
  if (from.kind === to.kind && scaleOf(from) === scaleOf(to)) return undefined;
  switch (to.kind) {
    case 'long':
      return (value) => BigInt(value as number);
    case 'decimal': {
      const limit = 10n ** BigInt(to.precision);
      return (value) => {
        const unscaled = rescale(BigInt(value as number | bigint), scaleOf(from), to.scale)!;
        return unscaled < limit && unscaled > -limit
          ? unscaled
          : fail({ code: 'diff-value-range', value: valueText(from, value) });
      };
    }
    case 'double':
      return (value) => Number(from.kind === 'decimal' ? formatDecimal(value as bigint, from.scale) : value);
    case 'string':
      return from.kind === 'uuid' ? undefined : (value) => valueText(from, value);
  }
  if (!isTimestamp(to)) return undefined;
  const factor = (from.kind === 'date' ? NANOS_PER_DAY : nanosPerUnit(from)) / nanosPerUnit(to);
  if (factor === 1n) return undefined;
  return (value) => {
    const finer = BigInt(value as number | bigint) * factor;
    return BigInt.asIntN(64, finer) === finer
      ? finer
      : fail({ code: 'diff-value-range', value: valueText(from, value) });
  };
}
