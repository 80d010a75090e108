/** A CSV file as a table: its first line names the columns, and each has the narrowest type that loses nothing. */
import { parseDate, parseInstant } from '../base/calendar.ts';
import { parseDecimal, rescale } from '../base/numbers.ts';
import { fail } from '../base/problem.ts';
import { decodeText } from '../formats/text.ts';
import type { Field, Type } from '../iceberg/spec/types.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { checkLimit } from '../iceberg/write/output.ts';
import { MAX_PRECISION, member } from './parse/types.ts';
import { VALUE_BYTES } from './rows.ts';

/** An empty field is null, unless it is in quotes. */
type Cell = string | null;
type Fault = 'empty' | 'width' | 'quote' | 'encoding';

const DELIMITERS = [',', '\t', ';', '|'];

function recordsOf(text: string, refuse: (fault: Fault, at: number) => never): Cell[][] {
  const header = /[^\r\n]+/.exec(text)?.[0].replace(/"[^"]*"/g, '') ?? '';
  const delimiter = DELIMITERS.toSorted((a, b) => header.split(b).length - header.split(a).length)[0]!;
  const field = new RegExp(
    `(?: *"([^"]*(?:""[^"]*)*)" *|(?!")([^${delimiter}\\r\\n]*))([${delimiter}]|\\r\\n?|\\n|$)`,
    'y',
  );
  const records: Cell[][] = [];
  while (field.lastIndex < text.length) {
    const [start, record] = [field.lastIndex, [] as Cell[]];
    for (let end: string | undefined = delimiter; end === delimiter; ) {
      const [, quoted, bare, after] = field.exec(text) ?? refuse('quote', start);
      record.push(quoted?.replaceAll('""', '"').replaceAll('\r\n', '\n') ?? (bare || null));
      end = after;
    }
    if (record.length === 1 && !text.slice(start, field.lastIndex).trim()) continue;
    // A spreadsheet pads a title with empty fields.
    if (records.length === 0 && record.length > 2 && record.filter(Boolean).length < 2) refuse('empty', start);
    if (record.length !== (records[0] ?? record).length) refuse('width', start);
    checkLimit('rowBytes', records.length * record.length * VALUE_BYTES);
    checkLimit('rows', records.push(record) - 1);
  }
  return records;
}

/** A number with a leading zero is a code, such as a postal one. */
const PLAIN = /^-?(0|[1-9]\d*)(\.\d+)?$/;
const SCIENTIFIC = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d{1,2})?$/i;
const MOMENT = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?(Z|[-+]\d\d:?\d\d)?)?$/;

/** A spreadsheet in Japanese saves `2025/1/31 9:00`. With the year first, it can mean only one day. */
const isoOf = (text: string): string =>
  /^\d{4}\/\d\d?\/\d\d?( \d\d?:\d\d(:\d\d)?)?$/.test(text) ? text.replaceAll('/', '-').replace(/\b\d\b/g, '0$&') : text;

function readingOf(texts: string[]): [Type, (text: string) => Value] {
  const all = (test: (text: string) => unknown) => texts.length > 0 && texts.every((text) => test(text.trim()));
  const most = (figure: (text: string) => number) =>
    texts.reduce((found, text) => Math.max(found, figure(text.trim())), 0);
  if (all((text) => /^(true|false)$/i.test(text))) return [{ kind: 'boolean' }, (text) => /true/i.test(text)];
  if (all((text) => PLAIN.test(text))) {
    const scale = most((text) => text.split('.')[1]?.length ?? 0);
    const digits = scale + most((text) => text.replace(/^-|\..*/g, '').length);
    const fits = (bits: number) => scale === 0 && all((text) => BigInt.asIntN(bits, BigInt(text)) === BigInt(text));
    if (fits(32)) return [{ kind: 'int' }, Number];
    if (fits(64)) return [{ kind: 'long' }, BigInt];
    const unscaled = (text: string) => {
      const parsed = parseDecimal(text.trim())!;
      return rescale(parsed.unscaled, parsed.scale, scale)!;
    };
    if (digits <= MAX_PRECISION)
      return [{ kind: 'decimal', precision: digits > 18 ? MAX_PRECISION : 18, scale }, unscaled];
  } else if (all((text) => SCIENTIFIC.test(text))) return [{ kind: 'double' }, Number];
  if (all((text) => MOMENT.test(isoOf(text)) && parseInstant(isoOf(text), 'UTC') !== undefined))
    return all((text) => isoOf(text).length === 10)
      ? [{ kind: 'date' }, (text) => parseDate(isoOf(text.trim()))!]
      : [{ kind: 'timestamptz' }, (text) => parseInstant(isoOf(text.trim()), 'UTC')! / 1000n];
  return [{ kind: 'string' }, (text) => text];
}

export function readCsv(file: string, bytes: Uint8Array): { fields: Field[]; rows: Value[][] } {
  const text = decodeText(bytes);
  const refuse = (fault: Fault, at: number) =>
    fail({ code: 'sandbox-csv', file, fault, line: text.slice(0, at).split(/\r\n?|\n/).length });
  const garbled = [text.indexOf('\uFFFD'), text.indexOf('\0')].find((at) => at >= 0);
  if (garbled !== undefined) refuse('encoding', garbled);
  const [header = refuse('empty', 0), ...records] = recordsOf(text, refuse);
  const readings = header.map((_, i) => readingOf(records.flatMap((record) => record[i] || [])));
  return {
    fields: header.map((name, i) => member(name?.trim() || `_c${i}`, readings[i]![0])),
    rows: records.map((record) =>
      readings.map(([type, read], i) =>
        record[i] || (type.kind === 'string' && record[i] === '') ? read(record[i]) : null,
      ),
    ),
  };
}
