import { expect, test } from 'vitest';
import { namesItsColumns, referencesIn } from './references.ts';
import { lexemesOf } from './statement.ts';

test.each([
  ['SELECT a * b, count(*) FROM db.t WHERE t.c > 1', true],
  ['SELECT x.a FROM t AS x JOIN u USING (b)', true],
  ['SELECT * FROM t', false],
  ['SELECT DISTINCT ON (a) * FROM t', false],
  ['SELECT x.* FROM t x', false],
  ['SELECT t FROM t', false],
  ['SELECT 1 FROM t x WHERE x IS NOT NULL', false],
  ['SELECT b FROM t x (a, b)', false],
  ['SELECT #2 FROM t', false],
  ['SELECT 1 FROM t NATURAL JOIN u', false],
  ["SELECT COLUMNS('a.+') FROM t", false],
  ['SELECT count(*) FROM (FROM t UNION FROM t)', false],
  ['FROM t', false],
])('whether %s names every column that it sees', (sql, expected) => {
  const lexemes = lexemesOf(sql);
  expect(namesItsColumns(lexemes, referencesIn(lexemes)[0])).toBe(expected);
});

test.each([
  ['86400', '1970-01-02T00:00:00.000Z'],
  ['-86400', '1969-12-31T00:00:00.000Z'],
  ['1e99', '1e99 seconds'],
])('TIMESTAMP AS OF %s is the REF %s', (seconds, at) => {
  expect(referencesIn(lexemesOf(`FROM t TIMESTAMP AS OF ${seconds}`))).toMatchObject([{ at }]);
});
