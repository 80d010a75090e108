import type { DataFile } from '../spec/manifest.ts';
import type { EntryDetails } from '../spec/metrics.ts';
import { displayPartitionValue, type PartitionSpec } from '../spec/partition.ts';
import { type Value, valueKey } from '../spec/values.ts';
import type { Output } from './output.ts';

/** What a manifest entry says of its file, whether that is new or was read from another manifest. */
export interface ContentFile
  extends Pick<DataFile, 'content' | 'path' | 'format' | 'spec' | 'partition' | 'recordCount' | 'fileSizeInBytes'>,
    Partial<
      Pick<
        DataFile,
        'sortOrderId' | 'firstRowId' | 'equalityIds' | 'referencedDataFile' | 'contentOffset' | 'contentSizeInBytes'
      >
    > {
  details: Partial<EntryDetails>;
}

export type Place = Pick<DataFile, 'spec' | 'partition'>;

export function placeOf(spec: PartitionSpec, values: Value[]): Place {
  const key = [spec.specId, ...spec.fields.map((field, i) => valueKey(field.type, values[i]!))].join();
  return { spec, partition: { values, key, doubted: [] } };
}

/** File systems allow a name 255 bytes. */
const LONGEST_PART = 100;

/** As Java's URLEncoder does it. */
const escaped = (text: string): string =>
  new URLSearchParams([['', text]]).toString().slice(1, LONGEST_PART).replaceAll('*', '%2A');

/** `ending` follows the file's number. */
export function newDataPath(output: Output, location: string, place: Place | undefined, ending: string): string {
  const folders = (place?.spec.fields ?? []).map(
    (field, i) => `${escaped(field.name)}=${escaped(displayPartitionValue(field, place!.partition.values[i]!))}`,
  );
  const number = String(output.next('data') + 1).padStart(5, '0');
  return [location, 'data', ...folders, `00000-0-${output.commitId}-${number}${ending}`].join('/');
}

export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string | number): T[][] {
  const groups = new Map<string | number, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

export const sumOf = <T>(items: T[], figure: (item: T) => number): number =>
  items.reduce((sum, item) => sum + figure(item), 0);

/** Runs of neighbours that each weigh at most `target`, unless one item alone weighs more. */
export function binsOf<T>(items: T[], target: number, weigh: (item: T) => number): T[][] {
  const bins: T[][] = [];
  let room = -1;
  for (const item of items) {
    if (weigh(item) > room) {
      bins.push([]);
      room = target;
    }
    bins.at(-1)!.push(item);
    room -= weigh(item);
  }
  return bins;
}
