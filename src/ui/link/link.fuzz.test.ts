import fc from 'fast-check';
import { expect } from 'vitest';
import { applyEdits, fuzz, textEdits } from '../../testing/fuzz.ts';
import { fieldNames, readFields, writeFields } from './fields.ts';
import { formatLink, parseLink } from './link.ts';

const OWNERS = [
  'frame',
  'tables',
  'overview',
  'prune',
  'diff',
  'rows',
  'metadata',
  'sql',
  'health',
  'sandbox',
] as const;
const VALUES = ['', '0', 'FALSE', '1', 'a,b', ',', 'rows', 'sizes', 'line', 'sql', '+09:00', '%E6%9D%B1', 'a%20b'];
const SIGNS = [...'%&=?#+,/ \n東'.split(''), '%2', '%00', '%FF', '\ud800', '&__proto__=1', '&constructor=1'];

const pair = fc.tuple(fc.noBias(fc.constantFrom(...OWNERS.flatMap(fieldNames))), fc.constantFrom(...VALUES));
const query = fc.array(pair, { maxLength: 3 }).map((pairs) => pairs.map((parts) => parts.join('=')).join('&'));

fuzz(
  'a link means the same once its fields are read and written',
  700,
  fc.tuple(fc.constantFrom(...OWNERS), query, textEdits(SIGNS)),
  ([view, typed, edits]) => {
    const link = parseLink(applyEdits(`#/${view}?${typed}`, edits).join(''));
    expect(parseLink(formatLink(link)).fields).toEqual(link.fields);
    const values = OWNERS.map((owner) => readFields(owner, link.fields));
    const written = OWNERS.map((owner, i) => {
      const { fields } = parseLink(formatLink({ view: '', fields: writeFields(values[i]!) }));
      return readFields(owner, fields);
    });
    expect(written).toEqual(values);
    return values.some((own) => Object.values(own).some(Boolean));
  },
);
