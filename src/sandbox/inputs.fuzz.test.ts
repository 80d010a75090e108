import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { csvFormatRows, dsvFormat } from 'd3';
import fc from 'fast-check';
import { expect } from 'vitest';
import { applyEdits, byteEdits, editBytes, fuzz, textEdits, unlessFailed, unlessNamed } from '../testing/fuzz.ts';
import { unpackSource } from './address.ts';
import { readCsv } from './csv.ts';

const source = fc.record({ script: fc.string({ unit: 'grapheme' }), startMs: fc.nat() }, { requiredKeys: ['script'] });

fuzz(
  "an address's packed script is what zlib unpacks, or is damaged",
  500,
  fc.tuple(source, byteEdits),
  async ([given, edits]) => {
    const bytes = editBytes(deflateRawSync(JSON.stringify(given)), edits);
    const ours = await unlessNamed(() => unpackSource(Buffer.from(bytes).toString('base64url')));
    if (edits.length === 0) expect(ours).toEqual(given);
    if (ours) expect(unlessFailed(() => JSON.parse(inflateRawSync(bytes).toString()))).toMatchObject(ours);
    return ours !== undefined;
  },
);

const MOMENTS = [
  '2024-02-29',
  '2023-02-29',
  '0000-01-01',
  '2025/1/31 9:00',
  '2025-01-01T24:00',
  '2025-01-01 10:00:60+99:99',
];
const NUMBERS = ['0', '-0', '007', '1.50', '1e99', ' 5 ', '2147483648', '9'.repeat(19), `0.${'1'.repeat(38)}`, 'TRUE'];
const cell = fc.oneof(
  fc.constantFrom(...MOMENTS, ''),
  fc.constantFrom(...NUMBERS),
  fc.string({ unit: fc.constantFrom(...'a東,;" \n'.split('')) }),
);
const records = fc.array(fc.tuple(cell, cell), { maxLength: 3 });

fuzz(
  'a CSV file holds what d3 reads in it, or is refused by its line',
  1000,
  fc.tuple(records, textEdits([...'",\n\r -.9e'.split(''), '\r\n'])),
  async ([rows, edits]) => {
    const text = `a,b\n${applyEdits(csvFormatRows(rows), edits).join('')}`;
    const ours = await unlessNamed(() => readCsv('f.csv', Buffer.from(text)));
    if (edits.length === 0) expect(ours?.rows).toHaveLength(rows.length);
    // d3 takes a quote after a space for text, and keeps a blank line as a record.
    if (!ours || / "|" /.test(text)) return ours !== undefined;
    const [, ...theirs] = dsvFormat(',')
      .parseRows(text)
      .filter((row) => row.length > 1);
    expect(ours.rows).toHaveLength(theirs.length);
    for (const [row, values] of ours.rows.entries())
      for (const [i, { type }] of ours.fields.entries()) {
        const [value, typed] = [values[i], theirs[row]![i]!];
        if (typed === '') expect(value || null).toBeNull();
        else if (type.kind === 'string') expect(value).toBe(typed.replaceAll('\r\n', '\n'));
        else if (type.kind === 'date')
          expect(new Date(864e5 * value).toJSON().slice(0, 10)).toBe(
            typed
              .trim()
              .replaceAll('/', '-')
              .replace(/\b\d\b/g, '0$&'),
          );
        else if (/int|long|double|decimal/.test(type.kind))
          expect(Number(`${value as number}${type.scale ? `e-${type.scale}` : ''}`) + 0).toBe(Number(typed) + 0);
        else expect(typeof value).toBe(type.kind === 'boolean' ? 'boolean' : 'bigint');
      }
    return true;
  },
);
