/**
 * What a statement's condition says about files. As in Spark, only comparisons of a column with constants count.
 *
 * The condition is written out twice, as predicates that the planner takes: one that every matching row passes, and one
 * that every other row passes. A file that the first rules out need not be read. One that the second rules out matches
 * as a whole, which is what Java's strict evaluators find.
 */
import { ProblemError } from '../base/problem.ts';
import { quoteString } from '../base/sql-tokens.ts';
import type { Expression } from '../iceberg/expr/expression.ts';
import { isFloating } from '../iceberg/expr/order.ts';
import { valueText } from '../iceberg/spec/format.ts';
import { isNumeric, isOrdered, type Schema, type Type } from '../iceberg/spec/types.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { compileFilter, type Filter } from '../iceberg/sql/filter.ts';
import { call, type Expr } from './parse/syntax.ts';
import type { Session } from './session.ts';
import { unified } from './translate/casts.ts';
import { type Column, findColumn, NO_COLUMNS, resolve, type Scope } from './translate/scope.ts';
import { isTime } from './translate/typed.ts';

export interface Pushdown {
  /** Undefined where any file may hold a matching row. */
  matching: Filter | undefined;
  /** Set where the filters say all that the condition does. */
  exact: { others: Filter | undefined; isNever: boolean } | undefined;
}

/** `holds` passes the rows for which a condition is true, and `fails` the rest. */
interface Texts {
  holds: string;
  fails: string;
  isExact: boolean;
}

