import { existsSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { fail } from '../../base/problem.ts';
import { isArchive, isInArchive } from '../../catalog/archives.ts';
import { tableFolderOf } from '../../catalog/folder/find.ts';
import type { Gateway } from '../../catalog/gateway/gateway.ts';
import { HostRules } from '../../catalog/gateway/host-rules.ts';
import { catalogTypeOf } from '../../catalog/settings/catalog-type.ts';
import { catalogUrl, type Properties } from '../../catalog/settings/properties.ts';
import { parseLocation, typedForm } from '../../catalog/typed-location.ts';
import { folderOf, rootOf, schemeOf } from '../../storage/location.ts';
import { absolutePath } from '../node/paths.ts';
import { catalogProperties, nodeGateway, type OnNotice, wholeDisk } from '../platform.ts';
import { confinedStorage } from './confined.ts';

export interface LaunchOptions {
  location?: string | undefined;
  catalog?: string | undefined;
  warehouse?: string | undefined;
  properties: Properties;
  onNotice?: OnNotice;
}

/** What a command line opens: the gateway that may read it and no more, and the part of the link that names it. */
export async function prepareLaunch(options: LaunchOptions): Promise<{ gateway: Gateway; hash: string }> {
  const hosts = new HostRules();
  const { properties, onNotice } = options;
  const settings = options.catalog ? await catalogProperties(options.catalog, properties, onNotice) : undefined;
  const catalog = settings && catalogUrl(settings.uri!);
  const warehouse = catalog && (options.warehouse ?? settings?.warehouse);
  const typed = options.location === undefined || catalog ? undefined : parseLocation(options.location);
  const path = typed && !schemeOf(typed.location) ? absolutePath(typed.location) : undefined;
  // A catalog on this computer may keep its tables on its disk.
  const kept = warehouse && /^(file:|\/)/.test(warehouse) ? absolutePath(parseLocation(warehouse).location) : undefined;
  // A SQLite catalog may have been copied away from the warehouse that its settings name.
  const isMoved = kept && catalogTypeOf(catalog ?? '') !== 'rest' && !existsSync(kept);
  const served = path ?? (isMoved ? undefined : kept);

  const gateway = await nodeGateway(
    properties,
    {
      hosts,
      wholeDisk: { ...wholeDisk, confinedTo: confinedStorage },
      disk: served ? await diskAt(served) : undefined,
      given: async (asked) => (catalog && catalogUrl(asked) === catalog ? settings : undefined),
    },
    onNotice,
  );
  if (typed && !path) await gateway.configure({ kind: 'storage', url: typed.location, properties: typed.secrets });
  const table = path ?? (typed ? typedForm(typed.location) : options.location);
  const fields = Object.entries({ table, catalog, warehouse }).flatMap(([name, value]) =>
    value ? `${name}=${encodeURIComponent(value).replace(/%2F|%3A/g, decodeURIComponent)}` : [],
  );
  return { gateway, hash: `#/${table ? 'overview' : ''}${fields.length > 0 ? '?' : ''}${fields.join('&')}` };
}

async function diskAt(location: string) {
  const path = isInArchive(location) ? rootOf(location).slice(0, -1) : location;
  const facts = statSync(path, { throwIfNoEntry: false }) ?? fail({ code: 'no-table', location, found: 'nothing' });
  // A metadata file or folder stands for its table.
  const folder = facts.isDirectory() || isArchive(path) ? path : folderOf(path)!;
  const top = tableFolderOf(folder);
  return {
    storage: await confinedStorage(top),
    // By its text alone: the page must not learn what exists outside the folder.
    absolute(typed: string) {
      const slashed = typed.replaceAll('\\', '/');
      return (rootOf(slashed) ? slashed : posix.join(top, slashed)).replace(/(?<=.)\/+$/, '');
    },
  };
}
