import { decodePath, folderOf, join, localPath, pathOf, schemeOf } from '../../storage/location.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Properties } from '../settings/properties.ts';
import type { PointerCatalog } from './pointers.ts';
import { sqlCatalog } from './sql.ts';
import { sqliteFile } from './sqlite-file.ts';

// A table's folder, `metadata`, and the file.
const FEWEST_NAMES = 3;

/** The file in SQLAlchemy's URL, where a fourth slash makes the path absolute, in JDBC's, or given by its path. */
export function sqlitePath(uri: string): string {
  const path = uri.replace(/^(sqlite(\+\w+)?:\/\/\/?|jdbc:sqlite:)/i, '');
  return /^file:/i.test(path) ? decodePath(localPath(path)) : path;
}

export async function sqliteCatalog(storage: Storage, file: string, settings: Properties): Promise<PointerCatalog> {
  const catalog = await sqlCatalog(file, sqliteFile(storage, file), settings);
  const exists = (location: string) => storage.size(location).then(Boolean, () => false);
  const isDropped = schemeOf(file) === 'folder';

  /** The warehouse may be the file's folder, lie in it under any name, or lie beside it. */
  async function nearFolders(): Promise<string[]> {
    const home = folderOf(file)!;
    const inner = ((await storage.list(home).catch(() => [])) ?? []).filter(({ kind }) => kind === 'folder');
    return [home, ...inner.map(({ name }) => join(home, name)), folderOf(home) ?? home];
  }
  let near: Promise<string[]> | undefined;

  return {
    ...catalog,
    async copyOf(pointer) {
      const recorded = localPath(pointer).replaceAll('\\', '/');
      if (!isDropped && (schemeOf(recorded) || (await exists(recorded)))) return undefined;
      const names = pathOf(recorded).split('/');
      const folders = await (near ??= nearFolders());
      for (let skipped = 0; skipped <= names.length - FEWEST_NAMES; skipped++) {
        for (const folder of folders) {
          const copy = join(folder, ...names.slice(skipped).filter((name) => name && name !== '.'));
          if (await exists(copy)) return copy;
        }
      }
      return undefined;
    },
  };
}
