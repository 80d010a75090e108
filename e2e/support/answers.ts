import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

/** What the oracle recorded for a table; docs/contributing/fixtures.md gives the format. */
export function answersOf(name: string) {
  const answers = JSON.parse(gunzipSync(readFileSync(`fixtures/answers/${name}.json.gz`)).toString());
  const at = (sequence: number) => answers.snapshots.find((snapshot) => snapshot.sequence_number === sequence);
  const query = (where: string, sequence?: number) =>
    answers.queries.find((asked) => asked.where === where && asked.at === (sequence ? at(sequence).snapshot_id : null));
  return {
    ...answers,
    at,
    query,
    plan: (where: string, sequence?: number): string[] => query(where, sequence).files.map((file) => file.file_path),
    rows: (read) => read.rows.map((index) => JSON.parse(answers.pool[index])),
    firstMetadata: () =>
      `metadata/${readdirSync(`${answers.table}/metadata`).find((file) => file.startsWith('00000-'))}`,
  };
}

/** The difference of Spark's two reads, as the lines of `diff --format jsonl`. Both must have one schema. */
export function sparkDiff(answers, from: number, to: number) {
  const byId = (sequence: number) =>
    new Map<number, object>(
      answers
        .rows(answers.at(sequence))
        .map(({ _row_id, _last_updated_sequence_number, _file, _pos, ...values }) => [_row_id, values]),
    );
  const [old, current] = [byId(from), byId(to)];
  return [...new Set([...old.keys(), ...current.keys()])]
    .sort((a, b) => a - b)
    .map((id) => ({ row_id: id, before: old.get(id) ?? null, after: current.get(id) ?? null }))
    .filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after))
    .map((line) => ({ change: line.before ? (line.after ? 'update' : 'delete') : 'insert', ...line }));
}
