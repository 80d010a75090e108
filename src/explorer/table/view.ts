import { attempt } from '../../base/problem.ts';
import type { TableAddress } from '../../catalog/opened.ts';
import { fieldsById } from '../../iceberg/spec/types.ts';
import { parseViewMetadata, type ViewVersion } from '../../iceberg/spec/view.ts';
import type { Context } from '../session.ts';
import { referencesIn } from '../sql/references.ts';
import { Scope } from '../sql/scope.ts';
import { lexemesOf } from '../sql/statement.ts';
import { type Raw, rawJson } from '../tree/raw.ts';
import { type FieldInfo, plainFieldInfo } from './overview.ts';

export interface VersionInfo extends Omit<ViewVersion, 'schema' | 'summary'> {
  engine: string | undefined;
  schema: { schemaId: number; fields: FieldInfo[] } | undefined;
}

export interface ViewDetail {
  name: string[];
  viewUuid: string;
  location: string;
  metadataLocation: string;
  currentVersionId: number;
  /** Newest first. */
  versions: VersionInfo[];
  properties: [string, string][];
  raw: Raw;
}

/** An Iceberg view's metadata; undefined where the address leads to something else. */
export async function viewDetail(
  { address }: { address: TableAddress },
  { connections, work }: Context,
): Promise<ViewDetail | undefined> {
  const opened = await connections.open(address, work);
  if (opened.kind !== 'view') return undefined;
  const { name, metadataLocation, json } = opened;
  const { viewUuid, location, currentVersion, versions, properties } = parseViewMetadata(metadataLocation, json);
  return {
    name,
    viewUuid,
    location,
    metadataLocation,
    currentVersionId: currentVersion.versionId,
    versions: versions.map(versionInfo).sort((a, b) => b.versionId - a.versionId),
    properties: [...properties],
    raw: rawJson(json),
  };
}

/** The tables that a version's SQL names. A name alone is of the version's default namespace. */
export function tablesRead({ representations: [first], defaultNamespace }: ViewVersion): string[][] {
  const names = referencesIn(lexemesOf(first?.sql ?? ''))
    .filter(({ changes }) => !changes)
    .map(({ parts }) => (parts.length > 1 ? parts : [...defaultNamespace, ...parts]));
  return [...new Map(names.map((name) => [JSON.stringify(name), name])).values()];
}

/** Those tables, each with its address if it lies in the view's own catalog or warehouse. */
export async function viewSources(
  { address, versionId }: { address: TableAddress; versionId: number },
  context: Context,
): Promise<{ name: string[]; address: TableAddress | undefined }[]> {
  const scope = await Scope.of(address, context);
  const opened = scope.open?.opened;
  if (opened?.kind !== 'view') return [];
  const { versions } = parseViewMetadata(opened.metadataLocation, opened.json);
  const version = versions.find((one) => one.versionId === versionId);
  const find = async (name: string[]) => {
    const found = (await attempt(() => scope.find(name))).value;
    // A name that starts with another catalog may have a namesake here.
    const isHere = found && (name.length <= found.name.length || name[0] === version?.defaultCatalog);
    return { name, address: isHere ? found.address : undefined };
  };
  return Promise.all((version ? tablesRead(version) : []).map(find));
}

function versionInfo({ schema, summary, ...version }: ViewVersion): VersionInfo {
  return {
    ...version,
    engine: [summary.get('engine-name'), summary.get('engine-version')].filter(Boolean).join(' ') || undefined,
    schema: schema && {
      schemaId: schema.schemaId,
      fields: [...fieldsById(schema).values()].map((field) => plainFieldInfo(field, 'UTC')),
    },
  };
}
