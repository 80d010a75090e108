import { fail } from '../../base/problem.ts';
import { publicUrl } from '../../base/secrets.ts';
import { isStoreSetting } from '../../base/stores.ts';
import { unwrap } from '../../base/typed.ts';
import type { AwsKeys } from '../../storage/http/sigv4.ts';
import { catalogTypeOf } from './catalog-type.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'property-missing': { name: string; needs: string };
  }
}

/** By Iceberg's names, such as `s3.endpoint` and `token`. */
export type Properties = Record<string, string>;

/** What the user configured for one connection. */
export interface OwnSettings {
  properties: Properties;
  /** The AWS keys for the first of `prefixes` that has any, or else from a profile or a role. */
  awsKeys: (...prefixes: string[]) => Promise<AwsKeys | undefined>;
  /** From a vendor's credential library, where that can run and has something to sign in with. */
  token: (request: TokenRequest) => Promise<string | undefined>;
}

export interface TokenRequest {
  provider: 'google' | 'entra';
  purpose: 'catalog' | 'storage';
}

export const DELEGATION = 'x-iceberg-access-delegation';

export const isTrue = (value: string | undefined): boolean => value?.toLowerCase() === 'true';

// Settings that make sense only together: a key with another key's secret, or one host's secret with another host.
const GROUPS = [
  /^(token|credential|oauth2-server-uri|oauth2-client-auth)$/,
  /^s3\.(access-key-id|secret-access-key|session-token.*)$/,
  /^client\.(access-key-id|secret-access-key|session-token|profile-name)$/,
  /^rest\.(access-key-id|secret-access-key|session-token)$/,
  /^glue\.(access-key-id|secret-access-key|session-token|profile-name)$/,
];

/** Later layers win, and replace a whole group of settings if they give any of it. */
export function layered(...layers: Properties[]): Properties {
  let merged: Properties = {};
  for (const layer of layers) {
    // PyIceberg's way to switch delegation off is an empty header. Any other empty setting is none.
    const given = Object.entries(layer).flatMap(([name, value]): [string, string][] =>
      name.toLowerCase() === `header.${DELEGATION}`
        ? [[`header.${DELEGATION}`, value || 'none']]
        : value
          ? [[name, value]]
          : [],
    );
    const replaced = GROUPS.filter((group) => given.some(([name]) => group.test(name)));
    const kept = Object.entries(merged).filter(([name]) => !replaced.some((group) => group.test(name)));
    merged = Object.fromEntries([...kept, ...given]);
  }
  return merged;
}

const SHARED_BY_STORES = /^(client|auth\.google)\.|^ssl\.cabundle$/;

/** The settings that belong to storage, and so hold for any catalog. */
export function storageProperties(properties: Properties): Properties {
  const kept = Object.entries(properties).filter(([name]) => isStoreSetting(name) || SHARED_BY_STORES.test(name));
  // As `auth.type` it would sign in to every catalog too.
  return { ...Object.fromEntries(kept), ...(properties['auth.type'] === 'entra' && { 'adls.auth-type': 'entra' }) };
}

/** The keys under the first of `prefixes` that has any. */
export function awsKeysIn(properties: Properties, ...prefixes: string[]): AwsKeys | undefined {
  for (const prefix of prefixes) {
    const [id, secret] = [`${prefix}.access-key-id`, `${prefix}.secret-access-key`];
    const { [id]: accessKeyId, [secret]: secretAccessKey, [`${prefix}.session-token`]: sessionToken } = properties;
    if (accessKeyId && secretAccessKey) return { accessKeyId, secretAccessKey, sessionToken };
    if (accessKeyId) fail({ code: 'property-missing', name: id, needs: secret });
    if (secretAccessKey) fail({ code: 'property-missing', name: secret, needs: id });
  }
  return undefined;
}

/** A server's URL as people type it, made whole and without a slash at its end. */
export function serverUrl(typed: string): string {
  const text = unwrap(typed).normalize('NFKC');
  const isLocal = /^(localhost|[\d.]+|\[.*\]|[\w-]+(?=:))(:\d+)?(\/|$)/i.test(text);
  const whole = text.includes('://') ? text : `${isLocal ? 'http' : 'https'}://${text}`;
  const url = /^https?:/i.test(whole) && URL.canParse(whole) ? new URL(whole) : undefined;
  return url
    ? url.origin + url.pathname.replace(/\/+$/, '')
    : fail({ code: 'location-invalid', location: publicUrl(text) });
}

/** A catalog's address without its secrets. For REST it is the base URL, also where that of `config` was pasted. */
export function catalogUrl(typed: string): string {
  if (catalogTypeOf(unwrap(typed)) !== 'rest') return publicUrl(unwrap(typed));
  return serverUrl(typed).replace(/\/v1(\/config)?$/, '');
}
