import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFields } from './fields.ts';
import { changedLink, formatLink, parseLink } from './link.ts';

test('any value survives a link, also through the URL parser', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', minLength: 1 }), (where) => {
      const link = { view: 'prune', fields: { table: 's3://b/t=%3A+&#', where } };
      expect(parseLink(new URL(formatLink(link), 'http://host/').hash)).toEqual(link);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['', { view: '', fields: {} }],
  [
    '#/rows/?table=sample:employees&at=&tz=+09:00',
    { view: 'rows', fields: { table: 'sample:employees', tz: '+09:00' } },
  ],
  ['#/?tz=Etc/GMT+9', { view: '', fields: { tz: 'Etc/GMT+9' } }],
  ['#/?tz=%2B09%2000', { view: '', fields: { tz: '+09 00' } }],
  ["#/prune?where=a+LIKE+'x%'", { view: 'prune', fields: { where: "a LIKE 'x%'" } }],
])('reads %s as typed', (hash, link) => {
  expect(parseLink(hash)).toEqual(link);
});

test("Prune's column does not become Diff's, but lasts within Prune", () => {
  const link = parseLink('#/prune?table=t&column=amount&zoom=1');
  expect(changedLink(link, { view: 'diff' })).toBe('#/diff?table=t&zoom=1');
  expect(changedLink(link, { view: 'diff', column: 'id' })).toBe('#/diff?table=t&zoom=1&column=id');
  expect(changedLink(link, { zoom: false })).toBe('#/prune?table=t&column=amount');
});

test('fields are read in their types, and a text that one cannot hold counts as absent', () => {
  const { fields } = parseLink('#/diff?kinds=updated,deleted&verify=1&pair=nonsense&lineage=0');
  expect(readFields('diff', fields)).toMatchObject({ kinds: ['updated', 'deleted'], verify: true, pair: undefined });
  expect(readFields('rows', fields)).toEqual({ lineage: false });
});

test("the other table's snapshot stays behind in Diff, and a sentence's rows with their commit", () => {
  const link = parseLink('#/diff?table=t&against=u&from=seq:1&to=seq:9&rows=x');
  expect(changedLink(link, { view: 'rows', at: 'seq:9' })).toBe('#/rows?table=t&rows=x&at=seq:1');
  expect(changedLink(link, { from: 'seq:2' })).toBe('#/diff?table=t&against=u&from=seq:2&to=seq:9');
});
