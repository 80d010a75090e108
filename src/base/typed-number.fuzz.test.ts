import fc from 'fast-check';
import { expect } from 'vitest';
import { applyEdits, fuzz, textEdits } from '../testing/fuzz.ts';
import { readNumber } from './typed-number.ts';

const FORMATS = ['en-US', 'ja-JP-u-nu-fullwide'].map((locale) => new Intl.NumberFormat(locale));
const quarters = fc.noBias(fc.integer({ min: -4e7, max: 4e7 })).map((count) => count / 4);

fuzz(
  'a typed number has the digits that were typed',
  1500,
  fc.tuple(quarters, fc.constantFrom(...FORMATS), textEdits([...'09.,-+ _e²。'.split(''), '\u200b'])),
  ([number, format, edits]) => {
    const typed = applyEdits(format.format(number), edits).join('');
    const { value } = readNumber(typed, { min: -1e15, max: 1e15, whole: false });
    if (edits.length === 0) expect(value).toBe(number);
    if (value !== undefined)
      expect(value).toBe(
        Number(
          typed
            .normalize('NFKC')
            .replace('。', '.')
            .replace(/[^-\d.]/g, ''),
        ) + 0,
      );
    return value !== undefined;
  },
);
