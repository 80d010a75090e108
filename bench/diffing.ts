import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { contest, type Sample } from './contest.ts';
import { bergscope, CACHE, measure, python } from './processes.ts';
import { diffInPage, fieldsOf } from './questions.ts';
import type { Scale } from './scale.ts';
import { copiedTable, replacedTable, rewrittenTable, type Table } from './tables.ts';

const changeOf = fieldsOf('before.id', 'before.amount', 'after.id', 'after.amount');

const byCommand =
  (table: Table, ...options: string[]) =>
  () =>
    measure(bergscope('diff', table.metadata, '--format', 'jsonl', ...options), changeOf);

function filesOf(table: Table, removed: number) {
  const data = join(table.folder, 'data');
  const named = (prefix: string) =>
    readdirSync(data)
      .filter((name) => name.startsWith(prefix))
      .sort()
      .map((name) => join(data, name));
  const [old, added] = [named('old'), named('new')];
  return { old, added, current: [...old.slice(removed), ...added] };
}

const duckdb =
  (before: string[], after: string[], ...launcher: string[]) =>
  () =>
    measure([...launcher, ...python('peers/duckdb_diff.py', JSON.stringify(before), JSON.stringify(after))], changeOf);

const updatesIn = ({ removed, rowsPerFile }: Scale['update']) => ({ count: (removed * rowsPerFile * 3) / 200 });

export async function update({ runs, update: shape }: Scale): Promise<void> {
  const table = rewrittenTable(shape);
  const { old, added, current } = filesOf(table, shape.removed);
  await contest(
    `Diff of ${shape.files * shape.rowsPerFile} rows, ${shape.removed} of ${shape.files} files rewritten`,
    runs,
    {
      '`bergscope diff`': byCommand(table),
      '`bergscope diff --key id`': byCommand(table, '--key', 'id'),
      'Diff, from page load': diffInPage(table),
      'DuckDB 2.0.1, both snapshots': duckdb(old, current),
      'DuckDB 1.5.1, both snapshots': duckdb(old, current, 'env', `PYTHONPATH=${join(CACHE, 'older')}`),
      'DuckDB 2.0.1, given only the changed files': duckdb(old.slice(0, shape.removed), added),
    },
    updatesIn(shape),
  );
}

/** The answer is the number of updates that the columns' lines add up to. */
async function summarized(table: Table): Promise<Sample> {
  let count = 0;
  const sample = await measure(bergscope('diff', table.metadata, '--summary', '--format', 'jsonl'), (line) =>
    String((count += Number(fieldsOf('updated')(line)))),
  );
  return { ...sample, answer: { count } };
}

export async function summary({ runs, update: shape, ordered }: Scale): Promise<void> {
  const table = rewrittenTable(shape);
  const title = `Summary of a diff of ${shape.files * shape.rowsPerFile} rows`;
  await contest(
    title,
    runs,
    { '`bergscope diff`': byCommand(table), 'With `--summary`': () => summarized(table) },
    updatesIn(shape),
  );
  const [all, count] = [replacedTable(ordered), ordered.files * ordered.rowsPerFile];
  const contenders = {
    '`bergscope diff`, counts alone': () => measure(bergscope('diff', all.metadata, '--kinds', 'delete')),
    'With `--summary`': () => summarized(all),
  };
  await contest(`Summary of ${count} rows that all changed`, runs, contenders, { count });
}

export async function tables({ runs, update: shape }: Scale): Promise<void> {
  const table = rewrittenTable(shape);
  const { old, current } = filesOf(table, shape.removed);
  const copy = copiedTable(table, current);
  const against = (...options: string[]) => byCommand(copy, '--from', 'seq:1', '--against', table.metadata, ...options);
  async function lakeSift(): Promise<Sample> {
    const sides = [join(copy.folder, 'data', 'old-*.parquet'), join(copy.folder, 'current', '*.parquet')];
    const { answer, ...sample } = await measure(python('peers/lake_sift.py', ...sides), String);
    return { ...sample, answer: { count: answer!.count } };
  }
  const contenders = {
    'DuckDB 2.0.1, joining both': duckdb(old, current),
    '`bergscope diff --against`': against(),
    'By a key of two columns': against('--key', 'id,placed_at'),
    'lake-sift 0.6.0': lakeSift,
  };
  await contest(
    `Two tables of ${shape.files * shape.rowsPerFile} rows that share no file`,
    runs,
    contenders,
    updatesIn(shape),
  );
}

export async function compaction({ runs, compaction: shape }: Scale): Promise<void> {
  const table = rewrittenTable(shape);
  const contenders = { '`bergscope diff`': byCommand(table), 'Diff, once started': diffInPage(table) };
  await contest(`Diff across a compaction of ${shape.files * shape.rowsPerFile} rows`, runs, contenders, { count: 0 });
}
