import { keptEntries, planScan } from '../../iceberg/scan/plan.ts';
import { fileKey, isDeletionVector } from '../../iceberg/spec/manifest.ts';
import { type ContentFile, groupBy, sumOf } from '../../iceberg/write/content-file.ts';
import { type Deletion, positionsIn, writeDeletes } from '../../iceberg/write/deletes.ts';
import { numberOf } from '../../iceberg/write/properties.ts';
import { headOf } from '../../iceberg/write/updates.ts';
import { checkReadable, liveFiles, tasksAt } from '../rows.ts';
import { oneRow, type Procedure } from './arguments.ts';
import { CLUSTER_OPTIONS, fileGroups, filterOf, SIZE_OPTIONS } from './file-groups.ts';

/** It leaves out the positions in files that are gone. In version 3 it turns position delete files into vectors. */
export const rewritePositionDeletes: Procedure = {
  parameters: { options: 'options', where: 'string' },
  async run(session, target, args) {
    const { output, work } = session;
    const { table, snapshot } = target;
    const { metadata } = table;
    const options = args.options(SIZE_OPTIONS, CLUSTER_OPTIONS);
    const plan = await planScan(
      table,
      { snapshot, schema: metadata.currentSchema },
      await filterOf(session, target, args),
      work,
    );
    const files = plan.manifests
      .flatMap((planned) => [...keptEntries(planned)].map((index) => planned.manifest!.dataFile(index)))
      .filter(({ content }) => content === 'position-deletes');
    const partitions = groupBy(
      files.map((file) => ({ file })),
      ({ file }) => file.partition.key,
    );
    const targetBytes = numberOf(
      options,
      'target-file-size-bytes',
      numberOf(metadata.properties, 'write.delete.target-file-size-bytes', 64 * 2 ** 20),
    );
    const picked = fileGroups(partitions, options, targetBytes);
    // A data file's vector must hold all its deletes, so in version 3 a partition is taken whole.
    const isPicked = ([first]: (typeof partitions)[number]) =>
      picked.some(([other]) => other!.file.partition.key === first!.file.partition.key);
    const groups = files.every(isDeletionVector)
      ? []
      : metadata.formatVersion > 2
        ? partitions.filter(isPicked)
        : picked;
    const rewritten = groups.flat().map(({ file }) => file);
    checkReadable(rewritten, 2);

    const tasks = await tasksAt(table, snapshot, undefined, work);
    const sequenceNumbers = new Map<ContentFile, number>();
    for (const group of groups) {
      const keys = new Set(group.map(({ file }) => fileKey(file)));
      const deletions: Deletion[] = [];
      for (const { file, deletes } of tasks) {
        const positions = await positionsIn(
          table,
          file,
          deletes.filter((one) => keys.has(fileKey(one))),
          work,
        );
        if (positions.length > 0) deletions.push({ file, positions });
      }
      const newest = Math.max(...group.map(({ file }) => file.sequenceNumber));
      for (const file of await writeDeletes(output, metadata, deletions)) sequenceNumbers.set(file, newest);
    }
    const added = [...sequenceNumbers.keys()];
    const result = oneRow({
      rewritten_delete_files_count: rewritten.length,
      added_delete_files_count: added.length,
      rewritten_bytes_count: sumOf(rewritten, (file) => file.contentSizeInBytes ?? file.fileSizeInBytes),
      added_bytes_count: sumOf(added, (file) => file.contentSizeInBytes ?? file.fileSizeInBytes),
    });
    if (groups.length === 0)
      return {
        target,
        result,
        reason: { kind: 'nothing', why: files.every(isDeletionVector) ? 'unchanged' : 'too-few-files' },
      };
    const producer = session.producer(target, {
      operation: 'replace',
      added,
      sequenceNumberOf: (file) => sequenceNumbers.get(file)!,
    });
    return {
      target,
      result,
      reason: { kind: 'rewrite-position-deletes', rewritten: rewritten.length, added: added.length },
      apply: (base) => producer.apply(base, rewritten),
      async validate(current) {
        const live = await liveFiles(current, headOf(current.metadata, target.branch));
        const [keys, known] = [new Set(live.map(fileKey)), new Set(files.map(fileKey))];
        const needed = [...rewritten.map(fileKey), ...added.flatMap((file) => file.referencedDataFile ?? [])];
        const gone = needed.find((key) => !keys.has(key));
        if (gone) return { conflict: 'file-removed', file: gone.replace(/#\d+$/, '') };
        const isRival = (file: (typeof live)[number]) =>
          added.some((own) => own.referencedDataFile === file.referencedDataFile);
        const rival = live.find((file) => isDeletionVector(file) && !known.has(fileKey(file)) && isRival(file));
        return rival && { conflict: 'deletes-added', file: rival.referencedDataFile };
      },
    };
  },
};
