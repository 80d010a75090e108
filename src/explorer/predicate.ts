import type { Work } from '../base/work.ts';
import { partitionFieldsOf } from '../iceberg/spec/metadata.ts';
import type { Schema } from '../iceberg/spec/types.ts';
import { compileFilter, type Filter } from '../iceberg/sql/filter.ts';
import type { Remark } from '../iceberg/sql/terms.ts';
import type { Table } from '../iceberg/table/table.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'predicate-remark': { kind: Remark['kind']; text: string };
  }
}

/** A question's predicate, with a notice for each part that is not read as it may have been meant. */
export function askedFilter(
  { where = '', zone }: { where?: string | undefined; zone: string },
  { table, schema }: { table: Table; schema: Schema },
  work: Pick<Work, 'notice'>,
): Filter | undefined {
  const onRemark = ({ kind, from, to }: Remark) =>
    work.notice({ code: 'predicate-remark', kind, text: where.slice(from, to) });
  return compileFilter(where, schema, { zone, onRemark, partitions: partitionFieldsOf(table.metadata) });
}
