import { fail } from '../../base/problem.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import type { Call, Direction, Expr, Query } from '../parse/syntax.ts';
import { broken } from '../problems.ts';
import { aggregateCall, isAggregate } from './aggregates.ts';
import { cast, narrowed, unified } from './casts.ts';
import { isFunction, scalarCall } from './functions.ts';
import { binaryLiteral, interval, numberLiteral, valueLiteral } from './literals.ts';
import { comparable, condition } from './operators.ts';
import { type Column, fieldOf, resolve, type Scope } from './scope.ts';
import { BOOLEAN, DATE, nullOf, STRING, TIMESTAMP, type Typed, text, typed, VOID } from './typed.ts';

/** A query in DuckDB's SQL. Its columns' `sql` are their names there. */
export interface Relation {
  sql: string;
  columns: Column[];
}

/** A checked value repeats its operand's SQL, so a deep nest of them could otherwise outgrow memory. */
const LONGEST_SQL = 2 ** 22;

export const directionSql = ({ direction, nullOrder }: Direction): string =>
  `${direction} ${nullOrder.replace('-', ' ')}`;

export abstract class ExpressionTranslator {
  protected abstract readonly nowMs: number;

  abstract query(query: Query, outer?: Scope): Promise<Relation>;

  async all(exprs: Expr[], scope: Scope): Promise<Typed[]> {
    const values: Typed[] = [];
    for (const expr of exprs) values.push(await this.expr(expr, scope));
    return values;
  }

  async condition(clause: string, expr: Expr | undefined, scope: Scope): Promise<string> {
    const rowClause = clause === 'HAVING' ? undefined : clause;
    return expr ? condition(clause, await this.expr(expr, { ...scope, rowClause })) : 'true';
  }

  async expr(expr: Expr, scope: Scope): Promise<Typed> {
    const value = await this.#expr(expr, scope);
    return value.sql.length > LONGEST_SQL ? unsupported('(((…)))') : value;
  }

