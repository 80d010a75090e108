import { isAbort, type Problem, ProblemError, problemOf } from '../../base/problem.ts';
import { allPages, queryOf } from '../../storage/http/paging.ts';
import { Identifiers, Namespaces, nextToken } from './reply.ts';
import type { RestSession } from './session.ts';

export interface NamespaceContents {
  namespaces: string[];
  tables: string[];
  views: string[];
  /** Why part of the listing is missing. */
  problems: Problem[];
}

/** What lies directly in a namespace, or with none at the top of the catalog. */
export async function listNamespace(
  session: RestSession,
  namespace: string[],
  signal?: AbortSignal,
): Promise<NamespaceContents> {
  const encoded = session.encodeNamespace(namespace);

  const children = () =>
    allPages(session.namespacesUrl, async (pageToken) => {
      const url = `${session.namespacesUrl}?${queryOf({ pageToken })}${encoded && `&parent=${encoded}`}`;
      const page = await session.call(Namespaces, { url }, signal);
      // Some catalogs ignore `parent` and send every level.
      const below = page.namespaces.filter((levels) => namespace.every((level, i) => level === levels[i]));
      return { items: below.flatMap((levels) => levels[namespace.length] ?? []), next: nextToken(page) };
    });

  const members = (kind: 'tables' | 'views') => {
    const url = `${session.namespacesUrl}/${encoded}/${kind}`;
    return allPages(url, async (pageToken) => {
      const page = await session.call(Identifiers, { url: `${url}?${queryOf({ pageToken })}` }, signal);
      return { items: page.identifiers.map(({ name }) => name), next: nextToken(page) };
    });
  };

  if (namespace.length === 0) return { namespaces: sorted(await children()), tables: [], views: [], problems: [] };

  const problems: Problem[] = [];
  /** One listing's failure must not hide the others. A catalog without the feature answers one of `unsupported`. */
  const part = (listing: Promise<string[]>, unsupported: number[]) =>
    listing.then(sorted, (error: unknown) => {
      if (isAbort(error) || !(error instanceof ProblemError)) throw error;
      const problem = problemOf(error);
      if (problem.code !== 'catalog-error' || !unsupported.includes(problem.status)) problems.push(problem);
      return [];
    });
  const [namespaces, tables, views] = await Promise.all([
    part(children(), [400, 404, 405, 406, 501]),
    part(members('tables'), []),
    session.offers('views') ? part(members('views'), [400, 404, 405, 406, 501]) : [],
  ]);
  return { namespaces, tables, views, problems };
}

const collator = new Intl.Collator('en', { numeric: true });
export const sorted = (names: string[]): string[] => [...new Set(names)].sort(collator.compare);
