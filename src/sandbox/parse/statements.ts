/**
 * From one statement's tokens to its syntax tree (`syntax.ts`), by recursive descent. Each layer extends the one
 * below: `Cursor` steps through tokens, `ExpressionParser` adds expressions, and `QueryParser` adds queries. A plain
 * query is not parsed, since DuckDB runs its text. What Spark has and the sandbox lacks is refused by name, so that it
 * is not taken for a typing mistake.
 */
import { fail } from '../../base/problem.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { broken } from '../problems.ts';
import { parseAlter, parseProperties, parseTerm } from './alter.ts';
import { QueryParser } from './queries.ts';
import type { Assignment, MergeClause, Statement, StatementOf } from './syntax.ts';
import type { Piece } from './tokens.ts';
import { parseFields } from './types.ts';

export interface Parsed {
  statement: Statement;
  /** The sandbox's own prefixes, for a second writer and for one that dies. */
  manner: 'CONCURRENTLY' | 'CRASH' | undefined;
}

const QUERY_STARTS = ['SELECT', 'WITH', 'FROM', 'VALUES', 'DESCRIBE', 'DESC', 'SUMMARIZE', '('];
const WRITES = ['INSERT INTO', 'INSERT OVERWRITE', 'DELETE FROM', 'MERGE INTO'];
/** Refused by their first two words, which say more than the first alone. */
const TWO_WORDS = ['CREATE', 'DROP', 'ALTER', 'SHOW', 'REPLACE', 'REFRESH', 'ANALYZE', 'CACHE', 'TRUNCATE'];
const DEEPEST_TREE = 1000;

export function parseStatement({ tokens }: Piece): Parsed {
  const parser = new QueryParser(tokens);
  if (QUERY_STARTS.some((word) => parser.sees(word))) {
    checkOnlyReads(parser);
    return { statement: { kind: 'select' }, manner: undefined };
  }
  const manner = parser.take('CONCURRENTLY', 'CRASH');
  const statement = statementOf(parser);
  parser.end();
  checkDepth(statement);
  if (manner && !('table' in statement && statement.kind !== 'drop') && statement.kind !== 'call')
    unsupported(`${manner} ${tokens[1]!.key}`);
  return { statement, manner };
}

/** A chain of casts, joins or unions is parsed in a loop, but is as deep as it is long, and translating it recurs. */
function checkDepth(statement: Statement): void {
  const nodesIn = (part: unknown): object[] =>
    Array.isArray(part) ? part.flatMap(nodesIn) : typeof part === 'object' && part ? [part] : [];
  // A set, since BETWEEN and CASE use one node twice.
  let level = new Set<object>([statement]);
  for (let depth = 0; level.size > 0; depth++) {
    if (depth > DEEPEST_TREE) unsupported('(((…)))');
    level = new Set([...level].flatMap((node) => nodesIn(Object.values(node))));
  }
}

/** Spark has more statements that begin as a query does, and DuckDB would take them for mistakes. */
function checkOnlyReads(parser: QueryParser): void {
  const first = parser.next().key;
  if (first.startsWith('DESC')) {
    parser.take('TABLE');
    if (!parser.peek()) parser.unexpected();
    const isAboutMore = /^(EXTENDED|FORMATTED|HISTORY|DETAIL|QUERY|FUNCTION|NAMESPACE|DATABASE|SCHEMA)$/;
    if (isAboutMore.test(parser.peek()?.key ?? '') && parser.seesName(1)) parser.refuse('DESCRIBE', 1);
  }
  for (let previous = first; parser.peek(); previous = parser.next().key) {
    const isUpdate = previous === ')' && parser.sees('UPDATE') && parser.seesName(1) && !parser.sees('FROM', 1);
    const isName = /^(SELECT|AS|[,.])$/.test(previous);
    if (isName || !(isUpdate || WRITES.some((phrase) => parser.sees(phrase)))) continue;
    if (first === 'WITH' || first === 'FROM') parser.refuse(`${first} …`, 1);
    parser.unexpected(';');
  }
}

function statementOf(parser: QueryParser): Statement {
  const target = () => ({ table: parser.path(), alias: parser.aliasName() });
  const where = () => parser.take('WHERE') && parser.expr();
  if (parser.take('CREATE TABLE')) return parseCreate(parser);
  if (parser.take('DROP TABLE')) {
    const statement = { kind: 'drop', ifExists: !!parser.take('IF EXISTS'), table: parser.path() } as const;
    parser.take('PURGE');
    return statement;
  }
  if (parser.take('INSERT')) return parseInsert(parser);
  if (parser.take('DELETE')) return parser.expect('FROM') && { kind: 'delete', ...target(), where: where() };
  if (parser.take('UPDATE'))
    return { kind: 'update', ...target(), set: parser.expect('SET') && parseAssignments(parser), where: where() };
  if (parser.take('MERGE')) {
    if (parser.sees('WITH SCHEMA')) parser.refuse('MERGE', 3);
    parser.expect('INTO');
    const into = target();
    const source = parser.expect('USING') && parser.source();
    return { kind: 'merge', ...into, source, on: parser.expect('ON') && parser.expr(), clauses: parseClauses(parser) };
  }
  if (parser.take('ALTER TABLE')) return { kind: 'alter', table: parser.path(), change: parseAlter(parser) };
  if (parser.take('CALL')) {
    const procedure = parser.path().at(-1)!.toLowerCase();
    const args = parser.bracketedList(() => {
      const name = parser.sees('=>', 1) ? parser.name().toLowerCase() : undefined;
      parser.take('=>');
      return { name, value: parser.expr() };
    });
    return { kind: 'call', procedure, args };
  }
  if (parser.sees('USE CATALOG') && parser.peek(2)) parser.refuse('', 2);
  if (parser.take('USE NAMESPACE', 'USE DATABASE', 'USE SCHEMA', 'USE'))
    return { kind: 'use', namespace: parser.path() };
  if (parser.take('CREATE NAMESPACE', 'CREATE DATABASE', 'CREATE SCHEMA')) {
    parser.take('IF NOT EXISTS');
    parser.path();
    if (parser.take('COMMENT')) parser.string();
    if (parser.sees('WITH')) parser.refuse('CREATE NAMESPACE …', 2);
    return { kind: 'create-namespace' };
  }
  if (parser.take('RESET')) return { kind: 'set', key: parser.path().join('.'), value: undefined };
  if (parser.take('SET')) {
    const key = parser.path().join('.');
    let value = parser.expect('=') && parser.next().text;
    while (parser.peek()) value += parser.next().text;
    return { kind: 'set', key, value };
  }
  if (parser.sees('CREATE OR REPLACE')) return parser.refuse('', 4);
  return parser.refuse('', TWO_WORDS.some((word) => parser.sees(word)) ? 2 : 1);
}

