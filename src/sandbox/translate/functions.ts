/** Spark's operators and scalar functions that the sandbox has. Any other is refused by name. */
import { quoted } from '../../explorer/sql/statement.ts';
import { isNested, isNumeric, type Type } from '../../iceberg/spec/types.ts';
import { WRITE_LIMITS } from '../../iceberg/write/output.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { member, simpleType } from '../parse/types.ts';
import { broken, checkDistinct } from '../problems.ts';
import { cast, unified } from './casts.ts';
import { interval } from './literals.ts';
import { arithmetic, comparable, comparison, condition, integerQuotient, numeric, rounded } from './operators.ts';
import {
  BOOLEAN,
  DATE,
  DOUBLE,
  INT,
  isIntegral,
  isTime,
  LONG,
  mismatch,
  raise,
  STRING,
  TIMESTAMP,
  type Typed,
  text,
  typed,
  unless,
} from './typed.ts';

type Translate = (args: Typed[], name: string) => Typed;

const FUNCTIONS = new Map<string, { least: number; most: number; translate: Translate }>();
const MANY = Number.POSITIVE_INFINITY;

function define(names: string, least: number, most: number, translate: Translate): void {
  for (const name of names.split(' ')) FUNCTIONS.set(name, { least, most, translate });
}

/** As Spark converts an argument without being told to. */
function implicit(value: Typed, to: Type): Typed | undefined {
  const { type } = value;
  const isAllowed =
    type.kind === to.kind ||
    /^(string|unknown)$/.test(type.kind) ||
    (to.kind === 'string' && !isNested(type)) ||
    (isNumeric(to) && isNumeric(type)) ||
    (isTime(to) && isTime(type));
  return isAllowed && !value.unit ? cast(value, to) : undefined;
}

/** One whose arguments have fixed types. The last `optional` of them may be left out. */
function fixed(names: string, takes: Type[], gives: Type, sql: (...args: string[]) => string, optional = 0): void {
  define(names, takes.length - optional, takes.length, (args, name) =>
    typed(sql(...args.map((arg, i) => (implicit(arg, takes[i]!) ?? mismatch(name, args)).sql)), gives),
  );
}

const sqlOf = (values: Typed[]) => values.map(({ sql }) => sql);
const textsOf = (args: Typed[], name: string) =>
  sqlOf(args.map((arg) => implicit(arg, STRING) ?? mismatch(name, args)));
const literalOf = (value: Typed | undefined, name: string) => value?.literal ?? broken('constant', name);
const truth = (sql: string): Typed => ({ sql: `(${sql})`, type: BOOLEAN });

define('+ - * / %', 2, 2, ([a, b], sign) => arithmetic(sign, a!, b!));
define('= != < <= > >= <=>', 2, 2, ([a, b], sign) => comparison(sign, a!, b!));
define('and or', 2, MANY, (args, word) =>
  truth(args.map((arg) => condition(word.toUpperCase(), arg)).join(` ${word} `)),
);
define('not', 1, 1, ([a]) => truth(`NOT ${condition('NOT', a!)}`));
define('isnull isnotnull', 1, 1, ([a], name) => truth(`${a!.sql} IS ${name === 'isnull' ? '' : 'NOT '}NULL`));
define('in', 2, MANY, (args) => {
  const [first, ...others] = sqlOf(comparable('IN', args));
  return truth(`${first} IN (${others.join()})`);
});
fixed('like', [STRING, STRING], BOOLEAN, (a, b) => `${a} LIKE ${b} ESCAPE '\\'`);
fixed('ilike', [STRING, STRING], BOOLEAN, (a, b) => `lower(${a}) LIKE lower(${b}) ESCAPE '\\'`);

