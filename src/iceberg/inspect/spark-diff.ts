/** A diff as one Spark query, by the rules of the local one (diff/match.ts). */
import { fail } from '../../base/problem.ts';
import { converter } from '../diff/columns-by-name.ts';
import type { DiffPlan } from '../diff/diff.ts';
import { countedFields, isIgnored, type Leniency, roundingOf } from '../diff/leniency.ts';
import { type Version, versionName, versionOf } from '../diff/versions.ts';
import { isFloating } from '../expr/order.ts';
import { schemaOf } from '../spec/metadata.ts';
import { childrenOf, type Field, fieldsById, isNested, isNumeric, RESERVED, withChildren } from '../spec/types.ts';
import { predicateSql } from '../sql/engine/predicate.ts';
import { comparable, projected, tuple } from '../sql/engine/values.ts';
import type { Filter } from '../sql/filter.ts';
import { indented, isLineage, type NamedTable, spark, sparkRead } from './engine-queries.ts';

/** Whether a compared field was dropped before `from`. Its files may still store it, but Spark cannot read it there. */
export function hidesDroppedField({ table: { metadata }, range: { from }, fields, differences }: DiffPlan): boolean {
  if (!from.snapshot || differences) return false;
  const schema = schemaOf(metadata, from.snapshot);
  const older = [...metadata.schemas.values()].filter(({ schemaId }) => schemaId < schema.schemaId);
  return [...fieldsById({ ...schema, fields }).keys()].some(
    (id) => !fieldsById(schema).has(id) && older.some((earlier) => fieldsById(earlier).has(id)),
  );
}

/** A compared field under one table's own ids, by which `projected` finds it. */
function withOwnIds(field: Field, own: Map<number, Field> | undefined): Field {
  const found = own?.get(field.id);
  if (!found) return field;
  const { type } = field;
  if (isNested(type))
    return {
      ...field,
      id: found.id,
      type: withChildren(
        type,
        childrenOf(type).map((child) => withOwnIds(child, own)),
      ),
    };
  const { initialDefault = null } = found;
  return { ...field, id: found.id, initialDefault: converter(found.type, type)?.(initialDefault) ?? initialDefault };
}

/** Whether two versions of a field count as equal. */
function alike(old: string, current: string, field: Field, leniency: Leniency): string[] {
  if (isIgnored(leniency, field)) return [];
  const { type } = field;
  const [a, b] = [old, current].map((row) => `${row}.${spark(field.name)}`) as [string, string];
  if (type.kind === 'struct')
    return [`(${a} IS NULL) = (${b} IS NULL)`, ...type.fields.flatMap((child) => alike(a, b, child, leniency))];
  const equal = `${comparable(a, type)} <=> ${comparable(b, type)}`;
  if (!isNumeric(type)) return [equal];
  const wide =
    type.kind === 'decimal' ? a : `CAST(${a} AS ${/int|long/.test(type.kind) ? 'decimal(20, 0)' : 'double'})`;
  const slack = isFloating(type)
    ? ` + ${roundingOf(type, leniency.tolerance!).toExponential()} * least(abs(${a}), abs(${b}))`
    : '';
  return [`(${equal} OR abs(${wide} - ${b}) <= ${leniency.tolerance}${slack})`];
}

/** How many of a side's rows share their key, and how many have a null in it. The count stands in place of `row_id`. */
const keyCounts = (side: Version, rows: string) =>
  `SELECT IF(has_key, 'repeated ${side}', 'null ${side}'), sum(n), NULL, NULL
FROM (SELECT has_key, count(*) AS n FROM ${rows} GROUP BY has_key, identity)
WHERE n > 1 OR NOT has_key GROUP BY has_key`;

/**
 * Gives `change`, `row_id`, `before` and `after`. Equal rows cancel one for one, then rows that differ only in ignored
 * columns, and what is left pairs only where an identity has exactly one row on each side. With `withCounts`, each pair
 * that is set aside gives an empty row whose change is `aside`, and two tables give `keyCounts` too.
 */