const [TRUE, FALSE] = ['true', 'false'];
const OPAQUE: Texts = { holds: TRUE, fails: TRUE, isExact: false };
const MIRRORED: Record<string, string> = {
  '<': '>',
  '<=': '>=',
  '>': '<',
  '>=': '<=',
  '=': '=',
  '!=': '!=',
  '<=>': '<=>',
};
const OPPOSITE: Record<string, string> = { '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
const LONGEST_STRICT_LIST = 200;

function joined(word: 'AND' | 'OR', parts: string[]): string {
  const [neutral, decisive] = word === 'AND' ? [TRUE, FALSE] : [FALSE, TRUE];
  const own = parts.filter((part) => part !== neutral);
  if (own.includes(decisive)) return decisive;
  return own.length > 1 ? `(${own.join(` ${word} `)})` : (own[0] ?? neutral);
}

function isConstant(expr: Expr): boolean {
  if (expr.kind === 'call') return !/^(rand|random|uuid)$/.test(expr.name) && expr.args.every(isConstant);
  return expr.kind === 'cast'
    ? isConstant(expr.operand)
    : /^(null|boolean|number|string|binary|interval)$/.test(expr.kind);
}

const quoted = (name: string): string => `\`${name.replaceAll('`', '``')}\``;

function literalOf(type: Type, value: NonNullable<Value>): string {
  const text = valueText(type, value);
  if (isFloating(type)) return `CAST('${text}' AS ${type.kind})`;
  if (isTime(type))
    return `${type.kind === 'date' ? 'DATE' : 'TIMESTAMP'} '${text.replace('T', ' ').replace('+00:00', '')}'`;
  return type.kind === 'binary' ? `X'${text}'` : typeof value === 'string' ? quoteString(text) : text;
}

const hasOpaque = (expression: Expression): boolean =>
  expression.op === 'opaque' || ('operands' in expression && expression.operands.some(hasOpaque));

/** `own` are those of the scope's columns that are the table's. */
export async function pushdown(
  session: Session,
  where: Expr | undefined,
  schema: Schema,
  scope: Scope,
  own: Column[],
): Promise<Pushdown> {
  const { translator } = session;

  function columnIn(expr: Expr | undefined) {
    const found = expr?.kind === 'name' ? findColumn(scope, expr.path) : undefined;
    if (expr?.kind !== 'name' || !found || found.column.isHidden || !own.includes(found.column)) return undefined;
    const value = resolve(scope, expr.path);
    const name = [found.column.name, ...found.fields].map(quoted);
    return isOrdered(value.type) ? { value, name: name.join('.') } : undefined;
  }

  async function test(sign: string, [first, ...rest]: Expr[], isNegated: boolean): Promise<Texts> {
    const column = columnIn(first);
    if (!column || !rest.every(isConstant)) return OPAQUE;
    const { name, value } = column;
    const isNull = `${name} IS NULL`;
    /** `yes` and `no` leave out the rows for which the test is null. `strictNo` is `no` in a form that bounds can rule out. */
    const texts = (yes: string, no: string, neither: string, strictNo = no): Texts => ({
      holds: isNegated ? no : yes,
      // Bounds leave out NaN, so a file that may hold one never matches as a whole.
      fails: joined('OR', [
        isNegated ? yes : strictNo,
        neither,
        isFloating(value.type) && sign !== 'isnull' ? `isnan(${name})` : FALSE,
      ]),
      isExact: true,
    });
    if (sign === 'isnull') return texts(isNull, `${name} IS NOT NULL`, FALSE);
    const [{ type } = value, ...constants] = unified(sign, [value, ...(await translator.all(rest, NO_COLUMNS))]);
    const isExactNumber = (one: Type) => isNumeric(one) && !isFloating(one);
    // A column that must first be converted says nothing by its bounds.
    if (
      ![isExactNumber, isFloating, isTime, (one: Type) => one.kind === type.kind].some(
        (is) => is(type) && is(value.type),
      )
    )
      return OPAQUE;
    const values = await session.values(constants);
    const literals = values.flatMap((one) => (one === null ? [] : literalOf(type, one)));
    if (literals.length === 0) return sign === '<=>' ? test('isnull', [first!], isNegated) : texts(FALSE, FALSE, TRUE);
    if (sign === 'like' || sign === 'startswith') {
      const prefix = sign === 'like' ? /^([^%_\\]+)%$/.exec(values[0] as string)?.[1] : (values[0] as string);
      if (!prefix || /[%_\\]/.test(prefix) || type.kind !== 'string') return OPAQUE;
      const pattern = `LIKE ${quoteString(`${prefix}%`)}`;
      return texts(`${name} ${pattern}`, `${name} NOT ${pattern}`, isNull);
    }
    if (OPPOSITE[sign])
      return texts(`${name} ${sign} ${literals[0]}`, `${name} ${OPPOSITE[sign]} ${literals[0]}`, isNull);
    const among = literals.length === 1 ? `${name} = ${literals[0]}` : `${name} IN (${literals.join(', ')})`;
    const outside = `${name} NOT IN (${literals.join(', ')})`;
    const apart =
      literals.length > LONGEST_STRICT_LIST
        ? outside
        : joined(
            'AND',
            literals.map((one) => `(${name} < ${one} OR ${name} > ${one})`),
          );
    if (sign === '<=>') return texts(among, joined('OR', [outside, isNull]), FALSE, joined('OR', [apart, isNull]));
    return values.includes(null)
      ? texts(among, FALSE, joined('OR', [apart, isNull]))
      : texts(among, outside, isNull, apart);
  }

  async function textsOf(expr: Expr, isNegated: boolean): Promise<Texts> {
    if (isConstant(expr)) {
      const isTrue = (await translator.constant(expr)).value === !isNegated;
      return { holds: String(isTrue), fails: String(!isTrue), isExact: true };
    }
    if (expr.kind === 'name') return test('=', [expr, { kind: 'boolean', value: true }], isNegated);
    if (expr.kind !== 'call') return OPAQUE;
    const { name, args } = expr;
    if (name === 'not') return textsOf(args[0]!, !isNegated);
    if (name === '!=' || name === 'isnotnull')
      return textsOf(call(name === '!=' ? '=' : 'isnull', ...args), !isNegated);
    if (name === 'and' || name === 'or') {
      const parts: Texts[] = [];
      for (const arg of args) parts.push(await textsOf(arg, isNegated));
      const isAll = (name === 'and') !== isNegated;
      return {
        holds: joined(
          isAll ? 'AND' : 'OR',
          parts.map(({ holds }) => holds),
        ),
        fails: joined(
          isAll ? 'OR' : 'AND',
          parts.map(({ fails }) => fails),
        ),
        isExact: parts.every(({ isExact }) => isExact),
      };
    }
    if (Object.hasOwn(MIRRORED, name) && isConstant(args[0]!))
      return test(MIRRORED[name]!, args.toReversed(), isNegated);
    return Object.hasOwn(MIRRORED, name) || /^(in|like|startswith|isnull)$/.test(name)
      ? test(name, args, isNegated)
      : OPAQUE;
  }

  const { holds, fails, isExact } = where ? await textsOf(where, false) : { holds: TRUE, fails: FALSE, isExact: true };
  try {
    const [matching, others] = [holds, fails].map((text) =>
      text === TRUE ? undefined : compileFilter(text, schema, { zone: 'UTC' }),
    );
    const isPlain = [matching, others].every((filter) => !filter || !hasOpaque(filter.expression));
    return { matching, exact: isExact && isPlain ? { others, isNever: holds === FALSE } : undefined };
  } catch (error) {
    // The planner refuses some predicates, such as very long ones. Every file is then read.
    if (error instanceof ProblemError) return { matching: undefined, exact: undefined };
    throw error;
  }
}
