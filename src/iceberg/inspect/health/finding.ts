import type { SqlTable } from '../../../base/sql-table.ts';
import type { Table } from '../../table/table.ts';
import type { MetaName } from '../meta/names.ts';

/** Worst first. */
export const SEVERITIES = ['critical', 'warning', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

interface RuleTraits {
  /** Whether queries can fail or give wrong rows, rather than only cost more. A warehouse's checkup lists these first. */
  harmsData: boolean;
  /** Whether a warehouse's script comments the fix out, since it cannot be undone or changes the partitioning. */
  holdsFix: boolean;
}

/** Findings of one severity come in this order. */
export const TRAITS = {
  'missing-files': { harmsData: true, holdsFix: false },
  'false-statistics': { harmsData: true, holdsFix: false },
  'broken-history': { harmsData: true, holdsFix: false },
  'piled-deletes': { harmsData: false, holdsFix: false },
  'small-files': { harmsData: false, holdsFix: false },
  'fine-partitions': { harmsData: false, holdsFix: true },
  'skewed-partitions': { harmsData: false, holdsFix: true },
  'unsorted-files': { harmsData: false, holdsFix: false },
  'large-metadata': { harmsData: false, holdsFix: true },
  'small-manifests': { harmsData: false, holdsFix: false },
  'overlapping-manifests': { harmsData: false, holdsFix: false },
  'dangling-deletes': { harmsData: false, holdsFix: false },
  'missing-statistics': { harmsData: false, holdsFix: false },
  'old-snapshots': { harmsData: false, holdsFix: true },
  'old-refs': { harmsData: false, holdsFix: true },
  'orphan-files': { harmsData: false, holdsFix: true },
} satisfies Record<string, RuleTraits>;

export type Rule = keyof typeof TRAITS;
export const RULES = Object.keys(TRAITS) as Rule[];

export interface Threshold {
  value: number;
  /** The table property that it follows from, if any, and whether this table sets it. */
  property?: { name: string; isSet: boolean };
}

/** Statements to run in order; none where the engine has no way. */
export interface Fix {
  spark: string[];
  trino: string[];
}

/** Plain data. What `figure`, `count` and `total` measure depends on the rule; docs/health.md lists them. */
export interface Finding {
  rule: Rule;
  severity: Severity;
  /** What is compared with the threshold. */
  figure: number;
  threshold: Threshold;
  /** How many things have the fault, and out of how many. */
  count: number;
  total: number;
  /** The partition, column, snapshot or predicate that the finding is about. */
  subject?: string | undefined;
  /** A writer that is known for this fault, where the table is its. */
  writer?: 'uniform' | 'trino' | undefined;
  /** The first few files, partitions, columns or refs that have the fault. */
  examples: string[];
  /** The metadata table query that shows it. */
  evidence?: { table: MetaName; where?: string | undefined; sort?: string | undefined };
  fix: Fix;
}

/** The table under examination. */
export interface Subject {
  table: Table;
  name: SqlTable;
  nowMs: number;
}

export const EXAMPLES = 20;

export function worstFirst(findings: Finding[]): Finding[] {
  const rank = ({ severity, rule }: Finding) => SEVERITIES.indexOf(severity) * RULES.length + RULES.indexOf(rule);
  return findings.toSorted((a, b) => rank(a) - rank(b));
}

/** A numeric table property, or `fallback` where it is absent or no positive number. */
export function setting({ metadata }: Table, name: string, fallback: number): Required<Threshold> {
  const text = metadata.properties.get(name)?.trim() ?? '';
  const isSet = /^\d+$/.test(text) && (Number(text) > 0 || name.endsWith('-ms'));
  return { value: isSet ? Number(text) : fallback, property: { name, isSet } };
}

export const targetFileSize = (table: Table) => setting(table, 'write.target-file-size-bytes', 512 * 2 ** 20);
