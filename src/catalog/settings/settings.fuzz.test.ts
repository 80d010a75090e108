// Nothing here sends a request.
import fc from 'fast-check';
import { expect } from 'vitest';
import { publicLocation } from '../../base/secrets.ts';
import { applyEdits, fuzz, textEdits, unlessNamed } from '../../testing/fuzz.ts';
import { sqlitePath } from '../pointers/sqlite.ts';
import { catalogTypeOf } from './catalog-type.ts';
import { catalogUrl } from './properties.ts';

const SIGNS = [...':/?#@;%&=[]\\ .1'.split(''), '%zz', '//', '\ud800'];
const URIS = [
  'postgresql+psycopg2://me:PASSWORD@db.example:5432/lake',
  'postgres://me:PASSWORD@[::1]/lake?sslmode=require',
  'jdbc:postgresql://db.example:5432/lake?user=me&password=PASSWORD',
  'https://lake.example/api/v1/config?token=PASSWORD',
  'localhost:8181',
  'sqlite:///a/c.db',
  'jdbc:sqlite:file:/a%20b/c.db',
  'glue://eu-west-1',
];

fuzz(
  "a catalog's URI is shown without its password, or refused",
  3000,
  fc.tuple(fc.constantFrom(...URIS), textEdits(SIGNS), textEdits(SIGNS)),
  async ([pattern, inPassword, anywhere]) => {
    const password = `secret${applyEdits('abc', inPassword).join('')}secret`;
    const uri = applyEdits(
      pattern.replace('PASSWORD', () => password),
      anywhere,
    ).join('');
    const shown = await unlessNamed(() => [catalogUrl(uri), catalogTypeOf(uri) === 'sqlite' && sqlitePath(uri)]);
    if (anywhere.length === 0) expect([shown![0], publicLocation(uri)].join(' '), uri).not.toContain('secret');
    return shown !== undefined;
  },
);
