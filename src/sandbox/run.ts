/** A script's steps, as the page is told them. */
import { formatIdentifier } from '../base/identifier.ts';
import { isAbort, problemOf } from '../base/problem.ts';
import { sqlString } from '../base/sql-dialects.ts';
import type { Context } from '../explorer/session.ts';
import type { QueryRequest } from '../explorer/sql/engine.ts';
import { sqlEngine } from '../explorer/sql/questions.ts';
import { referencesIn } from '../explorer/sql/references.ts';
import { edited, lexemesOf, quoted } from '../explorer/sql/statement.ts';
import { metadataPath } from '../iceberg/write/commit.ts';
import { headOf } from '../iceberg/write/updates.ts';
import { nameOf } from '../storage/location.ts';
import type { Source } from './address.ts';
import type { SandboxRun, SandboxTable, StatementOutcome, TableMoment } from './outcome.ts';
import type { Piece } from './parse/tokens.ts';
import { respelled } from './respell.ts';
import { atLine, type Step, sandboxOf } from './sandbox.ts';
import { readBranch } from './session.ts';
import { type TableEntry, tableNamed } from './warehouse.ts';

const ROWS_SHOWN = 200;

/** A SELECT for the SQL view's engine, with what USE and SET have said written into it. It keeps its lines. */
export function queryOf(piece: Piece, step: Step): QueryRequest {
  const [text, { line }] = [respelled(piece), piece];
  const edits = referencesIn(lexemesOf(text)).flatMap((reference) => {
    const { parts, at, changes, matching } = reference;
    const entry =
      at === undefined && !changes && matching === undefined ? tableNamed(step.warehouse, parts) : undefined;
    const branch = entry && readBranch(step.warehouse, entry);
    if (!entry || (!branch && parts.length > 1)) return [];
    return {
      ...reference,
      text: entry.name.map(quoted).join('.') + (branch ? ` VERSION AS OF ${sqlString('duckdb', branch)}` : ''),
    };
  });
  return { address: step.address(), zone: 'UTC', sql: '\n'.repeat(line - 1) + edited(text, edits) };
}

const results = new WeakMap<Step, StatementOutcome['result']>();

async function answer(
  piece: Piece,
  step: Step,
  context: Context,
): Promise<Pick<StatementOutcome, 'result' | 'problem'>> {
  try {
    if (!results.has(step)) {
      const request = { ...queryOf(piece, step), anySize: false, offset: 0, limit: ROWS_SHOWN };
      const { columns, rows, total } = await (await sqlEngine()).page(request, context);
      results.set(step, { columns, rows, total });
    }
    return { result: results.get(step) };
  } catch (error) {
    if (isAbort(error)) throw error;
    return { problem: atLine(piece, problemOf(error)) };
  }
}

function momentOf(step: Step, entry: TableEntry, branch: string): TableMoment {
  return {
    address: { ...step.address(), table: entry.metadata.location, metadata: nameOf(metadataPath(entry)) },
    snapshotId: headOf(entry.metadata, branch)?.snapshotId.toString(),
  };
}

const tablesOf = (step: Step): SandboxTable[] =>
  step.warehouse.tables.map((entry) => ({ name: formatIdentifier(entry.name), ...momentOf(step, entry, 'main') }));

export async function runScript(source: Source, context: Context): Promise<SandboxRun> {
  const { start, steps } = await sandboxOf(context).start(source, context);
  const statements: StatementOutcome[] = [];
  let last = start;
  for await (const { piece, step } of steps) {
    const { text, from, to, line } = piece;
    const { change, problem, result, isQuery } = step;
    const moment = (at: Step, entry: TableEntry | undefined) => entry && momentOf(at, entry, change!.branch);
    statements.push({
      text,
      from,
      to,
      line,
      warehouse: step.address(),
      query: isQuery ? queryOf(piece, step).sql.trimStart() : undefined,
      change: change && { ...change, before: moment(last, change.before), after: moment(step, change.after) },
      ...(isQuery ? await answer(piece, step, context) : { result, problem: problem && atLine(piece, problem) }),
    });
    last = step;
  }
  return {
    statements,
    tables: tablesOf(last),
    warehouse: last.address(),
    fork: tablesOf(start)[0],
    bytes: last.warehouse.storage.bytes,
  };
}
