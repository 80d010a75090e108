/** Gives each table name in a query its relation, and rewrites the text into what DuckDB can parse. */
import { formatIdentifier, identifierParts } from '../../base/identifier.ts';
import { fail } from '../../base/problem.ts';
import type { Span } from '../../base/sql-tokens.ts';
import type { OpenedView } from '../../catalog/opened.ts';
import type { Field } from '../../iceberg/spec/types.ts';
import { parseViewMetadata } from '../../iceberg/spec/view.ts';
import type { Context, StateRequest } from '../session.ts';
import { fromEngine } from './portable.ts';
import { namesItsColumns, type Reference, referencesIn } from './references.ts';
import { changesRelation, isPartName, type Relation, relationOf } from './relations.ts';
import { type Found, Scope } from './scope.ts';
import { type Edit, edited, type Lexeme, lexemesOf, namesIn, phraseAt, queryIn, quoted } from './statement.ts';
import { heldVariant, type Paths, pathEdits } from './variants.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sql-view': { view: string; detail: string };
  }
}

/** One place where the query, or a view within it, names a relation. */
export interface Scan {
  id: number;
  label: string;
  /** The view in DuckDB that stands for it. Each has a schema to itself, so that it can keep the name that was typed. */
  view: string;
  relation: Relation;
  reference: Reference;
  /** The relation's columns, in the types that DuckDB holds them in. */
  columns: Field[];
  totalColumns: number;
}

interface BoundView {
  id: number;
  label: string;
  view: string;
  reference: Reference;
  fields: Field[];
  sql: string;
}

export interface Bound {
  sql: string;
  lexemes: Lexeme[];
  edits: Edit[];
  scans: Scan[];
  /** Iceberg views, each after those that it reads. */
  views: BoundView[];
  paths: Paths;
  /** Names that are no table of ours, though DuckDB may know them. */
  unknown: Reference[];
  scope: Scope;
}

const DEEPEST_VIEW = 16;
/** Past this, declaring the columns that a query never names would take DuckDB longer than the query. */
const WIDE_COLUMNS = 200;
const REF_PART = /^(?:branch|tag|snapshot_id)_(.+)$/i;

