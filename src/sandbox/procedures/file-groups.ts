/** Which files a rewrite takes, by the rules of Java's SizeBasedFileRewritePlanner. */
import type { DataFile } from '../../iceberg/spec/manifest.ts';
import type { Filter } from '../../iceberg/sql/filter.ts';
import { binsOf, sumOf } from '../../iceberg/write/content-file.ts';
import { flagOf, numberOf } from '../../iceberg/write/properties.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { broken } from '../problems.ts';
import { pushdown } from '../pushdown.ts';
import type { Session, Target } from '../session.ts';
import { type Arguments, parsed } from './arguments.ts';

export const SIZE_OPTIONS = [
  'rewrite-all',
  'min-input-files',
  'target-file-size-bytes',
  'min-file-size-bytes',
  'max-file-size-bytes',
  'max-file-group-size-bytes',
];

export const CLUSTER_OPTIONS = /^(max-concurrent-file-group-rewrites|rewrite-job-order)$/;

export function fileGroups<T extends { file: DataFile }>(
  partitions: T[][],
  options: Map<string, string>,
  targetBytes: number,
  hasManyDeletes: (item: T) => boolean = () => false,
): T[][] {
  const least = numberOf(options, 'min-file-size-bytes', Math.floor(targetBytes * 0.75));
  const most = numberOf(options, 'max-file-size-bytes', Math.floor(targetBytes * 1.8));
  const fewest = numberOf(options, 'min-input-files', 5);
  if (fewest < 1) broken('argument-range', 'min-input-files');
  if (targetBytes <= least || targetBytes >= most) broken('argument-range', 'target-file-size-bytes');
  const takesAll = flagOf(options, 'rewrite-all');
  const sizeOf = ({ file }: T) => file.fileSizeInBytes;
  const isWorthIt = (group: T[]) => {
    const bytes = sumOf(group, sizeOf);
    return (
      (group.length > 1 && (group.length >= fewest || bytes > targetBytes)) ||
      bytes > most ||
      group.some(hasManyDeletes)
    );
  };
  return partitions
    .map((items) =>
      items.filter((item) => takesAll || sizeOf(item) < least || sizeOf(item) > most || hasManyDeletes(item)),
    )
    .flatMap((items) => binsOf(items, numberOf(options, 'max-file-group-size-bytes', 100 * 2 ** 30), sizeOf))
    .filter((group) => takesAll || isWorthIt(group));
}

/** A small remainder is spread over the other files, if that leaves them near the target. */
export function expectedFiles(inputBytes: number, targetBytes: number): number {
  const whole = Math.floor(inputBytes / targetBytes);
  const isSpread = inputBytes % targetBytes <= 0.75 * targetBytes && inputBytes / whole < 1.1 * targetBytes;
  return isSpread ? whole : whole + 1;
}

/** The `where` argument, which chooses files and never rows. */
export async function filterOf(session: Session, { entry }: Target, args: Arguments): Promise<Filter | undefined> {
  const text = args.text('where');
  if (text === undefined) return undefined;
  const schema = entry.metadata.currentSchema;
  const columns = schema.fields.map(({ name, type }) => ({ name, type, sql: '', qualifier: entry.name }));
  const where = parsed(text, (parser) => parser.expr());
  await session.translator.condition('where', where, { columns });
  const { matching, exact } = await pushdown(session, where, schema, { columns }, columns);
  return exact ? matching : unsupported(`where => '${text}'`);
}
