/**
 * Where each store's requests go, and with whose credentials. `own` is what the user configured, and `named` is what
 * the catalog says. The user's endpoint wins. The user's credentials go only there or to the provider's standard
 * endpoint, never to one that only a catalog named.
 */

import { type ObjectStore, STORES } from '../../base/stores.ts';
import { type AzureSecret, azureParts } from '../../storage/stores/azure.ts';
import { GCS_ENDPOINT } from '../../storage/stores/gcs.ts';
import type { CredentialSource } from '../../storage/stores/refusal.ts';
import { isTrue, layered, type Properties, serverUrl } from '../settings/properties.ts';

const AMAZON_S3 = /^https:\/\/s3(-fips)?(\.dualstack)?(\.[a-z]{2}(-[a-z]+)+-\d)?\.amazonaws\.com(\.cn)?$/;
const PUBLIC_HOST = /\.(?!(internal|local|localhost|svc)$)[a-z]+$/;

function endpointOf(store: ObjectStore, own: Properties, named: Properties, isStandard: (endpoint: string) => boolean) {
  const key = STORES[store].settings.endpoint;
  const typed = own[key] ?? named[key];
  const endpoint = typed ? serverUrl(typed) : undefined;
  const isCatalogs = endpoint !== undefined && !own[key] && !isStandard(endpoint);
  const credentials: CredentialSource = isCatalogs ? 'withheld' : 'own';
  return { endpoint, isCatalogs, credentials };
}

/** `own` and `withheld` say what becomes of the user's keys, if there turn out to be any. */
export function s3Plan(own: Properties, named: Properties) {
  // The environment's endpoint is the user's too, but yields to a catalog's.
  const ambient = own['s3.default-endpoint'] && serverUrl(own['s3.default-endpoint']);
  const isKnown = (endpoint: string) => AMAZON_S3.test(endpoint) || endpoint === ambient;
  const plan = endpointOf('s3', own, { ...(ambient && { 's3.endpoint': ambient }), ...named }, isKnown);
  const source = own['s3.endpoint'] ? own : { ...named, ...own };
  const style = source['s3.path-style-access'];
  // A catalog that names no style means virtual hosts, as in Java, where its endpoint's name can have them.
  const isVirtual = plan.isCatalogs && PUBLIC_HOST.test(new URL(plan.endpoint!).hostname);
  const pathStyle = style
    ? isTrue(style)
    : plan.endpoint !== undefined && !isVirtual && !isTrue(source['s3.force-virtual-addressing']);
  const region =
    own['s3.region'] ?? named['s3.region'] ?? named['client.region'] ?? own['client.region'] ?? 'us-east-1';
  let credentials: CredentialSource = plan.credentials;
  if (named['s3.access-key-id']) credentials = 'vended';
  else if (isTrue(named['s3.remote-signing-enabled']) || named['s3.signer'] === 'S3V4RestSigner')
    credentials = 'signed';
  else if (isTrue(own['s3.anonymous'])) credentials = 'none';
  return {
    ...plan,
    credentials,
    pathStyle,
    region,
    headers: s3Headers(plan.isCatalogs ? named : { ...named, ...own }),
  };
}

function s3Headers(properties: Properties): Record<string, string> {
  const customer = 'x-amz-server-side-encryption-customer';
  return {
    ...(isTrue(properties['s3.requester-pays']) && { 'x-amz-request-payer': 'requester' }),
    ...(properties['s3.sse.type']?.toLowerCase() === 'custom' && {
      [`${customer}-algorithm`]: 'AES256',
      [`${customer}-key`]: properties['s3.sse.key'] ?? '',
      [`${customer}-key-md5`]: properties['s3.sse.md5'] ?? '',
    }),
  };
}

export function gcsPlan(own: Properties, named: Properties) {
  const plan = endpointOf('gcs', own, named, (endpoint) => endpoint === GCS_ENDPOINT);
  const { secret, credentials } = pick(named['gcs.oauth2.token'], own['gcs.oauth2.token'], plan.isCatalogs);
  return { ...plan, credentials, token: secret, userProject: own['gcs.user-project'] ?? named['gcs.user-project'] };
}

export function azurePlan(given: Properties, vended: Properties, location: string) {
  const { account, host, standardEndpoint } = azureParts(location);
  const [own, named] = [azureSettings(given, account), azureSettings(vended, account)];
  const plan = endpointOf('azure', own, named, (endpoint) => endpoint === standardEndpoint);
  const hosts = [host, host.replace('.blob.', '.dfs.'), host.replace('.dfs.', '.blob.'), account];
  const secretIn = (properties: Properties): AzureSecret | undefined => {
    const unscoped = (properties['adls.account-name'] ?? account) === account ? properties : {};
    const sas = hosts.map((each) => properties[`adls.sas-token.${each}`]).find(Boolean) ?? unscoped['adls.sas-token'];
    const [key, token] = [unscoped['adls.account-key'], properties['adls.token']];
    return sas ? { sas } : key ? { key } : token ? { token } : undefined;
  };
  const { secret, credentials } = pick(secretIn(named), secretIn(own), plan.isCatalogs);
  return { ...plan, credentials, ...secret };
}

/** Puts what a connection string, PyIceberg's host and Java's shared key say under the plain names. */
function azureSettings(properties: Properties, account: string): Properties {
  const part = (name: string) =>
    new RegExp(`(?:^|;)\\s*${name}=([^;]*)`, 'i').exec(properties['adls.connection-string'] ?? '')?.[1]?.trim();
  const name = part('AccountName') ?? properties['adls.auth.shared-key.account.name'] ?? '';
  const endpoint = part('BlobEndpoint') ?? properties['adls.account-host'] ?? '';
  const spelled = {
    'adls.account-name': name,
    'adls.account-key': part('AccountKey') ?? properties['adls.auth.shared-key.account.key'] ?? '',
    'adls.sas-token': part('SharedAccessSignature') ?? '',
    'adls.endpoint': (name || account) === account ? endpoint.replace('.dfs.', '.blob.') : '',
  };
  return layered(spelled, properties);
}

function pick<Secret>(vended: Secret | undefined, own: Secret | undefined, withhold: boolean) {
  const choice = (credentials: CredentialSource, secret?: Secret) => ({ credentials, secret });
  if (vended) return choice('vended', vended);
  if (!own) return choice('none');
  return withhold ? choice('withheld') : choice('own', own);
}
