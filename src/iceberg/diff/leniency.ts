/** Differences that the user does not count: in ignored columns, and between numbers that lie within a tolerance. */
import { formatDecimal, parseDecimal } from '../../base/numbers.ts';
import { fail } from '../../base/problem.ts';
import { isFloating } from '../expr/order.ts';
import { type Field, type FieldPath, isNumeric, type Schema, type Type } from '../spec/types.ts';
import { type Value, valuesEqual } from '../spec/values.ts';
import { columnNamed, keyCandidates } from './keys.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'diff-ignore-unknown': { column: string; known: string[] };
    'diff-tolerance': { typed: string };
  }
}

export interface Leniency {
  ignored: FieldPath[];
  /** A decimal numeral. */
  tolerance: string | undefined;
}

export interface LeniencyOptions {
  ignore?: string[] | undefined;
  /** As typed. */
  tolerance?: string | undefined;
}

/** `others` are names that may be ignored although they are not compared anyway. */
export function resolveLeniency(
  schema: Schema,
  { ignore = [], tolerance }: LeniencyOptions,
  others: string[] = [],
): Leniency {
  const candidates = keyCandidates(schema);
  const ignored = ignore.flatMap((column) => {
    const found = columnNamed(candidates, column);
    if (found || !column.trim() || others.some((name) => name.toLowerCase() === column.trim().toLowerCase()))
      return found ?? [];
    return fail({ code: 'diff-ignore-unknown', column, known: candidates.slice(0, 20).map(({ name }) => name) });
  });
  return { ignored: [...new Set(ignored)], tolerance: tolerance === undefined ? undefined : readTolerance(tolerance) };
}

function readTolerance(typed: string): string {
  const read = parseDecimal(typed.normalize('NFKC').replace('。', '.').trim().replace(/^±/, ''));
  if (!read || read.unscaled < 0n) return fail({ code: 'diff-tolerance', typed });
  return formatDecimal(read.unscaled * 10n ** BigInt(Math.max(0, -read.scale)), Math.max(0, read.scale));
}

export const isIgnored = ({ ignored }: Leniency, { id }: Field): boolean =>
  ignored.some(({ field }) => field.id === id);

/** The fields without those that are ignored, at any depth. */
export function countedFields(fields: Field[], leniency: Leniency): Field[] {
  return fields.flatMap((field) => {
    if (isIgnored(leniency, field)) return [];
    const { type } = field;
    return type.kind === 'struct'
      ? { ...field, type: { ...type, fields: countedFields(type.fields, leniency) } }
      : field;
  });
}

export type Excuse = (before: Value, after: Value) => boolean;

/** Whether two unequal values of a field are to count as equal; undefined where none are. */
export function excuseFor(field: Field, leniency: Leniency): Excuse | undefined {
  const { type } = field;
  if (isIgnored(leniency, field)) return () => true;
  const present =
    (excuse: Excuse): Excuse =>
    (a, b) =>
      a !== null && b !== null && excuse(a, b);
  if (isNumeric(type)) return leniency.tolerance === undefined ? undefined : present(within(type, leniency.tolerance));
  const inner = type.kind === 'struct' ? type.fields.map((child) => excuseFor(child, leniency)) : [];
  if (type.kind !== 'struct' || !inner.some(Boolean)) return undefined;
  return present((a, b) =>
    type.fields.every((child, i) => {
      const [was, is] = [(a as Value[])[i]!, (b as Value[])[i]!];
      return valuesEqual(child.type, was, is) || inner[i]?.(was, is);
    }),
  );
}

/** As doubles, 1.01 and 1 lie a little over 0.01 apart. So a tolerance also allows this share of a value, its last bits. */
export const roundingOf = (type: Type, tolerance: string): number =>
  Number(tolerance) === 0 ? 0 : type.kind === 'float' ? 2 ** -22 : 2 ** -51;

function within(type: Type, tolerance: string): Excuse {
  if (isFloating(type)) {
    const [most, slack] = [Number(tolerance), roundingOf(type, tolerance)];
    return (a, b) =>
      Math.abs((a as number) - (b as number)) <= most + slack * Math.min(Math.abs(a as number), Math.abs(b as number));
  }
  const { unscaled, scale } = parseDecimal(tolerance)!;
  const most = (unscaled * 10n ** BigInt(type.kind === 'decimal' ? type.scale : 0)) / 10n ** BigInt(scale);
  return (a, b) => (a as bigint) - (b as bigint) <= most && (b as bigint) - (a as bigint) <= most;
}
