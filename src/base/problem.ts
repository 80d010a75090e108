export type FileFormat =
  'metadata' | 'manifest-list' | 'manifest' | 'avro' | 'parquet' | 'orc' | 'puffin' | 'deletion-vector' | 'zip';

export type Damage =
  'empty' | 'truncated' | 'foreign' | 'web-page' | 'lfs-pointer' | 'mismatch' | 'corrupt' | 'too-large';

/**
 * Every error and notice, by code, with the values that its sentence needs. Each layer adds its own
 * codes by augmenting this interface, and the message catalogue must then cover them to type-check.
 */
export interface ProblemCodes {
  'file-missing': { file: string };
  'file-damaged': { file: string; format: FileFormat; damage: Damage; detail: string };
  'out-of-memory': { file: string | undefined };
  internal: { detail: string };
}

export type ProblemCode = keyof ProblemCodes;

/** Plain data, so that it crosses from the worker unchanged. */
export type Problem = { [Code in ProblemCode]: { code: Code } & ProblemCodes[Code] }[ProblemCode];

export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem, options?: ErrorOptions) {
    super(JSON.stringify(problem), options);
    this.problem = problem;
  }
}

export function fail(problem: Problem): never {
  throw new ProblemError(problem);
}

export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  if (isExhaustion(error)) return { code: 'out-of-memory', file: undefined };
  return { code: 'internal', detail: messageOf(error) };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** A step's value, or its problem. Only a cancel is thrown. */
export async function attempt<T>(step: () => Promise<T>): Promise<{ value?: T; problem?: Problem }> {
  try {
    return { value: await step() };
  } catch (error) {
    if (isAbort(error)) throw error;
    return { problem: problemOf(error) };
  }
}

/** Engines have no class for a failed allocation, so V8's, Firefox's and Safari's are known by their words. */
export function isExhaustion(error: unknown): boolean {
  const words = /allocation failed|out of memory|invalid string length|unable to grow|could not allocate/i;
  return !(error instanceof ProblemError) && words.test(messageOf(error));
}
