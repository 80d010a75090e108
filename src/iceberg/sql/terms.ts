import type { Span } from '../../base/sql-tokens.ts';
import type { PartitionField } from '../spec/partition.ts';
import type { Field, FieldPath, Schema } from '../spec/types.ts';
import { readNumeral } from './convert.ts';
import { Call, type Clock } from './functions/call.ts';
import { applyFunction } from './functions/index.ts';
import { ordinalReader, transformed } from './functions/transforms.ts';
import { mistake } from './mistake.ts';
import { fold, Names } from './names.ts';
import { columnScalar, constant, isConstant, type Scalar } from './scalar.ts';
import type { Syntax, SyntaxOf } from './syntax.ts';

/** Text that was read in a way that the user may not expect. */
export type Remark = Span & { kind: 'qualifier' | 'as-of' | 'having' | 'unused' | 'writes' };

const WITHOUT_BRACKETS = new Set(['current_date', 'current_timestamp', 'localtimestamp']);

/** Binds the values in a predicate to a schema, and gathers the columns that they read. */
export class Terms {
  readonly clock: Clock;
  readonly fields: Field[] = [];
  readonly paths = new Map<number, FieldPath>();
  readonly remarks: Remark[] = [];
  readonly partitions: PartitionField[];
  /** Binds a condition that stands where a value does, as in CASE. The binder of conditions sets it. */
  condition: ((syntax: Syntax) => Scalar) | undefined;
  readonly #names: Names;
  readonly #qualifiers: string[];
  /** The first name in double quotes that matched no column, and so was read as a string. */
  #quotedAsString: SyntaxOf<'name'> | undefined;

  constructor(schema: Schema, qualifiers: string[], clock: Clock, partitions: PartitionField[]) {
    this.partitions = partitions;
    this.#names = new Names(schema);
    this.#qualifiers = qualifiers;
    this.clock = clock;
  }

  /** The operands of one test. */
  bind<Operands extends Syntax[]>(...operands: Operands): { [I in keyof Operands]: Scalar } {
    const outer = this.#quotedAsString;
    this.#quotedAsString = undefined;
    const scalars = operands.map((operand) => this.#scalar(operand));
    // Double quotes make a string in Spark; but in a test without a column, they hold a misspelt name.
    const guess = this.#quotedAsString as SyntaxOf<'name'> | undefined;
    this.#quotedAsString = outer;
    if (guess && (scalars.every(isConstant) || guess === operands[0])) this.#names.refuse(guess);
    return scalars as { [I in keyof Operands]: Scalar };
  }

  #scalar(syntax: Syntax): Scalar {
    const span = { from: syntax.from, to: syntax.to };
    switch (syntax.kind) {
      case 'name':
        return this.#name(syntax, span);
      case 'string':
        return constant({ kind: 'string' }, span, syntax.text);
      case 'constant':
        return constant({ kind: syntax.value === null ? 'null' : 'boolean' }, span, syntax.value);
      case 'number': {
        const text = syntax.text.replace(/[a-z]+$/i, '');
        if (/e|\d[df]$/i.test(syntax.text)) return constant({ kind: 'double' }, span, Number(text));
        const { unscaled, scale } = readNumeral(text)!;
        return constant({ kind: 'exact', scale }, span, unscaled);
      }
      case 'call':
        return applyFunction(
          new Call(
            syntax.name,
            span,
            syntax.args.map((arg) => this.#scalar(arg)),
            this.clock,
          ),
        );
      case 'tuple':
        return mistake(span, { kind: 'unsupported', what: 'tuple' });
      default:
        return this.condition!(syntax);
    }
  }

  #name(syntax: SyntaxOf<'name'>, span: Span): Scalar {
    const path = this.#names.find(syntax) ?? this.#qualified(syntax);
    const partition = this.partitions.find(({ name }) => fold(name) === fold(syntax.parts.at(-1)!));
    // A metadata table has the partition's values in a struct.
    if (path && partition?.fieldId === path.field.id)
      return { ...this.#column(path, span), ordinalOf: ordinalReader(partition.transform) };
    if (path) return this.#column(path, span);
    const source = partition && this.#names.byId(partition.sourceId);
    const derived = source && !source.repeated && transformed(this.#column(source, span), partition.transform, span);
    if (derived) return derived;
    const name = syntax.parts.join('.');
    if (syntax.quote === 'none' && WITHOUT_BRACKETS.has(name.toLowerCase())) {
      return applyFunction(new Call(name.toLowerCase(), span, [], this.clock));
    }
    if (syntax.quote !== 'double' || syntax.parts.length > 1) this.#names.refuse(syntax);
    this.#quotedAsString ??= syntax;
    return constant({ kind: 'string' }, span, name);
  }

  #column(path: FieldPath, span: Span): Scalar {
    const top = path.path[0]!;
    if (!this.fields.includes(top)) this.fields.push(top);
    this.paths.set(path.field.id, path);
    return columnScalar(path, this.fields.indexOf(top), span, this.clock.zone);
  }

  /** `p.amount` or `sales.purchases.amount`. A clause pasted without its FROM may use any alias. */
  #qualified(syntax: SyntaxOf<'name'>): FieldPath | undefined {
    for (const [i, part] of syntax.parts.slice(0, -1).entries()) {
      const isKnown = [...this.#qualifiers, 'partition', '_partition'].includes(part.toLowerCase());
      if (!isKnown && (this.#qualifiers.length > 0 || this.#names.hasTopLevel(part))) return undefined;
      const path = this.#names.find(syntax, i + 1);
      if (path && !isKnown) this.remarks.push({ kind: 'qualifier', from: syntax.from, to: syntax.to });
      if (path) return path;
    }
    return undefined;
  }
}
