/** The queries that feed INSERT, MERGE and CREATE TABLE AS, and those within an expression. */
import { ExpressionParser } from './expressions.ts';
import type { Alias, Expr, Query, QueryBody, Select, Source } from './syntax.ts';

const NOT_AN_ALIAS =
  /^(FROM|WHERE|GROUP|HAVING|ORDER|SORT|DISTRIBUTE|CLUSTER|LIMIT|OFFSET|UNION|EXCEPT|MINUS|INTERSECT|JOIN|INNER|LEFT|RIGHT|FULL|CROSS|SEMI|ANTI|NATURAL|ON|USING|SET|WHEN|LATERAL|PIVOT|UNPIVOT|TABLESAMPLE|WINDOW|QUALIFY|SELECT|INSERT|UPDATE|DELETE|MERGE|CREATE|ALTER|DROP|CALL|RLIKE|REGEXP|COLLATE|IGNORE)$/;

const JOINS = {
  JOIN: 'INNER',
  'INNER JOIN': 'INNER',
  'CROSS JOIN': 'INNER',
  'LEFT JOIN': 'LEFT',
  'LEFT OUTER JOIN': 'LEFT',
  'RIGHT JOIN': 'RIGHT',
  'RIGHT OUTER JOIN': 'RIGHT',
  'FULL JOIN': 'FULL',
  'FULL OUTER JOIN': 'FULL',
  'LEFT SEMI JOIN': 'SEMI',
  'SEMI JOIN': 'SEMI',
  'LEFT ANTI JOIN': 'ANTI',
  'ANTI JOIN': 'ANTI',
};

const plainQuery = (body: QueryBody): Query => ({
  kind: 'query',
  ctes: [],
  body,
  orderBy: [],
  limit: undefined,
  offset: undefined,
});

export class QueryParser extends ExpressionParser {
  query(): Query {
    const cte = () => {
      const alias = { name: this.name(), columns: this.sees('(') ? this.names() : undefined };
      this.expect('AS');
      return { alias, query: this.bracketed(() => this.query()) };
    };
    if (this.sees('WITH RECURSIVE')) this.refuse('', 2);
    const ctes = this.take('WITH') ? this.list(cte) : [];
    const body = this.#combined(['UNION', 'EXCEPT'], () => this.#combined(['INTERSECT'], () => this.#body()));
    // With one writer, each of these sorts the whole result.
    const orderBy = this.take('ORDER BY', 'SORT BY') ? this.orderings() : [];
    if (this.sees('DISTRIBUTE BY') || this.sees('CLUSTER BY')) this.refuse('', 2);
    const limit = this.take('LIMIT') && this.integer();
    return { kind: 'query', ctes, body, orderBy, limit, offset: this.take('OFFSET') && this.integer() };
  }

  names(): string[] {
    return this.bracketed(() => this.list(() => this.name()));
  }

  aliasName(): string | undefined {
    return this.take('AS') || (this.seesName() && !NOT_AN_ALIAS.test(this.peek()!.key)) ? this.name() : undefined;
  }

  source(): Source {
    if (this.sees('VALUES')) return { kind: 'query', query: plainQuery(this.#values()), alias: this.#alias() };
    if (this.sees('(')) return { kind: 'query', query: this.bracketed(() => this.query()), alias: this.#alias() };
    if (this.sees('LATERAL')) this.unexpected();
    const path = this.path();
    if (!this.sees('(')) return { kind: 'table', path, at: this.#travel(), alias: this.#alias() };
    const args = this.bracketedList(() => this.expr());
    return { kind: 'function', name: path.join('.').toLowerCase(), args, alias: this.#alias() };
  }

  #travel(): Expr | undefined {
    const ways = ['VERSION', 'SYSTEM_VERSION', 'TIMESTAMP', 'SYSTEM_TIME'].map((word) => `${word} AS OF`);
    const way = this.take(...ways, ...ways.map((one) => `FOR ${one}`));
    if (!way) return undefined;
    if (way.includes('TIME')) return { kind: 'cast', operand: this.expr(), type: { kind: 'timestamptz' } };
    return { kind: 'string', text: this.peek()?.kind === 'string' ? this.string() : String(this.integer()) };
  }

  #alias(): Alias | undefined {
    const name = this.aliasName();
    return name === undefined ? undefined : { name, columns: this.sees('(') ? this.names() : undefined };
  }

  #combined(words: string[], operand: () => QueryBody): QueryBody {
    let left = operand();
    for (let word = this.take(...words); word; word = this.take(...words)) {
      const operator = this.take('ALL', 'DISTINCT') === 'ALL' ? `${word} ALL` : word;
      left = { kind: 'set', operator, left, right: operand() };
    }
    return left;
  }

  #body(): QueryBody {
    if (this.sees('(')) return this.bracketed(() => this.query());
    if (!this.sees('VALUES')) return this.#select();
    const values = this.#values();
    const alias = this.#alias();
    if (!alias) return values;
    const from: Source = { kind: 'query', query: plainQuery(values), alias };
    const items = [{ expr: { kind: 'star', path: [] } as Expr, alias: undefined }];
    return { kind: 'select', isDistinct: false, items, from, where: undefined, groupBy: [], having: undefined };
  }

  #values(): QueryBody {
    this.expect('VALUES');
    const row = () => (this.sees('(') ? this.bracketed(() => this.list(() => this.expr())) : [this.expr()]);
    return { kind: 'values', rows: this.list(row) };
  }

  #select(): Select {
    this.expect('SELECT', 'VALUES');
    const isDistinct = this.take('DISTINCT', 'ALL') === 'DISTINCT';
    const items = this.list(() => ({ expr: this.expr(), alias: this.aliasName() }));
    if (items.at(-1)!.expr.kind === 'star' && this.sees('EXCEPT (')) this.refuse('*', 1);
    const from =
      this.take('FROM') &&
      this.list(() => this.#joined()).reduce((left, right) => ({ kind: 'join', join: 'INNER', left, right }));
    const where = this.take('WHERE') && this.expr();
    if (this.sees('GROUP BY ALL')) this.refuse('', 3);
    const groupBy = this.take('GROUP BY') ? this.list(() => this.expr()) : [];
    return { kind: 'select', isDistinct, items, from, where, groupBy, having: this.take('HAVING') && this.expr() };
  }

  #joined(): Source {
    const phrases = Object.keys(JOINS) as (keyof typeof JOINS)[];
    let left = this.source();
    for (let phrase = this.take(...phrases); phrase; phrase = this.take(...phrases)) {
      const right = this.source();
      const on = this.take('ON') && this.expr();
      left = {
        kind: 'join',
        join: JOINS[phrase],
        left,
        right,
        on,
        using: !on && this.take('USING') ? this.names() : undefined,
      };
    }
    return left;
  }
}
