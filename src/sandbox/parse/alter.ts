/** What follows ALTER TABLE and its name, and the clauses that CREATE TABLE shares with it. */
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { broken } from '../problems.ts';
import type { QueryParser } from './queries.ts';
import type { Alter, CreateRef, Direction, Position, Term } from './syntax.ts';
import { parseField, parseType } from './types.ts';

const TIME_TRANSFORMS = {
  YEAR: 'year',
  MONTH: 'month',
  DAY: 'day',
  DATE: 'day',
  HOUR: 'hour',
  DATE_HOUR: 'hour',
} as const;
const UNIT_MS = { DAYS: 86_400_000n, HOURS: 3_600_000n, MINUTES: 60_000n };

export function parseTerm(parser: QueryParser): Term {
  const path = parser.path();
  if (!parser.sees('(')) return { transform: { kind: 'identity' }, column: path };
  const word = path.join('.').toUpperCase();
  const args = parser.bracketedList(() => (parser.seesName() ? parser.path() : Number(parser.integer())));
  const [column, width] = [args.find((arg) => typeof arg !== 'number'), args.find((arg) => typeof arg === 'number')];
  const kind =
    word === 'IDENTITY'
      ? 'identity'
      : Object.entries(TIME_TRANSFORMS).find(([name]) => word === name || word === `${name}S`)?.[1];
  if (kind && column && args.length === 1) return { transform: { kind }, column };
  if (!kind && word !== 'BUCKET' && word !== 'TRUNCATE') unsupported(`${word.toLowerCase()}(…)`);
  if (kind || !column || !width || width < 1 || width >= 2 ** 31 || args.length !== 2)
    return broken('transform', `${word.toLowerCase()}(${args.map((arg) => [arg].flat().join('.')).join(', ')})`);
  return { transform: { kind: word === 'BUCKET' ? 'bucket' : 'truncate', width }, column };
}

export function parseOrder(parser: QueryParser): (Term & Direction)[] {
  const fields = () => parser.list(() => ({ ...parseTerm(parser), ...parser.direction() }));
  return parser.sees('(') ? parser.bracketed(fields) : fields();
}

const parseKey = (parser: QueryParser) => (parser.seesName() ? parser.path().join('.') : parser.next().text);

export function parseProperties(parser: QueryParser): Map<string, string> {
  return new Map(
    parser.bracketedList(() => {
      const key = parseKey(parser);
      parser.take('=');
      const value = parser.take('TRUE', 'FALSE')?.toLowerCase();
      return [key, value ?? (parser.peek()?.kind === 'number' ? parser.next().text : parser.string())];
    }),
  );
}

function parsePosition(parser: QueryParser): Position {
  if (parser.take('FIRST')) return 'first';
  return parser.take('AFTER') && { after: parser.name() };
}

const someOf = <T>(parser: QueryParser, item: () => T) =>
  parser.sees('(') ? parser.bracketed(() => parser.list(item)) : parser.list(item);

