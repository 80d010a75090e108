import type { Problem } from '../../base/problem.ts';
import type { Work } from '../../base/work.ts';
import type { Diff } from '../../iceberg/diff/diff.ts';
import { type Duplicates, duplicatesOf } from '../../iceberg/diff/duplicates.ts';
import { deleteFilesOf } from '../../iceberg/diff/files.ts';
import { holdersOf, keyColumns, suggestKeys } from '../../iceberg/diff/keys.ts';
import { KIND } from '../../iceberg/diff/side.ts';
import { ValueReader } from '../../iceberg/diff/values.ts';
import { VERSIONS } from '../../iceberg/diff/versions.ts';
import type { FieldPath } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { pathSql } from '../../iceberg/sql/names.ts';
import { literalSql } from '../../iceberg/sql/print.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'diff-duplicates': {
      key: string[];
      side: 'before' | 'after';
      rows: number;
      examples: string[];
      isOfTable: boolean;
    };
    'diff-null-keys': { key: string[]; side: 'before' | 'after'; rows: number };
    'diff-tolerance-unused': object;
    'diff-renumbered': { sequenceNumber: number | undefined };
    'diff-upserts': { key: string[] };
  }
}

/** A predicate for each of the first few repeated ids or keys. */
export async function duplicatePredicates(
  diff: Diff,
  { side, examples: ordinals }: Duplicates,
  zone: string,
  work: Work,
) {
  const { pairing, fields } = diff.plan;
  if (pairing.by === 'row-id') return ordinals.map((ordinal) => `_row_id = ${diff[side].rowId(ordinal)}`);
  const holders = holdersOf(pairing.key, fields);
  const rows = await new ValueReader(diff, work, holders).rows(diff[side], ordinals);
  const columns = holders.map((_, i) => ({ get: (row: number) => rows[row]![i]! }));
  const keys = keyColumns(pairing.key, holders, columns);
  return ordinals.map((_, row) =>
    keyPredicate(
      pairing.key,
      keys.map(({ get }) => get(row)),
      zone,
    ),
  );
}

export function keyPredicate(key: FieldPath[], values: Value[], zone: string): string {
  const term = (column: FieldPath, value: Value) =>
    `${pathSql(column)} ${value === null ? 'IS NULL' : `= ${literalSql(column.field.type, value, zone)}`}`;
  return key.map((column, i) => term(column, values[i]!)).join(' AND ');
}

/** What could make a reader mistake the result. */
export async function warningsOf(diff: Diff, zone: string, work: Work): Promise<Problem[]> {
  const { pairing, renumberedBy, range, files, differences, leniency } = diff.plan;
  const warnings: Problem[] = [];
  if (pairing.reason === 'renumbered')
    warnings.push({ code: 'diff-renumbered', sequenceNumber: renumberedBy?.sequenceNumber });
  const key = pairing.by === 'row-id' ? ['_row_id'] : pairing.key.map(({ name }) => name);
  for (const duplicates of duplicatesOf(diff)) {
    const examples = diff.partial ? [] : await duplicatePredicates(diff, duplicates, zone, work);
    warnings.push({
      code: 'diff-duplicates',
      key,
      side: duplicates.side,
      rows: duplicates.rows,
      examples,
      isOfTable: Boolean(differences),
    });
  }
  for (const side of VERSIONS) {
    const rows = diff[side].segments.reduce((sum, { nullKeys }) => sum + nullKeys, 0);
    if (rows > 0) warnings.push({ code: 'diff-null-keys', key, side, rows });
  }
  if (pairing.by === 'rows' && leniency.tolerance !== undefined) warnings.push({ code: 'diff-tolerance-unused' });
  if (differences) return warnings;
  const [suggested] = suggestKeys(range.to.schema, files.changed);
  const comeAndGo = diff.before.kinds.includes(KIND.deleted) && diff.after.kinds.includes(KIND.inserted);
  if (
    suggested &&
    deleteFilesOf(files.changed).some(({ equalityIds }) => equalityIds) &&
    pairing.key.length === 0 &&
    comeAndGo
  )
    warnings.push({ code: 'diff-upserts', key: suggested.columns });
  return warnings;
}
