/** Why a statement fails. The runner adds its line. */
import { fail, type Problem } from '../base/problem.ts';
import type { Conflict } from './outcome.ts';

export type Named =
  'table' | 'column' | 'branch' | 'tag' | 'ref' | 'snapshot' | 'partition-field' | 'argument' | 'option';

/** Rules of Spark and Iceberg that a well-formed statement can break. Each is told with one name. */
export type Rule =
  | 'ambiguous'
  | 'repeated'
  | 'table-name'
  | 'inside-table'
  | 'argument-needed'
  | 'argument-range'
  | 'constant'
  | 'transform'
  | 'redundant-partition'
  | 'column-in-use'
  | 'last-column'
  | 'required-column'
  | 'promotion'
  | 'downgrade'
  | 'main'
  | 'not-a-branch'
  | 'no-snapshot'
  | 'not-an-ancestor'
  | 'diverged'
  | 'already-picked'
  | 'not-pickable'
  | 'still-referenced'
  | 'gc-disabled'
  | 'unsorted'
  | 'partial-overwrite'
  | 'several-matches'
  | 'unreachable-clause'
  | 'not-grouped'
  | 'misplaced-aggregate'
  | 'map-key'
  | 'forked'
  | 'no-race';

/** What goes wrong with a value while a statement runs. */
export type Fault = 'divide-by-zero' | 'cast' | 'overflow' | 'index' | 'map-key' | 'other';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'sandbox-statement': { line: number; cause: Problem };
    /** `found` is absent at the statement's end. `expected` is SQL, or empty where many things would do. */
    'sandbox-syntax': { found: string | undefined; expected: string; line: number };
    'sandbox-unclosed': { opener: string; line: number };
    'sandbox-character': { character: string; plain: string | undefined; line: number };
    'sandbox-unknown': { what: Named; name: string; known: string[] };
    'sandbox-exists': { what: Named; name: string };
    'sandbox-rule': { rule: Rule; name: string };
    'sandbox-types': { operation: string; types: string[] };
    'sandbox-assignment': { column: string; from: string; to: string };
    'sandbox-width': { expected: number; found: number };
    'sandbox-value': { fault: Fault; detail: string };
    'sandbox-conflict': { conflict: Conflict; file: string | undefined };
    'sandbox-file-needed': { file: string };
    'sandbox-csv': { file: string; line: number; fault: 'empty' | 'width' | 'quote' | 'encoding' };
    'sandbox-link': object;
  }
}

const KNOWN_SHOWN = 8;

export const broken = (rule: Rule, name = ''): never => fail({ code: 'sandbox-rule', rule, name });
export const exists = (what: Named, name: string): never => fail({ code: 'sandbox-exists', what, name });
export const unknown = (what: Named, name: string, known: Iterable<string> = []): never =>
  fail({ code: 'sandbox-unknown', what, name, known: [...known].slice(0, KNOWN_SHOWN) });

/** Spark's names are the same in any case. */
export const isSameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export function checkDistinct(names: string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(name.toLowerCase())) broken('repeated', name);
    seen.add(name.toLowerCase());
  }
}
