import { fail } from '../../base/problem.ts';
import type { FileScanTask } from '../../iceberg/scan/task.ts';
import { type DataFile, fileKey, isDeletionVector } from '../../iceberg/spec/manifest.ts';
import type { TableMetadata } from '../../iceberg/spec/metadata.ts';
import type { SortOrder } from '../../iceberg/spec/partition.ts';
import type { Table } from '../../iceberg/table/table.ts';
import { type ContentFile, groupBy, sumOf } from '../../iceberg/write/content-file.ts';
import { LINEAGE, writeDataFiles } from '../../iceberg/write/data-files.ts';
import { isFileScoped } from '../../iceberg/write/deletes.ts';
import { flagOf, numberOf, targetFileBytes } from '../../iceberg/write/properties.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { headOf, withSortOrder } from '../../iceberg/write/updates.ts';
import { clashOf } from '../conflicts.ts';
import { parseOrder } from '../parse/alter.ts';
import { broken } from '../problems.ts';
import { checkReadable, liveFiles, readRows, tasksAt } from '../rows.ts';
import type { Session, Target } from '../session.ts';
import { sortFields } from '../statements/layout.ts';
import { openEntry } from '../warehouse.ts';
import { type Arguments, oneRow, type Procedure, parsed } from './arguments.ts';
import { CLUSTER_OPTIONS, expectedFiles, fileGroups, filterOf, SIZE_OPTIONS } from './file-groups.ts';

const OPTIONS = [
  ...SIZE_OPTIONS,
  'delete-file-threshold',
  'delete-ratio-threshold',
  'use-starting-sequence-number',
  'remove-dangling-deletes',
];

/** Undefined for bin-packing. */
function orderOf(metadata: TableMetadata, args: Arguments): SortOrder | undefined {
  const text = args.text('sort_order');
  const strategy = args.text('strategy')?.toLowerCase() ?? (text === undefined ? 'binpack' : 'sort');
  if (strategy !== 'sort' && (strategy !== 'binpack' || text !== undefined))
    unsupported(`strategy => '${strategy}'${text === undefined ? '' : ', sort_order => …'}`);
  if (strategy === 'binpack') return undefined;
  if (text === undefined)
    return metadata.defaultSortOrder.fields.length > 0 ? metadata.defaultSortOrder : broken('unsorted');
  const order = withSortOrder(metadata, sortFields(metadata.currentSchema, parsed(text, parseOrder))).defaultSortOrder;
  // A file can only claim an order that the table knows.
  return metadata.sortOrders.has(order.orderId) ? order : { ...order, orderId: 0 };
}

async function heavilyDeleted(
  table: Table,
  tasks: FileScanTask[],
  options: Map<string, string>,
): Promise<Set<FileScanTask>> {
  const key = 'delete-ratio-threshold';
  const ratio = Number(options.get(key) ?? 0.3);
  if (!(ratio > 0 && ratio <= 1)) fail({ code: 'sandbox-rule', rule: 'argument-range', name: key });
  const count = numberOf(options, 'delete-file-threshold', Number.POSITIVE_INFINITY);
  const found = new Set<FileScanTask>();
  for (const task of tasks) {
    let deleted = 0;
    for (const file of task.deletes) if (await isFileScoped(table, file)) deleted += file.recordCount;
    if (task.deletes.length >= count || deleted / task.file.recordCount >= ratio) found.add(task);
  }
  return found;
}

