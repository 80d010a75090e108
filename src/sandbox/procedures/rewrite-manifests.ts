import type { ManifestFile } from '../../iceberg/spec/manifest-list.ts';
import { comparatorOf, nullsFirst } from '../../iceberg/spec/values.ts';
import type { Table } from '../../iceberg/table/table.ts';
import { sumOf } from '../../iceberg/write/content-file.ts';
import { type Entry, existingEntries } from '../../iceberg/write/manifests.ts';
import { checkLimit } from '../../iceberg/write/output.ts';
import { targetManifestBytes } from '../../iceberg/write/properties.ts';
import { broken } from '../problems.ts';
import { oneRow, type Procedure } from './arguments.ts';

/** The live entries of one spec's manifests go into as few as the target size allows, in the order of their partitions. */
export const rewriteManifests: Procedure = {
  parameters: { use_caching: 'boolean', spec_id: 'int', sort_by: 'refused' },
  async run(session, target, args) {
    const { table, snapshot } = target;
    const { specs, defaultSpec, properties } = table.metadata;
    const spec =
      specs.get((args.get('spec_id') ?? defaultSpec.specId) as number) ?? broken('argument-range', 'spec_id');
    const comparators = spec.fields.map(({ type }) => nullsFirst(comparatorOf(type)));
    const byPartition = ({ file: a }: Entry, { file: b }: Entry) =>
      comparators.reduce((found, compare, i) => found || compare(a.partition.values[i]!, b.partition.values[i]!), 0);

    const all = await table.manifestFiles(snapshot);
    const rewritten: ManifestFile[] = [];
    const added: Entry[][] = [];
    for (const content of ['data', 'deletes']) {
      const files = all.filter((file) => file.content === content && file.specId === spec.specId);
      const bytes = sumOf(files, ({ length }) => length);
      const count = Math.ceil(bytes / Math.max(1, targetManifestBytes(properties)));
      if (files.length === 0 || (files.length === 1 && count <= 1)) continue;
      checkLimit('rowBytes', bytes * INFLATION);
      const entries = (await Promise.all(files.map((file) => existingEntries(table, file)))).flat().sort(byPartition);
      const size = Math.ceil(entries.length / Math.max(1, count));
      for (let from = 0; from < entries.length; from += size) added.push(entries.slice(from, from + size));
      rewritten.push(...files);
    }
    const result = oneRow({ rewritten_manifests_count: rewritten.length, added_manifests_count: added.length });
    if (rewritten.length === 0) return { target, result, reason: { kind: 'nothing', why: 'unchanged' } };

    const producer = session.producer(target, { operation: 'replace' });
    const listed = (base: Table) => base.manifestFiles(base.metadata.currentSnapshot);
    const paths = new Set(rewritten.map(({ path }) => path));
    return {
      target,
      result,
      reason: { kind: 'rewrite-manifests', rewritten: rewritten.length, added: added.length },
      apply: async (base) =>
        producer.applyManifests(base, [...added, ...(await listed(base)).filter(({ path }) => !paths.has(path))]),
      async validate(current) {
        const still = new Set((await listed(current)).map(({ path }) => path));
        const file = [...paths].find((path) => !still.has(path));
        return file === undefined ? undefined : { conflict: 'file-removed', file };
      },
    };
  },
};

/** Roughly how much larger a manifest's entries are once decoded. */
const INFLATION = 8;
