import { randomUUID } from 'node:crypto';
import { fail } from '../../base/problem.ts';
import { SPARK_QUOTES_AND_BREAKS, sqlString } from '../../base/sql-dialects.ts';
import { parseLocation } from '../../catalog/typed-location.ts';
import type { EquivalentSql } from '../../explorer/handoff/queries.ts';
import { resultFiles, resultRows } from '../../explorer/handoff/result.ts';
import { type Context, noteGuessedName, openedTable, type TableRequest } from '../../explorer/session.ts';
import type { SparkQuery } from '../../explorer/sql/spark.ts';
import type { Field } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { en } from '../../messages/en/index.ts';
import {
  authorityOf,
  folderOf,
  isWithin,
  join,
  localPath,
  nameOf,
  pathOf,
  schemeOf,
  storeOf,
} from '../../storage/location.ts';
import { absolutePath } from '../node/paths.ts';
import { print, say } from '../output.ts';
import type { SparkOptions } from './options.ts';
import { runSpark } from './process.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'scratch-in-table': { scratch: string };
    'spark-name': { name: string };
  }
}

function queryFor(queries: EquivalentSql, engine: 'spark' | 'trino'): string {
  const query = queries[engine];
  return 'sql' in query ? query.sql : fail(query.refusal);
}

export async function printSql(
  queries: EquivalentSql,
  engine: 'spark' | 'trino',
  request: TableRequest,
  context: Context,
): Promise<void> {
  const sql = queryFor(queries, engine);
  await noteGuessedName(request, context);
  await print(`${sql}\n`);
}

/** Settings under which Spark's Parquet holds every value exactly, and zoneless text means what it means to us. */
export function sparkSettings(zone: string): string {
  const settings = {
    'spark.sql.parquet.outputTimestampType': 'TIMESTAMP_MICROS',
    'spark.sql.parquet.datetimeRebaseModeInWrite': 'CORRECTED',
    'spark.sql.session.timeZone': zone,
  };
  return Object.entries(settings)
    .map(([name, value]) => `SET ${name}=${value};\n`)
    .join('');
}

export const intoFolder = (folder: string, sql: string): string =>
  `INSERT OVERWRITE DIRECTORY ${sqlString('spark', schemeOf(folder) ? folder : `file://${folder}`)} USING parquet\n${sql};\n`;

/** Has Spark write the query's result to a new folder of the scratch location, and reads it back as `fields`. */
export async function runOnSpark(
  queries: EquivalentSql,
  fields: Field[],
  options: SparkOptions,
  request: TableRequest,
  context: Context,
  other?: TableRequest,
): Promise<AsyncIterable<Value[][]>> {
  const sql = queryFor(queries, 'spark');
  const sides = other ? [request, other] : [request];
  for (const side of sides) await noteGuessedName(side, context);
  const tables = await Promise.all(sides.map((side) => openedTable(side, context)));
  return runQuery({ sql, fields, tables }, options, request.zone, context);
}

export async function runQuery(
  { sql, fields, tables }: SparkQuery,
  { spark = '', scratch = '' }: SparkOptions,
  zone: string,
  context: Context,
): Promise<AsyncIterable<Value[][]>> {
  const storage = tables[0]?.table.files.storage ?? (await context.connections.connected()).gateway.storage();
  const { location } = parseLocation(scratch);
  const root = schemeOf(location) ? location : absolutePath(location);
  const homes = tables.flatMap(({ table: { metadata, metadataLocation } }) => {
    const holder = folderOf(metadataLocation) ?? metadataLocation;
    return [metadata.location, nameOf(holder) === 'metadata' ? (folderOf(holder) ?? holder) : holder];
  });
  if (homes.some((home) => isWithin(place(root), place(home)))) fail({ code: 'scratch-in-table', scratch });

  // OVERWRITE empties its folder, so that must be one that nobody else has.
  const folder = join(root, `bergscope-${randomUUID()}`);
  const script = sparkSettings(zone) + intoFolder(folder, sql);
  // spark-sql cuts its script into lines and statements, and expands variables, without regard to backticks.
  const name = script.match(SPARK_QUOTES_AND_BREAKS)?.find((part) => /^`[^]*([\r\n;]|\$\{)/.test(part));
  if (name) fail({ code: 'spark-name', name });
  say(en.handoff.cli.running(folder));
  await runSpark(spark, script, context.work);
  return resultRows(storage, await resultFiles(storage, folder), fields, context.work);
}

// s3:// and s3a:// name one place, as do a path and its file: URL.
const place = (location: string): string =>
  storeOf(location) ? `/${authorityOf(location)}/${pathOf(location)}`.replace(/\/+/g, '/') : localPath(location);