export function sparkDiff(
  tables: Record<Version, NamedTable>,
  plan: DiffPlan,
  filter: Filter | undefined,
  withCounts = false,
): string {
  const { fields, pairing, range, leniency, differences } = plan;
  const rowId = plan.lineage ? RESERVED.rowId.name : 'CAST(NULL AS bigint)';
  const keyNames = pairing.key.map(({ path }) => spark(...path.map(({ name }) => name)));
  const keys =
    pairing.by === 'row-id' ? [rowId] : pairing.key.map(({ field }, i) => comparable(keyNames[i]!, field.type));
  const row = `struct(${fields.map(({ name }) => spark(name)).join(', ')})`;
  const values = fields.map(({ name, type }) => comparable(spark(name), type));
  const content = values.every((value, i) => value === spark(fields[i]!.name)) ? row : tuple(values);
  const isIgnoring = leniency.ignored.length > 0;
  const counted = countedFields(fields, leniency).map((field) => comparable(projected(field, fields), field.type));
  const essence = isIgnoring ? tuple(['0', ...counted]) : content;
  const condition = filter && predicateSql('spark', filter);
  const isOfVersions = filter?.fields.some(versionOf);
  const isRenamed = ['before', 'after'].some((name) => versionName(name, fields) !== name);
  if (filter && isOfVersions && (isRenamed || !filter.fields.every(versionOf)))
    fail({ code: 'sql-untranslatable', engine: 'spark', clause: filter.text });
  const needed = [
    ...new Set([...fields, ...(plan.lineage ? [RESERVED.rowId] : []), ...(filter?.fields.filter(isLineage) ?? [])]),
  ];
  const hasKey =
    differences && keyNames.length > 0 ? keyNames.map((name) => `${name} IS NOT NULL`).join(' AND ') : undefined;

  const side = (version: Version) => {
    const own = needed.map((field) => withOwnIds(field, plan.sources[version].own));
    return `SELECT *, row_number() OVER (PARTITION BY identity, content ORDER BY row_id) AS copy
FROM (
  SELECT ${rowId} AS row_id, ${keys.length > 0 ? tuple(keys) : essence} AS identity,
    ${row} AS data,
    ${content} AS content,${isIgnoring ? `\n    ${essence} AS essence,` : ''}${hasKey ? `\n    ${hasKey} AS has_key,` : ''}
    ${condition && !isOfVersions ? `coalesce(${condition}, FALSE)` : 'TRUE'} AS wanted
  FROM (
${indented(indented(sparkRead(tables[version], (version === 'before' ? range.from : range.to).snapshot, own).sql))}
  )
)`;
  };
  const same = (by: string, copy: string) =>
    `a.identity <=> b.identity AND a.${by} <=> b.${by} AND a.${copy} = b.${copy}`;
  const [exactly, ignoring] = [same('content', 'copy'), same('essence', 'twin')];
  const alone = `${hasKey ? 'has_key AND ' : ''}count(*) OVER (PARTITION BY identity) = 1 AS alone`;
  const twin = 'row_number() OVER (PARTITION BY identity, essence ORDER BY row_id) AS twin';
  const unmatched = ([name, other]: string[], added: string, on: string) =>
    `SELECT *, ${added}\nFROM ${name} a LEFT ANTI JOIN ${other} b ON ${on}`;
  const both = (from: string[], added: string, on: string) =>
    [from, from.toReversed()].map((names) => unmatched(names, added, on));
  const [oldLeft, newLeft] = both(['old_rows', 'new_rows'], isIgnoring ? twin : alone, exactly);
  const [gone, came] = isIgnoring ? both(['old_left', 'new_left'], alone, ignoring) : [oldLeft, newLeft];
  const parts = {
    old_rows: side('before'),
    new_rows: side('after'),
    ...(isIgnoring && { old_left: oldLeft, new_left: newLeft }),
    gone,
    came,
  };

  const isTolerant = leniency.tolerance !== undefined;
  const near = isTolerant
    ? ` WHEN ${fields.flatMap((field) => alike('gone.data', 'came.data', field, leniency)).join(' AND ') || 'TRUE'} THEN 'aside'`
    : '';
  const twins = `\nUNION ALL\nSELECT 'aside', b.row_id, a.data, b.data FROM old_left a JOIN new_left b ON ${ignoring} WHERE a.wanted OR b.wanted`;
  const changes = `SELECT CASE WHEN gone.copy IS NULL THEN 'insert' WHEN came.copy IS NULL THEN 'delete'${near} ELSE 'update' END AS change,
  coalesce(came.row_id, gone.row_id) AS row_id, gone.data AS before, came.data AS after
FROM gone FULL JOIN came ON gone.identity <=> came.identity AND gone.alone AND came.alone
WHERE gone.wanted OR came.wanted${isIgnoring && withCounts ? twins : ''}`;
  const isEmptied = withCounts && (isIgnoring || isTolerant);
  const conditions = [isOfVersions && condition, isTolerant && !withCounts && "change != 'aside'"].filter(Boolean);
  const list = isEmptied
    ? `change, row_id, ${['before', 'after'].map((name) => `IF(change = 'aside', NULL, ${name}) AS ${name}`).join(', ')}`
    : '*';
  const where = conditions.length > 1 ? `(${conditions.join(') AND (')})` : conditions[0];
  const wanted =
    where || isEmptied ? `SELECT ${list} FROM (\n${indented(changes)}\n)${where ? `\nWHERE ${where}` : ''}` : changes;
  const counts = withCounts && hasKey ? [keyCounts('before', 'old_rows'), keyCounts('after', 'new_rows')] : [];
  const named = Object.entries(parts).map(([name, part]) => `${name} AS (\n${indented(part!)}\n)`);
  return `WITH ${named.join(', ')}\n${[wanted, ...counts].join('\nUNION ALL\n')}`;
}
