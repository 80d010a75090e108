import { diffProblems } from './diff.ts';
import { explorerProblems } from './explorer.ts';
import { handoffProblems } from './handoff.ts';
import { inspectProblems } from './inspect.ts';
import { networkProblems } from './network.ts';
import { openingProblems } from './opening.ts';
import { predicateProblems } from './predicate.ts';
import { profileProblems } from './profile.ts';
import { readProblems } from './read.ts';
import { sandboxProblems } from './sandbox.ts';
import { scanProblems } from './scan.ts';
import { sqlProblems } from './sql.ts';
import { tableProblems } from './table.ts';
import type { ProblemWordings } from './wording.ts';

export const problems: ProblemWordings = {
  ...tableProblems,
  ...explorerProblems,
  ...handoffProblems,
  ...openingProblems,
  ...networkProblems,
  ...scanProblems,
  ...inspectProblems,
  ...predicateProblems,
  ...readProblems,
  ...diffProblems,
  ...sqlProblems,
  ...profileProblems,
  ...sandboxProblems(() => problems),
};
