/** Runs a script in memory, and only then saves its warehouse, in a folder that holds nothing else. */
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { formatIdentifier } from '../base/identifier.ts';
import { fail, messageOf, problemOf } from '../base/problem.ts';
import { decodeText } from '../formats/text.ts';
import { en } from '../messages/en/index.ts';
import { sqlReport } from '../reports/sql.ts';
import { atLine, piecesOf, queryOf, sandboxOf, TICK_MS } from '../sandbox/index.ts';
import { allowSandboxes } from '../sandbox/questions.ts';
import type { Warehouse } from '../sandbox/warehouse.ts';
import { localPath, schemeOf } from '../storage/location.ts';
import { absolutePath } from './node/paths.ts';
import { openTable, printRows, say } from './output.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'sandbox-folder': { folder: string; reason: string | undefined };
    'sandbox-not-local': { location: string };
    'sandbox-script': { file: string; fault: 'empty' | 'encoding'; line: number };
  }
}

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

const readInput = (file: string): Promise<Buffer<ArrayBuffer>> =>
  readFile(file).catch((error: unknown) =>
    fail(
      codeOf(error) === 'ENOENT'
        ? { code: 'file-missing', file }
        : { code: 'file-unreadable', file, detail: messageOf(error) },
    ),
  );

async function readScript(file: string): Promise<string> {
  const bytes = file === '-' ? await buffer(process.stdin) : await readInput(file);
  const script = decodeText(bytes);
  // Text in another encoding would otherwise be stored garbled. A replacement character that was really typed is let be.
  const garbled = [script.indexOf('\0'), bytes.includes('\uFFFD') ? -1 : script.indexOf('\uFFFD')].find(
    (at) => at >= 0,
  );
  if (garbled !== undefined)
    fail({ code: 'sandbox-script', file, fault: 'encoding', line: script.slice(0, garbled).split('\n').length });
  return script;
}

function rootOf(out: string): string {
  const path = localPath(out);
  return schemeOf(path) ? fail({ code: 'sandbox-not-local', location: out }) : absolutePath(path);
}

/** A reader that has seen enough, such as `head`, ends other commands. This one has yet to save its tables. */
function outliveReader(): void {
  const listeners = process.stdout.listeners('error');
  process.stdout.removeAllListeners('error').on('error', (error: unknown) => {
    if (codeOf(error) !== 'EPIPE') for (const listener of listeners) listener(error);
  });
}

async function checkEmpty(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error: unknown) =>
    codeOf(error) === 'ENOENT'
      ? []
      : fail({ code: 'sandbox-folder', folder, reason: codeOf(error) === 'ENOTDIR' ? undefined : messageOf(error) }),
  );
  if (names.length > 0) fail({ code: 'sandbox-folder', folder, reason: undefined });
}

async function save({ root, storage }: Warehouse): Promise<void> {
  await checkEmpty(root);
  const made: (string | undefined)[] = [];
  try {
    made.push(await mkdir(root, { recursive: true }));
    for (const [path, { bytes }] of storage.filesIn(root)) {
      made.push(await mkdir(dirname(path), { recursive: true }));
      await writeFile(path, bytes, { flag: 'wx' });
    }
  } catch (error) {
    for (const folder of made) if (folder) await rm(folder, { recursive: true, force: true });
    fail({ code: 'sandbox-folder', folder: root, reason: messageOf(error) });
  }
}

export async function runSandbox(file: string, out: string, start: number | undefined): Promise<void> {
  const root = rootOf(out);
  await checkEmpty(root);
  const script = await readScript(file);
  const pieces = piecesOf(script);
  if (pieces.length === 0) fail({ code: 'sandbox-script', file, fault: 'empty', line: 1 });

  allowSandboxes();
  outliveReader();
  const { context } = await openTable('', { tz: 'UTC' });
  const sandbox = sandboxOf(context);
  for (const piece of pieces) {
    const names = piece.tokens.filter(
      ({ kind }, i, all) => kind === 'string' && all[i - 1]?.key === '(' && all[i - 2]?.key === 'FILE',
    );
    for (const { text: name } of names) {
      const bytes = await readInput(resolve(dirname(file), name)).catch((error: unknown) =>
        fail(atLine(piece, problemOf(error))),
      );
      await sandbox.hold([{ name, content: new Blob([bytes]) }]);
    }
  }
  const run = await sandbox.start({ script, root, startMs: start ?? Date.now() - TICK_MS * pieces.length }, context);
  let { warehouse } = run.start;
  for await (const { piece, step } of run.steps) {
    if (step.problem) fail(atLine(piece, step.problem));
    if (step.isQuery)
      await sqlReport(queryOf(piece, step), { ...context, format: 'jsonl', messages: en })
        .then((report) => printRows(report, 'table', 'UTC'))
        .catch((error: unknown) => codeOf(error) === 'EPIPE' || fail(atLine(piece, problemOf(error))));
    ({ warehouse } = step);
  }
  await save(warehouse);
  const shown = resolve(out) === resolve(root) ? out : root;
  for (const { name } of warehouse.tables) say(en.cli.sandbox.saved(formatIdentifier(name), join(shown, ...name)));
  if (warehouse.tables.length === 0) say(en.cli.sandbox.noTables);
}
