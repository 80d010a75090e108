/**
 * Translates a Spark query into DuckDB's SQL. The two differ in types, casts, rounding and the resolving of names, so
 * none of that is left to DuckDB: each expression carries its Spark type (`typed.ts`), names are resolved here
 * (`scope.ts`), and each selected column gets a made-up name.
 */
import { fail } from '../../base/problem.ts';
import type { Type } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { checkLimit } from '../../iceberg/write/output.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import type { Alias, Expr, Query, QueryBody, Select, Source } from '../parse/syntax.ts';
import { broken, isSameName, unknown } from '../problems.ts';
import { cast, unified } from './casts.ts';
import { clause, directionSql, ExpressionTranslator, type Relation } from './expressions.ts';
import { comparison } from './operators.ts';
import { type Column, findColumn, hasQualifier, NO_COLUMNS, resolve, type Scope } from './scope.ts';
import { commonType, isIntegral, LONG, mismatch, STRING, type Typed } from './typed.ts';

type Named = Typed & Pick<Column, 'name' | 'isHidden'>;
type Ctes = Query['ctes'];

/** What a query reads. Each gives SQL that can follow FROM. */
export interface Tables {
  nowMs: number;
  table(path: string[], at: { type: Type; value: Value } | undefined): Promise<Relation>;
  file(name: string): Promise<Relation>;
  values(constants: Typed[]): Promise<Value[]>;
}

const checkWidth = (expected: number, found: number) =>
  found === expected || fail({ code: 'sandbox-width', expected, found });

/** Spark's own name for a column without one is the expression's text, which no table would want. */
const nameOf = (expr: Expr, place: number): string =>
  expr.kind === 'name'
    ? expr.path.at(-1)!
    : expr.kind === 'field'
      ? expr.name
      : expr.kind === 'cast'
        ? nameOf(expr.operand, place)
        : `col${place + 1}`;

export class Translator extends ExpressionTranslator {
  protected readonly nowMs: number;
  readonly #tables: Tables;
  #ctes: Ctes = [];
  #count = 0;

  constructor(tables: Tables) {
    super();
    this.#tables = tables;
    this.nowMs = tables.nowMs;
  }

  /** A SELECT of `items`, each under a new name. `rest` follows them. */
  project(items: Named[], rest: string, qualifier: string[] = [], head = 'SELECT'): Relation {
    const columns = items.map(({ name, type, isHidden = false }) => ({
      name,
      type,
      isHidden,
      qualifier,
      sql: `v${this.#count++}`,
    }));
    for (const item of items) if (item.unit) unsupported('SELECT INTERVAL');
    return { sql: `${head} ${items.map(({ sql }, i) => `${sql} AS ${columns[i]!.sql}`).join()} ${rest}`, columns };
  }

  async constant(expr: Expr): Promise<{ type: Type; value: Value }> {
    if (expr.kind === 'string') return { type: STRING, value: expr.text };
    const value = await this.expr(expr, NO_COLUMNS);
    return { type: value.type, value: (await this.#tables.values([value]))[0]! };
  }

  query(query: Query, outer?: Scope): Promise<Relation> {
    return this.#within([...this.#ctes, ...query.ctes], async () => {
      const { body, orderBy, limit, offset } = query;
      const tail = `${limit === undefined ? '' : `LIMIT ${limit}`} ${offset === undefined ? '' : `OFFSET ${offset}`}`;
      if (body.kind === 'select') return this.#select(body, query, tail, outer);
      const inner = await this.#body(body, outer);
      if (orderBy.length === 0 && !tail.trim()) return inner;
      return this.project(
        inner.columns,
        `FROM (${inner.sql}) ${await this.#order(query, inner.columns, NO_COLUMNS)} ${tail}`,
      );
    });
  }