// DuckDB's greatest and least pass over nulls, as Spark's do.
define('greatest least', 2, MANY, (args, name) => {
  const values = comparable(name, unified(name, args, false));
  return typed(`${name}(${sqlOf(values).join()})`, values[0]!.type);
});
define('coalesce nvl ifnull', 1, MANY, (args, name) => {
  const values = unified(name, args);
  return typed(`coalesce(${sqlOf(values).join()})`, values[0]!.type);
});
define('nullif', 2, 2, ([a, b]) => typed(unless(comparison('=', a!, b!).sql, 'NULL', a!.sql), a!.type));
define('if', 3, 3, ([test, ...results]) => {
  const [yes, no] = unified('if', results);
  return typed(unless(condition('if', test!), yes!.sql, no!.sql), yes!.type);
});
define('boolean int bigint float double date timestamp string binary', 1, 1, ([a], name) =>
  cast(a!, simpleType(name.toUpperCase())!),
);

define('negative positive abs', 1, 1, ([a], name) => {
  const { sql, type, unit } = a!.unit ? a! : numeric(name, a!);
  return { ...typed(`${{ negative: '-', abs: 'abs' }[name] ?? ''}(${sql})`, type), unit };
});
define('div', 2, 2, ([a, b]) => integerQuotient(a!, b!));
define('mod', 2, 2, ([a, b]) => arithmetic('%', a!, b!));
define('pmod', 2, 2, ([a, b]) => {
  const rest = arithmetic('%', a!, b!);
  return typed(unless(`${rest.sql} < 0`, arithmetic('%', arithmetic('+', rest, b!), b!).sql, rest.sql), rest.type);
});
define('round', 1, 2, ([a, places], name) => rounded(numeric(name, a!), places ? Number(literalOf(places, name)) : 0));
define('floor ceil ceiling', 1, 1, ([a], name) => {
  const { sql, type } = numeric(name, a!);
  if (type.kind !== 'decimal')
    return typed(isIntegral(type) ? sql : unless(`isnan(${sql})`, '0', `${name}(${sql})`), LONG);
  return typed(`${name}(${sql})`, {
    ...type,
    precision: type.precision - type.scale + Math.sign(type.scale),
    scale: 0,
  });
});
fixed('pow power', [DOUBLE, DOUBLE], DOUBLE, (a, b) => `pow(${a}, ${b})`);
fixed('sqrt', [DOUBLE], DOUBLE, (a) => unless(`${a} < 0`, "'NaN'::DOUBLE", `sqrt(${a})`));
fixed('isnan', [DOUBLE], BOOLEAN, (a) => `coalesce(isnan(${a}), false)`);
fixed('rand random', [LONG], DOUBLE, () => 'random()', 1);
fixed(
  'uuid',
  [],
  STRING,
  () => String.raw`regexp_replace(md5(random()::VARCHAR), '(.{8})(.{4}).(.{3}).(.{3})', '\1-\2-4\3-a\4-')`,
);

/** Java changes the length of some letters with their case, or looks at their neighbours. */
const SPECIAL_CASING = { upper: String.raw`[ßŉǰΐΰևẖ-ẚ\x{1F50}-\x{1FFC}ﬀ-ﬗ]`, lower: '[İΣ]' };
for (const [names, name] of [
  ['upper ucase', 'upper'],
  ['lower lcase', 'lower'],
] as const)
  fixed(names, [STRING], STRING, (a) =>
    unless(
      `regexp_matches(${a}, '${SPECIAL_CASING[name]}')`,
      raise('unsupported', `'${name}(''' || ${a} || ''')'`),
      `${name}(${a})`,
    ),
  );
for (const name of ['trim', 'ltrim', 'rtrim']) fixed(name, [STRING], STRING, (a) => `${name}(${a}, ' ')`);
for (const name of ['lpad', 'rpad'])
  fixed(name, [STRING, INT, STRING], STRING, (a, length, pad = "' '") => `${name}(${a}, ${length}, ${pad})`, 1);
for (const name of ['left', 'right'])
  fixed(name, [STRING, INT], STRING, (a, length) => `${name}(${a}, ${unless(`${length} < 0`, '0', length)})`);
