import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fail } from '../../base/problem.ts';
import type { Properties } from '../../catalog/settings/properties.ts';
import { decodeText } from '../../formats/text.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'catalog-unknown': { name: string; known: string[] };
    'settings-damaged': { file: string; line: number };
  }
}

/** Whether `--catalog` was given a name, and not a URL or a host. */
export const isCatalogName = (catalog: string): boolean => /^(?!localhost$)[\p{L}\p{N}_-]+$/u.test(catalog);

/** A catalog's properties from the first `.pyiceberg.yaml` and the `PYICEBERG_CATALOG__` variables, which win. */
export async function namedCatalog(name: string, env: NodeJS.ProcessEnv): Promise<Properties> {
  const folders = [env.PYICEBERG_HOME, homedir(), process.cwd()].flatMap((folder) => folder || []);
  const file = folders.map((folder) => join(folder, '.pyiceberg.yaml')).find(existsSync);
  const catalogs = file ? await catalogsIn(file) : new Map<string, Properties>();
  for (const [variable, value = ''] of Object.entries(env)) {
    const [, catalog, key] = /^PYICEBERG_CATALOG__(.+?)__(.+)$/i.exec(variable) ?? [];
    if (catalog && key) catalogs.set(dashed(catalog), { ...catalogs.get(dashed(catalog)), [dashed(key)]: value });
  }
  return catalogs.get(name.toLowerCase()) ?? fail({ code: 'catalog-unknown', name, known: [...catalogs.keys()] });
}

const dashed = (text: string) => text.toLowerCase().replaceAll('__', '.').replaceAll('_', '-');
const isMap = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

async function catalogsIn(file: string): Promise<Map<string, Properties>> {
  const { LineCounter, parseDocument, visit } = await import('yaml');
  // In this schema every scalar is text, so an account id keeps its leading zeros.
  const lineCounter = new LineCounter();
  const document = parseDocument(decodeText(readFileSync(file)), {
    schema: 'failsafe',
    logLevel: 'error',
    lineCounter,
  });
  // Only the line is told: the parser's own errors and warnings quote the file, with its secrets.
  const refuse = (at = 0) => fail({ code: 'settings-damaged', file, line: lineCounter.linePos(at).line });
  const [error] = document.errors;
  if (error) refuse(error.pos[0]);
  visit(document, {
    Alias(_, alias, holders) {
      const named = alias.resolve(document);
      if (!named || holders.includes(named)) refuse(alias.range?.[0]);
    },
  });
  let all: unknown;
  try {
    all = document.toJS();
  } catch {
    // Aliases of aliases that would multiply past the parser's limit.
    refuse();
  }
  const catalogs = Object.entries(isMap(all) && isMap(all.catalog) ? all.catalog : {});
  return new Map(catalogs.map(([name, settings]) => [name.toLowerCase(), Object.fromEntries(flatten(settings))]));
}

function flatten(value: unknown, path: string[] = []): [string, string][] {
  if (!isMap(value)) return [[path.join('.').toLowerCase(), String(value)]];
  return Object.entries(value).flatMap(([key, inner]) => flatten(inner, [...path, key]));
}
