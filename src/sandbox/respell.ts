/**
 * A plain SELECT is in DuckDB's dialect, but stands among statements in Spark's, and is often one's WHERE typed again.
 * So what it would silently read otherwise, its strings above all, is spelled here as DuckDB needs it.
 */
import { sqlString } from '../base/sql-dialects.ts';
import { type Edit, edited } from '../explorer/sql/statement.ts';
import type { Piece, Token } from './parse/tokens.ts';

const BEFORE_VALUE = /^(=|==|<>|!=|<=?|>=?|LIKE|ILIKE|BETWEEN|OF|DATE|TIMESTAMP)$/;

/** The place of the bracket that is open at `at`. */
function openerOf(tokens: Token[], at: number): number {
  let depth = 0;
  return tokens.findLastIndex(({ key }, i) => i < at && (depth += Number(key === ')') - Number(key === '(')) < 0);
}

/** Double quotes make a name in DuckDB, and go on doing so except where a value is compared with. */
function isCompared(tokens: Token[], at: number): boolean {
  const before = tokens[at - 1]?.key ?? '';
  if (tokens[at + 1]?.key === '.') return false;
  if (before === 'AND') return tokens[at - 3]?.key === 'BETWEEN';
  if (before !== '(' && before !== ',') return BEFORE_VALUE.test(before);
  const opener = openerOf(tokens, at);
  return tokens[opener - 1]?.key === 'IN' && tokens[opener + 1]!.kind === 'string';
}

/** A text that is no longer on as many lines is followed by the breaks that it lost. */
function literal(value: string, typed: string): string {
  const breaks = (text: string) => text.split('\n').length - 1;
  if (breaks(value) === breaks(typed)) return sqlString('duckdb', value);
  return `e${sqlString('duckdb', value.replaceAll('\\', '\\\\').replaceAll('\n', '\\n'))}${'\n'.repeat(breaks(typed))}`;
}

export function respelled({ text, tokens, from: start }: Piece): string {
  const edits = tokens.flatMap((token, i): Edit | [] => {
    const span = { from: token.from - start, to: token.to - start };
    const typed = text.slice(span.from, span.to);
    const previous = tokens[i - 1];
    if (i === 0 && token.key === 'DESC') return { ...span, text: 'DESCRIBE' };
    if (i === 1 && token.key === 'TABLE' && previous!.key.startsWith('DESC')) return { ...span, text: '' };
    if (token.kind === 'string' && previous?.key === 'X' && previous.to === token.from)
      return { from: previous.from - start, to: span.to, text: `unhex(${sqlString('duckdb', token.text)})` };
    // DuckDB's e'…' has escapes of its own.
    const isEscaped = previous?.key === 'E' && previous.to === token.from;
    if (token.kind !== 'string' || isEscaped || (typed[0] === '"' && !isCompared(tokens, i))) return [];
    // DuckDB's LIKE has no escape unless it is given one.
    const isPattern = /^I?LIKE$/.test(previous?.key ?? '') && !/^(ESCAPE|\|\||::)$/.test(tokens[i + 1]?.key ?? '');
    return {
      ...span,
      text: literal(token.text, typed) + (isPattern && token.text.includes('\\') ? " ESCAPE '\\'" : ''),
    };
  });
  return edited(text, edits);
}