define('concat', 1, MANY, (args, name) =>
  args.every(({ type }) => type.kind === 'binary')
    ? mismatch(name, args)
    : typed(textsOf(args, name).join(' || '), STRING),
);
define('concat_ws', 2, MANY, (args, name) => typed(`concat_ws(${textsOf(args, name).join()})`, STRING));
define('length char_length len', 1, 1, ([a], name) =>
  typed(a!.type.kind === 'binary' ? `octet_length(${a!.sql})` : `length(${textsOf([a!], name)[0]})`, INT),
);
fixed(
  'substring substr',
  [STRING, INT, INT],
  STRING,
  (a, position, length = '2147483647') => {
    const start = `(CASE WHEN ${position} > 0 THEN ${position} - 1 WHEN ${position} < 0 THEN length(${a}) + ${position} ELSE ${position} END)`;
    const part = `substring(${a}, greatest(${start}, 0) + 1, greatest(least(${start}, 0) + ${length}, 0))`;
    return unless(`${position} IS NULL OR ${length} IS NULL`, 'NULL', part);
  },
  1,
);
fixed('repeat', [STRING, INT], STRING, (a, count) =>
  unless(`strlen(${a}) * ${count} > ${WRITE_LIMITS.rowBytes}`, raise('limit'), `repeat(${a}, ${count})`),
);
fixed('replace', [STRING, STRING, STRING], STRING, (a, old, by = "''") => `replace(${a}, ${old}, ${by})`, 1);
fixed('startswith', [STRING, STRING], BOOLEAN, (a, b) => `starts_with(${a}, ${b})`);
fixed('endswith', [STRING, STRING], BOOLEAN, (a, b) => `ends_with(${a}, ${b})`);
fixed('contains', [STRING, STRING], BOOLEAN, (a, b) => `contains(${a}, ${b})`);
fixed('instr', [STRING, STRING], INT, (a, b) => `instr(${a}, ${b})`);
fixed('md5', [STRING], STRING, (a) => `md5(${a})`);
fixed('chr char', [LONG], STRING, (a) => unless(`${a} < 0`, "''", `chr(CAST(${a} % 256 AS INTEGER))`));

for (const name of ['year', 'quarter', 'month', 'day', 'dayofmonth', 'dayofyear'])
  fixed(name, [DATE], INT, (a) => `${name}(${a})`);
for (const name of ['hour', 'minute', 'second']) fixed(name, [TIMESTAMP], INT, (a) => `${name}(${a})`);
fixed('dayofweek', [DATE], INT, (a) => `dayofweek(${a}) + 1`);
fixed('to_date', [DATE], DATE, (a) => a);
define('to_timestamp', 1, 1, ([a]) => cast(a!, TIMESTAMP));
fixed('make_date', [INT, INT, INT], DATE, (...parts) => `make_date(${parts.join()})`);
fixed('datediff date_diff', [DATE, DATE], INT, (a, b) => `${a} - ${b}`);
fixed('add_months', [DATE, INT], DATE, (a, b) => `${a} + to_months(${b})`);
define('date_add dateadd date_sub', 2, 2, ([a, days], name) => {
  const date = implicit(a!, DATE);
  if (!date || !/^(int|unknown)$/.test(days!.type.kind)) return mismatch(name, [a!, days!]);
  return arithmetic(name === 'date_sub' ? '-' : '+', date, cast(days!, INT));
});
define('timestampadd', 3, 3, ([unit, amount, time], name) => {
  const start = time!.type.kind === 'timestamp' ? time : implicit(time!, TIMESTAMP);
  if (!start || !isIntegral(amount!.type)) return mismatch(name, [amount!, time!]);
  return arithmetic('+', start, interval(amount!.sql, literalOf(unit, name).toLowerCase()));
});
for (const [unit, micros] of Object.entries({ seconds: 1_000_000, millis: 1000, micros: 1 }))
  define(`timestamp_${unit}`, 1, 1, ([a], name) =>
    isIntegral(a!.type) ? typed(`make_timestamp(${cast(a!, LONG).sql} * ${micros})`, TIMESTAMP) : mismatch(name, [a!]),
  );
