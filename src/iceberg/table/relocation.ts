/**
 * Iceberg records absolute paths, so a table that was copied, mounted or dropped on the page names files that are not
 * there. Comparing where its metadata file was found with where it says it is gives a `Relocation`, and `locate` then
 * maps each recorded path into the copy. A path that cannot be mapped fails, and is never read as it stands: that
 * would mix the original's files with the copy's.
 */
import { fail } from '../../base/problem.ts';
import { folderOf, hostOf, join, localPath, pathOf, rootOf, schemeOf } from '../../storage/location.ts';
import type { TableMetadata } from '../spec/metadata.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    /** `levels` is how far above `folder` the file would lie. */
    'outside-folder': { file: string; folder: string; levels: number };
    'outside-copy': { file: string; location: string };
  }
}

/** A recorded path in a form in which two spellings of one place are equal. */
interface Place {
  store: string;
  names: string[];
}

/** Plain data, so that metadata files which relocate alike can be told by comparing it. */
export interface Relocation {
  /** The table's location as recorded. */
  location: string;
  /** Recorded folders that stood for the table's root: its location, and any that it had before a move. */
  roots: Place[];
  /** Recorded folders whose files now lie in `base`. */
  metadataFolders: Place[];
  /** The table's root lies `depth` levels above `base`. That may be out of reach, so it is not kept as a location. */
  base: string;
  depth: number;
}

type Recorded = Pick<TableMetadata, 'location' | 'properties' | 'snapshots'>;

/**
 * How to read a table whose metadata file was found in `folder`; undefined if it lies where it says.
 * `isHere` tells the names that the folder is known to hold.
 */
export function relocationFrom(
  metadata: Recorded,
  folder: string,
  isHere = (_name: string) => false,
): Relocation | undefined {
  const location = placeOf(metadata.location);
  const custom = metadata.properties.get('write.metadata.path');
  const configured = custom ? placeOf(custom) : { ...location, names: [...location.names, 'metadata'] };
  const here = placeOf(folder);
  const isAt = (place: Place) => below(place, here)?.length === 0;
  // Wherever the manifest lists that lie here say they are, that is here now, whatever the location says.
  const copied = manifestListFolders(metadata, isHere);
  const isInPlace =
    copied.length > 0 ? copied.some(isAt) : isAt(configured) || isAt(placeOf(`${metadata.location}/metadata`));
  if (isInPlace) return undefined;

  const keptLayout = [...copied, configured]
    .map((each) => below(location, each))
    .find((within) => within?.length && here.names.slice(-within.length).join('/') === within.join('/'));
  return {
    location: metadata.location,
    roots: rootsOf(metadata, copied),
    metadataFolders: [configured, ...copied.filter((each) => below(configured, each)?.length !== 0)],
    base: folder,
    depth: keptLayout?.length ?? 1,
  };
}

/** How to read a table whose recorded location now lies at `root`; undefined if they are the same. */
export function relocationTo(metadata: Recorded, root: string): Relocation | undefined {
  if (below(placeOf(metadata.location), placeOf(root))?.length === 0) return undefined;
  return { location: metadata.location, roots: rootsOf(metadata, []), metadataFolders: [], base: root, depth: 0 };
}

/** Where the table's root lies, or the nearest folder below it that is in reach. */
export function relocatedRoot({ base, depth }: Relocation): string {
  return climb(base, depth).folder;
}

/** Where a recorded path lies now. In a copy that is always relative to the copy, never the path itself. */
export function locate(relocation: Relocation | undefined, path: string): string {
  if (!relocation) return localPath(path);
  const place = placeOf(path);
  for (const folder of relocation.metadataFolders) {
    const rest = below(folder, place);
    if (rest) return join(relocation.base, ...rest);
  }
  const { up, rest } =
    relativeToTable(relocation.roots, place) ??
    fail({ code: 'outside-copy', file: path, location: relocation.location });
  const { folder, short } = climb(relocation.base, relocation.depth + up);
  return short > 0 ? fail({ code: 'outside-folder', file: path, folder, levels: short }) : join(folder, ...rest);
}

function relativeToTable(roots: Place[], place: Place): { up: number; rest: string[] } | undefined {
  for (const root of roots) {
    const rest = below(root, place);
    if (rest) return { up: 0, rest };
  }
  const { names } = place;
  for (const root of roots) {
    if (root.store !== place.store) continue;
    const shared = root.names.findIndex((name, i) => name !== names[i]);
    // Two local paths that share only the file system's root are not siblings; two in one bucket are.
    if (shared > 0 || root.store !== LOCAL) return { up: root.names.length - shared, rest: names.slice(shared) };
  }
  // The same table under another name for its store, such as a name node's alias or a mount point.
  for (const root of roots) {
    const rest = root.names.length > 0 && below({ ...root, store: place.store }, place);
    if (rest) return { up: 0, rest };
    const at = names.lastIndexOf(root.names.at(-1) ?? '', -2);
    if (at >= 0) return { up: 0, rest: names.slice(at + 1) };
  }
  return undefined;
}

function rootsOf(metadata: Recorded, copied: Place[]): Place[] {
  const location = placeOf(metadata.location);
  // A former root beside the location is a sibling and keeps its own place, unless its files are seen to be here.
  const apart = manifestListFolders(metadata, () => true).filter(
    ({ store, names }) => store !== location.store || names[0] !== location.names[0],
  );
  const former = [...copied, ...apart].filter(
    (folder) => folder.names.at(-1) === 'metadata' && !below(location, folder),
  );
  return [location, ...former.map((folder) => ({ ...folder, names: folder.names.slice(0, -1) }))];
}

function manifestListFolders({ snapshots }: Recorded, counts: (name: string) => boolean): Place[] {
  const paths = [...snapshots.values()].flatMap(({ manifestList, manifests }) => manifestList ?? manifests);
  const folders = paths.flatMap((path) => {
    const start = Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1;
    return counts(path.slice(start)) ? path.slice(0, start) : [];
  });
  return [...new Set(folders)].map(placeOf);
}

function climb(start: string, levels: number): { folder: string; short: number } {
  let folder = start;
  for (let climbed = 0; climbed < levels; climbed++) {
    const parent = folderOf(folder);
    // Above a dropped folder or a sample lie only others, which have nothing to do with it.
    if (parent === undefined || /^(folder|sample):$/.test(parent)) return { folder, short: levels - climbed };
    folder = parent;
  }
  return { folder, short: 0 };
}

function below(folder: Place, place: Place): string[] | undefined {
  const isBelow = folder.store === place.store && folder.names.every((name, i) => name === place.names[i]);
  return isBelow ? place.names.slice(folder.names.length) : undefined;
}

const LOCAL = '/';

function placeOf(recorded: string): Place {
  const local = localPath(recorded);
  const scheme = schemeOf(local);
  const path = scheme ? local : local.replaceAll('\\', '/').replace(/^\/+/, '/');
  const names: string[] = [];
  for (const name of pathOf(path).split('/')) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return { store: scheme ? hostOf(path) : rootOf(path).toLowerCase(), names };
}
