/** A review's findings as sentences, for the page, the command and the report alike. */
import type { Review, ReviewFinding } from '../explorer/review/review.ts';
import { describe, type Messages } from './index.ts';

export function findingText(messages: Messages, finding: ReviewFinding, review: Review): string {
  const { review: words, structure } = messages.diff;
  switch (finding.rule) {
    case 'cannot-fast-forward':
      return words.obstacle(finding, review);
    case 'conflicting-rows':
      return words.conflicts(finding, review);
    case 'duplicate-keys':
      return words.duplicates(finding);
    case 'rows-lost':
      return words.lost(finding.count);
    case 'check-failed':
      return words.checkFailed(finding);
    case 'check-broken':
      return words.checkBroken(finding.sql, describe(messages, finding.problem).message);
    case 'unusual-commit':
      return `${messages.common.snapshot(finding.snapshot)}: ${finding.notes.map(messages.profile.note).join(' ')}`;
    case 'schema-changed':
      return finding.changes.map(structure.change).join(' ');
  }
}

/** What was found in order, and what was not looked at. */
export function assurances(
  { diff: { review: words } }: Messages,
  review: Review,
): { text: string; isPassed: boolean }[] {
  const { findings, publishing, behind, isBaseLost, key, checks, uncheckedCommits, verdict } = review;
  const lacks = (start: string) => !findings.some(({ rule }) => rule.startsWith(start));
  const isOpen = verdict !== 'published';
  const passed = [
    'by' in publishing && words.passed[publishing.by](review),
    isOpen && behind > 0 && !isBaseLost && lacks('conflicting') && words.passed.conflicts,
    isOpen && key && lacks('duplicate') && words.passed.keys(key.columns, key.isGuess),
    checks > 0 && lacks('check') && words.passed.checks(checks),
    isOpen && review.hasHistory && lacks('unusual') && words.passed.commits,
  ];
  const unchecked = [
    isBaseLost && words.baseLost(review),
    isOpen && !review.hasHistory && words.unchecked.history,
    isOpen && !key && words.unchecked.keys,
    uncheckedCommits > 0 && words.unchecked.commits(uncheckedCommits),
  ];
  return [passed, unchecked].flatMap((texts) =>
    texts.flatMap((text) => (text ? { text, isPassed: texts === passed } : [])),
  );
}
