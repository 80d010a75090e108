/** DuckDB's complaints, as one sentence at a place in the text that the user typed. */
import { decodeUtf8, encodeUtf8 } from '../../base/bytes.ts';
import { messageOf, type Problem } from '../../base/problem.ts';
import type { Span } from '../../base/sql-tokens.ts';
import type { Bound } from './binding.ts';
import { beforeEdits, type Edit, edited, lineOf } from './statement.ts';

/** Absent where DuckDB names none. */
export type Place = (Span & { line: number; text: string }) | undefined;

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    /** `forms` are the first of a function's signatures, and `nearest` the names that may have been meant. */
    'sql-failed': { detail: string; place: Place; forms: string[]; nearest: string[] };
    'sql-needs-extension': { extension: string; place: Place };
    'sql-table-unknown': { name: string; place: Place; known: string[] };
    'sql-reads-file': { place: Place };
  }
}

interface Complaint {
  exception_type?: string;
  exception_message?: string;
  position?: string;
  name?: string;
  type?: string;
  candidates?: string;
}

const FORMS = 4;

/** Undefined for an error that is not DuckDB's own, such as a trap. */
export function complaintIn(error: unknown): (Complaint & { message: string }) | undefined {
  const [json] = /\{"exception_type[^]*\}/.exec(messageOf(error)) ?? [];
  const complaint = json === undefined ? undefined : (JSON.parse(json) as Complaint);
  return complaint && { ...complaint, message: complaint.exception_message ?? '' };
}

const placeOf = (sql: string, { from, to }: Span): Place => ({
  from,
  to,
  line: lineOf(sql, from),
  text: sql.slice(from, to),
});

/** DuckDB was given `head` and then the edited query. */
export function failureOf(
  complaint: Complaint & { message: string },
  bound: Bound,
  head: string,
  edits: Edit[],
): Problem {
  const { sql, lexemes, unknown } = bound;
  const { exception_type: type, message, position, name, candidates = '' } = complaint;
  const given = head + edited(sql, edits);
  // The parser counts characters, and the binder bytes.
  const before =
    type === 'Parser'
      ? Array.from(given).slice(0, Number(position)).join('')
      : decodeUtf8(encodeUtf8(given).subarray(0, Number(position)));
  const offset =
    position === undefined || before.length < head.length ? undefined : beforeEdits(before.length - head.length, edits);
  const named = name ?? /"([^"]+)"|'([^']+)'/.exec(message)?.slice(1).join('');
  const lexeme =
    offset === undefined ? lexemes.find(({ text }) => text === named) : lexemes.find(({ to }) => to > offset);
  // DuckDB cannot parse a table with clauses that only we read, or a name of over three parts.
  const unparsed = unknown.find(({ at, matching, parts }) => (at ?? matching) !== undefined || parts.length > 3);
  if (type === 'Parser' && !unparsed && ((offset !== undefined && !lexeme) || message.includes('at end of input')))
    return {
      code: 'sql-not-a-query',
      reason: 'unfinished',
      from: lexemes.at(-1)!.from,
      to: sql.length,
      line: lineOf(sql, sql.length),
    };

  const isAbout = ({ from, to, parts }: (typeof unknown)[number]) =>
    offset === undefined
      ? /^Catalog|NameList|Cannot access/.test(message) && parts.length > 1
      : from <= offset && offset <= to + 1;
  const table = unknown.find(isAbout) ?? (type === 'Parser' ? unparsed : undefined);
  if (table) return { code: 'sql-table-unknown', name: table.parts.join('.'), place: placeOf(sql, table), known: [] };
  const place = lexeme && placeOf(sql, lexeme);
  if (type === 'Permission' || (complaint.type === 'Table' && lexeme?.kind === 'string'))
    return { code: 'sql-reads-file', place };
  const extension =
    /(?:exists in the|required extension) '?(\w+)/.exec(message)?.[1] ??
    // Without ICU, this type has next to no functions or casts.
    (/ICU extension|(?:No function matches|Unimplemented type for cast).*WITH TIME ZONE/.test(message) && 'icu');
  if (extension) return { code: 'sql-needs-extension', extension, place };

  const [first = ''] = message.replace(/\n\)"$/, '"').split('\n');
  const sentence = first.replace(/(?<=[\w'")])[.!] [A-Z].*|[.!:]$/, '').replaceAll(/\b_\d+\./g, '');
  const signatures = message.split(/Candidate functions:\s*/)[1]?.split(/\s*\n\s*/) ?? [];
  // An operator's first few forms say nothing of the one that was meant.
  const forms = signatures.filter((form) => /^\w/.test(form)).slice(0, FORMS);
  const nearest =
    signatures.length > 0 || complaint.type === 'Table' ? [] : candidates.split(',').filter(Boolean).slice(0, 3);
  return {
    code: 'sql-failed',
    detail: `${sentence.charAt(0).toUpperCase()}${sentence.slice(1)}.`,
    place,
    forms,
    nearest,
  };
}
