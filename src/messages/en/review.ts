import type { ReviewOutline } from '../../explorer/review/outline.ts';
import type { Review, ReviewFinding } from '../../explorer/review/review.ts';
import { count } from '../figures.ts';
import { capitalized, counted } from './grammar.ts';

type Of<Rule extends ReviewFinding['rule']> = ReviewFinding & { rule: Rule };

const commits = (n: number) => counted(n, 'commit');

export const review = {
  action: 'Review',
  menu: 'Review a branch',
  pending: 'Not yet on main',
  staged: (name: string) => `staged commit ${name}`,
  reviewOf: (name: string) => `Review ${name}`,
  title: ({ branch, into }: ReviewOutline) => `Review of ${branch} into ${into}`,
  leave: 'Leave the review',
  into: 'Into',
  base: 'Merge base',
  noBase: 'They share no commit.',
  baseLost: ({ into }: ReviewOutline) =>
    `The merge base has expired. The changes shown are from ${into} as it is now, and conflicts were not looked for.`,
  moved: ({ branch, into, ahead, behind }: ReviewOutline) =>
    `${branch} has ${commits(ahead.length)} that ${into} lacks, and ${into} has ${behind === 0 ? 'none' : count(behind)} that ${branch} lacks.`,
  commits,
  titles: {
    'cannot-fast-forward': 'Cannot fast-forward',
    'conflicting-rows': 'Conflicting rows',
    'duplicate-keys': 'Duplicate keys',
    'rows-lost': 'Most rows are lost',
    'check-failed': 'A check failed',
    'check-broken': 'A check could not run',
    'unusual-commit': 'Unusual commit',
    'schema-changed': 'Schema changed',
  },
  obstacle: ({ obstacle }: Of<'cannot-fast-forward'>, { branch, into, behind }: ReviewOutline) =>
    ({
      diverged: `${into} cannot be fast-forwarded to ${branch}: it has ${commits(behind)} that ${branch} lacks.`,
      'not-pickable': `This commit was not made on ${into} as it is now, and Iceberg can cherry-pick only an append, or a dynamic overwrite whose parent is on ${into}.`,
      'partition-changed': `${into} has since changed a partition that this commit overwrites, so Iceberg refuses to cherry-pick it.`,
    })[obstacle],
  conflicts: ({ count: n, inserted }: Of<'conflicting-rows'>, { branch, into }: ReviewOutline) =>
    `Both ${branch} and ${into} ${[n > inserted && `changed the same ${counted(n - inserted, 'row')}`, inserted > 0 && `inserted the same ${counted(inserted, 'key')}`].filter(Boolean).join(' and ')}.`,
  duplicates: ({ count: n, key, isGuess }: Of<'duplicate-keys'>) =>
    `It adds a row to ${counted(n, 'value')} of ${key.join(', ')} that would then occur more than once.${isGuess ? ' That this is the key is a guess.' : ''}`,
  lost: (rows: number) => `It leaves the table with ${counted(rows, 'row')} fewer, which is over half of them.`,
  checkFailed: ({ count: n, sql }: Of<'check-failed'>) => `The check returned ${counted(n, 'row')}: ${sql}`,
  checkBroken: (sql: string, cause: string) => `${cause} The check was: ${sql}`,
  example: (predicate: string) => `For example, where ${predicate}.`,
  advice: {
    'cannot-fast-forward': 'Run the job again on a new branch from the target as it is now.',
    'conflicting-rows': 'Decide which change to each row is right before the job runs again.',
    'duplicate-keys': 'Remove the extra rows before publishing, or name the real key.',
    'rows-lost': 'Make sure that the job meant to delete them.',
    'check-failed': 'Mend the rows that it returns, and review again.',
    'check-broken': 'Correct the query, and review again.',
    'unusual-commit': 'Look at its rows before publishing.',
    'schema-changed':
      'A table has one schema for all its branches, so readers of every branch have this change already.',
  },
  passed: {
    'fast-forward': ({ branch, into }: ReviewOutline) => `${into} can be fast-forwarded to ${branch}.`,
    'cherry-pick': ({ into }: ReviewOutline) => `${into} has moved, but Iceberg can cherry-pick this commit onto it.`,
    conflicts: 'No row was changed by both sides.',
    keys: (key: string[], isGuess: boolean) =>
      `It duplicates no value of ${key.join(', ')}${isGuess ? ', which was taken to be the key' : ''}.`,
    checks: (n: number) => (n === 1 ? 'The check returned no row.' : `None of the ${count(n)} checks returned a row.`),
    commits: 'Nothing unusual was found in its commits.',
  },
  unchecked: {
    history: 'The table has too few earlier commits to say what is usual for it.',
    keys: 'Duplicate keys were not looked for, since no key is known. Name one to have them checked.',
    commits: (n: number) => `The columns of its oldest ${commits(n)} were not checked.`,
  },
  verdict({ verdict, findings, branch, into }: Review): string {
    const found = (severity: string, noun: string) =>
      counted(findings.filter((one) => one.severity === severity).length, noun);
    return capitalized(
      {
        ready: 'ready to publish',
        doubtful: `can be published, with ${found('warning', 'warning')}`,
        blocked: `not ready to publish: ${found('critical', 'critical finding')}`,
        published: `nothing to publish: ${into} already has ${branch}`,
      }[verdict],
    );
  },
  verdictLabel: 'Verdict',
  findings: 'Findings',
  checks: {
    title: 'Your checks',
    about: 'SQL that must return no row. The table’s name means the branch. Part several with semicolons.',
    run: 'Run checks',
    waiting: 'These checks came with the link and have not run. Read them, then run them for a verdict.',
  },
  cli: {
    about: 'review a branch or a staged commit before it is published',
    branch: 'the branch, or the wap.id or snapshot id of a staged commit',
    into: 'the branch that it is to be published to',
    check: 'a query that must return no row on the branch; may be repeated',
  },
};
