import { CANNOT_MATCH, type LeafFinding, OUTCOMES, type Outcome, type Reason } from '../../iceberg/expr/evaluator.ts';
import type { Column, Leaf, Loss } from '../../iceberg/expr/expression.ts';
import type { Explanation } from '../../iceberg/scan/explain.ts';
import type { Stage } from '../../iceberg/scan/stages.ts';
import { displayValue } from '../../iceberg/spec/format.ts';
import { displayPartitionValue, type PartitionSpec } from '../../iceberg/spec/partition.ts';
import type { Value } from '../../iceberg/spec/values.ts';

/** What one test of one column found, with its values as text. */
export interface Fact {
  column: string;
  op: Leaf['op'];
  /** The first few values that it looks for. */
  wanted: string;
  reason: Reason;
  lower: string | undefined;
  upper: string | undefined;
  loss: Loss | undefined;
}

/** Why a manifest or a file is skipped or read. A skip without facts is that of a predicate that is never true. */
export interface Evidence {
  outcome: Outcome;
  stage: Stage | 'empty';
  facts: Fact[];
}

const VALUES_SHOWN = 3;
const FACTS_SHOWN = 4;

export const EMPTY: Evidence = { outcome: OUTCOMES[CANNOT_MATCH], stage: 'empty', facts: [] };

/** Shows a value of a column, or of one of `spec`'s fields. */
export function displayer(spec: PartitionSpec | undefined, zone: string): (column: Column, value: Value) => string {
  return ({ id, type }, value) => {
    const field = spec?.fields.find(({ fieldId, transform }) => fieldId === id && transform.kind !== 'identity');
    const text = field
      ? displayPartitionValue(field, value)
      : displayValue(type, value, zone).replace(/ 00:00:00$/, type.kind.startsWith('timestamp') ? '' : '$&');
    return type.kind === 'string' ? `'${text}'` : text;
  };
}

export function evidenceOf(
  { outcome, stage, findings }: Explanation,
  spec: PartitionSpec | undefined,
  zone: string,
): Evidence {
  const display = displayer(stage === 'statistics' ? undefined : spec, zone);
  const factOf = ({ leaf: { column, op, values }, stats, reason, loss }: LeafFinding): Fact => {
    const [lower, upper] = [stats.lower, stats.upper].map((bound) =>
      bound === null ? undefined : display(column, bound),
    );
    const shown = values.slice(0, VALUES_SHOWN).map((value) => display(column, value));
    return {
      column: column.name,
      op,
      wanted: [...shown, ...(values.length > VALUES_SHOWN ? ['…'] : [])].join(', '),
      reason,
      lower,
      upper,
      loss,
    };
  };
  const lossesFirst = findings.toSorted((a, b) => Number(b.loss !== undefined) - Number(a.loss !== undefined));
  return { outcome: OUTCOMES[outcome]!, stage, facts: lossesFirst.slice(0, FACTS_SHOWN).map(factOf) };
}
