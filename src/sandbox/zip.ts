import { type Zippable, zipSync } from 'fflate';
import type { Context } from '../explorer/session.ts';
import type { SandboxSource } from './outcome.ts';
import { sandboxOf } from './sandbox.ts';

/** Iceberg's paths are absolute, so the tables must say where they will lie. Bergscope reads them anywhere. */
const PARENT = '/tmp';
const FOLDER = 'warehouse';

export async function zipOf(source: SandboxSource, context: Context): Promise<Blob> {
  const { warehouse } = await sandboxOf(context).last({ ...source, root: `${PARENT}/${FOLDER}` }, context);
  const files: Zippable = {};
  for (const [path, { bytes, modifiedMs }] of warehouse.storage.filesIn(warehouse.root)) {
    // A zip's clock starts in 1980.
    const mtime = Math.max(modifiedMs, Date.UTC(1981, 0));
    files[path.slice(PARENT.length + 1)] = [bytes, { level: path.endsWith('.json') ? 6 : 0, mtime }];
  }
  return new Blob([zipSync(files) as Uint8Array<ArrayBuffer>], { type: 'application/zip' });
}
