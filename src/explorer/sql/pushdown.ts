/**
 * DuckDB's filters, as its plan prints them, in the language of our predicates. DuckDB applies them again itself, so a
 * predicate here need only keep every row that they keep. Whatever is not known to do so is left out.
 */
import { parseInstant } from '../../base/calendar.ts';
import { ProblemError } from '../../base/problem.ts';
import { quoteName, quoteString } from '../../base/sql-tokens.ts';
import { isFloating } from '../../iceberg/expr/order.ts';
import { type Field, isNested, type Schema, type Type } from '../../iceberg/spec/types.ts';
import { compileFilter } from '../../iceberg/sql/filter.ts';
import { rewriteOf } from '../../iceberg/sql/suggest.ts';
import { isOnceOnClock } from './clock.ts';
import { closerOf, type Lexeme, lexemesOf, phraseAt, splitAt } from './statement.ts';

export interface Target {
  fields: Field[];
  /** The place among them of each name that this text may use, in lower case. */
  places: Map<string, number>;
  schema: Schema;
  zone: string;
  /** To diagnose the query, and not to read for it: keeps the conditions that cannot prune, as they stand. */
  isVerbatim?: boolean | undefined;
}

interface Term {
  sql: string;
  type: Type;
}

const TIME = /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d+)?)?$/;
const isWhole = ({ kind }: Type) => kind === 'int' || kind === 'long';
const isTime = ({ kind }: Type) => kind === 'date' || kind.startsWith('timestamp');

/** The conditions that all hold, of one filter's text. A line break outside a string parts two of them. */
export function conditionsOf(text: string, target: Target): string[] {
  const lines: Lexeme[][] = [[]];
  const lexemes = lexemesOf(text);
  for (const [i, lexeme] of lexemes.entries()) {
    if (text.slice(lexemes[i - 1]?.to, lexeme.from).includes('\n')) lines.push([]);
    if (lexeme.word !== ':' && phraseAt(lexemes, i, 2) !== 'optional :') lines.at(-1)!.push(lexeme);
  }
  return lines.flatMap((line) => (line.length > 0 ? conjuncts(line, target) : []));
}

/** A scan's own filters have no brackets. Read with AND first, as usual, they can only keep more. */
function conjuncts(lexemes: Lexeme[], target: Target): string[] {
  if (lexemes[0]?.word === '(' && closerOf(lexemes, 0) === lexemes.length - 1)
    return conjuncts(lexemes.slice(1, -1), target);
  const either = splitAt(lexemes, ({ word }) => word === 'or');
  if (either.length > 1) return anyOf(either.map((part) => conjuncts(part, target)));
  const both = splitAt(
    lexemes,
    ({ word }, run) => word === 'and' && run.findLast((each) => /^(and|between)$/.test(each.word))?.word !== 'between',
  );
  if (both.length > 1) return both.flatMap((part) => conjuncts(part, target));
  const sound = atom(lexemes, target);
  return usable(sound ?? (target.isVerbatim ? verbatim(lexemes, target) : undefined), target);
}

/** The condition that one of several lists holds. */
export function anyOf(lists: string[][]): string[] {
  if (lists.length < 2) return lists[0] ?? [];
  if (lists.some(({ length }) => length === 0)) return [];
  return [`(${[...new Set(lists.map((list) => list.join(' AND ')))].join(' OR ')})`];
}

function usable(sql: string | undefined, target: Target): string[] {
  const { schema, zone, isVerbatim } = target;
  try {
    const filter = sql && compileFilter(sql, schema, { zone });
    if (!filter) return [];
    // A function of a column prunes only as the range that it stands for.
    const range = isVerbatim ? undefined : filter.clauses.flatMap((clause) => rewriteOf(filter, clause) ?? [])[0];
    if (range) return usable(range.text, target);
    return [/ OR /.test(sql) ? `(${sql})` : sql];
  } catch (error) {
    if (error instanceof ProblemError) return [];
    throw error;
  }
}

