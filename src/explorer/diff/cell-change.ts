import type { Field } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { type Cell, toCell } from '../cell.ts';

/** One place in a value that differs. A side is absent where it has no such key or element. */
interface Difference {
  /** Empty for the value as a whole. */
  path: string[];
  before: Cell | undefined;
  after: Cell | undefined;
}

export interface CellChange {
  differences: Difference[];
  /** How many more there are. */
  more: number;
}

const MOST_DIFFERENCES = 50;

/** Where two unequal values of a column differ, down to single fields, elements and keys. */
export function cellChange({ type }: Field, old: Value, current: Value, zone: string): CellChange {
  const [before, after] = [toCell(type, old, zone), toCell(type, current, zone)];
  const found = [...differences([], before, after)];
  // In a variant, values of different kinds can print alike.
  if (found.length === 0) found.push({ path: [], before, after });
  return { differences: found.slice(0, MOST_DIFFERENCES), more: Math.max(0, found.length - MOST_DIFFERENCES) };
}

const isNested = (cell: Cell | undefined) => typeof cell === 'object' && cell !== null;

function* differences(path: string[], before: Cell | undefined, after: Cell | undefined): Generator<Difference> {
  // The first character tells a variant's arrays from its objects.
  if (isNested(before) && isNested(after) && before.text[0] === after.text[0]) {
    const [old, current] = [new Map(before.parts), new Map(after.parts)];
    for (const label of new Set([...old.keys(), ...current.keys()]))
      yield* differences([...path, label], old.get(label), current.get(label));
  } else if (before !== after) {
    yield { path, before, after };
  }
}
