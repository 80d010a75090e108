import { foundOf } from '../base/count.ts';
import { collect } from '../base/streams.ts';
import { diffSummary } from '../explorer/diff/summary.ts';
import { type Happening, whatHappened } from '../explorer/diff/what-happened.ts';
import { listOf, struct } from '../iceberg/inspect/meta/meta-table.ts';
import type { Value } from '../iceberg/spec/values.ts';
import { signed } from '../messages/figures.ts';
import { plainText } from '../messages/phrase.ts';
import type { DiffReportRequest } from './diff.ts';
import type { Report, ReportContext } from './report.ts';
import { printable, textTable } from './text-table.ts';

const HEAD = { column: 'string', updated: 'long', null_delta: 'long' } as const;
const FLAT = struct({ ...HEAD, sum_delta: 'string', patterns: 'string' }).fields;
// A value may be of any type, and each kind of pattern has fields of its own.
const NESTED = struct({ ...HEAD, sum_delta: 'variant', patterns: listOf('variant'), unexplained: 'long' }).fields;

const variant = (json: string): Value => ({ json, kinds: '' });

function patternJson({ about, rows, reach, list }: Happening, message: string): string {
  const text = (value: string | number | boolean | undefined) => JSON.stringify(value ?? null);
  const members: Record<string, string> = {
    kind: text(about.kind),
    rows: String(foundOf(rows)),
    segment: text(reach?.segment),
    message: text(message),
    where: text(list.rows),
    ...(reach && { scope: text(reach.scope), in_segment: text(reach.within), segment_rows: text(reach.of) }),
    ...(about.kind === 'scaled' && { factor: about.factor, rounded: text(about.isRounded) }),
    ...(about.kind === 'shifted' && { by: about.by, unit: text(about.unit) }),
    ...(about.kind === 'rounded' && { digits: text(about.digits) }),
    ...(about.kind === 'swapped' && { with: text(about.other) }),
    ...('from' in about && { from: about.from.json }),
    ...('to' in about && { to: typeof about.to === 'object' ? about.to.json : text(about.to) }),
  };
  return `{${Object.entries(members)
    .map(([name, json]) => `"${name}":${json}`)
    .join()}}`;
}

/** What `diff --summary` prints: a line for each column, and one without a column for what is known of inserts and deletes. */
export async function summaryReport(request: DiffReportRequest, context: ReportContext): Promise<Report> {
  const { happened: words, headline } = context.messages.diff;
  const { changed, warnings } = await diffSummary(request, context);
  for (const warning of warnings) context.work.notice(warning);
  const { columns, happenings } = await whatHappened(request, context);
  const sentence = (happening: Happening) => plainText(words.sentence(happening));
  const isPattern = ({ about: { kind }, reach }: Happening) =>
    kind !== 'unexplained' && (reach !== undefined || (kind !== 'inserted' && kind !== 'deleted'));
  const about = (name: string | undefined) => happenings.filter(({ column }) => column === name);
  const ofRows = { name: undefined, updated: 0, nullDelta: 0, sumDelta: undefined };
  const lines = [...columns, ...(about(undefined).some(isPattern) ? [ofRows] : [])].map(
    ({ name, updated, nullDelta, sumDelta }): Value[] => {
      const head = [name ?? null, BigInt(updated), BigInt(nullDelta)];
      if (context.format !== 'jsonl') return [...head, sumDelta?.text ?? null, about(name).map(sentence).join(' ')];
      const patterns = about(name)
        .filter(isPattern)
        .map((one) => variant(patternJson(one, sentence(one))));
      const unexplained = about(name).find((one) => one.about.kind === 'unexplained')?.rows ?? 0;
      return [...head, sumDelta ? variant(sumDelta.json) : null, patterns, BigInt(foundOf(unexplained))];
    },
  );
  if (context.format !== 'table') return { fields: context.format === 'jsonl' ? NESTED : FLAT, batches: [lines] };

  const figures = columns
    .filter(({ updated, nullDelta, sumDelta }) => updated > 0 || nullDelta !== 0 || Number(sumDelta?.text ?? 0) !== 0)
    .map(({ name, updated, nullDelta, sumDelta }) => [
      name,
      BigInt(updated),
      BigInt(nullDelta),
      sumDelta ? signed(sumDelta.text, sumDelta.isDouble).replace(/^\+(?=[0.]+$)/, '') : '',
    ]);
  const table =
    figures.length > 0 ? await collect(textTable({ fields: FLAT.slice(0, 4), batches: [figures] }, request.zone)) : [];
  const sentences = happenings.filter(({ isEcho }) => !isEcho).map((one) => `${printable(sentence(one))}\n`);
  return {
    fields: FLAT,
    batches: [lines],
    prose: [`${headline(changed)}\n`, sentences.join(''), table.join('')].filter(Boolean).join('\n'),
  };
}
