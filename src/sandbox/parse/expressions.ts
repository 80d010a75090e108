/** Expressions, by descent through Spark's levels of precedence. */
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { Cursor } from './cursor.ts';
import { type Call, call, type Direction, type Expr, type Ordering, type Query } from './syntax.ts';
import { parseType, simpleType } from './types.ts';

const SPELLINGS: Record<string, string> = { '==': '=', '<>': '!=', '||': 'concat', DIV: 'div' };
const NARROW_BITS: Record<string, number> = { TINYINT: 8, BYTE: 8, SMALLINT: 16, SHORT: 16 };
const UNIT = /^(YEAR|MONTH|WEEK|DAY|HOUR|MINUTE|SECOND|MILLISECOND|MICROSECOND)S?$/;
/** Words that cannot be a column without backticks, since a clause would then be misread. */
const NOT_A_NAME = /^(SELECT|FROM|WHERE|WHEN|THEN|ELSE|AND|OR|AS|ON|UNION|JOIN|HAVING|DEFAULT)$/;
/** Translating recurs once for each operator of a chain. */
const LONGEST_CHAIN = 500;

export abstract class ExpressionParser extends Cursor {
  abstract query(): Query;

  seesQuery(ahead = 0): boolean {
    return ['SELECT', 'WITH', 'VALUES'].some((word) => this.sees(word, ahead));
  }

  expr(): Expr {
    return this.#junction('OR', () => this.#junction('AND', () => this.#negation()));
  }

  direction(): Direction {
    const direction = this.take('ASC', 'DESC') === 'DESC' ? 'desc' : 'asc';
    const nulls = this.take('NULLS FIRST', 'NULLS LAST');
    return {
      direction,
      nullOrder: (nulls ? nulls === 'NULLS FIRST' : direction === 'asc') ? 'nulls-first' : 'nulls-last',
    };
  }

  orderings(): Ordering[] {
    return this.list(() => ({ expr: this.expr(), ...this.direction() }));
  }

