import type { ByteSource } from '../../base/bytes.ts';
import { fail } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import { wrongFigure } from '../spec/bookkeeping.ts';
import type { DataFile } from '../spec/manifest.ts';
import { RESERVED } from '../spec/types.ts';
import type { Table } from '../table/table.ts';
import { openAvro } from './avro-file.ts';
import { applyMapping, hasIds, mappingByName, mappingByPosition, nameMappingOf, schemaSpelling } from './field-ids.ts';
import { openParquet } from './parquet-file.ts';
import type { StoredField, StoredFile } from './stored.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'file-format-unsupported': { file: string; format: string };
    'row-count-mismatch': { file: string; recorded: number; found: number };
    'columns-by-name': object;
    'columns-by-position': object;
    'column-case': { column: string };
    'puffin-as-data': { file: string };
  }
}

const OPENERS = new Map<string, (source: ByteSource) => Promise<StoredFile>>([
  ['PARQUET', openParquet],
  ['AVRO', openAvro],
  ['ORC', async (source) => (await import('./orc-file.ts')).openOrc(source)],
]);

/** Opens a data or delete file, with an id on every column that can be given one. */
export async function openStored(table: Table, file: DataFile, work: Work): Promise<StoredFile> {
  // Some writers list their indexes among the data files. Puffin has no way to hold rows, so none is lost.
  if (file.content === 'data' && file.format === 'PUFFIN') {
    work.notice({ code: 'puffin-as-data', file: file.path });
    return { name: file.path, format: 'puffin', fields: [], rowCount: 0, bytes: 0, groups: [] };
  }
  const source = table.openRows(file, work);
  const { format, recordCount } = file;
  if (file.encrypted) fail({ code: 'encrypted', file: source.name });
  const open = OPENERS.get(format) ?? fail({ code: 'file-format-unsupported', file: source.name, format });
  const stored = await open(source);
  // Imported Avro files were once recorded with a count of -1.
  if (recordCount >= 0 && stored.rowCount !== recordCount) {
    // Parquet and ORC end in a footer, so a file that opens is whole. Avro has no such end.
    if (format === 'AVRO' && stored.rowCount < recordCount && stored.bytes < file.fileSizeInBytes)
      fail({ code: 'row-count-mismatch', file: source.name, recorded: recordCount, found: stored.rowCount });
    work.notice(wrongFigure('record_count', source.name, recordCount, stored.rowCount));
  }
  assignIds(table, file, stored, work);
  return stored;
}

const lacksIds = (fields: StoredField[]): boolean =>
  fields.some((field) => field.id === undefined || lacksIds(field.children));

function assignIds(table: Table, file: DataFile, { fields, format }: StoredFile, work: Work): void {
  if (!lacksIds(fields)) return;
  const schema = table.metadata.currentSchema;
  let mapping =
    file.content === 'position-deletes'
      ? mappingByName([RESERVED.deleteFilePath, RESERVED.deletePos])
      : nameMappingOf(table, work);
  if (!mapping && hasIds(fields)) return;
  if (!mapping && format === 'parquet' && file.content === 'data') {
    const spelled = schemaSpelling(table.metadata, fields, file.snapshotId)?.fields;
    const isByName = spelled?.some(({ id }, i) => id !== i + 1);
    work.notice({ code: isByName ? 'columns-by-name' : 'columns-by-position' });
    mapping = isByName ? mappingByName(spelled!) : mappingByPosition(fields, schema.fields);
  }
  const [column] = applyMapping(fields, mapping ?? mappingByName(schema.fields));
  if (column !== undefined) work.notice({ code: 'column-case', column });
}
