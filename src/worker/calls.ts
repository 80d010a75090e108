import { questions } from '../explorer/questions.ts';
import type { Context } from '../explorer/session.ts';
import { type CheckupRequest, checkup } from '../explorer/warehouse/checkup.ts';
import { loadMessages } from '../messages/index.ts';
import { type Engine, scriptOf } from '../reports/checkup.ts';
import { copiedRange } from '../reports/clipboard.ts';
import { type DocumentOptions, type DocumentRequest, writeDocument } from '../reports/document/index.ts';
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

async function exportDocument(
  request: DocumentRequest & DocumentOptions & { language: string },
  context: Context,
): Promise<Blob> {
  return new Blob([(await writeDocument(request, await loadMessages(request.language), context)) as BlobPart]);
}

async function checkupScript(request: CheckupRequest & { engine: Engine; language: string }, context: Context) {
  return scriptOf(await checkup(request, context), request.engine, await loadMessages(request.language));
}

export const calls = { ...questions, ...sandboxQuestions, checkupScript, exportReport, exportDocument, copiedRange };
