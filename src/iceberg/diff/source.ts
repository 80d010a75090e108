import type { Work } from '../../base/work.ts';
import type { Vector } from '../../formats/vector.ts';
import type { Column, RowBatch } from '../read/batch.ts';
import { packColumns } from '../read/packing.ts';
import { scanTasks } from '../read/scan.ts';
import type { TaskReader } from '../read/task-reader.ts';
import type { FileScanTask } from '../scan/task.ts';
import { childrenOf, type Field, isNested, withChildren } from '../spec/types.ts';
import type { Table } from '../table/table.ts';
import { converter } from './columns-by-name.ts';

/** Where one side of a diff is read from. */
export interface Source {
  table: Table;
  /** Between two tables: this table's field for each compared one, by id. */
  own?: Map<number, Field>;
}

/** A compared field with its source's ids and types. A struct keeps the compared fields, in their order. */
function ownField({ own }: Pick<Source, 'own'>, field: Field): Field {
  const found = own?.get(field.id);
  if (!found || !isNested(field.type)) return found ?? field;
  const children = childrenOf(field.type).map((child) => ownField({ own: own! }, child));
  return { ...found, type: withChildren(field.type, children) };
}

/** The live rows of some files, as one struct of compared fields. */
export async function* liveRows(
  source: Source,
  tasks: FileScanTask[],
  fields: Field[],
  work: Work,
): AsyncGenerator<Vector> {
  const own = fields.map((field) => ownField(source, field));
  for await (const { columns, rows } of scanTasks(source.table, tasks, { fields: own }, work))
    yield packColumns(fields, converted(own, fields, columns), rows.length);
}

function converted(own: Field[], fields: Field[], columns: Column[]): Column[] {
  return fields.map((field, i) => {
    const convert = own[i] === field ? undefined : converter(own[i]!.type, field.type);
    return convert ? { get: (slot) => convert(columns[i]!.get(slot)) } : columns[i]!;
  });
}

/** Some rows of a row group, as compared fields. */
export async function* readCompared(
  source: Source,
  file: TaskReader,
  group: number,
  fields: Field[],
  rows: Uint32Array,
): AsyncGenerator<RowBatch> {
  const own = fields.map((field) => ownField(source, field));
  for await (const batch of file.read(group, own, rows))
    yield { ...batch, columns: converted(own, fields, batch.columns) };
}
