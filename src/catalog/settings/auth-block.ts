import { basicAuthorization } from '../../base/secrets.ts';
import type { Properties } from './properties.ts';

const CONSUMED = /^auth\.(type|oauth2\.(client.id|client.secret|token.url|scope)|basic\.(username|password))$/;

/** PyIceberg's `auth:` block of type `oauth2` or `basic`, as the older flat properties. */
export function withoutAuthBlock(properties: Properties): Properties {
  // Environment variables spell with a dash what the file spells with an underscore.
  const auth = (key: string) => properties[`auth.${key}`] ?? properties[`auth.${key.replace('_', '-')}`] ?? '';
  const others = Object.fromEntries(Object.entries(properties).filter(([name]) => !CONSUMED.test(name)));
  if (auth('type') === 'basic')
    return { ...others, 'header.authorization': basicAuthorization(auth('basic.username'), auth('basic.password')) };
  if (auth('type') !== 'oauth2') return properties;
  return {
    ...others,
    credential: `${auth('oauth2.client_id')}:${auth('oauth2.client_secret')}`,
    'oauth2-server-uri': auth('oauth2.token_url'),
    'oauth2-client-auth': 'basic',
    scope: auth('oauth2.scope'),
  };
}
