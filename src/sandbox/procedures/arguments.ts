import type { Type } from '../../iceberg/spec/types.ts';
import type { Value } from '../../iceberg/spec/values.ts';
import { unsupported } from '../../iceberg/write/unsupported.ts';
import { QueryParser } from '../parse/queries.ts';
import type { StatementOf } from '../parse/syntax.ts';
import { tokensOf } from '../parse/tokens.ts';
import { member } from '../parse/types.ts';
import { broken, checkDistinct, unknown } from '../problems.ts';
import type { Pending, Session, Target } from '../session.ts';
import { assigned, cast } from '../translate/casts.ts';
import { NO_COLUMNS } from '../translate/scope.ts';
import { BOOLEAN, INT, LONG, STRING, TIMESTAMP } from '../translate/typed.ts';

const TYPES = {
  string: STRING,
  int: INT,
  long: LONG,
  boolean: BOOLEAN,
  timestamp: TIMESTAMP,
  longs: { kind: 'list', element: member('element', LONG) },
  options: { kind: 'map', key: member('key', STRING), value: member('value', STRING) },
} satisfies Record<string, Type>;

/** Options that Spark's rewrites have and the sandbox's do not. */
const REFUSED_OPTIONS =
  /^(partial-progress\.(enabled|max-commits|max-failed-commits)|output-spec-id|max-files-to-rewrite|compression-factor|shuffle-partitions-per-file|var-length-contribution|max-output-size)$/;

/** `refused` is one that Spark has and the sandbox does not. They are in Spark's order, after `table`. */
export type Parameters = Record<string, keyof typeof TYPES | 'refused'>;

export interface Procedure {
  parameters: Parameters;
  run(session: Session, target: Target, args: Arguments): Promise<Pending> | Pending;
}

/** Reads a part of SQL that an argument gives as text. */
export function parsed<T>(text: string, parse: (parser: QueryParser) => T): T {
  // Line numbers within the argument would be taken for the script's, so they are dropped.
  const parser = new QueryParser(tokensOf(text).map((token) => ({ ...token, line: 0 })));
  const found = parse(parser);
  parser.end();
  return found;
}

export class Arguments {
  readonly #values = new Map<string, Value>();

  static async of(session: Session, { procedure, args }: StatementOf<'call'>, own: Parameters): Promise<Arguments> {
    const parameters = new Map<string, Parameters[string]>([['table', 'string'], ...Object.entries(own)]);
    const names = args.map(({ name }, i) => name ?? [...parameters.keys()][i] ?? String(i + 1));
    checkDistinct(names);
    const found = new Arguments();
    for (const [i, name] of names.entries()) {
      const kind = parameters.get(name) ?? unknown('argument', name, parameters.keys());
      const type = kind === 'refused' ? unsupported(`${procedure}(${name} => …)`) : TYPES[kind];
      const expr = args[i]!.value;
      const given = await session.translator.expr(expr, NO_COLUMNS);
      const value =
        given.type.kind === 'string' && !('key' in type || 'element' in type)
          ? cast(given, type)
          : assigned(given, type, name, false);
      found.#values.set(
        name,
        kind === 'string' && expr.kind === 'string' ? expr.text : (await session.values([value]))[0]!,
      );
    }
    return found;
  }

  get(name: string): Value | undefined {
    return this.#values.get(name) ?? undefined;
  }

  needed(name: string): Value {
    return this.get(name) ?? broken('argument-needed', name);
  }

  text(name: string): string | undefined {
    return this.get(name) as string | undefined;
  }

  timeMs(name: string): number | undefined {
    const micros = this.get(name) as bigint | undefined;
    return micros === undefined ? undefined : Number(micros / 1000n);
  }

  /** `ignored` are about how a cluster shares out the work, which changes no result. */
  options(known: string[], ignored: RegExp): Map<string, string> {
    const options = new Map(this.get('options') as [string, string][] | undefined);
    for (const key of options.keys()) {
      if (REFUSED_OPTIONS.test(key)) unsupported(`options => map('${key}', …)`);
      if (!known.includes(key) && !ignored.test(key)) unknown('option', key, known);
    }
    return options;
  }
}

export const oneRow = (values: Record<string, number | bigint | string | null>): NonNullable<Pending['result']> => ({
  columns: Object.keys(values),
  rows: [Object.values(values)],
});