  /** Its `sql` can follow FROM. */
  async source(source: Source, outer?: Scope): Promise<Relation> {
    if (source.kind === 'join') return this.#join(source, outer);
    if (source.kind === 'query') return this.aliased(subquery(await this.query(source.query, outer)), source.alias);
    if (source.kind === 'function') return this.aliased(await this.#function(source.name, source.args), source.alias);
    const { path, at, alias } = source;
    const index = this.#ctes.findLastIndex((cte) => path.length === 1 && isSameName(cte.alias.name, path[0]!));
    const cte = this.#ctes[index];
    if (!cte) return this.aliased(await this.#tables.table(path, at && (await this.constant(at))), alias);
    const relation = await this.#within(this.#ctes.slice(0, index), () => this.query(cte.query));
    return this.aliased(this.aliased(subquery(relation), cte.alias), alias);
  }

  /** The same rows with new names in DuckDB, so that one table can be named twice. */
  aliased({ sql, columns }: Relation, alias: Alias | undefined): Relation {
    if (alias?.columns) checkWidth(columns.filter(({ isHidden }) => !isHidden).length, alias.columns.length);
    const items = columns.map((column, i) => ({ ...column, name: alias?.columns?.[i] ?? column.name }));
    return subquery(this.project(items, `FROM ${sql}`, alias ? [alias.name] : columns[0]?.qualifier));
  }

  async #within(ctes: Ctes, translate: () => Promise<Relation>): Promise<Relation> {
    const before = this.#ctes;
    this.#ctes = ctes;
    return translate().finally(() => (this.#ctes = before));
  }

  async #body(body: QueryBody, outer: Scope | undefined): Promise<Relation> {
    if (body.kind === 'query') return this.query(body, outer);
    if (body.kind === 'select') return this.#select(body, { orderBy: [] }, '', outer);
    if (body.kind === 'values') return this.#values(body.rows);
    const sides = [await this.#body(body.left, outer), await this.#body(body.right, outer)] as const;
    checkWidth(sides[0].columns.length, sides[1].columns.length);
    const types = sides[0].columns.map((column, i) => commonType(body.operator, [column, sides[1].columns[i]!]));
    const [left, right] = sides.map(({ sql, columns }) =>
      this.project(
        columns.map((column, i) => ({ name: column.name, ...cast(column, types[i]!) })),
        `FROM (${sql})`,
      ),
    );
    return { sql: `(${left!.sql}) ${body.operator} (${right!.sql})`, columns: left!.columns };
  }

  async #values(exprs: Expr[][]): Promise<Relation> {
    const rows: Typed[][] = [];
    for (const row of exprs) if (checkWidth(exprs[0]!.length, row.length)) rows.push(await this.all(row, NO_COLUMNS));
    const columns = rows[0]!.map((_, i) =>
      unified(
        'VALUES',
        rows.map((row) => row[i]!),
        false,
      ),
    );
    const list = rows.map((_, i) => `(${columns.map((values) => values[i]!.sql).join()})`);
    const items = columns.map(([first], i) => ({ name: `col${i + 1}`, sql: `col${i}`, type: first!.type }));
    return this.project(items, `FROM (VALUES ${list.join()})`);
  }

  async #function(name: string, args: Expr[]): Promise<Relation> {
    const [first] = args;
    if (name === 'file' && first?.kind === 'string' && args.length === 1) return this.#tables.file(first.text);
    if (name !== 'range') return unsupported(`${name}(…)`);
    const given = await this.all(args, NO_COLUMNS);
    if (!first || args.length > 4 || !given.every(({ type }) => isIntegral(type))) mismatch(name, given);
    const bounds = (await this.#tables.values(given.map((one) => cast(one, LONG)))) as (bigint | null)[];
    const [start, end, step = 1n] = bounds.length === 1 ? [0n, ...bounds] : bounds;
    if (bounds.includes(null) || step === 0n) broken('argument-range', name);
    checkLimit('rows', Number((end! - start!) / step!));
    return {
      sql: `range(${start}, ${end}, ${step})`,
      columns: [{ name: 'id', sql: 'range', type: LONG, qualifier: [] }],
    };
  }

  async #join(
    { join, on, using = [], ...sides }: Source & { kind: 'join' },
    outer: Scope | undefined,
  ): Promise<Relation> {
    const [left, right] = [await this.source(sides.left, outer), await this.source(sides.right, outer)];
    const both = [...left.columns, ...right.columns];
    const pairs = using.map((name) => ({ name, own: resolve(left, [name]), other: resolve(right, [name]) }));
    const tests = pairs.map(({ own, other }) => comparison('=', own, other).sql);
    const test = tests.join(' AND ') || (await this.condition('ON', on, { columns: both, outer }));
    const sql = `(${left.sql} ${join} JOIN ${right.sql} ON ${test})`;
    const shared = pairs.map(({ name, own, other }): Column => {
      const [a, b] = join === 'FULL' ? unified('USING', [own, other]) : [join === 'RIGHT' ? other : own];
      return { name, qualifier: [], type: a!.type, sql: b ? `coalesce(${a!.sql}, ${b.sql})` : a!.sql };
    });
    const rest = (join === 'SEMI' || join === 'ANTI' ? left.columns : both).map((column) =>
      using.some((name) => isSameName(name, column.name)) ? { ...column, isHidden: true, isShared: true } : column,
    );
    return { sql, columns: [...shared, ...rest] };
  }

  async #select(
    select: Select,
    query: Pick<Query, 'orderBy'>,
    tail: string,
    outer: Scope | undefined,
  ): Promise<Relation> {
    const from = select.from && (await this.source(select.from, outer));
    const scope = { columns: from?.columns ?? [], outer };
    const items: Column[] = [];
    for (const { expr, alias } of select.items) {
      if (expr.kind === 'star') items.push(...starred(scope, expr.path));
      else {
        // An item may use the name of one before it.
        const value = await this.expr(expr, { columns: scope.columns, outer: { columns: items, outer } });
        items.push({ ...value, name: alias ?? nameOf(expr, items.length), qualifier: [] });
      }
    }
    const withItems = { columns: scope.columns, outer: { columns: items, outer } };
    const keys: string[] = [];
    for (const expr of select.groupBy) keys.push((ordinal(expr, items) ?? (await this.expr(expr, withItems))).sql);
    const rest = [
      from ? `FROM ${from.sql}` : '',
      `WHERE ${await this.condition('WHERE', select.where, scope)}`,
      clause('GROUP BY', keys),
      select.having ? `HAVING ${await this.condition('HAVING', select.having, withItems)}` : '',
      await this.#order(query, items, scope),
      tail,
    ];
    return this.project(items, rest.join(' '), [], select.isDistinct ? 'SELECT DISTINCT' : 'SELECT');
  }

