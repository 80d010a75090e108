/**
 * Turns a predicate's syntax into an expression over a schema. `Terms` binds the values, and this binds the conditions
 * on them. NOT is pushed down to the leaves on the way, so that SQL's "unknown" can later be treated as false.
 *
 * A test that Iceberg can prune with becomes a `Leaf`. Any other becomes `Opaque`, which only rows can answer. Each
 * test that the user wrote is also noted as a `Clause`, with what keeps it from pruning, for the Prune view's advice.
 */
import type { Span } from '../../base/sql-tokens.ts';
import { and, type Column, type Expression, FALSE, junction, nullTest, type Opaque, or } from '../expr/expression.ts';
import { isFloating, NEGATED } from '../expr/order.ts';
import { rowPredicate } from '../expr/row-predicate.ts';
import { FILE_FACTS, RESERVED } from '../spec/types.ts';
import { compare, isLineage, membership, opaque, periodOf, prunable } from './compare.ts';
import { convert, unify } from './convert.ts';
import { mergedDatePartTests, withinPeriod } from './date-part-tests.ts';
import { Call } from './functions/call.ts';
import { applyFunction } from './functions/index.ts';
import { like, likePattern, prefixPattern } from './like.ts';
import { mistake } from './mistake.ts';
import { withoutOpaque } from './rewrite.ts';
import { constant, type Departure, isConstant, type Scalar, shapeName, valueOf } from './scalar.ts';
import type { Syntax, SyntaxOf } from './syntax.ts';
import type { Terms } from './terms.ts';

/** One test as the user wrote it, between the ANDs and ORs. */
export interface Clause extends Span {
  /** Whether a NOT further out applies to it. `expression` has that NOT in it. */
  negated: boolean;
  expression: Expression;
  columns: Column[];
  /** Why Iceberg cannot prune with it. */
  obstacle: 'function' | 'pattern' | 'two-columns' | 'lineage' | undefined;
  /** Whether a value in it stands for another, as '2025-12' and current_date do. */
  isExpanded: boolean;
  departure: Departure | undefined;
  /** Whether Trino prunes by it although Iceberg cannot. */
  trinoPrunes: boolean;
}

const isGroup = (syntax: Syntax): boolean =>
  syntax.kind === 'and' || syntax.kind === 'or' || (syntax.kind === 'not' && isGroup(syntax.operand));

const isPlain = (syntax: Syntax): boolean =>
  syntax.kind !== 'call'
    ? syntax.kind !== 'name' || syntax.quote === 'double'
    : ['cast', 'unhex'].includes(syntax.name) && isPlain(syntax.args[0]!);

export class Binder {
  readonly clauses: Clause[] = [];
  readonly #terms: Terms;
  readonly #zone: string;
  #columns: Column[] = [];
  #obstacle: Clause['obstacle'];
  #isExpanded = false;
  #departure: Departure | undefined;

  constructor(terms: Terms) {
    this.#terms = terms;
    this.#zone = terms.clock.zone;
    terms.condition = (syntax) => this.#condition(syntax);
  }

