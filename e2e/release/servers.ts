import { restCatalog } from '../../src/testing/stand-ins/catalog.ts';
import { objectStore, sampleObjects } from '../../src/testing/stand-ins/store.ts';
import { staticHost } from '../support/static-host.ts';

/** What the recorded calls, links and storage point at. Ports change, so a recording holds names such as `{web}`. */
export async function startServers() {
  const files = sampleObjects();
  const [web, store, catalog, locked] = await Promise.all([
    staticHost('fixtures/tables'),
    objectStore(files, ['reader']),
    restCatalog(files),
    restCatalog(files),
  ]);
  const config = { 's3.endpoint': store.url, 's3.access-key-id': 'reader', 's3.secret-access-key': 'vended' };
  for (const { state } of [catalog, locked]) state.grant = () => ({ config });
  locked.state.tokens.add('held');

  const places = Object.entries({
    '{web}': web.url.slice(0, -1),
    '{store}': store.url,
    '{catalog}': catalog.base,
    '{locked}': locked.base,
    '{checkout}': process.cwd(),
  });
  return {
    withPlaces: (text: string) => places.reduce((all, [name, place]) => all.replaceAll(name, place), text),
    withNames: (text: string) => places.reduce((all, [name, place]) => all.replaceAll(place, name), text),
    close() {
      for (const server of [web, store, catalog, locked]) server.close();
    },
  };
}

export type Servers = Awaited<ReturnType<typeof startServers>>;
