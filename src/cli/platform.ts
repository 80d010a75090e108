import { fail, type Problem } from '../base/problem.ts';
import { unusedSettings } from '../base/settings.ts';
import { unwrap } from '../base/typed.ts';
import type { DirectOptions } from '../catalog/gateway/direct.ts';
import type { Gateway } from '../catalog/gateway/gateway.ts';
import type { Platform } from '../catalog/platform.ts';
import { withoutAuthBlock } from '../catalog/settings/auth-block.ts';
import { catalogTypeOf } from '../catalog/settings/catalog-type.ts';
import { layered, type Properties } from '../catalog/settings/properties.ts';
import { HttpClient } from '../storage/http/client.ts';
import { authorityOf } from '../storage/location.ts';
import { awsKeys, awsProperties, glueDefaults } from './node/aws.ts';
import { fileStorage } from './node/file-storage.ts';
import { absolutePath, appFolder } from './node/paths.ts';
import { isCatalogName, namedCatalog } from './node/pyiceberg.ts';
import { nodeTransport } from './node/transport.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'settings-unused': { names: string[] };
    'catalog-no-uri': { name: string };
  }
}

export type OnNotice = (notice: Problem) => void;

export const wholeDisk = { storage: fileStorage, absolute: absolutePath };

/** The commands' platform. `properties` are Iceberg's, as given with `--set`. */
export function nodePlatform(properties: Properties, onNotice?: OnNotice): Platform {
  return {
    samples: { storage: fileStorage, folder: `${appFolder()}/samples` },
    async connect() {
      // Whatever catalog a command opens is the one on its command line.
      const given = (catalog: string) => catalogProperties(catalog, properties, onNotice);
      return { gateway: await nodeGateway(properties, { disk: wholeDisk, given }, onNotice), isRelay: false };
    },
  };
}

/** A gateway that adds the environment's credentials to `properties`. */
export async function nodeGateway(
  properties: Properties,
  options: Pick<DirectOptions, 'disk' | 'wholeDisk' | 'hosts' | 'given'>,
  onNotice?: OnNotice,
): Promise<Gateway> {
  noteUnused(withoutAuthBlock(properties), onNotice);
  const { DirectGateway } = await import('../catalog/gateway/direct.ts');
  return new DirectGateway({
    ...options,
    http: new HttpClient(nodeTransport((url) => options.hosts?.check(url, {}, []))),
    properties: async () => layered(await awsProperties(process.env, properties), properties),
    awsKeys,
    cloudToken: async (...request) => (await import('./node/cloud-tokens.ts')).cloudToken(...request),
    postgres: async (...database) => (await import('./node/postgres.ts')).postgres(...database),
  });
}

/** What `--catalog` and `--set` say together; `uri` is always among them. */
export async function catalogProperties(catalog: string, set: Properties, onNotice?: OnNotice): Promise<Properties> {
  const isName = isCatalogName(catalog);
  const named = isName ? withoutAuthBlock(await namedCatalog(catalog, process.env)) : {};
  noteUnused(named, onNotice);
  // A SQL catalog's rows carry the name that it was loaded by.
  const properties = isName
    ? layered({ 'catalog-name': catalog }, named, withoutAuthBlock(set))
    : layered(withoutAuthBlock(set), { uri: unwrap(catalog) });
  const { uri = '', type = 'rest' } = properties;
  if (type.toLowerCase() === 'glue' || catalogTypeOf(uri) === 'glue') {
    const { region, endpoint } = await glueDefaults(process.env, properties);
    const typed = catalogTypeOf(uri) === 'glue' && authorityOf(uri);
    return layered(properties, { uri: `glue://${typed || region}`, 'glue.default-endpoint': endpoint });
  }
  if (!/^(rest|sql|jdbc)$/i.test(type)) fail({ code: 'catalog-type', name: isName ? catalog : type, type });
  return uri ? properties : fail({ code: 'catalog-no-uri', name: catalog });
}

function noteUnused(properties: Properties, onNotice: OnNotice | undefined): void {
  const names = unusedSettings(properties, 'node');
  if (names.length > 0) onNotice?.({ code: 'settings-unused', names });
}
