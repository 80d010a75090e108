/** Position delete files for format version 2, and deletion vectors in a Puffin file for version 3. */
import { concatBytes, crc32, encodeUtf8, viewOf } from '../../base/bytes.ts';
import type { Work } from '../../base/work.ts';
import { writeRoaring } from '../../formats/roaring-write.ts';
import { mergePositions, readDeletionVector } from '../read/position-deletes.ts';
import { RowReader } from '../read/reader.ts';
import type { FileScanTask } from '../scan/task.ts';
import { type DataFile, isDeletionVector } from '../spec/manifest.ts';
import type { TableMetadata } from '../spec/metadata.ts';
import { RESERVED } from '../spec/types.ts';
import { compareStrings } from '../spec/values.ts';
import type { Table } from '../table/table.ts';
import { type ContentFile, groupBy, newDataPath } from './content-file.ts';
import { parquetOf } from './data-files.ts';
import { metricsOf } from './metrics.ts';
import type { Output } from './output.ts';
import { choiceOf } from './properties.ts';

/** Distinct ascending positions in one data file. */
export interface Deletion {
  file: DataFile;
  positions: Float64Array;
}

const PUFFIN_MAGIC = encodeUtf8('PFA1');
const VECTOR_MAGIC = Uint8Array.of(0xd1, 0xd3, 0x39, 0x64);

const isPerFile = ({ formatVersion, properties }: TableMetadata): boolean =>
  formatVersion > 2 || choiceOf(properties, 'write.delete.granularity', ['file', 'partition']) === 'file';

/** Whether a delete file holds positions in one data file only. */
export async function isFileScoped(table: Table, file: DataFile): Promise<boolean> {
  if (file.content !== 'position-deletes') return false;
  if (file.referencedDataFile !== undefined) return true;
  const paths = await table.metrics(await table.manifest(file.manifest), RESERVED.deleteFilePath);
  const lower = paths.lowerBounds[file.index];
  return typeof lower === 'string' && lower === paths.upperBounds[file.index];
}

/** What some position delete files or vectors hold for one data file. */
export async function positionsIn(
  table: Table,
  file: DataFile,
  deletes: DataFile[],
  work: Work,
): Promise<Float64Array> {
  const plain = deletes.filter((one) => !isDeletionVector(one));
  const lists = plain.length > 0 ? await new RowReader(table, work).deletedIn(file.path, plain) : [];
  for (const vector of deletes.filter(isDeletionVector))
    lists.push(await readDeletionVector(table, vector, file.recordCount, work));
  return mergePositions(lists, file.recordCount);
}

/** A data file's new deletes take in its earlier ones, and replace those that were its own. */
export async function addDeletes(output: Output, table: Table, marked: Map<FileScanTask, number[]>, work: Work) {
  const { metadata } = table;
  const replaced: DataFile[] = [];
  const deletions: Deletion[] = [];
  for (const [{ file, deletes }, positions] of marked) {
    const earlier = isPerFile(metadata) ? deletes.filter(({ content }) => content === 'position-deletes') : [];
    const own: DataFile[] = [];
    for (const one of earlier) if (await isFileScoped(table, one)) own.push(one);
    // Readers ignore every position delete file once there is a vector, so that must hold them all.
    const merged = await positionsIn(table, file, metadata.formatVersion > 2 ? earlier : own, work);
    deletions.push({ file, positions: mergePositions([merged, Float64Array.from(positions)], file.recordCount) });
    replaced.push(...own);
  }
  return { added: await writeDeletes(output, metadata, deletions), replaced };
}

export async function writeDeletes(
  output: Output,
  metadata: TableMetadata,
  deletions: Deletion[],
): Promise<ContentFile[]> {
  if (deletions.length === 0) return [];
  if (metadata.formatVersion > 2) return writeVectors(output, metadata, deletions);
  const files: ContentFile[] = [];
  for (const group of groupBy(deletions, ({ file }) => (isPerFile(metadata) ? file.path : file.partition.key)))
    files.push(await writePositions(output, metadata, group));
  return files;
}

async function writePositions(output: Output, metadata: TableMetadata, deletions: Deletion[]): Promise<ContentFile> {
  const fields = [RESERVED.deleteFilePath, RESERVED.deletePos];
  const rows = deletions
    .toSorted((a, b) => compareStrings(a.file.path, b.file.path))
    .flatMap(({ file, positions }) => Array.from(positions, (position) => [file.path, BigInt(position)]));
  const { spec, partition, path: first } = deletions[0]!.file;
  const bytes = await parquetOf(metadata, fields, rows);
  const path = newDataPath(output, metadata.location, { spec, partition }, '-deletes.parquet');
  output.write(path, 'position-deletes', bytes, rows.length);
  const isScoped = deletions.length === 1;
  return {
    content: 'position-deletes',
    path,
    format: 'PARQUET',
    spec,
    partition,
    recordCount: rows.length,
    fileSizeInBytes: bytes.length,
    referencedDataFile: isScoped ? first : undefined,
    details: metricsOf(fields, rows, bytes, () => (isScoped ? Number.POSITIVE_INFINITY : 'counts')),
  };
}

function wordOf(value: number, isLittleEndian = false): Uint8Array {
  const bytes = new Uint8Array(4);
  viewOf(bytes).setUint32(0, value, isLittleEndian);
  return bytes;
}

function writeVectors(output: Output, metadata: TableMetadata, deletions: Deletion[]): ContentFile[] {
  let end = PUFFIN_MAGIC.length;
  const blobs = deletions.map(({ file, positions }) => {
    const body = concatBytes([VECTOR_MAGIC, writeRoaring(positions)]);
    const bytes = concatBytes([wordOf(body.length), body, wordOf(crc32(body))]);
    end += bytes.length;
    return { file, count: positions.length, bytes, offset: end - bytes.length };
  });
  const footer = encodeUtf8(
    JSON.stringify({
      blobs: blobs.map(({ file, count, bytes, offset }) => ({
        type: 'deletion-vector-v1',
        fields: [RESERVED.pos.id],
        'snapshot-id': -1,
        'sequence-number': -1,
        offset,
        length: bytes.length,
        properties: { 'referenced-data-file': file.path, cardinality: String(count) },
      })),
      properties: { 'created-by': 'Bergscope' },
    }),
  );
  const trailer = [PUFFIN_MAGIC, footer, wordOf(footer.length, true), wordOf(0), PUFFIN_MAGIC];
  const puffin = concatBytes([PUFFIN_MAGIC, ...blobs.map(({ bytes }) => bytes), ...trailer]);
  const path = newDataPath(output, metadata.location, undefined, '-deletes.puffin');
  output.write(
    path,
    'deletion-vector',
    puffin,
    blobs.reduce((sum, { count }) => sum + count, 0),
  );
  return blobs.map(({ file, count, bytes, offset }) => ({
    content: 'position-deletes',
    path,
    format: 'PUFFIN',
    spec: file.spec,
    partition: file.partition,
    recordCount: count,
    fileSizeInBytes: puffin.length,
    referencedDataFile: file.path,
    contentOffset: offset,
    contentSizeInBytes: bytes.length,
    details: {},
  }));
}
