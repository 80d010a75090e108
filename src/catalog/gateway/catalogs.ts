import { fail } from '../../base/problem.ts';
import { isJsonObject } from '../../formats/json.ts';
import type { HttpClient } from '../../storage/http/client.ts';
import { folderOf, hostOf, isWithin, schemeOf } from '../../storage/location.ts';
import { routed } from '../../storage/routed.ts';
import type { Storage } from '../../storage/storage.ts';
import { tableFolderOf } from '../folder/find.ts';
import { follow, loadFrom, type PointerCatalog } from '../pointers/pointers.ts';
import { type Loaded, TableGrant } from '../rest/grant.ts';
import { listNamespace, type NamespaceContents } from '../rest/listing.ts';
import type { RestSession } from '../rest/session.ts';
import type { OwnSettings } from '../settings/properties.ts';
import type { Redactor } from '../settings/redactor.ts';
import { remoteStorage } from './stores.ts';

/** What the gateway needs of a catalog of any type. */
export interface Catalog {
  list(namespace: string[], signal?: AbortSignal): Promise<NamespaceContents>;
  table(name: string[]): CatalogEntry;
}

export interface CatalogEntry {
  load(signal?: AbortSignal): Promise<Loaded>;
  storageFor(location: string): Promise<Storage>;
}

/** What a catalog's tables are read with. */
export interface Reach {
  http: HttpClient;
  own: OwnSettings;
  /** Fails unless the location's host may be asked, given those that the catalog names. */
  check(location: string, named: string[]): void;
  /** The disk for a path. `folder` is the table's own by the catalog's word, where the path lies in it. */
  disk(path: string, folder?: string): Promise<Storage>;
}

export function restCatalog(session: RestSession, redactor: Redactor, reach: Reach): Catalog {
  return {
    list: (namespace, signal) => listNamespace(session, namespace, signal),
    table(name) {
      const grant = new TableGrant(session, name, reach.own.properties, redactor);
      const remote = remoteStorage(reach.http, reach.own, grant);
      return {
        load: (signal) => grant.load(signal),
        async storageFor(location) {
          await grant.checkReadable();
          if (!schemeOf(location)) return reach.disk(location);
          reach.check(location, await grant.hosts());
          return remote;
        },
      };
    },
  };
}

/** Every table of such a catalog is read with the user's own credentials. */
export function pointerCatalog(pointers: PointerCatalog, url: string, reach: Reach): Catalog {
  const remote = remoteStorage(reach.http, reach.own);

  function storageAt(location: string, metadataFile: string, named: unknown[] = []): Storage | Promise<Storage> {
    if (schemeOf(location)) {
      reach.check(location, [metadataFile, ...named].filter((each) => typeof each === 'string').map(hostOf));
      return remote;
    }
    const folder = tableFolderOf(folderOf(metadataFile) ?? fail({ code: 'file-missing', file: metadataFile }));
    return reach.disk(location, !schemeOf(folder) && isWithin(location, folder) ? folder : undefined);
  }

  return {
    list: (namespace, signal) => pointers.list(namespace, signal),
    table(name) {
      let known: { file: string; named: unknown[] } | undefined;
      let loading: Promise<unknown> | undefined;
      async function load(signal?: AbortSignal) {
        const place = await follow(pointers, url, name, signal);
        const file = place.metadataLocation;
        const loaded = await loadFrom(
          routed(() => storageAt(file, file)),
          place,
          signal,
        );
        const { location, properties } = loaded.json;
        known = { file, named: [location, isJsonObject(properties) && properties['write.data.path']] };
        return loaded;
      }
      return {
        load,
        async storageFor(location) {
          if (!known) await (loading ??= load().finally(() => (loading = undefined)));
          return storageAt(location, known!.file, known!.named);
        },
      };
    },
  };
}
