import { tokenize } from '../../../base/sql-tokens.ts';
import { useFields } from '../../link/link.ts';

/** Whether the link's predicate mentions a column, or a field of its name. It only decides what is shown first. */
export function useIsFiltered(): (column: string) => boolean {
  const { where = '' } = useFields('frame');
  const names = new Set(tokenize(where).flatMap(({ kind, text }) => (kind === 'string' ? [] : text.toLowerCase())));
  return (column) => [column, column.split('.').at(-1)!].some((name) => names.has(name.toLowerCase()));
}
