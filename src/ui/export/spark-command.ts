import { commandLine } from '../../base/shell-word.ts';
import { renamed, tableSql } from '../../base/sql-table.ts';
import type { SqlRequest } from '../../explorer/handoff/queries.ts';
import type { TableInfo } from '../../explorer/table/open.ts';

/** The command that runs a view's question on Spark. Capitals mark what only the user can fill in. */
export function sparkCommand(request: SqlRequest, { sqlName }: Pick<TableInfo, 'sqlName'>): string {
  const { table, catalog, warehouse, root } = request.address;
  const name = renamed(sqlName, request.engineName);
  const own =
    request.command === 'rows'
      ? { at: request.at, lineage: request.lineage, columns: request.columns?.join(), sort: request.sort }
      : {
          from: request.commit ? undefined : request.from,
          to: request.commit ?? request.to,
          key: request.key?.join(),
          'whole-rows': request.wholeRows,
          ignore: request.ignore?.join(),
          tolerance: request.tolerance,
          against: request.against?.table,
          'against-catalog': request.against?.catalog !== catalog && request.against?.catalog,
          'spark-against': request.against && 'YOUR_CATALOG.NAMESPACE.OTHER_TABLE',
        };
  const options = {
    catalog,
    warehouse,
    root,
    ...own,
    where: request.where,
    tz: request.zone !== 'UTC' && request.zone,
    spark: 'spark-sql YOUR_SETTINGS',
    'spark-table': `${name.catalog === undefined ? 'YOUR_CATALOG.' : ''}${tableSql('spark', name)}`,
    scratch: 's3://YOUR_BUCKET/scratch',
  };
  return commandLine(request.command, table, options);
}
