/**
 * From a predicate's text to a `Filter`. The text is split into tokens, `select.ts` finds the condition among them,
 * `parse.ts` makes its syntax tree, and `bind.ts` makes that an Iceberg expression over the schema. The one expression
 * is then tested against statistics (`expr/evaluator.ts`) and against rows (`expr/row-predicate.ts`).
 */
import { LIMITS } from '../../base/limits.ts';
import { type Span, tokenize } from '../../base/sql-tokens.ts';
import type { Expression } from '../expr/expression.ts';
import { rowPredicate } from '../expr/row-predicate.ts';
import type { PartitionField } from '../spec/partition.ts';
import type { Field, FieldPath, Schema } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import { Binder, type Clause } from './bind.ts';
import { mistake } from './mistake.ts';
import { parse } from './parse.ts';
import { statementOf } from './select.ts';
import { type Remark, Terms } from './terms.ts';

/** A predicate, bound to a schema. */
export interface Filter {
  text: string;
  zone: string;
  /** What `current_timestamp` meant, in epoch nanoseconds. */
  now: bigint;
  partitions: PartitionField[];
  expression: Expression;
  clauses: Clause[];
  remarks: Remark[];
  /** The top-level columns that it reads, lineage columns included. */
  fields: Field[];
  /** The fields that it names, at any depth, by id. */
  paths: Map<number, FieldPath>;
  /** Tests rows by SQL's three-valued logic. `columns` are in the order of `fields`. */
  rowTest(columns: { get(row: number): Value }[]): (row: number) => boolean;
}

/**
 * Reads a WHERE clause or a whole SELECT; undefined where there is no predicate in it. A mistake fails with
 * a `predicate` problem. `now` is in epoch nanoseconds.
 */
export function compileFilter(
  text: string,
  schema: Schema,
  options: {
    zone: string;
    now?: bigint;
    partitions?: PartitionField[] | undefined;
    onRemark?: (remark: Remark) => void;
  },
): Filter | undefined {
  const limit = LIMITS.predicateLength;
  if (text.length > limit) mistake({ from: limit, to: text.length }, { kind: 'too-long', limit });
  const tokens = tokenize(text).filter(({ kind }) => kind !== 'comment');
  const unclosed = tokens.find(({ kind }) => kind === 'unclosed');
  if (unclosed) mistake(unclosed, { kind: 'unclosed', opener: unclosed.text.slice(0, 2) });
  const { where, qualifiers, asOf, having, unused, writes } = statementOf(tokens);
  const remarkOn = (span: Span | undefined, kind: Remark['kind']) =>
    span ? [{ kind, from: span.from, to: span.to }] : [];
  const leftOut = [
    ...remarkOn(asOf, 'as-of'),
    ...remarkOn(having, 'having'),
    ...remarkOn(writes, 'writes'),
    ...unused.flatMap((span) => remarkOn(span, 'unused')),
  ];
  for (const remark of leftOut) options.onRemark?.(remark);
  if (!where) return undefined;

  const clock = { zone: options.zone, now: options.now ?? BigInt(Date.now()) * 1_000_000n };
  const terms = new Terms(schema, qualifiers, clock, options.partitions ?? []);
  const binder = new Binder(terms);
  const expression = binder.bind(parse(where, text), false);
  for (const remark of terms.remarks) options.onRemark?.(remark);
  const passes = rowPredicate(expression, terms);
  return {
    text,
    ...clock,
    partitions: terms.partitions,
    expression,
    clauses: binder.clauses,
    remarks: [...leftOut, ...terms.remarks],
    fields: terms.fields,
    paths: terms.paths,
    rowTest: (columns) => (row) => passes((slot) => columns[slot]!.get(row)),
  };
}
