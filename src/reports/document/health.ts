import { publicLocation } from '../../base/secrets.ts';
import { CHECKS, type HealthRequest, health } from '../../explorer/health/health.ts';
import { filePictures } from '../../explorer/health/pictures.ts';
import { openedTable, stateOf } from '../../explorer/session.ts';
import { snapshotInfo } from '../../explorer/table/snapshots.ts';
import { bytes, count } from '../../messages/figures.ts';
import { describe } from '../../messages/index.ts';
import { type Block, section } from './blocks.ts';
import type { DocumentContext } from './diff.ts';
import { sourceOf } from './source.ts';

export async function healthDocument(request: HealthRequest, context: DocumentContext): Promise<Block[]> {
  const { messages, sample } = context;
  const { rules, comparison, severities } = messages.findings;
  const words = messages.diff.document;
  const { findings, failures, footers } = await health(request, context);
  const opened = await openedTable(request, context);
  const { snapshot } = await stateOf(request, context);
  const depth = CHECKS.findLast((check) => request.checks.includes(check));
  const hasFiles = request.checks.includes('files') && !failures.some(({ check }) => check === 'files');
  const sizes = hasFiles ? (await filePictures(request, context)).sizeCounts : [];
  const most = Math.max(...sizes.filter(Boolean));
  const bars = sizes.flatMap((files, power) =>
    files ? [[[`${bytes(2 ** power)} – ${bytes(2 ** (power + 1))}`], [count(files)], { share: files / most }]] : [],
  );
  const caveats = [
    ...failures.map(({ problem }) => problem),
    ...(footers?.unreadable ?? []),
    ...(footers && footers.read < footers.total
      ? [{ code: 'footers-sampled', read: footers.read, total: footers.total } as const]
      : []),
  ];
  const title = failures.length > 0 ? words.unfinished(findings.length) : messages.health.headline(findings.length);
  return [
    { title: words.title(opened.name.join('.'), title) },
    { list: [[words.snapshot(snapshot && snapshotInfo(snapshot), request.zone)]] },
    ...caveats.map((problem) => ({ note: describe(messages, problem).message })),
    ...findings.flatMap((finding): Block[] => {
      const own = rules[finding.rule];
      const engines = Object.entries({ Spark: finding.fix.spark, Trino: finding.fix.trino }).filter(
        ([, all]) => all.length > 0,
      );
      const examples = finding.examples.slice(0, Math.min(sample, 5));
      return [
        { heading: `${severities[finding.severity]}: ${own.title}`, tone: finding.severity },
        { paragraph: [own.message(finding), ' ', { faint: comparison(own.measure(finding)) }] },
        ...(examples.length > 0 ? [{ list: examples.map((example) => [{ code: publicLocation(example) }]) }] : []),
        { paragraph: [own.advice] },
        ...engines.map(([engine, statements]) => ({
          code: [`-- ${engine}`, ...statements.map((sql) => `${sql};`)].join('\n'),
        })),
      ];
    }),
    ...section(
      words.fileSizes,
      bars.length > 0 && { header: [words.size, words.files, ''], rows: bars, isFigure: (i) => i === 1 },
    ),
    ...sourceOf(
      [opened],
      request,
      'health',
      { at: snapshot && String(snapshot.snapshotId), depth, 'all-footers': request.allFooters },
      messages,
    ),
  ];
}
