import { LIMITS } from '../../base/limits.ts';
import { fail } from '../../base/problem.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import type { Token } from './tokens.ts';

const PLAIN: Record<string, string> = {
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
  '「': "'",
  '」': "'",
  '、': ',',
  '−': '-',
  '–': '-',
  '—': '--',
};

/** Words that begin a clause which Spark has and the sandbox does not. */
const REFUSED =
  /^(LOCATION|OPTIONS|CLUSTERED|STORED|LIKE|DEFAULT|GENERATED|LATERAL|PIVOT|UNPIVOT|TABLESAMPLE|QUALIFY|WINDOW|NATURAL|COLLATE|ROLLUP|CUBE|GROUPING|CONSTRAINT|PRIMARY|RLIKE|REGEXP|RECURSIVE|RANGE|IGNORE|MINUS)$/;

/** Steps through one statement's tokens. A phrase is keywords and signs, parted by spaces. */
export class Cursor {
  readonly #tokens: Token[];
  #at = 0;
  #depth = 0;

  constructor(tokens: Token[]) {
    this.#tokens = tokens;
    for (const { kind, text, line } of tokens) {
      if (kind === 'unclosed') fail({ code: 'sandbox-unclosed', opener: text, line });
      if (kind !== 'stray') continue;
      const plain = PLAIN[text] ?? /^[!-~]+$/.exec(text.normalize('NFKC'))?.[0];
      fail({ code: 'sandbox-character', character: text, plain, line });
    }
  }

  peek(ahead = 0): Token | undefined {
    return this.#tokens[this.#at + ahead];
  }

  next(): Token {
    return this.#tokens[this.#at] ? this.#tokens[this.#at++]! : this.unexpected();
  }

  sees(phrase: string, ahead = 0): boolean {
    return phrase.split(' ').every((key, i) => this.peek(ahead + i)?.key === key);
  }

  /** The first of the phrases that comes next, which is then passed. */
  take<Phrase extends string>(...phrases: Phrase[]): Phrase | undefined {
    const found = phrases.find((phrase) => this.sees(phrase));
    if (found) this.#at += found.split(' ').length;
    return found;
  }

  expect<Phrase extends string>(...phrases: Phrase[]): Phrase {
    return this.take(...phrases) ?? this.unexpected(phrases.join(' | '));
  }

  unexpected(expected = ''): never {
    const token = this.peek();
    if (token && REFUSED.test(token.key)) unsupported(token.key);
    const found = token?.kind === 'string' ? `'${token.text}'` : token?.text;
    return fail({ code: 'sandbox-syntax', found, expected, line: (token ?? this.#tokens.at(-1))?.line ?? 1 });
  }

  /** Refuses the statement by the words that follow `head`. */
  refuse(head: string, words: number): never {
    const keys = Array.from({ length: words }, (_, i) => this.peek(i)).filter((token) => token?.kind === 'word');
    return keys.length === 0
      ? this.unexpected()
      : unsupported([head, ...keys.map((token) => token!.key)].join(' ').trim());
  }

  end(): void {
    if (this.peek()) this.unexpected(';');
  }

  seesName(ahead = 0): boolean {
    return this.peek(ahead)?.kind === 'word' || this.peek(ahead)?.kind === 'name';
  }

  name(): string {
    return this.seesName() ? this.next().text : this.unexpected();
  }

  path(): string[] {
    const parts = [this.name()];
    while (this.sees('.') && this.seesName(1) && this.take('.')) parts.push(this.name());
    return parts;
  }

  /** Spark joins strings that follow one another. */
  string(): string {
    if (this.peek()?.kind !== 'string') this.unexpected("'…'");
    let text = '';
    while (this.peek()?.kind === 'string') text += this.next().text;
    return text;
  }

  integer(): bigint {
    const sign = this.take('-') ? -1n : 1n;
    const digits = this.peek()?.kind === 'number' && /^\d+(?=L?$)/i.exec(this.peek()!.text)?.[0];
    if (!digits) return this.unexpected('0, 1, 2…');
    this.next();
    return sign * BigInt(digits);
  }

  list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.take(',')) items.push(item());
    return items;
  }

  bracketed<T>(inner: () => T): T {
    this.expect('(');
    const found = this.nested(inner);
    this.expect(')');
    return found;
  }

  bracketedList<T>(item: () => T): T[] {
    return this.bracketed(() => (this.sees(')') ? [] : this.list(item)));
  }

  /** For a step that may recur, so that the stack cannot overflow. */
  nested<T>(inner: () => T): T {
    if (++this.#depth > LIMITS.nesting) unsupported('(((…)))');
    const found = inner();
    this.#depth--;
    return found;
  }
}
