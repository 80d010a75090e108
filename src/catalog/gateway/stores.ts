import { fail, problemOf } from '../../base/problem.ts';
import type { Store } from '../../base/stores.ts';
import type { HttpClient } from '../../storage/http/client.ts';
import { signV4 } from '../../storage/http/sigv4.ts';
import { schemeOf, storeOf } from '../../storage/location.ts';
import { around, routed } from '../../storage/routed.ts';
import type { Storage } from '../../storage/storage.ts';
import { azureStorage } from '../../storage/stores/azure.ts';
import { gcsStorage } from '../../storage/stores/gcs.ts';
import type { StoreAccess } from '../../storage/stores/refusal.ts';
import { type S3Access, s3Storage } from '../../storage/stores/s3.ts';
import { webStorage } from '../../storage/stores/web.ts';
import type { TableGrant } from '../rest/grant.ts';
import { awsKeysIn, isTrue, type OwnSettings, type TokenRequest } from '../settings/properties.ts';
import { storageRoute } from '../settings/routes.ts';
import { azurePlan, gcsPlan, s3Plan } from './access.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'scheme-unknown': { location: string; scheme: string };
    /** `internal` where the host looks like a container's name. */
    'endpoint-unreachable': { endpoint: string; internal: boolean; suggestion: string; detail: string };
  }
}

/** Reads any remote location, with what a catalog grants where there is a grant. */
export function remoteStorage(http: HttpClient, own: OwnSettings, grant?: TableGrant): Storage {
  const namedFor = async (location: string) => (await grant?.propertiesFor(location)) ?? {};

  async function s3Access(location: string): Promise<S3Access> {
    const named = await namedFor(location);
    const plan = s3Plan(own.properties, named);
    // Without an endpoint, another provider's bucket would be looked for at Amazon.
    if (!plan.endpoint && !schemeOf(location).startsWith('s3'))
      fail({ code: 'property-missing', name: `${schemeOf(location)}://`, needs: 's3.endpoint' });
    const prefersOwn = grant?.isDeclined && !plan.isCatalogs && plan.credentials !== 'none';
    if (prefersOwn && (await own.awsKeys('s3', 'client'))) plan.credentials = 'own';
    if (plan.credentials === 'signed' && grant) return { ...plan, sign: (...request) => grant.sign(...request) };
    let keys = plan.credentials === 'vended' ? awsKeysIn(named, 's3') : undefined;
    if (plan.credentials === 'own') keys = await own.awsKeys('s3', 'client');
    return {
      ...plan,
      credentials: plan.credentials === 'own' && !keys ? 'none' : plan.credentials,
      sign: async (request, region) => (keys ? signV4(request, keys, 's3', region) : request),
    };
  }

  /** Where no secret was given or vended, the vendor's library may have a token. */
  async function orToken<Plan extends StoreAccess & { isCatalogs: boolean }>(
    plan: Plan,
    provider: TokenRequest['provider'],
  ): Promise<Plan> {
    const token =
      plan.credentials === 'none' && !plan.isCatalogs && (await own.token({ provider, purpose: 'storage' }));
    return token ? { ...plan, credentials: 'own', token } : plan;
  }

  const { properties } = own;
  const via = (store: Store) => http.via(storageRoute(properties, store));
  const stores: Record<Store, Storage> = {
    s3: s3Storage(via('s3'), s3Access),
    gcs: gcsStorage(via('gcs'), async (location) => {
      const plan = gcsPlan(properties, await namedFor(location));
      return isTrue(properties['gcs.no-auth']) ? plan : orToken(plan, 'google');
    }),
    azure: azureStorage(via('azure'), async (location) =>
      orToken(azurePlan(properties, await namedFor(location), location), 'entra'),
    ),
    web: webStorage(via('web'), { query: properties['web.query'], authorization: properties['web.authorization'] }),
  };
  const storage = routed(
    (location) => stores[storeOf(location) ?? fail({ code: 'scheme-unknown', location, scheme: schemeOf(location) })],
  );
  if (!grant) return storage;

  return around(storage, async (location, run) => {
    const startedAt = grant.generation;
    try {
      return await run();
    } catch (error) {
      const problem = problemOf(error);
      const mayHaveExpired = problem.code === 'storage-refused' && problem.credentials === 'vended';
      if (mayHaveExpired && (await grant.renewAfter(startedAt))) return run();
      if (problem.code !== 'unreachable' && problem.code !== 'mixed-content') throw error;
      const { endpoint, isCatalogs } = s3Plan(own.properties, await namedFor(location));
      if (!endpoint || !isCatalogs || storeOf(location) !== 's3') throw error;
      const advice = endpointAdvice(endpoint, grant.catalogUrl);
      if (problem.code === 'mixed-content' && !advice.internal) throw error;
      return fail({
        code: 'endpoint-unreachable',
        endpoint,
        ...advice,
        detail: 'detail' in problem ? problem.detail : '',
      });
    }
  });
}

/** A container's port is usually published on the host that the catalog is reached at. */
function endpointAdvice(endpoint: string, catalog: string): { internal: boolean; suggestion: string } {
  const url = new URL(endpoint);
  const internal = /^(?!localhost$)[\w-]+$|\.(internal|local|svc)$/.test(url.hostname);
  url.hostname = new URL(catalog).hostname;
  return { internal, suggestion: url.origin };
}
