import { diffSummary } from '../../explorer/diff/summary.ts';
import { type CheckedRequest, review } from '../../explorer/review/review.ts';
import { openedTable } from '../../explorer/session.ts';
import { assurances, findingText } from '../../messages/review-text.ts';
import type { Block } from './blocks.ts';
import { cellPhrase, changeBlocks, type DocumentContext } from './diff.ts';
import { sourceOf } from './source.ts';

const VERDICT_TONES = { ready: 'good', doubtful: 'warning', blocked: 'critical', published: 'info' } as const;

export async function reviewDocument(request: CheckedRequest, context: DocumentContext): Promise<Block[]> {
  const { messages, sample } = context;
  const { review: words, document, headline, pairing } = messages.diff;
  const found = await review(request, context);
  const { branch, into, base, head, statement } = found;
  const changes = { ...request, ...found.changes };
  const summary = await diffSummary(changes, context);
  const opened = await openedTable(request, context);
  const findings = found.findings.flatMap((finding): Block[] => [
    {
      heading: `${messages.findings.severities[finding.severity]}: ${words.titles[finding.rule]}`,
      tone: finding.severity,
    },
    { paragraph: [findingText(messages, finding, found)] },
    ...(sample > 0 && 'examples' in finding ? [{ list: finding.examples.map((code) => [{ code }]) }] : []),
    ...(sample > 0 && 'rows' in finding
      ? [
          {
            header: finding.columns.map(({ name }) => name),
            rows: finding.rows.slice(0, sample).map((row) => row.map(cellPhrase)),
          },
        ]
      : []),
    { paragraph: [words.advice[finding.rule]] },
  ]);
  const facts = [
    headline(summary.changed),
    words.moved(found),
    ...(found.isBaseLost ? [] : [`${words.base}: ${document.snapshot(base, request.zone)}`]),
    `${branch}: ${document.snapshot(head, request.zone)}`,
    pairing.why(summary.pairing),
  ];
  const options = {
    branch,
    into,
    key: request.key?.join(),
    ignore: summary.ignored.join(),
    tolerance: summary.tolerance,
    check: request.checks,
  };
  return [
    { title: document.title(opened.name.join('.'), words.title(found)) },
    { list: facts.map((fact) => [fact]) },
    ...(await changeBlocks(changes, context)),
    ...findings,
    { heading: words.verdict(found), tone: VERDICT_TONES[found.verdict] },
    { list: assurances(messages, found).map(({ text, isPassed }) => [`${isPassed ? '✓' : '?'} ${text}`]) },
    ...(statement ? [{ code: `${statement};` }] : []),
    ...sourceOf([opened], request, 'review', options, messages),
  ];
}
