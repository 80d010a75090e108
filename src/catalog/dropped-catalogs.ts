import { Cache } from '../base/cache.ts';
import { schemeOf } from '../storage/location.ts';
import { routed } from '../storage/routed.ts';
import type { Storage } from '../storage/storage.ts';
import type { CatalogAddress, Gateway } from './gateway/gateway.ts';
import { follow, loadFrom, type PointerCatalog } from './pointers/pointers.ts';

const isDropped = (location: string) => schemeOf(location) === 'folder';

/** The SQLite catalogs among the files that were dropped on the page, as `folder:NAME/catalog.db`. */
export class DroppedCatalogs {
  readonly #files: Storage;
  readonly #opened = new Cache<PointerCatalog>(4);

  constructor(files: Storage) {
    this.#files = files;
  }

  forget(): void {
    this.#opened.clear();
  }

  /** Adds them to a gateway, which cannot see what was dropped. */
  addedTo(gateway: Gateway): Gateway {
    const storage = routed((location) => (isDropped(location) ? this.#files : gateway.storage()));
    return {
      configure: (connection) => gateway.configure(connection),
      approve: (location) => gateway.approve(location),
      absolute: (path) => gateway.absolute(path),
      list: async (address, namespace, signal) =>
        isDropped(address.catalog)
          ? (await this.#open(address)).list(namespace, signal)
          : gateway.list(address, namespace, signal),
      load: async (table, signal) =>
        isDropped(table.catalog)
          ? loadFrom(storage, await follow(await this.#open(table), table.catalog, table.name, signal), signal)
          : gateway.load(table, signal),
      storage: (table) => (table && isDropped(table.catalog) ? storage : gateway.storage(table)),
    };
  }

  #open({ catalog, warehouse = '' }: CatalogAddress): Promise<PointerCatalog> {
    return this.#opened.get(JSON.stringify([catalog, warehouse]), async () =>
      (await import('./pointers/sqlite.ts')).sqliteCatalog(this.#files, catalog, { warehouse }),
    );
  }
}
