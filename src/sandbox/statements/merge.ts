import type { FileScanTask } from '../../iceberg/scan/task.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { writeDataFiles } from '../../iceberg/write/data-files.ts';
import type { MergeClause, StatementOf } from '../parse/syntax.ts';
import { broken } from '../problems.ts';
import { pushdown } from '../pushdown.ts';
import { NEVER_CONFLICTS, type Pending, type Session } from '../session.ts';
import { assigned } from '../translate/casts.ts';
import { defaultOf } from '../translate/literals.ts';
import { resolve } from '../translate/scope.ts';
import { INT, type Typed } from '../translate/typed.ts';
import { Subject, writeChanges } from './row-changes.ts';

export async function merge(session: Session, statement: StatementOf<'merge'>): Promise<Pending> {
  const { translator, evaluator } = session;
  const subject = new Subject(session, statement.table, statement.alias);
  const { target, columns, fields, place } = subject;
  const { metadata } = target.table;
  const source = await translator.source(statement.source);
  const both = { columns: [...columns, ...source.columns] };
  const on = await translator.condition('ON', statement.on, both);
  const has = (when: MergeClause['when']) => statement.clauses.filter((clause) => clause.when === when);
  // A row that the source lacks may lie in any file.
  const narrowing = has('not-matched-by-source').length > 0 ? undefined : statement.on;
  const { matching: filter } = await pushdown(session, narrowing, metadata.currentSchema, both, columns);
  const read = await subject.read(filter);

  /** For each row of `from`: the target's row, if it has one, the first clause that applies, and the values that gives. */
  async function outcomes(
    when: MergeClause['when'],
    from: string,
  ): Promise<{ at: number; values: Value[] | null | undefined }[]> {
    const clauses = has(when);
    const isInsert = when === 'not-matched';
    const scope = when === 'matched' ? both : isInsert ? source : { columns };
    const tests: string[] = [];
    const rows: Typed[][] = [];
    for (const { condition, action } of clauses) {
      tests.push(await translator.condition('AND', condition, scope));
      if (action === '*')
        rows.push(fields.map(({ name, type }) => assigned(resolve(source, [name]), type, name, true)));
      else
        rows.push(
          action === 'delete' ? [] : await subject.assign(action, scope, isInsert ? fields.map(defaultOf) : columns),
        );
    }
    const choice = `CASE WHEN false THEN NULL ${tests.map((test, i) => `WHEN ${test} THEN ${i}`).join(' ')} END`;
    const values = fields.map(({ type }, i) => ({
      type,
      sql: `CASE choice WHEN -1 THEN NULL ${rows.map((row, n) => (row[i] ? `WHEN ${n} THEN ${row[i].sql}` : '')).join(' ')} END`,
    }));
    const items = [isInsert ? { sql: '-1', type: INT } : place, { sql: 'choice', type: INT }, ...values];
    return (await evaluator.rows(items, `FROM (SELECT *, ${choice} AS choice FROM ${from})`)).map(
      ([at, clause, ...row]) => ({
        at: Number(at),
        values: clause === null ? undefined : clauses[clause as number]!.action === 'delete' ? null : row,
      }),
    );
  }

  const unmatched = (when: MergeClause['when'], own: string, other: string) =>
    has(when).length > 0 ? outcomes(when, `${own} WHERE NOT EXISTS (FROM ${other} WHERE ${on})`) : [];
  const inserted = (await unmatched('not-matched', source.sql, read.sql)).flatMap(({ values }) =>
    values ? [values] : [],
  );
  if (has('not-matched').length === statement.clauses.length) {
    // Spark runs this as a plain INSERT, whatever the table's mode.
    const added = await writeDataFiles(session.output, metadata, inserted, {}, session.work);
    const producer = session.producer(target, { operation: 'append', added }, true);
    const partitions = new Set(added.map(({ partition }) => partition.key)).size;
    const reason = { kind: 'append', rows: inserted.length, partitions } as const;
    return { target, reason, apply: (base) => producer.apply(base), validate: NEVER_CONFLICTS };
  }

  const matched = await outcomes('matched', `${read.sql} JOIN ${source.sql} ON ${on}`);
  const [first] = has('matched');
  const isOrderless = !first || (first.action === 'delete' && !first.condition);
  if (!isOrderless && new Set(matched.map(({ at }) => at)).size < matched.length) broken('several-matches');
  const changed = new Map<number, Value[] | null>();
  for (const { at, values } of [...matched, ...(await unmatched('not-matched-by-source', read.sql, source.sql))])
    if (values !== undefined) changed.set(at, values);
  const touched: FileScanTask[] = narrowing ? matched.map(({ at }) => read.tasks[at]!) : read.tasks;
  return writeChanges(session, target, { command: 'merge', read, filter, changed, inserted, touched });
}
