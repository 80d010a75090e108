/**
 * Finds where a query names a table. DuckDB can parse neither time travel nor a name of four parts, and has no parse
 * tree to hand out without an extension, so this follows the brackets and the few keywords that open and close a FROM
 * clause. A miss is safe: DuckDB then says that the table does not exist.
 */
import type { Span } from '../../base/sql-tokens.ts';
import { closerOf, type Lexeme, phraseAt } from './statement.ts';

export interface Reference extends Span {
  parts: string[];
  /** A REF, from `VERSION AS OF` or `TIMESTAMP AS OF`. */
  at?: string;
  /** The arguments of `changes(…)`. */
  changes?: string[];
  /** A predicate in Bergscope's own language, from `MATCHING '…'`. */
  matching?: string;
  alias: string | undefined;
}

/** One pair of brackets. */
interface Level {
  isQuery: boolean;
  inFrom: boolean;
  /** Each common table expression's name, and the place from which it can be seen. */
  ctes: [name: string, from: number][];
}

const STARTS_QUERY = /^(select|from|with|values|describe|summarize|pivot|unpivot)$/;
const ENDS_FROM = /^(select|where|group|having|window|qualify|order|limit|offset|fetch|union|except|intersect)$/;
const TAKES_TABLE = /^(describe|summarize|pivot|unpivot|table)$/;
const FOLLOWS_TABLE =
  /^(on|using|join|inner|left|right|full|cross|natural|semi|anti|asof|positional|tablesample|pivot|unpivot)$/;
