import { isJsonObject } from '../formats/json.ts';
import { browserTransport } from '../storage/http/browser-transport.ts';
import { HttpClient } from '../storage/http/client.ts';
import { bodyOf } from '../storage/http/json-reply.ts';
import { decodePath } from '../storage/location.ts';
import type { Storage } from '../storage/storage.ts';
import { webStorage } from '../storage/stores/web.ts';
import type { Gateway } from './gateway/gateway.ts';
import { LAUNCHER_FILE, relayGateway } from './gateway/relay.ts';

/** What differs between the page's worker and Node. */
export interface Platform {
  /** Where `index.json` and the sample tables lie. */
  samples: { storage: Storage; folder: string };
  /** Called once, when something is opened that is neither a sample nor dropped on the page. */
  connect(): Promise<{ gateway: Gateway; isRelay: boolean }>;
}

/** The platform of a page whose app lies at `baseUrl`. */
export function browserPlatform(baseUrl: string): Platform {
  const samples = new URL('samples', baseUrl);
  const http = new HttpClient(browserTransport(samples.origin));
  return {
    samples: { storage: webStorage(http), folder: samples.origin + decodePath(samples.pathname) },
    async connect() {
      const said = await http.send({ url: new URL(LAUNCHER_FILE, baseUrl).href }).then(bodyOf, () => undefined);
      if (isJsonObject(said) && said.launcher === true)
        return { gateway: relayGateway(baseUrl, (url) => new WebSocket(url)), isRelay: true };
      const { DirectGateway } = await import('./gateway/direct.ts');
      return { gateway: new DirectGateway({ http }), isRelay: false };
    },
  };
}
