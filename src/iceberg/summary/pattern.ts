import type { Type } from '../spec/types.ts';
import type { Value } from '../spec/values.ts';

/** `V` is a value of the column. Numbers are decimal numerals. */
export type Pattern<V = Value> =
  | { kind: 'scaled'; factor: string; divisor: string | undefined; isRounded: boolean }
  | { kind: 'shifted'; by: string; unit: 'day' | 'second' | undefined }
  | { kind: 'rounded'; digits: number; isDown: boolean }
  | { kind: 'truncated'; to: number | 'millisecond' | 'second' | 'minute' | 'hour' | 'day' }
  | { kind: 'recased'; to: 'upper' | 'lower' | undefined }
  | { kind: 'nulled' | 'trimmed' | 'flipped' }
  | { kind: 'filled'; to: V | undefined }
  | { kind: 'replaced'; from: V; to: V }
  | { kind: 'set'; to: V }
  | { kind: 'swapped'; other: string };

export interface Guess {
  pattern: Pattern;
  where: string;
  /** A predicate on the old row: whether the pattern could show in it at all. */
  eligible?: string;
}

export type Pair = [before: NonNullable<Value>, after: NonNullable<Value>];

export interface Subject {
  type: Type;
  /** The column in a predicate: its old version, its new one, and bare. */
  was: string;
  is: string;
  bare: string;
  pairs: Pair[];
  literal: (value: Value) => string;
}

/** The few commonest of some items, by a text that stands for each. */
export function commonest<T>(items: T[], keyOf: (item: T) => string, most: number): { item: T; count: number }[] {
  const counts = new Map<string, { item: T; count: number }>();
  for (const item of items) counts.set(keyOf(item), { item, count: 1 + (counts.get(keyOf(item))?.count ?? 0) });
  return [...counts.values()].sort((a, b) => b.count - a.count).slice(0, most);
}

export const repeated = <T>(items: T[], keyOf: (item: T) => string, most: number): T[] =>
  commonest(items, keyOf, most).flatMap(({ item, count }) => (count > 1 ? [item] : []));
