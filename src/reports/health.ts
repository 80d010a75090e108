import { fail } from '../base/problem.ts';
import { type HealthRequest, health } from '../explorer/health/health.ts';
import { noteGuessedName } from '../explorer/session.ts';
import { type Finding, SEVERITIES, type Severity } from '../iceberg/inspect/health/finding.ts';
import { listOf, struct } from '../iceberg/inspect/meta/meta-table.ts';
import type { Value } from '../iceberg/spec/values.ts';
import type { Messages } from '../messages/index.ts';
import type { Report, ReportContext } from './report.ts';
import { printable } from './text-table.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'health-failed': { severity: Severity; findings: number };
    'footers-sampled': { read: number; total: number };
    'checks-partial': { file: string };
  }
}

export const ENGINES = { spark: 'Spark', trino: 'Trino' };

const HEAD = { rule: 'string', severity: 'string', message: 'string' } as const;
export const FLAT = struct({ ...HEAD, evidence: 'string', fix: 'string' }).fields;
export const NESTED = struct({
  ...HEAD,
  evidence: struct({
    figure: 'double',
    threshold: 'double',
    property: 'string',
    count: 'long',
    total: 'long',
    examples: listOf('string'),
    table: 'string',
    where: 'string',
  }),
  fix: struct({ advice: 'string', spark: listOf('string'), trino: listOf('string') }),
}).fields;

export const countAtLeast = (least: Severity, findings: { severity: Severity }[]): number =>
  findings.filter(({ severity }) => SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least)).length;

export function findingRow(finding: Finding, isNested: boolean, { findings }: Messages): Value[] {
  const { rule, severity, figure, threshold, count, total, examples, evidence, fix } = finding;
  const words = findings.rules[rule];
  const head = [rule, severity, words.message(finding)];
  if (!isNested) return [...head, findings.comparison(words.measure(finding)), fix.spark.join('; ') || words.advice];
  const figures = [figure, threshold.value, threshold.property?.name ?? null, BigInt(count), BigInt(total)];
  return [
    ...head,
    [...figures, examples, evidence?.table ?? null, evidence?.where ?? null],
    [words.advice, fix.spark, fix.trino],
  ];
}

export function findingParagraph(finding: Finding, { findings }: Messages): string {
  const words = findings.rules[finding.rule];
  const commands = (engine: 'spark' | 'trino') => finding.fix[engine].map((sql) => `${ENGINES[engine]}: ${sql};`);
  const body = [
    words.message(finding),
    findings.comparison(words.measure(finding)),
    words.advice,
    ...commands('spark'),
    ...commands('trino'),
  ];
  const head = `${findings.severities[finding.severity]}: ${words.title} (${finding.rule})`;
  return [head, ...body].map(printable).join('\n  ');
}

export async function healthReport(
  request: HealthRequest & { failOn?: Severity | undefined },
  context: ReportContext,
): Promise<Report> {
  const { findings, failures, footers } = await health(request, context);
  for (const problem of footers?.unreadable ?? []) context.work.notice(problem);
  if (footers && footers.read < footers.total)
    context.work.notice({ code: 'footers-sampled', read: footers.read, total: footers.total });
  if (findings.some(({ fix }) => fix.spark.length > 0)) await noteGuessedName(request, context);
  const isNested = context.format === 'jsonl';
  const { messages } = context;
  const paragraphs = findings.map((finding) => findingParagraph(finding, messages));
  const prose = `${[messages.health.headline(findings.length), ...paragraphs].join('\n\n')}\n`;

  function conclude() {
    const isReported = findings.some(({ rule }) => rule === 'missing-files' || rule === 'broken-history');
    for (const { problem } of failures) {
      if (isReported && problem.code === 'file-missing')
        context.work.notice({ code: 'checks-partial', file: problem.file });
      else fail(problem);
    }
    const { failOn } = request;
    const failing = failOn ? countAtLeast(failOn, findings) : 0;
    if (failing > 0) fail({ code: 'health-failed', severity: failOn!, findings: failing });
  }
  const rows = findings.map((finding) => findingRow(finding, isNested, messages));
  return { fields: isNested ? NESTED : FLAT, batches: [rows], prose, conclude };
}