/** A second snapshot, without the deletes that are older than every data file of their partition. */
async function withoutDangling(session: Session, target: Target, metadata: TableMetadata): Promise<TableMetadata> {
  const table = openEntry(session.warehouse, { ...target.entry, metadata });
  const files = await liveFiles(table, headOf(metadata, target.branch));
  const data = files.filter(({ content }) => content === 'data');
  const paths = new Set(data.map(({ path }) => path));
  const oldest = new Map<string, number>();
  for (const { partition, sequenceNumber } of data)
    for (const key of [partition.key, '']) oldest.set(key, Math.min(sequenceNumber, oldest.get(key) ?? sequenceNumber));
  const isDangling = (file: DataFile) => {
    if (isDeletionVector(file)) return !paths.has(file.referencedDataFile!);
    const isEquality = file.content === 'equality-deletes';
    const least = oldest.get(
      isEquality && file.spec.fields.every(({ transform }) => transform.kind === 'void') ? '' : file.partition.key,
    );
    return least === undefined || file.sequenceNumber < least + Number(isEquality);
  };
  const dangling = files.filter((file) => file.content !== 'data' && isDangling(file));
  return dangling.length > 0 ? session.producer(target, { operation: 'replace' }).apply(table, dangling) : metadata;
}

export const rewriteDataFiles: Procedure = {
  parameters: { strategy: 'string', sort_order: 'string', options: 'options', where: 'string', branch: 'string' },
  async run(session, whole, args) {
    const { output, work } = session;
    const target = session.onBranch(whole.entry, args.text('branch') ?? 'main');
    const { table, snapshot } = target;
    const { metadata } = table;
    const options = args.options(OPTIONS, CLUSTER_OPTIONS);
    const order = orderOf(metadata, args);
    const filter = await filterOf(session, target, args);
    const tasks = await tasksAt(table, snapshot, filter, work);
    // Java files those of older specs under the current spec's partition of all nulls.
    const partitions = groupBy(tasks, ({ file: { spec, partition } }) =>
      spec.specId === metadata.defaultSpec.specId && partition.values.some((value) => value !== null)
        ? partition.key
        : '',
    );
    const targetBytes = numberOf(options, 'target-file-size-bytes', targetFileBytes(metadata.properties));
    const deleted = await heavilyDeleted(table, tasks, options);
    const groups = fileGroups(partitions, options, targetBytes, (task) => deleted.has(task));

    const hasLineage = metadata.formatVersion > 2;
    const fields = [...metadata.currentSchema.fields, ...(hasLineage ? LINEAGE : [])];
    const rewritten = groups.flat().map(({ file }) => file);
    checkReadable(rewritten, fields.length);
    const added: ContentFile[] = [];
    for (const group of groups) {
      const { rows } = await readRows(table, group, fields, work);
      const pieces = expectedFiles(
        sumOf(group, ({ file }) => file.fileSizeInBytes),
        targetBytes,
      );
      added.push(...(await writeDataFiles(output, metadata, rows, { hasLineage, order, targetBytes, pieces }, work)));
    }
    const result = oneRow({
      rewritten_data_files_count: rewritten.length,
      added_data_files_count: added.length,
      rewritten_bytes_count: sumOf(rewritten, (file) => file.fileSizeInBytes),
      failed_data_files_count: 0,
      removed_delete_files_count: new Set(
        groups.flat().flatMap(({ deletes }) => deletes.filter(isDeletionVector).map(fileKey)),
      ).size,
    });
    if (groups.length === 0) return { target, result, reason: { kind: 'nothing', why: 'too-few-files' } };

    const keepsAge = flagOf(options, 'use-starting-sequence-number', true) && {
      sequenceNumberOf: () => snapshot!.sequenceNumber,
    };
    const producer = session.producer(target, { operation: 'replace', added, ...keepsAge });
    return {
      target,
      result,
      where: filter?.text,
      reason: {
        kind: 'rewrite-data-files',
        strategy: order ? 'sort' : 'binpack',
        rewritten: rewritten.length,
        added: added.length,
      },
      async apply(base) {
        const next = await producer.apply(base, rewritten);
        return flagOf(options, 'remove-dangling-deletes') ? withoutDangling(session, target, next) : next;
      },
      validate: (current) =>
        clashOf(target, current, { files: groups.flat(), deletes: 'own', isSerializable: false }, work),
    };
  },
};
