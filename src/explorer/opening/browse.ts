import { type Count, countOf } from '../../base/count.ts';
import { formatIdentifier } from '../../base/identifier.ts';
import { readAhead } from '../../base/work.ts';
import type { CatalogAddress } from '../../catalog/gateway/gateway.ts';
import type { NamespaceContents } from '../../catalog/rest/listing.ts';
import type { Context } from '../session.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'catalog-partial': { namespaces: number };
  }
}

export interface BrowseRequest extends CatalogAddress {
  /** The ids of namespaces that the user opened or closed. */
  toggled: string[];
}

export interface BrowseRow {
  kind: 'namespace' | 'table' | 'view';
  /** The whole name, as a link gives it. */
  id: string;
  name: string[];
  /** For a namespace that is open, how much lies directly in it. */
  holds?: Count | undefined;
}

const MOST_NAMESPACES = 20_000;
const DEEPEST = 16;
// So few namespaces start open.
const FEW = 6;

/** Lists namespaces a level at a time, from the top, entering those that `enters` picks. */
export async function* walkCatalog(
  catalog: CatalogAddress,
  { connections, work }: Context,
  enters: (name: string[], siblings: number) => boolean,
): AsyncGenerator<NamespaceContents & { name: string[] }> {
  const list = async (name: string[]) => ({ name, ...(await connections.list(catalog, name)) });
  let done = 0;
  for (let level: string[][] = [[]]; level.length > 0; ) {
    if (done + level.length > MOST_NAMESPACES || level[0]!.length > DEEPEST) {
      return work.notice({ code: 'catalog-partial', namespaces: done });
    }
    const next: string[][] = [];
    const total = done + level.length;
    for await (const contents of readAhead(level, 6, work, list)) {
      work.progress('namespaces', ++done, total);
      for (const child of contents.namespaces) {
        if (enters([...contents.name, child], contents.namespaces.length)) next.push([...contents.name, child]);
      }
      yield contents;
    }
    level = next;
  }
}

/** The catalog as an outline. */
export async function browse(request: BrowseRequest, context: Context): Promise<BrowseRow[]> {
  const toggled = new Set(request.toggled);
  const enters = (name: string[], siblings: number) =>
    (siblings <= FEW && name.length <= 2) !== toggled.has(formatIdentifier(name));
  const listed = new Map<string, NamespaceContents>();
  for await (const contents of walkCatalog(request, context, enters)) {
    listed.set(formatIdentifier(contents.name), contents);
    for (const problem of contents.problems) context.work.notice(problem);
  }

  const rows: BrowseRow[] = [];
  const add = (namespace: string[], { namespaces, tables, views }: NamespaceContents) => {
    for (const child of namespaces) {
      const name = [...namespace, child];
      const id = formatIdentifier(name);
      const inner = listed.get(id);
      const holds =
        inner && countOf(inner.namespaces.length + inner.tables.length + inner.views.length, inner.problems.length > 0);
      rows.push({ kind: 'namespace', id, name, holds });
      if (inner) add(name, inner);
    }
    for (const [i, member] of [...tables, ...views].entries()) {
      const name = [...namespace, member];
      rows.push({ kind: i < tables.length ? 'table' : 'view', id: formatIdentifier(name), name });
    }
  };
  add([], listed.get('')!);
  return rows;
}
