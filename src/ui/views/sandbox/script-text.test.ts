import { expect, test } from 'vitest';
import { filterOf, noteBetween, statementEnds, textAfter } from './script-text.ts';

test('a semicolon in a string or a comment ends no statement', () => {
  const draft = "SELECT ';' -- a; b\n;; /* ; */ SELECT 2";
  expect(statementEnds(draft).map((end) => draft.slice(0, end))).toEqual(["SELECT ';'", draft]);
  expect(statementEnds('-- only a comment\n;')).toEqual([]);
});

test('what follows a statement keeps its comments', () => {
  expect(textAfter('SELECT 1;\n-- next\nSELECT 2;', 8)).toBe('-- next\nSELECT 2;');
  expect(textAfter('SELECT 1', 8)).toBe('');
  expect(noteBetween('a;\n-- 一つ目（注）\n/* two */ b', 1, 23)).toBe('一つ目（注） two');
});

test.each([
  ["UPDATE demo.t SET a = 1 WHERE b = 'x'", { table: 'demo.t', where: "b = 'x'" }],
  ['CONCURRENTLY DELETE FROM demo.t WHERE id IN (1, 2)', { table: 'demo.t', where: 'id IN (1, 2)' }],
  ['select a, count(*) from t where a > 1 group by a', { table: 't', where: 'a > 1' }],
  ['DELETE FROM demo.t', undefined],
  ['SELECT * FROM demo.t x WHERE x.a = 1', undefined],
  ['SELECT * FROM demo.t VERSION AS OF 1 WHERE a = 1', undefined],
  ['DELETE FROM demo.t WHERE id IN (SELECT id FROM demo.u)', undefined],
  ['INSERT INTO demo.t SELECT * FROM demo.u WHERE a = 1', undefined],
])('the filter of %s', (statement, filter) => {
  expect(filterOf(statement)).toEqual(filter);
});