  /** A condition as a value, which is null where neither it nor its opposite holds. */
  #condition(syntax: Syntax): Scalar {
    const known = this.#columns.length;
    const tests = [false, true].map((negated) => this.#test(syntax, negated));
    const [holds, fails] = tests.map((test) => rowPredicate(test, this.#terms));
    const get: Scalar['get'] = (row) => (holds!(row) ? true : fails!(row) ? false : null);
    const span = { from: syntax.from, to: syntax.to };
    const form = { op: 'condition', args: [], detail: tests };
    return { shape: { kind: 'boolean' }, span, get, columns: this.#columns.splice(known), form };
  }

  bind(syntax: Syntax, negated: boolean): Expression {
    if (syntax.kind === 'not' && isGroup(syntax)) return this.bind(syntax.operand, !negated);
    if (syntax.kind !== 'and' && syntax.kind !== 'or')
      return this.#clause(syntax, negated, () => this.#test(syntax, negated));
    const parts: Expression[] = [];
    for (let i = 0; i < syntax.operands.length; i++) {
      const isAnd = syntax.kind === 'and' && !negated;
      const written = syntax.operands[i]!;
      const merged = isAnd && withinPeriod(written, syntax.operands);
      const together = isAnd ? mergedDatePartTests(syntax.operands, i) : undefined;
      const run = together ?? (merged && { written, merged });
      if (together) i += together.written.operands.length - 1;
      parts.push(
        run
          ? this.#clause(run.written, false, () => this.#mergedTests(run.written, run.merged))
          : this.bind(syntax.operands[i]!, negated),
      );
    }
    return junction((syntax.kind === 'and') === negated ? 'or' : 'and', parts);
  }

  #clause({ from, to }: Span, negated: boolean, build: () => Expression): Expression {
    this.#columns = [];
    this.#obstacle = undefined;
    this.#isExpanded = false;
    this.#departure = undefined;
    const expression = build();
    const columns = [...new Map(this.#columns.map((column) => [column.id, column])).values()];
    const opaques = opaquesOf(expression).filter((test) => !this.#isOnPartitions(test));
    const isOpaque = opaques.length > 0;
    const cause = columns.some(isLineage)
      ? 'lineage'
      : columns.length > 1
        ? 'two-columns'
        : (this.#obstacle ?? 'function');
    this.clauses.push({
      from,
      to,
      negated,
      expression,
      columns,
      obstacle: isOpaque ? cause : undefined,
      isExpanded: this.#isExpanded,
      departure: this.#departure,
      trinoPrunes: isOpaque && opaques.every(({ form }) => isUnwrappedByTrino(form)),
    });
    return expression;
  }

  #isOnPartitions({ onBucket: test }: Opaque): boolean {
    return this.#terms.partitions.some(
      ({ sourceId, transform }) =>
        sourceId === test?.sourceId && transform.kind === 'bucket' && transform.width === test.width,
    );
  }

  #mergedTests(written: Syntax, merged: Syntax): Expression {
    const [own, together] = [this.#test(written, false), this.#test(merged, false)];
    this.#isExpanded = false;
    if (opaquesOf(own).length === 0) return own;
    const form = { op: 'expression', args: [], detail: own };
    return { op: 'opaque', test: rowPredicate(own, this.#terms), equivalent: () => withoutOpaque(together), form };
  }

  #operands<Operands extends Syntax[]>(...operands: Operands): { [I in keyof Operands]: Scalar } {
    const scalars = this.#terms.bind(...operands);
    for (const [i, scalar] of scalars.entries()) {
      this.#columns.push(...scalar.columns);
      this.#departure ??= departureOf(scalars[0]!, scalar);
      this.#isExpanded ||=
        isConstant(scalar) && (!isPlain(operands[i]!) || periodOf(scalars[0]!, scalar) !== undefined);
    }
    return scalars;
  }

  #test(syntax: Syntax, negated: boolean): Expression {
    const zone = this.#zone;
    switch (syntax.kind) {
      case 'and':
      case 'or':
        return junction(
          (syntax.kind === 'and') === negated ? 'or' : 'and',
          syntax.operands.map((operand) => this.#test(operand, negated)),
        );
      case 'not':
        return this.#test(syntax.operand, !negated);
      case 'is-null':
        return isNull(this.#operands(syntax.operand)[0], !negated);
      case 'is':
        return this.#is(syntax, negated);
      case 'compare': {
        if (syntax.left.kind === 'tuple' && (syntax.op === '=' || syntax.op === '!='))
          return this.#test(tupleEquality(syntax.left, syntax.right), negated !== (syntax.op === '!='));
        const [left, right] = this.#operands(syntax.left, syntax.right);
        if (syntax.op !== '<=>') return compare(negated ? NEGATED[syntax.op] : syntax.op, left, right, zone);
        const isNullAnd = (a: Scalar, b: Scalar) => and(isNull(a, true), isNull(b, !negated));
        return or(
          compare(negated ? '!=' : '=', left, right, zone),
          isNullAnd(left, right),
          negated ? isNullAnd(right, left) : FALSE,
        );
      }
      case 'between': {
        const [term, low, high] = this.#operands(syntax.operand, syntax.low, syntax.high);
        return negated
          ? or(compare('<', term, low, zone), compare('>', term, high, zone))
          : and(compare('>=', term, low, zone), compare('<=', term, high, zone));
      }
      case 'in': {
        const { operand } = syntax;
        if (operand.kind === 'tuple')
          return this.#test(
            { ...syntax, kind: 'or', operands: syntax.members.map((row) => tupleEquality(operand, row)) },
            negated,
          );
        const [term, ...members] = this.#operands(syntax.operand, ...syntax.members);
        return membership(term, members, negated, zone);
      }
      case 'like':
        return this.#like(syntax, negated);
      default:
        return (syntax.kind === 'call' ? this.#function(syntax, negated) : undefined) ?? this.#truth(syntax, !negated);
    }
  }

  #truth(syntax: Syntax, truth: boolean): Expression {
    const [term] = this.#operands(syntax);
    if (term.shape.kind !== 'boolean' && term.shape.kind !== 'null') {
      mistake(syntax, { kind: 'not-condition', type: shapeName(term.shape) });
    }
    // `NOT flag` is `flag != true`, which is not quite `flag = false` to Iceberg's statistics.
    return compare(truth ? '=' : '!=', term, constant(term.shape, term.span, true), this.#zone);
  }

  #is({ operand, truth }: SyntaxOf<'is'>, negated: boolean): Expression {
    const test = this.#test(operand, !truth);
    if (!negated) return test;
    if (operand.kind === 'name') return or(isNull(this.#operands(operand)[0], true), this.#test(operand, truth));
    const passes = rowPredicate(test, this.#terms);
    return { op: 'opaque', test: (row) => !passes(row), form: { op: 'not-true', args: [], detail: test } };
  }

  #like(syntax: SyntaxOf<'like'>, negated: boolean): Expression {
    // Not #operands, which would read a pattern beside a date as a date.
    const [operand, pattern] = this.#terms.bind(syntax.operand, syntax.pattern);
    this.#columns.push(...operand.columns);
    this.#departure ??= operand.departure;
    this.#isExpanded ||= !isPlain(syntax.pattern);
    if (!isConstant(pattern)) mistake(pattern.span, { kind: 'bad-arguments', name: 'LIKE' });
    const text = valueOf(convert(pattern, { kind: 'string' }, this.#zone)) as string | null;
    const term = convert(operand, { kind: 'string' }, this.#zone);
    if (term.isBare) this.#obstacle = 'pattern';
    if (text === null) return FALSE;
    if (!syntax.ignoreCase) return like(term, likePattern(text, syntax.escape), negated);
    const lowered = applyFunction(new Call('lower', term.span, [term], this.#terms.clock));
    return like(lowered, likePattern(text.toLowerCase(), syntax.escape), negated);
  }

  /** The functions that Iceberg has a predicate for. */
  #function(syntax: SyntaxOf<'call'>, negated: boolean): Expression | undefined {
    const isNan = syntax.name === 'isnan' || syntax.name === 'is_nan';
    if (!isNan && syntax.name !== 'startswith' && syntax.name !== 'starts_with') return undefined;
    const call = new Call(syntax.name, syntax, this.#operands(...syntax.args), this.#terms.clock);
    if (call.args.length !== (isNan ? 1 : 2)) call.refuse();
    if (!isNan) return like(call.string(0), prefixPattern(call.text(1)), negated);
    const [term] = unify(call.number(0), constant({ kind: 'double' }, syntax, 0), this.#zone);
    const column = prunable(term);
    if (column && isFloating(column.type)) return { op: negated ? 'not-nan' : 'is-nan', column, values: [] };
    return opaque(
      { op: negated ? 'not-nan' : 'is-nan', args: [term] },
      (row) => Number.isNaN(term.get(row)) !== negated,
    );
  }
}

function isNull(term: Scalar, wanted: boolean): Expression {
  const column = prunable(term);
  return column
    ? nullTest(column, wanted)
    : opaque({ op: wanted ? 'is-null' : 'not-null', args: [term] }, (row) => (term.get(row) === null) === wanted);
}

const opaquesOf = (expression: Expression): Opaque[] =>
  'operands' in expression ? expression.operands.flatMap(opaquesOf) : expression.op === 'opaque' ? [expression] : [];

function tupleEquality({ members }: SyntaxOf<'tuple'>, row: Syntax): Syntax {
  if (row.kind !== 'tuple' || row.members.length !== members.length)
    mistake(row, { kind: 'unsupported', what: 'tuple' });
  const operands = members.map(
    (left, i): Syntax => ({ ...row, kind: 'compare', op: '=', left, right: row.members[i]! }),
  );
  return { ...row, kind: 'and', operands };
}

/** How Spark would read `scalar`, where it stands beside `first`, if that is not how it is read here. */
function departureOf(first: Scalar, scalar: Scalar): Departure | undefined {
  // A date that was truncated is a timestamp to Spark, which shows only once it is made into something else.
  if (scalar.departure === 'date-trunc' && scalar.shape.kind === 'date') return undefined;
  if (scalar.departure === 'unixtime' && scalar !== first && first.shape.kind !== 'string') return undefined;
  if (scalar.departure || !isConstant(scalar)) return scalar.departure;
  if (periodOf(first, scalar)) return 'period';
  if (!first.isBare || first.columns[0]!.type.kind !== 'float' || !['exact', 'double'].includes(scalar.shape.kind))
    return undefined;
  const value = valueOf(convert(scalar, { kind: 'double' }, 'UTC')) as number;
  return Number.isFinite(value) && Math.fround(value) !== value ? 'float' : undefined;
}

/** Trino turns a few functions of a bare time column into ranges, and skips files by its own hidden columns. */
function isUnwrappedByTrino({ op, args: [term, other] }: Opaque['form']): boolean {
  if (!term || (other && !isConstant(other)) || (op !== 'compare' && op !== 'expression')) return false;
  if (term.isBare)
    return [RESERVED.file, FILE_FACTS.partition, FILE_FACTS.modified].some(({ id }) => id === term.columns[0]!.id);
  const { shape, form } = term.form?.op === 'same' ? term.form.args[0]! : term;
  const isKnown =
    form?.op === 'truncate_time' ||
    (form?.op === 'part' && form.detail === 'year') ||
    (form?.op === 'cast' && shape.kind === 'date');
  return isKnown && form.args[0]!.isBare === true && form.args[0]!.shape.kind !== 'string';
}