export async function bind(request: StateRequest & { sql: string }, context: Context): Promise<Bound> {
  const sql = queryIn(request.sql);
  const { zone } = request;
  const scope = await Scope.of(request.address, context);
  const bound: Bound = {
    sql,
    lexemes: lexemesOf(sql),
    edits: [],
    scans: [],
    views: [],
    paths: new Map(),
    unknown: [],
    scope,
  };
  let count = 0;

  /** A name may end in a metadata table, as Spark and Trino spell it, or in Spark's `branch_x`. */
  async function locate(parts: string[], namespace: string[]) {
    const find = (name: string[]) => scope.find(name.length === 1 ? [...namespace, ...name] : name);
    const last = parts.at(-1)!;
    const [, stem, suffix = last] = /^(.+)\$(\w+)$/.exec(last) ?? [];
    const [part, at] = [suffix.toLowerCase(), REF_PART.exec(last)?.[1]];
    const owner = [...parts.slice(0, -1), ...(stem ? [stem] : [])];
    if (owner.length === 0 && isPartName(part) && namespace.length === 0 && scope.open?.opened.kind === 'table')
      return { found: scope.open, part };
    const whole = await find(parts);
    if (whole) return { found: whole, part: 'rows' };
    const found = owner.length > 0 && (isPartName(part) || at) ? await find(owner) : undefined;
    return found && { found, part: at ? 'rows' : part, at };
  }

  async function bindView({ name, opened }: Found, place: Pick<BoundView, 'id' | 'view' | 'reference'>, depth: number) {
    const label = formatIdentifier(name);
    const { metadataLocation, json } = opened as OpenedView;
    const { schema, representations, defaultNamespace } = parseViewMetadata(metadataLocation, json).currentVersion;
    const refuse = (detail: string) => fail({ code: 'sql-view', view: label, detail });
    const known = representations.find(({ dialect }) => /^(spark|trino)$/i.test(dialect));
    if (!known || !schema) return refuse(representations.map(({ dialect }) => dialect).join(', '));
    if (depth === DEEPEST_VIEW) refuse(label);
    const text = queryIn(known.sql);
    const lexemes = lexemesOf(text);
    const own = fromEngine(known.dialect.toLowerCase() === 'spark' ? 'spark' : 'trino', text, lexemes, ({ from, to }) =>
      refuse(text.slice(from, to)),
    );
    const edits = await bindText(text, lexemes, defaultNamespace, depth + 1, (reference) =>
      refuse(reference.parts.join('.')),
    );
    bound.views.push({ ...place, label, fields: schema.fields, sql: edited(text, [...own, ...edits]) });
  }

  async function bindText(
    text: string,
    lexemes: Lexeme[],
    namespace: string[],
    depth: number,
    onUnknown: (reference: Reference) => void,
  ) {
    const named = namesIn(lexemes);
    const references = referencesIn(lexemes);
    const edits = spellingEdits(text, lexemes);
    for (const reference of references) {
      const [table = '', ...ends] = reference.changes ?? [];
      const parts = reference.changes ? (identifierParts(table) ?? [table]) : reference.parts;
      const located = await locate(parts, namespace);
      const { found, part = 'rows' } = located ?? {};
      if (
        !found ||
        (found.opened.kind === 'view' &&
          (part !== 'rows' || reference.changes || reference.matching || reference.at !== undefined))
      ) {
        onUnknown({ ...reference, parts });
        continue;
      }
      const id = count++;
      const view = `_${id}.${quoted(reference.parts.at(-1)!)}`;
      edits.push({ ...reference, text: view }, ...qualifierEdits(lexemes, reference, references));
      const { opened } = found;
      if (opened.kind === 'view') {
        await bindView(found, { id, view, reference }, depth);
        continue;
      }
      const isOpen = opened === scope.open?.opened;
      if (!isOpen) for (const notice of opened.notices) context.work.notice(notice);
      const at =
        reference.at ?? located?.at ?? (isOpen || scope.open?.opened.kind !== 'table' ? request.at : undefined);
      const naming = { at, zone, named, matching: reference.matching };
      const relation = await (reference.changes
        ? changesRelation(opened, ends, naming, context)
        : relationOf(opened, part, naming, context));
      const name = formatIdentifier(found.name);
      const label = reference.changes ? `changes(${name})` : part === 'rows' ? name : `${name}.${part}`;
      const { fields: all } = relation;
      const words = new Set(lexemes.map((lexeme) => lexeme.text.toLowerCase()));
      const isNarrowed = all.length > WIDE_COLUMNS && namesItsColumns(lexemes, reference);
      const fields = isNarrowed ? all.filter((field, i) => i === 0 || words.has(field.name.toLowerCase())) : all;
      bound.scans.push({
        id,
        label,
        view,
        relation: { ...relation, fields },
        reference,
        columns: fields,
        totalColumns: all.length,
      });
    }
    const variants = bound.scans.flatMap(({ columns }) => columns).filter(({ type }) => type.kind === 'variant');
    const aliases = references.map(({ alias, parts }) => (alias ?? parts.at(-1)!).toLowerCase());
    return [
      ...edits,
      ...pathEdits(lexemes, new Set(variants.map(({ name }) => name.toLowerCase())), new Set(aliases), bound.paths),
    ];
  }

  bound.edits = await bindText(sql, bound.lexemes, [], 0, (reference) => bound.unknown.push(reference));
  if (bound.paths.size > 0)
    for (const scan of bound.scans)
      scan.columns = scan.columns.map((one) =>
        one.type.kind === 'variant' ? { ...one, type: heldVariant(bound.paths) } : one,
      );
  return bound;
}

/** Spark's backticks, and every spelling of a timestamp's type: here there is only one. */
function spellingEdits(text: string, lexemes: Lexeme[]): Edit[] {
  return lexemes.flatMap((lexeme, i): Edit[] => {
    if (text[lexeme.from] === '`' && lexeme.kind === 'name') return [{ ...lexeme, text: quoted(lexeme.text) }];
    if (phraseAt(lexemes, i, 4) === 'timestamp with time zone')
      return [{ ...lexeme, to: lexemes[i + 3]!.to, text: 'TIMESTAMP' }];
    const isType = /^(as|::)$/.test(lexemes[i - 1]?.word ?? '') || lexemes[i + 1]?.kind === 'string';
    return isType && /^timestamp(tz|_[nl]tz)$/.test(lexeme.word) ? [{ ...lexeme, text: 'TIMESTAMP' }] : [];
  });
}

/** `sales.orders.amount` loses its namespace, which DuckDB does not have. */
export function qualifierEdits(lexemes: Lexeme[], { parts, alias }: Reference, references: Span[]): Edit[] {
  if (alias !== undefined || parts.length < 2) return [];
  return lexemes.flatMap(({ from }, i) => {
    const isQualifier =
      parts.every(
        (part, n) =>
          lexemes[i + 2 * n]?.text.toLowerCase() === part.toLowerCase() && lexemes[i + 2 * n + 1]?.word === '.',
      ) && !references.some((reference) => reference.from <= from && from < reference.to);
    return isQualifier ? { from, to: lexemes[i + 2 * parts.length - 2]!.from, text: '' } : [];
  });
}
