/**
 * Every field of a link, with its owner and its type. The frame's fields last from view to view. A view's own mean
 * something only there, though two views may use one name. A text that a field cannot hold counts as absent.
 */

interface Field<Value> {
  read(text: string | undefined): Value;
  write(value: NonNullable<Value>): string | undefined;
}

const text: Field<string | undefined> = { read: (typed) => typed, write: (value) => value };

const flag: Field<boolean> = {
  read: (typed) => typed !== undefined && !/^(0|false)$/i.test(typed),
  write: (on) => (on ? '1' : undefined),
};

const list: Field<string[] | undefined> = { read: (typed) => typed?.split(','), write: (items) => items.join() };

const oneOf = <const Choice extends string>(...choices: Choice[]): Field<Choice | undefined> => ({
  read: (typed) => choices.find((choice) => choice === typed),
  write: (choice) => choice,
});

const FIELDS = {
  frame: {
    table: text,
    catalog: text,
    warehouse: text,
    metadata: text,
    root: text,
    sandbox: text,
    name: text,
    panel: text,
    at: text,
    from: text,
    to: text,
    where: text,
    key: list,
    sel: text,
    tz: text,
    lang: text,
    lesson: text,
    step: text,
    present: flag,
    follow: flag,
  },
  tables: { search: text, open: text, order: text, list: oneOf('sizes', 'checkup', 'namespaces') },
  overview: { version: text, part: oneOf('details') },
  prune: { picture: oneOf('ranges'), column: text, zoom: flag },
  diff: {
    tab: text,
    kinds: list,
    column: text,
    pair: oneOf('rows'),
    verify: flag,
    commit: text,
    method: text,
    target: text,
    against: text,
    againstCatalog: text,
    againstWarehouse: text,
    ignore: list,
    tolerance: text,
    rows: text,
    review: text,
    into: text,
    check: text,
  },
  rows: { lineage: flag, sort: text, cols: list, pin: list, widths: list },
  metadata: { meta: text, filter: text, sort: text, cols: list },
  sql: { sql: text, chart: oneOf('line', 'bar', 'scatter', 'histogram'), x: text, y: text, by: text },
  health: { checks: list, finding: text, days: text, keep: text },
  sandbox: {
    script: text,
    draft: text,
    example: text,
    exercise: text,
    after: text,
    stage: text,
    show: text,
    beside: list,
    since: text,
    reads: text,
    origin: text,
  },
};

export type Owner = keyof typeof FIELDS;

export type FieldsOf<Of extends Owner> = {
  [Name in keyof (typeof FIELDS)[Of]]: (typeof FIELDS)[Of][Name] extends Field<infer Value> ? Value : never;
};

type Everyones = { [Of in Owner]: (fields: FieldsOf<Of>) => void }[Owner] extends (fields: infer All) => void
  ? All
  : never;

/** Fields to set, or with undefined, false or '' to remove. */
export type FieldChange = { [Name in keyof Everyones]?: Everyones[Name] | undefined };

/** As they stand in a link. */
export type FieldTexts = Partial<Record<string, string>>;

const BY_NAME = new Map<string, Field<unknown>>(Object.values(FIELDS).flatMap((own) => Object.entries(own)));

export const fieldNames = (owner: Owner): string[] => Object.keys(FIELDS[owner]);

export function readFields<Of extends Owner>(owner: Of, texts: FieldTexts): FieldsOf<Of> {
  const values = Object.keys(FIELDS[owner]).map((name) => [name, BY_NAME.get(name)!.read(texts[name])]);
  return Object.fromEntries(values) as FieldsOf<Of>;
}

export function writeFields(change: FieldChange): FieldTexts {
  return Object.fromEntries(
    Object.entries(change).map(([name, value]) => [
      name,
      value === undefined ? value : BY_NAME.get(name)!.write(value),
    ]),
  );
}

const SHARED_NAMES = [...BY_NAME.keys()].filter(
  (name) => Object.values(FIELDS).filter((own) => name in own).length > 1,
);

/** Without the fields that more than one view has a meaning for, which must not travel from view to view. */
export function withoutSharedNames(texts: FieldTexts): FieldTexts {
  return Object.fromEntries(Object.entries(texts).filter(([name]) => !SHARED_NAMES.includes(name)));
}
