import type { Problem } from '../base/problem.ts';
import type { SqlTable } from '../base/sql-table.ts';
import type { Json } from '../formats/json.ts';
import type { TableMetadata } from '../iceberg/spec/metadata.ts';
import type { Table, TableFiles } from '../iceberg/table/table.ts';
import type { Storage } from '../storage/storage.ts';
import type { TablesBelow } from './folder/tables-below.ts';

/** What a link or a command says of where a table is. It holds no secret. */
export interface TableAddress {
  /** `sample:NAME`, a folder, a metadata file, a URL, or with a catalog `namespace.table`. */
  table: string;
  catalog?: string | undefined;
  warehouse?: string | undefined;
  /** The metadata file to read, in place of the one that would be chosen. */
  metadata?: string | undefined;
  /** Where the table's recorded location lies now, in place of the automatic relocation. */
  root?: string | undefined;
  /** For `sandbox://…`: the script that makes the warehouse, packed. */
  sandbox?: string | undefined;
}

/** The warehouse that an address's `sandbox` stands for. */
export interface SandboxFiles {
  root: string;
  storage: Storage;
  tables: { name: string[]; location: string; files(metadata: TableMetadata): TableFiles }[];
}

/** What led to the metadata file. */
export interface Pointer {
  kind: 'catalog' | 'version-hint' | 'newest' | 'named';
  /** The catalog, the hint file, the folder that was listed, or the file that was named. */
  source: string;
}

export interface OpenedTable {
  kind: 'table';
  /** Namespace and name, as far as they are known. */
  name: string[];
  sqlName: SqlTable;
  table: Table;
  /** Opens this very metadata file again, whatever is committed later. */
  pinned: TableAddress;
  pointer: Pointer;
  /** Where the table lies, if that is not where its metadata says. */
  relocatedTo: string | undefined;
  /** Metadata files that could be read instead, newest first, as values for `TableAddress.metadata`. */
  otherMetadata: string[];
  notices: Problem[];
}

export interface OpenedView {
  kind: 'view';
  name: string[];
  metadataLocation: string;
  json: Json;
}

export interface OpenedWarehouse {
  kind: 'warehouse';
  tables: { name: string[]; address: TableAddress }[];
  search: TablesBelow['search'];
}

export type Opened = OpenedTable | OpenedView | OpenedWarehouse;
