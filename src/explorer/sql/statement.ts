/** A query's text as DuckDB splits it. The predicates' tokenizer will not do: here `\` escapes nothing and `//` divides. */
import { LIMITS } from '../../base/limits.ts';
import { fail } from '../../base/problem.ts';
import type { Span } from '../../base/sql-tokens.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sql-not-a-query': Span & { reason: NotAQuery; line: number };
  }
}

type NotAQuery = 'empty' | 'several' | 'writes' | 'unfinished' | 'unopened' | 'too-long';

export interface Lexeme extends Span {
  kind: 'name' | 'string' | 'number' | 'other';
  /** Without its quotes. */
  text: string;
  /** What to compare with a keyword or a sign: a bare name in lower case, and nothing for what is quoted. */
  word: string;
}

const LEXEME =
  /--.*|(?<comment>\/\*)|(?<string>e'(?:[^'\\]|\\[^]|'')*'|'(?:[^']|'')*'|\$(?<tag>[a-z_]*)\$[^]*?\$\k<tag>\$)|(?<quoted>"(?:[^"]|"")*"|`(?:[^`]|``)*`)|(?<number>\d+(?:\.\d*)?(?:e[-+]?\d+)?)|(?<bare>[\p{L}_][\p{L}\p{N}\p{M}_$]*)|(?<other>['"][^]*|::|->>?|[<>!]=|<>|!?~~|\S)/giu;

const withoutQuotes = (text: string) => text.slice(1, -1).replaceAll(text[0]! + text[0]!, text[0]!);

/** Block comments nest. */
function endOfComment(sql: string, from: number): number {
  let depth = 0;
  for (const { 0: mark, index } of sql.slice(from).matchAll(/\/\*|\*\//g))
    if ((depth += mark === '/*' ? 1 : -1) === 0) return from + index + 2;
  return sql.length;
}

export function lexemesOf(sql: string): Lexeme[] {
  const lexemes: Lexeme[] = [];
  LEXEME.lastIndex = 0;
  for (let match = LEXEME.exec(sql); match; match = LEXEME.exec(sql)) {
    const { comment, string, tag, quoted, number, bare, other } = match.groups!;
    const add = (kind: Lexeme['kind'], text: string, word = '') =>
      lexemes.push({ from: match.index, to: LEXEME.lastIndex, kind, text, word });
    if (comment) LEXEME.lastIndex = endOfComment(sql, match.index);
    else if (tag !== undefined) add('string', string!.slice(tag.length + 2, -tag.length - 2));
    else if (string) add('string', withoutQuotes(string.replace(/^e/i, '')));
    else if (quoted) add('name', withoutQuotes(quoted));
    else if (bare) add('name', bare, bare.toLowerCase());
    else if (number) add('number', number);
    else if (other) add('other', other, other);
  }
  return lexemes;
}

/** The keywords and signs from a place on, joined by spaces, for matching a phrase. A string stands as `'`. */
export const phraseAt = (lexemes: Lexeme[], at: number, length: number): string =>
  lexemes
    .slice(Math.max(at, 0), at + length)
    .map(({ kind, word }) => (kind === 'string' ? "'" : kind === 'number' ? '0' : word || '"'))
    .join(' ');

/** The place of the bracket that closes the one at `open`. */
export function closerOf(lexemes: Lexeme[], open: number): number {
  let depth = 0;
  for (let i = open; i < lexemes.length; i++) {
    depth += Number(/^[([{]$/.test(lexemes[i]!.word)) - Number(/^[)\]}]$/.test(lexemes[i]!.word));
    if (depth === 0) return i;
  }
  return lexemes.length - 1;
}

/** The runs between the separators that lie outside all brackets. */
export function splitAt(lexemes: Lexeme[], isSeparator: (lexeme: Lexeme, run: Lexeme[]) => boolean): Lexeme[][] {
  const runs: Lexeme[][] = [[]];
  for (let i = 0; i < lexemes.length; i++) {
    const end = closerOf(lexemes, i);
    if (isSeparator(lexemes[i]!, runs.at(-1)!)) runs.push([]);
    else for (const lexeme of lexemes.slice(i, end + 1)) runs.at(-1)!.push(lexeme);
    i = end;
  }
  return runs;
}

/** The names that a query refers to, in lower case: not those that it gives with AS. */
export function namesIn(lexemes: Lexeme[]): Set<string> {
  const names = lexemes.filter(({ kind }, i) => kind === 'name' && lexemes[i - 1]?.word !== 'as');
  return new Set(names.map(({ text }) => text.toLowerCase()));
}

export const lineOf = (sql: string, offset: number): number => sql.slice(0, offset).split('\n').length;

const WRITES =
  /^(alter|attach|call|copy|create|delete|drop|explain|export|insert|install|load|merge|pragma|set|truncate|update|use)$/;

/** The one query in `typed`, without what follows its end. Everything keeps its place. */
export function queryIn(typed: string): string {
  const refuse = (reason: NotAQuery, { from, to } = { from: 0, to: 0 }) =>
    fail({ code: 'sql-not-a-query', reason, from, to, line: lineOf(typed, from) });
  if (typed.length > LIMITS.predicateLength) refuse('too-long');
  const lexemes = lexemesOf(typed);
  while (lexemes.at(-1)?.word === ';') lexemes.pop();
  const [first] = lexemes;
  if (!first) return refuse('empty');
  if (WRITES.test(first.word)) refuse('writes', first);
  let depth = 0;
  for (const lexeme of lexemes) {
    if (lexeme.word === ';') refuse('several', lexeme);
    depth += Number(lexeme.word === '(') - Number(lexeme.word === ')');
    if (depth < 0) refuse('unopened', lexeme);
  }
  return typed.slice(0, lexemes.at(-1)!.to);
}

/** A part of the user's text, and what DuckDB is given in its place. */
export interface Edit extends Span {
  text: string;
}

/** Of edits that overlap, the widest holds. */
function inOrder(edits: Edit[]): Edit[] {
  const isInsertion = ({ from, to }: Edit) => Number(from === to);
  const sorted = edits.toSorted((a, b) => a.from - b.from || isInsertion(b) - isInsertion(a) || b.to - a.to);
  let end = 0;
  return sorted.filter(({ from, to }) => from >= end && (end = to) >= 0);
}

export const edited = (sql: string, edits: Edit[]): string =>
  inOrder(edits).reduceRight((text, edit) => text.slice(0, edit.from) + edit.text + text.slice(edit.to), sql);

/** Where an offset of the edited text lies in the user's. */
export function beforeEdits(offset: number, edits: Edit[]): number {
  let shift = 0;
  for (const { from, to, text } of inOrder(edits)) {
    if (offset < from + shift) break;
    if (offset < from + shift + text.length) return from;
    shift += text.length - (to - from);
  }
  return offset - shift;
}

/** Always in quotes, since DuckDB reserves more words than other engines. */
export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
