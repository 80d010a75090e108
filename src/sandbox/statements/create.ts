import { fieldsById, HIDDEN_FIELDS } from '../../iceberg/spec/types.ts';
import { writeDataFiles } from '../../iceberg/write/data-files.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { emptyMetadata } from '../../iceberg/write/updates.ts';
import { join } from '../../storage/location.ts';
import type { StatementOf } from '../parse/syntax.ts';
import { member } from '../parse/types.ts';
import { checkDistinct } from '../problems.ts';
import type { Pending, Session } from '../session.ts';
import { checkNewName, fullName, tableNamed } from '../warehouse.ts';
import { numbered } from './columns.ts';
import { firstSpecFields } from './layout.ts';
import { withProperties } from './properties.ts';

export async function create(session: Session, statement: StatementOf<'create'>): Promise<Pending> {
  const { warehouse, output } = session;
  const existing = tableNamed(warehouse, statement.table);
  if (existing && statement.ifAbsent)
    return { target: session.on(existing, 'main'), reason: { kind: 'nothing', why: 'exists' } };
  const name = fullName(warehouse, statement.table);
  checkNewName(warehouse, name);

  const query = statement.query && (await session.translator.query(statement.query));
  const given = statement.fields ?? query!.columns.map((column) => member(column.name, column.type));
  checkDistinct(given.map((field) => field.name));
  let lastId = 0;
  const schema = { schemaId: 0, fields: numbered(given, () => ++lastId), identifierFieldIds: [] };
  for (const { field, name: column } of fieldsById(schema).values()) {
    if (field.type.kind === 'unknown') unsupported(`${column} VOID`);
    if (HIDDEN_FIELDS.some((hidden) => hidden.name === column)) unsupported(`CREATE TABLE (${column})`);
  }
  const blank = emptyMetadata(join(warehouse.root, ...name), output.uuid(), 2, schema);
  const defaultSpec = { specId: 0, fields: firstSpecFields(blank, statement.partitionBy) };
  const metadata = withProperties(
    { ...blank, defaultSpec, specs: new Map([[0, defaultSpec]]) },
    new Map([['write.parquet.compression-codec', 'zstd'], ...statement.properties]),
  );
  const target = session.on({ name, metadata, version: 0 }, 'main');
  const { formatVersion } = metadata;
  if (!query) return { target, reason: { kind: 'create', formatVersion, rows: undefined }, apply: () => metadata };

  const rows = await session.evaluator.rows(query.columns, `FROM (${query.sql})`);
  const added = await writeDataFiles(output, metadata, rows, {}, session.work);
  const producer = session.producer(target, { operation: 'append', added });
  return {
    target,
    reason: { kind: 'create', formatVersion, rows: rows.length },
    apply: (base) => producer.apply(base),
  };
}
