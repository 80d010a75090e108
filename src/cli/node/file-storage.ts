import { constants, fstatSync, lstatSync, realpathSync, type Stats, statSync } from 'node:fs';
import { type FileHandle, open, readdir } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { fail, messageOf, ProblemError } from '../../base/problem.ts';
import { join } from '../../storage/location.ts';
import { checkReadSize } from '../../storage/read-limit.ts';
import type { FileVersion, Storage, StorageEntry } from '../../storage/storage.ts';

/** This computer's files, by absolute path. */
export const fileStorage: Storage = {
  read: (location, range, _signal, { maxBytes, onVersion } = {}) =>
    withFile(location, async (file, facts) => {
      const { size } = facts;
      const offset = range?.offset ?? 0;
      const length = Math.max(0, Math.min(range?.length ?? size, size - offset));
      checkReadSize(location, length, maxBytes);
      const bytes = new Uint8Array(length);
      let filled = 0;
      while (filled < bytes.length) {
        const { bytesRead } = await file.read(bytes, filled, length - filled, offset + filled);
        if (bytesRead === 0) break;
        filled += bytesRead;
      }
      // The second look catches a file that was written over during the read.
      onVersion?.(versionOf(facts));
      onVersion?.(versionOf(fstatSync(file.fd)));
      return bytes.subarray(0, filled);
    }),

  size: (location) => withFile(location, async (_, { size }) => size),

  async list(folder) {
    const names = await readdir(join(folder, '')).catch((error) => (isAbsent(error) ? [] : refuse(folder, error)));
    return names.flatMap((name) => describe(folder, name));
  },
};

const versionOf = ({ ino, mtimeMs, size }: Stats): FileVersion => ({ tag: `${ino} ${mtimeMs}`, size });

// Synchronous, since a folder can hold tens of thousands of manifests and a promise costs more than the call.
function describe(folder: string, name: string): StorageEntry[] {
  try {
    const facts = statSync(join(folder, name));
    if (facts.isDirectory()) return leadsBack(folder, name) ? [] : [{ name, kind: 'folder' }];
    return facts.isFile() ? [{ name, kind: 'file', size: facts.size, modifiedMs: facts.mtimeMs }] : [];
  } catch {
    // A dangling link is no entry.
    return [];
  }
}

/** A link to a folder on the way here would have a search find the same files again and again. */
function leadsBack(folder: string, name: string): boolean {
  const link = join(folder, name);
  if (!lstatSync(link).isSymbolicLink()) return false;
  const target = realpathSync(link);
  for (let above = resolve(folder); ; above = dirname(above)) {
    if (realpathSync(above) === target) return true;
    if (above === dirname(above)) return false;
  }
}

async function withFile<T>(location: string, read: (file: FileHandle, facts: Stats) => Promise<T>): Promise<T> {
  let file: FileHandle | undefined;
  try {
    // Opening a named pipe would otherwise wait for ever.
    file = await open(location, constants.O_RDONLY | constants.O_NONBLOCK);
    const facts = await file.stat();
    return facts.isFile() ? await read(file, facts) : fail({ code: 'file-missing', file: location });
  } catch (error) {
    return refuse(location, error);
  } finally {
    await file?.close();
  }
}

function isAbsent(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'EISDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
}

function refuse(file: string, error: unknown): never {
  if (error instanceof ProblemError) throw error;
  return fail(
    isAbsent(error) ? { code: 'file-missing', file } : { code: 'file-unreadable', file, detail: messageOf(error) },
  );
}
