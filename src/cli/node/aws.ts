import { Cache } from '../../base/cache.ts';
import { fail, messageOf, ProblemError } from '../../base/problem.ts';
import type { Properties } from '../../catalog/settings/properties.ts';
import type { AwsKeys } from '../../storage/http/sigv4.ts';
import { agentFor } from './agents.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'profile-unusable': { profile: string; detail: string };
    'role-unusable': { role: string; detail: string };
  }
}

type Provider = () => Promise<AwsKeys & { expiration?: Date | undefined }>;
type Profiles = Record<string, Record<string, string | undefined> | undefined>;

let parsed: { key: string; profiles: Promise<Profiles> } | undefined;

/** Read once for each state of the variables that name the files: every request to a store asks. */
function profiles(): Promise<Profiles> {
  const { AWS_CONFIG_FILE, AWS_SHARED_CREDENTIALS_FILE, HOME } = process.env;
  const key = JSON.stringify([AWS_CONFIG_FILE, AWS_SHARED_CREDENTIALS_FILE, HOME]);
  if (parsed?.key !== key)
    parsed = { key, profiles: import('@smithy/core/config').then(({ parseKnownFiles }) => parseKnownFiles({})) };
  return parsed.profiles;
}

async function settingsOf(named: string | undefined, env: NodeJS.ProcessEnv) {
  const all = await profiles();
  const profile = all[named ?? env.AWS_PROFILE ?? 'default'] ?? {};
  return {
    region: env.AWS_REGION || env.AWS_DEFAULT_REGION || profile.region || '',
    endpointOf: (service: string) =>
      env[`AWS_ENDPOINT_URL_${service.toUpperCase()}`] ||
      env.AWS_ENDPOINT_URL ||
      all[`services.${profile.services}`]?.[`${service}.endpoint_url`] ||
      profile.endpoint_url ||
      '',
  };
}

/** The AWS environment variables and the chosen profile's settings, as Iceberg's properties. */
export async function awsProperties(env: NodeJS.ProcessEnv, given: Properties): Promise<Properties> {
  const named = given['s3.profile-name'] ?? given['client.profile-name'];
  const { region, endpointOf } = await settingsOf(named, env);
  // As with the AWS command, a profile that is asked for by name outranks keys in the environment.
  const keys = named ? {} : env;
  return {
    'client.access-key-id': keys.AWS_ACCESS_KEY_ID ?? '',
    'client.secret-access-key': keys.AWS_SECRET_ACCESS_KEY ?? '',
    'client.session-token': keys.AWS_SESSION_TOKEN ?? '',
    'client.region': region,
    's3.default-endpoint': endpointOf('s3'),
  };
}

/** Where Glue is by the environment and the profile, for whatever `given` leaves open. */
export async function glueDefaults(env: NodeJS.ProcessEnv, given: Properties) {
  const { region, endpointOf } = await settingsOf(given['glue.profile-name'] ?? given['client.profile-name'], env);
  return { region: given['glue.region'] ?? given['client.region'] ?? region, endpoint: endpointOf('glue') };
}

const providers = new Cache<() => Promise<AwsKeys>>(32);

/**
 * The keys to sign with, by the settings under `prefixes`: those given, a web identity's or a profile's, and then the
 * role's that they name. This machine's instance and container metadata are never asked.
 */
export async function awsKeys(
  given: AwsKeys | undefined,
  properties: Properties,
  prefixes: string[],
): Promise<AwsKeys | undefined> {
  const setting = (key: string) => prefixes.map((prefix) => properties[`${prefix}.${key}`]).find(Boolean);
  const profile = setting('profile-name');
  // A service's own profile outranks the keys for all services, which may be the environment's.
  const isOutranked = properties[`${prefixes[0]}.profile-name`] && !properties[`${prefixes[0]}.access-key-id`];
  const clientConfig = () => stsSettings(profile, setting('region'));
  const base = (isOutranked ? undefined : given) ?? (await ambientKeys(profile, clientConfig));
  // Storage's keys may stand in for a catalog's, but its role does not.
  const roles = [`${prefixes[0]}.role-arn`, 'client.role-arn', 'client.assume-role.arn'];
  const role = roles.map((name) => properties[name]).find(Boolean);
  if (!role) return base;
  if (!base) fail({ code: 'property-missing', name: 'role-arn', needs: 'client.access-key-id' });
  const input = {
    RoleArn: role,
    RoleSessionName: setting('role-session-name') ?? properties['client.assume-role.session-name'] ?? 'bergscope',
    ExternalId: properties['client.assume-role.external-id'],
  };
  return provided(['role', base, input], { code: 'role-unusable', role }, async () => {
    const { getDefaultRoleAssumer } = await import('@aws-sdk/nested-clients/sts');
    const assume = getDefaultRoleAssumer(await clientConfig());
    return () => assume({ ...base }, input);
  });
}

