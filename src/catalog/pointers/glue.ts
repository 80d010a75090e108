import * as v from 'valibot';
import { fail, problemOf } from '../../base/problem.ts';
import { isJsonObject } from '../../formats/json.ts';
import type { HttpClient } from '../../storage/http/client.ts';
import { bodyOf, jsonOf } from '../../storage/http/json-reply.ts';
import { allPages } from '../../storage/http/paging.ts';
import { signV4 } from '../../storage/http/sigv4.ts';
import { authorityOf } from '../../storage/location.ts';
import { sorted } from '../rest/listing.ts';
import { refuse } from '../rest/reply.ts';
import { type OwnSettings, serverUrl } from '../settings/properties.ts';
import type { PointerCatalog } from './pointers.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'not-iceberg': { name: string };
  }
}

const Entry = v.object({ Name: v.string(), Parameters: v.nullish(v.record(v.string(), v.nullable(v.string())), {}) });
const NextToken = v.nullish(v.string());
const Databases = v.object({ NextToken, DatabaseList: v.nullish(v.array(Entry), []) });
const Tables = v.object({ NextToken, TableList: v.nullish(v.array(Entry), []) });
const Table = v.object({ Table: Entry });

const REFUSED = /AccessDenied|UnrecognizedClient|InvalidSignature|ExpiredToken|IncompleteSignature/;
const typeOf = ({ Parameters }: v.InferOutput<typeof Entry>) => Parameters.table_type?.toLowerCase();

/** AWS Glue at `glue://REGION`, through its own API as in PyIceberg, so that the same IAM rights are enough. */
export function glueCatalog(http: HttpClient, uri: string, own: OwnSettings): PointerCatalog {
  const { properties } = own;
  const region =
    properties['glue.region'] ??
    (authorityOf(uri) ||
      properties['client.region'] ||
      fail({ code: 'property-missing', name: 'type: glue', needs: 'glue.region' }));
  if (!/^[\w-]+$/.test(region)) fail({ code: 'location-invalid', location: `glue://${region}` });
  const standard = `https://glue.${region}.amazonaws.com${region.startsWith('cn-') ? '.cn' : ''}`;
  const url = serverUrl(properties['glue.endpoint'] ?? properties['glue.default-endpoint'] ?? standard);

  async function call<Schema extends v.GenericSchema>(
    action: string,
    schema: Schema,
    input: object,
    signal?: AbortSignal,
  ) {
    const keys = (await own.awsKeys('glue', 'client')) ?? fail({ code: 'sign-in-needed', url, status: 0, detail: '' });
    const request = {
      url: `${url}/`,
      method: 'POST' as const,
      headers: { 'content-type': 'application/x-amz-json-1.1', 'x-amz-target': `AWSGlue.${action}` },
      body: JSON.stringify({ CatalogId: properties['glue.id'], ...input }),
    };
    const reply = await http.send(await signV4(request, keys, 'glue', region), signal);
    if (reply.status < 300) return jsonOf(schema, reply, url);
    // Glue answers 400 to nearly everything, and names the kind of error apart.
    const body = bodyOf(reply);
    const named = isJsonObject(body) ? body['__type'] : undefined;
    const kind = typeof named === 'string' ? named : (reply.headers.get('x-amzn-errortype') ?? '');
    if (kind.includes('EntityNotFound')) return refuse({ ...reply, status: 404 }, url, true);
    return refuse(REFUSED.test(kind) ? { ...reply, status: 403 } : reply, url, true);
  }

  return {
    async list([database, ...deeper], signal) {
      const nothing = { namespaces: [], tables: [], views: [], problems: [] };
      if (deeper.length > 0) return nothing;
      const entries = allPages(url, async (token) => {
        const input = { DatabaseName: database, NextToken: token || undefined };
        const page = await (database === undefined
          ? call('GetDatabases', Databases, input, signal)
          : call('GetTables', Tables, input, signal));
        return { items: 'TableList' in page ? page.TableList : page.DatabaseList, next: page.NextToken };
      });
      if (database === undefined) return { ...nothing, namespaces: sorted((await entries).map(({ Name }) => Name)) };
      try {
        const all = await entries;
        const named = (type: string) => sorted(all.filter((entry) => typeOf(entry) === type).map(({ Name }) => Name));
        return { ...nothing, tables: named('iceberg'), views: named('iceberg-view') };
      } catch (error) {
        // A database that may not be listed must not hide the others.
        signal?.throwIfAborted();
        return { ...nothing, problems: [problemOf(error)] };
      }
    },
    async pointer(name, signal) {
      if (name.length !== 2) return undefined;
      const found = await call('GetTable', Table, { DatabaseName: name[0], Name: name[1] }, signal).catch(
        (error: unknown) => {
          const problem = problemOf(error);
          if (problem.code !== 'catalog-error' || problem.status !== 404) throw error;
        },
      );
      if (!found) return undefined;
      const location = typeOf(found.Table)?.startsWith('iceberg') && found.Table.Parameters.metadata_location;
      return location || fail({ code: 'not-iceberg', name: name.join('.') });
    },
  };
}
