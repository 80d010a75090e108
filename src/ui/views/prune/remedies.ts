import { sqlName, sqlString } from '../../../base/sql-dialects.ts';
import type { Diagnosis } from '../../../explorer/prune/diagnosis.ts';

/**
 * The Spark statements that a diagnosis advises, where its advice is about the table and not the predicate. Files keep
 * about the size that they have, since one large file would leave nothing to skip.
 */
export function remedyFor(diagnosis: Diagnosis, table: string, fileBytes: number | undefined): string[] {
  const text = (value: string) => sqlString('spark', value);
  const size = fileBytes === undefined ? '' : `, 'target-file-size-bytes', '${fileBytes}'`;
  const rewrite = (...more: string[]) =>
    `CALL system.rewrite_data_files(${[`table => ${text(table)}`, ...more, `options => map('rewrite-all', 'true'${size})`].join(', ')})`;
  switch (diagnosis.kind) {
    case 'overlap':
      return [rewrite("strategy => 'sort'", `sort_order => ${text(sqlName('spark', ...diagnosis.column.split('.')))}`)];
    case 'no-statistics':
    case 'truncated-bounds': {
      const property = text(`write.metadata.metrics.column.${diagnosis.column}`);
      return [`ALTER TABLE ${table} SET TBLPROPERTIES (${property} = 'full')`, rewrite()];
    }
    case 'older-spec':
      return [rewrite()];
    default:
      return [];
  }
}
