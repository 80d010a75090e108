import type { Problem } from '../../../base/problem.ts';
import type { Place } from '../../../explorer/sql/failure.ts';

const isPlaced = (problem: Problem): problem is Extract<Problem, { place: Place }> =>
  problem.code.startsWith('sql-') && 'place' in problem;

/**
 * Why a statement failed. The sandbox counts lines through the whole script, but the page shows only a part of that,
 * which begins at `firstLine`.
 */
export function causeOf(problem: Problem, firstLine: number): Problem {
  const cause = problem.code === 'sandbox-statement' ? problem.cause : problem;
  const moved = <Lined extends { line: number }>(at: Lined): Lined => ({ ...at, line: at.line - firstLine + 1 });
  switch (cause.code) {
    case 'sandbox-syntax':
    case 'sandbox-unclosed':
    case 'sandbox-character':
    case 'sql-not-a-query':
      return moved(cause);
    default:
      return isPlaced(cause) && cause.place ? { ...cause, place: moved(cause.place) } : cause;
  }
}
