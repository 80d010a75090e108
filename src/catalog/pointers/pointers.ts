import { fail } from '../../base/problem.ts';
import type { JsonObject } from '../../formats/json.ts';
import { METADATA_READ, readMetadataJson } from '../../iceberg/spec/metadata-json.ts';
import { localPath } from '../../storage/location.ts';
import type { Storage } from '../../storage/storage.ts';
import type { Loaded } from '../rest/grant.ts';
import type { NamespaceContents } from '../rest/listing.ts';

/** A catalog that holds only the location of each table's metadata file, and grants no access to it. */
export interface PointerCatalog {
  list(namespace: string[], signal?: AbortSignal): Promise<NamespaceContents>;
  /** Undefined where there is no such table or view. */
  pointer(name: string[], signal?: AbortSignal): Promise<string | undefined>;
  /** For a catalog that is a file: where a metadata file lies, if it was copied along with the catalog. */
  copyOf?(pointer: string): Promise<string | undefined>;
}

/** Where a table's metadata file is to be read. */
export async function follow(catalog: PointerCatalog, url: string, name: string[], signal?: AbortSignal) {
  const pointer =
    (await catalog.pointer(name, signal)) ??
    fail({ code: 'table-unknown', name: name.join('.'), catalog: url, detail: '' });
  const copy = await catalog.copyOf?.(pointer);
  return { metadataLocation: copy ?? localPath(pointer), isCopy: copy !== undefined };
}

export async function loadFrom(
  storage: Storage,
  place: Pick<Loaded, 'metadataLocation' | 'isCopy'>,
  signal?: AbortSignal,
): Promise<Loaded> {
  const file = place.metadataLocation;
  const json = readMetadataJson(file, await storage.read(file, undefined, signal, METADATA_READ)) as JsonObject;
  return { ...place, kind: json['view-uuid'] === undefined ? 'table' : 'view', json };
}
