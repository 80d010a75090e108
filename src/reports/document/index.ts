/** The documents to hand to a colleague. Each is built as blocks of text, which are then written as HTML or Markdown. */
import { encodeUtf8 } from '../../base/bytes.ts';
import type { Context } from '../../explorer/session.ts';
import type { Messages } from '../../messages/index.ts';
import { checkupDocument } from '../checkup.ts';
import { type Block, type DocumentFormat, SAMPLE_ROWS } from './blocks.ts';
import { diffDocument } from './diff.ts';
import { healthDocument } from './health.ts';
import { htmlOf } from './html.ts';
import { markdownOf } from './markdown.ts';
import { reviewDocument } from './review.ts';

const documents = { diff: diffDocument, review: reviewDocument, health: healthDocument, checkup: checkupDocument };

type DocumentName = keyof typeof documents;

export type DocumentRequest = {
  [Name in DocumentName]: { report: Name; request: Parameters<(typeof documents)[Name]>[0] };
}[DocumentName];

export interface DocumentOptions {
  format: DocumentFormat;
  /** How many rows it may show. */
  sample?: number | undefined;
}

export async function writeDocument(
  { report, request, format, sample = SAMPLE_ROWS.usual }: DocumentRequest & DocumentOptions,
  messages: Messages,
  context: Context,
): Promise<Uint8Array> {
  const own = { ...context, messages, sample };
  const build = documents[report] as (asked: typeof request, context: typeof own) => Promise<Block[]>;
  const blocks = await build(request, own);
  // These read like changes to the real table, so the reader is told at once, under the title.
  const { sandbox, preview } = messages.diff.document;
  const cautions = [request.address.sandbox && sandbox, report === 'diff' && request.currentSchema && preview];
  blocks.splice(1, 0, ...cautions.flatMap((strong) => (strong ? { paragraph: [{ strong }] } : [])));
  return encodeUtf8((format === 'html' ? htmlOf : markdownOf)(blocks, messages));
}
