import type { Problem } from '../../../base/problem.ts';

/** The page points at the statement, so it leaves out the line of the script that the command would name. */
export const causeOf = (problem: Problem): Problem => problem;
