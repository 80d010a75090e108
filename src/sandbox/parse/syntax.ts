/** Spark SQL, parsed. Names are as typed, and the fields of a type have no ids yet. */
import type { SortField, Transform } from '../../iceberg/spec/partition.ts';
import type { Field, Type } from '../../iceberg/spec/types.ts';

export type Expr =
  | { kind: 'null' }
  | { kind: 'boolean'; value: boolean }
  /** As typed, with its sign and any suffix. */
  | { kind: 'number'; text: string }
  | { kind: 'string' | 'binary'; text: string }
  | { kind: 'name'; path: string[] }
  | { kind: 'star'; path: string[] }
  | { kind: 'field'; of: Expr; name: string }
  | { kind: 'interval'; amount: bigint; unit: string }
  /** `bits` is set for TINYINT and SMALLINT, which Iceberg holds as an int. */
  | { kind: 'cast'; operand: Expr; type: Type; bits?: number | undefined }
  | { kind: 'case'; branches: [when: Expr, result: Expr][]; otherwise: Expr | undefined }
  | { kind: 'subquery' | 'exists'; query: Query }
  | { kind: 'in-query'; operands: Expr[]; query: Query }
  | Call;

/** A function, in lower case, or an operator. */
export interface Call {
  kind: 'call';
  name: string;
  args: Expr[];
  isDistinct?: boolean;
  over?: { partitionBy: Expr[]; orderBy: Ordering[]; frame: string } | undefined;
}

export type Direction = Pick<SortField, 'direction' | 'nullOrder'>;

export interface Ordering extends Direction {
  expr: Expr;
}

export interface Alias {
  name: string;
  columns: string[] | undefined;
}

export type Source =
  | { kind: 'table'; path: string[]; at: Expr | undefined; alias: Alias | undefined }
  | { kind: 'query'; query: Query; alias: Alias | undefined }
  | { kind: 'function'; name: string; args: Expr[]; alias: Alias | undefined }
  | { kind: 'join'; join: string; left: Source; right: Source; on?: Expr | undefined; using?: string[] | undefined };

export interface Select {
  kind: 'select';
  isDistinct: boolean;
  items: { expr: Expr; alias: string | undefined }[];
  from: Source | undefined;
  where: Expr | undefined;
  groupBy: Expr[];
  having: Expr | undefined;
}

export interface Query {
  kind: 'query';
  ctes: { alias: Alias; query: Query }[];
  body: QueryBody;
  orderBy: Ordering[];
  limit: bigint | undefined;
  offset: bigint | undefined;
}

export type QueryBody =
  | Select
  | Query
  | { kind: 'values'; rows: Expr[][] }
  | { kind: 'set'; operator: string; left: QueryBody; right: QueryBody };

export interface Term {
  transform: Transform;
  column: string[];
}

export type Position = 'first' | { after: string } | undefined;

export type Alter =
  | { kind: 'add-columns'; columns: { parent: string[]; field: Field; position: Position }[] }
  | { kind: 'rename-column'; column: string[]; to: string }
  | { kind: 'drop-columns'; columns: string[][]; ifExists: boolean }
  | { kind: 'alter-column'; column: string[]; type?: Type; doc?: string; isOptional?: boolean; position?: Position }
  | { kind: 'partition-field'; drop?: Term; add?: Term; name?: string | undefined }
  /** `distribution` is absent where the table's mode stays as it is. */
  | { kind: 'write-order'; order: (Term & Direction)[]; distribution: string | undefined }
  | { kind: 'properties'; properties: Map<string, string | undefined> }
  | CreateRef
  | { kind: 'drop-ref'; type: 'branch' | 'tag'; name: string; ifExists: boolean };

export interface CreateRef {
  kind: 'create-ref';
  type: 'branch' | 'tag';
  name: string;
  mode: 'create' | 'create-if-absent' | 'replace' | 'create-or-replace';
  snapshotId: bigint | undefined;
  retention: { minSnapshotsToKeep?: number; maxSnapshotAgeMs?: bigint; maxRefAgeMs?: bigint };
}

export type Assignment = [column: string[], value: Expr];

export interface MergeClause {
  when: 'matched' | 'not-matched' | 'not-matched-by-source';
  condition: Expr | undefined;
  /** `*` takes every column from the source. */
  action: 'delete' | '*' | Assignment[];
}

interface Targeted {
  table: string[];
  alias: string | undefined;
}

export type Statement =
  | {
      kind: 'create';
      table: string[];
      ifAbsent: boolean;
      fields: Field[] | undefined;
      partitionBy: Term[];
      properties: Map<string, string>;
      query: Query | undefined;
    }
  | { kind: 'drop'; table: string[]; ifExists: boolean }
  | {
      kind: 'insert';
      table: string[];
      overwrites: boolean;
      /** The columns that PARTITION gives a value. */
      fixed: Assignment[];
      columns: string[] | 'by-name' | undefined;
      query: Query;
    }
  | (Targeted & { kind: 'delete'; where: Expr | undefined })
  | (Targeted & { kind: 'update'; set: Assignment[]; where: Expr | undefined })
  | (Targeted & { kind: 'merge'; source: Source; on: Expr; clauses: MergeClause[] })
  | { kind: 'alter'; table: string[]; change: Alter }
  | { kind: 'call'; procedure: string; args: { name: string | undefined; value: Expr }[] }
  | { kind: 'use'; namespace: string[] }
  | { kind: 'create-namespace' }
  | { kind: 'set'; key: string; value: string | undefined }
  /** The SQL view's engine reads it. */
  | { kind: 'select' };

export type StatementOf<Kind extends Statement['kind']> = Extract<Statement, { kind: Kind }>;

export const call = (name: string, ...args: Expr[]): Expr => ({ kind: 'call', name, args });
