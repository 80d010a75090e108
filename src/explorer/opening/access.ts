import { problemOf } from '../../base/problem.ts';
import { unwrap } from '../../base/typed.ts';
import type { Connection } from '../../catalog/gateway/gateway.ts';
import { catalogTypeOf, SQLITE_FILE } from '../../catalog/settings/catalog-type.ts';
import { catalogUrl, layered } from '../../catalog/settings/properties.ts';
import { parseLocation, typedForm } from '../../catalog/typed-location.ts';
import type { DroppedFile } from '../../storage/dropped.ts';
import type { Context } from '../session.ts';

// What the page hands over because no link can carry it.

const DATABASES_TRIED = 8;

/** Returns the address of the SQLite catalog among the files, if there is one. */
export async function dropFiles({ files }: { files: DroppedFile[] }, { connections }: Context): Promise<string | null> {
  connections.drop(files);
  const depth = (path: string) => path.split('/').length;
  const databases = files.map(({ path }) => `folder:${path}`).filter((path) => SQLITE_FILE.test(path));
  for (const catalog of databases.sort((a, b) => depth(a) - depth(b)).slice(0, DATABASES_TRIED)) {
    const problem = await connections.list({ catalog }, []).then(() => undefined, problemOf);
    // Another program's database must not hide the tables beside it. Alone, it is what the user meant.
    if (problem?.code !== 'database-foreign' || files.length === 1) return catalog;
  }
  return null;
}

/** Returns the location as it goes into the link. */
export function acceptLocation({ typed }: { typed: string }, { connections }: Context): Promise<string> {
  return connections.accept(typed);
}

export function holdSecrets({ typed }: { typed: string }, { connections }: Context): Promise<string> {
  return connections.hold(typed);
}

/** Returns the connection's URL as it goes into the link. */
export async function configure(connection: Connection, { connections }: Context): Promise<string> {
  const { location, secrets } =
    connection.kind === 'catalog' ? parseCatalog(connection.url) : parseLocation(connection.url);
  await connections.configure({ ...connection, url: location, properties: layered(connection.properties, secrets) });
  return connection.kind === 'catalog' ? location : typedForm(location);
}

/** A database's URI holds its user, its password and its options, none of which go into a link. */
function parseCatalog(typed: string): { location: string; secrets: Record<string, string> } {
  const [location, uri] = [catalogUrl(typed), unwrap(typed)];
  return { location, secrets: catalogTypeOf(location) === 'postgresql' && uri !== location ? { uri } : {} };
}

export async function servedByLauncher(_request: null, { connections }: Context): Promise<boolean> {
  return (await connections.connected()).isRelay;
}