function termOf(lexemes: Lexeme[], target: Target): Term | undefined {
  const [first, ...rest] = lexemes;
  if (rest[0]?.word !== '(') {
    let field = target.fields[target.places.get(first?.word ?? '') ?? -1];
    const names = [field?.name ?? ''];
    for (let i = 0; field && i < rest.length; i += 2) {
      const members = rest[i]!.word === '.' && field.type.kind === 'struct' ? field.type.fields : [];
      // The plan quotes no name, so one with a sign in it could pass for anything.
      field = members.every(({ name }) => /^[\p{L}\p{N}_]+$/u.test(name))
        ? members.find(({ name }) => name === rest[i + 1]?.text)
        : undefined;
      names.push(field?.name ?? '');
    }
    return field && { sql: names.map(quoteName).join('.'), type: field.type };
  }
  if (closerOf(lexemes, 1) !== lexemes.length - 1) return undefined;
  const [operand = [], type = []] = splitAt(
    rest.slice(1, -1),
    ({ word }) => word === 'as' || (word === ',' && first!.word !== 'cast'),
  );
  if (first!.word === 'date_trunc') {
    const [unit, time] = [operand[0]?.text.toLowerCase() ?? '', termOf(type, target)];
    const isKnown =
      time && isTime(time.type) && !time.type.kind.endsWith('_ns') && /^(year|quarter|month|week|day)$/.test(unit);
    return isKnown ? { sql: `date_trunc('${unit}', ${time.sql})`, type: time.type } : undefined;
  }
  const inner = termOf(operand, target);
  if (!inner || (first!.word === 'greatest' && type.length === 0)) return inner;
  if (first!.word === 'struct_extract') {
    const member =
      inner.type.kind === 'struct' ? inner.type.fields.find(({ name }) => name === type[0]?.text) : undefined;
    return member && { sql: `${inner.sql}.${quoteName(member.name)}`, type: member.type };
  }
  if (first!.text === 'year')
    return isTime(inner.type) ? { sql: `year(${inner.sql})`, type: { kind: 'long' } } : undefined;
  if (first!.word !== 'cast') return undefined;
  const to = type[0]?.word ?? '';
  if (to === 'date')
    return isTime(inner.type) && !inner.type.kind.endsWith('_ns')
      ? { sql: `date(${inner.sql})`, type: { kind: 'date' } }
      : undefined;
  const isWider =
    (to === 'timestamp' && type.length === 1 && (inner.type.kind === 'date' || inner.sql.startsWith('date_trunc('))) ||
    (/^(bigint|hugeint|decimal)$/.test(to) && isWhole(inner.type)) ||
    (to === 'decimal' && inner.type.kind === 'decimal' && Number(type[4]?.text) >= inner.type.scale);
  return isWider ? inner : undefined;
}

function literalOf(lexemes: Lexeme[], { kind }: Type, zone: string): string | undefined {
  const text = lexemes.map((each) => each.text).join('');
  const shape = phraseAt(lexemes, 0, lexemes.length);
  const value = lexemes[0]?.text ?? '';
  if (/^(- )?0$/.test(shape)) return ['int', 'long', 'decimal', 'float', 'double'].includes(kind) ? text : undefined;
  if (/^(true|false)$/.test(shape)) return text;
  // The plan loses empty lines, and the end of a prefix's range may be no character.
  if (shape === "'") return kind === 'string' && !/[\n\ufffd\0]/.test(value) ? quoteString(value) : undefined;
  if (shape === "' :: time") return `TIME '${value}'`;
  if (!/^' :: (date|timestamp|timestamp_ns)$/.test(shape) || !TIME.test(value)) return undefined;
  if (!isOnceOnClock(parseInstant(value, 'UTC')!, zone)) return undefined;
  return `${shape.endsWith('date') ? 'DATE' : 'TIMESTAMP'} '${value}'`;
}

function atom(lexemes: Lexeme[], target: Target): string | undefined {
  const isNegated = lexemes[0]?.word === 'not';
  const [left = []] = splitAt(lexemes.slice(Number(isNegated)), ({ word }) =>
    /^(=|[<>]=?|!=|is|in|not|between)$/.test(word),
  );
  const term = termOf(left, target);
  const rest = lexemes.slice(Number(isNegated) + left.length);
  if (!term || isNested(term.type) || /^(variant|geo|unknown)/.test(term.type.kind)) return undefined;
  if (rest.length === 0) return term.type.kind === 'boolean' ? `${isNegated ? 'NOT ' : ''}${term.sql}` : undefined;
  if (isNegated) return undefined;
  const [words = ''] = /^(is (not )?null$|(not )?in|between|=|[<>]=?|!=)/.exec(phraseAt(rest, 0, 4)) ?? [];
  const op = words.toUpperCase();
  if (op.startsWith('IS')) return `${term.sql} ${op}`;
  const after = rest.slice(op.split(' ').length);
  const isList = op.endsWith('IN');
  // A uuid is text in DuckDB, and equal texts are equal uuids.
  const type = term.type.kind === 'uuid' && /^(=|IN)$/.test(op) ? ({ kind: 'string' } as const) : term.type;
  const values = splitAt(isList ? after.slice(1, -1) : after, ({ word }) => word === (isList ? ',' : 'and')).map(
    (value) => literalOf(value, type, target.zone),
  );
  if (!op || values.includes(undefined)) return undefined;
  const sql = `${term.sql} ${op} ${isList ? `(${values.join(', ')})` : values.join(' AND ')}`;
  // DuckDB puts NaN above every number.
  return isFloating(type) && op.startsWith('>') && !target.isVerbatim ? `${sql} OR isnan(${term.sql})` : sql;
}

function verbatim(lexemes: Lexeme[], { fields, places }: Target): string | undefined {
  if (lexemes.some(({ word }) => !places.has(word) && fields.some(({ name }) => name.toLowerCase() === word)))
    return undefined;
  const spelled = lexemes.map(({ kind, word, text }) => {
    const field = fields[places.get(word) ?? -1];
    if (kind === 'string') return quoteString(text);
    return field ? quoteName(field.name) : ({ '~~': 'LIKE', '!~~': 'NOT LIKE', suffix: 'endswith' }[word] ?? text);
  });
  return spelled.reduce(
    (sql, part, i) =>
      sql +
      (/^([),.]|::)$/.test(part) ||
      /^([(.]|::)$/.test(spelled[i - 1]!) ||
      (part === '(' && lexemes[i - 1]!.kind === 'name' && !/^(in|not)$/.test(lexemes[i - 1]!.word))
        ? ''
        : ' ') +
      part,
  );
}
