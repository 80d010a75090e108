import { fail } from '../../base/problem.ts';
import type { HttpClient, HttpRequest, Reply } from '../http/client.ts';
import { overHttp } from '../http/ranges.ts';
import { authorityOf, encodePath, pathOf } from '../location.ts';
import type { Storage } from '../storage.ts';
import { checkRefusal, errorField, type StoreAccess } from './refusal.ts';
import { listObjects } from './s3-listing.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'wrong-region': { file: string; used: string; actual: string };
    'clock-skew': { url: string; minutes: number | undefined };
    'bucket-missing': { bucket: string; endpoint: string };
  }
}

export interface S3Access extends StoreAccess {
  pathStyle: boolean;
  region: string;
  /** For reading objects: a customer's encryption key, and who pays. */
  headers?: Record<string, string>;
  sign(request: HttpRequest, region: string, signal?: AbortSignal): Promise<HttpRequest>;
}

const WRONG_REGION =
  /^(PermanentRedirect|AuthorizationHeaderMalformed|IllegalLocationConstraintException|InvalidRegion)$/;
const isRegion = (text: string): boolean => /^[\w-]{1,40}$/.test(text);

/** Amazon S3 and the stores that speak its protocol, as `s3://`, `s3a://` or `s3n://`. */
export function s3Storage(http: HttpClient, accessTo: (location: string) => Promise<S3Access>): Storage {
  const learnedRegions = new Map<string, string>();

  async function send(location: string, target: string, request: Partial<HttpRequest>, signal?: AbortSignal) {
    const access = await accessTo(location);
    const bucket = authorityOf(location);
    const isListing = target.startsWith('?');
    const sendTo = async (region: string) => {
      const url = `${bucketUrl(bucket, { ...access, region })}/${target}`;
      const extra = Object.entries(access.headers ?? {}).filter(
        ([name]) => !(isListing && name.includes('encryption')),
      );
      const headers = { ...request.headers, ...Object.fromEntries(extra) };
      return http.send(await access.sign({ ...request, url, headers }, region, signal), signal);
    };
    let used = learnedRegions.get(bucket) ?? access.region;
    let reply = await sendTo(used);
    const actual = regionNamedBy(reply);
    if (actual && actual !== used) {
      learnedRegions.set(bucket, actual);
      used = actual;
      reply = await sendTo(used);
    }
    const reason = errorField(reply, 'Code') ?? '';
    if (regionNamedBy(reply) !== undefined) fail({ code: 'wrong-region', file: location, used, actual: actual ?? '' });
    if (reason === 'RequestTimeTooSkewed') fail({ code: 'clock-skew', url: location, minutes: skewOf(reply) });
    if (reason === 'NoSuchBucket') fail({ code: 'bucket-missing', bucket, endpoint: access.endpoint ?? '' });
    return checkRefusal(reply, location, 's3', access);
  }

  return overHttp({
    fetch: (location, request, signal) => send(location, encodePath(pathOf(location)), request, signal),
    list: (folder, signal) => listObjects(folder, pathOf(folder), (query) => send(folder, `?${query}`, {}, signal)),
  });
}

export function bucketUrl(bucket: string, access: Pick<S3Access, 'endpoint' | 'pathStyle' | 'region'>): string {
  const { endpoint, pathStyle, region } = access;
  // Both become part of a host name, and either may come from a link or a catalog.
  if (!/^\w[\w.-]*$/.test(bucket)) fail({ code: 'location-invalid', location: `s3://${bucket}` });
  if (!isRegion(region)) fail({ code: 'wrong-region', file: `s3://${bucket}`, used: region, actual: '' });
  const base = endpoint ?? `https://s3.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
  // A dot in the name would not match the endpoint's wildcard certificate.
  return pathStyle || /[^a-z0-9-]/.test(bucket) ? `${base}/${bucket}` : base.replace('://', `://${bucket}.`);
}

/** Undefined unless the reply says that the region is wrong; empty if it does not say which is right. */
function regionNamedBy(reply: Reply): string | undefined {
  const reason = errorField(reply, 'Code');
  const isWrong = reason ? WRONG_REGION.test(reason) : reply.status === 301;
  if (!isWrong) return undefined;
  const named = reply.headers.get('x-amz-bucket-region') || errorField(reply, 'Region') || '';
  if (isRegion(named)) return named;
  return reason === 'AuthorizationHeaderMalformed' && !/region/i.test(errorField(reply, 'Message') ?? '')
    ? undefined
    : '';
}

/** How many minutes this computer's clock is ahead of the server's. */
export function skewOf(reply: Reply): number | undefined {
  const serverMs = Date.parse(errorField(reply, 'ServerTime') ?? reply.headers.get('date') ?? '');
  return Number.isNaN(serverMs) ? undefined : Math.round((Date.now() - serverMs) / 60_000);
}
