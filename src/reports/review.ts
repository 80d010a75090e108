import { fail } from '../base/problem.ts';
import { diffSummary } from '../explorer/diff/summary.ts';
import { type CheckedRequest, type ReviewFinding, review } from '../explorer/review/review.ts';
import { noteGuessedName } from '../explorer/session.ts';
import type { Severity } from '../iceberg/inspect/health/finding.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { assurances, findingText } from '../messages/review-text.ts';
import { countAtLeast, FLAT, NESTED } from './health.ts';
import type { Report, ReportContext } from './report.ts';
import { summaryReport } from './summary.ts';
import { printable } from './text-table.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'review-failed': { severity: Severity; findings: number };
  }
}

export async function reviewReport(
  request: CheckedRequest & { failOn?: Severity | undefined },
  context: ReportContext,
): Promise<Report> {
  const { messages, format } = context;
  const { review: words, document, happened } = messages.diff;
  const found = await review(request, context);
  const { findings, statement } = found;
  if (statement) await noteGuessedName(request, context);
  const examplesOf = (finding: ReviewFinding) => ('examples' in finding ? finding.examples : []);
  const rowOf = (finding: ReviewFinding): Value[] => {
    const { rule, severity } = finding;
    const [head, examples, advice] = [
      [rule, severity, findingText(messages, finding, found)],
      examplesOf(finding),
      words.advice[rule],
    ];
    if (format !== 'jsonl') return [...head, examples.join('; '), advice];
    const count = 'count' in finding ? finding.count : rule === 'cannot-fast-forward' ? found.behind : 1;
    return [...head, [count, 0, null, BigInt(count), null, examples, null, examples[0] ?? null], [advice, [], []]];
  };

  async function prose(): Promise<string> {
    const changes = { ...request, ...found.changes };
    const summary = await diffSummary(changes, context);
    const lines = (...texts: (string | false | undefined)[]) =>
      texts.flatMap((text) => (text ? `${printable(text)}\n` : [])).join('');
    const paragraphs = findings.map((finding) =>
      lines(
        `${messages.findings.severities[finding.severity]}: ${words.titles[finding.rule]} (${finding.rule})`,
        ...[
          findingText(messages, finding, found),
          ...examplesOf(finding).slice(0, 1).map(words.example),
          words.advice[finding.rule],
        ].map((text) => `  ${text}`),
      ),
    );
    return [
      lines(
        words.title(found),
        !found.isBaseLost && `${words.base}: ${document.snapshot(found.base, request.zone)}`,
        words.moved(found),
        messages.diff.pairing.why(summary.pairing),
      ),
      (await summaryReport(changes, context)).prose,
      lines(
        (summary.ignored.length > 0 || summary.tolerance !== undefined) &&
          happened.aside(summary.counts.aside, summary),
      ),
      ...paragraphs,
      lines(...assurances(messages, found).map(({ text, isPassed }) => `${isPassed ? '✓' : '?'} ${text}`)),
      lines(words.verdict(found), statement && `  Spark: ${statement};`),
    ]
      .filter(Boolean)
      .join('\n');
  }

  function conclude() {
    // A check that cannot run must not pass for one that found nothing, whatever --fail-on says.
    for (const finding of findings) if (finding.rule === 'check-broken') fail(finding.problem);
    const failing = request.failOn ? countAtLeast(request.failOn, findings) : 0;
    if (failing > 0) fail({ code: 'review-failed', severity: request.failOn!, findings: failing });
  }
  return {
    fields: format === 'jsonl' ? NESTED : FLAT,
    batches: [findings.map(rowOf)],
    ...(format === 'table' && { prose: await prose() }),
    conclude,
  };
}
