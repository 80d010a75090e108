/** Lets a diff's predicate name a row's two versions, as `before.amount` and `after.amount`. */
import { childrenOf, type Field, isNested, type Schema, withChildren } from '../spec/types.ts';

export const VERSIONS = ['before', 'after'] as const;
export type Version = (typeof VERSIONS)[number];

/** A table's own ids are never negative, so these collide with none. */
const idIn = (version: Version, id: number): number => -(2 * id + 4 + VERSIONS.indexOf(version));

function copyIn(version: Version, field: Field): Field {
  const { type } = field;
  const children = childrenOf(type).map((child) => copyIn(version, child));
  return { ...field, id: idIn(version, field.id), type: isNested(type) ? withChildren(type, children) : type };
}

/** A column that is called `before` or `after`, as in a change log, keeps its name, and the version is then `_before`. */
export function versionName(version: string, fields: Field[]): string {
  return fields.some(({ name }) => name.toLowerCase() === version) ? versionName(`_${version}`, fields) : version;
}

export function withVersions(schema: Schema, where: string): Schema {
  const { fields } = schema;
  const structs = VERSIONS.filter((version) => where.normalize('NFKC').toLowerCase().includes(version)).map((version) =>
    copyIn(version, { id: -1, name: versionName(version, fields), required: false, type: { kind: 'struct', fields } }),
  );
  return { ...schema, fields: [...fields, ...structs] };
}

/** Which version a top-level field of a filter stands for, if it is not one of the table's. */
export const versionOf = ({ id }: Field): Version | undefined => VERSIONS.find((version) => id === idIn(version, -1));
