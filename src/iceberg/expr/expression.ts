/**
 * Iceberg's bound expressions, with two kinds of node that Java's lack. `opaque` is a test that statistics cannot
 * answer. `lossy` holds both Java's test and a sound one, where Java's would skip files that hold matching rows.
 */
import type { Field } from '../spec/types.ts';
import type { Comparator, Value } from '../spec/values.ts';

/** Gives a row's value for a place in `Filter.fields`. */
export type Row = (slot: number) => Value;

/** A column or a partition field. Its name is the whole path, and it is required only if its ancestors are too. */
export type Column = Field;

type Range = '<' | '<=' | '>' | '>=';
export type Comparison = Range | '=' | '!=';

/**
 * A test that Iceberg can prune with. As in SQL, null fails all but `is-null` and `not-nan`: in Iceberg's
 * two-valued terms, each of the others has a notNull beside it.
 */
export interface Leaf {
  op: Range | 'in' | 'not-in' | 'starts-with' | 'not-starts-with' | 'is-null' | 'not-null' | 'is-nan' | 'not-nan';
  column: Column;
  /** Distinct and ascending. Equality is an `in` with one value. */
  values: Value[];
  /** Java's order for the type, where this leaf stands for what Java would do. */
  order?: Comparator;
}

/** The ways in which Iceberg Java skips files that hold matching rows. */
export type Loss =
  | 'negative-zero'
  | 'float-range'
  | 'uuid-order'
  | 'surrogate-prefix'
  | 'pre-epoch'
  | 'truncate-overflow'
  | 'promoted-date'
  | 'nested-null'
  | 'delete-non-key'
  | 'false-statistics'
  | 'cut-times'
  | 'narrow-bounds';

/** A test that only rows can answer. */
export interface Opaque {
  op: 'opaque';
  test: (row: Row) => boolean;
  /** Looks for leaves that select the same rows. */
  equivalent?: (() => Expression | undefined) | undefined;
  /** Set where it compares a column's bucket with a constant, which a partition by that very bucket can answer. */
  onBucket?: { sourceId: number; width: number; op: Leaf['op']; value: number };
}

/** A predicate with NOT pushed down to its leaves. */
export type Expression =
  | Leaf
  | { op: 'true' }
  | { op: 'false' }
  | { op: 'and'; operands: Expression[] }
  | { op: 'or'; operands: Expression[] }
  | Opaque
  /** Where Java's test loses rows, a file is skipped only if the sound one agrees. */
  | { op: 'lossy'; loss: Loss; java: Expression; sound: Expression };

export const TRUE: Expression = { op: 'true' };
export const FALSE: Expression = { op: 'false' };

export const isLeaf = (expression: Expression): expression is Leaf => 'column' in expression;

export function junction(op: 'and' | 'or', parts: Expression[]): Expression {
  const [neutral, decisive] = op === 'and' ? [TRUE, FALSE] : [FALSE, TRUE];
  const operands = parts.flatMap((part) => (part.op === op ? part.operands : part.op === neutral.op ? [] : [part]));
  if (operands.some((operand) => operand.op === decisive.op)) return decisive;
  return operands.length > 1 ? { op, operands } : (operands[0] ?? neutral);
}

export const and = (...parts: Expression[]): Expression => junction('and', parts);
export const or = (...parts: Expression[]): Expression => junction('or', parts);

export function nullTest(column: Column, isNull: boolean): Expression {
  if (column.required) return isNull ? FALSE : TRUE;
  if (column.type.kind === 'unknown') return isNull ? TRUE : FALSE;
  return { op: isNull ? 'is-null' : 'not-null', column, values: [] };
}

export function mapLeaves(
  expression: Expression,
  map: (leaf: Leaf) => Expression,
  opaque?: (test: Opaque) => Expression,
): Expression {
  const inner = (operand: Expression) => mapLeaves(operand, map, opaque);
  switch (expression.op) {
    case 'and':
    case 'or':
      return junction(expression.op, expression.operands.map(inner));
    case 'lossy':
      return { ...expression, java: inner(expression.java), sound: inner(expression.sound) };
    case 'opaque':
      return opaque?.(expression) ?? expression;
    default:
      return isLeaf(expression) ? map(expression) : expression;
  }
}

export function leavesOf(expression: Expression): Leaf[] {
  if (isLeaf(expression)) return [expression];
  if (expression.op === 'lossy') return leavesOf(expression.sound);
  return 'operands' in expression ? expression.operands.flatMap(leavesOf) : [];
}

export function columnsOf(expression: Expression): Column[] {
  return [...new Map(leavesOf(expression).map(({ column }) => [column.id, column])).values()];
}