const TRAVEL = /^(for )?(version|system_version|timestamp|system_time) as of ((timestamp|timestamptz|date) )?(- )?['0]/;

export function referencesIn(lexemes: Lexeme[]): Reference[] {
  const found: Reference[] = [];
  const levels: Level[] = [{ isQuery: true, inFrom: false, ctes: [] }];
  const isCte = (name: string, at: number) =>
    levels.some(({ ctes }) => ctes.some(([own, from]) => own === name.toLowerCase() && from <= at));
  let expectsTable = false;
  for (let i = 0; i < lexemes.length; i++) {
    const { word, kind } = lexemes[i]!;
    const level = levels.at(-1)!;
    const isExpected: boolean = expectsTable;
    expectsTable = false;
    if (lexemes[i - 1]?.word === '.') continue;
    if (/^[([{]$/.test(word)) {
      const isQuery = STARTS_QUERY.test(lexemes[i + 1]?.word ?? '');
      expectsTable = isExpected && !isQuery;
      levels.push({ isQuery, inFrom: expectsTable, ctes: [] });
    } else if (/^[)\]}]$/.test(word)) {
      if (levels.length > 1) levels.pop();
    } else if (word === 'with') level.ctes.push(...ctesAt(lexemes, i));
    else if (word === 'from') {
      expectsTable = level.isQuery && !/^(is|not) distinct$/.test(phraseAt(lexemes, i - 2, 2));
      level.inFrom ||= expectsTable;
    } else if (word === 'join' || word === ',') expectsTable = level.inFrom;
    else if (ENDS_FROM.test(word)) Object.assign(level, { inFrom: false, isQuery: level.isQuery || word === 'select' });
    else if (TAKES_TABLE.test(word) && !isExpected && !level.inFrom)
      expectsTable = i === 0 || /^[()]$/.test(lexemes[i - 1]!.word);
    else if (isExpected && kind === 'name') {
      const reference = referenceAt(lexemes, i);
      if (!reference) continue;
      const { parts, at, changes, to } = reference;
      if (parts.length > 1 || at !== undefined || changes || !isCte(parts[0]!, i)) found.push(reference);
      while (lexemes[i]!.to < to) i++;
    }
  }
  return found;
}

function ctesAt(lexemes: Lexeme[], start: number): Level['ctes'] {
  const isRecursive = lexemes[start + 1]?.word === 'recursive';
  const ctes: Level['ctes'] = [];
  for (let i = start + Number(isRecursive); i === start + Number(isRecursive) || lexemes[i]?.word === ','; ) {
    const name = lexemes[++i];
    while (lexemes[++i] && /^(using|key|\()$/.test(lexemes[i]!.word)) i = closerOf(lexemes, i);
    const [head] = /^as (not )?(materialized )?\(/.exec(phraseAt(lexemes, i, 4)) ?? [];
    if (!name || !head) break;
    i = closerOf(lexemes, i + head.split(' ').length - 1) + 1;
    ctes.push([name.text.toLowerCase(), isRecursive ? start : i]);
  }
  return ctes;
}

/** Undefined for a table function of DuckDB's own. */
function referenceAt(lexemes: Lexeme[], start: number): Reference | undefined {
  let end = start + 1;
  const parts = [lexemes[start]!.text];
  for (; lexemes[end]?.word === '.' && lexemes[end + 1]?.kind === 'name'; end += 2) parts.push(lexemes[end + 1]!.text);
  const own: Pick<Reference, 'at' | 'changes' | 'matching'> = {};
  const [travel] = TRAVEL.exec(phraseAt(lexemes, end, 7)) ?? [];
  if (lexemes[end]?.word === '(') {
    if (parts.join('.').toLowerCase() !== 'changes') return undefined;
    const close = closerOf(lexemes, end);
    own.changes = lexemes.slice(end + 1, close).flatMap(({ word, text }) => (word === ',' ? [] : text));
    end = close + 1;
  } else if (travel) {
    end += travel.split(' ').length;
    const { kind, text } = lexemes[end - 1]!;
    // Spark takes a number for seconds since 1970.
    const isSeconds = kind === 'number' && /time/.test(travel);
    const signed = (travel.includes('-') ? '-' : '') + text;
    // Past the calendar's end there is no date, and the REF must then be one that is not found.
    own.at = isSeconds ? new Date(Number(signed) * 1000).toJSON() || `${signed} seconds` : signed;
  }
  if (phraseAt(lexemes, end, 2) === "matching '") own.matching = lexemes[(end += 2) - 1]!.text;
  const next = lexemes[end + Number(lexemes[end]?.word === 'as')];
  const isAlias = next?.kind === 'name' && !ENDS_FROM.test(next.word) && !FOLLOWS_TABLE.test(next.word);
  return {
    from: lexemes[start]!.from,
    to: lexemes[end - 1]!.to,
    parts,
    ...own,
    alias: isAlias ? next.text : undefined,
  };
}

/** Whether the query can see a table's columns only by naming them: no `*`, no position, and no whole row. */
export function namesItsColumns(lexemes: Lexeme[], reference: Reference): boolean {
  const count = (word: string) => lexemes.filter((lexeme) => lexeme.word === word).length;
  const own = (reference.alias ?? reference.parts.at(-1)!).toLowerCase();
  const after = lexemes.findIndex(({ from }) => from >= reference.to);
  const isOpen = lexemes.some(({ word, text, from }, i) => {
    if (word === '*') return /^(select|distinct|all|,|\.|\))$/.test(lexemes[i - 1]?.word ?? '');
    const isWholeRow =
      text.toLowerCase() === own &&
      lexemes[i + 1]?.word !== '.' &&
      (from < reference.from || (after >= 0 && i > after + 1));
    return isWholeRow || /^(columns|natural|table|#)$/.test(word) || TAKES_TABLE.test(word);
  });
  const hasColumnList =
    after >= 0 && /^(as )?\S+ \(/.test(phraseAt(lexemes, after, 3)) && reference.alias !== undefined;
  // In a nested query, a FROM without a SELECT would stand for every column.
  const isNested = count('from') > 1 || lexemes[0]!.word !== 'select' || count('select') > 1;
  return !isOpen && !hasColumnList && !isNested;
}
