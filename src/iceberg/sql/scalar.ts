/**
 * A `Scalar` is a bound value in a predicate: a constant, a column, or a function of others. Besides a way to compute
 * it for a row, it carries what is known of how it was made. That decides whether a test of it can prune, whether it
 * can be rewritten as a range of its column, and how it is written for another engine.
 */
import type { Span } from '../../base/sql-tokens.ts';
import type { Column, Row } from '../expr/expression.ts';
import type { Transform } from '../spec/partition.ts';
import { descend, type FieldPath, stepsOf, type Type, typeName } from '../spec/types.ts';
import { nanosPerUnit, type Value } from '../spec/values.ts';
import type { Interval } from './units.ts';

/**
 * The type of a value while a predicate computes with it. `exact` is an unscaled bigint; `time`, `wall` and
 * `instant` are nanoseconds; and an instant is read as a date or a time of day in its `zone`.
 */
export type Shape =
  | { kind: 'null' | 'boolean' | 'double' | 'string' | 'binary' | 'date' | 'time' | 'wall' }
  | { kind: 'exact'; scale: number }
  | { kind: 'instant'; zone: string }
  | { kind: 'interval'; interval: Interval }
  | { kind: 'other'; type: Type };

/** Says that a value never falls (sign 1) or never rises (-1) as one column rises. */
export interface Trend {
  column: Column;
  sign: number;
  /** A row in which the column has this value. */
  rowOf: (value: Value) => Row;
}

/** A spelling to which Spark gives another meaning. */
export type Departure = 'period' | 'float' | 'minutes' | 'seconds' | 'unixtime' | 'date-trunc' | 'trunc';

/** What a value is computed as, whatever it was typed as. SQL for other engines is written from this. */
export interface Form {
  /** Absent where no engine is known to have it. */
  op?: string;
  args: Scalar[];
  /** What `op` needs besides, such as a unit or a pattern. */
  detail?: unknown;
}

export interface Scalar {
  shape: Shape;
  span: Span;
  get: (row: Row) => Value;
  /** The columns that it reads; none for a constant. */
  columns: Column[];
  /** Whether it is its one column, untouched. */
  isBare?: boolean;
  trend?: Trend | undefined;
  /** Set where it is the first characters of a bare string column. */
  prefixLength?: number;
  /** Set where it is a partition transform of a bare column. */
  transform?: Transform;
  /** For a count of years, months or hours since 1970: reads the text that it is shown as. */
  ordinalOf?: ((text: string) => bigint | undefined) | undefined;
  form?: Form;
  departure?: Departure | undefined;
}

export const INTEGER: Shape = { kind: 'exact', scale: 0 };

const NO_ROW: Row = () => null;

export const isConstant = (scalar: Scalar): boolean => scalar.columns.length === 0;
export const valueOf = (scalar: Scalar): Value => scalar.get(NO_ROW);
export const isTemporal = ({ kind }: Shape): boolean => kind === 'date' || kind === 'wall' || kind === 'instant';
export const isVariant = (shape: Shape): boolean => shape.kind === 'other' && shape.type.kind === 'variant';
export const scaleOf = (shape: Shape): number => (shape.kind === 'exact' ? shape.scale : 0);

export function constant(shape: Shape, span: Span, value: Value): Scalar {
  return { shape, span, get: () => value, columns: [] };
}

export function shapeOf(type: Type, zone: string): Shape {
  switch (type.kind) {
    case 'int':
    case 'long':
      return INTEGER;
    case 'decimal':
      return { kind: 'exact', scale: type.scale };
    case 'float':
    case 'double':
      return { kind: 'double' };
    case 'timestamp':
    case 'timestamp_ns':
      return { kind: 'wall' };
    case 'timestamptz':
    case 'timestamptz_ns':
      return { kind: 'instant', zone };
    case 'uuid':
      return { kind: 'string' };
    case 'fixed':
      return { kind: 'binary' };
    case 'unknown':
      return { kind: 'null' };
    case 'boolean':
    case 'string':
    case 'binary':
    case 'date':
    case 'time':
      return { kind: type.kind };
    default:
      return { kind: 'other', type };
  }
}

export function shapeName(shape: Shape): string {
  if (shape.kind === 'other') return typeName(shape.type);
  if (shape.kind === 'exact') return shape.scale === 0 ? 'integer' : 'decimal';
  return shape.kind === 'wall' || shape.kind === 'instant' ? 'timestamp' : shape.kind;
}

/** A stored value in its type's shape. */
export function widen(type: Type, value: Value): Value {
  if (value === null) return null;
  if (type.kind === 'int') return BigInt(value as number);
  return type.kind.startsWith('time') ? (value as bigint) * nanosPerUnit(type) : value;
}

export function columnOf({ field, path, name }: FieldPath): Column {
  return { id: field.id, name, type: field.type, required: path.every(({ required }) => required) };
}

export function columnScalar(path: FieldPath, slot: number, span: Span, zone: string): Scalar {
  const column = columnOf(path);
  const steps = stepsOf(path);
  const rowOf = (value: Value): Row => {
    const top = steps.reduceRight<Value>((inner, step) => Object.assign([], { [step]: inner }), value);
    return () => top;
  };
  return {
    shape: shapeOf(column.type, zone),
    span,
    get: (row) => widen(column.type, descend(row(slot), steps)),
    columns: [column],
    isBare: true,
    trend: { column, sign: 1, rowOf },
  };
}

/**
 * A function of other scalars that is null where any of them is. `signs` says, for each argument, whether the
 * result rises (1) or falls (-1) with it while the others are constant.
 */
export function derive<Args extends NonNullable<Value>[]>(
  shape: Shape,
  span: Span,
  args: { [I in keyof Args]: Scalar },
  compute: (...values: Args) => Value,
  signs: number[] = [],
): Scalar {
  const get = (row: Row) => {
    const values = args.map((arg) => arg.get(row));
    return values.includes(null) ? null : compute(...(values as Args));
  };
  const [varying, second] = args.filter((arg) => !isConstant(arg));
  const departure = args.find((arg) => arg.departure)?.departure;
  if (!varying) return { ...constant(shape, span, get(NO_ROW)), departure };
  const sign = second ? undefined : signs[args.indexOf(varying)];
  const trend = sign && varying.trend ? { ...varying.trend, sign: varying.trend.sign * sign } : undefined;
  return { shape, span, get, columns: args.flatMap(({ columns }) => columns), trend, form: { args }, departure };
}

/** Names what a scalar that `derive` made computes. */
export function as(op: string, scalar: Scalar, detail?: unknown): Scalar {
  return scalar.form ? { ...scalar, form: { op, args: scalar.form.args, detail } } : scalar;
}
