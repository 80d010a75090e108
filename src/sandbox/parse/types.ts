/** Spark's names for types, both ways. */
import type { Field, Type } from '../../iceberg/spec/types.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { checkDistinct } from '../problems.ts';
import type { Cursor } from './cursor.ts';

const SIMPLE: [RegExp, Type][] = [
  [/^BOOLEAN$/, { kind: 'boolean' }],
  [/^(TINYINT|BYTE|SMALLINT|SHORT|INT|INTEGER)$/, { kind: 'int' }],
  [/^(BIGINT|LONG)$/, { kind: 'long' }],
  [/^(FLOAT|REAL)$/, { kind: 'float' }],
  [/^DOUBLE$/, { kind: 'double' }],
  [/^DATE$/, { kind: 'date' }],
  [/^TIMESTAMP(_LTZ)?$/, { kind: 'timestamptz' }],
  [/^TIMESTAMP_NTZ$/, { kind: 'timestamp' }],
  [/^STRING$/, { kind: 'string' }],
  [/^BINARY$/, { kind: 'binary' }],
];

export const MAX_PRECISION = 38;

export const simpleType = (word: string): Type | undefined => SIMPLE.find(([pattern]) => pattern.test(word))?.[1];

export const member = (name: string, type: Type, required = false): Field => ({ id: 0, name, required, type });

export function parseType(cursor: Cursor): Type {
  const word = cursor.name().toUpperCase();
  const sizes = () => cursor.bracketedList(() => Number(cursor.integer()));
  const angled = <T>(inner: () => T) => {
    cursor.expect('<');
    const found = cursor.nested(inner);
    cursor.expect('>');
    return found;
  };
  switch (word) {
    case 'DECIMAL':
    case 'DEC':
    case 'NUMERIC': {
      const [precision = 10, scale = 0] = cursor.sees('(') ? sizes() : [];
      const isValid = precision > 0 && precision <= MAX_PRECISION && scale >= 0 && scale <= precision;
      return isValid ? { kind: 'decimal', precision, scale } : unsupported(`DECIMAL(${precision}, ${scale})`);
    }
    case 'VARCHAR':
    case 'CHAR':
      sizes();
      return { kind: 'string' };
    case 'ARRAY':
      return angled(() => ({ kind: 'list', element: member('element', parseType(cursor)) }));
    case 'MAP':
      return angled(() => {
        const key = member('key', parseType(cursor), true);
        cursor.expect(',');
        return { kind: 'map', key, value: member('value', parseType(cursor)) };
      });
    case 'STRUCT':
      return angled(() => ({ kind: 'struct', fields: parseFields(cursor) }));
    default:
      return simpleType(word) ?? unsupported(word);
  }
}

/** What follows a column's name. */
export function parseField(cursor: Cursor, name: string): Field {
  cursor.take(':');
  const field = member(name, parseType(cursor));
  for (let word; (word = cursor.take('NOT NULL', 'COMMENT')); ) {
    if (word === 'COMMENT') field.doc = cursor.string();
    else field.required = true;
  }
  return field;
}

export function parseFields(cursor: Cursor): Field[] {
  const fields = cursor.list(() =>
    cursor.sees('PRIMARY KEY') ? unsupported('PRIMARY KEY') : parseField(cursor, cursor.name()),
  );
  checkDistinct(fields.map(({ name }) => name));
  return fields;
}

const NAMES: Partial<Record<Type['kind'], string>> = {
  unknown: 'VOID',
  long: 'BIGINT',
  timestamptz: 'TIMESTAMP',
  timestamp: 'TIMESTAMP_NTZ',
};

export function sparkType(type: Type): string {
  if (type.kind === 'decimal') return `DECIMAL(${type.precision},${type.scale})`;
  if (type.kind === 'list') return `ARRAY<${sparkType(type.element.type)}>`;
  if (type.kind === 'map') return `MAP<${sparkType(type.key.type)}, ${sparkType(type.value.type)}>`;
  if (type.kind === 'struct')
    return `STRUCT<${type.fields.map((field) => `${field.name}: ${sparkType(field.type)}`).join(', ')}>`;
  return NAMES[type.kind] ?? type.kind.toUpperCase();
}
