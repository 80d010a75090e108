/** The figures of a sandbox statement that every language's sentences use. */
import { type Count, countOf } from '../base/count.ts';
import type { Change, FileKind, FileNote } from '../sandbox/outcome.ts';

export const CONTENT_KINDS = ['data', 'position-deletes', 'deletion-vector', 'equality-deletes'] as const;

export const countKind = (files: FileNote[], kind: FileKind): number =>
  files.filter((file) => file.kind === kind).length;

/** The data and delete files among these, by kind. Kinds that are absent are left out. */
export function contentCounts(files: FileNote[]): [kind: (typeof CONTENT_KINDS)[number], count: number][] {
  return CONTENT_KINDS.flatMap((kind) => (countKind(files, kind) > 0 ? [[kind, countKind(files, kind)]] : []));
}

/** A long list names only its first files, and then this is a lower bound. */
export const removedDataFiles = ({ removed }: Change): Count =>
  countOf(countKind(removed.files, 'data'), removed.files.length < removed.count);