export function parseAlter(parser: QueryParser): Alter {
  const added = () => ({ add: parseTerm(parser), name: parser.take('AS') && parser.name() });
  if (parser.take('ADD PARTITION FIELD')) return { kind: 'partition-field', ...added() };
  if (parser.take('DROP PARTITION FIELD')) return { kind: 'partition-field', drop: parseTerm(parser) };
  if (parser.take('REPLACE PARTITION FIELD')) {
    const drop = parseTerm(parser);
    parser.expect('WITH');
    return { kind: 'partition-field', drop, ...added() };
  }
  if (parser.take('ADD COLUMNS', 'ADD COLUMN')) {
    if (parser.sees('IF NOT EXISTS')) parser.refuse('ADD COLUMN', 3);
    const columns = someOf(parser, () => {
      const path = parser.path();
      return { parent: path.slice(0, -1), field: parseField(parser, path.at(-1)!), position: parsePosition(parser) };
    });
    return { kind: 'add-columns', columns };
  }
  if (parser.take('RENAME COLUMN')) {
    const column = parser.path();
    parser.expect('TO');
    return { kind: 'rename-column', column, to: parser.name() };
  }
  if (parser.take('DROP COLUMNS', 'DROP COLUMN'))
    return { kind: 'drop-columns', ifExists: !!parser.take('IF EXISTS'), columns: someOf(parser, () => parser.path()) };
  if (parser.take('ALTER COLUMN', 'CHANGE COLUMN', 'ALTER')) return parseAlterColumn(parser);
  if (parser.take('WRITE')) return parseWrite(parser);
  if (parser.take('SET TBLPROPERTIES')) return { kind: 'properties', properties: parseProperties(parser) };
  if (parser.take('UNSET TBLPROPERTIES IF EXISTS', 'UNSET TBLPROPERTIES'))
    return { kind: 'properties', properties: new Map(parser.bracketedList(() => [parseKey(parser), undefined])) };
  const dropped = parser.take('DROP BRANCH', 'DROP TAG');
  if (dropped)
    return { kind: 'drop-ref', type: refType(dropped), ifExists: !!parser.take('IF EXISTS'), name: parser.name() };
  const made = parser.take(
    ...['CREATE OR REPLACE', 'CREATE', 'REPLACE'].flatMap((verb) => [`${verb} BRANCH`, `${verb} TAG`]),
  );
  if (made) return parseRef(parser, made);
  // Other databases let the word COLUMN be left out.
  const isOther = /^(PARTITION|IF|IDENTIFIER|TO|CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|INDEX)$/.test(
    parser.peek(1)?.key ?? '',
  );
  if (!isOther && parser.take('ADD', 'DROP', 'RENAME')) parser.unexpected('COLUMN');
  return parser.refuse('ALTER TABLE …', 2);
}

const refType = (phrase: string) => (phrase.endsWith('TAG') ? 'tag' : 'branch');

function parseAlterColumn(parser: QueryParser): Alter {
  const common = { kind: 'alter-column', column: parser.path() } as const;
  if (parser.take('TYPE')) return { ...common, type: parseType(parser) };
  if (parser.take('COMMENT')) return { ...common, doc: parser.string() };
  if (parser.take('DROP NOT NULL')) return { ...common, isOptional: true };
  if (parser.sees('SET') || parser.sees('DROP')) parser.refuse('ALTER COLUMN …', 3);
  return { ...common, position: parsePosition(parser) ?? parser.unexpected('TYPE | COMMENT | FIRST | AFTER') };
}

function parseWrite(parser: QueryParser): Alter {
  const isFirst = parser.take('DISTRIBUTED BY PARTITION');
  const ordering = parser.take('LOCALLY ORDERED BY', 'ORDERED BY', 'UNORDERED');
  const order = ordering?.endsWith('BY') ? parseOrder(parser) : [];
  const isDistributed = isFirst ?? parser.take('DISTRIBUTED BY PARTITION');
  if (!isDistributed && !ordering) parser.unexpected('ORDERED BY');
  const own = { 'ORDERED BY': 'range', UNORDERED: 'none', 'LOCALLY ORDERED BY': undefined };
  return { kind: 'write-order', order, distribution: isDistributed ? 'hash' : own[ordering!] };
}

function parseRef(parser: QueryParser, phrase: string): CreateRef {
  const verb = phrase.includes(' OR ') ? 'create-or-replace' : phrase.startsWith('CREATE') ? 'create' : 'replace';
  const mode = verb === 'create' && parser.take('IF NOT EXISTS') ? 'create-if-absent' : verb;
  const name = parser.name();
  const snapshotId = parser.take('AS OF VERSION') && parser.integer();
  const positive = () => {
    const amount = parser.integer();
    return amount > 0n && amount < 2n ** 31n ? amount : broken('argument-range', String(amount));
  };
  const duration = () => positive() * UNIT_MS[parser.expect('DAYS', 'HOURS', 'MINUTES')];
  const retention: CreateRef['retention'] = parser.take('RETAIN') ? { maxRefAgeMs: duration() } : {};
  if (refType(phrase) === 'branch' && parser.take('WITH SNAPSHOT RETENTION')) {
    if (parser.sees('SNAPSHOTS', 1)) {
      retention.minSnapshotsToKeep = Number(positive());
      parser.next();
    }
    if (parser.peek()) retention.maxSnapshotAgeMs = duration();
  }
  return { kind: 'create-ref', type: refType(phrase), name, mode, snapshotId, retention };
}
