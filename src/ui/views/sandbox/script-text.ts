/** What the page needs to know of a script's text. The sandbox itself says where its statements lie. */
import { keywordOf, type Span, type Token, tokenize } from '../../../base/sql-tokens.ts';

const codeOf = (text: string): Token[] => tokenize(text).filter(({ kind }) => kind !== 'comment');
const isSymbol = (token: Token | undefined, symbol: string) => token?.kind === 'symbol' && token.text === symbol;

/** Where each statement of a draft ends. */
export function statementEnds(text: string): number[] {
  const tokens = codeOf(text);
  const isLast = (i: number) => i === tokens.length - 1 || isSymbol(tokens[i + 1], ';');
  return tokens.flatMap((token, i) => (!isSymbol(token, ';') && isLast(i) ? token.to : []));
}

/** The text that follows a statement, without that statement's semicolon. */
export function textAfter(script: string, end: number): string {
  const rest = script.slice(end);
  const [first] = codeOf(rest);
  return (isSymbol(first, ';') ? rest.slice(0, first!.from) + rest.slice(first!.to) : rest).trimStart();
}

/** The script up to a statement's end, ready for another statement. */
export const closedAt = (script: string, end: number | undefined): string =>
  end === undefined ? '' : `${script.slice(0, end)};\n`;

/** The comments between two statements, as prose. */
export function noteBetween(script: string, from: number, to: number): string {
  return tokenize(script.slice(from, to))
    .filter(({ kind }) => kind === 'comment')
    .map((comment) =>
      script
        .slice(from + comment.from, from + comment.to)
        .replace(/^--|^\/\*|\*\/$/g, '')
        .trim(),
    )
    .join(' ');
}

const CLAUSES = ['GROUP', 'HAVING', 'ORDER', 'LIMIT'];

/** The table and predicate of a plain SELECT, UPDATE or DELETE. One with a join, an alias or a subquery has none. */
export function filterOf(statement: string): { table: string; where: string } | undefined {
  const tokens = codeOf(statement);
  const words = tokens.map(keywordOf);
  const start = words.findIndex((word) => word !== 'CONCURRENTLY' && word !== 'CRASH');
  if (!['SELECT', 'UPDATE', 'DELETE'].includes(words[start] ?? '') || words.includes('SELECT', start + 1)) return;
  const where = words.indexOf('WHERE');
  const [from, to] = words[start] === 'UPDATE' ? [start, words.indexOf('SET')] : [words.indexOf('FROM'), where];
  const name = tokens.slice(from + 1, to);
  const isName = name.length % 2 === 1 && name.every((token, i) => isSymbol(token, '.') === (i % 2 === 1));
  const end = words.findIndex((word, i) => i > where && CLAUSES.includes(word ?? ''));
  const predicate = tokens.slice(where + 1, end < 0 ? undefined : end);
  if (where < 0 || !isName || predicate.length === 0) return;
  return {
    table: name.map(({ text }) => text).join(''),
    where: statement.slice(predicate[0]!.from, predicate.at(-1)!.to),
  };
}

export const STATEMENT_WORDS =
  `ADD ALTER BRANCH BY CALL COLUMN COLUMNS CONCURRENTLY CRASH CREATE DELETE DROP EXISTS FIELD GROUP IF INSERT INTO JOIN
  LIMIT MATCHED MERGE OF ON ORDER ORDERED OVERWRITE PARTITION PARTITIONED RENAME REPLACE SET TABLE TAG TBLPROPERTIES
  THEN TO TYPE UNSET UPDATE USING VALUES VERSION WHEN WITH WRITE`.split(/\s+/);

/** The keywords that a predicate's colouring does not know. After a dot, or before `=>`, such a word is a name. */
export function statementWords(text: string): Span[] {
  const tokens = tokenize(text);
  return tokens.filter(
    (token, i) =>
      STATEMENT_WORDS.includes(keywordOf(token) ?? '') &&
      !isSymbol(tokens[i - 1], '.') &&
      !isSymbol(tokens[i + 1], '='),
  );
}
