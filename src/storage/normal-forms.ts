import { problemOf } from '../base/problem.ts';
import type { Storage } from './storage.ts';

/** A path with its names, from each in turn onwards, composed or decomposed: が as one character, or as か and a mark. */
export function otherForms(path: string): string[] {
  const names = path.split('/');
  const forms = ['NFD', 'NFC'].flatMap((form) =>
    names.map((_, from) => names.map((name, i) => (i < from ? name : name.normalize(form))).join('/')),
  );
  return [...new Set(forms)].filter((other) => other !== path);
}

// These two failures show that the file was found, so no other spelling is tried.
function unlessFound(error: unknown): undefined {
  if (['file-replaced', 'read-too-large'].includes(problemOf(error).code)) throw error;
  return undefined;
}

/** Finds files that were copied through macOS, which decomposes their names, under the names that a table records. */
export function inAnyForm(storage: Storage): Storage {
  async function first<T>(path: string, attempt: (path: string) => Promise<T>): Promise<T> {
    try {
      return await attempt(path);
    } catch (error) {
      for (const other of problemOf(error).code === 'file-missing' ? otherForms(path) : []) {
        const found = await attempt(other).catch(unlessFound);
        if (found !== undefined) return found;
      }
      throw error;
    }
  }
  return {
    read: (path, ...rest) => first(path, (form) => storage.read(form, ...rest)),
    size: (path, signal) => first(path, (form) => storage.size(form, signal)),
    list: (folder, signal) => storage.list(folder, signal),
  };
}
