import type { DroppedFile } from '../../storage/dropped.ts';
import { tell } from '../../worker/client.ts';
import { askAgain } from '../asking/use-ask.ts';
import { currentFields, leavingFor, navigate } from '../link/link.ts';
import { createStore } from '../widgets/store.ts';
import { placeDrop } from './drop-place.ts';

export const FOLDER_INPUT = 'folder-input';

/** Takes dropped files in place of `openFiles`, while the sandbox is in sight. */
export const dropTaker = createStore<((files: File[]) => Promise<void>) | undefined>(undefined);

export function chooseFolder(): void {
  document.getElementById(FOLDER_INPUT)?.click();
}

export function chooseFile(): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    accept: '.zip,.json,.gz,.db,.sqlite,.sqlite3',
  });
  input.addEventListener('change', () => void openFiles(pickedFiles(input.files)));
  input.click();
}

export function pickedFiles(files: FileList | null): DroppedFile[] {
  return [...(files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** Must be called during the drop event, after which the items are gone. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<DroppedFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length > 0 ? (await Promise.all(entries.map(filesIn))).flat() : pickedFiles(files);
}

async function filesIn(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (entry.isFile) {
    // One that cannot be opened is reported as missing if the table needs it.
    const file = await new Promise<File | undefined>((done) =>
      (entry as FileSystemFileEntry).file(done, () => done(undefined)),
    );
    return file ? [{ path: entry.fullPath.slice(1), file }] : [];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: DroppedFile[][] = [];
  // A folder's entries come a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, refuse) => reader.readEntries(done, refuse));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(filesIn))));
  }
}

/** Opens what was dropped or chosen. If that holds the table that the link is about, the link's question is kept. */
export async function openFiles(given: DroppedFile[]): Promise<void> {
  if (given.length === 0) return;
  const { top, prefix, kept } = placeDrop(
    given.map(({ path }) => path),
    currentFields().table,
  );
  const files = given.map(({ path, file }) => ({ path: prefix + path, file }));
  const { result: catalog } = await tell(`folder:${top}`, 'dropFiles', { files });
  if (kept) navigate({ table: kept });
  else if (!catalog) navigate(leavingFor({ view: 'overview', table: `folder:${top}` }));
  else if (catalog !== currentFields().catalog) navigate(leavingFor({ view: '', catalog }));
  await askAgain();
}
