/** The columns and the order that Rows is asked for. */
import { LIMITS } from '../../base/limits.ts';
import { fail } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import { firstPlaces, type Place, type RowOrder } from '../../iceberg/read/sorted.ts';
import type { TaskList } from '../../iceberg/scan/task-list.ts';
import { type Field, fieldsById, isOrdered, LINEAGE_FIELDS, type Schema } from '../../iceberg/spec/types.ts';
import { fold } from '../../iceberg/sql/names.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'column-unknown': { column: string; known: string[] };
    'column-nested': { column: string; top: string };
    'sort-several': { sort: string };
    'sort-unordered': { column: string };
    'sort-too-large': { limit: number };
  }
}

export interface Shape {
  /** A column, or a dotted path into one; descending after a `-`. */
  sort?: string | undefined;
  /** All of them where absent. */
  columns?: string[] | undefined;
}

/** An exact name wins; then case and width do not matter. */
function named<T extends { name: string }>(all: T[], column: string): T {
  const alike = all.filter(({ name }) => fold(name) === fold(column.trim()));
  const found = all.find(({ name }) => name === column) ?? (alike.length === 1 ? alike[0] : undefined);
  return found ?? fail({ code: 'column-unknown', column, known: all.slice(0, 12).map(({ name }) => name) });
}

export function shapeOf(schema: Schema, { sort, columns }: Shape): { fields: Field[]; order: RowOrder | undefined } {
  const all = [...schema.fields, ...LINEAGE_FIELDS];
  const paths = [...fieldsById({ ...schema, fields: all }).values()];
  const whole = (column: string) => {
    // A top-level name wins over a path that is spelt the same.
    const { name, path } = named(
      paths.toSorted((a, b) => a.path.length - b.path.length),
      column,
    );
    return path.length === 1 ? path[0]! : fail({ code: 'column-nested', column: name, top: path[0]!.name });
  };
  const chosen = columns?.filter((column) => column !== '') ?? [];
  const fields = chosen.length > 0 ? [...new Set(chosen.map(whole))] : schema.fields;
  if (!sort) return { fields, order: undefined };
  if (sort.includes(',') && !paths.some(({ name }) => name.includes(','))) fail({ code: 'sort-several', sort });
  const descending = sort.startsWith('-') && !paths.some(({ name }) => name === sort);
  const column = named(paths, sort.slice(Number(descending)));
  if (column.repeated || !isOrdered(column.field.type)) fail({ code: 'sort-unordered', column: column.name });
  return { fields, order: { column, descending } };
}

export async function sortedPlaces(tasks: TaskList, order: RowOrder, count: number, work: Work): Promise<Place[]> {
  const limit = LIMITS.sortedRows;
  const isSurelyMore = count > limit && !tasks.plan.filter && tasks.storedRows() > 2 * limit;
  const places = isSurelyMore ? undefined : await firstPlaces(tasks, order, Math.min(count, limit + 1), work);
  return places && places.length <= limit ? places : fail({ code: 'sort-too-large', limit });
}