function parseCreate(parser: QueryParser): Statement {
  const statement: StatementOf<'create'> = {
    kind: 'create',
    ifAbsent: !!parser.take('IF NOT EXISTS'),
    table: parser.path(),
    fields: parser.sees('(') && !parser.seesQuery(1) ? parser.bracketed(() => parseFields(parser)) : undefined,
    partitionBy: [],
    properties: new Map(),
    query: undefined,
  };
  const term = () =>
    parser.seesName() && parser.seesName(1) ? unsupported('PARTITIONED BY (column TYPE)') : parseTerm(parser);
  for (let clause; (clause = parser.take('USING', 'PARTITIONED BY', 'TBLPROPERTIES', 'COMMENT')); ) {
    if (clause === 'USING' && !parser.take('ICEBERG')) parser.refuse('USING', 1);
    if (clause === 'PARTITIONED BY') statement.partitionBy = parser.bracketedList(term);
    if (clause === 'COMMENT') statement.properties.set('comment', parser.string());
    if (clause === 'TBLPROPERTIES')
      statement.properties = new Map([...statement.properties, ...parseProperties(parser)]);
  }
  if (parser.sees('CLUSTER BY')) parser.refuse('', 2);
  if (statement.fields) return parser.sees('AS') ? unsupported('CREATE TABLE (…) AS') : statement;
  if (!parser.take('AS') && !parser.seesQuery()) parser.unexpected('( | AS');
  return { ...statement, query: parser.query() };
}

function parseInsert(parser: QueryParser): Statement {
  const overwrites = parser.expect('INTO', 'OVERWRITE') === 'OVERWRITE';
  if (parser.sees('LOCAL DIRECTORY') || (parser.sees('DIRECTORY') && parser.peek(1)?.kind === 'string'))
    unsupported('INSERT OVERWRITE DIRECTORY');
  parser.take('TABLE');
  const table = parser.path();
  const part = (): Assignment[] => {
    const column = parser.path();
    return parser.take('=') ? [[column, parser.expr()]] : [];
  };
  const fixed = parser.take('PARTITION') ? parser.bracketedList(part).flat() : [];
  if (parser.sees('REPLACE')) parser.refuse('INSERT INTO …', 2);
  const listed = parser.sees('(') && !parser.seesQuery(1) ? parser.names() : undefined;
  return {
    kind: 'insert',
    table,
    overwrites,
    fixed,
    columns: parser.take('BY NAME') ? 'by-name' : listed,
    query: parser.query(),
  };
}

const parseAssignments = (parser: QueryParser): Assignment[] =>
  parser.list(() => [parser.path(), parser.expect('=') && parser.expr()]);

function parseClauses(parser: QueryParser): MergeClause[] {
  const clauses: MergeClause[] = [];
  do {
    parser.expect('WHEN');
    const phrase = parser.expect('MATCHED', 'NOT MATCHED BY SOURCE', 'NOT MATCHED BY TARGET', 'NOT MATCHED');
    const when = phrase === 'MATCHED' ? 'matched' : phrase.endsWith('SOURCE') ? 'not-matched-by-source' : 'not-matched';
    if (clauses.some((clause) => clause.when === when && !clause.condition))
      broken('unreachable-clause', `WHEN ${phrase}`);
    const condition = parser.take('AND') && parser.expr();
    parser.expect('THEN');
    clauses.push({ when, condition, action: parseAction(parser, when) });
  } while (parser.peek());
  return clauses;
}

function parseAction(parser: QueryParser, when: MergeClause['when']): MergeClause['action'] {
  if (when !== 'not-matched') {
    if (parser.expect('UPDATE SET', 'DELETE') === 'DELETE') return 'delete';
    return (when === 'matched' && parser.take('*')) || parseAssignments(parser);
  }
  parser.expect('INSERT');
  if (parser.take('*')) return '*';
  const columns = parser.bracketedList(() => parser.path());
  const values = parser.expect('VALUES') && parser.bracketedList(() => parser.expr());
  if (values.length !== columns.length) fail({ code: 'sandbox-width', expected: columns.length, found: values.length });
  return columns.map((column, i) => [column, values[i]!]);
}
