import { expect, test, vi } from 'vitest';
import { failureOf } from '../../testing/fixtures.ts';
import { scratch } from '../../testing/opening.ts';
import { namedCatalog } from './pyiceberg.ts';

const lakeIn = (yaml: string) => namedCatalog('lake', { PYICEBERG_HOME: scratch([['.pyiceberg.yaml', yaml]]) });
const multiplying = Array.from({ length: 9 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`).join()}]`);

test.each([
  ['an open quote', 'catalog:\n  lake: "x', 2],
  ['an alias of nothing', 'catalog:\n  lake:\n    token: *secret', 3],
  ['an alias inside what it names', 'catalog:\n  lake: &a\n    s3: *a', 3],
  ['aliases that multiply', ['a0: &a0 x', ...multiplying].join('\n'), 1],
])('a settings file with %s is refused by its line alone', async (_, yaml, line) => {
  expect(await failureOf(lakeIn(yaml))).toEqual({ code: 'settings-damaged', file: expect.any(String), line });
});

test('no warning quotes the file', async () => {
  const warn = vi.spyOn(process, 'emitWarning');
  expect(await lakeIn('catalog:\n  lake:\n    uri: x\n    token: {{ secret }}')).toMatchObject({ uri: 'x' });
  expect(warn).not.toHaveBeenCalled();
});
