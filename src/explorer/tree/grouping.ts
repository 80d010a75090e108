import type { Manifest } from '../../iceberg/spec/manifest.ts';
import { comparatorOf, nullsFirst } from '../../iceberg/spec/values.ts';
import { indexOfFile } from './find.ts';
import { type FileNode, fileNode, partitionLabel } from './nodes.ts';

/** How many members of each group are shown, by the group's key; 0 closes a group that would open by itself. */
export type Expansion = Record<string, number>;

interface GroupNode {
  key: string;
  files: number;
  recordCount: number;
  bytes: number;
  /** The partition that all its files share, if they do. */
  partition: string | undefined;
  partitions: number;
  /** Members shown under it; 0 while it is closed. */
  shown: number;
}

/** A line under a manifest. `mark` is whatever the view sorts files by first: a change, or a verdict. */
export type BranchRow<Mark> = { mark: Mark; depth: number } & (
  | { kind: 'file'; file: FileNode }
  | { kind: 'group'; group: GroupNode }
  | { kind: 'more'; key: string; shown: number; hidden: number }
);

export interface Grouping<Mark> {
  /** Undefined leaves an entry out. */
  markOf: (index: number) => Mark | undefined;
  /** The marks in the order that they are drawn, each with the most files that it lists without grouping. */
  marks: [mark: Mark, listUpTo: number][];
  expansion: Expansion;
  /** The key of a file whose groups open by themselves. */
  selected?: string | undefined;
}

const PARTITIONS_LISTED = 6;
const FIRST_PAGE = 25;

/** Groups a manifest's entries by mark and then by partition. Each row comes with the entries that it stands for. */
export function groupEntries<Mark extends string>(
  manifest: Manifest,
  { markOf, marks, expansion, selected }: Grouping<Mark>,
): { row: BranchRow<Mark>; indices: number[] }[] {
  const rows: { row: BranchRow<Mark>; indices: number[] }[] = [];
  const selectedIndex = selected === undefined ? -1 : indexOfFile(manifest, selected);
  const byMark = groupBy(
    Array.from({ length: manifest.count }, (_, i) => i),
    markOf,
  );

  const add = (mark: Mark, indices: number[], depth: number, parentKey: string): void => {
    const first = indices[0]!;
    if (indices.length === 1) {
      rows.push({ row: { kind: 'file', file: fileNode(manifest.dataFile(first)), mark, depth }, indices });
      return;
    }
    const partitions = byPartition(manifest, indices);
    const members = partitions.length > 1 ? partitions : indices.map((index) => [index]);
    const key = `${parentKey}/${first}`;
    const chosen = members.findIndex((member) => member.includes(selectedIndex));
    const shown = Math.min(members.length, expansion[key] ?? (chosen < 0 ? 0 : FIRST_PAGE));
    rows.push({
      row: { kind: 'group', group: groupNode(manifest, indices, key, partitions.length, shown), mark, depth },
      indices,
    });
    if (shown === 0) return;
    const listed = members.filter((_, i) => i < shown || i === chosen);
    for (const member of listed) add(mark, member, depth + 1, key);
    const hidden = members.length - listed.length;
    if (hidden > 0) rows.push({ row: { kind: 'more', key, shown, hidden, mark, depth: depth + 1 }, indices: [] });
  };

  for (const [mark, listUpTo] of marks) {
    const indices = byMark.get(mark) ?? [];
    const partitions = byPartition(manifest, indices);
    const listed = indices.length <= listUpTo;
    const tops = listed
      ? partitions.flat().map((i) => [i])
      : partitions.length <= PARTITIONS_LISTED
        ? partitions
        : [indices];
    for (const top of tops) add(mark, top, 0, mark);
  }
  return rows;
}

function groupBy<Key>(indices: number[], keyOf: (index: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const index of indices) {
    const key = keyOf(index);
    const group = groups.get(key);
    if (group) group.push(index);
    else groups.set(key, [index]);
  }
  return groups;
}

/** In the order of the partition values. */
function byPartition({ spec, partitions, partitionCodes }: Manifest, indices: number[]): number[][] {
  const comparators = spec.fields.map((field) => nullsFirst(comparatorOf(field.type)));
  return [...groupBy(indices, (index) => partitions[partitionCodes[index]!]!)]
    .sort(([a], [b]) => comparators.reduce((order, compare, i) => order || compare(a.values[i]!, b.values[i]!), 0))
    .map(([, group]) => group);
}

function groupNode(manifest: Manifest, indices: number[], key: string, partitions: number, shown: number): GroupNode {
  const { recordCounts, fileSizes, contentSizes } = manifest.entries;
  const { values } = manifest.partitions[manifest.partitionCodes[indices[0]!]!]!;
  return {
    key,
    files: indices.length,
    recordCount: indices.reduce((sum, i) => sum + Math.max(0, recordCounts[i]!), 0),
    bytes: indices.reduce((sum, i) => sum + (contentSizes.get(i) ?? fileSizes[i]!), 0),
    partition: partitions === 1 ? partitionLabel(manifest.spec, values) : undefined,
    partitions,
    shown,
  };
}
