import type { Problem } from '../../base/problem.ts';
import { type Expression, isLeaf, junction } from '../../iceberg/expr/expression.ts';
import { sqlOrder } from '../../iceberg/expr/order.ts';
import { summaryStats } from '../../iceberg/expr/stats.ts';
import { prunesPartitions, specSql } from '../../iceberg/scan/diagnose.ts';
import { type Funnel, funnelOf } from '../../iceberg/scan/funnel.ts';
import { isKept, type Plan, type PlannedManifest } from '../../iceberg/scan/plan.ts';
import { fieldsById, isOrdered } from '../../iceberg/spec/types.ts';
import { comparatorOf, nullsFirst } from '../../iceberg/spec/values.ts';
import type { Filter } from '../../iceberg/sql/filter.ts';
import { expressionSql, filterSpelling } from '../../iceberg/sql/print.ts';
import type { Departure } from '../../iceberg/sql/scalar.ts';
import type { Context } from '../session.ts';
import { type ManifestNode, manifestNode } from '../tree/nodes.ts';
import { displayer } from './evidence.ts';
import { clipped, type Planned, type PruneRequest, plannedOf } from './planned.ts';

export interface PrunedManifest extends ManifestNode {
  isOpened: boolean;
  kept: number;
  problem: Problem | undefined;
}

export interface Prune {
  /** The request that this answers. What is drawn beside it asks with the same, so that the page never mixes two. */
  request: PruneRequest;
  hasFilter: boolean;
  funnel: Funnel;
  totalFiles: number;
  /** Of data and delete files. Undefined where skipped manifests hold some and the snapshot does not say. */
  totalBytes: number | undefined;
  /** For each spec in use. `sql` is undefined where the predicate says nothing of its partitions. */
  projections: { partitioning: string; sql: string | undefined }[];
  /** The clauses in which a value stands for another. */
  readings: { written: string; sql: string }[];
  /** The clauses to which Spark gives another meaning. */
  departures: { written: string; departure: Departure }[];
  manifestList: string | undefined;
  manifests: PrunedManifest[];
  /** Those that have bounds to draw, the likeliest first. */
  columns: string[];
}

/** Past this many, those that are read would be lost among the rest. */
const MANIFESTS_IN_SIGHT = 10;

export async function prune(request: PruneRequest, context: Context): Promise<Prune> {
  const planned = await plannedOf(request, context);
  const { plan, snapshot } = planned;
  const funnel = await funnelOf(plan);
  const { unopened, unreadable, opened } = funnel;
  const manifests = inPartitionOrder(plan).map((each): PrunedManifest => {
    const kept = each.verdicts.reduce((sum, verdict) => sum + Number(isKept(verdict)), 0);
    return { ...manifestNode(each.file), isOpened: !each.skipped, kept, problem: each.problem };
  });
  const isLong = funnel.manifests.total > MANIFESTS_IN_SIGHT;
  const rank = ({ content, kept, isOpened, problem }: PrunedManifest) =>
    problem ? 0 : content === 'deletes' ? 4 : !isLong || kept > 0 ? 1 : isOpened ? 2 : 3;
  return {
    request,
    hasFilter: plan.filter !== undefined,
    funnel,
    totalFiles: unopened.files + unreadable.files + opened.files,
    totalBytes: totalBytes(planned),
    projections: projectionsOf(planned, request.zone),
    readings: plan.filter ? readingsOf(plan.filter) : [],
    departures: plan.filter ? departuresOf(plan.filter) : [],
    manifestList: snapshot?.manifestList,
    manifests: manifests.sort((a, b) => rank(a) - rank(b)),
    columns: columnsOf(planned),
  };
}

