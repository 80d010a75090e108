/**
 * DELETE, UPDATE and MERGE end alike. The files that may match are read, DuckDB says which rows change and to what, and
 * the table's mode decides what is written: those files again, or deletes beside them and the new rows.
 */
import type { FileScanTask } from '../../iceberg/scan/task.ts';
import type { Field } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import type { Filter } from '../../iceberg/sql/filter.ts';
import { LINEAGE, writeDataFiles } from '../../iceberg/write/data-files.ts';
import { addDeletes } from '../../iceberg/write/deletes.ts';
import { choiceOf } from '../../iceberg/write/properties.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { clashOf, type Demands } from '../conflicts.ts';
import type { RowCommand } from '../outcome.ts';
import type { Assignment } from '../parse/syntax.ts';
import { broken, isSameName } from '../problems.ts';
import { type ReadRows, readRows, tasksAt } from '../rows.ts';
import type { Pending, Session, Target } from '../session.ts';
import { assigned, memberOf } from '../translate/casts.ts';
import type { Relation } from '../translate/expressions.ts';
import { scalarCall } from '../translate/functions.ts';
import { type Column, findColumn, resolve, type Scope, unknownColumn } from '../translate/scope.ts';
import { LONG, STRING, type Typed } from '../translate/typed.ts';
import { rowMode } from './properties.ts';

/** The table that a statement changes, as its expressions see it. */
export class Subject {
  readonly target: Target;
  /** The table's own columns, and then any lineage columns that are named or must be carried over. */
  readonly columns: Column[];
  /** A row's place among those that were read. */
  readonly place: Typed = { sql: 'place', type: LONG };
  readonly #session: Session;
  readonly #fields: Field[];

  constructor(session: Session, path: string[], alias: string | undefined) {
    this.#session = session;
    this.target = session.target(path);
    const { metadata, name } = this.target.entry;
    const own = metadata.currentSchema.fields;
    this.#fields = [
      ...new Set([...own, ...(metadata.formatVersion > 2 ? LINEAGE : []), ...session.hiddenFields(metadata)]),
    ];
    const qualifier = alias === undefined ? name : [alias];
    this.columns = this.#fields.map((field, i) => ({ ...field, sql: `t${i}`, qualifier, isHidden: i >= own.length }));
  }

  get fields(): Field[] {
    return this.target.entry.metadata.currentSchema.fields;
  }

  async read(filter: Filter | undefined): Promise<ReadRows & Pick<Relation, 'sql'>> {
    const { table, snapshot } = this.target;
    const { work, evaluator } = this.#session;
    const read = await readRows(table, await tasksAt(table, snapshot, filter, work), this.#fields, work);
    const { sql, columns } = await evaluator.load(this.#fields, read.rows, []);
    return {
      ...read,
      sql: `(SELECT rowid AS place, ${columns.map((column, i) => `${column.sql} AS t${i}`).join()} FROM ${sql})`,
    };
  }

  /** A value for each of the table's columns. One that is not assigned, or is only in part, starts from `initial`. */
  async assign(assignments: Assignment[], scope: Scope, initial: Typed[]): Promise<Typed[]> {
    const own = { columns: this.columns.filter(({ isHidden }) => !isHidden) };
    const given: { column: Column; fields: string[]; value: Typed }[] = [];
    for (const [path, expr] of assignments) {
      const found = findColumn(own, path) ?? unknownColumn(own, path);
      const value = assigned(
        await this.#session.translator.expr(expr, { ...scope, rowClause: 'SET' }),
        resolve(own, path).type,
        path.join('.'),
        true,
      );
      given.push({ ...found, value });
    }
    const build = (start: Typed, name: string, parts: typeof given, depth: number): Typed => {
      const whole = parts.find(({ fields }) => fields.length === depth);
      if (whole && parts.length > 1) broken('repeated', name);
      if (whole || parts.length === 0 || start.type.kind !== 'struct') return whole?.value ?? start;
      const members = start.type.fields.flatMap((field, i) => [
        { sql: '', type: STRING, literal: field.name },
        build(
          memberOf(start, i),
          `${name}.${field.name}`,
          parts.filter(({ fields }) => isSameName(fields[depth]!, field.name)),
          depth + 1,
        ),
      ]);
      return { sql: scalarCall('named_struct', members).sql, type: start.type };
    };
    return own.columns.map((column, i) =>
      build(
        initial[i]!,
        column.name,
        given.filter((one) => one.column === column),
        0,
      ),
    );
  }
}

export interface RowChanges {
  command: RowCommand;
  read: ReadRows;
  filter: Filter | undefined;
  /** By a row's place: its new values, or null where it is deleted. */
  changed: Map<number, Value[] | null>;
  inserted: Value[][];
  /** Files that copy-on-write writes again even if none of their rows changes. */
  touched?: Iterable<FileScanTask>;
}

export async function writeChanges(session: Session, target: Target, changes: RowChanges): Promise<Pending> {
  const { command, read, filter, changed, inserted } = changes;
  const { output, work } = session;
  const { table } = target;
  const { metadata } = table;
  const width = metadata.currentSchema.fields.length;
  const hasLineage = metadata.formatVersion > 2;
  const isCopy = rowMode(metadata, command) === 'copy-on-write';
  if (!isCopy && metadata.formatVersion === 1) unsupported("merge-on-read, 'format-version' = '1'");

  const marked = new Map<FileScanTask, number[]>();
  for (const place of changed.keys()) {
    const task = read.tasks[place]!;
    if (!marked.get(task)?.push(read.positions[place]!)) marked.set(task, [read.positions[place]!]);
  }
  const files = new Set([...marked.keys(), ...((isCopy && changes.touched) || [])]);
  const rows: Value[][] = [];
  for (const [place, row] of read.rows.entries()) {
    const values = changed.get(place);
    // An updated row keeps its id, and inherits the new commit's sequence number.
    if (values) rows.push(hasLineage ? [...values, row[width]!, null] : values);
    else if (isCopy && values === undefined && files.has(read.tasks[place]!))
      rows.push(row.slice(0, width + (hasLineage ? LINEAGE.length : 0)));
  }
  const updated = [...changed.values()].filter(Boolean).length;
  const counts = { inserted: inserted.length, updated, deleted: changed.size - updated, copied: rows.length - updated };
  for (const values of inserted) rows.push(hasLineage ? [...values, null, null] : values);

  const data = await writeDataFiles(output, metadata, rows, { hasLineage }, work);
  const { added, replaced } = isCopy
    ? { added: [], replaced: [...files].map(({ file }) => file) }
    : await addDeletes(output, table, marked, work);
  const [adds, removes] = [data.length > 0, files.size > 0];
  const producer = session.producer(
    target,
    { operation: adds === removes ? 'overwrite' : adds ? 'append' : 'delete', added: [...data, ...added] },
    true,
  );
  const demands: Demands = {
    files: [...files],
    filter,
    deletes: isCopy || command !== 'delete' ? 'matching' : 'vectors',
    isSerializable:
      choiceOf(metadata.properties, `write.${command}.isolation-level`, ['serializable', 'snapshot']) ===
      'serializable',
  };
  return {
    target,
    reason: {
      kind: isCopy ? 'copy-on-write' : hasLineage ? 'deletion-vectors' : 'position-deletes',
      command,
      ...counts,
    },
    where: filter?.text,
    apply: (base) => producer.apply(base, replaced),
    validate: (current) => clashOf(target, current, demands, work),
  };
}
