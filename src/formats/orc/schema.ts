import { damaged } from '../../base/damage.ts';
import { LIMITS } from '../../base/limits.ts';
import { Message } from './protobuf.ts';

/** In the order of `Type.Kind`. */
const KINDS = [
  'boolean',
  'byte',
  'short',
  'int',
  'long',
  'float',
  'double',
  'string',
  'binary',
  'timestamp',
  'list',
  'map',
  'struct',
  'union',
  'decimal',
  'date',
  'varchar',
  'char',
  'timestamp_instant',
] as const;

export type OrcKind = (typeof KINDS)[number];

export interface OrcType {
  /** Its place in a walk of the schema that takes parents first. Streams and statistics name it by this. */
  column: number;
  name: string;
  kind: OrcKind;
  children: OrcType[];
  precision: number;
  scale: number;
  /** Looked up when it is asked for, since a footer can hold millions. */
  attribute: (key: string) => string | undefined;
}

const ROLES: Partial<Record<OrcKind, string[]>> = { list: ['element'], map: ['key', 'value'] };

const broken = (): never => damaged('corrupt', 'its types do not form a schema');

const attributesIn = (type: Uint8Array) => (key: string) =>
  new Message(type)
    .map(7, (pair) => (pair.text(1) === key ? (pair.text(2) ?? '') : undefined))
    .findLast((value) => value !== undefined);

/** The root struct, from the footer's list of types. */
export function parseSchema(types: Uint8Array[]): OrcType {
  let next = 0;
  const parse = (column: number, name: string, depth: number): OrcType => {
    if (depth > LIMITS.nesting) damaged('too-large', `its schema is more than ${LIMITS.nesting} levels deep`);
    if (column !== next++) broken();
    const type = new Message(types[column] ?? broken());
    const kind = KINDS[type.count(1)] ?? damaged('corrupt', `${name} has the unknown type ${type.count(1)}`);
    const subtypes = type.counts(2);
    const names = kind === 'struct' ? type.texts(3) : kind === 'union' ? subtypes.map(String) : (ROLES[kind] ?? []);
    if (names.length !== subtypes.length) broken();
    // Hive 0.11 gave its decimals no precision, and is read as it reads them now.
    const [precision, scale] = type.count(5) > 0 ? [type.count(5), type.count(6)] : [38, 10];
    if (kind === 'decimal' && (precision > 38 || scale > precision)) broken();
    const children = subtypes.map((subtype, i) => parse(subtype, names[i]!, depth + 1));
    return { column, name, kind, children, precision, scale, attribute: attributesIn(types[column]!) };
  };
  const root = parse(0, '', 0);
  if (next !== types.length) broken();
  return root.kind === 'struct' ? root : damaged('mismatch', `its rows are of the type ${root.kind}, not structs`);
}

/** The part of a schema that leads to `leaves`. */
export function pruned(type: OrcType, leaves: ReadonlySet<number>): OrcType {
  const children = type.children
    .map((child) => pruned(child, leaves))
    .filter((child) => child.children.length > 0 || leaves.has(child.column));
  return { ...type, children };
}

export const typesIn = (type: OrcType): OrcType[] => [type, ...type.children.flatMap(typesIn)];
