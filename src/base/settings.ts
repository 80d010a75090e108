// The names of the connection settings that have an effect, so that any other can be pointed out.

import { AWS_KEYS, AWS_ROLE, storeSettings } from './stores.ts';

const EVERYWHERE = [
  'uri|type|warehouse|catalog-name|prefix|token|credential|scope|audience|resource|header\\..+|view-endpoints-supported',
  'oauth2-(server-uri|client-auth)',
  `rest\\.(${AWS_KEYS}|sigv4-enabled|signing-(name|region)|client\\.socket-timeout-ms)`,
  'rest\\.auth\\.(type|basic\\.(username|password))',
  `client\\.(${AWS_KEYS}|region)`,
  `glue\\.(${AWS_KEYS}|region|id|endpoint)`,
  ...storeSettings('used'),
];

// A page cannot read files, choose a proxy or run the vendors' libraries.
const IN_NODE = [
  'ssl\\.(cabundle|client\\.(cert|key))|rest\\.client\\.proxy\\.(hostname|port|username|password)',
  `(client|glue)\\.(${AWS_ROLE})|client\\.assume-role\\.(arn|session-name|external-id)`,
  'jdbc\\.(user|password)',
  'auth\\.(type|google\\.credentials.path|(google|entra)\\.scopes(\\.\\d+)?)',
  ...storeSettings('usedInNode'),
];

const matching = (patterns: string[]) => new RegExp(`^(${patterns.join('|')})$`);
const [inPage, inNode] = [matching(EVERYWHERE), matching([...EVERYWHERE, ...IN_NODE])];

const KNOWN_VALUES = new Map([
  ['auth.type', /^(noop|none|google|entra)$/i],
  ['rest.auth.type', /^(none|basic|oauth2|sigv4|google)$/i],
]);

/** The settings that do nothing, by name. A way of signing in that is not known comes with its value. */
export function unusedSettings(properties: Record<string, string>, where: 'page' | 'node'): string[] {
  return Object.entries(properties).flatMap(([name, value]) => {
    if (!(where === 'page' ? inPage : inNode).test(name)) return name;
    return KNOWN_VALUES.get(name)?.test(value) === false ? `${name}=${value}` : [];
  });
}
