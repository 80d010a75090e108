import fc from 'fast-check';
import { expect } from 'vitest';
import { applyEdits, fuzz, pick, textEdits } from '../../testing/fuzz.ts';
import { runSql, SHOP } from '../../testing/sql.ts';

/** Between them they pass through each scan of a query's text: for tables, travel, zones, paths and aliases. */
const QUERIES: [table: string, sql: string][] = [
  [SHOP, "SELECT p . name AS n FROM sales . products VERSION AS OF 'main' p WHERE price > 40 ORDER BY n"],
  [
    SHOP,
    "WITH w ( i ) AS ( SELECT 1 ) SELECT count ( * ) FROM w , sales . products . refs , products MATCHING 'price>1'",
  ],
  [
    SHOP,
    "SELECT now ( ) > TIMESTAMP '2025-11-02T01:30:00-05:00' , '2026-01-01T00:00+09:00' :: TIMESTAMP FROM products",
  ],
  [SHOP, "SELECT change FROM changes ( 'sales.products' , 'empty' , 'main' ) LIMIT 1"],
  ['fixtures/tables/variant', "SELECT variant_get ( v , '$.a[0]' , 'int' ) , v . a , v [ 'b' ] FROM rows"],
];
const ODD = ["''", "'$'", "'$['", "'9999-99-99T99:99Z'", '-', '1e99', '9'.repeat(30), 'NULL', '"constructor"', '""'];
const WORDS = [...new Set(QUERIES.flatMap(([, sql]) => sql.split(' '))), ...ODD, ...ODD, 'TIMESTAMP AS OF'];

fuzz(
  'an odd query is answered, or refused with a reason',
  50,
  fc.tuple(pick, textEdits(WORDS)),
  async ([index, edits]) => {
    const [table, typed] = QUERIES[index % QUERIES.length]!;
    const sql = applyEdits(typed.split(' '), edits.slice(0, 2)).join(' ');
    const { problem } = await runSql(sql, table, { zone: 'America/New_York' });
    if (edits.length === 0) expect(problem, sql).toBeUndefined();
    expect(problem?.code, `${sql}: ${JSON.stringify(problem)}`).not.toBe('internal');
    return !problem;
  },
);