async function stsSettings(profile: string | undefined, chosenRegion: string | undefined) {
  const settings = await settingsOf(profile, process.env);
  const region = chosenRegion ?? (settings.region || 'us-east-1');
  const endpoint = settings.endpointOf('sts');
  const agent = await agentFor(endpoint || `https://sts.${region}.amazonaws.com`);
  const requestHandler = { httpAgent: agent, httpsAgent: agent, connectionTimeout: 20_000 };
  // The SDK would warn on standard error about Node 20, and in its `auto` mode ask the instance for its region.
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  return { region, requestHandler, defaultsMode: 'standard' as const, ...(endpoint && { endpoint }) };
}

async function ambientKeys(named: string | undefined, clientConfig: () => ReturnType<typeof stsSettings>) {
  const { AWS_PROFILE, AWS_WEB_IDENTITY_TOKEN_FILE: tokenFile, AWS_ROLE_ARN: role } = process.env;
  if (!named && tokenFile && role) {
    return provided(['web', tokenFile, role], { code: 'role-unusable', role }, async () =>
      (await import('@aws-sdk/credential-provider-web-identity')).fromTokenFile({ clientConfig: await clientConfig() }),
    );
  }
  const chosen = named ?? AWS_PROFILE;
  const profile = chosen || 'default';
  const all = await profiles();
  const signsIn = Object.keys(all[profile] ?? {}).some((key) =>
    /^(aws_access|sso_|role_arn|credential_|login_)/.test(key),
  );
  if (!chosen && !signsIn) return undefined;
  return provided(['profile', profile], { code: 'profile-unusable', profile }, async () => {
    const chain = new Set([profile]);
    for (const name of chain) {
      const { credential_source: source = 'Environment', source_profile: next } = all[name] ?? {};
      if (source !== 'Environment') throw new Error(`credential_source = ${source}`);
      if (next) chain.add(next);
    }
    const { fromIni } = await import('@aws-sdk/credential-provider-ini');
    const asksAws = Object.keys(all[profile] ?? {}).some((key) => /^(sso_|role_arn|login_)/.test(key));
    if (!asksAws) return fromIni({ profile });
    // SSO has a region and an endpoint of its own.
    const { requestHandler, defaultsMode } = await clientConfig();
    return fromIni({ profile, clientConfig: { requestHandler, defaultsMode } });
  });
}

/** Keys from the provider for `identity`, which is made once and asked again as they expire. */
async function provided(
  identity: unknown,
  failure: { code: 'role-unusable'; role: string } | { code: 'profile-unusable'; profile: string },
  make: () => Promise<Provider>,
): Promise<AwsKeys> {
  const key = JSON.stringify(identity);
  try {
    return await (await providers.get(key, async () => renewing(await make())))();
  } catch (error) {
    providers.delete(key);
    if (error instanceof ProblemError) throw error;
    return fail({ ...failure, detail: messageOf(error) });
  }
}

function renewing(provide: Provider): () => Promise<AwsKeys> {
  let held: ReturnType<Provider> | undefined;
  return async () => {
    const seen = (held ??= provide());
    const { expiration } = await seen;
    if (expiration && expiration.getTime() - Date.now() < 60_000 && held === seen) held = provide();
    const { accessKeyId, secretAccessKey, sessionToken } = await held;
    return { accessKeyId, secretAccessKey, sessionToken };
  };
}
