import type { Table } from '../../iceberg/table/table.ts';
import { sumOf } from '../../iceberg/write/content-file.ts';
import type { StatementOf } from '../parse/syntax.ts';
import { type Pushdown, pushdown } from '../pushdown.ts';
import type { Pending, Session, Target } from '../session.ts';
import { Subject, writeChanges } from './row-changes.ts';
import { wholeFiles } from './whole-files.ts';

/** Undefined unless each file matches as a whole or not at all. */
async function deleteFiles(session: Session, target: Target, filters: Pushdown): Promise<Pending | undefined> {
  if (!filters.exact) return undefined;
  if (filters.exact.isNever) return { target, reason: { kind: 'nothing', why: 'unchanged' } };
  const find = (table: Table) => wholeFiles(table, target.branch, filters, session.work);
  const { removed, partial } = await find(target.table);
  if (partial) return undefined;
  const producer = session.producer(target, { operation: 'delete' });
  return {
    target,
    reason: {
      kind: 'metadata-delete',
      rows: sumOf(removed, (file) => (file.content === 'data' ? file.recordCount : 0)),
    },
    where: filters.matching?.text,
    // The filter is applied to the table as it is by then, so it takes the other writer's files too.
    apply: async (base) => producer.apply(base, (await find(base)).removed),
    async validate(current) {
      const file = (await find(current)).partial?.path;
      return file === undefined ? undefined : { conflict: 'rows-added', file };
    },
  };
}

export async function deleteOrUpdate(session: Session, statement: StatementOf<'delete' | 'update'>): Promise<Pending> {
  const subject = new Subject(session, statement.table, statement.alias);
  const { target, columns } = subject;
  const scope = { columns };
  const test = await session.translator.condition('WHERE', statement.where, scope);
  const values = statement.kind === 'update' ? await subject.assign(statement.set, scope, columns) : [];
  const filters = await pushdown(session, statement.where, target.entry.metadata.currentSchema, scope, columns);
  const byMetadata = statement.kind === 'delete' && (await deleteFiles(session, target, filters));
  if (byMetadata) return byMetadata;

  const read = await subject.read(filters.matching);
  const found = await session.evaluator.rows([subject.place, ...values], `FROM ${read.sql} WHERE ${test}`);
  const changed = new Map(found.map(([place, ...row]) => [Number(place), statement.kind === 'update' ? row : null]));
  return writeChanges(session, target, {
    command: statement.kind,
    read,
    filter: filters.matching,
    changed,
    inserted: [],
  });
}
