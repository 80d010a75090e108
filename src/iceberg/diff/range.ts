import { fail } from '../../base/problem.ts';
import { ancestorsOf, replacedBy, type Snapshot, schemaOf, type TableMetadata } from '../spec/metadata.ts';
import { childrenOf, type Field, fieldsById, isNested, type Schema, type Type, withChildren } from '../spec/types.ts';
import { resolveRef, type TableState } from '../table/refs.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'diff-parent-expired': { snapshotId: string; parentId: string };
  }
}

/** The two sides of a diff. */
export interface Range {
  from: TableState;
  to: TableState;
}

/** `empty` is the table before its first commit, unless a branch or tag has taken the name. */
export function isEmptyRef(metadata: TableMetadata, ref: string | undefined): boolean {
  return ref === 'empty' && !metadata.refs.has(ref);
}

export function resolveRange(
  metadata: TableMetadata,
  refs: { from?: string | undefined; to?: string | undefined },
  zone: string,
): Range {
  const to = resolveRef(metadata, refs.to, zone);
  if (!refs.from) return commitRange(metadata, to, replacedBy(metadata, to.snapshot));
  const isEmpty = isEmptyRef(metadata, refs.from);
  return { from: isEmpty ? { snapshot: undefined, schema: to.schema } : resolveRef(metadata, refs.from, zone), to };
}

export function stateAt(metadata: TableMetadata, snapshot: Snapshot): TableState {
  return { snapshot, schema: schemaOf(metadata, snapshot) };
}

/** What one commit changed. Taking an expired parent for the empty table would show every row as new. */
export function commitRange(metadata: TableMetadata, to: TableState, parentId = to.snapshot?.parentId): Range {
  const { snapshot } = to;
  if (!snapshot || parentId === undefined) return { from: { snapshot: undefined, schema: to.schema }, to };
  const ids = { snapshotId: String(snapshot.snapshotId), parentId: String(parentId) };
  const parent = metadata.snapshots.get(parentId) ?? fail({ code: 'diff-parent-expired', ...ids });
  return { from: stateAt(metadata, parent), to };
}

/** The way from one side to the other: back to the last snapshot that they share, and then forward. */
export interface Route {
  /** Absent where they share only the empty table, or where the way is broken. */
  base: Snapshot | undefined;
  /** Commits that only `from` has, newest first. */
  undone: Snapshot[];
  /** Commits that only `to` has, oldest first. */
  applied: Snapshot[];
  /** Whether expired snapshots hide part of the way. */
  broken: boolean;
}

export function routeOf(metadata: TableMetadata, { from, to }: Range): Route {
  if (from.snapshot && to.snapshot?.parentId === from.snapshot.snapshotId)
    return { base: from.snapshot, undone: [], applied: [to.snapshot], broken: false };
  const left = ancestorsOf(metadata, from.snapshot);
  const right = ancestorsOf(metadata, to.snapshot);
  const inRight = new Set(right);
  const base = left.find((snapshot) => inRight.has(snapshot));
  const own = (line: Snapshot[]) => (base ? line.slice(0, line.indexOf(base)) : line);
  const broken = !base && [left, right].some((line) => line.at(-1)?.parentId !== undefined);
  return { base, undone: own(left), applied: own(right).reverse(), broken };
}

/**
 * The fields that both sides are read with: those of `to`. Where `from` is the later side, its files may
 * hold promoted values or nulls that the older schema has no room for, so types are widened to suit both.
 */
export function comparedFields({ from, to }: Range): Field[] {
  const others = fieldsById(from.schema);
  const widen = (field: Field): Field => {
    const other = others.get(field.id)?.field;
    const required = field.required && (other?.required ?? field.initialDefault !== undefined);
    const { type } = field;
    if (!isNested(type)) return { ...(other && isWider(other.type, type) ? other : field), name: field.name, required };
    return { ...field, required, type: withChildren(type, childrenOf(type).map(widen)) };
  };
  return to.schema.fields.map(widen);
}

function isWider(type: Type, than: Type): boolean {
  if (type.kind === 'decimal' && than.kind === 'decimal') return type.precision > than.precision;
  if (than.kind === 'date') return type.kind === 'timestamp' || type.kind === 'timestamp_ns';
  return than.kind === 'unknown' || ['int long', 'float double'].includes(`${than.kind} ${type.kind}`);
}

/** Whether `to` has a field that was dropped before `from`. A rewrite loses its values without a new sequence number. */
export function seesDroppedField(metadata: TableMetadata, { from, to }: Range): boolean {
  const lacks = (schema: Schema, id: number) => !fieldsById(schema).has(id);
  return [...fieldsById(to.schema).keys()].some(
    (id) =>
      lacks(from.schema, id) &&
      lacks(metadata.currentSchema, id) &&
      (from.snapshot?.sequenceNumber ?? 0) > (to.snapshot?.sequenceNumber ?? 0),
  );
}
