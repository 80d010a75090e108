import { fail } from '../../base/problem.ts';
import { isUnpartitioned } from '../../iceberg/spec/partition.ts';
import type { Field } from '../../iceberg/spec/types.ts';
import type { Table } from '../../iceberg/table/table.ts';
import { writeDataFiles } from '../../iceberg/write/data-files.ts';
import { headOf } from '../../iceberg/write/updates.ts';
import { call, type Expr, type StatementOf } from '../parse/syntax.ts';
import { broken, checkDistinct, unknown } from '../problems.ts';
import { pushdown } from '../pushdown.ts';
import { liveFiles } from '../rows.ts';
import { NEVER_CONFLICTS, type Pending, SETTINGS, type Session, type Target } from '../session.ts';
import { assigned, cast } from '../translate/casts.ts';
import { defaultOf } from '../translate/literals.ts';
import { NO_COLUMNS } from '../translate/scope.ts';
import type { Typed } from '../translate/typed.ts';
import { fieldAt } from './columns.ts';
import { wholeFiles } from './whole-files.ts';

type Insert = StatementOf<'insert'>;

/** A PARTITION's value is read as its column's type, even from text. */
function fixedValues({ table: { metadata } }: Target, { fixed }: Insert): [Field, Expr][] {
  const identities = metadata.defaultSpec.fields.filter(({ transform }) => transform.kind === 'identity');
  return fixed.map(([column, operand]) => {
    const { field } = fieldAt(metadata.currentSchema, column);
    if (!identities.some(({ sourceId }) => sourceId === field.id))
      unknown(
        'partition-field',
        column.join('.'),
        identities.map(({ name }) => name),
      );
    return [field, { kind: 'cast', operand, type: field.type }];
  });
}

async function rowsOf(session: Session, target: Target, statement: Insert) {
  const { translator } = session;
  const schema = target.table.metadata.currentSchema;
  const values = new Map<Field, Typed>();
  for (const [field, expr] of fixedValues(target, statement))
    values.set(field, cast(await translator.expr(expr, NO_COLUMNS), field.type));
  const { sql, columns } = await translator.query(statement.query);
  const names = statement.columns === 'by-name' ? columns.map(({ name }) => name) : statement.columns;
  const filled =
    names?.map((name) => fieldAt(schema, [name]).field) ?? schema.fields.filter((field) => !values.has(field));
  checkDistinct([...values.keys(), ...filled].map(({ name }) => name));
  if (filled.length !== columns.length) fail({ code: 'sandbox-width', expected: filled.length, found: columns.length });
  for (const [i, field] of filled.entries())
    values.set(field, assigned(columns[i]!, field.type, field.name, statement.columns === 'by-name'));
  return session.evaluator.rows(
    schema.fields.map((field) => values.get(field) ?? defaultOf(field)),
    `FROM (${sql})`,
  );
}

export async function insert(session: Session, statement: Insert): Promise<Pending> {
  const target = session.target(statement.table);
  const { metadata } = target.table;
  const rows = await rowsOf(session, target, statement);
  const added = await writeDataFiles(session.output, metadata, rows, {}, session.work);
  const partitions = new Set(added.map(({ partition }) => partition.key));
  const common = { target, validate: NEVER_CONFLICTS };
  if (!statement.overwrites) {
    const producer = session.producer(target, { operation: 'append', added }, true);
    const reason = { kind: 'append', rows: rows.length, partitions: partitions.size } as const;
    return { ...common, reason, apply: (base) => producer.apply(base) };
  }

  const reason = { kind: 'overwrite', rows: rows.length } as const;
  if (session.warehouse.settings.get(SETTINGS.overwriteMode) === 'dynamic') {
    if (added.length === 0) return { target, reason: { kind: 'nothing', why: 'unchanged' } };
    const producer = session.producer(
      target,
      { operation: 'overwrite', added, summary: { 'replace-partitions': 'true' } },
      true,
    );
    const apply = async (base: Table) => {
      const files = await liveFiles(base, headOf(base.metadata, target.branch) ?? base.metadata.currentSnapshot);
      return producer.apply(
        base,
        files.filter(({ partition }) => isUnpartitioned(metadata.defaultSpec) || partitions.has(partition.key)),
      );
    };
    return { ...common, reason, apply };
  }

  const tests = fixedValues(target, statement).map(([{ name }, value]) =>
    call('<=>', { kind: 'name', path: [name] }, value),
  );
  const columns = metadata.currentSchema.fields.map(({ name, type }) => ({ name, type, sql: '', qualifier: [] }));
  const where = tests.length > 1 ? call('and', ...tests) : tests[0];
  const filters = await pushdown(session, where, metadata.currentSchema, { columns }, columns);
  const producer = session.producer(target, { operation: added.length > 0 ? 'overwrite' : 'delete', added }, true);
  const apply = async (base: Table) => {
    const { removed, partial } = await wholeFiles(base, target.branch, filters, session.work);
    return partial ? broken('partial-overwrite', partial.path) : producer.apply(base, removed);
  };
  return { ...common, reason, apply, where: filters.matching?.text };
}
