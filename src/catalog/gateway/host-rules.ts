import { fail } from '../../base/problem.ts';
import { STORES } from '../../base/stores.ts';
import { hostOf, storeOf } from '../../storage/location.ts';
import type { Properties } from '../settings/properties.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'host-unapproved': { host: string };
  }
}

/** The servers and buckets that the relay may ask. A link or a table's file can name any, so others need a click. */
export class HostRules {
  readonly #approved = new Set<string>();

  approve(location: string): void {
    this.#approved.add(hostOf(location));
  }

  /** Fails unless the user chose the host, configured the endpoint that serves it, or uses a catalog that `named` it. */
  check(location: string, own: Properties, named: string[]): void {
    const host = hostOf(location);
    const store = storeOf(location);
    // Nothing is sent for a scheme that cannot be read.
    const isConfigured =
      store === undefined ||
      (store !== 'web' && Boolean(own[STORES[store].settings.endpoint] ?? own[`${store}.default-endpoint`]));
    if (!isConfigured && !this.#approved.has(host) && !named.includes(host)) fail({ code: 'host-unapproved', host });
  }
}
