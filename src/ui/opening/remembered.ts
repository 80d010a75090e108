import * as v from 'valibot';
import { publicLocation, publicProperties, publicUrl } from '../../base/secrets.ts';
import { storedList } from '../preferences/stored-list.ts';

const Recent = v.object({
  name: v.array(v.string()),
  table: v.string(),
  catalog: v.optional(v.string()),
  warehouse: v.optional(v.string()),
  root: v.optional(v.string()),
});

const Saved = v.object({
  kind: v.picklist(['catalog', 'storage']),
  url: v.string(),
  warehouse: v.string(),
  service: v.string(),
  signIn: v.picklist(['none', 'token', 'oauth2', 'sigv4']),
  properties: v.record(v.string(), v.string()),
});

export type Recent = v.InferOutput<typeof Recent>;
export type Saved = v.InferOutput<typeof Saved>;

export const recents = storedList('recent', Recent, 6, ({ table, catalog, warehouse }) =>
  JSON.stringify([table, catalog, warehouse]),
);
export const saved = storedList('connections', Saved, 12, ({ url, warehouse }) => JSON.stringify([url, warehouse]));

// A link that someone wrote by hand may hold what ours never do.
export function rememberTable({ name, table, catalog, warehouse, root }: Recent): void {
  if (/^(sample|sandbox):/.test(table)) return;
  recents.add({
    name,
    table: publicLocation(table),
    catalog: catalog && publicUrl(catalog),
    warehouse,
    root: root && publicLocation(root),
  });
}

export function saveConnection(connection: Saved): void {
  saved.add({ ...connection, properties: publicProperties(connection.properties) });
}