fixed('unix_timestamp', [TIMESTAMP], LONG, (a) => `epoch_us(${a}) // 1000000`);
fixed('unix_seconds', [TIMESTAMP], LONG, (a) => cast({ sql: a, type: TIMESTAMP }, LONG).sql);
define('date_trunc', 2, 2, ([unit, time], name) => {
  const part = literalOf(unit, name).toLowerCase();
  if (!/^(year|quarter|month|week|day|hour|minute|second)$/.test(part)) unsupported(`${name}('${part}', …)`);
  return typed(`date_trunc('${part}', ${(implicit(time!, TIMESTAMP) ?? mismatch(name, [time!])).sql})`, TIMESTAMP);
});
const PATTERN_LETTERS: Record<string, string> = { yyyy: '%Y', MM: '%m', dd: '%d', HH: '%H', mm: '%M', ss: '%S' };
define('date_format', 2, 2, ([time, pattern], name) => {
  const format = literalOf(pattern, name).replace(
    /([a-z])\1*|[^-\d :/._,()\P{ASCII}]/giu,
    (run) => PATTERN_LETTERS[run] ?? unsupported(`${name}(…, '${run}')`),
  );
  return typed(`strftime(${(implicit(time!, TIMESTAMP) ?? mismatch(name, [time!])).sql}, ${text(format)})`, STRING);
});

const alternate = (args: Typed[], name: string) =>
  args.length % 2 === 0 ? [0, 1].map((side) => args.filter((_, i) => i % 2 === side)) : mismatch(name, args);

function listOf(items: Typed[], name: string): Typed & { item: Type } {
  const values = unified(name, items);
  const item = values[0]?.type ?? { kind: 'unknown' };
  return { ...typed(`[${sqlOf(values).join()}]`, { kind: 'list', element: member('element', item) }), item };
}

define('array', 0, MANY, listOf);
define('map', 0, MANY, (args, name) => {
  const [keys, values] = alternate(args, name).map((items) => listOf(items, name));
  return typed(`map(${keys!.sql}, ${values!.sql})`, {
    kind: 'map',
    key: member('key', keys!.item, true),
    value: member('value', values!.item),
  });
});
define('named_struct', 2, MANY, (args, name) => {
  const [names, values] = alternate(args, name);
  const fields = values!.map(({ type }, i) => member(literalOf(names![i], name), type));
  checkDistinct(fields.map((field) => field.name));
  return typed(`struct_pack(${fields.map((field, i) => `${quoted(field.name)} := ${values![i]!.sql}`).join()})`, {
    kind: 'struct',
    fields,
  });
});
define('size cardinality', 1, 1, ([a], name) =>
  /^(list|map)$/.test(a!.type.kind)
    ? typed(`${a!.type.kind === 'map' ? 'cardinality' : 'len'}(${a!.sql})`, INT)
    : mismatch(name, [a!]),
);
define('[] element_at', 2, 2, (args, name) => {
  const [{ sql, type }, key] = args as [Typed, Typed];
  if (type.kind === 'map')
    return typed(
      `map_extract_value(${sql}, ${(implicit(key, type.key.type) ?? mismatch(name, args)).sql})`,
      type.value.type,
    );
  if (type.kind !== 'list' || !isIntegral(key.type)) return mismatch(name, args);
  const isOutside =
    name === '[]' ? `${key.sql} NOT BETWEEN 0 AND len(${sql}) - 1` : `abs(${key.sql}) NOT BETWEEN 1 AND len(${sql})`;
  const item = `list_extract(${sql}, ${key.sql}${name === '[]' ? ' + 1' : ''})`;
  return typed(
    unless(`${sql} IS NOT NULL AND ${isOutside}`, raise('index', `${key.sql}::VARCHAR`), item),
    type.element.type,
  );
});

export const isFunction = (name: string): boolean => FUNCTIONS.has(name);

export function scalarCall(name: string, args: Typed[]): Typed {
  const { least, most, translate } = FUNCTIONS.get(name)!;
  if (args.length > most) unsupported(`${name}(${args.map(() => '…').join(', ')})`);
  return args.length < least ? mismatch(name, args) : translate(args, name);
}
