/**
 * Parses a condition by recursive descent, with a method for each level of precedence. People paste predicates from
 * Spark, Trino and Snowflake, so it takes the spellings of each. Every node keeps its span in the text, which lets a
 * mistake be underlined and a clause be rewritten in place. Names and types are left to `bind.ts`.
 */
import { LIMITS } from '../../base/limits.ts';
import { KEYWORDS, keywordOf, type Span, type Token } from '../../base/sql-tokens.ts';
import type { Comparison } from '../expr/expression.ts';
import { type Expected, mistake } from './mistake.ts';
import type { Syntax, SyntaxOf } from './syntax.ts';
import { unitOf } from './units.ts';

const COMPARISONS = ['=', '!=', '<', '<=', '>', '>=', '<=>'];
const TYPED_LITERAL = /^(DATE|TIME|DATETIME|TIMESTAMP(_?[NL]?TZ)?|DECIMAL|DOUBLE|REAL|BIGINT|INTEGER|UUID|VARCHAR|X)$/;
/** Functions whose first argument is a unit, which Snowflake and Spark let go without quotes. */
const UNIT_FIRST = new Set(['date_trunc', 'date_part']);
/** Those whose first argument is a unit only where there are three. */
const UNIT_OF_THREE = new Set(['date_add', 'dateadd', 'timestampadd', 'date_diff', 'datediff']);

const isStep = (token: Token | undefined) =>
  token?.kind === 'word' || token?.kind === 'quoted' || token?.kind === 'name';

export function parse(tokens: Token[], text: string): Syntax {
  return new Parser(tokens, text).whole();
}

class Parser {
  readonly #tokens: Token[];
  readonly #text: string;
  #at = 0;
  #depth = 0;

  constructor(tokens: Token[], text: string) {
    const end = tokens.at(-1)?.to ?? text.length;
    this.#tokens = [...tokens, { kind: 'end', text: '', from: end, to: end }];
    this.#text = text;
  }

  whole(): Syntax {
    const syntax = this.#or();
    return this.#next.kind === 'end' ? syntax : this.#unexpected('end');
  }

