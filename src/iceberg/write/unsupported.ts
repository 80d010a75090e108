import { fail } from '../../base/problem.ts';

declare module '../../base/problem.ts' {
  interface ProblemCodes {
    'sandbox-unsupported': { what: string };
  }
}

/** `what` is SQL, or a name that the spec gives, and so needs no translation. */
export const unsupported = (what: string): never => fail({ code: 'sandbox-unsupported', what });
