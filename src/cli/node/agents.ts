import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import { getProxyForUrl } from 'proxy-from-env';
import { Cache } from '../../base/cache.ts';
import { fail, messageOf } from '../../base/problem.ts';
import { publicUrl } from '../../base/secrets.ts';
import { decodeText } from '../../formats/text.ts';
import type { Route } from '../../storage/http/client.ts';
import { absolutePath } from './paths.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'proxy-invalid': { proxy: string };
    'certificate-unusable': { file: string; detail: string };
  }
}

const CA_VARIABLES = ['AWS_CA_BUNDLE', 'REQUESTS_CA_BUNDLE', 'SSL_CERT_FILE'];
const THIS_COMPUTER = new Set(['localhost', '127.0.0.1', '[::1]']);

const agents = new Cache<http.Agent>(32);
const contexts = new Cache<SecureContext>(32);

/** The route's proxy, or else the environment's, which is not asked to reach this computer. */
export function proxyFor(url: string, route: Route): URL | undefined {
  const typed = route.proxy || (THIS_COMPUTER.has(new URL(url).hostname) ? '' : getProxyForUrl(url));
  if (!typed) return undefined;
  // To a bare host the library gives the target's scheme, where curl and Python take http.
  const isBare = !route.proxy && !Object.values(process.env).includes(typed);
  const whole = isBare ? typed.replace(/^https:/, 'http:') : typed.includes('://') ? typed : `http://${typed}`;
  if (/^https?:/i.test(whole) && URL.canParse(whole)) return new URL(whole);
  return fail({ code: 'proxy-invalid', proxy: publicUrl(whole.replace(/(?<=:\/\/).*@/s, '')) });
}

/** The agent for a URL: with the route's certificates, through its proxy, and keeping its connections. */
export function agentFor(url: string, route: Route = {}): Promise<http.Agent> {
  const proxy = proxyFor(url, route);
  const isSecure = /^https:/i.test(url);
  const { caBundle, clientCertificate, clientKey } = route;
  const key = JSON.stringify([caBundle, clientCertificate, clientKey, CA_VARIABLES.map((name) => process.env[name])]);
  return agents.get(`${isSecure} ${proxy?.href} ${key}`, async () => {
    const usesTls = isSecure || proxy?.protocol === 'https:';
    const tls = usesTls ? { secureContext: await contexts.get(key, async () => secureContextOf(route)) } : {};
    const options = { keepAlive: true, ...tls };
    if (!proxy) return new (isSecure ? https : http).Agent(options);
    if (!isSecure) return new (await import('http-proxy-agent')).HttpProxyAgent(proxy, options);
    const agent = new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, options);
    // The constructor's options are for the proxy alone, and these are for the server beyond it.
    return Object.assign(agent, { options: { ...agent.options, ...tls } });
  });
}

function secureContextOf({ caBundle, clientCertificate, clientKey }: Route): SecureContext {
  const ambient = CA_VARIABLES.flatMap((name) => process.env[name] || []).filter(existsSync);
  const authorities = [...(caBundle ? [certificatesIn(caBundle)] : []), ...[...new Set(ambient)].map(textOf)];
  // Naming any authority replaces Node's own, and those of its variable.
  const extra = [process.env.NODE_EXTRA_CA_CERTS ?? ''].filter(existsSync).map(textOf);
  const ca = authorities.length > 0 ? [...rootCertificates, ...extra, ...authorities] : undefined;
  if (!clientCertificate) return createSecureContext({ ca });
  const [cert, key] = [certificatesIn(clientCertificate), textOf(clientKey ?? clientCertificate)];
  return usable(clientKey ?? clientCertificate, () => createSecureContext({ ca, cert, key }));
}

const textOf = (file: string) => usable(file, () => decodeText(readFileSync(absolutePath(file))));

/** OpenSSL passes over a file that holds no certificate, so one is parsed here. */
function certificatesIn(file: string): string {
  const text = textOf(file);
  usable(file, () => new X509Certificate(text));
  return text;
}

function usable<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    return fail({ code: 'certificate-unusable', file, detail: messageOf(error) });
  }
}