function inPartitionOrder({ table, manifests }: Plan): PlannedManifest[] {
  const keyed = manifests.map((planned) => {
    const { specId, partitions } = planned.file;
    const type = table.metadata.specs.get(specId)?.fields[0]?.type ?? { kind: 'unknown' };
    return { planned, specId, compare: nullsFirst(comparatorOf(type)), ...summaryStats(type, partitions?.[0]) };
  });
  keyed.sort((a, b) => a.specId - b.specId || a.compare(a.lower, b.lower) || a.compare(a.upper, b.upper));
  return keyed.map(({ planned }) => planned);
}

function totalBytes({ plan, snapshot }: Planned): number | undefined {
  let counted = 0;
  for (const { manifest } of plan.manifests) {
    for (let i = 0; manifest && i < manifest.count; i++) {
      if (manifest.isLive(i)) counted += manifest.entries.contentSizes.get(i) ?? manifest.entries.fileSizes[i]!;
    }
  }
  if (plan.manifests.every(({ manifest, skipped }) => manifest !== undefined || skipped === 'empty')) return counted;
  const claimed = Number(snapshot?.summary.get('total-files-size'));
  return claimed >= counted ? claimed : undefined;
}

/** A month's two ends project to `>= m AND <= m`, which reads better as `= m`. */
function tidy(expression: Expression): Expression {
  if (expression.op === 'lossy') return tidy(expression.java);
  if (!('operands' in expression)) return expression;
  const operands = expression.operands.map(tidy);
  const leaves = expression.op === 'and' ? operands.filter(isLeaf) : [];
  const merged = operands.flatMap((operand): Expression[] => {
    if (!isLeaf(operand)) return [operand];
    const { op, column, values } = operand;
    const others = leaves.filter((leaf) => leaf.column.id === column.id && leaf.op !== op && leaf.values.length > 0);
    const isPair = others.some(
      (leaf) => [op, leaf.op].sort().join() === '<=,>=' && sqlOrder(column.type)(leaf.values[0]!, values[0]!) === 0,
    );
    return isPair ? [{ ...operand, op: 'in' }] : op === 'not-null' && others.length > 0 ? [] : [operand];
  });
  return junction(expression.op, merged);
}

function projectionsOf({ plan: { table, filter, manifests, stages } }: Planned, zone: string): Prune['projections'] {
  const used = new Set(manifests.filter(({ skipped }) => skipped !== 'empty').map(({ file }) => file.specId));
  return [...table.metadata.specs.values()]
    .filter(({ specId }) => used.has(specId))
    .reverse()
    .map((spec) => {
      const sql = expressionSql(tidy(stages.projection(spec)), {
        name: ({ name }) => name,
        value: displayer(spec, zone),
      });
      return {
        partitioning: specSql(table.metadata, spec),
        sql: filter && prunesPartitions(filter.expression, spec) ? clipped(sql) : undefined,
      };
    });
}

function readingsOf(filter: Filter): Prune['readings'] {
  return filter.clauses
    .filter(({ isExpanded, obstacle, negated }) => isExpanded && !obstacle && !negated)
    .slice(0, 3)
    .map(({ from, to, expression }) => ({
      written: clipped(filter.text.slice(from, to)),
      sql: clipped(expressionSql(expression, filterSpelling(filter))),
    }));
}

function departuresOf({ clauses, text }: Filter): Prune['departures'] {
  const all = clauses.flatMap(({ from, to, departure }) =>
    departure ? { written: clipped(text.slice(from, to)), departure } : [],
  );
  return all.filter(({ departure }, i) => all.findIndex((each) => each.departure === departure) === i);
}

function columnsOf({ plan: { table, filter }, schema }: Planned): string[] {
  const paths = fieldsById(schema);
  const sources = table.metadata.defaultSpec.fields
    .filter(({ transform }) => transform.kind !== 'bucket')
    .map(({ sourceId }) => sourceId);
  return [...new Set([...(filter?.paths.keys() ?? []), ...sources, ...paths.keys()])].flatMap((id) => {
    const path = paths.get(id);
    return path && !path.repeated && isOrdered(path.field.type) ? path.name : [];
  });
}
