import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { Cache } from '../../base/cache.ts';
import { fail, messageOf } from '../../base/problem.ts';
import type { Properties, TokenRequest } from '../../catalog/settings/properties.ts';
import { decodeText } from '../../formats/text.ts';
import { absolutePath } from './paths.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'cloud-sign-in': { provider: 'google' | 'entra'; source: string; detail: string };
  }
}

const SCOPES = {
  google: 'https://www.googleapis.com/auth/cloud-platform',
  entra: 'https://storage.azure.com/.default',
};
const RENEW_EARLY_MS = 60_000;

type Source = () => Promise<string>;
const sources = new Cache<Source>(16);

/** An access token from Google's or Microsoft's library. Neither is let ask this machine's metadata service. */
export async function cloudToken({ provider, purpose }: TokenRequest, properties: Properties) {
  const listed = Object.entries(properties).filter(([name]) => name.startsWith(`auth.${provider}.scopes`));
  const scopes = purpose === 'catalog' && listed.length > 0 ? listed.map(([, scope]) => scope) : [SCOPES[provider]];
  const principal = ['tenant-id', 'client-id', 'client-secret'].map((key) => properties[`adls.${key}`]);
  const file = provider === 'google' ? googleFile(properties) : '';
  const isEntra = [properties['auth.type'], properties['adls.auth-type']].includes('entra');
  const isWanted = provider === 'google' ? file : principal.some(Boolean) || isEntra;
  if (!isWanted && purpose === 'storage') return undefined;
  if (provider === 'google' && !file) fail({ code: 'cloud-sign-in', provider, source: '', detail: '' });
  try {
    const source = await sources.get(JSON.stringify([provider, scopes, file, principal]), () =>
      provider === 'google' ? google(file, scopes) : entra(principal, scopes),
    );
    return await source();
  } catch (error) {
    // A JSON parser's message quotes the file, with its key.
    const detail = /JSON|Unexpected token/.test(messageOf(error)) ? 'not JSON' : messageOf(error);
    return fail({ code: 'cloud-sign-in', provider, source: file, detail });
  }
}

/** Application default credentials, as far as they are a file. Left to look itself, the library tries metadata next. */
function googleFile(properties: Properties): string {
  const { GOOGLE_APPLICATION_CREDENTIALS, CLOUDSDK_CONFIG, APPDATA } = process.env;
  const named =
    properties['auth.google.credentials_path'] ??
    properties['auth.google.credentials-path'] ??
    GOOGLE_APPLICATION_CREDENTIALS;
  if (named) return absolutePath(named);
  const folder = CLOUDSDK_CONFIG ?? join(APPDATA ?? join(homedir(), '.config'), 'gcloud');
  return [join(folder, 'application_default_credentials.json')].find(existsSync) ?? '';
}

async function google(keyFile: string, scopes: string[]): Promise<Source> {
  process.env.METADATA_SERVER_DETECTION = 'none';
  const { GoogleAuth } = await import('google-auth-library');
  const client = new GoogleAuth({ scopes }).fromJSON(JSON.parse(decodeText(readFileSync(keyFile))));
  return async () => (await client.getAccessToken()).token ?? '';
}

async function entra([tenant, client, secret]: (string | undefined)[], scopes: string[]): Promise<Source> {
  const { entraCredential } = await import('./entra.ts');
  const credential = entraCredential(tenant, client, secret);
  // The Azure command takes a second for each token, and keeps none.
  const held = new Cache<{ token: string; expiresOnTimestamp: number }>(1);
  const current = () => held.get('', () => credential.getToken(scopes));
  return async () => {
    const seen = current();
    if ((await seen).expiresOnTimestamp - Date.now() < RENEW_EARLY_MS && current() === seen) held.clear();
    return (await current()).token;
  };
}
