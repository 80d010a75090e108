/** Guesses a key from a few rows of each side. The diff then tries it on every row that it reads. */
import { spread } from '../../base/sorted.ts';
import type { Work } from '../../base/work.ts';
import { RowReader } from '../read/reader.ts';
import type { FileScanTask } from '../scan/task.ts';
import type { Field, FieldPath } from '../spec/types.ts';
import { valueKey } from '../spec/values.ts';
import { holdersOf, isNamedLikeKey, keyColumns } from './keys.ts';
import { readCompared, type Source } from './source.ts';

const SAMPLE = { files: 3, rows: 2000, columns: 8 };
/** A real key repeats in a few rows where a load ran twice. Past this share of them, it is no key. */
export const MOST_REPEATED = 0.1;

/** The likeliest first. */
export async function proposeKeys(
  fields: Field[],
  candidates: FieldPath[],
  sides: { source: Source; tasks: FileScanTask[] }[],
  work: Work,
): Promise<FieldPath[][]> {
  const possible = candidates.filter(({ field: { type } }) =>
    type.kind === 'decimal' ? type.scale === 0 : /^(int|long|string|uuid|date|timestamp)/.test(type.kind),
  );
  const [named, leading] = [possible.filter(isNamedLikeKey), possible].map((all) => all.slice(0, SAMPLE.columns)) as [
    FieldPath[],
    FieldPath[],
  ];
  const columns = [...new Set([...named, ...leading])];
  if (columns.length === 0) return [];
  const samples = await Promise.all(sides.map((side) => sampleOf(side, columns, holdersOf(columns, fields), work)));
  const distinctShare = (key: FieldPath[]) => {
    const places = key.map((column) => columns.indexOf(column));
    const shares = samples.map((rows) => {
      const values = rows.map((row) => places.map((place) => row[place])).filter((parts) => !parts.includes(undefined));
      return new Set(values.map(String)).size / Math.max(1, rows.length);
    });
    return Math.max(...shares);
  };
  // Keys stand on the left, so (day, region) goes before a figure further right that happens to be unique.
  const fromLeft = leading.flatMap((last, i) => [
    [last],
    ...leading.slice(0, i).map((first) => [first, last]),
    ...(i >= 2 && i < 4 ? [leading.slice(0, i + 1)] : []),
  ]);
  const singles = named.map((column) => [column]);
  const found = [
    ...singles.filter((key) => distinctShare(key) === 1),
    ...singles.filter((key) => distinctShare(key) >= 1 - MOST_REPEATED),
    ...fromLeft.filter((key) => distinctShare(key) === 1),
  ];
  return [...new Map(found.map((key) => [key.map(({ field }) => field.id).join(), key])).values()].slice(0, 3);
}

/** Rows of texts that stand for the columns' values, with undefined for a null. */
async function sampleOf(
  { source, tasks }: { source: Source; tasks: FileScanTask[] },
  columns: FieldPath[],
  holders: Field[],
  work: Work,
) {
  const reader = new RowReader(source.table, work);
  const sample: (string | undefined)[][] = [];
  for (const index of spread(tasks.length, SAMPLE.files)) {
    const file = await reader.open(tasks[index]!);
    const live = file.groups.length > 0 ? (await file.selected(0)).subarray(0, SAMPLE.rows) : [];
    if (!(live instanceof Uint32Array) || live.length === 0) continue;
    for await (const batch of readCompared(source, file, 0, holders, live)) {
      const values = keyColumns(columns, holders, batch.columns);
      for (const slot of batch.rows.keys())
        sample.push(
          values.map(({ get }, i) => (get(slot) === null ? undefined : valueKey(columns[i]!.field.type, get(slot)))),
        );
    }
  }
  return sample;
}
