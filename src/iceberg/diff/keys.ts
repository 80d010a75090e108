import { fail } from '../../base/problem.ts';
import type { Column } from '../read/batch.ts';
import { childrenOf, type Field, type FieldPath, fieldsById, isOrdered, type Schema } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';
import { deleteFilesOf, type FileChange } from './files.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'diff-key-unknown': { key: string; known: string[] };
  }
}

/** The fields that can be part of a key: those with one value a row. */
export function keyCandidates(schema: Schema): FieldPath[] {
  return [...fieldsById(schema).values()].filter(({ repeated }) => !repeated);
}

/** Where no name is exact, one that differs only in case, width or surrounding space will do. */
export function columnNamed<Path extends FieldPath>(candidates: Path[], typed: string): Path | undefined {
  const folded = (name: string) => name.normalize('NFKC').trim().toLowerCase();
  const loose = candidates.filter(({ name }) => folded(name) === folded(typed));
  return candidates.find(({ name }) => name === typed) ?? (loose.length === 1 ? loose[0] : undefined);
}

/** Finds key columns by id or name. */
export function resolveKey(schema: Schema, names: (string | number)[]): FieldPath[] {
  const candidates = keyCandidates(schema);
  const found = names.flatMap((key) => {
    // A key is given by ids to use it in another schema, so a column that this schema lacks is no error.
    if (typeof key === 'number') return candidates.filter(({ field }) => field.id === key);
    return (
      columnNamed(candidates, key) ??
      fail({ code: 'diff-key-unknown', key, known: candidates.slice(0, 20).map(({ name }) => name) })
    );
  });
  return found.length === names.length ? [...new Set(found)] : [];
}

/** The key's values, out of the top-level columns that hold them. `columns` lie in the order of `fields`. */
export function keyColumns(key: FieldPath[], fields: Field[], columns: Column[]): Column[] {
  return key.map(({ path }) => {
    const column = columns[fields.findIndex(({ id }) => id === path[0]!.id)]!;
    const steps = path.slice(1).map((child, depth) => childrenOf(path[depth]!.type).indexOf(child));
    const get = (row: number) =>
      steps.reduce<Value>((value, step) => (value as Value[] | null)?.[step] ?? null, column.get(row));
    return steps.length === 0 ? column : { get };
  });
}

export interface KeySuggestion {
  columns: string[];
  source: 'equality-deletes' | 'identifier-fields' | 'name';
}

const KEY_NAME = /^(id|key|pk|uuid|guid)$|[_.](id|key|uuid|no|number|code)$|番号$|コード$/i;

export const isNamedLikeKey = ({ name }: FieldPath): boolean => KEY_NAME.test(name) || /[a-z]I[dD]$/.test(name);

/** The top-level fields that hold a key. */
export const holdersOf = (key: FieldPath[], fields: Field[]): Field[] =>
  fields.filter(({ id }) => key.some(({ path }) => path[0]!.id === id));

/** Likely keys, the likeliest first. */
export function suggestKeys(schema: Schema, changed: FileChange[]): KeySuggestion[] {
  const candidates = keyCandidates(schema).filter(({ field }) => isOrdered(field.type));
  const suggestions = new Map<string, KeySuggestion>();
  const suggest = (ids: number[], source: KeySuggestion['source']) => {
    const columns = candidates.filter(({ field }) => ids.includes(field.id)).map(({ name }) => name);
    if (columns.length > 0 && columns.length === ids.length && !suggestions.has(columns.join()))
      suggestions.set(columns.join(), { columns, source });
  };
  suggest(schema.identifierFieldIds, 'identifier-fields');
  for (const { equalityIds } of deleteFilesOf(changed)) if (equalityIds) suggest(equalityIds, 'equality-deletes');
  const named = candidates.filter(isNamedLikeKey);
  named.sort((a, b) => Number(b.field.required) - Number(a.field.required));
  for (const { field } of named.slice(0, 3)) suggest([field.id], 'name');
  return [...suggestions.values()];
}