  #junction(word: string, operand: () => Expr): Expr {
    const args = [operand()];
    while (this.take(word)) args.push(operand());
    return args.length === 1 ? args[0]! : { kind: 'call', name: word.toLowerCase(), args };
  }

  #chain(signs: string[], operand: () => Expr): Expr {
    let left = operand();
    for (let [sign, count] = [this.take(...signs), 0]; sign; sign = this.take(...signs)) {
      if (++count > LONGEST_CHAIN) unsupported(`… ${sign} … ${sign} …`);
      left = call(SPELLINGS[sign] ?? sign, left, operand());
    }
    return left;
  }

  #negation(): Expr {
    return this.take('NOT', '!')
      ? call(
          'not',
          this.nested(() => this.#negation()),
        )
      : this.#predicate();
  }

  #predicate(): Expr {
    const left = this.#value();
    const is = this.take('IS NOT', 'IS');
    if (is) {
      const word = this.expect('NULL', 'TRUE', 'FALSE', 'DISTINCT FROM');
      const right = word === 'DISTINCT FROM' ? this.#value() : ({ kind: 'boolean', value: word === 'TRUE' } as const);
      const test = word === 'NULL' ? call('isnull', left) : call('<=>', left, right);
      return (is === 'IS NOT') === (word === 'DISTINCT FROM') ? test : call('not', test);
    }
    const word = this.take(...['BETWEEN', 'IN', 'LIKE', 'ILIKE'].flatMap((one) => [one, `NOT ${one}`]));
    if (this.sees('NOT RLIKE')) unsupported('RLIKE');
    if (!word) return left;
    const test = this.#test(word.replace('NOT ', ''), left);
    return word.startsWith('NOT') ? call('not', test) : test;
  }

  #test(word: string, left: Expr): Expr {
    if (word === 'BETWEEN') {
      const lower = this.#value();
      this.expect('AND');
      return call('and', call('>=', left, lower), call('<=', left, this.#value()));
    }
    if (word !== 'IN') {
      const like = call(word.toLowerCase(), left, this.#value());
      return this.sees('ESCAPE') ? unsupported('ESCAPE') : like;
    }
    if (!this.seesQuery(1))
      return { kind: 'call', name: 'in', args: [left, ...this.bracketed(() => this.list(() => this.expr()))] };
    const operands = left.kind === 'call' && left.name === 'struct' ? left.args : [left];
    return { kind: 'in-query', operands, query: this.bracketed(() => this.query()) };
  }

  #value(): Expr {
    const product = () => this.#chain(['*', '/', '%', 'DIV'], () => this.#signed());
    const sum = () => this.#chain(['+', '-', '||'], product);
    const value = this.#chain(['=', '==', '<=>', '<>', '!=', '<', '<=', '>', '>='], sum);
    const bitwise = this.take('&', '|', '^');
    return bitwise ? unsupported(bitwise) : value;
  }

  #signed(): Expr {
    if (this.sees('~')) unsupported('~');
    const sign = this.take('-', '+');
    // The least long has no positive twin.
    if (sign === '-' && this.peek()?.kind === 'number')
      return this.#suffixed({ kind: 'number', text: `-${this.next().text}` });
    if (!sign) return this.#suffixed(this.nested(() => this.#primary()));
    return call(
      sign === '-' ? 'negative' : 'positive',
      this.nested(() => this.#signed()),
    );
  }

  #suffixed(start: Expr): Expr {
    let expr = start;
    for (let sign = this.take('[', '.', '::'); sign; sign = this.take('[', '.', '::')) {
      if (sign === '::') expr = this.#castOf(expr);
      else if (sign === '[') {
        expr = call(
          '[]',
          expr,
          this.nested(() => this.expr()),
        );
        this.expect(']');
      } else if (expr.kind === 'name' && this.take('*')) return { kind: 'star', path: expr.path };
      else expr = { kind: 'field', of: expr, name: this.name() };
    }
    return expr;
  }

  #castOf(operand: Expr): Expr {
    const bits = NARROW_BITS[this.peek()?.key ?? ''];
    return { kind: 'cast', operand, bits, type: parseType(this) };
  }

  #primary(): Expr {
    const { kind, key } = this.peek() ?? this.unexpected();
    if (kind === 'string') return { kind, text: this.string() };
    if (kind === 'number') return { kind, text: this.next().text };
    if (this.take('*')) return { kind: 'star', path: [] };
    if (this.take('NULL')) return { kind: 'null' };
    if (this.take('TRUE', 'FALSE')) return { kind: 'boolean', value: key === 'TRUE' };
    if (this.take('CASE')) return this.#case();
    if (key === '(') {
      if (this.seesQuery(1)) return { kind: 'subquery', query: this.bracketed(() => this.query()) };
      const args = this.bracketed(() => this.list(() => this.expr()));
      return args.length === 1 ? args[0]! : { kind: 'call', name: 'struct', args };
    }
    const following = this.peek(1);
    if (key === 'INTERVAL' && (following?.kind === 'string' || following?.kind === 'number' || following?.key === '-'))
      return this.#interval();
    if (following?.kind === 'string' && /^(DATE|TIMESTAMP(_[NL]TZ)?|X)$/.test(key)) {
      this.next();
      const text = this.string();
      return key === 'X'
        ? { kind: 'binary', text }
        : { kind: 'cast', operand: { kind: 'string', text }, type: simpleType(key)! };
    }
    if (NOT_A_NAME.test(key)) this.unexpected();
    const path = this.path();
    if (this.sees('- >')) unsupported(`${path.join('.')} -> …`);
    if (this.sees('(')) return this.#call(path.join('.').toLowerCase());
    return /^CURRENT_(DATE|TIMESTAMP)$/.test(key) ? call(key.toLowerCase()) : { kind: 'name', path };
  }

  #case(): Expr {
    const subject = this.sees('WHEN') ? undefined : this.expr();
    const branches: [Expr, Expr][] = [];
    do {
      this.expect('WHEN');
      const when = this.expr();
      this.expect('THEN');
      branches.push([subject ? call('=', subject, when) : when, this.expr()]);
    } while (this.sees('WHEN'));
    const otherwise = this.take('ELSE') && this.expr();
    this.expect('END');
    return { kind: 'case', branches, otherwise };
  }

  #interval(): Expr {
    this.next();
    const amount = this.peek()?.kind === 'string' ? this.string() : String(this.integer());
    const text = UNIT.test(this.peek()?.key ?? '') ? `${amount} ${this.next().key}` : amount;
    const [, digits, word = ''] = /^\s*([-+]?\d+)\s+(\w+)\s*$/.exec(text) ?? [];
    const unit = UNIT.exec(word.toUpperCase())?.[1];
    if (!digits || !unit || this.sees('TO')) return unsupported(`INTERVAL ${text}${this.sees('TO') ? ' TO' : ''}`);
    if (UNIT.test(this.peek(1)?.key ?? '') && /^(number|string)$/.test(this.peek()!.kind))
      unsupported(`INTERVAL ${text} ${this.next().text} ${this.next().key}`);
    return { kind: 'interval', amount: BigInt(digits), unit: unit.toLowerCase() };
  }

  #call(name: string): Expr {
    if (name === 'exists' && this.seesQuery(1)) return { kind: 'exists', query: this.bracketed(() => this.query()) };
    if (name === 'cast' || name === 'extract')
      return this.bracketed(() => {
        const first = name === 'cast' ? this.expr() : this.name().toLowerCase();
        // Unlike second(), it would keep the fraction.
        if (first === 'second') unsupported('extract(SECOND FROM …)');
        this.expect(name === 'cast' ? 'AS' : 'FROM');
        return typeof first === 'string' ? call(first, this.expr()) : this.#castOf(first);
      });
    if (name === 'try_cast') unsupported('TRY_CAST');
    const found = this.bracketed((): Call => {
      const isDistinct = this.take('DISTINCT') !== undefined;
      return { kind: 'call', name, isDistinct, args: this.sees(')') ? [] : this.list(() => this.expr()) };
    });
    if (this.sees('FILTER (')) unsupported('FILTER');
    return this.take('OVER') ? { ...found, over: this.bracketed(() => this.#window()) } : found;
  }

  #window(): Call['over'] {
    const partitionBy = this.take('PARTITION BY') ? this.list(() => this.expr()) : [];
    const orderBy = this.take('ORDER BY') ? this.orderings() : [];
    const bound = () =>
      this.take('UNBOUNDED PRECEDING', 'UNBOUNDED FOLLOWING', 'CURRENT ROW') ??
      `${this.integer()} ${this.expect('PRECEDING', 'FOLLOWING')}`;
    const frame = this.take('ROWS BETWEEN') ? `ROWS BETWEEN ${bound()} ${this.expect('AND')} ${bound()}` : '';
    if (this.sees('ROWS')) unsupported(`ROWS ${this.peek(1)?.text ?? ''} …`);
    return { partitionBy, orderBy, frame };
  }
}