  get #next(): Token {
    return this.#tokens[this.#at]!;
  }

  #unexpected(expected: Expected): never {
    const { kind, from, to } = this.#next;
    mistake(this.#next, {
      kind: 'unexpected',
      expected,
      found: kind === 'end' ? undefined : this.#text.slice(from, to),
    });
  }

  /** Takes these keywords or symbols if they all come next. */
  #take(...words: string[]): boolean {
    const matches = words.every((word, i) => {
      const token = this.#tokens[this.#at + i];
      return (token?.kind === 'symbol' ? token.text : keywordOf(token)) === word;
    });
    if (matches) this.#at += words.length;
    return matches;
  }

  #expect(word: Expected): void {
    if (!this.#take(word)) this.#unexpected(word);
  }

  #since({ from }: Span): Span {
    return { from, to: this.#tokens[this.#at - 1]!.to };
  }

  #call(start: Span, name: string, ...args: Syntax[]): Syntax {
    return { ...this.#since(start), kind: 'call', name, args };
  }

  #deeper(): void {
    if (++this.#depth > LIMITS.predicateNesting)
      mistake(this.#next, { kind: 'too-deep', limit: LIMITS.predicateNesting });
  }

  #nested(rule: () => Syntax): Syntax {
    this.#deeper();
    const syntax = rule();
    this.#depth--;
    return syntax;
  }

  #junction(kind: 'and' | 'or', operand: () => Syntax): Syntax {
    const start = this.#next;
    const operands = [operand()];
    while (this.#take(kind.toUpperCase())) operands.push(operand());
    return operands.length === 1 ? operands[0]! : { ...this.#since(start), kind, operands };
  }

  #or(): Syntax {
    return this.#junction('or', () => this.#junction('and', () => this.#not()));
  }

  #not(): Syntax {
    const start = this.#next;
    if (!this.#take('NOT') && !this.#take('!')) return this.#predicate();
    const operand = this.#nested(() => this.#not());
    return { ...this.#since(start), kind: 'not', operand };
  }

  #predicate(): Syntax {
    const start = this.#next;
    const operand = this.#sum();
    const op = COMPARISONS.find((symbol) => this.#take(symbol)) as Comparison | undefined;
    if (op) {
      const right = this.#sum();
      return { ...this.#since(start), kind: 'compare', op, left: operand, right };
    }
    const is = this.#take('IS');
    const negated = this.#take('NOT');
    const test = is ? this.#is(start, operand) : this.#membership(start, operand, negated);
    if (!test) return is || negated ? this.#unexpected(is ? 'NULL' : 'operator') : operand;
    return negated ? { ...this.#since(start), kind: 'not', operand: test } : test;
  }

  #is(start: Span, operand: Syntax): Syntax | undefined {
    if (this.#take('NULL')) return { ...this.#since(start), kind: 'is-null', operand };
    if (this.#take('NAN')) return this.#call(start, 'isnan', operand);
    const truth = this.#take('TRUE');
    if (truth || this.#take('FALSE')) return { ...this.#since(start), kind: 'is', operand, truth };
    if (!this.#take('DISTINCT', 'FROM')) return undefined;
    const right = this.#sum();
    const span = this.#since(start);
    return { ...span, kind: 'not', operand: { ...span, kind: 'compare', op: '<=>', left: operand, right } };
  }

  #membership(start: Span, operand: Syntax, negated: boolean): Syntax | undefined {
    if (this.#take('BETWEEN')) {
      const low = this.#sum();
      this.#expect('AND');
      const high = this.#sum();
      return { ...this.#since(start), kind: 'between', operand, low, high };
    }
    if (this.#take('IN')) {
      this.#expect('(');
      const members = [this.#sum()];
      while (this.#take(',')) members.push(this.#sum());
      this.#expect(')');
      return { ...this.#since(start), kind: 'in', operand, members };
    }
    if (this.#take('RLIKE') || this.#take('REGEXP')) return this.#call(start, 'regexp_like', operand, this.#sum());
    const ignoreCase = this.#take('ILIKE');
    if (!ignoreCase && !this.#take('LIKE')) return undefined;
    const quantifier = ['ANY', 'SOME', 'ALL'].find((word) => this.#take(word, '('));
    if (quantifier) {
      const patterns = [this.#sum()];
      while (this.#take(',')) patterns.push(this.#sum());
      this.#expect(')');
      const like = { ...this.#since(start), kind: 'like', operand, escape: '\\', ignoreCase } as const;
      // NOT belongs to each pattern, and the caller puts it before the whole.
      const kind = (quantifier === 'ALL') === negated ? 'or' : 'and';
      return { ...this.#since(start), kind, operands: patterns.map((pattern) => ({ ...like, pattern })) };
    }
    const pattern = this.#sum();
    const escape = this.#take('ESCAPE') ? this.#literal('string').text : '\\';
    return { ...this.#since(start), kind: 'like', operand, pattern, escape, ignoreCase };
  }

  /** A left-leaning chain, each link of which makes the tree deeper. */
  #chain(first: () => Syntax, link: (start: Span, left: Syntax) => Syntax | undefined): Syntax {
    const start = this.#next;
    const depth = this.#depth;
    let left = first();
    for (let longer = link(start, left); longer; longer = link(start, left)) {
      left = longer;
      this.#deeper();
    }
    this.#depth = depth;
    return left;
  }

  #binary(symbols: string[], operand: () => Syntax): Syntax {
    return this.#chain(operand, (start, left) => {
      const symbol = symbols.find((candidate) => this.#take(candidate));
      return symbol === undefined ? undefined : this.#call(start, symbol, left, operand());
    });
  }

  #sum(): Syntax {
    return this.#binary(['+', '-', '||'], () => this.#binary(['*', '/', '%'], () => this.#signed()));
  }

  #signed(): Syntax {
    const start = this.#next;
    const minus = this.#take('-');
    if (!minus && !this.#take('+')) return this.#chain(() => this.#primary(), this.#postfix);
    const operand = this.#nested(() => this.#signed());
    if (!minus) return operand;
    const isNumeral = operand.kind === 'number' && !operand.text.startsWith('-');
    return isNumeral
      ? { ...this.#since(start), kind: 'number', text: `-${operand.text}` }
      : this.#call(start, 'negative', operand);
  }

  readonly #postfix = (start: Span, left: Syntax): Syntax | undefined => {
    if (this.#take('::')) return this.#call(start, 'cast', left, this.#type());
    if (this.#take('AT', 'TIME', 'ZONE')) return this.#call(start, 'at_timezone', left, this.#literal('string'));
    // A path into a variant: v:address.city
    if (isStep(this.#tokens[this.#at + 1]) && (this.#take(':') || (left.kind === 'call' && this.#take('.')))) {
      const key = this.#tokens[this.#at++]!;
      return this.#call(start, '[]', left, { ...key, kind: 'string' });
    }
    if (!this.#take('[') && !this.#take(':', '[')) return undefined;
    const key = this.#nested(() => this.#sum());
    this.#expect(']');
    return this.#call(start, '[]', left, key);
  };

  #literal(kind: 'string' | 'number'): Syntax & { text: string } {
    const token = this.#next;
    if (token.kind !== kind) this.#unexpected('value');
    this.#at++;
    return { ...token, kind };
  }

  /** The next word, as a string argument. */
  #word(): Syntax & { text: string } {
    const token = this.#next;
    const text = keywordOf(token) ?? this.#unexpected('name');
    this.#at++;
    return { ...token, kind: 'string', text: text.toLowerCase() };
  }

  #type(): Syntax {
    const start = this.#word();
    let { text } = start;
    if (this.#take('(')) {
      const precision = this.#literal('number').text;
      text += `(${precision},${this.#take(',') ? this.#literal('number').text : 0})`;
      this.#expect(')');
    }
    if (this.#take('WITH', 'TIME', 'ZONE')) text = 'timestamptz';
    else if (this.#take('WITHOUT', 'TIME', 'ZONE')) text = 'timestamp_ntz';
    else this.#take('PRECISION');
    return { ...this.#since(start), kind: 'string', text };
  }

  #primary(): Syntax {
    const start = this.#next;
    if (start.kind === 'number' || start.kind === 'string') return this.#literal(start.kind);
    if (this.#take('(')) {
      const members = [this.#nested(() => this.#or())];
      while (this.#take(',')) members.push(this.#nested(() => this.#or()));
      this.#expect(')');
      return members.length === 1 ? members[0]! : { ...this.#since(start), kind: 'tuple', members };
    }
    const word = keywordOf(start);
    if (word === undefined)
      return start.kind === 'name' || start.kind === 'quoted' ? this.#name() : this.#unexpected('value');
    const after = this.#tokens[this.#at + 1]!;
    if (this.#take('NULL') || this.#take('TRUE') || this.#take('FALSE')) {
      return { ...start, kind: 'constant', value: word === 'NULL' ? null : word === 'TRUE' };
    }
    if (word === 'CASE' && this.#isCase()) return this.#nested(() => this.#case());
    if (word === 'INTERVAL' && (['string', 'number'].includes(after.kind) || after.text === '-'))
      return this.#interval();
    if (after.kind === 'string' && TYPED_LITERAL.test(word)) {
      const type = this.#word();
      const value = this.#literal('string');
      return word === 'X' ? this.#call(start, 'unhex', value) : this.#call(start, 'cast', value, type);
    }
    if (KEYWORDS.has(word) && word !== 'CAST' && word !== 'INTERVAL') this.#unexpected('value');
    if (after.kind === 'symbol' && after.text === '(') return this.#nested(() => this.#function(this.#word()));
    const name = this.#name();
    const [namespace, own] = name.parts.slice(-2).map((part) => part.toLowerCase());
    const isCall = namespace === 'system' && own && this.#next.kind === 'symbol' && this.#next.text === '(';
    return isCall ? this.#nested(() => this.#function({ ...name, text: `system.${own}` })) : name;
  }

  /** A column may be called `case` too. */
  #isCase(): boolean {
    const ahead = this.#tokens.slice(this.#at + 1).map(keywordOf);
    const when = ahead.indexOf('WHEN');
    return when >= 0 && !ahead.slice(0, when).includes('CASE');
  }

  #case(): Syntax {
    const start = this.#word();
    const left = keywordOf(this.#next) === 'WHEN' ? undefined : this.#sum();
    const args: Syntax[] = [];
    while (this.#take('WHEN')) {
      const right = this.#or();
      args.push(left ? { ...this.#since(right), kind: 'compare', op: '=', left, right } : right);
      this.#expect('THEN');
      args.push(this.#or());
    }
    if (this.#take('ELSE')) args.push(this.#or());
    this.#expect('END');
    return this.#call(start, 'case', ...args);
  }

  #name(): SyntaxOf<'name'> {
    const start = this.#next;
    const parts: string[] = [];
    do {
      if (!['word', 'name', 'quoted'].includes(this.#next.kind)) this.#unexpected('name');
      parts.push(this.#tokens[this.#at++]!.text);
    } while (this.#take('.'));
    const quote = start.kind === 'quoted' ? 'double' : start.kind === 'name' ? 'backtick' : 'none';
    return { ...this.#since(start), kind: 'name', parts, quote };
  }

  /** `INTERVAL '7' DAY`, `INTERVAL 1 DAY 2 HOURS` and `INTERVAL '7 days'` all become the last. */
  #interval(): Syntax {
    const start = this.#word();
    const parts: string[] = [];
    const hasUnit = (ahead: number) => unitOf(keywordOf(this.#tokens[this.#at + ahead]) ?? '') !== undefined;
    do {
      const sign = this.#take('-') ? '-' : '';
      parts.push(sign + this.#literal(this.#next.kind === 'string' ? 'string' : 'number').text);
      if (hasUnit(0)) parts.push(this.#word().text);
      if (hasUnit(1) && this.#take('TO')) parts.push('to', this.#word().text);
    } while (this.#next.kind === 'number' && hasUnit(1));
    return this.#call(start, 'interval', { ...this.#since(start), kind: 'string', text: parts.join(' ') });
  }

  #function(start: Span & { text: string }): Syntax {
    let name = start.text;
    this.#expect('(');
    const args: Syntax[] = [];
    if (name === 'cast' || name === 'try_cast') {
      args.push(this.#or());
      this.#expect('AS');
      args.push(this.#type());
      name = 'cast';
    } else if (name === 'extract') {
      args.push(this.#word());
      this.#expect('FROM');
      args.push(this.#sum());
      name = 'date_part';
    } else if (this.#next.text !== ')' || this.#next.kind !== 'symbol') {
      args.push(UNIT_FIRST.has(name) && this.#next.kind === 'word' ? this.#word() : this.#or());
      while (this.#take(',') || this.#take('FROM') || this.#take('FOR')) args.push(this.#or());
    }
    this.#expect(')');
    const [first] = args;
    // Spark's plans print null tests as these functions, and people paste from plans.
    if ((name === 'isnull' || name === 'isnotnull') && args.length === 1) {
      const test: Syntax = { ...this.#since(start), kind: 'is-null', operand: first! };
      return name === 'isnull' ? test : { ...this.#since(start), kind: 'not', operand: test };
    }
    if (UNIT_OF_THREE.has(name) && args.length === 3 && first?.kind === 'name')
      args[0] = { from: first.from, to: first.to, kind: 'string', text: first.parts.join('.').toLowerCase() };
    return this.#call(start, name, ...args);
  }
}
