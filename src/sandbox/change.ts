/** Which of a branch's files a statement kept, and which it let go. */
import { type DataFile, fileKey, isDeletionVector } from '../iceberg/spec/manifest.ts';
import { liveFilesCount, type ManifestFile } from '../iceberg/spec/manifest-list.ts';
import type { Snapshot } from '../iceberg/spec/metadata.ts';
import type { Table } from '../iceberg/table/table.ts';
import type { FileKind, FileList, FileNote } from './outcome.ts';

const FILES_LISTED = 500;

export const noteOf = (file: DataFile): FileNote => ({
  path: file.path,
  kind: isDeletionVector(file) ? 'deletion-vector' : file.content,
  bytes: file.fileSizeInBytes,
  rows: file.recordCount,
});

export const manifestNote = ({ path, length }: ManifestFile): FileNote => ({ path, kind: 'manifest', bytes: length });

export const listOf = (files: FileNote[]): FileList => ({ count: files.length, files: files.slice(0, FILES_LISTED) });

const ENDINGS: [RegExp, FileKind][] = [
  [/-deletes\.parquet$/, 'position-deletes'],
  [/\.puffin$/, 'deletion-vector'],
  [/\/snap-[^/]*\.avro$/, 'manifest-list'],
  [/\.avro$/, 'manifest'],
  [/\.json$/, 'metadata'],
  [/\.text$/, 'pointer'],
];

/** Of a file that the sandbox wrote. */
export const kindByName = (path: string): FileKind => ENDINGS.find(([ending]) => ending.test(path))?.[1] ?? 'data';

export interface Side {
  table: Table;
  snapshot: Snapshot | undefined;
}

/** Manifests that both sides have are read only as far as the list needs. */
export async function compareFiles(before: Side, after: Side): Promise<{ reused: FileList; removed: FileList }> {
  const [older, newer] = [
    await before.table.manifestFiles(before.snapshot),
    await after.table.manifestFiles(after.snapshot),
  ];
  const [had, has] = [new Set(older.map(({ path }) => path)), new Set(newer.map(({ path }) => path))];
  const filesIn = async ({ table }: Side, manifests: ManifestFile[]) =>
    (await Promise.all(manifests.map((file) => table.manifest(file)))).flatMap((manifest) => [...manifest.liveFiles()]);
  const [shared, dropped] = [older.filter(({ path }) => has.has(path)), older.filter(({ path }) => !has.has(path))];
  const moved = await filesIn(before, dropped);
  const fresh = new Set(
    (moved.length > 0
      ? await filesIn(
          after,
          newer.filter(({ path }) => !had.has(path)),
        )
      : []
    ).map(fileKey),
  );

  const reused = listOf([...shared.map(manifestNote), ...moved.filter((file) => fresh.has(fileKey(file))).map(noteOf)]);
  for (const manifest of shared) {
    const known = reused.files.length < FILES_LISTED ? undefined : liveFilesCount(manifest);
    const files = known === undefined ? await filesIn(before, [manifest]) : [];
    reused.count += known ?? files.length;
    reused.files.push(...files.slice(0, FILES_LISTED - reused.files.length).map(noteOf));
  }
  return {
    reused,
    removed: listOf([...moved.filter((file) => !fresh.has(fileKey(file))).map(noteOf), ...dropped.map(manifestNote)]),
  };
}
