/** A snapshot's summary, with the keys that Java writes. */
import { type DataFile, isDeletionVector } from '../spec/manifest.ts';
import type { Snapshot } from '../spec/metadata.ts';
import type { ContentFile } from './content-file.ts';

type Counted = Omit<ContentFile, 'details'>;

function figuresOf(files: Counted[]): Map<string, number> {
  const figures = new Map<string, number>();
  const add = (key: string, amount: number) => figures.set(key, (figures.get(key) ?? 0) + amount);
  for (const file of files) {
    const isVector = isDeletionVector(file as DataFile);
    add('files-size', isVector ? file.contentSizeInBytes! : file.fileSizeInBytes);
    add(file.content === 'data' ? 'data-files' : 'delete-files', 1);
    add(file.content === 'data' ? 'records' : file.content, file.recordCount);
    if (file.content !== 'data') add(isVector ? 'dvs' : `${file.content.slice(0, -1)}-files`, 1);
  }
  return figures;
}

const TOTALS = ['records', 'files-size', 'data-files', 'delete-files', 'position-deletes', 'equality-deletes'];

export function summaryOf(parent: Snapshot | undefined, added: Counted[], removed: Counted[]): Record<string, string> {
  const [more, fewer] = [figuresOf(added), figuresOf(removed)];
  const summary: [string, number][] = [
    ...[...more].map(([key, amount]): [string, number] => [`added-${key}`, amount]),
    ...[...fewer].map(([key, amount]): [string, number] => [
      `${key === 'records' || key === 'data-files' ? 'deleted' : 'removed'}-${key}`,
      amount,
    ]),
    ['changed-partition-count', new Set([...added, ...removed].map(({ partition }) => partition.key)).size],
  ];
  for (const key of TOTALS) {
    // A total that the parent lacks stays unknown.
    const total =
      Number(parent ? parent.summary.get(`total-${key}`) : 0) + (more.get(key) ?? 0) - (fewer.get(key) ?? 0);
    if (total >= 0) summary.push([`total-${key}`, total]);
  }
  return Object.fromEntries(summary.map(([key, amount]) => [key, String(amount)]));
}