  /** A name is an item's before it is a source's, unless it is the argument of an aggregate. */
  async #order({ orderBy }: Pick<Query, 'orderBy'>, items: Column[], scope: Scope): Promise<string> {
    const keys: string[] = [];
    for (const { expr, ...direction } of orderBy) {
      const isAggregated = expr.kind === 'call' && /^(count|sum|avg|min|max)$/.test(expr.name);
      const key =
        ordinal(expr, items) ?? (await this.expr(expr, isAggregated ? scope : { columns: items, outer: scope }));
      keys.push(`${key.sql} ${directionSql(direction)}`);
    }
    return clause('ORDER BY', keys);
  }
}

const subquery = ({ sql, columns }: Relation): Relation => ({ sql: `(${sql})`, columns });

function ordinal(expr: Expr, items: Column[]): Column | undefined {
  if (expr.kind !== 'number' || !/^\d+$/.test(expr.text)) return undefined;
  return items[Number(expr.text) - 1] ?? unknown('column', expr.text);
}

function starred(scope: Scope, path: string[]): Column[] {
  const isShown = ({ isHidden, isShared }: Column) => !isHidden || (isShared && path.length > 0);
  const columns = scope.columns.filter((column) => isShown(column) && hasQualifier(column, path));
  if (columns.length > 0) return columns.map((column) => ({ ...column, isHidden: false }));
  const type = path.length > 0 && findColumn(scope, path) ? resolve(scope, path).type : undefined;
  if (type?.kind !== 'struct') return unknown('column', [...path, '*'].join('.'));
  return type.fields.map(({ name }) => ({ ...resolve(scope, [...path, name]), name, qualifier: [] }));
}
