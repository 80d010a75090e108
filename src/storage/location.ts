import { STORES, type Store, storeOfScheme } from '../base/stores.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'location-invalid': { location: string };
  }
}

/**
 * A location is a root and then names, parted by `/`. The roots are `scheme://host`, `/`, a Windows drive or share,
 * `sample:`, `folder:` (what was dropped on the page) and `ARCHIVE.zip!`.
 */
const ROOT = /^(?:.*\.zip!(?=\/|$)|[a-z][a-z0-9+.-]+:\/\/[^/]*|sample:|folder:|[a-z]:(?=\/|$)|\/\/[^/]+|\/)/i;

export function rootOf(location: string): string {
  return ROOT.exec(location)?.[0] ?? '';
}

/** The host or bucket of `scheme://host/…`. */
export function authorityOf(location: string): string {
  return location.split('/', 3)[2] ?? '';
}

/** What follows the root, without the slash between them. */
export function pathOf(location: string): string {
  return location.slice(rootOf(location).length).replace(/^\//, '');
}

/** Lower case; empty for a local path. */
export function schemeOf(location: string): string {
  return /^([a-z][a-z0-9+.-]+):\/\/|^(sample|folder):/i.exec(location)?.slice(1).join('').toLowerCase() ?? '';
}

/** The kind of server that holds a location, where it is one that can be read. */
export function storeOf(location: string): Store | undefined {
  return storeOfScheme(schemeOf(location));
}

/** The server or bucket of a location, spelled alike for `s3://` and `s3a://`. */
export function hostOf(location: string): string {
  const store = storeOf(location);
  return `${store && store !== 'web' ? STORES[store].schemes[0] : schemeOf(location)}://${authorityOf(location).toLowerCase()}`;
}

export function join(folder: string, ...names: string[]): string {
  if (names.length === 0) return folder;
  return (/^(sample:|folder:|\/|)$/.test(folder) ? folder : `${folder}/`) + names.join('/');
}

/** Undefined for a root. */
export function folderOf(location: string): string | undefined {
  const path = pathOf(location);
  return path ? join(rootOf(location), ...path.split('/').slice(0, -1)) : undefined;
}

export function nameOf(location: string): string {
  return pathOf(location).split('/').at(-1) ?? '';
}

/** A `file:` URL as a path. Anything else stays as it is. */
export function localPath(location: string): string {
  // `file://data/x` is a relative path in real tables, not a host.
  return location.replace(/^file:(\/\/(localhost(?=\/))?)?(\/(?=[a-z]:))?/i, '');
}

export function isWithin(location: string, folder: string): boolean {
  return location === folder || location.startsWith(join(folder, ''));
}

/** A literal path as it must be written in a URL. Only unreserved characters stay, as SigV4 requires. */
export function encodePath(path: string): string {
  return path.split('/').map(encodeName).join('/');
}

export function encodeName(name: string): string {
  // A lone surrogate would make the encoder throw.
  return encodeURIComponent(name.replace(/\p{Cs}/gu, '\ufffd')).replace(
    /[!'()*]/g,
    (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** Text that is not valid percent-encoding is taken as it stands. */
export function decodePath(path: string): string {
  return path.replace(/(?:%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}
