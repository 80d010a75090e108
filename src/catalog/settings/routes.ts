import type { Route } from '../../storage/http/client.ts';
import type { Properties } from './properties.ts';

const scaled = (text: string | undefined, factor: number) => (Number(text) > 0 ? Number(text) * factor : undefined);

/** How requests reach a catalog, by PyIceberg's and Iceberg Java's settings. */
export function catalogRoute(properties: Properties): Route {
  const proxy = (key: string) => properties[`rest.client.proxy.${key}`] ?? '';
  const user =
    proxy('username') && `${encodeURIComponent(proxy('username'))}:${encodeURIComponent(proxy('password'))}@`;
  return {
    proxy: proxy('hostname') && `http://${user}${proxy('hostname')}:${proxy('port') || 80}`,
    caBundle: properties['ssl.cabundle'],
    clientCertificate: properties['ssl.client.cert'],
    clientKey: properties['ssl.client.key'],
    stallMs: scaled(properties['rest.client.socket-timeout-ms'], 1),
    compressed: true,
  };
}

/** A private authority that signs the catalog's certificate usually signs the store's too. */
export function storageRoute(properties: Properties, store: string): Route {
  const caBundle = properties['ssl.cabundle'];
  if (store !== 's3') return { caBundle };
  return { caBundle, proxy: properties['s3.proxy-uri'], stallMs: scaled(properties['s3.request-timeout'], 1000) };
}
