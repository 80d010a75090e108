import { WRITTEN_CODECS } from '../../formats/parquet/write.ts';
import type { TableMetadata } from '../../iceberg/spec/metadata.ts';
import { METRICS, parseMode } from '../../iceberg/write/metrics.ts';
import { choiceOf } from '../../iceberg/write/properties.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import type { RowCommand } from '../outcome.ts';
import { broken } from '../problems.ts';
import { fieldAt } from './columns.ts';

export const FORMAT_VERSION = 'format-version';

/** Whether a property asks for files of a kind, or in a place, that the sandbox does not write. */
export function cannotHonour(key: string, value: string): boolean {
  if (/^write\.(delete\.)?format\.default$/.test(key)) return value.toLowerCase() !== 'parquet';
  if (key === 'write.parquet.compression-codec') return !WRITTEN_CODECS.some((codec) => codec === value.toLowerCase());
  if (key === 'write.metadata.compression-codec') return value.toLowerCase() !== 'none';
  if (key === 'write.object-storage.enabled') return value.toLowerCase() === 'true';
  return /^(write\.(data|metadata|object-storage|folder-storage)\.path|write\.location-provider\.impl|location|encryption\..*)$/.test(
    key,
  );
}

export const rowMode = ({ properties }: TableMetadata, command: RowCommand) =>
  choiceOf(properties, `write.${command}.mode`, ['copy-on-write', 'merge-on-read']);

/** A value of undefined removes its key. The format version is not kept among them. */
export function withProperties(metadata: TableMetadata, changes: Map<string, string | undefined>): TableMetadata {
  const next = { ...metadata, properties: new Map(metadata.properties) };
  for (const [key, value] of changes) {
    if (value === undefined) next.properties.delete(key);
    else if (key === FORMAT_VERSION) {
      next.formatVersion = /^[23]$/.test(value) ? Number(value) : unsupported(`'${key}' = '${value}'`);
      if (next.formatVersion < metadata.formatVersion) broken('downgrade', String(metadata.formatVersion));
    } else {
      if (cannotHonour(key, value)) unsupported(`'${key}' = '${value}'`);
      if (key.startsWith(`${METRICS}column.`))
        fieldAt(metadata.currentSchema, key.slice(`${METRICS}column.`.length).split('.'));
      if (key.startsWith(`${METRICS}column.`) || key === `${METRICS}default`) parseMode(key, value);
      next.properties.set(key, value);
    }
  }
  // A misspelt mode is told of here, where it was typed.
  for (const command of ['delete', 'update', 'merge'] as const)
    if (changes.has(`write.${command}.mode`)) rowMode(next, command);
  return next;
}
