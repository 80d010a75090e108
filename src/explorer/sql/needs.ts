/**
 * Learns from DuckDB what a query needs of each table. The query is planned over empty tables, with every optimiser
 * that looks at data switched off, so the plan holds for any rows. What it projects and filters at a scan is therefore
 * all that need be read, whatever joins, windows or nulls lie above it.
 */
import { trustedNames } from './aliases.ts';
import type { Bound, Scan } from './binding.ts';
import { anyOf, conditionsOf } from './pushdown.ts';
import { type Edit, type Lexeme, lexemesOf, namesIn, phraseAt } from './statement.ts';

export interface PlanNode {
  name: string;
  children: PlanNode[];
  extra_info: Partial<Record<string, string | string[]>>;
}

export interface Need {
  scan: Scan;
  /** Places in the scan's columns. */
  columns: number[];
  /** Predicates that every needed row passes. */
  conditions: string[];
  /** The columns on which it is joined to a table that has a filter. */
  joinedOn: string[];
}

/** Of a query that only picks rows from one table: how many make its result whole. */
export interface Limit {
  count: number;
  offset: number;
  isFiltered: boolean;
}

export const emptyTable = ({ id }: Scan): string => `_empty${id}`;

const kindOf = ({ name }: PlanNode) => name.trim();
const textOf = (node: PlanNode, key: string) => [node.extra_info[key] ?? []].flat().join('\n');
const nodesOf = (node: PlanNode): PlanNode[] => [node, ...node.children.flatMap(nodesOf)];

/** A common table expression that is computed once would hide what each use of it needs. */
export function inliningEdits(lexemes: Lexeme[]): Edit[] {
  const heads = lexemes.filter((_, i) => /^as \( (select|from|with)$/.test(phraseAt(lexemes, i, 3)));
  // Each one that is inlined may double the plan's size, so many are left as they are.
  return heads.length > 12 ? [] : heads.map(({ to }) => ({ from: to, to, text: ' NOT MATERIALIZED' }));
}

/** The filters that a scan's rows meet before anything joins, groups or counts them. */
function filtersAbove(nodes: PlanNode[], node: PlanNode): string[] {
  const parent = nodes.find(({ children }) => children[0] === node);
  if (!parent || !/^(FILTER|PROJECTION)$/.test(kindOf(parent))) return [];
  return [textOf(parent, 'Expression'), ...filtersAbove(nodes, parent)];
}

/** A scan that the plan does without is left out. Without a plan, everything is needed. */
export function needsOf(plan: PlanNode | undefined, bound: Bound, zone: string, isVerbatim = false): Need[] {
  const nodes = plan ? nodesOf(plan) : [];
  const isFiltered = (node: PlanNode) =>
    nodesOf(node).some((each) => kindOf(each) === 'FILTER' || textOf(each, 'Filters'));
  return bound.scans.flatMap((scan) => {
    if (!plan) return { scan, columns: [...scan.columns.keys()], conditions: [], joinedOn: [] };
    const own = nodes.filter((node) => textOf(node, 'Table') === emptyTable(scan));
    if (own.length === 0) return [];
    const named = own.flatMap((node) => ['Projections', 'Filters'].flatMap((key) => lexemesOf(textOf(node, key))));
    const used = new Set(named.map(({ word }) => Number(/^c(\d+)$/.exec(word)?.[1])));
    const { schema, fields } = scan.relation;
    const columns = [...scan.columns.keys()].filter((i) => used.has(i));
    const numbered = new Map(columns.map((i) => [`c${i}`, i]));
    const trusted = trustedNames(bound, fields, columns);
    const read = (text: string, places: Map<string, number>) =>
      schema ? conditionsOf(text, { fields, places, schema, zone, isVerbatim }) : [];
    const filters = own.map((node) => [
      ...new Set([
        ...read(textOf(node, 'Filters'), numbered),
        ...filtersAbove(nodes, node).flatMap((text) => read(text, trusted)),
      ]),
    ]);
    const keys = nodes.flatMap((join) => {
      const side = join.children.findIndex((child) => own.some((node) => nodesOf(child).includes(node)));
      const other = join.children[1 - side];
      if (!/^(INNER|SEMI|RIGHT_SEMI)$/.test(textOf(join, 'Join Type')) || !other || !isFiltered(other)) return [];
      const operands = textOf(join, 'Conditions')
        .split('\n')
        .map((line) => line.split(' = ')[side] ?? '');
      return [...namesIn(lexemesOf(operands.join(' ')))];
    });
    return {
      scan,
      columns,
      conditions: anyOf(filters),
      joinedOn: fields
        .filter(({ name }, i) => used.has(i) && (keys.includes(name.toLowerCase()) || keys.includes(`c${i}`)))
        .map(({ name }) => name),
    };
  });
}

export function limitOf(plan: PlanNode | undefined, { lexemes }: Bound): Limit | undefined {
  const kinds = (plan ? nodesOf(plan) : []).map(kindOf);
  const others = kinds.filter((kind) => kind !== 'PROJECTION' && kind !== 'FILTER').join();
  const tail = lexemes
    .slice(-5)
    .map(({ word, text }) => word || text)
    .join(' ');
  const [, before, count, after] =
    /(?:offset (\d+) )?(?:limit|fetch (?:first|next)) (\d+)(?: offset (\d+)| rows only)?$/.exec(tail) ?? [];
  const hasOtherOffset = !before && !after && lexemes.some(({ word }) => word === 'offset');
  if (!count || hasOtherOffset || !/^(STREAMING_)?LIMIT,SEQ_SCAN$/.test(others)) return undefined;
  const isFiltered = kinds.includes('FILTER') || textOf(nodesOf(plan!).at(-1)!, 'Filters') !== '';
  return { count: Number(count), offset: Number(before ?? after ?? 0), isFiltered };
}
