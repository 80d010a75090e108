/** Plans a diff between two tables. Ids of fields and rows mean nothing across them, so names and keys take their place. */
import type { Work } from '../../base/work.ts';
import { planScan } from '../scan/plan.ts';
import type { FileScanTask } from '../scan/task.ts';
import type { DataFile } from '../spec/manifest.ts';
import { displayPartition } from '../spec/partition.ts';
import { type Field, type FieldPath, type Schema } from '../spec/types.ts';
import { valueKey } from '../spec/values.ts';
import type { Table } from '../table/table.ts';
import { matchColumns } from './columns-by-name.ts';
import type { DiffPlan } from './diff.ts';
import type { FileChange, FileChanges } from './files.ts';
import { keyCandidates, resolveKey } from './keys.ts';
import { isIgnored, resolveLeniency } from './leniency.ts';
import type { Pairing } from './pairing.ts';
import type { DiffOptions } from './plan.ts';
import { proposeKeys } from './propose-key.ts';
import type { Range } from './range.ts';
import type { Source } from './source.ts';
import { VERSIONS } from './versions.ts';

export async function planTwoTables(
  [old, table]: [Table, Table],
  range: Range,
  options: DiffOptions,
  work: Work,
): Promise<DiffPlan> {
  const { fields, own, differences } = matchColumns(range.from.schema, range.to.schema);
  const schema: Schema = { ...range.to.schema, fields };
  const sources = { before: { table: old, own: own.before }, after: { table, own: own.after } };
  const key = resolveKey(schema, options.key ?? []);
  const leniency = resolveLeniency(
    schema,
    options,
    differences.map(({ column }) => column),
  );
  const files = await compareTables(sources, range, work);

  async function pairing(): Promise<Pairing> {
    if (key.length > 0 || options.wholeRows) return { by: key.length > 0 ? 'key' : 'rows', reason: 'chosen', key };
    const candidates = keyCandidates(schema).filter(({ path }) => !path.some((field) => isIgnored(leniency, field)));
    for (const [side, { identifierFieldIds: ids }] of [
      ['before', range.from.schema],
      ['after', range.to.schema],
    ] as const) {
      const identifiers = candidates.filter(({ field }) => ids.includes(own[side].get(field.id)!.id));
      if (ids.length > 0 && identifiers.length === ids.length)
        return { by: 'identifier', reason: 'two-tables', key: identifiers };
    }
    const sides = VERSIONS.map((side) => ({
      source: sources[side],
      tasks: files.changed.flatMap((change) => change[side] ?? []),
    }));
    return proposedPairing(await proposeKeys(fields, candidates, sides, work));
  }

  const route = { base: undefined, undone: [], applied: [], broken: false };
  return {
    table,
    sources,
    differences,
    range,
    route,
    fields,
    files,
    leniency,
    pairing: await pairing(),
    lineage: false,
    trustedSequence: -1,
  };
}

export function proposedPairing([key, ...others]: FieldPath[][]): Pairing {
  return key ? { by: 'key', reason: 'proposed', key, others } : { by: 'rows', reason: 'no-key', key: [] };
}

/** A file is shared where both tables lead to one place, and would read the same values there. */
async function compareTables(
  sources: Record<'before' | 'after', Required<Source>>,
  { from, to }: Range,
  work: Work,
): Promise<FileChanges> {
  const { before, after } = sources;
  const tasksAt = async ({ table }: Source, state: Range['to']) => [
    ...(await planScan(table, state, undefined, work)).tasks(),
  ];
  const [old, current] = [await tasksAt(before, from), await tasksAt(after, to)];
  const placeOf = ({ table }: Source, file: DataFile) =>
    [table.files.locate(file.path), file.fileSizeInBytes, file.recordCount, file.contentOffset].join(' ');
  const nameOf = (source: Source, { file }: FileScanTask) =>
    `${placeOf(source, file)} ${file.spec.fields.map(({ sourceId }) => sourceId).join()} ${displayPartition(file.spec, file.partition.values)}`;
  // A position delete names its data file by the recorded path.
  const deletesOf = (source: Source, { file, deletes }: FileScanTask) =>
    deletes
      .map((one) => `${placeOf(source, one)} ${file.path}`)
      .sort()
      .join('\n');

  const unmatched = new Map<string, FileScanTask[]>();
  for (const task of old) unmatched.set(nameOf(before, task), [...(unmatched.get(nameOf(before, task)) ?? []), task]);
  const canShare = readsAlike(before, after);
  const changed: FileChange[] = [];
  let unchanged = 0;
  for (const task of current) {
    const twin = canShare ? unmatched.get(nameOf(after, task))?.pop() : undefined;
    if (twin && deletesOf(before, twin) === deletesOf(after, task)) unchanged++;
    else changed.push({ before: twin, after: task });
  }
  const removed = [...unmatched.values()].flat().map((task) => ({ before: task, after: undefined }));
  return { changed: [...removed, ...changed], unchanged, renumbered: undefined };
}

function readsAlike(before: Required<Source>, after: Required<Source>): boolean {
  const mapping = ({ table }: Source) => table.metadata.properties.get('schema.name-mapping.default');
  const defaultOf = ({ type, initialDefault }: Field) => valueKey(type, initialDefault ?? null);
  return (
    mapping(before) === mapping(after) &&
    [...after.own].every(
      ([id, field]) => before.own.get(id)!.id === id && defaultOf(before.own.get(id)!) === defaultOf(field),
    )
  );
}
