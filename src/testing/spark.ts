import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Runs a script of fixtures/ in the oracle's Python. The script replaces the job, in the file that it is given, by its answer. */
export async function withPython<Answer>(script: string[], job: unknown): Promise<Answer> {
  const folder = mkdtempSync(join(tmpdir(), 'bergscope-'));
  const file = join(folder, 'job.json');
  try {
    writeFileSync(file, JSON.stringify(job));
    await promisify(execFile)('fixtures/python.sh', [...script, file], { maxBuffer: 2 ** 28 });
    return JSON.parse(readFileSync(file, 'utf8')) as Answer;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each query's rows as JSON texts, or Spark's error. */
export const askSpark = (tables: string[], queries: { sql: string; zone?: string }[]) =>
  withPython<{ rows?: string[]; error?: string }[]>(['fixtures/ask.py'], { tables, queries });

/** Runs statements on tables in a folder, which Spark creates or finds there. Rows come parsed. */
export async function runOnSpark(folder: string, tables: { create?: string[]; load?: string[] }, statements: string[]) {
  const answers = await withPython<{ rows?: string[]; error?: string }[]>(['fixtures/run_statements.py'], {
    folder,
    ...tables,
    statements,
  });
  return answers.map(({ rows, error }) => ({
    error,
    texts: rows ?? [],
    rows: (rows ?? []).map((row) => JSON.parse(row)),
  }));
}
