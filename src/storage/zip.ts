import {
  ERR_EOCDR_NOT_FOUND,
  type FileEntry,
  Reader,
  Uint8ArrayWriter,
  ZipReader,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { Cache } from '../base/cache.ts';
import { blame, DamageError, damaged, wrongStart } from '../base/damage.ts';
import { LIMITS } from '../base/limits.ts';
import { fail, messageOf } from '../base/problem.ts';
import { FileTree } from './file-tree.ts';
import { pathOf } from './location.ts';
import { checkReadSize } from './read-limit.ts';
import type { Storage } from './storage.ts';

const unpacked = new Cache<Uint8Array>(256 * 2 ** 20, (bytes) => bytes.length + 1);
let archiveCount = 0;

class StorageReader extends Reader<Storage> {
  readonly #storage: Storage;
  readonly #location: string;

  constructor(storage: Storage, location: string, size: number) {
    super(storage);
    this.#storage = storage;
    this.#location = location;
    this.size = size;
  }

  override readUint8Array(offset: number, length: number): Promise<Uint8Array> {
    return this.#storage.read(this.#location, { offset, length });
  }
}

/** The files of a zip archive, as `ARCHIVE!/…`. Only its directory is read now, and each file when it is wanted. */
export async function zipStorage(storage: Storage, archive: string): Promise<Storage> {
  const id = archiveCount++;
  const tree = new FileTree<FileEntry>();
  const head = await storage.read(archive, { offset: 0, length: 256 });
  try {
    if (head[0] !== 0x50 || head[1] !== 0x4b) wrongStart(head, 'the letters PK at its start');
    const reader = new ZipReader(new StorageReader(storage, archive, await storage.size(archive)), {
      useWebWorkers: false,
      checkCrc32: true,
      decodeText: decodeName,
    });
    for await (const entry of reader.getEntriesGenerator()) {
      const path = entry.filename.replaceAll('\\', '/').replace(/^\.\//, '');
      if (path.split('/').length > LIMITS.nesting)
        damaged('too-large', `its folders are more than ${LIMITS.nesting} deep`);
      if (!entry.directory && !path.endsWith('/')) tree.add(path, entry, { size: entry.uncompressedSize });
    }
  } catch (error) {
    const isCut = messageOf(error) === ERR_EOCDR_NOT_FOUND;
    throw blame(isCut ? new DamageError('truncated', 'it has no directory at its end') : error, archive, 'zip');
  }

  const entryAt = (location: string) => tree.file(pathOf(location)) ?? fail({ code: 'file-missing', file: location });
  return {
    async read(location, range, _signal, { maxBytes } = {}) {
      if (maxBytes) checkReadSize(location, entryAt(location).uncompressedSize, maxBytes);
      const bytes = await unpacked.get(`${id} ${location}`, () => unpack(entryAt(location), location));
      return range ? bytes.slice(range.offset, range.offset + range.length) : bytes.slice();
    },
    size: async (location) => entryAt(location).uncompressedSize,
    list: async (folder) => tree.list(pathOf(folder)),
  };
}

async function unpack(entry: FileEntry, location: string): Promise<Uint8Array> {
  if (entry.encrypted) fail({ code: 'encrypted', file: location });
  try {
    if (entry.uncompressedSize > LIMITS.decompressedBytes) {
      damaged('too-large', `it unpacks to more than ${LIMITS.decompressedBytes} bytes`);
    }
    return await entry.getData(new Uint8ArrayWriter());
  } catch (error) {
    throw blame(error, location, 'zip');
  }
}

// Most tools write UTF-8 whether or not they say so. Japanese Windows writes Shift JIS.
function decodeName(bytes: Uint8Array): string | undefined {
  for (const encoding of ['utf-8', 'shift_jis']) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      // Try the next encoding. If none fits, the library decodes the name.
    }
  }
  return undefined;
}
