import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { applyEdits, fuzz, textEdits, unlessNamed } from '../../testing/fuzz.ts';
import { namedCatalog } from './pyiceberg.ts';

const SETTINGS = `shared: &a
  region: eu-west-1
catalog:
  lake: &b
    uri: "http://lake.example"
    glue.id: 007
    s3: *a
    auth: { type: google, google: { scopes: [ x, y ] } }
`;
const PIECES = [
  ...':-[]{}"\'#|>?!%, \t\n'.split(''),
  '*a',
  '*b',
  '*c',
  '&a',
  '<<:',
  '!!binary',
  '!!set',
  '---\n',
  '__proto__',
];

const folder = mkdtempSync(join(tmpdir(), 'bergscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

fuzz("PyIceberg's settings file is read as texts, or refused by its line", 400, textEdits(PIECES), async (edits) => {
  writeFileSync(join(folder, '.pyiceberg.yaml'), applyEdits(SETTINGS.split(/(\s)/), edits).join(''));
  const properties = await unlessNamed(namedCatalog('lake', { PYICEBERG_HOME: folder }));
  if (edits.length === 0)
    expect(properties).toMatchObject({ 'glue.id': '007', 's3.region': 'eu-west-1', 'auth.google.scopes.1': 'y' });
  expect(Object.values(properties ?? {}).filter((value) => typeof value !== 'string')).toEqual([]);
  return properties !== undefined;
});
