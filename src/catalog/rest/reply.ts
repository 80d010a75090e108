import * as v from 'valibot';
import { fail } from '../../base/problem.ts';
import { publicUrl } from '../../base/secrets.ts';
import { isJsonObject, type JsonObject } from '../../formats/json.ts';
import type { Reply } from '../../storage/http/client.ts';
import { bodyOf } from '../../storage/http/json-reply.ts';
import { skewOf } from '../../storage/stores/s3.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sign-in-needed': { url: string; status: number; detail: string };
    'sign-in-refused': { url: string; status: number; detail: string };
    'catalog-error': { url: string; status: number; detail: string };
  }
}

// The replies of the REST protocol, as far as they are read. Servers differ in sending null or nothing.

const Strings = v.pipe(
  v.nullish(v.record(v.string(), v.nullable(v.union([v.string(), v.number(), v.bigint(), v.boolean()]))), {}),
  v.transform((record) =>
    Object.fromEntries(
      Object.entries(record).flatMap(([name, value]) => (value === null ? [] : [[name, String(value)]])),
    ),
  ),
);
const HeaderLists = v.nullish(v.record(v.string(), v.array(v.string())), {});
// The second is S3 Tables' spelling.
const paged = { 'next-page-token': v.nullish(v.string()), nextPageToken: v.nullish(v.string()) };

export const nextToken = (page: v.InferOutput<v.ObjectSchema<typeof paged, undefined>>) =>
  page['next-page-token'] ?? page.nextPageToken;

export const Config = v.object({ defaults: Strings, overrides: Strings, endpoints: v.nullish(v.array(v.string())) });
export const Namespaces = v.object({ ...paged, namespaces: v.nullish(v.array(v.array(v.string())), []) });
export const Identifiers = v.object({ ...paged, identifiers: v.nullish(v.array(v.object({ name: v.string() })), []) });
export const Token = v.object({ access_token: v.string(), expires_in: v.nullish(v.union([v.number(), v.string()])) });
export const Signed = v.object({ uri: v.string(), headers: HeaderLists });
export const Credentials = v.object({
  'storage-credentials': v.nullish(v.array(v.object({ prefix: v.string(), config: Strings })), []),
});
export const LoadResult = v.object({
  ...Credentials.entries,
  'metadata-location': v.nullish(v.string()),
  metadata: v.custom<JsonObject>((json) => isJsonObject(json as JsonObject)),
  config: Strings,
  'read-restrictions': v.optional(v.unknown()),
  'remote-signing-config': v.nullish(v.object({ properties: Strings, headers: HeaderLists })),
});
export type LoadResult = v.InferOutput<typeof LoadResult>;

/** What an error reply says, in the protocol's form, OAuth's or Amazon's, or as plain text. */
export function errorText(reply: Reply): string {
  const body = bodyOf(reply);
  if (!isJsonObject(body)) {
    const text = new TextDecoder().decode(reply.bytes.subarray(0, 16_384)).trim();
    return text.startsWith('<') ? '' : text;
  }
  const { error, error_description: description, message, Message } = body;
  const said = [isJsonObject(error) ? error.message : error, description, message, Message];
  return said.filter((part) => typeof part === 'string').join(': ');
}

export function refuse(reply: Reply, requested: string, signedIn: boolean): never {
  const facts = { url: publicUrl(requested), status: reply.status, detail: errorText(reply) };
  if (![401, 403, 419].includes(reply.status)) fail({ code: 'catalog-error', ...facts });
  if (/signature (expired|not yet current)|too ?skewed/i.test(facts.detail)) {
    fail({ code: 'clock-skew', url: facts.url, minutes: skewOf(reply) });
  }
  return fail({ code: signedIn ? 'sign-in-refused' : 'sign-in-needed', ...facts });
}
