import fc from 'fast-check';
import { expect } from 'vitest';
import { applyEdits, fuzz, textEdits, unlessNamed } from '../../testing/fuzz.ts';
import { namesItsColumns, referencesIn } from './references.ts';
import { lexemesOf, queryIn } from './statement.ts';

/** A query's words, and the tables that were put into it, each with the REF that it is read at. */
interface Made {
  words: string[];
  tables: [parts: string[], at: string | undefined][];
}

const joined = (...parts: (string | Made)[]): Made => ({
  words: parts.flatMap((part) => (typeof part === 'string' ? part.split(' ') : part.words)),
  tables: parts.flatMap((part) => (typeof part === 'string' ? [] : part.tables)),
});

const NAMES = {
  t: ['t'],
  'db.t': ['db', 't'],
  'a.b.c.files': ['a', 'b', 'c', 'files'],
  '"from".`x``y`': ['from', 'x`y'],
};
const TRAVELS = {
  '': undefined,
  'VERSION AS OF 12': '12',
  "FOR SYSTEM_VERSION AS OF 'it''s'": "it's",
  'VERSION AS OF - 5': '-5',
  "TIMESTAMP AS OF TIMESTAMP '2025-01-01'": '2025-01-01',
  'TIMESTAMP AS OF 86400': '1970-01-02T00:00:00.000Z',
  'TIMESTAMP AS OF - 86400': '1969-12-31T00:00:00.000Z',
};
/** Each looks as if it named a table. */
const DECOYS = [
  '1',
  "'FROM u'",
  '$$ JOIN u $$',
  'extract ( day FROM u )',
  'a IS DISTINCT FROM u',
  '1 /* FROM /* u */ u */',
  'x.from',
];

const table = fc
  .tuple(
    fc.constantFrom(...Object.entries(NAMES)),
    fc.constantFrom(...Object.entries(TRAVELS)),
    fc.constantFrom('', 'x', 'AS x'),
  )
  .map(([[name, parts], [travel, at], alias]) => joined({ words: [name], tables: [[parts, at]] }, travel, alias));

const { query } = fc.letrec<Record<string, Made>>((tie) => {
  const of = (make: (...parts: Made[]) => Made, ...kinds: string[]) =>
    fc.tuple(...kinds.map((kind) => tie(kind))).map((parts) => make(...parts));
  const shallow = { maxDepth: 3, depthIdentifier: 'sql' };
  return {
    value: fc.oneof(
      shallow,
      fc.constantFrom(...DECOYS).map((text) => joined(text)),
      of((inner) => joined('(', inner, ')'), 'query'),
    ),
    source: fc.oneof(
      shallow,
      table,
      fc.constant(joined('range ( 3 )')),
      of((inner) => joined('(', inner, ') s'), 'query'),
      of((a, b) => joined(a, ',', b), 'source', 'source'),
      of((a, b, on) => joined(a, 'LEFT JOIN', b, 'ON', on), 'source', 'source', 'value'),
    ),
    query: fc.oneof(
      shallow,
      of(
        (item, from, where) => joined('SELECT', item, ', u FROM', from, 'WHERE', where, 'ORDER BY 1 , u'),
        'value',
        'source',
        'value',
      ),
      of((a, b) => joined('(', a, ') UNION ALL (', b, ')'), 'query', 'query'),
      of((inner, from) => joined('WITH w AS (', inner, ') FROM w ,', from), 'query', 'source'),
    ),
  };
});

const WORDS = [
  ...'( ) [ , . ; \' " /* -- $$ WITH RECURSIVE AS FROM JOIN USING changes MATCHING TABLE 1e99'.split(' '),
  'TIMESTAMP AS OF 1e99',
];

fuzz(
  "a query's tables are found, and nothing else",
  600,
  fc.tuple(query!, textEdits(WORDS)),
  async ([{ words, tables }, edits]) => {
    const sql = await unlessNamed(() => queryIn(applyEdits(words, edits).join(' ')));
    if (sql === undefined && edits.length > 0) return false;
    const lexemes = lexemesOf(sql!);
    const found = referencesIn(lexemes);
    if (edits.length === 0)
      expect(
        found.map(({ parts, at }) => [parts, at]),
        sql,
      ).toEqual(tables);
    // Each is replaced in the text, so none may overlap another.
    for (const [i, reference] of found.entries()) {
      expect(reference.from >= (found[i - 1]?.to ?? 0) && reference.to > reference.from, sql).toBe(true);
      expect(reference.at, sql).not.toBeNull();
      namesItsColumns(lexemes, reference);
    }
    return true;
  },
);
