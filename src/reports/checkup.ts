/** Health over a warehouse: its findings, and their statements as one script. */
import { countOf } from '../base/count.ts';
import { fail } from '../base/problem.ts';
import { type Checkup, type CheckupRequest, checkup } from '../explorer/warehouse/checkup.ts';
import { type Severity, TRAITS } from '../iceberg/inspect/health/finding.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { concernText } from '../messages/concern-text.ts';
import type { Messages } from '../messages/index.ts';
import type { Block } from './document/blocks.ts';
import { countAtLeast, ENGINES, FLAT, findingParagraph, findingRow, NESTED } from './health.ts';
import { type Report, type ReportContext, reportField } from './report.ts';
import { printable } from './text-table.ts';

declare module '../base/problem.ts' {
  interface ProblemCodes {
    'names-guessed': Record<never, never>;
    'tables-unchecked': { tables: number; first: string };
  }
}

export type Engine = keyof typeof ENGINES;

const headline = ({ concerns, checked, total, search }: Checkup, { warehouse }: Messages) =>
  warehouse.checkup.headline(
    concerns.length,
    new Set(concerns.map(({ table }) => table.id)).size,
    checked,
    countOf(total, search !== 'whole'),
  );

export async function checkupReport(
  request: CheckupRequest & { failOn?: Severity | undefined },
  context: ReportContext,
): Promise<Report> {
  const { messages } = context;
  const result = await checkup(request, context);
  const { concerns } = result;
  if (result.hasGuessedNames) context.work.notice({ code: 'names-guessed' });
  const isNested = context.format === 'jsonl';
  const rows = concerns.map((concern): Value[] => {
    const { table, rule, severity } = concern;
    if ('fix' in concern) return [table.id, ...findingRow(concern, isNested, messages)];
    const { message, advice } = concernText(messages, concern);
    return [table.id, rule, severity, message, null, isNested ? [advice, [], []] : advice];
  });
  const paragraphs = concerns.map((concern) => {
    const { title, message, advice } = concernText(messages, concern);
    const head = `${messages.findings.severities[concern.severity]}: ${title} (${concern.rule})`;
    const text =
      'fix' in concern ? findingParagraph(concern, messages) : [head, message, advice].map(printable).join('\n  ');
    return `${printable(concern.table.id)} · ${text}`;
  });
  function conclude() {
    const failing = request.failOn ? countAtLeast(request.failOn, concerns) : 0;
    if (failing > 0) fail({ code: 'health-failed', severity: request.failOn!, findings: failing });
    const unchecked = concerns.filter(({ rule }) => rule === 'cannot-check');
    if (unchecked[0]) fail({ code: 'tables-unchecked', tables: unchecked.length, first: unchecked[0].table.id });
  }
  return {
    fields: [reportField('table', { kind: 'string' }), ...(isNested ? NESTED : FLAT)],
    batches: [rows],
    prose: `${[headline(result, messages), ...paragraphs].join('\n\n')}\n`,
    conclude,
  };
}

/** A name may hold a line break, and a backslash at the end would run Spark's comment on into the next line. */
const comment = (text: string) => `-- ${text.replace(/\r\n?|\n/g, '\n-- ').replace(/\\$/gm, '\\ ')}`;

/** A fix is commented out where its rule says so, and where its table has a critical finding or an unsure name. */
export function scriptOf(result: Checkup, engine: Engine, messages: Messages): string {
  const words = messages.warehouse.script;
  const damaged = new Set(
    result.concerns.filter(({ severity }) => severity === 'critical').map(({ table }) => table.id),
  );
  const namesakes = new Set(result.namesakes);
  const [live, held, unsure]: [string[], string[], string[]] = [[], [], []];
  const seen = new Set<string>();
  for (const concern of result.concerns) {
    if (!('fix' in concern)) continue;
    const statements = concern.fix[engine].map((sql) => `${sql};`).join('\n');
    const key = `${concern.table.id}\n${statements}`;
    if (!statements || seen.has(key)) continue;
    seen.add(key);
    const why = comment(printable(`${concern.table.id}: ${concernText(messages, concern).message}`));
    const commented = `${why}\n${comment(statements)}`;
    if (TRAITS[concern.rule].holdsFix || damaged.has(concern.table.id)) held.push(commented);
    else if (namesakes.has(concern.table.id)) unsure.push(commented);
    else live.push(`${why}\n${statements}`);
  }
  const head = [
    seen.size > 0 ? words.about(ENGINES[engine]) : words.none,
    (result.checked < result.total || result.search !== 'whole') && words.partial,
    seen.size > 0 && result.hasGuessedNames && words.guessed,
  ];
  const parts = [
    comment(head.filter(Boolean).join('\n')),
    ...live,
    ...(unsure.length > 0 ? [comment(words.namesakes), ...unsure] : []),
    ...(held.length > 0 ? [comment(words.held), ...held] : []),
  ];
  return `${parts.join('\n\n')}\n`;
}

export async function checkupDocument(
  request: CheckupRequest,
  context: Omit<ReportContext, 'format'>,
): Promise<Block[]> {
  const { messages } = context;
  const result = await checkup(request, context);
  const { columns, checkup: words } = messages.warehouse;
  const rows = result.concerns.map((concern) => {
    const { title, message } = concernText(messages, concern);
    return [[{ code: concern.table.id }], [`${messages.findings.severities[concern.severity]}: ${title}`], [message]];
  });
  return [
    { title: headline(result, messages) },
    ...(rows.length > 0 ? [{ header: [columns.name, columns.findings, ''], rows }] : []),
    { heading: words.script },
    { code: scriptOf(result, 'spark', messages) },
  ];
}
