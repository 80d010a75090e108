import type { Problem } from '../base/problem.ts';
import { publicUrl } from '../base/secrets.ts';
import type { Work } from '../base/work.ts';
import type { JsonObject } from '../formats/json.ts';
import type { TableMetadata } from '../iceberg/spec/metadata.ts';
import { METADATA_READ, readMetadataJson } from '../iceberg/spec/metadata-json.ts';
import { type Relocation, relocationFrom, relocationTo } from '../iceberg/table/relocation.ts';
import { folderOf, join, localPath, nameOf, rootOf } from '../storage/location.ts';
import type { Storage } from '../storage/storage.ts';
import { isArchive, isInArchive } from './archives.ts';
import { find, tableFolderOf } from './folder/find.ts';
import type { CatalogTable, Gateway } from './gateway/gateway.ts';
import type { OpenedWarehouse, Pointer } from './opened.ts';
import { typedForm } from './typed-location.ts';

/** A metadata file, and how it was come by. */
export interface Origin {
  kind: 'metadata';
  name: string[];
  metadataLocation: string;
  json: JsonObject;
  pointer: Pointer;
  /** The names of the metadata files beside it, highest version first; undefined where that is not known. */
  beside: string[] | undefined;
  notices: Problem[];
  /** How to read the table's files, unless the user says where they are. */
  relocation(metadata: TableMetadata): Relocation | undefined;
}

/** `named` is a metadata file's name, to read in place of the current one. */
export async function originAt(
  storage: Storage,
  typed: string,
  named: string | undefined,
  work: Work,
  enough?: number,
): Promise<Origin | OpenedWarehouse> {
  // A folder may be called x.zip too.
  const isZipFile = isArchive(typed) && !(await storage.list(typed, work.signal).catch(() => undefined))?.length;
  const location = isZipFile ? `${typed}!` : typed;
  const found = await find(storage, location, named, work, enough);
  if (found.kind === 'warehouse') {
    const [only, ...others] = found.tables;
    // Zipping a table puts its folder at the top of the archive.
    if (isZipFile && only && others.length === 0 && found.search !== 'begun')
      return originAt(storage, join(location, ...only), named, work);
    const tables = found.tables.map((name) => ({ name, address: { table: typedForm(join(location, ...name)) } }));
    return { ...found, tables };
  }
  const { folder, choice } = found;
  return {
    kind: 'metadata',
    name: [tableName(folder.location)],
    metadataLocation: join(folder.location, choice.name),
    json: await folder.json(choice.name),
    pointer: choice.pointer,
    beside: folder.isListed ? folder.names.map(({ name }) => name) : undefined,
    notices: choice.notices,
    relocation: (metadata) =>
      folder.isTableRoot
        ? relocationTo(metadata, folder.location)
        : relocationFrom(metadata, folder.location, (name) => folder.has(name)),
  };
}

function tableName(metadataFolder: string): string {
  const root = tableFolderOf(metadataFolder);
  const archive = isInArchive(root) ? nameOf(rootOf(root).slice(0, -'.zip!'.length)) : '';
  return nameOf(root) || archive || nameOf(metadataFolder) || root;
}

export async function originIn(
  gateway: Gateway,
  table: CatalogTable,
  named: string | undefined,
  work: Work,
): Promise<Origin> {
  const { metadataLocation: current, json, isCopy } = await gateway.load(table, work.signal);
  const folder = folderOf(current) ?? current;
  const relocation = (metadata: TableMetadata) => (isCopy ? relocationFrom(metadata, folder) : undefined);
  const origin = { kind: 'metadata', name: table.name, beside: undefined, relocation } as const;
  if (named === undefined || named === nameOf(current)) {
    return {
      ...origin,
      metadataLocation: current,
      json,
      pointer: { kind: 'catalog', source: publicUrl(table.catalog) },
      notices: [],
    };
  }
  const logged = JSON.stringify(json['metadata-log'] ?? [], ['metadata-file']);
  const earlier = (JSON.parse(logged) as { 'metadata-file'?: string }[]).map((entry) => entry['metadata-file'] ?? '');
  const recorded = isCopy ? undefined : earlier.find((location) => nameOf(location) === named);
  const file = recorded === undefined ? join(folder, named) : localPath(recorded);
  return {
    ...origin,
    metadataLocation: file,
    json: readMetadataJson(
      file,
      await gateway.storage(table).read(file, undefined, work.signal, METADATA_READ),
    ) as JsonObject,
    pointer: { kind: 'named', source: file },
    notices: [{ code: 'newer-metadata', chosen: named, newer: nameOf(current) }],
  };
}
