/** The rows of a CSV or Parquet file that `file('NAME')` names. */
import { type ByteSource, decodeUtf8 } from '../base/bytes.ts';
import { quoteName, quoteString } from '../base/sql-tokens.ts';
import type { Work } from '../base/work.ts';
import { slicesOf } from '../iceberg/read/batch.ts';
import { readFile } from '../iceberg/read/columns.ts';
import { openParquet } from '../iceberg/read/parquet-file.ts';
import { Projection } from '../iceberg/read/projection.ts';
import type { StoredField } from '../iceberg/read/stored.ts';
import type { Field, Type } from '../iceberg/spec/types.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { checkLimit } from '../iceberg/write/output.ts';
import { unsupported } from '../iceberg/write/unsupported.ts';
import { readCsv } from './csv.ts';
import { weightOf } from './rows.ts';

export interface DataSource {
  name: string;
  content: Blob;
}

export async function readDataSource(
  { name, content }: DataSource,
  work: Work,
): Promise<{ fields: Field[]; rows: Value[][] }> {
  checkLimit('rowBytes', content.size);
  const bytes = new Uint8Array(await content.arrayBuffer());
  if (decodeUtf8(bytes.subarray(0, 4)) !== 'PAR1' && !/\.parquet$/i.test(name)) return readCsv(name, bytes);
  const source: ByteSource = {
    name,
    recordedSize: bytes.length,
    size: async () => bytes.length,
    read: async (range) => bytes.slice(range?.offset, range && range.offset + range.length),
  };
  const stored = await openParquet(source);
  checkLimit('rows', stored.rowCount);
  let lastId = 0;
  // The file's own ids, if it has any, are another table's.
  const numbered = (field: StoredField): Field => ({
    id: (field.id = ++lastId),
    name: field.name,
    required: false,
    type: typeOf(field),
  });
  const typeOf = ({ name: own, kind, type, children }: StoredField): Type => {
    const [first, second, ...rest] = children.map(numbered);
    // Pandas writes nanoseconds, which Spark has no type for. They are read as microseconds.
    if (type)
      return type.kind.endsWith('_ns') ? { kind: type.kind === 'timestamp_ns' ? 'timestamp' : 'timestamptz' } : type;
    if (kind === 'list' && first) return { kind, element: { ...first, name: 'element' } };
    if (kind === 'map' && first && second)
      return { kind, key: { ...first, name: 'key', required: true }, value: { ...second, name: 'value' } };
    return kind === 'struct' && first
      ? { kind, fields: [first, ...(second ? [second] : []), ...rest] }
      : unsupported(own);
  };
  const fields = stored.fields.map(numbered);
  const projection = new Projection(stored);
  const rows: Value[][] = [];
  let weight = 0;
  for await (const batch of readFile(
    stored,
    fields.map((field) => projection.reader(field)),
  )) {
    await work.pause();
    for (const some of slicesOf(batch)) {
      checkLimit('rowBytes', (weight += weightOf(some)));
      rows.push(...some);
    }
  }
  return { fields, rows };
}

/** The statement that makes a dropped file a table. */
export function statementFor(file: string): string {
  const stem = file
    .replace(/\.[^.]*$/, '')
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, '_')
    .slice(0, 60);
  return `CREATE TABLE demo.${quoteName(stem || 'file')} USING iceberg AS SELECT * FROM file(${quoteString(file)});`;
}