  async #expr(expr: Expr, scope: Scope): Promise<Typed> {
    switch (expr.kind) {
      case 'null':
        return nullOf(VOID);
      case 'boolean':
        return { sql: String(expr.value), type: BOOLEAN };
      case 'number':
        return numberLiteral(expr.text);
      case 'string':
        return { ...typed(text(expr.text), STRING), literal: expr.text };
      case 'binary':
        return binaryLiteral(expr.text);
      case 'interval':
        return interval(String(expr.amount), expr.unit);
      case 'name':
        return resolve(scope, expr.path);
      case 'star':
        return unsupported('f(*)');
      case 'field':
        return fieldOf(await this.expr(expr.of, scope), expr.name);
      case 'cast': {
        const value = cast(await this.expr(expr.operand, scope), expr.type);
        return expr.bits ? narrowed(value, expr.bits) : value;
      }
      case 'case': {
        const tests = await this.all(
          expr.branches.map(([when]) => when),
          scope,
        );
        const given = [...expr.branches.map(([, result]) => result), expr.otherwise ?? ({ kind: 'null' } as const)];
        const results = unified('CASE', await this.all(given, scope));
        const branches = tests.map((test, i) => `WHEN ${condition('WHEN', test)} THEN ${results[i]!.sql}`);
        return typed(`CASE ${branches.join(' ')} ELSE ${results.at(-1)!.sql} END`, results[0]!.type);
      }
      case 'exists':
        return { sql: `(EXISTS (${(await this.query(expr.query, scope)).sql}))`, type: BOOLEAN };
      case 'subquery': {
        const { sql, columns } = await this.#subquery(expr.query, 1, scope);
        return typed(`(${sql})`, columns[0]!.type);
      }
      case 'in-query':
        return this.#membership(expr, '', scope);
      default:
        return this.#call(expr, scope);
    }
  }

  async #subquery(query: Query, width: number, scope: Scope): Promise<Relation> {
    const relation = await this.query(query, scope);
    const found = relation.columns.length;
    return found === width ? relation : fail({ code: 'sandbox-width', expected: width, found });
  }

  /** Spark makes a join of it, so even as a value it is false where SQL would have null, and so is its opposite. */
  async #membership({ operands, query }: Expr & { kind: 'in-query' }, not: string, scope: Scope): Promise<Typed> {
    const { sql } = await this.#inQuery(await this.all(operands, scope), query, scope);
    return { sql: `coalesce(${not} ${sql}, false)`, type: BOOLEAN };
  }

  async #inQuery(operands: Typed[], query: Query, scope: Scope): Promise<Typed> {
    const { sql, columns } = await this.#subquery(query, operands.length, scope);
    const pairs = operands.map((operand, i) => comparable('IN', [operand, columns[i]!]).map((side) => side.sql));
    if (pairs.length === 1)
      return { sql: `(${pairs[0]![0]} IN (SELECT ${pairs[0]![1]} FROM (${sql})))`, type: BOOLEAN };
    // DuckDB would take two nulls in a row of several columns for equal.
    const equal = `(${pairs.map((pair) => pair.join(' = ')).join(' AND ')})`;
    const some = (test: string) => `EXISTS (FROM (${sql}) WHERE ${test})`;
    return typed(`CASE WHEN ${some(equal)} THEN true WHEN NOT ${some(`${equal} IS NULL`)} THEN false END`, BOOLEAN);
  }

  async #call(call: Call, scope: Scope): Promise<Typed> {
    const { name, args, over } = call;
    const [first] = args;
    if (name === 'not' && first?.kind === 'in-query') return this.#membership(first, 'NOT', scope);
    if (name === 'not' && first?.kind === 'call' && /^(and|or|not)$/.test(first.name)) {
      // NOT is pushed through AND and OR, so that NOT IN (subquery) is translated as one test.
      const parts = first.args.map((arg) => (first.name === 'not' ? arg : { ...call, args: [arg] }));
      return scalarCall(
        first.name === 'or' ? 'and' : 'or',
        await this.all([...parts, { kind: 'boolean', value: first.name === 'or' }], scope),
      );
    }
    if (isAggregate(name)) {
      if (scope.rowClause) broken('misplaced-aggregate', `${scope.rowClause} … ${name}(…)`);
      const values = await this.all(name === 'count' && first?.kind === 'star' ? [] : args, scope);
      return aggregateCall(name, values, call.isDistinct ?? false, over ? await this.#window(over, scope) : '');
    }
    if (over || call.isDistinct) unsupported(`${name}(${over ? '…) OVER' : 'DISTINCT …)'}`);
    if (/^(now|current_timestamp|current_date|curdate)$/.test(name) && !first)
      return cast(valueLiteral(TIMESTAMP, BigInt(this.nowMs) * 1000n), name.endsWith('date') ? DATE : TIMESTAMP);
    const word = (own: string): Expr => ({ kind: 'string', text: own });
    if (name === 'struct') {
      const named = args.flatMap((arg, i) => [word(arg.kind === 'name' ? arg.path.at(-1)! : `col${i + 1}`), arg]);
      return scalarCall('named_struct', await this.all(named, scope));
    }
    if (/^(timestampadd|date_?add)$/.test(name) && args.length === 3 && first?.kind === 'name')
      return scalarCall('timestampadd', await this.all([word(first.path.join('.')), ...args.slice(1)], scope));
    if (/^date_?diff$/.test(name) && args.length === 3) unsupported(`${name}(…, …, …)`);
    return isFunction(name) ? scalarCall(name, await this.all(args, scope)) : unsupported(`${name}(…)`);
  }

  async #window({ partitionBy, orderBy, frame }: NonNullable<Call['over']>, scope: Scope): Promise<string> {
    const parts = (await this.all(partitionBy, scope)).map(({ sql }) => sql);
    const keys = await this.all(
      orderBy.map(({ expr }) => expr),
      scope,
    );
    const order = keys.map(({ sql }, i) => `${sql} ${directionSql(orderBy[i]!)}`);
    return `OVER (${clause('PARTITION BY', parts)} ${clause('ORDER BY', order)} ${frame})`;
  }
}

export const clause = (words: string, items: string[]): string => (items.length > 0 ? `${words} ${items.join()}` : '');
