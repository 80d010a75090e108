/** The end of a commit, as a Hadoop catalog makes it: a numbered metadata file, and then the pointer to it. */
import { encodeUtf8 } from '../../base/bytes.ts';
import { stringifyJson } from '../../formats/json.ts';
import type { TableMetadata } from '../spec/metadata.ts';
import { parseTableMetadata } from '../spec/metadata-json.ts';
import { metadataJson } from './metadata-json.ts';
import type { Output } from './output.ts';
import { flagOf, numberOf } from './properties.ts';

export interface Version {
  metadata: TableMetadata;
  /** N, of `vN.metadata.json`. */
  version: number;
}

export const metadataPath = ({ metadata, version }: Version): string =>
  `${metadata.location}/metadata/v${version}.metadata.json`;

function write(output: Output, path: string, base: Version | undefined, next: TableMetadata) {
  const logged = base && { timestampMs: base.metadata.lastUpdatedMs, metadataFile: metadataPath(base) };
  const log = logged ? [...base.metadata.metadataLog, logged] : [];
  const dropped = log.splice(
    0,
    log.length - Math.max(1, numberOf(next.properties, 'write.metadata.previous-versions-max', 100)),
  );
  const json = metadataJson({ ...next, lastUpdatedMs: output.nowMs, metadataLog: log });
  output.write(path, 'metadata', encodeUtf8(stringifyJson(json)));
  return { json, dropped };
}

/** What a writer leaves if it stops, or loses a race, before its metadata file has been given its number. */
export function writeUncommitted(output: Output, base: Version | undefined, next: TableMetadata): void {
  write(output, `${next.location}/metadata/${output.uuid()}.metadata.json`, base, next);
}

export function commit(output: Output, base: Version | undefined, next: TableMetadata): Version {
  const version = (base?.version ?? 0) + 1;
  const path = metadataPath({ metadata: next, version });
  const { json, dropped } = write(output, path, base, next);
  output.write(`${next.location}/metadata/version-hint.text`, 'pointer', encodeUtf8(String(version)));
  if (flagOf(next.properties, 'write.metadata.delete-after-commit.enabled'))
    for (const { metadataFile } of dropped) output.delete(metadataFile);
  return { metadata: parseTableMetadata(path, json), version };
}
