import { questions } from '../explorer/questions.ts';
import type { Context } from '../explorer/session.ts';
import { loadMessages } from '../messages/index.ts';
import { copiedRange } from '../reports/clipboard.ts';
import { type DiffFileRequest, diffFile } from '../reports/diff-files.ts';
import { type ReportName, type ReportRequest, reportFile } from '../reports/index.ts';
import type { Format } from '../reports/report.ts';
import { sandboxQuestions } from '../sandbox/questions.ts';

export type ExportRequest = { [Name in ReportName]: { report: Name; request: ReportRequest<Name> } }[ReportName];

async function exportReport(
  { report, request, format, language }: ExportRequest & { format: Format | 'parquet'; language: string },
  context: Context,
): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const part of reportFile(report, request, format, { ...context, messages: await loadMessages(language) }))
    parts.push(new Blob([part as BlobPart]));
  return new Blob(parts);
}

async function exportDiff(request: DiffFileRequest & { language: string }, context: Context): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const bytes of diffFile(request, await loadMessages(request.language), context))
    parts.push(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  return new Blob(parts);
}

export const calls = { ...questions, ...sandboxQuestions, exportReport, exportDiff, copiedRange };
