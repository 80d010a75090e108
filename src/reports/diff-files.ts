import { encodeUtf8 } from '../base/bytes.ts';
import type { HealthRequest } from '../explorer/health/health.ts';
import type { CheckedRequest } from '../explorer/review/review.ts';
import type { Context } from '../explorer/session.ts';
import type { CheckupRequest } from '../explorer/warehouse/checkup.ts';
import type { Messages } from '../messages/index.ts';
import { checkupDocument } from './checkup.ts';
import { changelogReport, type DiffReportRequest, diffReport } from './diff.ts';
import { type DocumentFormat, SAMPLE_ROWS } from './document/blocks.ts';
import { diffDocument } from './document/diff.ts';
import { healthDocument } from './document/health.ts';
import { htmlOf } from './document/html.ts';
import { markdownOf } from './document/markdown.ts';
import { reviewDocument } from './document/review.ts';
import { writeParquet } from './parquet.ts';

export type DocumentRequest =
  | { report: 'diff'; request: DiffReportRequest }
  | { report: 'review'; request: CheckedRequest }
  | { report: 'health'; request: HealthRequest }
  | { report: 'checkup'; request: CheckupRequest };

export type DiffFileRequest =
  | { report: 'diff' | 'changelog'; request: DiffReportRequest; format: 'parquet' }
  | (DocumentRequest & { format: DocumentFormat; sample?: number | undefined });

export async function* diffFile(
  asked: DiffFileRequest,
  messages: Messages,
  context: Context,
): AsyncGenerator<Uint8Array> {
  if (asked.format === 'parquet') {
    const run = asked.report === 'diff' ? diffReport : changelogReport;
    return yield* writeParquet(await run(asked.request, { ...context, format: 'jsonl' }));
  }
  const own = { ...context, messages, sample: asked.sample ?? SAMPLE_ROWS.usual };
  const blocks = await (asked.report === 'diff'
    ? diffDocument(asked.request, own)
    : asked.report === 'review'
      ? reviewDocument(asked.request, own)
      : asked.report === 'health'
        ? healthDocument(asked.request, own)
        : checkupDocument(asked.request, own));
  yield encodeUtf8((asked.format === 'html' ? htmlOf : markdownOf)(blocks, messages));
}
