/** Splits a script as Spark does: `\` escapes, double quotes make a string, and block comments nest. */
import type { Span } from '../../base/sql-tokens.ts';

export interface Token extends Span {
  /** A `name` is in backticks. */
  kind: 'word' | 'name' | 'string' | 'number' | 'symbol' | 'unclosed' | 'stray';
  /** Without quotes and escapes. */
  text: string;
  /** What to compare with a keyword or a sign: a word in capitals, and nothing for what is quoted. */
  key: string;
  line: number;
}

export interface Piece extends Span {
  text: string;
  line: number;
  tokens: Token[];
}

const PATTERNS: [Token['kind'] | 'space', RegExp][] = [
  ['space', /[\s\u200B]+|--[^\r\n]*/y],
  ['number', /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?(?:bd|[ldfsy])?(?![\p{L}\p{N}_])/iuy],
  // Full-width letters and digits come of an input method that was left on.
  ['word', /(?![！-～])[\p{L}\p{N}_][\p{L}\p{N}\p{M}_$]*/uy],
  ['symbol', /<=>|<=|>=|<>|!=|==|=>|::|\|\||[!-~]/y],
  ['stray', /[^]/uy],
];

const ESCAPES: Record<string, string> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
};

const unescaped = (body: string, quote: string): string =>
  body.replace(
    /\\(?:u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|([01][0-7]{2})|([^]))|''|""/g,
    (whole, ...parts) => {
      const [short, long, octal, char] = parts as (string | undefined)[];
      if (char !== undefined) return ESCAPES[char] ?? char;
      if (whole[0] !== '\\') return whole[0] === quote ? quote : whole;
      return String.fromCodePoint(Number.parseInt((short ?? long ?? octal)!, octal ? 8 : 16));
    },
  );

/** Past the closing quote; undefined where there is none. */
function endOfQuote(script: string, open: number, hasEscapes: boolean): number | undefined {
  for (let at = open + 1; at < script.length; at++) {
    if (hasEscapes && script[at] === '\\') at++;
    else if (script[at] === script[open] && script[++at] !== script[open]) return at;
  }
  return undefined;
}

function endOfComment(script: string, open: number): number | undefined {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = open;
  for (let depth = 0, mark = marks.exec(script); mark; mark = marks.exec(script))
    if ((depth += mark[0] === '/*' ? 1 : -1) === 0) return marks.lastIndex;
  return undefined;
}

function tokenAt(script: string, from: number): { kind: Token['kind'] | 'space'; text: string; to: number } {
  const [opener, raw] = /^(r?)['"]|^`|^\/\*/i.exec(script.slice(from, from + 2)) ?? [];
  if (opener) {
    const open = from + (raw?.length ?? 0);
    const to = opener === '/*' ? endOfComment(script, from) : endOfQuote(script, open, raw === '');
    if (to === undefined) return { kind: 'unclosed', text: opener, to: script.length };
    const body = script.slice(open + 1, to - 1).replaceAll('\r\n', '\n');
    if (opener === '`') return { kind: 'name', text: body.replaceAll('``', '`'), to };
    return { kind: opener === '/*' ? 'space' : 'string', text: raw ? body : unescaped(body, opener), to };
  }
  const [kind, pattern] = PATTERNS.find(([, candidate]) => {
    candidate.lastIndex = from;
    return candidate.test(script);
  })!;
  return { kind, text: script.slice(from, pattern.lastIndex), to: pattern.lastIndex };
}

export function tokensOf(script: string): Token[] {
  const tokens: Token[] = [];
  for (let [from, line] = [0, 1]; from < script.length; ) {
    const { kind, text, to } = tokenAt(script, from);
    const key = kind === 'word' || kind === 'symbol' ? text.toUpperCase() : '';
    if (kind !== 'space') tokens.push({ kind, text, key, from, to, line });
    line += script.slice(from, to).match(/\r\n?|\n/g)?.length ?? 0;
    from = to;
  }
  return tokens;
}

/** A script's statements. It never fails: what is wrong with one is found when that is parsed. */
export function piecesOf(script: string): Piece[] {
  const runs: Token[][] = [[]];
  for (const token of tokensOf(script)) {
    if (token.key === ';') runs.push([]);
    else runs.at(-1)!.push(token);
  }
  return runs
    .filter(({ length }) => length > 0)
    .map((tokens) => {
      const [{ from, line }, { to }] = [tokens[0]!, tokens.at(-1)!];
      return { from, to, line, text: script.slice(from, to), tokens };
    });
}
