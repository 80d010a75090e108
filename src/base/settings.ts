// The names of the connection settings that have an effect, so that any other can be pointed out.

const AWS_KEYS = 'access-key-id|secret-access-key|session-token';
const ROLE = 'profile-name|role-arn|role-session-name';

const EVERYWHERE = [
  'uri|type|warehouse|catalog-name|prefix|token|credential|scope|audience|resource|header\\..+|view-endpoints-supported',
  'oauth2-(server-uri|client-auth)',
  `rest\\.(${AWS_KEYS}|sigv4-enabled|signing-(name|region)|client\\.socket-timeout-ms)`,
  'rest\\.auth\\.(type|basic\\.(username|password))',
  `client\\.(${AWS_KEYS}|region)`,
  `s3\\.(${AWS_KEYS}|region|endpoint|anonymous|path-style-access|force-virtual-addressing|request-timeout)`,
  's3\\.(requester-pays|sse\\.(type|key|md5))',
  `glue\\.(${AWS_KEYS}|region|id|endpoint)`,
  'gcs\\.(oauth2\\.token|user-project|service\\.host|no-auth)',
  'adls\\.(sas-token(\\..+)?|connection-string|account-(name|key|host)|token|endpoint)',
  'adls\\.auth\\.shared-key\\.account\\.(name|key)',
];

// A page cannot read files, choose a proxy or run the vendors' libraries.
const IN_NODE = [
  'ssl\\.(cabundle|client\\.(cert|key))|s3\\.proxy-uri|rest\\.client\\.proxy\\.(hostname|port|username|password)',
  `(s3|client|glue)\\.(${ROLE})|client\\.assume-role\\.(arn|session-name|external-id)`,
  'jdbc\\.(user|password)|adls\\.(tenant-id|client-id|client-secret)',
  'auth\\.(type|google\\.credentials.path|(google|entra)\\.scopes(\\.\\d+)?)',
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
